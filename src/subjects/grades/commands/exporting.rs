//! `export grades`.

use std::path::Path;

use rusqlite::Connection;

use super::flags::{StudentFilter, TermFlag, UngradedFlag};
use super::list::{ScoreListing, Titles};
use super::pages;
use super::scope::Scope;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::report::{Cell, Format, LongReport, Look, Report};
use crate::subjects::grades::book::{Book, ScoreForm};
use crate::subjects::grades::formats::System;
use crate::subjects::grades::formats::export::{
    Grid, GridField, Upload, UploadRequest, blackboard, brightspace, canvas, moodle, own_sheet,
    registrar,
};
use crate::subjects::grades::history;
use crate::subjects::grades::model::{SchoolYear, Span};

#[derive(clap::Args)]
pub struct ExportArgs {
    /// The course (default: the one in use)
    #[arg(value_name = "COURSE")]
    name: Option<String>,
    #[arg(long, value_name = "COURSE", hide = true, conflicts_with = "name")]
    course: Option<String>,
    /// Its school year, where a name comes back each year
    #[arg(long, value_name = "YEAR")]
    year: Option<SchoolYear>,
    #[command(flatten)]
    term: TermFlag,
    /// Who the file is for (default: a plain sheet, which imports again)
    #[arg(long = "for", value_name = "SYSTEM", ignore_case = true)]
    recipient: Option<Recipient>,
    /// Scores as entered, or as they count after curves, late penalties and retakes
    #[arg(long, value_name = "WHICH", ignore_case = true)]
    scores: Option<ScoresFlag>,
    #[arg(long, hide = true, conflicts_with_all = ["scores", "raw"])]
    adjusted: bool,
    #[arg(long, hide = true, conflicts_with = "scores")]
    raw: bool,
    /// A row for each score, with its lateness and comment
    #[arg(long, conflicts_with_all = ["recipient", "scores", "adjusted"])]
    long: bool,
    /// For a learning system: only the students and assignments that differ from its last export
    #[arg(long, requires = "recipient")]
    changed: bool,
    /// Only this assignment, or those that fit a pattern
    #[arg(long, value_name = "ASSIGNMENT")]
    assignment: Vec<String>,
    /// Only this section
    #[arg(long, value_name = "SECTION")]
    section: Option<String>,
    /// For the registrar: count ungraded work as zero, or leave it out
    #[arg(long, value_name = "HOW", ignore_case = true)]
    ungraded: Option<UngradedFlag>,
    /// For the registrar: fields such as id,last,first,letter; HEADING=field renames one, and
    /// HEADING=:text is fixed
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    columns: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Recipient {
    Canvas,
    Moodle,
    Blackboard,
    #[value(alias = "d2l")]
    Brightspace,
    Registrar,
    /// A page each to print, in HTML
    #[value(alias = "html")]
    Students,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ScoresFlag {
    Raw,
    Adjusted,
}

impl ExportArgs {
    /// None if the user has not said.
    fn asked_form(&self) -> Option<ScoreForm> {
        if self.adjusted || self.scores == Some(ScoresFlag::Adjusted) {
            return Some(ScoreForm::Adjusted);
        }
        if self.raw || self.scores == Some(ScoresFlag::Raw) {
            return Some(ScoreForm::Raw);
        }
        None
    }

    fn form(&self) -> ScoreForm {
        self.asked_form().unwrap_or(ScoreForm::Raw)
    }

    /// None unless it is an upload.
    fn system(&self) -> Option<System> {
        match self.recipient? {
            Recipient::Canvas => Some(System::Canvas),
            Recipient::Moodle => Some(System::Moodle),
            Recipient::Blackboard => Some(System::Blackboard),
            Recipient::Brightspace => Some(System::Brightspace),
            Recipient::Registrar | Recipient::Students => None,
        }
    }

    fn check(&self, session: &Session) -> Result<()> {
        if !self.is_for_registrar() && (self.ungraded.is_some() || !self.columns.is_empty()) {
            return Err(Error::usage(
                "--ungraded and --columns go with --for registrar",
            ));
        }
        if self.changed && self.system().is_none() {
            return Err(Error::usage(
                "--changed goes with a learning system, such as --for canvas",
            ));
        }
        if !self.assignment.is_empty() && (self.is_for_registrar() || self.wants_pages(session)) {
            return Err(Error::usage("--assignment goes with a sheet or an upload"));
        }
        Ok(())
    }

    /// The indexes of the assignments that go out.
    fn chosen_work(&self, db: &Connection, book: &Book) -> Result<Vec<usize>> {
        let mut columns = book.policy.assignments_in(book.span);
        if !self.assignment.is_empty() {
            let named = self
                .term
                .syllabus(db, &book.course)?
                .several(&self.assignment)?;
            columns.retain(|&index| named.contains(&book.policy.assignments[index]));
        }
        Ok(columns)
    }

    fn is_for_registrar(&self) -> bool {
        self.recipient == Some(Recipient::Registrar)
    }

    fn wants_pages(&self, session: &Session) -> bool {
        match self.recipient {
            Some(recipient) => recipient == Recipient::Students,
            None => pages::are_wanted(session),
        }
    }
}

pub fn run(session: &mut Session, args: &ExportArgs) -> Result<()> {
    args.check(session)?;
    let mut scope = Scope::new(session, args.name.clone().or(args.course.clone()));
    scope.choice.year = args.year;
    scope.session.mark_output_private();
    let filter = StudentFilter::by_section(args.section.as_deref());
    if args.wants_pages(scope.session) {
        return scope.ask_each(|scope| {
            let book = scope.read(|db, course| filter.book(db, course, &args.term))?;
            pages::write(scope, &book)
        });
    }

    let (book, withdrawn) = scope.read(|db, course| {
        let students = filter.all(db, &course)?;
        let everyone = students.len();
        let book = Book::load(db, course, students)?;
        // The term in use says whose grades go out, but it keeps no scores out of a sheet.
        let mut span = Span::Course;
        if args.term.is_given() || args.is_for_registrar() {
            span = args.term.span(&book.policy.calendar)?;
        }
        let book = book.for_report_on(span);
        let withdrawn = everyone - book.records.len();
        Ok((book, withdrawn))
    })?;
    let columns = scope.session.read(|db| args.chosen_work(db, &book))?;
    if args.long {
        export_long(scope.session, &book, &columns)?;
        return note_sheet(scope.session, &book, &columns, args.form());
    }

    let summary = export_grid(scope.session, &book, &columns, args)?;
    if book.span != Span::Course && !args.term.is_given() {
        scope
            .session
            .tell(format!("These are the grades of {}.", book.title()));
    }
    if withdrawn > 0 {
        let students = counted(withdrawn, "withdrawn student");
        scope
            .session
            .tell(format!("Left out {students} of {}.", book.course.label));
    }
    // Our own sheet of raw scores owes nothing to the policy.
    if args.recipient.is_some() || args.form() == ScoreForm::Adjusted {
        scope.warn_of_traps(&book)?;
    }
    if let Some(summary) = summary {
        scope.session.tell(summary);
    }
    Ok(())
}

fn export_long(session: &mut Session, book: &Book, columns: &[usize]) -> Result<()> {
    let listing = ScoreListing {
        book: Some(book),
        titles: Titles::Distinct,
        is_wanted: &|index, _| columns.contains(&index),
    };
    if let Format::Table | Format::Plain = session.format() {
        let rows = listing.rows(|columns| LongReport::new(columns, Format::Csv))?;
        return session.write_result(|out| rows.write(out));
    }
    let rows = listing.rows(|columns| session.long_report(columns))?;
    session.show_long(rows)
}

/// A database that cannot be written to can still be exported.
fn note_sheet(
    session: &mut Session,
    book: &Book,
    columns: &[usize],
    form: ScoreForm,
) -> Result<()> {
    let path = session.output_file().map(Path::to_owned);
    match history::note_sheet(session.store()?, book, path.as_deref(), columns, form) {
        Err(error) if error.kind() == ErrorKind::Refused => {
            session.warn(format!(
                "the sheet was not noted, so edits to it may show as conflicts: {error}"
            ));
            Ok(())
        }
        other => other,
    }
}

/// Returns what is to be said last.
fn export_grid(
    session: &mut Session,
    book: &Book,
    columns: &[usize],
    args: &ExportArgs,
) -> Result<Option<String>> {
    let mut grid = session.read(|db| grid_for(db, book, columns, args))?;
    let summary = grid.summary.take();
    let mut warnings = std::mem::take(&mut grid.warnings);
    if !args.is_for_registrar() {
        match args.asked_form() {
            Some(ScoreForm::Adjusted) => history::note_adjusted_export(session.store()?, book)?,
            None if !book.changed_by_adjustment().is_empty() => warnings.push(
                "these are raw scores; --scores adjusted applies the curves, penalties and retakes"
                    .into(),
            ),
            _ => {}
        }
    }

    let format = session.format();
    if args.system().is_some() && format == Format::Xlsx {
        warnings.push("that system takes CSV, not a workbook".into());
    }
    let is_csv = matches!(format, Format::Csv | Format::Table | Format::Plain);
    if is_csv && args.recipient == Some(Recipient::Blackboard) {
        session.write_result(|out| blackboard::write_csv(&grid, out))?;
    } else {
        send(session, report_of(grid))?;
    }

    if args.recipient.is_none() {
        note_sheet(session, book, columns, args.form())?;
    }

    for warning in warnings {
        session.warn(format!("{}: {warning}", book.course.label));
    }
    Ok(summary)
}

fn grid_for(db: &Connection, book: &Book, columns: &[usize], args: &ExportArgs) -> Result<Grid> {
    if args.is_for_registrar() {
        return registrar::grid(book, &args.columns, args.ungraded.map(Into::into));
    }
    let Some(system) = args.system() else {
        return Ok(own_sheet::grid(book, columns, args.form()));
    };
    let request = UploadRequest {
        system,
        form: args.form(),
        columns,
        columns_were_named: !args.assignment.is_empty(),
        only_changed: args.changed,
    };
    let upload = Upload::load(db, book, &request)?;
    match system {
        System::Moodle => moodle::grid(&upload),
        System::Blackboard => blackboard::grid(&upload),
        System::Brightspace => brightspace::grid(&upload),
        _ => Ok(canvas::grid(&upload)),
    }
}

fn report_of(grid: Grid) -> Report {
    let mut report = Report::new(grid.headings);
    for row in grid.rows {
        report.push(row.into_iter().map(field_cell).collect());
    }
    report
}

fn field_cell(field: GridField) -> Cell {
    match field {
        GridField::Blank => Cell::Null,
        GridField::Text(text) => text.into(),
        // `8.125` could be read as thousands, and `8.1250` could not.
        GridField::Number(number) if has_three_places(number) => Cell::Exact(number, 4),
        GridField::Number(number) => number.into(),
        GridField::Percent(percent) => Cell::Exact(percent, 2),
    }
}

fn has_three_places(number: Decimal) -> bool {
    number.millionths() % 1000 == 0 && number.millionths() % 10_000 != 0
}

/// An export is for a program to read, so it is CSV unless another such form was asked for.
fn send(session: &mut Session, report: Report) -> Result<()> {
    match session.format() {
        Format::Table | Format::Plain => {
            session.write_result(|out| report.write(Format::Csv, Look::default(), out))
        }
        _ => session.show(report),
    }
}
