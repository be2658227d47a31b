//! A grid with its layout. All guessing is over by now, and `reader` turns it into a sheet.

mod reader;

use std::ops::RangeInclusive;

use foldhash::HashSet;

use self::reader::TableReader;
use super::cells::Numbers;
use super::layout::values::{self, Values};
use super::layout::{Layout, Role, Shape};
use super::marks::Habits;
use super::sheet::{Sheet, System};
use crate::base::decimal::Mark;
use crate::base::error::Result;
use crate::base::{interrupt, names};
use crate::files::{BadLines, Grid, GridRow, Separator, column_letters};
use crate::subjects::grades::rules::Marks;

#[derive(Debug)]
pub struct Table {
    pub grid: Grid,
    pub layout: Layout,
    /// None if its columns are lined up with spaces.
    pub separator: Option<Separator>,
    pub is_workbook: bool,
    pub is_transposed: bool,
}

/// A column of scores, and the places of the columns that go with it.
#[derive(Debug, Clone, Default)]
pub struct ScoreColumn {
    pub at: usize,
    pub points: Option<usize>,
    pub status: Option<usize>,
    percent: Option<usize>,
    mark: Option<usize>,
    late: Option<usize>,
    comment: Option<usize>,
}

impl Table {
    pub fn score_columns(&self) -> Vec<ScoreColumn> {
        let places = self.layout.places_of(Role::Score);
        let mut all = vec![ScoreColumn::default(); places.len()];
        for (at, column) in self.layout.columns.iter().enumerate() {
            let owner = match column.role {
                Role::Score => Some(at),
                _ => self.layout.owner_of(at),
            };
            let Some(index) = owner.and_then(|owner| places.binary_search(&owner).ok()) else {
                continue;
            };
            let scores = &mut all[index];
            match column.role {
                Role::Score => scores.at = at,
                Role::Points => scores.points = Some(at),
                Role::Percent => scores.percent = Some(at),
                Role::Mark => scores.mark = Some(at),
                Role::Status => scores.status = Some(at),
                Role::Late => scores.late = Some(at),
                Role::Comment => scores.comment = Some(at),
                _ => {}
            }
        }
        all
    }

    /// Whether a student's scores stand in one row, under their titles.
    pub fn is_wide(&self) -> bool {
        let is_a_row_each = self.layout.is_numbered && self.layout.header.is_some();
        self.layout.shape() == Shape::Wide && !is_a_row_each
    }

    pub fn header(&self) -> Option<GridRow<'_>> {
        self.layout.header.map(|index| self.grid.row(index))
    }

    /// The number of cells that a row may have.
    pub fn width(&self) -> usize {
        let headed = self
            .layout
            .columns
            .iter()
            .rposition(|it| !it.heading.is_empty());
        let told = self
            .layout
            .columns
            .iter()
            .rposition(|it| !it.basis.is_open());
        match self.header() {
            Some(header) => header
                .written_width
                .max(headed.max(told).map_or(0, |last| last + 1)),
            None => self.grid.width(),
        }
    }

    pub fn read(&self, marks: &Marks, bad: &mut BadLines) -> Result<Sheet> {
        let scores = self.score_columns();
        let mut reader = TableReader::new(self, &scores, marks, bad);
        for index in self.layout.student_rows(&self.grid) {
            interrupt::check()?;
            reader.take(self.grid.row(index))?;
        }
        reader.finish()
    }

    /// The columns of new work that nothing gives points for, and whose scores hardly look as if they
    /// were out of 100. Each comes with its highest score.
    pub fn unlikely_out_of_100(&self, known_titles: &HashSet<String>) -> Vec<(usize, f64)> {
        const LIKELY_HIGHEST: RangeInclusive<f64> = 60.0..=110.0;
        let sample = values::sample(&self.grid, &self.layout);
        let mut unlikely = Vec::new();
        for scores in self.score_columns() {
            let work = &self.layout.columns[scores.at].work;
            let values = Values::of(&sample, scores.at);
            let is_told = work.points.is_some()
                || scores.points.or(scores.percent).is_some()
                || known_titles.contains(&names::key(&work.title))
                || values.any(|cell| cell.contains(['%', '/']));
            let is_one_assignment = self.layout.shape() == Shape::Wide;
            if is_one_assignment
                && !is_told
                && values.has_figures()
                && !LIKELY_HIGHEST.contains(&values.greatest())
            {
                unlikely.push((scores.at, values.greatest()));
            }
        }
        unlikely
    }

    fn numbers(&self) -> Numbers<'_> {
        let cells = || self.grid.rows().flat_map(GridRow::cells);
        if !self.is_workbook {
            return Numbers::new(move || Mark::of(cells()));
        }
        Numbers::new(move || Mark::of(cells().filter(|cell| cell.contains(',')))).trusting_dots()
    }

    fn habits(&self, scores: &[ScoreColumn]) -> Habits {
        if self.layout.is_own_sheet || self.layout.system != System::Plain {
            return Habits::default();
        }
        let rows = self
            .layout
            .student_rows(&self.grid)
            .map(|index| self.grid.row(index));
        Habits::of(rows.flat_map(|row| scores.iter().map(move |it| row.get(it.at))))
    }

    /// Merged cells that give one score several times over, as for work done together.
    fn shared_scores(&self) -> Vec<String> {
        if self.grid.merged.is_empty() {
            return Vec::new();
        }
        let scores = self.layout.places_of(Role::Score);
        let rows = self.layout.student_rows(&self.grid);
        let lines: HashSet<usize> = rows.map(|it| self.grid.row(it).line).collect();
        let mut shared = Vec::new();
        for merged in &self.grid.merged {
            let down = &merged.lines;
            let columns = &merged.columns;
            let covered = scores.iter().filter(|at| columns.contains(at)).count();
            if covered * down.len() > 1 && lines.contains(&down.start) {
                let left = column_letters(columns.start);
                let right = column_letters(columns.end - 1);
                shared.push(format!("{left}{}:{right}{}", down.start, down.end - 1));
            }
        }
        shared
    }
}
