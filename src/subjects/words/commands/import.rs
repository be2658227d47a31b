//! `import words` and `import lexicon`.

use super::lexicon_flag::tile_set_parser;
use crate::base::error::Result;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::subjects::words::model::LexiconWords;
use crate::subjects::words::tiles::TileSet;
use crate::subjects::words::{formats, lexicons, lists, sql};

pub struct ListImporter;

impl Importer for ListImporter {
    fn kind(&self) -> &'static str {
        "words"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["wordlist"]
    }

    fn can_skip_bad(&self) -> bool {
        true
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        formats::list::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let name = import.name_for(source)?;
        let mut bad = import.options.bad_lines();
        let entries = formats::list::read(source, &mut bad, &mut import.notices)?;
        bad.report(source.name(), &mut import.notices);
        let mut done = Imported {
            name,
            items: "entries",
            ..Imported::default()
        };
        match sql::lists::find(import.tx, &done.name)? {
            None => done.added = entries.len(),
            Some(list) if list.entries == entries => done.unchanged = entries.len(),
            Some(_) => {
                import.may_replace("word list", &done.name)?;
                done.changed = entries.len();
            }
        }
        lists::store(import.tx, &done.name, &entries)?;
        Ok(done)
    }
}

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct LexiconImporter {
    /// The tiles that the words are played with (default: english, or those that it has already)
    #[arg(long, value_name = "SET", value_parser = tile_set_parser(), ignore_case = true)]
    tiles: Option<TileSet>,
}

impl Importer for LexiconImporter {
    fn kind(&self) -> &'static str {
        "lexicon"
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        // Only a lexicon has tiles.
        if self.tiles.is_some() && formats::list::likeness(source)? > Likeness::Unlike {
            return Ok(Likeness::Certain);
        }
        formats::lexicon::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let name = import.name_for(source)?;
        let old = lexicons::find(import.tx, &name)?;
        let old_tile_set = old.as_ref().map(|lexicon| lexicon.tile_set);
        let tile_set = self.tiles.or(old_tile_set).unwrap_or_default();
        let words = formats::lexicon::read(source, tile_set, &mut import.notices)?;
        let old_words = match &old {
            Some(lexicon) => lexicons::imported_words(import.tx, lexicon)?,
            None => LexiconWords::new(),
        };
        if words != old_words || old_tile_set != Some(tile_set) {
            if !old_words.is_empty() {
                import.may_replace("lexicon", &name)?;
            }
            lexicons::store(import.tx, &name, tile_set, &words)?;
        }
        Ok(count_changes(name, &old_words, &words))
    }
}

/// A word counts as changed if it has gone, or has another definition.
fn count_changes(name: String, old_words: &LexiconWords, words: &LexiconWords) -> Imported {
    let mut added = 0;
    let mut unchanged = 0;
    for (word, definition) in words {
        match old_words.get(word) {
            None => added += 1,
            Some(old_definition) if old_definition == definition => unchanged += 1,
            Some(_) => {}
        }
    }
    Imported {
        name,
        items: "words",
        added,
        changed: old_words.len() - unchanged,
        unchanged,
    }
}
