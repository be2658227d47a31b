//! GCG, the usual record of a board game: `#` lines about the game, and a `>` line for each turn.
//!
//! Programs differ in what they leave out of a turn, so its fields are told by their shapes and not by their places.
//! GCG has no way to say that someone resigned or that play just stopped; we write those as notes, and read them back.

use std::fmt::Write;

use super::record::{
    Action, Equipment, Game, Kind, LARGEST_SCORE, MOST_AT_A_BOARD, Origin, Seat, Turn,
};
use super::replay::Replay;
use crate::base::error::{Error, Notices, Result};
use crate::base::interrupt;
use crate::base::limits::Limit;
use crate::files::Likeness;

const TURNS: Limit = Limit::count("turns in a game", 10_000);
/// Lexicons of languages whose tiles have other values.
const OTHER_LANGUAGES: [&str; 9] = [
    "ods", "fra", "rd", "deutsch", "osps", "fise", "file", "disc", "nsf",
];
const RESIGNED: &str = "Resigned here: ";
const STOPPED: &str = "The game was ended here.";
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

pub fn likeness(head: &str) -> Likeness {
    let lines = || head.lines().map(str::trim_start);
    let has_player = lines().any(|line| {
        line.get(..8)
            .is_some_and(|start| start.eq_ignore_ascii_case("#player1"))
    });
    let has_turn = lines()
        .filter_map(|line| line.strip_prefix('>'))
        .any(|line| Event::parse(0, line).is_ok());
    if has_player || has_turn {
        Likeness::Certain
    } else {
        Likeness::Unlike
    }
}

/// A turn's line, before its nickname has been given a seat.
struct Event<'a> {
    line: usize,
    nickname: &'a str,
    turn: Turn,
    total: i64,
}

/// Also reads `+-6`.
fn number(field: &str) -> Option<i64> {
    field.strip_prefix('+').unwrap_or(field).parse().ok()
}

fn is_square(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit()) && field.chars().all(|c| c.is_ascii_alphanumeric())
}

impl<'a> Event<'a> {
    fn parse(line: usize, text: &'a str) -> Result<Self> {
        let bad = |cause: &str| {
            Error::new(cause).hint("a turn looks like `>ann: AEINRST 8D RETAINS +66 66`")
        };
        let parts = text.split_once(": ").or_else(|| text.split_once(':'));
        let (nickname, rest) =
            parts.ok_or_else(|| bad("the turn has no colon after the nickname"))?;
        let fields: Vec<_> = rest.split_whitespace().collect();
        let mut pairs = fields.windows(2).enumerate().rev();
        let scores = pairs.find_map(|(at, pair)| Some((at, number(pair[0])?, number(pair[1])?)));
        let (end, score, total) = scores.ok_or_else(|| bad("the turn has no score and total"))?;
        if score.unsigned_abs().max(total.unsigned_abs()) > LARGEST_SCORE.unsigned_abs() {
            return Err(Error::new("the score is too large to be true"));
        }
        let mut turn = Turn::new(0, Action::Play, score);
        let rack = match fields[..end] {
            [ref rack @ .., square, word] if is_square(square) => {
                (turn.square, turn.tiles) = (square.to_ascii_uppercase(), word.into());
                rack
            }
            [ref rack @ .., what] => {
                let bracketed = what
                    .strip_prefix('(')
                    .and_then(|what| what.strip_suffix(')'));
                let (action, tiles) = match (what, bracketed) {
                    ("--", _) => (Action::Withdrawn, ""),
                    ("-" | "-0", _) => (Action::Pass, ""),
                    (_, Some("challenge")) => (Action::ChallengeBonus, ""),
                    (_, Some("time")) => (Action::Time, ""),
                    (_, Some(tiles)) if score > 0 || score == 0 && rack.is_empty() => {
                        (Action::WentOut, tiles)
                    }
                    (_, Some(tiles)) => (Action::TilesLeft, tiles),
                    _ => (
                        Action::Exchange,
                        what.strip_prefix('-')
                            .ok_or_else(|| bad("the turn has no move"))?,
                    ),
                };
                (turn.action, turn.tiles) = (action, tiles.to_uppercase());
                rack
            }
            [] => return Err(bad("the turn has no move")),
        };
        turn.rack = match rack {
            [] | ["UNKNOWN"] => String::new(),
            [rack] => rack.to_uppercase(),
            _ => return Err(bad("the turn has too many fields")),
        };
        Ok(Self {
            line,
            nickname: nickname.trim(),
            turn,
            total,
        })
    }
}

