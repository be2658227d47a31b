//! Turns and results in words.

use crate::games::record::{Action, Game, Turn};
use crate::names::listed;

/// Racks, and the tiles of an exchange, are secret for as long as we are dealing.
pub fn keeps_secrets(game: &Game) -> bool {
    game.seed.is_some() && !game.finished
}

/// A turn in a few words: `8D RETAINS`, `exchange 3`.
pub fn briefly(game: &Game, turn: &Turn) -> String {
    match turn.action {
        Action::Word => turn.word.clone(),
        Action::Play => format!("{} {}", turn.square, turn.word),
        Action::Exchange if keeps_secrets(game) => format!("exchange {}", turn.tiles.len()),
        Action::Exchange => format!("exchange {}", turn.tiles),
        Action::WentOut => format!("went out ({})", turn.tiles),
        Action::TilesLeft => format!("left with {}", turn.tiles),
        Action::Time => "time penalty".into(),
        other => other.to_string().replace('-', " "),
    }
}

/// `Ann 312, Bo 287`.
pub fn scores<'a>(seats: impl Iterator<Item = (&'a String, i64)>) -> String {
    seats.map(|(player, score)| format!("{player} {score}")).collect::<Vec<_>>().join(", ")
}

pub fn score_line(game: &Game) -> String {
    scores(game.seats.iter().map(|seat| (&seat.player, seat.score)))
}

pub fn verdict(game: &Game) -> String {
    match &game.leaders().into_iter().map(|seat| &*game.seats[seat].player).collect::<Vec<_>>()[..] {
        [winner] => format!("The winner is {winner}!"),
        winners => format!("It's a tie. The winners are {}!", winners.join(", ")),
    }
}

/// `game 3`, or `games 3 and 4`.
pub fn numbered(ids: &[i64]) -> String {
    format!("game{} {}", if ids.len() == 1 { "" } else { "s" }, listed(ids, "and"))
}
