//! The row that `--measure` gives.

use crate::report::{Cell, Column, Report, row};
use crate::subjects::shapes::rules::canvas::Drawing;

const PLACES_FOR_PROGRAMS: i32 = 6;
const PLACES_FOR_PEOPLE: i32 = 2;

/// People get the box and the end in three columns, so that the row fits a narrow window.
pub fn report(drawing: &Drawing) -> Report {
    let mut report = Report::new([
        Column::new("segments"),
        Column::new("arcs"),
        Column::new("length"),
        Column::new("min_x").for_programs(),
        Column::new("min_y").for_programs(),
        Column::new("max_x").for_programs(),
        Column::new("max_y").for_programs(),
        Column::new("end_x").for_programs(),
        Column::new("end_y").for_programs(),
        Column::new("x").for_people(),
        Column::new("y").for_people(),
        Column::new("end").for_people(),
        Column::new("heading"),
    ]);
    let Drawing {
        measurements, end, ..
    } = drawing;
    let (min, max) = measurements.bounds.corners();
    // A heading just short of a whole turn rounds to 0, not to 360.
    let heading = rounded(drawing.heading, PLACES_FOR_PROGRAMS) % 360.0;
    report.push(row![
        measurements.segments,
        measurements.arcs,
        figure_cell(measurements.length),
        figure_cell(min.x),
        figure_cell(min.y),
        figure_cell(max.x),
        figure_cell(max.y),
        figure_cell(end.x),
        figure_cell(end.y),
        format!("{} to {}", brief(min.x), brief(max.x)),
        format!("{} to {}", brief(min.y), brief(max.y)),
        format!("{}, {}", brief(end.x), brief(end.y)),
        figure_cell(heading),
    ]);
    report
}

pub fn figure_cell(figure: f64) -> Cell {
    Cell::from(rounded(figure, PLACES_FOR_PROGRAMS)).shown_as(brief(figure))
}

/// A figure as people are shown it.
pub fn brief(figure: f64) -> String {
    rounded(figure, PLACES_FOR_PEOPLE).to_string()
}

fn rounded(figure: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    // Adding zero turns a negative zero into a plain one.
    (figure * scale).round() / scale + 0.0
}
