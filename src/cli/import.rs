//! What a subject gives `import`, and the transaction in which its files are stored.

use std::path::{Path, PathBuf};

use super::Session;
use super::filters::ReadingFlags;
use super::held::Held;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::files::{BadLines, Ledger, Likeness, Source};
use crate::store::{Change, Tx};

// The flags that are not one kind's own. A doc comment here would replace the help of `import`.
#[derive(Default, clap::Args)]
#[group(skip)]
pub struct ImportOptions {
    /// The name to store it under (default: the file's name)
    #[arg(long)]
    pub name: Option<String>,
    /// Replace what is stored under that name
    #[arg(long)]
    pub replace: bool,
    /// Show what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Take the good cells or lines of a gradebook, word list or results sheet, and list the rest
    #[arg(long)]
    pub skip_bad: bool,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

impl ImportOptions {
    /// For one file. Its reader hands this each bad line, and its importer then reports it.
    pub fn bad_lines(&self) -> BadLines {
        if self.skip_bad {
            BadLines::skipped()
        } else {
            BadLines::default()
        }
    }
}

/// Reads one kind of file. A kind that has flags of its own holds them, and sees no other kind's.
pub trait Importer {
    /// The word that `import` takes. A final "s" doesn't count.
    fn kind(&self) -> &'static str;

    fn aliases(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether `--name` means anything for this kind.
    fn stores_under_a_name(&self) -> bool {
        true
    }

    /// Whether `--replace` means anything for this file.
    fn takes_replace(&self, _source: &Source) -> bool {
        self.stores_under_a_name()
    }

    /// Whether it heeds `--skip-bad`.
    fn can_skip_bad(&self) -> bool {
        false
    }

    /// Whether the file's name alone shows it to be of this kind. Such a file need not be text.
    fn knows_by_name(&self, _source: &Source) -> bool {
        false
    }

    /// Judges by the top of the file. It is asked about files of every kind, so it must be quick.
    fn likeness(&self, source: &Source) -> Result<Likeness>;

    /// The other files that belong to this one, which a folder's import leaves to it.
    fn companions(&self, _source: &Source) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Runs before the transaction, so it may show how it would read the file, and ask. It gives an
    /// importer that has the answers, if there are any.
    fn review(
        &self,
        _session: &mut Session,
        _options: &ImportOptions,
        _source: &Source,
    ) -> Result<Option<Box<dyn Importer>>> {
        Ok(None)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported>;
}

/// A file whose kind is known.
pub struct RecognisedFile<'a> {
    pub importer: &'a dyn Importer,
    pub source: Source,
}

/// Something to offer once the files are stored.
pub type FollowUp = Box<dyn FnOnce(&mut Session) -> Result<()>>;

/// The import under way.
pub struct Import<'a> {
    pub tx: &'a Tx<'a>,
    pub options: &'a ImportOptions,
    pub ledger: &'a Ledger,
    pub held: &'a Held,
    pub notices: Notices,
    pub follow_ups: Vec<FollowUp>,
}

impl Import<'_> {
    /// `--name`, or else the file's stem.
    pub fn name_for(&self, source: &Source) -> Result<String> {
        match &self.options.name {
            Some(name) => names::given("import", name),
            None => names::given("import", &source.stem()),
        }
    }

    /// Called when something else is stored under the name: refuses, unless `--replace` was given.
    pub fn may_replace(&self, what: &str, name: &str) -> Result<()> {
        if self.options.replace {
            return Ok(());
        }
        let cause = format!("there is already a different {what} named \"{name}\"");
        Err(Error::new(cause).hint("add --name to keep both, or --replace to replace it"))
    }
}

/// What one file did.
#[derive(Debug, Clone, Default)]
pub struct Imported {
    pub name: String,
    /// What the three numbers count, in the plural.
    pub items: &'static str,
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
}

impl Imported {
    /// So many of its items in words: "1 entry", or "1,200 entries".
    pub fn counted(&self, count: usize) -> String {
        if count != 1 {
            return format!("{} {}", names::grouped(count), self.items);
        }
        match self.items.strip_suffix("ies") {
            Some(stem) => format!("1 {stem}y"),
            None => format!("1 {}", self.items.trim_end_matches('s')),
        }
    }
}

/// Stores the files in one transaction, and returns what each did.
pub fn store_files(
    session: &mut Session,
    options: &ImportOptions,
    files: &[RecognisedFile<'_>],
) -> Result<Vec<Imported>> {
    let description = match files {
        [file] => format!(
            "import {} from {}",
            file.importer.kind(),
            file.source.name()
        ),
        _ => format!("import {}", counted(files.len(), "file")),
    };
    let stored = store_quietly(session, &description, options, files)?;
    session.notify(stored.notices);
    if !options.dry_run {
        for follow_up in stored.follow_ups {
            follow_up(session)?;
        }
    }
    Ok(stored.results)
}

pub struct StoredFiles {
    results: Vec<Imported>,
    notices: Notices,
    follow_ups: Vec<FollowUp>,
}

/// The same, but what the importers had to say is not said.
pub fn store_quietly(
    session: &mut Session,
    description: &str,
    options: &ImportOptions,
    files: &[RecognisedFile<'_>],
) -> Result<StoredFiles> {
    let held = session.held.clone();
    let ledger = session.ledger().clone();
    let change = Change {
        dry_run: options.dry_run,
        ..session.change()
    };
    session.transact_as(description, change, |tx| {
        let mut import = Import {
            tx,
            options,
            ledger: &ledger,
            held: &held,
            notices: Notices::default(),
            follow_ups: Vec::new(),
        };
        let mut results = Vec::new();
        for RecognisedFile { importer, source } in files {
            let done = importer.import(&mut import, source);
            results.push(done.map_err(|error| error.in_file(source.name()))?);
        }
        Ok(StoredFiles {
            results,
            notices: import.notices,
            follow_ups: import.follow_ups,
        })
    })
}

/// Imports the file that a dialog was given, and says so.
pub fn import_for_dialog(
    session: &mut Session,
    importer: &dyn Importer,
    path: &Path,
    options: &ImportOptions,
) -> Result<Imported> {
    let source = Source::open(path, &options.reading.reading(), session.ledger())?;
    let mut results = store_files(session, options, &[RecognisedFile { importer, source }])?;
    let done = results.pop().unwrap_or_default();
    if done.added + done.changed > 0 {
        let count = done.counted(done.added + done.changed);
        let name = if done.name == done.items {
            String::new()
        } else {
            format!(" as {}", done.name)
        };
        session.tell(format!("Imported {count} from {}{name}.", path.display()));
    }
    Ok(done)
}
