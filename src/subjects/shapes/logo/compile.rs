//! Tokens to code. How far a call reaches depends on how many inputs its procedure takes, so a list is compiled when it
//! is first run, and again only if a procedure is defined later.

use std::iter::Peekable;
use std::mem::replace;
use std::rc::Rc;
use std::vec::IntoIter;

use super::code::{Code, Infix, Instruction, Op, Reading, Usage};
use super::primitives::{self, Inputs};
use super::procedures::{Meaning, Procedure};
use super::reader::{DEEPEST, too_deep};
use super::source::{Fault, Span};
use super::token::{Token, tokens};
use super::value::{Held, List, Real, Value, parse_number};
use super::variables::Symbol;
use super::world::World;
use crate::base::error::Error;

/// In instructions. Past this, a choice is left as a call.
const MOST_TO_INLINE: usize = 10_000;

type Compiled = Result<(), Fault>;

pub fn list(world: &mut World, list: &List, reading: Reading) -> Rc<Code> {
    let mut compiler = Compiler::new(world);
    compiler.line(list, |compiler| match reading {
        Reading::Instructions => compiler.statements(Usage::Result),
        Reading::Expressions => compiler.gathered(),
    });
    compiler.finish(reading)
}

/// A line at the top level, where no value may be left over.
pub fn line(world: &mut World, line: &List) -> Rc<Code> {
    let mut compiler = Compiler::new(world);
    compiler.line(line, |compiler| compiler.statements(Usage::Nothing));
    compiler.finish(Reading::Instructions)
}

pub fn procedure(world: &mut World, procedure: &Procedure) -> Rc<Code> {
    let mut compiler = Compiler::new(world);
    let (definition, span) = (&procedure.definition, procedure.definition.span);
    for (&name, (_, default)) in procedure.inputs[definition.required.len()..]
        .iter()
        .zip(&definition.optional)
    {
        let skip = compiler.code.len();
        compiler.emit(Op::SkipIfSet(0), name, span);
        compiler.line(default, |compiler| compiler.input(procedure.name, span));
        compiler.emit(Op::Store, name, span);
        compiler.code[skip].op = Op::SkipIfSet(compiler.code.len());
    }
    for line in &definition.body {
        compiler.line(line, |compiler| compiler.statements(Usage::Nothing));
    }
    compiler.finish(Reading::Instructions)
}

/// A call with inputs that are already values.
pub fn call(world: &mut World, name: Symbol, inputs: Vec<Value>) -> Rc<Code> {
    let (mut compiler, count) = (Compiler::new(world), inputs.len());
    inputs
        .into_iter()
        .for_each(|input| compiler.emit(Op::Push(input), Symbol::NONE, Span::NOWHERE));
    compiler.emit(Op::Procedure(count), name, Span::NOWHERE);
    compiler.finish(Reading::Instructions)
}

#[derive(PartialEq)]
enum Place {
    AfterParenthesis,
    Elsewhere,
}

struct Compiler<'a> {
    world: &'a mut World,
    tokens: Peekable<IntoIter<(Token, Span)>>,
    /// A token that was split off a name, and comes before the others.
    split_off: Option<(Token, Span)>,
    code: Vec<Instruction>,
    depth: usize,
}

