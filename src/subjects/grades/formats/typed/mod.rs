//! Gradebooks as people type them: a name and its scores, with whatever punctuation, and no
//! columns to rely on.
//!
//! Each line is split on its own, and then the file as a whole must fit one arrangement. A line that
//! does not fit is refused and never bent, because a misread score is worse than a question.

mod arrangement;
mod extras;
mod header;
mod headings;
mod likeness;
mod line;
mod punctuation;
mod reader;
mod tokens;
mod top;

use super::marks::Habits;
use super::sheet::Sheet;
use crate::base::error::{Error, Result};
use crate::base::{interrupt, limits};
use crate::files::{BadLines, Source};
use crate::subjects::grades::rules::Marks;
use reader::LineReader;

pub use arrangement::Arrangement;
pub use likeness::likeness;
pub use line::Line;
pub use tokens::{Span, is_hard};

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

/// Lines with these numbers are passed over.
pub fn read(
    source: &Source,
    skipped: &[usize],
    marks: &Marks,
    bad: &mut BadLines,
) -> Result<(Sheet, Typed)> {
    let mut sheet = Sheet::default();
    let mut lines = split_lines(source)?;
    headings::take_told(&mut lines, skipped, &mut sheet)?;
    let top = top::take(&mut lines, &source.stem(), &mut sheet)?;
    let has_summaries = headings::take_summaries(&mut lines, &mut sheet);
    let headings = headings::take_labelled(&mut lines, &mut sheet)?;
    check_has_students(top.header.as_ref(), &lines)?;
    arrangement::sift_odd_lines(&mut lines, bad)?;

    let has_decimal_commas = punctuation::settle(&mut lines)?;
    let mut titles = match &top.header {
        Some(header) => header::titles_in(header, &mut lines)?,
        None => None,
    };
    let has_letters = extras::take_letters(&mut lines, titles.as_mut(), &mut sheet);
    if titles.is_none() {
        extras::take_ids(&mut lines, &mut sheet);
    }
    let arrangement = arrangement::of(&lines)?;
    punctuation::check_minus_signs(&lines, &mut sheet)?;
    if matches!(arrangement, Arrangement::OneLine | Arrangement::LineEach) {
        headings::check_lone_numbers(&lines, &mut sheet)?;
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
    reader.cells.habits = Habits::of(lines.iter().flat_map(Line::score_texts));
    for line in lines {
        if let Some(person) = reader.take(&line, bad)? {
            typed.lines.push((person, line));
        }
    }
    let mut sheet = reader.finish(bad)?;
    top.give_points(&mut sheet);
    Ok((sheet, typed))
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
        let has_no_scores = !lines.iter().any(Line::has_scores);
        if has_no_scores && lines.iter().any(|line| !line.is_punctuated()) {
            return Err(Error::new("it holds no scores")
                .hint(HOW)
                .hint("for a list of names alone, give --header-row 0 --column A=name"));
        }
        return Ok(());
    };
    if lines.is_empty() && header.has_scores() {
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
