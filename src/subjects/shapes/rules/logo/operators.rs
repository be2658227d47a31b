//! What the infix operators work out.

use std::rc::Rc;

use super::fault::Fault;
use super::infix::Infix;
use super::inputs::number;
use super::value::Value;
use super::world::World;

const STEPS_TO_COMPARE: usize = 3;

/// The quick way, for two numbers. Gives nothing if the result is not finite.
#[inline]
pub fn operate_on_numbers(infix: Infix, left: f64, right: f64) -> Option<Value> {
    match infix {
        Infix::AtMost => Some(Value::truth(left <= right)),
        Infix::AtLeast => Some(Value::truth(left >= right)),
        Infix::Unequal => Some(Value::truth(left != right)),
        Infix::Equal => Some(Value::truth(left == right)),
        Infix::Less => Some(Value::truth(left < right)),
        Infix::Greater => Some(Value::truth(left > right)),
        Infix::Add => if_finite(left + right),
        Infix::Subtract => if_finite(left - right),
        Infix::Multiply => if_finite(left * right),
        Infix::Divide => if_finite(left / right),
    }
}

#[inline(always)]
fn if_finite(number: f64) -> Option<Value> {
    if number.is_finite() {
        Some(Value::number(number))
    } else {
        None
    }
}

/// The general way, for any two values.
pub fn operate(
    world: &mut World,
    infix: Infix,
    left: &Value,
    right: &Value,
) -> Result<Value, Fault> {
    match infix {
        Infix::Equal => return Ok(Value::truth(equal(world, left, right)?)),
        Infix::Unequal => return Ok(Value::truth(!equal(world, left, right)?)),
        _ => {}
    }

    let left_number = number(left)?;
    let right_number = number(right)?;
    match operate_on_numbers(infix, left_number, right_number) {
        Some(result) => Ok(result),
        None if right_number == 0.0 => Err(Fault::zero_divisor(right)),
        None => Err(Fault::too_large()),
    }
}

/// Numbers are compared exactly, words without regard to case, lists item by item, and arrays by
/// identity.
pub fn equal(world: &mut World, left: &Value, right: &Value) -> Result<bool, Fault> {
    // For each pair of lists that has been entered, the pairs of items still to compare.
    let mut open_lists = Vec::new();
    let mut next = Some((left, right));
    while let Some((left, right)) = next {
        world.meter.spend(STEPS_TO_COMPARE)?;
        let is_same = match (left, right) {
            (Value::List(left), Value::List(right)) => {
                open_lists.push(left.iter().zip(right.iter()));
                left.len() == right.len()
            }
            (Value::Array(left), Value::Array(right)) => Rc::ptr_eq(left, right),
            _ if left.is_container() || right.is_container() => false,
            _ => are_equal_words(world, left, right)?,
        };
        if !is_same {
            return Ok(false);
        }
        next = next_of_innermost(&mut open_lists);
    }
    Ok(true)
}

/// The next item of the last iterator that has one. Those that have run out are dropped.
fn next_of_innermost<I: Iterator>(iterators: &mut Vec<I>) -> Option<I::Item> {
    loop {
        if let Some(item) = iterators.last_mut()?.next() {
            return Some(item);
        }
        iterators.pop();
    }
}

fn are_equal_words(world: &mut World, left: &Value, right: &Value) -> Result<bool, Fault> {
    let left_number = left.as_number();
    let right_number = right.as_number();
    if left_number.is_some() || right_number.is_some() {
        return Ok(left_number == right_number);
    }

    let left = world.text(left)?;
    let right = world.text(right)?;
    let left_letters = left.chars().flat_map(char::to_lowercase);
    let right_letters = right.chars().flat_map(char::to_lowercase);
    Ok(left_letters.eq(right_letters))
}
