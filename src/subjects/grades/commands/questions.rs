//! `grade need` and `grade stats`.

use std::collections::BTreeSet;

use super::lists::percent_cell;
use super::scope::{Scope, Who};
use super::show::one_student;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::report::{Cell, Column, Report, Tone, bar, row};
use crate::subjects::grades::book::{Book, Record};
use crate::subjects::grades::find;
use crate::subjects::grades::formats::Scores;
use crate::subjects::grades::model::{Amount, HUNDRED, Score};
use crate::subjects::grades::rules::need::{self, Need, Outlook};
use crate::subjects::grades::rules::stats::{self, BINS};
use crate::subjects::grades::rules::{Basis, exact};
use crate::subjects::grades::wording::some_of;

#[derive(clap::Args)]
pub struct NeedArgs {
    /// A name, id, login or email
    student: String,
    /// A letter or a percent (default: every letter)
    #[arg(value_name = "LETTER")]
    target: Option<String>,
    /// Only on this assignment, leaving other ungraded work out
    #[arg(long, alias = "assignment", value_name = "ASSIGNMENT")]
    on: Vec<String>,
}

pub fn need(scope: &mut Scope<'_>, args: &NeedArgs) -> Result<()> {
    let book = one_student(scope, &args.student)?;
    let chosen = scope.read(|db, course| find::assignments(db, &course, &args.on))?;
    let (policy, record) = (&book.policy, &book.records[0]);
    let (mut work, mut remaining) = (record.work.clone(), need::remaining(policy, &record.work));
    if !chosen.is_empty() {
        remaining
            .iter()
            .for_each(|&at| work[at].score = Score::Excused);
        remaining = (0..work.len())
            .filter(|&at| chosen.contains(&policy.assignments[at]))
            .collect();
    }
    let targets: Vec<(String, Decimal)> = match &args.target {
        None => policy
            .scale
            .steps()
            .iter()
            .filter(|(_, lowest)| *lowest > Decimal::ZERO)
            .cloned()
            .collect(),
        Some(typed) => vec![policy.scale.line(typed)?],
    };
    let titles: Vec<&String> = remaining
        .iter()
        .map(|&at| &policy.assignments[at].title)
        .collect();
    let possible: exact::Exact = remaining
        .iter()
        .map(|&at| exact::of(policy.assignments[at].points))
        .sum();
    let (possible, outlook) = (
        exact::rounded(&possible, 6),
        Outlook {
            policy,
            work: &work,
            extensions: &record.extensions,
            remaining,
        },
    );
    let name = &record.student.person.name;
    let title = if titles.is_empty() {
        format!("{name} has no ungraded work left")
    } else {
        format!("What {name} needs on {}", some_of(&titles))
    };
    let mut report = Report::new(["letter", "from", "needed", "points", "outlook"])
        .with("needed", |column| column.headed("Needs"))
        .with("points", |column| {
            column.headed(format!("Of {possible}")).if_filled()
        })
        .with("outlook", Column::for_programs)
        .titled(title);
    for (letter, lowest) in targets {
        let (needed, points, word) = match outlook.need(lowest) {
            Need::Secured => (
                Cell::from(0).shown_as("secured").toned(Tone::Good),
                None,
                "secured",
            ),
            Need::OutOfReach => (
                Cell::Null.shown_as("out of reach").toned(Tone::Faint),
                None,
                "out of reach",
            ),
            Need::Percent(percent) => (
                percent_cell(Some(percent)).shown_as(format!("{percent:.2}%")),
                Some(Amount::Percent(percent).of(possible)),
                "possible",
            ),
        };
        // Upwards, so that the figure shown is always enough.
        let points = points.map(|it| {
            Decimal::from_millionths(it.millionths().saturating_add(9_999) / 10_000 * 10_000)
        });
        report.push(row![letter, lowest, needed, percent_cell(points), word]);
    }
    if let (Some(least), Some(most), false) = (
        outlook.grade_with(Decimal::ZERO),
        outlook.grade_with(HUNDRED),
        titles.is_empty(),
    ) {
        report.note(format!(
            "Zeros there would give {least:.2}%, and full marks {most:.2}%."
        ));
    }
    record.student.overridden.iter().for_each(|it| {
        report.note(format!(
            "The letter is overridden to {}, whatever the scores.",
            it.letter
        ))
    });
    scope.session.show(report)?;
    scope.warn_of_traps(&book)
}

