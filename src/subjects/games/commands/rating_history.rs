//! `player chart`: a picture for people, and a row a game for programs.

use std::collections::{HashMap, HashSet};

use super::flags::GameFilter;
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::picture::{self, Fills, Scene, Sheet, Window};
use crate::report::{Report, Styled, row};
use crate::subjects::games::formats::rating_chart::{RatingLine, rating_scene};
use crate::subjects::games::model::game::GameId;
use crate::subjects::games::players;
use crate::subjects::games::rules::stats::RatingStep;

/// The tallest that a chart is in the terminal, in lines.
const MOST_LINES: usize = 20;

pub fn run(session: &mut Session, who: &[String], filter: &GameFilter) -> Result<()> {
    let (selection, who) =
        session.read(|db| Ok((filter.select(db)?, players::stored_names(db, who)?)))?;
    // Board games come first, so word games are charted only for want of them, or with `--kind`.
    let kinds = selection.by_kind();
    let mut of_theirs = kinds.iter().filter(|of_kind| {
        let mut games = of_kind.games.iter();
        games.any(|game| {
            game.seats.len() > 1 && who.iter().any(|player| game.seat_of(player).is_some())
        })
    });
    let Some(of_kind) = of_theirs.next() else {
        return Err(Error::new("there are no finished games to chart"));
    };
    let chosen: HashSet<GameId> = of_kind.games.iter().map(|game| game.id).collect();
    let mut steps = selection.ratings(of_kind.kind).steps;
    steps.retain(|step| who.contains(&step.seat.player) && chosen.contains(&step.game.id));

    let bytes = match session.output_extension().as_deref() {
        Some("svg") => picture::svg(&scene(&steps, &who), Sheet::default())?.into_bytes(),
        Some("png") => picture::png(&scene(&steps, &who), Sheet::default())?,
        _ if session.is_showing_tables() => return draw(session, &scene(&steps, &who)),
        _ => return session.show(table(&steps)),
    };
    session.write_result(|out| Ok(out.write_all(&bytes)?))
}

/// The games are evenly spaced, since many may share a day and some have no date.
fn scene(steps: &[RatingStep], who: &[String]) -> Scene {
    let mut number_of: HashMap<GameId, usize> = HashMap::new();
    for step in steps {
        let next = number_of.len() + 1;
        number_of.entry(step.game.id).or_insert(next);
    }
    let game_count = number_of.len() as f64;

    let mut lines = Vec::new();
    for player in who {
        let mut points = Vec::new();
        for step in steps.iter().filter(|step| step.seat.player == *player) {
            let number = number_of[&step.game.id] as f64;
            points.push(((number - 1.0) / game_count, step.before));
            points.push((number / game_count, step.after));
        }
        if !points.is_empty() {
            lines.push(RatingLine { player, points });
        }
    }
    let ends = [steps.first(), steps.last()]
        .map(|step| step.and_then(|step| step.game.played_on.as_deref()));
    rating_scene(&lines, ends.map(|date| date.unwrap_or("undated")))
}

fn draw(session: &mut Session, scene: &Scene) -> Result<()> {
    let (columns, _) = session.console().size();
    let window = Window {
        columns: columns.saturating_sub(1),
        rows: MOST_LINES,
        background: None,
        fills: Fills::Solid,
    };
    for runs in picture::braille(scene, window)? {
        let line: Styled = runs.into_iter().map(|run| (run.style, run.text)).collect();
        session.say(line)?;
    }
    Ok(())
}

fn table(steps: &[RatingStep]) -> Report {
    let mut report = Report::new([
        "player",
        "game_id",
        "played_on",
        "event",
        "round",
        "result",
        "rating",
    ]);
    for RatingStep {
        game, seat, after, ..
    } in steps
    {
        report.push(row![
            &seat.player,
            game.id.0,
            game.played_on.as_ref(),
            game.event.as_ref(),
            game.round,
            seat.outcome.map(|outcome| outcome.to_string()),
            after.round() as i64,
        ]);
    }
    report
}
