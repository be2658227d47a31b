//! Finding the stored games that may be the same as another.
//!
//! Each game is stored with a hash of its *opening*: its players and first turns or, for a slip,
//! its players and scores. The hash is in users' files, so neither it nor its text may change.

use rusqlite::{Connection, params};

use crate::base::error::Result;
use crate::store::column;
use crate::subjects::games::model::game::{Game, GameId, PlayerId};
use crate::subjects::games::model::settings::GameOrigin;

/// A record that continues another has the same first few turns.
const OPENING_TURNS: usize = 4;

pub(super) fn opening_hash(game: &Game, players: &[PlayerId]) -> i64 {
    let mut text = String::new();
    if game.is_slip() {
        // A slip may list its players in any order.
        let scores = game.seats.iter().map(|seat| seat.score);
        let mut results: Vec<(&PlayerId, i64)> = players.iter().zip(scores).collect();
        results.sort_unstable();
        for (player, score) in results {
            text += &format!("{player} {score};");
        }
    } else {
        for player in players {
            text += &format!("{player} 0;");
        }
    }
    let turn_count = if game.is_slip() { 0 } else { OPENING_TURNS };
    for turn in game.turns_as_played().take(turn_count) {
        let turn = turn.identity();
        text += &format!(
            "{} {} {} {};",
            turn.seat, turn.square, turn.tiles_laid, turn.score
        );
    }
    fnv_1a(&text).cast_signed()
}

/// Unlike the standard library's hashes, it will never change.
fn fnv_1a(text: &str) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}

pub fn with_opening_of(db: &Connection, game: &Game, players: &[PlayerId]) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM game WHERE opening = ?";
    column(db, sql, [opening_hash(game, players)])
}

/// The slips that have the result of a finished game with turns.
pub fn slips_with_result_of(
    db: &Connection,
    game: &Game,
    players: &[PlayerId],
) -> Result<Vec<GameId>> {
    let slip = Game {
        origin: GameOrigin::Slip,
        turns: Vec::new(),
        ..game.clone()
    };
    let sql = "SELECT id FROM game WHERE opening = ? AND origin = 'slip' AND kind = ?";
    column(db, sql, params![opening_hash(&slip, players), game.kind])
}

/// The finished games with turns that have the kind, players and scores of a slip of two.
pub fn records_with_result_of(
    db: &Connection,
    slip: &Game,
    players: &[PlayerId],
) -> Result<Vec<GameId>> {
    let [first, second] = &slip.seats[..] else {
        return Ok(Vec::new());
    };
    // CROSS JOIN fixes the order of the search, which must start from the player and the score.
    let sql = "SELECT id
               FROM game_seat AS one
                   CROSS JOIN game ON id = one.game_id
                   CROSS JOIN game_seat AS other USING (game_id)
               WHERE (one.player_id, one.score, other.player_id, other.score) = (?, ?, ?, ?)
                   AND origin <> 'slip' AND finished AND kind = ?";
    let result = params![players[0], first.score, players[1], second.score, slip.kind];
    column(db, sql, result)
}

/// Another game with this one's opening, date and kind, and no other round.
pub fn twin_of(db: &Connection, id: GameId) -> Result<Option<GameId>> {
    let sql = "SELECT twin.id FROM game JOIN game AS twin USING (opening, played_on, kind)
               WHERE game.id = ?1 AND twin.id <> ?1 AND coalesce(game.round = twin.round, true)";
    Ok(column(db, sql, [id])?.pop())
}

/// A slip with the two players, the event and the date of a finished game.
pub fn slip_beside(db: &Connection, id: GameId) -> Result<Option<GameId>> {
    let sql = "SELECT slip.id FROM game JOIN game AS slip USING (event, played_on, kind)
               WHERE game.id = ?1 AND game.finished AND slip.origin = 'slip'
                   AND 2 = (SELECT count(*) FROM game_seat AS own
                                JOIN game_seat AS other USING (player_id)
                            WHERE own.game_id = ?1 AND other.game_id = slip.id)
               LIMIT 1";
    Ok(column(db, sql, [id])?.pop())
}
