//! The CSV that Moodle's import maps column by column.
//!
//! The column of download times is left out: Moodle would refuse any score changed there since.

use super::{Grid, Upload};
use crate::base::error::Result;
use crate::subjects::grades::formats::moodle;
use crate::subjects::grades::formats::vocabulary::{EMAIL, LOGIN, SCHOOL_ID};

const USUAL_HEADINGS: [&str; 4] = ["First name", "Last name", "ID number", "Email address"];

pub fn grid(upload: &Upload<'_>) -> Result<Grid> {
    let identity = upload.identity_headings(&USUAL_HEADINGS);
    let mut keys = identity.clone();
    keys.retain(|heading| SCHOOL_ID.has(heading) || EMAIL.has(heading) || LOGIN.has(heading));
    upload.require_keys(&keys, "id or email", "--email ADDRESS")?;

    let mut grid = Grid::headed(identity.clone());
    for assignment in upload.assignments() {
        let title = match upload.heading_there(assignment) {
            Some(heading) => moodle::title(heading),
            None => &assignment.title,
        };
        grid.headings.push(format!("{title} (Real)"));
    }
    upload.add_students(&mut grid, &identity, None);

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
