//! How a score or a name is written into a file of the user's.

use crate::base::formula;
use crate::subjects::grades::formats::cells;
use crate::subjects::grades::model::Score;

/// How a file writes its numbers: `50`, `50.0` or `12,5`.
#[derive(Debug, Clone, Copy)]
pub(super) struct NumberStyle {
    fewest_places: usize,
    has_decimal_comma: bool,
}

impl NumberStyle {
    /// Whatever is not a number is passed over.
    pub fn of<'a>(samples: impl Iterator<Item = &'a str>) -> Self {
        let numbers: Vec<&str> = samples.filter(|text| cells::is_number(text)).collect();
        // Only a zero at the end shows that the places are fixed.
        let is_padded = numbers
            .iter()
            .any(|number| decimal_places(number) > 0 && number.ends_with('0'));
        let mut fewest_places = 0;
        if is_padded {
            let places = numbers.iter().copied().map(decimal_places);
            fewest_places = places.min().unwrap_or(0);
        }
        let has_commas = numbers.iter().any(|number| number.contains(','));
        let has_dots = numbers.iter().any(|number| number.contains('.'));
        Self {
            fewest_places,
            has_decimal_comma: has_commas && !has_dots,
        }
    }

    /// `blank` stands for no score.
    pub fn text(self, score: Score, blank: &str) -> String {
        let number = match score {
            Score::Ungraded => return blank.into(),
            Score::Missing => return "missing".into(),
            Score::Excused => return "EX".into(),
            Score::Graded(number) => format!("{number:.*}", self.fewest_places),
        };
        if self.has_decimal_comma {
            return number.replace('.', ",");
        }
        number
    }
}

fn decimal_places(number: &str) -> usize {
    let parts = number.rsplit_once(['.', ',']);
    parts.map_or(0, |(_, fraction)| fraction.len())
}

/// A name among scores: in quotes unless it is plainly a name, and never a formula.
pub(super) fn name_text(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|c| c.is_alphabetic() || " '’-.".contains(c));
    if is_plain {
        return name.to_owned();
    }
    in_double_quotes(&formula::guard(name))
}

pub(super) fn in_double_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
