//! What finished games add up to: players' figures, ratings and records. Each function takes games of one kind.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::record::{Kind, Origin, Outcome};

pub const FIRST_RATING: f64 = 1500.0;
/// The most that one game can move a rating.
const RATING_STEP: f64 = 32.0;

/// A game without its turns.
#[derive(Debug, Clone)]
pub struct Summary {
    pub id: i64,
    pub kind: Kind,
    pub origin: Origin,
    pub played_on: Option<String>,
    pub event: Option<String>,
    pub finished: bool,
    pub seats: Vec<SeatSummary>,
}

#[derive(Debug, Clone, Default)]
pub struct SeatSummary {
    pub player: String,
    pub score: i64,
    pub outcome: Option<Outcome>,
    /// Unknown for a score slip.
    pub bingos: Option<i64>,
    pub best: Option<(String, i64)>,
}

impl Summary {
    pub fn seat_of(&self, player: &str) -> Option<&SeatSummary> {
        self.seats.iter().find(|seat| seat.player == player)
    }

    /// The best score among the other players.
    fn against(&self, seat: &SeatSummary) -> Option<i64> {
        self.seats
            .iter()
            .filter(|other| other.player != seat.player)
            .map(|other| other.score)
            .max()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Figures {
    pub player: String,
    pub games: i64,
    pub wins: i64,
    pub ties: i64,
    pub losses: i64,
    pub points: i64,
    /// Points scored less those of the best opponent, over all games.
    pub spread: i64,
    pub high_game: Option<i64>,
    pub bingos: Option<i64>,
    pub best: Option<(String, i64)>,
}

impl Figures {
    fn add(&mut self, seat: &SeatSummary, outcome: Option<Outcome>, against: Option<i64>) {
        self.games += 1;
        self.wins += i64::from(outcome == Some(Outcome::Win));
        self.ties += i64::from(outcome == Some(Outcome::Tie));
        self.losses += i64::from(outcome == Some(Outcome::Loss));
        self.points += seat.score;
        self.spread += against.map_or(0, |against| seat.score - against);
        self.high_game = self.high_game.max(Some(seat.score));
        if let Some(bingos) = seat.bingos {
            *self.bingos.get_or_insert(0) += bingos;
        }
        if seat.best.as_ref().map(|best| best.1) > self.best.as_ref().map(|best| best.1) {
            self.best.clone_from(&seat.best);
        }
    }

    pub fn average(&self) -> f64 {
        self.points as f64 / self.games.max(1) as f64
    }
}

/// Each player's figures, in the order of their first games.
pub fn figures<'a>(games: impl IntoIterator<Item = &'a Summary>) -> Vec<Figures> {
    let (mut all, mut places) = (Vec::new(), HashMap::new());
    for game in games {
        for seat in &game.seats {
            let place = *places.entry(&seat.player).or_insert_with(|| {
                all.push(Figures {
                    player: seat.player.clone(),
                    ..Figures::default()
                });
                all.len() - 1
            });
            all[place].add(seat, seat.outcome, game.against(seat));
        }
    }
    all
}

/// Figures by wins (a tie is half of one) and then spread, each with its rank. Equals share a rank.
pub fn standings<'a>(games: impl IntoIterator<Item = &'a Summary>) -> Vec<(usize, Figures)> {
    let merit = |figures: &Figures| Reverse((2 * figures.wins + figures.ties, figures.spread));
    let mut all = figures(games);
    all.sort_by_key(merit);
    all.iter()
        .map(|own| {
            (
                all.partition_point(|other| merit(other) < merit(own)) + 1,
                own.clone(),
            )
        })
        .collect()
}

/// How one seat did against another of the same game, whoever else was playing.
fn between(one: &SeatSummary, other: &SeatSummary) -> Outcome {
    let standing = |seat: &SeatSummary| (seat.outcome != Some(Outcome::Loss), seat.score);
    [Outcome::Loss, Outcome::Tie, Outcome::Win]
        [(standing(one).cmp(&standing(other)) as i8 + 1) as usize]
}

