//! Variables, choices and loops.

use std::rc::Rc;

use super::{
    ANY, Fault, Outcome, Primitive, Step, Value, World, fixed, list, natural, number, output,
    output_truth, truth, varied,
};
use crate::base::error::Error;
use crate::subjects::shapes::logo::code::{Code, Reading};
use crate::subjects::shapes::logo::hints;
use crate::subjects::shapes::logo::machine::unused;
use crate::subjects::shapes::logo::value::List;
use crate::subjects::shapes::logo::variables::Symbol;

pub static ALL: &[Primitive] = &[
    fixed("make", 2, |world, inputs| {
        let name = world.symbol(&inputs[0])?;
        world.variables.set(name, inputs[1].clone());
        Ok(Step::Done)
    }),
    fixed("localmake", 2, |world, inputs| {
        let name = world.symbol(&inputs[0])?;
        world.variables.bind_local(name, Some(inputs[1].clone()));
        Ok(Step::Done)
    }),
    varied("local", [1, 1, ANY], local),
    fixed("thing", 1, |world, inputs| {
        let name = world.symbol(&inputs[0])?;
        output(
            world
                .variables
                .get(name)
                .ok_or_else(|| hints::no_value(world, name))?
                .clone(),
        )
    }),
    fixed("namep name?", 1, |world, inputs| {
        let name = world.symbol(&inputs[0])?;
        output_truth(world.variables.get(name).is_some())
    }),
    fixed("stop", 0, |_, _| Ok(Step::Return(None))),
    fixed("output op", 1, |_, inputs| {
        Ok(Step::Return(Some(inputs[0].clone())))
    }),
    fixed("bye", 0, |_, _| Ok(Step::Quit)),
    fixed("run", 1, |world, inputs| {
        world.code(&inputs[0]).map(Step::Run)
    }),
    fixed("ignore", 1, |_, _| Ok(Step::Done)),
    varied("if", [2, 2, 3], choose),
    fixed("ifelse", 3, choose),
    fixed("test", 1, |world, inputs| {
        let passed = truth(&inputs[0])?;
        world
            .variables
            .bind_local(Symbol::TEST, Some(Value::truth(passed)));
        Ok(Step::Done)
    }),
    fixed("iftrue ift", 1, |world, inputs| {
        if_tested(world, true, &inputs[0])
    }),
    fixed("iffalse iff", 1, |world, inputs| {
        if_tested(world, false, &inputs[0])
    }),
    fixed("true", 0, |_, _| output_truth(true)),
    fixed("false", 0, |_, _| output_truth(false)),
    fixed("not", 1, |_, inputs| {
        until_one_is(true, inputs, |found| !found)
    }),
    varied("and", [0, 2, ANY], |_, inputs| {
        until_one_is(false, inputs, |found| !found)
    }),
    varied("or", [0, 2, ANY], |_, inputs| {
        until_one_is(true, inputs, |found| found)
    }),
    fixed("repeat", 2, |world, inputs| {
        repeat(natural(&inputs[0])?, world.code(&inputs[1])?)
    }),
    fixed("forever", 1, |world, inputs| {
        repeat(usize::MAX, world.code(&inputs[0])?)
    }),
    fixed("repcount", 0, |world, _| counter(world, Symbol::REPCOUNT)),
    fixed("#", 0, |world, _| counter(world, Symbol::POSITION)),
    fixed("for", 2, count_through),
    fixed("while", 2, |world, inputs| {
        go_round(world, &inputs[0], true, &inputs[1], Next::Test)
    }),
    fixed("until", 2, |world, inputs| {
        go_round(world, &inputs[0], false, &inputs[1], Next::Test)
    }),
    fixed("do.while", 2, |world, inputs| {
        go_round(world, &inputs[1], true, &inputs[0], Next::Body)
    }),
    fixed("do.until", 2, |world, inputs| {
        go_round(world, &inputs[1], false, &inputs[0], Next::Body)
    }),
];

pub fn begin(task: impl FnMut(&mut World, Option<Value>) -> Outcome + 'static) -> Outcome {
    Ok(Step::Begin(Box::new(task)))
}

/// For the end of a list that was run only for what it does.
pub fn nothing(output: Option<Value>) -> Result<(), Fault> {
    output.map_or(Ok(()), |value| Err(unused(&value)))
}

/// For the end of a list that was run for its value.
pub fn something(output: Option<Value>) -> Result<Value, Fault> {
    output.ok_or_else(|| Error::new("a list here has to give a value, and it gave none").into())
}

fn local(world: &mut World, inputs: &[Value]) -> Outcome {
    for input in inputs {
        let names = if let Value::List(names) = input {
            names.iter().collect()
        } else {
            vec![input]
        };
        world.meter.spend(4 * names.len())?;
        for name in names {
            let name = world.symbol(name)?;
            world.variables.bind_local(name, None);
        }
    }
    Ok(Step::Done)
}

fn choose(world: &mut World, inputs: &[Value]) -> Outcome {
    fn branch(world: &mut World, condition: &Value, inputs: &[Value]) -> Outcome {
        inputs
            .get(if truth(condition)? { 1 } else { 2 })
            .map_or(Ok(Step::Done), |list| world.code(list).map(Step::Run))
    }
    if !matches!(inputs[0], Value::List(_)) {
        return branch(world, &inputs[0], inputs);
    }
    let (inputs, mut lists_run) = (inputs.to_vec(), 0);
    begin(move |world, result| {
        lists_run += 1;
        match lists_run {
            1 => world.code(&inputs[0]).map(Step::Run),
            2 => branch(world, &something(result)?, &inputs),
            _ => Ok(result.map_or(Step::Done, Step::Output)),
        }
    })
}

