//! Bringing a plain table up to date. Only the cells that differ are touched, so other columns stay
//! as they were.

use super::spelling::NumberStyle;
use super::table_style::{CellEdit, TableLines, bare};
use super::{Page, WantedRow, WantedSheet};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::{Error, Result};
use crate::base::formula;
use crate::subjects::grades::formats::layout::{Layout, PassedOver, Role, RowRole};
use crate::subjects::grades::formats::table::{ScoreColumn, Table};
use crate::subjects::grades::formats::{Sheet, SheetEntry};
use crate::subjects::grades::model::{Assignment, Person, Score};
use crate::subjects::grades::rules::exact::{self, Exact};

/// The file's way of writing numbers is judged from the rows of this many scores.
const SCORES_SAMPLED: usize = 2000;

pub(super) fn update(
    table: &Table,
    sheet: &Sheet,
    wanted: &WantedSheet,
    page: &mut Page,
) -> Result<()> {
    check_layout(table)?;
    let scores = table.score_columns();
    let header_line = table.header().map_or(1, |header| header.line);
    let Some(separator) = table.separator else {
        return Err(Error::new("its columns are lined up with spaces")
            .hint("divide them with commas or tabs"));
    };
    let lines = TableLines::new(page, separator.as_char(), header_line);
    let numbers = number_style(&lines, &scores, sheet)?;
    if sheet.is_numbered {
        wanted.check_all_numbered()?;
    } else {
        wanted.check_no_column_gone(sheet)?;
    }

    let mut editor = TableEditor {
        table,
        layout: &table.layout,
        header_line,
        scores,
        sheet,
        wanted,
        lines,
        numbers,
    };
    if table.is_wide() {
        editor.update_wide()
    } else {
        editor.update_long()
    }
}

fn check_layout(table: &Table) -> Result<()> {
    let layout = &table.layout;
    if layout.first_row_of(RowRole::Summary).is_some() {
        let cause = "it has rows of averages or totals, which would go out of date";
        return Err(Error::new(cause));
    }
    let has_one_score_a_row =
        layout.places_of(Role::Score).len() == 1 && layout.places_of(Role::Assignment).len() <= 1;
    if table.is_transposed || layout.header.is_none() || !(table.is_wide() || has_one_score_a_row) {
        return Err(Error::new(
            "its layout is one that can be read but not written",
        ));
    }
    Ok(())
}

fn number_style(
    lines: &TableLines<'_>,
    columns: &[ScoreColumn],
    sheet: &Sheet,
) -> Result<NumberStyle> {
    let mut rows = Vec::new();
    for entry in sheet.entries.iter().take(SCORES_SAMPLED) {
        rows.push(lines.cells(entry.line as usize)?);
    }
    let mut scores = Vec::new();
    for cells in &rows {
        scores.extend(columns.iter().filter_map(|column| cells.get(column.at)));
    }
    Ok(NumberStyle::of(scores.into_iter().map(|cell| bare(cell))))
}

/// A column that holds the sum or the mean of each row's scores.
struct ComputedColumn {
    position: usize,
    is_sum: bool,
    numbers: NumberStyle,
}

impl ComputedColumn {
    fn value(&self, scores: impl Iterator<Item = Score>) -> Option<Exact> {
        let numbers: Vec<Decimal> = scores.filter_map(Score::number).collect();
        if self.is_sum {
            return Some(exact::total(&numbers));
        }
        exact::mean(&numbers)
    }

    fn explains(&self, cell: &str, entries: &[SheetEntry]) -> bool {
        let Ok((shown, _)) = Decimal::parse(cell, Mark::Unknown) else {
            return false;
        };
        let value = self.value(entries.iter().map(|entry| entry.score));
        value.is_some_and(|value| exact::is_shown_as(&value, shown, 0))
    }

    fn edit_for(&self, row: &WantedRow) -> CellEdit {
        let shown = match self.value(row.scores.iter().copied()) {
            Some(value) => Score::Graded(exact::rounded(&value, 2)),
            None => Score::Ungraded,
        };
        (self.position, self.numbers.text(shown, ""))
    }
}

