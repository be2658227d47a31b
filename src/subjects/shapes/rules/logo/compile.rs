//! Tokens to code.
//!
//! How far a call reaches depends on how many inputs its procedure takes. So a list is compiled
//! when it is first run, and again only if a procedure is defined later.

use std::iter::Peekable;
use std::mem::replace;
use std::rc::Rc;
use std::vec::IntoIter;

use super::code::{Code, Instruction, ListRole, Op, OutputUse};
use super::fault::{DEEPEST_NESTING, Fault, too_deep};
use super::infix::{Infix, Tightness};
use super::list::List;
use super::primitive::{Arity, Primitive, Step, primitive};
use super::procedures::{Callee, Procedure};
use super::source::Span;
use super::token::{Token, tokens};
use super::value::{FloatBits, Value, parse_number};
use super::variables::Symbol;
use super::world::World;
use crate::base::error::Error;

/// In instructions. In longer code an `if` is left as a call.
const MOST_TO_INLINE: usize = 10_000;

/// Makes one list of the values of a `for`'s bounds.
static GATHER_BOUNDS: Primitive = primitive("", 0, |world, bounds| {
    let list = world.new_list(bounds.len(), bounds.iter())?;
    Ok(Step::Output(list))
})
.in_parentheses(0, Arity::ANY);

type Compiled = Result<(), Fault>;

pub fn list(world: &mut World, list: &List, role: ListRole) -> Rc<Code> {
    let mut compiler = Compiler::new(world);
    compiler.within(list, |compiler| match role {
        ListRole::Instructions => compiler.statements(OutputUse::ResultOfList),
        ListRole::Bounds => compiler.bounds(),
    });
    compiler.finish(role)
}

/// A line at the top level, where no value may be left over.
pub fn line(world: &mut World, line: &List) -> Rc<Code> {
    let mut compiler = Compiler::new(world);
    compiler.line(line);
    compiler.finish(ListRole::Instructions)
}

pub fn procedure(world: &mut World, procedure: &Procedure) -> Rc<Code> {
    let mut compiler = Compiler::new(world);
    let definition = &procedure.definition;
    let span = definition.span;

    // Each optional input that was not given gets its default.
    for (&name, input) in procedure.optional_inputs().iter().zip(&definition.optional) {
        let jump = compiler.reserve_jump(name, span);
        compiler.within(&input.default, |compiler| {
            compiler.input(procedure.name, span)
        });
        compiler.emit(Op::Store, name, span);
        compiler.land_jump(jump, Op::JumpIfSet);
    }
    for line in &definition.body {
        compiler.line(line);
    }
    compiler.finish(ListRole::Instructions)
}

/// A call with inputs that are already values.
pub fn call(world: &mut World, name: Symbol, inputs: Vec<Value>) -> Rc<Code> {
    let mut compiler = Compiler::new(world);
    let count = inputs.len();
    for input in inputs {
        compiler.emit(Op::Push(input), Symbol::NONE, Span::NOWHERE);
    }
    compiler.emit(Op::CallProcedure(count), name, Span::NOWHERE);
    compiler.finish(ListRole::Instructions)
}

#[derive(PartialEq)]
enum CallForm {
    Bare,
    /// Straight after an opening parenthesis.
    Parenthesised,
}

struct Compiler<'a> {
    world: &'a mut World,
    tokens: Peekable<IntoIter<(Token, Span)>>,
    /// The number that was split off a name such as `fd100`. It comes before the other tokens.
    split_off: Option<(Token, Span)>,
    code: Vec<Instruction>,
    depth: usize,
}

// Reading tokens and writing instructions.
impl<'a> Compiler<'a> {
    fn new(world: &'a mut World) -> Self {
        Self {
            world,
            tokens: Vec::new().into_iter().peekable(),
            split_off: None,
            code: Vec::new(),
            depth: 0,
        }
    }

    fn finish(self, role: ListRole) -> Rc<Code> {
        Code::new(self.code, self.world.procedures.edition(), role)
    }

