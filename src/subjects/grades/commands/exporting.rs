//! `export grades`.

use super::lists::score_table;
use super::scope::{Scope, Who};
use super::show::{pages, wants_pages};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::report::{Cell, Format, Look, Report};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::formats::{self, Field, Grid, Scores, Upload};
use crate::subjects::grades::rules::Basis;
use crate::subjects::grades::sheet::System;
use crate::subjects::grades::sql;

#[derive(clap::Args)]
pub struct ExportArgs {
    /// The course (default: the one in use)
    #[arg(value_name = "COURSE")]
    name: Option<String>,
    #[arg(long, value_name = "COURSE", hide = true, conflicts_with = "name")]
    course: Option<String>,
    /// Who the file is for (default: a plain sheet, which imports again)
    #[arg(long = "for", value_name = "SYSTEM", ignore_case = true)]
    reader: Option<Reader>,
    /// Scores as entered, or after curves and late penalties
    #[arg(long, value_name = "WHICH", ignore_case = true)]
    scores: Option<Which>,
    #[arg(long, hide = true, conflicts_with_all = ["scores", "raw"])]
    adjusted: bool,
    #[arg(long, hide = true, conflicts_with = "scores")]
    raw: bool,
    /// A row for each score, with its lateness and comment
    #[arg(long, conflicts_with_all = ["reader", "scores", "adjusted"])]
    long: bool,
    /// Only this section
    #[arg(long, value_name = "SECTION")]
    section: Option<String>,
    /// For the registrar: count ungraded work as zero, or leave it out
    #[arg(long, value_name = "HOW", ignore_case = true)]
    ungraded: Option<Ungraded>,
    /// For the registrar: fields such as id,last,first,letter; HEADING=field renames one, and HEADING=:text is fixed
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    columns: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Reader {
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
enum Which {
    Raw,
    Adjusted,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Ungraded {
    Zero,
    Skip,
}

pub fn run(session: &mut Session, args: &ExportArgs) -> Result<()> {
    if args.reader != Some(Reader::Registrar)
        && (args.ungraded.is_some() || !args.columns.is_empty())
    {
        return Err(Error::usage(
            "--ungraded and --columns go with --for registrar",
        ));
    }
    let mut scope = Scope::new(session, args.name.clone().or(args.course.clone()));
    let who = Who {
        section: args.section.clone(),
        ..Who::default()
    };
    let (book, withdrawn) = scope.read(|db, course| {
        let (withdrawn, enrolled): (Vec<_>, _) = who
            .among(&course, sql::students::all(db, course.id)?)?
            .into_iter()
            .partition(|it| it.withdrawn);
        Ok((Book::of(db, course, enrolled)?, withdrawn.len()))
    })?;
    scope.session.mark_output_private();
    if args.reader == Some(Reader::Students)
        || (args.reader.is_none() && wants_pages(scope.session))
    {
        return pages(&mut scope, &book);
    }
    if args.long {
        return send(scope.session, score_table(Some(&book), |_, _| true)?);
    }
    let asked = args
        .scores
        .or(args.adjusted.then_some(Which::Adjusted))
        .or(args.raw.then_some(Which::Raw));
    let scores = if asked == Some(Which::Adjusted) {
        Scores::Adjusted
    } else {
        Scores::Raw
    };
    let mut grid = scope.session.read(|db| {
        let upload = |system| Upload::new(db, &book, system, scores);
        match args.reader {
            None | Some(Reader::Students) => Ok(formats::plain::write(&book, scores)),
            Some(Reader::Canvas) => Ok(formats::canvas::write(&upload(System::Canvas)?)),
            Some(Reader::Moodle) => formats::moodle::write(&upload(System::Moodle)?),
            Some(Reader::Blackboard) => formats::blackboard::write(&upload(System::Blackboard)?),
            Some(Reader::Brightspace) => formats::brightspace::write(&upload(System::Brightspace)?),
            Some(Reader::Registrar) => {
                let basis = args.ungraded.map(|how| {
                    if matches!(how, Ungraded::Zero) {
                        Basis::Final
                    } else {
                        Basis::Current
                    }
                });
                formats::registrar::write(&book, &args.columns, basis)
            }
        }
    })?;
    let adjustments_matter = args.reader != Some(Reader::Registrar) && asked != Some(Which::Raw);
    let adjusted = if adjustments_matter {
        book.adjusted_scores()
    } else {
        Vec::new()
    };
    if scores == Scores::Adjusted && !adjusted.is_empty() {
        let noted = scope
            .session
            .store()?
            .annotate(|db| sql::history::note_exported(db, &adjusted));
        noted.map_err(|error| {
            error.within("adjusted scores must be noted, to be known when they come back")
        })?;
    }
    if asked.is_none() && !adjusted.is_empty() {
        grid.warnings.push(
            "these are raw scores; --scores adjusted applies the curves and late penalties".into(),
        );
    }
    let mut warnings = std::mem::take(&mut grid.warnings);
    match (args.reader, scope.session.format()) {
        (Some(Reader::Blackboard), Format::Csv | Format::Table | Format::Plain) => {
            scope.session.write_result(|out| grid.write_quoted(out))?
        }
        (reader, format) => {
            let is_upload = reader.is_some_and(|reader| reader != Reader::Registrar);
            warnings.extend(
                (is_upload && format == Format::Xlsx)
                    .then(|| "that system takes CSV, not a workbook".into()),
            );
            send(scope.session, report_of(grid))?;
        }
    }
    warnings.into_iter().for_each(|warning| {
        scope
            .session
            .warn(format!("{}: {warning}", book.course.name))
    });
    if withdrawn > 0 {
        scope.session.tell(format!(
            "Left out {} of {}.",
            counted(withdrawn, "withdrawn student"),
            book.course.name
        ));
    }
    if args.reader.is_some() || scores == Scores::Adjusted {
        scope.warn_of_traps(&book)
    } else {
        Ok(())
    }
}

fn report_of(grid: Grid) -> Report {
    let cell = |field: Field| match field {
        Field::Blank => Cell::Null,
        Field::Text(text) => text.into(),
        // With three decimals, `8.125` could be read as thousands.
        Field::Number(number)
            if number.millionths() % 1000 == 0 && number.millionths() % 10_000 != 0 =>
        {
            Cell::Exact(number, 4)
        }
        Field::Number(number) => Cell::from(number),
        Field::Percent(percent) => Cell::Exact(percent, 2),
    };
    let mut report = Report::new(grid.headings);
    report.extend(
        grid.rows
            .into_iter()
            .map(|row| row.into_iter().map(cell).collect()),
    );
    report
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