/// A player's figures against each opponent, and each opponent's against them.
pub fn head_to_head<'a>(
    games: impl IntoIterator<Item = &'a Summary>,
    player: &str,
) -> Vec<[Figures; 2]> {
    let (mut pairs, mut places) = (Vec::new(), HashMap::new());
    for game in games {
        let Some(own) = game.seat_of(player) else {
            continue;
        };
        for other in game.seats.iter().filter(|other| other.player != player) {
            let place = *places.entry(&other.player).or_insert_with(|| {
                pairs.push([own, other].map(|seat| Figures {
                    player: seat.player.clone(),
                    ..Figures::default()
                }));
                pairs.len() - 1
            });
            pairs[place][0].add(own, Some(between(own, other)), Some(other.score));
            pairs[place][1].add(other, Some(between(other, own)), Some(own.score));
        }
    }
    pairs
}

/// Undated games come first.
fn by_date<'a>(games: impl IntoIterator<Item = &'a Summary>) -> Vec<&'a Summary> {
    let mut games: Vec<_> = games.into_iter().collect();
    games.sort_by_key(|game| (&game.played_on, game.id));
    games
}

/// Elo ratings. A game of several counts as a game against each of the others, with the step shared between them.
pub fn ratings<'a>(games: impl IntoIterator<Item = &'a Summary>) -> HashMap<&'a str, f64> {
    let mut ratings = HashMap::new();
    for game in by_date(games)
        .into_iter()
        .filter(|game| game.seats.len() > 1)
    {
        let before: Vec<f64> = game
            .seats
            .iter()
            .map(|seat| *ratings.get(&*seat.player).unwrap_or(&FIRST_RATING))
            .collect();
        for (own, rating) in game.seats.iter().zip(&before) {
            let surprises = game.seats.iter().zip(&before).map(|(other, other_rating)| {
                let expected = 1.0 / (1.0 + 10f64.powf((other_rating - rating) / 400.0));
                let achieved = match between(own, other) {
                    Outcome::Win => 1.0,
                    Outcome::Tie => 0.5,
                    Outcome::Loss => 0.0,
                };
                achieved - expected
            });
            ratings.insert(
                &*own.player,
                rating + RATING_STEP * surprises.sum::<f64>() / (before.len() - 1) as f64,
            );
        }
    }
    ratings
}

pub struct Record<'a> {
    pub name: &'static str,
    pub value: i64,
    pub holder: String,
    pub game: &'a Summary,
}

