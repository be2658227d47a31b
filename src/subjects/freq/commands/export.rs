//! `export freq`.

use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Format, Look, Report, row};
use crate::subjects::freq::formats::EXPORT_COLUMNS;
use crate::subjects::freq::model::{Accents, CountedText, ExportedReport};
use crate::subjects::freq::reports;

pub fn run(session: &mut Session, name: Option<&str>) -> Result<()> {
    let mut table = Report::new(EXPORT_COLUMNS);
    for report in session.read(|db| reports::to_export(db, name))? {
        push_rows(&mut table, &report);
    }

    // A table that is drawn for people would not import again.
    if matches!(session.format(), Format::Table | Format::Plain) {
        return session.write_result(|out| table.write(Format::Csv, Look::default(), out));
    }
    session.show(table)
}

fn push_rows(table: &mut Report, report: &ExportedReport) {
    let CountedText { origin, counts } = &report.text;
    for tally in &counts.tallies {
        for (item, frequency) in tally.in_usual_order() {
            table.push(row![
                &report.name,
                report.version,
                &origin.source,
                origin.bytes,
                &origin.counted_at,
                counts.accents == Accents::Folded,
                tally.unit().plural(),
                item,
                frequency,
            ]);
        }
    }
}
