//! The best play alone, by trying slots in order of the most that they could give until none could do better.

use super::anagrams::{Anagrams, Key, Packed, with_letter};
use super::cross_checks::CrossChecks;
use super::slots::{self, Slot, best_total};
use super::subracks::{Subrack, Subracks, TENTHS, Worth};
use crate::subjects::games::board::{Board, LINES, SIZE, places, squares};
use crate::subjects::games::play::Play;
use crate::subjects::games::tiles::{BLANK, Tile, Tiles};
use crate::subjects::words::graph::{ALL_LETTERS, WordGraph, bits};

/// Slots are sorted into a pile for each whole point of their bound. Higher bounds share the top pile.
const PILES: usize = 256;
const NO_SLOT: u16 = u16::MAX;

/// What is kept from turn to turn, since most lines of the board stay as they were.
pub struct Searcher<'a> {
    graph: &'a WordGraph,
    anagrams: &'a Anagrams,
    checks: CrossChecks,
    slots: [Vec<Slot>; LINES],
    subracks: Subracks,
    /// The piles are linked lists. A link is a slot's line in the high byte and its index in the low.
    links: Box<[[u16; 128]; 32]>,
}

impl<'a> Searcher<'a> {
    pub fn new(graph: &'a WordGraph, anagrams: &'a Anagrams) -> Self {
        let (checks, slots, subracks) = Default::default();
        Self {
            graph,
            anagrams,
            checks,
            slots,
            subracks,
            links: Box::new([[NO_SLOT; 128]; 32]),
        }
    }

    pub fn graph(&self) -> &'a WordGraph {
        self.graph
    }

    /// The play for which the score and the worth of the tiles kept add up to most, with that sum in tenths.
    pub fn best_play(
        &mut self,
        board: &Board,
        rack: &Tiles,
        worth: Option<Worth>,
    ) -> Option<(Play, i32)> {
        for line in places(self.checks.update(board, self.graph)) {
            slots::find(board, &self.checks, line, &mut self.slots[line]);
        }
        self.subracks.fill(rack, self.anagrams, worth);
        let piles = self.pile_up(rack);
        let mut search = Search {
            searcher: self,
            board,
            best: None,
            to_beat: i32::MIN,
        };
        for (points, &first) in piles.iter().enumerate().rev() {
            let ceiling = if points == PILES - 1 {
                i32::MAX
            } else {
                points as i32 * TENTHS
            };
            let mut link = first;
            while link != NO_SLOT && ceiling > search.to_beat {
                let (line, index) = (usize::from(link >> 8), usize::from(link & 0xff));
                search.try_slot(&self.slots[line][index]);
                link = self.links[line][index];
            }
        }
        search.best.map(|play| (play, search.to_beat))
    }

    /// The best exchange from the rack that was last searched.
    pub fn best_exchange(&self) -> Option<(Tiles, i32)> {
        self.subracks.best_exchange()
    }

    fn pile_up(&mut self, rack: &Tiles) -> [u16; PILES] {
        let held = if rack.count(BLANK) > 0 {
            ALL_LETTERS
        } else {
            rack.kinds().fold(0, |set, kind| set | 1 << kind)
        };
        let mut piles = [NO_SLOT; PILES];
        for (line, slots) in self
            .slots
            .iter()
            .enumerate()
            .filter(|(_, slots)| !slots.is_empty())
        {
            let allowed = self.checks.allowed[line].iter().enumerate();
            let closed = allowed.fold(0, |set, (place, letters)| {
                set | u16::from(letters & held == 0) << place
            });
            for (index, (slot, link)) in slots.iter().zip(&mut self.links[line]).enumerate() {
                let group = self.subracks.group(slot.tiles, slot.length);
                if slot.laid & closed == 0 && !group.members.is_empty() {
                    let points = i32::from(slot.fixed) + best_total(&slot.weights, &group.values);
                    let pile = (points + (group.kept + TENTHS - 1).div_euclid(TENTHS))
                        .clamp(0, PILES as i32 - 1);
                    *link =
                        std::mem::replace(&mut piles[pile as usize], (line << 8 | index) as u16);
                }
            }
        }
        piles
    }
}

struct Search<'a> {
    searcher: &'a Searcher<'a>,
    board: &'a Board,
    best: Option<Play>,
    to_beat: i32,
}

