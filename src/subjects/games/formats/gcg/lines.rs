//! The first pass over a file, which sorts its lines by what they are.

use super::turn_line::TurnLine;
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::subjects::games::model::game::{GameTag, LARGEST_SCORE, MOST_AT_A_BOARD, Seat};
use crate::subjects::games::model::turn::{Action, Turn};
use crate::subjects::games::rules::replay::Doubt;

/// Our note for a resignation. The nickname follows it.
pub const RESIGNED_NOTE: &str = "Resigned here: ";
/// Our note for a correction. The nickname and the change follow it.
pub const CORRECTED_NOTE: &str = "Score corrected here: ";
/// Our note for a game that was ended without counting the racks.
pub const STOPPED_NOTE: &str = "The game was ended here.";

const TURNS: Limit = Limit::count("turns in a game", 10_000);

/// Inside a note, a line that starts with `#` and any other word is more of the note.
const PRAGMAS: [&str; 16] = [
    "character-encoding",
    "player",
    "rack",
    "note",
    "title",
    "description",
    "id",
    "lexicon",
    "game-type",
    "board-layout",
    "tile-distribution",
    "tile-set",
    "incomplete",
    "style",
    "tile",
    "game-board",
];

/// A line such as `#rack1 AEINRST`.
pub struct RackLine<'a> {
    pub tiles: &'a str,
    pub turns_before: usize,
}

#[derive(Default)]
pub struct GcgLines<'a> {
    /// By seat.
    pub racks: [Option<RackLine<'a>>; MOST_AT_A_BOARD],
    pub turns: Vec<TurnLine<'a>>,
    pub tags: Vec<GameTag>,
    pub was_stopped: bool,
    declared_seats: [Option<Seat>; MOST_AT_A_BOARD],
    /// A note runs on until the next turn or pragma.
    is_in_note: bool,
}

impl<'a> GcgLines<'a> {
    pub fn take(&mut self, line: usize, text: &'a str) -> Result<Option<Doubt>> {
        let trimmed = text.trim();
        if let Some(rest) = trimmed.strip_prefix('>') {
            let parsed = TurnLine::parse(line, rest);
            // A note may quote someone with a `>`.
            let is_quotation = self.is_in_note && parsed.is_err() && !self.names_a_player(rest);
            if !is_quotation {
                self.turns.push(parsed?);
                self.is_in_note = false;
                TURNS.check(self.turns.len())?;
                return Ok(None);
            }
        } else if let Some(rest) = trimmed.strip_prefix('#') {
            let (name, value) = split_first_word(rest);
            let name = name.to_ascii_lowercase();
            if !self.is_in_note || is_known_pragma(&name) {
                return self.take_pragma(line, &name, value.trim());
            }
        }

        if self.is_in_note {
            self.add_to_note(text.trim_end());
        } else if !trimmed.is_empty() {
            let doubt = "the line starts with neither # nor >, and is passed over";
            return Ok(Some(doubt.into()));
        }
        Ok(None)
    }

    /// Whether the text starts with a declared nickname and a colon.
    fn names_a_player(&self, text: &str) -> bool {
        let mut seats = self.declared_seats.iter().flatten();
        seats.any(|seat| text.starts_with(&format!("{}:", seat.nickname)))
    }

    fn take_pragma(&mut self, line: usize, name: &str, value: &'a str) -> Result<Option<Doubt>> {
        self.is_in_note = name == "note";
        if let Some(seat) = seat_numbered(name, "player")? {
            self.declare_player(seat, name, value)?;
        } else if let Some(seat) = seat_numbered(name, "rack")? {
            self.racks[seat] = Some(RackLine {
                tiles: value,
                turns_before: self.turns.len(),
            });
        } else if name == "character-encoding" {
            return Ok(doubt_about_encoding(value));
        } else if name == "note" {
            self.start_note(line, value);
        } else {
            self.tags.push(GameTag {
                name: name.to_owned(),
                value: value.to_owned(),
            });
        }
        Ok(None)
    }

    fn declare_player(&mut self, seat: usize, pragma: &str, value: &str) -> Result<()> {
        if self.declared_seats[seat].is_some() {
            let cause = format!("#{pragma} comes twice");
            return Err(Error::new(cause).hint("a GCG file holds one game"));
        }
        let (nickname, full_name) = split_first_word(value);
        self.declared_seats[seat] = Some(new_seat(nickname, full_name)?);
        Ok(())
    }

