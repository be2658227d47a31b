//! All that a primitive can reach. There is no file, command or clock in it.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::HashMap;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::code::{Code, ListRole};
use super::compile;
use super::definition::Definition;
use super::fault::Fault;
use super::list::List;
use super::memory::items_held;
use super::primitive::PrimitiveTable;
use super::procedures::{Callee, Procedure, Procedures};
use super::properties::Properties;
use super::reader::{self, Part};
use super::shelf::{Precedence, Shelf};
use super::source::{Origin, Sources};
use super::turtle::Turtle;
use super::value::{Value, Word};
use super::variables::{Symbol, Variables};
use crate::base::error::Result;
use crate::picture::Rgb;
use crate::subjects::shapes::rules::canvas::Canvas;
use crate::subjects::shapes::rules::limits::{Meter, RunLimit};
use crate::subjects::shapes::rules::settings::DrawSettings;

// Each of these takes about as long as so many plain instructions.
const STEPS_TO_MAKE_AN_ITEM: usize = 8;
const STEPS_TO_COMPILE_AN_INSTRUCTION: usize = 60;
const STEPS_TO_SPELL_A_WORD: usize = 8;
const STEPS_TO_SPELL_A_FRACTION: usize = 100;

const ITEMS_IN_A_NEW_NAME: usize = 6;

pub struct World {
    pub variables: Variables,
    pub procedures: Procedures,
    pub properties: Properties,
    /// What `error` gives next.
    pub caught_error: Option<Value>,
    pub primitives: &'static PrimitiveTable,
    pub shelf: Rc<dyn Shelf>,
    pub sources: Sources,
    pub turtle: Turtle,
    /// The colours that `setpalette` has changed, by number.
    pub palette: HashMap<u8, Rgb>,
    pub printed: String,
    pub random: Xoshiro256PlusPlus,
    pub settings: DrawSettings,
    pub meter: Meter,
    pub has_quit: bool,
    /// What this thread held before the run began.
    items_held_before: usize,
}

