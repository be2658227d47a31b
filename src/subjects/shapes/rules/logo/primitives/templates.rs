//! Running a template on each item of a list or word.

use super::cascade::cascade;
use super::lists::{join_words, members, sentence};
use super::outcome::{begin, expect_no_value, expect_value, output, pass_on};
use super::template::Template;
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{list, natural, truth};
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::primitive::{Arity, Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::variables::Symbol;
use crate::subjects::shapes::rules::logo::world::World;

pub static ALL: &[Primitive] = &[
    primitive("?", 0, slot).in_parentheses(0, 1),
    primitive("foreach", 2, foreach).in_parentheses(2, Arity::ANY),
    primitive("map", 2, map).in_parentheses(2, Arity::ANY),
    primitive("filter", 2, filter),
    primitive("reduce", 2, reduce),
    primitive("apply", 2, apply),
    primitive("invoke", 2, invoke).in_parentheses(1, Arity::ANY),
];

pub static LIBRARY: &[Primitive] = &[
    primitive("map.se", 2, |world, inputs| {
        begin_walk(world, &inputs[0], &inputs[1..], Gather::Sentence)
    })
    .in_parentheses(2, Arity::ANY),
    primitive("find", 2, |world, inputs| {
        begin_walk(world, &inputs[0], &inputs[1..], Gather::FirstThatPasses)
    }),
    primitive("crossmap", 2, cross_map).in_parentheses(2, Arity::ANY),
    primitive("cascade", 3, cascade).in_parentheses(3, Arity::ANY),
    primitive("cascade.2", 5, cascade).in_parentheses(3, Arity::ANY),
    primitive("?rest", 0, |world, _| {
        match world.variables.get(Symbol::REST) {
            Some(rest) => output(rest.clone()),
            None => Err(Fault::new(
                "?rest works only inside a template that goes through a list",
            )),
        }
    }),
];

/// `?` is the first input to the running template, and `?2` the second.
fn slot(world: &mut World, inputs: &[Value]) -> Outcome {
    let number = match inputs.first() {
        Some(number) => natural(number)?,
        None => 1,
    };
    let Some(Value::List(slots)) = world.variables.get(Symbol::SLOTS) else {
        let cause = "? stands for an item only inside a template, as in foreach [10 20] [fd ?]";
        return Err(Fault::new(cause));
    };
    world.meter.spend(number.min(slots.len()))?;

    if let Some(index) = number.checked_sub(1)
        && let Some(value) = slots.iter().nth(index)
    {
        return output(value.clone());
    }
    Err(Fault::new(format!("this template has no input {number}")))
}

fn foreach(world: &mut World, inputs: &[Value]) -> Outcome {
    let last = inputs.len() - 1;
    begin_walk(world, &inputs[last], &inputs[..last], Gather::Nothing)
}

fn map(world: &mut World, inputs: &[Value]) -> Outcome {
    begin_walk(world, &inputs[0], &inputs[1..], Gather::Results)
}

fn filter(world: &mut World, inputs: &[Value]) -> Outcome {
    begin_walk(world, &inputs[0], &inputs[1..], Gather::ItemsThatPass)
}

#[derive(Clone, Copy, PartialEq)]
enum Gather {
    Nothing,
    Results,
    /// The results, joined as by `sentence`.
    Sentence,
    ItemsThatPass,
    FirstThatPasses,
}

/// A task that runs a template on the first items of some lists, then on the second, and so on.
struct Walk {
    template: Template,
    /// What is left of each list.
    lists: Vec<List>,
    gather: Gather,
    /// Walking through a word gives a word.
    gives_a_word: bool,
    /// The first list's item in the round that is running.
    item: Option<Value>,
    position: u32,
    gathered_newest_first: List,
}

fn begin_walk(world: &mut World, template: &Value, data: &[Value], gather: Gather) -> Outcome {
    let template = Template::new(world, template, data.len())?;
    let mut lists = Vec::with_capacity(data.len());
    for value in data {
        lists.push(members(world, value)?);
    }
    if let Some(odd) = lists.iter().position(|list| list.len() != lists[0].len()) {
        return Err(Fault::bad_input(&data[odd], "lists of the same length"));
    }

    let mut walk = Walk {
        template,
        lists,
        gather,
        gives_a_word: !data[0].is_container(),
        item: None,
        position: 0,
        gathered_newest_first: List::default(),
    };
    begin(move |world, result| {
        walk.end_round(result)?;
        walk.begin_round(world)
    })
}

impl Walk {
    fn end_round(&mut self, result: Option<Value>) -> Result<(), Fault> {
        let Some(item) = self.item.take() else {
            return Ok(());
        };
        match self.gather {
            Gather::Nothing => expect_no_value(result)?,
            Gather::Results | Gather::Sentence => {
                self.gathered_newest_first.push(expect_value(result)?)
            }
            Gather::ItemsThatPass | Gather::FirstThatPasses => {
                if truth(&expect_value(result)?)? {
                    self.gathered_newest_first.push(item);
                }
            }
        }
        Ok(())
    }

    fn begin_round(&mut self, world: &mut World) -> Outcome {
        if self.gather == Gather::FirstThatPasses
            && let Some(found) = self.gathered_newest_first.pop()
        {
            return output(found);
        }
        let inputs: List = self.lists.iter_mut().filter_map(List::pop).collect();
        let Some(item) = inputs.first() else {
            return self.finish(world);
        };
        self.item = Some(item.clone());
        self.position += 1;

        let position = Value::number(self.position.into());
        world.variables.bind_for_round(Symbol::POSITION, position);
        let rest = Value::List(self.lists[0].clone());
        world.variables.bind_for_round(Symbol::REST, rest);
        self.template.run(world, inputs)
    }

    fn finish(&self, world: &mut World) -> Outcome {
        world.make_room(self.gathered_newest_first.len())?;
        if self.gather == Gather::Nothing {
            return Ok(Step::Done);
        }

        let mut gathered: Vec<_> = self.gathered_newest_first.iter().cloned().collect();
        gathered.reverse();
        match self.gather {
            Gather::Sentence => sentence(world, &gathered),
            Gather::Results | Gather::ItemsThatPass if self.gives_a_word => {
                join_words(world, &gathered)
            }
            _ => output(Value::List(gathered.into_iter().collect())),
        }
    }
}

/// Maps every way of taking one item from each list. The lists may come together in one.
fn cross_map(world: &mut World, inputs: &[Value]) -> Outcome {
    let data: Vec<Value> = match &inputs[1..] {
        [together] => list(together)?.iter().cloned().collect(),
        apart => apart.to_vec(),
    };
    if data.is_empty() {
        return Err(Fault::bad_input(&inputs[1], "at least one list"));
    }
    let mut lists = Vec::new();
    let mut ways: usize = 1;
    for value in &data {
        let items = members(world, value)?;
        ways = ways.saturating_mul(items.len());
        lists.push(items);
    }

    // Each list is spread out to have an item for every way, and the last changes fastest.
    let mut columns = Vec::new();
    let mut repeats = ways;
    for items in &lists {
        world.make_room(ways)?;
        repeats /= items.len().max(1);
        let items: Vec<&Value> = items.iter().collect();
        let column = (0..ways).map(|way| items[way / repeats % items.len()].clone());
        columns.push(Value::List(column.collect()));
    }
    begin_walk(world, &inputs[0], &columns, Gather::Results)
}

/// Folds from the right, as UCBLogo does.
fn reduce(world: &mut World, inputs: &[Value]) -> Outcome {
    let template = Template::new(world, &inputs[0], 2)?;
    let items = members(world, &inputs[1])?;
    world.make_room(items.len())?;

    let mut last_first = List::default();
    for item in items.iter() {
        last_first.push(item.clone());
    }
    let mut start = last_first.pop();
    if start.is_none() {
        return Err(Fault::bad_input(&inputs[1], "at least one item"));
    }

    begin(move |world, result| {
        let so_far = match start.take() {
            Some(last_item) => last_item,
            None => expect_value(result)?,
        };
        match last_first.pop() {
            Some(item) => template.run(world, List::from_iter([item, so_far])),
            None => output(so_far),
        }
    })
}

fn apply(world: &mut World, inputs: &[Value]) -> Outcome {
    run_once(world, &inputs[0], list(&inputs[1])?.clone())
}

fn invoke(world: &mut World, inputs: &[Value]) -> Outcome {
    run_once(world, &inputs[0], inputs[1..].iter().cloned().collect())
}

fn run_once(world: &mut World, template: &Value, inputs: List) -> Outcome {
    let template = Template::new(world, template, inputs.len())?;
    let mut unused_inputs = Some(inputs);
    begin(move |world, result| match unused_inputs.take() {
        Some(inputs) => template.run(world, inputs),
        None => pass_on(result),
    })
}
