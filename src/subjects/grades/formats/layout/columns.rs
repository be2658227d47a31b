//! Which of the other columns of a table hold scores.

use super::values::Values;
use super::{Basis, CourseKnowledge, LaidColumn, Layout, PassedOver, Role, RowRole};
use crate::base::names;
use crate::files::{Grid, GridRow};
use crate::subjects::grades::formats::sheet::System;
use crate::subjects::grades::formats::{cells, vocabulary as words};

const FACTS: Role = Role::Skip(PassedOver::Facts);
const LETTERS: Role = Role::Skip(PassedOver::Letters);
const WORDS: Role = Role::Skip(PassedOver::Words);

/// As in `2026/1`.
const LEAST_YEAR: f64 = 1900.0;

pub fn judge(
    grid: &Grid,
    sample: &[GridRow<'_>],
    layout: &mut Layout,
    course: &CourseKnowledge<'_>,
) {
    for at in layout.undecided() {
        let values = Values::of(sample, at);
        let place = Place::of(at, sample, layout);
        let holds_labels = values.is_empty() && holds_a_label(grid, layout, at);
        // A heading that is merged over names and an empty column.
        let is_spilled = layout.columns[..at]
            .last()
            .is_some_and(|last| last.role.is_key() && last.heading == layout.columns[at].heading);
        let column = &mut layout.columns[at];
        let is_a_fact = column.work.points.is_none()
            && is_headed_as_a_fact(&column.heading)
            && !is_misleading(&column.heading, &values);
        let is_among_scores = !place.is_first_number && values.are_figures();
        if values.is_empty() && (column.heading.is_empty() || is_spilled) {
            column.judge(Role::Skip(PassedOver::Nothing), "");
        } else if holds_labels || (is_a_fact && !is_among_scores) {
            column.judge(FACTS, "");
        } else if !values.has_figures() {
            judge_without_figures(column, &values, course);
        } else {
            judge_figures(column, &values, &place, course);
        }
    }
    for at in layout.places_where(|column| column.role == Role::Score && !column.basis.is_open()) {
        check_known_scores(&mut layout.columns[at], sample, at, layout.system, course);
    }
}

/// Whether the row of points or of weights has its label here.
fn holds_a_label(grid: &Grid, layout: &Layout, at: usize) -> bool {
    let rows = [RowRole::Points, RowRole::Weight].map(|role| layout.first_row_of(role));
    let mut labels = rows
        .into_iter()
        .flatten()
        .map(|index| grid.row(index).get(at));
    labels.any(|label| !cells::is_blank_word(label) && !cells::is_points(label))
}

/// Where a column stands among those that have been decided.
struct Place {
    is_before_names: bool,
    is_first_number: bool,
    /// It never differs, and the column before it holds scores that could be out of it.
    tops_the_last: bool,
    /// Its heading is that of the column before it, and another word or two.
    extends_last_heading: bool,
}

impl Place {
    fn of(at: usize, sample: &[GridRow<'_>], layout: &Layout) -> Self {
        let (before, after) = layout.columns.split_at(at);
        let is_about_the_student = |column: &LaidColumn| column.role.is_about_the_student();
        let names = after
            .iter()
            .position(is_about_the_student)
            .map(|offset| at + offset);
        let has_numbers_after = |names: usize| {
            (names..layout.columns.len()).any(|other| Values::of(sample, other).are_figures())
        };
        let follows_scores = before.last().is_some_and(|last| last.role == Role::Score);
        Self {
            is_before_names: !before.iter().any(|it| it.role == Role::Score)
                && names.is_some_and(has_numbers_after),
            is_first_number: !before.iter().any(|other| other.role == Role::Score),
            extends_last_heading: before
                .last()
                .is_some_and(|last| extends(&after[0].heading, &last.heading)),
            tops_the_last: follows_scores && {
                let values = Values::of(sample, at);
                values.distinct() == 1 && values.greatest() >= Values::of(sample, at - 1).least()
            },
        }
    }
}

fn extends(heading: &str, shorter: &str) -> bool {
    let added = heading.replacen(shorter, "", 1);
    !shorter.is_empty() && heading.contains(shorter) && added.contains(char::is_alphabetic)
}

fn is_headed_as_a_fact(heading: &str) -> bool {
    let kinds = [words::SECTION, words::STATUS, words::OTHER_FACTS];
    let is_a_handle = [words::SCHOOL_ID, words::LOGIN, words::EMAIL]
        .iter()
        .any(|it| it.has(heading));
    is_a_handle || heading == "#" || kinds.iter().any(|kind| kind.has(heading))
}

/// `Number` is also a subject, and `nr` a mark. What numbers the students leaves few gaps, and none twice.
fn is_misleading(heading: &str, values: &Values<'_>) -> bool {
    let could_be_percents = values.least() > 40.0 && values.greatest() <= 100.0;
    let has_gaps = values.greatest() - values.least() > 2.0 * values.len() as f64;
    words::NUMBERING.has(heading)
        && values.are_figures()
        && could_be_percents
        && (has_gaps || !values.are_distinct())
}

fn is_headed_as_no_work(heading: &str) -> bool {
    words::is_fact(heading)
        || words::is_identity(heading)
        || words::COMMENT.is_in(heading) && !words::has_word(heading, "notes")
}

fn judge_without_figures(
    column: &mut LaidColumn,
    values: &Values<'_>,
    course: &CourseKnowledge<'_>,
) {
    let is_expected = column.work.points.is_some() || course.has_assignment(&column.work.title);
    if values.is_empty() {
        if !is_expected && is_headed_as_no_work(&column.heading) {
            return column.judge(FACTS, "");
        }
        return column.judge(Role::Score, "");
    }
    // Under any other heading, `M` may be a size or a sex.
    let may_be_missing = words::is_work(&column.heading);
    let is_letter = |cell: &str| {
        course.marks.is_letter(cell) || (cell.eq_ignore_ascii_case("m") && !may_be_missing)
    };
    let are_marks = values.mostly(|cell| course.is_a_mark(cell));
    if are_marks && (is_expected || !values.any(is_letter)) {
        return column.judge(Role::Score, "");
    }

    let is_work = is_expected || words::is_work(&column.heading) || says_letters(&column.heading);
    let are_letters = are_marks || values.all(cells::is_a_letter_grade);
    match (are_letters, is_work) {
        (true, true) if are_marks => column.doubt(LETTERS, "it holds letters, and has no points"),
        (true, true) => column.doubt(LETTERS, "its letters are not on the course's scale"),
        (true, false) => column.judge(LETTERS, ""),
        // It is refused when it is read, with the cell that is wrong.
        (false, true) if values.all(cells::looks_mistyped) => column.judge(Role::Score, ""),
        (false, true) => column.doubt(WORDS, "it holds words, and no numbers"),
        (false, false) => column.judge(WORDS, ""),
    }
}

/// `Essay (Letter)`.
fn says_letters(heading: &str) -> bool {
    let open = heading.strip_suffix([')', ']']);
    let kind = open.and_then(|open| open.rsplit_once(['(', '[']));
    kind.is_some_and(|(_, kind)| words::LETTERED.has(kind))
}

fn judge_figures(
    column: &mut LaidColumn,
    values: &Values<'_>,
    place: &Place,
    course: &CourseKnowledge<'_>,
) {
    let heading = column.heading.clone();
    if words::is_points_heading(&heading) && place.tops_the_last {
        return column.judge(
            Role::Points,
            "it is the same for all, and follows their scores",
        );
    }
    if column.work.points.is_some() || course.has_assignment(&column.work.title) {
        return column.judge(Role::Score, "");
    }
    if place.tops_the_last && place.extends_last_heading && values.greatest() % 5.0 == 0.0 {
        return column.doubt(
            Role::Points,
            "it is the same for all, and follows their scores",
        );
    }
    if says_letters(&heading) {
        return column.doubt(LETTERS, "its heading says that it holds letters");
    }
    if heading.ends_with('?') {
        return column.doubt(FACTS, "its heading is a question, so it may hold answers");
    }
    let scores = values.count(|cell| {
        cells::could_be_a_score(cell) || course.is_a_mark(cell) || cells::is_like_a_mark(cell)
    });
    if scores * 2 < values.len() {
        return column.doubt(WORDS, "most of its cells are words");
    }
    if values.mostly(|cell| cell.contains('/'))
        && (denominators_differ(values) || values.least() > LEAST_YEAR)
    {
        return column.doubt(FACTS, "it holds dates, or fractions of different wholes");
    }
    let is_a_numbered_score = words::SCORE.is_in(&heading) && heading.ends_with(char::is_numeric);
    if words::is_work(&heading) || is_a_numbered_score || is_misleading(&heading, values) {
        return column.judge(Role::Score, "");
    }
    judge_other_figures(column, values, place);
}

fn denominators_differ(values: &Values<'_>) -> bool {
    let wholes: Vec<&str> = values
        .cells()
        .filter_map(|cell| Some(cell.split_once('/')?.1))
        .collect();
    let like_first = wholes.iter().filter(|&&whole| whole == wholes[0]).count();
    wholes.len() > 2 && like_first * 3 < wholes.len() * 2
}

/// Numbers under a heading that does not show them to be scores.
fn judge_other_figures(column: &mut LaidColumn, values: &Values<'_>, place: &Place) {
    const LEAST_COUNTED: usize = 5;
    const HUGE: f64 = 10_000.0;
    let is_headed_as_a_fact =
        words::is_fact(&column.heading) || is_headed_as_a_fact(&column.heading);
    let is_long_count = values.len() >= LEAST_COUNTED && place.is_first_number;
    if values.counts_rows() && (place.is_before_names || is_long_count || is_headed_as_a_fact) {
        column.judge(FACTS, "it counts the rows");
    } else if values.least() >= HUGE || (values.are_long_numbers() && place.is_first_number) {
        column.judge(FACTS, "its numbers are too long for scores");
    } else if is_headed_as_a_fact && (values.are_whole() || place.is_first_number) {
        column.doubt(FACTS, "its heading is not that of any work");
    } else if words::is_computed(&column.heading) || words::SCORE.is_in(&column.heading) {
        column.judge(Role::Score, "");
    } else if values.are_long_numbers() {
        column.doubt(FACTS, "its numbers are too long for scores");
    } else if place.is_before_names && values.are_whole() {
        column.doubt(FACTS, "it stands among the facts about each student");
    } else if values.ranks_rows() {
        column.doubt(FACTS, "it has each number from 1 up once, as a rank does");
    } else if place.is_first_number && values.groups_rows() {
        column.doubt(FACTS, "it divides the rows into groups, as sections do");
    } else if place.is_first_number && could_be_short_ids(values) {
        column.doubt(
            FACTS,
            "its numbers are all different and above 100, like ids",
        );
    } else {
        column.judge(Role::Score, "");
    }
}

/// Scores out of 150 or 200 would be close together, and some would be the same or below 100.
fn could_be_short_ids(values: &Values<'_>) -> bool {
    const MOST_USUAL_POINTS: f64 = 200.0;
    let is_a_run = values.greatest() - values.least() + 1.0 == values.len() as f64;
    values.are_whole()
        && values.len() > 1
        && values.distinct() == values.len()
        && values.least() > 100.0
        && (values.greatest() > MOST_USUAL_POINTS || (is_a_run && values.len() > 2))
}

/// A system's column of scores may show the labels of a scale instead.
fn check_known_scores(
    column: &mut LaidColumn,
    sample: &[GridRow<'_>],
    at: usize,
    system: System,
    course: &CourseKnowledge<'_>,
) {
    if column.basis != Basis::Known || sample.iter().any(|it| cells::is_figure(it.get(at))) {
        return;
    }
    let values = Values::of(sample, at);
    let is_expected = column.work.points.is_some() || course.has_assignment(&column.work.title);
    let is_readable = |cell: &str| {
        cells::system_word(system, cell).is_some()
            || cells::looks_mistyped(cell)
            || (course.is_a_mark(cell) && (is_expected || !course.marks.is_letter(cell)))
    };
    if !values.is_empty() && !values.all(is_readable) {
        let why = format!(
            "it holds {}, and no numbers",
            names::quoted(values.cells().next().unwrap_or_default())
        );
        column.doubt(LETTERS, why);
    }
}
