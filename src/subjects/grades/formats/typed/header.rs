//! A header over typed lines, such as `Name Quiz 1 Quiz 2`.

use super::line::{Line, most_scores, scored, words_in};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::model::filled;

const PUNCTUATION: [char; 5] = [',', ';', '|', '\t', ':'];

pub fn is_header(line: &Line) -> bool {
    if !starts_with_a_heading_for_names(line) {
        return false;
    }
    // `Student 4 50 90` is a student.
    if holds_scores(line) || is_a_numbered_student(line) {
        return false;
    }
    // So is `Name: Moe`.
    if is_a_labelled_value(line) {
        return words_in(&line.text).skip(1).any(could_title_scores);
    }
    true
}

/// `Name`, `Full name` or `ID Name`.
fn starts_with_a_heading_for_names(line: &Line) -> bool {
    for word in words_in(&line.text) {
        if words::NAME.has(word) {
            return true;
        }
        let may_come_first = words::is_identity(word)
            || words::OTHER_FACTS.has(word)
            || word.eq_ignore_ascii_case("full");
        if !may_come_first {
            return false;
        }
    }
    false
}

/// The numbers in `Name 1 2` are titles.
fn holds_scores(line: &Line) -> bool {
    let mut scores = line.score_texts().filter(|it| !it.is_empty());
    let mut numbered = scores.clone().zip(1..);
    let counts_up = numbered.all(|(text, number)| text.parse() == Ok(number));
    !counts_up && scores.all(cells::is_score)
}

fn is_a_numbered_student(line: &Line) -> bool {
    let mut parts = words_in(&line.text);
    parts
        .next()
        .is_some_and(|noun| words::COUNTED_NOUN.has(noun))
        && parts.next().is_some_and(cells::is_number)
        && line.name().ends_with(|c: char| c.is_ascii_digit())
}

fn is_a_labelled_value(line: &Line) -> bool {
    let first_word = line.text.find(char::is_alphanumeric).unwrap_or(0);
    line.id.is_none() && line.name_span().start > first_word
}

fn could_title_scores(word: &str) -> bool {
    words::SCORE.has(word) || words::is_work(word) || word.ends_with(|c: char| c.is_ascii_digit())
}

/// The titles that a header gives, unless it only says `Name Grades`. If it has an id after the
/// name, that is taken out of each line's scores.
pub fn titles_in(header: &Line, lines: &mut [Line]) -> Result<Option<Vec<String>>> {
    let mut headings = punctuated_headings(&header.text);
    if headings.len() <= most_scores(lines) {
        headings = spaced_headings(&header.text);
    }
    let about_students = headings
        .iter()
        .take_while(|it| words::is_identity(it) || *it == "#");
    let titles = headings.split_off(about_students.count());
    if headings
        .last()
        .is_some_and(|last| words::SCHOOL_ID.has(last))
    {
        for line in lines.iter_mut() {
            if line.has_scores() && line.fields.len() == 1 {
                line.take_first_score_for_id();
            }
        }
    }

    match &titles[..] {
        [] => return Ok(None),
        [only] if words::SCORE.has(only) || only.eq_ignore_ascii_case("points") => return Ok(None),
        _ => {}
    }
    if let Some(line) = scored(lines).find(|line| line.scores.len() != titles.len()) {
        let scores = counted(line.scores.len(), "score");
        let cause = format!("it has {scores}, and the header names {}", titles.len());
        return Err(Error::new(cause)
            .at_line(line.number)
            .hint("write - for a blank, or divide the columns with commas or tabs"));
    }
    Ok(Some(titles))
}

/// Two spaces divide as punctuation does. There are none if nothing divides.
fn punctuated_headings(text: &str) -> Vec<String> {
    let text = text.trim();
    if !text.contains(PUNCTUATION) && !text.contains("  ") {
        return Vec::new();
    }
    let parts = text.split(PUNCTUATION).flat_map(|part| part.split("  "));
    parts.filter_map(filled).collect()
}

/// A heading for each word, but `Quiz 1` is one.
fn spaced_headings(text: &str) -> Vec<String> {
    let mut headings: Vec<String> = Vec::new();
    for word in text.split(PUNCTUATION).flat_map(str::split_whitespace) {
        match headings.last_mut() {
            Some(last) if word.parse::<u32>().is_ok() && takes_a_number(last) => {
                *last += &format!(" {word}");
            }
            _ => headings.push(word.to_owned()),
        }
    }
    headings
}

fn takes_a_number(heading: &str) -> bool {
    heading.ends_with(char::is_alphabetic) && !words::NAME.has(heading)
}
