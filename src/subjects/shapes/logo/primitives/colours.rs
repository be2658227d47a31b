//! The pen, colours and fills.

use super::{
    Fault, Outcome, Primitive, Step, Value, World, fixed, natural, numbers, output, output_numbers,
    output_truth, set,
};
use crate::picture::{Ink, Rgb};
use crate::subjects::shapes::logo::turtle::{Colour, Nib};

/// Colour numbers count round in a byte.
const PALETTE_SIZE: f64 = 256.0;

pub static ALL: &[Primitive] = &[
    fixed("pendown pd", 0, |world, _| {
        set(&mut world.turtle.pen_down, true)
    }),
    fixed("penup pu", 0, |world, _| {
        set(&mut world.turtle.pen_down, false)
    }),
    fixed("pendownp pendown?", 0, |world, _| {
        output_truth(world.turtle.pen_down)
    }),
    fixed("penpaint ppt", 0, |world, _| lower(world, Nib::Paint)),
    fixed("penerase pe", 0, |world, _| lower(world, Nib::Erase)),
    fixed("penreverse px", 0, |world, _| lower(world, Nib::Reverse)),
    fixed("setpensize setpenwidth setwidth", 1, set_width),
    // One dialect asks with this word and another sets with it; programs that use it are of the second.
    fixed("penwidth", 1, set_width),
    fixed("pensize", 0, |world, _| {
        output_numbers(world, &[world.turtle.width; 2])
    }),
    fixed(
        "setpencolor setpc setcolor color setpencolour setcolour colour",
        1,
        |world, inputs| {
            let colour = colour(world, &inputs[0])?;
            set(&mut world.turtle.colour, colour)
        },
    ),
    fixed("pencolor pc pencolour", 0, |world, _| {
        output(world.turtle.colour.known_as.clone())
    }),
    fixed(
        "setbackground setbg setscreencolor setsc",
        1,
        set_background,
    ),
    fixed("background bg", 0, |world, _| {
        output(world.turtle.background.clone())
    }),
    fixed("setpalette", 2, set_palette),
    fixed("palette", 1, |world, inputs| {
        let Rgb(red, green, blue) = numbered(world, natural(&inputs[0])? as f64);
        output_numbers(world, &[red, green, blue].map(percent))
    }),
    fixed("setfloodcolor setfc", 1, |world, inputs| {
        let ink = colour(world, &inputs[0])?.ink;
        set(&mut world.turtle.flood_ink, Some(ink))
    }),
    fixed("fill", 0, |world, _| {
        world.turtle.flood()?;
        Ok(Step::Done)
    }),
    fixed("filled", 2, |world, inputs| {
        Ok(Step::Fill(
            world.code(&inputs[1])?,
            colour(world, &inputs[0])?.ink,
        ))
    }),
];

fn lower(world: &mut World, nib: Nib) -> Outcome {
    world.turtle.pen_down = true;
    set(&mut world.turtle.nib, nib)
}

/// A size given alone, or as the last of a width and a height.
pub fn size(value: &Value) -> Result<f64, Fault> {
    const WANTED: &str = "a size from 0 to a million";
    let size = value
        .as_number()
        .or_else(|| numbers(value, WANTED).ok().map(|[_, height]| height));
    size.filter(|size| (0.0..=1e6).contains(size))
        .ok_or_else(|| Fault::dislikes(value, WANTED))
}

fn set_width(world: &mut World, inputs: &[Value]) -> Outcome {
    set(&mut world.turtle.width, size(&inputs[0])?)
}

fn set_background(world: &mut World, inputs: &[Value]) -> Outcome {
    let Colour { ink, known_as } = colour(world, &inputs[0])?;
    if let Ink::Colour(colour) = ink {
        world.turtle.canvas.set_background(colour);
    }
    set(&mut world.turtle.background, known_as)
}

/// The first eight colours are fixed, and asking to change them does nothing.
fn set_palette(world: &mut World, inputs: &[Value]) -> Outcome {
    let number = natural(&inputs[0])? as f64 % PALETTE_SIZE;
    if let (8.0.., Ink::Colour(colour)) = (number, colour(world, &inputs[1])?.ink) {
        world.palette.insert(number as u64, colour);
    }
    Ok(Step::Done)
}

fn numbered(world: &World, number: f64) -> Rgb {
    let number = number as u64 % PALETTE_SIZE as u64;
    world
        .palette
        .get(&number)
        .copied()
        .unwrap_or_else(|| Rgb::numbered(number as usize))
}

fn percent(level: u8) -> f64 {
    f64::from(level) * 100.0 / 255.0
}

fn colour(world: &mut World, value: &Value) -> Result<Colour, Fault> {
    const WANTED: &str =
        "a colour's number, a name such as \"red, or [red green blue] from 0 to 100";
    if let Some(number) = value.as_number().filter(|&number| number >= 0.0) {
        return Ok(Colour {
            ink: Ink::Colour(numbered(world, number)),
            known_as: value.clone(),
        });
    }
    world.meter.spend(60)?;
    if let Value::Word(_) = value {
        let colour = world
            .text(value)?
            .parse()
            .map_err(|_| Fault::dislikes(value, WANTED))?;
        return Ok(Colour {
            ink: Ink::Colour(colour),
            known_as: value.clone(),
        });
    }
    let levels: [f64; 3] = numbers(value, WANTED)?;
    // Other dialects count to 255, which shows when a level is over 100.
    let full = if levels.iter().any(|&level| level > 100.0) {
        255.0
    } else {
        100.0
    };
    let [red, green, blue] = levels.map(|level| (level * 255.0 / full + 1e-9) as u8);
    Ok(Colour {
        ink: Ink::Colour(Rgb(red, green, blue)),
        known_as: Value::numbers(&[red, green, blue].map(percent)),
    })
}
