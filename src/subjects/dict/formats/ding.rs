//! Ding: `Hund {m}; Köter {m} [ugs.] | Hunde {pl} :: dog | dogs`.
//!
//! Bars divide an entry from its forms and examples, and the parts of the two languages match by
//! position. Semicolons divide synonyms, each of which matches all of the other language's.

use std::borrow::Cow;

use super::intake::{Intake, excerpt};
use super::published;
use crate::base::error::{Error, Result};
use crate::subjects::dict::model::Side;
use crate::subjects::dict::rules::collection::PairCollection;
use crate::subjects::dict::rules::notes::split_outside_brackets;
use crate::subjects::dict::rules::rank::EntryRole;

const BETWEEN_LANGUAGES: &str = " :: ";

pub fn is_ding(head: &str) -> bool {
    let mut entries = head
        .lines()
        .filter(|line| !line.starts_with('#') && !line.trim().is_empty());
    let divided = entries
        .clone()
        .filter(|line| line.contains(BETWEEN_LANGUAGES));
    if divided.count() * 2 <= entries.clone().count() {
        return false;
    }
    // A typed list may use `::` too, but it has no bars or braces.
    head.starts_with("# Version ::") || entries.any(|line| line.contains(['|', '{']))
}

pub fn read(intake: &mut Intake<'_>) -> Result<()> {
    let mut lines = intake.source.lines()?;
    while let Some(line) = lines.next_line()? {
        if let Some(comment) = line.text.strip_prefix('#') {
            keep_any_licence(&mut intake.collection.about, comment);
        } else {
            let added = add_line(&mut intake.collection, line.text);
            intake.sift(added, line.number)?;
        }
    }
    Ok(())
}

fn keep_any_licence(about: &mut String, comment: &str) {
    let Some(licence) = comment.trim_start().strip_prefix("License :: ") else {
        return;
    };
    let licence = licence.trim();
    if !about.is_empty() && !licence.is_empty() {
        about.push(' ');
    }
    about.push_str(licence);
}

fn add_line(collection: &mut PairCollection, line: &str) -> Result<()> {
    let Some((left, right)) = line.split_once(BETWEEN_LANGUAGES) else {
        if line.trim().is_empty() {
            return Ok(());
        }
        return Err(refusal(line, "has no \"::\" between its two languages"));
    };
    let followers = left.matches('|').count();
    if followers != right.matches('|').count() {
        let fault = "has more parts between bars in one language than in the other";
        return Err(refusal(line, fault));
    }

    let mut role = EntryRole::Head { followers };
    for (words, translations) in left.split('|').zip(right.split('|')) {
        collection.add_published(&synonyms(words), &synonyms(translations), role)?;
        role = EntryRole::Follower;
    }
    Ok(())
}

fn refusal(line: &str, fault: &str) -> Error {
    Error::new(format!("\"{}\" {fault}", excerpt(line)))
}

fn synonyms(text: &str) -> Vec<Side> {
    let text = with_abbreviations_bracketed(text);
    published::synonyms(split_outside_brackets(&text, &[";"]))
}

/// Makes notes of `/Mr; Mr./` and `/ % /`. Other slashes mark alternatives in a phrase, and stay.
fn with_abbreviations_bracketed(text: &str) -> Cow<'_, str> {
    if !text.contains(" /") {
        return text.into();
    }
    let mut bracketed = String::new();
    let mut rest = text;
    while let Some((before, after_slash)) = rest.split_once(" /") {
        bracketed.push_str(before);
        if let Some((inside, after)) = after_slash.split_once('/')
            && is_abbreviation(inside, after)
        {
            bracketed.extend([" <", inside.trim(), ">"]);
            rest = after;
        } else {
            bracketed.push_str(" /");
            rest = after_slash;
        }
    }
    (bracketed + rest).into()
}

/// Takes what stands between two slashes, and what follows them.
fn is_abbreviation(inside: &str, after: &str) -> bool {
    const TOO_MANY_BYTES: usize = 60;
    if !after.is_empty() && !after.starts_with([' ', ';', ',']) {
        return false;
    }
    // Only a symbol has spaces round it. `on / off / auto` are alternatives.
    if inside.starts_with(' ') {
        return !inside.contains(char::is_alphabetic);
    }
    inside.len() < TOO_MANY_BYTES
}
