//! Headings and footers. One that ends in a number, such as `Period 2`, has the form of a student
//! with one score.
//!
//! Only a line's words can show that it is no student's. Its form can only raise a doubt, and then it
//! is never dropped.

use super::line::{Line, scored, words_in};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::sheet::Sheet;
use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::model::HUNDRED;
use crate::subjects::grades::wording::some_of;

/// Takes out the lines that the user said to skip.
pub fn take_told(lines: &mut Vec<Line>, numbers: &[usize], sheet: &mut Sheet) -> Result<()> {
    let mut passed_over = Vec::new();
    for &number in numbers {
        let Some(at) = lines.iter().position(|line| line.number == number) else {
            let cause =
                format!("`--skip-row {number}` names a line that is empty, or past the end");
            return Err(Error::new(cause));
        };
        passed_over.push(with_its_number(&lines.remove(at)));
    }
    note_passed_over(&passed_over, sheet);
    Ok(())
}

/// Takes out the lines that give an average or head a section, and says whether there were any.
pub fn take_summaries(lines: &mut Vec<Line>, sheet: &mut Sheet) -> bool {
    let mut passed_over = Vec::new();
    let mut all = std::mem::take(lines).into_iter().peekable();
    while let Some(line) = all.next() {
        if is_a_summary(&line, all.peek()) {
            passed_over.push(format!("\"{}\" on line {}", line.name(), line.number));
        } else {
            lines.push(line);
        }
    }
    note_passed_over(&passed_over, sheet);
    !passed_over.is_empty()
}

fn is_a_summary(line: &Line, next: Option<&Line>) -> bool {
    if line.has_scores() {
        return words::is_summary_label(line.name());
    }
    let first_word = line.name().split(' ').next().unwrap_or_default();
    words::HEADLINE.has(first_word) && !next.is_some_and(Line::belongs_under_a_name)
}

/// Takes out the lines that say what their number is, and gives them.
pub fn take_labelled(lines: &mut Vec<Line>, sheet: &mut Sheet) -> Result<Vec<Line>> {
    let is_stacked = lines.iter().any(Line::belongs_under_a_name);
    let mut labelled = Vec::new();
    for line in std::mem::take(lines) {
        if is_labelled(&line, is_stacked)? {
            labelled.push(line);
        } else {
            lines.push(line);
        }
    }
    note_passed_over(
        &labelled.iter().map(with_its_number).collect::<Vec<_>>(),
        sheet,
    );
    Ok(labelled)
}

fn is_labelled(line: &Line, is_stacked: bool) -> Result<bool> {
    if !line.has_scores() || !words::LABEL.is_in(line.name()) {
        return Ok(false);
    }
    let mut parts = words_in(line.name());
    if parts
        .clone()
        .all(|word| words::LABEL.has(word) || word.eq_ignore_ascii_case("last"))
    {
        let has_several_scores = line.scores.len() > 1 && line.score_texts().all(cells::is_score);
        // Below a name, `Unit 3` may as well be a piece of work and its score.
        if is_stacked || has_several_scores {
            return Err(doubt(line));
        }
        return Ok(true);
    }

    let is_a_label = |word: &str| words::LABEL.has(word);
    let starts_so = line.fields.len() == 1 && parts.clone().next().is_some_and(is_a_label);
    let ends_so = !line.is_punctuated() && parts.next_back().is_some_and(is_a_label);
    if !is_stacked && (starts_so || ends_so) {
        return Err(doubt(line));
    }
    Ok(false)
}

