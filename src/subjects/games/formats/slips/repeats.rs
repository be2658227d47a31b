//! Games that a sheet has twice: once from each side, or because a form was sent twice.

use std::collections::{HashMap, HashSet};

use super::sheet::SheetResult;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::files::BadLines;
use crate::subjects::games::model::event::Round;

/// One row of a game of two, in a form that can be compared.
#[derive(Clone, PartialEq, Eq, Hash)]
struct RowKey<'a> {
    event: Option<&'a str>,
    played_on: Option<&'a str>,
    round: Option<Round>,
    players: [String; 2],
    scores: [i64; 2],
}

impl<'a> RowKey<'a> {
    fn of(result: &'a SheetResult) -> Option<Self> {
        let game = &result.game;
        let [first, second] = &game.seats[..] else {
            return None;
        };
        Some(Self {
            event: game.event.as_deref(),
            played_on: game.played_on.as_deref(),
            round: game.round,
            players: [names::key(&first.player), names::key(&second.player)],
            scores: [first.score, second.score],
        })
    }

    fn turned(&self) -> Self {
        let mut turned = self.clone();
        turned.players.reverse();
        turned.scores.reverse();
        turned
    }

    fn without_scores(self) -> Self {
        Self {
            scores: [0, 0],
            ..self
        }
    }
}

/// Leaves each game once.
pub fn drop_repeats(
    results: &mut Vec<SheetResult>,
    file: &str,
    bad: &mut BadLines,
    notices: &mut Notices,
) -> Result<()> {
    let mut repeated = HashSet::new();
    let mut other_sides = 0;
    let mut lone_rows: HashMap<RowKey, Vec<usize>> = HashMap::new();
    let mut in_a_round = HashSet::new();
    for (index, result) in results.iter().enumerate() {
        let Some(key) = RowKey::of(result) else {
            continue;
        };
        if key.round.is_some() && !in_a_round.insert(key.clone()) {
            notices.note(format!(
                "{file}, line {}: that game is in the sheet already, so it counts once",
                result.line
            ));
            repeated.insert(result.line);
        } else if lone_rows
            .get_mut(&key.turned())
            .and_then(Vec::pop)
            .is_some()
        {
            other_sides += 1;
            repeated.insert(result.line);
        } else {
            lone_rows.entry(key).or_default().push(index);
        }
    }

    let mut lone: Vec<usize> = lone_rows.into_values().flatten().collect();
    lone.sort_unstable();
    if other_sides > 0 {
        let games = counted(other_sides, "game");
        notices.note(format!(
            "{file} has {games} from both sides, and each counts once"
        ));
    }
    if other_sides > 0 && 2 * other_sides >= lone.len() {
        let lone = lone.iter().map(|&index| &results[index]);
        repeated.extend(sides_that_disagree(lone, bad).map_err(|error| error.in_file(file))?);
    }
    results.retain(|result| !repeated.contains(&result.line));
    warn_of_two_games_in_a_round(results, file, notices);
    Ok(())
}

/// In a sheet that has games from both sides, returns the lines of those whose sides differ.
fn sides_that_disagree<'a>(
    lone: impl Iterator<Item = &'a SheetResult>,
    bad: &mut BadLines,
) -> Result<Vec<usize>> {
    let mut earlier: HashMap<RowKey, &SheetResult> = HashMap::new();
    let mut lines = Vec::new();
    for result in lone {
        let Some(key) = RowKey::of(result).map(RowKey::without_scores) else {
            continue;
        };
        let Some(other) = earlier.remove(&key.turned()) else {
            earlier.insert(key, result);
            continue;
        };
        let cause = format!(
            "it has {}, but line {} has {}",
            result.game.score_line(),
            other.line,
            other.game.score_line()
        );
        bad.skip(Error::new(cause).at_line(result.line))?;
        lines.extend([other.line, result.line]);
    }
    Ok(lines)
}

/// Most often the round is mistyped and the games are real, so both are kept.
fn warn_of_two_games_in_a_round(results: &[SheetResult], file: &str, notices: &mut Notices) {
    let mut seen = HashMap::new();
    let mut clashes = Vec::new();
    for SheetResult { line, game, .. } in results {
        let Some(round) = game.round else {
            continue;
        };
        for seat in &game.seats {
            let key = (
                &game.event,
                &game.played_on,
                round,
                names::key(&seat.player),
            );
            if let Some(earlier) = seen.insert(key, line) {
                clashes.push(format!(
                    "line {line}: {} also plays in round {round} at line {earlier}",
                    seat.player
                ));
            }
        }
    }
    match &clashes[..] {
        [] => {}
        [only] => notices.warn(format!("{file}, {only}; both games are kept")),
        [first, more @ ..] => notices.warn(format!(
            "{file}, {first}, with {} like it; every game is kept",
            counted(more.len(), "more case")
        )),
    }
}
