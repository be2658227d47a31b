//! A gradebook that a pupil's program saved as Python or JSON: `{'Moe': [50, 90]}`, or `{"Moe": {"Quiz": 50}}`.

use foldhash::{HashMap, HashSet};

use super::cells::{Numbers, Seen};
use super::sheet::{Sheet, SheetColumn, SheetEntry, SheetPerson};
use super::{table, vocabulary as words};
use crate::base::decimal::Mark;
use crate::base::error::{Error, Result};
use crate::base::{limits, names};
use crate::files::literal::{self, Literal, Value};
use crate::files::{Likeness, Source};
use crate::subjects::grades::model::Person;

/// Whether the text opens a dictionary, perhaps after `grades =` or comments.
pub fn is_one(head: &str) -> bool {
    let first = head
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with('#'))
        .unwrap_or_default();
    let after_name = first
        .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
        .trim_start()
        .strip_prefix('=');
    after_name.unwrap_or(first).trim_start().starts_with('{')
}

pub fn likeness(source: &Source) -> Likeness {
    match read(source) {
        Ok(sheet)
            if !sheet.entries.is_empty()
                && !sheet
                    .people
                    .iter()
                    .any(|it| words::TURTLE.has(&it.person.name)) =>
        {
            Likeness::Likely
        }
        _ => Likeness::Unlike,
    }
}

fn text(literal: &Literal) -> Result<&str> {
    match &literal.value {
        Value::Text(text) | Value::Bare(text) => Ok(text),
        _ => Err(
            Error::new("a name or a score should stand here, not brackets").at_line(literal.line),
        ),
    }
}

pub fn read(source: &Source) -> Result<Sheet> {
    let Value::Map(students) = literal::parse(&source.text()?, 1)?.value else {
        return Err(Error::new("it is not a dictionary of students"));
    };
    let (mut sheet, mut numbers) = (Sheet::default(), Numbers::with(Mark::Dot));
    let (mut named, mut titles, mut seen) = (HashSet::default(), HashMap::default(), Vec::new());
    for (person, (name, scores)) in students.iter().enumerate() {
        let listed = SheetPerson {
            person: Person::named(text(name)?),
            line: name.line,
            ..SheetPerson::default()
        };
        if listed.person.name.is_empty() || !named.insert(names::key(&listed.person.name)) {
            return Err(source.fault(
                name.line,
                format!(
                    "the name \"{}\" is empty or comes twice",
                    listed.person.name
                ),
            ));
        }
        sheet.people.push(listed);
        let scores: Vec<(Option<&Literal>, &Literal)> = match &scores.value {
            Value::List(scores) => scores.iter().map(|score| (None, score)).collect(),
            Value::Map(scores) => scores
                .iter()
                .map(|(title, score)| (Some(title), score))
                .collect(),
            _ => vec![(None, scores)],
        };
        for (position, (title, score)) in scores.into_iter().enumerate() {
            let title = title.map(text).transpose()?;
            if title.is_some_and(|title| {
                words::is_computed(title)
                    || words::SCHOOL_ID.has(title)
                    || words::OTHER_FACTS.has(title)
            }) {
                sheet.notes = vec!["passed over ids, averages and totals".into()];
                continue;
            }
            if !sheet.columns.is_empty() && title.is_some() == sheet.is_numbered {
                return Err(source.fault(score.line, "some scores have titles and some have none"));
            }
            let column = title.map_or(position, |title| {
                *titles
                    .entry(names::key(title))
                    .or_insert(sheet.columns.len())
            });
            limits::COLUMNS.check(column + 1)?;
            match title {
                Some(title) if column == sheet.columns.len() => sheet
                    .columns
                    .push(SheetColumn::titled(names::given("assignment", title)?)),
                Some(_) => {}
                None => sheet.number_columns(column + 1),
            }
            seen.resize(sheet.columns.len(), Seen::default());
            let read = numbers
                .said(text(score)?)
                .and_then(|said| seen[column].score(said, &mut sheet.columns[column]));
            let entry = SheetEntry::new(
                person,
                column,
                score.line,
                read.map_err(|error| error.at_line(score.line))?,
            );
            sheet
                .entries
                .extend(Some(entry).filter(|entry| !entry.is_blank()));
        }
    }
    numbers.finish(&mut sheet);
    table::put_in_order(&mut sheet, None).map(|()| sheet)
}
