//! What one player's reviewed turns add up to, over a game or over many.

use super::review::ReviewedTurn;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Form {
    /// Those that could be judged.
    pub turns: usize,
    /// How many of them lost nothing.
    pub best_moves: usize,
    value_lost: f64,
    /// Chances of winning are known only in games of two.
    turns_with_chances: usize,
    win_lost: f64,
    /// In capitals, in the order in which they came up.
    pub missed_bingos: Vec<String>,
    pub false_words: Vec<String>,
}

impl Form {
    pub fn of(turns: &[ReviewedTurn], seat: usize) -> Self {
        let mut form = Self::default();
        for reviewed in turns.iter().filter(|reviewed| reviewed.turn.seat == seat) {
            form.count(reviewed);
        }
        form
    }

    fn count(&mut self, reviewed: &ReviewedTurn) {
        if let Some(bingo) = reviewed.missed_bingo() {
            self.missed_bingos.push(bingo.word().to_uppercase());
        }
        self.false_words.extend_from_slice(&reviewed.false_words);
        let Some(verdict) = &reviewed.verdict else {
            return;
        };
        self.turns += 1;
        self.best_moves += usize::from(!verdict.is_a_loss());
        self.value_lost += verdict.value_lost();
        if let Some(lost) = verdict.win_lost() {
            self.turns_with_chances += 1;
            self.win_lost += lost;
        }
    }

    pub fn together<'a>(forms: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for form in forms {
            all.turns += form.turns;
            all.best_moves += form.best_moves;
            all.value_lost += form.value_lost;
            all.turns_with_chances += form.turns_with_chances;
            all.win_lost += form.win_lost;
            all.missed_bingos.extend_from_slice(&form.missed_bingos);
            all.false_words.extend_from_slice(&form.false_words);
        }
        all
    }

    pub fn value_lost_a_turn(&self) -> Option<f64> {
        (self.turns > 0).then(|| self.value_lost / self.turns as f64)
    }

    pub fn win_lost_a_turn(&self) -> Option<f64> {
        (self.turns_with_chances > 0).then(|| self.win_lost / self.turns_with_chances as f64)
    }
}

/// The value lost a turn, in the earlier and the later half of some games.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trend {
    pub games_in_a_half: usize,
    pub earlier: f64,
    pub later: f64,
}

impl Trend {
    /// The games are in order of date. Of an odd number, the middle one is in neither half.
    pub fn of(forms: &[&Form]) -> Option<Self> {
        let judged: Vec<&Form> = forms
            .iter()
            .copied()
            .filter(|form| form.turns > 0)
            .collect();
        let half = judged.len() / 2;
        let lost = |forms: &[&Form]| Form::together(forms.iter().copied()).value_lost_a_turn();
        Some(Self {
            games_in_a_half: half,
            earlier: lost(&judged[..half])?,
            later: lost(&judged[judged.len() - half..])?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(turns: usize, value_lost: f64) -> Form {
        Form {
            turns,
            value_lost,
            ..Form::default()
        }
    }

    #[test]
    fn a_trend_weighs_games_by_their_turns_and_leaves_out_the_middle_and_the_unjudged() {
        let forms = [
            form(10, 200.0),
            form(5, 25.0),
            form(9, 999.0),
            form(0, 0.0),
            form(10, 50.0),
            form(10, 30.0),
        ];
        let expected = Trend {
            games_in_a_half: 2,
            earlier: 15.0,
            later: 4.0,
        };
        assert_eq!(Trend::of(&forms.each_ref()), Some(expected));
    }

    #[test]
    fn one_game_makes_no_trend() {
        assert_eq!(Trend::of(&[&form(10, 50.0)]), None);
    }
}
