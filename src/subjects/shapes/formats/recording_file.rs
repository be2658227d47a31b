//! Recordings within an export, as comments that any Logo passes over.

use crate::base::error::Result;
use crate::base::names;
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::recording;

const NAME_MARK: &str = ";| recording: ";
const LINE_MARK: &str = ";| > ";

pub fn is_part_of_one(line: &str) -> bool {
    line.starts_with(NAME_MARK) || line.starts_with(LINE_MARK.trim_end())
}

pub fn write(shape: &Shape) -> String {
    let mut block = format!("{NAME_MARK}{}\n", shape.name);
    for line in shape.source.lines() {
        block += &format!("{LINE_MARK}{line}\n");
    }
    block
}

pub fn read(text: &str) -> Result<Vec<Shape>> {
    let mut shapes = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(name) = line.strip_prefix(NAME_MARK) {
            let name = names::given("shape", name).map_err(|error| error.at_line(number))?;
            shapes.push(Shape::new(name, ShapeKind::Recording, ""));
        } else if let Some(mark) = line.strip_prefix(LINE_MARK)
            && let Some(shape) = shapes.last_mut()
        {
            recording::check_line(mark).map_err(|error| error.at_line(number))?;
            if !shape.source.is_empty() {
                shape.source.push('\n');
            }
            shape.source += mark;
        }
    }
    Ok(shapes)
}

pub fn check(recording: &str) -> Result<()> {
    for (number, line) in (1..).zip(recording.lines()) {
        recording::check_line(line).map_err(|error| error.at_line(number))?;
    }
    Ok(())
}
