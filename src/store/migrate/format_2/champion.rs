//! A seat's level may be `champion`. Only the check changes, but that takes a new table.

use rusqlite::Connection;

use crate::base::error::Result;
use crate::store::migrate::rebuild::TableRebuild;
use crate::store::migrate::steps::MigrationStep;

pub(super) const STEP: MigrationStep = MigrationStep {
    changes: &["game_seat"],
    removes_from: &[],
    run,
};

fn run(db: &Connection) -> Result<()> {
    let rebuild = TableRebuild {
        table: "game_seat",
        definition: GAME_SEAT,
        ..TableRebuild::default()
    };
    rebuild.run(db)
}

const GAME_SEAT: &str = "
CREATE TABLE game_seat (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    seat INTEGER NOT NULL CHECK (seat >= 1),
    player_id INTEGER NOT NULL REFERENCES player,
    level TEXT CHECK (level IN ('easy', 'medium', 'greedy', 'expert', 'champion')),
    nickname TEXT,
    rack TEXT,
    score INTEGER NOT NULL,
    result TEXT CHECK (result IN ('win', 'tie', 'loss')),
    bingos INTEGER,
    best_word TEXT,
    best_points INTEGER,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
";
