//! Reading a table's rows, one by one, into a sheet.

use foldhash::HashMap;

use super::{ScoreColumn, Table};
use crate::base::dates::{self, DayOrder};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::{limits, names};
use crate::files::{BadLines, GridRow};
use crate::subjects::grades::formats::cells::{self, Said, Seen};
use crate::subjects::grades::formats::layout::{Role, set_due};
use crate::subjects::grades::formats::marks::CellReader;
use crate::subjects::grades::formats::moodle;
use crate::subjects::grades::formats::order::put_in_order;
use crate::subjects::grades::formats::roster::RosterReader;
use crate::subjects::grades::formats::sheet::{Sheet, SheetColumn, SheetEntry, System};
use crate::subjects::grades::model::{Score, filled};
use crate::subjects::grades::rules::Marks;
use crate::subjects::grades::wording::some_of;

/// What has been found so far in one of the sheet's columns.
#[derive(Default, Clone)]
struct Findings {
    seen: Seen,
    /// The highest score that came with a percent, and that percent.
    best_pair: Option<(Decimal, Decimal)>,
}

pub struct TableReader<'a> {
    table: &'a Table,
    scores: &'a [ScoreColumn],
    is_wide: bool,
    width: usize,
    title_places: Vec<usize>,
    course_place: Option<usize>,
    roster: RosterReader<'a>,
    cells: CellReader<'a>,
    bad: &'a mut BadLines,
    sheet: Sheet,
    findings: Vec<Findings>,
    /// The first of the sheet's columns for each title, as it is written and by its key.
    titles: HashMap<String, usize>,
    title_buffer: String,
    /// In a long table, each title's due date as it is written.
    due_dates: Vec<(usize, &'a str)>,
    course: Option<&'a str>,
    last_person: Option<usize>,
}

impl<'a> TableReader<'a> {
    pub fn new(
        table: &'a Table,
        scores: &'a [ScoreColumn],
        marks: &'a Marks,
        bad: &'a mut BadLines,
    ) -> Self {
        let layout = &table.layout;
        let mut sheet = Sheet {
            system: layout.system,
            is_own_sheet: layout.is_own_sheet,
            categories: layout.categories.clone(),
            notes: layout.notes.clone(),
            warnings: layout.warnings.clone(),
            ..Sheet::default()
        };
        if table.is_wide() {
            for (number, column) in (1..).zip(scores) {
                let mut work = layout.columns[column.at].work.clone();
                if layout.is_numbered {
                    work.title = usize::to_string(&number);
                }
                sheet.columns.push(work);
            }
            sheet.is_numbered = layout.is_numbered;
        }
        let mut cells = CellReader::new(table.numbers(), marks, layout.system);
        cells.habits = table.habits(scores);
        Self {
            table,
            scores,
            is_wide: table.is_wide(),
            width: table.width(),
            title_places: layout.places_of(Role::Assignment),
            course_place: layout.place_of(Role::Course),
            roster: RosterReader::new(layout),
            cells,
            bad,
            findings: vec![Findings::default(); sheet.columns.len()],
            sheet,
            titles: HashMap::default(),
            title_buffer: String::new(),
            due_dates: Vec::new(),
            course: None,
            last_person: None,
        }
    }

    pub fn take(&mut self, row: GridRow<'a>) -> Result<()> {
        let (person, first_column) = match self.place(row) {
            Ok(Some(place)) => place,
            Ok(None) => return Ok(()),
            Err(error) => {
                let flag = format!("`--skip-row {}` passes over the row", row.number);
                return self.bad.skip(error.at_line(row.line).hint(flag));
            }
        };
        for (column, scores) in (first_column..).zip(self.scores) {
            let mut entry = SheetEntry::new(person, column, row.line, Score::Ungraded);
            match self.fill(&mut entry, row, scores) {
                Ok(()) if entry.is_blank() => {}
                Ok(()) => self.sheet.entries.push(entry),
                Err(error) => {
                    let fault = self.about_cell(error, column, scores);
                    self.bad.skip(fault.at_line(row.line))?;
                }
            }
        }
        Ok(())
    }

    fn about_cell(&self, error: Error, column: usize, scores: &ScoreColumn) -> Error {
        let hints = error.hints().to_vec();
        let title = &self.sheet.columns[column].title;
        let mut fault = Error::new(format!("{title}: {}", error.cause()));
        for hint in hints {
            fault = fault.hint(hint);
        }
        if self.scores.len() == 1 {
            return fault;
        }
        // Next week the cell may have been corrected, so the course should not remember this.
        let name = names::quoted(&self.table.layout.column_name(scores.at));
        fault.hint(format!(
            "`--skip-column {name}` passes over the column, this once"
        ))
    }

    /// The row's person, and the sheet's column for its first score. None if it has neither.
    fn place(&mut self, row: GridRow<'a>) -> Result<Option<(usize, usize)>> {
        if row.width() > self.width {
            let cause = format!(
                "it has {} cells, and the header only {}",
                row.width(),
                self.width
            );
            return Err(self.table.layout.with_flags_for_width(
                &self.table.grid,
                row,
                Error::new(cause),
            ));
        }
        if let Some(at) = self.course_place
            && row.get(at) != *self.course.get_or_insert(row.get(at))
        {
            let flag = self.table.layout.skipping(at);
            return Err(
                Error::new(format!("it holds a second course, {}", row.get(at))).hint(format!(
                    "import a file for each course, or make them one with `{flag}`"
                )),
            );
        }
        // If this row's name is bad, the rows below it must not go to the student above.
        let carried = self
            .last_person
            .take()
            .filter(|_| self.table.layout.names_students_once);
        let Some(person) = self.roster.person(row, &mut self.sheet)?.or(carried) else {
            if self
                .scores
                .iter()
                .all(|it| cells::is_blank_word(row.get(it.at)))
            {
                return Ok(None);
            }
            return Err(Error::new("this row has scores but no student"));
        };
        self.last_person = Some(person);
        let column = if self.is_wide {
            0
        } else if self.title_places.is_empty() {
            self.numbered_column(self.roster.rows_of(person))?
        } else {
            self.titled_column(row)?
        };
        Ok(Some((person, column)))
    }

