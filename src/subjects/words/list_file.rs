//! A word list: an entry a line, or a column of a spreadsheet. A blank line between entries is an entry too.

use std::io::Write;

use crate::base::error::{Error, Notices, Result};
use crate::base::{limits, names};
use crate::files::{Likeness, Row, Separator, Source};

const TITLE_LINES: usize = 6;
const WORD_HEADINGS: [&str; 2] = ["word", "words"];
/// What may stand beside the words in a table that is only a word list.
const OTHER_HEADINGS: [&str; 9] = [
    "", "#", "no", "no.", "number", "points", "score", "valid", "why",
];

/// A line without a list's bullet, number or letter.
pub fn unnumbered(line: &str) -> &str {
    let label = line.strip_prefix('(').unwrap_or(line);
    let after_digits = label.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < label.len() {
        after_digits
            .strip_prefix(['.', ')'])
            .filter(|rest| rest.starts_with(|c: char| c.is_alphabetic() || c.is_whitespace()))
    } else {
        let lettered = label
            .strip_prefix(|c: char| c.is_ascii_alphabetic())
            .and_then(|rest| rest.strip_prefix(')'));
        lettered
            .or_else(|| line.strip_prefix(['-', '*', '•', '◦', '·']))
            .filter(|rest| rest.starts_with([' ', '\t']))
    };
    rest.map_or(line, str::trim_start)
}

/// Where the entries are, as the top of the file shows it.
#[derive(Default)]
struct Plan {
    /// How many lines are titles or the header.
    skipped: usize,
    /// A list that a spreadsheet saved may have quotes round its entries and other cells beside them.
    separator: Option<Separator>,
    /// The column that a header names, or the only one with letters in it.
    column: Option<usize>,
    /// A header names the words, and nothing that another kind of table would have.
    is_headed_as_a_list: bool,
    is_numbered: bool,
}

impl Plan {
    fn of(source: &Source) -> Result<Self> {
        let (mut plan, lines) = (Self::default(), source.head()?.lines());
        if source.is_workbook() || ["csv", "tsv"].contains(&&*source.extension()) {
            plan.separator = source.separator()?.or(Separator::new(','));
            let rows: Vec<_> = lines.clone().map(|line| plan.row(line)).collect();
            plan.find_column(&rows);
        }
        let entries: Vec<String> = lines
            .skip(plan.skipped)
            .map(|line| plan.entry(line))
            .collect();
        let is_numbered = |entry: &String| unnumbered(entry) != entry;
        let numbered = entries.iter().filter(|entry| is_numbered(entry)).count();
        plan.is_numbered = numbered * 2 > entries.iter().filter(|entry| !entry.is_empty()).count();
        if plan.is_numbered {
            plan.skipped += entries
                .iter()
                .take(TITLE_LINES)
                .position(is_numbered)
                .unwrap_or(0);
        }
        Ok(plan)
    }

    fn find_column(&mut self, rows: &[Option<Row>]) {
        let is_among = |headings: &[&str], cell: &str| headings.contains(&&*names::key(cell));
        let filled = || {
            rows.iter().enumerate().filter_map(|(at, row)| {
                Some((at, row.as_ref().filter(|row| row.filled_width() > 0)?))
            })
        };
        // Below the first row, a lone `word` is only an entry.
        let header = filled()
            .take(TITLE_LINES)
            .enumerate()
            .find_map(|(nth, (at, row))| {
                let column = row
                    .cells()
                    .position(|cell| is_among(&WORD_HEADINGS, cell))?;
                let is_a_heading = |cell: &&str| {
                    !cell.is_empty() && !cell.starts_with(|c: char| c.is_ascii_digit())
                };
                (nth == 0 || row.cells().filter(is_a_heading).count() > 1)
                    .then_some((at, row, column))
            });
        if let Some((at, row, column)) = header {
            let others = row
                .cells()
                .filter(|cell| !is_among(&OTHER_HEADINGS, cell))
                .count()
                - 1;
            (self.skipped, self.column, self.is_headed_as_a_list) =
                (at + 1, Some(column), others == 0);
        } else {
            let mut lettered = filled().flat_map(|(_, row)| {
                row.cells()
                    .enumerate()
                    .filter(|(_, cell)| cell.contains(char::is_alphabetic))
                    .map(|(column, _)| column)
            });
            self.column = lettered
                .next()
                .filter(|&first| lettered.all(|column| column == first));
        }
    }

    fn row(&self, line: &str) -> Option<Row> {
        Row::split(0, line, self.separator?).ok()
    }

