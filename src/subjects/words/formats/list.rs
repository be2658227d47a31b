//! A word list: an entry a line, or a column of a spreadsheet. A blank line between entries is an
//! entry too.

use std::io::Write;

use super::list_layout::{ListLayout, is_fence};
use crate::base::error::{Error, Notices, Result};
use crate::base::limits;
use crate::files::{BadLines, Likeness, Source};

/// With no header to say so, a file is a list if this many of its entries in a hundred are single
/// words, and this many are short.
const LEAST_PERCENT_OF_WORDS: usize = 60;
const LEAST_PERCENT_SHORT: usize = 80;
const MOST_WORDS_IN_A_SHORT_ENTRY: usize = 4;
/// A quotation mark that stays open for longer is only text.
const MOST_LINES_IN_A_ROW: usize = 10;

pub fn likeness(source: &Source) -> Result<Likeness> {
    let mut layout = ListLayout::of(source)?;
    if layout.is_headed_as_a_list {
        return Ok(Likeness::Certain);
    }
    // Judge whole lines, since names with numbers beside them are more likely grades.
    layout.column = None;
    let mut entries = layout.entries_in(source.head()?);
    entries.retain(|entry| !entry.is_empty());

    let words = entries.iter().filter(|entry| is_one_word(entry)).count();
    let short = entries.iter().filter(|entry| is_short(entry)).count();
    let has_enough_words = words * 100 >= entries.len() * LEAST_PERCENT_OF_WORDS;
    let has_enough_short = short * 100 >= entries.len() * LEAST_PERCENT_SHORT;
    if has_enough_words && has_enough_short {
        Ok(Likeness::Likely)
    } else {
        Ok(Likeness::Unlike)
    }
}

fn is_one_word(entry: &str) -> bool {
    entry
        .chars()
        .all(|c| c.is_alphabetic() || matches!(c, '\'' | '’' | '-'))
}

/// Neither a sentence, nor a pair such as a dictionary has.
fn is_short(entry: &str) -> bool {
    entry.split_whitespace().count() <= MOST_WORDS_IN_A_SHORT_ENTRY
        && !entry.contains(['=', ':', '|', '\t'])
}

pub fn read(source: &Source, bad: &mut BadLines, notices: &mut Notices) -> Result<Vec<String>> {
    let layout = ListLayout::of(source)?;
    let mut records = records_of(source, &layout, bad)?;
    while records
        .last()
        .is_some_and(|last| layout.entry(&last.text).is_empty())
    {
        records.pop();
    }
    let texts: Vec<&str> = records.iter().map(|record| record.text.as_str()).collect();
    if layout.ends_with_a_total(&texts)
        && let Some(total) = records.pop()
    {
        let note = format!("passed over \"{}\" as a total", layout.entry(&total.text));
        notices.note(source.fault(total.line, note));
    }

    let mut entries = Vec::new();
    for record in records {
        let entry = layout.entry(&record.text);
        // Blank lines above the first entry are not entries.
        if entry.is_empty() && entries.is_empty() {
            continue;
        }
        if record.line <= layout.heading_lines {
            let note = format!("passed over \"{entry}\" as a heading");
            notices.note(source.fault(record.line, note));
        } else {
            entries.push(entry);
        }
    }
    // Nor are those below the last.
    while entries.last().is_some_and(String::is_empty) {
        entries.pop();
    }
    if entries.is_empty() {
        return Err(Error::new("it has no words").in_file(source.name()));
    }
    Ok(entries)
}

/// A line, or the lines of a row that has a line break within a quoted cell.
struct ListRecord {
    line: usize,
    text: String,
}

/// Without the fences that stand round a list that was pasted from Markdown.
fn records_of(source: &Source, layout: &ListLayout, bad: &mut BadLines) -> Result<Vec<ListRecord>> {
    let mut records: Vec<ListRecord> = Vec::new();
    // The record whose quotation mark is still open.
    let mut open: Option<usize> = None;
    let mut lines = source.lines()?;
    while let Some(line) = lines.next_line()? {
        let placed = |error: Error| error.in_file(source.name()).at_line(line.number);
        limits::ROWS.check(line.number).map_err(placed)?;
        let fits = bad.sift(limits::CELL.check(line.text.len()).map_err(placed))?;
        if fits.is_none() || is_fence(line.text) {
            continue;
        }
        records.push(ListRecord {
            line: line.number,
            text: line.text.to_owned(),
        });

        open = open.filter(|&first| records.len() - first <= MOST_LINES_IN_A_ROW);
        match open {
            Some(first) if join_if_closed(&mut records, first, layout) => open = None,
            None if layout.has_open_quote(line.text) => open = Some(records.len() - 1),
            _ => {}
        }
    }
    Ok(records)
}

/// Makes one record of those from `first` on, if the last closes the first's quotation mark.
fn join_if_closed(records: &mut Vec<ListRecord>, first: usize, layout: &ListLayout) -> bool {
    let texts: Vec<&str> = records[first..]
        .iter()
        .map(|each| each.text.trim())
        .collect();
    let joined = texts.join(" ");
    if layout.has_open_quote(&joined) {
        return false;
    }
    records.truncate(first + 1);
    records[first].text = joined;
    true
}

pub fn write(entries: &[String], out: &mut dyn Write) -> Result<()> {
    for entry in entries {
        writeln!(out, "{entry}")?;
    }
    Ok(())
}
