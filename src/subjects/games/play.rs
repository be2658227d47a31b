//! A placement of tiles: whether it fits the board, the words that it makes and what it scores.

use std::fmt::{self, Display};
use std::ops::Range;

use super::board::{Board, CENTRE, Line, SIZE, Spot, places, premiums};
use super::tiles::{BLANK, RACK_SIZE, Tile, Tiles};
use crate::base::error::{Error, Result};

pub const BINGO_BONUS: i32 = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Play {
    pub line: usize,
    /// The whole line once the play is made.
    pub after: Line,
    /// The squares that get a tile.
    pub laid: u32,
}

impl Play {
    /// Reads a word as written in a record: a small letter is a blank, and a tile already on the board is spelled out,
    /// put in brackets or written `.`. Tiles that adjoin either end may be left off.
    pub fn parse(board: &Board, start: Spot, word: &str) -> Result<Self> {
        let mut play = Self {
            line: start.line,
            after: *board.line(start.line),
            laid: 0,
        };
        for (symbol, place) in word
            .chars()
            .filter(|symbol| !matches!(symbol, '(' | ')'))
            .zip(start.place..)
        {
            if place >= SIZE {
                return Err(Error::new(format!("{word} at {start} runs off the board")));
            }
            let square = Spot { place, ..start };
            match (play.after.get(place), Tile::from_symbol(symbol)) {
                (Some(_), _) if symbol == '.' => {}
                (None, _) if symbol == '.' => {
                    return Err(Error::new(format!(
                        "there is no tile at {square} to play through"
                    )));
                }
                (_, None) => {
                    let error = Error::new(format!("`{symbol}` is not a letter from A to Z"));
                    return Err(error.hint(
                        "write a blank as the small letter that it stands for, as in QUIeT",
                    ));
                }
                (Some(there), Some(tile)) if there.letter() == tile.letter() => {}
                (Some(there), Some(_)) => {
                    return Err(Error::new(format!(
                        "{word} needs {symbol} at {square}, where {} lies",
                        there.symbol()
                    )));
                }
                (None, Some(tile)) => {
                    play.after.set(place, tile);
                    play.laid |= 1 << place;
                }
            }
        }
        play.checked(board)
    }

    fn checked(mut self, board: &Board) -> Result<Self> {
        match self.tile_count() {
            0 => return Err(Error::new("that lays no new tile")),
            1 if self.span().len() == 1 => {
                let Spot { line, place } = self.start().turned();
                let mut after = *board.line(line);
                after.set(place, self.after.tiles[self.start().place]);
                self = Self {
                    line,
                    after,
                    laid: 1 << place,
                };
            }
            2..=RACK_SIZE | 1 => {}
            count => {
                return Err(Error::new(format!(
                    "that lays {count} tiles, and a rack holds {RACK_SIZE}"
                )));
            }
        }
        if !board.is_empty() {
            if self.laid & board.anchors(self.line) == 0 {
                return Err(Error::new(
                    "a play must touch a tile that is already on the board",
                ));
            }
        } else if self.line % SIZE != CENTRE || !self.span().contains(&CENTRE) {
            return Err(Error::new(
                "the first word must cover the centre square, 8H",
            ));
        } else if self.span().len() < 2 {
            return Err(Error::new("a word needs at least two letters"));
        }
        Ok(self)
    }

    /// The same letters from the tiles in a rack, with blanks for those it lacks on the squares where they cost least.
    /// Without enough blanks, the play comes back all in lettered tiles.
    pub fn made_from(mut self, rack: &Tiles, board: &Board) -> Self {
        for place in places(self.laid) {
            self.after.tiles[place] = Tile::lettered(self.after.tiles[place].letter());
        }
        let lacking = self.tiles().without(rack);
        if lacking.len() > rack.count(BLANK).into() {
            return self;
        }
        lacking.kinds().fold(self, |play, letter| {
            let choices = places(play.laid)
                .filter(|&place| play.after.tiles[place] == Tile::lettered(letter));
            let blanked = choices.map(|place| {
                let mut choice = play;
                choice.after.tiles[place] = Tile::blank_for(letter);
                choice
            });
            blanked
                .max_by_key(|choice| choice.score(board))
                .unwrap_or(play)
        })
    }

    /// The squares of the main word.
    pub fn span(&self) -> Range<usize> {
        self.after.word_at(self.laid.trailing_zeros() as usize)
    }

