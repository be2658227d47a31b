//! `player`: who has played, how well, and under which names.

use clap::Subcommand;

use super::flags::GameFilter;
use super::{player_tables, rating_history};
use crate::base::error::{Notices, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::subjects::games::model::event::RATINGS;
use crate::subjects::games::{players, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum PlayerVerb {
    /// List everyone who has played
    #[command(after_help = "Example:\n  player list --since 30d")]
    List {
        #[command(flatten)]
        names: NameFilter,
        #[command(flatten)]
        filter: GameFilter,
    },
    /// Wins, average, spread, bingos, best play and Elo rating
    #[command(aliases = ["show", "ratings"])]
    #[command(after_help = "Examples:\n  \
        player stats\n  \
        player stats Ann --since 2026-09-01\n  \
        player stats --sort rating")]
    Stats {
        /// Only these players
        #[arg(value_name = "PLAYER")]
        who: Vec<String>,
        #[command(flatten)]
        filter: GameFilter,
    },
    /// Two players head to head, or one against each opponent
    #[command(
        alias = "vs",
        after_help = "Examples:\n  player versus Ann Bo\n  player versus Ann"
    )]
    Versus {
        /// One player
        #[arg(value_name = "PLAYER")]
        one: String,
        /// The other (default: every opponent)
        #[arg(value_name = "PLAYER")]
        other: Option<String>,
        #[command(flatten)]
        filter: GameFilter,
    },
    /// Rank players by wins and then spread
    #[command(after_help = "Examples:\n  player standings\n  player standings Autumn")]
    Standings {
        /// Only this event
        #[arg(value_name = "EVENT", conflicts_with = "event")]
        at: Option<String>,
        #[command(flatten)]
        filter: GameFilter,
    },
    /// Chart players' ratings over time
    #[command(after_help = "Examples:\n  player chart Ann\n  player chart Ann Bo -o ratings.svg")]
    Chart {
        /// The players
        #[arg(value_name = "PLAYER", required = true)]
        who: Vec<String>,
        #[command(flatten)]
        filter: GameFilter,
    },
    /// Set the rating that a player has before their first game
    #[command(after_help = "Example:\n  player set Ann --rating 1200")]
    Set {
        /// The player, who may be new
        #[arg(value_name = "PLAYER")]
        player: String,
        /// The starting rating, or 0 for none
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..=*RATINGS.end()))]
        rating: i64,
    },
    /// Give a player another name
    #[command(after_help = "Example:\n  player rename Ann \"Ann Lee\"")]
    Rename {
        /// The player
        #[arg(value_name = "PLAYER")]
        player: String,
        /// The new name
        name: String,
    },
    /// Make two spellings of a name one player
    #[command(after_help = "Example:\n  player merge Anne Ann")]
    Merge {
        /// The spelling that goes
        #[arg(value_name = "PLAYER")]
        from: String,
        /// The spelling that stays
        #[arg(value_name = "PLAYER")]
        into: String,
    },
}

pub fn run(session: &mut Session, verb: PlayerVerb) -> Result<()> {
    match verb {
        PlayerVerb::List { names, filter } => list(session, &names, &filter),
        PlayerVerb::Stats { who, filter } => statistics(session, &who, &filter),
        PlayerVerb::Versus { one, other, filter } => {
            versus(session, &one, other.as_deref(), &filter)
        }
        PlayerVerb::Standings { at, filter } => standings(session, at, filter),
        PlayerVerb::Chart { who, filter } => rating_history::run(session, &who, &filter),
        PlayerVerb::Set { player, rating } => set_start_rating(session, &player, rating),
        PlayerVerb::Rename { player, name } => rename(session, &player, &name),
        PlayerVerb::Merge { from, into } => merge(session, &from, &into),
    }
}

fn list(session: &mut Session, names: &NameFilter, filter: &GameFilter) -> Result<()> {
    let selection = session.read(|db| filter.select(db))?;
    session.show(player_tables::list(&selection, names))
}

fn statistics(session: &mut Session, who: &[String], filter: &GameFilter) -> Result<()> {
    let report = session.read(|db| {
        let selection = filter.select(db)?;
        let mut who = players::stored_names(db, who)?;
        if who.is_empty() {
            who.clone_from(&selection.players);
        }
        Ok(player_tables::statistics(&selection, &who))
    })?;
    session.show(report)
}

fn versus(
    session: &mut Session,
    one: &str,
    other: Option<&str>,
    filter: &GameFilter,
) -> Result<()> {
    let report = session.read(|db| {
        let selection = filter.select(db)?;
        let one = players::named(db, one)?;
        let other = other.map(|name| players::named(db, name)).transpose()?;
        Ok(player_tables::versus(&selection, &one, other.as_ref()))
    })?;
    session.show(report)
}

fn standings(session: &mut Session, event: Option<String>, mut filter: GameFilter) -> Result<()> {
    if event.is_some() {
        filter.event = event;
    }
    let selection = session.read(|db| filter.select(db))?;
    session.show(player_tables::standings(&selection))
}

fn set_start_rating(session: &mut Session, name: &str, rating: i64) -> Result<()> {
    let rating = Some(rating).filter(|rating| RATINGS.contains(rating));
    let mut notices = Notices::default();
    let name = session.transact(&format!("set the starting rating of {name}"), |tx| {
        players::note_look_alikes_among(tx, &[name], &mut notices)?;
        let player = match rating {
            Some(_) => players::find_or_add(tx, name)?,
            None => players::named(tx, name)?,
        };
        sql::players::set_start_rating(tx, player.id, rating)?;
        sql::players::delete_if_unused(tx, player.id)?;
        Ok(player.name)
    })?;
    session.tell(match rating {
        Some(rating) => format!("{name}'s rating starts at {rating}."),
        None => format!("{name} has no starting rating."),
    });
    session.notify(notices);
    Ok(())
}

fn rename(session: &mut Session, player: &str, name: &str) -> Result<()> {
    let name = names::given("player", name)?;
    let old_name = session.transact(&format!("rename player {player} to {name}"), |tx| {
        let player = players::named(tx, player)?;
        players::rename(tx, &player, &name)?;
        Ok(player.name)
    })?;
    session.tell(format!("Renamed the player {old_name} to {name}."));
    Ok(())
}

fn merge(session: &mut Session, from: &str, into: &str) -> Result<()> {
    let message = session.transact(&format!("merge player {from} into {into}"), |tx| {
        let from = players::named(tx, from)?;
        let into = players::named(tx, into)?;
        let games = counted(players::merge(tx, &from, &into)?, "game");
        Ok(format!(
            "Merged {} into {}, with {games}.",
            from.name, into.name
        ))
    })?;
    session.tell(message);
    Ok(())
}
