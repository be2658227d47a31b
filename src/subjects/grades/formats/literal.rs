//! A gradebook that a pupil's program saved as Python or JSON: `{'Moe': [50, 90]}`, or `{"Moe": {"Quiz": 50}}`.

use foldhash::{HashMap, HashSet};

use super::cells::{Numbers, Seen};
use super::marks::CellReader;
use super::order::put_in_order;
use super::sheet::{Sheet, SheetColumn, SheetEntry, SheetPerson, System};
use super::vocabulary as words;
use crate::base::decimal::Mark;
use crate::base::error::{Error, Result};
use crate::base::{limits, names};
use crate::files::literal::{self, Literal, Value};
use crate::files::{BadLines, Likeness, Source};
use crate::subjects::grades::model::{Person, Score};
use crate::subjects::grades::rules::Marks;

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
    let Ok(sheet) = read(source, &Marks::default(), &mut BadLines::default()) else {
        return Likeness::Unlike;
    };
    let is_a_drawing = sheet
        .people
        .iter()
        .any(|it| words::TURTLE.has(&it.person.name));
    if sheet.entries.is_empty() || is_a_drawing {
        return Likeness::Unlike;
    }
    Likeness::Likely
}

fn text(literal: &Literal) -> Result<&str> {
    match &literal.value {
        Value::Text(text) | Value::Bare(text) => Ok(text),
        _ => Err(
            Error::new("a name or a score should stand here, not brackets").at_line(literal.line),
        ),
    }
}

pub fn read(source: &Source, marks: &Marks, bad: &mut BadLines) -> Result<Sheet> {
    let Value::Map(students) = literal::parse(&source.text()?, 1)?.value else {
        return Err(Error::new("it is not a dictionary of students"));
    };
    let mut reader = LiteralReader {
        sheet: Sheet::default(),
        cells: CellReader::new(Numbers::with(Mark::Dot), marks, System::Plain),
        names: HashSet::default(),
        titles: HashMap::default(),
        seen: Vec::new(),
    };
    for (name, scores) in &students {
        reader.add_student(name)?;
        for (position, (title, score)) in titled_scores(scores).into_iter().enumerate() {
            let column = reader.column(title.map(text).transpose()?, position);
            if let Some(column) = column.map_err(|error| error.at_line(score.line))? {
                bad.sift(
                    reader
                        .add_score(column, score)
                        .map_err(|it| it.at_line(score.line)),
                )?;
            }
        }
    }
    reader.cells.finish(&mut reader.sheet);
    put_in_order(&mut reader.sheet, None, bad)?;
    Ok(reader.sheet)
}

fn titled_scores(scores: &Literal) -> Vec<(Option<&Literal>, &Literal)> {
    match &scores.value {
        Value::List(scores) => scores.iter().map(|score| (None, score)).collect(),
        Value::Map(scores) => scores
            .iter()
            .map(|(title, score)| (Some(title), score))
            .collect(),
        _ => vec![(None, scores)],
    }
}

struct LiteralReader<'a> {
    sheet: Sheet,
    cells: CellReader<'a>,
    names: HashSet<String>,
    titles: HashMap<String, usize>,
    seen: Vec<Seen>,
}

impl LiteralReader<'_> {
    fn add_student(&mut self, name: &Literal) -> Result<()> {
        let person = Person::named(text(name)?);
        if person.name.is_empty() || !self.names.insert(names::key(&person.name)) {
            let cause = format!("the name \"{}\" is empty or comes twice", person.name);
            return Err(Error::new(cause).at_line(name.line));
        }
        self.sheet.people.push(SheetPerson {
            person,
            line: name.line,
            ..SheetPerson::default()
        });
        Ok(())
    }

    /// None for what is not a score.
    fn column(&mut self, title: Option<&str>, position: usize) -> Result<Option<usize>> {
        let sheet = &mut self.sheet;
        if title.is_some_and(is_not_work) {
            sheet.notes = vec!["passed over ids, averages and totals".into()];
            return Ok(None);
        }
        if !sheet.columns.is_empty() && title.is_some() == sheet.is_numbered {
            return Err(Error::new("some scores have titles and some have none"));
        }
        let column = match title {
            Some(title) => *self
                .titles
                .entry(names::key(title))
                .or_insert(sheet.columns.len()),
            None => position,
        };
        limits::COLUMNS.check(column + 1)?;
        match title {
            Some(title) if column == sheet.columns.len() => {
                let title = names::given("assignment", title)?;
                sheet.columns.push(SheetColumn::titled(title));
            }
            Some(_) => {}
            None => sheet.number_columns(column + 1),
        }
        self.seen.resize(sheet.columns.len(), Seen::default());
        Ok(Some(column))
    }

    /// For the latest student.
    fn add_score(&mut self, column: usize, score: &Literal) -> Result<()> {
        let person = self.sheet.people.len() - 1;
        let mut entry = SheetEntry::new(person, column, score.line, Score::Ungraded);
        let said = self.cells.said(text(score)?)?;
        self.seen[column].enter(said, &mut entry, &mut self.sheet.columns[column])?;
        if !entry.is_blank() {
            self.sheet.entries.push(entry);
        }
        Ok(())
    }
}

fn is_not_work(title: &str) -> bool {
    words::is_computed(title) || words::SCHOOL_ID.has(title) || words::OTHER_FACTS.has(title)
}
