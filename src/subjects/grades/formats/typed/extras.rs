//! Numbers among the scores that are not scores: ids, averages and totals.

use super::line::Line;
use crate::base::decimal::Decimal;
use crate::subjects::grades::formats::sheet::Sheet;
use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::rules::exact;
use crate::subjects::grades::wording::some_of;

/// Takes out the lines that give an average or head a section, and says whether there were any.
pub fn take_summaries(lines: &mut Vec<Line>, sheet: &mut Sheet) -> bool {
    let is_summary = |at: usize| {
        let (line, next) = (&lines[at], lines.get(at + 1));
        let has_scores_below =
            next.is_some_and(|next| next.fields.is_empty() || words::is_work(next.name()));
        let is_heading = line
            .name()
            .split(' ')
            .next()
            .is_some_and(|first| words::HEADLINE.has(first))
            && !has_scores_below;
        if line.scores.is_empty() {
            is_heading
        } else {
            words::is_summary_label(line.name())
        }
    };
    let doomed: Vec<usize> = (0..lines.len())
        .filter(|&at| is_summary(at))
        .map(|at| lines[at].number)
        .collect();
    let gone: Vec<String> = lines
        .extract_if(.., |line| doomed.binary_search(&line.number).is_ok())
        .map(|line| format!("\"{}\" on line {}", line.name(), line.number))
        .collect();
    sheet
        .notes
        .extend((!gone.is_empty()).then(|| format!("passed over {}", some_of(&gone))));
    !gone.is_empty()
}

/// A first "score" that is a long whole number on every line is an id.
pub fn take_ids(lines: &mut [Line], sheet: &mut Sheet) {
    let is_id = |text: &str| {
        text.bytes().all(|byte| byte.is_ascii_digit())
            && (text.len() >= 4 || (text.len() == 3 && text.starts_with('0')))
    };
    let has_one = |line: &Line| {
        line.id.is_none()
            && line
                .scores
                .first()
                .is_some_and(|first| is_id(line.at(first)))
    };
    let is_named = |line: &&mut Line| !line.fields.is_empty();
    if lines.iter().any(|line| line.scores.len() > 1)
        && lines.iter_mut().filter(is_named).all(|line| has_one(line))
    {
        lines
            .iter_mut()
            .filter(is_named)
            .for_each(|line| line.id = Some(line.scores.remove(0)));
        sheet
            .notes
            .push("took the long number after each name for an id".into());
    } else if lines
        .iter()
        .all(|line| line.id.is_none() && !line.fields.is_empty())
        && lines.iter().any(|line| line.scores.len() > 1)
        && ids_at(lines, 0) == Some(Ids::Surely)
    {
        lines
            .iter_mut()
            .for_each(|line| line.id = Some(line.scores.remove(0)));
        sheet.warnings.push(
            "took the number after each name for an id; a header row would make it a score".into(),
        );
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ids {
    Perhaps,
    Surely,
}

/// Whether a column is like ids: whole numbers, no two the same, that count up or are all above 100.
fn ids_at(lines: &[Line], column: usize) -> Option<Ids> {
    let number = |line: &Line| line.at(line.scores.get(column)?).parse::<u32>().ok();
    let mut numbers: Vec<u32> = lines.iter().map(number).collect::<Option<_>>()?;
    let (count, rises) = (numbers.len(), numbers.is_sorted());
    numbers.sort_unstable();
    let [lowest, .., highest] = numbers[..] else {
        return None;
    };
    let (skipped, are_high) = (
        ((highest - lowest) as usize).checked_sub(count - 1)?,
        lowest > 100,
    );
    let is_a_run = count >= 3 && skipped == 0;
    match () {
        _ if numbers.windows(2).any(|pair| pair[0] == pair[1]) => None,
        _ if are_high && (is_a_run || (rises && count >= 3 && skipped < count)) => {
            Some(Ids::Surely)
        }
        _ if is_a_run && rises && count >= 6 => Some(Ids::Surely),
        _ => (are_high || (is_a_run && rises)).then_some(Ids::Perhaps),
    }
}

/// Warns of columns that are read as scores and are like ids, unless all are, as in a course marked out of 200.
pub fn warn_of_ids(lines: &[Line], sheet: &mut Sheet) {
    let widest = lines
        .iter()
        .map(|line| line.scores.len())
        .max()
        .unwrap_or(0);
    let like_ids: Vec<usize> = (0..widest)
        .filter(|&at| ids_at(lines, at).is_some())
        .map(|at| at + 1)
        .collect();
    if (1..widest).contains(&like_ids.len()) {
        sheet.warnings.push(format!(
            "what was read as score {} of each line could be an id; a header row, such as Name,ID,Quiz, would say so",
            some_of(&like_ids)
        ));
    }
}

/// Takes off a letter grade that ends every line, and says whether there was one.
pub fn take_letters(
    lines: &mut [Line],
    titles: Option<&mut Vec<String>>,
    sheet: &mut Sheet,
) -> bool {
    let ends_in_a_letter = |line: &Line| match &line.scores[..] {
        [_, .., last] => cells::is_a_letter_grade(line.at(last)),
        _ => false,
    };
    let mut scored = lines
        .iter()
        .filter(|line| !line.scores.is_empty())
        .peekable();
    if scored.peek().is_none() || !scored.all(ends_in_a_letter) {
        return false;
    }
    for line in lines {
        line.scores.pop();
    }
    if let Some(titles) = titles {
        titles.pop();
    }
    sheet
        .notes
        .push("passed over the letter that ends each line".into());
    true
}

/// Takes off the scores that the header calls computed, or with no header, a last one that is always
/// the others' mean or sum. Says whether there were any.
pub fn take_computed(
    lines: &mut [Line],
    titles: Option<&mut Vec<String>>,
    sheet: &mut Sheet,
) -> bool {
    if let Some(titles) = titles {
        return take_titled_totals(lines, titles, sheet);
    }
    let Some(what) = what_the_last_is(lines) else {
        return false;
    };
    for line in lines {
        line.scores.pop();
    }
    sheet.warnings.push(format!(
        "passed over the last number of each line, which is the {what} of the others; \
         a header row would make it a score"
    ));
    true
}

fn take_titled_totals(lines: &mut [Line], titles: &mut Vec<String>, sheet: &mut Sheet) -> bool {
    for line in lines {
        let mut titles = titles.iter();
        line.scores.retain(|_| {
            titles
                .next()
                .is_some_and(|title| !words::is_computed(title))
        });
    }
    let computed: Vec<String> = titles
        .extract_if(.., |title| words::is_computed(title))
        .collect();
    if computed.is_empty() {
        return false;
    }
    sheet.notes.push(format!(
        "passed over computed columns: {}",
        some_of(&computed)
    ));
    true
}

fn what_the_last_is(lines: &[Line]) -> Option<&'static str> {
    let mut are_means = true;
    let mut are_sums = true;
    let mut any_differ = false;
    for line in lines {
        let numbers = line.scores.iter().map(|span| line.at(span).parse().ok());
        let numbers: Vec<Decimal> = numbers.collect::<Option<_>>()?;
        let (&last, rest) = numbers.split_last().filter(|(_, rest)| rest.len() > 1)?;
        are_means = are_means && exact::is_rounded_mean(rest, last, 1);
        are_sums = are_sums && exact::total(rest) == exact::of(last);
        any_differ |= rest.iter().any(|&score| score != last);
    }
    match (are_means, are_sums) {
        _ if lines.len() < 2 || !any_differ => None,
        (true, _) => Some("average"),
        (false, true) => Some("total"),
        (false, false) => None,
    }
}