fn if_tested(world: &mut World, wanted: bool, instructions: &Value) -> Outcome {
    let untested = || Error::new("there has been no `test` before this");
    let passed = truth(world.variables.get(Symbol::TEST).ok_or_else(untested)?)?;
    if passed == wanted {
        world.code(instructions).map(Step::Run)
    } else {
        Ok(Step::Done)
    }
}

/// Looks for a condition with the value `sought`. One that is given as a list is run only if it is reached.
fn until_one_is(sought: bool, conditions: &[Value], answer: fn(bool) -> bool) -> Outcome {
    if !conditions
        .iter()
        .any(|condition| matches!(condition, Value::List(_)))
    {
        let found = conditions.iter().try_fold(false, |found, value| {
            Ok::<_, Fault>(found || truth(value)? == sought)
        });
        return output_truth(answer(found?));
    }
    let (mut waiting, mut running): (List, _) = (conditions.iter().cloned().collect(), false);
    begin(move |world, result| {
        let mut next = if std::mem::replace(&mut running, true) {
            Some(something(result)?)
        } else {
            waiting.pop()
        };
        while let Some(condition) = next {
            if let Value::List(_) = condition {
                return world.code(&condition).map(Step::Run);
            }
            if truth(&condition)? == sought {
                return output_truth(answer(true));
            }
            next = waiting.pop();
        }
        output_truth(answer(false))
    })
}

fn repeat(times: usize, body: Rc<Code>) -> Outcome {
    let mut round = 0;
    begin(move |world, result| {
        nothing(result)?;
        if round == times {
            return Ok(Step::Done);
        }
        round += 1;
        world
            .variables
            .bind_for_round(Symbol::REPCOUNT, Value::number(round as f64));
        world
            .variables
            .bind_for_round(Symbol::POSITION, Value::number(round as f64));
        Ok(Step::Run(Rc::clone(&body)))
    })
}

fn counter(world: &World, counter: Symbol) -> Outcome {
    output(
        world
            .variables
            .get(counter)
            .cloned()
            .unwrap_or(Value::number(-1.0)),
    )
}

/// `for`. Its bounds are expressions, and any that comes out as a list is run in turn.
fn count_through(world: &mut World, inputs: &[Value]) -> Outcome {
    let control = inputs[0].clone();
    let wrong = move || {
        Fault::dislikes(
            &control,
            "a name, a start, a limit and perhaps a step, as in [i 1 10]",
        )
    };
    let control = list(&inputs[0]).map_err(|_| wrong())?;
    let name = world.symbol(&control.head().ok_or_else(&wrong)?.item)?;
    let mut expressions = Some(world.compiled(&control.rest(), Reading::Expressions)?);
    let body = world.code(&inputs[1])?;
    let (mut unread, mut bounds, mut counting) =
        (None::<List>, Vec::new(), None::<(f64, f64, f64)>);
    begin(move |world, result| {
        if let Some(code) = expressions.take() {
            return Ok(Step::Run(code));
        }
        let (value, limit, step) = match counting {
            Some((value, limit, step)) => nothing(result).map(|()| (value + step, limit, step))?,
            None => {
                match &unread {
                    None => unread = Some(list(&something(result)?)?.clone()),
                    Some(_) => bounds.push(number(&something(result)?)?),
                }
                while let Some(bound) = unread.as_mut().and_then(List::pop) {
                    if let Value::List(_) = bound {
                        return world.code(&bound).map(Step::Run);
                    }
                    bounds.push(number(&bound)?);
                }
                match bounds[..] {
                    [start, limit] => (start, limit, if start > limit { -1.0 } else { 1.0 }),
                    [start, limit, step] => (start, limit, step),
                    _ => return Err(wrong()),
                }
            }
        };
        counting = Some((value, limit, step));
        if (value - limit) * step.signum() > 0.0 {
            return Ok(Step::Done);
        }
        world.variables.bind_for_round(name, Value::number(value));
        Ok(Step::Run(Rc::clone(&body)))
    })
}

#[derive(Clone, Copy)]
enum Next {
    Test,
    Decide,
    Body,
}

/// Runs `body` for as long as `condition` comes out as `wanted`.
fn go_round(
    world: &mut World,
    condition: &Value,
    wanted: bool,
    body: &Value,
    mut next: Next,
) -> Outcome {
    if !matches!(condition, Value::List(_)) {
        return Err(Fault::dislikes(
            condition,
            "its condition in square brackets, so that it can be tried each time",
        ));
    }
    let (condition, body) = (world.code(condition)?, world.code(body)?);
    begin(move |_, result| {
        let code;
        (code, next) = match next {
            Next::Test => nothing(result).map(|()| (&condition, Next::Decide))?,
            Next::Decide if truth(&something(result)?)? != wanted => return Ok(Step::Done),
            Next::Decide | Next::Body => (&body, Next::Test),
        };
        Ok(Step::Run(Rc::clone(code)))
    })
}
