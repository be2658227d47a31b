//! tsh's `config.tsh`, which lists a tournament's divisions and gives its name, date and rules.
//!
//! To tsh its values are Perl. Here they are only ever text, and any other line is passed over. An
//! archive is a config with each division between `#begin_file name=a.t` and `#end_file`.

use chrono::NaiveDate;

use crate::base::dates::{self, DayOrder};
use crate::base::error::Notices;
use crate::base::names;
use crate::subjects::games::model::crosstable::{Crosstable, Division};
use crate::subjects::games::model::event::MOST_ROUNDS;
use crate::subjects::games::model::game::LARGEST_SCORE;

const BEGIN_FILE: &str = "#begin_file name=";
const END_FILE: &str = "#end_file";

pub(super) struct ListedDivision<'a> {
    pub line: usize,
    pub name: &'a str,
    pub file: &'a str,
}

type NumberedLines<'a> = Vec<(usize, &'a str)>;

#[derive(Default)]
pub(super) struct TshConfig<'a> {
    /// With no divisions yet.
    pub heading: Crosstable,
    pub divisions: Vec<ListedDivision<'a>>,
    /// An archive's files, by name.
    enclosed: Vec<(&'a str, NumberedLines<'a>)>,
}

impl<'a> TshConfig<'a> {
    pub fn starts_one(head: &str) -> bool {
        head.lines()
            .any(|text| listed_division(0, text).is_some_and(|listed| listed.file.ends_with(".t")))
    }

    pub fn read(text: &'a str, file: &str, notices: &mut Notices) -> Self {
        let mut config = Self::default();
        let mut lines = (1..).zip(text.lines());
        while let Some((line, text)) = lines.next() {
            let text = text.trim();
            if let Some(name) = text.strip_prefix(BEGIN_FILE) {
                let inside = lines
                    .by_ref()
                    .take_while(|(_, text)| !text.starts_with(END_FILE));
                config.enclosed.push((name, inside.collect()));
            } else if let Some(listed) = listed_division(line, text) {
                config.divisions.push(listed);
            } else if let Some((key, value)) = setting(text)
                && take_setting(&mut config.heading, key, &value).is_none()
            {
                notices.warn(format!(
                    "{file}, line {line}: passed over {key}, as \"{value}\" cannot be read"
                ));
            }
        }
        config
    }

    pub fn enclosed(&self, file: &str) -> Option<&NumberedLines<'a>> {
        let (_, lines) = self.enclosed.iter().find(|(name, _)| *name == file)?;
        Some(lines)
    }
}

fn listed_division(line: usize, text: &str) -> Option<ListedDivision<'_>> {
    let mut words = text.split_whitespace();
    if words.next()? != "division" {
        return None;
    }
    Some(ListedDivision {
        line,
        name: words.next()?,
        file: words.next()?,
    })
}

/// Reads `config event_name = "Cup"`.
fn setting(text: &str) -> Option<(&str, String)> {
    let (key, value) = text.strip_prefix("config")?.split_once('=')?;
    Some((key.trim(), unquoted(value.trim())))
}

/// Without its quotes or brackets, and whatever follows them.
fn unquoted(value: &str) -> String {
    let mut characters = value.chars();
    let closer = match characters.next() {
        Some(quote @ ('"' | '\'')) => quote,
        Some('[') => ']',
        _ => {
            return value
                .split(['#', ';'])
                .next()
                .unwrap_or_default()
                .trim()
                .to_owned();
        }
    };
    let mut text = String::new();
    while let Some(character) = characters.next().filter(|&character| character != closer) {
        if character == '\\' {
            text.extend(characters.next());
        } else {
            text.push(character);
        }
    }
    text
}

/// None if the key is one that we use and its value makes no sense.
pub(super) fn take_setting(table: &mut Crosstable, key: &str, value: &str) -> Option<()> {
    match key {
        "event_name" => table.name = Some(names::tidy(value)).filter(|name| !name.is_empty()),
        "event_date" => table.date = Some(first_day(value)?),
        "max_rounds" => {
            table.rules.rounds = Some(value.parse().ok().filter(|&rounds| rounds <= MOST_ROUNDS)?)
        }
        "bye_spread" => {
            table.rules.bye = Some(
                value
                    .parse()
                    .ok()
                    .filter(|bye| (1..=LARGEST_SCORE).contains(bye))?,
            )
        }
        "spread_cap" | "standings_spread_cap" => table.rules.caps = Some(value.parse().ok()?),
        _ => {}
    }
    Some(())
}

/// Also of `February 14-16, 2026`, `January 31 - February 1, 2026` or `14-16 February 2026`.
fn first_day(text: &str) -> Option<NaiveDate> {
    let read = |text: &str| Some(dates::moment(text, DayOrder::Unknown).ok()?.date);
    if let Some(date) = read(text) {
        return Some(date);
    }
    let (start, end) = text.split_once(['-', '–', '&'])?;
    let year = end.rsplit([' ', ',']).next()?;
    let month_and_year = end.trim().split_once(' ')?.1;
    read(&format!("{start} {year}")).or_else(|| read(&format!("{start} {month_and_year}")))
}

/// Such as `a.t`.
pub fn file_of(division: &Division) -> String {
    format!("{}.t", one_word(&division.name).to_lowercase())
}

fn one_word(name: &str) -> String {
    name.replace(|character: char| !character.is_alphanumeric(), "_")
}

pub fn write(table: &Crosstable) -> String {
    let mut lines = Vec::new();
    for division in &table.divisions {
        lines.push(format!(
            "division {} {}",
            one_word(&division.name),
            file_of(division)
        ));
    }
    // Perl takes nothing between single quotes for code.
    if let Some(name) = &table.name {
        let escaped = name.replace('\\', "\\\\").replace('\'', "\\'");
        lines.push(format!("config event_name = '{escaped}'"));
    }
    if let Some(date) = table.date {
        lines.push(format!(
            "config event_date = '{}'",
            date.format("%B %-d, %Y")
        ));
    }
    if let Some(rounds) = table.rules.rounds {
        lines.push(format!("config max_rounds = {rounds}"));
    }
    if let Some(bye) = table.rules.bye {
        lines.push(format!("config bye_spread = {bye}"));
    }
    if let Some(caps) = &table.rules.caps {
        lines.push(format!("config spread_cap = [{caps}]"));
    }
    lines.join("\n") + "\n"
}
