//! `grade stats`.

use std::collections::BTreeSet;

use super::cells::two_places_cell;
use super::flags::{StudentFilter, TermFlag};
use super::scope::Scope;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, ErrorKind, Result};
use crate::report::{Cell, Column, Report, bar, row};
use crate::subjects::grades::book::{Book, ScoreForm};
use crate::subjects::grades::model::{HUNDRED, Span};
use crate::subjects::grades::rules::Basis;
use crate::subjects::grades::rules::stats::{self, BINS};
use crate::subjects::grades::syllabus;

/// From an empty bin to the fullest.
const SPARKS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const BAR_WIDTH: usize = 40;

#[derive(clap::Args)]
pub struct StatsArgs {
    /// Titles or patterns (default: the course grade)
    #[arg(value_name = "ASSIGNMENT")]
    titles: Vec<String>,
    #[arg(long, value_name = "ASSIGNMENT", hide = true)]
    assignment: Vec<String>,
    #[command(flatten)]
    term: TermFlag,
    /// A row for each of these
    #[arg(long, ignore_case = true)]
    by: Option<StatsRows>,
    /// Only this section
    #[arg(long, value_name = "SECTION")]
    section: Option<String>,
    /// Scores as they count, after curves, penalties and retakes, not as entered
    #[arg(long)]
    adjusted: bool,
    /// The final course grade, not the current one
    #[arg(long = "final")]
    at_end: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum StatsRows {
    Assignment,
    Section,
    Term,
    /// Every course that is not archived, unless --course is given
    Course,
}

/// What is summed up: one assignment's scores, or the course grades.
struct Measure<'a> {
    /// An assignment's, or a term's. None for the grade that was asked about.
    title: Option<&'a str>,
    possible: Decimal,
    /// For each of the book's records.
    values: Vec<Option<Decimal>>,
}

/// The numbers behind one row.
struct Sample {
    name: String,
    possible: Decimal,
    scores: Vec<Decimal>,
}

pub fn run(scope: &mut Scope<'_>, args: &StatsArgs) -> Result<()> {
    if args.by == Some(StatsRows::Course) && scope.choice.named.is_none() {
        scope.choice.named = Some("*".into());
    }
    scope.ask_each(|scope| sum_up(scope, args))
}

fn sum_up(scope: &mut Scope<'_>, args: &StatsArgs) -> Result<()> {
    let filter = StudentFilter::by_section(args.section.as_deref());
    let titles = [&args.titles[..], &args.assignment].concat();
    let (book, chosen) = scope.read(|db, course| {
        let chosen = args.term.syllabus(db, &course)?.several(&titles)?;
        Ok((filter.book(db, course, &args.term)?, chosen))
    })?;
    let all = &book.policy.assignments;
    let shown: Vec<usize> = if chosen.is_empty() && args.by == Some(StatsRows::Assignment) {
        book.shown()
    } else {
        (0..all.len())
            .filter(|&index| chosen.contains(&all[index]))
            .collect()
    };
    let labels = syllabus::labels(&book.policy.calendar, all);

    let is_of_course_grades = shown.is_empty();
    let (measures, what) = match (is_of_course_grades, args.at_end, args.adjusted) {
        (true, true, _) => (course_grades(&book, args, Basis::Final)?, "final grades"),
        (true, false, _) => (
            course_grades(&book, args, Basis::Current)?,
            "current grades",
        ),
        (false, _, true) => (
            assignment_scores(&book, &shown, &labels, ScoreForm::Adjusted),
            "adjusted scores, without missing work",
        ),
        (false, _, false) => (
            assignment_scores(&book, &shown, &labels, ScoreForm::Raw),
            "raw scores, without missing work",
        ),
    };
    let samples = if args.by == Some(StatsRows::Section) {
        samples_by_section(&book, &measures)?
    } else {
        whole_samples(&book, &measures)
    };

    let title = match &args.section {
        Some(section) => format!("{}, {section}: {what}", book.title()),
        None => format!("{}: {what}", book.title()),
    };
    let is_one_of_several = scope.gathering.is_some();
    let mut report = stats_table(&samples, is_one_of_several).titled(title);
    if is_one_of_several && measures.iter().all(|one| one.title.is_none()) && samples.len() == 1 {
        report = report.with("name", Column::for_programs);
    }
    scope.show(report)?;
    if is_of_course_grades {
        scope.warn_of_traps(&book)?;
    }
    Ok(())
}

/// The book's span, or each term of it.
fn course_grades<'a>(book: &'a Book, args: &StatsArgs, basis: Basis) -> Result<Vec<Measure<'a>>> {
    let mut spans = vec![(None, book.span)];
    if args.by == Some(StatsRows::Term) {
        let terms = book.policy.calendar.terms_in(book.span);
        spans = terms
            .map(|term| (Some(term.name.as_str()), Span::Term(term.id)))
            .collect();
    }
    if spans.is_empty() {
        let cause = format!("{} has no terms", book.course.label);
        return Err(Error::of(ErrorKind::NoSuchName, cause).hint("`term add` starts one"));
    }

    let gradings: Vec<_> = book
        .records
        .iter()
        .map(|record| book.grading(record))
        .collect();
    let measures = spans.into_iter().map(|(title, span)| Measure {
        title,
        possible: HUNDRED,
        values: gradings
            .iter()
            .map(|one| one.percent(span, basis))
            .collect(),
    });
    Ok(measures.collect())
}

