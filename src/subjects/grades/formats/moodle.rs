//! Moodle: Export > Plain text, in any language.
//!
//! Each item has a column for each way of showing it, headed like `Quiz: Cells (Real)`. Where the
//! word in brackets is not English, the cells show which way it is.

use super::cells;
use super::layout::values::is_digits;
use super::layout::{Layout, PassedOver, Role};
use super::sheet::System;
use super::systems::Candidate;
use super::vocabulary::{self as words, before};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::files::Separator;
use crate::subjects::grades::model::{Amount, HUNDRED};
use crate::subjects::grades::rules::exact;

const LAST_DOWNLOADED: &str = "Last downloaded from this course";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Display {
    Real,
    Percentage,
    Letter,
    Feedback,
}

const ENGLISH: [(&str, Display); 4] = [
    ("(Real)", Display::Real),
    ("(Percentage)", Display::Percentage),
    ("(Letter)", Display::Letter),
    ("(Feedback)", Display::Feedback),
];

/// Moodle alone offers the colon.
pub(super) fn colon_separator(head: &str) -> Option<Separator> {
    let header = head.lines().next()?;
    let is_one = ["(Real)\":", "(Percentage)\":", ":\"Last downloaded"]
        .iter()
        .any(|sign| header.contains(sign));
    Separator::new(':').filter(|_| is_one)
}

/// A heading without its display type.
pub(super) fn title(heading: &str) -> &str {
    english_display(heading).map_or(heading, |(title, _)| title)
}

fn english_display(heading: &str) -> Option<(&str, Display)> {
    let mut all = ENGLISH.iter();
    all.find_map(|&(ending, display)| Some((before(heading, ending)?, display)))
}

/// The title, and the word in brackets after it.
fn split_brackets(heading: &str) -> Option<(&str, &str)> {
    let (title, word) = heading.strip_suffix(')')?.rsplit_once('(')?;
    let is_a_word = word.contains(char::is_alphabetic) && !word.contains(char::is_numeric);
    is_a_word.then_some((title.trim_end(), word))
}

pub(super) fn layout(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    let is_english = is_in_english(candidate);
    let downloaded = download_times(candidate);
    if !is_english && !is_translated(candidate, downloaded) {
        return Ok(None);
    }
    let mut layout = candidate.layout();
    layout.system = System::Moodle;
    if let Some(at) = downloaded {
        layout.columns[at].know(Role::Skip(PassedOver::Facts));
        layout.columns[at].is_echoed = true;
    }
    for (at, heading) in candidate.headings().enumerate() {
        let shown = match is_english {
            true => english_display(heading),
            false => english_display(heading).or_else(|| display_by_cells(candidate, at, heading)),
        };
        if let Some((title, display)) = shown {
            know_column(&mut layout, at, title, display);
        }
    }

    if !is_english && downloaded.is_some() {
        doubt_course_total(&mut layout);
    }

    let first_item = layout
        .columns
        .iter()
        .position(|it| !it.work.heading.is_empty());
    know_students(&mut layout, candidate, first_item);
    if let Some(first_item) = first_item {
        candidate.pass_over_all_but_added(&mut layout, first_item);
        return Ok(Some(layout));
    }
    // An old file has no display types.
    for at in layout.undecided() {
        let heading = layout.columns[at].heading.clone();
        know_column(&mut layout, at, &heading, Display::Real);
    }
    Ok(Some(layout))
}

fn is_in_english(candidate: Candidate<'_>) -> bool {
    candidate.has(LAST_DOWNLOADED) && !candidate.headings().any(is_translated_item)
        || candidate
            .headings()
            .any(|heading| match english_display(heading) {
                Some((_, Display::Real)) => true,
                Some((title, Display::Percentage)) => title.contains(':'),
                _ => false,
            })
}

fn is_translated_item(heading: &str) -> bool {
    let has_type = split_brackets(heading).is_some_and(|(title, _)| title.contains(':'));
    has_type && english_display(heading).is_none()
}

/// After an address, every heading ends in brackets, and either the last is the time of the
/// download or some start with the kind of activity.
fn is_translated(candidate: Candidate<'_>, downloaded: Option<usize>) -> bool {
    let headings: Vec<&str> = candidate
        .headings()
        .take(downloaded.unwrap_or(usize::MAX))
        .collect();
    let items = headings
        .iter()
        .rev()
        .take_while(|it| split_brackets(it).is_some())
        .count();
    if downloaded.is_some() {
        return items > 0;
    }
    let leading = headings.len() - items;
    let follow_addresses = leading > 2
        && candidate
            .cells_under(leading - 1)
            .any(|it| it.contains('@'));
    items > 1 && follow_addresses && headings.iter().any(|heading| is_translated_item(heading))
}

/// The last column, which has the same Unix time for everybody, give or take a second.
fn download_times(candidate: Candidate<'_>) -> Option<usize> {
    let mut headings = candidate.headings();
    if let Some(at) = headings.position(|it| it.eq_ignore_ascii_case(LAST_DOWNLOADED)) {
        return Some(at);
    }
    let last = candidate.headings().count() - 1;
    let first = candidate.cells_under(last).next()?;
    let is_near = |cell: &str| cell.len() == 10 && is_digits(cell) && first.starts_with(&cell[..6]);
    candidate.cells_under(last).all(is_near).then_some(last)
}