/// The club's records, or one player's bests. A record belongs to whoever set it first.
pub fn records<'a>(
    games: impl IntoIterator<Item = &'a Summary>,
    player: Option<&str>,
) -> Vec<Record<'a>> {
    let mut records: [Option<Record>; 8] = Default::default();
    let mut streaks: HashMap<&str, i64> = HashMap::new();
    for game in by_date(games) {
        for seat in game
            .seats
            .iter()
            .filter(|seat| player.is_none_or(|player| player == seat.player))
        {
            let (won, lost) = (
                seat.outcome == Some(Outcome::Win),
                seat.outcome == Some(Outcome::Loss),
            );
            let streak = streaks.entry(&seat.player).or_default();
            *streak = if won { *streak + 1 } else { 0 };
            let combined = game.seats.iter().map(|seat| seat.score).sum();
            // Each with the sign that makes larger better.
            let feats = [
                ("Highest score", 1, Some(seat.score)),
                ("Best play", 1, seat.best.as_ref().map(|best| best.1)),
                ("Most bingos", 1, seat.bingos.filter(|&bingos| bingos > 0)),
                (
                    "Biggest win",
                    1,
                    game.against(seat)
                        .filter(|_| won)
                        .map(|against| seat.score - against),
                ),
                ("Highest loss", 1, lost.then_some(seat.score)),
                ("Lowest win", -1, won.then_some(seat.score)),
                (
                    "Highest combined",
                    1,
                    (game.seats.len() == 2).then_some(combined),
                ),
                ("Most wins in a row", 1, won.then_some(*streak)),
            ];
            for (record, (name, sign, value)) in records.iter_mut().zip(feats) {
                if let Some(value) = value.filter(|value| {
                    record
                        .as_ref()
                        .is_none_or(|old| sign * value > sign * old.value)
                }) {
                    let holder = match (name, &seat.best) {
                        ("Best play", Some((word, _))) => format!("{}, with {word}", seat.player),
                        ("Highest combined", _) => {
                            format!("{} and {}", game.seats[0].player, game.seats[1].player)
                        }
                        _ => seat.player.clone(),
                    };
                    *record = Some(Record {
                        name,
                        value,
                        holder,
                        game,
                    });
                }
            }
        }
    }
    records.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(results: &[&[(&str, i64)]]) -> Vec<Summary> {
        let games = results.iter().zip(1..).map(|(seats, id)| {
            let top = seats.iter().map(|seat| seat.1).max().unwrap();
            let best = if seats.iter().filter(|seat| seat.1 == top).count() > 1 {
                Outcome::Tie
            } else {
                Outcome::Win
            };
            let seats = seats.iter().map(|&(player, score)| {
                let outcome = Some(if score == top { best } else { Outcome::Loss });
                SeatSummary {
                    player: player.into(),
                    score,
                    outcome,
                    ..SeatSummary::default()
                }
            });
            let (kind, origin) = (Kind::Board, Origin::Slip);
            Summary {
                id,
                kind,
                origin,
                played_on: None,
                event: None,
                finished: true,
                seats: seats.collect(),
            }
        });
        games.collect()
    }

    const CLUB: &[&[(&str, i64)]] = &[
        &[("Ann", 300), ("Bo", 250)],
        &[("Bo", 280), ("Cy", 280)],
        &[("Cy", 200), ("Ann", 150), ("Bo", 100)],
    ];

    #[test]
    fn standings_go_by_wins_with_ties_as_halves() {
        let table = standings(&games(CLUB));
        let table: Vec<_> = table
            .iter()
            .map(|(rank, each)| (*rank, &*each.player, each.wins, each.spread))
            .collect();
        assert_eq!(
            table,
            [(1, "Cy", 1, 50), (2, "Ann", 1, 0), (3, "Bo", 0, -150)]
        );
    }

    #[test]
    fn head_to_head_compares_two_players_whoever_won_the_game() {
        let [ann, bo] = &head_to_head(&games(CLUB), "Ann")[0];
        assert_eq!(
            (ann.wins, ann.spread, bo.losses, bo.average()),
            (2, 100, 2, 175.0)
        );
    }

    #[test]
    fn ratings_follow_elo_in_order_of_date_and_conserve_points() {
        let mut two = games(&[&[("Ann", 1), ("Bo", 0)], &[("Ann", 0), ("Bo", 1)]]);
        assert_eq!(ratings(&two[..1])["Ann"], 1516.0);
        assert_eq!(ratings(&two)["Ann"].round(), 1499.0);
        two[0].played_on = Some("2026-01-01".into());
        assert_eq!(ratings(&two)["Ann"].round(), 1501.0);
        assert!((ratings(&games(CLUB)).values().sum::<f64>() - 4500.0).abs() < 1e-9);
    }

    #[test]
    fn a_record_stays_with_whoever_set_it_first() {
        let games = games(CLUB);
        let found: Vec<_> = records(&games, None)
            .iter()
            .map(|each| (each.name, each.value, each.game.id))
            .collect();
        assert_eq!(
            found[..4],
            [
                ("Highest score", 300, 1),
                ("Biggest win", 50, 1),
                ("Highest loss", 250, 1),
                ("Lowest win", 200, 3)
            ]
        );
    }
}
