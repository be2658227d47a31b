//! The word game of the exercises: each player in turn types a word and scores its tiles.

use crate::base::error::{Error, Result};
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::turn::{Action, Turn};
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::rules::score;

/// More than a school, and few enough that a slip of the finger is caught.
pub const MOST_PLAYERS: usize = 1000;

/// Typed in place of a word. Any word for it, such as `skip`, is one to play.
pub const SKIP: &str = "-";

pub fn to_move(game: &Game) -> usize {
    move_count(game) % game.seats.len()
}

pub fn rounds_played(game: &Game) -> usize {
    move_count(game) / game.seats.len()
}

fn move_count(game: &Game) -> usize {
    game.turns
        .iter()
        .filter(|turn| turn.action.is_a_move())
        .count()
}

/// The next turn, if the entry is a word or skips the player.
pub fn next_turn(game: &Game, entry: &str, graph: &WordGraph) -> Result<Turn> {
    if entry.is_empty() {
        return Err(Error::new("type a word"));
    }
    if entry == SKIP {
        return Ok(Turn::new(to_move(game), Action::Pass, 0));
    }
    let tile_set = graph.tile_set();
    if !tile_set
        .fold(entry)
        .chars()
        .all(|character| character.is_alphabetic() || character == '·')
    {
        return Err(Error::new(
            "use only letters, with no spaces, digits or marks",
        ));
    }
    let word = score::require_playable(entry, tile_set)?;
    if !graph.contains(&word) {
        let lexicon = game.lexicon_name();
        let cause = format!("\"{entry}\" is not a word in the {lexicon} lexicon");
        return Err(Error::new(cause));
    }
    let turn = Turn {
        word: word.to_uppercase(),
        ..Turn::new(to_move(game), Action::Word, score::points(&word, tile_set))
    };
    if game.word_rules.no_repeats
        && let Some(earlier) = game.turns.iter().find(|earlier| earlier.word == turn.word)
    {
        let player = game.player_of(earlier);
        return Err(Error::new(format!(
            "{player} has already played {}",
            turn.word
        )));
    }
    Ok(turn)
}

/// Removes the last turn and returns it. A finished game is open again.
pub fn take_back(game: &mut Game) -> Result<Turn> {
    let Some(turn) = game.pop() else {
        return Err(Error::new("there is no turn to take back"));
    };
    game.finished = false;
    Ok(turn)
}