    fn start_note(&mut self, line: usize, text: &'a str) {
        if text == STOPPED_NOTE {
            self.was_stopped = true;
        } else if let Some(nickname) = text.strip_prefix(RESIGNED_NOTE) {
            self.turns.push(TurnLine {
                line,
                nickname,
                turn: Turn::new(0, Action::Resign, 0),
                total: 0,
            });
        } else if let Some((nickname, change)) = parse_correction(text) {
            self.turns.push(TurnLine {
                line,
                nickname,
                turn: Turn::new(0, Action::Correction, change),
                total: 0,
            });
        } else {
            self.add_to_note(text);
        }
    }

    /// A note belongs to the turn before it. Before any turn, it is a tag of the game.
    fn add_to_note(&mut self, text: &str) {
        if let Some(latest) = self.turns.last_mut() {
            latest.turn.note.extend([text, "\n"]);
        } else if let Some(tag) = self.tags.last_mut()
            && tag.name == "note"
        {
            tag.value.extend([text, "\n"]);
        } else {
            self.tags.push(GameTag {
                name: "note".into(),
                value: format!("{text}\n"),
            });
        }
    }

    /// The players declared or, failing that, those who move.
    pub fn seats(&self) -> Result<Vec<Seat>> {
        let mut seats: Vec<Seat> = self.declared_seats.iter().flatten().cloned().collect();
        if seats.len() < 2 {
            for turn in &self.turns {
                if seats.iter().all(|seat| seat.nickname != turn.nickname) {
                    let seat = new_seat(turn.nickname, "");
                    seats.push(seat.map_err(|error| error.at_line(turn.line))?);
                }
            }
        }
        if seats.len() < 2 {
            return Err(Error::new("it does not name two players")
                .hint("a record starts with lines like `#player1 ann Ann Lee`"));
        }
        number_namesakes(&mut seats);
        Ok(seats)
    }
}

fn parse_correction(note: &str) -> Option<(&str, i64)> {
    let (nickname, change) = note.strip_prefix(CORRECTED_NOTE)?.rsplit_once(' ')?;
    let change: i32 = change.parse().ok()?;
    Some((nickname, change.into()))
        .filter(|&(_, change): &(_, i64)| change.abs() <= 2 * LARGEST_SCORE)
}

fn split_first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

fn is_known_pragma(name: &str) -> bool {
    PRAGMAS.contains(&name.trim_end_matches(|symbol: char| symbol.is_ascii_digit()))
}

/// The seat in a name such as `player2`, counted from 0.
fn seat_numbered(name: &str, prefix: &str) -> Result<Option<usize>> {
    let Some(number) = name.strip_prefix(prefix) else {
        return Ok(None);
    };
    match number.parse::<usize>() {
        Ok(0) | Err(_) => Ok(None),
        Ok(number @ 1..=MOST_AT_A_BOARD) => Ok(Some(number - 1)),
        Ok(_) => {
            let cause = format!("a game has at most {MOST_AT_A_BOARD} players");
            Err(Error::new(cause))
        }
    }
}

fn doubt_about_encoding(name: &str) -> Option<Doubt> {
    let plain = name.replace(['-', '_', ' '], "").to_ascii_lowercase();
    if ["utf8", "iso88591", "latin1"].contains(&plain.as_str()) {
        return None;
    }
    Some(format!(
        "GCG is in UTF-8 or ISO-8859-1, not {name}; check the players' names"
    ))
}

fn new_seat(nickname: &str, full_name: &str) -> Result<Seat> {
    let mut seat = if full_name.trim().is_empty() {
        Seat::of(&nickname.replace('_', " "))?
    } else {
        Seat::of(full_name)?
    };
    seat.nickname = nickname.to_owned();
    Ok(seat)
}

/// A second Ann, in seat 2, becomes `Ann (2)`.
fn number_namesakes(seats: &mut [Seat]) {
    for index in 1..seats.len() {
        let name = &seats[index].player;
        if seats[..index].iter().any(|earlier| earlier.is_named(name)) {
            seats[index].player += &format!(" ({})", index + 1);
        }
    }
}
