//! Telling which person each row of a table is about.

use foldhash::HashMap;

use super::layout::{Layout, Role, Shape};
use super::sheet::{Sheet, SheetPerson};
use super::vocabulary as words;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::GridRow;
use crate::subjects::grades::model::{Person, filled};
use crate::subjects::grades::wording::some_of;

pub struct RosterReader<'a> {
    layout: &'a Layout,
    /// The columns that tell one student from another.
    places: Vec<usize>,
    /// People by their cells as written, which spares tidying them on every row of a long file.
    written: HashMap<String, usize>,
    keyed: HashMap<String, usize>,
    buffer: String,
    row_counts: Vec<usize>,
}

impl<'a> RosterReader<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            places: layout.places_where(|column| column.role.is_about_the_student()),
            written: HashMap::default(),
            keyed: HashMap::default(),
            buffer: String::new(),
            row_counts: Vec::new(),
        }
    }

    /// How many rows a person has had so far.
    pub fn rows_of(&self, person: usize) -> usize {
        self.row_counts[person]
    }

    /// Adds the person to the sheet if they are new. None if the row names nobody.
    pub fn person(&mut self, row: GridRow<'_>, sheet: &mut Sheet) -> Result<Option<usize>> {
        self.buffer.clear();
        for &at in &self.places {
            self.buffer.push_str(row.get(at));
            self.buffer.push('\0');
        }
        let index = match self.written.get(&self.buffer) {
            Some(&known) => known,
            None => {
                let Some(index) = self.find_or_add(row, sheet)? else {
                    return Ok(None);
                };
                self.written.insert(self.buffer.clone(), index);
                index
            }
        };
        self.row_counts[index] += 1;
        Ok(Some(index))
    }

    fn find_or_add(&mut self, row: GridRow<'_>, sheet: &mut Sheet) -> Result<Option<usize>> {
        let person = self.layout.person(row);
        if person.name.is_empty() {
            return Ok(None);
        }
        let canvas_place = self.layout.place_of(Role::CanvasId);
        let canvas_id = canvas_place.and_then(|at| filled(row.get(at)));
        let key = match (&canvas_id, person.handles().next()) {
            (None, Some((handle, text))) => format!("{} {}", handle.word(), names::key(text)),
            (id, _) => format!("canvas {}", id.as_deref().unwrap_or_default()),
        };
        if let Some(&index) = self.keyed.get(&key) {
            self.check_is_same(&person, &sheet.people[index])?;
            return Ok(Some(index));
        }

        if let Some((at, word)) = self.layout.inactive
            && row.get(at).eq_ignore_ascii_case(word)
        {
            sheet.warnings.push(format!(
                "{} is suspended or unavailable there, but is enrolled here until `student withdraw`",
                person.name
            ));
        }
        let mut echo = Vec::new();
        for at in self.layout.echoed() {
            echo.push((
                self.layout.columns[at].heading.clone(),
                row.get(at).to_owned(),
            ));
        }
        self.keyed.insert(key, sheet.people.len());
        self.row_counts.push(0);
        sheet.people.push(SheetPerson {
            person,
            canvas_id,
            line: row.line,
            echo,
        });
        Ok(Some(sheet.people.len() - 1))
    }

    fn check_is_same(&self, person: &Person, earlier: &SheetPerson) -> Result<()> {
        let line = earlier.line;
        if words::plain(&earlier.person.name) != words::plain(&person.name) {
            let cause = format!(
                "{} has the same id as {} on line {line}",
                person.label(),
                earlier.person.name
            );
            let mut error = Error::new(cause);
            if let Some(at) = Role::KEYS
                .iter()
                .find_map(|&role| self.layout.place_of(role))
            {
                let flag = self.layout.skipping(at);
                error = error.hint(format!("`{flag}` goes by the other columns"));
            }
            return Err(error);
        }
        let has_a_row_each = self.layout.shape() == Shape::Wide;
        if has_a_row_each && person.has_only_a_name() && person.section != earlier.person.section {
            let cause = format!("{} is also on line {line}, in another section", person.name);
            return Err(
                Error::new(cause).hint("two students who share a name need a column of ids")
            );
        }
        Ok(())
    }

    /// For a table with a row for each student: how many each had, with a warning if any had more.
    pub fn finish(self, sheet: &mut Sheet) -> Vec<usize> {
        let mut repeated = Vec::new();
        for (listed, &count) in sheet.people.iter().zip(&self.row_counts) {
            if count > 1 {
                repeated.push(listed.person.label());
            }
        }
        if !repeated.is_empty() {
            let repeated = some_of(&repeated);
            sheet.warnings.push(format!(
                "took the several rows of {repeated} for one student's"
            ));
        }
        self.row_counts
    }
}