fn assignment_scores<'a>(
    book: &'a Book,
    shown: &[usize],
    labels: &'a [String],
    form: ScoreForm,
) -> Vec<Measure<'a>> {
    let mut measures = Vec::new();
    for &index in shown {
        let assignment = &book.policy.assignments[index];
        measures.push(Measure {
            title: Some(&labels[index]),
            possible: assignment.points,
            values: Vec::with_capacity(book.records.len()),
        });
    }
    for record in &book.records {
        let scores = book.scores(record, form);
        for (measure, &index) in measures.iter_mut().zip(shown) {
            measure.values.push(scores[index].number());
        }
    }
    measures
}

fn whole_samples(book: &Book, measures: &[Measure<'_>]) -> Vec<Sample> {
    let samples = measures.iter().map(|measure| Sample {
        name: measure.title.unwrap_or(&book.course.name).to_owned(),
        possible: measure.possible,
        scores: measure.values.iter().flatten().copied().collect(),
    });
    samples.collect()
}

fn samples_by_section(book: &Book, measures: &[Measure<'_>]) -> Result<Vec<Sample>> {
    let section_of_each: Vec<Option<&str>> = book
        .records
        .iter()
        .map(|record| record.student.person.section.as_deref())
        .collect();
    let sections = BTreeSet::from_iter(&section_of_each);
    if sections.iter().all(|section| section.is_none()) {
        let cause = format!("{} has no sections", book.course.label);
        return Err(Error::of(ErrorKind::NoSuchName, cause)
            .hint("give them with `student set STUDENT --section S`"));
    }

    let mut samples = Vec::new();
    for measure in measures {
        for &section in &sections {
            let values = measure.values.iter().zip(&section_of_each);
            let scores = values
                .filter(|&(_, own)| own == section)
                .filter_map(|(&value, _)| value)
                .collect();
            let section = section.unwrap_or("(no section)");
            let name = match measure.title {
                Some(title) => format!("{title}, {section}"),
                None => section.to_owned(),
            };
            samples.push(Sample {
                name,
                possible: measure.possible,
                scores,
            });
        }
    }
    Ok(samples)
}

/// One sample has its histogram drawn below, and several have a small one each.
fn stats_table(samples: &[Sample], is_one_of_several: bool) -> Report {
    let mut report = Report::new([
        Column::new("name"),
        Column::new("count").headed("N"),
        Column::new("mean"),
        Column::new("deviation").headed("SD"),
        Column::new("min"),
        Column::new("q1"),
        Column::new("median"),
        Column::new("q3"),
        Column::new("max"),
        Column::new("points").for_programs(),
        Column::new("histogram").headed("0 to 100%"),
    ]);
    report.extend(samples.iter().map(sample_row));

    let ([only], false) = (samples, is_one_of_several) else {
        return report
            .with("min", Column::for_programs)
            .with("max", Column::for_programs);
    };
    draw_histogram(&mut report, only);
    report.with("histogram", Column::for_programs)
}

fn sample_row(sample: &Sample) -> Vec<Cell> {
    let mut cells = row![&sample.name, sample.scores.len()];
    cells.extend(figures(&sample.scores).map(two_places_cell));

    let bins = stats::histogram(&sample.scores, sample.possible);
    let fullest = fullest(&bins);
    let heights = bins.map(|count| (count * (SPARKS.len() - 1)).div_ceil(fullest));
    let sparkline = String::from_iter(heights.map(|height| SPARKS[height]));
    cells.push(sample.possible.into());
    cells.push(Cell::from(bins.to_vec()).shown_as(sparkline));
    cells
}

/// In the order of the table's columns.
fn figures(scores: &[Decimal]) -> [Option<Decimal>; 7] {
    let Some(summary) = stats::summary(scores) else {
        return [None; 7];
    };
    let [q1, median, q3] = summary.quartiles;
    [
        Some(summary.mean),
        summary.deviation,
        Some(summary.lowest),
        Some(q1),
        Some(median),
        Some(q3),
        Some(summary.highest),
    ]
}

/// At least 1, to divide by.
fn fullest(bins: &[usize]) -> usize {
    bins.iter().copied().fold(1, usize::max)
}

/// From the lowest bin that holds anything.
fn draw_histogram(report: &mut Report, sample: &Sample) {
    let bins = stats::histogram(&sample.scores, sample.possible);
    let fullest = fullest(&bins);
    for (bin, &count) in bins
        .iter()
        .enumerate()
        .skip_while(|&(_, &count)| count == 0)
    {
        let range = match bin * 100 / BINS {
            0 => "below 10%".into(),
            90 => "90% and up".into(),
            start => format!("{start} to {}%", start + 100 / BINS),
        };
        let bar = bar(count as f64 / fullest as f64, BAR_WIDTH);
        report.note(format!("{range:>11} {count:>5}  {bar}").trim_end());
    }
}
