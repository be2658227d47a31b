//! Short ways for a primitive to end.

use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::primitive::{Outcome, Step};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::world::World;

#[inline]
pub fn output(value: Value) -> Outcome {
    Ok(Step::Output(value))
}

#[inline]
pub fn output_number(number: f64) -> Outcome {
    if !number.is_finite() {
        return Err(Fault::too_large());
    }
    output(Value::number(number))
}

#[inline]
pub fn output_truth(truth: bool) -> Outcome {
    output(Value::truth(truth))
}

pub fn output_numbers(world: &mut World, numbers: &[f64]) -> Outcome {
    world.make_room(numbers.len() + 1)?;
    output(Value::list_of_numbers(numbers))
}

/// Changes a setting.
#[inline]
pub fn set<T>(setting: &mut T, value: T) -> Outcome {
    *setting = value;
    Ok(Step::Done)
}

pub fn do_nothing(_: &mut World, _: &[Value]) -> Outcome {
    Ok(Step::Done)
}

/// Asks the machine to run a list.
#[inline]
pub fn run_list(world: &mut World, instructions: &Value) -> Outcome {
    Ok(Step::Run(world.code(instructions)?))
}

/// Asks the machine to begin a task.
pub fn begin(task: impl FnMut(&mut World, Option<Value>) -> Outcome + 'static) -> Outcome {
    Ok(Step::Begin(Box::new(task)))
}

/// Ends a task with the output of its last list, if that had one.
pub fn pass_on(result: Option<Value>) -> Outcome {
    match result {
        Some(value) => output(value),
        None => Ok(Step::Done),
    }
}

/// For the end of a list that was run only for what it does.
#[inline]
pub fn expect_no_value(result: Option<Value>) -> Result<(), Fault> {
    match result {
        Some(value) => Err(Fault::unused(&value)),
        None => Ok(()),
    }
}

/// For the end of a list that was run for its value.
#[inline]
pub fn expect_value(result: Option<Value>) -> Result<Value, Fault> {
    result.ok_or_else(|| Fault::new("a list here has to give a value, and it gave none"))
}
