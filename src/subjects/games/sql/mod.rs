//! The SQL for games: whole records here, and beside this the players, the queries over many games, and arrivals.

mod arrivals;
mod history;
pub mod players;

use rusqlite::{Connection, OptionalExtension, Row, params};

pub use arrivals::{Arrival, Arrivals};
pub use history::{Played, events, faults, holdings, plays, summaries};

use super::record::{Game, Kind, Origin, Seat, Turn};
use crate::base::error::{Error, Result};
use crate::store::{Tx, column, rows};

/// A record that continues another has the same first few turns.
const OPENING_TURNS: usize = 4;

fn text(row: &Row, column: usize) -> rusqlite::Result<String> {
    row.get::<_, Option<String>>(column)
        .map(Option::unwrap_or_default)
}

fn filled(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

fn no_such_game(id: i64) -> Error {
    Error::new(format!("there is no game {id}")).hint("see `game list`")
}

pub fn load(db: &Connection, id: i64) -> Result<Game> {
    let sql = "SELECT name, level, nickname, rack, score FROM game_seat JOIN player ON player.id = player_id
               WHERE game_id = ? ORDER BY seat";
    let seats = rows(db, sql, [id], |row| {
        Ok(Seat {
            player: row.get(0)?,
            level: row.get(1)?,
            nickname: text(row, 2)?,
            rack: text(row, 3)?,
            score: row.get(4)?,
        })
    })?;
    let sql = "SELECT seat - 1, action, rack, square, word, tiles, score, note
               FROM game_turn WHERE game_id = ? ORDER BY turn";
    let turns = rows(db, sql, [id], |row| {
        let [rack, square, word, tiles, note] = [
            text(row, 2)?,
            text(row, 3)?,
            text(row, 4)?,
            text(row, 5)?,
            text(row, 7)?,
        ];
        Ok(Turn {
            seat: row.get::<_, u16>(0)?.into(),
            action: row.get(1)?,
            rack,
            square,
            word,
            tiles,
            score: row.get(6)?,
            note,
        })
    })?;
    let tags = rows(
        db,
        "SELECT name, value FROM game_tag WHERE game_id = ? ORDER BY number",
        [id],
        |row| row.try_into(),
    )?;
    let sql = "SELECT kind, origin, played_on, event, lexicon, challenge, ending, equipment, seed, finished
               FROM game WHERE id = ?";
    let found = db
        .prepare_cached(sql)?
        .query_row([id], |row| row.try_into())
        .optional()?;
    let (kind, origin, played_on, event, lexicon, challenge, ending, equipment, seed, finished) =
        found.ok_or_else(|| no_such_game(id))?;
    if seats.is_empty() || turns.iter().any(|turn| turn.seat >= seats.len()) {
        return Err(Error::new(format!("game {id} has lost one of its players")));
    }
    Ok(Game {
        kind,
        origin,
        played_on,
        event,
        lexicon,
        challenge,
        ending,
        equipment,
        seed,
        finished,
        seats,
        turns,
        tags,
    })
}

/// The newest game begun here that is not over, of one kind or of either.
pub fn latest_unfinished(db: &Connection, kind: Option<Kind>) -> Result<Option<i64>> {
    let sql = "SELECT max(id) FROM game WHERE NOT finished AND origin <> 'imported' AND kind = coalesce(?, kind)";
    Ok(db.query_row(sql, [kind], |row| row.get(0))?)
}

/// The newest first.
pub fn recent_ids(db: &Connection, most: u32) -> Result<Vec<i64>> {
    column(db, "SELECT id FROM game ORDER BY id DESC LIMIT ?", [most])
}

pub fn is_under_way(db: &Connection, id: i64) -> Result<bool> {
    Ok(db
        .prepare_cached("SELECT 1 FROM game WHERE id = ? AND NOT finished")?
        .exists([id])?)
}

/// The number that the next game will get, unless another window is quicker.
pub fn next_id(db: &Connection) -> Result<i64> {
    Ok(db.query_row(
        "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'game'",
        [],
        |row| row.get(0),
    )?)
}

/// FNV-1a, which unlike the standard library's hashes will never change.
fn opening(game: &Game, players: &[i64]) -> i64 {
    let mut players: Vec<_> = players
        .iter()
        .zip(&game.seats)
        .map(|(&id, seat)| (id, seat.score))
        .collect();
    if game.origin == Origin::Slip {
        players.sort_unstable();
    }
    let players = players.iter().map(|&(id, score)| {
        format!(
            "{id} {};",
            if game.origin == Origin::Slip {
                score
            } else {
                0
            }
        )
    });
    let turns = game.turns.iter().take(OPENING_TURNS).map(Turn::essence);
    let text: String = players
        .chain(
            turns.map(|(seat, square, tiles, score)| format!("{seat} {square} {tiles} {score};")),
        )
        .collect();
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
        .cast_signed()
}

/// Stores a new game, and any of its players who are new. The others' names become as they are stored.
pub fn insert(tx: &Tx, game: &mut Game) -> Result<i64> {
    let players = players::enrol(tx, game)?;
    write(tx, None, game, &players, 0)
}

/// Replaces `before`, which must still be what is stored, with `after`.
pub fn update(tx: &Tx, id: i64, before: &Game, after: &Game) -> Result<()> {
    if load(tx, id)? != *before {
        return Err(Error::new(format!(
            "game {id} has just been changed in another window"
        )));
    }
    if after != before {
        let kept = before
            .turns
            .iter()
            .zip(&after.turns)
            .take_while(|(one, other)| one == other)
            .count();
        rewrite(tx, id, after, kept)?;
    }
    Ok(())
}

fn rewrite(tx: &Tx, id: i64, game: &Game, turns_kept: usize) -> Result<()> {
    let players = players::enrol(tx, &mut game.clone())?;
    tx.execute(
        "DELETE FROM game_turn WHERE game_id = ? AND turn > ?",
        [id, turns_kept as i64],
    )?;
    tx.execute("DELETE FROM game_seat WHERE game_id = ?", [id])?;
    tx.execute("DELETE FROM game_tag WHERE game_id = ?", [id])?;
    write(tx, Some(id), game, &players, turns_kept).map(drop)
}

fn write(tx: &Tx, id: Option<i64>, game: &Game, players: &[i64], first_turn: usize) -> Result<i64> {
    let columns = "kind, origin, played_on, event, lexicon, challenge, ending, equipment, seed, finished, opening";
    let values = "?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12";
    let sql = match id {
        Some(_) => format!("UPDATE game SET ({columns}) = ({values}) WHERE id = ?1"),
        None => format!("INSERT INTO game (id, {columns}) VALUES (?1, {values})"),
    };
    let Game {
        kind,
        origin,
        played_on,
        event,
        lexicon,
        challenge,
        ending,
        equipment,
        seed,
        finished,
        ..
    } = game;
    let opening = opening(game, players);
    let row = params![
        id, kind, origin, played_on, event, lexicon, challenge, ending, equipment, seed, finished,
        opening
    ];
    tx.prepare_cached(&sql)?.execute(row)?;
    let id = id.unwrap_or_else(|| tx.last_insert_rowid());

    let mut insert =
        tx.prepare_cached("INSERT INTO game_seat VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for (index, (seat, outcome)) in game.seats.iter().zip(game.outcomes()).enumerate() {
        let has_moves = game.kind == Kind::Board && game.origin != Origin::Slip;
        let bingos =
            has_moves.then(|| game.plays_of(index).filter(|turn| turn.is_bingo()).count() as i64);
        let (word, points) = game
            .plays_of(index)
            .min_by_key(|turn| -turn.score)
            .map(|turn| (&turn.word, turn.score))
            .unzip();
        let (number, nickname, rack) =
            (index as i64 + 1, filled(&seat.nickname), filled(&seat.rack));
        insert.execute(params![
            id,
            number,
            players[index],
            seat.level,
            nickname,
            rack,
            seat.score,
            outcome,
            bingos,
            word,
            points
        ])?;
    }
    let mut insert =
        tx.prepare_cached("INSERT INTO game_turn VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for ((turn, total), number) in game.with_totals().zip(1i64..).skip(first_turn) {
        let [rack, square, word, tiles, note] = [
            &turn.rack,
            &turn.square,
            &turn.word,
            &turn.tiles,
            &turn.note,
        ]
        .map(|text| filled(text));
        insert.execute(params![
            id,
            number,
            turn.seat as i64 + 1,
            turn.action,
            rack,
            square,
            word,
            tiles,
            turn.score,
            total,
            note
        ])?;
    }
    for ((name, value), number) in game.tags.iter().zip(1i64..) {
        tx.prepare_cached("INSERT INTO game_tag VALUES (?, ?, ?, ?)")?
            .execute(params![id, number, name, value])?;
    }
    Ok(id)
}

/// Another game with this one's players, opening and date.
pub fn twin_of(db: &Connection, id: i64) -> Result<Option<i64>> {
    let sql = "SELECT twin.id FROM game JOIN game AS twin USING (opening, played_on, kind)
               WHERE game.id = ?1 AND twin.id <> ?1";
    Ok(column(db, sql, [id])?.pop())
}

/// Players who are left with no game go too.
pub fn remove(tx: &Tx, id: i64) -> Result<()> {
    let players: Vec<i64> = column(
        tx,
        "SELECT player_id FROM game_seat WHERE game_id = ?",
        [id],
    )?;
    if tx.execute("DELETE FROM game WHERE id = ?", [id])? == 0 {
        return Err(no_such_game(id));
    }
    players
        .into_iter()
        .try_for_each(|player| players::remove_if_idle(tx, player))
}
