//! `import dict`

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::ValueEnum;

use super::flags::direction;
use crate::base::error::{Error, Result};
use crate::base::names::{self, counted, quoted};
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::subjects::dict::formats::{self, DictionaryLayout, ReadOptions};
use crate::subjects::dict::import::{IfNameTaken, ImportedPairs, StoreOutcome, merge, store};
use crate::subjects::dict::library;
use crate::subjects::dict::model::BySide;
use crate::subjects::dict::rules::collection::PairCollection;

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct DictImporter {
    /// Swap the words and the translations
    #[arg(long)]
    reverse: bool,
    /// Add the pairs to this dictionary
    #[arg(long, value_name = "DICT", conflicts_with_all = ["name", "replace"])]
    into: Option<String>,
    /// A second file, whose lines translate those of the first
    #[arg(long, value_name = "FILE", conflicts_with = "layout")]
    with: Option<PathBuf>,
    /// How the file is laid out, if that cannot be seen
    #[arg(long, ignore_case = true)]
    layout: Option<LayoutName>,
    /// What stands between a word and its translation (\t is a tab)
    #[arg(long, value_name = "TEXT", value_parser = parse_divider, allow_hyphen_values = true)]
    between: Option<String>,
    /// What stands between one pair and the next (\n is a line end)
    #[arg(long, value_name = "TEXT", value_parser = parse_divider, allow_hyphen_values = true)]
    between_cards: Option<String>,
    /// The columns of the words and the translations, such as 1,3
    #[arg(long, value_name = "N,N", value_parser = parse_sides)]
    sides: Option<BySide<usize>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LayoutName {
    #[value(alias = "quizlet")]
    List,
    Alternating,
    Anki,
    Ding,
}

impl From<LayoutName> for DictionaryLayout {
    fn from(name: LayoutName) -> Self {
        match name {
            LayoutName::List => Self::List,
            LayoutName::Alternating => Self::Alternating,
            LayoutName::Anki => Self::Anki,
            LayoutName::Ding => Self::Ding,
        }
    }
}

fn parse_divider(text: &str) -> Result<String, &'static str> {
    if text.is_empty() {
        return Err("it is empty");
    }
    Ok(text.replace("\\t", "\t").replace("\\n", "\n"))
}

fn parse_sides(text: &str) -> Result<BySide<usize>, &'static str> {
    if let Some((word, translation)) = text.split_once(',')
        && let Some(word) = parse_column(word)
        && let Some(translation) = parse_column(translation)
        && word != translation
    {
        return Ok(BySide { word, translation });
    }
    Err("give two different column numbers, such as 1,3")
}

/// The user counts from 1, and the readers from 0.
fn parse_column(text: &str) -> Option<usize> {
    let number: NonZeroU16 = text.trim().parse().ok()?;
    Some(usize::from(number.get() - 1))
}

impl Importer for DictImporter {
    fn kind(&self) -> &'static str {
        "dict"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["dictionary", "dictionaries", "vocabulary"]
    }

    fn knows_by_name(&self, source: &Source) -> bool {
        formats::is_known_by_name(source)
    }

    fn can_skip_bad(&self) -> bool {
        true
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        formats::likeness(source)
    }

    fn companions(&self, source: &Source) -> Vec<PathBuf> {
        formats::companions(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let translations = match &self.with {
            Some(path) => Some(source.open_companion(path, &import.options.reading.reading())?),
            None => None,
        };
        let options = ReadOptions {
            direction: direction(self.reverse),
            layout: self.layout.map(DictionaryLayout::from),
            translations: translations.as_ref(),
            between_sides: self.between.as_deref(),
            between_cards: self.between_cards.as_deref(),
            columns: self.sides,
            reading: import.options.reading.reading(),
            bad_lines: import.options.bad_lines(),
        };

        let imported = if let Some(name) = &self.into {
            let dictionary = library::named(import.tx, name)?;
            let pairs = formats::read(source, &options, &mut import.notices)?;
            merge(import.tx, &dictionary, &pairs)?
        } else {
            let pairs = formats::read(source, &options, &mut import.notices)?;
            store_as_dictionary(import, source, &pairs)?
        };

        let name = imported.dictionary_name;
        let counts = imported.counts;
        if counts.removed > 0 {
            let lost = counted(counts.removed, "pair");
            let note = format!("{name} lost {lost} that the file lacks");
            import.notices.note(note);
        }
        Ok(Imported {
            name,
            items: "pairs",
            added: counts.added,
            changed: 0,
            unchanged: counts.unchanged,
        })
    }
}

fn store_as_dictionary(
    import: &Import<'_>,
    source: &Source,
    pairs: &PairCollection,
) -> Result<ImportedPairs> {
    let name = match &import.options.name {
        Some(name) => names::given("dictionary", name)?,
        None => names::given("dictionary", &formats::default_name(source))?,
    };
    let if_taken = if import.options.replace {
        IfNameTaken::Replace
    } else {
        IfNameTaken::Keep
    };
    match store(import.tx, &name, pairs, if_taken)? {
        StoreOutcome::Stored(imported) => Ok(imported),
        StoreOutcome::NameTaken => Err(name_is_taken(source, &name)),
    }
}

fn name_is_taken(source: &Source, name: &str) -> Error {
    let cause = format!("there is already a different dictionary named \"{name}\"");
    let command = format!(
        "import dict {} --into {}",
        quoted(source.name()),
        quoted(name)
    );
    Error::new(cause)
        .hint("add --name to keep both, or --replace to replace it")
        .hint(format!("`{command}` adds to it"))
}
