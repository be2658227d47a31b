//! `word anagram`, `word match` and `word hooks`.

use super::lexicon_flag::LexiconFlag;
use super::wordlist::save_list;
use crate::base::error::Result;
use crate::base::names::grouped;
use crate::cli::Session;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::words::rules::anagram::{self, Using};
use crate::subjects::words::rules::chance::chance_of_drawing;
use crate::subjects::words::rules::{hooks, pattern, score};
use crate::subjects::words::tiles::TileSet;

#[derive(clap::Args)]
pub struct SearchFlags {
    /// Add the words to this word list. `--sort chance --limit 100` picks the likeliest to be drawn
    #[arg(long, value_name = "LIST")]
    save: Option<String>,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn anagrams(
    session: &mut Session,
    letters: &str,
    using: Using,
    flags: &SearchFlags,
) -> Result<()> {
    let (_, graph) = flags.lexicon.graph(session)?;
    let mut report = Report::new(["word", "points", "blanks", "chance"])
        .with("blanks", Column::if_filled)
        .when_empty(format!("No word is made of {letters}."));
    for found in anagram::anagrams(&graph, letters, using)? {
        let chance = chance_cell(&found.word, graph.tile_set());
        report.push(row![found.word, found.points, found.blanks, chance]);
    }
    show_and_save(session, report, flags)
}

pub fn matches(session: &mut Session, pattern: &str, flags: &SearchFlags) -> Result<()> {
    let (_, graph) = flags.lexicon.graph(session)?;
    let mut report =
        Report::new(["word", "points", "chance"]).when_empty(format!("No word fits {pattern}."));
    for word in pattern::matching(&graph, pattern)? {
        let points = score::points(&word, graph.tile_set());
        let chance = chance_cell(&word, graph.tile_set());
        report.push(row![word, points, chance]);
    }
    show_and_save(session, report, flags)
}

pub fn hooks(session: &mut Session, word: &str, flags: &SearchFlags) -> Result<()> {
    let (_, graph) = flags.lexicon.graph(session)?;
    let stem = score::require_playable(word, graph.tile_set())?;
    let mut report = Report::new(["word", "points", "side", "letter", "chance"])
        .when_empty(format!("{word} has no hooks."));
    for hook in hooks::hooks(&graph, &stem) {
        let points = score::points(&hook.word, graph.tile_set());
        let side: &str = hook.side.into();
        let chance = chance_cell(&hook.word, graph.tile_set());
        report.push(row![hook.word, points, side, hook.letter, chance]);
    }
    show_and_save(session, report, flags)
}

fn chance_cell(word: &str, tile_set: TileSet) -> Cell {
    let chance = chance_of_drawing(word, tile_set);
    let odds = if chance > 0.0 {
        format!("1 in {}", grouped(chance.recip().round() as u64))
    } else {
        "never".into()
    };
    Cell::from(chance).shown_as(odds)
}

/// The list gets the words that are shown, in their order.
fn show_and_save(session: &mut Session, report: Report, flags: &SearchFlags) -> Result<()> {
    let mut report = report.with("chance", Column::highest_first);
    if !session.is_sorted_by("chance") {
        report = report.with("chance", Column::for_programs);
    }
    let Some(list) = &flags.save else {
        return session.show(report);
    };
    session.arrange(&mut report)?;
    save_list(session, list, report.texts("word"))?;
    session.show(report)
}
