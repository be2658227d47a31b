//! A text's lines, without its comments and decoration.

use super::block::TypedLine;
use super::pieces::before;
use super::python;

const COMMENT_MARKS: [&str; 3] = [" # ", "\t#", " //"];
const BULLETS: [&str; 3] = ["- ", "* ", "• "];
const TAB_WIDTH: usize = 8;

/// The lines that have something on them.
pub fn typed_lines(text: &str) -> Vec<TypedLine> {
    let mut lines = Vec::new();
    let mut follows_a_gap = true;
    for (number, line) in (1..).zip(text.lines()) {
        let text = line.trim();
        if is_aside(text) {
            follows_a_gap |= !text.contains(char::is_alphanumeric);
            continue;
        }
        let text = without_list_mark(without_comment(text));
        lines.push(TypedLine {
            number,
            indent: indent_of(line),
            text: without_cell_marks(text),
            follows_a_gap,
        });
        follows_a_gap = false;
    }
    lines
}

/// Whether a line says nothing about any shape.
pub fn is_aside(line: &str) -> bool {
    let is_blank_or_ruled = line
        .chars()
        .all(|c| c.is_whitespace() || "-=_*~,;|\"".contains(c));
    let is_a_comment = line.starts_with(['#', ';']) || line.starts_with("//");
    is_blank_or_ruled || is_a_comment || python::is_setting_up(line)
}

fn indent_of(line: &str) -> usize {
    let spaces = line.chars().take_while(|c| c.is_whitespace());
    spaces.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum()
}

fn without_comment(mut text: &str) -> &str {
    for mark in COMMENT_MARKS {
        text = before(text, mark);
    }
    text
}

/// Without a bullet, or a number such as `1.` or `1)`.
fn without_list_mark(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_digits.len() < text.len();
    let marks: &[&str] = if is_numbered { &[". ", ") "] } else { &BULLETS };
    marks
        .iter()
        .find_map(|mark| after_digits.strip_prefix(mark))
        .unwrap_or(text)
}

/// Without a spreadsheet's quotes, or the separators of its empty cells.
fn without_cell_marks(text: &str) -> String {
    let text = text.trim_matches([',', ';', '|', '\t', ' ']);
    // Logo's own quote mark opens a word and never closes it, so it is at neither end of a line.
    let is_quoted = text.starts_with(['"', '\'']) || text.ends_with('"');
    if is_quoted && python::call(text).is_none() {
        text.replace(['"', '\''], "")
    } else {
        text.into()
    }
}
