//! The flags that several commands share. A doc comment on one of these structs would replace the
//! help of the command that flattens it.

use std::str::FromStr;

use chrono::NaiveDate;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rusqlite::Connection;
use strum::VariantNames;

use crate::base::dates;
use crate::base::error::Result;
use crate::cli::filters::Period;
use crate::subjects::games::edit::Occasion;
use crate::subjects::games::model::event::{MOST_ROUNDS, RATINGS, Round};
use crate::subjects::games::model::game::GameId;
use crate::subjects::games::model::settings::{GameKind, parse_variant};
use crate::subjects::games::select::{GameCriteria, GameSelection};

/// Lets clap list, complete and check the names of one of the model's enums.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr + VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| parse_variant::<T>(&name))
}

pub fn round_number() -> impl TypedValueParser<Value = Round> {
    clap::value_parser!(Round).range(1..=i64::from(MOST_ROUNDS))
}

pub fn rating_number() -> impl TypedValueParser<Value = i64> {
    clap::value_parser!(i64).range(RATINGS)
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct GameFlag {
    /// The game (default: the one under way)
    #[arg(long = "game", value_name = "GAME")]
    pub id: Option<GameId>,
}

#[derive(Debug, Clone, Default, clap::Args)]
#[group(skip)]
pub struct OccasionFlags {
    /// The day on which the game was played
    #[arg(long, value_name = "DATE", value_parser = dates::past_date)]
    date: Option<NaiveDate>,
    /// The tournament, term or club night that the game belongs to
    #[arg(long, value_name = "EVENT")]
    event: Option<String>,
}

impl OccasionFlags {
    pub fn given(&self) -> Occasion<'_> {
        Occasion {
            date: self.date,
            event: self.event.as_deref(),
        }
    }
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct GameFilter {
    /// Only games that this player was in; give it twice for games between two
    #[arg(long, value_name = "PLAYER")]
    player: Vec<String>,
    /// Only games of this event
    #[arg(long, value_name = "EVENT")]
    pub event: Option<String>,
    /// Only board games, or only word games
    #[arg(long, value_parser = one_of::<GameKind>(), ignore_case = true)]
    kind: Option<GameKind>,
    /// Only where this word was played; ? is any letter and * any letters
    #[arg(long)]
    pub word: Option<String>,
    /// Leave out games with the computer in them, even from the ratings
    #[arg(long)]
    no_computers: bool,
    #[command(flatten)]
    period: Period,
}

impl GameFilter {
    /// Whether it asks for anything but an event.
    pub fn narrows_an_event(&self) -> bool {
        let has_period = self.period.since.is_some() || self.period.until.is_some();
        !self.player.is_empty()
            || self.kind.is_some()
            || self.word.is_some()
            || self.no_computers
            || has_period
    }

    pub fn select(&self, db: &Connection) -> Result<GameSelection> {
        let criteria = GameCriteria {
            players: &self.player,
            event: self.event.as_deref(),
            kind: self.kind,
            word: self.word.as_deref(),
            without_computers: self.no_computers,
        };
        let mut selection = GameSelection::find(db, &criteria)?;
        selection.retain(|game| self.period.admits(game.played_on.as_deref()));
        selection
            .byes
            .retain(|bye| self.period.admits(bye.played_on.as_deref()));
        Ok(selection)
    }
}
