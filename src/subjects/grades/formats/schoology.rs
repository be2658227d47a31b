//! Schoology: Gradebook > Export. One form has a row for each score, which is read like anybody's.
//! The other has a column for each assignment, with its facts in brackets.

use super::cells::Numbers;
use super::layout::{LaidColumn, Layout, PassedOver, Role};
use super::sheet::System;
use super::systems::Candidate;
use super::vocabulary as words;
use crate::base::decimal::Mark;
use crate::base::error::Result;
use crate::subjects::grades::model::filled;

const SCHOOL_ID: &str = "Unique User ID";

pub(super) fn layout(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    if !candidate.has(SCHOOL_ID) {
        return Ok(None);
    }
    let mut layout = candidate.layout();
    layout.system = System::Schoology;
    layout.know_headed(SCHOOL_ID, Role::Id);
    layout.know_usual_headings();
    for at in layout.undecided() {
        know_item(&mut layout.columns[at])?;
    }
    // The rest are the grades of the course, its periods and its categories.
    if layout.has(Role::Score) {
        for at in layout.undecided() {
            layout.columns[at].know(Role::Skip(PassedOver::Computed));
        }
    }
    Ok(Some(layout))
}

/// `Lab 1 (Max Points: 20, Grading Category: Labs)`.
fn know_item(column: &mut LaidColumn) -> Result<()> {
    let heading = column.heading.clone();
    let Some(start) = heading.to_ascii_lowercase().rfind("(max") else {
        return Ok(());
    };
    let facts = heading[start + 1..].trim_end_matches(')');
    for (label, value) in facts
        .split([',', ';'])
        .filter_map(|fact| fact.split_once(':'))
    {
        if words::is_points_heading(label) {
            column.work.points = Some(Numbers::with(Mark::Dot).points(value.trim())?);
            column.work.title = heading[..start].trim_end().into();
            column.know(Role::Score);
        } else if words::CATEGORY.is_in(label) {
            column.work.category = filled(value);
        }
    }
    Ok(())
}