struct TableEditor<'a> {
    table: &'a Table,
    layout: &'a Layout,
    header_line: usize,
    scores: Vec<ScoreColumn>,
    sheet: &'a Sheet,
    wanted: &'a WantedSheet,
    lines: TableLines<'a>,
    numbers: NumberStyle,
}

impl TableEditor<'_> {
    fn score_text(&self, score: Score) -> String {
        self.numbers.text(score, "")
    }

    /// A row's worth of cells, with only those filled that say who a student is.
    fn identity_cells(&self, person: &Person) -> Result<Vec<String>> {
        let name = if self.puts_last_name_first()? {
            person.sortable_name()
        } else {
            person.name.clone()
        };
        let (first, last) = person.first_and_last();
        let details = [
            (Role::Name, Some(name.as_str())),
            (Role::First, Some(first)),
            (Role::Last, Some(last)),
            (Role::Id, person.school_id.as_deref()),
            (Role::Login, person.login.as_deref()),
            (Role::Email, person.email.as_deref()),
            (Role::Section, person.section.as_deref()),
        ];

        let mut cells = vec![String::new(); self.table.width()];
        for (role, text) in details {
            if let (Some(position), Some(text)) = (self.layout.place_of(role), text) {
                self.lines.put(&mut cells, position, &formula::guard(text));
            }
        }
        Ok(cells)
    }

    /// Judged by the file's last student.
    fn puts_last_name_first(&self) -> Result<bool> {
        let Some(last) = self.sheet.people.last() else {
            return Ok(false);
        };
        let cells = self.lines.cells(last.line)?;
        let name = self
            .layout
            .place_of(Role::Name)
            .and_then(|name| cells.get(name));
        Ok(name.is_some_and(|name| name.contains(',')))
    }
}

/// A row for each student.
impl TableEditor<'_> {
    fn update_wide(&mut self) -> Result<()> {
        let mut computed = Vec::new();
        for position in self.layout.places_of(Role::Skip(PassedOver::Computed)) {
            computed.push(self.computed_column(position)?);
        }
        let mut positions: Vec<usize> = self.scores.iter().map(|item| item.at).collect();
        for (position, new) in (self.table.width()..).zip(&self.wanted.new_columns) {
            self.add_column(position, new)?;
            positions.push(position);
        }

        // New rows take their form from the last old one, so they go in before that can be removed.
        for row in &self.wanted.newcomers {
            let cells = self.identity_cells(&row.person)?;
            let edits = self.row_edits(row, None, &positions, &computed);
            self.lines.add(cells, &edits);
        }
        for (person, row) in self.wanted.listed.iter().enumerate() {
            let line = self.sheet.people[person].line;
            let Some(row) = row else {
                self.lines.page.remove(line);
                continue;
            };
            let edits = self.row_edits(row, Some(person), &positions, &computed);
            self.lines.edit(line, &edits)?;
        }
        Ok(())
    }

    /// Refuses unless every row shows the column to be what its heading suggests.
    fn computed_column(&self, position: usize) -> Result<ComputedColumn> {
        let mut shown = Vec::new();
        for listed in &self.sheet.people {
            let cells = self.lines.cells(listed.line)?;
            shown.push(cells.get(position).map_or("", |cell| bare(cell)).to_owned());
        }
        let heading = &self.layout.columns[position].heading;
        let lower_heading = heading.to_lowercase();
        let column = ComputedColumn {
            position,
            is_sum: lower_heading.contains("total") || lower_heading.contains("sum"),
            numbers: NumberStyle::of(shown.iter().map(String::as_str)),
        };

        for (person, cell) in shown.iter().enumerate() {
            if !cell.is_empty() && !column.explains(cell, self.sheet.row(person)) {
                let cause = format!("its column {heading} would go out of date");
                return Err(Error::new(cause));
            }
        }
        Ok(column)
    }

    fn add_column(&mut self, position: usize, new: &Assignment) -> Result<()> {
        let gives_points = self.sheet.columns.iter().any(|old| old.points.is_some());
        let points_row = self.layout.first_row_of(RowRole::Points);
        let mut title = new.title.clone();
        if gives_points && points_row.is_none() {
            title += &format!(" ({} pts)", new.points);
        }
        let heading = formula::guard(&title).into_owned();
        self.lines.edit(self.header_line, &[(position, heading)])?;

        if let Some(index) = points_row {
            let line = self.table.grid.row(index).line;
            let points = self.score_text(Score::Graded(new.points));
            self.lines.edit(line, &[(position, points)])?;
        }
        Ok(())
    }

    /// `person` is none for a newcomer. `positions` says where in a line each score stands.
    fn row_edits(
        &self,
        row: &WantedRow,
        person: Option<usize>,
        positions: &[usize],
        computed: &[ComputedColumn],
    ) -> Vec<CellEdit> {
        let mut edits = Vec::new();
        let mut has_changed = false;
        for (column, &score) in row.scores.iter().enumerate() {
            let old = person.map_or(Score::Ungraded, |person| self.sheet.score(person, column));
            let is_new_column = column >= self.scores.len();
            if score != old {
                has_changed = true;
            }
            if score != old || is_new_column {
                edits.push((positions[column], self.score_text(score)));
            }
        }
        if has_changed {
            edits.extend(computed.iter().map(|column| column.edit_for(row)));
        }
        edits
    }
}

