//! An event: a tournament, a term or a club night. Players are known here by their stored names.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::game::{LARGEST_SCORE, Outcome};
use crate::base::error::{Error, Result};
use crate::base::id::row_id;
use crate::base::limits::Limit;
use crate::base::names;

row_id!(EventId);

/// Counted from 1.
pub type Round = u32;

pub const MOST_ROUNDS: Round = 1000;
pub const ROUNDS: Limit = Limit::count("rounds in an event", MOST_ROUNDS as usize);
/// Pairing takes time in the cube of this.
pub const DIVISION_SIZE: Limit = Limit::count("players in a division", 1000);
pub const USUAL_BYE: i64 = 50;
/// No rating system goes past these.
pub const RATINGS: RangeInclusive<i64> = 1..=4000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    pub id: EventId,
    pub name: String,
    pub rules: EventRules,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EventRules {
    pub rounds: Option<Round>,
    /// The spread that a bye wins and a forfeit loses.
    pub bye: i64,
    pub caps: SpreadCaps,
}

impl Default for EventRules {
    fn default() -> Self {
        Self {
            rounds: None,
            bye: USUAL_BYE,
            caps: SpreadCaps::default(),
        }
    }
}

/// Those of the rules that a command or a file gives.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RuleChanges {
    /// 0 lifts the limit.
    pub rounds: Option<Round>,
    pub bye: Option<i64>,
    pub caps: Option<SpreadCaps>,
}

impl RuleChanges {
    pub fn apply_to(&self, rules: &mut EventRules) {
        if let Some(rounds) = self.rounds {
            rules.rounds = Some(rounds).filter(|&rounds| rounds > 0);
        }
        if let Some(bye) = self.bye {
            rules.bye = bye;
        }
        if let Some(caps) = &self.caps {
            rules.caps.clone_from(caps);
        }
    }
}

/// The most that one game adds to a spread in the standings, for each round. The last holds for all
/// later rounds, and there may be none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SpreadCaps(Vec<i64>);

impl SpreadCaps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn limit(&self, spread: i64, round: Option<Round>) -> i64 {
        let own = round.and_then(|round| self.0.get(round as usize - 1));
        match own.or(self.0.last()) {
            Some(&cap) => spread.clamp(-cap, cap),
            None => spread,
        }
    }
}

/// Reads `150`, `200,700`, or `none`.
impl FromStr for SpreadCaps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if ["", "0", "none"].contains(&text.trim()) {
            return Ok(Self::default());
        }
        let mut caps = Vec::new();
        for cap in text.trim().trim_end_matches(',').split(',').map(str::trim) {
            match cap.parse() {
                Ok(cap @ 1..=LARGEST_SCORE) => caps.push(cap),
                _ => return Err(Error::new(format!("`{cap}` is not a number of points"))),
            }
        }
        while matches!(caps[..], [.., before, last] if before == last) {
            caps.pop();
        }
        Ok(Self(caps))
    }
}

impl Display for SpreadCaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let caps: Vec<String> = self.0.iter().map(i64::to_string).collect();
        f.write_str(&caps.join(","))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entrant {
    pub player: String,
    /// Players meet, and are ranked, only within their division.
    pub division: Option<String>,
    /// As it was on entering.
    pub rating: Option<i64>,
    pub withdrawn: bool,
}

impl Entrant {
    pub fn named(player: &str) -> Self {
        Self {
            player: player.to_owned(),
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pairing {
    pub round: Round,
    pub board: u32,
    /// Whoever starts comes first.
    pub players: [String; 2],
    /// A file may not say who started.
    pub is_start_known: bool,
}

/// A round in which a player had no game. It counts in standings, and in no other figure.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bye {
    pub player: String,
    pub event: Option<String>,
    pub round: Option<Round>,
    pub played_on: Option<String>,
    /// Above 0 for a win, below for a forfeit, and 0 for a round that was sat out.
    pub spread: i64,
}

impl Bye {
    pub fn outcome(&self) -> Option<Outcome> {
        match self.spread {
            1.. => Some(Outcome::Win),
            0 => None,
            ..0 => Some(Outcome::Loss),
        }
    }

    pub fn in_words(&self) -> &'static str {
        match self.spread {
            1.. => "bye",
            0 => "sat out",
            ..0 => "forfeit",
        }
    }
}

/// Whether a name in a result only marks that there was no opponent: `Bye`, `(BYE)`, `Bye 2`.
pub fn is_nobody(name: &str) -> bool {
    let word = name.trim_matches(|character: char| !character.is_alphabetic());
    word.len() <= "forfeit".len() && ["bye", "forfeit"].contains(&names::key(word).as_str())
}
