//! Lists, counts and names as they are written in a message.

use std::fmt::Display;

/// The shell takes a word that starts with one of these for the start of a quotation.
const OPENING_QUOTES: [char; 5] = ['"', '\'', '“', '‘', '„'];

/// "a, b and c", or with another conjunction.
pub fn listed(items: &[impl Display], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.to_string(),
        [others @ .., last] => {
            let others: Vec<String> = others.iter().map(ToString::to_string).collect();
            format!("{} {conjunction} {last}", others.join(", "))
        }
    }
}

/// "1 student", "1,200 dictionaries".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    if count == "1" {
        return format!("1 {noun}");
    }
    format!("{count} {}", plural(noun))
}

fn plural(noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        return format!("{stem}ies");
    }
    if noun.ends_with(['s', 'x']) || noun.ends_with("ch") {
        return format!("{noun}es");
    }
    format!("{noun}s")
}

/// A whole number with commas between its thousands. One with a sign or a fraction is left as it
/// is.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text;
    }
    let mut ungrouped = text.len();
    while ungrouped > 3 {
        ungrouped -= 3;
        text.insert(ungrouped, ',');
    }
    text
}

/// A word as it must be typed in a command: in quotes if it needs them.
pub fn quoted(word: &str) -> String {
    let needs_quotes =
        word.is_empty() || word.contains(char::is_whitespace) || word.starts_with(OPENING_QUOTES);
    if !needs_quotes {
        return word.to_owned();
    }
    format!("\"{}\"", word.replace('"', "\"\""))
}
