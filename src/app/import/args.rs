//! The arguments of `import`, and the kinds of file that it reads.

use std::path::{Path, PathBuf};

use super::flags::WithGivenFlags;
use crate::base::error::{Error, Result};
use crate::cli::import::{ImportOptions, Importer};
use crate::subjects::concat::commands::import::ManifestImporter;
use crate::subjects::dict::commands::DictImporter;
use crate::subjects::freq::commands::import::TextImporter;
use crate::subjects::games::commands::GameImporter;
use crate::subjects::grades::commands::GradesImporter;
use crate::subjects::shapes::commands::ShapesImporter;
use crate::subjects::words::commands::{LexiconImporter, ListImporter};

/// The part of a value name for which Tab offers the kinds of file.
pub const FILE_KIND: &str = "FILE-KIND";

#[derive(Default, clap::Args)]
pub struct ImportArgs {
    /// Files or folders. Start with a kind (grades, dict, shapes, words, text, manifest, game or
    /// lexicon) to say what they are. --sheet A,B or --sheet '*' takes several sheets of a workbook
    #[arg(value_name = "FILE-KIND|PATH", required = true)]
    kind_and_paths: Vec<PathBuf>,
    #[command(flatten)]
    pub options: ImportOptions,
    #[command(flatten, next_help_heading = "Grades")]
    grades: WithGivenFlags<GradesImporter>,
    #[command(flatten, next_help_heading = "Dictionaries")]
    dict: WithGivenFlags<DictImporter>,
    #[command(flatten, next_help_heading = "Games")]
    games: WithGivenFlags<GameImporter>,
    #[command(flatten, next_help_heading = "Lexicons")]
    lexicon: WithGivenFlags<LexiconImporter>,
}

/// What the user asked to import.
pub struct ImportTargets<'a> {
    /// The kind that the user said they all are, if any.
    pub kind: Option<&'a dyn Importer>,
    pub paths: &'a [PathBuf],
}

/// The flags of one kind of file that the user gave.
pub struct FlagsOfKind<'a> {
    pub kind: &'static str,
    pub flags: &'a [String],
}

impl ImportArgs {
    /// Every kind of file, in the order in which messages list them.
    pub fn importers(&self) -> [&dyn Importer; 8] {
        [
            &self.grades.importer,
            &ListImporter,
            &self.lexicon.importer,
            &self.games.importer,
            &self.dict.importer,
            &ShapesImporter,
            &TextImporter,
            &ManifestImporter,
        ]
    }

    pub fn given_flags(&self) -> [FlagsOfKind<'_>; 4] {
        [
            FlagsOfKind {
                kind: self.grades.importer.kind(),
                flags: &self.grades.given,
            },
            FlagsOfKind {
                kind: self.dict.importer.kind(),
                flags: &self.dict.given,
            },
            FlagsOfKind {
                kind: self.games.importer.kind(),
                flags: &self.games.given,
            },
            FlagsOfKind {
                kind: self.lexicon.importer.kind(),
                flags: &self.lexicon.given,
            },
        ]
    }

    /// The kind whose own flags were given, unless another's were too.
    pub fn only_kind_with_flags(&self) -> Option<&'static str> {
        let mut flagged = self
            .given_flags()
            .into_iter()
            .filter(|it| !it.flags.is_empty());
        let first = flagged.next()?;
        flagged.next().is_none().then_some(first.kind)
    }

    /// Tells a leading kind from the paths. In `import grades`, the word is a path if it exists.
    pub fn targets(&self) -> Result<ImportTargets<'_>> {
        if let Some((first, paths)) = self.kind_and_paths.split_first()
            && let Some(importer) = self.importer_named(first)
        {
            if !paths.is_empty() {
                return Ok(ImportTargets {
                    kind: Some(importer),
                    paths,
                });
            }
            if !first.exists() {
                let cause = format!("`import {}` needs a file", importer.kind());
                return Err(Error::usage(cause).hint("see `help import`"));
            }
        }
        Ok(ImportTargets {
            kind: None,
            paths: &self.kind_and_paths,
        })
    }

    fn importer_named(&self, word: &Path) -> Option<&dyn Importer> {
        let word = word.to_str()?.to_lowercase();
        self.importers()
            .into_iter()
            .find(|importer| is_called(*importer, &word))
    }
}

/// A final "s" doesn't count: `grade`, `grades` and `rosters` all name one kind.
fn is_called(importer: &dyn Importer, word: &str) -> bool {
    let word = word.trim_end_matches('s');
    let kind = importer.kind();
    std::iter::once(&kind)
        .chain(importer.aliases())
        .any(|name| name.trim_end_matches('s') == word)
}

/// The word for each kind of file.
pub fn file_kinds() -> [String; 8] {
    ImportArgs::default()
        .importers()
        .map(|importer| importer.kind().to_owned())
}
