//! `import`: any number of files, of any kinds, in one transaction.

mod recognise;

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Notices, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::cli::import::{
    ImportOptions, Importer, Recognised, singular, store_files, store_quietly,
};
use crate::files::Source;
use crate::report::{Column, Report, row};
use crate::subjects::{concat, dict, freq, games, grades, shapes, words};

/// The part of a value name that stands for the kinds of file.
pub const KIND: &str = "FILE-KIND";

#[derive(Default, clap::Args)]
pub struct ImportArgs {
    /// Files or folders. Start with a kind (grades, dict, shapes, words, text, manifest, game or lexicon) to say what
    /// they are
    #[arg(value_name = "FILE-KIND|PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: ImportOptions,

    #[command(flatten, next_help_heading = "Grades")]
    pub grades: grades::commands::GradesImporter,
    #[command(flatten, next_help_heading = "Dictionaries")]
    pub dict: dict::commands::DictImporter,
    #[command(flatten, next_help_heading = "Games")]
    pub games: games::commands::GameImporter,
}

impl ImportArgs {
    /// Every kind of file, in the order in which messages list them.
    fn importers(&self) -> [&dyn Importer; 8] {
        [
            &self.grades,
            &words::commands::ListImporter,
            &words::commands::LexiconImporter,
            &self.games,
            &self.dict,
            &shapes::commands::ShapesImporter,
            &freq::commands::import::TextImporter,
            &concat::commands::import::ManifestImporter,
        ]
    }

    fn importer_named(&self, word: &Path) -> Option<&dyn Importer> {
        let word = word.to_str()?.to_lowercase();
        let is_it = |name: &&str| name.trim_end_matches('s') == word.trim_end_matches('s');
        self.importers()
            .into_iter()
            .find(|importer| is_it(&importer.kind()) || importer.aliases().iter().any(is_it))
    }
}

/// The word for each kind of file.
pub fn kinds() -> [String; 8] {
    ImportArgs::default()
        .importers()
        .map(|importer| importer.kind().to_owned())
}

pub fn run(session: &mut Session, args: ImportArgs) -> Result<()> {
    let (kind, paths) = match (args.importer_named(&args.paths[0]), &args.paths[..]) {
        (Some(importer), [_, paths @ ..]) if !paths.is_empty() => (Some(importer), paths),
        (Some(importer), [word]) if !word.exists() => {
            return Err(
                Error::usage(format!("`import {}` needs a file", importer.kind()))
                    .hint("see `help import`"),
            );
        }
        (_, paths) => (None, paths),
    };
    let mut notices = Notices::default();
    let files = recognise::files(paths, kind, &args, session.ledger(), &mut notices);
    let stored = files.and_then(|files| Ok((store_files(session, &args.options, &files)?, files)));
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
    for (Recognised { importer, source }, done) in files.iter().zip(results) {
        let count = |count: usize| {
            crate::report::Cell::from(count).shown_as(match count {
                0 => String::new(),
                1 => counted(1, singular(done.items).as_str()),
                _ => format!("{} {}", crate::base::names::grouped(count), done.items),
            })
        };
        let file = crate::report::Cell::from(source.name()).shown_as(short_name(source, paths));
        report.push(row![
            file,
            importer.kind(),
            &done.name,
            done.items,
            count(done.added),
            count(done.changed),
            count(done.unchanged)
        ]);
    }
    session.show(report)?;
    if args.options.dry_run {
        session.tell("That was a dry run: nothing was changed.");
    }
    Ok(())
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

/// Imports the demo's files with no word of it.
pub fn import_quietly(session: &mut Session, files: &[PathBuf]) -> Result<()> {
    let args = ImportArgs::default();
    let files = recognise::files(
        files,
        None,
        &args,
        session.ledger(),
        &mut Notices::default(),
    )?;
    store_quietly(session, "load the samples", &args.options, &files)?;
    Ok(())
}
