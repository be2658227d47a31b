//! The best play alone. Slots are tried in order of the most that they could give, until none that
//! is left could do better.

use super::anagrams::{Anagrams, HeapKey, WordShape, with_letter};
use super::cross_checks::CrossChecks;
use super::slots::{self, Slot};
use super::subracks::{Subrack, SubrackGroup, Subracks};
use super::worth::{KeptWorth, TENTHS};
use crate::subjects::games::model::board::{Board, LINES, SIZE, SquareSet, places, squares_in};
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::tiles::{Tile, Tiles};
use crate::subjects::words::graph::{WordGraph, bits};
use crate::subjects::words::tiles::{ALL_LETTERS, BLANK, LetterSet};

/// Slots are sorted into a pile for each whole point of their bound. Higher bounds share the top.
const PILES: usize = 256;
const TOP_PILE: usize = PILES - 1;

/// Names a slot, by its line in the high byte and its index in the low.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SlotLink(u16);

impl SlotLink {
    const END: Self = Self(u16::MAX);

    fn to(line: usize, index: usize) -> Self {
        Self((line << 8 | index) as u16)
    }

    fn line(self) -> usize {
        usize::from(self.0 >> 8)
    }

    fn index(self) -> usize {
        usize::from(self.0 & 0xff)
    }
}

/// What is kept from turn to turn, since most lines of the board stay as they were.
pub struct Searcher<'a> {
    graph: &'a WordGraph,
    anagrams: &'a Anagrams,
    checks: CrossChecks,
    slots: [Vec<Slot>; LINES],
    subracks: Subracks,
    /// The piles are linked lists. By line and index, this is the slot under each slot.
    next_in_pile: Box<[[SlotLink; 128]; 32]>,
}

impl<'a> Searcher<'a> {
    pub fn new(graph: &'a WordGraph, anagrams: &'a Anagrams) -> Self {
        Self {
            graph,
            anagrams,
            checks: CrossChecks::default(),
            slots: Default::default(),
            subracks: Subracks::default(),
            next_in_pile: Box::new([[SlotLink::END; 128]; 32]),
        }
    }

    pub fn graph(&self) -> &'a WordGraph {
        self.graph
    }

    /// Catches up with a board, most cheaply with a later one of the same game.
    pub fn look_at(&mut self, board: &Board) {
        let changed_lines = self.checks.update(board, self.graph);
        for line in places(changed_lines) {
            slots::find(board, &self.checks, line, &mut self.slots[line]);
        }
    }

    /// Goes back to the board that another searcher last saw, which is quicker than looking at it.
    pub fn return_to(&mut self, other: &Self) {
        self.checks.clone_from(&other.checks);
        self.slots.clone_from(&other.slots);
    }

    pub fn top_scoring_play(&mut self, board: &Board, rack: &Tiles) -> Option<Play> {
        let (play, _) = self.best_play(board, rack, None)?;
        Some(play)
    }

    /// The play for which the score and the worth of the tiles kept add up to most, with that sum
    /// in tenths.
    pub fn best_play(
        &mut self,
        board: &Board,
        rack: &Tiles,
        worth: Option<&KeptWorth>,
    ) -> Option<(Play, i32)> {
        self.look_at(board);
        self.subracks
            .fill(rack, board.tile_set(), self.anagrams, worth);
        let piles = self.pile_up(rack);

        let mut search = PlaySearch {
            searcher: self,
            board,
            best: None,
            to_beat: i32::MIN,
        };
        for (pile, &first) in piles.iter().enumerate().rev() {
            let ceiling = ceiling_of(pile);
            let mut link = first;
            while link != SlotLink::END && ceiling > search.to_beat {
                search.try_slot(&self.slots[link.line()][link.index()]);
                link = self.next_in_pile[link.line()][link.index()];
            }
        }
        Some((search.best?, search.to_beat))
    }

    /// The best exchange from the rack that was last searched.
    pub fn best_exchange(&self) -> Option<(Tiles, i32)> {
        self.subracks.best_exchange()
    }

    /// Sorts the slots that this rack may fill, and returns the first of each pile.
    fn pile_up(&mut self, rack: &Tiles) -> [SlotLink; PILES] {
        let held = if rack.count(BLANK) > 0 {
            ALL_LETTERS
        } else {
            rack.kind_set()
        };
        let mut piles = [SlotLink::END; PILES];
        for (line, slots) in self.slots.iter().enumerate() {
            if slots.is_empty() {
                continue;
            }
            let closed = closed_squares(&self.checks.allowed[line], held);
            let links = &mut self.next_in_pile[line];
            for (index, (slot, next)) in slots.iter().zip(links).enumerate() {
                let group = self.subracks.group_for(slot);
                if slot.laid & closed == 0 && !group.members.is_empty() {
                    let pile = &mut piles[pile_for(slot, group)];
                    *next = *pile;
                    *pile = SlotLink::to(line, index);
                }
            }
        }
        piles
    }
}

/// The squares of a line that allow none of the letters held.
fn closed_squares(allowed: &[LetterSet; SIZE], held: LetterSet) -> u16 {
    let mut closed = 0;
    for (place, letters) in allowed.iter().enumerate() {
        closed |= u16::from(letters & held == 0) << place;
    }
    closed
}

fn pile_for(slot: &Slot, group: &SubrackGroup) -> usize {
    let kept_rounded_up = (group.kept + TENTHS - 1).div_euclid(TENTHS);
    let bound = slot.most_points(&group.values) + kept_rounded_up;
    bound.clamp(0, TOP_PILE as i32) as usize
}

/// The most, in tenths, that any slot of a pile could give.
fn ceiling_of(pile: usize) -> i32 {
    if pile == TOP_PILE {
        i32::MAX
    } else {
        pile as i32 * TENTHS
    }
}

