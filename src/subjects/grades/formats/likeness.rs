//! How much a file looks like a gradebook.

use super::find_table::{TOP_ROWS, as_headless_table, lay_out_rows};
use super::layout::values::{self, Values};
use super::layout::{Basis, Role, RowRole};
use super::read::ReadingGuide;
use super::sheet::System;
use super::table::Table;
use super::{cells, literal, typed, vocabulary as words};
use crate::base::error::Result;
use crate::files::{Likeness, Source};

pub fn likeness(source: &Source) -> Result<Likeness> {
    if literal::is_one(source.head()?) {
        return Ok(literal::likeness(source));
    }
    match lay_out_rows(source, &ReadingGuide::default(), TOP_ROWS) {
        Ok(Some(table)) => of_table(&table, source),
        Ok(None) => match typed::likeness(source)? {
            Likeness::Unlike if is_headless_table(source) => Ok(Likeness::Possible),
            likeness => Ok(likeness),
        },
        Err(_) => typed::likeness(source),
    }
}

fn is_headless_table(source: &Source) -> bool {
    let table = as_headless_table(source, &ReadingGuide::default(), TOP_ROWS);
    table.is_some_and(|table| table.layout.places_of(Role::Score).len() > 1)
}

fn of_table(table: &Table, source: &Source) -> Result<Likeness> {
    let layout = &table.layout;
    if layout.system != System::Plain || layout.is_own_sheet {
        return Ok(Likeness::Certain);
    }
    let heading = |at: &usize| layout.columns[*at].heading.as_str();
    let is_headed_as_a_class = layout
        .key_places()
        .iter()
        .map(heading)
        .any(words::is_identity);
    let sample = values::sample(&table.grid, layout);
    let mut scores = layout.places_of(Role::Score);
    scores.retain(|&at| Values::of(&sample, at).any(cells::could_be_a_score));

    if scores.is_empty() {
        return match is_headed_as_a_class {
            true => Ok(of_roster(table)),
            false => typed::likeness(source),
        };
    }
    let is_headed_as_work =
        |heading: &str| words::WORK.is_in(heading) || words::SCORE.is_in(heading);
    let has_work = scores.iter().map(heading).any(is_headed_as_work)
        || scores
            .iter()
            .any(|&at| layout.columns[at].work.points.is_some());
    let are_scores = |&at: &usize| {
        let values = Values::of(&sample, at);
        values.least() >= 0.0 && values.greatest() <= 200.0
    };
    let is_plausible = scores.iter().filter(|at| are_scores(at)).count() * 4 >= scores.len() * 3;
    let has_doubtful_keys = layout
        .key_places()
        .iter()
        .all(|&at| layout.columns[at].basis == Basis::Doubtful);
    let names = layout
        .place_of(Role::Name)
        .map(|at| Values::of(&sample, at));
    let is_a_drawing = names.is_some_and(|names| names.mostly(|name| words::TURTLE.has(name)));
    let has_points = layout
        .columns
        .iter()
        .any(|it| it.work.points.is_some() || it.role == Role::Points);
    let is_high = |&at: &usize| Values::of(&sample, at).mostly(cells::is_a_games_score);
    let has_opponents = layout
        .columns
        .iter()
        .any(|it| words::has_word(&it.heading, "opponent"));
    let is_like_games = has_opponents || (scores.iter().any(is_high) && !has_points);
    Ok(match (is_headed_as_a_class, has_work) {
        (true, _) | (_, true) if is_like_games => Likeness::Possible,
        (true, true) => Likeness::Certain,
        _ if is_a_drawing => Likeness::Possible,
        (true, false) if is_plausible => Likeness::Certain,
        (false, false) if !is_plausible || has_doubtful_keys => Likeness::Unlike,
        _ => Likeness::Likely,
    })
}

fn of_roster(table: &Table) -> Likeness {
    let layout = &table.layout;
    let details = layout.places_where(|column| {
        column.role.is_about_the_student() && words::is_identity(&column.heading)
            || column.role == Role::Section
    });
    // A list of word pairs may well have `first name, nombre` further down.
    let header_width = table.header().map_or(0, |header| header.width());
    let mut titles = layout
        .rows
        .iter()
        .filter(|(_, row)| row.role == RowRole::Title);
    let is_first_of_its_width =
        titles.all(|(&index, _)| table.grid.row(index).width() < header_width);
    if details.len() > 1 && is_first_of_its_width {
        Likeness::Certain
    } else {
        Likeness::Possible
    }
}
