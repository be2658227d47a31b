//! Runs compiled Logo.
//!
//! Every running procedure and list is a frame in a vector, never a Rust call, so recursion is bounded by a limit of
//! our choosing. A primitive that runs a list returns a [`Step`] that asks for it, and a loop is a [`Task`] that is
//! asked what to run next each time its list ends.

use std::rc::Rc;

use super::code::{Code, Infix, Instruction, Op, Reading, Usage};
use super::primitives::{equal, number};
use super::source::{Fault, Span};
use super::value::Value;
use super::variables::Symbol;
use super::world::World;
use super::{compile, hints};
use crate::base::error::Error;
use crate::picture::Ink;
use crate::subjects::shapes::limits::Limit;

/// Given the output of the list that it last asked for. It answers `Done`, `Output` or `Run`.
pub type Task = Box<dyn FnMut(&mut World, Option<Value>) -> Result<Step, Fault>>;

/// What a primitive has done, or wants done.
pub enum Step {
    Done,
    Output(Value),
    Run(Rc<Code>),
    Begin(Task),
    /// Run this, then fill the path that it took.
    Fill(Rc<Code>, Ink),
    /// Leave the nearest procedure.
    Return(Option<Value>),
    /// End the whole program.
    Quit,
}

/// Changing frames, and going round a loop, take about as long as this many plain instructions.
const STEPS_FOR_A_FRAME: usize = 3;
const STEPS_FOR_A_ROUND: usize = 5;

struct Frame {
    code: Rc<Code>,
    next: usize,
    /// The height of the value stack at its start.
    base: usize,
    role: Role,
}

enum Role {
    List,
    Filling,
    /// Each with the mark of its bindings.
    Procedure(usize),
    Task(usize, Task),
}

/// Why a frame's instructions stopped running.
enum Pause {
    End,
    Call(Symbol, usize),
    Step(Step),
}

/// Runs code to its end and returns any value that it leaves. A failure comes with its place.
pub fn run(world: &mut World, code: Rc<Code>) -> Result<Option<Value>, (Error, Span)> {
    let mut machine = Machine {
        world,
        frames: vec![Frame {
            code,
            next: 0,
            base: 0,
            role: Role::List,
        }],
        stack: Vec::new(),
    };
    machine.drive().map_err(|fault| {
        let failure = machine.explain(fault);
        while !machine.frames.is_empty() {
            // The first failure is the one to tell.
            let _ = machine.leave();
        }
        failure
    })
}

struct Machine<'a> {
    world: &'a mut World,
    frames: Vec<Frame>,
    stack: Vec<Value>,
}

