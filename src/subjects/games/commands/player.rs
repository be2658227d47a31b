//! `player`: who has played, how well, and under which names.

use std::collections::HashMap;

use clap::Subcommand;

use super::history::kind_column;
use super::selection::{GameFilter, Selection};
use crate::base::error::Result;
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::games::named::Named;
use crate::subjects::games::record::Kind;
use crate::subjects::games::sql::players;
use crate::subjects::games::stats::{self, FIRST_RATING, Figures};

const NO_GAMES: &str = "There are no finished games to count.";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// List everyone who has played
    #[command(after_help = "Example:\n  player list --since 30d")]
    List {
        #[command(flatten)]
        names: NameFilter,
        #[command(flatten)]
        filter: GameFilter,
    },
    /// Wins, average, spread, bingos, best play and Elo rating
    #[command(aliases = ["show", "ratings"], after_help = "Examples:\n  player stats\n  player stats Ann --since 2026-09-01\n  player stats --sort rating")]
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

pub fn run(session: &mut Session, verb: Verb) -> Result<()> {
    let select = |session: &mut Session, filter: &GameFilter, who: &[String]| {
        session.read(|db| {
            let who = who.iter().map(|name| Ok(players::named(db, name)?.name));
            Ok((filter.select(db)?, who.collect::<Result<Vec<_>>>()?))
        })
    };
    let report = match verb {
        Verb::List { names, filter } => list(&select(session, &filter, &[])?.0, &names),
        Verb::Stats { who, filter } => {
            select(session, &filter, &who).map(|(selection, who)| statistics(&selection, &who))?
        }
        Verb::Versus { one, other, filter } => {
            let (selection, who) = select(
                session,
                &filter,
                &[one].into_iter().chain(other).collect::<Vec<_>>(),
            )?;
            versus(&selection, &who[0], who.get(1))
        }
        Verb::Standings { at, filter } => standings(&select(session, &filter.at_event(at), &[])?.0),
        Verb::Rename { player, name } => {
            return rename(session, &player, &names::given("player", &name)?);
        }
        Verb::Merge { from, into } => return merge(session, &from, &into),
    };
    session.show(report)
}

fn rename(session: &mut Session, player: &str, name: &str) -> Result<()> {
    let old = session.transact(&format!("rename player {player} to {name}"), |tx| {
        let player = players::named(tx, player)?;
        players::rename(tx, &player, name).map(|()| player.name)
    })?;
    session.tell(format!("Renamed the player {old} to {name}."));
    Ok(())
}

fn merge(session: &mut Session, from: &str, into: &str) -> Result<()> {
    let said = session.transact(&format!("merge player {from} into {into}"), |tx| {
        let (from, into) = (players::named(tx, from)?, players::named(tx, into)?);
        let games = counted(players::merge(tx, &from, &into)?, "game");
        Ok(format!(
            "Merged {} into {}, with {games}.",
            from.name, into.name
        ))
    })?;
    session.tell(said);
    Ok(())
}

fn list(selection: &Selection, names: &NameFilter) -> Report {
    let mut seen: HashMap<&str, ([usize; 2], Option<&String>)> = HashMap::new();
    let mut order = Vec::new();
    for (game, seat) in selection
        .games()
        .flat_map(|game| game.seats.iter().map(move |seat| (game, seat)))
    {
        let (counts, last) = seen.entry(&seat.player).or_insert_with(|| {
            order.push(&*seat.player);
            Default::default()
        });
        counts[usize::from(game.kind == Kind::Word)] += 1;
        *last = game.played_on.as_ref().max(*last);
    }
    let report = Report::new(["player", "board_games", "word_games", "last_played"])
        .when_empty("There are no such players.");
    let mut report = report.with("player", |column| column.also_called("name"));
    for player in order.into_iter().filter(|player| names.admits(player)) {
        let ([board, word], last) = seen[player];
        report.push(row![player, board, word, last]);
    }
    report
}

