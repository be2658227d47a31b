//! `freq` and `export freq`: the stored reports.

use clap::Subcommand;

use super::table::{self, View};
use super::{chart, compare, count};
use crate::base::error::Result;
use crate::base::names::{counted, grouped};
use crate::base::paths::short_source;
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Cell, Column, Format, Look, Report, row};
use crate::subjects::freq::export::{self, Exported};
use crate::subjects::freq::sql::{self, Stored};
use crate::subjects::freq::{Accents, Unit};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print a text and its counts, and store them as a report
    #[command(after_help = "Examples:\n  freq count speech.txt -o counts.txt\n  \
                            freq count novels --by words --top 20 --quiet\n  freq count speech.txt --against handed-in")]
    Count(count::Count),
    /// List the stored reports
    #[command(after_help = "Example:\n  freq list --since 7d")]
    List {
        #[command(flatten)]
        filter: NameFilter,
        #[command(flatten)]
        period: Period,
    },
    /// Show a stored report
    #[command(
        after_help = "Examples:\n  freq show speech --sort count\n  freq show speech -o chart.svg\n  freq show speech@1 --by words --top 10"
    )]
    Show {
        /// Its name; NAME@1 is its first version
        #[arg(value_name = "REPORT")]
        name: String,
        #[command(flatten)]
        view: View,
    },
    /// Set a report beside another or beside a language, and name its nearest language
    #[command(
        after_help = "Examples:\n  freq compare speech\n  freq compare speech speech@1 --by words --top 10\n  \
                            freq compare speech French -o chart.png"
    )]
    Compare(compare::Compare),
    /// Remove a report with all its versions, or one version
    #[command(after_help = "Examples:\n  freq remove speech\n  freq remove speech@1")]
    Remove {
        /// Its name; NAME@1 is its first version
        #[arg(value_name = "REPORT")]
        name: String,
    },
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Count(args) => count::run(session, args),
        Command::List { filter, period } => list(session, &filter, period),
        Command::Show { name, view } => show(session, &name, &view),
        Command::Compare(args) => compare::run(session, &args),
        Command::Remove { name } => remove(session, &name),
    }
}

fn list(session: &mut Session, filter: &NameFilter, period: Period) -> Result<()> {
    let mut report = Report::new([
        "name", "version", "source", "bytes", "letters", "words", "folded", "date",
    ])
    .with("version", Column::for_programs)
    .with("words", Column::for_programs)
    .with("folded", Column::for_programs)
    .with("bytes", |column| column.also_called("size"))
    .when_empty("There are no reports. `freq count FILE` makes one.");
    let number = |number: u64| Cell::from(number).shown_as(grouped(number));
    for stored in session.read(sql::all)? {
        if filter.admits(&stored.name) && period.admits(Some(&stored.origin.counted_at)) {
            report.push(row![
                stored.label(),
                stored.version,
                Cell::from(&stored.origin.source).shown_as(short_source(&stored.origin.source)),
                number(stored.origin.bytes),
                stored.total(Unit::Letters).map(number),
                stored.total(Unit::Words),
                stored.accents == Accents::Folded,
                Cell::day(&stored.origin.counted_at),
            ]);
        }
    }
    session.show(report)
}

fn show(session: &mut Session, name: &str, view: &View) -> Result<()> {
    chart::refuse_other_pictures(session)?;
    let (stored, tally) = session.read(|db| {
        let stored = sql::find(db, name)?;
        let tally = sql::tally(db, &stored, view.by)?;
        Ok((
            stored,
            if view.accents() == Accents::Folded {
                tally.folded()
            } else {
                tally
            },
        ))
    })?;
    if chart::is_wanted(session) {
        return table::save_chart(session, &stored.label(), &tally, view);
    }
    let mut report = table::report(&tally, view).titled(stored.label());
    let (origin, source) = (&stored.origin, short_source(&stored.origin.source));
    let folded = if stored.accents == Accents::Folded {
        ", accents folded"
    } else {
        ""
    };
    let day = origin.counted_at.get(..10).unwrap_or_default();
    report.note(format!(
        "Counted on {day} from {source} ({}{folded}).",
        counted(origin.bytes, "byte")
    ));
    session.show(report)
}

fn remove(session: &mut Session, name: &str) -> Result<()> {
    let removed = session.transact(&format!("remove report {name}"), |tx| sql::remove(tx, name))?;
    session.tell(match &removed[..] {
        [first, _, ..] => format!(
            "Removed the report {}, in {}.",
            first.name,
            counted(removed.len(), "version")
        ),
        one => format!(
            "Removed the report {}.",
            one.iter().map(Stored::label).collect::<String>()
        ),
    });
    Ok(())
}

pub fn export(session: &mut Session, name: Option<&str>) -> Result<()> {
    let exported = session.read(|db| {
        let reports = name.map_or_else(|| sql::all(db), |name| Ok(vec![sql::find(db, name)?]))?;
        let load = |stored: Stored| {
            let counts = sql::counts(db, &stored)?;
            Ok(Exported {
                name: stored.name,
                version: stored.version,
                origin: stored.origin,
                counts,
            })
        };
        reports.into_iter().map(load).collect::<Result<Vec<_>>>()
    })?;
    let mut report = Report::new(export::COLUMNS);
    for one @ Exported {
        name,
        version,
        origin,
        counts,
    } in &exported
    {
        let folded = counts.accents == Accents::Folded;
        report.extend(one.rows().map(|(unit, item, count)| {
            row![
                name,
                *version,
                &origin.source,
                origin.bytes,
                &origin.counted_at,
                folded,
                unit.plural(),
                item,
                count
            ]
        }));
    }
    if matches!(session.format(), Format::Table | Format::Plain) {
        return session.write_result(|out| report.write(Format::Csv, Look::default(), out));
    }
    session.show(report)
}
