//! Which words count: a built-in or imported list, with single words allowed or banned on top.

use super::graph::WordGraph;
use super::{listed, offensive};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Classroom,
    Enable,
    Imported(i64),
}

/// The first is the default.
pub const BUILT_IN: [(&str, Base); 2] = [("classroom", Base::Classroom), ("enable", Base::Enable)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    Allowed,
    Banned,
}

#[derive(Debug, Clone)]
pub struct Lexicon {
    pub name: String,
    pub base: Base,
}

/// How `classroom` differs from `enable`.
pub fn classroom_rulings() -> impl Iterator<Item = (&'static str, Ruling)> {
    let changes =
        listed(include_str!("../../../data/words/classroom.txt")).map(|entry| entry.split_at(1));
    let changes = changes.map(|(sign, word)| {
        (
            word,
            if sign == "+" {
                Ruling::Allowed
            } else {
                Ruling::Banned
            },
        )
    });
    changes.chain(offensive::words().map(|word| (word, Ruling::Banned)))
}

pub fn amended<S: AsRef<str>>(
    mut graph: WordGraph,
    rulings: impl IntoIterator<Item = (S, Ruling)>,
) -> WordGraph {
    for (word, ruling) in rulings {
        match ruling {
            Ruling::Allowed => graph.insert(word.as_ref()),
            Ruling::Banned => graph.remove(word.as_ref()),
        }
    }
    graph
}
