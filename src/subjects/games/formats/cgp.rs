//! CGP, a position on one line: `board racks scores scoreless-turns options`.
//!
//! Rows, racks and scores are divided by `/`, and the player to move comes first. In a row, a
//! number stands for so many empty squares.

use std::fmt::{self, Display};

use crate::base::error::{Error, Result};
use crate::subjects::games::model::board::{Board, Line, SIZE, Spot};
use crate::subjects::games::model::faces::{faces, push_face, with_certain_brackets};
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::tiles::{Tile, Tiles};
use crate::subjects::games::rules::replay::Replay;
use crate::subjects::words::tiles::{BLANK, TileSet};

/// A longer run of empty squares is counted as this, so that it cannot overflow.
const LONGEST_GAP: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cgp {
    pub board: Board,
    /// There is at least one.
    pub racks: Vec<Tiles>,
    pub scores: Vec<i64>,
    pub scoreless: u32,
    pub lexicon: Option<String>,
}

/// What a position says of its lexicon and tiles, which must be known before its board is read.
#[derive(Default)]
pub struct CgpOptions {
    pub lexicon: Option<String>,
    pub tile_set: Option<TileSet>,
}

impl CgpOptions {
    /// Takes the whole position. Options that would change the scores are refused.
    pub fn of(position: &str) -> Result<Self> {
        let after_racks = position.split_whitespace().skip(2);
        let fields: Vec<&str> = after_racks
            .skip_while(|field| !is_option_name(field))
            .collect();
        let mut options = Self::default();
        for option in fields.join(" ").split(';') {
            let (name, value) = option.trim().split_once(' ').unwrap_or_default();
            options.take(name, value)?;
        }
        Ok(options)
    }

    fn take(&mut self, name: &str, value: &str) -> Result<()> {
        let bare_name = name.trim_start_matches('-');
        if bare_name == "lex" {
            self.lexicon = value.split(' ').next().map(str::to_owned);
        } else if bare_name == "ld" {
            let tile_set = value.parse::<TileSet>();
            self.tile_set = Some(tile_set.map_err(|error| error.within("the position's tiles"))?);
        } else if let Some(standard) = standard_value(bare_name)
            && !value.eq_ignore_ascii_case(standard)
        {
            return Err(Error::new(format!(
                "the position asks for `{name} {value}`, and only `{name} {standard}` can be played"
            )));
        }
        Ok(())
    }
}

impl Cgp {
    /// The fields after the racks may be left off. `usual_tiles` serve if it names none.
    pub fn parse(text: &str, usual_tiles: TileSet) -> Result<Self> {
        let options = CgpOptions::of(text)?;
        let tile_set = options.tile_set.unwrap_or(usual_tiles);
        let mut fields = text.split_whitespace().peekable();
        let board = parse_board(fields.next().unwrap_or_default(), tile_set)?;
        let Some(racks) = fields.next() else {
            return Err(malformed("the position has no rack after its board"));
        };
        let racks = parse_racks(racks, tile_set)?;
        let scores = match fields.next_if(|field| !is_option_name(field)) {
            Some(scores) => scores.split('/').map(parse_score).collect::<Result<_>>()?,
            None => Vec::new(),
        };
        let scoreless = match fields.next_if(|field| !is_option_name(field)) {
            Some(count) => parse_scoreless(count)?,
            None => 0,
        };
        Ok(Self {
            board,
            racks,
            scores,
            scoreless,
            lexicon: options.lexicon,
        })
    }

    /// A game after its first `turn_count` turns, with the rack of the player to move and no other.
    pub fn of_game(game: &Game, turn_count: usize) -> Result<Self> {
        game.equipment.require_standard()?;
        let replay = Replay::after(game, turn_count)?;
        let mut later_turns = game.turns[turn_count..].iter();
        let (to_move, rack) = match later_turns.find(|turn| turn.action.is_a_move()) {
            Some(turn) => (turn.seat, game.visible_rack(turn)),
            None => (replay.to_move, &*game.seats[replay.to_move].rack),
        };

        let seats = game.seats.len();
        let mut racks = vec![Tiles::default(); seats];
        racks[0] = Tiles::parse_rack(rack, game.tile_set)?;
        let scores = (0..seats)
            .map(|ahead| game.score_after((to_move + ahead) % seats, turn_count))
            .collect();
        Ok(Self {
            board: replay.table.board,
            racks,
            scores,
            scoreless: replay.table.scoreless,
            lexicon: game.lexicon.clone(),
        })
    }
}

fn malformed(cause: impl Into<String>) -> Error {
    let example = "15/15/15/15/15/15/15/3QUIeT7/15/15/15/15/15/15/15 AEINRS?/ 0/46 0";
    Error::new(cause).hint(format!("a position looks like `{example}`"))
}

fn is_option_name(field: &str) -> bool {
    field
        .trim_start_matches('-')
        .starts_with(char::is_alphabetic)
}

fn parse_board(text: &str, tile_set: TileSet) -> Result<Board> {
    let rows = text.split('/').count();
    if rows != SIZE {
        let cause = format!("a board has {SIZE} rows, and this one has {rows}");
        return Err(malformed(cause));
    }
    let mut board = Board::empty(tile_set);
    for (line, row) in text.split('/').enumerate() {
        read_row(row, line, &mut board)?;
    }
    Ok(board)
}