/// The lines of a file, sorted by what they are.
#[derive(Default)]
struct Lines<'a> {
    seats: [Option<Seat>; MOST_AT_A_BOARD],
    /// Each with the number of turns before it.
    racks: [Option<(usize, &'a str)>; MOST_AT_A_BOARD],
    events: Vec<Event<'a>>,
    tags: Vec<(String, String)>,
    in_note: bool,
    stopped: bool,
}

impl<'a> Lines<'a> {
    fn take(&mut self, line: usize, text: &'a str) -> Result<Option<String>> {
        let trimmed = text.trim();
        if let Some(rest) = trimmed.strip_prefix('>') {
            let known = self
                .seats
                .iter()
                .flatten()
                .any(|seat| rest.starts_with(&format!("{}:", seat.nickname)));
            let event = Event::parse(line, rest);
            if known || !self.in_note || event.is_ok() {
                self.events.push(event?);
                self.in_note = false;
                return TURNS.check(self.events.len()).map(|()| None);
            }
        } else if let Some(rest) = trimmed.strip_prefix('#') {
            let (name, value) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            let name = name.to_ascii_lowercase();
            if !self.in_note
                || PRAGMAS.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit()))
            {
                return self.pragma(line, &name, value.trim());
            }
        }
        if self.in_note {
            self.add_to_note(text.trim_end());
        } else if !trimmed.is_empty() {
            return Ok(Some(
                "the line starts with neither # nor >, and is passed over".into(),
            ));
        }
        Ok(None)
    }

    fn add_to_note(&mut self, text: &str) {
        if self.events.is_empty() && self.tags.last().is_none_or(|(name, _)| name != "note") {
            self.tags.push(("note".into(), String::new()));
        }
        let of_turn = self.events.last_mut().map(|event| &mut event.turn.note);
        if let Some(note) = of_turn.or(self.tags.last_mut().map(|(_, note)| note)) {
            note.extend([text, "\n"]);
        }
    }

    fn pragma(&mut self, line: usize, name: &str, value: &'a str) -> Result<Option<String>> {
        self.in_note = name == "note";
        let seat = |prefix| {
            name.strip_prefix(prefix)?
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
        };
        match (name, seat("player"), seat("rack")) {
            (_, Some(MOST_AT_A_BOARD..), _) | (_, _, Some(MOST_AT_A_BOARD..)) => {
                return Err(Error::new(format!(
                    "a game has at most {MOST_AT_A_BOARD} players"
                )));
            }
            (_, Some(seat), _) if self.seats[seat].is_some() => {
                return Err(
                    Error::new(format!("#{name} comes twice")).hint("a GCG file holds one game")
                );
            }
            (_, Some(seat), _) => {
                let (nickname, full_name) =
                    value.split_once(char::is_whitespace).unwrap_or((value, ""));
                self.seats[seat] = Some(seat_of(nickname, full_name)?);
            }
            (_, _, Some(seat)) => self.racks[seat] = Some((self.events.len(), value)),
            ("character-encoding", ..) => {
                let plain = value.replace(['-', '_', ' '], "").to_ascii_lowercase();
                let usual = ["utf8", "iso88591", "latin1"].contains(&&*plain);
                return Ok((!usual).then(|| {
                    format!("GCG is in UTF-8 or ISO-8859-1, not {value}; check the players' names")
                }));
            }
            ("note", ..) if value == STOPPED => self.stopped = true,
            ("note", ..) => match value.strip_prefix(RESIGNED) {
                Some(nickname) => self.events.push(Event {
                    line,
                    nickname,
                    turn: Turn::new(0, Action::Resign, 0),
                    total: 0,
                }),
                None => self.add_to_note(value),
            },
            _ => self.tags.push((name.to_owned(), value.to_owned())),
        }
        Ok(None)
    }

    /// The players declared or, failing that, those who move.
    fn players(&self) -> Result<Vec<Seat>> {
        let mut seats: Vec<_> = self.seats.iter().flatten().cloned().collect();
        let declared = seats.len();
        for event in self.events.iter().filter(|_| declared < 2) {
            if seats.iter().all(|seat| seat.nickname != event.nickname) {
                seats.push(seat_of(event.nickname, "").map_err(|error| error.at_line(event.line))?);
            }
        }
        if seats.len() < 2 {
            return Err(Error::new("it does not name two players")
                .hint("a record starts with lines like `#player1 ann Ann Lee`"));
        }
        for (number, seat) in (1..seats.len()).map(|seat| (seat + 1, seat)) {
            if seats[..seat].iter().any(|other| {
                crate::base::names::key(&other.player)
                    == crate::base::names::key(&seats[seat].player)
            }) {
                seats[seat].player += &format!(" ({number})");
            }
        }
        Ok(seats)
    }

    fn equipment(&self) -> Equipment {
        let other_tile =
            |text: &str| text.contains(|c: char| c == '[' || c.is_alphabetic() && !c.is_ascii());
        let other_tag = |(name, value): &(String, String)| {
            let lacks =
                |words: &[&str]| !words.iter().any(|word| value.to_lowercase().contains(word));
            match &**name {
                "tile-distribution" => lacks(&["english"]) || !lacks(&["super"]),
                "board-layout" => lacks(&["standard15", "crosswordgame"]) || !lacks(&["super"]),
                "lexicon" => OTHER_LANGUAGES
                    .contains(&value.to_lowercase().trim_end_matches(char::is_numeric)),
                _ => false,
            }
        };
        let other = self
            .events
            .iter()
            .any(|event| other_tile(&event.turn.rack) || other_tile(&event.turn.tiles));
        if other || self.tags.iter().any(other_tag) {
            Equipment::Other
        } else {
            Equipment::Standard
        }
    }
}

