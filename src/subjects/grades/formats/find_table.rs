//! Finding the table in a file, if it has one: its grid, its header and its layout.

use super::layout::values::{Values, is_a_long_number};
use super::layout::{self, Basis, CourseKnowledge, Instruction, Layout, Role, RowRole, header};
use super::read::ReadingGuide;
use super::sheet::System;
use super::systems::{self, Candidate};
use super::table::Table;
use super::{canvas, cells, literal, moodle, moodle_activity, vocabulary as words};
use crate::base::error::Result;
use crate::files::{Grid, GridRow, Separator, Source};

/// Enough to hold any titles, the header, the rows that describe the columns and some students.
pub(super) const TOP_ROWS: usize = 60;
const MOST_TITLES_OF_A_SYSTEM: usize = 12;

/// For lines that make no sense one by one, but whose columns line up from top to bottom.
pub(super) fn as_headless_table(
    source: &Source,
    guide: &ReadingGuide,
    most: usize,
) -> Option<Table> {
    const LEAST_ROWS_AND_COLUMNS: usize = 3;
    let top = Grid::top(source, source.separator().ok()??, TOP_ROWS).ok()?;
    let lines_up = top
        .rows()
        .all(|row| row.written_width == top.row(0).written_width);
    if !lines_up || top.len().min(top.width()) < LEAST_ROWS_AND_COLUMNS {
        return None;
    }
    let guide = ReadingGuide {
        told: vec![Instruction::HeaderRow(0)],
        ..guide.clone()
    };
    let table = lay_out_rows(source, &guide, most).ok()??;
    let layout = &table.layout;
    let has_names = layout.has(Role::Name) || layout.has(Role::Last);
    let has_ids = layout.place_of(Role::Id) == Some(0)
        && Values::of(&top.rows().collect::<Vec<_>>(), 0).are_long_numbers();
    ((has_names || has_ids) && layout.has(Role::Score)).then_some(table)
}

/// None if the file is no table, or has no header and no instructions to stand in for one.
pub fn lay_out(source: &Source, guide: &ReadingGuide) -> Result<Option<Table>> {
    lay_out_rows(source, guide, usize::MAX).map_err(|error| error.in_file(source.name()))
}

/// Goes by no more than the first `most` rows.
pub(super) fn lay_out_rows(
    source: &Source,
    guide: &ReadingGuide,
    most: usize,
) -> Result<Option<Table>> {
    if let Some(table) = as_aligned_table(source, guide, most)? {
        return Ok(Some(table));
    }
    lay_out_divided(source, guide, most)
}

/// Columns that are lined up with spaces.
fn as_aligned_table(source: &Source, guide: &ReadingGuide, most: usize) -> Result<Option<Table>> {
    let Some(tabbed) = source.with_tabs_for_spaces()? else {
        return Ok(None);
    };
    let is_told = !guide.told.is_empty();
    let mut table = match lay_out_divided(&tabbed, guide, most) {
        Ok(Some(table)) => table,
        Err(error) if is_told => return Err(error),
        _ => return Ok(None),
    };
    table.separator = None;
    let is_a_table = is_told || table.layout.has(Role::Score) && !holds_typed_lines(&table);
    let is_divided_otherwise = table
        .grid
        .rows()
        .flat_map(GridRow::filled)
        .any(is_several_scores);
    Ok((is_a_table && !is_divided_otherwise).then_some(table))
}

/// Then single spaces divide too.
fn is_several_scores(cell: &str) -> bool {
    cell.contains(' ')
        && cell
            .split_whitespace()
            .all(|it| cells::is_figure(it.trim_end_matches(',')))
}

/// Whether the gaps only happen to line up: some student's name would be a score, the title of
/// some work, or a whole line with its score at the end.
fn holds_typed_lines(table: &Table) -> bool {
    let rows = table.layout.student_rows(&table.grid);
    rows.map(|index| table.grid.row(index)).any(|row| {
        let label = row.first_filled();
        let is_alone = row.filled().count() == 1;
        let ends_in_a_score = label.rsplit_once(' ').is_some_and(|(before, last)| {
            cells::is_figure(last) && !words::COUNTED_NOUN.has(before)
        });
        let lacks_a_name = !row.filled().any(|cell| cell.contains(char::is_alphabetic));
        words::is_work(label)
            || is_alone && ends_in_a_score
            || lacks_a_name && !table.layout.has(Role::Id)
    })
}

