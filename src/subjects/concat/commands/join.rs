//! `concat`, and `joined` for the texts that it keeps. They are two commands so that a manifest may be named `list`.

use std::path::{Path, PathBuf};

use clap::Subcommand;

use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::base::paths::full_path;
use crate::base::paths::short_source;
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period, ReadingFlags};
use crate::files::Source;
use crate::report::{Cell, Report, row};
use crate::store::Tx;
use crate::subjects::concat::{self, Part, sql};
use crate::subjects::marking::TextKey;
use crate::subjects::marking::commands::Against;

#[derive(clap::Args)]
pub struct Join {
    /// A file that lists a file on each line, or the name of a text that was joined before
    #[arg(value_name = "JOINED|FILE")]
    manifest: PathBuf,
    /// The name to store the text under (default: the manifest's name)
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    against: Against,
    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List the joined texts
    #[command(after_help = "Example:\n  joined list")]
    List {
        #[command(flatten)]
        filter: NameFilter,
        #[command(flatten)]
        period: Period,
    },
    /// List the parts of a joined text; `concat NAME` prints it
    #[command(after_help = "Example:\n  joined show chapters")]
    Show {
        /// Its name
        #[arg(value_name = "JOINED")]
        name: String,
    },
    /// Remove a joined text, and leave its files alone
    #[command(after_help = "Example:\n  joined remove chapters")]
    Remove {
        /// Its name
        #[arg(value_name = "JOINED")]
        name: String,
    },
}

pub fn join(session: &mut Session, args: &Join) -> Result<()> {
    let (parts, manifest) = gather(session, args)?;
    if args.against.is_given() {
        return args.against.mark(
            session,
            &TextKey::new(parts.iter().map(|part| (&*part.file, &*part.text))),
        );
    }
    let mut confirmation = None;
    if let Some(manifest) = manifest {
        let description = format!("join {}", manifest.name());
        confirmation = session.transact(&description, |tx| {
            keep(tx, args.name.as_deref(), &manifest, &parts)
        })?;
    }
    session.write_result(|out| {
        Ok(parts
            .iter()
            .try_for_each(|part| out.write_all(part.text.as_bytes()))?)
    })?;
    confirmation.into_iter().for_each(|text| session.tell(text));
    Ok(())
}

/// The parts, and the manifest if they came from files and not from the database.
fn gather(session: &mut Session, args: &Join) -> Result<(Vec<Part>, Option<Source>)> {
    let (path, typed) = (&args.manifest, args.manifest.to_string_lossy());
    let is_readable = path == Path::new("-") || (path.exists() && !path.is_dir());
    if !is_readable {
        let stored = session.read(|db| {
            let full = std::path::absolute(path).unwrap_or_default();
            let by_source = sql::all(db)?
                .into_iter()
                .rfind(|joined| Path::new(&joined.source) == full);
            sql::named(db, &typed)?
                .or(by_source)
                .map(|joined| Ok((sql::parts(db, &joined)?, joined)))
                .transpose()
        })?;
        if let Some((parts, joined)) = stored {
            if names::key(&joined.name) != names::key(&typed) {
                session.warn(format!(
                    "{typed}: it is gone, so this is the text as it was joined on {}",
                    joined.joined_at
                ));
            }
            return Ok((parts, None));
        }
    }
    let with_extension = PathBuf::from(format!("{typed}.txt"));
    let path = if !is_readable && with_extension.is_file() {
        &with_extension
    } else {
        path
    };
    if !is_readable && !path.exists() {
        let stored = session.read(sql::all)?;
        let unknown = Error::new(format!("there is no file or joined text named \"{typed}\""));
        return Err(
            names::suggest(unknown, &typed, stored.iter().map(|joined| &joined.name))
                .hint("see `joined list`"),
        );
    }
    let reading = args.reading.reading();
    let manifest = Source::open(path, &reading, session.ledger())?;
    Ok((concat::read_parts(&manifest, &reading)?, Some(manifest)))
}

/// Joining a manifest again brings its text up to date. Another manifest of the same name gets a number.
fn keep(
    tx: &Tx<'_>,
    chosen: Option<&str>,
    manifest: &Source,
    parts: &[Part],
) -> Result<Option<String>> {
    let (stem, source) = (
        names::given("joined text", chosen.unwrap_or(&manifest.stem()))?,
        full_path(manifest.path()),
    );
    let (mut name, mut number) = (stem.clone(), 1);
    let verb = loop {
        match sql::named(tx, &name)? {
            None => break "Stored",
            Some(stored) if sql::holds(tx, &stored, parts)? => return Ok(None),
            Some(stored) if stored.source == source => break "Updated",
            Some(stored) if chosen.is_some() => {
                return Err(Error::new(format!(
                    "there is already a different joined text named \"{}\"",
                    stored.name
                ))
                .hint("give another name, or `joined remove` it first"));
            }
            Some(_) => number += 1,
        }
        name = format!("{stem} ({number})");
    };
    sql::put(tx, &name, &source, parts)?;
    let lines = counted(parts.iter().map(Part::lines).sum::<usize>(), "line");
    Ok(Some(format!(
        "{verb} the joined text {name}: {lines} from {}.",
        counted(parts.len(), "file")
    )))
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::List { filter, period } => {
            let mut report = Report::new(["name", "source", "parts", "lines", "date"])
                .when_empty("There are no joined texts. `concat MANIFEST` makes one.");
            for joined in session.read(sql::all)? {
                if filter.admits(&joined.name) && period.admits(Some(&joined.joined_at)) {
                    let source = Cell::from(&joined.source).shown_as(short_source(&joined.source));
                    report.push(row![
                        joined.name,
                        source,
                        joined.parts,
                        joined.lines,
                        Cell::day(&joined.joined_at)
                    ]);
                }
            }
            session.show(report)
        }
        Command::Show { name } => {
            let parts = session.read(|db| sql::parts(db, &sql::find(db, &name)?))?;
            let mut report = Report::new(["part", "file", "lines"]);
            report.extend(
                (1..)
                    .zip(&parts)
                    .map(|(number, part)| row![number, &part.file, part.lines()]),
            );
            report.total(row![
                "",
                "Total",
                parts.iter().map(Part::lines).sum::<usize>()
            ]);
            session.show(report)
        }
        Command::Remove { name } => {
            let name = session.transact(&format!("remove joined text {name}"), |tx| {
                sql::remove(tx, &name)
            })?;
            session.tell(format!("Removed the joined text {name}."));
            Ok(())
        }
    }
}
