//! The words made by adding one letter to another word.

use crate::subjects::words::graph::WordGraph;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum HookSide {
    Front,
    Back,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Hook {
    /// The word with the letter added.
    pub word: String,
    pub letter: char,
    pub side: HookSide,
}

/// The hooks of a lower-case word: those at its front, then those at its back.
pub fn hooks(graph: &WordGraph, stem: &str) -> Vec<Hook> {
    let mut hooks = Vec::new();
    for side in [HookSide::Front, HookSide::Back] {
        for letter in 'a'..='z' {
            let word = match side {
                HookSide::Front => format!("{letter}{stem}"),
                HookSide::Back => format!("{stem}{letter}"),
            };
            if graph.contains(&word) {
                hooks.push(Hook { word, letter, side });
            }
        }
    }
    hooks
}
