//! Whether a source's word changes a score.
//!
//! Against what that source last said, either it has changed, or we have, or both: the first is
//! taken, the second is kept, and the third is a conflict for the user.

use super::exact;
use crate::base::decimal::Decimal;
use crate::subjects::grades::model::{GivenScore, Score, Words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    KeepMine,
    TakeTheirs,
    Conflict,
}

/// Whether a source hands back what we upload to it, and so may have rounded it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Echoes {
    Possible,
    Impossible,
}

impl Echoes {
    /// Whether the source's score says no more than ours does.
    pub fn agree(self, ours: GivenScore, theirs: GivenScore) -> bool {
        ours.is_same_as(theirs)
            || (ours.score == theirs.score && theirs.mark.is_none())
            || (self == Self::Possible && is_echo(ours.score, theirs.score))
    }
}

/// Whether a system would hand our score back as theirs: rounded, or with missing work as 0.
pub fn is_echo(ours: Score, theirs: Score) -> bool {
    match (ours, theirs) {
        (Score::Missing, Score::Graded(Decimal::ZERO)) => true,
        (Score::Graded(ours), Score::Graded(theirs)) => {
            ours == theirs || exact::rounded(&exact::of(ours), 2) == theirs
        }
        _ => false,
    }
}

/// For a source that has spoken of this score before.
pub fn judge(mine: GivenScore, base: GivenScore, theirs: GivenScore, echoes: Echoes) -> Verdict {
    if theirs.is_same_as(base) || echoes.agree(mine, theirs) {
        return Verdict::KeepMine;
    }
    // With the same score, all that is new is the mark.
    if echoes.agree(mine, base) || mine.score == theirs.score {
        return Verdict::TakeTheirs;
    }
    Verdict::Conflict
}

/// For one that has not. It may overrule another source, but not the teacher, and it brings no news
/// by repeating what another has said.
pub fn judge_first_word(
    mine: GivenScore,
    words: &Words,
    theirs: GivenScore,
    echoes: Echoes,
) -> Verdict {
    let mut others = words.scored_bases();
    if echoes.agree(mine, theirs) || others.any(|other| echoes.agree(other.given(), theirs)) {
        return Verdict::KeepMine;
    }
    if is_unedited(mine, words) || mine.score == theirs.score {
        return Verdict::TakeTheirs;
    }
    Verdict::Conflict
}

/// Whether a score is as some source gave it, or is a blank that none has filled.
pub fn is_unedited(mine: GivenScore, words: &Words) -> bool {
    let mut bases = words.scored_bases();
    if mine.is_blank() {
        return bases.next().is_none();
    }
    bases.any(|base| base.given().is_same_as(mine))
}

pub fn judge_lateness(mine: i64, base: i64, theirs: i64) -> Verdict {
    if theirs == base || theirs == mine {
        return Verdict::KeepMine;
    }
    if mine == base {
        return Verdict::TakeTheirs;
    }
    Verdict::Conflict
}
