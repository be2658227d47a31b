//! The file that Canvas takes at Grades > Import.

use super::{Grid, GridField, Upload};
use crate::subjects::grades::formats::canvas::total_words;
use crate::subjects::grades::model::Assignment;

const USUAL_HEADINGS: [&str; 5] = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"];
/// Indented, as in Canvas's own export.
const POINTS_LABEL: &str = "    Points Possible";

pub fn grid(upload: &Upload<'_>) -> Grid {
    let identity = upload.identity_headings(&USUAL_HEADINGS);
    let mut grid = Grid::headed(identity.clone());
    for assignment in upload.assignments() {
        let heading = heading(upload, assignment, &mut grid.warnings);
        grid.headings.push(heading);
    }
    let points = upload.assignments().iter().map(points_field).collect();
    grid.push_labelled(POINTS_LABEL, identity.len(), points);
    upload.add_students(&mut grid, &identity);

    if let Some(titles) = upload.titles_new_there() {
        grid.warnings.push(format!(
            "Canvas will match {titles} by title, or offer to create them"
        ));
    }
    grid
}

fn heading(upload: &Upload<'_>, assignment: &Assignment, warnings: &mut Vec<String>) -> String {
    let title = &assignment.title;
    let mut heading = upload.heading_there(assignment).unwrap_or(title).to_owned();
    while let Some(space) = total_words(&heading) {
        heading.replace_range(space..=space, "_");
        warnings.push(format!(
            "{title} is headed {heading}, since Canvas would pass over it as a total"
        ));
    }
    heading
}

fn points_field(assignment: &Assignment) -> GridField {
    // A guess must not overwrite what Canvas has.
    if assignment.points_assumed {
        return GridField::Blank;
    }
    GridField::Number(assignment.points)
}
