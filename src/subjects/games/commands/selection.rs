//! Which game, or games, a command is about.

use std::collections::HashSet;

use rusqlite::Connection;

use super::one_of;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::Session;
use crate::cli::filters::Period;
use crate::subjects::games::record::Kind;
use crate::subjects::games::sql::{self, players};
use crate::subjects::games::stats::Summary;

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct GameFlag {
    /// The game (default: the one under way)
    #[arg(long = "game", value_name = "GAME")]
    pub id: Option<i64>,
}

/// The game that this window is playing, unless it is over or gone.
pub fn held_game(session: &mut Session) -> Result<Option<i64>> {
    let Some(id) = session
        .held
        .get()
        .map(|crate::subjects::games::record::GameId(id)| id)
    else {
        return Ok(None);
    };
    Ok(session.read(|db| sql::is_under_way(db, id))?.then_some(id))
}

/// The game given, or the one that this window is playing, or the newest unfinished one.
pub fn under_way(session: &mut Session, given: Option<i64>, kind: Option<Kind>) -> Result<i64> {
    if let Some(id) = given.or(held_game(session)?) {
        return Ok(id);
    }
    let latest = session.read(|db| sql::latest_unfinished(db, kind))?;
    latest.ok_or_else(|| {
        Error::new("no game is under way")
            .hint("start one with `game new Ann medium`, or `scrabble`")
    })
}

/// The game given, or the last that this window played, or the newest.
pub fn to_look_at(session: &mut Session, given: Option<i64>) -> Result<i64> {
    let (held, newest) = (
        held_game(session)?,
        session.read(|db| sql::recent_ids(db, 1))?.pop(),
    );
    given
        .or(held)
        .or(newest)
        .ok_or_else(|| Error::new("there are no games yet"))
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct GameFilter {
    /// Only games that this player was in; give it twice for games between two
    #[arg(long, value_name = "PLAYER")]
    player: Vec<String>,
    /// Only games of this event
    #[arg(long, value_name = "EVENT")]
    event: Option<String>,
    /// Only board games, or only word games
    #[arg(long, value_parser = one_of::<Kind>(), ignore_case = true)]
    kind: Option<Kind>,
    /// Only where this word was played; ? is any letter and * any letters
    #[arg(long)]
    pub word: Option<String>,
    #[command(flatten)]
    period: Period,
}

/// Every game, and which of them a filter lets through.
pub struct Selection {
    pub all: Vec<Summary>,
    chosen: Vec<usize>,
    /// The players that were asked for, as they are stored.
    pub players: Vec<String>,
    pub event: Option<String>,
}

impl GameFilter {
    #[must_use]
    pub fn at_event(self, event: Option<String>) -> Self {
        Self {
            event: event.or(self.event),
            ..self
        }
    }

    pub fn select(&self, db: &Connection) -> Result<Selection> {
        let players = self
            .player
            .iter()
            .map(|name| Ok(players::named(db, name)?.name))
            .collect::<Result<Vec<_>>>()?;
        let event = self
            .event
            .as_deref()
            .map(|typed| stored_event(db, typed))
            .transpose()?;
        let plays = self
            .word
            .as_ref()
            .map(|word| sql::plays(db, word))
            .transpose()?;
        let with_word: Option<HashSet<i64>> =
            plays.map(|plays| plays.iter().map(|play| play.game).collect());
        let admits = |game: &Summary| {
            players.iter().all(|player| game.seat_of(player).is_some())
                && (event.is_none()
                    || game.event.as_deref().map(names::key) == event.as_deref().map(names::key))
                && self.kind.is_none_or(|kind| kind == game.kind)
                && with_word.as_ref().is_none_or(|ids| ids.contains(&game.id))
                && self.period.admits(game.played_on.as_deref())
        };
        let all = sql::summaries(db)?;
        let chosen = (0..all.len())
            .filter(|&index| admits(&all[index]))
            .collect();
        Ok(Selection {
            all,
            chosen,
            players,
            event,
        })
    }
}

fn stored_event(db: &Connection, typed: &str) -> Result<String> {
    let events = sql::events(db)?;
    let found = events
        .iter()
        .find(|event| names::key(event) == names::key(typed));
    found
        .cloned()
        .ok_or_else(|| names::unknown("event", typed, &events))
}

impl Selection {
    pub fn games(&self) -> impl Iterator<Item = &Summary> {
        self.chosen.iter().map(|&index| &self.all[index])
    }

    /// The finished games of each kind that has any. No figure ever mixes the kinds.
    pub fn by_kind(&self) -> Vec<(Kind, Vec<&Summary>)> {
        let of = |kind| {
            (
                kind,
                self.games()
                    .filter(|game| game.finished && game.kind == kind)
                    .collect::<Vec<_>>(),
            )
        };
        [Kind::Board, Kind::Word]
            .map(of)
            .into_iter()
            .filter(|(_, games)| !games.is_empty())
            .collect()
    }
}
