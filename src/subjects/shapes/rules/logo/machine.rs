//! Runs compiled Logo.
//!
//! Every running procedure and list is a frame in a vector, never a Rust call, so recursion is
//! bounded by a limit of our choosing. A primitive that runs a list returns a [`Step`] that asks
//! for it, and a loop is a [`Task`] that is asked what to run next each time its list ends.
//!
//! This is the hot loop of every drawing. Measure before changing what is inlined.

use std::rc::Rc;

use super::code::{Code, Instruction, ListRole, Op, OutputUse};
use super::fault::Fault;
use super::frame::{self, Frame, FrameKind, TailCall};
use super::infix::Infix;
use super::inputs::number;
use super::list::List;
use super::operators::{operate, operate_on_numbers};
use super::primitive::{Step, Task};
use super::procedures::Procedure;
use super::source::Span;
use super::value::Value;
use super::variables::Symbol;
use super::world::World;
use super::{compile, hints};
use crate::base::error::Error;
use crate::subjects::shapes::rules::limits::RunLimit;

// Changing frames, and going round a loop, take about as long as this many plain instructions.
const STEPS_FOR_A_FRAME: usize = 3;
const STEPS_FOR_A_ROUND: usize = 5;
const STEPS_TO_CATCH_AN_ERROR: usize = 10_000;
const STEPS_TO_COMPARE_NAMES: usize = 50;
const ITEMS_IN_A_TASK: usize = 2;

pub struct Failure {
    pub error: Error,
    pub span: Span,
}

/// Runs code to its end and returns any value that it leaves.
pub fn run(world: &mut World, code: Rc<Code>) -> Result<Option<Value>, Failure> {
    let first = Frame {
        code,
        next: 0,
        stack_base: 0,
        kind: FrameKind::List,
    };
    let mut machine = Machine {
        world,
        frames: vec![first],
        stack: Vec::new(),
    };
    let mut outcome = machine.run();
    while let Err(fault) = outcome {
        let number = fault.number_for_catch();
        let failure = machine.explain(fault);
        let tag = machine.world.variables.symbol("error");
        let (Some(number), Some(catcher)) = (number, machine.catcher_of(tag)) else {
            machine.unwind();
            return Err(failure);
        };
        outcome = machine
            .catch_error(catcher, number, &failure.error)
            .and_then(|()| machine.run());
    }
    Ok(machine.stack.pop())
}

/// Why a frame's instructions stopped running.
enum Pause {
    End,
    /// With the number of inputs, which are on the stack.
    CallProcedure(Symbol, usize),
    Step(Step),
}

struct Machine<'a> {
    world: &'a mut World,
    frames: Vec<Frame>,
    stack: Vec<Value>,
}

