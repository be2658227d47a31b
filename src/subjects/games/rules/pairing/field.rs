//! A division's players with what pairing needs to know of each. A player is an index, in order of
//! standing.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::subjects::games::rules::event_book::{CardEntry, Cards, DivisionStandings, EventBook};

#[derive(Debug, Clone, Default)]
pub struct Contender<'a> {
    pub name: &'a str,
    /// False for someone who has withdrawn, or already has a bye in this round.
    pub is_playing: bool,
    /// Where they come in the order of entry.
    pub entry_order: usize,
    pub half_wins: i64,
    pub byes: u32,
    pub firsts: i32,
    pub seconds: i32,
    pub started_last_game: bool,
}

impl Contender<'_> {
    /// Above 0 for someone who is due to go second.
    pub fn extra_starts(&self) -> i32 {
        self.firsts - self.seconds
    }

    /// The lesser starts: by fewer starts, then more seconds, then not having just started.
    fn claim_to_start(&self) -> (i32, Reverse<i32>, bool) {
        (self.firsts, Reverse(self.seconds), self.started_last_game)
    }
}

pub struct Field<'a> {
    pub players: Vec<Contender<'a>>,
    /// How often each player has met each other.
    pub meetings: Vec<Vec<u32>>,
}

/// One round's pairs, each with whoever starts first, from the top board down.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Draw {
    pub pairs: Vec<[usize; 2]>,
    pub byes: Vec<usize>,
}

impl<'a> Field<'a> {
    pub fn of(
        book: &'a EventBook,
        division: &DivisionStandings<'a>,
        cards: &Cards,
        to_pair: &HashSet<&str>,
    ) -> Self {
        let names = division
            .places
            .iter()
            .map(|place| place.entrant.player.as_str());
        let index_of: HashMap<&str, usize> = names.zip(0..).collect();
        let mut field = Self {
            players: vec![Contender::default(); index_of.len()],
            meetings: vec![vec![0; index_of.len()]; index_of.len()],
        };
        for (entry_order, entrant) in book.entrants_of(division.name).enumerate() {
            let name = entrant.player.as_str();
            let index = index_of[name];
            field.players[index] = Contender {
                name,
                is_playing: to_pair.contains(name),
                entry_order,
                half_wins: division.places[index].figures.half_wins(),
                ..Contender::default()
            };
            for entry in &cards[name] {
                field.take_in(index, entry, &index_of);
            }
        }
        field
    }

    fn take_in(&mut self, index: usize, entry: &CardEntry, index_of: &HashMap<&str, usize>) {
        let player = &mut self.players[index];
        match entry {
            CardEntry::Bye(bye) => player.byes += u32::from(bye.spread > 0),
            CardEntry::Match(earlier) => {
                if let Some(&opponent) = index_of.get(earlier.opponent_of(player.name)) {
                    self.meetings[index][opponent] += 1;
                }
                if let Some(went_first) = earlier.went_first(player.name) {
                    player.firsts += i32::from(went_first);
                    player.seconds += i32::from(!went_first);
                    player.started_last_game = went_first;
                }
            }
        }
    }

    pub(super) fn playing_without(&self, bye: Option<usize>) -> Vec<usize> {
        (0..self.players.len())
            .filter(|&player| self.players[player].is_playing && Some(player) != bye)
            .collect()
    }

    /// Those who have had the fewest byes, from the lowest placed up. An even field has none.
    pub(super) fn bye_candidates(&self) -> Vec<usize> {
        let mut playing = self.playing_without(None);
        if playing.len().is_multiple_of(2) {
            return Vec::new();
        }
        let fewest = playing
            .iter()
            .map(|&player| self.players[player].byes)
            .min();
        playing.retain(|&player| Some(self.players[player].byes) == fewest);
        playing.reverse();
        playing
    }

    /// How many earlier meetings these pairs have had, in all.
    pub(super) fn repeats(&self, pairs: &[[usize; 2]]) -> u32 {
        pairs
            .iter()
            .map(|&[one, other]| self.meetings[one][other])
            .sum()
    }

    /// Where two have an equal claim, the one who is named first starts.
    pub(super) fn with_starts_settled(&self, pairs: &[[usize; 2]], bye: Option<usize>) -> Draw {
        let mut pairs = pairs.to_vec();
        for pair in &mut pairs {
            pair.sort_by_key(|&player| self.players[player].claim_to_start());
        }
        Draw {
            pairs,
            byes: bye.into_iter().collect(),
        }
    }
}
