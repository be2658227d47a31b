//! The sheet as an ordinary result.

use std::collections::HashSet;

use super::SheetArgs;
use super::grid::ClassGrid;
use super::signs::{LEGEND, period_for, signed_score};
use crate::base::error::Result;
use crate::base::{interrupt, names};
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::commands::cells::{
    NameCells, letter_cell, two_places_cell, work_cell,
};
use crate::subjects::grades::commands::scope::Scope;
use crate::subjects::grades::model::{TermId, free_title};
use crate::subjects::grades::rules::Basis;

const OTHER_KEYS: [&str; 6] = [
    "student",
    "id",
    "current",
    "current_letter",
    "course",
    "year",
];

pub(super) fn show(scope: &mut Scope<'_>, args: &SheetArgs) -> Result<()> {
    let grid = scope.read(|db, course| ClassGrid::load(db, course, args))?;
    let book = &grid.book;
    let mut periods: Vec<Option<TermId>> = grid
        .columns
        .iter()
        .map(|&index| period_for(&book.policy, book.span, index))
        .collect();
    periods.dedup();
    periods.retain(|period| period.is_some() || book.policy.term_for(book.span).is_none());

    let mut report = Report::new(columns(&grid, &periods))
        .titled(book.title())
        .when_empty("There are no students to list.");
    let name_cells = NameCells::of(book);
    for row in 0..grid.rows.len() {
        interrupt::check()?;
        let record = grid.record(row);
        let grading = book.grading(record);
        let person = &record.student.person;
        let mut cells = match grid.hides_names {
            true => row![grid.name(row), Cell::Null],
            false => row![name_cells.cell(person), person.school_id.as_ref()],
        };
        for &index in &grid.columns {
            cells.push(
                work_cell(record.work[index]).shown_as(signed_score(&grading, book.span, index)),
            );
        }
        for &period in &periods {
            cells.extend(
                grading
                    .category_percents(period)
                    .into_iter()
                    .map(two_places_cell),
            );
        }
        cells.push(two_places_cell(grading.percent(book.span, Basis::Current)));
        cells.push(letter_cell(&grading, book.span, Basis::Current));
        report.push(cells);
    }
    if !grid.is_empty() {
        report.note(LEGEND);
    }
    scope.session.mark_output_private();
    scope.show(report)?;
    scope.warn_of_traps(book)
}

fn columns(grid: &ClassGrid<'_>, periods: &[Option<TermId>]) -> Vec<Column> {
    let policy = &grid.book.policy;
    let mut headings: Vec<String> = grid
        .columns
        .iter()
        .map(|&index| grid.labels[index].clone())
        .collect();
    for period in periods {
        for category in policy.categories() {
            headings.push(match period {
                Some(id) if periods.len() > 1 => {
                    format!("{} % ({})", category.name, policy.calendar.name(*id))
                }
                _ => format!("{} %", category.name),
            });
        }
    }

    let mut taken = HashSet::from(OTHER_KEYS.map(String::from));
    let mut columns = vec![Column::new("student"), Column::new("id").for_programs()];
    for heading in headings {
        let key = free_title(&heading, |key| taken.contains(key));
        taken.insert(names::key(&key));
        columns.push(Column::new(key).headed(heading));
    }
    columns.push(Column::new("current").headed("Grade"));
    columns.push(Column::new("current_letter").headed(""));
    columns
}
