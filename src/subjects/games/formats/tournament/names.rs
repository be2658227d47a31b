//! Players' names, in files where only a space divides a name from the numbers after it.

use crate::base::names;

/// Some files put a member's number after the name: `Oakes, Nia:XT001234`.
pub fn usual_name(written: &str) -> String {
    let name = match written.split_once(':') {
        Some((name, number)) if !name.trim().is_empty() && number.contains(char::is_numeric) => {
            name
        }
        _ => written,
    };
    match name.split_once(',') {
        Some((last, first)) if !first.contains(',') && !last.trim().is_empty() => {
            names::tidy(&format!("{first} {last}"))
        }
        _ => names::tidy(name),
    }
}

pub(super) fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    word == "+" || (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The name, which is the first word and any more that are not numbers, and the words after it.
pub(super) fn split_off_name(text: &str) -> (String, Vec<&str>) {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let first_number = words.iter().skip(1).position(|word| is_number(word));
    let rest = words.split_off(first_number.map_or(words.len(), |index| index + 1));
    (words.join(" "), rest)
}

/// A name that will be read back whole: `Table 1` becomes `Table_1`.
pub(super) fn written_name(name: &str) -> String {
    let mut written = String::new();
    for word in name.replace(';', "_").split_whitespace() {
        // At the start of a line, these begin a comment and a division.
        if written.is_empty() && word.starts_with(['#', '*']) {
            written.push('_');
        } else if !written.is_empty() {
            written.push(if is_number(word) { '_' } else { ' ' });
        }
        written.push_str(word);
    }
    written
}
