//! Arrays, the only data that a program can change in place.

use std::rc::Rc;

use super::lists::{count, index_within};
use super::outcome::{output, output_truth};
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{natural, whole};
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

/// Every item starts as an empty list.
fn new_array(world: &mut World, inputs: &[Value]) -> Outcome {
    let size = natural(&inputs[0])?;
    let origin = match inputs.get(1) {
        Some(origin) => whole(origin)?,
        None => 1,
    };
    world.make_room(size.saturating_add(1))?;
    let items = vec![Value::List(List::default()); size];
    output(Value::array(items, origin))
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
