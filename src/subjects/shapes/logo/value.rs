//! Logo's data.
//!
//! Lists are linked and shared, as in UCBLogo, so textbook recursion on `butfirst` and `fput` is as quick as its author
//! expected. Nothing here recurses on a program's data, and everything that holds memory is counted while it lives.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::mem::take;
use std::rc::Rc;

use super::code::Cache;
use super::source::Span;
use super::variables::Symbol;

thread_local! {
    static HELD: Cell<usize> = const { Cell::new(0) };
}

/// How many items live on this thread. An item is at most about a hundred bytes.
pub fn items_held() -> usize {
    HELD.get()
}

/// Counts towards [`items_held`] until it is dropped.
pub struct Held(u32);

impl Held {
    pub fn new(items: usize) -> Self {
        let items = u32::try_from(items).unwrap_or(u32::MAX);
        HELD.set(HELD.get() + items as usize);
        Self(items)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        HELD.set(HELD.get() - self.0 as usize);
    }
}

/// A number kept as its bits. With every kind of value a tag and one integer word, values travel in two registers,
/// which makes the machine markedly quicker than a float or a `bool` in their midst would.
#[derive(Clone, Copy)]
pub struct Real(u64);

impl Real {
    pub fn new(number: f64) -> Self {
        Self(number.to_bits())
    }

    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// Numbers and truth values are words too, kept unspelt.
#[derive(Clone, Default)]
pub enum Value {
    Number(Real),
    True,
    #[default]
    False,
    Word(Rc<Word>),
    List(List),
    Array(Rc<Array>),
}

pub struct Word {
    pub text: Box<str>,
    /// As typed, if it had bars or backslashes, which still matter when a list is run.
    pub escaped: Option<Box<str>>,
    pub symbol: Cell<Option<Symbol>>,
    _held: Held,
}

impl Word {
    pub const BYTES_IN_AN_ITEM: usize = 16;

    pub fn new(text: Box<str>, escaped: Option<Box<str>>) -> Rc<Self> {
        Rc::new(Self {
            _held: Held::new(1 + text.len() / Self::BYTES_IN_AN_ITEM),
            text,
            escaped,
            symbol: Cell::new(None),
        })
    }
}

pub struct Array {
    pub items: RefCell<Vec<Value>>,
    /// The index of the first item.
    pub origin: i64,
    _held: Held,
}

impl Value {
    pub fn number(number: f64) -> Self {
        Self::Number(Real::new(number))
    }

    pub fn truth(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }

    pub fn word(text: impl Into<Box<str>>) -> Self {
        Self::Word(Word::new(text.into(), None))
    }

    pub fn array(items: Vec<Self>, origin: i64) -> Self {
        Self::Array(Rc::new(Array {
            _held: Held::new(1 + items.len()),
            items: RefCell::new(items),
            origin,
        }))
    }

    pub fn numbers(numbers: &[f64]) -> Self {
        Self::List(numbers.iter().map(|&number| Self::number(number)).collect())
    }

    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number.get()),
            Self::Word(word) => parse_number(&word.text),
            _ => None,
        }
    }

    /// A word's characters. Lists and arrays have none.
    pub fn as_text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Number(number) => Some(spell_number(number.get()).into()),
            Self::True => Some("true".into()),
            Self::False => Some("false".into()),
            Self::Word(word) => Some(Cow::Borrowed(&word.text)),
            Self::List(_) | Self::Array(_) => None,
        }
    }

    /// Appends the value as `show` writes it, but stops once `out` is longer than `most` bytes.
    pub fn write(&self, out: &mut String, most: usize) {
        let mut open: Vec<(Self, usize)> = Vec::new();
        let mut next = Some(self.clone());
        while out.len() <= most {
            match next.take() {
                Some(value @ (Self::List(_) | Self::Array(_))) => {
                    out.push(if matches!(value, Self::List(_)) {
                        '['
                    } else {
                        '{'
                    });
                    open.push((value, 0));
                }
                Some(word) => out.push_str(&word.as_text().unwrap_or_default()),
                None => {}
            }
            let Some((value, written)) = open.last_mut() else {
                return;
            };
            next = match value {
                Self::Array(array) => array.items.borrow().get(*written).cloned(),
                Self::List(list) => list.pop(),
                _ => None,
            };
            if next.is_some() {
                out.push_str(if *written > 0 { " " } else { "" });
                *written += 1;
                continue;
            }
            match open.pop() {
                Some((Self::Array(array), _)) if array.origin != 1 => {
                    out.push_str(&format!("}}@{}", array.origin))
                }
                Some((Self::Array(_), _)) => out.push('}'),
                _ => out.push(']'),
            }
        }
    }

    /// Enough of the value for a message.
    pub fn brief(&self) -> String {
        const MOST: usize = 40;
        let mut text = String::new();
        self.write(&mut text, MOST);
        match text.len() {
            0 => "an empty word".into(),
            1..=MOST => text,
            _ => format!("{}…", &text[..text.floor_char_boundary(MOST)]),
        }
    }
}

