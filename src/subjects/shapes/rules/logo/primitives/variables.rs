//! Making and reading variables.

use super::outcome::{do_nothing, output, output_truth};
use crate::subjects::shapes::rules::logo::hints;
use crate::subjects::shapes::rules::logo::primitive::{Arity, Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::world::World;

const STEPS_FOR_A_LOCAL: usize = 4;

pub static ALL: &[Primitive] = &[
    primitive("make", 2, make),
    primitive("localmake", 2, make_local),
    primitive("local", 1, declare_locals).in_parentheses(1, Arity::ANY),
    primitive("thing", 1, value_of),
    primitive("namep name?", 1, has_value),
];

pub static LIBRARY: &[Primitive] = &[
    // A variable is global unless it is made local, so there is nothing to declare.
    primitive("global", 1, do_nothing).in_parentheses(1, Arity::ANY),
    primitive("name", 2, |world, inputs| {
        make(world, &[inputs[1].clone(), inputs[0].clone()])
    }),
];

fn make(world: &mut World, inputs: &[Value]) -> Outcome {
    let name = world.symbol(&inputs[0])?;
    world.variables.set(name, inputs[1].clone());
    Ok(Step::Done)
}

fn make_local(world: &mut World, inputs: &[Value]) -> Outcome {
    let name = world.symbol(&inputs[0])?;
    world.variables.bind_local(name, Some(inputs[1].clone()));
    Ok(Step::Done)
}

/// Each input is a name or a list of names.
fn declare_locals(world: &mut World, inputs: &[Value]) -> Outcome {
    for input in inputs {
        let names = match input {
            Value::List(names) => names.iter().collect(),
            name => vec![name],
        };
        world.meter.spend(STEPS_FOR_A_LOCAL * names.len())?;
        for name in names {
            let name = world.symbol(name)?;
            world.variables.bind_local(name, None);
        }
    }
    Ok(Step::Done)
}

fn value_of(world: &mut World, inputs: &[Value]) -> Outcome {
    let name = world.symbol(&inputs[0])?;
    match world.variables.get(name) {
        Some(value) => output(value.clone()),
        None => Err(hints::no_value(world, name).into()),
    }
}

fn has_value(world: &mut World, inputs: &[Value]) -> Outcome {
    let name = world.symbol(&inputs[0])?;
    output_truth(world.variables.get(name).is_some())
}
