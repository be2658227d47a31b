//! `freq count`.

use std::path::{Path, PathBuf};

use super::chart;
use super::table::{self, View};
use crate::base::error::{Error, Notices, Result};
use crate::base::paths::full_path;
use crate::base::{clock, names};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::files::{self, Blocks, Reading, Source, folder};
use crate::report::Format;
use crate::subjects::freq::sql::{self, Kept, Origin};
use crate::subjects::freq::{Counter, Counts, Unit};
use crate::subjects::marking::commands::Against;
use crate::subjects::marking::{Expected, Need, TableKey};

/// Is given the text as it is read.
pub type Echo<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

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
    against: Against,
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
    if args.against.is_given() {
        return mark(session, &args);
    }
    let name = names::given(
        "report",
        &args
            .name
            .clone()
            .unwrap_or_else(|| default_name(&args.files)),
    )?;
    chart::refuse_other_pictures(session)?;
    let (files, view, reading) = (&args.files, &args.view, args.reading.reading());
    let echoes = !args.quiet && session.screen_format() == Format::Table;
    let (origin, counts) = if echoes {
        let console = session.console();
        console.write_text(|screen| {
            count(session, files, view, &reading, &mut |text| {
                Ok(screen.write_all(text.as_bytes())?)
            })
        })?
    } else {
        count(session, files, view, &reading, &mut |_| Ok(()))?
    };
    let kept = session.transact(&format!("count {name}"), |tx| {
        sql::keep(tx, &name, &origin, &counts)
    })?;
    if let Some(tally) = counts.of(args.view.by) {
        if chart::is_wanted(session) {
            table::save_chart(session, &name, tally, view)?;
            if session.screen_format() == Format::Table {
                let mut report = table::report(tally, view);
                report.limit(chart::most_bars(session, view));
                session.say_table(&report)?;
            }
        } else {
            session.show_on_screen_too(table::report(tally, view))?;
        }
    }
    session.tell(match kept {
        Kept::New => format!("Stored the report {name}."),
        Kept::After(earlier) => format!(
            "Stored the report {name}. The one before is {}.",
            earlier.versioned_name()
        ),
        Kept::Extended => format!("Added these counts to the report {name}."),
        Kept::Unchanged => format!("The report {name} already has these counts."),
    });
    Ok(())
}

pub fn default_name(files: &[PathBuf]) -> String {
    let stem = |path: &PathBuf| match path.canonicalize() {
        Ok(folder) if folder.is_dir() => folder
            .file_name()
            .unwrap_or(folder.as_os_str())
            .to_string_lossy()
            .into(),
        _ if path == Path::new("-") => full_path(path),
        _ => Source::from_bytes(&path.to_string_lossy(), "").stem(),
    };
    match files {
        [first, _, _, _, ..] => format!("{} and {} more", stem(first), files.len() - 1),
        few => names::listed(&few.iter().map(stem).collect::<Vec<_>>(), "and"),
    }
}

fn mark(session: &mut Session, args: &Count) -> Result<()> {
    const LONGEST_COPIED_TEXT: usize = 1_000_000;
    let mut copy = String::new();
    let (_, counts) = count(
        session,
        &args.files,
        &args.view,
        &args.reading.reading(),
        &mut |text| {
            copy.extend((copy.len() < LONGEST_COPIED_TEXT).then_some(text));
            Ok(())
        },
    )?;
    let Some(tally) = counts.of(args.view.by) else {
        return Ok(());
    };
    let first_left_out = args
        .view
        .top
        .and_then(|top| tally.by_count().get(top).map(|&(_, count)| count));
    let rows = tally.in_usual_order().into_iter().map(|(item, value)| {
        // The exercise asks for A to Z. With --top, which of the items that tie for last place is anyone's choice.
        let is_beyond = (tally.unit() == Unit::Letters && !item.is_ascii())
            || first_left_out.is_some_and(|count| value <= count);
        Expected {
            item: item.to_owned(),
            value,
            need: if is_beyond {
                Need::Optional
            } else {
                Need::Required
            },
        }
    });
    args.against.mark(session, &TableKey::counts(rows, &copy))
}

pub fn count(
    session: &mut Session,
    files: &[PathBuf],
    view: &View,
    reading: &Reading,
    echo: Echo<'_>,
) -> Result<(Origin, Counts)> {
    let (mut counter, mut notices, mut bytes) = (Counter::new(view.by), Notices::default(), 0);
    for_each_text(
        files,
        reading,
        session.ledger(),
        session.output_file(),
        &mut notices,
        |path, blocks| {
            bytes += feed(&mut counter, path, blocks, echo)?;
            Ok(())
        },
    )?;
    session.notify(notices);
    let source = files
        .iter()
        .map(|path| full_path(path))
        .collect::<Vec<_>>()
        .join("\n");
    Ok((
        Origin {
            source,
            bytes,
            counted_at: clock::stamp(),
        },
        counter.finish(view.accents()),
    ))
}

/// In a folder, what is not text is passed over, and so is the file that the result is going to.
fn for_each_text(
    paths: &[PathBuf],
    reading: &Reading,
    ledger: &crate::files::Ledger,
    output: Option<&Path>,
    notices: &mut Notices,
    mut visit: impl FnMut(&Path, Blocks) -> Result<()>,
) -> Result<()> {
    for path in paths {
        if !path.is_dir() {
            visit(path, files::stream(path, reading, ledger)?)?;
            continue;
        }
        let (mut files, mut passed_over) = (folder::files_in(path)?, Vec::new());
        files.retain(|file| {
            !output.is_some_and(|output| crate::base::paths::is_same_file(file, output))
        });
        for file in &files {
            match files::stream(file, reading, ledger) {
                Ok(blocks) => visit(file, blocks)?,
                // A file that cannot even be opened would leave a hole in the count.
                Err(error) if error.hints().is_empty() => return Err(error),
                Err(_) => {
                    ledger.forget(file);
                    passed_over.push(
                        file.strip_prefix(path)
                            .unwrap_or(file)
                            .display()
                            .to_string(),
                    );
                }
            }
        }
        if passed_over.len() == files.len() {
            return Err(Error::new("there is no text in this folder").in_file(path.display()));
        }
        if !passed_over.is_empty() {
            notices.note(format!(
                "passed over {}",
                names::listed(&passed_over, "and")
            ));
        }
    }
    Ok(())
}

/// Counts one file and returns its size.
pub fn feed(counter: &mut Counter, path: &Path, mut blocks: Blocks, echo: Echo<'_>) -> Result<u64> {
    let (mut bytes, mut is_line_open) = (0, false);
    while let Some(block) = blocks.next_block()? {
        counter.feed(block);
        bytes += block.len() as u64;
        is_line_open = !block.ends_with('\n');
        echo(block)?;
    }
    counter.feed("\n");
    echo(if is_line_open { "\n" } else { "" })?;
    Ok(path
        .metadata()
        .ok()
        .filter(|found| found.is_file() && path != Path::new("-"))
        .map_or(bytes, |found| found.len()))
}
