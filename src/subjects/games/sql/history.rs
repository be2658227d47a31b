//! Queries over many games.

use rusqlite::{Connection, Params, Row};

use super::load::text_or_empty;
use super::players;
use crate::base::error::Result;
use crate::store::{column, rows};
use crate::subjects::games::model::game::GameId;
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::model::summary::{BestPlay, GameSummary, SeatSummary, StoredPlay};
use crate::subjects::games::model::turn::Turn;

const SUMMARY_COLUMNS: &str = "
    game_id, kind, origin, played_on, event, finished, player, score, result, bingos, best_word,
    best_points, round, computer,
    game_id IN (SELECT game_id FROM game_turn WHERE action = 'resign')";

/// Every game, oldest first.
pub fn summaries(db: &Connection) -> Result<Vec<GameSummary>> {
    summaries_where(db, "true", [])
}

pub fn summaries_of_event(db: &Connection, event: &str) -> Result<Vec<GameSummary>> {
    summaries_where(db, "event = ?", [event])
}

fn summaries_where(
    db: &Connection,
    condition: &str,
    values: impl Params,
) -> Result<Vec<GameSummary>> {
    let mut select = db.prepare_cached(&format!(
        "SELECT {SUMMARY_COLUMNS} FROM game_results WHERE {condition} ORDER BY game_id, seat"
    ))?;
    let mut seats = select.query(values)?;
    let mut games: Vec<GameSummary> = Vec::new();
    while let Some(row) = seats.next()? {
        let id = row.get(0)?;
        let seat = seat_summary(row)?;
        match games.last_mut() {
            Some(game) if game.id == id => game.seats.push(seat),
            _ => games.push(GameSummary {
                id,
                kind: row.get(1)?,
                origin: row.get(2)?,
                played_on: row.get(3)?,
                event: row.get(4)?,
                round: row.get(12)?,
                finished: row.get(5)?,
                has_resignation: row.get(14)?,
                seats: vec![seat],
            }),
        }
    }
    Ok(games)
}

fn seat_summary(row: &Row) -> rusqlite::Result<SeatSummary> {
    let best = match (row.get(10)?, row.get(11)?) {
        (Some(word), Some(points)) => Some(BestPlay { word, points }),
        _ => None,
    };
    Ok(SeatSummary {
        player: row.get(6)?,
        is_computer: row.get(13)?,
        score: row.get(7)?,
        outcome: row.get(8)?,
        bingos: row.get(9)?,
        best,
    })
}

/// The plays that stood and whose main word fits a pattern: `?` is a letter and `*` any letters.
pub fn plays(db: &Connection, pattern: &str) -> Result<Vec<StoredPlay>> {
    let sql = "SELECT game_id, turn, seat - 1, action, square, word, tiles, score
               FROM game_turns WHERE upper(word) GLOB upper(?) AND NOT withdrawn
               ORDER BY game_id, turn";
    rows(db, sql, [in_either_case(pattern)], |row| {
        let seat: u16 = row.get(2)?;
        Ok(StoredPlay {
            game: row.get(0)?,
            turn_number: row.get(1)?,
            turn: Turn {
                square: text_or_empty(row, 4)?,
                word: text_or_empty(row, 5)?,
                tiles: text_or_empty(row, 6)?,
                ..Turn::new(seat.into(), row.get(3)?, row.get(7)?)
            },
        })
    })
}

/// SQLite's `upper` knows only A to Z, so any other letter becomes a set of its two cases.
fn in_either_case(pattern: &str) -> String {
    let mut widened = String::new();
    let mut is_in_set = false;
    for character in pattern.chars() {
        if character.is_ascii() {
            is_in_set = character == '[' || (is_in_set && character != ']');
            widened.push(character);
            continue;
        }
        let cases = format!("{}{}", character.to_lowercase(), character.to_uppercase());
        if is_in_set {
            widened += &cases;
        } else {
            widened += &format!("[{cases}]");
        }
    }
    widened
}

pub fn holdings(db: &Connection) -> Result<Vec<(&'static str, i64)>> {
    let games = db.query_row("SELECT count(*) FROM game", [], |row| row.get(0))?;
    Ok(vec![("games", games), ("players", players::count(db)?)])
}

/// The oldest first.
pub fn all_ids(db: &Connection) -> Result<Vec<GameId>> {
    column(db, "SELECT id FROM game ORDER BY id", [])
}

/// The newest first.
pub fn recent_ids(db: &Connection, most: u32) -> Result<Vec<GameId>> {
    column(db, "SELECT id FROM game ORDER BY id DESC LIMIT ?", [most])
}

/// The id that the next game will get, unless another window is quicker.
pub fn next_id(db: &Connection) -> Result<GameId> {
    let sql = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'game'";
    Ok(db.query_row(sql, [], |row| row.get(0))?)
}

/// The newest game begun here that is not over, of one kind or of either.
pub fn latest_unfinished(db: &Connection, kind: Option<GameKind>) -> Result<Option<GameId>> {
    let sql = "SELECT max(id) FROM game
               WHERE NOT finished AND origin <> 'imported' AND kind = coalesce(?, kind)";
    Ok(db.query_row(sql, [kind], |row| row.get(0))?)
}

pub fn is_under_way(db: &Connection, id: GameId) -> Result<bool> {
    let mut select = db.prepare_cached("SELECT 1 FROM game WHERE id = ? AND NOT finished")?;
    Ok(select.exists([id])?)
}
