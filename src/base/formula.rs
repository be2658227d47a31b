//! Keeping text from being run as a formula by a spreadsheet, and taking the guard off again.

use std::borrow::Cow;

/// Apostrophes are looked past so that guarding can always be reversed.
fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' '])
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
}

pub fn guard(text: &str) -> Cow<'_, str> {
    if looks_like_a_formula(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Also reads `="007"`, the other way in which exports keep a cell as text.
pub fn unguard(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'\'', ..] if looks_like_a_formula(&cell[1..]) => &cell[1..],
        [b'=', b'"', inner @ .., b'"'] if !inner.contains(&b'"') => &cell[2..cell.len() - 1],
        _ => cell,
    }
}