fn lay_out_divided(source: &Source, guide: &ReadingGuide, most: usize) -> Result<Option<Table>> {
    let head = source.head()?;
    let mut separator = moodle::colon_separator(head).or(source.separator()?);
    if separator.is_none()
        && is_told_to_be_a_list_of_names(guide)
        && !head.contains(char::is_numeric)
    {
        separator = Some(Separator::TAB);
    }
    let Some(separator) = separator.filter(|_| !literal::is_one(head)) else {
        return Ok(None);
    };
    let is_transposed = guide.told.contains(&Instruction::Transpose);
    let whole = || match is_transposed {
        true => Grid::read(source, separator)?.transposed(),
        false => Grid::read(source, separator),
    };
    // A typed gradebook need not be sound as a table, so the top is looked at first.
    let starts_whole = is_transposed || (!guide.told.is_empty() && most > TOP_ROWS);
    let top = match starts_whole {
        true => whole()?,
        false => Grid::top(source, separator, TOP_ROWS)?,
    };
    let Some(mut layout) = begin_layout(&top, source, guide)? else {
        return Ok(None);
    };
    let grid = if starts_whole || most <= TOP_ROWS {
        top
    } else {
        whole()?
    };

    complete_layout(&grid, &mut layout, guide)?;
    Ok(Some(Table {
        grid,
        layout,
        separator: Some(separator),
        is_workbook: source.is_workbook(),
        is_transposed,
    }))
}

fn is_told_to_be_a_list_of_names(guide: &ReadingGuide) -> bool {
    let mut told = guide.told.iter();
    told.any(|it| matches!(it, Instruction::Column(column) if column.role == Role::Name))
}

/// Finds the header, and takes what it says.
fn begin_layout(top: &Grid, source: &Source, guide: &ReadingGuide) -> Result<Option<Layout>> {
    let file_stem = &source.stem();
    let by_system = |header| {
        systems::layout(Candidate {
            top,
            header,
            file_stem,
        })
    };
    for instruction in guide.told.iter().rev() {
        match *instruction {
            Instruction::HeaderRow(0) => return Ok(Some(Layout::default())),
            Instruction::HeaderRow(number) => {
                let header = instruction.index_in(top, number)?;
                return Ok(by_system(header)?.or_else(|| Some(header::lay_out(top, header))));
            }
            _ => {}
        }
    }
    for header in 0..top.len().min(MOST_TITLES_OF_A_SYSTEM) {
        if let Some(layout) = by_system(header)? {
            return Ok(Some(layout));
        }
    }
    if guide.told.contains(&Instruction::Transpose) && top.len() > 0 {
        let mut layout = header::lay_out(top, 0);
        // The corner is headed for the assignments, if at all.
        if !top.row(0).filled().any(words::is_identity) {
            layout.columns[0].know(Role::Name);
        }
        return Ok(Some(layout));
    }
    if let Some(header) = guide.memory.header_in(top) {
        let mut layout = header::lay_out(top, header);
        layout.set_row(header, RowRole::Header, Basis::Remembered, "");
        return Ok(Some(layout));
    }
    let is_told = !guide.told.is_empty();
    match header::find(top) {
        Some(header) if !is_told && !source.is_workbook() && heads_typed_lines(top, header) => {
            Ok(None)
        }
        Some(header) => Ok(Some(header::lay_out(top, header))),
        None => Ok(is_told.then(Layout::default)),
    }
}

/// `Name,Grades`, under which a student may have any number of scores.
fn heads_typed_lines(top: &Grid, header: usize) -> bool {
    let row = top.row(header);
    let is_about_scores = words::SCORE.has(row.get(1)) || words::is_points_label(row.get(1));
    let has_only_titles_above = top.rows().take(header).all(|title| title.width() == 1);
    let has_lists = |row: GridRow<'_>| {
        row.width() > 2 || !cells::is_grade(row.get(1)) && row.get(1).contains([',', ' ', ';'])
    };
    let is_plain = top
        .rows()
        .skip(header + 1)
        .all(|it| cells::is_grade(it.get(1)) && header::is_a_students_row(it));
    let has_ids = top
        .rows()
        .skip(header + 1)
        .any(|it| is_a_long_number(it.get(0)));
    row.width() == 2
        && !has_ids
        && words::NAME.has(row.get(0))
        && is_about_scores
        && has_only_titles_above
        && (is_plain || top.rows().any(has_lists))
}

fn complete_layout(grid: &Grid, layout: &mut Layout, guide: &ReadingGuide) -> Result<()> {
    let course = CourseKnowledge {
        marks: &guide.marks,
        titles: &guide.titles,
        memory: &guide.memory,
    };
    layout::audit(grid, layout, &guide.told, &course)?;
    if layout.system == System::Canvas {
        canvas::pass_over_test_student(grid, layout);
    }
    if layout.lists_attempts {
        moodle_activity::keep_best_attempts(grid, layout);
    }
    systems::warn_of_overrides(grid, layout);
    Ok(())
}
