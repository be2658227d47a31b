//! The different handfuls of tiles that can be taken from a rack, worked out once a turn.

use super::anagrams::{Anagrams, Key, with_letter};
use super::slots::Lanes;
use crate::subjects::games::tiles::{BLANK, RACK_SIZE, Tiles, kind_points};

/// Scores and the worth of kept tiles are compared in tenths of a point.
pub const TENTHS: i32 = 10;

/// What it is worth, in tenths, to keep some tiles.
pub type Worth<'a> = &'a dyn Fn(&[u8]) -> i32;

#[derive(Debug, Clone, Copy, Default)]
pub struct Subrack {
    pub values: Lanes,
    /// The key of its lettered tiles, and a bit for each of them.
    pub key: Key,
    pub letters: u32,
    /// The worth of the rest of the rack.
    pub kept: i16,
    pub blanks: u8,
    /// Which of the rack's tiles it takes.
    taken: u8,
}

/// Subracks of one size, with the most that any of them can offer.
#[derive(Debug, Default)]
pub struct Group {
    pub members: Vec<Subrack>,
    pub values: Lanes,
    pub kept: i32,
}

impl Group {
    fn sum_up(&mut self) {
        (self.values, self.kept) = (Lanes::default(), i16::MIN.into());
        for member in &self.members {
            self.values = std::array::from_fn(|lane| self.values[lane].max(member.values[lane]));
            self.kept = self.kept.max(member.kept.into());
        }
    }
}

#[derive(Debug, Default)]
pub struct Subracks {
    /// Most valuable first.
    rack: Vec<u8>,
    /// By size: all of them, and those that may spell a word with no help from the board.
    groups: [[Group; 2]; RACK_SIZE + 1],
}

impl Subracks {
    pub fn fill(&mut self, rack: &Tiles, anagrams: &Anagrams, worth: Option<Worth>) {
        self.rack.clear();
        self.rack.extend(rack.kinds().take(RACK_SIZE));
        self.rack.sort_by_key(|&kind| -kind_points(kind));
        self.groups
            .iter_mut()
            .flatten()
            .for_each(|group| group.members.clear());
        self.groups[0][0].members.push(Subrack::default());
        for (index, &kind) in self.rack.iter().enumerate() {
            // Of two like tiles, the second is taken only with the first, so no subrack comes twice.
            let needed = if index > 0 && self.rack[index - 1] == kind {
                1 << (index - 1)
            } else {
                0
            };
            for size in (0..=index).rev() {
                let (smaller, larger) = self.groups.split_at_mut(size + 1);
                let bases = smaller[size][0]
                    .members
                    .iter()
                    .filter(|base| base.taken & needed == needed);
                larger[0][0]
                    .members
                    .extend(bases.map(|base| base.with(kind, size, index)));
            }
        }
        for [all, words] in &mut self.groups[1..] {
            for member in &mut all.members {
                if let Some(worth) = worth {
                    let (mut kept, mut count) = ([0; RACK_SIZE], 0);
                    for (index, &kind) in self.rack.iter().enumerate() {
                        kept[count] = kind;
                        count += usize::from(member.taken >> index & 1 == 0);
                    }
                    member.kept = worth(&kept[..count]) as i16;
                }
                if member.may_spell(0, anagrams) {
                    words.members.push(*member);
                }
            }
            all.sum_up();
            words.sum_up();
        }
    }

    /// The subracks worth trying in a slot that takes `tiles` of them to make a word of `length`.
    pub fn group(&self, tiles: u8, length: u8) -> &Group {
        &self.groups[usize::from(tiles) % 8][usize::from(tiles == length)]
    }

    pub fn tiles(&self, subrack: &Subrack) -> Tiles {
        self.rack
            .iter()
            .enumerate()
            .filter(|(index, _)| subrack.taken >> index & 1 == 1)
            .map(|(_, &kind)| kind)
            .collect()
    }

    /// The tiles to throw back so as to keep the best, and what those kept are worth.
    pub fn best_exchange(&self) -> Option<(Tiles, i32)> {
        let best = self.groups[1..]
            .iter()
            .flat_map(|[all, _]| &all.members)
            .max_by_key(|subrack| subrack.kept)?;
        Some((self.tiles(best), best.kept.into()))
    }
}

impl Subrack {
    fn with(mut self, kind: u8, size: usize, index: usize) -> Self {
        let points = kind_points(kind) as i16;
        self.values = std::array::from_fn(|lane| {
            if lane == size {
                points
            } else {
                self.values[lane]
            }
        });
        self.taken |= 1 << index;
        if kind == BLANK {
            self.blanks += 1;
        } else {
            self.key = with_letter(self.key, kind);
            self.letters |= 1 << kind;
        }
        self
    }

    /// False only if no word is made of these tiles and those whose key is `through`.
    pub fn may_spell(&self, through: Key, anagrams: &Anagrams) -> bool {
        (self.blanks > 0) | anagrams.may_spell(self.key.wrapping_add(through))
    }
}
