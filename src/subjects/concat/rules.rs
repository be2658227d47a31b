//! What a line of a manifest may mean, before any file is looked for.

use crate::base::names;

/// What a spreadsheet would head a column of names with.
const COLUMN_HEADINGS: [&str; 6] = [
    "file",
    "files",
    "filename",
    "filenames",
    "file name",
    "file names",
];
const BULLETS: [&str; 5] = ["-", "*", "•", ".", ")"];

/// A line less the quotes, and the empty cells, that a spreadsheet or "Copy as path" puts round a
/// name.
pub fn bare_name(line: &str) -> &str {
    line.trim_end_matches([',', ';', ' ', '\t'])
        .trim_matches(['"', '\'', '“', '”'])
        .trim()
}

/// The names that a line may hold, with the most literal first.
pub fn possible_names(line: &str) -> Vec<&str> {
    let mut names = vec![line];
    let bare = bare_name(line);
    if bare != line {
        names.push(bare);
    }
    if let Some(name) = after_list_marker(line) {
        names.push(name);
    }
    names
}

/// What follows a bullet, or a number such as `1.` or `2)`. Bare digits may be a part of the name.
fn after_list_marker(line: &str) -> Option<&str> {
    let (marker, rest) = line.split_once([' ', '\t'])?;
    let bullet = marker.trim_start_matches(|c: char| c.is_ascii_digit());
    if !BULLETS.contains(&bullet) {
        return None;
    }
    Some(bare_name(rest.trim_start()))
}

/// Whether a line that names no file is a comment or a heading, and so is not a missing part.
pub fn is_remark(line_number: usize, line: &str) -> bool {
    let bare = bare_name(line);
    if line.starts_with('#') || bare.ends_with(':') {
        return true;
    }
    line_number == 1 && COLUMN_HEADINGS.contains(&names::key(bare).as_str())
}
