//! Stacks and queues, which are lists in variables, and property lists.

use super::outcome::{output, output_truth};
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::hints;
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::primitive::{Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::variables::Symbol;
use crate::subjects::shapes::rules::logo::world::World;

pub static LIBRARY: &[Primitive] = &[
    primitive("push", 2, push),
    primitive("pop", 1, take_first),
    primitive("queue", 2, queue),
    primitive("dequeue", 1, take_first),
    primitive("pprop", 3, put_property),
    primitive("gprop", 2, get_property),
    primitive("remprop", 2, remove_property),
    primitive("plist", 1, list_properties),
    primitive("plistp plist?", 1, |world, inputs| {
        let owner = world.symbol(&inputs[0])?;
        output_truth(world.properties.count(owner) > 0)
    }),
];

/// The variable that an input names, and the list in it.
fn named_list(world: &mut World, name: &Value) -> Result<(Symbol, List), Fault> {
    let variable = world.symbol(name)?;
    match world.variables.get(variable) {
        Some(Value::List(list)) => Ok((variable, list.clone())),
        Some(_) => Err(Fault::bad_input(
            name,
            "the name of a variable that holds a list",
        )),
        None => Err(hints::no_value(world, variable).into()),
    }
}

fn push(world: &mut World, inputs: &[Value]) -> Outcome {
    let (variable, mut stack) = named_list(world, &inputs[0])?;
    world.make_room(1)?;
    stack.push(inputs[1].clone());
    world.variables.set(variable, Value::List(stack));
    Ok(Step::Done)
}

fn queue(world: &mut World, inputs: &[Value]) -> Outcome {
    let (variable, queue) = named_list(world, &inputs[0])?;
    let longer = world.new_list(queue.len() + 1, queue.iter().chain([&inputs[1]]))?;
    world.variables.set(variable, longer);
    Ok(Step::Done)
}

fn take_first(world: &mut World, inputs: &[Value]) -> Outcome {
    let (variable, mut list) = named_list(world, &inputs[0])?;
    let Some(first) = list.pop() else {
        return Err(Fault::bad_input(
            &inputs[0],
            "the name of a list that is not empty",
        ));
    };
    world.variables.set(variable, Value::List(list));
    output(first)
}

fn owner_and_key(world: &mut World, inputs: &[Value]) -> Result<(Symbol, Symbol), Fault> {
    Ok((world.symbol(&inputs[0])?, world.symbol(&inputs[1])?))
}

fn put_property(world: &mut World, inputs: &[Value]) -> Outcome {
    let (owner, key) = owner_and_key(world, inputs)?;
    world.make_room(1)?;
    world
        .properties
        .put(owner, key, inputs[1].clone(), inputs[2].clone());
    Ok(Step::Done)
}

/// One that is not there is an empty list.
fn get_property(world: &mut World, inputs: &[Value]) -> Outcome {
    let (owner, key) = owner_and_key(world, inputs)?;
    let found = world.properties.get(owner, key).cloned();
    output(found.unwrap_or(Value::List(List::default())))
}

fn remove_property(world: &mut World, inputs: &[Value]) -> Outcome {
    let (owner, key) = owner_and_key(world, inputs)?;
    world.properties.remove(owner, key);
    Ok(Step::Done)
}

fn list_properties(world: &mut World, inputs: &[Value]) -> Outcome {
    let owner = world.symbol(&inputs[0])?;
    world.make_room(2 * world.properties.count(owner) + 1)?;
    output(Value::List(world.properties.names_and_values(owner)))
}
