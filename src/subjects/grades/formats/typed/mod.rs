//! Gradebooks as people type them: a name and its scores, with whatever punctuation, and no columns to rely on.
//!
//! Each line is split on its own, and then the file as a whole must fit one arrangement. A line that does not fit is
//! refused and never bent, because a misread score is worse than a question.

mod arrangement;
mod extras;
mod headings;
mod line;
mod punctuation;
mod reader;
mod top;

use super::marks::has_a_among_numbers;
use super::sheet::Sheet;
use super::{cells, vocabulary as words};
use crate::base::error::{Error, Result};
use crate::base::{interrupt, limits};
use crate::files::{BadLines, Likeness, Source};
use crate::subjects::grades::rules::Marks;
use reader::LineReader;

pub use arrangement::Arrangement;
pub use line::{Line, Span, is_hard};

const HOW: &str = "write a student a line, like Moe,50,90, or give the file a header row";

/// The file as it was read, for writing it back.
#[derive(Debug, Clone)]
pub struct Typed {
    pub arrangement: Arrangement,
    /// Each line of the body, with the person that it is about.
    pub lines: Vec<(usize, Line)>,
    pub has_decimal_commas: bool,
    /// The scores end in an average or a total, or a line gives one.
    pub has_computed: bool,
}

fn is_remark(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('#') || text.starts_with("//") || !text.contains(char::is_alphanumeric)
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    const MOST_LINES: usize = 60;
    const MOST_BYTES: usize = 2000;
    let texts = source.head()?.lines().filter(|text| !is_remark(text));
    let texts = texts.map(|text| text.get(..MOST_BYTES).unwrap_or(text));
    let lines: Vec<Line> = texts
        .take(MOST_LINES)
        .map(|text| Line::new(0, text))
        .collect();
    let count = |test: fn(&Line) -> bool| lines.iter().filter(|line| test(line)).count();

    let scored = count(is_scored);
    // One sentence may well end in "missing".
    let has_digits = count(|line| is_scored(line) && line.text.contains(char::is_numeric)) > 0;
    let is_a_drawing = count(|line| words::TURTLE.has(line.name())) * 3 > lines.len();
    let has_names = count(|line| !line.fields.is_empty()) > 0;
    if (scored < 2 && !has_digits) || is_a_drawing || !has_names || scored * 2 < lines.len() {
        return Ok(Likeness::Unlike);
    }
    let names_above = lines
        .windows(2)
        .filter(|pair| pair[0].scores.is_empty() && is_scored(&pair[1]));
    let nearly_all_fit = (scored + names_above.count() + 2) * 10 >= lines.len() * 9;
    let are_letters = count(|line| line.name().chars().count() == 1) * 2 > lines.len();
    let is_like_games = count(has_two_names_and_high_scores) * 2 > lines.len();
    if nearly_all_fit && !are_letters && !is_like_games {
        return Ok(Likeness::Likely);
    }
    Ok(Likeness::Possible)
}

/// `Ann,Bo,350,410` or `Ann,350,Bo,410`.
fn has_two_names_and_high_scores(line: &Line) -> bool {
    let texts = || line.scores.iter().map(|span| line.at(span));
    let has_two_names = line.fields.len() > 1 || texts().any(|text| !cells::could_be_a_score(text));
    has_two_names && texts().filter(|text| cells::is_a_games_score(text)).count() == 2
}

fn is_scored(line: &Line) -> bool {
    const MOST_WORDS_IN_A_NAME: usize = 5;
    let texts = || line.scores.iter().map(|span| line.at(span));
    let sound = texts().filter(|text| text.is_empty() || cells::could_be_a_score(text));
    sound.count() * 2 >= line.scores.len()
        && texts().any(cells::is_grade)
        && line.name().split(' ').count() <= MOST_WORDS_IN_A_NAME
}

pub fn read(source: &Source, marks: &Marks, bad: &mut BadLines) -> Result<(Sheet, Typed)> {
    let mut lines = split_lines(source)?;
    let mut sheet = Sheet::default();
    let header = top::take(&mut lines, &source.stem(), &mut sheet)?;
    let has_summaries = extras::take_summaries(&mut lines, &mut sheet);
    let headings = headings::take(&mut lines, &mut sheet)?;
    check_has_students(header.as_ref(), &lines)?;

    let has_decimal_commas = punctuation::settle(&mut lines)?;
    let mut titles = match &header {
        Some(header) => top::titles_in(header, &mut lines)?,
        None => None,
    };
    let has_letters = extras::take_letters(&mut lines, titles.as_mut(), &mut sheet);
    if titles.is_none() {
        extras::take_ids(&mut lines, &mut sheet);
    }
    let arrangement = arrangement::of(&lines)?;
    punctuation::check_minus_signs(&lines, &mut sheet)?;
    if matches!(arrangement, Arrangement::OneLine | Arrangement::LineEach) {
        headings::check(&lines, &mut sheet)?;
    }
    let mut has_totals = false;
    match arrangement {
        Arrangement::LineEach => check_is_undivided(&lines, &headings)?,
        Arrangement::OneLine => {
            if titles.is_none() {
                extras::warn_of_ids(&lines, &mut sheet);
            }
            has_totals = extras::take_computed(&mut lines, titles.as_mut(), &mut sheet);
        }
        Arrangement::NameAbove | Arrangement::Titled => {}
    }

    let mut typed = Typed {
        arrangement,
        lines: Vec::new(),
        has_decimal_commas,
        has_computed: has_summaries || has_letters || has_totals || !headings.is_empty(),
    };
    let mut reader = LineReader::new(sheet, titles, &typed, &lines, marks);
    let scores = lines
        .iter()
        .flat_map(|line| line.scores.iter().map(|span| line.at(span)));
    reader.cells.doubts_a = has_a_among_numbers(scores);
    for line in lines {
        if let Some(person) = reader.take(&line, bad)? {
            typed.lines.push((person, line));
        }
    }
    Ok((reader.finish(bad)?, typed))
}

fn split_lines(source: &Source) -> Result<Vec<Line>> {
    let mut input = source.lines()?;
    let mut lines = Vec::new();
    while let Some(line) = input.next_line()? {
        interrupt::check()?;
        if is_remark(line.text) || line.text.to_lowercase().starts_with("sep=") {
            continue;
        }
        let line = Line::new(line.number, line.text);
        let width = limits::COLUMNS.check(line.scores.len());
        width.map_err(|error| error.at_line(line.number))?;
        lines.push(line);
        limits::ROWS.check(lines.len())?;
    }
    Ok(lines)
}

fn check_has_students(header: Option<&Line>, lines: &[Line]) -> Result<()> {
    let Some(header) = header else {
        let has_no_scores = lines.iter().all(|line| line.scores.is_empty());
        if has_no_scores && lines.iter().any(|line| !is_hard(line.lead())) {
            return Err(Error::new("it holds no scores")
                .hint(HOW)
                .hint("a roster needs a header row, such as Name,ID"));
        }
        return Ok(());
    };
    if lines.is_empty() && !header.scores.is_empty() {
        let doubt = Error::new("this line could be a header or a student");
        return Err(doubt.at_line(header.number).hint(HOW));
    }
    Ok(())
}

/// A name that comes again below a heading may be another student's, or the heading an assignment's.
fn check_is_undivided(lines: &[Line], headings: &[Line]) -> Result<()> {
    let last = lines.last().map_or(0, |line| line.number);
    match headings.iter().find(|heading| heading.number < last) {
        Some(heading) => Err(
            Error::new("this heading divides lines that have the same names")
                .at_line(heading.number)
                .hint(HOW),
        ),
        None => Ok(()),
    }
}
