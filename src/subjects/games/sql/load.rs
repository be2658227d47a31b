//! Reading one whole game.

use rusqlite::{Connection, Row};

use crate::base::error::{Error, Result};
use crate::store::rows;
use crate::subjects::games::model::game::{Game, GameId, GameTag, Seat};
use crate::subjects::games::model::settings::WordRules;
use crate::subjects::games::model::turn::Turn;

pub fn no_such_game(id: GameId) -> Error {
    Error::new(format!("there is no game {id}")).hint("see `game list`")
}

pub fn load(db: &Connection, id: GameId) -> Result<Game> {
    let Some(mut game) = bare_game(db, id)? else {
        return Err(no_such_game(id));
    };
    game.seats = seats(db, id)?;
    game.turns = turns(db, id)?;
    game.tags = tags(db, id)?;

    let seat_count = game.seats.len();
    if seat_count == 0 || game.turns.iter().any(|turn| turn.seat >= seat_count) {
        return Err(Error::new(format!("game {id} has lost one of its players")));
    }
    Ok(game)
}

/// With no seats, turns or tags.
fn bare_game(db: &Connection, id: GameId) -> Result<Option<Game>> {
    let sql = "SELECT kind, origin, played_on, event, lexicon, challenge, ending, equipment, seed,
                      finished, tile_set, round, word_rounds, no_repeats
               FROM game WHERE id = ?";
    let mut found = rows(db, sql, [id], |row| {
        Ok(Game {
            kind: row.get(0)?,
            origin: row.get(1)?,
            played_on: row.get(2)?,
            event: row.get(3)?,
            lexicon: row.get(4)?,
            challenge: row.get(5)?,
            ending: row.get(6)?,
            equipment: row.get(7)?,
            seed: row.get(8)?,
            finished: row.get(9)?,
            tile_set: row.get(10)?,
            round: row.get(11)?,
            word_rules: WordRules {
                rounds: row.get(12)?,
                no_repeats: row.get(13)?,
            },
            seats: Vec::new(),
            turns: Vec::new(),
            tags: Vec::new(),
        })
    })?;
    Ok(found.pop())
}

fn seats(db: &Connection, id: GameId) -> Result<Vec<Seat>> {
    let sql = "SELECT name, level, nickname, rack, score
               FROM game_seat JOIN player ON player.id = player_id
               WHERE game_id = ? ORDER BY seat";
    rows(db, sql, [id], |row| {
        Ok(Seat {
            player: row.get(0)?,
            level: row.get(1)?,
            nickname: text_or_empty(row, 2)?,
            rack: text_or_empty(row, 3)?,
            score: row.get(4)?,
        })
    })
}

fn turns(db: &Connection, id: GameId) -> Result<Vec<Turn>> {
    let sql = "SELECT seat - 1, action, rack, square, word, tiles, score, note
               FROM game_turn WHERE game_id = ? ORDER BY turn";
    rows(db, sql, [id], |row| {
        Ok(Turn {
            seat: row.get::<_, u16>(0)?.into(),
            action: row.get(1)?,
            rack: text_or_empty(row, 2)?,
            square: text_or_empty(row, 3)?,
            word: text_or_empty(row, 4)?,
            tiles: text_or_empty(row, 5)?,
            score: row.get(6)?,
            note: text_or_empty(row, 7)?,
        })
    })
}

fn tags(db: &Connection, id: GameId) -> Result<Vec<GameTag>> {
    let sql = "SELECT name, value FROM game_tag WHERE game_id = ? ORDER BY number";
    rows(db, sql, [id], |row| {
        Ok(GameTag {
            name: row.get(0)?,
            value: row.get(1)?,
        })
    })
}

pub(super) fn text_or_empty(row: &Row, column: usize) -> rusqlite::Result<String> {
    let text: Option<String> = row.get(column)?;
    Ok(text.unwrap_or_default())
}
