//! `freq count`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::full_path;
use super::table::{self, View};
use crate::commands::Session;
use crate::commands::filters::ReadingFlags;
use crate::error::{Error, Notices, Result};
use crate::freq::store::{self, Kept, Origin};
use crate::freq::{Counter, Counts};
use crate::intake::{self, Blocks, Reading, Source, folder, ledger};
use crate::report::Format;
use crate::{clock, names};

#[derive(clap::Args)]
pub struct Count {
    /// Files or folders, counted together; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    view: View,
    /// The name to store the report under (default: the file's name)
    #[arg(long)]
    name: Option<String>,
    /// Don't print the lines
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(session: &mut Session, mut args: Count) -> Result<()> {
    if args.files.is_empty() {
        if session.is_attended() {
            return Err(Error::usage("`freq count` needs a file").hint("see `help freq count`"));
        }
        args.files.push("-".into());
    }
    let name = names::given("report", &args.name.clone().unwrap_or_else(|| default_name(&args.files)))?;
    let echoes = !args.quiet && session.screen_format() == Format::Table;
    let (origin, counts) = count(session, &args, echoes)?;
    let kept = session.transact(&format!("count {name}"), |tx| store::keep(tx, &name, &origin, &counts))?;
    if let Some(tally) = counts.of(args.view.by) {
        session.show_on_screen_too(table::report(tally, &args.view))?;
    }
    session.tell(match kept {
        Kept::New => format!("Stored the report {name}."),
        Kept::After(earlier) => format!("Stored the report {name}. The one before is {}.", earlier.versioned_name()),
        Kept::Extended => format!("Added these counts to the report {name}."),
        Kept::Unchanged => format!("The report {name} already has these counts."),
    });
    Ok(())
}

fn default_name(files: &[PathBuf]) -> String {
    let stem = |path: &PathBuf| match path.canonicalize() {
        Ok(folder) if folder.is_dir() => folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into(),
        _ if path == Path::new("-") => full_path(path),
        _ => Source::from_bytes(&path.to_string_lossy(), "").stem(),
    };
    match files {
        [first, _, _, _, ..] => format!("{} and {} more", stem(first), files.len() - 1),
        few => names::listed(&few.iter().map(stem).collect::<Vec<_>>(), "and"),
    }
}

fn count(session: &mut Session, args: &Count, echoes: bool) -> Result<(Origin, Counts)> {
    let (mut counter, mut notices) = (Counter::new(args.view.by), Notices::default());
    let output = session.output_file().map(Path::to_owned);
    let bytes = session.console().write_text(|screen| {
        let mut bytes = 0;
        for_each_text(&args.files, &args.reading.reading(), output.as_deref(), &mut notices, |path, blocks| {
            bytes += feed(&mut counter, path, blocks, echoes.then_some(&mut *screen))?;
            Ok(())
        })?;
        Ok(bytes)
    })?;
    session.notify(notices);
    let source = args.files.iter().map(|path| full_path(path)).collect::<Vec<_>>().join("\n");
    Ok((Origin { source, bytes, counted_at: clock::stamp() }, counter.finish(args.view.accents())))
}

/// In a folder, what is not text is passed over, and so is the file that the result is going to.
fn for_each_text(
    paths: &[PathBuf],
    reading: &Reading,
    output: Option<&Path>,
    notices: &mut Notices,
    mut visit: impl FnMut(&Path, Blocks) -> Result<()>,
) -> Result<()> {
    for path in paths {
        if !path.is_dir() {
            visit(path, intake::stream(path, reading)?)?;
            continue;
        }
        let (mut files, mut passed_over) = (folder::files_in(path)?, Vec::new());
        files.retain(|file| !output.is_some_and(|output| ledger::is_same_file(file, output)));
        for file in &files {
            match intake::stream(file, reading) {
                Ok(blocks) => visit(file, blocks)?,
                // A file that cannot even be opened would leave a hole in the count.
                Err(error) if error.hints().is_empty() => return Err(error),
                Err(_) => {
                    ledger::forget(file);
                    passed_over.push(file.strip_prefix(path).unwrap_or(file).display().to_string());
                }
            }
        }
        if passed_over.len() == files.len() {
            return Err(Error::new("there is no text in this folder").in_file(path.display()));
        }
        if !passed_over.is_empty() {
            notices.note(format!("passed over {}", names::listed(&passed_over, "and")));
        }
    }
    Ok(())
}

/// Counts one file and returns its size.
pub fn feed(counter: &mut Counter, path: &Path, mut blocks: Blocks, mut echo: Option<&mut dyn Write>) -> Result<u64> {
    let (mut bytes, mut is_line_open) = (0, false);
    while let Some(block) = blocks.next_block()? {
        counter.feed(block);
        bytes += block.len() as u64;
        is_line_open = !block.ends_with('\n');
        echo.as_mut().map_or(Ok(()), |screen| screen.write_all(block.as_bytes()))?;
    }
    counter.feed("\n");
    echo.filter(|_| is_line_open).map_or(Ok(()), |screen| writeln!(screen))?;
    Ok(path
        .metadata()
        .ok()
        .filter(|found| found.is_file() && path != Path::new("-"))
        .map_or(bytes, |found| found.len()))
}
