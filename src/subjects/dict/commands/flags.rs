//! The flags that say which dictionaries a command works with, and which way round.

use rusqlite::Connection;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::library;
use crate::subjects::dict::lookup::DictionarySearch;
use crate::subjects::dict::model::{Dictionary, Direction};

#[derive(clap::Args)]
pub struct DictionaryFlags {
    /// Use this dictionary, not those in use; repeat it for several
    #[arg(long = "dict", value_name = "DICT")]
    pub names: Vec<String>,
    /// Go from the translations to the words
    #[arg(long, short)]
    pub reverse: bool,
}

impl DictionaryFlags {
    pub fn dictionaries(&self, db: &Connection) -> Result<Vec<Dictionary>> {
        library::named_or_in_use(db, &self.names)
    }

    pub fn search(&self, db: &Connection) -> Result<DictionarySearch> {
        DictionarySearch::new(db, &self.dictionaries(db)?, direction(self.reverse))
    }

    /// For messages: `engSpan and starter`.
    pub fn listed(&self, db: &Connection, conjunction: &str) -> Result<String> {
        let dictionaries = self.dictionaries(db)?.into_iter();
        let names: Vec<String> = dictionaries.map(|dictionary| dictionary.name).collect();
        Ok(names::listed(&names, conjunction))
    }
}

/// What a `--reverse` flag asks for.
pub fn direction(reverse: bool) -> Direction {
    if reverse {
        Direction::Reverse
    } else {
        Direction::Forward
    }
}

pub fn parse_language(text: &str) -> Result<Language> {
    Language::named(text).ok_or_else(|| {
        let known: Vec<Language> = Language::all().collect();
        Error::usage(format!("it is none of {}", names::listed(&known, "or")))
    })
}
