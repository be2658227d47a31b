//! A word list: an entry a line, or a column of a spreadsheet. A blank line between entries is an
//! entry too.

use std::io::Write;

use super::list_layout::ListLayout;
use crate::base::error::{Error, Notices, Result};
use crate::base::limits;
use crate::files::{Likeness, Source};

/// With no header to say so, a file is a list if this many of its entries in a hundred are single
/// words, and this many are short.
const LEAST_PERCENT_OF_WORDS: usize = 60;
const LEAST_PERCENT_SHORT: usize = 80;
const MOST_WORDS_IN_A_SHORT_ENTRY: usize = 4;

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

pub fn read(source: &Source, notices: &mut Notices) -> Result<Vec<String>> {
    let mut lines = source.lines()?;
    let layout = ListLayout::of(source)?;
    let mut entries = Vec::new();
    while let Some(line) = lines.next_line()? {
        check_limits(line.number, line.text)
            .map_err(|error| error.in_file(source.name()).at_line(line.number))?;
        let entry = layout.entry(line.text);
        // Blank lines above the first entry are not entries.
        if entry.is_empty() && entries.is_empty() {
            continue;
        }
        if line.number <= layout.heading_lines {
            let note = format!("passed over \"{entry}\" as a heading");
            notices.note(source.fault(line.number, note));
        } else {
            entries.push(entry);
        }
    }
    entries.pop_if(|last| layout.is_total(last));
    // Nor are those below the last.
    while entries.last().is_some_and(String::is_empty) {
        entries.pop();
    }
    if entries.is_empty() {
        return Err(Error::new("it has no words").in_file(source.name()));
    }
    Ok(entries)
}

fn check_limits(line_number: usize, line: &str) -> Result<()> {
    limits::CELL.check(line.len())?;
    limits::ROWS.check(line_number)
}

pub fn write(entries: &[String], out: &mut dyn Write) -> Result<()> {
    for entry in entries {
        writeln!(out, "{entry}")?;
    }
    Ok(())
}
