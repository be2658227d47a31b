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
    pub letter: &'static str,
    pub side: HookSide,
}

/// The hooks of a word that is as a lexicon holds it: those at its front, then those at its back.
pub fn hooks(graph: &WordGraph, stem: &str) -> Vec<Hook> {
    let tile_set = graph.tile_set();
    let Some(stem) = tile_set.letters_of(stem) else {
        return Vec::new();
    };
    let mut hooks = Vec::new();
    for side in [HookSide::Front, HookSide::Back] {
        for letter in tile_set.letters() {
            let letters = match side {
                HookSide::Front => [&[letter], stem.as_slice()].concat(),
                HookSide::Back => [stem.as_slice(), &[letter]].concat(),
            };
            if graph.spells(&letters) {
                hooks.push(Hook {
                    word: tile_set.spell(&letters),
                    letter: tile_set.small_face(letter),
                    side,
                });
            }
        }
    }
    hooks
}
