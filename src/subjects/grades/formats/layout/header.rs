//! Finding the header of anybody's table: by the words for a student, or else as words that stand
//! over numbers.

use super::values::Values;
use super::{Layout, RowRole, described, stacked};
use crate::files::{Grid, GridRow};
use crate::subjects::grades::formats::{cells, vocabulary as words};

/// How far down a header may be.
pub const MOST_TITLE_ROWS: usize = 30;

const MOST_ROWS_JUDGED: usize = 60;

/// None if there is none, as in a typed gradebook.
pub fn find(top: &Grid) -> Option<usize> {
    by_words(top).or_else(|| by_values(top))
}

/// With this row for its header, and any beside it that complete its headings.
pub fn lay_out(top: &Grid, header: usize) -> Layout {
    let mut layout = Layout::headed_by(top, header);
    stacked::join_headings(top, &mut layout, header);
    layout
}

/// The fullest row that has a heading such as `Name` or `ID`, above the first student below one.
fn by_words(top: &Grid) -> Option<usize> {
    let mut best: Option<(usize, usize)> = None;
    let mut has_passed_scores = false;
    for (index, row) in top.rows().enumerate().take(MOST_TITLE_ROWS) {
        // A student's row may hold a word such as `First`.
        if best.is_some_and(|(_, fullness)| fullness > 0) && has_several_scores(row) {
            break;
        }
        if is_headed_as_a_class(row, has_passed_scores) && !only_names_work(top, index) {
            let fullness = fullness(row);
            if best.is_none_or(|(_, most)| fullness > most) {
                best = Some((index, fullness));
            }
        } else if is_a_students_row(row) {
            if best.is_some_and(|(_, fullness)| fullness > 0) {
                break;
            }
            has_passed_scores = true;
        }
    }
    best.map(|(index, _)| index)
}

fn has_several_scores(row: GridRow<'_>) -> bool {
    let mut numbers: Vec<&str> = row.filled().filter(|cell| cells::is_figure(cell)).collect();
    numbers.dedup();
    numbers.len() > 2
        && !counts_up(&numbers)
        && !words::is_identity(row.first_filled())
        && described::role_by_label(row).is_none()
}

fn is_headed_as_a_class(row: GridRow<'_>, has_passed_scores: bool) -> bool {
    if row.written_width < 2 || !row.filled().any(words::is_identity) {
        return false;
    }
    if has_passed_scores {
        return row.filled().count() > 1 && !row.filled().any(cells::is_figure);
    }
    // `Last, 50, 90` is a student, though `Last, 1, 2` is a header.
    let rest: Vec<&str> = row.filled().skip(1).collect();
    let has_scores = rest.iter().all(|cell| cells::is_number(cell)) && !counts_up(&rest);
    !has_scores || words::NAME.has(row.first_filled())
}

/// Whether a row's `Name` or `First` is the title of some work: it stands over scores, or comes again
/// and again down a long table, or is in a row of scores below the real header.
fn only_names_work(top: &Grid, index: usize) -> bool {
    let row = top.row(index);
    let numeric = numeric_columns(top, index + 1);
    let names_work = |&(at, cell): &(usize, &str)| {
        let repeats = top
            .rows()
            .filter(|it| it.get(at) == cell && !it.cells().eq(row.cells()));
        let is_over_scores = at > 0 && numeric.contains(&at) && !words::SCHOOL_ID.has(cell);
        is_over_scores || repeats.count() > 2
    };
    let mut headings = row
        .cells()
        .enumerate()
        .filter(|(_, cell)| words::is_identity(cell));
    if headings.all(|heading| names_work(&heading)) {
        return true;
    }
    let Some(above) = index.checked_sub(1).map(|above| top.row(above)) else {
        return false;
    };
    !words::is_identity(row.first_filled())
        && above.filled().count() >= row.filled().count()
        && above.filled().all(is_title)
        && row.filled().any(cells::is_grade)
}

/// `Name:, Pat Yew` may be a line of a form, so any other row comes before it.
fn fullness(row: GridRow<'_>) -> usize {
    let is_a_form = row.first_filled().ends_with(':') && row.filled().count() <= 2;
    if is_a_form { 0 } else { row.filled().count() }
}

/// From 1, and from 1 again wherever a new group starts.
pub(super) fn counts_up(cells: &[&str]) -> bool {
    let mut last = 0;
    for cell in cells {
        match cell.parse::<usize>() {
            Ok(number) if number == 1 || number == last + 1 => last = number,
            _ => return false,
        }
    }
    cells.len() < 2 || cells.iter().any(|&cell| cell != "1")
}

pub fn is_a_students_row(row: GridRow<'_>) -> bool {
    let label = row.first_filled();
    row.filled().skip(1).any(cells::is_figure)
        && !row.get(0).is_empty()
        && !label.ends_with(':')
        && !words::HEADLINE.is_in(label)
        && !words::is_summary_label(label)
        && described::role_by_label(row).is_none()
}