/// A row for each score.
impl TableEditor<'_> {
    fn update_long(&mut self) -> Result<()> {
        for (person, row) in self.wanted.listed.iter().enumerate() {
            let entries = self.sheet.row(person);
            let Some(row) = row else {
                for entry in entries {
                    self.lines.page.remove(entry.line as usize);
                }
                continue;
            };
            let identity = self.identity_as_written(person, row)?;
            self.update_rows_of(row, &identity, entries)?;
        }
        for row in &self.wanted.newcomers {
            let identity = self.identity_cells(&row.person)?;
            self.update_rows_of(row, &identity, &[])?;
        }
        Ok(())
    }

    /// A student's new rows name them just as their first row does.
    fn identity_as_written(&self, person: usize, row: &WantedRow) -> Result<Vec<String>> {
        let mut identity = self.identity_cells(&row.person)?;
        let written = self.lines.cells(self.sheet.people[person].line)?;
        for position in self
            .layout
            .places_where(|column| column.role.is_about_the_student())
        {
            identity[position] = written.get(position).cloned().unwrap_or_default();
        }
        Ok(identity)
    }

    fn update_rows_of(
        &mut self,
        row: &WantedRow,
        identity: &[String],
        entries: &[SheetEntry],
    ) -> Result<()> {
        // The first row stays even when blank, to keep the student in the file.
        let columns_kept = row.up_to_last_score(1).len();
        for (column, &score) in row.scores.iter().enumerate() {
            let Some(entry) = entries.iter().find(|entry| entry.cell().column == column) else {
                if !score.is_ungraded() {
                    let edits = self.new_row_edits(column, score);
                    self.lines.add(identity.to_vec(), &edits);
                }
                continue;
            };
            if entry.score == score {
                continue;
            }
            if column >= columns_kept && entry.comment.is_none() {
                self.lines.page.remove(entry.line as usize);
            } else {
                let edits = self.score_edits(score);
                self.lines.edit(entry.line as usize, &edits)?;
            }
        }
        Ok(())
    }

    /// A state goes in the column of statuses, if there is one.
    fn score_edits(&self, score: Score) -> Vec<CellEdit> {
        let item = &self.scores[0];
        let Some(status_at) = item.status else {
            return vec![(item.at, self.score_text(score))];
        };
        let number = score.number().map_or(Score::Ungraded, Score::Graded);
        vec![
            (item.at, self.score_text(number)),
            (status_at, score.status().to_owned()),
        ]
    }

    fn new_row_edits(&self, column: usize, score: Score) -> Vec<CellEdit> {
        let (title, points) = match self.sheet.columns.get(column) {
            Some(old) => (&old.title, old.points),
            None => {
                let new = &self.wanted.new_columns[column - self.sheet.columns.len()];
                (&new.title, Some(new.points))
            }
        };

        let mut edits = self.score_edits(score);
        if let Some(title_at) = self.layout.place_of(Role::Assignment) {
            edits.push((title_at, formula::guard(title).into_owned()));
        }
        if let Some(points_at) = self.scores[0].points
            && let Some(points) = points
        {
            edits.push((points_at, self.score_text(Score::Graded(points))));
        }
        edits
    }
}
