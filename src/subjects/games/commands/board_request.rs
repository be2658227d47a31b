//! What can be typed in the dialog for a board game.

use super::sitting::Order;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::games::model::board::Spot;

pub const REQUEST_HELP: &str = "\
8D WORD        play across from row 8, column D; D8 WORD plays down
               a small letter among capitals is a blank, as in QUIeT
exchange QUV   swap tiles with the bag       pass       let the turn go by
challenge      doubt the play just made      takeback   undo the last move
hint           suggest some moves            tiles      those not yet seen
define WORD    give a short meaning          board      draw it again
resign         give the game up              finish     end the game now
quit           leave; the game is kept";

/// What Tab offers, and what a misspelling is compared with.
pub const REQUEST_WORDS: [&str; 12] = [
    "exchange",
    "pass",
    "challenge",
    "takeback",
    "hint",
    "tiles",
    "define",
    "board",
    "resign",
    "finish",
    "help",
    "quit",
];

pub enum BoardRequest {
    Order(Order),
    /// For this rack, or else for the one that we dealt.
    Hint(Option<String>),
    Tiles,
    Define(String),
    Board,
    Help,
    Quit,
}

impl BoardRequest {
    pub fn parse(answer: &str) -> Result<Self> {
        let words: Vec<&str> = answer.split_whitespace().collect();
        // Out of habit, people type the whole command.
        let words = words.strip_prefix(&["game"]).unwrap_or(&words);
        let Some((&first, rest)) = words.split_first() else {
            return Err(Error::new("type a move such as 8D WORD, `help` or `quit`"));
        };

        let request = match (first.to_lowercase().as_str(), rest) {
            ("exchange" | "swap" | "exch", tiles) => Self::Order(Order::Exchange(tiles.concat())),
            ("pass" | "-" | "accept", []) => Self::Order(Order::Pass),
            ("challenge", []) => Self::Order(Order::Challenge),
            ("takeback" | "undo" | "back", []) | ("take", ["back"]) => Self::Order(Order::TakeBack),
            ("resign", []) => Self::Order(Order::Resign(None)),
            ("resign", name) => Self::Order(Order::Resign(Some(name.join(" ")))),
            ("finish", racks) => Self::Order(Order::Finish(
                racks.iter().map(|&rack| rack.into()).collect(),
            )),
            ("hint", []) => Self::Hint(None),
            ("hint", &[rack]) => Self::Hint(Some(rack.into())),
            ("tiles" | "bag", []) => Self::Tiles,
            ("define", &[word]) => Self::Define(word.into()),
            ("board" | "show", []) => Self::Board,
            ("help" | "?", []) => Self::Help,
            ("quit" | "exit" | "q", []) => Self::Quit,
            // As in GCG, `-QUV` is an exchange.
            (swap, []) if swap.starts_with('-') => Self::Order(Order::Exchange(swap[1..].into())),
            ("play", [square, word]) => Self::play(square, word),
            (_, [word]) if first.contains(|symbol: char| symbol.is_ascii_digit()) => {
                Self::play(first, word)
            }
            (_, [square]) if Spot::parse(square).is_ok() => Self::play(square, first),
            _ => {
                let error = Error::new("a move is a square and a word, such as 8D WORD");
                return Err(names::suggest(error, first, REQUEST_WORDS).hint("see `help`"));
            }
        };
        Ok(request)
    }

    fn play(square: &str, word: &str) -> Self {
        Self::Order(Order::Play {
            square: square.into(),
            word: word.into(),
        })
    }
}
