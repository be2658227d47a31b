//! `import grades`.

use super::flags::NonNegative;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::subjects::grades::find::CourseChoice;
use crate::subjects::grades::formats::{self, Corrections};
use crate::subjects::grades::import::{ImportOutcome, ImportRequest, Repeat, import_file};

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct GradesImporter {
    /// Update this course, instead of starting one
    #[arg(long, value_name = "COURSE", conflicts_with = "name")]
    pub course: Option<String>,
    /// The assignment that a column is for, as TITLE or THEIRS=OURS; it is remembered
    #[arg(long, value_name = "ASSIGNMENT")]
    assignment: Vec<String>,
    /// The term that its columns are in, where titles come again in each
    #[arg(long, value_name = "TERM")]
    term: Option<String>,
    /// The points possible, where the file does not say
    #[arg(long, value_name = "NUMBER")]
    points: Option<NonNegative>,
    /// Read a column that was passed over as computed
    #[arg(long, value_name = "HEADING")]
    keep_column: Vec<String>,
    /// Pass over a column
    #[arg(long, value_name = "HEADING")]
    skip_column: Vec<String>,
    /// Take in a file even if it was imported before
    #[arg(long)]
    again: bool,
}

impl Importer for GradesImporter {
    fn kind(&self) -> &'static str {
        "grades"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["gradebook", "roster", "scores"]
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        formats::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let request = ImportRequest {
            course: self.course.clone(),
            name: import.options.name.clone(),
            repeat: self.repeat(import.options.replace)?,
            assignments: self.assignment.clone(),
            term: self.term.clone(),
            points: self.points.map(|NonNegative(points)| points),
            corrections: Corrections {
                keep: self.keep_column.clone(),
                skip: self.skip_column.clone(),
            },
        };
        let outcome = import_file(import.tx, source, &request, &mut import.notices)?;
        if self.course.is_none() && !import.options.dry_run {
            note_if_not_in_use(import, &outcome)?;
        }
        Ok(imported(outcome))
    }
}

impl GradesImporter {
    fn repeat(&self, replace: bool) -> Result<Repeat> {
        match (replace, self.again) {
            (true, true) => Err(Error::usage("give --replace or --again, not both")),
            (true, false) => Ok(Repeat::Replace),
            (false, true) => Ok(Repeat::Again),
            (false, false) => Ok(Repeat::Careful),
        }
    }
}

/// For the file that a dialog keeps.
pub struct DialogImporter {
    pub course: Option<String>,
}

impl Importer for DialogImporter {
    fn kind(&self) -> &'static str {
        "grades"
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        formats::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let request = ImportRequest {
            course: self.course.clone(),
            name: import.options.name.clone(),
            repeat: Repeat::Follow,
            assignments: Vec::new(),
            term: None,
            points: None,
            corrections: Corrections::default(),
        };
        import_file(import.tx, source, &request, &mut import.notices).map(imported)
    }
}

fn note_if_not_in_use(import: &mut Import<'_>, outcome: &ImportOutcome) -> Result<()> {
    let choice = CourseChoice::unnamed(import.held.get());
    if let Some(in_use) = choice.existing(import.tx)?
        && in_use.id != outcome.course.id
    {
        import.notices.note(format!(
            "{} is still the course in use; `course use {}` changes that",
            in_use.label,
            names::quoted(&outcome.course.label)
        ));
    }
    Ok(())
}

fn imported(outcome: ImportOutcome) -> Imported {
    Imported {
        name: outcome.course.label,
        items: if outcome.is_roster {
            "students"
        } else {
            "scores"
        },
        added: outcome.counts.added,
        changed: outcome.counts.changed,
        unchanged: outcome.counts.unchanged,
    }
}
