//! All that a primitive can reach. There is no file, command or clock in it.

use std::rc::Rc;

use foldhash::HashMap;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::code::{Code, Reading};
use super::procedures::{Meaning, Procedure, Procedures, Shelf, Standing};
use super::reader::{self, Definition, Part};
use super::source::{Fault, Origin, Sources};
use super::turtle::Turtle;
use super::value::{List, Value, Word, items_held};
use super::variables::{Symbol, Variables};
use super::{compile, primitives};
use crate::base::error::Result;
use crate::picture::Rgb;
use crate::subjects::shapes::Settings;
use crate::subjects::shapes::canvas::Canvas;
use crate::subjects::shapes::limits::{Limit, Meter};

/// Making and freeing an item takes about as long as this many plain instructions.
const STEPS_FOR_AN_ITEM: usize = 8;
const STEPS_TO_COMPILE_AN_INSTRUCTION: usize = 60;

pub struct World {
    pub variables: Variables,
    pub procedures: Procedures,
    pub sources: Sources,
    pub shelf: Rc<dyn Shelf>,
    pub turtle: Turtle,
    pub palette: HashMap<u64, Rgb>,
    pub printed: String,
    pub random: Xoshiro256PlusPlus,
    pub settings: Settings,
    pub meter: Meter,
    pub has_quit: bool,
    /// What this thread held before the run began.
    held_before: usize,
}

impl World {
    pub fn new(shelf: Rc<dyn Shelf>, settings: Settings) -> Self {
        Self {
            held_before: items_held(),
            variables: Variables::new(),
            procedures: Procedures::default(),
            sources: Sources::default(),
            shelf,
            turtle: Turtle::new(Canvas::new(settings.keep, settings.limits)),
            palette: HashMap::default(),
            printed: String::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(settings.seed),
            settings,
            meter: Meter::new(settings.limits),
            has_quit: false,
        }
    }

    pub fn fresh_turtle(&self) -> Turtle {
        Turtle::new(Canvas::new(self.settings.keep, self.settings.limits))
    }

    pub fn read(&mut self, origin: &Origin, text: &str) -> Result<Vec<Part>> {
        let whole = self.sources.add(origin.clone(), text);
        reader::read(text, whole).map_err(|unread| self.sources.place(unread.error, unread.span))
    }

    pub fn define(&mut self, definition: &Rc<Definition>) {
        let procedure = Procedure::new(Rc::clone(definition), &mut self.variables);
        if !self
            .procedures
            .get(procedure.name)
            .is_some_and(|known| Rc::ptr_eq(&known.definition, definition))
        {
            self.procedures.define(procedure);
        }
    }

    /// What a name calls. A stored shape is read the first time that it is named.
    pub fn meaning(&mut self, name: Symbol) -> Result<Option<Meaning>, Fault> {
        if let Some(procedure) = self.procedures.get(name) {
            return Ok(Some(Meaning::Procedure(Rc::clone(procedure))));
        }
        let (shelf, word) = (Rc::clone(&self.shelf), self.variables.name(name));
        let primitive = primitives::find(word);
        let shelved = shelf
            .find(word)
            .filter(|shape| primitive.is_none() || shape.standing == Standing::HidesPrimitive);
        let Some(shape) = shelved else {
            return Ok(primitive.map(Meaning::Primitive));
        };

        let word = word.to_string();
        let whole = self
            .sources
            .add(Origin::Named(format!("shape {word}")), shape.source);
        let (mut lines, mut found) = (Vec::new(), None);
        for part in reader::read(shape.source, whole)
            .map_err(|unread| Fault::At(unread.error, unread.span))?
        {
            match part {
                Part::Definition(definition) => found = Some(definition),
                Part::Line(line, _) => lines.push(line),
            }
        }
        let definition =
            found.unwrap_or_else(|| Rc::new(Definition::of_lines(&word, lines, whole)));
        let procedure = Procedure {
            name,
            ..Procedure::new(definition, &mut self.variables)
        };
        Ok(Some(Meaning::Procedure(self.procedures.load(procedure))))
    }

    /// Asks before making this many items.
    pub fn make_room(&mut self, items: usize) -> Result<()> {
        if items_held()
            .saturating_sub(self.held_before)
            .saturating_add(items) as u64
            > self.meter.limits.list
        {
            return Err(self.meter.limits.reached(Limit::List));
        }
        self.meter.spend(items.saturating_mul(STEPS_FOR_AN_ITEM))
    }

    /// A word's characters, for work that takes time in proportion to them.
    pub fn text<'a>(&mut self, value: &'a Value) -> Result<std::borrow::Cow<'a, str>, Fault> {
        let text = value
            .as_text()
            .ok_or_else(|| Fault::dislikes(value, "a word"))?;
        let spelling = if matches!(value, Value::Number(number) if number.get().fract() != 0.0) {
            100
        } else {
            8
        };
        self.meter.spend(spelling + text.len() / 2)?;
        Ok(text)
    }

    pub fn new_word(&mut self, text: impl Into<Box<str>> + AsRef<str>) -> Result<Value> {
        self.make_room(2 + text.as_ref().len() / Word::BYTES_IN_AN_ITEM)?;
        Ok(Value::word(text))
    }

    pub fn symbol(&mut self, value: &Value) -> Result<Symbol, Fault> {
        let word = if let Value::Word(word) = value {
            Some(word)
        } else {
            None
        };
        if let Some(symbol) = word.and_then(|word| word.symbol.get()) {
            return Ok(symbol);
        }
        let name = self.text(value)?;
        self.make_room(6)?;
        let symbol = self.variables.symbol(&name);
        word.inspect(|word| word.symbol.set(Some(symbol)));
        Ok(symbol)
    }

    /// The code of a list of instructions, or of a single word.
    #[inline]
    pub fn code(&mut self, instructions: &Value) -> Result<Rc<Code>, Fault> {
        match instructions {
            Value::List(list) => self.compiled(list, Reading::Instructions),
            Value::Word(_) => self.compiled(
                &List::from_iter([instructions.clone()]),
                Reading::Instructions,
            ),
            _ => Err(Fault::dislikes(
                instructions,
                "instructions in square brackets",
            )),
        }
    }

    #[inline]
    pub fn compiled(&mut self, list: &List, reading: Reading) -> Result<Rc<Code>, Fault> {
        match list
            .head()
            .and_then(|link| link.cache.get(self.procedures.edition(), reading))
        {
            Some(code) => Ok(code),
            None => self.compile_afresh(list, reading),
        }
    }

    fn compile_afresh(&mut self, list: &List, reading: Reading) -> Result<Rc<Code>, Fault> {
        // Each character of a word could turn out to be an instruction.
        let size = list
            .iter()
            .map(|item| {
                if let Value::Word(word) = item {
                    word.text.len()
                } else {
                    1
                }
            })
            .sum();
        self.make_room(size)?;
        let code = compile::list(self, list, reading);
        self.meter.spend(
            (code.instructions.len() + list.len()) * STEPS_TO_COMPILE_AN_INSTRUCTION
                + STEPS_FOR_AN_ITEM,
        )?;
        Ok(list.head().map_or_else(
            || Rc::clone(&code),
            |link| link.cache.keep(Rc::clone(&code)),
        ))
    }
}
