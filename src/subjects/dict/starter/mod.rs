//! The built-in English-Spanish dictionary: a table for each direction.
//!
//! Unlike a stored dictionary, it knows each word's part of speech and how common it is. So it can
//! choose among the things that a form may be (`reading`), and put the gloss in the same form
//! (`inflect`). A user's changes are laid over it (`table`).

mod entry;
mod guess;
mod inflect;
mod reading;
mod table;

#[cfg(test)]
mod tests;

use super::language::Language;
use super::model::{BySide, Dictionary, Direction, Languages};

pub use guess::guess_languages;
pub use inflect::inflected_gloss;
pub use reading::{Grammar, Reading, ReadingKind};
pub use table::{Amendments, StarterTable};

pub const NAME: &str = "starter";
pub const ABOUT: &str = "From Wiktionary and wordnets, CC BY-SA 4.0. A program and a language \
                         model chose the glosses, and no person has checked them.";
pub const CREDIT: &str = "Glosses from Wiktionary, the MCR and WordNet, CC BY-SA 4.0.";
pub const LANGUAGES: Languages = BySide {
    word: Some(Language::ENGLISH),
    translation: Some(Language::SPANISH),
};

pub fn dictionary() -> Dictionary {
    Dictionary {
        id: None,
        name: NAME.into(),
        languages: LANGUAGES,
        has_built_in_words: true,
    }
}

/// Whether it is an English or a Spanish word in lower case, and so not only a name.
pub fn is_common_word(word: &str) -> bool {
    let word = word.to_lowercase();
    [Direction::Forward, Direction::Reverse]
        .into_iter()
        .any(|direction| StarterTable::unamended(direction).has_common_word(&word))
}
