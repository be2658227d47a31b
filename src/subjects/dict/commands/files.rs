//! `import dict` and `export dict`.

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};

use crate::base::error::{Error, Result};
use crate::base::names::{self, counted, quoted};
use crate::cli::Session;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::Likeness;
use crate::files::Source;
use crate::report::{Cell, Format, Look, Report};
use crate::subjects::dict::formats::{self, Layout, Options, anki, sheet};
use crate::subjects::dict::import::{self, Existing};
use crate::subjects::dict::library;

impl Importer for DictImporter {
    fn kind(&self) -> &'static str {
        "dict"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["dictionary", "dictionaries", "vocabulary"]
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        formats::likeness(source)
    }

    fn companions(&self, source: &Source) -> Vec<std::path::PathBuf> {
        formats::companions(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        import_file(self, import, source)
    }
}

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
    #[arg(long, value_name = "TEXT", value_parser = divider, allow_hyphen_values = true)]
    between: Option<String>,
    /// What stands between one pair and the next (\n is a line end)
    #[arg(long, value_name = "TEXT", value_parser = divider, allow_hyphen_values = true)]
    between_cards: Option<String>,
    /// The columns of the words and the translations, such as 1,3
    #[arg(long, value_name = "N,N", value_parser = two_columns)]
    sides: Option<[usize; 2]>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LayoutName {
    #[value(alias = "quizlet")]
    List,
    Alternating,
    Anki,
    Ding,
}

impl From<LayoutName> for Layout {
    fn from(name: LayoutName) -> Self {
        match name {
            LayoutName::List => Self::List,
            LayoutName::Alternating => Self::Alternating,
            LayoutName::Ding => Self::Ding,
            LayoutName::Anki => Self::Anki,
        }
    }
}

fn divider(text: &str) -> Result<String, &'static str> {
    if text.is_empty() {
        Err("it is empty")
    } else {
        Ok(text.replace("\\t", "\t").replace("\\n", "\n"))
    }
}

fn two_columns(text: &str) -> Result<[usize; 2], &'static str> {
    let column = |number: &str| {
        number
            .trim()
            .parse::<u16>()
            .ok()?
            .checked_sub(1)
            .map(usize::from)
    };
    let columns = text
        .split_once(',')
        .and_then(|(word, translation)| Some([column(word)?, column(translation)?]));
    columns
        .filter(|[word, translation]| word != translation)
        .ok_or("give two different column numbers, such as 1,3")
}

fn import_file(flags: &DictImporter, job: &mut Import<'_>, source: &Source) -> Result<Imported> {
    let tx = job.tx;
    let translations = flags
        .with
        .as_ref()
        .map(|path| source.open_companion(path, &job.options.reading.reading()))
        .transpose()?;
    let options = Options {
        layout: flags.layout.map(Layout::from),
        translations: translations.as_ref(),
        between_sides: flags.between.as_deref(),
        between_cards: flags.between_cards.as_deref(),
        columns: flags.sides,
    };
    let target = flags
        .into
        .as_ref()
        .map(|name| library::named(tx, name))
        .transpose()?;
    let pairs = formats::read(
        source,
        &options,
        super::direction(flags.reverse),
        &mut job.notices,
    )?;
    let stored = match target {
        Some(dictionary) => import::merge(tx, &dictionary, &pairs)?,
        None => {
            let name = names::given(
                "dictionary",
                job.options
                    .name
                    .as_deref()
                    .unwrap_or(&formats::default_name(source)),
            )?;
            let existing = if job.options.replace {
                Existing::Replace
            } else {
                Existing::Keep
            };
            import::store(tx, &name, &pairs, existing)?.ok_or_else(|| {
                Error::new(format!(
                    "there is already a different dictionary named \"{name}\""
                ))
                .hint("add --name to keep both, or --replace to replace it")
                .hint(format!(
                    "`import dict {} --into {}` adds to it",
                    quoted(source.name()),
                    quoted(&name)
                ))
            })?
        }
    };
    if stored.removed > 0 {
        job.notices.note(format!(
            "{} lost {} that the file lacks",
            stored.name,
            counted(stored.removed, "pair")
        ));
    }
    Ok(Imported {
        name: stored.name,
        items: "pairs",
        added: stored.added,
        changed: 0,
        unchanged: stored.unchanged,
    })
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// Write a dictionary as TSV, CSV or a workbook, or for Anki
    #[command(
        alias = "dictionary",
        after_help = "Examples:\n  export dict engSpan -o words.csv\n  export dict engSpan --for anki -o cards.txt"
    )]
    Dict {
        /// Which one (default: the first in use)
        #[arg(value_name = "DICT")]
        name: Option<String>,
        /// The program that will read it
        #[arg(long = "for", value_name = "SYSTEM", ignore_case = true)]
        system: Option<System>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum System {
    Anki,
    Csv,
    Tsv,
}

pub fn export(session: &mut Session, Export::Dict { name, system }: Export) -> Result<()> {
    let (dictionary, pairs) = session.read(|db| {
        let dictionary = super::one(db, name.as_ref())?;
        dictionary
            .pairs(db, |_| true)
            .map(|pairs| (dictionary, pairs))
    })?;
    let format = match (system, session.format()) {
        (Some(System::Anki), _) => {
            return session
                .write_result(|out| anki::write(&dictionary.name, &library::by_word(pairs), out));
        }
        (Some(System::Csv), _) => Format::Csv,
        (Some(System::Tsv), _) | (None, Format::Table | Format::Plain) => Format::Tsv,
        (None, format) => format,
    };
    let columns = sheet::columns(&pairs);
    let mut report = Report::new(columns.iter().copied());
    report.extend(pairs.into_iter().map(|pair| {
        sheet::row(pair)
            .into_iter()
            .take(columns.len())
            .map(Cell::from)
            .collect()
    }));
    session.write_result(|out| report.write(format, Look::default(), out))
}