impl World {
    pub fn new(
        primitives: &'static PrimitiveTable,
        shelf: Rc<dyn Shelf>,
        settings: DrawSettings,
    ) -> Self {
        Self {
            items_held_before: items_held(),
            variables: Variables::new(),
            procedures: Procedures::default(),
            properties: Properties::default(),
            caught_error: None,
            primitives,
            shelf,
            sources: Sources::default(),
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
        reader::read(text, whole).map_err(|syntax| self.sources.locate(syntax.error, syntax.span))
    }

    pub fn define(&mut self, definition: &Rc<Definition>) {
        let procedure = Procedure::new(Rc::clone(definition), &mut self.variables);
        // Defining it again would throw away all compiled code for nothing.
        if let Some(known) = self.procedures.get(procedure.name)
            && Rc::ptr_eq(&known.definition, definition)
        {
            return;
        }
        self.procedures.define(procedure);
    }

    /// What a name calls. A stored shape is read the first time that it is named.
    pub fn callee(&mut self, name: Symbol) -> Result<Option<Callee>, Fault> {
        if let Some(procedure) = self.procedures.get(name) {
            return Ok(Some(Callee::Procedure(Rc::clone(procedure))));
        }

        let shelf = Rc::clone(&self.shelf);
        let word = self.variables.name(name);
        let primitive = self.primitives.find(word);
        if let Some(shape) = shelf.find(word)
            && (!self.primitives.is_core(word) || shape.precedence == Precedence::HidesPrimitive)
        {
            let procedure = self.load_shape(name, shape.source)?;
            return Ok(Some(Callee::Procedure(procedure)));
        }
        Ok(primitive.map(Callee::Primitive))
    }

    /// Calling a shape calls its procedure or, if it has none, runs its lines.
    fn load_shape(&mut self, name: Symbol, source: &str) -> Result<Rc<Procedure>, Fault> {
        let word = self.variables.name(name);
        let whole = self.sources.add(Origin::of_shape(word), source);
        let parts =
            reader::read(source, whole).map_err(|syntax| Fault::At(syntax.error, syntax.span))?;

        let mut definition = None;
        let mut lines = Vec::new();
        for part in parts {
            match part {
                Part::Definition(found) => definition = Some(found),
                Part::Line(line, _) => lines.push(line),
            }
        }
        let definition =
            definition.unwrap_or_else(|| Rc::new(Definition::without_inputs(word, lines, whole)));

        let mut procedure = Procedure::new(definition, &mut self.variables);
        procedure.name = name;
        Ok(self.procedures.load(procedure))
    }

    /// Checks the limits before this many items are made, and pays for them in steps.
    pub fn make_room(&mut self, items: usize) -> Result<()> {
        let held_by_this_run = items_held().saturating_sub(self.items_held_before);
        if held_by_this_run.saturating_add(items) as u64 > self.meter.limits.list {
            return Err(self.meter.limits.reached(RunLimit::List));
        }
        self.meter
            .spend(items.saturating_mul(STEPS_TO_MAKE_AN_ITEM))
    }

    /// A word's characters. It pays for work that takes time in proportion to them.
    pub fn text<'a>(&mut self, value: &'a Value) -> Result<Cow<'a, str>, Fault> {
        let Some(text) = value.as_text() else {
            return Err(Fault::bad_input(value, "a word"));
        };
        let steps_to_spell = match value {
            Value::Number(number) if number.get().fract() != 0.0 => STEPS_TO_SPELL_A_FRACTION,
            _ => STEPS_TO_SPELL_A_WORD,
        };
        self.meter.spend(steps_to_spell + text.len() / 2)?;
        Ok(text)
    }

    pub fn new_word(&mut self, text: impl Into<Box<str>> + AsRef<str>) -> Result<Value> {
        self.make_room(2 + text.as_ref().len() / Word::BYTES_IN_AN_ITEM)?;
        Ok(Value::word(text))
    }

    /// A list of copies of the items, of which there are about `size`.
    pub fn new_list<'a>(
        &mut self,
        size: usize,
        items: impl Iterator<Item = &'a Value>,
    ) -> Result<Value> {
        self.make_room(size + 1)?;
        Ok(Value::List(items.cloned().collect()))
    }

    /// The variable that a value names.
    pub fn symbol(&mut self, value: &Value) -> Result<Symbol, Fault> {
        if let Value::Word(word) = value
            && let Some(symbol) = word.symbol.get()
        {
            return Ok(symbol);
        }

        let name = self.text(value)?;
        self.make_room(ITEMS_IN_A_NEW_NAME)?;
        let symbol = self.variables.symbol(&name);
        if let Value::Word(word) = value {
            word.symbol.set(Some(symbol));
        }
        Ok(symbol)
    }

    /// The code of a list of instructions, or of a single word.
    #[inline]
    pub fn code(&mut self, instructions: &Value) -> Result<Rc<Code>, Fault> {
        match instructions {
            Value::List(list) => self.compiled(list, ListRole::Instructions),
            Value::Word(_) => {
                let list = List::from_iter([instructions.clone()]);
                self.compiled(&list, ListRole::Instructions)
            }
            _ => Err(Fault::bad_input(
                instructions,
                "instructions in square brackets",
            )),
        }
    }

    #[inline]
    pub fn compiled(&mut self, list: &List, role: ListRole) -> Result<Rc<Code>, Fault> {
        if let Some(link) = list.head()
            && let Some(code) = link.cache.get(self.procedures.edition(), role)
        {
            return Ok(code);
        }
        self.compile_afresh(list, role)
    }

    fn compile_afresh(&mut self, list: &List, role: ListRole) -> Result<Rc<Code>, Fault> {
        self.make_room(list.iter().map(most_instructions_in).sum())?;
        let code = compile::list(self, list, role);

        let work = code.instructions.len() + list.len();
        self.meter
            .spend(work * STEPS_TO_COMPILE_AN_INSTRUCTION + STEPS_TO_MAKE_AN_ITEM)?;
        if let Some(link) = list.head() {
            link.cache.set(&code);
        }
        Ok(code)
    }
}

/// Each character of a word could turn out to be an instruction.
fn most_instructions_in(item: &Value) -> usize {
    match item {
        Value::Word(word) => word.text.len(),
        _ => 1,
    }
}
