//! The pen, colours and fills.

use super::outcome::{output, output_numbers, output_truth, set};
use crate::picture::{Ink, Rgb};
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{as_numbers, natural, size};
use crate::subjects::shapes::rules::logo::primitive::{Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::turtle::{PenColour, PenMode};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::world::World;

const STEPS_TO_READ_A_COLOUR: usize = 60;
/// The palette's first colours can't be changed, and asking to does nothing.
const FIXED_COLOURS: u8 = 8;
const A_COLOUR: &str = "a colour's number, a name such as \"red, or [red green blue] from 0 to 100";

pub static ALL: &[Primitive] = &[
    primitive("pendown pd", 0, |world, _| {
        set(&mut world.turtle.is_pen_down, true)
    }),
    primitive("penup pu", 0, |world, _| {
        set(&mut world.turtle.is_pen_down, false)
    }),
    primitive("pendownp pendown?", 0, |world, _| {
        output_truth(world.turtle.is_pen_down)
    }),
    primitive("penpaint ppt", 0, |world, _| {
        lower_pen(world, PenMode::Paint)
    }),
    primitive("penerase pe", 0, |world, _| {
        lower_pen(world, PenMode::Erase)
    }),
    primitive("penreverse px", 0, |world, _| {
        lower_pen(world, PenMode::Reverse)
    }),
    primitive("setpensize setpenwidth setwidth", 1, set_width),
    // One dialect asks with this word and another sets with it. Real programs are of the second.
    primitive("penwidth", 1, set_width),
    primitive("pensize", 0, |world, _| {
        output_numbers(world, &[world.turtle.pen_width; 2])
    }),
    primitive("setpencolor setpc setcolor color", 1, set_colour),
    primitive("setpencolour setcolour colour", 1, set_colour),
    primitive("pencolor pc pencolour", 0, |world, _| {
        output(world.turtle.colour.known_as.clone())
    }),
    primitive(
        "setbackground setbg setscreencolor setsc",
        1,
        set_background,
    ),
    primitive("background bg", 0, |world, _| {
        output(world.turtle.background.clone())
    }),
    primitive("setpalette", 2, set_palette),
    primitive("palette", 1, palette),
    primitive("setfloodcolor setfc", 1, set_flood_colour),
    primitive("fill", 0, flood),
    primitive("filled", 2, filled),
];

fn lower_pen(world: &mut World, mode: PenMode) -> Outcome {
    world.turtle.is_pen_down = true;
    set(&mut world.turtle.pen_mode, mode)
}

fn set_width(world: &mut World, inputs: &[Value]) -> Outcome {
    set(&mut world.turtle.pen_width, size(&inputs[0])?)
}

fn set_colour(world: &mut World, inputs: &[Value]) -> Outcome {
    let colour = colour(world, &inputs[0])?;
    set(&mut world.turtle.colour, colour)
}

fn set_background(world: &mut World, inputs: &[Value]) -> Outcome {
    let colour = colour(world, &inputs[0])?;
    if let Ink::Colour(rgb) = colour.ink {
        world.turtle.canvas.set_background(rgb);
    }
    set(&mut world.turtle.background, colour.known_as)
}

fn set_palette(world: &mut World, inputs: &[Value]) -> Outcome {
    let slot = palette_slot(natural(&inputs[0])? as f64);
    let colour = colour(world, &inputs[1])?;
    if slot >= FIXED_COLOURS
        && let Ink::Colour(rgb) = colour.ink
    {
        world.palette.insert(slot, rgb);
    }
    Ok(Step::Done)
}

fn palette(world: &mut World, inputs: &[Value]) -> Outcome {
    let rgb = numbered_colour(world, natural(&inputs[0])? as f64);
    output_numbers(world, &percentages(rgb))
}

fn set_flood_colour(world: &mut World, inputs: &[Value]) -> Outcome {
    let ink = colour(world, &inputs[0])?.ink;
    set(&mut world.turtle.flood_ink, Some(ink))
}

fn flood(world: &mut World, _: &[Value]) -> Outcome {
    world.turtle.flood()?;
    Ok(Step::Done)
}

fn filled(world: &mut World, inputs: &[Value]) -> Outcome {
    let outline = world.code(&inputs[1])?;
    let ink = colour(world, &inputs[0])?.ink;
    Ok(Step::Fill(outline, ink))
}

/// A colour's number loses its fraction, and counts round in a byte.
fn palette_slot(number: f64) -> u8 {
    number as u64 as u8
}

fn numbered_colour(world: &World, number: f64) -> Rgb {
    let slot = palette_slot(number);
    match world.palette.get(&slot) {
        Some(&changed) => changed,
        None => Rgb::numbered(slot.into()),
    }
}

fn percentages(Rgb(red, green, blue): Rgb) -> [f64; 3] {
    [red, green, blue].map(|level| f64::from(level) * 100.0 / 255.0)
}

fn colour(world: &mut World, value: &Value) -> Result<PenColour, Fault> {
    if let Some(number @ 0.0..) = value.as_number() {
        return Ok(PenColour {
            ink: Ink::Colour(numbered_colour(world, number)),
            known_as: value.clone(),
        });
    }

    world.meter.spend(STEPS_TO_READ_A_COLOUR)?;
    if let Value::Word(_) = value
        && let Ok(named) = world.text(value)?.parse()
    {
        return Ok(PenColour {
            ink: Ink::Colour(named),
            known_as: value.clone(),
        });
    }

    let Some(levels) = as_numbers(value) else {
        return Err(Fault::bad_input(value, A_COLOUR));
    };
    let mixed = mix(levels);
    Ok(PenColour {
        ink: Ink::Colour(mixed),
        known_as: Value::list_of_numbers(&percentages(mixed)),
    })
}

/// Levels count to 100. Other dialects count to 255, which shows when a level is over 100.
fn mix(levels: [f64; 3]) -> Rgb {
    // Without this, a percentage from `pencolor` could be cut to the level below its own.
    const ROUNDING_SLACK: f64 = 1e-9;
    let counts_to_255 = levels.iter().any(|&level| level > 100.0);
    let full = if counts_to_255 { 255.0 } else { 100.0 };
    let [red, green, blue] = levels.map(|level| (level * 255.0 / full + ROUNDING_SLACK) as u8);
    Rgb(red, green, blue)
}