fn fault(cause: impl Into<String>, span: Span) -> Fault {
    Fault::At(Error::new(cause), span)
}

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

    fn finish(self, reading: Reading) -> Rc<Code> {
        let (edition, _held) = (
            self.world.procedures.edition(),
            Held::new(1 + self.code.len()),
        );
        Rc::new(Code {
            instructions: self.code,
            edition,
            reading,
            _held,
        })
    }

    fn line(&mut self, list: &List, read: impl FnOnce(&mut Self) -> Compiled) {
        let (outer, depth) = (
            replace(&mut self.tokens, tokens(list).into_iter().peekable()),
            self.depth,
        );
        self.depth += 1;
        if let Err(fault) = read(self) {
            self.emit(Op::Fail(Box::new(fault)), Symbol::NONE, Span::NOWHERE);
        }
        (self.tokens, self.split_off, self.depth) = (outer, None, depth);
    }

    fn emit(&mut self, op: Op, name: Symbol, span: Span) {
        self.code.push(Instruction {
            op,
            name,
            usage: Usage::Result,
            span,
        });
    }

    fn peek(&mut self) -> Option<&Token> {
        self.split_off
            .as_ref()
            .or(self.tokens.peek())
            .map(|(token, _)| token)
    }

    fn next(&mut self) -> Option<(Token, Span)> {
        self.split_off.take().or_else(|| self.tokens.next())
    }

    fn use_last(&mut self, usage: Usage) {
        let Some(last) = self.code.last_mut() else {
            return;
        };
        last.usage = usage;
        if usage == Usage::Nothing && !matches!(last.op, Op::Primitive(..) | Op::Procedure(_)) {
            let span = last.span;
            self.emit(Op::Unused, Symbol::NONE, span);
        }
    }

    fn statements(&mut self, last: Usage) -> Compiled {
        while let Some(first) = self.next() {
            self.expression(first, 0)?;
            let usage = if self.peek().is_some() {
                Usage::Nothing
            } else {
                last
            };
            self.use_last(usage);
            if usage == Usage::Nothing && self.split_off.is_none() {
                self.inline_choice();
            }
        }
        Ok(())
    }

    /// Turns a statement such as `if :n = 0 [...]` into jumps, so that its lists need no frames of their own.
    fn inline_choice(&mut self) {
        let Some(Instruction {
            op: Op::Primitive(_, count),
            name,
            ..
        }) = self.code.last()
        else {
            return;
        };
        if !matches!(self.world.variables.name(*name), "if" | "ifelse")
            || self.code.len() > MOST_TO_INLINE
        {
            return;
        }
        // A list that the program built may hold itself many times over, so only typed ones are copied in.
        let typed_list = |input: &Instruction| match &input.op {
            Op::Push(Value::List(list)) if input.span != Span::NOWHERE => Some(list.clone()),
            _ => None,
        };
        let [condition, lists @ .., _] = &self.code[self.code.len() - count - 1..] else {
            return;
        };
        let (Op::Infix(infix) | Op::InfixWith(infix, _)) = condition.op else {
            return;
        };
        let Some(lists) = lists
            .iter()
            .map(typed_list)
            .collect::<Option<Vec<_>>>()
            .filter(|_| infix.compares())
        else {
            return;
        };

        self.code.truncate(self.code.len() - count);
        let unless = self.placeholder();
        self.line(&lists[0], |compiler| compiler.statements(Usage::Nothing));
        let over = lists
            .get(1)
            .map(|otherwise| (self.placeholder(), otherwise));
        self.code[unless].op = Op::SkipUnless(self.code.len());
        if let Some((over, otherwise)) = over {
            self.line(otherwise, |compiler| compiler.statements(Usage::Nothing));
            self.code[over].op = Op::Skip(self.code.len());
        }
    }

    /// Holds a place for a jump whose end is not known yet.
    fn placeholder(&mut self) -> usize {
        self.emit(Op::Skip(0), Symbol::NONE, Span::NOWHERE);
        self.code.len() - 1
    }

    fn gathered(&mut self) -> Compiled {
        let (name, mut count) = (self.world.variables.symbol("for"), 0);
        while let Some(first) = self.next() {
            self.expression(first, 0)?;
            self.use_last(Usage::InputTo(name));
            count += 1;
        }
        self.emit(Op::Primitive(&primitives::LIST, count), name, Span::NOWHERE);
        Ok(())
    }

    /// A whole expression as an input to a procedure. It can't start with a minus that stands apart.
    fn input(&mut self, taker: Symbol, span: Span) -> Compiled {
        if matches!(self.peek(), Some(Token::Infix(Infix::Subtract))) {
            let error = self
                .not_enough(taker)
                .hint("write a negative number with no space after its minus");
            return Err(Fault::At(error, span));
        }
        self.operand(taker, span, 0)
    }

    fn not_enough(&self, taker: Symbol) -> Error {
        Error::new(format!(
            "not enough inputs to {}",
            self.world.variables.name(taker)
        ))
    }

    fn operand(&mut self, taker: Symbol, span: Span, tightness: u8) -> Compiled {
        match self.next() {
            None | Some((Token::Close, _)) => return Err(Fault::At(self.not_enough(taker), span)),
            Some(first) => self.expression(first, tightness)?,
        }
        self.use_last(Usage::InputTo(taker));
        Ok(())
    }

    /// Reads on for as long as operators bind more tightly than `tightness`.
    fn expression(&mut self, first: (Token, Span), tightness: u8) -> Compiled {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Fault::At(too_deep(), first.1));
        }
        self.primary(first)?;
        self.operators(tightness)?;
        self.depth -= 1;
        Ok(())
    }

    fn operators(&mut self, tightness: u8) -> Compiled {
        while let Some(&Token::Infix(infix)) = self.peek()
            && infix.tightness() > tightness
            && let Some((_, span)) = self.next()
        {
            let name = self.world.variables.symbol(infix.sign());
            self.use_last(Usage::InputTo(name));
            self.operand(name, span, infix.tightness())?;
            match self
                .code
                .pop_if(|right| matches!(right.op, Op::Push(Value::Number(_))))
                .map(|right| right.op)
            {
                Some(Op::Push(Value::Number(right))) => {
                    self.emit(Op::InfixWith(infix, right.get()), name, span)
                }
                _ => self.emit(Op::Infix(infix), name, span),
            }
        }
        Ok(())
    }

    fn primary(&mut self, (token, span): (Token, Span)) -> Compiled {
        match token {
            Token::Literal(value) => self.emit(Op::Push(value), Symbol::NONE, span),
            Token::Variable(name) => {
                let name = self.world.variables.symbol(&name);
                self.emit(Op::Load, name, span);
            }
            Token::Name(name) => self.call(&name, span, Place::Elsewhere)?,
            Token::Negative | Token::Infix(Infix::Subtract) => self.negation(span)?,
            Token::Open => self.parenthesis(span)?,
            Token::Close => return Err(fault("this ) has no ( before it", span)),
            Token::Infix(infix) => {
                return Err(fault(
                    format!("not enough inputs to {}", infix.sign()),
                    span,
                ));
            }
        }
        Ok(())
    }

    fn negation(&mut self, span: Span) -> Compiled {
        let name = self.world.variables.symbol("-");
        self.operand(name, span, u8::MAX)?;
        match self.code.last_mut() {
            Some(Instruction {
                op: Op::Push(Value::Number(number)),
                span: digits,
                ..
            }) => {
                *number = Real::new(-number.get());
                digits.start = if span.end == digits.start {
                    span.start
                } else {
                    digits.start
                };
            }
            _ => self.emit(Op::Negate, name, span),
        }
        Ok(())
    }

    fn parenthesis(&mut self, open: Span) -> Compiled {
        match self.next() {
            Some((Token::Name(name), span)) => {
                self.call(&name, span, Place::AfterParenthesis)?;
                self.operators(0)?;
            }
            Some((Token::Close, _)) => {
                return Err(fault("there is nothing inside these parentheses", open));
            }
            Some(first) => self.expression(first, 0)?,
            None => {}
        }
        match self.next() {
            Some((Token::Close, _)) => Ok(()),
            Some((_, span)) => Err(fault("there is too much inside these parentheses", span)),
            None => Err(fault("this ( is never closed", open)),
        }
    }

    /// A call takes its usual inputs or, straight after a parenthesis, all that come before the closing one.
    fn call(&mut self, word: &str, span: Span, place: Place) -> Compiled {
        let name = self.world.variables.symbol(word);
        let found = match self.world.meaning(name)? {
            Some(meaning) => Some((name, meaning)),
            None => self.split_number(word, span)?,
        };
        let Some((name, meaning)) = found else {
            self.emit(Op::LoadBare, name, span);
            return Ok(());
        };
        let Inputs { least, usual, most } = meaning.inputs();
        let mut count = 0;
        if usual == 0 && self.split_off.is_some() {
            self.operand(name, span, u8::MAX)?;
            count = 1;
        } else if place == Place::AfterParenthesis {
            // In `(xcor + 5)` the operator ends the call.
            while !matches!(self.peek(), None | Some(Token::Close | Token::Infix(_))) {
                self.input(name, span)?;
                count += 1;
            }
        } else {
            (0..usual).try_for_each(|_| self.input(name, span))?;
            count = usual;
            // With a second list, `if` is `ifelse`.
            if self.world.variables.name(name) == "if"
                && matches!(self.peek(), Some(Token::Literal(Value::List(_))))
            {
                self.input(name, span)?;
                count += 1;
            }
        }
        if count < least {
            return Err(Fault::At(self.not_enough(name), span));
        }
        if count > most {
            return Err(fault(format!("too many inputs to {word}"), span));
        }
        let op = match meaning {
            Meaning::Primitive(primitive) => Op::Primitive(primitive, count),
            Meaning::Procedure(_) => Op::Procedure(count),
        };
        self.emit(op, name, span);
        Ok(())
    }

    /// Reads `fd100` as `fd 100`, and `?2` as `(? 2)`.
    fn split_number(&mut self, word: &str, span: Span) -> Result<Option<(Symbol, Meaning)>, Fault> {
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let Some(number) = parse_number(&word[stem.len()..]) else {
            return Ok(None);
        };
        let name = self.world.variables.symbol(stem);
        let meaning = self
            .world
            .meaning(name)?
            .filter(|meaning| meaning.inputs().most > 0);
        self.split_off = meaning
            .is_some()
            .then_some((Token::Literal(Value::number(number)), span));
        Ok(meaning.map(|meaning| (name, meaning)))
    }
}
