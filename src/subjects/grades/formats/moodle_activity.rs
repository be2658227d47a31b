//! Moodle's files for one activity: an assignment's grading worksheet, and a quiz's report. Only the
//! file's name gives the title.

use foldhash::HashMap;

use super::cells;
use super::layout::{Basis, Layout, PassedOver, Role, RowRole};
use super::sheet::System;
use super::systems::Candidate;
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::files::Grid;

pub(super) fn layout(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    let Some(mut layout) = worksheet(candidate).or_else(|| quiz_report(candidate)) else {
        return Ok(None);
    };
    layout.system = System::Moodle;
    for at in layout.undecided() {
        if candidate.cells_under(at).any(|cell| cell.contains('@')) {
            layout.know_place(at, Role::Email);
        }
    }
    layout.pass_over_the_rest();
    Ok(Some(layout))
}

/// Its first column holds `Participant 4411` in some language, and the grade stands before a
/// maximum that is the same for all.
fn worksheet(candidate: Candidate<'_>) -> Option<Layout> {
    let is_identifier = |cell: &str| {
        let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
        word.len() < cell.len() && word.contains(char::is_alphabetic)
    };
    let width = candidate.headings().count();
    let is_maximum = |&at: &usize| {
        let mut cells = candidate.cells_under(at);
        let first = cells.next().filter(|first| cells::is_number(first));
        first.is_some_and(|first| first.contains(['.', ',']) && cells.all(|cell| cell == first))
    };
    // Whether the grade can be changed, and when it last was, come after.
    let is_before_words = |&at: &usize| {
        let mut next = candidate.cells_under(at + 1).peekable();
        at + 2 < width
            && next.peek().is_some()
            && next.all(|it| it.chars().all(char::is_alphabetic))
    };
    let mut layout = candidate.layout();
    let is_english = candidate.has("Identifier");
    let maximum = match layout.place_headed("Maximum Grade").filter(|_| is_english) {
        Some(at) if at > 0 => at,
        _ if width >= 8
            && candidate.cells_under(0).all(is_identifier)
            && (has_one_word_for_all(candidate)
                || candidate.cells_under(2).any(|it| it.contains('@'))) =>
        {
            (4..width).filter(is_maximum).find(is_before_words)?
        }
        _ => return None,
    };
    layout.columns[maximum].know(Role::Points);
    layout.columns[maximum - 1].know(Role::Score);
    // `Grades-BIO101-Essay 1-4402.csv`.
    let title = candidate
        .file_stem
        .strip_prefix("Grades-")
        .and_then(|named| {
            let (_, rest) = named.rsplit_once('-')?.0.split_once('-')?;
            Some(rest)
        });
    layout.columns[maximum - 1].work.title = title.unwrap_or(candidate.file_stem).into();
    layout.know_headed("Feedback comments", Role::Comment);
    layout.know_usual_headings();
    // Blind marking leaves out the names.
    layout.know_place(usize::from(!is_english), Role::Name);
    Some(layout)
}

/// The word is longer than the letters that start a school's id.
fn has_one_word_for_all(candidate: Candidate<'_>) -> bool {
    const LEAST_LETTERS: usize = 8;
    let mut words = candidate
        .cells_under(0)
        .map(|it| it.trim_end_matches(|c: char| c.is_ascii_digit()));
    let first = words.next().unwrap_or_default();
    first.chars().count() >= LEAST_LETTERS && words.all(|word| word == first)
}

/// `Grade/10.00` and then `Q. 1 /5.00` for each question, after the times of the attempt.
fn quiz_report(candidate: Candidate<'_>) -> Option<Layout> {
    let total = candidate
        .headings()
        .position(|heading| points_in(heading).is_some())?;
    let heading = candidate.headings().nth(total)?;
    let has_times = (0..total).any(|at| candidate.cells_under(at).any(|cell| cell.contains(':')));
    let has_decimals = heading.contains(['.', ',']);
    let has_moodles_form = !heading.contains(" /") && (has_decimals || candidate.has("Time taken"));
    if total < 5 || !has_moodles_form || !(has_times || candidate.has("Time taken")) {
        return None;
    }
    let mut layout = candidate.layout();
    for column in &mut layout.columns[total + 1..] {
        if points_in(&column.heading).is_some() {
            column.know(Role::Skip(PassedOver::Questions));
        }
    }
    // `BIO101-Cells-grades.csv`.
    let named = candidate
        .file_stem
        .strip_suffix("-grades")
        .and_then(|it| it.split_once('-'));
    let column = &mut layout.columns[total];
    column.know(Role::Score);
    column.work.title = named.map_or(candidate.file_stem, |(_, title)| title).into();
    column.work.points = points_in(heading);
    layout.know_usual_headings();
    layout.know_place(0, Role::Last);
    layout.know_place(1, Role::First);
    layout.lists_attempts = true;
    Some(layout)
}

fn points_in(heading: &str) -> Option<Decimal> {
    let (_, points) = heading.rsplit_once('/')?;
    points.trim().parse().ok()
}

/// A quiz's report has a row for each attempt, and a last one for the average. The best attempt
/// counts, as it does in Moodle unless the quiz is set otherwise.
pub(super) fn keep_best_attempts(grid: &Grid, layout: &mut Layout) {
    let Some(score) = layout.place_of(Role::Score) else {
        return;
    };
    let figure = |index: usize| cells::figure(grid.row(index).get(score));
    let first_names = layout.place_of(Role::First);
    let mut best: HashMap<String, usize> = HashMap::default();
    for index in layout.student_rows(grid).collect::<Vec<_>>() {
        let row = grid.row(index);
        if !layout.is_row_open(index) {
            continue;
        }
        if first_names.is_some_and(|at| row.get(at).is_empty()) && row.get(score - 1).is_empty() {
            layout.set_row(index, RowRole::Summary, Basis::Known, "");
            continue;
        }
        let kept = best.entry(layout.label(row)).or_insert(index);
        if *kept != index {
            let lesser = if figure(index) > figure(*kept) {
                std::mem::replace(kept, index)
            } else {
                index
            };
            layout.set_row(
                lesser,
                RowRole::Skip,
                Basis::Known,
                "not their best attempt",
            );
        }
    }
}
