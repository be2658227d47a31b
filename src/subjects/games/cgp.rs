//! CGP, a position on one line: `board racks scores scoreless-turns options`, with the player to move first.

use super::board::{Board, SIZE, Spot};
use super::tiles::{BLANK, Tile, Tiles};
use crate::base::error::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cgp {
    pub board: Board,
    pub racks: Vec<Tiles>,
    pub scores: Vec<i64>,
    pub scoreless: u32,
    pub lexicon: Option<String>,
}

impl Cgp {
    /// The fields after the racks may be left off. Options that would change the scores are refused.
    pub fn parse(text: &str) -> Result<Self> {
        let example = "a position looks like `15/15/15/15/15/15/15/3QUIeT7/15/15/15/15/15/15/15 AEINRS?/ 0/46 0`";
        let bad = |cause: String| Error::new(cause).hint(example);
        let mut fields = text.split_whitespace().peekable();
        let board = parse_board(fields.next().unwrap_or_default()).map_err(bad)?;
        let racks = fields
            .next()
            .ok_or_else(|| bad("the position has no rack after its board".into()))?;
        let racks = racks
            .split('/')
            .map(Tiles::parse_rack)
            .collect::<Result<Vec<_>>>()?;
        if racks[0].count(BLANK) > Tiles::FULL_SET.count(BLANK) {
            return Err(Error::new("the set has only two blanks"));
        }
        let numeric = |field: &&str| !field.starts_with(char::is_alphabetic);
        let scores = fields
            .next_if(numeric)
            .into_iter()
            .flat_map(|scores| scores.split('/'));
        let scores = scores.map(|score| {
            score
                .parse()
                .map_err(|_| bad(format!("`{score}` is not a score")))
        });
        let scores = scores.collect::<Result<_>>()?;
        let scoreless = fields.next_if(numeric).unwrap_or("0");
        let scoreless = scoreless
            .parse()
            .map_err(|_| bad(format!("`{scoreless}` is not a number of scoreless turns")))?;
        let mut lexicon = None;
        for option in fields.collect::<Vec<_>>().join(" ").split(';') {
            let (name, value) = option.trim().split_once(' ').unwrap_or_default();
            let standard = match name.trim_start_matches('-') {
                "lex" => {
                    lexicon = value.split(' ').next().map(str::to_owned);
                    continue;
                }
                "bb" => "50",
                "ld" => "english",
                "bdn" => "CrosswordGame",
                "var" => "classic",
                _ => continue,
            };
            if !value.eq_ignore_ascii_case(standard) {
                let cause = format!(
                    "the position asks for `{name} {value}`, and only `{name} {standard}` can be played"
                );
                return Err(Error::new(cause));
            }
        }
        Ok(Self {
            board,
            racks,
            scores,
            scoreless,
            lexicon,
        })
    }
}

fn parse_board(text: &str) -> Result<Board, String> {
    let rows = text.split('/').count();
    if rows != SIZE {
        return Err(format!("a board has {SIZE} rows, and this one has {rows}"));
    }
    let mut board = Board::default();
    for (line, row) in text.split('/').enumerate() {
        let (mut place, mut empty) = (0usize, 0usize);
        for symbol in row.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                empty = (empty * 10 + digit as usize).min(1000);
                continue;
            }
            let tile = Tile::from_symbol(symbol)
                .ok_or_else(|| format!("`{symbol}` in row {} is not a tile", line + 1))?;
            place += std::mem::take(&mut empty);
            if place < SIZE {
                board.set(Spot { line, place }, tile);
            }
            place += 1;
        }
        if place + empty != SIZE {
            return Err(format!(
                "a row has {SIZE} squares, and row {} has {}",
                line + 1,
                place + empty
            ));
        }
    }
    Ok(board)
}

impl std::fmt::Display for Cgp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rows = (0..SIZE).map(|row| {
            let squares: Vec<_> = (0..SIZE)
                .map(|place| self.board.line(row).get(place))
                .collect();
            let runs = squares.chunk_by(|one, other| one.is_none() && other.is_none());
            runs.map(|run| run[0].map_or(run.len().to_string(), |tile| tile.symbol().to_string()))
                .collect()
        });
        let joined = |parts: Vec<String>| parts.join("/");
        let racks = joined(self.racks.iter().map(Tiles::to_string).collect());
        let scores = joined(self.scores.iter().map(i64::to_string).collect());
        write!(
            f,
            "{} {racks} {scores} {}",
            joined(rows.collect()),
            self.scoreless
        )?;
        self.lexicon
            .iter()
            .try_for_each(|lexicon| write!(f, " lex {lexicon};"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUIET: &str = "15/15/15/15/15/15/15/3QUIeT7/15/15/15/15/15/15/15";

    #[test]
    fn a_position_is_written_as_it_was_read() {
        let text = format!("{QUIET} AEINRS?/ 0/46 0 lex ENABLE;");
        assert_eq!(Cgp::parse(&text).unwrap().to_string(), text);
        let loose = Cgp::parse(&format!(" {QUIET}  srniea? lm -2; -lex CSW21")).unwrap();
        assert_eq!(
            (loose.racks[0].to_string(), loose.lexicon),
            ("AEINRS?".into(), Some("CSW21".into()))
        );
    }

    #[test]
    fn a_bad_position_says_what_is_wrong() {
        let why = |text: String| Cgp::parse(&text).unwrap_err().to_string();
        assert!(why("15/15 A/ 0/0 0".into()).contains("this one has 2"));
        assert!(why(QUIET.replace("T7", "T8") + " A/").contains("row 8 has 16"));
        assert!(why(format!("{QUIET} ABCDEFGH/")).contains("a rack holds 7"));
        assert!(why(format!("{QUIET} A???/")).contains("two blanks"));
        assert!(why(format!("{QUIET} A/ 0/0 0 bb 35;")).contains("bb 35"));
    }

    #[test]
    fn no_position_panics() {
        let pieces = [
            QUIET,
            "15/",
            "/",
            " ",
            " ",
            "99999999999999999999",
            "A",
            "e",
            "?",
            "é",
            "-",
            ";",
            "lex",
            "0",
        ];
        for text in crate::subjects::words::jumbles(&pieces, 3000) {
            for text in [
                format!("{QUIET} {text}"),
                format!("{}{text}", "15/".repeat(14)),
            ] {
                assert!(Cgp::parse(&text).map_or(true, |cgp| Cgp::parse(&cgp.to_string()).is_ok()));
            }
        }
    }
}
