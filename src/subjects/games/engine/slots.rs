//! The runs of squares that a play could fill, with all that can be known of them before seeing a rack.

use super::anagrams::{Key, with_letter};
use super::cross_checks::CrossChecks;
use crate::subjects::games::board::{Board, SIZE, premiums};
use crate::subjects::games::play::BINGO_BONUS;
use crate::subjects::games::tiles::RACK_SIZE;

/// A number for each tile of a rack, largest first, padded with zeros to the width of a vector register.
pub type Lanes = [i16; 8];

/// The most that tiles of these values can score on squares of these weights: the largest on the largest.
pub fn best_total(weights: &Lanes, values: &Lanes) -> i32 {
    weights
        .iter()
        .zip(values)
        .map(|(&weight, &value)| i32::from(weight) * i32::from(value))
        .sum()
}

fn with_inserted(lanes: Lanes, new: i16) -> Lanes {
    let mut shifted = [i16::MAX; 8];
    shifted[1..].copy_from_slice(&lanes[..7]);
    std::array::from_fn(|lane| lanes[lane].max(shifted[lane].min(new)))
}

#[derive(Debug, Clone, Copy)]
pub struct Slot {
    /// How many times each new tile's value counts.
    pub weights: Lanes,
    /// The key of the tiles played through.
    pub through: Key,
    /// What is scored whichever tiles are laid: the tiles already there, and any bonus.
    pub fixed: i16,
    /// The squares that get a tile.
    pub laid: u16,
    pub line: u8,
    pub start: u8,
    pub length: u8,
    pub tiles: u8,
}

/// Replaces `slots` with those of one line.
pub fn find(board: &Board, checks: &CrossChecks, line: usize, slots: &mut Vec<Slot>) {
    slots.clear();
    let (tiles, anchors, crossed) = (board.line(line), board.anchors(line), board.crossed(line));
    let (allowed, premiums) = (&checks.allowed[line], premiums(line));
    let by_letter = premiums.map(|premium| premium.letter_factor() as i16);
    let by_word = premiums.map(|premium| premium.word_factor() as i16);
    for start in
        (0..SIZE).filter(|&start| anchors >> start != 0 && tiles.filled << 1 >> start & 1 == 0)
    {
        let first_anchor = start + (anchors >> start).trailing_zeros() as usize;
        if (anchors | tiles.filled) >> start & ((1 << RACK_SIZE) - 1) == 0
            || allowed[first_anchor] == 0
        {
            continue;
        }
        let (mut laid, mut count, mut through, mut through_points, mut cross_points) =
            (0, 0, 0, 0, 0);
        let (mut factor, mut weights) = (1, Lanes::default());
        // For each new tile, its letter premium and the weight that it has in its cross-word.
        let (mut in_main, mut in_cross) = (Lanes::default(), Lanes::default());
        for place in start..SIZE {
            if let Some(tile) = tiles.get(place) {
                through = with_letter(through, tile.letter());
                through_points += tile.points() as i16;
            } else if count == RACK_SIZE || allowed[place] == 0 {
                break;
            } else {
                let (by_letter, by_word) = (by_letter[place], by_word[place]);
                if by_word > 1 {
                    factor *= by_word;
                    let each = in_main
                        .iter()
                        .zip(in_cross)
                        .take(count)
                        .map(|(main, cross)| main * factor + cross);
                    weights = each.fold(Lanes::default(), with_inserted);
                }
                (in_main[count], in_cross[count]) = (
                    by_letter,
                    by_letter * by_word * (crossed >> place & 1) as i16,
                );
                weights = with_inserted(weights, by_letter * factor + in_cross[count]);
                cross_points += checks.points[line][place] * by_word;
                laid |= 1 << place;
                count += 1;
            }
            if laid & anchors != 0 && place > start && tiles.filled >> (place + 1) & 1 == 0 {
                let bonus = if count == RACK_SIZE {
                    BINGO_BONUS as i16
                } else {
                    0
                };
                slots.push(Slot {
                    weights,
                    through,
                    fixed: through_points * factor + cross_points + bonus,
                    laid: laid as u16,
                    line: line as u8,
                    start: start as u8,
                    length: (place + 1 - start) as u8,
                    tiles: count as u8,
                });
            }
        }
    }
}