fn seat_of(nickname: &str, full_name: &str) -> Result<Seat> {
    let name = if full_name.trim().is_empty() {
        &nickname.replace('_', " ")
    } else {
        full_name
    };
    Ok(Seat {
        nickname: nickname.to_owned(),
        ..Seat::of(name)?
    })
}

/// The seat that an event belongs to. Players who share a nickname are told apart by totals, then by turn order.
fn seat_for(event: &Event, game: &Game, replay: &Replay) -> Result<usize> {
    let named = (0..game.seats.len()).filter(|&seat| {
        game.seats[seat]
            .nickname
            .eq_ignore_ascii_case(event.nickname)
    });
    let likely = if event.turn.action.is_a_move() {
        Some(replay.to_move)
    } else {
        game.turns.last().map(|turn| turn.seat)
    };
    let adds_up = |seat: usize| game.seats[seat].score + event.turn.score == event.total;
    let exact = |seat: usize| game.seats[seat].nickname == event.nickname;
    named
        .max_by_key(|&seat| (exact(seat), adds_up(seat), Some(seat) == likely))
        .ok_or_else(|| {
            Error::new(format!(
                "no #player line has the nickname {}",
                event.nickname
            ))
        })
}

fn add_turn(event: Event, game: &mut Game, replay: &mut Replay) -> Result<Option<String>> {
    let mut turn = Turn {
        seat: seat_for(&event, game, replay)?,
        ..event.turn
    };
    turn.note.truncate(turn.note.trim_end().len());
    let before = game.seats[turn.seat].score;
    if turn.action == Action::Withdrawn && turn.score == 0 {
        turn.score = event.total - before;
    }
    let doubt = replay.step(&turn)?;
    if turn.action != Action::Resign && before + turn.score != event.total {
        let sum = before + turn.score;
        return Err(Error::new(format!(
            "the total is {}, but {before} and {:+} make {sum}",
            event.total, turn.score
        )));
    }
    if turn.action == Action::Play {
        match replay.latest.as_ref().and_then(|latest| latest.play) {
            Some(play) => {
                (turn.square, turn.word, turn.tiles) =
                    (play.start().to_string(), play.word(), play.dotted())
            }
            None => turn.word.clone_from(&turn.tiles),
        }
    }
    game.push(turn);
    Ok(doubt)
}

