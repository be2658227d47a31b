//! Loops. Each is a task, which the machine asks what to run next whenever a list ends.

use std::rc::Rc;

use super::outcome::{begin, expect_no_value, expect_value, output, run_list};
use crate::subjects::shapes::rules::logo::code::{Code, ListRole};
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{list, natural, number, truth};
use crate::subjects::shapes::rules::logo::list::List;
use crate::subjects::shapes::rules::logo::primitive::{Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::variables::Symbol;
use crate::subjects::shapes::rules::logo::world::World;

/// What `repcount` and `#` give outside any loop.
const NO_ROUND: f64 = -1.0;

pub static ALL: &[Primitive] = &[
    primitive("repeat", 2, |world, inputs| {
        repeat(natural(&inputs[0])?, world.code(&inputs[1])?)
    }),
    primitive("forever", 1, |world, inputs| {
        repeat(usize::MAX, world.code(&inputs[0])?)
    }),
    primitive("repcount", 0, |world, _| {
        round_number(world, Symbol::REPCOUNT)
    }),
    primitive("#", 0, |world, _| round_number(world, Symbol::POSITION)),
    primitive("for", 2, begin_for),
    primitive("while", 2, |world, inputs| {
        test_first(world, inputs, GoOn::WhileTrue)
    }),
    primitive("until", 2, |world, inputs| {
        test_first(world, inputs, GoOn::UntilTrue)
    }),
    primitive("do.while", 2, |world, inputs| {
        body_first(world, inputs, GoOn::WhileTrue)
    }),
    primitive("do.until", 2, |world, inputs| {
        body_first(world, inputs, GoOn::UntilTrue)
    }),
];

fn repeat(times: usize, body: Rc<Code>) -> Outcome {
    let mut round = 0;
    begin(move |world, result| {
        expect_no_value(result)?;
        if round == times {
            return Ok(Step::Done);
        }
        round += 1;

        let variables = &mut world.variables;
        variables.bind_for_round(Symbol::REPCOUNT, Value::number(round as f64));
        variables.bind_for_round(Symbol::POSITION, Value::number(round as f64));
        Ok(Step::Run(Rc::clone(&body)))
    })
}

fn round_number(world: &World, counter: Symbol) -> Outcome {
    match world.variables.get(counter) {
        Some(round) => output(round.clone()),
        None => output(Value::number(NO_ROUND)),
    }
}

/// `for [i 1 10 2] [...]`. The bounds are expressions, and any that comes out as a list is run.
struct ForLoop {
    /// The first input, for messages.
    control: Value,
    variable: Symbol,
    body: Rc<Code>,
    stage: ForStage,
}

enum ForStage {
    /// With the code that makes a list of the bounds.
    Starting(Rc<Code>),
    AwaitingAllBounds,
    /// One bound came out as a list, which is being run.
    AwaitingOneBound {
        known: Vec<f64>,
        later: List,
    },
    Counting(Counter),
}

#[derive(Clone, Copy)]
struct Counter {
    value: f64,
    limit: f64,
    step: f64,
}

impl Counter {
    fn of_bounds(bounds: &[f64]) -> Option<Self> {
        let step = match *bounds {
            [start, limit] if start > limit => -1.0,
            [_, _] => 1.0,
            [_, _, step] => step,
            _ => return None,
        };
        Some(Self {
            value: bounds[0],
            limit: bounds[1],
            step,
        })
    }

    #[inline]
    fn is_past_limit(self) -> bool {
        (self.value - self.limit) * self.step.signum() > 0.0
    }
}

fn bad_control(control: &Value) -> Fault {
    Fault::bad_input(
        control,
        "a name, a start, a limit and perhaps a step, as in [i 1 10]",
    )
}

fn begin_for(world: &mut World, inputs: &[Value]) -> Outcome {
    let control = &inputs[0];
    let Value::List(name_and_bounds) = control else {
        return Err(bad_control(control));
    };
    let Some(name) = name_and_bounds.first() else {
        return Err(bad_control(control));
    };

    let variable = world.symbol(name)?;
    let bounds = world.compiled(&name_and_bounds.rest(), ListRole::Bounds)?;
    let mut task = ForLoop {
        control: control.clone(),
        variable,
        body: world.code(&inputs[1])?,
        stage: ForStage::Starting(bounds),
    };
    begin(move |world, result| task.resume(world, result))
}

impl ForLoop {
    #[inline]
    fn resume(&mut self, world: &mut World, result: Option<Value>) -> Outcome {
        match &mut self.stage {
            ForStage::Starting(bounds) => {
                let bounds = Rc::clone(bounds);
                self.stage = ForStage::AwaitingAllBounds;
                Ok(Step::Run(bounds))
            }
            ForStage::AwaitingAllBounds => {
                let bounds = list(&expect_value(result)?)?.clone();
                self.read_bounds(world, Vec::new(), bounds)
            }
            ForStage::AwaitingOneBound { known, later } => {
                let mut known = std::mem::take(known);
                let later = std::mem::take(later);
                known.push(number(&expect_value(result)?)?);
                self.read_bounds(world, known, later)
            }
            ForStage::Counting(counter) => {
                expect_no_value(result)?;
                counter.value += counter.step;
                let counter = *counter;
                self.begin_round(world, counter)
            }
        }
    }

    /// Reads bounds until one has to be run, or else begins the first round.
    fn read_bounds(&mut self, world: &mut World, mut known: Vec<f64>, mut later: List) -> Outcome {
        while let Some(bound) = later.pop() {
            if bound.is_list() {
                self.stage = ForStage::AwaitingOneBound { known, later };
                return run_list(world, &bound);
            }
            known.push(number(&bound)?);
        }

        let Some(counter) = Counter::of_bounds(&known) else {
            return Err(bad_control(&self.control));
        };
        self.stage = ForStage::Counting(counter);
        self.begin_round(world, counter)
    }

    #[inline]
    fn begin_round(&self, world: &mut World, counter: Counter) -> Outcome {
        if counter.is_past_limit() {
            return Ok(Step::Done);
        }
        world
            .variables
            .bind_for_round(self.variable, Value::number(counter.value));
        Ok(Step::Run(Rc::clone(&self.body)))
    }
}

#[derive(Clone, Copy)]
enum GoOn {
    WhileTrue,
    UntilTrue,
}

/// What a `while` or an `until` does when it is next asked.
#[derive(Clone, Copy)]
enum WhileStage {
    RunCondition,
    Decide,
    RunBody,
}

struct WhileLoop {
    condition: Rc<Code>,
    body: Rc<Code>,
    go_on: GoOn,
    stage: WhileStage,
}

/// `while [condition] [body]`
fn test_first(world: &mut World, inputs: &[Value], go_on: GoOn) -> Outcome {
    begin_while(
        world,
        &inputs[0],
        &inputs[1],
        go_on,
        WhileStage::RunCondition,
    )
}

/// `do.while [body] [condition]`
fn body_first(world: &mut World, inputs: &[Value], go_on: GoOn) -> Outcome {
    begin_while(world, &inputs[1], &inputs[0], go_on, WhileStage::RunBody)
}

fn begin_while(
    world: &mut World,
    condition: &Value,
    body: &Value,
    go_on: GoOn,
    stage: WhileStage,
) -> Outcome {
    if !condition.is_list() {
        let wanted = "its condition in square brackets, so that it can be tried each time";
        return Err(Fault::bad_input(condition, wanted));
    }
    let mut task = WhileLoop {
        condition: world.code(condition)?,
        body: world.code(body)?,
        go_on,
        stage,
    };
    begin(move |_, result| task.resume(result))
}

impl WhileLoop {
    #[inline]
    fn resume(&mut self, result: Option<Value>) -> Outcome {
        match self.stage {
            WhileStage::RunCondition => {
                expect_no_value(result)?;
                self.stage = WhileStage::Decide;
                Ok(Step::Run(Rc::clone(&self.condition)))
            }
            WhileStage::Decide => {
                let is_true = truth(&expect_value(result)?)?;
                let goes_on = match self.go_on {
                    GoOn::WhileTrue => is_true,
                    GoOn::UntilTrue => !is_true,
                };
                if goes_on {
                    self.run_body()
                } else {
                    Ok(Step::Done)
                }
            }
            WhileStage::RunBody => self.run_body(),
        }
    }

    #[inline]
    fn run_body(&mut self) -> Outcome {
        self.stage = WhileStage::RunCondition;
        Ok(Step::Run(Rc::clone(&self.body)))
    }
}