    /// Compiles from a list's tokens, then goes back to those that were being read.
    fn within(&mut self, list: &List, compile: impl FnOnce(&mut Self) -> Compiled) {
        let outer_tokens = replace(&mut self.tokens, tokens(list).into_iter().peekable());
        let outer_depth = self.depth;
        self.depth += 1;

        if let Err(fault) = compile(self) {
            self.emit(Op::Fail(Box::new(fault)), Symbol::NONE, Span::NOWHERE);
        }

        self.tokens = outer_tokens;
        self.split_off = None;
        self.depth = outer_depth;
    }

    fn peek(&mut self) -> Option<&Token> {
        let (token, _) = self.split_off.as_ref().or(self.tokens.peek())?;
        Some(token)
    }

    fn next(&mut self) -> Option<(Token, Span)> {
        self.split_off.take().or_else(|| self.tokens.next())
    }

    fn emit(&mut self, op: Op, name: Symbol, span: Span) {
        self.code.push(Instruction {
            op,
            name,
            output_use: OutputUse::ResultOfList,
            span,
        });
    }

    /// Holds a place for a jump whose target is not known yet, and returns its index.
    fn reserve_jump(&mut self, name: Symbol, span: Span) -> usize {
        self.emit(Op::Jump(0), name, span);
        self.code.len() - 1
    }

    /// Makes a reserved jump go to the next instruction that is emitted.
    fn land_jump(&mut self, index: usize, jump: fn(usize) -> Op) {
        self.code[index].op = jump(self.code.len());
    }

    /// Says what becomes of the output of the expression that was just compiled.
    fn use_output(&mut self, output_use: OutputUse) {
        let Some(last) = self.code.last_mut() else {
            return;
        };
        last.output_use = output_use;

        // A call may output nothing, but any other expression has a value.
        let is_a_call = matches!(last.op, Op::CallPrimitive(..) | Op::CallProcedure(_));
        if output_use == OutputUse::Unwanted && !is_a_call {
            let span = last.span;
            self.emit(Op::FailUnused, Symbol::NONE, span);
        }
    }
}

// Statements.
impl Compiler<'_> {
    fn line(&mut self, line: &List) {
        self.within(line, |compiler| compiler.statements(OutputUse::Unwanted));
    }

    fn statements(&mut self, use_of_last: OutputUse) -> Compiled {
        while let Some((token, span)) = self.next() {
            self.expression(token, span, Tightness::Input)?;
            let output_use = match self.peek() {
                Some(_) => OutputUse::Unwanted,
                None => use_of_last,
            };
            self.use_output(output_use);
            if output_use == OutputUse::Unwanted && self.split_off.is_none() {
                self.inline_choice();
            }
        }
        Ok(())
    }

    /// Turns a statement such as `if :n = 0 [...]` into jumps, so that its lists need no frames.
    fn inline_choice(&mut self) {
        let Some(branches) = self.branches_to_inline() else {
            return;
        };
        // The call and its lists go, and the comparison stays.
        self.code.truncate(self.code.len() - branches.len() - 1);

        let past_first = self.reserve_jump(Symbol::NONE, Span::NOWHERE);
        self.line(&branches[0]);
        let Some(otherwise) = branches.get(1) else {
            self.land_jump(past_first, Op::JumpUnless);
            return;
        };
        let past_second = self.reserve_jump(Symbol::NONE, Span::NOWHERE);
        self.land_jump(past_first, Op::JumpUnless);
        self.line(otherwise);
        self.land_jump(past_second, Op::Jump);
    }

    /// The one or two lists of the `if` or `ifelse` that was just compiled, if it tests a
    /// comparison and its lists stand in the source.
    fn branches_to_inline(&self) -> Option<Vec<List>> {
        let (call, before) = self.code.split_last()?;
        let Op::CallPrimitive(_, count) = call.op else {
            return None;
        };
        let is_a_choice = matches!(self.world.variables.name(call.name), "if" | "ifelse");
        if !is_a_choice || self.code.len() > MOST_TO_INLINE {
            return None;
        }

        let (condition, branches) = before[before.len() - count..].split_first()?;
        let (Op::Infix(infix) | Op::InfixWithNumber(infix, _)) = condition.op else {
            return None;
        };
        if infix.tightness() != Tightness::Comparison {
            return None;
        }
        branches.iter().map(typed_list).collect()
    }

    fn bounds(&mut self) -> Compiled {
        let name = self.world.variables.symbol("for");
        let mut count = 0;
        while let Some((token, span)) = self.next() {
            self.expression(token, span, Tightness::Input)?;
            self.use_output(OutputUse::InputTo(name));
            count += 1;
        }
        self.emit(
            Op::CallPrimitive(&GATHER_BOUNDS, count),
            name,
            Span::NOWHERE,
        );
        Ok(())
    }
}

