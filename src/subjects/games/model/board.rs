//! The board, kept both as rows and as columns, so that a play across and a play down are the same
//! problem.
//!
//! A *line* is a row or a column. A *place* is a square's number along its line, from 0.

use std::fmt::{self, Display};
use std::ops::Range;

use super::tiles::{Tile, Tiles};
use crate::base::error::{Error, Result};
use crate::subjects::words::graph::bits;
use crate::subjects::words::tiles::TileSet;

pub const SIZE: usize = 15;
/// Lines 0 to 14 are the rows, and 15 to 29 the columns.
pub const LINES: usize = 2 * SIZE;
pub const CENTRE: usize = SIZE / 2;

/// Some of one line's squares, with a bit for each. Place 0 is the lowest.
pub type SquareSet = u32;

pub const WHOLE_LINE: SquareSet = (1 << SIZE) - 1;

#[inline]
pub fn squares_in(places: Range<usize>) -> SquareSet {
    (1 << places.end) - (1 << places.start)
}

#[inline]
pub fn has_place(squares: SquareSet, place: usize) -> bool {
    squares >> place & 1 == 1
}

/// In rising order.
#[inline]
pub fn places(squares: SquareSet) -> impl Iterator<Item = usize> {
    bits(squares).map(usize::from)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Premium {
    None,
    DoubleLetter,
    TripleLetter,
    DoubleWord,
    TripleWord,
}

// The factors are looked up and not matched, so that scoring a play does not branch on each square.
impl Premium {
    #[inline]
    pub fn letter_factor(self) -> i32 {
        [1, 2, 3, 1, 1][self as usize]
    }

    #[inline]
    pub fn word_factor(self) -> i32 {
        [1, 1, 1, 2, 3][self as usize]
    }
}

/// From the corner to the centre. The other quarters are its mirror images.
const TOP_LEFT_QUARTER: [&[u8; 8]; 8] = [
    b"W..l...W",
    b".w...L..",
    b"..w...l.",
    b"l..w...l",
    b"....w...",
    b".L...L..",
    b"..l...l.",
    b"W..l...w",
];

const fn premium_at(row: usize, column: usize) -> Premium {
    let mirrored_row = CENTRE - row.abs_diff(CENTRE);
    let mirrored_column = CENTRE - column.abs_diff(CENTRE);
    match TOP_LEFT_QUARTER[mirrored_row][mirrored_column] {
        b'l' => Premium::DoubleLetter,
        b'L' => Premium::TripleLetter,
        b'w' => Premium::DoubleWord,
        b'W' => Premium::TripleWord,
        _ => Premium::None,
    }
}

static PREMIUMS: [[Premium; SIZE]; SIZE] = {
    let mut premiums = [[Premium::None; SIZE]; SIZE];
    let mut square = 0;
    while square < SIZE * SIZE {
        let row = square / SIZE;
        let column = square % SIZE;
        premiums[row][column] = premium_at(row, column);
        square += 1;
    }
    premiums
};

/// The layout is symmetric, so a column's premiums are those of the row with the same number.
#[inline]
pub fn premiums(line: usize) -> &'static [Premium; SIZE] {
    &PREMIUMS[line % SIZE]
}

/// A square and a direction: `8D` runs across from row 8, column D, and `D8` runs down from there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    pub line: usize,
    pub place: usize,
}

impl Spot {
    pub fn parse(text: &str) -> Result<Self> {
        let spot = Self::parse_across(text).or_else(|| Self::parse_down(text));
        spot.ok_or_else(|| {
            Error::new(format!("`{text}` is not a square"))
                .hint("rows are 1 to 15 and columns A to O; 8D runs across, and D8 runs down")
        })
    }

    fn parse_across(text: &str) -> Option<Self> {
        let last = text.len().checked_sub(1)?;
        let (row, column) = text.split_at_checked(last)?;
        Some(Self {
            line: parse_row(row)?,
            place: parse_column(column)?,
        })
    }

    fn parse_down(text: &str) -> Option<Self> {
        let (column, row) = text.split_at_checked(1)?;
        Some(Self {
            line: SIZE + parse_column(column)?,
            place: parse_row(row)?,
        })
    }

    fn runs_across(self) -> bool {
        self.line < SIZE
    }

    /// The same square in the other direction.
    #[inline]
    pub fn turned(self) -> Self {
        let first_crossing_line = if self.runs_across() { SIZE } else { 0 };
        Self {
            line: first_crossing_line + self.place,
            place: self.line % SIZE,
        }
    }

    pub fn row(self) -> usize {
        if self.runs_across() {
            self.line
        } else {
            self.place
        }
    }

    pub fn column(self) -> usize {
        if self.runs_across() {
            self.place
        } else {
            self.line - SIZE
        }
    }
}

fn parse_row(text: &str) -> Option<usize> {
    let number = text.trim_start_matches('0');
    (1..=SIZE).position(|row| row.to_string() == number)
}

fn parse_column(text: &str) -> Option<usize> {
    match text.to_ascii_uppercase().as_bytes() {
        &[letter @ b'A'..=b'O'] => Some(usize::from(letter - b'A')),
        _ => None,
    }
}

pub fn column_letter(column: usize) -> char {
    char::from(b'A' + column as u8)
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = self.row() + 1;
        let column = column_letter(self.column());
        if self.runs_across() {
            write!(f, "{row}{column}")
        } else {
            write!(f, "{column}{row}")
        }
    }
}

