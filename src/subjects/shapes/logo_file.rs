//! A Logo file as shapes, and shapes as a Logo file.
//!
//! Each procedure is a shape, with the comments above it. The other lines are one more, named after the file. An export
//! may hold many drawings, and L-systems too, so it says which is which in comments that any other Logo passes over.

use std::collections::HashMap;

use super::logo::{Origin, survey};
use super::{Kind, Shape, lsystem};
use crate::base::error::{Notices, Result};
use crate::base::names;

const DRAWING: &str = ";| drawing: ";
const L_SYSTEM: &str = ";| fractint: ";

/// A procedure, or a line of instructions, with its comments.
struct Passage {
    kind: Kind,
    /// Nothing for instructions that no comment has named.
    name: Option<String>,
    text: String,
}

fn passages(origin: &Origin, text: &str) -> Result<Vec<Passage>> {
    let (mut passages, mut start, mut drawing) = (Vec::new(), 0, None);
    for piece in survey::pieces(origin, text)? {
        let after = &text[piece.range.end..];
        let comment = if after.trim_start_matches([' ', '\t']).starts_with(';') {
            after.find('\n').unwrap_or(after.len())
        } else {
            0
        };
        let mut kept = String::new();
        for line in text[start..piece.range.start].split_inclusive('\n') {
            match line.strip_prefix(DRAWING) {
                Some(name) => drawing = Some(names::tidy(name)),
                None if line.starts_with(L_SYSTEM.trim_end()) || line.starts_with("#!") => {}
                None => kept += line,
            }
        }
        start = piece.range.end + comment;
        let text = (kept + &text[piece.range.start..start]).trim().to_owned();
        passages.push(match piece.procedure {
            Some(title) => Passage {
                kind: Kind::Procedure,
                name: Some(title.name),
                text,
            },
            None => Passage {
                kind: Kind::Drawing,
                name: drawing.clone(),
                text,
            },
        });
    }
    Ok(passages)
}

/// `stem` names the top-level drawing. If a procedure has that name too, the two are one shape.
pub fn read(origin: &Origin, text: &str, stem: &str, notices: &mut Notices) -> Result<Vec<Shape>> {
    let mut shapes: Vec<(String, Option<String>, Vec<String>)> = Vec::new();
    let mut places = HashMap::new();
    for Passage { kind, name, text } in passages(origin, text)? {
        let name = name
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| stem.to_owned());
        let place = *places.entry(names::key(&name)).or_insert(shapes.len());
        if place == shapes.len() {
            shapes.push((name.clone(), None, Vec::new()));
        }
        let (shape_name, procedure, drawing) = &mut shapes[place];
        if kind == Kind::Drawing {
            drawing.push(text);
            continue;
        }
        if let (Some(_), Origin::Named(file)) = (procedure.replace(text), origin) {
            notices.warn(format!(
                "{file}: {name} is defined more than once, and the last is kept"
            ));
        }
        *shape_name = name;
    }
    let shape = |(name, procedure, drawing): (String, Option<String>, Vec<String>)| Shape {
        name,
        kind: if procedure.is_some() {
            Kind::Procedure
        } else {
            Kind::Drawing
        },
        source: procedure
            .into_iter()
            .chain(drawing)
            .collect::<Vec<_>>()
            .join("\n"),
    };
    // Other lines are blanked, not dropped, so that a fault has its true line.
    let systems: Vec<_> = text
        .lines()
        .map(|line| line.strip_prefix(L_SYSTEM).unwrap_or_default())
        .collect();
    Ok(shapes
        .into_iter()
        .map(shape)
        .chain(lsystem::read(&systems.join("\n"))?)
        .collect())
}

pub fn write(shapes: &[&Shape]) -> Result<String> {
    let mut blocks = Vec::new();
    for shape in shapes {
        if shape.kind == Kind::LSystem {
            blocks.push(
                shape
                    .source
                    .lines()
                    .map(|line| format!("{L_SYSTEM}{line}\n"))
                    .collect(),
            );
            continue;
        }
        let (mut block, mut mark) = (String::new(), Some(format!("{DRAWING}{}\n", shape.name)));
        for passage in passages(
            &Origin::Named(format!("shape {}", shape.name)),
            &shape.source,
        )? {
            block.extend(mark.take_if(|_| passage.kind == Kind::Drawing));
            block += &(passage.text + "\n");
        }
        blocks.push(block);
    }
    Ok(blocks.join("\n"))
}

pub fn is_an_export(text: &str) -> bool {
    text.lines()
        .any(|line| line.starts_with(DRAWING) || line.starts_with(L_SYSTEM))
}

/// A drawing under its name, whether or not it is sound.
pub fn mark_drawing(shape: &Shape) -> String {
    format!("{DRAWING}{}\n{}", shape.name, shape.source)
}
