//! Makes text fit to stand in a table's cell.

use crate::report::cell::Cell;
use crate::report::control::harmless;
use crate::report::format::Format;

pub fn cell_text(cell: &Cell, format: Format) -> String {
    escape(&cell.for_people(), format)
}

/// Only a bordered table can hold a line break within a cell.
pub fn escape(text: &str, format: Format) -> String {
    let text = harmless(text);
    match format {
        Format::Table => text.replace('\t', " "),
        Format::Markdown => escape_markdown(&text),
        _ => text.replace(['\t', '\n'], " "),
    }
}

pub fn escape_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '<' | '>' | '&' | '~' => {
                escaped.push('\\');
                escaped.push(character);
            }
            '\n' | '\t' => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}
