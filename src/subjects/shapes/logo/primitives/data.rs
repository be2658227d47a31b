//! Lists, words and arrays.

use std::rc::Rc;

use rand::RngExt;

use super::{
    ANY, Fault, Outcome, Primitive, Step, Value, World, fixed, natural, output, output_number,
    output_truth, varied, whole,
};
use crate::subjects::shapes::logo::source::Span;
use crate::subjects::shapes::logo::value::{Array, List, Word};

pub const LIST: Primitive = varied("list", [0, 2, ANY], |world, inputs| {
    new_list(world, inputs.len(), inputs.iter())
});

pub static ALL: &[Primitive] = &[
    LIST,
    varied("sentence se", [0, 2, ANY], sentence),
    varied("word", [0, 2, ANY], join),
    fixed("fput", 2, put_first),
    fixed("lput", 2, |world, inputs| match &inputs[1] {
        Value::List(list) => new_list(world, list.len() + 1, list.iter().chain(&inputs[..1])),
        word => join(world, &[word.clone(), inputs[0].clone()]),
    }),
    fixed("first", 1, |world, inputs| {
        item_at(world, &inputs[0], |_, _| 0)
    }),
    fixed("last", 1, |world, inputs| {
        item_at(world, &inputs[0], |_, count| count - 1)
    }),
    fixed("pick", 1, |world, inputs| {
        item_at(world, &inputs[0], |world, count| {
            world.random.random_range(0..count)
        })
    }),
    fixed("item", 2, |world, inputs| {
        let index = index(world, &inputs[0], &inputs[1])?;
        item_at(world, &inputs[1], |_, _| index)
    }),
    fixed("butfirst bf", 1, |world, inputs| match &inputs[0] {
        Value::List(list) if !list.is_empty() => output(Value::List(list.rest())),
        word => trim(world, word, |characters| characters.next()),
    }),
    fixed("butlast bl", 1, |world, inputs| match &inputs[0] {
        Value::List(list) if !list.is_empty() => {
            new_list(world, list.len(), list.iter().take(list.len() - 1))
        }
        word => trim(world, word, |characters| characters.next_back()),
    }),
    fixed("reverse", 1, reverse),
    fixed("iseq", 2, sequence),
    fixed("count", 1, |world, inputs| {
        output_number(count(world, &inputs[0])? as f64)
    }),
    fixed("emptyp empty?", 1, |_, inputs| {
        output_truth(match &inputs[0] {
            Value::List(list) => list.is_empty(),
            Value::Word(word) => word.text.is_empty(),
            _ => false,
        })
    }),
    fixed("equalp equal?", 2, |world, inputs| {
        output_truth(equal(world, &inputs[0], &inputs[1])?)
    }),
    fixed("notequalp notequal?", 2, |world, inputs| {
        output_truth(!equal(world, &inputs[0], &inputs[1])?)
    }),
    fixed("memberp member?", 2, is_member),
    fixed("numberp number?", 1, |_, inputs| {
        output_truth(inputs[0].as_number().is_some())
    }),
    fixed("wordp word?", 1, |_, inputs| {
        output_truth(!matches!(inputs[0], Value::List(_) | Value::Array(_)))
    }),
    fixed("listp list?", 1, |_, inputs| {
        output_truth(matches!(inputs[0], Value::List(_)))
    }),
    fixed("arrayp array?", 1, |_, inputs| {
        output_truth(matches!(inputs[0], Value::Array(_)))
    }),
    varied("array", [1, 1, 2], |world, inputs| {
        let (size, origin) = (natural(&inputs[0])?, inputs.get(1).map_or(Ok(1), whole)?);
        world.make_room(size.saturating_add(1))?;
        output(Value::array(
            vec![Value::List(List::default()); size],
            origin,
        ))
    }),
    fixed("setitem", 3, set_item),
];

