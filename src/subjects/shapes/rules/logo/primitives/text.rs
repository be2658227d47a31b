//! Printing, labels and characters.

use super::outcome::{do_nothing, output, output_number, set};
use crate::subjects::shapes::rules::limits::RunLimit;
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{natural, number, size};
use crate::subjects::shapes::rules::logo::primitive::{Arity, Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::world::World;

const STEPS_TO_BEGIN_WRITING: usize = 20;
const STEPS_TO_WRITE_A_BYTE: usize = 10;

pub static ALL: &[Primitive] = &[
    primitive("print pr", 1, print).in_parentheses(0, Arity::ANY),
    primitive("show", 1, show).in_parentheses(0, Arity::ANY),
    primitive("type", 1, type_out).in_parentheses(0, Arity::ANY),
    primitive("label", 1, label).in_parentheses(1, Arity::ANY),
    primitive("setlabelheight", 1, set_label_height),
    // What was printed is kept as a record, and there is only one font.
    primitive("cleartext ct", 0, do_nothing),
    primitive("setfont setlabelfont", 1, do_nothing),
    primitive("uppercase", 1, |world, inputs| {
        change_case(world, &inputs[0], str::to_uppercase)
    }),
    primitive("lowercase", 1, |world, inputs| {
        change_case(world, &inputs[0], str::to_lowercase)
    }),
    primitive("char", 1, character_of_code),
    primitive("ascii", 1, code_of_character),
];

pub static LIBRARY: &[Primitive] = &[primitive("form", 3, format_number)];

/// The brackets round a whole input. Lists inside it always keep theirs.
#[derive(Clone, Copy, PartialEq)]
enum OuterBrackets {
    Shown,
    Hidden,
}

fn print(world: &mut World, inputs: &[Value]) -> Outcome {
    let line = spell(world, inputs, OuterBrackets::Hidden, " ")? + "\n";
    add_to_printed(world, &line)
}

fn show(world: &mut World, inputs: &[Value]) -> Outcome {
    let line = spell(world, inputs, OuterBrackets::Shown, " ")? + "\n";
    add_to_printed(world, &line)
}

fn type_out(world: &mut World, inputs: &[Value]) -> Outcome {
    let text = spell(world, inputs, OuterBrackets::Hidden, "")?;
    add_to_printed(world, &text)
}

fn label(world: &mut World, inputs: &[Value]) -> Outcome {
    let text = spell(world, inputs, OuterBrackets::Hidden, " ")?;
    world.turtle.label(text)?;
    Ok(Step::Done)
}

fn set_label_height(world: &mut World, inputs: &[Value]) -> Outcome {
    set(&mut world.turtle.label_height, size(&inputs[0])?)
}

fn spell(
    world: &mut World,
    inputs: &[Value],
    brackets: OuterBrackets,
    separator: &str,
) -> Result<String, Fault> {
    let limits = world.meter.limits;
    let mut text = String::new();
    for (index, input) in inputs.iter().enumerate() {
        if index > 0 {
            text += separator;
        }
        let start = text.len();
        input.write(&mut text, limits.most_characters());
        if text.len() > limits.most_characters() {
            return Err(limits.reached(RunLimit::Ink).into());
        }
        if brackets == OuterBrackets::Hidden && input.is_list() {
            text.pop();
            text.remove(start);
        }
    }
    world
        .meter
        .spend(STEPS_TO_BEGIN_WRITING + STEPS_TO_WRITE_A_BYTE * text.len())?;
    Ok(text)
}

fn add_to_printed(world: &mut World, text: &str) -> Outcome {
    let limits = world.meter.limits;
    if world.printed.len() + text.len() > limits.most_characters() {
        return Err(limits.reached(RunLimit::Ink).into());
    }
    world.printed.push_str(text);
    Ok(Step::Done)
}

fn change_case(world: &mut World, word: &Value, change: fn(&str) -> String) -> Outcome {
    let changed = change(&world.text(word)?);
    output(world.new_word(changed)?)
}

fn character_of_code(world: &mut World, inputs: &[Value]) -> Outcome {
    let code = u32::try_from(natural(&inputs[0])?).ok();
    let Some(character) = code.and_then(char::from_u32) else {
        return Err(Fault::bad_input(&inputs[0], "a character's code"));
    };
    output(world.new_word(character.to_string())?)
}

fn code_of_character(world: &mut World, inputs: &[Value]) -> Outcome {
    let Ok(character) = world.text(&inputs[0])?.parse::<char>() else {
        return Err(Fault::bad_input(&inputs[0], "one character"));
    };
    output_number(u32::from(character).into())
}

/// In a width, and to a number of decimal places.
fn format_number(world: &mut World, inputs: &[Value]) -> Outcome {
    const MOST_CHARACTERS: usize = 1_000;
    let number = number(&inputs[0])?;
    let width = natural(&inputs[1])?.min(MOST_CHARACTERS);
    let places = natural(&inputs[2])?.min(MOST_CHARACTERS);
    world
        .meter
        .spend(STEPS_TO_WRITE_A_BYTE * (width + places))?;
    output(world.new_word(format!("{number:width$.places$}"))?)
}
