//! A placement of tiles: whether it fits the board, the words that it makes and what it scores.

use std::fmt::{self, Display};
use std::ops::Range;

use super::board::{Board, CENTRE, Line, SIZE, Spot, SquareSet, has_place, places, premiums};
use super::faces::{faces, push_face};
use super::tiles::{RACK_SIZE, Tile, Tiles};
use crate::base::error::{Error, Result};
use crate::subjects::words::tiles::{BLANK, Letter, TileSet};

/// For a *bingo*: a play of all seven tiles.
pub const BINGO_BONUS: i32 = 50;

/// In a written word, it stands for a tile that was already on the board.
pub const PLAYED_THROUGH: &str = ".";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Play {
    pub line: usize,
    /// The whole line once the play is made.
    pub after: Line,
    /// The squares that get a tile.
    pub laid: SquareSet,
    tile_set: TileSet,
}

impl Play {
    /// A play with no tiles yet.
    #[inline]
    pub fn along(board: &Board, line: usize) -> Self {
        Self {
            line,
            after: *board.line(line),
            laid: 0,
            tile_set: board.tile_set(),
        }
    }

    #[inline]
    pub fn add_tile(&mut self, place: usize, tile: Tile) {
        self.after.set(place, tile);
        self.laid |= 1 << place;
    }

    /// Reads a word as written in a record. A small letter is a blank. A tile already on the board
    /// is spelled out, put in parentheses or written `.`, and at either end it may be left off.
    pub fn parse(board: &Board, start: Spot, word: &str) -> Result<Self> {
        let mut play = Self::along(board, start.line);
        let symbols = faces(word).filter(|symbol| !matches!(*symbol, "(" | ")"));
        for (symbol, place) in symbols.zip(start.place..) {
            if place >= SIZE {
                return Err(Error::new(format!("{word} at {start} runs off the board")));
            }
            play.read_symbol(symbol, place, word)?;
        }

        play.check_tile_count()?;
        // A lone tile with no neighbour on this line can only make a word the other way.
        if play.span().len() == 1 {
            play = play.cross_word_at(play.span().start, board);
        }
        play.check_placement(board)?;
        Ok(play)
    }

    /// Lays a tile on an empty square, or checks the symbol against the tile that is there.
    fn read_symbol(&mut self, symbol: &str, place: usize, word: &str) -> Result<()> {
        let square = self.spot(place);
        let lying_there = self.after.get(place);
        if symbol == PLAYED_THROUGH {
            if lying_there.is_none() {
                let cause = format!("there is no tile at {square} to play through");
                return Err(Error::new(cause));
            }
            return Ok(());
        }

        let Some(tile) = Tile::from_face(symbol, self.tile_set) else {
            let cause = if self.tile_set.is_english() {
                format!("`{symbol}` is not a letter from A to Z")
            } else {
                format!("no {} tile is `{symbol}`", self.tile_set)
            };
            let hint = "write a blank as the small letter that it stands for, as in QUIeT";
            return Err(Error::new(cause).hint(hint));
        };
        match lying_there {
            None => self.add_tile(place, tile),
            Some(there) if there.letter() == tile.letter() => {}
            Some(there) => {
                let there = there.face(self.tile_set);
                let cause = format!("{word} needs {symbol} at {square}, where {there} lies");
                return Err(Error::new(cause));
            }
        }
        Ok(())
    }

    fn check_tile_count(&self) -> Result<()> {
        let count = self.tile_count();
        if count == 0 {
            return Err(Error::new("that lays no new tile"));
        }
        if count > RACK_SIZE {
            let cause = format!("that lays {count} tiles, and a rack holds {RACK_SIZE}");
            return Err(Error::new(cause));
        }
        Ok(())
    }

    fn check_placement(&self, board: &Board) -> Result<()> {
        if board.is_empty() {
            return self.check_opening();
        }
        if self.laid & board.anchors(self.line) == 0 {
            let cause = "a play must touch a tile that is already on the board";
            return Err(Error::new(cause));
        }
        Ok(())
    }