fn read_row(row: &str, line: usize, board: &mut Board) -> Result<()> {
    let number = line + 1;
    let mut place = 0;
    let mut gap = 0;
    for symbol in faces(&with_certain_brackets(row, board.tile_set())) {
        if let Ok(digit) = symbol.parse::<u8>() {
            gap = (gap * 10 + usize::from(digit)).min(LONGEST_GAP);
            continue;
        }
        let Some(tile) = Tile::from_face(symbol, board.tile_set()) else {
            let cause = format!("`{symbol}` in row {number} is not a tile");
            return Err(malformed(cause));
        };
        place += gap;
        gap = 0;
        if place < SIZE {
            board.set(Spot { line, place }, tile);
        }
        place += 1;
    }

    let squares = place + gap;
    if squares != SIZE {
        let cause = format!("a row has {SIZE} squares, and row {number} has {squares}");
        return Err(malformed(cause));
    }
    Ok(())
}

fn parse_racks(text: &str, tile_set: TileSet) -> Result<Vec<Tiles>> {
    let racks: Vec<Tiles> = text
        .split('/')
        .map(|rack| Tiles::parse_rack(rack, tile_set))
        .collect::<Result<_>>()?;
    if racks[0].count(BLANK) > Tiles::full_set(tile_set).count(BLANK) {
        return Err(Error::new("the set has only two blanks"));
    }
    Ok(racks)
}

fn parse_score(text: &str) -> Result<i64> {
    text.parse()
        .map_err(|_| malformed(format!("`{text}` is not a score")))
}

fn parse_scoreless(text: &str) -> Result<u32> {
    text.parse()
        .map_err(|_| malformed(format!("`{text}` is not a number of scoreless turns")))
}

fn standard_value(option: &str) -> Option<&'static str> {
    match option {
        "bb" => Some("50"),             // bingo bonus
        "bdn" => Some("CrosswordGame"), // board name
        "var" => Some("classic"),       // variant
        _ => None,
    }
}

impl Display for Cgp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tile_set = self.board.tile_set();
        let rows = slashed((0..SIZE).map(|row| row_text(self.board.line(row), tile_set)));
        let racks = slashed(self.racks.iter().map(|rack| rack.written(tile_set)));
        let scores = slashed(&self.scores);
        write!(f, "{rows} {racks} {scores} {}", self.scoreless)?;
        if let Some(lexicon) = &self.lexicon {
            write!(f, " lex {lexicon};")?;
        }
        if !tile_set.is_english() {
            write!(f, " ld {tile_set};")?;
        }
        Ok(())
    }
}

fn slashed(parts: impl IntoIterator<Item = impl Display>) -> String {
    let parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    parts.join("/")
}

fn row_text(row: &Line, tile_set: TileSet) -> String {
    let squares: [Option<Tile>; SIZE] = std::array::from_fn(|place| row.get(place));
    let mut text = String::new();
    for run in squares.chunk_by(|one, next| one.is_none() && next.is_none()) {
        match run[0] {
            Some(tile) => push_face(&mut text, tile.face(tile_set)),
            None => text += &run.len().to_string(),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::subjects::words::jumbles;

    const QUIET: &str = "15/15/15/15/15/15/15/3QUIeT7/15/15/15/15/15/15/15";

    fn parse(text: &str) -> Result<Cgp> {
        Cgp::parse(text, TileSet::english())
    }

    #[test]
    fn a_position_may_name_its_tiles() {
        let text = QUIET.replace("QUIeT", "[CH]U[rr]OS") + " A[LL]Ñ/ 0/24 0 ld spanish;";
        assert_eq!(parse(&text).unwrap().to_string(), text);
    }

    #[test]
    fn a_position_is_written_as_it_was_read() {
        let text = format!("{QUIET} AEINRS?/ 0/46 0 lex ENABLE;");
        assert_eq!(parse(&text).unwrap().to_string(), text);
    }

    #[test]
    fn scores_may_be_left_off_and_unknown_options_are_passed_over() {
        let loose = parse(&format!(" {QUIET}  srniea? lm -2; -lex CSW21")).unwrap();
        assert_eq!(loose.racks[0], Tiles::english("AEINRS?"));
        assert_eq!(loose.lexicon.unwrap(), "CSW21");
    }

    #[test]
    fn a_bad_position_says_what_is_wrong() {
        for (text, reason) in [
            ("15/15 A/ 0/0 0".into(), "this one has 2"),
            (QUIET.replace("T7", "T8") + " A/", "row 8 has 16"),
            (format!("{QUIET} ABCDEFGH/"), "a rack holds 7"),
            (format!("{QUIET} A???/"), "two blanks"),
            (format!("{QUIET} A/ 0/0 0 bb 35;"), "bb 35"),
        ] {
            let error = parse(&text).unwrap_err();
            assert!(error.to_string().contains(reason), "{text}: {error}");
        }
    }

    #[test]
    fn no_position_panics_and_any_that_is_read_can_be_written_and_read_again() {
        let huge = "99999999999999999999";
        let pieces = [
            QUIET, "15/", "/", " ", " ", huge, "A", "e", "?", "é", "-", ";", "lex", "0",
        ];
        for jumble in jumbles(&pieces, 3000) {
            let after_a_board = format!("{QUIET} {jumble}");
            let as_the_last_row = "15/".repeat(14) + &jumble;
            for text in [after_a_board, as_the_last_row] {
                if let Ok(position) = parse(&text) {
                    assert!(parse(&position.to_string()).is_ok(), "{text}");
                }
            }
        }
    }
}
