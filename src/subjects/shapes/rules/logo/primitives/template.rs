//! A template: a list with slots (`[? * ?]`), a list that starts by naming its inputs
//! (`[[x] :x * :x]`), or the name of a procedure.

use std::rc::Rc;

use crate::subjects::shapes::rules::logo::code::{Code, ListRole};
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::primitive::{Outcome, Step};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::variables::Symbol;
use crate::subjects::shapes::rules::logo::world::World;

pub struct Template {
    code: Rc<Code>,
    /// Empty if it names no inputs.
    input_names: Vec<Symbol>,
}

impl Template {
    pub fn new(world: &mut World, template: &Value, input_count: usize) -> Result<Self, Fault> {
        let (names, body) = match template {
            Value::List(list) => split_off_names(list),
            Value::Word(_) => {
                world.make_room(input_count)?;
                (List::default(), call_with_slots(template, input_count))
            }
            _ => {
                let wanted = "a template, such as [fd ?], or a procedure's name";
                return Err(Fault::bad_input(template, wanted));
            }
        };
        if !names.is_empty() && names.len() != input_count {
            let wanted = "a template that names as many inputs as it is given";
            return Err(Fault::bad_input(template, wanted));
        }

        let mut input_names = Vec::new();
        for name in names.iter() {
            input_names.push(world.symbol(name)?);
        }
        let code = world.compiled(&body, ListRole::Instructions)?;
        Ok(Self { code, input_names })
    }

    pub fn run(&self, world: &mut World, inputs: List) -> Outcome {
        world.make_room(inputs.len() + 1)?;
        for (&name, value) in self.input_names.iter().zip(inputs.iter()) {
            world.variables.bind_for_round(name, value.clone());
        }
        world
            .variables
            .bind_for_round(Symbol::SLOTS, Value::List(inputs));
        Ok(Step::Run(Rc::clone(&self.code)))
    }
}

/// The names of a template's inputs, if it has any, and its instructions.
fn split_off_names(template: &List) -> (List, List) {
    match template.first() {
        Some(Value::List(names)) if template.len() > 1 => (names.clone(), template.rest()),
        _ => (List::default(), template.clone()),
    }
}

/// As in `( sum ?1 ?2 )`.
fn call_with_slots(procedure: &Value, slot_count: usize) -> List {
    let mut call = vec![Value::word("("), procedure.clone()];
    for slot in 1..=slot_count {
        call.push(Value::word(format!("?{slot}")));
    }
    call.push(Value::word(")"));
    call.into_iter().collect()
}