fn new_list<'a>(world: &mut World, size: usize, items: impl Iterator<Item = &'a Value>) -> Outcome {
    world.make_room(size + 1)?;
    output(Value::List(items.cloned().collect()))
}

fn put_first(world: &mut World, inputs: &[Value]) -> Outcome {
    let Value::List(list) = &inputs[1] else {
        return join(world, inputs);
    };
    world.make_room(1)?;
    output(Value::List(
        list.clone().with_first(inputs[0].clone(), Span::NOWHERE),
    ))
}

/// The last list is shared, not copied, and words keep the places where they were typed.
fn sentence(world: &mut World, inputs: &[Value]) -> Outcome {
    let (mut sentence, before) = match inputs {
        [before @ .., Value::List(last)] => (last.clone(), before),
        _ => (List::default(), inputs),
    };
    for input in before.iter().rev() {
        let items = match input {
            Value::List(list) => list.links().map(|link| (&link.item, link.span)).collect(),
            word => vec![(word, Span::NOWHERE)],
        };
        world.make_room(items.len() + 1)?;
        sentence = items.into_iter().rfold(sentence, |rest, (item, span)| {
            rest.with_first(item.clone(), span)
        });
    }
    output(Value::List(sentence))
}

pub fn join(world: &mut World, words: &[Value]) -> Outcome {
    let mut joined = String::new();
    for word in words {
        joined += &world.text(word)?;
        if joined.len() as u64 / Word::BYTES_IN_AN_ITEM as u64 > world.meter.limits.list {
            break;
        }
    }
    output(world.new_word(joined)?)
}

/// The members of a list or array, or the characters of a word.
pub fn items(world: &mut World, value: &Value) -> Result<List, Fault> {
    if let Value::List(list) = value {
        return Ok(list.clone());
    }
    let size = count(world, value)?;
    world.make_room(2 * size)?;
    Ok(match value {
        Value::Array(array) => array.items.borrow().iter().cloned().collect(),
        word => world
            .text(word)?
            .chars()
            .map(|character| Value::word(character.to_string()))
            .collect(),
    })
}

fn count(world: &mut World, value: &Value) -> Result<usize, Fault> {
    Ok(match value {
        Value::List(list) => list.len(),
        Value::Array(array) => array.items.borrow().len(),
        word => world.text(word)?.chars().count(),
    })
}

/// An item's number as an index from 0.
fn index(world: &mut World, number: &Value, within: &Value) -> Result<usize, Fault> {
    let origin = if let Value::Array(array) = within {
        array.origin
    } else {
        1
    };
    let size = count(world, within)?;
    let index = usize::try_from(whole(number)?.saturating_sub(origin))
        .ok()
        .filter(|&index| index < size);
    index.ok_or_else(|| Fault::dislikes(number, "the number of an item that is there"))
}

/// `choose` is given the number of items, which is at least 1.
fn item_at(
    world: &mut World,
    value: &Value,
    choose: impl FnOnce(&mut World, usize) -> usize,
) -> Outcome {
    let index = match count(world, value)? {
        0 => return Err(Fault::dislikes(value, "a word or list that is not empty")),
        count => choose(world, count),
    };
    output(match value {
        Value::List(list) => world
            .meter
            .spend(index)
            .map(|()| list.iter().nth(index).cloned().unwrap_or_default())?,
        Value::Array(array) => array.items.borrow()[index].clone(),
        word => {
            let character: String = world.text(word)?.chars().skip(index).take(1).collect();
            world.new_word(character)?
        }
    })
}

fn trim(
    world: &mut World,
    word: &Value,
    remove: fn(&mut std::str::Chars) -> Option<char>,
) -> Outcome {
    let empty = || Fault::dislikes(word, "a word or list that is not empty");
    let text = if let Value::List(_) = word {
        Err(empty())
    } else {
        world.text(word)
    }?;
    let mut characters = text.chars();
    remove(&mut characters).ok_or_else(empty)?;
    output(world.new_word(characters.as_str())?)
}

