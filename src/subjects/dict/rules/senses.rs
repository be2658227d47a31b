//! Numbered senses: `1) Tor, 2) Tür`.

/// The ways of numbering senses, each with its first nine marks.
const NUMBERINGS: [&str; 6] = [
    "1) 2) 3) 4) 5) 6) 7) 8) 9)",
    "1. 2. 3. 4. 5. 6. 7. 8. 9.",
    "1.) 2.) 3.) 4.) 5.) 6.) 7.) 8.) 9.)",
    "(1) (2) (3) (4) (5) (6) (7) (8) (9)",
    "a) b) c) d) e) f) g) h) i)",
    "① ② ③ ④ ⑤ ⑥ ⑦ ⑧ ⑨",
];

/// The senses without their numbers. None unless the text counts from 1 to at least 2.
pub fn numbered(text: &str) -> Option<Vec<&str>> {
    if !text.starts_with(['1', '(', 'a', '①']) {
        return None;
    }
    NUMBERINGS
        .iter()
        .find_map(|marks| split_at_marks(text, marks))
}

fn split_at_marks<'a>(text: &'a str, marks: &str) -> Option<Vec<&'a str>> {
    let mut marks = marks.split(' ');
    let mut rest = after_mark(text, marks.next()?)?;
    let mut senses = Vec::new();
    for mark in marks {
        let mut starts = rest.match_indices(mark).map(|(start, _)| start);
        let Some(start) = starts.find(|&start| is_a_mark_at(rest, start, mark)) else {
            break;
        };
        senses.push(tidied(&rest[..start]));
        rest = &rest[start + mark.len()..];
    }
    senses.push(tidied(rest));
    (senses.len() > 1).then_some(senses)
}

fn is_a_mark_at(text: &str, start: usize, mark: &str) -> bool {
    text[..start].ends_with([' ', ',', ';', '\n']) && after_mark(&text[start..], mark).is_some()
}

/// `1.5` and `1.)` do not start with `1.`
fn after_mark<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(mark)?;
    (!rest.starts_with(|c: char| c.is_ascii_digit() || c == ')')).then_some(rest)
}

fn tidied(sense: &str) -> &str {
    sense.trim().trim_end_matches([',', ';']).trim_end()
}

/// One sense without a number such as `2)`, which can be nothing else.
pub fn without_sure_number(sense: &str) -> &str {
    let after_digits = sense.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.strip_prefix('.').unwrap_or(after_digits);
    match rest.strip_prefix(')') {
        Some(rest) if after_digits != sense && !rest.trim().is_empty() => rest.trim_start(),
        _ => sense,
    }
}

/// `2. Tür` may be a second sense, or be like `2. Mai`.
pub fn may_have_a_number(sense: &str) -> bool {
    matches!(sense.as_bytes(), [b'1'..=b'9', b'.', b' ', ..])
}
