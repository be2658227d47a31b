//! `catch` and `throw`.

use super::outcome::output;
use crate::base::error::Error;
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::primitive::{Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::world::World;

/// So that an error's own message stays of a size to read.
const LONGEST_MESSAGE: usize = 1_000;

pub static LIBRARY: &[Primitive] = &[
    primitive("catch", 2, |world, inputs| {
        let tag = world.symbol(&inputs[0])?;
        Ok(Step::Catch(world.code(&inputs[1])?, tag))
    }),
    primitive("throw", 1, throw).in_parentheses(1, 2),
    primitive("error", 0, |world, _| {
        let caught = world.caught_error.take();
        output(caught.unwrap_or(Value::List(List::default())))
    }),
];

fn throw(world: &mut World, inputs: &[Value]) -> Outcome {
    let tag = &inputs[0];
    if tag.is_word("toplevel") || tag.is_word("system") {
        return Ok(Step::Quit);
    }
    if !tag.is_word("error") {
        return Ok(Step::Throw(world.symbol(tag)?, inputs.get(1).cloned()));
    }

    let Some(message) = inputs.get(1) else {
        return Err(Fault::Thrown(Error::new("throw \"error")));
    };
    let mut text = String::new();
    message.write(&mut text, LONGEST_MESSAGE);
    text.truncate(text.floor_char_boundary(LONGEST_MESSAGE));
    world.meter.spend(text.len())?;
    if message.is_list() {
        text = text[1..].strip_suffix(']').unwrap_or(&text[1..]).to_owned();
    }
    Err(Fault::Thrown(Error::new(text)))
}