/// Of the rows above the first scores that have titles over most columns of numbers, the fullest.
fn by_values(top: &Grid) -> Option<usize> {
    if has_blank_corner_and_numbers(top) {
        return Some(0);
    }
    let first_scored = first_scored_row(top)?;
    if has_numbers_for_titles(top, first_scored) {
        return Some(first_scored);
    }
    let mut numeric = numeric_columns(top, first_scored);
    // A column that counts the rows often has no heading.
    if numeric.len() > 1 && counts_rows(top, first_scored, numeric[0]) {
        numeric.remove(0);
    }
    let is_undescribed = |&index: &usize| described::role_by_label(top.row(index)).is_none();
    let above = (0..first_scored.min(MOST_TITLE_ROWS)).filter(is_undescribed);
    let titled = above.filter(|&index| titles_over(top.row(index), &numeric) * 2 > numeric.len());
    let header = titled.max_by_key(|&index| count_different_titles(top.row(index)))?;
    if is_a_headline(top.row(header)) {
        return None;
    }
    // `Moe: [50, 90]` is no table, whatever stands above it.
    let mut body = top.rows().skip(first_scored);
    let is_typed = body.all(|row| row.get(0).contains([':', '[']));
    (!is_typed).then_some(header)
}

fn counts_rows(top: &Grid, from: usize, at: usize) -> bool {
    let rows: Vec<GridRow<'_>> = top.rows().skip(from).collect();
    Values::of(&rows, at).counts_rows()
}

/// A title that is merged across the table is only one.
fn count_different_titles(row: GridRow<'_>) -> usize {
    let mut titles: Vec<&str> = row.filled().filter(|cell| is_title(cell)).collect();
    titles.dedup();
    titles.len()
}

/// `No., Name, 1, 2, 3`, where the word over the column of numbers shows that it is no student's row.
fn has_numbers_for_titles(top: &Grid, index: usize) -> bool {
    const LEAST_TITLES: usize = 3;
    let row = top.row(index);
    let mut numbers: Vec<&str> = row.filled().filter(|cell| cells::is_figure(cell)).collect();
    numbers.dedup();
    let first_numeric = numeric_columns(top, index + 1).first().copied();
    index < MOST_TITLE_ROWS
        && numbers.len() >= LEAST_TITLES
        && counts_up(&numbers)
        && first_numeric.is_some_and(|at| is_title(row.get(at)))
}

/// `,1,2,3`, or `0,1,2,3` as pandas writes it.
fn has_blank_corner_and_numbers(top: &Grid) -> bool {
    let [first, second] = top.rows().take(2).collect::<Vec<_>>()[..] else {
        return false;
    };
    let headings: Vec<&str> = first.filled().collect();
    match headings[..] {
        ["0", ref rest @ ..] if rest.len() > 1 && first.get(0) == "0" => {
            second.get(0) != "1" && counts_up(rest)
        }
        _ => {
            first.get(0).is_empty()
                && !second.get(0).is_empty()
                && (counts_up(&headings) || are_lessons(&headings))
        }
    }
}

/// `1.1, 1.2, 2.1`.
fn are_lessons(headings: &[&str]) -> bool {
    let lesson = |text: &&str| {
        let (unit, number) = text.split_once('.')?;
        Some((unit.parse::<u8>().ok()?, number.parse::<u8>().ok()?))
    };
    let Some(lessons) = headings.iter().map(lesson).collect::<Option<Vec<_>>>() else {
        return false;
    };
    lessons.len() > 1 && lessons[0].1 == 1 && lessons.is_sorted_by(|one, next| one < next)
}

/// The first row with more than half as many scores as is usual.
fn first_scored_row(top: &Grid) -> Option<usize> {
    let score_counts: Vec<usize> = top
        .rows()
        .take(MOST_ROWS_JUDGED)
        .map(count_scores)
        .collect();
    let mut ranked: Vec<usize> = score_counts.iter().copied().filter(|&it| it > 0).collect();
    ranked.sort_unstable();
    let usual = *ranked.get(ranked.len() / 2)?;
    score_counts.iter().position(|count| count * 2 > usual)
}

fn count_scores(row: GridRow<'_>) -> usize {
    if described::role_by_label(row) == Some(RowRole::Points) {
        return 0;
    }
    row.filled().filter(|cell| cells::is_grade(cell)).count()
}

/// Those in which at least half of the cells, from this row down, are numbers.
pub(super) fn numeric_columns(top: &Grid, from: usize) -> Vec<usize> {
    let mut leads = vec![None; top.width()];
    for row in top.rows().skip(from).take(MOST_ROWS_JUDGED) {
        for (at, cell) in row.cells().enumerate() {
            // A template's unused rows may show 0 for a name.
            if cell == "0" {
                leads[at].get_or_insert(0);
            } else if !cells::is_blank_word(cell) {
                *leads[at].get_or_insert(0) += if cells::is_grade(cell) { 1 } else { -1 };
            }
        }
    }
    let places = 0..top.width();
    places.filter(|&at| leads[at] >= Some(0)).collect()
}

/// How many of these columns the row has a title for. A student's letters or slips are none.
fn titles_over(row: GridRow<'_>, columns: &[usize]) -> usize {
    let cells = columns.iter().map(|&at| row.get(at));
    let titles: Vec<&str> = cells.filter(|cell| is_title(cell)).collect();
    let is_alphabet = titles.len() > 1 && "ABCDEF".starts_with(&titles.concat());
    if titles.iter().all(|cell| cells::is_a_letter_grade(cell)) && !is_alphabet {
        return 0;
    }
    match titles[..] {
        [only] if cells::looks_mistyped(only) && !only.starts_with(char::is_uppercase) => 0,
        _ => titles.len(),
    }
}

pub(super) fn is_title(cell: &str) -> bool {
    if cells::is_date(cell) {
        return true;
    }
    cell.contains(char::is_alphabetic) && !cells::is_score(cell) && !cells::is_usual_mark(cell)
}

/// `Grades, Fall 2026`.
fn is_a_headline(row: GridRow<'_>) -> bool {
    row.width() == 2 && words::HEADLINE.is_in(row.get(0))
}