impl Machine<'_> {
    fn drive(&mut self) -> Result<Option<Value>, Fault> {
        while let Some(frame) = self.frames.last_mut() {
            let mut steps = STEPS_FOR_A_FRAME;
            let pause = execute(
                self.world,
                &frame.code,
                &mut frame.next,
                &mut steps,
                &mut self.stack,
            )?;
            self.world.meter.spend(steps)?;
            match pause {
                Pause::Call(name, inputs) => self.call(name, inputs)?,
                Pause::Step(step) => self.take(step)?,
                Pause::End => {
                    let output = if self.stack.len() > frame.base {
                        self.stack.pop()
                    } else {
                        None
                    };
                    if matches!(frame.role, Role::Task(..)) {
                        self.resume(output)?
                    } else {
                        self.finish(output)?
                    }
                }
            }
        }
        Ok(self.stack.pop())
    }

    #[inline(always)]
    fn enter(&mut self, code: Rc<Code>, role: Role) -> Result<(), Fault> {
        self.frames.push(Frame {
            code,
            next: 0,
            base: self.stack.len(),
            role,
        });
        let limits = &self.world.meter.limits;
        if self.frames.len() as u64 > limits.depth {
            return Err(limits.reached(Limit::Depth).into());
        }
        // Waiting inputs and hidden variables take memory too, at half an item each.
        if (self.stack.len() + self.world.variables.hidden()) as u64 / 2 > limits.list {
            return Err(limits.reached(Limit::List).into());
        }
        Ok(())
    }

    fn leave(&mut self) -> Result<(), Fault> {
        let Some(frame) = self.frames.pop() else {
            return Ok(());
        };
        self.stack.truncate(frame.base);
        match frame.role {
            Role::List => {}
            Role::Filling => self.world.turtle.end_fill()?,
            Role::Procedure(mark) => self.world.variables.leave_procedure(mark),
            Role::Task(mark, _) => self.world.variables.end_round(mark),
        }
        Ok(())
    }

    /// Leaves the top frame and hands its output to the call that started it.
    fn finish(&mut self, output: Option<Value>) -> Result<(), Fault> {
        self.leave()?;
        let Some(caller) = self.frames.last() else {
            self.stack.extend(output);
            return Ok(());
        };
        deliver(
            self.world,
            &caller.code.instructions[caller.next - 1],
            output,
            &mut self.stack,
        )
    }

    fn call(&mut self, name: Symbol, count: usize) -> Result<(), Fault> {
        let world = &mut *self.world;
        let procedure = Rc::clone(
            world
                .procedures
                .get(name)
                .expect("only calls to loaded procedures are compiled"),
        );
        let code = match procedure
            .cache
            .get(world.procedures.edition(), Reading::Instructions)
        {
            Some(code) => code,
            None => procedure.cache.keep(compile::procedure(world, &procedure)),
        };
        let first = self.stack.len() - count;
        let rest = match procedure.rest {
            Some(rest) => {
                world.make_room(count)?;
                let first_extra = self.stack.len().min(first + procedure.inputs.len());
                Some((rest, Value::List(self.stack.drain(first_extra..).collect())))
            }
            None => None,
        };
        let mark = world.variables.enter_procedure();
        for (index, &input) in procedure.inputs.iter().enumerate().rev() {
            world.variables.bind_local(
                input,
                if index < count {
                    self.stack.pop()
                } else {
                    None
                },
            );
        }
        if let Some((rest, list)) = rest {
            world.variables.bind_local(rest, Some(list));
        }
        self.enter(code, Role::Procedure(mark))
    }

    fn take(&mut self, step: Step) -> Result<(), Fault> {
        match step {
            Step::Done | Step::Output(_) => unreachable!("a plain result never pauses a frame"),
            Step::Run(code) => self.enter(code, Role::List),
            Step::Fill(code, ink) => {
                self.world.turtle.begin_fill(ink);
                self.enter(code, Role::Filling)
            }
            Step::Begin(task) => {
                // The frame borrows its caller's code until the task names some.
                let code = Rc::clone(&self.frames[self.frames.len() - 1].code);
                self.world.make_room(2)?;
                self.enter(code, Role::Task(self.world.variables.enter_loop(), task))?;
                self.resume(None)
            }
            Step::Quit => {
                self.world.has_quit = true;
                (0..self.frames.len()).try_for_each(|_| self.leave())
            }
            Step::Return(output) => {
                let outside = || Error::new("stop and output work only inside a procedure");
                let nearest = self
                    .frames
                    .iter()
                    .rposition(|frame| matches!(frame.role, Role::Procedure(_)));
                for _ in nearest.ok_or_else(outside)? + 1..self.frames.len() {
                    self.leave()?;
                }
                self.finish(output)
            }
        }
    }

    /// Asks the top frame's task what comes next.
    fn resume(&mut self, output: Option<Value>) -> Result<(), Fault> {
        let Some(Frame {
            code,
            next,
            role: Role::Task(mark, task),
            ..
        }) = self.frames.last_mut()
        else {
            return Ok(());
        };
        self.world.variables.end_round(*mark);
        // With nothing run in this frame, a fault belongs to the call that began the task.
        *next = 0;
        self.world.meter.spend(STEPS_FOR_A_ROUND)?;
        match task(self.world, output)? {
            Step::Run(more) => *code = more,
            Step::Output(value) => self.finish(Some(value))?,
            _ => self.finish(None)?,
        }
        Ok(())
    }

    /// Finds the innermost instruction that was typed somewhere, since a program may have built the one that failed.
    fn explain(&self, fault: Fault) -> (Error, Span) {
        let running = || {
            self.frames
                .iter()
                .rev()
                .filter_map(|frame| frame.code.instructions.get(frame.next.checked_sub(1)?))
        };
        let typed = running()
            .map(|instruction| instruction.span)
            .find(|&span| span != Span::NOWHERE);
        let typed = typed.unwrap_or(Span::NOWHERE);
        match fault {
            Fault::Here(error) | Fault::At(error, Span::NOWHERE) => (error, typed),
            Fault::At(error, span) => (error, span),
            Fault::Dislikes(dislike) => {
                let name = running().next().map_or("it", |instruction| {
                    self.world.variables.name(instruction.name)
                });
                let error = Error::new(format!(
                    "{name} doesn't like {} as input",
                    dislike.0.brief()
                ));
                (error.hint(format!("it needs {}", dislike.1)), typed)
            }
        }
    }
}

