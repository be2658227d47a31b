//! Working out which form a file is in, and handing it to that reader.

use foldhash::HashSet;

use super::layout::values::{Values, is_a_long_number};
use super::layout::{
    self, Basis, CourseKnowledge, Doubt, Instruction, Layout, LayoutMemory, Role, RowRole, header,
};
use super::sheet::{Sheet, System};
use super::systems::{self, Candidate};
use super::table::Table;
use super::{canvas, cells, literal, moodle, moodle_activity, typed, vocabulary as words};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::counted;
use crate::files::{BadLines, Grid, GridRow, Separator, Source};
use crate::subjects::grades::rules::Marks;
use crate::subjects::grades::wording::some_of;

/// Enough to hold any titles, the header, the rows that describe the columns and some students.
pub(super) const TOP_ROWS: usize = 60;
const MOST_DOUBTS_GIVEN: usize = 20;
const MOST_TITLES_OF_A_SYSTEM: usize = 12;

/// What the user has said about a file, and what is known of the course that it is for.
#[derive(Debug, Clone, Default)]
pub struct ReadingGuide {
    pub told: Vec<Instruction>,
    pub memory: LayoutMemory,
    pub marks: Marks,
    /// The keys of the titles of the course's assignments.
    pub titles: HashSet<String>,
}

/// How a file was laid out.
#[derive(Debug)]
pub enum FileForm {
    /// There is nothing in it yet.
    Empty,
    Typed(typed::Typed),
    Table(Box<Table>),
    Literal,
}

impl FileForm {
    /// Puts at the head of the sheet's notes how it was read, and among its warnings each doubt.
    pub fn account_for(&self, sheet: &mut Sheet) {
        let students = sheet.people.len();
        let summary = match self {
            Self::Empty => Vec::new(),
            Self::Table(table) => {
                let doubts = table.layout.doubts(&table.grid);
                sheet
                    .warnings
                    .extend(doubts.iter().take(MOST_DOUBTS_GIVEN).map(Doubt::warning));
                if doubts.len() > MOST_DOUBTS_GIVEN {
                    let more = counted(doubts.len() - MOST_DOUBTS_GIVEN, "more doubt");
                    sheet.warnings.push(format!(
                        "it raised {more}, which an import at a terminal asks about"
                    ));
                }
                table.layout.summary(&table.grid, students)
            }
            Self::Typed(typed) => vec![summary_of_lines(sheet, typed.arrangement.description())],
            Self::Literal => vec![summary_of_lines(sheet, "a dictionary of names and scores")],
        };
        sheet.notes.splice(..0, summary);
        warn_of_namesakes(sheet);
    }
}

/// Where a whole class has one score each, a name that comes twice is more likely two students'.
fn warn_of_namesakes(sheet: &mut Sheet) {
    const STUDENTS_FOR_EACH_REPEAT: usize = 10;
    if !sheet.is_numbered || sheet.columns.len() != 2 {
        return;
    }
    let mut repeated = Vec::new();
    for (index, listed) in sheet.people.iter().enumerate() {
        if let [first, second] = sheet.row(index)
            && first.line != second.line
        {
            repeated.push(format!(
                "{} on lines {} and {}",
                listed.person.name, first.line, second.line
            ));
        }
    }
    let are_few = repeated.len() * STUDENTS_FOR_EACH_REPEAT <= sheet.people.len();
    if !repeated.is_empty() && are_few {
        sheet.warnings.push(format!(
            "took {} for one student with two scores, though the rest have one; \
             two students who share a name need ids",
            some_of(&repeated)
        ));
    }
}

fn summary_of_lines(sheet: &Sheet, form: &str) -> String {
    let students = counted(sheet.people.len(), "student");
    let titles: Vec<&String> = sheet.columns.iter().map(|column| &column.title).collect();
    match titles.len() {
        0 => format!("{students}, read as {form}"),
        most if sheet.is_numbered => {
            format!(
                "{students} with up to {} each, read as {form}",
                counted(most, "score")
            )
        }
        _ => format!(
            "{students} with scores for {}, read as {form}",
            some_of(&titles)
        ),
    }
}

pub fn read(
    source: &Source,
    guide: &ReadingGuide,
    bad: &mut BadLines,
) -> Result<(Sheet, FileForm)> {
    read_any_form(source, guide, bad).map_err(|error| error.in_file(source.name()))
}

fn read_any_form(
    source: &Source,
    guide: &ReadingGuide,
    bad: &mut BadLines,
) -> Result<(Sheet, FileForm)> {
    if source.head()?.trim().is_empty() && source.text()?.trim().is_empty() {
        return Ok((Sheet::default(), FileForm::Empty));
    }
    if let Some(table) = lay_out(source, guide)? {
        let sheet = table.read(&guide.marks, bad)?;
        // Typed lines can be written back, so a lined-up table is taken for them if they say the same.
        if table.separator.is_none()
            && guide.told.is_empty()
            && let Ok((lines, typed)) =
                typed::read(source, &[], &guide.marks, &mut BadLines::default())
            && lines.fingerprint() == sheet.fingerprint()
        {
            return Ok((lines, FileForm::Typed(typed)));
        }
        return Ok((sheet, FileForm::Table(Box::new(table))));
    }
    let skipped = lines_to_skip(&guide.told)?;
    if literal::is_one(source.head()?) && skipped.is_empty() {
        return Ok((literal::read(source, &guide.marks, bad)?, FileForm::Literal));
    }

    // Nothing is skipped as bad until neither reading can take the whole file.
    let as_lines = |bad: &mut BadLines| {
        let (sheet, typed) = typed::read(source, &skipped, &guide.marks, bad)?;
        Ok((sheet, FileForm::Typed(typed)))
    };
    if let Ok(whole) = as_lines(&mut BadLines::default()) {
        return Ok(whole);
    }
    if let Some(table) = as_headless_table(source, guide, usize::MAX)
        && let Ok(sheet) = table.read(&guide.marks, &mut BadLines::default())
    {
        return Ok((sheet, FileForm::Table(Box::new(table))));
    }
    let has_columns = source.separator()?.is_some();
    as_lines(bad).map_err(|error| with_flags_for_lines(error, has_columns))
}

/// A file with no columns can be told nothing else.
fn lines_to_skip(told: &[Instruction]) -> Result<Vec<usize>> {
    let mut numbers = Vec::new();
    for instruction in told {
        let Instruction::SkipRow(number) = *instruction else {
            let cause = format!("it is not a table, so `{instruction}` has nothing to go by");
            return Err(Error::new(cause).hint("divide its columns with commas or tabs"));
        };
        numbers.push(number);
    }
    Ok(numbers)
}

fn with_flags_for_lines(error: Error, has_columns: bool) -> Error {
    match error.line() {
        _ if error.kind() != ErrorKind::Refused => error,
        _ if has_columns => error.hint(
            "to read it as a table, give --header-row N (0 for none) and --column A=name and so on",
        ),
        Some(line) => error.hint(format!("`--skip-row {line}` passes over the line")),
        None => error,
    }
}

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
    if table
        .grid
        .rows()
        .flat_map(GridRow::filled)
        .any(is_several_scores)
    {
        return Ok(None);
    }
    Ok((is_told || table.layout.has(Role::Score)).then_some(table))
}

/// Then single spaces divide too.
fn is_several_scores(cell: &str) -> bool {
    cell.contains(' ')
        && cell
            .split_whitespace()
            .all(|it| cells::is_figure(it.trim_end_matches(',')))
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
