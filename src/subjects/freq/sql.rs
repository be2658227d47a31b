//! The tables `freq_report`, `freq_tally` and `freq_count`.

use std::collections::BTreeMap;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, named_params};

use super::model::{
    Accents, CountedText, ReportId, StoredReport, Tally, TallyId, TextOrigin, Unit,
};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::store::{self, Tx};

/// Every version of every report, oldest first.
pub fn all(db: &Connection) -> Result<Vec<StoredReport>> {
    let sql = "SELECT id, name, version, source, bytes, counted_at, folded,
                      version = max(version) OVER (PARTITION BY name) AS is_newest
               FROM freq_report ORDER BY id";
    let mut reports = store::rows(db, sql, [], report_without_totals)?;
    for report in &mut reports {
        report.totals = totals(db, report.id)?;
    }
    Ok(reports)
}

fn report_without_totals(row: &Row<'_>) -> rusqlite::Result<StoredReport> {
    let accents = if row.get("folded")? {
        Accents::Folded
    } else {
        Accents::Kept
    };
    Ok(StoredReport {
        id: row.get("id")?,
        name: row.get("name")?,
        version: row.get("version")?,
        is_newest: row.get("is_newest")?,
        origin: TextOrigin {
            source: row.get("source")?,
            bytes: from_stored(row.get("bytes")?),
            counted_at: row.get("counted_at")?,
        },
        accents,
        totals: BTreeMap::new(),
    })
}

fn totals(db: &Connection, report: ReportId) -> Result<BTreeMap<Unit, u64>> {
    let sql = "SELECT unit, total FROM freq_tally WHERE report_id = ?";
    let mut totals = BTreeMap::new();
    for (name, total) in store::rows(db, sql, [report], name_and_count)? {
        if let Some(unit) = Unit::named(&name) {
            totals.insert(unit, total);
        }
    }
    Ok(totals)
}

pub fn tally(db: &Connection, report: ReportId, unit: Unit) -> Result<Tally> {
    let sql = "SELECT item, frequency FROM freq_count JOIN freq_tally t ON t.id = tally_id
               WHERE report_id = :report AND unit = :unit";
    let params = named_params! { ":report": report, ":unit": unit.plural() };
    let counts = store::rows(db, sql, params, name_and_count)?;
    Ok(Tally::new(unit, counts))
}

fn name_and_count(row: &Row<'_>) -> rusqlite::Result<(String, u64)> {
    Ok((row.get(0)?, from_stored(row.get(1)?)))
}

pub fn insert_report(tx: &Tx<'_>, name: &str, version: u32, text: &CountedText) -> Result<()> {
    tx.execute(
        "INSERT INTO freq_report (name, version, source, bytes, folded, counted_at)
         VALUES (:name, :version, :source, :bytes, :folded, :counted_at)",
        named_params! {
            ":name": name,
            ":version": version,
            ":source": text.origin.source,
            ":bytes": to_stored(text.origin.bytes),
            ":folded": text.counts.accents == Accents::Folded,
            ":counted_at": text.origin.counted_at,
        },
    )?;
    let report = ReportId(tx.last_insert_rowid());
    for tally in &text.counts.tallies {
        insert_tally(tx, report, tally)?;
    }
    Ok(())
}

pub fn insert_tally(tx: &Tx<'_>, report: ReportId, tally: &Tally) -> Result<()> {
    tx.execute(
        "INSERT INTO freq_tally (report_id, unit, total) VALUES (:report, :unit, :total)",
        named_params! {
            ":report": report,
            ":unit": tally.unit().plural(),
            ":total": to_stored(tally.total()),
        },
    )?;
    insert_counts(tx, TallyId(tx.last_insert_rowid()), tally)
}

fn insert_counts(tx: &Tx<'_>, id: TallyId, tally: &Tally) -> Result<()> {
    let tally_id = ValueRef::Integer(id.0);
    tx.bulk_insert("freq_count", |rows| {
        for (item, count) in tally.by_item() {
            interrupt::check()?;
            let frequency = ValueRef::Integer(to_stored(count));
            rows.push(&[tally_id, item.into(), frequency])?;
        }
        Ok(())
    })
}

pub fn delete_report(tx: &Tx<'_>, report: ReportId) -> Result<()> {
    tx.execute("DELETE FROM freq_report WHERE id = ?", [report])?;
    Ok(())
}

/// Each total that is not the sum of its counts.
pub fn faults(db: &Connection) -> Result<Vec<String>> {
    let sql = "
        SELECT format('the %s of the report %s do not add up to their total', unit, name)
        FROM freq_tally t JOIN freq_report r ON r.id = report_id
        WHERE t.total <> (SELECT total(frequency) FROM freq_count WHERE tally_id = t.id)";
    store::column(db, sql, [])
}

/// SQLite's integers are signed.
fn to_stored(count: u64) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}

fn from_stored(count: i64) -> u64 {
    count.unsigned_abs()
}
