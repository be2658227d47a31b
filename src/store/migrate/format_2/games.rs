//! Lexicons and games get their tile sets. All of format 1's have English tiles.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::store::migrate::steps::MigrationStep;

pub(super) const STEP: MigrationStep = MigrationStep {
    changes: &["lexicon", "game"],
    removes_from: &[],
    run,
};

fn run(db: &Connection) -> Result<()> {
    db.execute_batch(TILE_SETS)?;
    Ok(db.execute_batch(VIEWS)?)
}

const TILE_SETS: &str = "
ALTER TABLE lexicon ADD COLUMN tile_set TEXT NOT NULL DEFAULT 'english';
ALTER TABLE game ADD COLUMN tile_set TEXT NOT NULL DEFAULT 'english';
";

const VIEWS: &str = "
DROP VIEW game_turns;
CREATE VIEW game_turns AS
SELECT game_id, kind, played_on, turn, seat, name AS player, action,
    iif(finished OR seed IS NULL, game_turn.rack, NULL) AS rack, square, word,
    iif(finished OR seed IS NULL OR action <> 'exchange', tiles,
        -- Once any middle dot is gone, a tile in brackets is four characters.
        CAST(length(replace(tiles, '·', '')) - 3 * (length(tiles) - length(replace(tiles, '[', ''))) AS TEXT)) AS tiles,
    game_turn.score, total, note
FROM game_turn JOIN game_seat USING (game_id, seat) JOIN game ON game.id = game_id JOIN player ON player.id = player_id;
";