/// The list that an instruction pushes, if it stands in the source. One that the program built may
/// hold itself many times over, so it is never copied in.
fn typed_list(instruction: &Instruction) -> Option<List> {
    match &instruction.op {
        Op::Push(Value::List(list)) if instruction.span != Span::NOWHERE => Some(list.clone()),
        _ => None,
    }
}

// Expressions. A `taker` is the procedure or operator that needs the value.
impl Compiler<'_> {
    /// A whole expression as an input. It can't start with a minus that stands apart.
    fn input(&mut self, taker: Symbol, taker_span: Span) -> Compiled {
        if matches!(self.peek(), Some(Token::Infix(Infix::Subtract))) {
            let error = self
                .not_enough_inputs(taker)
                .hint("write a negative number with no space after its minus");
            return Err(Fault::At(error, taker_span));
        }
        self.operand(taker, taker_span, Tightness::Input)
    }

    fn not_enough_inputs(&self, taker: Symbol) -> Error {
        let name = self.world.variables.name(taker);
        Error::new(format!("not enough inputs to {name}"))
    }

    fn operand(&mut self, taker: Symbol, taker_span: Span, tightness: Tightness) -> Compiled {
        match self.next() {
            None | Some((Token::Close, _)) => {
                return Err(Fault::At(self.not_enough_inputs(taker), taker_span));
            }
            Some((token, span)) => self.expression(token, span, tightness)?,
        }
        self.use_output(OutputUse::InputTo(taker));
        Ok(())
    }

    /// Reads on from a first token for as long as operators bind more tightly than `tightness`.
    fn expression(&mut self, first: Token, span: Span, tightness: Tightness) -> Compiled {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(Fault::At(too_deep(), span));
        }
        self.primary(first, span)?;
        self.operators(tightness)?;
        self.depth -= 1;
        Ok(())
    }

    fn operators(&mut self, tightness: Tightness) -> Compiled {
        while let Some(&Token::Infix(infix)) = self.peek()
            && infix.tightness() > tightness
            && let Some((_, span)) = self.next()
        {
            let name = self.world.variables.symbol(infix.sign());
            self.use_output(OutputUse::InputTo(name));
            self.operand(name, span, infix.tightness())?;

            let op = match self.take_pushed_number() {
                Some(right) => Op::InfixWithNumber(infix, right),
                None => Op::Infix(infix),
            };
            self.emit(op, name, span);
        }
        Ok(())
    }

    /// Removes the last instruction if all that it does is push a number.
    fn take_pushed_number(&mut self) -> Option<f64> {
        let Op::Push(Value::Number(number)) = self.code.last()?.op else {
            return None;
        };
        self.code.pop();
        Some(number.get())
    }

    fn primary(&mut self, token: Token, span: Span) -> Compiled {
        match token {
            Token::Literal(value) => self.emit(Op::Push(value), Symbol::NONE, span),
            Token::Variable(name) => {
                let name = self.world.variables.symbol(&name);
                self.emit(Op::Load, name, span);
            }
            Token::Name(name) => self.call(&name, span, CallForm::Bare)?,
            Token::Negative | Token::Infix(Infix::Subtract) => self.negation(span)?,
            Token::Open => self.parenthesis(span)?,
            Token::Close => return Err(Fault::at("this ) has no ( before it", span)),
            Token::Infix(infix) => {
                let cause = format!("not enough inputs to {}", infix.sign());
                return Err(Fault::at(cause, span));
            }
        }
        Ok(())
    }

    fn negation(&mut self, minus: Span) -> Compiled {
        let name = self.world.variables.symbol("-");
        self.operand(name, minus, Tightness::Negation)?;

        // A negative number is one constant.
        if let Some(last) = self.code.last_mut()
            && let Op::Push(Value::Number(number)) = &mut last.op
        {
            *number = FloatBits::new(-number.get());
            if minus.end == last.span.start {
                last.span = minus.through(last.span);
            }
        } else {
            self.emit(Op::Negate, name, minus);
        }
        Ok(())
    }

    fn parenthesis(&mut self, open: Span) -> Compiled {
        match self.next() {
            Some((Token::Name(name), span)) => {
                self.call(&name, span, CallForm::Parenthesised)?;
                self.operators(Tightness::Input)?;
            }
            Some((Token::Close, _)) => {
                return Err(Fault::at("there is nothing inside these parentheses", open));
            }
            Some((token, span)) => self.expression(token, span, Tightness::Input)?,
            None => {}
        }
        match self.next() {
            Some((Token::Close, _)) => Ok(()),
            Some((_, span)) => Err(Fault::at(
                "there is too much inside these parentheses",
                span,
            )),
            None => Err(Fault::at("this ( is never closed", open)),
        }
    }

    fn call(&mut self, word: &str, span: Span, form: CallForm) -> Compiled {
        let Some((name, callee)) = self.find_callee(word, span)? else {
            let name = self.world.variables.symbol(word);
            self.emit(Op::LoadBare, name, span);
            return Ok(());
        };

        let arity = callee.arity();
        let count = self.inputs_of_call(name, span, arity.usual, form)?;
        if count < arity.least {
            return Err(Fault::At(self.not_enough_inputs(name), span));
        }
        if count > arity.most {
            return Err(Fault::at(format!("too many inputs to {word}"), span));
        }

        let op = match callee {
            Callee::Primitive(primitive) => Op::CallPrimitive(primitive, count),
            Callee::Procedure(_) => Op::CallProcedure(count),
        };
        self.emit(op, name, span);
        Ok(())
    }

    /// Compiles a call's usual inputs or, in parentheses, all that come before the closing one.
    /// Returns how many there were.
    fn inputs_of_call(
        &mut self,
        name: Symbol,
        span: Span,
        usual: usize,
        form: CallForm,
    ) -> Result<usize, Fault> {
        // `?2 + 1` is `(? 2) + 1`.
        if usual == 0 && self.split_off.is_some() {
            self.operand(name, span, Tightness::Negation)?;
            return Ok(1);
        }

        if form == CallForm::Parenthesised {
            let mut count = 0;
            // In `(xcor + 5)` the operator ends the call.
            while !matches!(self.peek(), None | Some(Token::Close | Token::Infix(_))) {
                self.input(name, span)?;
                count += 1;
            }
            return Ok(count);
        }

        for _ in 0..usual {
            self.input(name, span)?;
        }
        // With a second list, `if` is `ifelse`.
        let is_if = self.world.variables.name(name) == "if";
        if is_if && matches!(self.peek(), Some(Token::Literal(Value::List(_)))) {
            self.input(name, span)?;
            return Ok(usual + 1);
        }
        Ok(usual)
    }

    /// What a word calls. If it calls nothing as it stands, `fd100` is read as `fd 100`.
    fn find_callee(&mut self, word: &str, span: Span) -> Result<Option<(Symbol, Callee)>, Fault> {
        let name = self.world.variables.symbol(word);
        if let Some(callee) = self.world.callee(name)? {
            return Ok(Some((name, callee)));
        }

        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let Some(number) = parse_number(&word[stem.len()..]) else {
            return Ok(None);
        };
        let name = self.world.variables.symbol(stem);
        match self.world.callee(name)? {
            Some(callee) if callee.arity().most > 0 => {
                self.split_off = Some((Token::Literal(Value::number(number)), span));
                Ok(Some((name, callee)))
            }
            _ => Ok(None),
        }
    }
}
