//! The tables that `player` shows.

use std::collections::HashMap;

use super::tables::{kind_column, signed_cell};
use crate::cli::filters::NameFilter;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::games::model::event::SpreadCaps;
use crate::subjects::games::model::game::Player;
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::rules::stats::{self, Figures, Ratings, Rivalry};
use crate::subjects::games::select::{GameSelection, GamesOfKind};

#[derive(Default)]
struct PlayerActivity<'a> {
    board_games: usize,
    word_games: usize,
    last_played: Option<&'a str>,
}

pub fn list(selection: &GameSelection, names: &NameFilter) -> Report {
    let mut in_order_seen = Vec::new();
    let mut activities: HashMap<&str, PlayerActivity> = HashMap::new();
    for game in selection.games().filter(|game| game.as_bye().is_none()) {
        for seat in &game.seats {
            let activity = activities.entry(&seat.player).or_insert_with(|| {
                in_order_seen.push(seat.player.as_str());
                PlayerActivity::default()
            });
            match game.kind {
                GameKind::Board => activity.board_games += 1,
                GameKind::Word => activity.word_games += 1,
            }
            activity.last_played = activity.last_played.max(game.played_on.as_deref());
        }
    }

    let mut report = Report::new(["player", "board_games", "word_games", "last_played"])
        .with("player", |column| column.also_called("name"))
        .when_empty("There are no such players.");
    for player in in_order_seen {
        if names.admits(player) {
            let activity = &activities[player];
            report.push(row![
                player,
                activity.board_games,
                activity.word_games,
                activity.last_played
            ]);
        }
    }
    report
}

/// For some players or, if `who` is empty, for all.
pub fn statistics(selection: &GameSelection, who: &[String]) -> Report {
    let kinds = selection.by_kind();
    let last_columns = ["high_score", "bingos", "best_word", "best_points", "rating"];
    let mut report = figures_report(&["player"], &last_columns, &kinds)
        .with("high_score", |column| column.for_programs().highest_first())
        .with("bingos", |column| column.if_filled().highest_first())
        .with("best_word", |column| column.headed("Best play").if_filled())
        .with("best_points", |column| {
            column.for_programs().highest_first()
        })
        .with("rating", |column| {
            column.headed("Elo").also_called("elo").highest_first()
        });
    for GamesOfKind { kind, games } in kinds {
        let ratings = selection.ratings(kind);
        for figures in stats::figures(&games) {
            if !who.is_empty() && !who.contains(&figures.player) {
                continue;
            }
            let mut cells = row![&figures.player];
            cells.extend(figure_cells(kind, &figures));
            cells.extend(row![
                figures.high_game,
                figures.bingos,
                best_word_cell(&figures),
                figures.best.as_ref().map(|best| best.points),
                rating_cell(&ratings, &figures),
            ]);
            report.push(cells);
        }
    }
    report
}

fn best_word_cell(figures: &Figures) -> Cell {
    match &figures.best {
        Some(best) => Cell::from(&best.word).shown_as(format!("{} {}", best.word, best.points)),
        None => Cell::Null.shown_as(""),
    }
}

/// Both sides of one rivalry or, with no other player, this one's side of each.
pub fn versus(selection: &GameSelection, player: &Player, other: Option<&Player>) -> Report {
    let kinds = selection.by_kind();
    let mut report = figures_report(&["player", "opponent"], &[], &kinds);
    for GamesOfKind { kind, games } in kinds {
        for Rivalry { own, opponent } in stats::head_to_head(&games, &player.name) {
            match other {
                None => report.push(versus_row(kind, &own, &opponent)),
                Some(other) if other.name == opponent.player => {
                    report.push(versus_row(kind, &own, &opponent));
                    report.push(versus_row(kind, &opponent, &own));
                }
                Some(_) => {}
            }
        }
    }
    report
}

fn versus_row(kind: GameKind, own: &Figures, opponent: &Figures) -> Vec<Cell> {
    let mut cells = row![&own.player, &opponent.player];
    cells.extend(figure_cells(kind, own));
    cells
}

pub fn standings(selection: &GameSelection) -> Report {
    let kinds = selection.by_kind();
    let mut report = figures_report(&["rank", "player"], &["rating"], &kinds)
        .with("rating", |column| column.headed("Elo").highest_first());
    let mut caps = SpreadCaps::default();
    if let Some(event) = &selection.event {
        caps = event.rules.caps.clone();
        report = report.titled(&event.name);
    }
    for GamesOfKind { kind, games } in kinds {
        let ratings = selection.ratings(kind);
        let byes = match kind {
            GameKind::Board => selection.byes.as_slice(),
            GameKind::Word => &[],
        };
        for (rank, figures) in stats::ranked(stats::with_byes_and_caps(&games, byes, &caps)) {
            let mut cells = row![rank, &figures.player];
            cells.extend(figure_cells(kind, &figures));
            cells.push(rating_cell(&ratings, &figures));
            report.push(cells);
        }
    }
    report
}

/// A report with the columns that [`figure_cells`] fills, between some of its own.
fn figures_report(first: &[&str], last: &[&str], kinds: &[GamesOfKind]) -> Report {
    let shared = [
        "kind", "games", "record", "wins", "losses", "ties", "average", "spread",
    ];
    let mut report = Report::new([first, &shared, last].concat())
        .with("kind", kind_column(kinds))
        .with("record", |column| column.headed("W-L-T").for_people())
        .with("average", Column::highest_first)
        .with("spread", Column::highest_first)
        .when_empty("There are no finished games to count.");
    for count in ["games", "wins", "losses", "ties"] {
        report = report.with(count, |column| column.for_programs().highest_first());
    }
    report
}

fn figure_cells(kind: GameKind, figures: &Figures) -> Vec<Cell> {
    // Rounded here so that a half always goes up.
    let average = (figures.average() * 10.0).round() / 10.0;
    row![
        kind.as_ref(),
        figures.games,
        figures.record(),
        figures.wins,
        figures.losses,
        figures.ties,
        Cell::rounded(average, 1),
        signed_cell(figures.spread),
    ]
}

fn rating_cell(ratings: &Ratings, figures: &Figures) -> Cell {
    Cell::from(ratings.of(&figures.player).round() as i64)
}
