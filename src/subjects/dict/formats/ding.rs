//! Ding: `Hund {m}; Köter {m} [ugs.] | Hunde {pl} :: dog | dogs`.
//!
//! Bars divide an entry from its forms and examples, which align by position. Semicolons divide synonyms, which don't.

use std::borrow::Cow;

use super::{Intake, excerpt, published};
use crate::base::error::{Error, Result};
use crate::subjects::dict::Side;
use crate::subjects::dict::notes::{self, split_outside};
use crate::subjects::dict::rank::Place;

const BETWEEN_SIDES: &str = " :: ";

/// A typed list may use `::` too, but has no bars or braces.
pub(super) fn is_one(head: &str) -> bool {
    let entries = || {
        head.lines()
            .filter(|line| !line.starts_with('#') && !line.trim().is_empty())
    };
    entries()
        .filter(|line| line.contains(BETWEEN_SIDES))
        .count()
        * 2
        > entries().count()
        && (head.starts_with("# Version ::") || entries().any(|line| line.contains(['|', '{'])))
}

/// Puts `/Mr; Mr./` and `/ % /` in brackets. Other slashes mark alternatives within a phrase, and stay.
fn with_abbreviations_bracketed(text: &str) -> Cow<'_, str> {
    if !text.contains(" /") {
        return text.into();
    }
    let (mut done, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(" /") {
        done.push_str(before);
        let is_short = |inside: &str| {
            if inside.starts_with(' ') {
                !inside.contains(char::is_alphabetic)
            } else {
                inside.len() < 60
            }
        };
        match after.split_once('/') {
            Some((inside, next))
                if is_short(inside) && (next.is_empty() || next.starts_with([' ', ';', ','])) =>
            {
                done.extend([" <", inside.trim(), ">"]);
                rest = next;
            }
            _ => {
                done.push_str(" /");
                rest = after;
            }
        }
    }
    (done + rest).into()
}

fn synonyms(text: &str) -> Vec<Side> {
    published::synonyms(split_outside(&with_abbreviations_bracketed(text), &[";"]))
}

pub(super) fn read(intake: &mut Intake<'_>) -> Result<()> {
    let mut lines = intake.source.lines()?;
    while let Some(line) = lines.next_line()? {
        if let Some(comment) = line.text.strip_prefix('#') {
            if let Some(licence) = comment.trim_start().strip_prefix("License :: ") {
                notes::append(&mut intake.collection.about, licence.trim());
            }
            continue;
        }
        let fault = |cause: &str| {
            Error::new(format!("\"{}\" {cause}", excerpt(line.text))).at_line(line.number)
        };
        let (left, right) = match line.text.split_once(BETWEEN_SIDES) {
            Some(sides) => sides,
            None if line.text.trim().is_empty() => continue,
            None => return Err(fault("has no \"::\" between its two languages")),
        };
        let parts = left.split('|').count();
        if parts != right.split('|').count() {
            return Err(fault(
                "has more parts between bars in one language than in the other",
            ));
        }
        for (part, (left, right)) in left.split('|').zip(right.split('|')).enumerate() {
            let place = if part == 0 {
                Place::Head {
                    followers: parts - 1,
                }
            } else {
                Place::Follower
            };
            intake
                .collection
                .add_entry(&synonyms(left), &synonyms(right), place)
                .map_err(|error| error.at_line(line.number))?;
        }
    }
    Ok(())
}
