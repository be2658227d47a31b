//! The CSV that Moodle's import maps column by column.
//!
//! Its column of download times goes back as it came, so that Moodle refuses to overwrite a score that
//! has changed there since.

use super::{Grid, GridField, Upload};
use crate::base::error::Result;
use crate::subjects::grades::formats::moodle;
use crate::subjects::grades::formats::vocabulary::{EMAIL, LOGIN, SCHOOL_ID};
use crate::subjects::grades::model::Assignment;

const DIGITS_IN_A_UNIX_TIME: usize = 10;
const USUAL_HEADINGS: [&str; 4] = ["First name", "Last name", "ID number", "Email address"];

pub fn grid(upload: &Upload<'_>) -> Result<Grid> {
    let mut identity = upload.identity_headings(&USUAL_HEADINGS);
    let guard = identity.pop_if(|heading| holds_download_times(upload, heading));
    let mut keys = identity.clone();
    keys.retain(|heading| SCHOOL_ID.has(heading) || EMAIL.has(heading) || LOGIN.has(heading));
    upload.require_keys(&keys, "id or email", "--email ADDRESS")?;

    let mut grid = Grid::headed(identity.clone());
    for assignment in upload.assignments() {
        grid.headings.push(heading(upload, assignment));
    }
    upload.add_students(&mut grid, &identity);
    if let Some(heading) = guard {
        for (row, student) in grid.rows.iter_mut().zip(upload.students()) {
            row.push(GridField::text(&upload.identity(student, &heading)));
        }
        grid.headings.push(heading);
    }

    if let Some(titles) = upload.titles_above_full_marks() {
        grid.warnings.push(format!(
            "Moodle refuses the whole file for a score above the maximum, unless it allows them; \
             there are some in {titles}"
        ));
    }
    if let Some(titles) = upload.titles_new_there() {
        grid.warnings.push(format!(
            "map {titles} to a grade item by hand when Moodle asks"
        ));
    }
    Ok(grid)
}

/// Moodle names a new item by its whole heading, and adds the display type when it exports.
fn heading(upload: &Upload<'_>, assignment: &Assignment) -> String {
    match upload.heading_there(assignment) {
        Some(heading) if moodle::title(heading) == heading => heading.to_owned(),
        Some(heading) => format!("{} (Real)", moodle::title(heading)),
        None => assignment.title.clone(),
    }
}

/// Judged by the cells, as the heading is translated.
fn holds_download_times(upload: &Upload<'_>, heading: &str) -> bool {
    let mut cells = upload
        .students()
        .map(|student| upload.identity(student, heading));
    !SCHOOL_ID.has(heading)
        && cells.any(|cell| cell.len() == DIGITS_IN_A_UNIX_TIME && cell.parse::<u64>().is_ok())
}