#[derive(clap::Args)]
pub struct StatsArgs {
    /// Titles or patterns (default: the course grade)
    #[arg(value_name = "ASSIGNMENT")]
    titles: Vec<String>,
    #[arg(long, value_name = "ASSIGNMENT", hide = true)]
    assignment: Vec<String>,
    /// A row for each of these
    #[arg(long, ignore_case = true)]
    by: Option<By>,
    /// Only this section
    #[arg(long, value_name = "SECTION")]
    section: Option<String>,
    /// Scores after curves and late penalties, not as entered
    #[arg(long)]
    adjusted: bool,
    /// The final course grade, not the current one
    #[arg(long = "final")]
    at_end: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum By {
    Assignment,
    Section,
    Course,
}

struct Sample {
    name: String,
    possible: Decimal,
    scores: Vec<Decimal>,
}

pub fn stats(scope: &mut Scope<'_>, args: &StatsArgs) -> Result<()> {
    let who = Who {
        section: args.section.clone(),
        ..Who::default()
    };
    let (book, chosen) = scope.read(|db, course| {
        let (students, chosen) = (
            who.enrolled(db, &course)?,
            find::assignments(db, &course, &[&args.titles[..], &args.assignment].concat())?,
        );
        Ok((Book::of(db, course, students)?, chosen))
    })?;
    let is_shown = |at: &usize| {
        chosen.contains(&book.policy.assignments[*at])
            || (chosen.is_empty() && args.by == Some(By::Assignment))
    };
    let columns: Vec<usize> = (0..book.policy.assignments.len())
        .filter(is_shown)
        .collect();
    let samples = samples(&book, &columns, args)?;
    let what = match (columns.is_empty(), args.at_end, args.adjusted) {
        (true, true, _) => "final grades",
        (true, false, _) => "current grades",
        (false, _, true) => "adjusted scores, without missing work",
        (false, _, false) => "raw scores, without missing work",
    };
    let within = args
        .section
        .as_ref()
        .map(|section| format!(", {section}"))
        .unwrap_or_default();
    scope
        .session
        .show(stats_table(&samples).titled(format!("{}{within}: {what}", book.course.name)))?;
    if columns.is_empty() {
        scope.warn_of_traps(&book)
    } else {
        Ok(())
    }
}

fn samples(book: &Book, columns: &[usize], args: &StatsArgs) -> Result<Vec<Sample>> {
    let (basis, which) = (
        if args.at_end {
            Basis::Final
        } else {
            Basis::Current
        },
        if args.adjusted {
            Scores::Adjusted
        } else {
            Scores::Raw
        },
    );
    let values = |record: &Record| match columns {
        [] => vec![book.standing(record).total(basis).percent],
        _ => {
            let scores = which.of(book, record);
            columns.iter().map(|&at| scores[at].number()).collect()
        }
    };
    let rows: Vec<(Option<&String>, Vec<Option<Decimal>>)> = book
        .records
        .iter()
        .map(|it| (it.student.person.section.as_ref(), values(it)))
        .collect();
    let mut measures: Vec<(&str, Decimal)> = columns
        .iter()
        .map(|&at| &book.policy.assignments[at])
        .map(|it| (&*it.title, it.points))
        .collect();
    measures.extend(columns.is_empty().then_some((&*book.course.name, HUNDRED)));
    let sections: BTreeSet<Option<&String>> = rows.iter().map(|(section, _)| *section).collect();
    if args.by == Some(By::Section) && sections.iter().all(Option::is_none) {
        return Err(Error::new(format!("{} has no sections", book.course.name))
            .hint("give them with `student set STUDENT --section S`"));
    }
    let mut samples = Vec::new();
    for (at, &(title, possible)) in measures.iter().enumerate() {
        if args.by != Some(By::Section) {
            samples.push(Sample {
                name: title.into(),
                possible,
                scores: rows.iter().filter_map(|(_, row)| row[at]).collect(),
            });
            continue;
        }
        for section in &sections {
            let scores = rows
                .iter()
                .filter(|(own, _)| own == section)
                .filter_map(|(_, row)| row[at])
                .collect();
            let section = section.map_or("(no section)", |it| it);
            samples.push(Sample {
                name: if columns.is_empty() {
                    section.into()
                } else {
                    format!("{title}, {section}")
                },
                possible,
                scores,
            });
        }
    }
    Ok(samples)
}

/// One sample has its histogram drawn below, and several have a small one each.
fn stats_table(samples: &[Sample]) -> Report {
    let mut report = Report::new([
        "name",
        "count",
        "mean",
        "deviation",
        "min",
        "q1",
        "median",
        "q3",
        "max",
        "points",
        "histogram",
    ])
    .with("count", |column| column.headed("N"))
    .with("deviation", |column| column.headed("SD"))
    .with("histogram", |column| column.headed("0 to 100%"));
    let unseen: &[&str] = if samples.len() == 1 {
        &["points", "histogram"]
    } else {
        &["points", "min", "max"]
    };
    report = unseen
        .iter()
        .fold(report, |report, key| report.with(key, Column::for_programs));
    for Sample {
        name,
        possible,
        scores,
    } in samples
    {
        let (summary, bins) = (stats::summary(scores), stats::histogram(scores, *possible));
        let most = bins.iter().copied().max().unwrap_or(0).max(1);
        let spark: String = bins
            .iter()
            .map(|count| ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(count * 8).div_ceil(most)])
            .collect();
        let figures = summary.map_or([None; 7], |it| {
            let [q1, median, q3] = it.quartiles.map(Some);
            [
                Some(it.mean),
                it.deviation,
                Some(it.lowest),
                q1,
                median,
                q3,
                Some(it.highest),
            ]
        });
        let end = row![*possible, Cell::from(bins.to_vec()).shown_as(spark)];
        report.push(
            row![name, scores.len()]
                .into_iter()
                .chain(figures.map(percent_cell))
                .chain(end)
                .collect(),
        );
        for (bin, &count) in bins
            .iter()
            .enumerate()
            .skip_while(|(_, count)| **count == 0)
            .filter(|_| samples.len() == 1)
        {
            let range = match bin * 100 / BINS {
                0 => "below 10%".into(),
                90 => "90% and up".into(),
                start => format!("{start} to {}%", start + 100 / BINS),
            };
            report.note(
                format!(
                    "{range:>11} {count:>5}  {}",
                    bar(count as f64 / most as f64, 40)
                )
                .trim_end(),
            );
        }
    }
    report
}
