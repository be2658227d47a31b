//! The index: on each line a key, an offset and a length, with tabs between.

use std::ops::Range;

use crate::base::error::Result;
use crate::base::limits;
use crate::files::Source;

/// The numbers are in base 64, the most significant digit first.
pub const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Default)]
pub struct DictdIndex {
    /// The bytes of the entry that holds the dictionary's title.
    pub title: Option<Range<usize>>,
    /// Each entry once, in the order of the body.
    pub entries: Vec<EntryPlace>,
}

pub struct EntryPlace {
    pub bytes: Range<usize>,
    pub line_in_index: usize,
}

impl DictdIndex {
    /// Every range that it gives lies within the body.
    pub fn read(source: &Source, body_length: usize) -> Result<Self> {
        let mut index = Self::default();
        let mut lines = source.lines()?;
        while let Some(line) = lines.next_line()? {
            if line.text.trim().is_empty() {
                continue;
            }
            let Some((key, bytes)) = parse_line(line.text) else {
                return Err(source.fault(line.number, "this is not a key, an offset and a length"));
            };
            if bytes.end > body_length {
                let cause = "this entry lies beyond the end of the .dict file";
                return Err(source.fault(line.number, cause));
            }
            limits::ROWS.check(index.entries.len())?;
            limits::CELL
                .check(bytes.len())
                .map_err(|error| error.at_line(line.number))?;

            if !is_about_the_dictionary(key) {
                index.entries.push(EntryPlace {
                    bytes,
                    line_in_index: line.number,
                });
            } else if key.ends_with("short") {
                index.title = Some(bytes);
            }
        }

        // Several keys may lead to one entry.
        let entries = &mut index.entries;
        entries.sort_unstable_by_key(|at| (at.bytes.start, at.bytes.end, at.line_in_index));
        entries.dedup_by_key(|at| at.bytes.start);
        Ok(index)
    }
}

/// `00-database-short`, `00databaseinfo` and the like are not words.
fn is_about_the_dictionary(key: &str) -> bool {
    key.starts_with("00database") || key.starts_with("00-database")
}

/// A key, and the bytes of its entry.
pub fn parse_line(line: &str) -> Option<(&str, Range<usize>)> {
    let mut cells = line.split('\t');
    let key = cells.next()?;
    let start = parse_number(cells.next()?)?;
    let length = parse_number(cells.next()?.trim_end())?;
    Some((key, start..start.checked_add(length)?))
}

fn parse_number(digits: &str) -> Option<usize> {
    if digits.is_empty() {
        return None;
    }
    let mut number: usize = 0;
    for digit in digits.bytes() {
        let value = memchr::memchr(digit, DIGITS)?;
        number = number.checked_mul(DIGITS.len())?.checked_add(value)?;
    }
    Some(number)
}