    fn numbered_column(&mut self, number: usize) -> Result<usize> {
        if number > self.sheet.columns.len() {
            self.sheet.is_numbered = true;
            self.add_columns(&number.to_string(), None)?;
        }
        Ok((number - 1) * self.scores.len())
    }

    fn titled_column(&mut self, row: GridRow<'a>) -> Result<usize> {
        self.title_buffer.clear();
        for &at in &self.title_places {
            self.title_buffer.push_str(row.get(at));
            self.title_buffer.push(' ');
        }
        if let Some(&known) = self.titles.get(&self.title_buffer) {
            return Ok(known);
        }
        let Some(title) = filled(&self.title_buffer) else {
            return Err(Error::new("this row names no assignment"));
        };
        let next = self.sheet.columns.len();
        let column = *self.titles.entry(names::key(&title)).or_insert(next);
        self.titles.insert(self.title_buffer.clone(), column);
        if column == next {
            let cell = |role| self.table.layout.place_of(role).map(|at| row.get(at));
            self.due_dates
                .extend(cell(Role::Due).map(|text| (column, text)));
            self.add_columns(&title, cell(Role::Category).and_then(filled))?;
        }
        Ok(column)
    }

    /// One for each column of scores. If there are several, each adds its heading to the title.
    fn add_columns(&mut self, title: &str, category: Option<String>) -> Result<()> {
        for scores in self.scores {
            let work = &self.table.layout.columns[scores.at].work;
            let title = match self.scores.len() {
                1 => title.to_owned(),
                _ => format!("{title} {}", work.title),
            };
            self.sheet.columns.push(SheetColumn {
                title,
                category: category.clone(),
                ..work.clone()
            });
            self.findings.push(Findings::default());
        }
        limits::COLUMNS.check(self.sheet.columns.len())
    }

    fn fill(
        &mut self,
        entry: &mut SheetEntry,
        row: GridRow<'_>,
        scores: &ScoreColumn,
    ) -> Result<()> {
        let column = &mut self.sheet.columns[entry.cell().column];
        let findings = &mut self.findings[entry.cell().column];
        let cell = |place: Option<usize>| place.map(|at| row.get(at)).filter(|it| !it.is_empty());
        if let Some(points) = cell(scores.points).filter(|it| !cells::is_blank_word(it)) {
            cells::set_points(column, self.cells.numbers.points(points)?)?;
        }

        let text = row.get(scores.at);
        let mark = cell(scores.mark).and_then(|mark| self.cells.said(mark).ok());
        let said = match mark.map_or_else(|| self.cells.said(text), Ok)? {
            Said::Score(Score::Graded(percent))
                if self.table.layout.columns[scores.at].shows_percents =>
            {
                Said::Percent(percent)
            }
            said => said,
        };
        findings.seen.enter(said, entry, column)?;

        // Gradescope shows a part-marked total beside "Ungraded".
        if let Some(state) = cell(scores.status).and_then(Score::of_word)
            && (state != Score::Missing || entry.score == Score::Ungraded)
            && entry.score != state
        {
            entry.score = state;
            entry.share = None;
        }
        entry.only_fills = match self.sheet.system {
            System::Canvas => text.eq_ignore_ascii_case("n/a"),
            System::Gradescope => entry.score == Score::Missing,
            _ => false,
        };
        entry.late_seconds = cell(scores.late).map(lateness).transpose()?;
        entry.comment = cell(scores.comment).map(Into::into);
        if let Some(percent) = cell(scores.percent)
            && let Ok(Said::Percent(percent)) = self.cells.numbers.said(percent)
            && let Some(score) = entry.score.number()
        {
            findings.best_pair = findings.best_pair.max(moodle::telling_pair(score, percent));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Sheet> {
        let sheet = &mut self.sheet;
        for (column, findings) in sheet.columns.iter_mut().zip(self.findings) {
            if let Some((score, percent)) = findings.best_pair {
                column.estimate = Some(moodle::estimate_points(score, percent));
            }
        }
        let order = DayOrder::of(self.due_dates.iter().map(|&(_, text)| text));
        for (column, text) in self.due_dates {
            sheet
                .warnings
                .extend(set_due(&mut sheet.columns[column], text, order));
        }
        let shared = self.table.shared_scores();
        if !shared.is_empty() {
            let note = format!(
                "gave a merged score to each cell that it covers, in {}",
                some_of(&shared)
            );
            sheet.notes.push(note);
        }
        self.cells.finish(sheet);
        let row_counts = self.is_wide.then(|| self.roster.finish(sheet));
        put_in_order(sheet, row_counts.as_deref(), self.bad).map_err(|error| {
            self.table
                .layout
                .with_flags_for_repeats(&self.table.grid, error)
        })?;
        Ok(self.sheet)
    }
}

/// Whole seconds, or a length of time.
fn lateness(text: &str) -> Result<u32> {
    if text == "00:00:00" || cells::is_blank_word(text) {
        return Ok(0);
    }
    match text.parse() {
        Ok(seconds) => Ok(seconds),
        Err(_) => Ok(u32::try_from(dates::duration(text)?).unwrap_or(u32::MAX)),
    }
}
