//! The course's word game: each player in turn types a word and scores its tiles.

use super::record::{Action, Game, Turn};
use crate::base::error::{Error, Result};
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::score;

/// More than a school, and few enough that a slip of the finger is caught.
pub const MOST_PLAYERS: usize = 1000;

pub fn to_move(game: &Game) -> usize {
    game.turns.len() % game.seats.len()
}

/// The next turn, if the entry is a word.
pub fn turn(game: &Game, entry: &str, graph: &WordGraph) -> Result<Turn> {
    if entry.is_empty() {
        return Err(Error::new("type a word"));
    }
    let word = score::in_tiles(entry)
        .ok_or_else(|| Error::new("use only letters, with no spaces, digits or marks"))?;
    if !graph.contains(&word) {
        let lexicon = game.lexicon.as_deref().unwrap_or("chosen");
        return Err(Error::new(format!(
            "\"{entry}\" is not a word in the {lexicon} lexicon"
        )));
    }
    Ok(Turn {
        word: word.to_ascii_uppercase(),
        ..Turn::new(to_move(game), Action::Word, score::points(&word))
    })
}
