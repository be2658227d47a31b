//! Choosing among the stored games.

use std::collections::HashSet;
use std::sync::LazyLock;

use rusqlite::Connection;

use super::model::event::{Bye, Event};
use super::model::game::GameId;
use super::model::settings::GameKind;
use super::model::summary::GameSummary;
use super::rules::stats::{Ratings, StartRatings};
use super::{event_names, players, sql};
use crate::base::error::Result;

/// What a game must be like, with names as they were typed.
#[derive(Default)]
pub struct GameCriteria<'a> {
    /// All of them must be in it.
    pub players: &'a [String],
    pub event: Option<&'a str>,
    pub kind: Option<GameKind>,
    /// A pattern that one of its main words must fit.
    pub word: Option<&'a str>,
    /// Games with the computer in them are left out, even of the ratings.
    pub without_computers: bool,
}

/// Every game, and which of them were chosen.
pub struct GameSelection {
    pub all: Vec<GameSummary>,
    /// Indexes into `all`.
    chosen: Vec<usize>,
    /// The players that were asked for, as they are stored.
    pub players: Vec<String>,
    /// Likewise.
    pub event: Option<Event>,
    /// Those that go with the chosen games. Only standings count them.
    pub byes: Vec<Bye>,
    start_ratings: StartRatings,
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
            .map(|typed| event_names::named(db, typed))
            .transpose()?;
        let mut all = sql::summaries(db)?;
        if criteria.without_computers {
            all.retain(|game| !game.seats.iter().any(|seat| seat.is_computer));
        }
        let mut selection = Self {
            chosen: (0..all.len()).collect(),
            all,
            players: players.clone(),
            event: event.clone(),
            byes: Vec::new(),
            start_ratings: start_ratings(db)?,
        };

        for player in &players {
            selection.retain(|game| game.seat_of(player).is_some());
        }
        if let Some(event) = &event {
            selection.retain(|game| game.event.as_ref() == Some(&event.name));
        }
        if let Some(kind) = criteria.kind {
            selection.retain(|game| game.kind == kind);
        }
        if let Some(word) = criteria.word {
            let plays = sql::plays(db, word)?;
            let with_word: HashSet<GameId> = plays.iter().map(|play| play.game).collect();
            selection.retain(|game| with_word.contains(&game.id));
        }
        if players.is_empty() && criteria.word.is_none() {
            let mut byes = sql::byes::all(db, event.as_ref().map(|event| event.name.as_str()))?;
            byes.extend(selection.games().filter_map(GameSummary::as_bye));
            selection.byes = byes;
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
        static NONE: LazyLock<StartRatings> = LazyLock::new(StartRatings::default);
        let starts = match kind {
            GameKind::Board => &self.start_ratings,
            GameKind::Word => &NONE,
        };
        Ratings::after(&finished_of_kind(self.all.iter(), kind), starts)
    }
}

fn finished_of_kind<'a>(
    games: impl Iterator<Item = &'a GameSummary>,
    kind: GameKind,
) -> Vec<&'a GameSummary> {
    games
        .filter(|game| game.is_a_result() && game.kind == kind)
        .collect()
}

fn start_ratings(db: &Connection) -> Result<StartRatings> {
    let mut starts = StartRatings::default();
    starts.given.extend(sql::players::start_ratings(db)?);
    for (event, player, rating) in sql::entrants::ratings(db)? {
        starts.on_entering.insert((event, player), rating);
    }
    Ok(starts)
}
