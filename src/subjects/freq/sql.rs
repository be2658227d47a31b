//! Stored reports. A name stands for its newest version, and `name@1` for an earlier one.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, params};

use super::{Accents, Counts, Tally, Unit};
use crate::base::error::{Error, Result};
use crate::base::{interrupt, names};
use crate::store::Tx;

/// What was counted, and when.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    /// The full path of each file or folder, a line each.
    pub source: String,
    pub bytes: u64,
    pub counted_at: String,
}

#[derive(Debug, Clone)]
pub struct Stored {
    id: i64,
    pub name: String,
    pub version: u32,
    pub is_newest: bool,
    pub origin: Origin,
    pub accents: Accents,
    /// Each unit that was counted, with its total.
    pub totals: Vec<(Unit, u64)>,
}

impl Stored {
    /// What to type for this version.
    pub fn label(&self) -> String {
        if self.is_newest {
            self.name.clone()
        } else {
            self.versioned_name()
        }
    }

    pub fn versioned_name(&self) -> String {
        format!("{}@{}", self.name, self.version)
    }

    pub fn total(&self, unit: Unit) -> Option<u64> {
        self.totals
            .iter()
            .find(|&&(counted, _)| counted == unit)
            .map(|&(_, total)| total)
    }
}

/// What keeping a count did.
#[derive(Debug, Clone)]
pub enum Kept {
    New,
    /// The text had changed, and this earlier report stays.
    After(Stored),
    /// The same text, in a unit that its report lacked.
    Extended,
    Unchanged,
}

pub fn all(db: &Connection) -> Result<Vec<Stored>> {
    let mut totals = db.prepare_cached("SELECT unit, total FROM freq_tally WHERE report_id = ?")?;
    let mut reports = db.prepare_cached(
        "SELECT id, name, version, version = max(version) OVER (PARTITION BY name), source, bytes, counted_at, folded
         FROM freq_report ORDER BY id",
    )?;
    let reports = reports.query_map([], |row| {
        let id = row.get(0)?;
        let found = totals.query_map([id], |row| {
            Ok((row.get::<_, String>(0)?, row.get::<_, i64>(1)?))
        })?;
        let found = found.collect::<rusqlite::Result<Vec<_>>>()?.into_iter();
        let mut totals: Vec<_> = found
            .filter_map(|(unit, total)| Some((Unit::named(&unit)?, total.unsigned_abs())))
            .collect();
        totals.sort();
        let bytes = row.get::<_, i64>(5)?.unsigned_abs();
        let origin = Origin {
            source: row.get(4)?,
            bytes,
            counted_at: row.get(6)?,
        };
        let accents = if row.get(7)? {
            Accents::Folded
        } else {
            Accents::Kept
        };
        Ok(Stored {
            id,
            name: row.get(1)?,
            version: row.get(2)?,
            is_newest: row.get(3)?,
            origin,
            accents,
            totals,
        })
    })?;
    Ok(reports.collect::<rusqlite::Result<_>>()?)
}

/// Every version that a name stands for, oldest first. There may be none.
pub fn versions(db: &Connection, typed: &str) -> Result<Vec<Stored>> {
    let key = names::key(typed);
    let (named, others): (Vec<_>, Vec<_>) = all(db)?
        .into_iter()
        .partition(|report| names::key(&report.name) == key);
    let is_the_version = |report: &Stored| names::key(&report.versioned_name()) == key;
    Ok(if named.is_empty() {
        others.into_iter().filter(is_the_version).collect()
    } else {
        named
    })
}

pub fn find(db: &Connection, typed: &str) -> Result<Stored> {
    match versions(db, typed)?.pop() {
        Some(report) => Ok(report),
        None => Err(
            names::unknown("report", typed, all(db)?.iter().map(Stored::label))
                .hint("see `freq list`"),
        ),
    }
}

