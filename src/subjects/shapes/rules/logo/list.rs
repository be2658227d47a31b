//! Logo's lists.
//!
//! They are linked and shared, as in UCBLogo, so `butfirst` and `fput` copy nothing and textbook
//! recursion is as quick as its author expected.

use std::mem::take;
use std::rc::Rc;

use super::code::CodeCache;
use super::memory::HeldItems;
use super::source::Span;
use super::value::Value;

#[derive(Clone, Default)]
pub struct List(Option<Rc<Link>>);

pub struct Link {
    pub item: Value,
    /// Where the item was typed.
    pub span: Span,
    /// The list from here on, compiled.
    pub cache: CodeCache,
    rest: List,
    len: u32,
    _held: HeldItems,
}

/// A value, and where it was typed.
#[derive(Clone)]
pub struct Spanned {
    pub value: Value,
    pub span: Span,
}

impl List {
    pub fn of_spanned(items: Vec<Spanned>) -> Self {
        let mut list = Self::default();
        for item in items.into_iter().rev() {
            list.push_typed(item.value, item.span);
        }
        list
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.head().map_or(0, |link| link.len as usize)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn head(&self) -> Option<&Link> {
        self.0.as_deref()
    }

    #[inline]
    pub fn first(&self) -> Option<&Value> {
        Some(&self.head()?.item)
    }

    #[inline]
    pub fn rest(&self) -> Self {
        match self.head() {
            Some(link) => link.rest.clone(),
            None => Self::default(),
        }
    }

    /// Steps past the first item. Other holders of the list see no change.
    pub fn pop(&mut self) -> Option<Value> {
        let item = self.first()?.clone();
        *self = self.rest();
        Some(item)
    }

    /// Puts an item in front. Other holders of the list see no change.
    #[inline]
    pub fn push(&mut self, item: Value) {
        self.push_typed(item, Span::NOWHERE);
    }

    /// The same, for an item that has a place in the source.
    pub fn push_typed(&mut self, item: Value, span: Span) {
        let len = u32::try_from(self.len() + 1).unwrap_or(u32::MAX);
        let link = Link {
            item,
            span,
            cache: CodeCache::default(),
            rest: take(self),
            len,
            _held: HeldItems::new(1),
        };
        self.0 = Some(Rc::new(link));
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.head(), |link| link.rest.head())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Value> {
        self.links().map(|link| &link.item)
    }
}

impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let items: Vec<Value> = items.into_iter().collect();
        let mut list = Self::default();
        for item in items.into_iter().rev() {
            list.push(item);
        }
        list
    }
}

impl Link {
    /// Whether the usual drop might go on into another link or an array.
    fn drop_might_recurse(&self) -> bool {
        let is_last_holder_of_rest = match &self.rest.0 {
            Some(rest) => Rc::strong_count(rest) == 1,
            None => false,
        };
        is_last_holder_of_rest || self.item.is_container()
    }

    /// Moves out all that the link holds.
    fn empty_into(&mut self, values: &mut Vec<Value>) {
        // The code shares the list's items. While the list still holds them, dropping the code
        // frees none, and so can't recurse.
        self.cache.clear();
        values.push(Value::List(take(&mut self.rest)));
        values.push(take(&mut self.item));
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if self.drop_might_recurse() {
            let mut values = Vec::new();
            self.empty_into(&mut values);
            drop_without_recursion(values);
        }
    }
}

/// Drops values in a loop, as a long or deep list would overflow the stack.
pub fn drop_without_recursion(mut values: Vec<Value>) {
    while let Some(value) = values.pop() {
        match value {
            Value::List(List(Some(link))) => {
                if let Some(mut link) = Rc::into_inner(link) {
                    link.empty_into(&mut values);
                }
            }
            Value::Array(array) => {
                if let Some(array) = Rc::into_inner(array) {
                    values.extend(array.items.take());
                }
            }
            _ => {}
        }
    }
}