/// A row or a column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Line {
    /// Meaningful only where `filled`.
    pub tiles: [Tile; SIZE],
    pub filled: SquareSet,
}

impl Line {
    #[inline]
    pub fn get(&self, place: usize) -> Option<Tile> {
        if has_place(self.filled, place) {
            Some(self.tiles[place])
        } else {
            None
        }
    }

    #[inline]
    pub fn set(&mut self, place: usize, tile: Tile) {
        self.tiles[place] = tile;
        self.filled |= 1 << place;
    }

    #[inline]
    pub fn clear(&mut self, place: usize) {
        self.tiles[place] = Tile::default();
        self.filled &= !(1 << place);
    }

    #[inline]
    fn has_tile_before(&self, place: usize) -> bool {
        has_place(self.filled << 1, place)
    }

    #[inline]
    pub fn has_tile_after(&self, place: usize) -> bool {
        has_place(self.filled, place + 1)
    }

    /// The places of the word that runs through a square, or would if a tile lay there.
    #[inline]
    pub fn word_at(&self, place: usize) -> Range<usize> {
        // In two steps, since one shift by 32 would overflow.
        let earlier_squares = self.filled << 1 << (31 - place);
        let later_squares = self.filled >> (place + 1);
        let tiles_before = earlier_squares.leading_ones() as usize;
        let tiles_after = later_squares.trailing_ones() as usize;
        place - tiles_before..place + 1 + tiles_after
    }

    /// The first of the anchors that a word from `start` would reach. No word can start there if
    /// there is none, or just after a tile.
    #[inline]
    pub fn first_anchor_from(&self, start: usize, anchors: SquareSet) -> Option<usize> {
        let anchors_ahead = anchors >> start;
        if anchors_ahead == 0 || self.has_tile_before(start) {
            return None;
        }
        Some(start + anchors_ahead.trailing_zeros() as usize)
    }

    /// The points on the tiles that would share a word with one laid on an empty square.
    pub fn points_around(&self, place: usize, tile_set: TileSet) -> i32 {
        self.word_at(place)
            .filter(|&other| other != place)
            .map(|other| self.tiles[other].points(tile_set))
            .sum()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Board {
    lines: [Line; LINES],
    tile_set: TileSet,
}

impl Board {
    pub fn empty(tile_set: TileSet) -> Self {
        Self {
            lines: [Line::default(); LINES],
            tile_set,
        }
    }

    #[inline]
    pub fn tile_set(&self) -> TileSet {
        self.tile_set
    }

    /// The tiles of the set that are not on the board.
    pub fn off_board(&self) -> Tiles {
        Tiles::full_set(self.tile_set).without(&self.tiles())
    }

    #[inline]
    pub fn line(&self, line: usize) -> &Line {
        &self.lines[line]
    }

    fn rows(&self) -> &[Line] {
        &self.lines[..SIZE]
    }

    pub fn set(&mut self, spot: Spot, tile: Tile) {
        for Spot { line, place } in [spot, spot.turned()] {
            self.lines[line].set(place, tile);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows().iter().all(|row| row.filled == 0)
    }

    pub fn tiles(&self) -> Tiles {
        let mut tiles = Tiles::default();
        for row in self.rows() {
            for place in places(row.filled) {
                tiles.put(row.tiles[place].kind());
            }
        }
        tiles
    }

    /// The empty squares of a line on which a tile would also make a word the other way.
    #[inline]
    pub fn crossed(&self, line: usize) -> SquareSet {
        let number = line % SIZE;
        let mut beside_a_tile = 0;
        if number > 0 {
            beside_a_tile |= self.lines[line - 1].filled;
        }
        if number < SIZE - 1 {
            beside_a_tile |= self.lines[line + 1].filled;
        }
        beside_a_tile & !self.lines[line].filled
    }

    /// The empty squares of a line that touch a tile. A play must cover one.
    ///
    /// An empty board has one anchor, the centre of its middle row, so the engine opens across.
    pub fn anchors(&self, line: usize) -> SquareSet {
        let filled = self.lines[line].filled;
        if line == CENTRE && filled == 0 && self.is_empty() {
            return 1 << CENTRE;
        }
        let next_to_a_tile = (filled << 1 | filled >> 1) & WHOLE_LINE;
        (next_to_a_tile & !filled) | self.crossed(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_has_the_standard_number_of_each_premium() {
        for (premium, expected) in [
            (Premium::DoubleLetter, 24),
            (Premium::TripleLetter, 12),
            (Premium::DoubleWord, 17),
            (Premium::TripleWord, 8),
        ] {
            let squares = PREMIUMS.as_flattened().iter();
            let count = squares.filter(|&&square| square == premium).count();
            assert_eq!(count, expected, "{premium:?}");
        }
    }

    #[test]
    fn row_first_runs_across_and_column_first_runs_down() {
        let across = Spot::parse("8d").unwrap();
        assert_eq!(across, Spot { line: 7, place: 3 });
        assert_eq!(across.turned().to_string(), "D8");

        let down = Spot::parse("O15").unwrap();
        assert_eq!(down.line, 29);
        assert_eq!(down.place, 14);
    }

    #[test]
    fn a_square_off_the_board_or_oddly_written_is_refused() {
        for text in ["", "8", "P1", "16A", "0A", "é8", "8é", "+8D"] {
            assert!(Spot::parse(text).is_err(), "{text}");
        }
    }
}
