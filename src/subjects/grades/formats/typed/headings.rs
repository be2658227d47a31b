//! Headings and footers that end in a number, such as `Period 2`, and so have the form of a student with one score.
//!
//! Only a line's words can show that it is no student's. Its form can only raise a doubt, and then it is never dropped.

use super::line::{Line, is_hard};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::sheet::Sheet;
use crate::subjects::grades::formats::{cells, vocabulary as words};
use crate::subjects::grades::model::HUNDRED;
use crate::subjects::grades::wording::some_of;

pub fn doubt(line: &Line) -> Error {
    Error::new(format!(
        "\"{:.40}\" could be a heading or a student",
        line.text.trim()
    ))
    .at_line(line.number)
    .hint("start a heading with #, or write the line like the other students'")
}

fn quoted(line: &Line) -> String {
    format!("\"{:.40}\" on line {}", line.text.trim(), line.number)
}

/// Takes out the lines that say what they are, and gives them.
pub fn take(lines: &mut Vec<Line>, sheet: &mut Sheet) -> Result<Vec<Line>> {
    // Below a name, `Unit 3` may as well be a piece of work and its score.
    let is_stacked = lines
        .iter()
        .any(|line| line.fields.is_empty() || words::is_work(line.name()));
    let mut numbers = Vec::new();
    for line in lines
        .iter()
        .filter(|line| !line.scores.is_empty() && words::LABEL.is_in(line.name()))
    {
        let parts = || {
            line.name()
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
        };
        let is_all_label =
            parts().all(|word| words::LABEL.has(word) || word.eq_ignore_ascii_case("last"));
        let has_no_scores = line.scores.len() == 1
            || line
                .scores
                .iter()
                .any(|span| !cells::is_score(line.at(span)));
        let labels_a_number = parts()
            .next_back()
            .is_some_and(|last| words::LABEL.has(last))
            && !is_hard(line.lead());
        let starts_so =
            line.fields.len() == 1 && parts().next().is_some_and(|first| words::LABEL.has(first));
        if is_all_label && has_no_scores && !is_stacked {
            numbers.push(line.number);
        } else if is_all_label || (!is_stacked && (labels_a_number || starts_so)) {
            return Err(doubt(line));
        }
    }
    let gone: Vec<Line> = lines
        .extract_if(.., |line| numbers.binary_search(&line.number).is_ok())
        .collect();
    let named: Vec<String> = gone.iter().map(quoted).collect();
    sheet
        .notes
        .extend((!gone.is_empty()).then(|| format!("passed over {}", some_of(&named))));
    Ok(gone)
}

/// Refuses a line with one number that is far out of keeping with the rest, and warns of one that is somewhat so.
pub fn check(lines: &[Line], sheet: &mut Sheet) -> Result<()> {
    let count = |is_so: &dyn Fn(&Line) -> bool| {
        lines
            .iter()
            .filter(|it| !it.scores.is_empty() && is_so(it))
            .count()
    };
    let scored = count(&|_| true);
    let most_have_several = count(&|line| line.scores.len() > 1) * 2 >= scored;
    let most_are_punctuated = count(&|line| is_hard(line.lead())) * 2 >= scored;
    let has_one_fraction =
        count(&|line| line.scores.iter().any(|span| line.at(span).contains('/'))) == 1;
    let is_gap = |pair: &[Line]| pair[1].number > pair[0].number + 1;
    let gaps_are_rare = lines.windows(2).filter(|pair| is_gap(pair)).count() * 2 < lines.len();
    let mut numbers: Vec<Decimal> = lines
        .iter()
        .flat_map(|line| {
            line.scores
                .iter()
                .filter_map(|span| line.at(span).parse().ok())
        })
        .collect();
    let middle = numbers.len() / 2;
    let usual = (!numbers.is_empty()).then(|| *numbers.select_nth_unstable(middle).1);
    let is_unusual = |number: Decimal, usual: Decimal| {
        (number > Decimal::ZERO && number.millionths() < usual.millionths() / 4)
            || (number > HUNDRED && usual <= HUNDRED)
    };
    let mut odd = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let [only] = &line.scores[..] else { continue };
        let only = line.at(only);
        let is_date = has_one_fraction
            && day_and_month(only)
                .zip(usual)
                .is_some_and(|((first, second), usual)| first.max(usual) > second);
        let is_unpunctuated = most_are_punctuated && !is_hard(line.lead());
        let stands_apart =
            gaps_are_rare && lines[at.saturating_sub(1)..].get(..2).is_some_and(is_gap);
        let is_far_off = only
            .parse()
            .ok()
            .zip(usual)
            .is_some_and(|(number, usual)| is_unusual(number, usual));
        let lesser_signs = [most_have_several, stands_apart, is_far_off]
            .into_iter()
            .filter(|&sign| sign)
            .count();
        match 2 * usize::from(is_unpunctuated) + lesser_signs {
            _ if is_date || (words::COUNTED_NOUN.has(line.name()) && !is_hard(line.lead())) => {
                return Err(doubt(line));
            }
            _ if !only.starts_with(|c: char| c.is_ascii_digit()) => {}
            0 | 1 => {}
            2 => odd.push(quoted(line)),
            _ => return Err(doubt(line)),
        }
    }
    sheet.warnings.extend((!odd.is_empty()).then(|| {
        format!(
            "took {} for a name and a score; start a heading with #",
            some_of(&odd)
        )
    }));
    Ok(())
}

/// The two numbers of `12/5`, if they could be a date in either order.
fn day_and_month(text: &str) -> Option<(Decimal, Decimal)> {
    let (first, second) = text.split_once('/')?;
    let (a, b): (u8, u8) = (first.parse().ok()?, second.parse().ok()?);
    ((1..=12).contains(&a.min(b)) && a.max(b) <= 31)
        .then(|| (Decimal::whole(a.into()), Decimal::whole(b.into())))
}
