//! Keeping text from being run as a formula by a spreadsheet, and taking the guard off again.

use std::borrow::Cow;

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Puts an apostrophe before text that a spreadsheet would run.
pub fn guard(text: &str) -> Cow<'_, str> {
    if looks_like_a_formula(text) {
        Cow::Owned(format!("'{text}"))
    } else {
        Cow::Borrowed(text)
    }
}

/// Undoes [`guard`]. Also reads `="007"`, the other way in which exports keep a cell as text.
pub fn unguard(cell: &str) -> &str {
    if let Some(guarded) = cell.strip_prefix('\'')
        && looks_like_a_formula(guarded)
    {
        return guarded;
    }
    if let Some(rest) = cell.strip_prefix("=\"")
        && let Some(text) = rest.strip_suffix('"')
        && !text.contains('"')
    {
        return text;
    }
    cell
}

/// `'=1` counts too. If it got no second apostrophe, [`unguard`] would take off its own.
fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' '])
        .starts_with(FORMULA_STARTS)
}
