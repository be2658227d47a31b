//! `concat`.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::base::error::{Error, Result};
use crate::base::names::{self, counted};
use crate::base::paths::full_path;
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::files::Source;
use crate::subjects::concat::formats::manifest;
use crate::subjects::concat::model::{JoinedText, NewText, Part, TextChange, total_lines};
use crate::subjects::concat::{edit, sql};
use crate::subjects::marking::TextKey;
use crate::subjects::marking::commands::Against;

#[derive(clap::Args)]
pub struct ConcatArgs {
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

/// What the argument turned out to name.
enum ConcatInput {
    Manifest(PathBuf),
    Stored(Vec<Part>),
}

pub fn run(session: &mut Session, args: &ConcatArgs) -> Result<()> {
    match find_input(session, &args.manifest)? {
        ConcatInput::Manifest(path) => join_files(session, args, &path),
        ConcatInput::Stored(parts) if args.against.is_given() => mark(session, args, &parts),
        ConcatInput::Stored(parts) => write_parts(session, &parts),
    }
}

/// A file comes first, then a stored text, then the file with `.txt` added.
fn find_input(session: &mut Session, path: &Path) -> Result<ConcatInput> {
    if path == Path::new("-") || (path.exists() && !path.is_dir()) {
        return Ok(ConcatInput::Manifest(path.to_owned()));
    }

    let typed = path.to_string_lossy();
    if let Some((text, parts)) = session.read(|db| read_stored(db, path))? {
        let was_found_by_path = names::key(&text.name) != names::key(&typed);
        if was_found_by_path {
            session.warn(format!(
                "{typed}: it is gone, so this is the text as it was joined on {}",
                text.joined_at
            ));
        }
        return Ok(ConcatInput::Stored(parts));
    }

    let with_extension = PathBuf::from(format!("{typed}.txt"));
    if with_extension.is_file() {
        return Ok(ConcatInput::Manifest(with_extension));
    }
    // It is a folder, and opening it will say so.
    if path.exists() {
        return Ok(ConcatInput::Manifest(path.to_owned()));
    }
    let error = Error::new(format!("there is no file or joined text named \"{typed}\""));
    let error = names::suggest(error, &typed, session.read(sql::all_names)?);
    Err(error.hint("see `joined list`"))
}

/// The text that has this name, or else the one whose manifest had this path.
fn read_stored(db: &Connection, typed: &Path) -> Result<Option<(JoinedText, Vec<Part>)>> {
    let mut found = sql::named(db, &typed.to_string_lossy())?;
    if found.is_none() {
        let manifest = std::path::absolute(typed).unwrap_or_default();
        found = sql::joined_from(db, &manifest)?;
    }
    let Some(text) = found else {
        return Ok(None);
    };
    let parts = sql::parts(db, text.id)?;
    Ok(Some((text, parts)))
}

fn join_files(session: &mut Session, args: &ConcatArgs, path: &Path) -> Result<()> {
    let reading = args.reading.reading();
    let manifest = Source::open(path, &reading, session.ledger())?;
    let parts = manifest::read_parts(&manifest, &reading)?;
    if args.against.is_given() {
        return mark(session, args, &parts);
    }

    let (name, change) = store(session, args, &manifest, &parts)?;
    write_parts(session, &parts)?;

    let verb = match change {
        TextChange::Added => "Stored",
        TextChange::Updated => "Updated",
        TextChange::Unchanged => return Ok(()),
    };
    let lines = counted(total_lines(&parts), "line");
    let files = counted(parts.len(), "file");
    session.tell(format!(
        "{verb} the joined text {name}: {lines} from {files}."
    ));
    Ok(())
}

/// Returns the name that the text is under. A name that is taken is refused if the user chose it,
/// and otherwise gets a number.
fn store(
    session: &mut Session,
    args: &ConcatArgs,
    manifest: &Source,
    parts: &[Part],
) -> Result<(String, TextChange)> {
    let text = NewText {
        source: full_path(manifest.path()),
        parts,
    };
    session.transact(&format!("join {}", manifest.name()), |tx| {
        let name = match &args.name {
            Some(chosen) => names::given("joined text", chosen)?,
            None => {
                let stem = names::given("joined text", &manifest.stem())?;
                edit::free_name(tx, &stem, &text)?
            }
        };
        let change = edit::store(tx, &name, &text, refuse_taken_name)?;
        Ok((name, change))
    })
}

fn refuse_taken_name(name: &str) -> Result<()> {
    let cause = format!("there is already a different joined text named \"{name}\"");
    Err(Error::new(cause).hint("give another name, or `joined remove` it first"))
}

fn mark(session: &mut Session, args: &ConcatArgs, parts: &[Part]) -> Result<()> {
    let files_and_texts = parts
        .iter()
        .map(|part| (part.file.as_str(), part.text.as_str()));
    args.against.mark(session, &TextKey::new(files_and_texts))
}

fn write_parts(session: &mut Session, parts: &[Part]) -> Result<()> {
    session.write_result(|out| {
        for part in parts {
            out.write_all(part.text.as_bytes())?;
        }
        Ok(())
    })
}
