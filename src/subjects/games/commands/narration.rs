//! Turns and results in words.

use crate::base::names::{counted, listed};
use crate::subjects::games::record::{Action, Game, Turn};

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

pub fn sentence(game: &Game, turn: &Turn) -> String {
    let (player, points) = (
        &game.seats[turn.seat].player,
        counted(turn.score.abs(), "point"),
    );
    match turn.action {
        Action::Word | Action::Play if turn.is_bingo() => {
            format!(
                "{player} played {} for {points}. Bingo!",
                briefly(game, turn)
            )
        }
        Action::Word | Action::Play => {
            format!("{player} played {} for {points}.", briefly(game, turn))
        }
        Action::Exchange => {
            format!(
                "{player} exchanged {}.",
                counted(turn.tiles.parse().unwrap_or(turn.tiles.len()), "tile")
            )
        }
        Action::Pass => format!("{player} passed."),
        Action::Withdrawn => format!("{player}'s play was challenged off. {}", turn.note),
        Action::LostChallenge => format!("{player} loses a turn for the challenge."),
        Action::ChallengeBonus => format!("{player} gains {points} for the challenge."),
        Action::WentOut => format!("{player} went out, and gains {points} for {}.", turn.tiles),
        Action::TilesLeft => format!("{player} loses {points} for {}.", turn.tiles),
        Action::Time => format!("{player} loses {points} on time."),
        Action::Resign => format!("{player} resigned."),
    }
}

/// `Ann 312, Bo 287`.
pub fn scores<'a>(seats: impl Iterator<Item = (&'a String, i64)>) -> String {
    seats
        .map(|(player, score)| format!("{player} {score}"))
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn score_line(game: &Game) -> String {
    scores(game.seats.iter().map(|seat| (&seat.player, seat.score)))
}

pub fn verdict(game: &Game) -> String {
    match &game
        .leaders()
        .into_iter()
        .map(|seat| &*game.seats[seat].player)
        .collect::<Vec<_>>()[..]
    {
        [winner] => format!("The winner is {winner}!"),
        winners => format!("It's a tie. The winners are {}!", winners.join(", ")),
    }
}

/// `game 3`, or `games 3 and 4`.
pub fn numbered(ids: &[i64]) -> String {
    format!(
        "game{} {}",
        if ids.len() == 1 { "" } else { "s" },
        listed(ids, "and")
    )
}