fn reverse(world: &mut World, inputs: &[Value]) -> Outcome {
    let Value::List(list) = &inputs[0] else {
        let reversed: String = world.text(&inputs[0])?.chars().rev().collect();
        return output(world.new_word(reversed)?);
    };
    new_list(
        world,
        list.len(),
        list.iter().collect::<Vec<_>>().into_iter().rev(),
    )
}

fn sequence(world: &mut World, inputs: &[Value]) -> Outcome {
    let (from, to) = (whole(&inputs[0])?, whole(&inputs[1])?);
    world.make_room(usize::try_from(from.abs_diff(to)).unwrap_or(usize::MAX))?;
    let step = if from > to { -1.0 } else { 1.0 };
    output(Value::List(
        (0..=from.abs_diff(to))
            .map(|steps| Value::number(from as f64 + steps as f64 * step))
            .collect(),
    ))
}

fn is_member(world: &mut World, inputs: &[Value]) -> Outcome {
    for item in items(world, &inputs[1])?.iter() {
        if equal(world, &inputs[0], item)? {
            return output_truth(true);
        }
    }
    output_truth(false)
}

fn set_item(world: &mut World, inputs: &[Value]) -> Outcome {
    let Value::Array(array) = &inputs[1] else {
        return Err(Fault::dislikes(&inputs[1], "an array"));
    };
    let index = index(world, &inputs[0], &inputs[1])?;
    if holds(world, &inputs[2], array)? {
        return Err(Fault::dislikes(
            &inputs[2],
            "something that doesn't hold the array itself",
        ));
    }
    array.items.borrow_mut()[index] = inputs[2].clone();
    Ok(Step::Done)
}

/// An array that held itself could never be printed or freed.
fn holds(world: &mut World, value: &Value, array: &Rc<Array>) -> Result<bool, Fault> {
    let is_container = |value: &&Value| matches!(value, Value::List(_) | Value::Array(_));
    let mut waiting: Vec<_> = Some(value)
        .filter(is_container)
        .cloned()
        .into_iter()
        .collect();
    while let Some(value) = waiting.pop() {
        let size = count(world, &value)?;
        world.meter.spend(4 + size)?;
        match value {
            Value::Array(inner) if Rc::ptr_eq(&inner, array) => return Ok(true),
            Value::Array(inner) => {
                waiting.extend(inner.items.borrow().iter().filter(is_container).cloned())
            }
            Value::List(list) => waiting.extend(list.iter().filter(is_container).cloned()),
            _ => {}
        }
    }
    Ok(false)
}

/// Numbers are compared exactly, words without regard to case, lists item by item, and arrays by identity.
pub fn equal(world: &mut World, left: &Value, right: &Value) -> Result<bool, Fault> {
    let mut waiting = Vec::new();
    let mut next = Some((left, right));
    while let Some((left, right)) = next {
        world.meter.spend(3)?;
        let same = match (left, right) {
            (Value::List(left), Value::List(right)) => {
                waiting.push(left.iter().zip(right.iter()));
                left.len() == right.len()
            }
            (Value::Array(left), Value::Array(right)) => Rc::ptr_eq(left, right),
            (Value::List(_) | Value::Array(_), _) | (_, Value::List(_) | Value::Array(_)) => false,
            _ => match (left.as_number(), right.as_number()) {
                (None, None) => {
                    let (left, right) = (world.text(left)?, world.text(right)?);
                    left.chars()
                        .flat_map(char::to_lowercase)
                        .eq(right.chars().flat_map(char::to_lowercase))
                }
                (left, right) => left == right,
            },
        };
        if !same {
            return Ok(false);
        }
        next = None;
        while next.is_none()
            && let Some(pairs) = waiting.last_mut()
        {
            next = pairs.next();
            waiting.pop_if(|_| next.is_none());
        }
    }
    Ok(true)
}