/// Runs one frame's instructions for as long as no other frame is needed.
#[inline]
fn execute(
    world: &mut World,
    code: &Code,
    next: &mut usize,
    steps: &mut usize,
    stack: &mut Vec<Value>,
) -> Result<Pause, Fault> {
    while let Some(instruction) = code.instructions.get(*next) {
        *next += 1;
        *steps += 1;
        let name = instruction.name;
        match &instruction.op {
            Op::Push(value) => stack.push(value.clone()),
            Op::Load => stack.push(
                world
                    .variables
                    .get(name)
                    .ok_or_else(|| hints::no_value(world, name))?
                    .clone(),
            ),
            Op::LoadBare => stack.push(
                world
                    .variables
                    .get(name)
                    .ok_or_else(|| hints::unknown(world, name))?
                    .clone(),
            ),
            Op::Store => world.variables.set(name, stack.pop().unwrap_or_default()),
            Op::SkipIfSet(target) if world.variables.get(name).is_some() => *next = *target,
            Op::SkipIfSet(_) => {}
            Op::SkipUnless(target) => {
                if !matches!(stack.pop(), Some(Value::True)) {
                    *next = *target;
                }
            }
            Op::Skip(target) => *next = *target,
            Op::Negate => {
                if let Some(top) = stack.last_mut() {
                    *top = Value::number(-number(top)?);
                }
            }
            Op::Infix(infix) => {
                if let (Some(right), Some(left)) = (stack.pop(), stack.last_mut()) {
                    combine(world, *infix, left, &right)?;
                }
            }
            Op::InfixWith(infix, right) => {
                if let Some(left) = stack.last_mut() {
                    combine(world, *infix, left, &Value::number(*right))?;
                }
            }
            Op::Primitive(primitive, count) => {
                let first = stack.len() - count;
                let step = (primitive.run)(world, &stack[first..])?;
                stack.truncate(first);
                match step {
                    Step::Done => deliver(world, instruction, None, stack)?,
                    Step::Output(value) => deliver(world, instruction, Some(value), stack)?,
                    step => return Ok(Pause::Step(step)),
                }
            }
            Op::Procedure(count) => return Ok(Pause::Call(name, *count)),
            Op::Unused => return Err(unused(&stack.pop().unwrap_or_default())),
            Op::Fail(fault) => return Err(Fault::clone(fault)),
        }
    }
    Ok(Pause::End)
}

/// Leaves the result in the left side's place.
#[inline(always)]
fn combine(world: &mut World, infix: Infix, left: &mut Value, right: &Value) -> Result<(), Fault> {
    if let (Value::Number(a), Value::Number(b)) = (&*left, right)
        && let Some(result) = infix.of_numbers(a.get(), b.get())
    {
        *left = result;
    } else {
        *left = operate(world, infix, left, right)?;
    }
    Ok(())
}

pub fn operate(
    world: &mut World,
    infix: Infix,
    left: &Value,
    right: &Value,
) -> Result<Value, Fault> {
    if let Infix::Equal | Infix::Unequal = infix {
        return Ok(Value::truth(
            equal(world, left, right)? == (infix == Infix::Equal),
        ));
    }
    let (a, b) = (number(left)?, number(right)?);
    infix.of_numbers(a, b).ok_or_else(|| match b {
        0.0 => Fault::dislikes(right, "a number other than 0 to divide by"),
        _ => Error::new("the result is too large").into(),
    })
}

#[inline(always)]
fn deliver(
    world: &World,
    call: &Instruction,
    output: Option<Value>,
    stack: &mut Vec<Value>,
) -> Result<(), Fault> {
    match (output, call.usage) {
        (Some(value), Usage::Nothing) => return Err(unused(&value)),
        (Some(value), _) => stack.push(value),
        (None, Usage::InputTo(taker)) => return Err(no_output(world, call.name, taker)),
        (None, _) => {}
    }
    Ok(())
}

#[cold]
fn no_output(world: &World, called: Symbol, taker: Symbol) -> Fault {
    Error::new(format!(
        "{} didn't output to {}",
        world.variables.name(called),
        world.variables.name(taker)
    ))
    .into()
}

#[cold]
pub fn unused(value: &Value) -> Fault {
    Error::new(format!("you don't say what to do with {}", value.brief())).into()
}
