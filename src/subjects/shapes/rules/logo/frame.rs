//! The machine's frames, and which calls can do without one of their own.

use std::rc::Rc;

use super::code::{Code, Instruction, Op, OutputUse};
use super::primitive::Task;
use super::source::Span;
use super::variables::{ScopeStart, Symbol};

pub struct Frame {
    pub code: Rc<Code>,
    /// The index of the instruction to run next.
    pub next: usize,
    /// The height of the value stack when the frame was entered.
    pub stack_base: usize,
    pub kind: FrameKind,
}

pub enum FrameKind {
    List,
    /// The list of a `filled`.
    Filling,
    /// The list of a `catch`, with its tag.
    Catch(Symbol),
    /// With the last tail call, if another procedure has taken the frame over.
    Procedure(ScopeStart, Option<TailCall>),
    Task(ScopeStart, Task),
}

/// A call that was the last thing that its procedure did. This is what is needed to complain if it
/// outputs when it should not, or fails to when it should.
#[derive(Clone, Copy)]
pub struct TailCall {
    pub name: Symbol,
    pub output_use: OutputUse,
    pub span: Span,
}

/// What a frame will do once the call that it is making returns.
enum Afterwards {
    MoreWork,
    End,
    /// `stop` or `output`.
    LeaveProcedure,
}

impl Frame {
    pub fn running_instruction(&self) -> Option<&Instruction> {
        self.code.instructions.get(self.next.checked_sub(1)?)
    }

    #[inline]
    fn afterwards(&self, call: &Instruction) -> Afterwards {
        let mut next = self.next;
        loop {
            let Some(instruction) = self.code.instructions.get(next) else {
                return Afterwards::End;
            };
            let leaves = match (&instruction.op, call.output_use) {
                (&Op::Jump(target), _) => {
                    next = target;
                    continue;
                }
                (Op::CallPrimitive(primitive, 0), OutputUse::Unwanted) => {
                    primitive.is_named("stop")
                }
                (Op::CallPrimitive(primitive, 1), OutputUse::InputTo(_)) => {
                    primitive.is_named("output op")
                }
                _ => false,
            };
            return if leaves {
                Afterwards::LeaveProcedure
            } else {
                Afterwards::MoreWork
            };
        }
    }
}

/// If the procedure that is being called is the last thing that the running one does, gives the
/// index of the running one's frame. Only plain lists lie above that.
#[inline]
pub fn tail_call(frames: &[Frame]) -> Option<(usize, TailCall)> {
    let mut index = frames.len() - 1;
    // A list that ends with the call hands the call's output on to whatever ran the list.
    let call = loop {
        let frame = &frames[index];
        let call = frame.running_instruction()?;
        match (frame.afterwards(call), &frame.kind) {
            (Afterwards::End, FrameKind::List) => index = index.checked_sub(1)?,
            (Afterwards::End, FrameKind::Procedure(..)) => break call,
            (Afterwards::LeaveProcedure, _) => break call,
            _ => return None,
        }
    };

    let is_a_list = |frame: &Frame| matches!(frame.kind, FrameKind::List);
    let index = frames[..=index]
        .iter()
        .rposition(|frame| !is_a_list(frame))?;
    let FrameKind::Procedure(_, earlier) = frames[index].kind else {
        return None;
    };
    // A frame remembers one demand on its output, so a call that makes the other gets its own.
    let wants_no_output = call.output_use == OutputUse::Unwanted;
    if earlier.is_some_and(|earlier| (earlier.output_use == OutputUse::Unwanted) != wants_no_output)
    {
        return None;
    }
    let call = TailCall {
        name: call.name,
        output_use: call.output_use,
        span: call.span,
    };
    Some((index, call))
}
