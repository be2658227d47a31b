//! Names and their values.
//!
//! Scope is dynamic, so each name has one live value and a binding just sets the old one aside. A loop's bindings end
//! with the loop, but a `local` made inside it lasts as long as the procedure, so the two are set aside separately.

use std::mem::replace;

use foldhash::HashMap;

use super::value::{Held, Value};

/// A name in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

impl Symbol {
    // The state of loops and tests is scoped as variables are, under names that no program can spell.
    pub const REPCOUNT: Self = Self(0);
    pub const POSITION: Self = Self(1);
    pub const SLOTS: Self = Self(2);
    pub const TEST: Self = Self(3);
    pub const NONE: Self = Self(4);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
struct Binding {
    value: Option<Value>,
    /// How many procedures were running when it was made.
    depth: u32,
}

/// A binding that has been set aside.
struct Hidden {
    symbol: Symbol,
    depth: u32,
    value: Option<Value>,
}

pub struct Variables {
    symbols: HashMap<Box<str>, Symbol>,
    names: Vec<(Box<str>, Held)>,
    live: Vec<Binding>,
    under_locals: Vec<Hidden>,
    under_loops: Vec<Hidden>,
    depth: u32,
}

impl Variables {
    pub fn new() -> Self {
        let hidden = || 0..=Symbol::NONE.0;
        Self {
            symbols: HashMap::default(),
            names: hidden().map(|_| (Box::default(), Held::new(0))).collect(),
            live: hidden().map(|_| Binding::default()).collect(),
            under_locals: Vec::new(),
            under_loops: Vec::new(),
            depth: 0,
        }
    }

    pub fn symbol(&mut self, name: &str) -> Symbol {
        *self
            .symbols
            .entry(name.to_lowercase().into())
            .or_insert_with_key(|name| {
                self.names
                    .push((name.clone(), Held::new(3 + name.len() / 8)));
                self.live.push(Binding::default());
                Symbol(self.names.len() as u32 - 1)
            })
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.index()].0
    }

    pub fn names_with_values(&self) -> impl Iterator<Item = &str> {
        let named = self
            .names
            .iter()
            .zip(&self.live)
            .skip(Symbol::NONE.index() + 1);
        named
            .filter(|(_, binding)| binding.value.is_some())
            .map(|((name, _), _)| &**name)
    }

    #[inline]
    pub fn get(&self, symbol: Symbol) -> Option<&Value> {
        self.live[symbol.index()].value.as_ref()
    }

    pub fn set(&mut self, symbol: Symbol, value: Value) {
        self.live[symbol.index()].value = Some(value);
    }

    /// How many values are set aside.
    pub fn hidden(&self) -> usize {
        self.under_locals.len() + self.under_loops.len()
    }

    /// Gives the running procedure its own variable of this name.
    #[inline(always)]
    pub fn bind_local(&mut self, symbol: Symbol, value: Option<Value>) {
        let old = replace(
            &mut self.live[symbol.index()],
            Binding {
                value,
                depth: self.depth,
            },
        );
        if old.depth != self.depth {
            self.under_locals.push(Hidden {
                symbol,
                depth: old.depth,
                value: old.value,
            });
        }
    }

    /// Binds a name for one round of the running loop.
    #[inline]
    pub fn bind_for_round(&mut self, symbol: Symbol, value: Value) {
        let old = replace(
            &mut self.live[symbol.index()],
            Binding {
                value: Some(value),
                depth: self.depth,
            },
        );
        self.under_loops.push(Hidden {
            symbol,
            depth: old.depth,
            value: old.value,
        });
    }

    /// Returns the mark for [`Self::leave_procedure`].
    pub fn enter_procedure(&mut self) -> usize {
        self.depth += 1;
        self.under_locals.len()
    }

    #[inline]
    pub fn leave_procedure(&mut self, mark: usize) {
        self.depth -= 1;
        restore(&mut self.live, &mut self.under_locals, mark);
    }

    /// Returns the mark for [`Self::end_round`].
    pub fn enter_loop(&self) -> usize {
        self.under_loops.len()
    }

    pub fn end_round(&mut self, mark: usize) {
        restore(&mut self.live, &mut self.under_loops, mark);
    }
}

#[inline]
fn restore(live: &mut [Binding], aside: &mut Vec<Hidden>, mark: usize) {
    while aside.len() > mark
        && let Some(Hidden {
            symbol,
            depth,
            value,
        }) = aside.pop()
    {
        live[symbol.index()] = Binding { value, depth };
    }
}
