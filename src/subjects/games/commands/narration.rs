//! Turns and results in words.

use crate::base::names::{counted, listed};
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::model::turn::{Action, Turn};

/// A turn in a few words: `8D RETAINS`, `exchange 3`.
pub fn briefly(game: &Game, turn: &Turn) -> String {
    match turn.action {
        Action::Word => turn.word.clone(),
        Action::Play => format!("{} {}", turn.square, turn.word),
        Action::Exchange if game.has_secret_racks() => {
            format!("exchange {}", turn.exchange_count())
        }
        Action::Exchange => format!("exchange {}", turn.tiles),
        Action::WentOut => format!("went out ({})", turn.tiles),
        Action::TilesLeft => format!("left with {}", turn.tiles),
        Action::Time => "time penalty".into(),
        other => other.to_string().replace('-', " "),
    }
}

pub fn sentence(game: &Game, turn: &Turn) -> String {
    let player = game.player_of(turn);
    let points = counted(turn.score.abs(), "point");
    match turn.action {
        Action::Word | Action::Play => {
            let play = briefly(game, turn);
            let cheer = if turn.is_bingo() { " Bingo!" } else { "" };
            format!("{player} played {play} for {points}.{cheer}")
        }
        Action::Exchange => format!(
            "{player} exchanged {}.",
            counted(turn.exchange_count(), "tile")
        ),
        Action::Pass => format!("{player} passed."),
        Action::Withdrawn => format!("{player}'s play was challenged off. {}", turn.note),
        Action::LostChallenge => format!("{player} loses a turn for the challenge."),
        Action::ChallengeBonus => format!("{player} gains {points} for the challenge."),
        Action::WentOut => format!("{player} went out, and gains {points} for {}.", turn.tiles),
        Action::TilesLeft => format!("{player} loses {points} for {}.", turn.tiles),
        Action::Time => format!("{player} loses {points} on time."),
        Action::Correction => format!("{player}'s score was corrected by {:+}.", turn.score),
        Action::Resign => format!("{player} resigned."),
    }
}

pub fn taken_back(game: &Game, turn: &Turn) -> String {
    format!(
        "Took back {}'s {}.",
        game.player_of(turn),
        briefly(game, turn)
    )
}

pub fn verdict(game: &Game) -> String {
    let leaders = game.leaders().into_iter();
    let winners: Vec<&str> = leaders.map(|seat| &*game.seats[seat].player).collect();
    match winners[..] {
        [winner] => format!("The winner is {winner}!"),
        _ => format!("It's a tie. The winners are {}!", winners.join(", ")),
    }
}

/// `game 3`, or `games 3 and 4`.
pub fn numbered(ids: &[GameId]) -> String {
    let noun = if ids.len() == 1 { "game" } else { "games" };
    format!("{noun} {}", listed(ids, "and"))
}
