//! A *subrack* is a handful of tiles that can be taken from a rack. They are found once a turn.

use super::anagrams::{Anagrams, HeapKey, with_letter};
use super::slots::{Lanes, Slot};
use super::worth::KeptWorth;
use crate::subjects::games::model::tiles::{RACK_SIZE, Tiles};
use crate::subjects::words::tiles::{BLANK, LetterSet, TileKind, TileSet};

#[derive(Debug, Clone, Copy, Default)]
pub struct Subrack {
    /// Its tiles' points, largest first.
    pub values: Lanes,
    /// The key of its lettered tiles.
    pub key: HeapKey,
    pub letters: LetterSet,
    /// The worth of the rest of the rack, in tenths.
    pub kept: i16,
    pub blanks: u8,
    /// Which of the rack's tiles it takes, with a bit for each.
    taken: u8,
}

impl Subrack {
    /// This subrack of `size` tiles, and the tile at `index` on the rack.
    fn with(mut self, kind: TileKind, points: i16, size: usize, index: usize) -> Self {
        // Every lane is written, so that they can stay in one register.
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

    fn takes(&self, index: usize) -> bool {
        self.taken >> index & 1 == 1
    }

    fn worth_of_the_rest(&self, rack: &[TileKind], worth: &KeptWorth) -> i16 {
        let mut rest = [0; RACK_SIZE];
        let mut count = 0;
        for (index, &kind) in rack.iter().enumerate() {
            // A taken tile is overwritten by the next, which saves a branch.
            rest[count] = kind;
            count += usize::from(!self.takes(index));
        }
        worth.of(&rest[..count]) as i16
    }

    /// False only if no word is made of these tiles and those whose key is `through`.
    #[inline]
    pub fn may_spell(&self, through: HeapKey, anagrams: &Anagrams) -> bool {
        (self.blanks > 0) | anagrams.may_spell(self.key.wrapping_add(through))
    }
}

/// Subracks of one size, with the most that any of them can offer.
#[derive(Debug, Default)]
pub struct SubrackGroup {
    pub members: Vec<Subrack>,
    pub values: Lanes,
    pub kept: i32,
}

impl SubrackGroup {
    fn sum_up(&mut self) {
        self.values = Lanes::default();
        self.kept = i16::MIN.into();
        for member in &self.members {
            self.values = std::array::from_fn(|lane| self.values[lane].max(member.values[lane]));
            self.kept = self.kept.max(member.kept.into());
        }
    }
}

#[derive(Debug, Default)]
pub struct Subracks {
    /// Most valuable first.
    rack: Vec<TileKind>,
    /// By size: all of them, and then those that may spell a word with no help from the board.
    groups: [[SubrackGroup; 2]; RACK_SIZE + 1],
}

impl Subracks {
    pub fn fill(
        &mut self,
        rack: &Tiles,
        tile_set: TileSet,
        anagrams: &Anagrams,
        worth: Option<&KeptWorth>,
    ) {
        self.rack.clear();
        self.rack.extend(rack.kinds().take(RACK_SIZE));
        self.rack.sort_by_key(|&kind| -tile_set.points(kind));
        self.list_all(tile_set);

        for [all, words] in &mut self.groups[1..] {
            for member in &mut all.members {
                if let Some(worth) = worth {
                    member.kept = member.worth_of_the_rest(&self.rack, worth);
                }
                if member.may_spell(0, anagrams) {
                    words.members.push(*member);
                }
            }
            all.sum_up();
            words.sum_up();
        }
    }

    /// Starts from the empty subrack, and adds each tile in turn to all that there are so far.
    fn list_all(&mut self, tile_set: TileSet) {
        for group in self.groups.as_flattened_mut() {
            group.members.clear();
        }
        let [empty, _] = &mut self.groups[0];
        empty.members.push(Subrack::default());

        for (index, &kind) in self.rack.iter().enumerate() {
            let points = tile_set.points(kind) as i16;
            // Of two like tiles, the second is taken only with the first, or subracks would repeat.
            let is_second = index > 0 && self.rack[index - 1] == kind;
            let needed = if is_second { 1 << (index - 1) } else { 0 };
            // Largest first, so that no subrack gets this tile twice.
            for size in (0..=index).rev() {
                let (up_to_size, above_size) = self.groups.split_at_mut(size + 1);
                let [smaller, _] = &up_to_size[size];
                let [larger, _] = &mut above_size[0];
                for base in &smaller.members {
                    if base.taken & needed == needed {
                        larger.members.push(base.with(kind, points, size, index));
                    }
                }
            }
        }
    }

    /// The subracks worth trying in a slot.
    #[inline]
    pub fn group_for(&self, slot: &Slot) -> &SubrackGroup {
        // The remainder changes nothing, but saves a bounds check.
        let size = usize::from(slot.tile_count) % (RACK_SIZE + 1);
        let must_be_a_word = slot.tile_count == slot.length;
        &self.groups[size][usize::from(must_be_a_word)]
    }

    pub fn tiles(&self, subrack: &Subrack) -> Tiles {
        let mut tiles = Tiles::default();
        for (index, &kind) in self.rack.iter().enumerate() {
            if subrack.takes(index) {
                tiles.put(kind);
            }
        }
        tiles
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
