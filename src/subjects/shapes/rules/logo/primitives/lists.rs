//! Lists and words. Most of these take either, and treat a word as a list of its characters.

use rand::RngExt;

use super::outcome::{output, output_number, output_truth};
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::whole;
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::operators::equal;
use crate::subjects::shapes::rules::logo::primitive::{Arity, Outcome, Primitive, primitive};
use crate::subjects::shapes::rules::logo::value::{Value, Word};
use crate::subjects::shapes::rules::logo::world::World;

/// A character of a word becomes a word of its own and a link.
const ITEMS_IN_A_MEMBER: usize = 2;

pub static ALL: &[Primitive] = &[
    primitive("list", 2, make_list).in_parentheses(0, Arity::ANY),
    primitive("sentence se", 2, sentence).in_parentheses(0, Arity::ANY),
    primitive("word", 2, join_words).in_parentheses(0, Arity::ANY),
    primitive("fput", 2, put_first),
    primitive("lput", 2, put_last),
    primitive("first", 1, first),
    primitive("last", 1, last),
    primitive("pick", 1, pick),
    primitive("item", 2, item),
    primitive("butfirst bf", 1, but_first),
    primitive("butlast bl", 1, but_last),
    primitive("reverse", 1, reverse),
    primitive("iseq", 2, sequence),
    primitive("count", 1, |world, inputs| {
        output_number(count(world, &inputs[0])? as f64)
    }),
    primitive("emptyp empty?", 1, |_, inputs| {
        output_truth(is_empty(&inputs[0]))
    }),
    primitive("equalp equal?", 2, |world, inputs| {
        output_truth(equal(world, &inputs[0], &inputs[1])?)
    }),
    primitive("notequalp notequal?", 2, |world, inputs| {
        output_truth(!equal(world, &inputs[0], &inputs[1])?)
    }),
    primitive("memberp member?", 2, is_member),
    primitive("numberp number?", 1, |_, inputs| {
        output_truth(inputs[0].as_number().is_some())
    }),
    primitive("wordp word?", 1, |_, inputs| {
        output_truth(!inputs[0].is_container())
    }),
    primitive("listp list?", 1, |_, inputs| {
        output_truth(inputs[0].is_list())
    }),
];

fn make_list(world: &mut World, inputs: &[Value]) -> Outcome {
    output(world.new_list(inputs.len(), inputs.iter())?)
}

/// The last list is shared, not copied, and words keep the places where they were typed.
pub fn sentence(world: &mut World, inputs: &[Value]) -> Outcome {
    let (before, mut sentence) = match inputs {
        [before @ .., Value::List(last)] => (before, last.clone()),
        _ => (inputs, List::default()),
    };
    for input in before.iter().rev() {
        if let Value::List(list) = input {
            let links: Vec<_> = list.links().collect();
            world.make_room(links.len() + 1)?;
            for link in links.into_iter().rev() {
                sentence.push_typed(link.item.clone(), link.span);
            }
        } else {
            world.make_room(ITEMS_IN_A_MEMBER)?;
            sentence.push(input.clone());
        }
    }
    output(Value::List(sentence))
}

pub fn join_words(world: &mut World, words: &[Value]) -> Outcome {
    let mut joined = String::new();
    for word in words {
        joined += &world.text(word)?;
        // Making the word is sure to fail by now, so it need not grow any longer.
        let items = joined.len() / Word::BYTES_IN_AN_ITEM;
        if items as u64 > world.meter.limits.list {
            break;
        }
    }
    output(world.new_word(joined)?)
}

pub fn put_first(world: &mut World, inputs: &[Value]) -> Outcome {
    let Value::List(list) = &inputs[1] else {
        return join_words(world, inputs);
    };
    world.make_room(1)?;
    let mut longer = list.clone();
    longer.push(inputs[0].clone());
    output(Value::List(longer))
}

fn put_last(world: &mut World, inputs: &[Value]) -> Outcome {
    let item = &inputs[0];
    match &inputs[1] {
        Value::List(list) => output(world.new_list(list.len() + 1, list.iter().chain([item]))?),
        word => join_words(world, &[word.clone(), item.clone()]),
    }
}

/// The items of a list or array, or the characters of a word.
pub fn members(world: &mut World, value: &Value) -> Result<List, Fault> {
    if let Value::List(list) = value {
        return Ok(list.clone());
    }
    let size = count(world, value)?;
    world.make_room(ITEMS_IN_A_MEMBER * size)?;

    if let Value::Array(array) = value {
        return Ok(array.items.borrow().iter().cloned().collect());
    }
    let text = world.text(value)?;
    Ok(text
        .chars()
        .map(|character| Value::word(character.to_string()))
        .collect())
}

