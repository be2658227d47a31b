//! A Logo file as shapes, and shapes as a Logo file.
//!
//! Each procedure is a shape, with the comments above it. The other lines are one more, named after
//! the file. An export may hold many drawings, L-systems and recordings, so it says which is which
//! in comments that any other Logo passes over.

use std::collections::HashMap;

use super::{fractint, recording_file};
use crate::base::error::{Notices, Result};
use crate::base::names;
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::logo::{Origin, outline};

pub const EXTENSIONS: [&str; 3] = ["logo", "lgo", "lg"];

/// Comes before the name of the drawing that the instructions below it belong to.
const DRAWING_MARK: &str = ";| drawing: ";
/// Comes before each line of an L-system.
const L_SYSTEM_MARK: &str = ";| fractint: ";

/// A procedure, or a line of instructions, with its comments.
struct Passage {
    kind: ShapeKind,
    /// Nothing for instructions that no comment has named.
    name: Option<String>,
    text: String,
}

/// The passages that have one name.
#[derive(Default)]
struct ShapeParts {
    name: String,
    procedure: Option<String>,
    instructions: Vec<String>,
}

impl ShapeParts {
    fn into_shape(self) -> Shape {
        let mut passages = self.instructions;
        let mut kind = ShapeKind::Drawing;
        if let Some(procedure) = self.procedure {
            passages.insert(0, procedure);
            kind = ShapeKind::Procedure;
        }
        Shape::new(self.name, kind, passages.join("\n"))
    }
}

pub fn is_an_export(text: &str) -> bool {
    text.lines()
        .any(|line| line.starts_with(DRAWING_MARK) || holds_another_notation(line))
}

fn holds_another_notation(line: &str) -> bool {
    line.starts_with(L_SYSTEM_MARK.trim_end()) || recording_file::is_part_of_one(line)
}

pub fn starts_with_to(text: &str) -> bool {
    let first_word = text.split_whitespace().next();
    first_word.is_some_and(|word| word.eq_ignore_ascii_case("to"))
}

/// `stem` names the top-level drawing. If a procedure has that name too, the two are one shape.
pub fn read(origin: &Origin, text: &str, stem: &str, notices: &mut Notices) -> Result<Vec<Shape>> {
    let mut found: Vec<ShapeParts> = Vec::new();
    let mut index_by_key = HashMap::new();
    for passage in passages(origin, text)? {
        let name = match passage.name {
            Some(name) if !name.is_empty() => name,
            _ => stem.to_owned(),
        };
        let index = *index_by_key.entry(names::key(&name)).or_insert(found.len());
        if index == found.len() {
            found.push(ShapeParts {
                name: name.clone(),
                ..ShapeParts::default()
            });
        }

        let parts = &mut found[index];
        if passage.kind == ShapeKind::Drawing {
            parts.instructions.push(passage.text);
            continue;
        }
        if parts.procedure.is_some()
            && let Origin::Named(file) = origin
        {
            notices.warn(format!(
                "{file}: {name} is defined more than once, and the last is kept"
            ));
        }
        parts.procedure = Some(passage.text);
        parts.name = name;
    }

    let mut shapes: Vec<Shape> = found.into_iter().map(ShapeParts::into_shape).collect();
    shapes.extend(marked_systems(text)?);
    shapes.extend(recording_file::read(text)?);
    Ok(shapes)
}

fn marked_systems(text: &str) -> Result<Vec<Shape>> {
    // Other lines are blanked, not dropped, so that a fault has its true line.
    let lines: Vec<&str> = text
        .lines()
        .map(|line| line.strip_prefix(L_SYSTEM_MARK).unwrap_or_default())
        .collect();
    fractint::read(&lines.join("\n"))
}

fn passages(origin: &Origin, text: &str) -> Result<Vec<Passage>> {
    let mut passages = Vec::new();
    let mut drawing_name = None;
    let mut last_end = 0;
    for section in outline::sections(origin, text)? {
        let mut passage = String::new();
        for comment in text[last_end..section.range.start].split_inclusive('\n') {
            if let Some(name) = comment.strip_prefix(DRAWING_MARK) {
                drawing_name = Some(names::tidy(name));
            } else if !holds_another_notation(comment) && !comment.starts_with("#!") {
                passage += comment;
            }
        }
        last_end = section.range.end + length_of_leading_comment(&text[section.range.end..]);
        passage += &text[section.range.start..last_end];

        let (kind, name) = match section.procedure {
            Some(title) => (ShapeKind::Procedure, Some(title.name)),
            None => (ShapeKind::Drawing, drawing_name.clone()),
        };
        let text = passage.trim().to_owned();
        passages.push(Passage { kind, name, text });
    }
    Ok(passages)
}

/// To the end of the line, or 0 if the text does not start with a comment.
fn length_of_leading_comment(text: &str) -> usize {
    if !text.trim_start_matches([' ', '\t']).starts_with(';') {
        return 0;
    }
    text.find('\n').unwrap_or(text.len())
}

pub fn write(shapes: &[&Shape]) -> Result<String> {
    let mut blocks = Vec::new();
    for shape in shapes {
        blocks.push(match shape.kind {
            ShapeKind::LSystem => write_system(shape),
            ShapeKind::Recording => recording_file::write(shape),
            ShapeKind::Procedure | ShapeKind::Drawing => write_logo(shape)?,
        });
    }
    Ok(blocks.join("\n"))
}

fn write_system(shape: &Shape) -> String {
    shape
        .source
        .lines()
        .map(|line| format!("{L_SYSTEM_MARK}{line}\n"))
        .collect()
}

fn write_logo(shape: &Shape) -> Result<String> {
    let mut block = String::new();
    let mut is_marked = false;
    for passage in passages(&Origin::of_shape(&shape.name), &shape.source)? {
        if passage.kind == ShapeKind::Drawing && !is_marked {
            block += &format!("{DRAWING_MARK}{}\n", shape.name);
            is_marked = true;
        }
        block += &passage.text;
        block.push('\n');
    }
    Ok(block)
}

/// A drawing under its name, whether or not it is sound.
pub fn mark_drawing(shape: &Shape) -> String {
    format!("{DRAWING_MARK}{}\n{}", shape.name, shape.source)
}
