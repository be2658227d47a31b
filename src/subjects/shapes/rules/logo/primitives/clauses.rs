//! Choosing among many clauses, and running a list that may or may not output.

use super::lists::members;
use super::outcome::{begin, expect_value, output};
use crate::subjects::shapes::rules::logo::code::ListRole;
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{list, truth};
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::operators::equal;
use crate::subjects::shapes::rules::logo::primitive::{Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::world::World;

pub static LIBRARY: &[Primitive] = &[
    primitive("case", 2, case),
    primitive("cond", 1, cond),
    primitive("runresult", 1, run_for_result),
];

/// A clause's test, and its instructions.
fn parts_of(clause: &Value) -> Result<(&Value, List), Fault> {
    if let Value::List(parts) = clause
        && let Some(test) = parts.first()
    {
        return Ok((test, parts.rest()));
    }
    let wanted = "clauses that each start with a test or with else, as in [[1 2] fd 10]";
    Err(Fault::bad_input(clause, wanted))
}

fn case(world: &mut World, inputs: &[Value]) -> Outcome {
    for clause in list(&inputs[1])?.iter() {
        world.meter.spend(1)?;
        let (choices, instructions) = parts_of(clause)?;
        if choices.is_word("else") || is_among(world, &inputs[0], choices)? {
            return Ok(Step::Run(
                world.compiled(&instructions, ListRole::Instructions)?,
            ));
        }
    }
    Ok(Step::Done)
}

fn is_among(world: &mut World, value: &Value, choices: &Value) -> Result<bool, Fault> {
    for choice in members(world, choices)?.iter() {
        if equal(world, value, choice)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn cond(_: &mut World, inputs: &[Value]) -> Outcome {
    let mut untried = list(&inputs[0])?.clone();
    // Of the clause whose test is running.
    let mut waiting: Option<List> = None;
    begin(move |world, result| {
        if let Some(instructions) = waiting.take()
            && truth(&expect_value(result)?)?
        {
            return run_last(world, &instructions);
        }
        let Some(clause) = untried.pop() else {
            return Ok(Step::Done);
        };
        let (test, instructions) = parts_of(&clause)?;
        if test.is_word("else") {
            return run_last(world, &instructions);
        }
        waiting = Some(instructions);
        Ok(Step::Run(world.code(test)?))
    })
}

fn run_last(world: &mut World, instructions: &List) -> Outcome {
    Ok(Step::RunLast(
        world.compiled(instructions, ListRole::Instructions)?,
    ))
}

/// Gives a list of the output, which is empty if there was none.
fn run_for_result(world: &mut World, inputs: &[Value]) -> Outcome {
    let mut not_yet_run = Some(world.code(&inputs[0])?);
    begin(move |world, result| match not_yet_run.take() {
        Some(code) => Ok(Step::Run(code)),
        None => output(world.new_list(1, result.iter())?),
    })
}
