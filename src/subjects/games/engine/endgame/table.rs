//! What is known of the positions seen so far, shared between threads without a lock.
//!
//! A slot is two words, and the first is the key XORed with the second. If two threads' writes
//! mingle, the slot matches no key and is simply lost.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::outlook::BOUNDLESS;

/// How many turns ahead every move is tried. After that, each side makes its likeliest.
pub type Depth = u8;

/// The depth of a bound that is proved.
pub const TO_THE_END: Depth = Depth::MAX;

/// The low bits of a stored key give way to the logarithm of the work that the entry saves.
const WORK_BITS: u64 = 0x3f;
const BUSY_SLOTS: usize = 1 << 10;

/// The answer to "does the mover gain at least so much?": a floor if so, and a ceiling if not.
#[derive(Debug, Clone, Copy)]
pub struct Bound {
    pub value: i32,
    pub is_proved: bool,
}

impl Bound {
    pub fn proved(value: i32) -> Self {
        Self {
            value,
            is_proved: true,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    floor: i16,
    ceiling: i16,
    floor_depth: Depth,
    ceiling_depth: Depth,
    /// The mark of the step that gave the floor.
    pub best: u16,
}

impl Entry {
    const UNKNOWN: Self = Self {
        floor: -BOUNDLESS as i16,
        ceiling: BOUNDLESS as i16,
        floor_depth: 0,
        ceiling_depth: 0,
        best: 0,
    };

    #[inline]
    pub fn answer(&self, target: i32, depth: Depth) -> Option<Bound> {
        let (value, its_depth) = if i32::from(self.floor) >= target {
            (self.floor, self.floor_depth)
        } else if i32::from(self.ceiling) < target {
            (self.ceiling, self.ceiling_depth)
        } else {
            return None;
        };
        (its_depth >= depth).then_some(Bound {
            value: value.into(),
            is_proved: its_depth == TO_THE_END,
        })
    }

    /// Takes in a new answer, and drops an older bound that contradicts it.
    #[inline]
    pub fn learn(&mut self, bound: Bound, target: i32, depth: Depth, best: u16) {
        let depth = if bound.is_proved { TO_THE_END } else { depth };
        let value = bound.value as i16;
        if bound.value >= target {
            self.floor = value;
            self.floor_depth = depth;
            self.best = best;
            if self.ceiling < value {
                self.ceiling = Self::UNKNOWN.ceiling;
            }
        } else {
            self.ceiling = value;
            self.ceiling_depth = depth;
            if self.floor > value {
                self.floor = Self::UNKNOWN.floor;
            }
        }
    }

    #[inline]
    fn packed(self) -> u64 {
        u64::from(self.floor.cast_unsigned())
            | u64::from(self.ceiling.cast_unsigned()) << 16
            | u64::from(self.floor_depth) << 32
            | u64::from(self.ceiling_depth) << 40
            | u64::from(self.best) << 48
    }

    #[inline]
    fn unpacked(word: u64) -> Self {
        Self {
            floor: word as i16,
            ceiling: (word >> 16) as i16,
            floor_depth: (word >> 32) as Depth,
            ceiling_depth: (word >> 40) as Depth,
            best: (word >> 48) as u16,
        }
    }
}

#[derive(Default)]
struct TableSlot([AtomicU64; 2]);

impl TableSlot {
    /// The key with the work, and the entry.
    #[inline]
    fn read(&self) -> (u64, u64) {
        let entry = self.0[1].load(Relaxed);
        (self.0[0].load(Relaxed) ^ entry, entry)
    }
}

pub struct Table {
    /// In each pair, the first keeps what took most work and the second what is newest.
    pairs: Vec<[TableSlot; 2]>,
    /// The keys of positions that some thread is searching now.
    busy: Vec<AtomicU64>,
}

impl Table {
    pub fn new(entries: usize, threads: usize) -> Self {
        let pairs = (entries / 2).next_power_of_two();
        let busy = if threads > 1 { BUSY_SLOTS } else { 0 };
        Self {
            pairs: (0..pairs).map(|_| Default::default()).collect(),
            busy: (0..busy).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    #[inline]
    fn pair(&self, key: u64) -> &[TableSlot; 2] {
        &self.pairs[(key >> 32) as usize & (self.pairs.len() - 1)]
    }

    #[inline]
    pub fn get(&self, key: u64) -> Entry {
        for slot in self.pair(key) {
            let (stored, entry) = slot.read();
            if (stored ^ key) & !WORK_BITS == 0 {
                return Entry::unpacked(entry);
            }
        }
        Entry::UNKNOWN
    }

    /// `nodes` is how many positions were searched to learn it.
    #[inline]
    pub fn put(&self, key: u64, entry: Entry, nodes: u64) {
        let [dearest, newest] = self.pair(key);
        let (stored, _) = dearest.read();
        let mut work = u64::from(nodes.max(1).ilog2());
        if (stored ^ key) & !WORK_BITS == 0 {
            work = work.max(stored & WORK_BITS);
        }
        let is_dearest = work >= stored & WORK_BITS;
        let slot = if is_dearest { dearest } else { newest };
        let entry = entry.packed();
        slot.0[0].store((key & !WORK_BITS | work) ^ entry, Relaxed);
        slot.0[1].store(entry, Relaxed);
    }

    pub fn is_shared(&self) -> bool {
        !self.busy.is_empty()
    }

    /// Only for a table that is shared.
    pub fn busy_slot(&self, key: u64) -> &AtomicU64 {
        &self.busy[key as usize % BUSY_SLOTS]
    }
}
