//! All that is known of one event, and what follows from it: its matches, each player's card, and
//! the standings.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::stats::{self, Figures};
use crate::base::error::{Error, Result};
use crate::base::names::{self, listed, quoted};
use crate::subjects::games::model::event::{Bye, Entrant, Event, Pairing, Round, SpreadCaps};
use crate::subjects::games::model::game::{Outcome, names_fitting};
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::model::summary::GameSummary;

pub struct EventBook {
    pub event: Event,
    /// In the order in which they entered.
    pub entrants: Vec<Entrant>,
    pub pairings: Vec<Pairing>,
    pub byes: Vec<Bye>,
    /// Finished, and of one kind.
    pub games: Vec<GameSummary>,
}

/// Two players who are paired, or have played, or both.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub round: Option<Round>,
    pub board: Option<u32>,
    /// Whoever starts comes first, if that is known.
    pub players: [&'a str; 2],
    pub is_start_known: bool,
    pub game: Option<&'a GameSummary>,
}

impl<'a> Match<'a> {
    pub fn has(&self, player: &str) -> bool {
        self.players.contains(&player)
    }

    pub fn opponent_of(&self, player: &str) -> &'a str {
        let [first, second] = self.players;
        if player == first { second } else { first }
    }

    /// The player's score, and then the opponent's.
    pub fn scores_for(&self, player: &str) -> Option<[i64; 2]> {
        let game = self.game?;
        let other = game.seat_of(self.opponent_of(player))?;
        Some([game.seat_of(player)?.score, other.score])
    }

    pub fn went_first(&self, player: &str) -> Option<bool> {
        self.is_start_known.then_some(self.players[0] == player)
    }
}

/// One line of a player's card.
#[derive(Clone, Copy)]
pub enum CardEntry<'a> {
    Match(Match<'a>),
    Bye(&'a Bye),
}

impl CardEntry<'_> {
    pub fn round(&self) -> Option<Round> {
        match self {
            Self::Match(played) => played.round,
            Self::Bye(bye) => bye.round,
        }
    }

    /// What it adds to the player's spread, once it has been played.
    pub fn spread_for(&self, player: &str, caps: &SpreadCaps) -> Option<i64> {
        match self {
            Self::Match(played) => {
                let [own, other] = played.scores_for(player)?;
                Some(caps.limit(own - other, played.round))
            }
            Self::Bye(bye) => Some(bye.spread),
        }
    }

    pub fn outcome_for(&self, player: &str) -> Option<Outcome> {
        match self {
            Self::Match(played) => played.game?.seat_of(player)?.outcome,
            Self::Bye(bye) => bye.outcome(),
        }
    }
}

/// Each entrant's entries, by round. Those with no round come last.
pub type Cards<'a> = HashMap<&'a str, Vec<CardEntry<'a>>>;

/// One division, from first place to last.
pub struct DivisionStandings<'a> {
    pub name: Option<&'a str>,
    pub places: Vec<Place<'a>>,
}

pub struct Place<'a> {
    pub rank: usize,
    pub entrant: &'a Entrant,
    pub figures: Figures,
}

impl EventBook {
    /// Takes the event's stored games, of any kind and whether or not they are over.
    pub fn new(
        event: Event,
        entrants: Vec<Entrant>,
        pairings: Vec<Pairing>,
        mut byes: Vec<Bye>,
        mut games: Vec<GameSummary>,
    ) -> Self {
        byes.extend(games.iter().filter_map(GameSummary::as_bye));
        games.retain(GameSummary::is_a_result);
        // No figure mixes the kinds, so word games count only in an event that has nothing else.
        if !pairings.is_empty() || games.iter().any(|game| game.kind == GameKind::Board) {
            games.retain(|game| game.kind == GameKind::Board);
        }
        let mut book = Self {
            event,
            entrants,
            pairings,
            byes,
            games,
        };
        book.admit_those_who_played();
        book
    }

    fn admit_those_who_played(&mut self) {
        let division = self.only_division().map(String::from);
        let mut known: HashSet<String> = self
            .entrants
            .iter()
            .map(|entrant| entrant.player.clone())
            .collect();
        let seats = self.games.iter().flat_map(|game| &game.seats);
        let with_byes = self.byes.iter().map(|bye| &bye.player);
        for player in seats.map(|seat| &seat.player).chain(with_byes) {
            if known.insert(player.clone()) {
                self.entrants.push(Entrant {
                    division: division.clone(),
                    ..Entrant::named(player)
                });
            }
        }
    }

    /// In alphabetical order.
    pub fn divisions(&self) -> Vec<Option<&str>> {
        let mut divisions: Vec<Option<&str>> = self
            .entrants
            .iter()
            .map(|entrant| entrant.division.as_deref())
            .collect();
        divisions.sort_unstable();
        divisions.dedup();
        divisions
    }

    pub fn only_division(&self) -> Option<&str> {
        match self.divisions()[..] {
            [only] => only,
            _ => None,
        }
    }

    pub fn entrant(&self, player: &str) -> Option<&Entrant> {
        self.entrants
            .iter()
            .find(|entrant| entrant.player == player)
    }