/// A report that starts with some columns of its own and goes on with those that [`figure_cells`] fills.
fn figures_report<T>(first: &[&str], last: &[&str], kinds: &[T]) -> Report {
    let shared = [
        "kind", "games", "record", "wins", "losses", "ties", "average", "spread",
    ];
    let report = Report::new(first.iter().chain(&shared).chain(last).copied()).when_empty(NO_GAMES);
    let report = ["games", "wins", "losses", "ties"]
        .into_iter()
        .fold(report, |report, key| {
            report.with(key, |column| column.for_programs().highest_first())
        });
    report
        .with("kind", kind_column(kinds))
        .with("record", |column| column.headed("W-L-T").for_people())
        .with("average", Column::highest_first)
        .with("spread", Column::highest_first)
}

fn figure_cells(kind: Kind, figures: &Figures) -> Vec<Cell> {
    let Figures {
        games,
        wins,
        losses,
        ties,
        spread,
        ..
    } = *figures;
    let (average, spread) = (
        Cell::rounded((figures.average() * 10.0).round() / 10.0, 1),
        Cell::from(spread).shown_as(format!("{spread:+}")),
    );
    row![
        kind.name(),
        games,
        format!("{wins}-{losses}-{ties}"),
        wins,
        losses,
        ties,
        average,
        spread
    ]
}

/// A rating comes from all of a kind's games, whichever were chosen.
fn ratings(selection: &Selection, kind: Kind) -> impl Fn(&str) -> i64 {
    let ratings = stats::ratings(
        selection
            .all
            .iter()
            .filter(|game| game.finished && game.kind == kind),
    );
    move |player| ratings.get(player).unwrap_or(&FIRST_RATING).round() as i64
}

fn statistics(selection: &Selection, who: &[String]) -> Report {
    let who = if who.is_empty() {
        &selection.players
    } else {
        who
    };
    let kinds = selection.by_kind();
    let mut report = figures_report(
        &["player"],
        &["high_score", "bingos", "best_word", "best_points", "rating"],
        &kinds,
    )
    .with("high_score", |column| column.for_programs().highest_first())
    .with("bingos", |column| column.if_filled().highest_first())
    .with("best_word", |column| column.headed("Best play").if_filled())
    .with("best_points", |column| {
        column.for_programs().highest_first()
    })
    .with("rating", |column| {
        column.headed("Elo").also_called("elo").highest_first()
    });
    for (kind, games) in kinds {
        let rating = ratings(selection, kind);
        for figures in stats::figures(games)
            .iter()
            .filter(|figures| who.is_empty() || who.contains(&figures.player))
        {
            let (word, points) = figures.best.clone().unzip();
            let best = Cell::from(word).shown_as(
                figures
                    .best
                    .as_ref()
                    .map(|(word, points)| format!("{word} {points}"))
                    .unwrap_or_default(),
            );
            let more = row![
                figures.high_game,
                figures.bingos,
                best,
                points,
                rating(&figures.player)
            ];
            report.push([row![&figures.player], figure_cells(kind, figures), more].concat());
        }
    }
    report
}

fn versus(selection: &Selection, player: &str, other: Option<&String>) -> Report {
    let kinds = selection.by_kind();
    let mut report = figures_report(&["player", "opponent"], &[], &kinds);
    for (kind, games) in kinds {
        for [own, theirs] in stats::head_to_head(games, player)
            .iter()
            .filter(|[_, theirs]| other.is_none_or(|other| *other == theirs.player))
        {
            for (one, against) in [(own, theirs)]
                .into_iter()
                .chain(other.map(|_| (theirs, own)))
            {
                report.push([row![&one.player, &against.player], figure_cells(kind, one)].concat());
            }
        }
    }
    report
}

fn standings(selection: &Selection) -> Report {
    let kinds = selection.by_kind();
    let report = figures_report(&["rank", "player"], &["rating"], &kinds)
        .with("rating", |column| column.headed("Elo").highest_first());
    let mut report = selection.event.iter().fold(report, Report::titled);
    for (kind, games) in kinds {
        let rating = ratings(selection, kind);
        for (rank, figures) in stats::standings(games) {
            report.push(
                [
                    row![rank, &figures.player],
                    figure_cells(kind, &figures),
                    row![rating(&figures.player)],
                ]
                .concat(),
            );
        }
    }
    report
}
