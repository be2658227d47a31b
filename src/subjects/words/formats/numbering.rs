//! The numbers, letters and bullets that people put before the items of a list.

const BULLETS: [char; 5] = ['-', '*', '•', '◦', '·'];

/// A line without its number, letter or bullet, if it has one.
pub fn unnumbered(line: &str) -> &str {
    let rest = after_number(line)
        .or_else(|| after_letter(line))
        .or_else(|| after_bullet(line));
    rest.map_or(line, str::trim_start)
}

/// What follows `1.`, `1)` or `(1)`. There need be no space, but `1.5` is no item.
fn after_number(line: &str) -> Option<&str> {
    let label = line.strip_prefix('(').unwrap_or(line);
    let after_digits = label.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.len() == label.len() {
        return None;
    }
    after_digits
        .strip_prefix(['.', ')'])
        .filter(|rest| rest.starts_with(|c: char| c.is_alphabetic() || c.is_whitespace()))
}

/// What follows `a)` or `(a)`.
fn after_letter(line: &str) -> Option<&str> {
    let label = line.strip_prefix('(').unwrap_or(line);
    label
        .strip_prefix(|c: char| c.is_ascii_alphabetic())?
        .strip_prefix(')')?
        .strip_prefix([' ', '\t'])
}

fn after_bullet(line: &str) -> Option<&str> {
    line.strip_prefix(BULLETS)?.strip_prefix([' ', '\t'])
}