    /// By a whole name, or by a first or last name that only one entrant has.
    pub fn entrant_called(&self, typed: &str) -> Result<&Entrant> {
        let players: Vec<&String> = self
            .entrants
            .iter()
            .map(|entrant| &entrant.player)
            .collect();
        match names_fitting(typed, &players)[..] {
            [only] => Ok(&self.entrants[only]),
            [] => {
                let error = Error::new(format!("{typed} is not in {}", self.event.name));
                Err(names::suggest(error, typed, players)
                    .hint(format!("`event enter {}` adds a player", quoted(typed))))
            }
            ref several => {
                let several: Vec<&String> = several.iter().map(|&index| players[index]).collect();
                Err(Error::new(format!(
                    "{typed} could be {}",
                    listed(&several, "or")
                )))
            }
        }
    }

    /// The pairings with their games, and then the games of two that were never paired.
    pub fn matches(&self) -> Vec<Match<'_>> {
        let mut matches = Vec::new();
        let mut awaiting_a_game = HashMap::new();
        for pairing in &self.pairings {
            let players = pairing.players.each_ref().map(String::as_str);
            awaiting_a_game.insert((Some(pairing.round), in_order(players)), matches.len());
            matches.push(Match {
                round: Some(pairing.round),
                board: Some(pairing.board),
                players,
                is_start_known: pairing.is_start_known,
                game: None,
            });
        }
        for game in &self.games {
            let [first, second] = &game.seats[..] else {
                continue;
            };
            let players = [first.player.as_str(), second.player.as_str()];
            match awaiting_a_game.remove(&(game.round, in_order(players))) {
                Some(index) => matches[index].game = Some(game),
                None => matches.push(Match {
                    round: game.round,
                    board: None,
                    players,
                    is_start_known: !game.is_slip(),
                    game: Some(game),
                }),
            }
        }
        matches
    }

    pub fn matches_in(&self, round: Round) -> Vec<Match<'_>> {
        let mut matches = self.matches();
        matches.retain(|one| one.round == Some(round));
        matches
    }

    pub fn byes_in(&self, round: Round) -> impl Iterator<Item = &Bye> {
        self.byes.iter().filter(move |bye| bye.round == Some(round))
    }

    /// Those that await a result, by round and board.
    pub fn open_matches(&self) -> Vec<Match<'_>> {
        let mut matches = self.matches();
        matches.retain(|one| one.game.is_none());
        matches
    }

    pub fn cards(&self) -> Cards<'_> {
        let mut cards = Cards::new();
        for entrant in &self.entrants {
            cards.insert(&entrant.player, Vec::new());
        }
        for one in self.matches() {
            for player in one.players {
                cards.entry(player).or_default().push(CardEntry::Match(one));
            }
        }
        for bye in &self.byes {
            cards
                .entry(&bye.player)
                .or_default()
                .push(CardEntry::Bye(bye));
        }
        for card in cards.values_mut() {
            card.sort_by_key(|entry| entry.round().unwrap_or(Round::MAX));
        }
        cards
    }

    /// The latest round that has been paired or played, or 0. A bye given ahead starts no round.
    pub fn last_round(&self) -> Round {
        let paired = self.pairings.iter().map(|pairing| pairing.round);
        let played = self.games.iter().filter_map(|game| game.round);
        let mut last = paired.chain(played).max().unwrap_or(0);
        while self.byes_in(last + 1).next().is_some() && self.to_pair_in(last + 1).is_empty() {
            last += 1;
        }
        last
    }

    /// Those who have not withdrawn and have no bye in the round.
    pub fn to_pair_in(&self, round: Round) -> HashSet<&str> {
        let staying = self.entrants.iter().filter(|entrant| !entrant.withdrawn);
        let mut players: HashSet<&str> = staying.map(|entrant| entrant.player.as_str()).collect();
        for bye in self.byes_in(round) {
            players.remove(bye.player.as_str());
        }
        players
    }

    /// Equals go by rating, and then by the order in which they entered.
    pub fn standings(&self) -> Vec<DivisionStandings<'_>> {
        let games: Vec<&GameSummary> = self.games.iter().collect();
        let mut figures_of: HashMap<String, Figures> = HashMap::new();
        for figures in stats::with_byes_and_caps(&games, &self.byes, &self.event.rules.caps) {
            figures_of.insert(figures.player.clone(), figures);
        }
        let entrant_named: HashMap<&str, &Entrant> = self
            .entrants
            .iter()
            .map(|entrant| (entrant.player.as_str(), entrant))
            .collect();

        let mut standings = Vec::new();
        for name in self.divisions() {
            let mut seeded: Vec<&Entrant> = self.entrants_of(name).collect();
            seeded.sort_by_key(|entrant| Reverse(entrant.rating));
            let figures = seeded.iter().map(|entrant| {
                let own = figures_of.remove(&entrant.player);
                own.unwrap_or_else(|| Figures::new(&entrant.player))
            });
            let places = stats::ranked(figures.collect())
                .into_iter()
                .map(|(rank, figures)| Place {
                    rank,
                    entrant: entrant_named[figures.player.as_str()],
                    figures,
                });
            standings.push(DivisionStandings {
                name,
                places: places.collect(),
            });
        }
        standings
    }

    pub fn entrants_of(&self, division: Option<&str>) -> impl Iterator<Item = &Entrant> {
        self.entrants
            .iter()
            .filter(move |entrant| entrant.division.as_deref() == division)
    }
}

fn in_order([one, other]: [&str; 2]) -> [&str; 2] {
    [one.min(other), one.max(other)]
}
