//! Queries over many games.

use rusqlite::Connection;

use super::{load, players, text};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::store::{column, rows};
use crate::subjects::games::record::{Action, Kind, Origin, Turn};
use crate::subjects::games::replay::Replay;
use crate::subjects::games::stats::{SeatSummary, Summary};

/// Every game, oldest first.
pub fn summaries(db: &Connection) -> Result<Vec<Summary>> {
    let sql = "SELECT game_id, kind, origin, played_on, event, finished,
                   player, score, result, bingos, best_word, best_points
               FROM game_results ORDER BY game_id, seat";
    let mut games: Vec<Summary> = Vec::new();
    rows(db, sql, [], |row| {
        let id = row.get(0)?;
        let best = row.get::<_, Option<String>>(10)?.zip(row.get(11)?);
        let seat = SeatSummary {
            player: row.get(6)?,
            score: row.get(7)?,
            outcome: row.get(8)?,
            bingos: row.get(9)?,
            best,
        };
        match games.last_mut().filter(|game| game.id == id) {
            Some(game) => game.seats.push(seat),
            None => {
                let (kind, origin, played_on, event) =
                    (row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?);
                games.push(Summary {
                    id,
                    kind,
                    origin,
                    played_on,
                    event,
                    finished: row.get(5)?,
                    seats: vec![seat],
                });
            }
        }
        Ok(())
    })?;
    Ok(games)
}

pub struct Played {
    pub game: i64,
    pub number: i64,
    pub turn: Turn,
}

/// The plays that stood and whose main word fits a pattern, where `?` is a letter and `*` any letters.
pub fn plays(db: &Connection, pattern: &str) -> Result<Vec<Played>> {
    let sql = "SELECT game_id, turn, seat - 1, action, square, word, tiles, score FROM game_turn AS play
               WHERE upper(word) GLOB upper(?) AND NOT EXISTS
                   (SELECT 1 FROM game_turn WHERE game_id = play.game_id AND turn = play.turn + 1 AND action = ?)";
    rows(
        db,
        sql,
        rusqlite::params![pattern, Action::Withdrawn],
        |row| {
            let (square, word, tiles) = (text(row, 4)?, text(row, 5)?, text(row, 6)?);
            let turn = Turn {
                square,
                word,
                tiles,
                ..Turn::new(row.get::<_, u16>(2)?.into(), row.get(3)?, row.get(7)?)
            };
            Ok(Played {
                game: row.get(0)?,
                number: row.get(1)?,
                turn,
            })
        },
    )
}

pub fn events(db: &Connection) -> Result<Vec<String>> {
    column(
        db,
        "SELECT event FROM game WHERE event IS NOT NULL GROUP BY event ORDER BY min(id)",
        [],
    )
}

pub fn holdings(db: &Connection) -> Result<Vec<(&'static str, i64)>> {
    let games = db.query_row("SELECT count(*) FROM game", [], |row| row.get(0))?;
    Ok(vec![("games", games), ("players", players::count(db)?)])
}

/// Games that cannot be replayed, or whose scores are not the sums of their turns.
pub fn faults(db: &Connection) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for id in column::<i64>(db, "SELECT id FROM game ORDER BY id", [])? {
        interrupt::check()?;
        let sums_agree = load(db, id).and_then(|game| {
            if game.kind == Kind::Board {
                Replay::after(&game, usize::MAX)?;
            }
            let sum = |seat| {
                game.turns
                    .iter()
                    .filter(|turn| turn.seat == seat)
                    .map(|turn| turn.score)
                    .sum::<i64>()
            };
            Ok(game.origin == Origin::Slip
                || (0..game.seats.len()).all(|seat| sum(seat) == game.seats[seat].score))
        });
        match sums_agree {
            Ok(true) => {}
            Ok(false) => faults.push(format!("a score in game {id} is not the sum of its turns")),
            Err(error) => faults.push(format!("game {id}: {error}")),
        }
    }
    Ok(faults)
}
