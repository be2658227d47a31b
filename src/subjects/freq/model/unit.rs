//! The kinds of item that can be counted.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Letters,
    Bigrams,
    Trigrams,
    Words,
}

impl Unit {
    pub const ALL: [Self; 4] = [Self::Letters, Self::Bigrams, Self::Trigrams, Self::Words];

    /// The database and exports hold this name.
    pub fn plural(self) -> &'static str {
        match self {
            Self::Letters => "letters",
            Self::Bigrams => "bigrams",
            Self::Trigrams => "trigrams",
            Self::Words => "words",
        }
    }

    pub fn singular(self) -> &'static str {
        self.plural().trim_end_matches('s')
    }

    /// Takes either name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|unit| {
            name.eq_ignore_ascii_case(unit.plural()) || name.eq_ignore_ascii_case(unit.singular())
        })
    }
}
