//! `import`: any number of files, of any kinds, in one transaction.

mod args;
mod flags;
mod foreign;
mod recognise;
mod unused;
mod weigh;

use std::path::{Path, PathBuf};

pub use args::{FILE_KIND, ImportArgs, file_kinds};

use crate::base::error::{Notices, Result};
use crate::cli::Session;
use crate::cli::import::{Imported, RecognisedFile, store_files, store_quietly};
use crate::files::Source;
use crate::report::{Cell, Column, Report, row};
use args::ImportTargets;
use recognise::recognise;

pub fn run(session: &mut Session, args: &ImportArgs) -> Result<()> {
    let targets = args.targets()?;
    let mut notices = Notices::default();
    let report = import(session, args, &targets, &mut notices);
    // What was passed over or ignored may explain a failure too.
    session.notify(notices);
    session.show(report?)?;
    if args.options.dry_run {
        session.tell("That was a dry run: nothing was changed.");
    }
    Ok(())
}

/// Imports the demo's files with no word of it.
pub fn import_quietly(session: &mut Session, paths: &[PathBuf]) -> Result<()> {
    let args = ImportArgs::default();
    let targets = ImportTargets { kind: None, paths };
    let files = recognise(&args, &targets, session.ledger(), &mut Notices::default())?;
    store_quietly(session, "load the samples", &args.options, &files)?;
    Ok(())
}

fn import(
    session: &mut Session,
    args: &ImportArgs,
    targets: &ImportTargets<'_>,
    notices: &mut Notices,
) -> Result<Report> {
    let mut reviewed = Vec::new();
    let mut files = recognise(args, targets, session.ledger(), notices)?;
    unused::warn_of_unused_flags(args, &files, notices);
    for RecognisedFile { importer, source } in &files {
        let answered = importer.review(session, &args.options, source);
        reviewed.push(answered.map_err(|error| error.in_file(source.name()))?);
    }
    for (file, answered) in files.iter_mut().zip(&reviewed) {
        file.importer = answered.as_deref().unwrap_or(file.importer);
    }
    let results = store_files(session, &args.options, &files)?;
    Ok(summary(&files, &results, targets.paths))
}

fn summary(files: &[RecognisedFile<'_>], results: &[Imported], given: &[PathBuf]) -> Report {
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
    for (RecognisedFile { importer, source }, done) in files.iter().zip(results) {
        report.push(row![
            Cell::from(source.name()).shown_as(short_name(source, given)),
            importer.kind(),
            &done.name,
            done.items,
            count_cell(done, done.added),
            count_cell(done, done.changed),
            count_cell(done, done.unchanged)
        ]);
    }
    report
}

/// A number for programs, which people see as "12 scores", or as nothing if it is zero.
fn count_cell(done: &Imported, count: usize) -> Cell {
    if count == 0 {
        return Cell::from(count).shown_as("");
    }
    Cell::from(count).shown_as(done.counted(count))
}

/// A file's name within the folder that was given, or without its folder if it was given itself.
fn short_name(source: &Source, given: &[PathBuf]) -> String {
    if let Some(sheet) = source.sheet() {
        let file_name = source.path().file_name().unwrap_or_default();
        return format!("{} [{sheet}]", file_name.display());
    }
    for folder in given {
        if let Ok(within) = source.path().strip_prefix(folder)
            && within != Path::new("")
        {
            return within.display().to_string();
        }
    }
    let file_name = source.path().file_name().unwrap_or_default();
    file_name.to_string_lossy().into_owned()
}