/// Reads a record. Its scores stand, with a warning where the board says otherwise; an impossible one is refused.
pub fn read(file: &str, text: &str, notices: &mut Notices) -> Result<Game> {
    let mut warn = |line: usize, outcome: Result<Option<String>>| {
        let doubt = outcome.map_err(|error| error.at_line(line).in_file(file))?;
        doubt
            .iter()
            .for_each(|doubt| notices.warn(format!("{file}, line {line}: {doubt}")));
        interrupt::check()
    };
    let mut lines = Lines::default();
    for (text, line) in text.lines().zip(1..) {
        warn(line, lines.take(line, text))?;
    }
    let game = lines
        .players()
        .and_then(|seats| Game::new(Kind::Board, Origin::Imported, seats));
    let mut game = Game {
        equipment: lines.equipment(),
        ..game.map_err(|error| error.in_file(file))?
    };
    let mut replay = Replay::start(&game);
    for event in lines.events {
        warn(event.line, add_turn(event, &mut game, &mut replay))?;
    }
    game.finished = replay.is_settled() || lines.stopped;
    for (seat, rack) in lines.racks.iter().enumerate().take(game.seats.len()) {
        // A rack given before its owner's turns is an opening rack, and is out of date.
        if let Some((_, rack)) =
            rack.filter(|&(after, _)| game.turns[after..].iter().all(|turn| turn.seat != seat))
        {
            game.seats[seat].rack = rack.to_uppercase();
        }
    }
    for (name, value) in lines.tags {
        match &*name {
            "lexicon" => game.lexicon = Some(value).filter(|name| !name.is_empty()),
            _ => game.tags.push((name, value.trim_end().to_owned())),
        }
    }
    if game.equipment == Equipment::Other {
        super::diagram::spell_out(&mut game);
        notices.note(format!(
            "{file} uses other tiles or another board, so its scores were not checked"
        ));
    }
    Ok(game)
}

pub fn write(game: &Game) -> String {
    let mut nicknames: Vec<String> = Vec::new();
    for seat in &game.seats {
        let mut nickname = if seat.nickname.is_empty() {
            &seat.player
        } else {
            &seat.nickname
        }
        .replace([' ', ':'], "_");
        while nicknames.contains(&nickname) {
            nickname.push('_');
        }
        nicknames.push(nickname);
    }
    let mut out = String::from("#character-encoding UTF-8\n");
    let pragma = |out: &mut String, name: &str, value: &str| {
        value
            .split('\n')
            .for_each(|line| out.extend([format!("#{name} {line}").trim_end(), "\n"]));
    };
    for ((seat, nickname), number) in game.seats.iter().zip(&nicknames).zip(1..) {
        pragma(
            &mut out,
            &format!("player{number}"),
            &format!("{nickname} {}", seat.player),
        );
    }
    game.lexicon
        .iter()
        .for_each(|lexicon| pragma(&mut out, "lexicon", lexicon));
    game.tags
        .iter()
        .for_each(|(name, value)| pragma(&mut out, name, value));
    for (turn, total) in game.with_totals() {
        let nickname = &nicknames[turn.seat];
        let what = match turn.action {
            Action::Play | Action::Word => format!("{} {}", turn.square, turn.tiles),
            Action::Exchange | Action::Pass | Action::LostChallenge => format!("-{}", turn.tiles),
            Action::Withdrawn => "--".into(),
            Action::ChallengeBonus => "(challenge)".into(),
            Action::Time => "(time)".into(),
            Action::WentOut | Action::TilesLeft => format!("({})", turn.tiles),
            Action::Resign => {
                pragma(&mut out, "note", &format!("{RESIGNED}{nickname}"));
                continue;
            }
        };
        let _ = writeln!(
            out,
            ">{nickname}: {} {what} {:+} {total}",
            rack_for(turn),
            turn.score
        );
        if !turn.note.is_empty() {
            pragma(&mut out, "note", &turn.note);
        }
    }
    if !game.finished {
        for (seat, number) in game
            .seats
            .iter()
            .zip(1..)
            .filter(|(seat, _)| !seat.rack.is_empty())
        {
            pragma(&mut out, &format!("rack{number}"), &seat.rack);
        }
    } else if !game
        .turns
        .iter()
        .any(|turn| matches!(turn.action, Action::WentOut | Action::TilesLeft))
    {
        pragma(&mut out, "note", STOPPED);
    }
    out
}

/// Other programs want a rack before a play, so an unknown one is written as the tiles that were laid.
fn rack_for(turn: &Turn) -> String {
    if turn.rack.is_empty() && turn.action == Action::Play && !turn.tiles.contains('[') {
        turn.tiles.replace('.', "").replace(char::is_lowercase, "?")
    } else {
        turn.rack.clone()
    }
}
