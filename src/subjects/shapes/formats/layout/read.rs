//! From a text to its shapes, checked.

use std::collections::HashMap;
use std::rc::Rc;

use super::block::{BadLine, Block, Translation};
use super::{columns, commands, corners, dictionary, lines, numbers, split, titles};
use crate::base::decimal::Mark;
use crate::base::error::{Error, Notices, Result};
use crate::base::{interrupt, names};
use crate::subjects::shapes::formats::text::ShapeText;
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::logo::{self, Origin};

struct TranslatedShape {
    shape: Shape,
    /// The line of the file that each line of its source came from.
    file_lines: Vec<usize>,
}

pub fn read(input: &ShapeText, library: &Library, notices: &mut Notices) -> Result<Vec<Shape>> {
    read_blocks(input, library, notices).map_err(|error| match columns::advice(input.text) {
        Some(advice) => error.hint(advice),
        None => error,
    })
}

fn read_blocks(input: &ShapeText, library: &Library, notices: &mut Notices) -> Result<Vec<Shape>> {
    let blocks = blocks(input, notices)?;
    let decimal_mark = numbers::decimal_mark(&blocks);

    let mut translated = Vec::new();
    let mut lines_of_names = HashMap::new();
    for block in &blocks {
        interrupt::check()?;
        let name = block.name.as_deref().unwrap_or(input.name);
        if let Some(earlier) = lines_of_names.insert(names::key(name), block.first_line) {
            let error = Error::new(format!("{name} was already defined on line {earlier}"));
            return Err(input.locate(error, block.first_line));
        }
        let translation =
            translate(block, decimal_mark).map_err(|bad| input.locate(bad.error, bad.line))?;
        if translation.lines.is_empty() {
            let error = Error::new(format!("{name} has no commands"));
            return Err(input.locate(error, block.first_line));
        }
        if let Some(assumption) = &translation.assumption {
            input.note(assumption.note, assumption.line, notices);
        }
        translated.push(assemble(name, block, &translation));
    }

    check_as_logo(&translated, input, library)?;
    Ok(translated.into_iter().map(|each| each.shape).collect())
}

fn blocks(input: &ShapeText, notices: &mut Notices) -> Result<Vec<Block>> {
    if let Some(blocks) = dictionary::blocks(input.text)? {
        return Ok(blocks);
    }
    let mut lines = lines::typed_lines(&columns::in_usual_order(input.text));
    // Only a file has titles.
    if input.origin != Origin::Typed {
        let count = titles::count_titles(&lines);
        for title in lines.drain(..count) {
            input.note_title(&title.text, title.number, notices);
        }
    }
    Ok(split::into_blocks(lines))
}

fn translate(block: &Block, decimal_mark: Mark) -> Result<Translation, BadLine> {
    match corners::translate(block)? {
        Some(translation) => Ok(translation),
        None => commands::translate(block, decimal_mark),
    }
}

fn assemble(name: &str, block: &Block, translation: &Translation) -> TranslatedShape {
    let lines: Vec<&str> = translation
        .lines
        .iter()
        .map(|line| line.text.as_str())
        .collect();
    let inputs: Vec<String> = block
        .inputs
        .iter()
        .map(|input| format!(":{input}"))
        .collect();
    let mut shape = match block.name {
        Some(_) => Shape::of_lines(name, &inputs.join(" "), &lines.join("\n")),
        None => Shape::new(name, ShapeKind::Drawing, lines.join("\n")),
    };
    if translation.is_python && inputs.is_empty() {
        start_facing_east(&mut shape);
    }

    let mut file_lines = Vec::new();
    if shape.kind == ShapeKind::Procedure {
        // For its `to` line.
        file_lines.push(block.first_line);
    }
    file_lines.extend(translation.lines.iter().map(|line| line.number));
    TranslatedShape { shape, file_lines }
}

/// As Python's turtle does. The turn stays outside a procedure, for the shapes that call it.
fn start_facing_east(shape: &mut Shape) {
    if shape.kind == ShapeKind::Procedure {
        shape.source += &format!("\nrt 90 {}", shape.name);
    } else {
        shape.source.insert_str(0, "rt 90 ");
    }
}

fn check_as_logo(
    translated: &[TranslatedShape],
    input: &ShapeText,
    library: &Library,
) -> Result<()> {
    let new_shapes = translated.iter().map(|each| each.shape.clone());
    let known = Rc::new(library.clone().with(new_shapes));
    for TranslatedShape { shape, file_lines } in translated {
        let mistakes = logo::mistakes(&shape.source, known.clone());
        if let Some(mistake) = mistakes.into_iter().next() {
            // The lines that were added at the end count as the last that was typed.
            let line = file_lines[mistake.line.min(file_lines.len()) - 1];
            return Err(input.locate(mistake.error, line));
        }
    }
    Ok(())
}
