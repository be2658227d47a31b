//! Numbers among the scores that are not scores: ids, averages and totals.

use super::line::{Line, most_scores, scored};
use crate::base::decimal::Decimal;
use crate::subjects::grades::formats::layout::arithmetic::{Formula, Series, WeightedSums};
use crate::subjects::grades::formats::layout::values::is_a_long_number;
use crate::subjects::grades::formats::sheet::Sheet;
use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::rules::exact;
use crate::subjects::grades::wording::some_of;

/// A first "score" that is like an id on every line is one.
pub fn take_ids(lines: &mut [Line], sheet: &mut Sheet) {
    if most_scores(lines) < 2 || lines.iter().any(|line| line.id.is_some()) {
        return;
    }
    let mut named = lines.iter().filter(|line| line.has_name());
    if named.all(|line| is_a_long_number(line.first_score())) {
        let note = "took the long number after each name for an id";
        sheet.notes.push(note.into());
    } else if lines.iter().all(Line::has_name) && ids_at(lines, 0) == Some(Ids::Surely) {
        let warning =
            "took the number after each name for an id; a header row would make it a score";
        sheet.warnings.push(warning.into());
    } else {
        return;
    }
    for line in lines.iter_mut().filter(|line| line.has_name()) {
        line.take_first_score_for_id();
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
    let rises = numbers.is_sorted();
    numbers.sort_unstable();
    let [lowest, .., highest] = numbers[..] else {
        return None;
    };
    if numbers.windows(2).any(|pair| pair[0] == pair[1]) {
        return None;
    }

    let count = numbers.len();
    let skipped = (highest - lowest) as usize + 1 - count;
    let is_a_run = count >= 3 && skipped == 0;
    if lowest > 100 {
        let is_nearly_a_run = rises && count >= 3 && skipped < count;
        let mut others = lines.iter().flat_map(|line| line.score_texts().skip(1));
        let dwarfs_the_rest =
            column == 0 && count >= 3 && others.all(|it| cells::figure(it) <= Some(20.0));
        return Some(if is_a_run || is_nearly_a_run || dwarfs_the_rest {
            Ids::Surely
        } else {
            Ids::Perhaps
        });
    }
    if !is_a_run || !rises {
        return None;
    }
    Some(if count >= 6 {
        Ids::Surely
    } else {
        Ids::Perhaps
    })
}

/// Warns of columns that are read as scores and are like ids, unless all are, as in a course marked
/// out of 200.
pub fn warn_of_ids(lines: &[Line], sheet: &mut Sheet) {
    let widest = most_scores(lines);
    let like_ids: Vec<usize> = (1..=widest)
        .filter(|&number| ids_at(lines, number - 1).is_some())
        .collect();
    if (1..widest).contains(&like_ids.len()) {
        sheet.warnings.push(format!(
            "what was read as score {} of each line could be an id; \
             a header row, such as Name,ID,Quiz, would say so",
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
    if most_scores(lines) == 0 || !scored(lines).all(ends_in_a_letter) {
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
        let numbers = line.score_texts().map(|text| text.parse().ok());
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
        (false, false) if is_last_weighted(lines) => Some("weighted total"),
        (false, false) => None,
    }
}

fn is_last_weighted(lines: &[Line]) -> bool {
    const LEAST_EVIDENCE: usize = 5;
    const MOST_LINES: usize = 120;
    let lines = &lines[..lines.len().min(MOST_LINES)];
    let width = most_scores(lines);
    if lines.iter().any(|line| line.scores.len() != width) {
        return false;
    }
    let mut sums = WeightedSums::default();
    let mut fit = None;
    for at in 0..width {
        fit = sums.offer(&Series::of(
            lines.iter().map(|line| line.at(&line.scores[at])),
        ));
    }
    fit.is_some_and(|fit| fit.formula == Formula::Weighted && fit.evidence >= LEAST_EVIDENCE)
}
