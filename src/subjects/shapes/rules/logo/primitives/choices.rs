//! Choosing what to run, and stopping.

use super::outcome::{begin, do_nothing, expect_value, output, output_truth, run_list};
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::truth;
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::primitive::{Arity, Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::variables::Symbol;
use crate::subjects::shapes::rules::logo::world::World;

pub static ALL: &[Primitive] = &[
    primitive("stop", 0, |_, _| Ok(Step::Return(None))),
    primitive("output op", 1, |_, inputs| {
        Ok(Step::Return(Some(inputs[0].clone())))
    }),
    primitive("bye", 0, |_, _| Ok(Step::Quit)),
    primitive("run", 1, |world, inputs| run_or_give(world, &inputs[0])),
    primitive("ignore", 1, do_nothing),
    primitive("if", 2, choose).in_parentheses(2, 3),
    primitive("ifelse", 3, choose),
    primitive("test", 1, test),
    primitive("iftrue ift", 1, if_true),
    primitive("iffalse iff", 1, if_false),
    primitive("true", 0, |_, _| output_truth(true)),
    primitive("false", 0, |_, _| output_truth(false)),
    primitive("not", 1, |_, inputs| Connective::Not.of(inputs)),
    primitive("and", 2, |_, inputs| Connective::And.of(inputs)).in_parentheses(0, Arity::ANY),
    primitive("or", 2, |_, inputs| Connective::Or.of(inputs)).in_parentheses(0, Arity::ANY),
];

/// A condition that is a list has to be run first.
fn choose(world: &mut World, inputs: &[Value]) -> Outcome {
    if !inputs[0].is_list() {
        return run_branch(world, &inputs[0], &inputs[1..]);
    }

    let inputs = inputs.to_vec();
    let mut unrun_condition = Some(world.code(&inputs[0])?);
    begin(move |world, result| {
        if let Some(condition) = unrun_condition.take() {
            return Ok(Step::Run(condition));
        }
        match run_branch(world, &expect_value(result)?, &inputs[1..])? {
            Step::Run(branch) => Ok(Step::RunLast(branch)),
            other => Ok(other),
        }
    })
}

fn run_branch(world: &mut World, condition: &Value, branches: &[Value]) -> Outcome {
    let chosen = if truth(condition)? {
        branches.first()
    } else {
        branches.get(1)
    };
    match chosen {
        Some(instructions) => run_or_give(world, instructions),
        None => Ok(Step::Done),
    }
}

/// A word is run as a list of one word, so a number gives itself.
#[inline]
fn run_or_give(world: &mut World, instructions: &Value) -> Outcome {
    match instructions {
        Value::Number(_) | Value::True | Value::False => output(instructions.clone()),
        _ => run_list(world, instructions),
    }
}

fn test(world: &mut World, inputs: &[Value]) -> Outcome {
    let result = Value::truth(truth(&inputs[0])?);
    world.variables.bind_local(Symbol::TEST, Some(result));
    Ok(Step::Done)
}

fn last_test(world: &World) -> Result<bool, Fault> {
    match world.variables.get(Symbol::TEST) {
        Some(result) => truth(result),
        None => Err(Fault::new("there has been no `test` before this")),
    }
}

fn if_true(world: &mut World, inputs: &[Value]) -> Outcome {
    if last_test(world)? {
        run_list(world, &inputs[0])
    } else {
        Ok(Step::Done)
    }
}

fn if_false(world: &mut World, inputs: &[Value]) -> Outcome {
    if last_test(world)? {
        Ok(Step::Done)
    } else {
        run_list(world, &inputs[0])
    }
}

#[derive(Clone, Copy)]
enum Connective {
    Not,
    And,
    Or,
}

impl Connective {
    /// The answer, if this one condition settles it whatever the others are.
    fn settled_by(self, condition: bool) -> Option<bool> {
        match (self, condition) {
            (Self::Not, true) | (Self::And, false) => Some(false),
            (Self::Or, true) => Some(true),
            _ => None,
        }
    }

    /// The answer when no condition has settled it.
    fn unsettled(self) -> bool {
        match self {
            Self::Not | Self::And => true,
            Self::Or => false,
        }
    }

    fn of(self, conditions: &[Value]) -> Outcome {
        if conditions.iter().any(Value::is_list) {
            return self.of_lists(conditions);
        }
        for condition in conditions {
            if let Some(answer) = self.settled_by(truth(condition)?) {
                return output_truth(answer);
            }
        }
        output_truth(self.unsettled())
    }

    /// A condition that is given as a list is run only if it is reached.
    fn of_lists(self, conditions: &[Value]) -> Outcome {
        let mut untried: List = conditions.iter().cloned().collect();
        let mut has_run_a_list = false;
        begin(move |world, result| {
            let mut next = if has_run_a_list {
                Some(expect_value(result)?)
            } else {
                untried.pop()
            };
            while let Some(condition) = next {
                if condition.is_list() {
                    has_run_a_list = true;
                    return run_list(world, &condition);
                }
                if let Some(answer) = self.settled_by(truth(&condition)?) {
                    return output_truth(answer);
                }
                next = untried.pop();
            }
            output_truth(self.unsettled())
        })
    }
}
