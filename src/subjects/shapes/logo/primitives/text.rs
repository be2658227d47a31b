//! Printing, labels and characters.

use super::colours::size;
use super::{
    ANY, Fault, Outcome, Primitive, Step, Value, World, fixed, natural, output, output_number, set,
    varied,
};
use crate::subjects::shapes::limits::Limit;

pub static ALL: &[Primitive] = &[
    varied("print pr", [0, 1, ANY], |world, inputs| {
        print(world, inputs, Brackets::Hidden, " ", "\n")
    }),
    varied("show", [0, 1, ANY], |world, inputs| {
        print(world, inputs, Brackets::Shown, " ", "\n")
    }),
    varied("type", [0, 1, ANY], |world, inputs| {
        print(world, inputs, Brackets::Hidden, "", "")
    }),
    varied("label", [1, 1, ANY], |world, inputs| {
        let text = spell(world, inputs, Brackets::Hidden, " ")?;
        world.turtle.label(text)?;
        Ok(Step::Done)
    }),
    fixed("setlabelheight", 1, |world, inputs| {
        set(&mut world.turtle.label_height, size(&inputs[0])?)
    }),
    // What was printed is a record, and there is one font.
    fixed("cleartext ct", 0, |_, _| Ok(Step::Done)),
    fixed("setfont setlabelfont", 1, |_, _| Ok(Step::Done)),
    fixed("uppercase", 1, |world, inputs| {
        recase(world, &inputs[0], str::to_uppercase)
    }),
    fixed("lowercase", 1, |world, inputs| {
        recase(world, &inputs[0], str::to_lowercase)
    }),
    fixed("char", 1, |world, inputs| {
        let character = u32::try_from(natural(&inputs[0])?)
            .ok()
            .and_then(char::from_u32);
        output(
            world.new_word(
                character
                    .ok_or_else(|| Fault::dislikes(&inputs[0], "a character's code"))?
                    .to_string(),
            )?,
        )
    }),
    fixed("ascii", 1, |world, inputs| {
        let character = world
            .text(&inputs[0])?
            .parse::<char>()
            .map_err(|_| Fault::dislikes(&inputs[0], "one character"))?;
        output_number(u32::from(character).into())
    }),
];

/// Those round a whole input. Lists inside it keep theirs.
#[derive(Clone, Copy, PartialEq)]
enum Brackets {
    Shown,
    Hidden,
}

fn spell(
    world: &mut World,
    inputs: &[Value],
    brackets: Brackets,
    between: &str,
) -> Result<String, Fault> {
    let limits = world.meter.limits;
    let (mut text, most) = (
        String::new(),
        usize::try_from(limits.ink).unwrap_or(usize::MAX),
    );
    for (index, input) in inputs.iter().enumerate() {
        text += if index > 0 { between } else { "" };
        let start = text.len();
        input.write(&mut text, most);
        if text.len() > most {
            return Err(limits.reached(Limit::Ink).into());
        }
        if brackets == Brackets::Hidden && matches!(input, Value::List(_)) {
            text.pop();
            text.remove(start);
        }
    }
    world.meter.spend(20 + 10 * text.len())?;
    Ok(text)
}

fn print(
    world: &mut World,
    inputs: &[Value],
    brackets: Brackets,
    between: &str,
    end: &str,
) -> Outcome {
    let text = spell(world, inputs, brackets, between)? + end;
    if (world.printed.len() + text.len()) as u64 > world.meter.limits.ink {
        return Err(world.meter.limits.reached(Limit::Ink).into());
    }
    world.printed.push_str(&text);
    Ok(Step::Done)
}

fn recase(world: &mut World, word: &Value, change: fn(&str) -> String) -> Outcome {
    let changed = change(&world.text(word)?);
    output(world.new_word(changed)?)
}
