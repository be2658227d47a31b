//! The file that Brightspace (D2L) takes at Enter Grades > Import.
//!
//! Names, emails and subtotals are left out, as its import asks.

use super::{Grid, GridField, Upload};
use crate::base::error::Result;
use crate::subjects::grades::formats::brightspace::{END_OF_LINE, POINTS_GRADE};
use crate::subjects::grades::formats::vocabulary::{LOGIN, SCHOOL_ID};
use crate::subjects::grades::model::Assignment;

const USUAL_KEYS: [&str; 2] = ["OrgDefinedId", "Username"];

pub fn grid(upload: &Upload<'_>) -> Result<Grid> {
    let mut usual = USUAL_KEYS.to_vec();
    usual.retain(|key| anyone_has(upload, key));
    let mut keys = upload.identity_headings(&usual);
    keys.retain(|heading| SCHOOL_ID.has(heading) || LOGIN.has(heading));
    upload.require_keys(&keys, "id or user name", "--id ID")?;

    let mut grid = Grid::headed(keys.clone());
    for assignment in upload.assignments() {
        grid.headings.push(heading(upload, assignment));
    }
    upload.add_students(&mut grid, &keys);
    grid.headings.push(END_OF_LINE.into());
    for row in &mut grid.rows {
        row.push(GridField::text("#"));
    }

    if let Some(titles) = upload.titles_above_full_marks() {
        grid.warnings.push(format!(
            "Brightspace caps a score at the maximum unless the item may exceed it; \
             there are higher ones in {titles}"
        ));
    }
    if let Some(titles) = upload.titles_new_there() {
        grid.warnings
            .push(format!("have Brightspace create {titles} when it asks"));
    }
    Ok(grid)
}

fn anyone_has(upload: &Upload<'_>, key: &str) -> bool {
    upload
        .students()
        .any(|student| !upload.identity(student, key).is_empty())
}

fn heading(upload: &Upload<'_>, assignment: &Assignment) -> String {
    let Assignment { title, points, .. } = assignment;
    let Some(heading) = upload.heading_there(assignment) else {
        return format!("{title} {POINTS_GRADE} <Numeric MaxPoints:{points}>");
    };
    let points_there = assignment.imported_points.unwrap_or(*points);
    format!("{heading} <Numeric MaxPoints:{points_there}>")
}
