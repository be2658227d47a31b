//! `import grades`.

use rusqlite::Connection;

use super::flags::NonNegative;
use super::import_review::{self, MissingPoints};
use super::leavers;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::Session;
use crate::cli::import::{Import, ImportOptions, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::subjects::grades::find::CourseChoice;
use crate::subjects::grades::formats::layout::{
    ColumnInstruction, Instruction, LayoutMemory, Role,
};
use crate::subjects::grades::formats::{self, FileForm, ReadingGuide};
use crate::subjects::grades::guide::{self, FileDestination};
use crate::subjects::grades::import::{Detail, ImportOutcome, ImportRequest, Repeat, import_file};

#[derive(Clone, Default, clap::Args)]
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
    /// The row that holds the headings, as a spreadsheet numbers it, or 0 for none
    #[arg(long, value_name = "N")]
    header_row: Option<usize>,
    /// The row that holds the points possible
    #[arg(long, value_name = "N")]
    points_row: Option<usize>,
    /// Pass over a row
    #[arg(long, value_name = "N", value_delimiter = ',')]
    skip_row: Vec<usize>,
    /// Read a row as a student's
    #[arg(long, value_name = "N", value_delimiter = ',')]
    keep_row: Vec<usize>,
    /// What a column holds: name, first, last, id, login, email, section, assignment, score (or
    /// score/20), points, comment or skip
    #[arg(long, value_name = "HEADING=ROLE")]
    column: Vec<ColumnInstruction>,
    /// Read a column as scores, this once
    #[arg(long, value_name = "HEADING")]
    keep_column: Vec<String>,
    /// Pass over a column, this once
    #[arg(long, value_name = "HEADING")]
    skip_column: Vec<String>,
    /// The file has a row for each assignment and a column for each student
    #[arg(long)]
    transpose: bool,
    /// Forget what the course was told about rows and columns before
    #[arg(long)]
    forget_layout: bool,
    /// Take in a file even if it was imported before
    #[arg(long)]
    again: bool,
    /// Withdraw the students whom a roster or a system's export no longer lists
    #[arg(long)]
    withdraw_absent: bool,
    /// What the user said when asked about this file.
    #[arg(skip)]
    answers: Vec<Instruction>,
}

impl Importer for GradesImporter {
    fn kind(&self) -> &'static str {
        "grades"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["gradebook", "roster", "scores"]
    }

    fn can_skip_bad(&self) -> bool {
        true
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        formats::likeness(source)
    }

    fn review(
        &self,
        session: &mut Session,
        options: &ImportOptions,
        source: &Source,
    ) -> Result<Option<Box<dyn Importer>>> {
        let may_ask = session.is_attended() && !session.is_forced();
        if !options.dry_run && !may_ask {
            return Ok(None);
        }
        let mut guide = session.read(|db| self.guide(db, options, source))?;
        if options.dry_run {
            import_review::preview(session, source, &guide)?;
            return Ok(None);
        }
        let points = match self.points.is_none() && self.assignment.is_empty() {
            true => MissingPoints::Ask,
            false => MissingPoints::AreGiven,
        };
        let flags = guide.told.len();
        import_review::ask_about_doubts(session, source, &mut guide, points)?;
        Ok(Some(Box::new(Self {
            answers: guide.told.split_off(flags),
            ..self.clone()
        })))
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let request = ImportRequest {
            course: self.course.clone(),
            name: import.options.name.clone(),
            repeat: self.repeat(import.options.replace)?,
            assignments: self.assignment.clone(),
            term: self.term.clone(),
            points: self.points.map(|NonNegative(points)| points),
            withdraws_leavers: self.withdraw_absent,
            detail: match import.options.dry_run {
                true => Detail::Full,
                false => Detail::Brief,
            },
        };
        let guide = self.guide(import.tx, import.options, source)?;
        let mut bad = import.options.bad_lines();
        let (mut sheet, form) = formats::read(source, &guide, &mut bad)?;
        form.account_for(&mut sheet);
        let memory = match form {
            FileForm::Table(table) => LayoutMemory::of(&guide.told, &table.grid, &table.layout)?,
            _ => LayoutMemory::default(),
        };
        let outcome = import_file(import.tx, source, sheet, &request, &mut import.notices)?;
        bad.report(source.name(), &mut import.notices);
        if self.withdraw_absent {
            leavers::withdraw_now(import, &outcome)?;
        } else {
            leavers::offer_later(import, &outcome);
        }

        if self.forget_layout {
            guide::forget_layout(import.tx, &outcome.course)?;
        }
        guide::remember_layout(import.tx, &outcome.course, &memory)?;
        if self.course.is_none() && !import.options.dry_run {
            note_if_not_in_use(import, &outcome)?;
        }
        Ok(imported(outcome))
    }
}

impl GradesImporter {
    fn guide(
        &self,
        db: &Connection,
        options: &ImportOptions,
        source: &Source,
    ) -> Result<ReadingGuide> {
        let mut guide = course_guide(db, self.course.as_deref(), options, source)?;
        guide.told = self.instructions();
        if self.forget_layout {
            guide.memory = LayoutMemory::default();
        }
        Ok(guide)
    }

    fn instructions(&self) -> Vec<Instruction> {
        let mut told = Vec::new();
        if self.transpose {
            told.push(Instruction::Transpose);
        }
        told.extend(self.header_row.map(Instruction::HeaderRow));
        told.extend(self.points_row.map(Instruction::PointsRow));
        told.extend(self.skip_row.iter().copied().map(Instruction::SkipRow));
        told.extend(self.keep_row.iter().copied().map(Instruction::KeepRow));
        told.extend(self.column.iter().cloned().map(Instruction::Column));
        for heading in &self.skip_column {
            told.push(Instruction::ColumnOnce(ColumnInstruction::skipping(
                heading,
            )));
        }
        for heading in &self.keep_column {
            told.push(Instruction::ColumnOnce(ColumnInstruction::new(
                heading,
                Role::Score,
            )));
        }
        told.extend(self.answers.iter().cloned());
        told
    }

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
            withdraws_leavers: false,
            detail: Detail::Brief,
        };
        let guide = course_guide(import.tx, self.course.as_deref(), import.options, source)?;
        let (mut sheet, form) = formats::read(source, &guide, &mut import.options.bad_lines())?;
        // A typed file is shown by the dialog itself.
        if let FileForm::Table(_) = form {
            form.account_for(&mut sheet);
        }
        import_file(import.tx, source, sheet, &request, &mut import.notices).map(imported)
    }
}

fn course_guide(
    db: &Connection,
    course: Option<&str>,
    options: &ImportOptions,
    source: &Source,
) -> Result<ReadingGuide> {
    let destination = FileDestination {
        course,
        name: options.name.as_deref(),
        file_stem: &source.stem(),
        path: source.path(),
    };
    guide::of_likely_course(db, &destination)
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
