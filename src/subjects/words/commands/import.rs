//! `import words` and `import lexicon`.

use crate::base::error::Result;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::subjects::words::model::LexiconWords;
use crate::subjects::words::{formats, lexicons, lists, sql};

pub struct ListImporter;

impl Importer for ListImporter {
    fn kind(&self) -> &'static str {
        "words"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["wordlist"]
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        formats::list::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let name = import.name_for(source)?;
        let entries = formats::list::read(source, &mut import.notices)?;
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

pub struct LexiconImporter;

impl Importer for LexiconImporter {
    fn kind(&self) -> &'static str {
        "lexicon"
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        formats::lexicon::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let name = import.name_for(source)?;
        let words = formats::lexicon::read(source, &mut import.notices)?;
        let old_words = match lexicons::find(import.tx, &name)? {
            Some(lexicon) => lexicons::imported_words(import.tx, &lexicon)?,
            None => LexiconWords::new(),
        };
        if words != old_words {
            if !old_words.is_empty() {
                import.may_replace("lexicon", &name)?;
            }
            lexicons::store(import.tx, &name, &words)?;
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
