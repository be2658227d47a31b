//! `import grades`.

use super::scope::Size;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::Likeness;
use crate::files::Source;
use crate::subjects::grades::find::CourseChoice;
use crate::subjects::grades::formats::{self, Corrections};
use crate::subjects::grades::import::{self, Repeat, Request};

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
        run(self, import, source, Repeat::Careful)
    }
}

/// The same, for the file that a dialog keeps.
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
        let flags = GradesImporter {
            course: self.course.clone(),
            ..GradesImporter::default()
        };
        run(&flags, import, source, Repeat::Follow)
    }
}

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct GradesImporter {
    /// Update this course, instead of starting one
    #[arg(long, value_name = "COURSE", conflicts_with = "name")]
    pub course: Option<String>,
    /// The assignment that a column is for, as TITLE or THEIRS=OURS; it is remembered
    #[arg(long, value_name = "ASSIGNMENT")]
    assignment: Vec<String>,
    /// The points possible, where the file does not say
    #[arg(long, value_name = "NUMBER")]
    points: Option<Size>,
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

fn run(
    flags: &GradesImporter,
    import: &mut Import<'_>,
    source: &Source,
    usual: Repeat,
) -> Result<Imported> {
    let args = import.options;
    let repeat = match (args.replace, flags.again) {
        (true, true) => return Err(Error::usage("give --replace or --again, not both")),
        (true, false) => Repeat::Replace,
        (false, true) => Repeat::Again,
        (false, false) => usual,
    };
    let request = Request {
        course: flags.course.clone(),
        name: args.name.clone(),
        repeat,
        assignments: flags.assignment.clone(),
        points: flags.points.map(|Size(points)| points),
        corrections: Corrections {
            keep: flags.keep_column.clone(),
            skip: flags.skip_column.clone(),
        },
    };
    let done = import::import(import.tx, source, &request, &mut import.notices)?;
    let in_use = CourseChoice {
        named: None,
        held: import
            .held
            .get()
            .map(|crate::subjects::grades::model::CourseId(id)| id),
    }
    .existing(import.tx)?;
    if let Some(other) = in_use.filter(|it| {
        it.id != done.course.id
            && usual == Repeat::Careful
            && flags.course.is_none()
            && !args.dry_run
    }) {
        import.notices.note(format!(
            "{} is still the course in use; `course use {}` changes that",
            other.name,
            names::quoted(&done.course.name)
        ));
    }
    let (name, items) = (
        done.course.name,
        if done.is_roster { "students" } else { "scores" },
    );
    Ok(Imported {
        name,
        items,
        added: done.counts.added,
        changed: done.counts.changed,
        unchanged: done.counts.unchanged,
    })
}