pub fn tally(db: &Connection, report: &Stored, unit: Unit) -> Result<Tally> {
    if report.total(unit).is_none() {
        let files: Vec<String> = report.origin.source.lines().map(names::quoted).collect();
        let (name, unit) = (names::quoted(&report.name), unit.plural());
        return Err(Error::new(format!(
            "{} is a long text, and its {unit} were not counted",
            report.label()
        ))
        .hint(format!(
            "`freq count {} --by {unit} --name {name} --quiet`",
            files.join(" ")
        )));
    }
    let mut counts = db.prepare_cached(
        "SELECT item, frequency FROM freq_count JOIN freq_tally t ON t.id = tally_id WHERE report_id = ? AND unit = ?",
    )?;
    let counts = counts.query_map(params![report.id, unit.plural()], |row| {
        Ok((row.get(0)?, row.get::<_, i64>(1)?.unsigned_abs()))
    })?;
    Ok(Tally::new(
        unit,
        counts.collect::<rusqlite::Result<Vec<_>>>()?,
    ))
}

pub fn counts(db: &Connection, report: &Stored) -> Result<Counts> {
    let tallies = report
        .totals
        .iter()
        .map(|&(unit, _)| tally(db, report, unit))
        .collect::<Result<_>>()?;
    Ok(Counts {
        accents: report.accents,
        tallies,
    })
}

/// Whether they agree in every unit that both have.
pub fn agrees(db: &Connection, report: &Stored, counts: &Counts) -> Result<bool> {
    for counted in counts
        .tallies
        .iter()
        .filter(|counted| report.total(counted.unit()).is_some())
    {
        if tally(db, report, counted.unit())? != *counted {
            return Ok(false);
        }
    }
    Ok(report.accents == counts.accents)
}

/// Stores a count under a name, and loses nothing that is there.
pub fn keep(tx: &Tx<'_>, name: &str, origin: &Origin, counts: &Counts) -> Result<Kept> {
    let newest = versions(tx, name)?
        .pop()
        .filter(|report| names::key(&report.name) == names::key(name));
    if let Some(report) = &newest
        && agrees(tx, report, counts)?
    {
        let lacking: Vec<&Tally> = counts
            .tallies
            .iter()
            .filter(|tally| report.total(tally.unit()).is_none())
            .collect();
        lacking
            .iter()
            .try_for_each(|tally| add_tally(tx, report.id, tally))?;
        return Ok(if lacking.is_empty() {
            Kept::Unchanged
        } else {
            Kept::Extended
        });
    }
    let (name, version) = newest
        .as_ref()
        .map_or((name, 1), |report| (&report.name, report.version + 1));
    tx.execute(
        "INSERT INTO freq_report (name, version, source, bytes, folded, counted_at) VALUES (?, ?, ?, ?, ?, ?)",
        params![
            name,
            version,
            origin.source,
            signed(origin.bytes),
            counts.accents == Accents::Folded,
            origin.counted_at
        ],
    )?;
    let id = tx.last_insert_rowid();
    counts
        .tallies
        .iter()
        .try_for_each(|tally| add_tally(tx, id, tally))?;
    Ok(newest.map_or(Kept::New, Kept::After))
}

fn signed(number: u64) -> i64 {
    i64::try_from(number).unwrap_or(i64::MAX)
}

fn add_tally(tx: &Tx<'_>, report_id: i64, tally: &Tally) -> Result<()> {
    tx.execute(
        "INSERT INTO freq_tally (report_id, unit, total) VALUES (?, ?, ?)",
        params![report_id, tally.unit().plural(), signed(tally.total())],
    )?;
    let id = ValueRef::Integer(tx.last_insert_rowid());
    tx.bulk_insert("freq_count", |rows| {
        tally.by_item().try_for_each(|(item, count)| {
            interrupt::check()?;
            rows.push(&[id, item.into(), ValueRef::Integer(signed(count))])
        })
    })
}

/// Removes every version that the name stands for, and returns them.
pub fn remove(tx: &Tx<'_>, typed: &str) -> Result<Vec<Stored>> {
    find(tx, typed)?;
    let reports = versions(tx, typed)?;
    for report in &reports {
        tx.execute("DELETE FROM freq_report WHERE id = ?", [report.id])?;
    }
    Ok(reports)
}

/// Each total that is not the sum of its counts.
pub fn faults(db: &Connection) -> Result<Vec<String>> {
    let mut faults = db.prepare(
        "SELECT format('the %s of the report %s do not add up to their total', unit, name)
         FROM freq_tally t JOIN freq_report r ON r.id = report_id
         WHERE t.total <> (SELECT total(frequency) FROM freq_count WHERE tally_id = t.id)",
    )?;
    Ok(faults
        .query_map([], |row| row.get(0))?
        .collect::<rusqlite::Result<_>>()?)
}