impl Machine<'_> {
    fn run(&mut self) -> Result<(), Fault> {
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
                Pause::CallProcedure(name, count) => self.call(name, count)?,
                Pause::Step(step) => self.take_step(step)?,
                Pause::End => {
                    let has_output = self.stack.len() > frame.stack_base;
                    let output = if has_output { self.stack.pop() } else { None };
                    match frame.kind {
                        FrameKind::Task(..) => self.resume_task(output)?,
                        _ => self.return_to_caller(output)?,
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn enter(&mut self, code: Rc<Code>, kind: FrameKind) -> Result<(), Fault> {
        self.frames.push(Frame {
            code,
            next: 0,
            stack_base: self.stack.len(),
            kind,
        });

        let limits = &self.world.meter.limits;
        if self.frames.len() as u64 > limits.depth {
            return Err(limits.reached(RunLimit::Depth).into());
        }
        // Waiting inputs and hidden variables take memory too, at half an item each.
        let values_set_aside = self.stack.len() + self.world.variables.hidden_count();
        if values_set_aside as u64 / 2 > limits.list {
            return Err(limits.reached(RunLimit::List).into());
        }
        Ok(())
    }

    fn leave(&mut self) -> Result<(), Fault> {
        let Some(frame) = self.frames.pop() else {
            return Ok(());
        };
        self.stack.truncate(frame.stack_base);
        match frame.kind {
            FrameKind::List | FrameKind::Catch(_) => {}
            FrameKind::Filling => self.world.turtle.end_fill()?,
            FrameKind::Procedure(scope, _) => self.world.variables.leave_procedure(scope),
            FrameKind::Task(scope, _) => self.world.variables.end_round(scope),
        }
        Ok(())
    }

    /// Leaves the top frame and hands its output to the call that started it.
    fn return_to_caller(&mut self, output: Option<Value>) -> Result<(), Fault> {
        if let Some(frame) = self.frames.last()
            && let FrameKind::Procedure(_, Some(call)) = frame.kind
        {
            check_tail_call(self.world, call, output.as_ref())?;
        }
        self.leave()?;
        if let Some(caller) = self.frames.last() {
            let call = &caller.code.instructions[caller.next - 1];
            return deliver(self.world, call, output, &mut self.stack);
        }
        if let Some(output) = output {
            self.stack.push(output);
        }
        Ok(())
    }

    /// Enters a procedure whose `count` inputs are on the stack.
    fn call(&mut self, name: Symbol, count: usize) -> Result<(), Fault> {
        let procedure = self.world.procedures.get(name);
        let procedure = Rc::clone(procedure.expect("only calls to loaded procedures are compiled"));
        let code = code_of(self.world, &procedure);
        let rest = match procedure.rest {
            Some(name) => Some((name, self.take_extra_inputs(&procedure, count)?)),
            None => None,
        };

        let Some((index, tail_call)) = frame::tail_call(&self.frames) else {
            let scope = self.world.variables.enter_procedure();
            self.bind_inputs(&procedure, count, rest);
            return self.enter(code, FrameKind::Procedure(scope, None));
        };

        // It takes over its caller's frame and scope, and so still sees its caller's variables.
        self.bind_inputs(&procedure, count, rest);
        self.frames.truncate(index + 1);
        let frame = &mut self.frames[index];
        self.stack.truncate(frame.stack_base);
        frame.code = code;
        frame.next = 0;
        if let FrameKind::Procedure(_, last_call) = &mut frame.kind {
            *last_call = Some(tail_call);
        }
        Ok(())
    }

    /// Takes the inputs off the stack.
    #[inline(always)]
    fn bind_inputs(&mut self, procedure: &Procedure, count: usize, rest: Option<(Symbol, Value)>) {
        let variables = &mut self.world.variables;
        for (index, &input) in procedure.inputs.iter().enumerate().rev() {
            // The code itself gives a default to an optional input that has no value.
            let value = if index < count {
                self.stack.pop()
            } else {
                None
            };
            variables.bind_local(input, value);
        }
        if let Some((name, extra_inputs)) = rest {
            variables.bind_local(name, Some(extra_inputs));
        }
    }

    /// Moves the inputs beyond the named ones off the stack and into a list.
    fn take_extra_inputs(&mut self, procedure: &Procedure, count: usize) -> Result<Value, Fault> {
        self.world.make_room(count)?;
        let extra_count = count.saturating_sub(procedure.inputs.len());
        let first_extra = self.stack.len() - extra_count;
        Ok(Value::List(self.stack.drain(first_extra..).collect()))
    }

    fn take_step(&mut self, step: Step) -> Result<(), Fault> {
        match step {
            Step::Done | Step::Output(_) => unreachable!("a plain result never pauses a frame"),
            Step::Run(code) | Step::RunLast(code) => self.enter(code, FrameKind::List),
            Step::Catch(code, tag) => self.enter(code, FrameKind::Catch(tag)),
            Step::Throw(tag, output) => self.throw(tag, output),
            Step::Fill(code, ink) => {
                self.world.turtle.begin_fill(ink);
                self.enter(code, FrameKind::Filling)
            }
            Step::Begin(task) => self.begin_task(task),
            Step::Return(output) => self.return_from_procedure(output),
            Step::Quit => self.quit(),
        }
    }

    #[inline]
    fn begin_task(&mut self, task: Task) -> Result<(), Fault> {
        // A frame must have code, so it borrows its caller's until the task names some.
        let code = Rc::clone(&self.frames[self.frames.len() - 1].code);
        self.world.make_room(ITEMS_IN_A_TASK)?;
        let scope = self.world.variables.enter_loop();
        self.enter(code, FrameKind::Task(scope, task))?;
        self.resume_task(None)
    }

    /// Asks the top frame's task what comes next.
    fn resume_task(&mut self, output: Option<Value>) -> Result<(), Fault> {
        let Some(frame) = self.frames.last_mut() else {
            return Ok(());
        };
        let FrameKind::Task(scope, task) = &mut frame.kind else {
            return Ok(());
        };
        self.world.variables.end_round(*scope);
        // With nothing run in this frame, a fault belongs to the call that began the task.
        frame.next = 0;
        self.world.meter.spend(STEPS_FOR_A_ROUND)?;

        match task(self.world, output)? {
            Step::Run(code) => frame.code = code,
            Step::RunLast(code) => {
                frame.code = code;
                frame.kind = FrameKind::List;
            }
            Step::Output(value) => self.return_to_caller(Some(value))?,
            _ => self.return_to_caller(None)?,
        }
        Ok(())
    }

    /// Leaves any loops and lists, and then the procedure that they are in.
    #[inline]
    fn return_from_procedure(&mut self, output: Option<Value>) -> Result<(), Fault> {
        let mut frames = self.frames.iter();
        let nearest = frames.rposition(|frame| matches!(frame.kind, FrameKind::Procedure(..)));
        let Some(nearest) = nearest else {
            return Err(Fault::new("stop and output work only inside a procedure"));
        };
        self.return_from(nearest, output)
    }

    /// Leaves the frame at an index, and all that are above it.
    #[inline]
    fn return_from(&mut self, index: usize, output: Option<Value>) -> Result<(), Fault> {
        while self.frames.len() > index + 1 {
            self.leave()?;
        }
        self.return_to_caller(output)
    }

    /// The index of the innermost `catch` of a tag.
    fn catcher_of(&self, tag: Symbol) -> Option<usize> {
        let mut frames = self.frames.iter();
        frames.rposition(|frame| matches!(frame.kind, FrameKind::Catch(caught) if caught == tag))
    }

    #[cold]
    fn throw(&mut self, tag: Symbol, output: Option<Value>) -> Result<(), Fault> {
        if let Some(catcher) = self.catcher_of(tag) {
            return self.return_from(catcher, output);
        }
        self.world.meter.spend(self.frames.len())?;
        let tag = self.world.variables.name(tag);
        Err(Fault::new(format!("there is no catch for {tag}")))
    }

    /// Keeps a list for `error`: the number, the message, and two empty lists where UCBLogo has the
    /// procedure and the line.
    #[cold]
    fn catch_error(&mut self, catcher: usize, number: u8, error: &Error) -> Result<(), Fault> {
        // Wording it may have meant searching every name for a near one.
        let names = self.world.variables.name_count();
        self.world
            .meter
            .spend(STEPS_TO_CATCH_AN_ERROR + STEPS_TO_COMPARE_NAMES * names)?;
        let message = self.world.new_word(error.cause())?;
        let nothing = Value::List(List::default());
        let parts = [
            Value::number(number.into()),
            message,
            nothing.clone(),
            nothing,
        ];
        self.world.caught_error = Some(Value::List(parts.into_iter().collect()));
        self.return_from(catcher, None)
    }

    fn quit(&mut self) -> Result<(), Fault> {
        self.world.has_quit = true;
        while !self.frames.is_empty() {
            self.leave()?;
        }
        Ok(())
    }

    /// Leaves every frame after a failure, so that the world can run something else.
    fn unwind(&mut self) {
        while !self.frames.is_empty() {
            // The first failure is the one to report.
            let _ = self.leave();
        }
    }

    fn explain(&self, fault: Fault) -> Failure {
        let error = match fault {
            Fault::Here(error) | Fault::Thrown(error) | Fault::At(error, Span::NOWHERE) => error,
            Fault::At(error, span) => return Failure { error, span },
            Fault::BadInput(input) => {
                let name = match self.running_instructions().next() {
                    Some(call) => self.world.variables.name(call.name),
                    None => "it",
                };
                Error::new(format!(
                    "{name} doesn't like {} as input",
                    input.given.brief()
                ))
                .hint(format!("it needs {}", input.wanted))
            }
        };

        // The program may have built the instruction that failed, which then has no place.
        let span = self
            .running_instructions()
            .map(|instruction| instruction.span)
            .find(|&span| span != Span::NOWHERE)
            .unwrap_or(Span::NOWHERE);
        Failure { error, span }
    }

    /// One for each frame, from the innermost outwards.
    fn running_instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.frames
            .iter()
            .rev()
            .filter_map(Frame::running_instruction)
    }
}

#[inline(always)]
fn code_of(world: &mut World, procedure: &Procedure) -> Rc<Code> {
    let edition = world.procedures.edition();
    if let Some(code) = procedure.cache.get(edition, ListRole::Instructions) {
        return code;
    }
    let code = compile::procedure(world, procedure);
    procedure.cache.set(&code);
    code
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
            Op::Load => match world.variables.get(name) {
                Some(value) => stack.push(value.clone()),
                None => return Err(hints::no_value(world, name).into()),
            },
            Op::LoadBare => match world.variables.get(name) {
                Some(value) => stack.push(value.clone()),
                None => return Err(hints::unknown_name(world, name).into()),
            },
            Op::Store => world.variables.set(name, stack.pop().unwrap_or_default()),
            Op::Jump(target) => *next = *target,
            Op::JumpIfSet(target) => {
                if world.variables.get(name).is_some() {
                    *next = *target;
                }
            }
            Op::JumpUnless(target) => {
                if !matches!(stack.pop(), Some(Value::True)) {
                    *next = *target;
                }
            }
            Op::Negate => {
                if let Some(top) = stack.last_mut() {
                    *top = Value::number(-number(top)?);
                }
            }
            Op::Infix(infix) => {
                if let Some(right) = stack.pop()
                    && let Some(left) = stack.last_mut()
                {
                    operate_in_place(world, *infix, left, &right)?;
                }
            }
            Op::InfixWithNumber(infix, right) => {
                if let Some(left) = stack.last_mut() {
                    operate_in_place(world, *infix, left, &Value::number(*right))?;
                }
            }
            Op::CallPrimitive(primitive, count) => {
                let first_input = stack.len() - count;
                let step = (primitive.action)(world, &stack[first_input..])?;
                stack.truncate(first_input);
                match step {
                    Step::Done => deliver(world, instruction, None, stack)?,
                    Step::Output(value) => deliver(world, instruction, Some(value), stack)?,
                    step => return Ok(Pause::Step(step)),
                }
            }
            Op::CallProcedure(count) => return Ok(Pause::CallProcedure(name, *count)),
            Op::FailUnused => return Err(Fault::unused(&stack.pop().unwrap_or_default())),
            Op::Fail(fault) => return Err(Fault::clone(fault)),
        }
    }
    Ok(Pause::End)
}

