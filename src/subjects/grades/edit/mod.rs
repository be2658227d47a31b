//! Changes made by hand, each with the checks that keep a course sound. They run inside the caller's transaction.

pub mod courses;
pub mod coursework;
pub mod purge;
pub mod roster;
pub mod scores;

use super::model::Score;
use super::sql;
use super::sql::scores::Stored;
use crate::base::error::{Error, Result};
use crate::store::Tx;

/// Whose score stays where two students or two assignments that are being merged both have one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// The one that goes away.
    First,
    Second,
    Higher,
}

/// Moves scores to their new places, which `describe` names if two clash. Returns how many now stand there.
fn merge_scores(
    tx: &Tx<'_>,
    moved: impl IntoIterator<Item = Stored>,
    keep: Option<Keep>,
    describe: impl Fn(&Stored) -> String,
) -> Result<usize> {
    let (mut clashes, mut count) = (Vec::new(), 0);
    for from in moved {
        let mut into = sql::scores::at(tx, from.place)?;
        let (theirs, ours) = (from.work.score, into.work.score);
        let takes_theirs = match keep {
            _ if ours == Score::Ungraded => theirs != Score::Ungraded || from.work.late_seconds > 0,
            _ if theirs == Score::Ungraded => false,
            _ if theirs == ours => from.work.late_seconds > into.work.late_seconds,
            Some(Keep::First) => true,
            Some(Keep::Second) => false,
            Some(Keep::Higher) => theirs.number() > ours.number(),
            None => {
                clashes.push(format!("{} ({theirs} and {ours})", describe(&from)));
                continue;
            }
        };
        let before = into.clone();
        if takes_theirs {
            into.set(from.work, tx);
            count += 1;
        }
        // The next file may repeat the score that lost. Taken as its last word, that is no news and replaces nothing.
        let (winner, loser) = if takes_theirs {
            (from.imported, into.imported)
        } else {
            (into.imported, from.imported)
        };
        into.imported = if loser.score == Score::Ungraded {
            winner
        } else {
            loser
        };
        into.comment = match (into.comment, from.comment) {
            (Some(ours), Some(theirs)) if ours != theirs => Some(format!("{ours}; {theirs}")),
            (ours, theirs) => ours.or(theirs),
        };
        if into != before {
            into.set(into.work, tx);
            sql::scores::put(tx, &into)?;
        }
    }
    if clashes.is_empty() {
        return Ok(count);
    }
    Err(Error::new(format!(
        "both have scores for {}",
        super::wording::some_of(&clashes)
    ))
    .hint("say which stay with --keep first, --keep second or --keep higher"))
}
