//! `word anagram`, `word match` and `word hooks`.

use super::lexicon_flag::LexiconFlag;
use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Column, Report, row};
use crate::subjects::words::rules::anagram::{self, Using};
use crate::subjects::words::rules::{hooks, pattern, score};

pub fn anagrams(
    session: &mut Session,
    letters: &str,
    using: Using,
    lexicon: &LexiconFlag,
) -> Result<()> {
    let (_, graph) = lexicon.graph(session)?;
    let mut report = Report::new(["word", "points", "blanks"])
        .with("blanks", Column::if_filled)
        .when_empty(format!("No word is made of {letters}."));
    for found in anagram::anagrams(&graph, letters, using)? {
        report.push(row![found.word, found.points, found.blanks]);
    }
    session.show(report)
}

pub fn matches(session: &mut Session, pattern: &str, lexicon: &LexiconFlag) -> Result<()> {
    let (_, graph) = lexicon.graph(session)?;
    let mut report = Report::new(["word", "points"]).when_empty(format!("No word fits {pattern}."));
    for word in pattern::matching(&graph, pattern)? {
        let points = score::points(&word, graph.tile_set());
        report.push(row![word, points]);
    }
    session.show(report)
}

pub fn hooks(session: &mut Session, word: &str, lexicon: &LexiconFlag) -> Result<()> {
    let (_, graph) = lexicon.graph(session)?;
    let stem = score::require_playable(word, graph.tile_set())?;
    let mut report = Report::new(["word", "points", "side", "letter"])
        .when_empty(format!("{word} has no hooks."));
    for hook in hooks::hooks(&graph, &stem) {
        let points = score::points(&hook.word, graph.tile_set());
        let side: &str = hook.side.into();
        report.push(row![hook.word, points, side, hook.letter]);
    }
    session.show(report)
}
