//! Names and their values.
//!
//! Scope is dynamic, so each name has one live value, and a new binding sets the old one aside. A
//! loop's bindings end with the loop, but a `local` made inside it lasts as long as the procedure,
//! so the two kinds are set aside on separate stacks.

use std::mem::replace;

use foldhash::HashMap;

use super::memory::HeldItems;
use super::value::Value;

/// A name in lower case, as an index into [`Variables`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

// The state of loops and tests is scoped as variables are, under symbols that have no spelling.
impl Symbol {
    /// What `repcount` gives.
    pub const REPCOUNT: Self = Self(0);
    /// What `#` gives.
    pub const POSITION: Self = Self(1);
    /// The list of a template's inputs, which `?` reads.
    pub const SLOTS: Self = Self(2);
    /// What the last `test` found.
    pub const TEST: Self = Self(3);
    /// For an instruction that needs no name.
    pub const NONE: Self = Self(4);
    /// What `?rest` gives.
    pub const REST: Self = Self(5);

    const UNSPELT_COUNT: usize = 6;

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The height of a stack of hidden bindings, to which it is cut back when a scope ends.
#[derive(Clone, Copy)]
pub struct ScopeStart(usize);

struct Spelling {
    text: Box<str>,
    _held: HeldItems,
}

impl Spelling {
    fn new(text: Box<str>) -> Self {
        // The text is kept twice: here, and as a key of the map.
        let _held = HeldItems::new(3 + text.len() / 8);
        Self { text, _held }
    }

    fn none() -> Self {
        Self {
            text: Box::default(),
            _held: HeldItems::new(0),
        }
    }
}

#[derive(Default)]
struct Binding {
    value: Option<Value>,
    /// How many procedures were running when it was made.
    depth: u32,
}

/// A binding that has been set aside. It holds no [`Binding`], whose padding would make it larger.
struct HiddenBinding {
    symbol: Symbol,
    depth: u32,
    value: Option<Value>,
}

impl HiddenBinding {
    #[inline(always)]
    fn new(symbol: Symbol, Binding { value, depth }: Binding) -> Self {
        Self {
            symbol,
            depth,
            value,
        }
    }
}

pub struct Variables {
    symbols: HashMap<Box<str>, Symbol>,
    /// By symbol.
    spellings: Vec<Spelling>,
    /// By symbol.
    live: Vec<Binding>,
    hidden_by_locals: Vec<HiddenBinding>,
    hidden_by_loops: Vec<HiddenBinding>,
    /// How many procedures are running.
    depth: u32,
}

impl Variables {
    pub fn new() -> Self {
        Self {
            symbols: HashMap::default(),
            spellings: (0..Symbol::UNSPELT_COUNT)
                .map(|_| Spelling::none())
                .collect(),
            live: (0..Symbol::UNSPELT_COUNT)
                .map(|_| Binding::default())
                .collect(),
            hidden_by_locals: Vec::new(),
            hidden_by_loops: Vec::new(),
            depth: 0,
        }
    }

    pub fn symbol(&mut self, name: &str) -> Symbol {
        let name: Box<str> = name.to_lowercase().into();
        if let Some(&symbol) = self.symbols.get(&name) {
            return symbol;
        }
        let symbol = Symbol(self.spellings.len() as u32);
        self.symbols.insert(name.clone(), symbol);
        self.spellings.push(Spelling::new(name));
        self.live.push(Binding::default());
        symbol
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.spellings[symbol.index()].text
    }

    pub fn name_count(&self) -> usize {
        self.spellings.len()
    }

    pub fn names_with_values(&self) -> impl Iterator<Item = &str> {
        let all = self.spellings.iter().zip(&self.live);
        all.skip(Symbol::UNSPELT_COUNT)
            .filter(|(_, binding)| binding.value.is_some())
            .map(|(spelling, _)| &*spelling.text)
    }

    #[inline]
    pub fn get(&self, symbol: Symbol) -> Option<&Value> {
        self.live[symbol.index()].value.as_ref()
    }

    pub fn set(&mut self, symbol: Symbol, value: Value) {
        self.live[symbol.index()].value = Some(value);
    }

    /// How many values are set aside.
    pub fn hidden_count(&self) -> usize {
        self.hidden_by_locals.len() + self.hidden_by_loops.len()
    }

    /// Gives the running procedure its own variable of this name.
    #[inline(always)]
    pub fn bind_local(&mut self, symbol: Symbol, value: Option<Value>) {
        let old = self.rebind(symbol, value);
        let was_already_local = old.depth == self.depth;
        if !was_already_local {
            self.hidden_by_locals.push(HiddenBinding::new(symbol, old));
        }
    }

    /// Binds a name for one round of the running loop.
    #[inline]
    pub fn bind_for_round(&mut self, symbol: Symbol, value: Value) {
        let old = self.rebind(symbol, Some(value));
        self.hidden_by_loops.push(HiddenBinding::new(symbol, old));
    }

    /// Returns the binding that was live.
    #[inline(always)]
    fn rebind(&mut self, symbol: Symbol, value: Option<Value>) -> Binding {
        let depth = self.depth;
        replace(&mut self.live[symbol.index()], Binding { value, depth })
    }

    pub fn enter_procedure(&mut self) -> ScopeStart {
        self.depth += 1;
        ScopeStart(self.hidden_by_locals.len())
    }

    #[inline]
    pub fn leave_procedure(&mut self, start: ScopeStart) {
        self.depth -= 1;
        restore(&mut self.live, &mut self.hidden_by_locals, start);
    }

    pub fn enter_loop(&self) -> ScopeStart {
        ScopeStart(self.hidden_by_loops.len())
    }

    pub fn end_round(&mut self, start: ScopeStart) {
        restore(&mut self.live, &mut self.hidden_by_loops, start);
    }
}

#[inline]
fn restore(live: &mut [Binding], hidden: &mut Vec<HiddenBinding>, start: ScopeStart) {
    while hidden.len() > start.0
        && let Some(old) = hidden.pop()
    {
        live[old.symbol.index()] = Binding {
            value: old.value,
            depth: old.depth,
        };
    }
}
