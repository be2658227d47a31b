//! Choosing among the stored games.

use std::collections::HashSet;

use rusqlite::Connection;

use super::model::game::GameId;
use super::model::settings::GameKind;
use super::model::summary::GameSummary;
use super::rules::stats::Ratings;
use super::{players, sql};
use crate::base::error::Result;
use crate::base::names;

/// What a game must be like, with names as they were typed.
pub struct GameCriteria<'a> {
    /// All of them must be in it.
    pub players: &'a [String],
    pub event: Option<&'a str>,
    pub kind: Option<GameKind>,
    /// A pattern that one of its main words must fit.
    pub word: Option<&'a str>,
}

/// Every game, and which of them were chosen.
pub struct GameSelection {
    pub all: Vec<GameSummary>,
    /// Indexes into `all`.
    chosen: Vec<usize>,
    /// The players that were asked for, as they are stored.
    pub players: Vec<String>,
    /// Likewise.
    pub event: Option<String>,
}

/// The finished games of one kind. No figure ever mixes the kinds.
pub struct GamesOfKind<'a> {
    pub kind: GameKind,
    pub games: Vec<&'a GameSummary>,
}

impl GameSelection {
    pub fn find(db: &Connection, criteria: &GameCriteria) -> Result<Self> {
        let players = players::stored_names(db, criteria.players)?;
        let event = criteria
            .event
            .map(|typed| stored_event(db, typed))
            .transpose()?;
        let all = sql::summaries(db)?;
        let mut selection = Self {
            chosen: (0..all.len()).collect(),
            all,
            players: players.clone(),
            event: event.clone(),
        };

        for player in &players {
            selection.retain(|game| game.seat_of(player).is_some());
        }
        if let Some(event) = event.as_deref().map(names::key) {
            selection.retain(|game| {
                game.event
                    .as_ref()
                    .is_some_and(|own| names::key(own) == event)
            });
        }
        if let Some(kind) = criteria.kind {
            selection.retain(|game| game.kind == kind);
        }
        if let Some(word) = criteria.word {
            let plays = sql::plays(db, word)?;
            let with_word: HashSet<GameId> = plays.iter().map(|play| play.game).collect();
            selection.retain(|game| with_word.contains(&game.id));
        }
        Ok(selection)
    }

    pub fn retain(&mut self, is_wanted: impl Fn(&GameSummary) -> bool) {
        self.chosen.retain(|&index| is_wanted(&self.all[index]));
    }

    pub fn games(&self) -> impl Iterator<Item = &GameSummary> {
        self.chosen.iter().map(|&index| &self.all[index])
    }

    /// Only the kinds that have a finished game among those chosen.
    pub fn by_kind(&self) -> Vec<GamesOfKind<'_>> {
        let mut kinds = Vec::new();
        for kind in [GameKind::Board, GameKind::Word] {
            let games = finished_of_kind(self.games(), kind);
            if !games.is_empty() {
                kinds.push(GamesOfKind { kind, games });
            }
        }
        kinds
    }

    /// Ratings come from all of a kind's games, whichever were chosen.
    pub fn ratings(&self, kind: GameKind) -> Ratings<'_> {
        Ratings::after(&finished_of_kind(self.all.iter(), kind))
    }
}

fn finished_of_kind<'a>(
    games: impl Iterator<Item = &'a GameSummary>,
    kind: GameKind,
) -> Vec<&'a GameSummary> {
    games
        .filter(|game| game.finished && game.kind == kind)
        .collect()
}

fn stored_event(db: &Connection, typed: &str) -> Result<String> {
    let events = sql::events(db)?;
    let wanted = names::key(typed);
    match events.iter().find(|event| names::key(event) == wanted) {
        Some(event) => Ok(event.clone()),
        None => Err(names::unknown("event", typed, &events)),
    }
}
