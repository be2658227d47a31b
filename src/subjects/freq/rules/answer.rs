//! The rows that a pupil's table of counts must have.

use crate::subjects::freq::model::{Tally, Unit};
use crate::subjects::marking::{ExpectedRow, Need};

/// With `top`, only that many of the most frequent items were asked for.
pub fn expected_rows(tally: &Tally, top: Option<usize>) -> Vec<ExpectedRow> {
    // Which of the items that tie for last place a pupil lists is the pupil's choice.
    let mut highest_optional_count = None;
    if let Some(top) = top
        && let Some(&(_, first_left_out)) = tally.by_count().get(top)
    {
        highest_optional_count = Some(first_left_out);
    }

    let mut rows = Vec::new();
    for (item, count) in tally.in_usual_order() {
        // The exercise asks for A to Z.
        let is_other_letter = tally.unit() == Unit::Letters && !item.is_ascii();
        let is_below_top = highest_optional_count.is_some_and(|highest| count <= highest);
        let need = if is_other_letter || is_below_top {
            Need::Optional
        } else {
            Need::Required
        };
        rows.push(ExpectedRow {
            item: item.to_owned(),
            value: count,
            need,
        });
    }
    rows
}
