//! `import`: any number of files, of any kinds, in one transaction.

mod recognise;

use std::path::{Path, PathBuf};

use super::filters::ReadingFlags;
use super::session::Held;
use super::subject::SUBJECTS;
use super::{Session, dict, games, grades};
use crate::error::{Error, Notices, Result};
use crate::intake::{Likeness, Source};
use crate::names::counted;
use crate::report::{Column, Report, row};
use crate::store::{Change, Tx};

/// The part of a value name that stands for the kinds of file.
pub const KIND: &str = "FILE-KIND";

#[derive(Default, clap::Args)]
pub struct ImportArgs {
    /// Files or folders. Start with a kind (grades, dict, shapes, words, text, manifest, game or lexicon) to say what
    /// they are
    #[arg(value_name = "FILE-KIND|PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The name to store it under (default: the file's name)
    #[arg(long)]
    pub name: Option<String>,
    /// Replace what is stored under that name
    #[arg(long)]
    pub replace: bool,
    /// Show what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten, next_help_heading = "Grades")]
    pub grades: grades::ImportFlags,
    #[command(flatten, next_help_heading = "Dictionaries")]
    pub dict: dict::ImportFlags,
    #[command(flatten, next_help_heading = "Games")]
    pub games: games::ImportFlags,
}

/// One kind of file.
pub struct Importer {
    /// The word that `import` takes. A final "s" doesn't count.
    pub kind: &'static str,
    pub aliases: &'static [&'static str],
    /// Judges by the top of the file. It is asked about files of every kind, so it must be quick.
    pub likeness: fn(&Source) -> Result<Likeness>,
    /// The other files that belong to this one, which a folder's import leaves to it.
    pub companions: fn(&Source) -> Vec<PathBuf>,
    pub import: fn(&mut Import<'_>, &Source) -> Result<Imported>,
}

/// The import under way.
pub struct Import<'a> {
    pub tx: &'a Tx<'a>,
    pub args: &'a ImportArgs,
    pub held: Held,
    pub notices: Notices,
}

impl Import<'_> {
    /// `--name`, or else the file's stem.
    pub fn name_for(&self, source: &Source) -> Result<String> {
        crate::names::given(
            "import",
            self.args.name.as_deref().unwrap_or(&source.stem()),
        )
    }

    /// Called when something else is stored under the name: refuses, unless `--replace` was given.
    pub fn may_replace(&self, what: &str, name: &str) -> Result<()> {
        if self.args.replace {
            return Ok(());
        }
        Err(Error::new(format!(
            "there is already a different {what} named \"{name}\""
        ))
        .hint("add --name to keep both, or --replace to replace it"))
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

pub fn importers() -> impl Iterator<Item = &'static Importer> {
    SUBJECTS.into_iter().flat_map(|subject| subject.importers)
}

fn importer_named(word: &Path) -> Option<&'static Importer> {
    let word = word.to_str()?.to_lowercase();
    let is_it = |name: &&str| name.trim_end_matches('s') == word.trim_end_matches('s');
    importers().find(|importer| is_it(&importer.kind) || importer.aliases.iter().any(is_it))
}

pub fn run(session: &mut Session, args: ImportArgs) -> Result<()> {
    let (kind, paths) = match (importer_named(&args.paths[0]), &args.paths[..]) {
        (Some(importer), [_, paths @ ..]) if !paths.is_empty() => (Some(importer), paths),
        (Some(importer), [word]) if !word.exists() => {
            return Err(
                Error::usage(format!("`import {}` needs a file", importer.kind))
                    .hint("see `help import`"),
            );
        }
        (_, paths) => (None, paths),
    };
    let mut notices = Notices::default();
    let files = recognise::files(paths, kind, &args.reading.reading(), &mut notices);
    let stored = files.and_then(|files| Ok((store(session, &args, &files)?, files)));
    session.notify(notices);
    let (results, files) = stored?;

    let mut report = Report::new([
        "file",
        "kind",
        "name",
        "items",
        "added",
        "changed",
        "unchanged",
    ])
    .with("items", Column::for_programs)
    .with("changed", Column::if_filled)
    .with("unchanged", Column::if_filled);
    for ((importer, source), done) in files.iter().zip(results) {
        let count = |count: usize| {
            crate::report::Cell::from(count).shown_as(match count {
                0 => String::new(),
                1 => counted(1, singular(done.items).as_str()),
                _ => format!("{} {}", crate::names::grouped(count), done.items),
            })
        };
        let file = crate::report::Cell::from(source.name()).shown_as(short_name(source, paths));
        report.push(row![
            file,
            importer.kind,
            &done.name,
            done.items,
            count(done.added),
            count(done.changed),
            count(done.unchanged)
        ]);
    }
    session.show(report)?;
    if args.dry_run {
        session.tell("That was a dry run: nothing was changed.");
    }
    Ok(())
}

fn singular(plural: &str) -> String {
    plural.strip_suffix("ies").map_or_else(
        || plural.strip_suffix('s').unwrap_or(plural).to_owned(),
        |stem| format!("{stem}y"),
    )
}

/// A file's name within the folder that was given, or without its folder if it was given itself.
fn short_name(source: &Source, given: &[PathBuf]) -> String {
    let within = given.iter().find_map(|folder| {
        source
            .path()
            .strip_prefix(folder)
            .ok()
            .filter(|rest| !rest.as_os_str().is_empty())
    });
    within
        .map(Path::as_os_str)
        .or(source.path().file_name())
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn store(
    session: &mut Session,
    args: &ImportArgs,
    files: &[(&'static Importer, Source)],
) -> Result<Vec<Imported>> {
    let description = match files {
        [(importer, source)] => format!("import {} from {}", importer.kind, source.name()),
        _ => format!("import {}", counted(files.len(), "file")),
    };
    let (held, change) = (
        session.held,
        Change {
            dry_run: args.dry_run,
            ..session.change()
        },
    );
    let (results, notices) = session.transact_as(&description, change, |tx| {
        let mut import = Import {
            tx,
            args,
            held,
            notices: Notices::default(),
        };
        let one = |(importer, source): &(&Importer, Source)| {
            (importer.import)(&mut import, source).map_err(|error| error.in_file(source.name()))
        };
        Ok((
            files.iter().map(one).collect::<Result<Vec<_>>>()?,
            import.notices,
        ))
    })?;
    session.notify(notices);
    Ok(results)
}

/// Imports the file that a dialog was given, and says so.
pub fn import_for_dialog(
    session: &mut Session,
    importer: &'static Importer,
    path: &Path,
    args: &ImportArgs,
) -> Result<Imported> {
    let source = Source::open(path, &args.reading.reading())?;
    let done = store(session, args, &[(importer, source)])?
        .pop()
        .unwrap_or_default();
    if done.added + done.changed > 0 {
        let count = counted(done.added + done.changed, &singular(done.items));
        let name = if done.name == done.items {
            String::new()
        } else {
            format!(" as {}", done.name)
        };
        session.tell(format!("Imported {count} from {}{name}.", path.display()));
    }
    Ok(done)
}

/// Imports a folder with no word of it.
pub fn import_quietly(session: &mut Session, files: &[PathBuf]) -> Result<()> {
    let files = recognise::files(files, None, &Default::default(), &mut Notices::default())?;
    let args = ImportArgs::default();
    session.transact("load the samples", |tx| {
        let mut import = Import {
            tx,
            args: &args,
            held: Held::default(),
            notices: Notices::default(),
        };
        files
            .iter()
            .try_for_each(|(importer, source)| (importer.import)(&mut import, source).map(|_| ()))
    })
}
