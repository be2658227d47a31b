//! Points possible in a heading: `Quiz /20`, `Quiz (20 pts)`, `Quiz out of 20`.

use std::ops::RangeInclusive;

use crate::base::decimal::Decimal;
use crate::subjects::grades::formats::sheet::SheetColumn;
use crate::subjects::grades::formats::vocabulary::{before, is_points_label};
use crate::subjects::grades::model::filled;

const UNITS: [&str; 6] = ["points", "pts", "pts.", "marks", "point", "pt"];
const LEADS: [&str; 6] = ["/", "out of", "max", "max.", "max:", "maximum"];

/// A number in brackets may also number the work or give its year, unless it is within these.
const LEAST_BARE: Decimal = Decimal::whole(5);
const MOST_BARE: Decimal = Decimal::whole(1000);

const YEARS: RangeInclusive<Decimal> = Decimal::whole(2001)..=Decimal::whole(2099);

struct HeadingPoints {
    title: String,
    points: Decimal,
    /// `Quiz (20)`, where nothing says that the number is points.
    is_bare: bool,
}

/// Takes the points out of each title that has them. A bare `Quiz (20)` counts only if other titles
/// give points too, since `Quiz (2)` is a second quiz.
pub fn take_from_titles(mut columns: Vec<&mut SheetColumn>) {
    let found: Vec<Option<HeadingPoints>> = columns.iter().map(|it| split(&it.title)).collect();
    let count = found.iter().flatten().count();
    let is_usual = count > 1 || columns.len() <= 2;
    let has_copies = columns.iter().any(|column| column.title.ends_with("(2)"));
    for (column, found) in columns.iter_mut().zip(found) {
        if let Some(found) = found
            && (!found.is_bare || (is_usual && !has_copies))
        {
            column.title = found.title;
            column.points = Some(found.points);
        }
    }
}

/// What a line above the table says that the scores are out of: `Points possible: 25`, `Out of 25`,
/// or with only one column of them, `Unit test (25 marks)`.
pub fn in_title_line(text: &str, score_columns: usize) -> Option<Decimal> {
    let text = text.trim().trim_end_matches([',', ';']);
    if let Some((label, points)) = split_number(text)
        && is_points_label(label)
    {
        return Some(points);
    }
    let found = split(text).filter(|found| !found.is_bare)?;
    (score_columns == 1).then_some(found.points)
}

fn split(heading: &str) -> Option<HeadingPoints> {
    let brackets = heading.strip_suffix([')', ']']);
    let Some((title, inside)) = brackets.and_then(|open| open.rsplit_once(['(', '['])) else {
        return split_unbracketed(heading);
    };
    let without_unit = without_unit(inside);
    let (lead, points) = split_number(without_unit.unwrap_or(inside))?;
    if !lead.trim().is_empty() && without_lead(lead) != Some("") {
        return None;
    }
    let is_bare = lead.is_empty() && without_unit.is_none();
    if is_bare && !(LEAST_BARE..=MOST_BARE).contains(&points) {
        return None;
    }
    Some(HeadingPoints {
        title: filled(title)?,
        points,
        is_bare,
    })
}

fn split_unbracketed(heading: &str) -> Option<HeadingPoints> {
    if let Some(without_unit) = without_unit(heading) {
        // The title stays whole, as in `Quiz 3 points` the number may be part of it.
        let (lead, points) = split_number(without_unit)?;
        let found = HeadingPoints {
            title: heading.to_owned(),
            points,
            is_bare: true,
        };
        return (points >= LEAST_BARE && lead.ends_with(' ')).then_some(found);
    }
    let (lead, points) = split_number(heading)?;
    let is_a_date =
        before(lead, "/").is_some() && lead.trim_end_matches('/').ends_with(char::is_numeric);
    // `Spring 2018 / 2019`.
    if is_a_date || YEARS.contains(&points) {
        return None;
    }
    Some(HeadingPoints {
        title: filled(without_lead(lead)?)?,
        points,
        is_bare: false,
    })
}

fn without_unit(text: &str) -> Option<&str> {
    UNITS.iter().find_map(|unit| before(text, unit))
}

fn without_lead(text: &str) -> Option<&str> {
    LEADS.iter().find_map(|lead| before(text.trim_end(), lead))
}

/// The number that ends the text, and what comes before it.
fn split_number(text: &str) -> Option<(&str, Decimal)> {
    let lead = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    Some((lead, text[lead.len()..].parse().ok()?))
}
