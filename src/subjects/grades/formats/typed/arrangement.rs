//! Which of the known arrangements a file's lines fit.

use foldhash::HashSet;

use super::HOW;
use super::line::{Line, is_code, most_scores, scored};
use super::tokens::is_hard;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::BadLines;
use crate::subjects::grades::formats::vocabulary as words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    /// `Moe,50,90`
    OneLine,
    /// `Moe 50`, and further down `Moe 90`.
    LineEach,
    /// `Moe`, with the scores on the lines below.
    NameAbove,
    /// `Moe,Quiz,50`, or `Moe` with `Quiz 50` below.
    Titled,
}

impl Arrangement {
    pub fn description(self) -> &'static str {
        match self {
            Self::OneLine => "a name and its scores on each line",
            Self::LineEach => "a name and one score on each line",
            Self::NameAbove => "names with their scores below them",
            Self::Titled => "names, titles and scores",
        }
    }
}

/// The parts of a line's text that are neither an email nor an id.
pub fn name_fields(line: &Line) -> Vec<&str> {
    let mut fields = Vec::new();
    for field in line.fields.iter().map(|span| line.at(span)) {
        if fields.is_empty() || !(field.contains('@') || is_code(field)) {
            fields.push(field);
        }
    }
    fields
}

/// Leaves out each line that has a word where the others' scores begin. Where scores stand below
/// names none is left out, since the next scores would go to the wrong student.
pub fn sift_odd_lines(lines: &mut Vec<Line>, bad: &mut BadLines) -> Result<()> {
    let is_stacked = lines.iter().any(Line::belongs_under_a_name);
    let counts = scored(lines).map(|line| name_fields(line).len());
    let Some(fewest) = counts.clone().min().filter(|_| !is_stacked) else {
        return Ok(());
    };
    let is_usual = counts.clone().filter(|&it| it == fewest).count() * 2 > counts.count();
    if !is_usual {
        return Ok(());
    }
    let is_odd = |line: &mut Line| line.has_scores() && name_fields(line).len() > fewest;
    for line in lines.extract_if(.., is_odd) {
        bad.skip(unlike_the_others(&line))?;
    }
    Ok(())
}

pub fn of(lines: &[Line]) -> Result<Arrangement> {
    let Some(first) = scored(lines).next() else {
        return Ok(Arrangement::OneLine);
    };
    if !lines[0].has_name() {
        return Err(refusal(&lines[0], "these scores belong to no student"));
    }
    let field_count = name_fields(first).len();
    check_are_alike(lines, first)?;

    match field_count {
        0 => Ok(Arrangement::NameAbove),
        1 if !lines[0].has_scores() && has_titles_under_names(lines) => {
            check_has_one_score_each(lines)?;
            if !scored(lines).any(|line| words::is_work(line.name())) {
                let cause = "it is not clear which lines name students and which assignments";
                return Err(refusal(first, cause));
            }
            Ok(Arrangement::Titled)
        }
        1 if lines[0].has_scores() => {
            check_names_are_not_titles(lines)?;
            of_untitled(lines)
        }
        2 if has_titles_after_names(lines) => {
            check_has_one_score_each(lines)?;
            Ok(Arrangement::Titled)
        }
        _ => of_untitled(lines),
    }
}

fn refusal(line: &Line, cause: impl Into<String>) -> Error {
    Error::new(cause).at_line(line.number).hint(HOW)
}

fn unlike_the_others(line: &Line) -> Error {
    match name_fields(line)[..] {
        [_, .., last] => refusal(line, format!("\"{last:.40}\" is not a number")),
        _ => refusal(line, "this line is not laid out like the others"),
    }
}

/// Each line with scores must have as many fields before them as the first, and two at most.
fn check_are_alike(lines: &[Line], first: &Line) -> Result<()> {
    let in_first = name_fields(first).len();
    for line in scored(lines) {
        let count = name_fields(line).len();
        if in_first > count.max(1) {
            return Err(unlike_the_others(first));
        }
        if count != in_first || count > 2 {
            return Err(unlike_the_others(line));
        }
    }
    Ok(())
}

fn count_different(lines: &[Line], field: usize) -> usize {
    let texts = scored(lines).filter_map(|line| name_fields(line).get(field).copied());
    texts.map(names::key).collect::<HashSet<_>>().len()
}

fn ends_in_work(line: &Line) -> bool {
    let mut parts = line.name().rsplit([' ', ',', ';', '|', '\t', ':']);
    let last_word = parts.find(|word| word.contains(char::is_alphabetic));
    last_word.is_some_and(words::is_work)
}

/// `Moe`, with `Quiz 50` below.
fn has_titles_under_names(lines: &[Line]) -> bool {
    if scored(lines).any(|line| words::is_work(line.name())) {
        return true;
    }
    let scored_count = scored(lines).count();
    let titles_repeat = count_different(lines, 0) < scored_count;
    let bare_names = lines.len() - scored_count;
    titles_repeat && bare_names > 1 && !lines[0].is_punctuated()
}

/// `Moe,Quiz,50`, where the names and the titles both repeat, and most names have most titles.
fn has_titles_after_names(lines: &[Line]) -> bool {
    if scored(lines).any(ends_in_work) {
        return true;
    }
    let count = scored(lines).count();
    let students = count_different(lines, 0);
    let titles = count_different(lines, 1);
    most_scores(lines) == 1 && students.max(titles) < count && students * titles <= count * 2
}

fn check_has_one_score_each(lines: &[Line]) -> Result<()> {
    match lines.iter().find(|line| line.scores.len() > 1) {
        Some(line) => Err(refusal(
            line,
            "this line names an assignment and has more than one number",
        )),
        None => Ok(()),
    }
}

/// `Quiz 50` anywhere, or `Moe Quiz 50` on most lines.
fn check_names_are_not_titles(lines: &[Line]) -> Result<()> {
    let mut titled = scored(lines).find(|line| words::is_work(line.name()));
    let mut ending_so = scored(lines).filter(|line| ends_in_work(line));
    if titled.is_none() && ending_so.clone().count() * 2 > scored(lines).count() {
        titled = ending_so.next();
    }
    let Some(line) = titled else {
        return Ok(());
    };
    let cause = format!(
        "\"{:.40}\" looks like an assignment, not a student",
        line.name()
    );
    Err(refusal(line, cause))
}

fn of_untitled(lines: &[Line]) -> Result<Arrangement> {
    check_numbers_are_not_names(lines)?;
    let students: HashSet<_> = scored(lines).map(student_key).collect();
    if students.len() == scored(lines).count() || most_scores(lines) > 1 {
        return Ok(Arrangement::OneLine);
    }
    match lines
        .iter()
        .find(|line| !line.has_scores() && !line.is_punctuated())
    {
        Some(line) => Err(refusal(line, "this line could be a student or a heading")),
        None => Ok(Arrangement::LineEach),
    }
}

fn student_key(line: &Line) -> (String, Option<&str>) {
    (
        names::key(line.name()),
        line.id.as_ref().map(|id| line.at(id)),
    )
}

/// In `Moe 2,50` among lines like `Larry,80`, the 2 may be part of the name.
fn check_numbers_are_not_names(lines: &[Line]) -> Result<()> {
    if !scored(lines).any(Line::is_punctuated) {
        return Ok(());
    }
    for line in scored(lines) {
        if !line.is_punctuated() && line.gaps().next().is_some_and(is_hard) {
            let cause = format!(
                "\"{}\" could be a score or part of the name",
                line.first_score()
            );
            return Err(refusal(line, cause));
        }
    }
    Ok(())
}
