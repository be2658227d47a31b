//! AUPAIR's `.TOU`, the form in which results go to WESPA.
//!
//! `*M01.10.2026 Cup` heads the file and `*A` a division. A player's line has a name and, for each
//! round, a coded score and an opponent's number: `Nia Oakes 2371 +2`. The code adds 2000 for a win
//! and 1000 for a tie. A `+` marks whoever started, and a player's own number is no game.

use chrono::NaiveDate;

use super::names::{split_off_name, written_name};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::subjects::games::model::crosstable::{Crosstable, Division, PlayerLine, RoundEntry};
use crate::subjects::games::model::game::Outcome;

const HEADER: &str = "*M";
const DATE_FORMAT: &str = "%d.%m.%Y";
const END: &str = "*** END OF FILE ***";
const FOR_A_WIN: i64 = 2000;
const FOR_A_TIE: i64 = 1000;
/// A win with a score below nothing has a code just under 2000, where no tie ever is.
const LOWEST_SCORE: i64 = -100;
const HIGHEST_SCORE: i64 = 999;

pub(super) fn starts_one(head: &str) -> bool {
    let after_mark = head.trim_start().strip_prefix(HEADER);
    after_mark.is_some_and(|date| date.starts_with(|character: char| character.is_ascii_digit()))
}

/// A player's line, with its numbers as they are written.
struct CodedLine {
    line: usize,
    name: String,
    numbers: Vec<String>,
}

pub(super) fn read(text: &str, file: &str, notices: &mut Notices) -> Result<Crosstable> {
    let mut lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, text)| !text.is_empty());
    let (first_line, header) = lines.next().unwrap_or((1, ""));
    let mut table = read_header(header).map_err(|error| error.in_file(file).at_line(first_line))?;
    if table.date.is_none() {
        notices.warn(format!(
            "{file}, line {first_line}: there is no date like 01.10.2026, so give one with --date"
        ));
    }

    let mut divisions: Vec<(&str, Vec<CodedLine>)> = vec![("A", Vec::new())];
    for (line, text) in lines.take_while(|(_, text)| !text.starts_with("***")) {
        if let Some(name) = text.strip_prefix('*') {
            divisions.push((name.trim(), Vec::new()));
        } else if let Some((_, players)) = divisions.last_mut() {
            // Some programs leave a space after the plus.
            let text = names::tidy(text).replace("+ ", "+");
            let (name, numbers) = split_off_name(&text);
            let numbers = numbers.into_iter().map(String::from).collect();
            players.push(CodedLine {
                line,
                name,
                numbers,
            });
        }
    }
    for (name, lines) in divisions {
        let name = if name.is_empty() { "A" } else { name };
        table
            .divisions
            .push(read_division(name, file, &lines, notices).map_err(|error| error.in_file(file))?);
    }
    Ok(table)
}

fn read_header(text: &str) -> Result<Crosstable> {
    let Some(rest) = text.strip_prefix(HEADER) else {
        return Err(Error::new("it does not start as a .TOU file does")
            .hint("the first line looks like `*M01.10.2026 Autumn Cup`"));
    };
    let (date, name) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    // chrono's `%Y` would take `26` for the year 26.
    let format = if date.rsplit('.').next().is_some_and(|year| year.len() == 2) {
        "%d.%m.%y"
    } else {
        DATE_FORMAT
    };
    Ok(Crosstable {
        name: Some(names::tidy(name)).filter(|name| !name.is_empty()),
        date: NaiveDate::parse_from_str(date, format).ok(),
        ..Crosstable::default()
    })
}

/// The line after a division's name may give its highest word, or just a 0.
fn without_high_word(lines: &[CodedLine]) -> &[CodedLine] {
    match lines {
        [first, players @ ..] if first.name == "0" => players,
        [first, players @ ..]
            if first.numbers.len() < 2 && players.iter().any(|line| line.numbers.len() > 1) =>
        {
            players
        }
        _ => lines,
    }
}

fn read_division(
    name: &str,
    file: &str,
    lines: &[CodedLine],
    notices: &mut Notices,
) -> Result<Division> {
    let mut division = Division {
        name: name.to_owned(),
        file: file.to_owned(),
        players: Vec::new(),
    };
    let mut outcomes = Vec::new();
    let mut tied_byes = 0;
    for (player, coded) in without_high_word(lines).iter().enumerate() {
        let rounds = read_rounds(coded, player).map_err(|error| error.at_line(coded.line))?;
        tied_byes += rounds
            .iter()
            .filter(|(entry, outcome)| entry.opponent.is_none() && *outcome == Outcome::Tie)
            .count();
        let (rounds, own_outcomes): (Vec<RoundEntry>, Vec<Outcome>) = rounds.into_iter().unzip();
        outcomes.push(own_outcomes);
        division.players.push(PlayerLine {
            line: coded.line,
            name: coded.name.clone(),
            rounds,
            ..PlayerLine::default()
        });
    }
    check_outcomes(&division, &outcomes)?;
    if tied_byes > 0 {
        let rounds = counted(tied_byes, "round");
        notices.note(format!(
            "{file}: took {rounds} that a player tied with nobody as sat out"
        ));
    }
    Ok(division)
}

