//! The file that Blackboard takes at Work offline > Upload.

use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};

use super::{Grid, GridField, Upload};
use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::formula;
use crate::subjects::grades::formats::blackboard::shows_percents;
use crate::subjects::grades::formats::vocabulary::LOGIN;
use crate::subjects::grades::model::Assignment;
use crate::subjects::grades::rules::exact;

const USUAL_HEADINGS: [&str; 4] = ["Last Name", "First Name", "Username", "Student ID"];
const BYTE_ORDER_MARK: &str = "\u{feff}";
const PLACES_OF_A_PERCENT: u32 = 5;

pub fn grid(upload: &Upload<'_>) -> Result<Grid> {
    let identity = upload.identity_headings(&USUAL_HEADINGS);
    let mut keys = identity.clone();
    keys.retain(|heading| LOGIN.has(heading));
    upload.require_keys(&keys, "user name", "--login NAME")?;

    let mut grid = Grid::headed(identity.clone());
    for assignment in upload.assignments() {
        grid.headings.push(heading(upload, assignment));
    }
    upload.add_students(&mut grid, &identity);

    // A column takes numbers in the form that it shows them.
    for (column, assignment) in (identity.len()..).zip(upload.assignments()) {
        if assignment.points > Decimal::ZERO && shows_percents(&grid.headings[column]) {
            turn_into_percents(&mut grid, column, assignment.points);
        }
    }
    if let Some(titles) = upload.titles_new_there() {
        grid.warnings.push(format!(
            "Blackboard will make new columns for {titles}; set their points possible there"
        ));
    }
    Ok(grid)
}

fn heading(upload: &Upload<'_>, assignment: &Assignment) -> String {
    let Assignment { title, points, .. } = assignment;
    match upload.heading_there(assignment) {
        Some(heading) => heading.to_owned(),
        None => format!("{title} [Total Pts: {points} Score]"),
    }
}

fn turn_into_percents(grid: &mut Grid, column: usize, possible: Decimal) {
    for row in &mut grid.rows {
        if let GridField::Number(score) = &mut row[column] {
            let percent = exact::of(*score) / exact::of(possible) * exact::whole(100);
            *score = exact::rounded(&percent, PLACES_OF_A_PERCENT);
        }
    }
}

/// With every field in quotes and a byte-order mark, as Blackboard writes and asks for it.
pub fn write_csv(grid: &Grid, out: &mut dyn Write) -> Result<()> {
    // Through memory, since the csv crate would hide what kind of error the output gave.
    let mut text = Vec::from(BYTE_ORDER_MARK);
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::Always)
        .from_writer(&mut text);
    let headings = grid
        .headings
        .iter()
        .map(|heading| formula::guard(heading).into_owned());
    writer.write_record(headings).map_err(io::Error::from)?;
    for row in &grid.rows {
        writer
            .write_record(row.iter().map(field_text))
            .map_err(io::Error::from)?;
    }
    writer.flush()?;
    drop(writer);
    Ok(out.write_all(&text)?)
}

fn field_text(field: &GridField) -> String {
    match field {
        GridField::Blank => String::new(),
        GridField::Text(text) => formula::guard(text).into_owned(),
        GridField::Number(number) | GridField::Percent(number) => format!("{number:.2}"),
    }
}
