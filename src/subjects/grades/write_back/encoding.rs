//! Putting edited lines back into a file's own encoding and line ends. A line that was not edited
//! keeps its bytes.

use encoding_rs::Encoding;

use crate::base::error::{Error, Result};
use crate::files::VerbatimText;
use crate::subjects::grades::formats::Page;

/// The longest comes first, as it starts with a shorter one.
const LINE_ENDS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];
const NATIVE_LINE_END: &str = if cfg!(windows) { "\r\n" } else { "\n" };
const DOS_END_OF_FILE: char = '\x1a';

struct EndedLine {
    text: String,
    /// Empty for a last line that has no end.
    end: &'static str,
}

/// The file's new bytes. `old` is what `bytes` read as, and `new` is the same after editing.
pub fn encode(
    bytes: &[u8],
    given: Option<&'static Encoding>,
    old: &Page,
    new: &Page,
) -> Result<Vec<u8>> {
    let file = VerbatimText::decode(bytes, given)?;
    let original = split_lines(file.text.trim_end_matches(DOS_END_OF_FILE));
    if original.len() != old.lines.len() {
        return Err(Error::new("its line ends are too irregular to keep"));
    }
    let usual_end = match original.first() {
        Some(first) if !first.end.is_empty() => first.end,
        _ => NATIVE_LINE_END,
    };
    let lacks_last_end = original.last().is_some_and(|last| last.end.is_empty());

    let mut lines = apply_edits(original, old, new, usual_end);
    insert_added(&mut lines, &new.added, usual_end);
    if lacks_last_end && let Some(last) = lines.last_mut() {
        last.end = "";
    }

    let mut text = String::new();
    for line in &lines {
        text.push_str(&line.text);
        text.push_str(line.end);
    }
    file.encode_alike(&text)
}

fn split_lines(mut rest: &str) -> Vec<EndedLine> {
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let length = rest.find(['\r', '\n']).unwrap_or(rest.len());
        let (text, after) = rest.split_at(length);
        let end = LINE_ENDS
            .into_iter()
            .find(|end| after.starts_with(end))
            .unwrap_or_default();
        lines.push(EndedLine {
            text: text.to_owned(),
            end,
        });
        rest = &after[end.len()..];
    }
    lines
}

/// The lines that were not removed, each with its new text if it was edited, and each with an end.
fn apply_edits(
    original: Vec<EndedLine>,
    old: &Page,
    new: &Page,
    usual_end: &'static str,
) -> Vec<EndedLine> {
    let edits = old.lines.iter().zip(&new.lines);
    let mut lines = Vec::new();
    for (mut line, (before, after)) in original.into_iter().zip(edits) {
        let Some(text) = after else {
            continue;
        };
        if line.end.is_empty() {
            line.end = usual_end;
        }
        if after != before {
            line.text = text.replace('\n', line.end);
        }
        lines.push(line);
    }
    lines
}

/// New lines go last, but before any blank ones.
fn insert_added(lines: &mut Vec<EndedLine>, added: &[String], end: &'static str) {
    let last_filled = lines.iter().rposition(|line| !is_blank(&line.text));
    let place = last_filled.map_or(0, |last| last + 1);
    let added = added.iter().map(|text| EndedLine {
        text: text.replace('\n', end),
        end,
    });
    lines.splice(place..place, added);
}

/// A row of empty cells, such as `,,,`, is blank too.
fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || c == ',' || c == ';')
}
