//! The club's records. A record belongs to whoever set it first.

use std::collections::HashMap;

use strum::{AsRefStr, VariantArray};

use crate::subjects::games::model::game::Outcome;
use crate::subjects::games::model::summary::{GameSummary, SeatSummary, by_date};

/// What there is a record for, in the order in which they are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, VariantArray)]
pub enum Feat {
    #[strum(serialize = "Highest score")]
    HighestScore,
    #[strum(serialize = "Best play")]
    BestPlay,
    #[strum(serialize = "Most bingos")]
    MostBingos,
    #[strum(serialize = "Biggest win")]
    BiggestWin,
    #[strum(serialize = "Highest loss")]
    HighestLoss,
    #[strum(serialize = "Lowest win")]
    LowestWin,
    #[strum(serialize = "Highest combined")]
    HighestCombined,
    #[strum(serialize = "Most wins in a row")]
    MostWinsInARow,
}

impl Feat {
    /// What a seat achieved in this line, if it counts. `streak` is its player's wins in a row.
    fn value(self, game: &GameSummary, seat: &SeatSummary, streak: i64) -> Option<i64> {
        let won = seat.outcome == Some(Outcome::Win);
        let lost = seat.outcome == Some(Outcome::Loss);
        // A game that was given up says nothing of what it takes to win one.
        let won_outright = won && !game.has_resignation;
        match self {
            Self::HighestScore => Some(seat.score),
            Self::BestPlay => seat.best.as_ref().map(|best| best.points),
            Self::MostBingos => seat.bingos.filter(|&bingos| bingos > 0),
            Self::BiggestWin if won_outright => game.spread_of(seat),
            Self::HighestLoss if lost => Some(seat.score),
            Self::LowestWin if won_outright => Some(seat.score),
            Self::HighestCombined if game.seats.len() == 2 => {
                Some(game.seats[0].score + game.seats[1].score)
            }
            Self::MostWinsInARow if won => Some(streak),
            _ => None,
        }
    }

    fn holder(self, game: &GameSummary, seat: &SeatSummary) -> String {
        match (self, &seat.best) {
            (Self::BestPlay, Some(best)) => format!("{}, with {}", seat.player, best.word),
            (Self::HighestCombined, _) => {
                format!("{} and {}", game.seats[0].player, game.seats[1].player)
            }
            _ => seat.player.clone(),
        }
    }
}

pub struct ClubRecord<'a> {
    pub feat: Feat,
    pub value: i64,
    pub holder: String,
    pub game: &'a GameSummary,
}

impl ClubRecord<'_> {
    fn is_beaten_by(&self, value: i64) -> bool {
        match self.feat {
            Feat::LowestWin => value < self.value,
            _ => value > self.value,
        }
    }
}

/// The club's records, or one player's bests.
pub fn records<'a>(games: &[&'a GameSummary], player: Option<&str>) -> Vec<ClubRecord<'a>> {
    let mut records: [Option<ClubRecord>; Feat::VARIANTS.len()] = Default::default();
    let mut streaks: HashMap<&str, i64> = HashMap::new();
    for game in by_date(games) {
        for seat in &game.seats {
            if player.is_some_and(|player| player != seat.player) {
                continue;
            }
            let streak = streaks.entry(&seat.player).or_default();
            let won = seat.outcome == Some(Outcome::Win);
            *streak = if won { *streak + 1 } else { 0 };

            for (record, &feat) in records.iter_mut().zip(Feat::VARIANTS) {
                if let Some(value) = feat.value(game, seat, *streak)
                    && record.as_ref().is_none_or(|old| old.is_beaten_by(value))
                {
                    *record = Some(ClubRecord {
                        feat,
                        value,
                        holder: feat.holder(game, seat),
                        game,
                    });
                }
            }
        }
    }
    records.into_iter().flatten().collect()
}
