//! Setting a file's results beside the stored games, so that no game counts twice.
//!
//! A result with a stored game's players and scores is that game. One that differs may be a
//! correction, or may be another game between the same two. It is taken for a correction only on
//! evidence: the same round of the same event, or a file that repeats most of an earlier one.

use std::collections::{HashMap, HashSet};

use crate::subjects::games::model::event::Round;
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::model::summary::{GameSource, GameSummary};

/// When and where a game was played, as far as is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Setting<'a> {
    pub event: Option<&'a str>,
    pub round: Option<Round>,
    pub played_on: Option<&'a str>,
}

impl<'a> Setting<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self {
            event: game.event.as_deref(),
            round: game.round,
            played_on: game.played_on.as_deref(),
        }
    }

    fn of_stored(game: &'a GameSummary) -> Self {
        Self {
            event: game.event.as_deref(),
            round: game.round,
            played_on: game.played_on.as_deref(),
        }
    }

    /// Whether nothing that both know tells them apart.
    pub fn may_be(self, other: Self) -> bool {
        self.may_share_a_day_with(other) && may_agree(self.round, other.round)
    }

    fn may_share_a_day_with(self, other: Self) -> bool {
        may_agree(self.event, other.event) && may_agree(self.played_on, other.played_on)
    }

    pub fn is_same_round_as(self, other: Self) -> bool {
        self.event.is_some()
            && self.round.is_some()
            && self.event == other.event
            && self.round == other.round
    }

    fn is_same_day_as(self, other: Self) -> bool {
        self.played_on.is_some() && self.played_on == other.played_on
    }
}

fn may_agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.is_none() || other.is_none() || one == other
}

/// What one of a file's results is.
#[derive(Clone, Copy)]
pub enum Finding<'a> {
    New,
    /// It is taken to be new, but could be a correction of this.
    NewBeside(&'a GameSummary),
    Known(&'a GameSummary),
    Corrects(&'a GameSummary),
}

pub struct Reconciliation<'a> {
    /// One for each result.
    pub findings: Vec<Finding<'a>>,
    /// The slips that an earlier version of the file had, and this one lacks.
    pub dropped: Vec<&'a GameSummary>,
}

pub struct Reconciler<'a> {
    pub stored: &'a [GameSummary],
    pub sources: &'a HashMap<GameId, GameSource>,
    /// The name of the file that is coming in.
    pub file: &'a str,
    /// The user has said that it takes the place of what is stored.
    pub replaces: bool,
}

/// Players with their scores, in alphabetical order.
type ResultKey<'a> = Vec<(&'a str, i64)>;

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

fn key_of(game: &Game) -> ResultKey<'_> {
    sorted(
        game.seats
            .iter()
            .map(|seat| (seat.player.as_str(), seat.score)),
    )
}

fn key_of_stored(game: &GameSummary) -> ResultKey<'_> {
    sorted(
        game.seats
            .iter()
            .map(|seat| (seat.player.as_str(), seat.score)),
    )
}

fn players_in<'a>(key: &ResultKey<'a>) -> Vec<&'a str> {
    key.iter().map(|&(player, _)| player).collect()
}

fn scores_in(key: &ResultKey) -> Vec<i64> {
    sorted(key.iter().map(|&(_, score)| score))
}

/// What has been settled so far.
struct Matching<'a> {
    findings: Vec<Finding<'a>>,
    /// Two like results in one file are two games, so a stored game answers for only one.
    claimed: HashSet<GameId>,
}

impl<'a> Matching<'a> {
    fn unclaimed(
        &self,
        candidates: Option<&Vec<&'a GameSummary>>,
        kind: GameKind,
        fits: impl Fn(&GameSummary) -> bool,
    ) -> Option<&'a GameSummary> {
        let mut candidates = candidates?.iter().copied();
        candidates.find(|game| game.kind == kind && !self.claimed.contains(&game.id) && fits(game))
    }

    fn settle(&mut self, index: usize, finding: Finding<'a>) {
        if let Finding::Known(game) | Finding::Corrects(game) = finding {
            self.claimed.insert(game.id);
        }
        self.findings[index] = finding;
    }

    fn unsettled(&self) -> Vec<usize> {
        (0..self.findings.len())
            .filter(|&index| matches!(self.findings[index], Finding::New))
            .collect()
    }
}

impl<'a> Reconciler<'a> {
    /// Players and events must be named as they are stored.
    pub fn reconcile(&self, results: &[Game]) -> Reconciliation<'a> {
        let mut matching = Matching {
            findings: vec![Finding::New; results.len()],
            claimed: HashSet::new(),
        };
        self.find_known(results, &mut matching);

        let mut nearby = self.of_the_same_days(results);
        let revised = self.revised_files(&nearby, &matching.claimed);
        nearby.retain(|game| !matching.claimed.contains(&game.id));
        self.find_changed_scores(results, &nearby, &revised, &mut matching);

