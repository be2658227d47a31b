//! Running a template on each item of a list or word.
//!
//! A template is a list with slots (`[? * ?]`), a list that starts by naming its inputs (`[[x] :x * :x]`), or the name
//! of a procedure.

use std::rc::Rc;

use super::control::{begin, nothing, something};
use super::data::{items, join};
use super::{
    ANY, Fault, Outcome, Primitive, Step, Value, World, fixed, list, natural, output, truth, varied,
};
use crate::base::error::Error;
use crate::subjects::shapes::logo::code::{Code, Reading};
use crate::subjects::shapes::logo::source::Span;
use crate::subjects::shapes::logo::value::List;
use crate::subjects::shapes::logo::variables::Symbol;

pub static ALL: &[Primitive] = &[
    varied("?", [0, 0, 1], slot),
    varied("foreach", [2, 2, ANY], |world, inputs| {
        each(
            world,
            &inputs[inputs.len() - 1],
            &inputs[..inputs.len() - 1],
            Gather::Nothing,
        )
    }),
    varied("map", [2, 2, ANY], |world, inputs| {
        each(world, &inputs[0], &inputs[1..], Gather::Results)
    }),
    fixed("filter", 2, |world, inputs| {
        each(world, &inputs[0], &inputs[1..], Gather::Passed)
    }),
    fixed("reduce", 2, reduce),
    fixed("apply", 2, |world, inputs| {
        apply(world, &inputs[0], list(&inputs[1])?.clone())
    }),
    varied("invoke", [1, 2, ANY], |world, inputs| {
        apply(world, &inputs[0], inputs[1..].iter().cloned().collect())
    }),
];

struct Template {
    code: Rc<Code>,
    names: Vec<Symbol>,
}

impl Template {
    fn new(world: &mut World, template: &Value, inputs: usize) -> Result<Self, Fault> {
        let (names, body) = match template {
            Value::List(body) => match body.head().map(|first| &first.item) {
                Some(Value::List(names)) if body.len() > 1 => (names.clone(), body.rest()),
                _ => (List::default(), body.clone()),
            },
            Value::Word(_) => {
                world.make_room(inputs)?;
                let slots = (1..=inputs).map(|slot| Value::word(format!("?{slot}")));
                let call = [Value::word("("), template.clone()]
                    .into_iter()
                    .chain(slots)
                    .chain([Value::word(")")]);
                (List::default(), call.collect())
            }
            _ => {
                return Err(Fault::dislikes(
                    template,
                    "a template, such as [fd ?], or a procedure's name",
                ));
            }
        };
        if !names.is_empty() && names.len() != inputs {
            return Err(Fault::dislikes(
                template,
                "a template that names as many inputs as it is given",
            ));
        }
        let names = names
            .iter()
            .map(|name| world.symbol(name))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            code: world.compiled(&body, Reading::Instructions)?,
            names,
        })
    }

    fn run(&self, world: &mut World, slots: List) -> Outcome {
        world.make_room(slots.len() + 1)?;
        for (&name, value) in self.names.iter().zip(slots.iter()) {
            world.variables.bind_for_round(name, value.clone());
        }
        world
            .variables
            .bind_for_round(Symbol::SLOTS, Value::List(slots));
        Ok(Step::Run(Rc::clone(&self.code)))
    }
}

fn slot(world: &mut World, inputs: &[Value]) -> Outcome {
    let number = inputs.first().map_or(Ok(1), natural)?;
    let Some(Value::List(slots)) = world.variables.get(Symbol::SLOTS) else {
        return Err(Error::new(
            "? stands for an item only inside a template, as in foreach [10 20] [fd ?]",
        )
        .into());
    };
    world.meter.spend(number.min(slots.len()))?;
    let value = number
        .checked_sub(1)
        .and_then(|index| slots.iter().nth(index));
    output(
        value
            .ok_or_else(|| Error::new(format!("this template has no input {number}")))?
            .clone(),
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Gather {
    Nothing,
    Results,
    /// The items for which the template says true.
    Passed,
}

fn each(world: &mut World, template: &Value, data: &[Value], gather: Gather) -> Outcome {
    let template = Template::new(world, template, data.len())?;
    let mut lists = data
        .iter()
        .map(|data| items(world, data))
        .collect::<Result<Vec<_>, _>>()?;
    if let Some(odd) = lists.iter().position(|list| list.len() != lists[0].len()) {
        return Err(Fault::dislikes(&data[odd], "lists of the same length"));
    }
    let of_a_word = !matches!(data[0], Value::List(_) | Value::Array(_));
    let (mut newest_first, mut item, mut position) = (List::default(), None, 0);
    begin(move |world, result| {
        let kept = match (item.take(), gather) {
            (None, _) | (_, Gather::Nothing) => nothing(result).map(|()| None)?,
            (Some(_), Gather::Results) => Some(something(result)?),
            (Some(item), Gather::Passed) => truth(&something(result)?)?.then_some(item),
        };
        if let Some(kept) = kept {
            newest_first = std::mem::take(&mut newest_first).with_first(kept, Span::NOWHERE);
        }
        let slots: List = lists.iter_mut().filter_map(List::pop).collect();
        if let Some(first) = slots.head() {
            (item, position) = (Some(first.item.clone()), position + 1);
            world
                .variables
                .bind_for_round(Symbol::POSITION, Value::number(f64::from(position)));
            return template.run(world, slots);
        }
        world.make_room(newest_first.len())?;
        let mut gathered: Vec<_> = newest_first.iter().cloned().collect();
        gathered.reverse();
        match gather {
            Gather::Nothing => Ok(Step::Done),
            _ if of_a_word => join(world, &gathered),
            _ => output(Value::List(gathered.into_iter().collect())),
        }
    })
}

/// Folds from the right, as UCBLogo does.
fn reduce(world: &mut World, inputs: &[Value]) -> Outcome {
    let template = Template::new(world, &inputs[0], 2)?;
    let items = items(world, &inputs[1])?;
    world.make_room(items.len())?;
    let mut waiting = items.iter().fold(List::default(), |list, item| {
        list.with_first(item.clone(), Span::NOWHERE)
    });
    let mut last = Some(
        waiting
            .pop()
            .ok_or_else(|| Fault::dislikes(&inputs[1], "at least one item"))?,
    );
    begin(move |world, result| {
        let so_far = something(last.take().or(result))?;
        match waiting.pop() {
            Some(item) => template.run(world, List::from_iter([item, so_far])),
            None => output(so_far),
        }
    })
}

fn apply(world: &mut World, template: &Value, inputs: List) -> Outcome {
    let template = Template::new(world, template, inputs.len())?;
    let mut inputs = Some(inputs);
    begin(move |world, result| match inputs.take() {
        Some(inputs) => template.run(world, inputs),
        None => Ok(result.map_or(Step::Done, Step::Output)),
    })
}
