//! Working out which format a file is in, and handing it to that reader.

use super::plan::{Item, Plan, Shape};
use super::sheet::{Sheet, SheetColumn, System};
use super::{
    blackboard, brightspace, canvas, cells, classroom, gradescope, literal, moodle, plain, table,
    typed, vocabulary,
};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::{Likeness, Row, Separator, Source};

/// Enough to hold any titles, the header and the rows that describe the columns.
const TOP_ROWS: usize = 60;
const MOST_TITLE_ROWS: usize = 12;

/// How a file was laid out, as far as writing it back needs.
#[derive(Debug, Clone)]
pub enum Layout {
    /// There is nothing in it yet.
    Empty,
    Typed(typed::Typed),
    Table(Box<table::Table>),
    Literal,
}

/// The user's corrections to which columns hold scores.
#[derive(Debug, Clone, Default)]
pub struct Corrections {
    pub keep: Vec<String>,
    pub skip: Vec<String>,
}

fn plan(source: &Source) -> Result<Option<(Plan, Separator)>> {
    let Some(separator) = moodle::colon_separator(source.head()?).or(source.separator()?) else {
        return Ok(None);
    };
    let rows = source.first_rows(separator, TOP_ROWS)?;
    for at in 0..rows.len().min(MOST_TITLE_ROWS) {
        let (header, below) = (&rows[at], &rows[at + 1..]);
        let found =
            system_plan(header, below, source).map_err(|error| error.at_line(header.line))?;
        if let Some(plan) = found.map_or_else(|| plain::plan(&rows, at), |plan| Ok(Some(plan)))? {
            return Ok(Some((plan, separator)));
        }
        if plain::is_a_students_row(header) {
            break;
        }
    }
    Ok(plain::unlabelled_plan(&rows)?.map(|plan| (plan, separator)))
}

fn system_plan(header: &Row, below: &[Row], source: &Source) -> Result<Option<Plan>> {
    if below.first().is_some_and(plain::is_our_points_row) {
        return Ok(None);
    }
    let plans: [&dyn Fn() -> Result<Option<Plan>>; 6] = [
        &|| brightspace::plan(header),
        &|| blackboard::plan(header),
        &|| Ok(gradescope::plan(header, &source.stem())),
        &|| canvas::plan(header, below),
        &|| Ok(moodle::plan(header)),
        &|| classroom::plan(header, below),
    ];
    plans
        .into_iter()
        .find_map(|plan| plan().transpose())
        .transpose()
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    if literal::is_one(source.head()?) {
        return Ok(literal::likeness(source));
    }
    let Ok(Some((plan, separator))) = plan(source) else {
        return typed::likeness(source);
    };
    if plan.system != System::Plain {
        return Ok(Likeness::Certain);
    }
    let rows = source.first_rows(separator, TOP_ROWS)?;
    let has_numbers = |row: &Row| {
        row.line > plan.header.line
            && plan
                .items
                .iter()
                .any(|item| cells::is_grade(row.get(item.at)))
    };
    let is_labelled = plan
        .identity
        .keys()
        .any(|at| vocabulary::is_identity(plan.header.get(at)));
    // A list of word pairs may well have `first name, nombre` further down.
    let is_first_of_its_width = rows
        .iter()
        .all(|row| row.line >= plan.header.line || row.filled_width() < plan.header.filled_width());
    Ok(match rows.iter().any(has_numbers) {
        true if is_labelled => Likeness::Certain,
        false if plan.identity.places().count() > 1 && is_first_of_its_width => Likeness::Certain,
        false if is_labelled => Likeness::Possible,
        _ => typed::likeness(source)?,
    })
}

pub fn read(source: &Source, corrections: &Corrections) -> Result<Sheet> {
    let (sheet, _) = read_with_layout(source, corrections)?;
    Ok(sheet)
}

pub fn read_with_layout(source: &Source, corrections: &Corrections) -> Result<(Sheet, Layout)> {
    read_any_format(source, corrections).map_err(|error| error.in_file(source.name()))
}

fn read_any_format(source: &Source, corrections: &Corrections) -> Result<(Sheet, Layout)> {
    let head = source.head()?;
    if head.trim().is_empty() && source.text()?.trim().is_empty() {
        return Ok((Sheet::default(), Layout::Empty));
    }
    if literal::is_one(head) {
        refuse_corrections(corrections)?;
        return Ok((literal::read(source)?, Layout::Literal));
    }

    let planned = plan(source);
    if let Ok(Some((mut plan, separator))) = planned {
        correct(&mut plan, corrections)?;
        let (sheet, table) = table::read(source, separator, plan)?;
        return Ok((sheet, Layout::Table(Box::new(table))));
    }
    refuse_corrections(corrections)?;
    planned?;
    let (sheet, typed) = typed::read(source)?;
    Ok((sheet, Layout::Typed(typed)))
}

fn refuse_corrections(corrections: &Corrections) -> Result<()> {
    if corrections.keep.is_empty() && corrections.skip.is_empty() {
        return Ok(());
    }
    let cause = "it has no header row, so no column can be kept or skipped by name";
    Err(Error::new(cause))
}

fn correct(plan: &mut Plan, corrections: &Corrections) -> Result<()> {
    let header = plan.header.clone();
    let is_called = |at: usize, typed: &str| {
        [header.get(at), moodle::title(header.get(at))]
            .iter()
            .any(|it| names::key(it) == names::key(typed))
    };
    let is_meant = |it: &Item, typed: &str| {
        is_called(it.at, typed) || names::key(&it.column.title) == names::key(typed)
    };
    for typed in &corrections.skip {
        let item = plan.items.iter().position(|it| is_meant(it, typed));
        let item = item.filter(|_| plan.shape == Shape::Wide);
        let item = item.ok_or_else(|| {
            names::unknown(
                "column of scores",
                typed,
                plan.items.iter().map(|it| &it.column.title),
            )
        })?;
        plan.passed_over.push(plan.items.remove(item).at);
    }
    for typed in &corrections.keep {
        if let Some(item) = plan
            .items
            .iter_mut()
            .find(|it| it.is_lettered && is_meant(it, typed))
        {
            item.is_lettered = false;
            continue;
        }
        let passed = || plan.computed.iter().chain(&plan.passed_over).copied();
        let at = passed().find(|&at| is_called(at, typed) && plan.shape == Shape::Wide);
        let at = at.ok_or_else(|| {
            names::unknown(
                "column that was passed over",
                typed,
                passed().map(|at| header.get(at)),
            )
        })?;
        [&mut plan.computed, &mut plan.passed_over]
            .into_iter()
            .for_each(|places| places.retain(|&other| other != at));
        let column = SheetColumn {
            heading: header.get(at).into(),
            ..SheetColumn::titled(moodle::title(header.get(at)))
        };
        plan.items.insert(
            plan.items.partition_point(|item| item.at < at),
            Item::new(at, column),
        );
    }
    Ok(())
}