    fn entry(&self, line: &str) -> String {
        let row = self
            .row(line)
            .filter(|row| self.column.is_some() || row.filled_width() <= 1);
        let entry = row
            .as_ref()
            .map_or(line, |row| row.get(self.column.unwrap_or(0)))
            .trim();
        if self.is_numbered {
            unnumbered(entry)
        } else {
            entry
        }
        .to_owned()
    }
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    let plan = Plan::of(source)?;
    if plan.is_headed_as_a_list {
        return Ok(Likeness::Certain);
    }
    // Names with numbers beside them are more likely grades.
    let plan = Plan {
        column: None,
        ..plan
    };
    let entries = source
        .head()?
        .lines()
        .skip(plan.skipped)
        .map(|line| plan.entry(line));
    let entries: Vec<_> = entries.filter(|entry| !entry.is_empty()).collect();
    let is_word = |entry: &&String| {
        entry
            .chars()
            .all(|c| c.is_alphabetic() || matches!(c, '\'' | '’' | '-'))
    };
    let is_short = |entry: &&String| {
        entry.split_whitespace().count() <= 4 && !entry.contains(['=', ':', '|', '\t'])
    };
    let (words, short) = (
        entries.iter().filter(is_word).count(),
        entries.iter().filter(is_short).count(),
    );
    Ok(
        if words * 10 >= entries.len() * 6 && short * 10 >= entries.len() * 8 {
            Likeness::Likely
        } else {
            Likeness::Unlike
        },
    )
}

pub fn read(source: &Source, notices: &mut Notices) -> Result<Vec<String>> {
    let (mut lines, plan, mut entries) = (source.lines()?, Plan::of(source)?, Vec::new());
    while let Some(line) = lines.next_line()? {
        let within_limits = limits::CELL
            .check(line.text.len())
            .and(limits::ROWS.check(line.number));
        within_limits.map_err(|error| error.in_file(source.name()).at_line(line.number))?;
        let entry = plan.entry(line.text);
        if line.number <= plan.skipped {
            if !entry.is_empty() {
                notices.note(
                    source.fault(line.number, format!("passed over \"{entry}\" as a heading")),
                );
            }
        } else if !entries.is_empty() || !entry.is_empty() {
            entries.push(entry);
        }
    }
    while entries.pop_if(|last| last.is_empty()).is_some() {}
    if entries.is_empty() {
        Err(Error::new("it has no words").in_file(source.name()))
    } else {
        Ok(entries)
    }
}

pub fn write(entries: &[String], out: &mut dyn Write) -> Result<()> {
    Ok(entries
        .iter()
        .try_for_each(|entry| writeln!(out, "{entry}"))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(name: &str, text: &str) -> Vec<String> {
        read(&Source::from_bytes(name, text), &mut Notices::default()).unwrap_or_default()
    }

    #[test]
    fn only_blank_lines_between_entries_are_entries() {
        assert_eq!(
            entries("list.txt", "\r\n cat \r\n\r\nCS 101\r\n\r\n \r\n"),
            ["cat", "", "CS 101"]
        );
    }

    #[test]
    fn a_spreadsheets_quotes_and_empty_cells_are_no_part_of_an_entry() {
        assert_eq!(
            entries("list.csv", "\"platypus\",,\n,,\nhippo,,\n"),
            ["platypus", "", "hippo"]
        );
    }

    #[test]
    fn numbers_bullets_headings_and_other_columns_are_no_part_of_a_list() {
        for (name, text) in [
            ("list.txt", "Spelling list\n\n1. elephants\n2) cat\n"),
            ("list.txt", "- elephants\n•\tcat\n"),
            ("list.csv", "Word\nelephants\ncat\n"),
            (
                "list.csv",
                "Week 2,,\nNo,Word,Points\n1,elephants,14\n2,cat,5\n",
            ),
        ] {
            assert_eq!(entries(name, text), ["elephants", "cat"], "{text}");
            assert!(
                likeness(&Source::from_bytes(name, text)).unwrap() >= Likeness::Likely,
                "{text}"
            );
        }
        assert_eq!(
            entries("list.csv", "1,elephants\n2,cat\n"),
            ["elephants", "cat"]
        );
    }

    #[test]
    fn an_entry_that_only_looks_like_a_heading_or_a_number_stays() {
        assert_eq!(
            entries("list.txt", "word\n1. Mai\ncat\n"),
            ["word", "1. Mai", "cat"]
        );
        assert_eq!(entries("list.csv", "cat\nword\n"), ["cat", "word"]);
    }

    #[test]
    fn no_file_panics_or_gives_more_entries_than_lines() {
        for text in crate::subjects::words::jumbles(
            &[
                "Word", "é", " ", "\n", "\n", "\"", "(", ")", ",", "-", "1", ".",
            ],
            1000,
        ) {
            assert!(entries("list.csv", &text).len() <= text.lines().count());
        }
    }
}
