//! Arrays, the only data that a program can change in place.

use std::rc::Rc;

use super::lists::{count, index_within, members};
use super::outcome::{output, output_truth};
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{list, natural, whole};
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::primitive::{Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::value::{Array, Value};
use crate::subjects::shapes::rules::logo::world::World;

const STEPS_TO_OPEN_A_CONTAINER: usize = 4;

pub static ALL: &[Primitive] = &[
    primitive("arrayp array?", 1, |_, inputs| {
        output_truth(matches!(inputs[0], Value::Array(_)))
    }),
    primitive("array", 1, new_array).in_parentheses(1, 2),
    primitive("setitem", 3, set_item),
];

pub static LIBRARY: &[Primitive] = &[
    primitive("listtoarray", 1, |world, inputs| {
        let items = list(&inputs[0])?;
        world.make_room(items.len() + 1)?;
        output(Value::array(
            items.iter().cloned().collect(),
            origin(inputs)?,
        ))
    })
    .in_parentheses(1, 2),
    primitive("arraytolist", 1, |world, inputs| match &inputs[0] {
        Value::Array(_) => output(Value::List(members(world, &inputs[0])?)),
        other => Err(Fault::bad_input(other, "an array")),
    }),
    primitive("mdarray", 1, |world, inputs| {
        output(nested_arrays(
            world,
            &dimensions(&inputs[0])?,
            origin(inputs)?,
        )?)
    })
    .in_parentheses(1, 2),
    primitive("mditem", 2, |world, inputs| {
        output(nested_item(world, &dimensions(&inputs[0])?, &inputs[1])?)
    }),
    primitive("mdsetitem", 3, |world, inputs| {
        let mut path = dimensions(&inputs[0])?;
        let last = path.pop().unwrap_or_default();
        let array = nested_item(world, &path, &inputs[1])?;
        set_item(world, &[last, array, inputs[2].clone()])
    }),
];

/// The second input, if there is one.
fn origin(inputs: &[Value]) -> Result<i64, Fault> {
    inputs.get(1).map_or(Ok(1), whole)
}

/// A size, or an index, for each dimension.
fn dimensions(value: &Value) -> Result<Vec<Value>, Fault> {
    const MOST: usize = 20;
    let numbers = list(value)?;
    if !(1..=MOST).contains(&numbers.len()) {
        return Err(Fault::bad_input(value, "a list of 1 to 20 whole numbers"));
    }
    Ok(numbers.iter().cloned().collect())
}

fn nested_arrays(world: &mut World, sizes: &[Value], origin: i64) -> Result<Value, Fault> {
    let Some((size, inner_sizes)) = sizes.split_first() else {
        return Ok(Value::List(List::default()));
    };
    let size = natural(size)?;
    world.make_room(size.saturating_add(1))?;
    let items = (0..size).map(|_| nested_arrays(world, inner_sizes, origin));
    Ok(Value::array(items.collect::<Result<_, _>>()?, origin))
}

fn nested_item(world: &mut World, path: &[Value], outermost: &Value) -> Result<Value, Fault> {
    let mut found = outermost.clone();
    for number in path {
        let Value::Array(array) = &found else {
            return Err(Fault::bad_input(&found, "an array"));
        };
        let index = index_within(world, number, &found)?;
        let item = array.items.borrow()[index].clone();
        found = item;
    }
    Ok(found)
}

/// Every item starts as an empty list.
fn new_array(world: &mut World, inputs: &[Value]) -> Outcome {
    output(nested_arrays(world, &inputs[..1], origin(inputs)?)?)
}

fn set_item(world: &mut World, inputs: &[Value]) -> Outcome {
    let Value::Array(array) = &inputs[1] else {
        return Err(Fault::bad_input(&inputs[1], "an array"));
    };
    let index = index_within(world, &inputs[0], &inputs[1])?;

    // An array that held itself could never be printed or freed.
    let item = &inputs[2];
    if holds_array(world, item, array)? {
        return Err(Fault::bad_input(
            item,
            "something that doesn't hold the array itself",
        ));
    }
    array.items.borrow_mut()[index] = item.clone();
    Ok(Step::Done)
}

/// Whether a value is the array, or has it inside at any depth.
fn holds_array(world: &mut World, value: &Value, array: &Rc<Array>) -> Result<bool, Fault> {
    if !value.is_container() {
        return Ok(false);
    }
    let mut unopened = vec![value.clone()];
    while let Some(container) = unopened.pop() {
        let size = count(world, &container)?;
        world.meter.spend(STEPS_TO_OPEN_A_CONTAINER + size)?;
        match container {
            Value::Array(inner) if Rc::ptr_eq(&inner, array) => return Ok(true),
            Value::Array(inner) => add_containers(inner.items.borrow().iter(), &mut unopened),
            Value::List(list) => add_containers(list.iter(), &mut unopened),
            _ => {}
        }
    }
    Ok(false)
}

fn add_containers<'a>(items: impl Iterator<Item = &'a Value>, containers: &mut Vec<Value>) {
    for item in items {
        if item.is_container() {
            containers.push(item.clone());
        }
    }
}
