//! The board, kept both as rows and as columns so that a play across and a play down are the same problem.

use std::fmt::{self, Display};
use std::ops::Range;

use super::tiles::{Tile, Tiles};
use crate::base::error::{Error, Result};
use crate::subjects::words::graph::bits;

pub const SIZE: usize = 15;
/// Lines 0 to 14 are the rows, and 15 to 29 the columns.
pub const LINES: usize = 2 * SIZE;
pub const CENTRE: usize = SIZE / 2;
/// A set of a line's squares has a bit for each.
pub const WHOLE_LINE: u32 = (1 << SIZE) - 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Premium {
    None,
    DoubleLetter,
    TripleLetter,
    DoubleWord,
    TripleWord,
}

impl Premium {
    pub fn letter_factor(self) -> i32 {
        [1, 2, 3, 1, 1][self as usize]
    }

    pub fn word_factor(self) -> i32 {
        [1, 1, 1, 2, 3][self as usize]
    }
}

/// The layout is symmetric, so a column's premiums are those of the row with the same number.
static PREMIUMS: [[Premium; SIZE]; SIZE] = {
    const QUARTER: [&[u8; 8]; 8] = [
        b"W..l...W",
        b".w...L..",
        b"..w...l.",
        b"l..w...l",
        b"....w...",
        b".L...L..",
        b"..l...l.",
        b"W..l...w",
    ];
    let mut premiums = [[Premium::None; SIZE]; SIZE];
    let mut square = 0;
    while square < SIZE * SIZE {
        let (row, column) = (square / SIZE, square % SIZE);
        premiums[row][column] =
            match QUARTER[CENTRE - row.abs_diff(CENTRE)][CENTRE - column.abs_diff(CENTRE)] {
                b'l' => Premium::DoubleLetter,
                b'L' => Premium::TripleLetter,
                b'w' => Premium::DoubleWord,
                b'W' => Premium::TripleWord,
                _ => Premium::None,
            };
        square += 1;
    }
    premiums
};

pub fn premiums(line: usize) -> &'static [Premium; SIZE] {
    &PREMIUMS[line % SIZE]
}

/// The set of the squares in a range.
pub fn squares(range: Range<usize>) -> u32 {
    (1 << range.end) - (1 << range.start)
}

pub fn places(set: u32) -> impl Iterator<Item = usize> {
    bits(set).map(usize::from)
}

/// A square and a direction: `8D` runs across from row 8, column D, and `D8` runs down from there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    pub line: usize,
    pub place: usize,
}

impl Spot {
    pub fn parse(text: &str) -> Result<Self> {
        let column = |text: &str| match text.to_ascii_uppercase().as_bytes() {
            &[letter @ b'A'..=b'O'] => Some(usize::from(letter - b'A')),
            _ => None,
        };
        let row =
            |text: &str| (1..=SIZE).position(|row| row.to_string() == text.trim_start_matches('0'));
        let across = || {
            let (number, letter) = text.split_at_checked(text.len().checked_sub(1)?)?;
            Some(Self {
                line: row(number)?,
                place: column(letter)?,
            })
        };
        let down = || {
            let (letter, number) = text.split_at_checked(1)?;
            Some(Self {
                line: SIZE + column(letter)?,
                place: row(number)?,
            })
        };
        across().or_else(down).ok_or_else(|| {
            Error::new(format!("`{text}` is not a square"))
                .hint("rows are 1 to 15 and columns A to O; 8D runs across, and D8 runs down")
        })
    }

    pub fn runs_across(self) -> bool {
        self.line < SIZE
    }

    /// The same square in the other direction.
    pub fn turned(self) -> Self {
        Self {
            line: self.place + if self.runs_across() { SIZE } else { 0 },
            place: self.line % SIZE,
        }
    }

    pub fn row_and_column(self) -> (usize, usize) {
        let across = if self.runs_across() {
            self
        } else {
            self.turned()
        };
        (across.line, across.place)
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = self.row_and_column();
        let (row, column) = (row + 1, char::from(b'A' + column as u8));
        if self.runs_across() {
            write!(f, "{row}{column}")
        } else {
            write!(f, "{column}{row}")
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Line {
    /// Meaningful only where `filled`.
    pub tiles: [Tile; SIZE],
    pub filled: u32,
}

impl Line {
    pub fn get(&self, place: usize) -> Option<Tile> {
        (self.filled >> place & 1 == 1).then(|| self.tiles[place])
    }

    pub fn set(&mut self, place: usize, tile: Tile) {
        self.tiles[place] = tile;
        self.filled |= 1 << place;
    }

    /// The squares of the word that runs through a square, or would if a tile lay there.
    pub fn word_at(&self, place: usize) -> Range<usize> {
        let before = (self.filled << 1 << (31 - place)).leading_ones() as usize;
        place - before..place + 1 + (self.filled >> (place + 1)).trailing_ones() as usize
    }

    /// The points on the tiles that would share a word with one laid on an empty square.
    pub fn points_around(&self, place: usize) -> i32 {
        self.word_at(place)
            .filter(|&other| other != place)
            .map(|other| self.tiles[other].points())
            .sum()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Board {
    lines: [Line; LINES],
}

impl Board {
    pub fn line(&self, line: usize) -> &Line {
        &self.lines[line]
    }

    pub fn set(&mut self, spot: Spot, tile: Tile) {
        for Spot { line, place } in [spot, spot.turned()] {
            self.lines[line].set(place, tile);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines[..SIZE].iter().all(|row| row.filled == 0)
    }

    pub fn tiles(&self) -> Tiles {
        self.lines[..SIZE]
            .iter()
            .flat_map(|row| places(row.filled).map(|place| row.tiles[place].kind()))
            .collect()
    }

    /// The empty squares of a line on which a tile would also make a word the other way.
    pub fn crossed(&self, line: usize) -> u32 {
        let before = if line.is_multiple_of(SIZE) {
            0
        } else {
            self.lines[line - 1].filled
        };
        let after = if line % SIZE == SIZE - 1 {
            0
        } else {
            self.lines[line + 1].filled
        };
        (before | after) & !self.lines[line].filled
    }

    /// The empty squares of a line that touch a tile. A play must cover one. An opening runs across the centre.
    pub fn anchors(&self, line: usize) -> u32 {
        let filled = self.lines[line].filled;
        let opening = if line == CENTRE && filled == 0 && self.is_empty() {
            1 << CENTRE
        } else {
            0
        };
        (filled << 1 | filled >> 1) & !filled & WHOLE_LINE | self.crossed(line) | opening
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_has_the_standard_number_of_each_premium() {
        let count = |kind| {
            PREMIUMS
                .as_flattened()
                .iter()
                .filter(|&&premium| premium == kind)
                .count()
        };
        let kinds = [
            Premium::DoubleLetter,
            Premium::TripleLetter,
            Premium::DoubleWord,
            Premium::TripleWord,
        ];
        assert_eq!(kinds.map(count), [24, 12, 17, 8]);
    }

    #[test]
    fn row_first_runs_across_and_column_first_runs_down() {
        assert_eq!(Spot::parse("8d").unwrap(), Spot { line: 7, place: 3 });
        assert_eq!(Spot::parse("8d").unwrap().turned().to_string(), "D8");
        assert_eq!(
            Spot::parse("O15").unwrap(),
            Spot {
                line: 29,
                place: 14
            }
        );
        assert!(
            ["", "8", "P1", "16A", "0A", "é8", "8é", "+8D"]
                .iter()
                .all(|text| Spot::parse(text).is_err())
        );
    }
}
