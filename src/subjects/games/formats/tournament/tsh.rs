//! A tsh division file, such as `a.t`: `Oakes, Nia 1210 2 0; 371 50; p12 1 0`.
//!
//! A line has a name, a rating and each round's opponent; then the player's scores; then fields
//! that each start with a keyword. Players are numbered by their lines. Opponent 0 is no game, and
//! its score is a spread.

use chrono::{DateTime, Local, NaiveDate, TimeZone};

use super::names::{split_off_name, written_name};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::subjects::games::model::crosstable::{Division, PlayerLine, RoundEntry};

/// How many lines are tried, to know a file whose name does not end in `.t`.
const TELLING_LINES: usize = 2;

// The values of `p12`, which says who started.
const NO_GAME: i64 = 0;
const WENT_FIRST: i64 = 1;
const WENT_SECOND: i64 = 2;
const START_UNKNOWN: i64 = 3;

fn is_a_players_line(text: &str) -> bool {
    let text = text.trim();
    !text.is_empty() && !text.starts_with('#')
}

pub(super) fn starts_one(head: &str) -> bool {
    let top = head
        .lines()
        .filter(|text| is_a_players_line(text))
        .take(TELLING_LINES);
    let telling = top.filter_map(|text| read_line(text).ok()).filter(|line| {
        line.rounds.len() > 1 && line.rounds.iter().all(|entry| entry.score.is_some())
    });
    telling.count() == TELLING_LINES
}

/// Takes each line with its number.
pub(super) fn read<'a>(
    name: &str,
    file: &str,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Division> {
    let mut players = Vec::new();
    for (line, text) in lines.filter(|(_, text)| is_a_players_line(text)) {
        let player = read_line(text).map_err(|error| error.in_file(file).at_line(line))?;
        players.push(PlayerLine { line, ..player });
    }
    Ok(Division {
        name: name.to_uppercase(),
        file: file.to_owned(),
        players,
    })
}

fn malformed(cause: String) -> Error {
    Error::new(cause)
        .hint("a line has a name, a rating, opponents and scores: `Oakes, Nia 1210 2 3; 371 350`")
}

fn numbers<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Vec<i64>> {
    let mut numbers = Vec::new();
    for word in words {
        numbers.push(
            word.parse()
                .map_err(|_| malformed(format!("\"{word}\" is not a whole number")))?,
        );
    }
    Ok(numbers)
}

fn read_line(text: &str) -> Result<PlayerLine> {
    let mut fields = text.split(';');
    let (name, after_name) = split_off_name(fields.next().unwrap_or_default());
    let after_name = numbers(after_name)?;
    let Some((&rating, opponents)) = after_name.split_first() else {
        return Err(malformed("the line has no rating after its name".into()));
    };
    let scores = numbers(fields.next().unwrap_or_default().split_whitespace())?;
    let mut player = player_line(name, rating, opponents, &scores)?;
    for field in fields {
        let mut words = field.split_whitespace();
        let keyword = words.next().unwrap_or_default();
        let values: Vec<i64> = words.map(|word| word.parse().unwrap_or(0)).collect();
        take_field(&mut player, keyword, &values);
    }
    Ok(player)
}

/// More opponents than scores are rounds that are paired and not yet played.
pub(super) fn player_line(
    name: String,
    rating: i64,
    opponents: &[i64],
    scores: &[i64],
) -> Result<PlayerLine> {
    if scores.len() > opponents.len() {
        let scores = counted(scores.len(), "score");
        let opponents = counted(opponents.len(), "opponent");
        return Err(Error::new(format!(
            "{name} has {scores}, but only {opponents}"
        )));
    }
    let mut rounds = Vec::new();
    for (index, &number) in opponents.iter().enumerate() {
        let Ok(number) = usize::try_from(number) else {
            return Err(Error::new(format!("{number} is not a player's number")));
        };
        rounds.push(RoundEntry {
            opponent: number.checked_sub(1),
            score: scores.get(index).copied(),
            ..RoundEntry::default()
        });
    }
    Ok(PlayerLine {
        name,
        rating: Some(rating),
        rounds,
        ..PlayerLine::default()
    })
}

/// tsh has many more keywords, which are passed over.
pub(super) fn take_field(player: &mut PlayerLine, keyword: &str, values: &[i64]) {
    player.withdrawn |= keyword == "off";
    for (entry, &value) in player.rounds.iter_mut().zip(values) {
        match keyword {
            "p12" => entry.went_first = value == WENT_FIRST,
            "board" => entry.board = u32::try_from(value).ok().filter(|&board| board > 0),
            "rtime" if value > 0 => entry.played_on = day_of(value),
            _ => {}
        }
    }
}

fn day_of(unix_time: i64) -> Option<NaiveDate> {
    let time = DateTime::from_timestamp(u32::try_from(unix_time).ok()?.into(), 0)?;
    Some(time.with_timezone(&Local).date_naive())
}

fn noon_of(day: NaiveDate) -> Option<i64> {
    let noon = Local.from_local_datetime(&day.and_hms_opt(12, 0, 0)?);
    Some(noon.earliest()?.timestamp())
}

pub fn write(division: &Division) -> Result<String> {
    let mut text = String::new();
    for player in &division.players {
        text += &written_line(player, division)?;
        text.push('\n');
    }
    Ok(text)
}

fn written_line(player: &PlayerLine, division: &Division) -> Result<String> {
    let rounds = &player.rounds;
    let scores: Vec<i64> = rounds.iter().map_while(|entry| entry.score).collect();
    if rounds[scores.len()..]
        .iter()
        .any(|entry| entry.opponent.is_some() && entry.score.is_some())
    {
        let cause = format!(
            "{} has a later result but none for round {}, which tsh cannot hold",
            player.name,
            scores.len() + 1
        );
        return Err(Error::new(cause).hint("give that result, or a forfeit, first"));
    }

    let name = written_name(&player.name);
    let opponents = spaced(
        rounds
            .iter()
            .map(|entry| entry.opponent.map_or(0, |opponent| opponent as i64 + 1)),
    );
    let mut fields = vec![
        format!("{name:<22} {:>4} {opponents}", player.rating.unwrap_or(0)),
        spaced(scores),
    ];
    if rounds.iter().any(|entry| entry.board.is_some()) {
        let boards = rounds.iter().map(|entry| entry.board.unwrap_or(0).into());
        fields.push(format!("board {}", spaced(boards)));
    }
    if player.withdrawn {
        fields.push("off 0".into());
    }
    let starts = rounds
        .iter()
        .enumerate()
        .map(|(index, entry)| start_code(entry, division.other_side(entry, index)));
    fields.push(format!("p12 {}", spaced(starts)));
    if rounds.iter().any(|entry| entry.played_on.is_some()) {
        let times = rounds
            .iter()
            .map(|entry| entry.played_on.and_then(noon_of).unwrap_or(0));
        fields.push(format!("rtime {}", spaced(times)));
    }
    Ok(fields.join("; "))
}

fn start_code(own: &RoundEntry, other: Option<&RoundEntry>) -> i64 {
    match other {
        None => NO_GAME,
        Some(_) if own.went_first => WENT_FIRST,
        Some(other) if other.went_first => WENT_SECOND,
        Some(_) => START_UNKNOWN,
    }
}

fn spaced(numbers: impl IntoIterator<Item = i64>) -> String {
    let numbers: Vec<String> = numbers
        .into_iter()
        .map(|number| number.to_string())
        .collect();
    numbers.join(" ")
}
