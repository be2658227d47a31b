//! A column of a report: its names, who sees it, and how it sorts.

use std::borrow::Cow;

use super::style::Tone;

/// Who is shown a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    All,
    People,
    Programs,
    /// Programs always, and people only if some row has something in the column.
    AllIfFilled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SortOrder {
    LowestFirst,
    HighestFirst,
}

#[derive(Debug, Clone)]
pub struct Column {
    /// The name that programs see.
    pub(super) key: String,
    heading: Option<String>,
    pub(super) alias: Option<&'static str>,
    pub(super) audience: Audience,
    pub(super) tone: Tone,
    pub(super) default_order: SortOrder,
}

impl Column {
    /// The key is in snake_case. People see `final_score` as `Final score`.
    pub fn new(key: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            heading: None,
            alias: None,
            audience: Audience::All,
            tone: Tone::Plain,
            default_order: SortOrder::LowestFirst,
        }
    }

    /// Sets what people see instead of the key.
    #[must_use]
    pub fn headed(mut self, heading: impl Into<String>) -> Self {
        self.heading = Some(heading.into());
        self
    }

    /// Leaves the column out of CSV, TSV, JSON and xlsx.
    #[must_use]
    pub fn for_people(mut self) -> Self {
        self.audience = Audience::People;
        self
    }

    /// Leaves the column out of tables, to keep them narrow.
    #[must_use]
    pub fn for_programs(mut self) -> Self {
        self.audience = Audience::Programs;
        self
    }

    /// Leaves the column out of a table in which it would be empty.
    #[must_use]
    pub fn if_filled(mut self) -> Self {
        self.audience = Audience::AllIfFilled;
        self
    }

    /// Sets the tone of the cells that have none of their own.
    #[must_use]
    pub fn toned(mut self, tone: Tone) -> Self {
        self.tone = tone;
        self
    }

    /// Adds another name that `--sort` knows the column by.
    #[must_use]
    pub fn also_called(mut self, alias: &'static str) -> Self {
        self.alias = Some(alias);
        self
    }

    /// Makes `--sort` put the highest first unless told otherwise.
    #[must_use]
    pub fn highest_first(mut self) -> Self {
        self.default_order = SortOrder::HighestFirst;
        self
    }

    /// The name that people see.
    pub(super) fn heading(&self) -> Cow<'_, str> {
        match &self.heading {
            Some(heading) => Cow::Borrowed(heading),
            None => Cow::Owned(capitalised(&self.key.replace('_', " "))),
        }
    }
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => first.to_uppercase().chain(characters).collect(),
        None => String::new(),
    }
}

impl From<&str> for Column {
    fn from(key: &str) -> Self {
        Self::new(key)
    }
}

impl From<String> for Column {
    fn from(key: String) -> Self {
        Self::new(key)
    }
}