fn read_rounds(coded: &CodedLine, player: usize) -> Result<Vec<(RoundEntry, Outcome)>> {
    let (pairs, odd) = coded.numbers.as_chunks();
    if !odd.is_empty() {
        return Err(
            Error::new(format!("{} lacks a score or an opponent", coded.name))
                .hint("each round has both, as in `Nia Oakes 2371 +2`"),
        );
    }
    let mut rounds = Vec::new();
    for [code, opponent] in pairs {
        let Some((points, outcome)) = code.parse().ok().and_then(decode) else {
            return Err(Error::new(format!("\"{code}\" is not a coded score")));
        };
        let Ok(number) = opponent.parse::<usize>() else {
            return Err(Error::new(format!(
                "\"{opponent}\" is not a player's number"
            )));
        };
        let other = number.checked_sub(1).filter(|&other| other != player);
        let score = match (other, outcome) {
            (Some(_), _) => points,
            (None, Outcome::Win) => points.max(1),
            (None, Outcome::Tie) => 0,
            (None, Outcome::Loss) => -points.abs(),
        };
        let entry = RoundEntry {
            opponent: other,
            score: Some(score),
            went_first: opponent.starts_with('+'),
            ..RoundEntry::default()
        };
        rounds.push((entry, outcome));
    }
    Ok(rounds)
}

fn decode(code: i64) -> Option<(i64, Outcome)> {
    let readings = [
        (FOR_A_WIN, Outcome::Win),
        (0, Outcome::Loss),
        (FOR_A_TIE, Outcome::Tie),
    ];
    let mut readings = readings
        .into_iter()
        .map(|(added, outcome)| (code.saturating_sub(added), outcome));
    readings.find(|(points, _)| (LOWEST_SCORE..=HIGHEST_SCORE).contains(points))
}

fn outcome_of(own: i64, other: i64) -> Outcome {
    match own.saturating_sub(other) {
        1.. => Outcome::Win,
        0 => Outcome::Tie,
        ..0 => Outcome::Loss,
    }
}

/// Games whose two sides do not name each other are left to a later check.
fn check_outcomes(division: &Division, outcomes: &[Vec<Outcome>]) -> Result<()> {
    for (player, line) in division.players.iter().enumerate() {
        for (index, entry) in line.rounds.iter().enumerate() {
            let Some(other) = division
                .other_side(entry, index)
                .filter(|other| other.opponent == Some(player))
            else {
                continue;
            };
            let marked = outcomes[player][index];
            if let (Some(own), Some(other)) = (entry.score, other.score)
                && outcome_of(own, other) != marked
            {
                let cause = format!(
                    "in round {}, {} is marked with a {marked}, but the scores are {own} to {other}",
                    index + 1,
                    line.name
                );
                return Err(Error::new(cause).at_line(line.line));
            }
        }
    }
    Ok(())
}

/// The format has no way to say that a game is still to be played, so such a round is sat out.
pub fn write(table: &Crosstable, undated: NaiveDate, notices: &mut Notices) -> Result<String> {
    let date = table.date.unwrap_or(undated);
    if table.date.is_none() {
        notices.note(format!(
            "the games have no date, so the file is dated {date}"
        ));
    }
    let name = table.name.as_deref().unwrap_or_default();
    let mut lines = vec![format!("{HEADER}{} {name}", date.format(DATE_FORMAT))];
    let mut unplayed = 0;
    for division in &table.divisions {
        lines.push(format!("*{}", division.name.trim_start_matches('*')));
        // There is no highest word.
        lines.push(format!("{:>39}", 0));
        for (player, line) in division.players.iter().enumerate() {
            let mut text = format!("{:<20}", written_name(&line.name));
            for (index, entry) in line.rounds.iter().enumerate() {
                unplayed += usize::from(entry.score.is_none());
                text += &written_round(entry, division.other_side(entry, index), player)?;
            }
            lines.push(text);
        }
    }
    if unplayed > 0 {
        notices.warn(format!(
            "left out {} with no result yet",
            counted(unplayed / 2, "game")
        ));
    }
    lines.push(END.into());
    Ok(lines.join("\r\n") + "\r\n")
}

fn written_round(own: &RoundEntry, other: Option<&RoundEntry>, player: usize) -> Result<String> {
    let score = own.score.unwrap_or(0);
    let (points, outcome, opponent) = match (own.opponent, other.and_then(|other| other.score)) {
        (Some(opponent), Some(other)) => (score, outcome_of(score, other), opponent),
        _ if score > 0 => (score, Outcome::Win, player),
        _ => (-score, Outcome::Loss, player),
    };
    let code = match outcome {
        Outcome::Win => points + FOR_A_WIN,
        Outcome::Tie => points + FOR_A_TIE,
        Outcome::Loss => points,
    };
    if decode(code) != Some((points, outcome)) {
        return Err(
            Error::new(format!("a .TOU file cannot hold a score of {points}"))
                .hint("export the event to a .t file"),
        );
    }
    let mark = if own.went_first && opponent != player {
        "+"
    } else {
        ""
    };
    Ok(format!(
        " {code:>4} {:>3}",
        format!("{mark}{}", opponent + 1)
    ))
}