pub fn count(world: &mut World, value: &Value) -> Result<usize, Fault> {
    match value {
        Value::List(list) => Ok(list.len()),
        Value::Array(array) => Ok(array.items.borrow().len()),
        word => Ok(world.text(word)?.chars().count()),
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::List(list) => list.is_empty(),
        Value::Word(word) => word.text.is_empty(),
        _ => false,
    }
}

fn empty_input(value: &Value) -> Fault {
    Fault::bad_input(value, "a word or list that is not empty")
}

/// How many members there are, which must be at least one.
fn count_of_nonempty(world: &mut World, value: &Value) -> Result<usize, Fault> {
    match count(world, value)? {
        0 => Err(empty_input(value)),
        count => Ok(count),
    }
}

/// A member's number, as a program gives it, as an index from 0.
pub fn index_within(world: &mut World, number: &Value, within: &Value) -> Result<usize, Fault> {
    let origin = match within {
        Value::Array(array) => array.origin,
        _ => 1,
    };
    let size = count(world, within)?;
    match usize::try_from(whole(number)?.saturating_sub(origin)) {
        Ok(index) if index < size => Ok(index),
        _ => Err(Fault::bad_input(
            number,
            "the number of an item that is there",
        )),
    }
}

/// The index is known to be within the value.
fn output_member(world: &mut World, value: &Value, index: usize) -> Outcome {
    match value {
        Value::List(list) => {
            world.meter.spend(index)?;
            output(list.iter().nth(index).cloned().unwrap_or_default())
        }
        Value::Array(array) => output(array.items.borrow()[index].clone()),
        word => {
            let character: String = world.text(word)?.chars().skip(index).take(1).collect();
            output(world.new_word(character)?)
        }
    }
}

pub fn first(world: &mut World, inputs: &[Value]) -> Outcome {
    count_of_nonempty(world, &inputs[0])?;
    output_member(world, &inputs[0], 0)
}

fn last(world: &mut World, inputs: &[Value]) -> Outcome {
    let count = count_of_nonempty(world, &inputs[0])?;
    output_member(world, &inputs[0], count - 1)
}

fn pick(world: &mut World, inputs: &[Value]) -> Outcome {
    let count = count_of_nonempty(world, &inputs[0])?;
    let index = world.random.random_range(0..count);
    output_member(world, &inputs[0], index)
}

fn item(world: &mut World, inputs: &[Value]) -> Outcome {
    let index = index_within(world, &inputs[0], &inputs[1])?;
    count_of_nonempty(world, &inputs[1])?;
    output_member(world, &inputs[1], index)
}

pub fn but_first(world: &mut World, inputs: &[Value]) -> Outcome {
    match &inputs[0] {
        empty @ Value::List(list) if list.is_empty() => Err(empty_input(empty)),
        Value::List(list) => output(Value::List(list.rest())),
        word => shorten_word(world, word, WordEnd::First),
    }
}

fn but_last(world: &mut World, inputs: &[Value]) -> Outcome {
    match &inputs[0] {
        empty @ Value::List(list) if list.is_empty() => Err(empty_input(empty)),
        Value::List(list) => {
            let kept = list.iter().take(list.len() - 1);
            output(world.new_list(list.len(), kept)?)
        }
        word => shorten_word(world, word, WordEnd::Last),
    }
}

enum WordEnd {
    First,
    Last,
}

fn shorten_word(world: &mut World, word: &Value, end: WordEnd) -> Outcome {
    let text = world.text(word)?;
    let mut characters = text.chars();
    let removed = match end {
        WordEnd::First => characters.next(),
        WordEnd::Last => characters.next_back(),
    };
    if removed.is_none() {
        return Err(empty_input(word));
    }
    output(world.new_word(characters.as_str())?)
}

fn reverse(world: &mut World, inputs: &[Value]) -> Outcome {
    if let Value::List(list) = &inputs[0] {
        let items: Vec<_> = list.iter().collect();
        return output(world.new_list(items.len(), items.into_iter().rev())?);
    }
    let reversed: String = world.text(&inputs[0])?.chars().rev().collect();
    output(world.new_word(reversed)?)
}

/// The whole numbers from one input to the other, upwards or downwards.
fn sequence(world: &mut World, inputs: &[Value]) -> Outcome {
    let from = whole(&inputs[0])?;
    let to = whole(&inputs[1])?;
    let distance = from.abs_diff(to);
    world.make_room(usize::try_from(distance).unwrap_or(usize::MAX))?;

    let step = if from > to { -1.0 } else { 1.0 };
    let numbers = (0..=distance).map(|steps| Value::number(from as f64 + steps as f64 * step));
    output(Value::List(numbers.collect()))
}

fn is_member(world: &mut World, inputs: &[Value]) -> Outcome {
    for member in members(world, &inputs[1])?.iter() {
        if equal(world, &inputs[0], member)? {
            return output_truth(true);
        }
    }
    output_truth(false)
}
