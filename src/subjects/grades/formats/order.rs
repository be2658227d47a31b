//! Putting a sheet's entries in order, with no place twice.

use super::sheet::{Sheet, SheetCell, SheetEntry};
use crate::base::error::{Error, Result};
use crate::files::BadLines;
use crate::subjects::grades::model::HUNDRED;

/// A repeat is allowed only if it says the same. Given how many rows each person has, it must do so
/// in every one of them. Where a place is in doubt and that is skipped, none of its entries stays.
pub fn put_in_order(
    sheet: &mut Sheet,
    row_counts: Option<&[usize]>,
    bad: &mut BadLines,
) -> Result<()> {
    let entries = &mut sheet.entries;
    entries.sort_unstable_by_key(|entry| (entry.person, entry.column, entry.line));
    let mut spoiled: Vec<SheetCell> = Vec::new();
    for same in sheet.entries.chunk_by(|a, b| a.cell() == b.cell()) {
        let rows = row_counts.map_or(same.len(), |counts| counts[same[0].cell().person]);
        if rows > 1
            && let Some(fault) = disagreement(sheet, same, rows)
        {
            let hint = "keep one of them; two students who share a name need a column of ids";
            bad.skip(fault.hint(hint))?;
            spoiled.push(same[0].cell());
        }
    }
    sheet.entries.dedup_by_key(|entry| entry.cell());
    let mut spoiled = spoiled.into_iter().peekable();
    sheet
        .entries
        .retain(|entry| spoiled.next_if_eq(&entry.cell()).is_none());
    Ok(())
}

fn disagreement(sheet: &Sheet, same: &[SheetEntry], rows: usize) -> Option<Error> {
    let first = &same[0];
    let student = || sheet.people[first.cell().person].person.label();
    let title = &sheet.columns[first.cell().column].title;
    let said = |entry: &SheetEntry| (entry.given(HUNDRED), entry.late_seconds);
    if let Some(other) = same.iter().find(|other| said(other) != said(first)) {
        let cause = format!(
            "{} has {} for {title} here, and {} on line {}",
            student(),
            other.given(HUNDRED),
            first.given(HUNDRED),
            first.line
        );
        return Some(Error::new(cause).at_line(other.line as usize));
    }
    if same.len() == rows {
        return None;
    }
    let cause = format!(
        "{} has more than one row, and they differ on {title}",
        student()
    );
    Some(Error::new(cause).at_line(first.line as usize))
}