    fn check_opening(&self) -> Result<()> {
        let covers_centre = self.line % SIZE == CENTRE && self.span().contains(&CENTRE);
        if !covers_centre {
            let cause = "the first word must cover the centre square, 8H";
            return Err(Error::new(cause));
        }
        if self.span().len() < 2 {
            return Err(Error::new("a word needs at least two letters"));
        }
        Ok(())
    }

    /// The same letters from a rack, with blanks for those that it lacks, where they cost least.
    /// Without enough blanks, the play comes back all in lettered tiles.
    pub fn made_from(mut self, rack: &Tiles, board: &Board) -> Self {
        for place in places(self.laid) {
            self.after.tiles[place] = Tile::lettered(self.after.tiles[place].letter());
        }
        let lacking = self.tiles().without(rack);
        if lacking.len() > rack.count(BLANK).into() {
            return self;
        }
        lacking
            .kinds()
            .fold(self, |play, letter| play.with_blank_for(letter, board))
    }

    /// Swaps one tile of this letter for a blank, on the square that leaves the highest score.
    #[inline]
    fn with_blank_for(self, letter: Letter, board: &Board) -> Self {
        places(self.laid)
            .filter(|&place| self.after.tiles[place] == Tile::lettered(letter))
            .map(|place| {
                let mut choice = self;
                choice.after.tiles[place] = Tile::blank_for(letter);
                choice
            })
            .max_by_key(|choice| choice.score(board))
            .unwrap_or(self)
    }

    #[inline]
    fn spot(&self, place: usize) -> Spot {
        Spot {
            line: self.line,
            place,
        }
    }

    /// The places of the main word.
    #[inline]
    fn span(&self) -> Range<usize> {
        let first_laid = self.laid.trailing_zeros() as usize;
        self.after.word_at(first_laid)
    }

    pub fn start(&self) -> Spot {
        self.spot(self.span().start)
    }

    pub fn tile_count(&self) -> usize {
        self.laid.count_ones() as usize
    }

    pub fn is_bingo(&self) -> bool {
        self.tile_count() == RACK_SIZE
    }

    /// The tiles that leave the rack.
    pub fn tiles(&self) -> Tiles {
        places(self.laid)
            .map(|place| self.after.tiles[place].kind())
            .collect()
    }

    fn face_at(&self, place: usize) -> &'static str {
        self.after.tiles[place].face(self.tile_set)
    }

    /// The main word as it is read, with a small letter for a blank.
    pub fn word(&self) -> String {
        self.span().map(|place| self.face_at(place)).collect()
    }

    /// The main word as a record has it, with `.` for each tile that was already there.
    pub fn dotted(&self) -> String {
        let mut word = String::new();
        for place in self.span() {
            if has_place(self.laid, place) {
                push_face(&mut word, self.face_at(place));
            } else {
                word.push_str(PLAYED_THROUGH);
            }
        }
        word
    }

    /// The letters of the main word, and then those of each cross-word.
    pub fn words(&self, board: &Board) -> Vec<Vec<Letter>> {
        let mut words = vec![self.letters()];
        for place in places(self.laid & board.crossed(self.line)) {
            words.push(self.cross_word_at(place, board).letters());
        }
        words
    }

    fn letters(&self) -> Vec<Letter> {
        self.span()
            .map(|place| self.after.tiles[place].letter())
            .collect()
    }

    /// One of the new tiles, taken as a play in the other direction.
    fn cross_word_at(&self, place: usize, board: &Board) -> Self {
        let crossing = self.spot(place).turned();
        let mut play = Self::along(board, crossing.line);
        play.add_tile(crossing.place, self.after.tiles[place]);
        play
    }

    /// What the play scores on the board as it was before.
    pub fn score(&self, board: &Board) -> i32 {
        let crossed = board.crossed(self.line);
        let mut main_word = 0;
        let mut main_factor = 1;
        let mut cross_words = 0;
        for place in self.span() {
            let mut points = self.after.tiles[place].points(self.tile_set);
            // A premium counts only under a new tile.
            if has_place(self.laid, place) {
                let premium = premiums(self.line)[place];
                points *= premium.letter_factor();
                main_factor *= premium.word_factor();
                if has_place(crossed, place) {
                    let crossing = self.spot(place).turned();
                    let others = board
                        .line(crossing.line)
                        .points_around(crossing.place, self.tile_set);
                    cross_words += (points + others) * premium.word_factor();
                }
            }
            main_word += points;
        }
        let bonus = if self.is_bingo() { BINGO_BONUS } else { 0 };
        main_word * main_factor + cross_words + bonus
    }

    pub fn lay_on(&self, board: &mut Board) {
        for place in places(self.laid) {
            board.set(self.spot(place), self.after.tiles[place]);
        }
    }
}

