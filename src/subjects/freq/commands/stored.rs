//! `freq list`, `freq show` and `freq remove`.

use super::chart;
use super::table::tally_table;
use super::view::TallyView;
use crate::base::error::Result;
use crate::base::names::{counted, grouped};
use crate::base::paths::short_source;
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Cell, Column, Report, row};
use crate::subjects::freq::model::{Accents, StoredReport, Unit};
use crate::subjects::freq::rules::accents::with_accents;
use crate::subjects::freq::{edit, reports, sql};

pub fn list(session: &mut Session, filter: &NameFilter, period: Period) -> Result<()> {
    let mut table = Report::new([
        Column::new("name"),
        Column::new("version").for_programs(),
        Column::new("source"),
        Column::new("bytes").also_called("size"),
        Column::new("letters"),
        Column::new("words").for_programs(),
        Column::new("folded").for_programs(),
        Column::new("date"),
    ])
    .when_empty("There are no reports. `freq count FILE` makes one.");

    for report in session.read(sql::all)? {
        let origin = &report.origin;
        if filter.admits(&report.name) && period.admits(Some(&origin.counted_at)) {
            table.push(row![
                report.label(),
                report.version,
                Cell::from(&origin.source).shown_as(short_source(&origin.source)),
                grouped_cell(origin.bytes),
                report.total(Unit::Letters).map(grouped_cell),
                report.total(Unit::Words),
                report.accents == Accents::Folded,
                Cell::day(&origin.counted_at),
            ]);
        }
    }
    session.show(table)
}

fn grouped_cell(number: u64) -> Cell {
    Cell::from(number).shown_as(grouped(number))
}

pub fn show(session: &mut Session, name: &str, view: &TallyView) -> Result<()> {
    let (report, tally) = session.read(|db| {
        let report = reports::find(db, name)?;
        let tally = reports::tally(db, &report, view.by)?;
        Ok((report, tally))
    })?;
    let tally = with_accents(tally, view.accents());

    if chart::is_wanted(session) {
        return chart::save_tally(session, &report.label(), &tally, view);
    }
    let mut table = tally_table(&tally, view).titled(report.label());
    table.note(origin_note(&report));
    session.show(table)
}

fn origin_note(report: &StoredReport) -> String {
    let origin = &report.origin;
    let day = origin.counted_at.get(.."YYYY-MM-DD".len());
    let day = day.unwrap_or_default();
    let source = short_source(&origin.source);
    let size = counted(origin.bytes, "byte");
    match report.accents {
        Accents::Kept => format!("Counted on {day} from {source} ({size})."),
        Accents::Folded => format!("Counted on {day} from {source} ({size}, accents folded)."),
    }
}

pub fn remove(session: &mut Session, name: &str) -> Result<()> {
    let description = format!("remove report {name}");
    let removed = session.transact(&description, |tx| edit::remove(tx, name))?;
    if removed.version_count > 1 {
        let name = &removed.newest.name;
        let versions = counted(removed.version_count, "version");
        session.tell(format!("Removed the report {name}, in {versions}."));
    } else {
        session.tell(format!("Removed the report {}.", removed.newest.label()));
    }
    Ok(())
}