/// Reads `5`, `-.5`, `5.` and `1E-2`, but not the words for infinity.
pub fn parse_number(text: &str) -> Option<f64> {
    // The length keeps a step's cost bounded.
    if text.len() > 400 {
        None
    } else {
        text.parse().ok().filter(|number: &f64| number.is_finite())
    }
}

/// To fifteen significant digits.
fn spell_number(number: f64) -> String {
    if number.abs() < 1e15 && number.fract() == 0.0 {
        return (number as i64).to_string();
    }
    let rounded = format!("{number:.14e}").parse().unwrap_or(number);
    if (1e-4..1e15).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

#[derive(Clone, Default)]
pub struct List(Option<Rc<Link>>);

pub struct Link {
    pub item: Value,
    /// Where the item was typed.
    pub span: Span,
    /// The list from here on, compiled.
    pub cache: Cache,
    rest: List,
    len: u32,
    _held: Held,
}

impl List {
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.len as usize)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn head(&self) -> Option<&Link> {
        self.0.as_deref()
    }

    pub fn rest(&self) -> Self {
        self.head()
            .map(|link| link.rest.clone())
            .unwrap_or_default()
    }

    /// Steps past the first item, which other holders of the list keep.
    pub fn pop(&mut self) -> Option<Value> {
        let item = self.head()?.item.clone();
        *self = self.rest();
        Some(item)
    }

    pub fn with_first(self, item: Value, span: Span) -> Self {
        let len = u32::try_from(self.len() + 1).unwrap_or(u32::MAX);
        Self(Some(Rc::new(Link {
            item,
            span,
            cache: Cache::default(),
            rest: self,
            len,
            _held: Held::new(1),
        })))
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.head(), |link| link.rest.head())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Value> {
        self.links().map(|link| &link.item)
    }

    pub fn typed(items: Vec<(Value, Span)>) -> Self {
        items
            .into_iter()
            .rev()
            .fold(Self::default(), |list, (item, span)| {
                list.with_first(item, span)
            })
    }
}

impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::typed(
            items
                .into_iter()
                .map(|item| (item, Span::NOWHERE))
                .collect(),
        )
    }
}

impl Link {
    /// Hands over what the link holds. Its code goes first, while the list still holds all that the code does.
    fn dismantle(&mut self, parts: &mut Vec<Value>) {
        self.cache.clear();
        parts.extend([Value::List(take(&mut self.rest)), take(&mut self.item)]);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let last_holder = self
            .rest
            .0
            .as_ref()
            .is_some_and(|rest| Rc::strong_count(rest) == 1);
        if last_holder || matches!(self.item, Value::List(_) | Value::Array(_)) {
            let mut parts = Vec::new();
            self.dismantle(&mut parts);
            release(parts);
        }
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        release(self.items.take());
    }
}

/// Drops values in a loop, as a long or deep list would overflow the stack.
fn release(mut parts: Vec<Value>) {
    while let Some(part) = parts.pop() {
        match part {
            Value::List(List(Some(link))) => {
                if let Some(mut link) = Rc::into_inner(link) {
                    link.dismantle(&mut parts);
                }
            }
            Value::Array(array) => parts.extend(
                Rc::into_inner(array)
                    .map(|array| array.items.take())
                    .unwrap_or_default(),
            ),
            _ => {}
        }
    }
}
