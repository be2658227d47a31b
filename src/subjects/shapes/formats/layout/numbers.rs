//! Amounts as Logo spells them, from a file that may write `10,5` or `1.200`.

use super::block::Block;
use super::pieces::pieces;
use super::words::{Takes, command};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::Result;

/// The decimal mark that the distances and angles show.
pub fn decimal_mark(blocks: &[Block]) -> Mark {
    let mut mark = Mark::Unknown;
    for line in blocks.iter().flat_map(|block| &block.lines) {
        if !line.text.contains([',', '.']) {
            continue;
        }
        for pair in pieces(&line.text).windows(2) {
            if takes_one_number(&pair[0]) {
                mark = mark.seeing(&pair[1]);
            }
        }
    }
    mark
}

fn takes_one_number(word: &str) -> bool {
    command(word).is_some_and(|found| matches!(found.takes, Takes::Distance | Takes::Angle))
}

/// Anything but a number is left alone.
pub fn in_logos_spelling(amount: String, mark: Mark) -> Result<String> {
    let is_spelt_so = mark != Mark::Comma && !amount.contains(',');
    let is_a_number = amount
        .chars()
        .all(|c| c.is_ascii_digit() || "-,.".contains(c));
    if is_spelt_so || !is_a_number {
        return Ok(amount);
    }
    let (number, _) = Decimal::parse(&amount, mark).map_err(|fault| fault.about(&amount))?;
    Ok(number.to_f64().to_string())
}
