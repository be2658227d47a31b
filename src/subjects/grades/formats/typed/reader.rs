//! Turning lines into a sheet, once their arrangement is known.

use foldhash::HashMap;

use super::arrangement::name_fields;
use super::line::{Line, is_code};
use super::{Arrangement, HOW, Typed};
use crate::base::decimal::Mark;
use crate::base::error::{Error, Result};
use crate::base::{formula, limits, names};
use crate::files::BadLines;
use crate::subjects::grades::formats::cells::{Numbers, Seen};
use crate::subjects::grades::formats::layout::points;
use crate::subjects::grades::formats::marks::CellReader;
use crate::subjects::grades::formats::order::put_in_order;
use crate::subjects::grades::formats::sheet::{
    Sheet, SheetColumn, SheetEntry, SheetPerson, System,
};
use crate::subjects::grades::model::{Person, Score, filled};
use crate::subjects::grades::rules::Marks;
use crate::subjects::grades::wording::some_of;

const MOST_WORDS_IN_A_NAME: usize = 7;

pub struct LineReader<'a> {
    sheet: Sheet,
    arrangement: Arrangement,
    /// The numbers before the names only count them.
    is_a_list: bool,
    pub cells: CellReader<'a>,
    people: HashMap<String, usize>,
    titles: HashMap<String, usize>,
    /// How many scores each person has had.
    counts: Vec<usize>,
    seen: Vec<Seen>,
    /// The person whom the last name was, unless its line was skipped.
    last: Option<usize>,
}

impl<'a> LineReader<'a> {
    pub fn new(
        mut sheet: Sheet,
        titles: Option<Vec<String>>,
        typed: &Typed,
        lines: &[Line],
        marks: &'a Marks,
    ) -> Self {
        sheet.columns = titles
            .into_iter()
            .flatten()
            .map(SheetColumn::titled)
            .collect();
        points::take_from_titles(sheet.columns.iter_mut().collect());
        let mark = if typed.has_decimal_commas {
            Mark::Comma
        } else {
            Mark::Dot
        };
        let ids = lines
            .iter()
            .filter_map(|line| Some(line.at(line.id.as_ref()?)));
        Self {
            sheet,
            arrangement: typed.arrangement,
            is_a_list: ids
                .zip(1..)
                .all(|(id, at)| id.trim_end_matches('.').parse() == Ok(at)),
            cells: CellReader::new(Numbers::with(mark), marks, System::Plain),
            people: HashMap::default(),
            titles: HashMap::default(),
            counts: Vec::new(),
            seen: Vec::new(),
            last: None,
        }
    }

    /// Gives the person that the line is about, unless it was skipped.
    pub fn take(&mut self, line: &Line, bad: &mut BadLines) -> Result<Option<usize>> {
        let at_line = |error: Error| error.at_line(line.number);
        let mut parts = name_fields(line);
        let mut title = None;
        if self.arrangement == Arrangement::Titled && !line.scores.is_empty() {
            title = parts.pop();
        }
        if !parts.is_empty() {
            self.last = bad.sift(self.person(line, &parts).map_err(at_line))?;
        }
        let Some(person) = self.last else {
            return Ok(None);
        };
        for span in &line.scores {
            let column = self.column(title, person).map_err(at_line)?;
            let entry = SheetEntry::new(person, column, line.number, Score::Ungraded);
            bad.sift(self.add_score(entry, line.at(span)).map_err(at_line))?;
        }
        Ok(Some(person))
    }

    /// For the person's next score.
    fn column(&mut self, title: Option<&str>, person: usize) -> Result<usize> {
        let next = self.sheet.columns.len();
        let column = match title {
            Some(title) => *self.titles.entry(names::key(title)).or_insert(next),
            None => self.counts[person],
        };
        self.counts[person] += 1;
        limits::COLUMNS.check(column + 1)?;
        match title {
            _ if column < next => {}
            Some(title) => self
                .sheet
                .columns
                .push(SheetColumn::titled(names::tidy(title))),
            None => self.sheet.number_columns(column + 1),
        }
        self.seen.resize(self.sheet.columns.len(), Seen::default());
        Ok(column)
    }

    fn add_score(&mut self, mut entry: SheetEntry, text: &str) -> Result<()> {
        let column = entry.cell().column;
        let said = self.cells.said(text)?;
        self.seen[column].enter(said, &mut entry, &mut self.sheet.columns[column])?;
        if !entry.is_blank() {
            self.sheet.entries.push(entry);
        }
        Ok(())
    }

    fn person(&mut self, line: &Line, parts: &[&str]) -> Result<usize> {
        let person = self.named_person(line, parts)?;
        if parts.len() == 2 && self.sheet.people.is_empty() {
            self.sheet.notes.push(format!(
                "read \"{}\" as {}; a header row can say which name is which",
                line.name(),
                person.name
            ));
        }
        let key = names::key(person.surest_handle());
        let index = *self.people.entry(key).or_insert(self.sheet.people.len());
        let Some(earlier) = self.sheet.people.get(index) else {
            self.sheet.people.push(SheetPerson {
                person,
                line: line.number,
                ..SheetPerson::default()
            });
            self.counts.push(0);
            return Ok(index);
        };
        let may_repeat = matches!(
            self.arrangement,
            Arrangement::LineEach | Arrangement::Titled
        );
        if may_repeat && names::key(&earlier.person.name) == names::key(&person.name) {
            return Ok(index);
        }
        let cause = format!(
            "{} is also on line {}",
            person.surest_handle(),
            earlier.line
        );
        Err(Error::new(cause)
            .hint("put all of a student's scores together; two students who share a name need ids"))
    }

    fn named_person(&self, line: &Line, parts: &[&str]) -> Result<Person> {
        let mut person = match parts {
            [name] if name.split(' ').count() <= MOST_WORDS_IN_A_NAME => {
                Person::named(formula::unguard(&name.replace("\"\"", "\"")))
            }
            [_, _] if line.text[line.fields[0].end..].starts_with(", ") => {
                Person::named(&parts.join(","))
            }
            [first, last] => Person::of_parts(first, last),
            _ => return Err(Error::new("this line is not a name and scores").hint(HOW)),
        };
        let others = || line.fields.iter().skip(1).map(|span| line.at(span));
        let id = match &line.id {
            Some(id) if !self.is_a_list => Some(line.at(id).trim_end_matches('.')),
            _ => others().find(|field| is_code(field)),
        };
        person.school_id = id.and_then(filled);
        person.email = others().find(|field| field.contains('@')).and_then(filled);
        Ok(person)
    }

    pub fn finish(mut self, bad: &mut BadLines) -> Result<Sheet> {
        let mut unscored = Vec::new();
        for (listed, &count) in self.sheet.people.iter().zip(&self.counts) {
            if count == 0 {
                unscored.push(&listed.person.name);
            }
        }
        if !unscored.is_empty() && !self.sheet.entries.is_empty() {
            let note = format!("it has no scores for {}", some_of(&unscored));
            self.sheet.notes.push(note);
        }
        self.cells.finish(&mut self.sheet);
        put_in_order(&mut self.sheet, None, bad)?;
        Ok(self.sheet)
    }
}
