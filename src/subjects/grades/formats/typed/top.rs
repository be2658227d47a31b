//! The titles that stand above the students. Taking a student for one would lose their scores, so a
//! line that could be either is refused.

use super::header::is_header;
use super::line::Line;
use super::tokens::is_hard;
use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::layout::points;
use crate::subjects::grades::formats::sheet::Sheet;
use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::wording::some_of;

const MOST_TITLES: usize = 8;

pub struct Top {
    titles: Vec<Line>,
    pub header: Option<Line>,
}

impl Top {
    /// Gives the sheet's columns the points that a title states, as `Out of 25` does.
    pub fn give_points(&self, sheet: &mut Sheet) {
        let count = sheet.columns.len();
        let Some(points) = self
            .titles
            .iter()
            .find_map(|it| points::in_title_line(&it.text, count))
        else {
            return;
        };
        for column in &mut sheet.columns {
            column.points.get_or_insert(points);
        }
        sheet.notes.push(format!(
            "took {points} for the points possible, as its title says"
        ));
    }
}

/// Removes the title lines and the header.
pub fn take(lines: &mut Vec<Line>, file_stem: &str, sheet: &mut Sheet) -> Result<Top> {
    let mut titles = Vec::new();
    while titles.len() < MOST_TITLES && starts_with_a_title(lines, file_stem)? {
        titles.push(lines.remove(0));
    }
    if !titles.is_empty() {
        let quoted: Vec<String> = titles.iter().map(Line::quoted).collect();
        sheet
            .notes
            .push(format!("took {} for a title", some_of(&quoted)));
    }
    let mut header = None;
    if lines.first().is_some_and(is_header) {
        header = Some(lines.remove(0));
    }
    Ok(Top { titles, header })
}

fn filled_scores(line: &Line) -> Vec<&str> {
    line.score_texts().filter(|it| !it.is_empty()).collect()
}

/// A title may end in a number: `CSCI 150`, `Grades, Fall 2026`.
fn starts_with_a_title(lines: &[Line], file_stem: &str) -> Result<bool> {
    let [line, next, ..] = lines else {
        return Ok(false);
    };
    if is_header(line) {
        return Ok(false);
    }
    // `Max 50` is a student.
    if words::says_possible(line.name()) && points::in_title_line(&line.text, 1).is_some() {
        return Ok(true);
    }
    let scores = filled_scores(line);
    if scores.is_empty() {
        return Ok(is_a_title_of_words(line, next));
    }
    let only_number = match scores[..] {
        [only] => only.parse::<usize>().ok(),
        _ => None,
    };
    if !line.has_name() {
        // Some programs start a file with its number of students.
        return Ok(only_number == Some(lines.iter().filter(|it| it.has_name()).count()));
    }
    let is_named_for_the_file = words::plain(&line.text) == words::plain(file_stem);
    if is_header(next) || is_named_for_the_file || is_worded_as_a_title(line, next) {
        return Ok(true);
    }

    // All that is left to go by is the form of `Biology 101`.
    if line.is_punctuated() || only_number.is_none_or(|number| number <= 100) {
        return Ok(false);
    }
    if is_unlike_the_rest(lines) {
        return Ok(true);
    }
    if lines[1..].iter().all(|other| other.scores.len() > 1) {
        let cause = format!("{} could be a title or a student", line.quoted());
        return Err(Error::new(cause)
            .at_line(line.number)
            .hint("start a title with #, or put a colon after each name"));
    }
    Ok(false)
}

/// It may instead be a student whose scores are below, or who has none yet.
fn is_a_title_of_words(line: &Line, next: &Line) -> bool {
    if !next.has_name() || (next.has_scores() && words::is_work(next.name())) {
        return false;
    }
    let awaits_scores = is_hard(line.lead().trim_end_matches(['"', '\t']));
    !awaits_scores || words::HEADLINE.is_in(&line.text)
}

fn is_worded_as_a_title(line: &Line, next: &Line) -> bool {
    let mut name_words = line.name().split(|c: char| !c.is_alphabetic());
    let is_all_headline =
        name_words.all(|it| it.is_empty() || words::HEADLINE.has(it) || words::WORK.has(it));
    if is_all_headline && !words::is_work(next.name()) {
        return true;
    }

    let scores = filled_scores(line);
    let has_headline = words::HEADLINE.is_in(&line.text);
    let has_words = scores.iter().any(|it| !cells::is_score(it));
    // Or else the year may be an id like the next student's.
    let has_year = scores.iter().any(|it| starts_with_a_year(it)) && !has_a_long_number(next);
    (has_headline && has_words) || (has_year && (scores.len() == 1 || has_headline || has_words))
}

fn starts_with_a_year(token: &str) -> bool {
    let year = token.get(..4).and_then(|digits| digits.parse::<u32>().ok());
    year.is_some_and(|year| (1990..2100).contains(&year))
}

fn has_a_long_number(line: &Line) -> bool {
    let mut scores = line.score_texts();
    scores.any(|it| it.len() > 3 && it.parse::<u32>().is_ok())
}

/// Whether the first of two lines or more differs in its case, its punctuation or the space below it.
fn is_unlike_the_rest(lines: &[Line]) -> bool {
    let has_lower_case = |line: &Line| line.name().contains(char::is_lowercase);
    let is_a_code = !has_lower_case(&lines[0]) && has_lower_case(&lines[1]);
    let stands_apart = match lines {
        [first, second, third, ..] => {
            second.number > first.number + 1 && third.number == second.number + 1
        }
        _ => false,
    };
    is_a_code || stands_apart || lines[1].is_punctuated()
}
