//! A word list: an entry a line. A blank line between entries is an entry too.

use std::io::Write;

use crate::error::{Error, Result};
use crate::intake::{Likeness, Row, Separator, Source};
use crate::limits;

pub fn likeness(source: &Source) -> Result<Likeness> {
    let sheet = sheet_separator(source)?;
    let entries: Vec<_> =
        source.head()?.lines().map(|line| entry(line, sheet)).filter(|entry| !entry.is_empty()).collect();
    let is_word = |entry: &&String| entry.chars().all(|c| c.is_alphabetic() || matches!(c, '\'' | '’' | '-'));
    let is_short = |entry: &&String| entry.split_whitespace().count() <= 4 && !entry.contains(['=', ':', '|', '\t']);
    let (words, short) = (entries.iter().filter(is_word).count(), entries.iter().filter(is_short).count());
    Ok(if words * 10 >= entries.len() * 6 && short * 10 >= entries.len() * 8 {
        Likeness::Likely
    } else {
        Likeness::Unlike
    })
}

/// A list that a spreadsheet saved may have quotes round its entries and empty cells after them.
fn sheet_separator(source: &Source) -> Result<Option<Separator>> {
    let is_sheet = source.is_workbook() || ["csv", "tsv"].contains(&&*source.extension());
    Ok(if is_sheet { source.separator()?.or(Separator::new(',')) } else { None })
}

fn entry(line: &str, sheet: Option<Separator>) -> String {
    let row = sheet.and_then(|separator| Row::split(0, line, separator).ok()).filter(|row| row.filled_width() <= 1);
    row.as_ref().map_or(line, |row| row.get(0)).trim().to_owned()
}

pub fn read(source: &Source) -> Result<Vec<String>> {
    let (mut lines, sheet, mut entries) = (source.lines()?, sheet_separator(source)?, Vec::new());
    while let Some(line) = lines.next_line()? {
        let within_limits = limits::CELL.check(line.text.len()).and(limits::ROWS.check(line.number));
        within_limits.map_err(|error| error.in_file(source.name()).at_line(line.number))?;
        if !entries.is_empty() || !entry(line.text, sheet).is_empty() {
            entries.push(entry(line.text, sheet));
        }
    }
    while entries.pop_if(|last| last.is_empty()).is_some() {}
    if entries.is_empty() { Err(Error::new("it has no words").in_file(source.name())) } else { Ok(entries) }
}

pub fn write(entries: &[String], out: &mut dyn Write) -> Result<()> {
    Ok(entries.iter().try_for_each(|entry| writeln!(out, "{entry}"))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_blank_lines_between_entries_are_entries() {
        let entries = read(&Source::from_bytes("list.txt", "\r\n cat \r\n\r\nCS 101\r\n\r\n \r\n")).unwrap();
        assert_eq!(entries, ["cat", "", "CS 101"]);
    }

    #[test]
    fn a_spreadsheets_quotes_and_empty_cells_are_no_part_of_an_entry() {
        let entries = read(&Source::from_bytes("list.csv", "\"platypus\",,\n,,\nhippo,,\n")).unwrap();
        assert_eq!(entries, ["platypus", "", "hippo"]);
    }
}