/// Judged by all the columns that end in the same word, as some may be empty.
fn display_by_cells<'a>(
    candidate: Candidate<'_>,
    at: usize,
    heading: &'a str,
) -> Option<(&'a str, Display)> {
    let (title, word) = split_brackets(heading).filter(|_| at > 1)?;
    let mut cells = Vec::new();
    for (other, heading) in candidate.headings().enumerate() {
        if split_brackets(heading).is_some_and(|(_, other)| other == word) && cells.len() < 200 {
            cells.extend(candidate.cells_under(other));
        }
    }
    let is_repeat = candidate
        .headings()
        .nth(at - 1)
        .is_some_and(|last| last.starts_with(title));
    let display = if cells
        .iter()
        .any(|cell| cell.ends_with('%') && cells::is_number(cell))
    {
        Display::Percentage
    } else if cells.iter().any(|cell| cells::is_number(cell)) || !is_repeat {
        Display::Real
    } else if cells.iter().all(|cell| cell.chars().count() <= 2) {
        Display::Letter
    } else {
        Display::Feedback
    };
    Some((title, display))
}

fn know_column(layout: &mut Layout, at: usize, title: &str, display: Display) {
    // One item's display types stand side by side.
    let heading = layout.columns[at].heading.clone();
    let siblings = (0..at).rev().take_while(|&other| {
        layout.columns[other].work.title == title && layout.columns[other].heading != heading
    });
    let item = siblings
        .filter(|&other| layout.columns[other].role == Role::Score)
        .last();
    if let (Some(percents), Display::Real) = (item, display) {
        layout.columns[percents].know(Role::Percent);
        layout.columns[percents].belongs_to = Some(at);
    }

    let column = &mut layout.columns[at];
    column.work.title = title.into();
    column.work.heading = heading;
    column.belongs_to = item;
    match (display, item) {
        _ if is_a_total(title) => column.know(Role::Skip(PassedOver::Computed)),
        (Display::Percentage, Some(_)) => column.know(Role::Percent),
        (Display::Feedback, Some(_)) => column.know(Role::Comment),
        (Display::Feedback, None) => column.know(Role::Skip(PassedOver::Words)),
        (Display::Letter, _) => column.know(Role::Skip(PassedOver::Letters)),
        _ if title.contains(':') => column.know(Role::Score),
        // With no kind of activity before it, it may be a total that the teacher has renamed.
        _ => column.judge(Role::Score, ""),
    }
}

/// `Course total`, `Unit 1: Cells total` or `Total du cours`, but not `Quiz: Running total`.
fn is_a_total(title: &str) -> bool {
    let words = words::words_of(title);
    let is_total =
        |word: &String| ["total", "gesamt", "summe", "totale", "totaal"].contains(&&**word);
    match title.split_once(':') {
        Some((kind, _)) => !words::WORK.has(kind) && words.last().is_some_and(is_total),
        None if words.last().is_some_and(is_total) => true,
        // `Total Internal Reflection` has capitals, where `Total de la categoría` has none.
        None => {
            words.first().is_some_and(is_total) && title.chars().skip(1).all(|c| !c.is_uppercase())
        }
    }
}

/// In a language whose word for it we lack, it is known by coming last with no kind of activity.
fn doubt_course_total(layout: &mut Layout) {
    let scores = layout.places_of(Role::Score);
    let has_totals = layout.has(Role::Skip(PassedOver::Computed));
    if let [_, .., last] = scores[..]
        && !has_totals
        && layout.columns[last].basis.is_open()
    {
        let why = "it stands where Moodle puts the course's total";
        layout.columns[last].doubt(Role::Skip(PassedOver::Computed), why);
    }
}

/// A site chooses these columns, but the names always lead.
fn know_students(layout: &mut Layout, candidate: Candidate<'_>, first_item: Option<usize>) {
    layout.know_usual_headings();
    layout.know_place(0, Role::First);
    layout.know_place(1, Role::Last);
    for at in layout.undecided() {
        if candidate.cells_under(at).any(|cell| cell.contains('@')) {
            layout.know_place(at, Role::Email);
        } else if at == 2 && layout.columns[at].heading.contains("ID") {
            layout.know_place(at, Role::Id);
        }
    }
    layout.inactive = layout.place_headed("Suspended").map(|at| (at, "yes"));

    let about_students = layout.places_where(|column| column.role.is_about_the_student());
    let last = about_students
        .into_iter()
        .chain(layout.inactive.map(|(at, _)| at))
        .max();
    let end = last
        .map_or(0, |last| last + 1)
        .min(first_item.unwrap_or(usize::MAX));
    for column in &mut layout.columns[..end] {
        column.is_echoed = !column.heading.is_empty();
        if column.role == Role::Undecided {
            column.know(Role::Skip(PassedOver::Facts));
        }
    }
}

/// A score and its percent, if they show what it is out of. Moodle caps a percent at 100.
pub(super) fn telling_pair(score: Decimal, percent: Decimal) -> Option<(Decimal, Decimal)> {
    (score > Decimal::ZERO && percent > Decimal::ZERO && percent < HUNDRED)
        .then_some((score, percent))
}

/// The roundest number of points that gives the percent, which was itself rounded.
pub(super) fn estimate_points(score: Decimal, percent: Decimal) -> Decimal {
    let points = exact::of(score) / exact::of(percent) * exact::whole(100);
    let mut guesses = [0, 1]
        .map(|places| exact::rounded(&points, places))
        .into_iter();
    let fitting =
        guesses.find(|&guess| gives_nearly(Amount::Percent(percent).of(guess), score, guess));
    fitting.unwrap_or_else(|| exact::rounded(&points, 2))
}

/// Within what rounding the score and the percent to two places can do.
fn gives_nearly(worked_out: Decimal, score: Decimal, points: Decimal) -> bool {
    let slack = 5_000 + points.millionths().unsigned_abs() / 10_000;
    worked_out.millionths().abs_diff(score.millionths()) <= slack
}