/// The search of one rack. It narrows from a slot to a subrack, a heap of letters and a word.
struct PlaySearch<'a> {
    searcher: &'a Searcher<'a>,
    board: &'a Board,
    best: Option<Play>,
    /// The value of the best, in tenths.
    to_beat: i32,
}

impl PlaySearch<'_> {
    fn try_slot(&mut self, slot: &Slot) {
        let anagrams = self.searcher.anagrams;
        let members = &self.searcher.subracks.group_for(slot).members;

        // A bit for each subrack worth trying. Few are, so they are sifted without a branch.
        let mut hopeful = 0u64;
        for (index, subrack) in members.iter().enumerate() {
            let bound = slot.most_points(&subrack.values) * TENTHS + i32::from(subrack.kept);
            let may_win = bound > self.to_beat;
            hopeful |= u64::from(may_win & subrack.may_spell(slot.through, anagrams)) << index;
        }
        if hopeful == 0 {
            return;
        }

        let fit = SlotFit::of(slot, self.board);
        while hopeful != 0 {
            self.try_subrack(&fit, &members[hopeful.trailing_zeros() as usize]);
            hopeful &= hopeful - 1;
        }
    }

    fn try_subrack(&mut self, fit: &SlotFit, subrack: &Subrack) {
        // A square that allows none of the lettered tiles needs a blank, and limits what it can be.
        let allowed = &self.searcher.checks.allowed[usize::from(fit.slot.line)];
        let mut blanks_needed = 0;
        let alphabet = self.board.tile_set().letter_set();
        let mut for_blank = alphabet;
        for place in places(fit.crossed) {
            if allowed[place] & subrack.letters == 0 {
                blanks_needed += 1;
                for_blank = allowed[place];
            }
        }
        if subrack.blanks < blanks_needed {
            return;
        }

        let key = subrack.key.wrapping_add(fit.slot.through);
        match subrack.blanks {
            0 => self.try_words(fit, subrack, key),
            1 => self.try_last_blank(fit, subrack, key, for_blank),
            _ => {
                for first in bits(for_blank) {
                    // If both blanks are free, each pair of letters need be tried in one order.
                    let for_second = if blanks_needed == 0 {
                        alphabet & (LetterSet::MAX << first)
                    } else {
                        alphabet
                    };
                    self.try_last_blank(fit, subrack, with_letter(key, first), for_second);
                }
            }
        }
    }

    /// Tries the one letter that the heap lacks as each of `choices`.
    #[inline]
    fn try_last_blank(
        &mut self,
        fit: &SlotFit,
        subrack: &Subrack,
        key: HeapKey,
        choices: LetterSet,
    ) {
        let anagrams = self.searcher.anagrams;
        let completions = anagrams.completions(key, fit.slot.length.into());
        for letter in bits(completions & choices) {
            let whole_key = with_letter(key, letter);
            if anagrams.may_spell(whole_key) {
                self.try_words(fit, subrack, whole_key);
            }
        }
    }

    fn try_words(&mut self, fit: &SlotFit, subrack: &Subrack, key: HeapKey) {
        let allowed = &self.searcher.checks.allowed[usize::from(fit.slot.line)];
        for word in self.searcher.anagrams.matching(key, fit.shape) {
            let word = word.to_le_bytes();
            if fit.passes_cross_checks(&word, allowed) {
                self.consider(fit.slot, subrack, &word);
            }
        }
    }

    /// The word fits the board. Keys can collide, so whether the subrack has its letters is settled
    /// here.
    fn consider(&mut self, slot: &Slot, subrack: &Subrack, word: &WordBytes) {
        let mut play = Play::along(self.board, slot.line.into());
        play.laid = slot.laid.into();
        for place in places(play.laid) {
            let Some(letter) = word[place - usize::from(slot.start)].checked_sub(1) else {
                return; // The word is too short.
            };
            play.after.set(place, Tile::lettered(letter));
        }
        // Blanks can only lower the score, so there is no need to place them for a losing word.
        if self.value_of(&play, subrack) <= self.to_beat {
            return;
        }

        let tiles = self.searcher.subracks.tiles(subrack);
        let play = play.made_from(&tiles, self.board);
        if play.tiles() != tiles {
            return;
        }
        let value = self.value_of(&play, subrack);
        if value > self.to_beat {
            self.best = Some(play);
            self.to_beat = value;
        }
    }

    fn value_of(&self, play: &Play, subrack: &Subrack) -> i32 {
        play.score(self.board) * TENTHS + i32::from(subrack.kept)
    }
}

/// The bytes of a packed word: A is 1, and 0 is past the end.
type WordBytes = [u8; SIZE + 1];

/// What a word must be like to go in a slot.
struct SlotFit<'a> {
    slot: &'a Slot,
    /// The new tiles that make cross-words.
    crossed: SquareSet,
    /// The slot's length, and the letters played through.
    shape: WordShape,
}

impl<'a> SlotFit<'a> {
    fn of(slot: &'a Slot, board: &Board) -> Self {
        let start = usize::from(slot.start);
        let length = usize::from(slot.length);
        let line = board.line(slot.line.into());
        let mut shape = WordShape::within(length);
        for place in places(line.filled & squares_in(start..start + length)) {
            shape.require(place - start, line.tiles[place].letter());
        }
        Self {
            slot,
            crossed: board.crossed(slot.line.into()) & SquareSet::from(slot.laid),
            shape,
        }
    }

    fn passes_cross_checks(&self, word: &WordBytes, allowed: &[LetterSet; SIZE]) -> bool {
        let start = usize::from(self.slot.start);
        places(self.crossed).all(|place| {
            let allowed_bytes = allowed[place] << 1;
            allowed_bytes >> word[place - start] & 1 == 1
        })
    }
}