/// Leaves the result in the left side's place.
#[inline(always)]
fn operate_in_place(
    world: &mut World,
    infix: Infix,
    left: &mut Value,
    right: &Value,
) -> Result<(), Fault> {
    if let (Value::Number(a), Value::Number(b)) = (&*left, right)
        && let Some(result) = operate_on_numbers(infix, a.get(), b.get())
    {
        *left = result;
    } else {
        *left = operate(world, infix, left, right)?;
    }
    Ok(())
}

/// Puts a call's output on the stack, checking that there is one just when one is wanted.
#[inline(always)]
fn deliver(
    world: &World,
    call: &Instruction,
    output: Option<Value>,
    stack: &mut Vec<Value>,
) -> Result<(), Fault> {
    match (output, call.output_use) {
        (Some(value), OutputUse::Unwanted) => return Err(Fault::unused(&value)),
        (Some(value), _) => stack.push(value),
        (None, OutputUse::InputTo(taker)) => return Err(no_output(world, call.name, taker)),
        (None, _) => {}
    }
    Ok(())
}

#[inline]
fn check_tail_call(world: &World, call: TailCall, output: Option<&Value>) -> Result<(), Fault> {
    let fault = match (output, call.output_use) {
        (Some(value), OutputUse::Unwanted) => Fault::unused(value),
        (None, OutputUse::InputTo(taker)) => no_output(world, call.name, taker),
        _ => return Ok(()),
    };
    Err(fault.placed(call.span))
}

#[cold]
fn no_output(world: &World, called: Symbol, taker: Symbol) -> Fault {
    let called = world.variables.name(called);
    let taker = world.variables.name(taker);
    Fault::new(format!("{called} didn't output to {taker}"))
}
