//! Giving each of a file's columns an assignment, and following the file's points possible.

use super::assignment_index::AssignmentIndex;
use super::directions::match_columns;
use super::incoming::IncomingFile;
use super::new_assignments::AssignmentAdder;
use super::remarks::FileRemarks;
use super::request::ImportRequest;
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::Tx;
use crate::subjects::grades::formats::{Sheet, SheetColumn, System};
use crate::subjects::grades::model::{Amount, Assignment, Course, Score, are_all_numbered};
use crate::subjects::grades::rules::Calendar;
use crate::subjects::grades::sql::assignments::AssignmentAlias;
use crate::subjects::grades::{edit, sql};

/// Each list is for each of a sheet's columns.
pub(super) struct PlacedColumns {
    pub assignments: Vec<Assignment>,
    /// What is to be said of an assignment that is new.
    pub introductions: Vec<Option<String>>,
    /// The course had no assignment before.
    pub are_the_first: bool,
}

/// Gives each column an assignment, and turns the sheet's percents into points. One that would
/// be new in a closed term is not stored.
pub(super) fn place(
    tx: &Tx<'_>,
    course: &Course,
    sheet: &mut Sheet,
    request: &ImportRequest,
    file: &IncomingFile,
    is_stranger: bool,
    remarks: &mut FileRemarks<'_>,
) -> Result<PlacedColumns> {
    let index = AssignmentIndex::load(tx, course, request.term.as_deref())?;
    let has_named_work = !are_all_numbered(index.assignments());
    let is_directed = !request.assignments.is_empty();

    // A lone column of scores is known by its file's name, unless it is simply grade 1.
    let shares_the_course = file.is_a_sheet && request.course.is_some();
    let needs_a_title = is_directed || shares_the_course || (has_named_work && is_stranger);
    if sheet.is_one_untitled_column() && (needs_a_title || index.knows_title(&file.stem)) {
        file.stem.clone_into(&mut sheet.columns[0].title);
        sheet.is_numbered = false;
    }

    let matches = match_columns(&index, sheet, &request.assignments)?;
    let none_matched = matches.found.iter().all(Option::is_none);
    if sheet.is_numbered && has_named_work && none_matched && !is_directed {
        let cause = format!(
            "its scores have no titles, and {} has named assignments",
            course.label
        );
        let hint = "give the file a header row, \
                    or say which is which with --assignment \"1=TITLE\"";
        return Err(Error::new(cause).hint(hint));
    }

    let calendar = &index.syllabus.calendar;
    let mut adder = AssignmentAdder::new(tx, course, sheet, &index, &matches.found)?;
    let mut placed = Vec::new();
    let mut introductions = Vec::new();
    for (position, column) in sheet.columns.iter().enumerate() {
        let points = column.points.or(request.points);
        let (assignment, introduction) = match matches.found[position] {
            Some(known) => (
                update(
                    tx,
                    course,
                    calendar,
                    &index.assignments()[known],
                    column,
                    points,
                    remarks,
                )?,
                None,
            ),
            None => adder.add(column, &matches.titles[position], points, remarks)?,
        };
        if !calendar.is_closed(&assignment) {
            remember_heading(tx, &index, sheet.system, column, &assignment)?;
        }
        placed.push(assignment);
        introductions.push(introduction);
    }
    adder.warn_of_assumed_points(remarks);

    turn_percents_into_points(sheet, &placed);
    Ok(PlacedColumns {
        assignments: placed,
        introductions,
        are_the_first: index.assignments().is_empty(),
    })
}

fn turn_percents_into_points(sheet: &mut Sheet, assignments: &[Assignment]) {
    for entry in &mut sheet.entries {
        let column = entry.cell().column;
        if sheet.columns[column].in_percent
            && entry.share.is_none()
            && let Score::Graded(percent) = entry.score
        {
            entry.score = Score::Graded(Amount::Percent(percent).of(assignments[column].points));
        }
    }
}

/// `points` are the file's, or else those that the user gave for it.
fn update(
    tx: &Tx<'_>,
    course: &Course,
    calendar: &Calendar,
    old: &Assignment,
    column: &SheetColumn,
    points: Option<Decimal>,
    remarks: &mut FileRemarks<'_>,
) -> Result<Assignment> {
    if calendar.is_closed(old) {
        return Ok(old.clone());
    }
    let mut new = old.clone();
    new.due = old.due.or(column.due);
    if calendar.is_closed(&new) {
        new.due = old.due;
    } else if let Some(period) = calendar.period_of(&new)
        && calendar.period_of(old) != Some(period)
    {
        remarks.note(format!(
            "{} is now in {}, by its due date",
            new.title, period.name
        ));
    }
    if let Some(points) = points
        && Some(points) != old.imported_points
    {
        take_points(tx, &mut new, column, points, remarks)?;
        if old.only_percents {
            edit::scores::turn_into_points(tx, course, &new, remarks.notices)?;
        }
    } else if column.points == Some(old.points) {
        sql::imports::note_same_points(tx, old.id, old.points)?;
    }
    if new != *old {
        sql::assignments::update(tx, &new)?;
    }
    Ok(new)
}

/// Points that were set by hand give way to `--points`, but not to the file.
fn take_points(
    tx: &Tx<'_>,
    assignment: &mut Assignment,
    column: &SheetColumn,
    points: Decimal,
    remarks: &mut FileRemarks<'_>,
) -> Result<()> {
    let title = &assignment.title;
    let old_points = assignment.points;
    let were_set_by_hand = !assignment.points_assumed
        && !assignment.only_percents
        && assignment.imported_points != Some(old_points);
    assignment.imported_points = column.points.or(assignment.imported_points);

    if points != old_points {
        if were_set_by_hand && column.points.is_some() {
            remarks.warn(format!(
                "it has {title} out of {points}, but {old_points} was set here and stays"
            ));
            return Ok(());
        }
        remarks.warn(format!("{title} is now out of {points}, not {old_points}"));
        sql::imports::note_points(tx, assignment.id, old_points, points)?;
    }
    assignment.points = points;
    assignment.points_assumed = false;
    assignment.only_percents = false;
    Ok(())
}

/// Notes what the file calls an assignment, where its title alone would not find it or a file for
/// the system needs it.
fn remember_heading(
    tx: &Tx<'_>,
    index: &AssignmentIndex,
    system: System,
    column: &SheetColumn,
    assignment: &Assignment,
) -> Result<()> {
    let mut heading = &column.heading;
    if heading.is_empty() {
        if names::key(&column.title) == names::key(&assignment.title) {
            return Ok(());
        }
        heading = &column.title;
    }
    let alias = AssignmentAlias {
        assignment: assignment.id,
        system: system.name().to_owned(),
        system_id: column.system_id.clone(),
        title: column.title.clone(),
        heading: heading.clone(),
    };
    for old in &index.aliases {
        if old.assignment != alias.assignment && are_for_one_column(old, &alias) {
            sql::assignments::remove_alias(tx, old)?;
        }
    }
    sql::assignments::add_alias(tx, &alias)
}

fn are_for_one_column(one: &AssignmentAlias, other: &AssignmentAlias) -> bool {
    if one.system != other.system || one.system_id != other.system_id {
        return false;
    }
    !one.system_id.is_empty() || one.title == other.title
}
