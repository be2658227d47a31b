//! The library's words for searching and rebuilding lists and words.

use super::lists::{but_first, first, join_words, members, put_first};
use super::outcome::{output, output_truth};
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{list, natural, number};
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::operators::equal;
use crate::subjects::shapes::rules::logo::primitive::{
    Action, Outcome, Primitive, Step, primitive,
};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::world::World;

pub static LIBRARY: &[Primitive] = &[
    primitive("remove", 2, remove),
    primitive("remdup", 1, remove_duplicates),
    primitive("member", 2, from_member_on),
    primitive("combine", 2, put_first),
    primitive("firsts", 1, |world, inputs| {
        of_each(world, &inputs[0], first)
    }),
    primitive("butfirsts bfs", 1, |world, inputs| {
        of_each(world, &inputs[0], but_first)
    }),
    primitive("rseq", 3, evenly_spaced),
    primitive("quoted", 1, |world, inputs| match &inputs[0] {
        Value::List(_) => output(inputs[0].clone()),
        word => join_words(world, &[Value::word("\""), word.clone()]),
    }),
    primitive("beforep before?", 2, |world, inputs| {
        output_truth(in_lower_case(world, &inputs[0])? < in_lower_case(world, &inputs[1])?)
    }),
    primitive("substringp substring?", 2, is_substring),
];

/// A word if the members came from one, and otherwise a list.
fn rebuilt(world: &mut World, like: &Value, members: &[Value]) -> Outcome {
    if like.is_container() {
        return output(world.new_list(members.len(), members.iter())?);
    }
    join_words(world, members)
}

/// The list from the first member that equals the value. It is empty if none does.
fn search(world: &mut World, value: &Value, mut within: List) -> Result<List, Fault> {
    while let Some(member) = within.first()
        && !equal(world, value, member)?
    {
        within = within.rest();
    }
    Ok(within)
}

fn remove(world: &mut World, inputs: &[Value]) -> Outcome {
    let mut kept = Vec::new();
    for member in members(world, &inputs[1])?.iter() {
        if !equal(world, &inputs[0], member)? {
            kept.push(member.clone());
        }
    }
    rebuilt(world, &inputs[1], &kept)
}

/// Of equal members, the last stays.
fn remove_duplicates(world: &mut World, inputs: &[Value]) -> Outcome {
    let mut kept = Vec::new();
    let mut later = members(world, &inputs[0])?;
    while let Some(member) = later.pop() {
        if search(world, &member, later.clone())?.is_empty() {
            kept.push(member);
        }
    }
    rebuilt(world, &inputs[0], &kept)
}

fn from_member_on(world: &mut World, inputs: &[Value]) -> Outcome {
    let all = members(world, &inputs[1])?;
    let rest = search(world, &inputs[0], all)?;
    if inputs[1].is_container() {
        return output(Value::List(rest));
    }
    join_words(world, &Vec::from_iter(rest.iter().cloned()))
}

fn of_each(world: &mut World, items: &Value, action: Action) -> Outcome {
    let mut results = Vec::new();
    for item in list(items)?.iter() {
        if let Step::Output(result) = action(world, std::slice::from_ref(item))? {
            results.push(result);
        }
    }
    rebuilt(world, items, &results)
}

fn evenly_spaced(world: &mut World, inputs: &[Value]) -> Outcome {
    let from = number(&inputs[0])?;
    let to = number(&inputs[1])?;
    let count = natural(&inputs[2])?;
    world.make_room(count)?;
    let step = (to - from) / count.saturating_sub(1).max(1) as f64;
    if !step.is_finite() {
        return Err(Fault::too_large());
    }
    let numbers = (0..count).map(|index| Value::number(from + step * index as f64));
    output(Value::List(numbers.collect()))
}

fn in_lower_case(world: &mut World, word: &Value) -> Result<String, Fault> {
    Ok(world.text(word)?.to_lowercase())
}

fn is_substring(world: &mut World, inputs: &[Value]) -> Outcome {
    if inputs.iter().any(Value::is_container) {
        return output_truth(false);
    }
    let part = in_lower_case(world, &inputs[0])?;
    output_truth(in_lower_case(world, &inputs[1])?.contains(&part))
}