/// Refuses a line with one number that is far out of keeping with the rest, and warns of one that is
/// somewhat so.
pub fn check_lone_numbers(lines: &[Line], sheet: &mut Sheet) -> Result<()> {
    let usual = UsualLine::of(lines);
    let mut odd = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if line.scores.len() != 1 {
            continue;
        }
        let is_counted = words::COUNTED_NOUN.has(line.name()) && !line.is_punctuated();
        if is_counted || usual.is_a_date_among_these(line.first_score()) {
            return Err(doubt(line));
        }
        if !line.first_score().starts_with(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let is_after_a_gap = at > 0 && is_a_gap(&lines[at - 1], line);
        let is_above_a_gap = at == 0 && lines.get(1).is_some_and(|next| is_a_gap(line, next));
        match usual.count_differences(line, is_after_a_gap || is_above_a_gap) {
            0 | 1 => {}
            2 => odd.push(with_its_number(line)),
            _ => return Err(doubt(line)),
        }
    }
    if !odd.is_empty() {
        let odd = some_of(&odd);
        sheet.warnings.push(format!(
            "took {odd} for a name and a score; start a heading with #"
        ));
    }
    Ok(())
}

/// What most of a file's lines are like.
struct UsualLine {
    has_several_scores: bool,
    is_punctuated: bool,
    touches_the_last: bool,
    median_score: Option<Decimal>,
    lines_with_fractions: usize,
}

impl UsualLine {
    fn of(lines: &[Line]) -> Self {
        let count = |test: fn(&Line) -> bool| scored(lines).filter(|it| test(it)).count();
        let all = scored(lines).count();
        let gaps = lines.windows(2).filter(|pair| is_a_gap(&pair[0], &pair[1]));
        let texts = lines.iter().flat_map(Line::score_texts);
        let mut scores: Vec<Decimal> = texts.filter_map(|text| text.parse().ok()).collect();
        scores.sort_unstable();
        Self {
            has_several_scores: count(|line| line.scores.len() > 1) * 2 >= all,
            is_punctuated: count(Line::is_punctuated) * 2 >= all,
            touches_the_last: gaps.count() * 2 < lines.len(),
            median_score: scores.get(scores.len() / 2).copied(),
            lines_with_fractions: count(|line| line.score_texts().any(|it| it.contains('/'))),
        }
    }

    /// For a line with one number. Its punctuation counts twice.
    fn count_differences(&self, line: &Line, stands_apart: bool) -> usize {
        let lacks_punctuation = self.is_punctuated && !line.is_punctuated();
        let differences = [
            lacks_punctuation,
            lacks_punctuation,
            self.has_several_scores,
            self.touches_the_last && stands_apart,
            self.is_far_from(line.first_score()),
        ];
        differences.iter().filter(|&&differs| differs).count()
    }

    fn is_far_from(&self, text: &str) -> bool {
        let (Ok(number), Some(median)) = (text.parse::<Decimal>(), self.median_score) else {
            return false;
        };
        let is_small = number > Decimal::ZERO && number.millionths() < median.millionths() / 4;
        is_small || (number > HUNDRED && median <= HUNDRED)
    }

    /// The file's only `12/5`, where it would be out of less than itself or than the usual score.
    fn is_a_date_among_these(&self, text: &str) -> bool {
        let (Some((first, second)), Some(median)) = (day_and_month(text), self.median_score) else {
            return false;
        };
        self.lines_with_fractions == 1 && first.max(median) > second
    }
}

/// The two numbers of `12/5`, if they could be a date in either order.
fn day_and_month(text: &str) -> Option<(Decimal, Decimal)> {
    let (first, second) = text.split_once('/')?;
    let first: u8 = first.parse().ok()?;
    let second: u8 = second.parse().ok()?;
    let could_be = (1..=12).contains(&first.min(second)) && first.max(second) <= 31;
    could_be.then(|| (Decimal::whole(first.into()), Decimal::whole(second.into())))
}

fn is_a_gap(above: &Line, below: &Line) -> bool {
    below.number > above.number + 1
}

fn doubt(line: &Line) -> Error {
    Error::new(format!("{} could be a heading or a student", line.quoted()))
        .at_line(line.number)
        .hint("start a heading with #, or write the line like the other students'")
}

fn with_its_number(line: &Line) -> String {
    format!("{} on line {}", line.quoted(), line.number)
}

fn note_passed_over(lines: &[String], sheet: &mut Sheet) {
    if !lines.is_empty() {
        sheet.notes.push(format!("passed over {}", some_of(lines)));
    }
}