impl Search<'_> {
    fn try_slot(&mut self, slot: &Slot) {
        let Searcher {
            anagrams, subracks, ..
        } = self.searcher;
        let members = &subracks.group(slot.tiles, slot.length).members;
        let mut hopeful = 0u64;
        for (index, subrack) in members.iter().enumerate() {
            let bound =
                (i32::from(slot.fixed) + best_total(&slot.weights, &subrack.values)) * TENTHS;
            let may_win = bound + i32::from(subrack.kept) > self.to_beat;
            hopeful |= u64::from(may_win & subrack.may_spell(slot.through, anagrams)) << index;
        }
        if hopeful == 0 {
            return;
        }
        let fit = Fit::of(slot, self.board);
        while hopeful != 0 {
            self.try_subrack(&fit, &members[hopeful.trailing_zeros() as usize]);
            hopeful &= hopeful - 1;
        }
    }

    fn try_subrack(&mut self, fit: &Fit, subrack: &Subrack) {
        let Searcher {
            anagrams, checks, ..
        } = self.searcher;
        let allowed = &checks.allowed[usize::from(fit.slot.line)];
        let (mut unserved, mut for_blank) = (0, ALL_LETTERS);
        for place in places(fit.crossed).filter(|&place| allowed[place] & subrack.letters == 0) {
            (unserved, for_blank) = (unserved + 1, allowed[place]);
        }
        let (key, length) = (
            subrack.key.wrapping_add(fit.slot.through),
            usize::from(fit.slot.length),
        );
        match subrack.blanks {
            blanks if blanks < unserved => {}
            0 => self.try_words(fit, subrack, key),
            1 => self.try_completions(
                fit,
                subrack,
                key,
                anagrams.completions(key, length) & for_blank,
            ),
            _ => {
                for first in bits(for_blank) {
                    let key = with_letter(key, first);
                    let others = if unserved == 0 {
                        u32::MAX << first
                    } else {
                        ALL_LETTERS
                    };
                    self.try_completions(
                        fit,
                        subrack,
                        key,
                        anagrams.completions(key, length) & others,
                    );
                }
            }
        }
    }

    fn try_completions(&mut self, fit: &Fit, subrack: &Subrack, key: Key, letters: u32) {
        for key in bits(letters).map(|letter| with_letter(key, letter)) {
            if self.searcher.anagrams.may_spell(key) {
                self.try_words(fit, subrack, key);
            }
        }
    }

    fn try_words(&mut self, fit: &Fit, subrack: &Subrack, key: Key) {
        let (line, start) = (usize::from(fit.slot.line), usize::from(fit.slot.start));
        let allowed = &self.searcher.checks.allowed[line];
        for word in self.searcher.anagrams.matching(key, fit.mask, fit.pattern) {
            let word = word.to_le_bytes();
            if places(fit.crossed).all(|place| allowed[place] << 1 >> word[place - start] & 1 == 1)
            {
                self.consider(fit.slot, subrack, &word);
            }
        }
    }

    /// The word fits the board. Whether the rack really has its letters is settled here, not taken from the keys.
    fn consider(&mut self, slot: &Slot, subrack: &Subrack, word: &[u8; SIZE + 1]) {
        let (line, start) = (usize::from(slot.line), usize::from(slot.start));
        let mut play = Play {
            line,
            after: *self.board.line(line),
            laid: slot.laid.into(),
        };
        for place in places(play.laid) {
            let Some(letter) = word[place - start].checked_sub(1) else {
                return;
            };
            play.after.set(place, Tile::lettered(letter));
        }
        let (board, to_beat) = (self.board, self.to_beat);
        let total = |play: &Play| play.score(board) * TENTHS + i32::from(subrack.kept);
        if total(&play) > to_beat {
            let tiles = self.searcher.subracks.tiles(subrack);
            let play = play.made_from(&tiles, board);
            if play.tiles() == tiles && total(&play) > to_beat {
                (self.best, self.to_beat) = (Some(play), total(&play));
            }
        }
    }
}

/// What a word must be like to go in a slot.
struct Fit<'a> {
    slot: &'a Slot,
    /// The new tiles that make cross-words.
    crossed: u32,
    /// The letters played through, and no letter after the last square.
    mask: Packed,
    pattern: Packed,
}

impl<'a> Fit<'a> {
    fn of(slot: &'a Slot, board: &Board) -> Self {
        let (line, start, length) = (
            usize::from(slot.line),
            usize::from(slot.start),
            usize::from(slot.length),
        );
        let tiles = board.line(line);
        let (mut mask, mut pattern) = (Packed::MAX << (8 * length), 0);
        for place in places(tiles.filled & squares(start..start + length)) {
            mask |= 0xff << (8 * (place - start));
            pattern |= Packed::from(tiles.tiles[place].letter() + 1) << (8 * (place - start));
        }
        Self {
            slot,
            crossed: board.crossed(line) & u32::from(slot.laid),
            mask,
            pattern,
        }
    }
}