        nearby.retain(|game| {
            game.is_slip() && self.file_of(game).is_some() && revised.contains(&self.file_of(game))
        });
        find_changed_names_and_rounds(results, &nearby, &mut matching);
        nearby.retain(|game| !matching.claimed.contains(&game.id));
        Reconciliation {
            findings: matching.findings,
            dropped: nearby,
        }
    }

    fn file_of(&self, game: &GameSummary) -> Option<&'a str> {
        self.sources
            .get(&game.id)
            .map(|source| source.file.as_str())
    }

    fn find_known(&self, results: &[Game], matching: &mut Matching<'a>) {
        let mut by_result: HashMap<ResultKey, Vec<&GameSummary>> = HashMap::new();
        for game in self.stored.iter().filter(|game| game.finished) {
            by_result.entry(key_of_stored(game)).or_default().push(game);
            // A score that was corrected here stands while the file says what it always said.
            if !self.replaces
                && let Some(source) = self.sources.get(&game.id)
            {
                let players = game.seats.iter().map(|seat| seat.player.as_str());
                let as_imported = sorted(players.zip(source.scores.iter().copied()));
                by_result.entry(as_imported).or_default().push(game);
            }
        }
        // A close fit must not lose its game to a loose one.
        let tests: [fn(Setting, Setting) -> bool; 2] = [
            |one, other| one == other,
            |one, other| one.may_be(other) || one.is_same_round_as(other),
        ];
        for fits in tests {
            for index in matching.unsettled() {
                let result = &results[index];
                let found =
                    matching.unclaimed(by_result.get(&key_of(result)), result.kind, |game| {
                        fits(Setting::of(result), Setting::of_stored(game))
                    });
                if let Some(game) = found {
                    matching.settle(index, Finding::Known(game));
                }
            }
        }
    }

    /// The stored results of the days and events that the file covers.
    fn of_the_same_days(&self, results: &[Game]) -> Vec<&'a GameSummary> {
        let mut days = HashSet::new();
        let mut rounds = HashSet::new();
        for result in results {
            let Setting {
                event,
                round,
                played_on,
            } = Setting::of(result);
            days.insert((event, played_on));
            if event.is_some() && round.is_some() {
                rounds.insert((event, round));
            }
        }
        let mut nearby = Vec::new();
        for game in self.stored.iter().filter(|game| game.is_a_result()) {
            let Setting {
                event,
                round,
                played_on,
            } = Setting::of_stored(game);
            let is_undated = played_on.is_none() || days.contains(&(event, None));
            if days.contains(&(event, played_on))
                || (is_undated && rounds.contains(&(event, round)))
            {
                nearby.push(game);
            }
        }
        nearby
    }

    /// The files of which this one is a later version. `None` stands for results from no file.
    fn revised_files(
        &self,
        nearby: &[&GameSummary],
        claimed: &HashSet<GameId>,
    ) -> HashSet<Option<&'a str>> {
        let mut repeated_less_missing: HashMap<Option<&str>, i64> = HashMap::new();
        for game in nearby {
            let vote = if claimed.contains(&game.id) { 1 } else { -1 };
            *repeated_less_missing.entry(self.file_of(game)).or_default() += vote;
        }
        repeated_less_missing.retain(|_, balance| *balance >= 0);
        let mut revised: HashSet<Option<&str>> = repeated_less_missing.into_keys().collect();
        if self.replaces {
            revised.insert(Some(self.file));
        }
        revised
    }

    fn find_changed_scores(
        &self,
        results: &[Game],
        unmatched: &[&'a GameSummary],
        revised: &HashSet<Option<&str>>,
        matching: &mut Matching<'a>,
    ) {
        let mut by_players: HashMap<Vec<&str>, Vec<&GameSummary>> = HashMap::new();
        for &game in unmatched {
            by_players
                .entry(players_in(&key_of_stored(game)))
                .or_default()
                .push(game);
        }
        for index in matching.unsettled() {
            let result = &results[index];
            let setting = Setting::of(result);
            let candidates = by_players.get(&players_in(&key_of(result)));
            let corrected = matching.unclaimed(candidates, result.kind, |game| {
                self.is_corrected(game, setting, revised)
            });
            let similar = matching.unclaimed(candidates, result.kind, |game| {
                self.may_be_corrected(game, setting)
            });
            if let Some(finding) = corrected
                .map(Finding::Corrects)
                .or(similar.map(Finding::NewBeside))
            {
                matching.settle(index, finding);
            }
        }
    }

    fn may_be_corrected(&self, game: &GameSummary, setting: Setting) -> bool {
        let stored = Setting::of_stored(game);
        let is_same_file = self.file_of(game) == Some(self.file);
        setting.may_be(stored)
            && (setting.is_same_round_as(stored) || setting.is_same_day_as(stored) || is_same_file)
    }

    fn is_corrected(
        &self,
        game: &GameSummary,
        setting: Setting,
        revised: &HashSet<Option<&str>>,
    ) -> bool {
        let stored = Setting::of_stored(game);
        if !setting.may_be(stored) {
            return false;
        }
        let file = self.file_of(game);
        if setting.is_same_round_as(stored) {
            return self.replaces || setting.is_same_day_as(stored) || revised.contains(&file);
        }
        // Outside a round, a game with turns is as likely to be a friendly between the same two.
        if !game.is_slip() {
            return false;
        }
        (file.is_some() && revised.contains(&file))
            || (self.replaces && setting.is_same_day_as(stored))
    }
}

/// Among the slips of an earlier version, those with the same scores and a player in common.
fn find_changed_names_and_rounds<'a>(
    results: &[Game],
    unmatched: &[&'a GameSummary],
    matching: &mut Matching<'a>,
) {
    let mut by_scores: HashMap<Vec<i64>, Vec<&GameSummary>> = HashMap::new();
    for &game in unmatched {
        by_scores
            .entry(scores_in(&key_of_stored(game)))
            .or_default()
            .push(game);
    }
    for index in matching.unsettled() {
        let result = &results[index];
        let found = matching.unclaimed(
            by_scores.get(&scores_in(&key_of(result))),
            result.kind,
            |game| {
                let shares_a_player = result
                    .seats
                    .iter()
                    .any(|seat| game.seat_of(&seat.player).is_some());
                shares_a_player
                    && Setting::of(result).may_share_a_day_with(Setting::of_stored(game))
            },
        );
        if let Some(game) = found {
            matching.settle(index, Finding::Corrects(game));
        }
    }
}
