//! Logo's data: words, lists and arrays.
//!
//! A program can nest its data deeply enough to overflow the stack, so nothing recurses on it.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::list::{List, drop_without_recursion};
use super::memory::HeldItems;
use super::variables::Symbol;

/// A longer word is not tried as a number, which keeps a step's cost bounded.
const LONGEST_NUMBER: usize = 400;
/// How much of a value a message shows, in bytes.
const LONGEST_BRIEF: usize = 40;

/// Numbers and truth values are words too, but are not spelt out until their text is needed.
///
/// Every variant is a tag and at most one integer, so a value travels in two registers. A float or
/// a `bool` among them would make the machine markedly slower.
#[derive(Clone, Default)]
pub enum Value {
    Number(FloatBits),
    True,
    #[default]
    False,
    Word(Rc<Word>),
    List(List),
    Array(Rc<Array>),
}

#[derive(Clone, Copy)]
pub struct FloatBits(u64);

impl FloatBits {
    #[inline]
    pub fn new(number: f64) -> Self {
        Self(number.to_bits())
    }

    #[inline]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

pub struct Word {
    pub text: Box<str>,
    /// As typed, if it had bars or backslashes, which still matter when a list is run.
    pub escaped: Option<Box<str>>,
    /// Remembered once the word has been used as a variable's name.
    pub symbol: Cell<Option<Symbol>>,
    _held: HeldItems,
}

impl Word {
    pub const BYTES_IN_AN_ITEM: usize = 16;

    pub fn new(text: Box<str>, escaped: Option<Box<str>>) -> Rc<Self> {
        Rc::new(Self {
            _held: HeldItems::new(1 + text.len() / Self::BYTES_IN_AN_ITEM),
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
    _held: HeldItems,
}

impl Drop for Array {
    fn drop(&mut self) {
        drop_without_recursion(self.items.take());
    }
}

impl Value {
    #[inline]
    pub fn number(number: f64) -> Self {
        Self::Number(FloatBits::new(number))
    }

    #[inline]
    pub fn truth(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }

    pub fn word(text: impl Into<Box<str>>) -> Self {
        Self::Word(Word::new(text.into(), None))
    }

    pub fn array(items: Vec<Self>, origin: i64) -> Self {
        Self::Array(Rc::new(Array {
            _held: HeldItems::new(1 + items.len()),
            items: RefCell::new(items),
            origin,
        }))
    }

    pub fn list_of_numbers(numbers: &[f64]) -> Self {
        Self::List(numbers.iter().copied().map(Self::number).collect())
    }

    #[inline]
    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    #[inline]
    pub fn is_container(&self) -> bool {
        matches!(self, Self::List(_) | Self::Array(_))
    }

    /// Whether it is this word, in any case.
    #[inline]
    pub fn is_word(&self, text: &str) -> bool {
        matches!(self, Self::Word(word) if word.text.eq_ignore_ascii_case(text))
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
        let mut open: Vec<PartlyWritten> = Vec::new();
        let mut next = Some(self.clone());
        while out.len() <= most {
            match next.take() {
                Some(container) if container.is_container() => {
                    open.push(PartlyWritten::open(container, out));
                }
                Some(word) => out.push_str(&word.as_text().unwrap_or_default()),
                None => {}
            }

            let Some(innermost) = open.last_mut() else {
                return;
            };
            next = innermost.next_item(out);
            if next.is_none() {
                innermost.close(out);
                open.pop();
            }
        }
    }

    /// Enough of the value for a message.
    pub fn brief(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, LONGEST_BRIEF);
        match text.len() {
            0 => "an empty word".into(),
            1..=LONGEST_BRIEF => text,
            _ => format!("{}…", &text[..text.floor_char_boundary(LONGEST_BRIEF)]),
        }
    }
}

/// A list or array whose closing bracket is still to be written.
struct PartlyWritten {
    container: Value,
    items_written: usize,
}

impl PartlyWritten {
    fn open(container: Value, out: &mut String) -> Self {
        out.push(if container.is_list() { '[' } else { '{' });
        Self {
            container,
            items_written: 0,
        }
    }

    /// Also writes the space that comes before the item.
    fn next_item(&mut self, out: &mut String) -> Option<Value> {
        let item = match &mut self.container {
            Value::Array(array) => array.items.borrow().get(self.items_written)?.clone(),
            Value::List(list) => list.pop()?,
            _ => return None,
        };
        if self.items_written > 0 {
            out.push(' ');
        }
        self.items_written += 1;
        Some(item)
    }

    fn close(&self, out: &mut String) {
        let Value::Array(array) = &self.container else {
            out.push(']');
            return;
        };
        out.push('}');
        if array.origin != 1 {
            out.push_str(&format!("@{}", array.origin));
        }
    }
}

/// Reads `5`, `-.5`, `5.` and `1E-2`, but not the words for infinity.
pub fn parse_number(text: &str) -> Option<f64> {
    if text.len() > LONGEST_NUMBER {
        return None;
    }
    text.parse().ok().filter(|number: &f64| number.is_finite())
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
