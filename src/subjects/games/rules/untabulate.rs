//! The pairings, games and byes in a crosstable.

use std::collections::HashMap;

use chrono::NaiveDate;

use super::event_book::Match;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::subjects::games::model::crosstable::Division;
use crate::subjects::games::model::event::{Bye, Event, Pairing, Round};
use crate::subjects::games::model::game::{Game, Seat};
use crate::subjects::games::model::settings::{GameKind, GameOrigin};

/// Each thing once, where the file has it from both sides.
#[derive(Default)]
pub struct FileContents {
    pub pairings: Vec<Pairing>,
    pub games: Vec<Game>,
    pub byes: Vec<Bye>,
}

impl FileContents {
    pub fn add_division(
        &mut self,
        division: &Division,
        event: &Event,
        date: Option<NaiveDate>,
    ) -> Result<()> {
        let round_count = division.players.iter().map(|line| line.rounds.len()).max();
        for index in 0..round_count.unwrap_or(0) {
            interrupt::check()?;
            self.add_round(division, index, event, date)?;
        }
        Ok(())
    }

    fn add_round(
        &mut self,
        division: &Division,
        index: usize,
        event: &Event,
        date: Option<NaiveDate>,
    ) -> Result<()> {
        let round = index as Round + 1;
        let mut boards = self
            .pairings
            .iter()
            .filter(|pairing| pairing.round == round)
            .count() as u32;
        for (player, line) in division.players.iter().enumerate() {
            let Some(entry) = line.rounds.get(index) else {
                continue;
            };
            let played_on = entry.played_on.or(date).map(|date| date.to_string());
            let (Some(opponent), Some(other)) = (entry.opponent, division.other_side(entry, index))
            else {
                if let Some(spread) = entry.score.filter(|&spread| spread != 0) {
                    let event = Some(event.name.clone());
                    self.byes.push(Bye {
                        player: line.name.clone(),
                        event,
                        round: Some(round),
                        played_on,
                        spread,
                    });
                }
                continue;
            };
            if opponent < player {
                continue;
            }

            let mut sides = [
                (&line.name, entry.score),
                (&division.players[opponent].name, other.score),
            ];
            if other.went_first && !entry.went_first {
                sides.reverse();
            }
            boards += 1;
            self.pairings.push(Pairing {
                round,
                board: entry.board.unwrap_or(boards),
                players: sides.map(|(name, _)| name.clone()),
                is_start_known: entry.went_first != other.went_first,
            });
            if let [(first, Some(first_score)), (second, Some(second_score))] = sides {
                let seats = vec![
                    Seat {
                        score: first_score,
                        ..Seat::of(first)?
                    },
                    Seat {
                        score: second_score,
                        ..Seat::of(second)?
                    },
                ];
                self.games.push(Game {
                    played_on,
                    event: Some(event.name.clone()),
                    round: Some(round),
                    ..Game::new(GameKind::Board, GameOrigin::Slip, seats)?
                });
            }
        }
        Ok(())
    }

    /// By round and player: their opponent, or nobody for a bye.
    pub fn opponents(&self) -> HashMap<(Round, &str), Option<&str>> {
        let mut opponents = HashMap::new();
        for Pairing {
            round,
            players: [first, second],
            ..
        } in &self.pairings
        {
            opponents.insert((*round, first.as_str()), Some(second.as_str()));
            opponents.insert((*round, second.as_str()), Some(first.as_str()));
        }
        for bye in &self.byes {
            opponents.insert((bye.round.unwrap_or_default(), bye.player.as_str()), None);
        }
        opponents
    }
}

/// Whether the file gives either player another opponent, or a bye, in that round.
pub fn is_contradicted(stored: &Match, opponents: &HashMap<(Round, &str), Option<&str>>) -> bool {
    stored.players.iter().any(|&player| {
        let in_file = stored
            .round
            .and_then(|round| opponents.get(&(round, player)));
        in_file.is_some_and(|&opponent| opponent != Some(stored.opponent_of(player)))
    })
}
