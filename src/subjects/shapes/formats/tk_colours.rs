//! The colour names of Tk, which Python's turtle uses.

use crate::picture::Rgb;

/// A name and a code on each line.
pub const TABLE: &str = include_str!("../../../../data/shapes/tk-colours.txt");

/// Reads a name, in any case and with any spaces, or `#rrggbb` or `#rgb`.
pub fn colour(text: &str) -> Option<Rgb> {
    if text.starts_with('#') {
        return text.parse().ok();
    }
    let wanted = text.to_lowercase().replace(' ', "");
    let mut rows = TABLE.lines().filter_map(|line| line.split_once(' '));
    let (_, code) = rows.find(|(name, _)| *name == wanted)?;
    code.parse().ok()
}
