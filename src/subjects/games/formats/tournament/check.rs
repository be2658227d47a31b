//! Checking that the two sides of each game agree, and tidying what real files hold.

use crate::base::error::{Error, Notices, Result};
use crate::base::names::counted;
use crate::subjects::games::model::crosstable::{Division, PlayerLine, RoundEntry};
use crate::subjects::games::model::event::{DIVISION_SIZE, RATINGS, ROUNDS, is_nobody};
use crate::subjects::games::model::game::LARGEST_SCORE;

/// A fault within one line is found first, since it also makes other lines look wrong.
pub fn against_itself(division: &Division) -> Result<()> {
    DIVISION_SIZE
        .check(division.players.len())
        .map_err(|error| error.in_file(&division.file))?;
    for check in [check_entry, check_other_side] {
        for (player, line) in division.players.iter().enumerate() {
            ROUNDS
                .check(line.rounds.len())
                .map_err(|error| placed(error, division, line))?;
            for index in 0..line.rounds.len() {
                check(division, player, index).map_err(|cause| {
                    placed(
                        Error::new(format!("in round {}, {cause}", index + 1)),
                        division,
                        line,
                    )
                })?;
            }
        }
    }
    Ok(())
}

fn placed(error: Error, division: &Division, line: &PlayerLine) -> Error {
    error.in_file(&division.file).at_line(line.line)
}

fn check_entry(division: &Division, player: usize, index: usize) -> Result<(), String> {
    let PlayerLine { name, rounds, .. } = &division.players[player];
    let entry = &rounds[index];
    if entry
        .score
        .is_some_and(|score| !(-LARGEST_SCORE..=LARGEST_SCORE).contains(&score))
    {
        return Err(format!("{name}'s score is too large to be true"));
    }
    match entry.opponent {
        Some(opponent) if opponent == player => Err(format!("{name} is their own opponent")),
        Some(opponent) if opponent >= division.players.len() => Err(format!(
            "{name}'s opponent is number {}, but the division has {}",
            opponent + 1,
            counted(division.players.len(), "player")
        )),
        _ => Ok(()),
    }
}

fn check_other_side(division: &Division, player: usize, index: usize) -> Result<(), String> {
    let PlayerLine { name, rounds, .. } = &division.players[player];
    let entry = &rounds[index];
    let Some(opponent) = entry.opponent.map(|opponent| &division.players[opponent]) else {
        return Ok(());
    };
    let them = format!("{} (line {})", opponent.name, opponent.line);
    let other = opponent.rounds.get(index).copied().unwrap_or_default();
    match other.opponent {
        None => Err(format!("{name} plays {them}, who has no game")),
        Some(third) if third != player => Err(format!(
            "{name} plays {them}, who plays {}",
            division.players[third].name
        )),
        Some(_) if entry.score.is_none() && other.score.is_some() => {
            Err(format!("{name} has no score, though {them} has one"))
        }
        Some(_) => Ok(()),
    }
}

/// Some directors even up a division with a player called Bye.
pub fn turn_stand_ins_into_byes(division: &mut Division) {
    if !division.players.iter().any(|line| is_nobody(&line.name)) {
        return;
    }
    let before = division.clone();
    let mut new_index = Vec::new();
    let mut kept = 0;
    for line in &before.players {
        if is_nobody(&line.name) {
            new_index.push(None);
        } else {
            new_index.push(Some(kept));
            kept += 1;
        }
    }
    division.players.retain(|line| !is_nobody(&line.name));
    for line in &mut division.players {
        for (index, entry) in line.rounds.iter_mut().enumerate() {
            let Some(opponent) = entry.opponent else {
                continue;
            };
            if new_index[opponent].is_none() {
                entry.score = spread(entry, before.other_side(entry, index));
            }
            entry.opponent = new_index[opponent];
        }
    }
}

fn spread(own: &RoundEntry, other: Option<&RoundEntry>) -> Option<i64> {
    Some(own.score? - other?.score?)
}

/// 0 means unrated. Woogles writes numbers of nine digits that only put the players in order.
pub fn drop_impossible_ratings(division: &mut Division, notices: &mut Notices) {
    let ratings = division.players.iter().filter_map(|line| line.rating);
    let are_ratings = ratings
        .max()
        .is_none_or(|highest| highest <= *RATINGS.end());
    if !are_ratings {
        notices.note(format!(
            "{}: the ratings of division {} go past {}, so they are left out",
            division.file,
            division.name,
            RATINGS.end()
        ));
    }
    for line in &mut division.players {
        line.rating = line
            .rating
            .filter(|rating| are_ratings && RATINGS.contains(rating));
    }
}
