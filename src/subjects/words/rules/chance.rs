//! How likely a word is to come out of the bag, which is the order in which to learn words.

use crate::subjects::words::tiles::{BLANK, TILE_KINDS, TileSet};

/// The chance that as many tiles as the word has, drawn from a full bag, can spell it. Blanks count.
pub fn chance_of_drawing(word: &str, tile_set: TileSet) -> f64 {
    let Some(letters) = tile_set.letters_of(word) else {
        return 0.0;
    };
    let mut needed = [0; TILE_KINDS];
    for &letter in &letters {
        needed[usize::from(letter)] += 1;
    }
    let in_bag = tile_set.counts().map(usize::from);
    let blanks = in_bag[usize::from(BLANK)];

    // By the number of the word's letters so far that are left to blanks, the ways to draw the rest.
    let mut ways = vec![0.0; blanks + 1];
    ways[0] = 1.0;
    for (&needed, &supply) in needed
        .iter()
        .zip(&in_bag)
        .filter(|(needed, _)| **needed > 0)
    {
        for lacking in (0..=blanks).rev() {
            ways[lacking] = (0..=lacking.min(needed))
                .map(|of_this| ways[lacking - of_this] * choices(supply, needed - of_this))
                .sum();
        }
    }
    let spelling: f64 = (0..=blanks)
        .map(|lacking| ways[lacking] * choices(blanks, lacking))
        .sum();
    if spelling == 0.0 {
        return 0.0;
    }
    spelling / choices(in_bag.iter().sum(), letters.len())
}

/// The ways to take some things from among so many.
fn choices(among: usize, taken: usize) -> f64 {
    if taken > among {
        return 0.0;
    }
    (0..taken).fold(1.0, |ways, before| {
        ways * (among - before) as f64 / (before + 1) as f64
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every three of the hundred tiles.
    fn counted_chance(word: &str) -> f64 {
        let english = TileSet::english();
        let kinds = (0..).zip(english.counts());
        let bag: Vec<u8> = kinds
            .flat_map(|(kind, count)| vec![kind; count.into()])
            .collect();
        let letters = english.letters_of(word).unwrap();
        let mut spelling = 0;
        for first in 0..bag.len() {
            for second in 0..first {
                for third in 0..second {
                    let drawn = [bag[first], bag[second], bag[third]];
                    let is_wanted = |tile: &u8| {
                        let copies =
                            |tiles: &[u8]| tiles.iter().filter(|&other| other == tile).count();
                        *tile == BLANK || copies(&drawn) <= copies(&letters)
                    };
                    spelling += u32::from(drawn.iter().all(is_wanted));
                }
            }
        }
        f64::from(spelling) / 161_700.0
    }

    #[test]
    fn the_chance_is_that_found_by_trying_every_draw() {
        for word in ["tea", "eel", "zzz"] {
            let chance = chance_of_drawing(word, TileSet::english());
            assert!((chance - counted_chance(word)).abs() < 1e-12, "{word}");
        }
    }

    #[test]
    fn a_word_that_needs_three_blanks_cannot_be_drawn() {
        assert_eq!(chance_of_drawing("pizzazz", TileSet::english()), 0.0);
    }
}
