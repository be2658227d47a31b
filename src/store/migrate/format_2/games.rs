//! Lexicons and games get their tile sets, which in format 1 are all English. The labels that games
//! had become events, with tables for their entrants, pairings and byes.

use rusqlite::{Connection, params};

use crate::base::error::Result;
use crate::base::names;
use crate::store::migrate::steps::MigrationStep;
use crate::store::select::column;

pub(super) const STEP: MigrationStep = MigrationStep {
    changes: &[
        "lexicon",
        "player",
        "game",
        "game_turn",
        "game_source",
        "event",
        "event_named_log",
        "event_entrant",
        "event_pairing",
        "bye",
    ],
    removes_from: &[],
    run,
};

fn run(db: &Connection) -> Result<()> {
    db.execute_batch(COLUMNS)?;
    db.execute_batch(TABLES)?;
    db.execute_batch(VIEWS)?;
    turn_labels_into_events(db)
}

/// Labels that differ only in case were already one event to the commands. The earliest spelling
/// names it.
fn turn_labels_into_events(db: &Connection) -> Result<()> {
    let sql = "SELECT event FROM game WHERE event IS NOT NULL GROUP BY event ORDER BY min(id)";
    let labels: Vec<String> = column(db, sql, [])?;
    for label in labels {
        let values = params![label, names::key(&label)];
        let sql = "INSERT INTO event (name, name_key)
                   SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM event WHERE name_key = ?2)";
        db.execute(sql, values)?;
        let sql = "UPDATE game SET event = (SELECT name FROM event WHERE name_key = ?2)
                   WHERE event = ?1";
        db.execute(sql, values)?;
    }
    Ok(())
}

const COLUMNS: &str = "
ALTER TABLE lexicon ADD COLUMN tile_set TEXT NOT NULL DEFAULT 'english';
ALTER TABLE player ADD COLUMN start_rating INTEGER;
ALTER TABLE game ADD COLUMN tile_set TEXT NOT NULL DEFAULT 'english';
ALTER TABLE game ADD COLUMN round INTEGER CHECK (round >= 1);
ALTER TABLE game ADD COLUMN word_rounds INTEGER CHECK (word_rounds >= 1);
ALTER TABLE game ADD COLUMN no_repeats INTEGER NOT NULL DEFAULT 0 CHECK (no_repeats BETWEEN 0 AND 1);
CREATE INDEX game_event ON game (event, round);
CREATE INDEX game_resignation ON game_turn (game_id) WHERE action = 'resign';
";

const TABLES: &str = "
CREATE TABLE event (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    rounds INTEGER CHECK (rounds >= 1),
    bye INTEGER NOT NULL DEFAULT 50 CHECK (bye >= 1),
    caps TEXT
) STRICT;

CREATE TABLE event_named_log (
    id INTEGER PRIMARY KEY,
    event_id INTEGER NOT NULL
) STRICT;

CREATE TABLE event_entrant (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES player,
    division TEXT,
    rating INTEGER,
    withdrawn INTEGER NOT NULL CHECK (withdrawn BETWEEN 0 AND 1),
    UNIQUE (player_id, event_id)
) STRICT;

CREATE TABLE event_pairing (
    event_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    round INTEGER NOT NULL CHECK (round >= 1),
    board INTEGER NOT NULL CHECK (board >= 1),
    first_id INTEGER NOT NULL REFERENCES player,
    second_id INTEGER NOT NULL REFERENCES player CHECK (second_id <> first_id),
    start_known INTEGER NOT NULL CHECK (start_known BETWEEN 0 AND 1),
    PRIMARY KEY (event_id, round, first_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE bye (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES player,
    event_id INTEGER REFERENCES event ON DELETE CASCADE,
    round INTEGER CHECK (round >= 1),
    played_on TEXT,
    spread INTEGER NOT NULL
) STRICT;

CREATE TABLE game_source (
    game_id INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    file TEXT NOT NULL,
    scores TEXT NOT NULL
) STRICT;
";

const VIEWS: &str = "
DROP VIEW game_results;
DROP VIEW game_turns;

CREATE VIEW game_results AS
SELECT game_id, kind, played_on, seat, name AS player, score, finished,
    result, event, origin, bingos, best_word, best_points, round, level IS NOT NULL AS computer
FROM game_seat JOIN game ON game.id = game_id JOIN player ON player.id = player_id;

CREATE VIEW game_turns AS
SELECT game_id, kind, played_on, turn, seat, name AS player, action,
    iif(finished OR seed IS NULL, game_turn.rack, NULL) AS rack, square, word,
    iif(finished OR seed IS NULL OR action <> 'exchange', tiles,
        CAST(length(replace(tiles, '·', '')) - 3 * (length(tiles) - length(replace(tiles, '[', ''))) AS TEXT)) AS tiles,
    game_turn.score, total, note,
    action = 'play' AND 'withdrawn' IS (
        SELECT later.action FROM game_turn AS later
        WHERE later.game_id = game_turn.game_id AND later.turn > game_turn.turn AND later.action IN ('play', 'withdrawn')
        ORDER BY later.turn LIMIT 1) AS withdrawn,
    event, round
FROM game_turn JOIN game_seat USING (game_id, seat) JOIN game ON game.id = game_id JOIN player ON player.id = player_id;

CREATE VIEW event_pairings AS
SELECT event.name AS event, round, board, first.name AS first, second.name AS second, start_known
FROM event_pairing JOIN event ON event.id = event_id
    JOIN player AS first ON first.id = first_id JOIN player AS second ON second.id = second_id;

CREATE VIEW event_byes AS
SELECT event.name AS event, round, played_on, player.name AS player, spread
FROM bye JOIN player ON player.id = player_id LEFT JOIN event ON event.id = event_id;
";