    pub fn start(&self) -> Spot {
        Spot {
            line: self.line,
            place: self.span().start,
        }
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

    pub fn word(&self) -> String {
        self.span()
            .map(|place| self.after.tiles[place].symbol())
            .collect()
    }

    /// The main word with `.` for each tile that was already there.
    pub fn dotted(&self) -> String {
        self.span()
            .map(|place| {
                if self.lays(place) {
                    self.after.tiles[place].symbol()
                } else {
                    '.'
                }
            })
            .collect()
    }

    fn lays(&self, place: usize) -> bool {
        self.laid >> place & 1 == 1
    }

    /// The main word and then the cross-words, in capitals.
    pub fn words(&self, board: &Board) -> Vec<String> {
        let cross_words = places(self.laid & board.crossed(self.line)).map(|place| {
            let crossing = Spot {
                line: self.line,
                place,
            }
            .turned();
            let mut after = *board.line(crossing.line);
            after.set(crossing.place, self.after.tiles[place]);
            Self {
                line: crossing.line,
                after,
                laid: 1 << crossing.place,
            }
            .word()
        });
        [self.word()]
            .into_iter()
            .chain(cross_words)
            .map(|word| word.to_ascii_uppercase())
            .collect()
    }

    /// What the play scores on the board as it was before.
    pub fn score(&self, board: &Board) -> i32 {
        let crossed = board.crossed(self.line);
        let (mut main, mut factor, mut others) =
            (0, 1, if self.is_bingo() { BINGO_BONUS } else { 0 });
        for place in self.span() {
            let mut points = self.after.tiles[place].points();
            if self.lays(place) {
                let premium = premiums(self.line)[place];
                points *= premium.letter_factor();
                factor *= premium.word_factor();
                if crossed >> place & 1 == 1 {
                    let crossing = Spot {
                        line: self.line,
                        place,
                    }
                    .turned();
                    others += (points + board.line(crossing.line).points_around(crossing.place))
                        * premium.word_factor();
                }
            }
            main += points;
        }
        main * factor + others
    }

    pub fn lay_on(&self, board: &mut Board) {
        for place in places(self.laid) {
            board.set(
                Spot {
                    line: self.line,
                    place,
                },
                self.after.tiles[place],
            );
        }
    }
}

/// `K13 P(O)D`, with brackets round the tiles that were already there.
impl Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut word = String::new();
        for place in self.span() {
            let symbol = self.after.tiles[place].symbol();
            if self.lays(place) {
                word.push(symbol)
            } else {
                word.extend(['(', symbol, ')'])
            }
        }
        f.pad(&format!("{} {}", self.start(), word.replace(")(", "")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(board: &Board, text: &str) -> Result<Play> {
        let (start, word) = text.split_once(' ').unwrap();
        Play::parse(board, Spot::parse(start)?, word)
    }

    fn board(plays: &[&str]) -> Board {
        let mut board = Board::default();
        plays
            .iter()
            .for_each(|text| play(&board, text).unwrap().lay_on(&mut board));
        board
    }

    #[test]
    fn premiums_cross_words_blanks_and_bingos_all_count() {
        let empty = Board::default();
        assert_eq!(play(&empty, "8D RETAINS").unwrap().score(&empty), 66);
        let board = board(&["8D QUIeT"]);
        let parallel = play(&board, "9G MO").unwrap();
        assert_eq!(
            (parallel.score(&board), parallel.words(&board).join(" ")),
            (7 + 6 + 2, "MO EM TO".into())
        );
        let through = play(&board, "G7 BED").unwrap();
        assert_eq!(
            (through.score(&board), through.to_string(), through.dotted()),
            (10, "G7 B(e)D".into(), "B.D".into())
        );
    }

    #[test]
    fn adjoining_tiles_are_part_of_the_word_even_if_left_off() {
        let board = board(&["8G CAT"]);
        for text in ["8G CATS", "8G ...S", "8G (CAT)S", "8J S", "J8 S"] {
            assert_eq!(play(&board, text).unwrap().to_string(), "8G (CAT)S");
        }
    }

    #[test]
    fn an_impossible_placement_says_why() {
        let why = |board: &Board, text| play(board, text).unwrap_err().to_string();
        assert!(why(&Board::default(), "1A CAT").contains("centre"));
        assert!(why(&Board::default(), "8H A").contains("two letters"));
        let board = board(&["8G CAT"]);
        for (text, reason) in [
            ("1A DOG", "must touch"),
            ("8G COTS", "needs O at 8H, where A lies"),
            ("9M DOGS", "off the board"),
            ("8G CAT", "no new tile"),
            ("9A ABSOLUTE", "lays 8 tiles"),
            ("9G A.", "no tile at 9H"),
        ] {
            assert!(why(&board, text).contains(reason), "{text}");
        }
    }

    #[test]
    fn a_blank_goes_where_it_costs_least() {
        let (board, rack) = (Board::default(), Tiles::parse("PAER?").unwrap());
        assert_eq!(
            play(&board, "8D paper")
                .unwrap()
                .made_from(&rack, &board)
                .word(),
            "PApER"
        );
    }
}
