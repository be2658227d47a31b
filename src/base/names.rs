//! Matching the names that people type, and wording lists and counts of them.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::error::{Error, Result};

/// A name as it is stored: composed, with single spaces and none at the ends.
pub fn tidy(name: &str) -> String {
    let spaced = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if spaced.is_ascii() {
        spaced
    } else {
        spaced.nfc().collect()
    }
}

/// Tidies a name that is about to be given to something, which must not be blank.
pub fn given(what: &str, name: &str) -> Result<String> {
    let name = tidy(name);
    if name.is_empty() {
        Err(Error::new(format!("the {what}'s name is empty")))
    } else {
        Ok(name)
    }
}

/// Two names are the same when their keys are: case, spacing, width and the kind of apostrophe don't count.
pub fn key(name: &str) -> String {
    let lower = tidy(name).to_lowercase();
    if lower.is_ascii() {
        lower
    } else {
        narrow(&lower)
            .replace(['’', '‘', 'ʼ'], "'")
            .replace('ς', "σ")
    }
}

/// With the full-width letters, digits and signs of East Asian keyboards made plain.
pub fn narrow(text: &str) -> Cow<'_, str> {
    let plain = |c: char| {
        if ('！'..='～').contains(&c) {
            char::from((u32::from(c) - 0xfee0) as u8)
        } else {
            c
        }
    };
    if text.is_ascii() {
        text.into()
    } else {
        text.chars().map(plain).collect()
    }
}

pub fn without_accents(text: &str) -> String {
    text.nfd()
        .filter(|&c| !is_combining_mark(c))
        .nfc()
        .collect()
}

/// Whether a whole name fits a pattern, where `*` is any run of characters and `?` is one.
pub fn fits(pattern: &str, name: &str) -> bool {
    let (pattern, name): (Vec<char>, Vec<char>) =
        (key(pattern).chars().collect(), key(name).chars().collect());
    let (mut p, mut n, mut last_star) = (0, 0, None);
    while n < name.len() {
        match (pattern.get(p), last_star) {
            (Some('*'), _) => (last_star, p) = (Some((p + 1, n)), p + 1),
            (Some(&c), _) if c == '?' || c == name[n] => (p, n) = (p + 1, n + 1),
            (_, Some((after, start))) => {
                (last_star, p, n) = (Some((after, start + 1)), after, start + 1)
            }
            _ => return false,
        }
    }
    pattern[p..].iter().all(|&c| c == '*')
}

/// Up to three candidates that a person may have meant, the likeliest first.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Vec<String> {
    let typed = without_accents(&key(typed));
    let length = typed.chars().count();
    if length > 200 {
        return Vec::new();
    }
    let mut near = Vec::new();
    for candidate in candidates {
        let plain = without_accents(&key(candidate.as_ref()));
        let whole = strsim::osa_distance(&typed, &plain);
        let by_word = plain
            .split(' ')
            .map(|word| strsim::osa_distance(&typed, word))
            .min()
            .unwrap_or(whole);
        let distance = whole.min(by_word);
        if distance <= (length + 1) / 3 || (length >= 3 && plain.contains(&typed)) {
            near.push((distance, whole, candidate.as_ref().to_owned()));
        }
    }
    near.sort();
    near.dedup();
    near.into_iter().take(3).map(|(_, _, name)| name).collect()
}

/// "there is no student named X", with the nearest names as a hint.
pub fn unknown<S: AsRef<str>>(
    what: &str,
    typed: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Error {
    suggest(
        Error::new(format!("there is no {what} named \"{typed}\"")),
        typed,
        candidates,
    )
}

/// Adds "did you mean" to an error, if any candidate is near.
pub fn suggest<S: AsRef<str>>(
    error: Error,
    typed: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Error {
    let near: Vec<String> = nearest(typed, candidates)
        .iter()
        .map(|name| format!("\"{name}\""))
        .collect();
    if near.is_empty() {
        error
    } else {
        error.hint(format!("did you mean {}?", listed(&near, "or")))
    }
}

/// "a, b and c", or with another conjunction.
pub fn listed(items: &[impl Display], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.to_string(),
        [most @ .., last] => {
            format!(
                "{} {conjunction} {last}",
                most.iter()
                    .map(ToString::to_string)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
    }
}

/// "1 student", "1,200 dictionaries".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = match noun.strip_suffix('y') {
        _ if count == "1" => noun.to_owned(),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("ch") => format!("{noun}es"),
        _ => format!("{noun}s"),
    };
    format!("{} {plural}", grouped(&count))
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        (1..text.len())
            .rev()
            .skip(2)
            .step_by(3)
            .for_each(|at| text.insert(at, ','));
    }
    text
}

/// A word as it must be typed in a command: in quotes if it needs them.
pub fn quoted(word: &str) -> String {
    if word.is_empty()
        || word.contains(char::is_whitespace)
        || word.starts_with(['"', '\'', '“', '‘', '„'])
    {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        word.to_owned()
    }
}

/// Without regard to case, and with `hw2` before `hw10`.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (usize, String)> {
        let mut rest = text;
        std::iter::from_fn(move || {
            let is_number = rest.chars().next()?.is_ascii_digit();
            let (run, after) = rest.split_at(
                rest.find(|c: char| c.is_ascii_digit() != is_number)
                    .unwrap_or(rest.len()),
            );
            rest = after;
            let digits = run.trim_start_matches('0');
            Some(if is_number {
                (digits.len(), digits.to_owned())
            } else {
                (usize::MAX, without_accents(&run.to_lowercase()))
            })
        })
    }
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_composition_and_apostrophes_do_not_tell_names_apart() {
        assert_eq!(key("  ZOE\u{308}  O’Brien "), key("zoë o'brien"));
        assert_eq!(key("Ｑｕｉｚ １"), key("quiz 1"));
        assert_ne!(key("Zoe"), key("Zoë"));
    }

    #[test]
    fn patterns_cover_the_whole_name() {
        assert!(
            fits("hw*", "HW 12")
                && fits("*z ?", "Quiz 1")
                && fits("a*b*c", "aXbXbc")
                && fits("*", "")
        );
        assert!(!fits("hw", "hw 1") && !fits("a*b", "abc") && !fits("?", ""));
    }

    #[test]
    fn near_names_come_from_slips_and_from_parts() {
        let roster = ["Moe Howard", "Larry Fine", "Curly Howard"];
        assert_eq!(nearest("lary", roster), ["Larry Fine"]);
        assert_eq!(nearest("howard", roster), ["Moe Howard", "Curly Howard"]);
        assert!(nearest("Shemp", roster).is_empty());
    }

    #[test]
    fn counts_read_as_english() {
        let said = [
            counted(1, "day"),
            counted(2, "day"),
            counted(1_234_567, "entry"),
            counted(100, "match"),
        ];
        assert_eq!(
            said,
            ["1 day", "2 days", "1,234,567 entries", "100 matches"]
        );
    }
}