/// `K13 P(O)D`, with parentheses round the tiles that were already there.
impl Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut word = String::new();
        for place in self.span() {
            let face = self.face_at(place);
            if has_place(self.laid, place) {
                word.push_str(face);
            } else {
                word.extend(["(", face, ")"]);
            }
        }
        let word = word.replace(")(", "");
        f.pad(&format!("{} {word}", self.start()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(board: &Board, text: &str) -> Result<Play> {
        let (start, word) = text.split_once(' ').unwrap();
        Play::parse(board, Spot::parse(start)?, word)
    }

    fn board_with(opening: &str) -> Board {
        let mut board = Board::default();
        play(&board, opening).unwrap().lay_on(&mut board);
        board
    }

    #[test]
    fn premiums_cross_words_blanks_and_bingos_all_count() {
        let empty = Board::default();
        assert_eq!(play(&empty, "8D RETAINS").unwrap().score(&empty), 66);

        let board = board_with("8D QUIeT");
        let parallel = play(&board, "9G MO").unwrap();
        let words = ["MO", "EM", "TO"].map(|word| board.tile_set().letters_of(word).unwrap());
        assert_eq!(parallel.words(&board), words);
        assert_eq!(parallel.score(&board), 7 + 6 + 2);

        let through = play(&board, "G7 BED").unwrap();
        assert_eq!(through.score(&board), 10);
        assert_eq!(through.to_string(), "G7 B(e)D");
        assert_eq!(through.dotted(), "B.D");
    }

    #[test]
    fn adjoining_tiles_are_part_of_the_word_even_if_left_off() {
        let board = board_with("8G CAT");
        for text in ["8G CATS", "8G ...S", "8G (CAT)S", "8J S", "J8 S"] {
            assert_eq!(play(&board, text).unwrap().to_string(), "8G (CAT)S");
        }
    }

    #[test]
    fn an_impossible_placement_says_why() {
        let empty = Board::default();
        let opened = board_with("8G CAT");
        for (board, text, reason) in [
            (&empty, "1A CAT", "centre"),
            (&empty, "8H A", "two letters"),
            (&opened, "1A DOG", "must touch"),
            (&opened, "8G COTS", "needs O at 8H, where A lies"),
            (&opened, "9M DOGS", "off the board"),
            (&opened, "8G CAT", "no new tile"),
            (&opened, "9A ABSOLUTE", "lays 8 tiles"),
            (&opened, "9G A.", "no tile at 9H"),
        ] {
            let error = play(board, text).unwrap_err();
            assert!(error.to_string().contains(reason), "{text}: {error}");
        }
    }

    #[test]
    fn a_blank_goes_where_it_costs_least() {
        let board = Board::default();
        let rack = Tiles::english("PAER?");
        let paper = play(&board, "8D paper").unwrap();
        assert_eq!(paper.made_from(&rack, &board).word(), "PApER");
    }
}
