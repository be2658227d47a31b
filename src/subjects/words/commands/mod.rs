//! The commands `word`, `wordlist` and `lexicon`, with their imports and exports.

mod define;
mod export;
mod import;
mod lexicon;
mod lexicon_flag;
mod score;
mod search;
mod subject;
mod word;
mod wordlist;

pub use export::{Export, export};
pub use import::{LexiconImporter, ListImporter};
pub use lexicon_flag::LexiconFlag;
pub use subject::{Command, SUBJECT, run};
pub use wordlist::save_list;
