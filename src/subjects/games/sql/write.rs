//! Storing a game. `players` has the id of each seat's player. Stored seats and turns are counted
//! from 1.

use rusqlite::params;

use super::opening::opening_hash;
use crate::base::error::Result;
use crate::store::Tx;
use crate::subjects::games::model::game::{Game, GameId, PlayerId};

pub fn insert(tx: &Tx, game: &Game, players: &[PlayerId]) -> Result<GameId> {
    let sql = "INSERT INTO game (id, kind, origin, played_on, event, lexicon, challenge, ending,
                                 equipment, seed, finished, opening, tile_set, round, word_rounds,
                                 no_repeats)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)";
    write_game_row(tx, sql, None, game, players)?;
    let id = GameId(tx.last_insert_rowid());

    insert_seats(tx, id, game, players)?;
    insert_turns(tx, id, game, 0)?;
    insert_tags(tx, id, game)?;
    Ok(id)
}

/// The first `turns_kept` turns are already stored, and are left alone.
pub fn replace(
    tx: &Tx,
    id: GameId,
    game: &Game,
    players: &[PlayerId],
    turns_kept: usize,
) -> Result<()> {
    let sql = "DELETE FROM game_turn WHERE game_id = ? AND turn > ?";
    tx.execute(sql, params![id, turns_kept as i64])?;
    tx.execute("DELETE FROM game_seat WHERE game_id = ?", [id])?;
    tx.execute("DELETE FROM game_tag WHERE game_id = ?", [id])?;

    let sql = "UPDATE game
               SET kind = ?2, origin = ?3, played_on = ?4, event = ?5, lexicon = ?6, challenge = ?7,
                   ending = ?8, equipment = ?9, seed = ?10, finished = ?11, opening = ?12,
                   tile_set = ?13, round = ?14, word_rounds = ?15, no_repeats = ?16
               WHERE id = ?1";
    write_game_row(tx, sql, Some(id), game, players)?;
    insert_seats(tx, id, game, players)?;
    insert_turns(tx, id, game, turns_kept)?;
    insert_tags(tx, id, game)
}

/// Says whether there was such a game.
pub fn delete(tx: &Tx, id: GameId) -> Result<bool> {
    Ok(tx.execute("DELETE FROM game WHERE id = ?", [id])? > 0)
}

/// A new game has no id, and SQLite gives it one.
fn write_game_row(
    tx: &Tx,
    sql: &str,
    id: Option<GameId>,
    game: &Game,
    players: &[PlayerId],
) -> Result<()> {
    tx.prepare_cached(sql)?.execute(params![
        id,
        game.kind,
        game.origin,
        game.played_on,
        game.event,
        game.lexicon,
        game.challenge,
        game.ending,
        game.equipment,
        game.seed,
        game.finished,
        opening_hash(game, players),
        game.tile_set,
        game.round,
        game.word_rules.rounds,
        game.word_rules.no_repeats,
    ])?;
    Ok(())
}

/// A seat's row repeats what its turns add up to, so that statistics need not read them.
fn insert_seats(tx: &Tx, id: GameId, game: &Game, players: &[PlayerId]) -> Result<()> {
    let mut insert = tx.prepare_cached(
        "INSERT INTO game_seat (game_id, seat, player_id, level, nickname, rack, score, result,
                                bingos, best_word, best_points)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for (index, (seat, outcome)) in game.seats.iter().zip(game.outcomes()).enumerate() {
        let best = game.best_play_of(index);
        insert.execute(params![
            id,
            index as i64 + 1,
            players[index],
            seat.level,
            null_if_empty(&seat.nickname),
            null_if_empty(&seat.rack),
            seat.score,
            outcome,
            game.bingos_of(index),
            best.map(|turn| &turn.word),
            best.map(|turn| turn.score),
        ])?;
    }
    Ok(())
}

fn insert_turns(tx: &Tx, id: GameId, game: &Game, skipped: usize) -> Result<()> {
    let mut insert = tx.prepare_cached(
        "INSERT INTO game_turn (game_id, turn, seat, action, rack, square, word, tiles, score,
                                total, note)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for ((turn, total), number) in game.turns_with_totals().zip(1i64..).skip(skipped) {
        insert.execute(params![
            id,
            number,
            turn.seat as i64 + 1,
            turn.action,
            null_if_empty(&turn.rack),
            null_if_empty(&turn.square),
            null_if_empty(&turn.word),
            null_if_empty(&turn.tiles),
            turn.score,
            total,
            null_if_empty(&turn.note),
        ])?;
    }
    Ok(())
}

fn insert_tags(tx: &Tx, id: GameId, game: &Game) -> Result<()> {
    let sql = "INSERT INTO game_tag (game_id, number, name, value) VALUES (?, ?, ?, ?)";
    for (tag, number) in game.tags.iter().zip(1i64..) {
        let mut insert = tx.prepare_cached(sql)?;
        insert.execute(params![id, number, tag.name, tag.value])?;
    }
    Ok(())
}

fn null_if_empty(text: &str) -> Option<&str> {
    if text.is_empty() { None } else { Some(text) }
}
