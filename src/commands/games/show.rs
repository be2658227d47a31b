//! `game show`: a game's turns, and its board after any of them.

use super::{narration, selection};
use crate::commands::Session;
use crate::commands::words::wrapped;
use crate::error::Result;
use crate::games::named::Named;
use crate::games::record::Game;
use crate::games::store;
use crate::report::{Cell, Column, Report, Tone, row};

#[derive(clap::Args)]
pub struct ShowArgs {
    /// The game (default: the one under way, or the newest)
    #[arg(value_name = "GAME")]
    game: Option<i64>,
}

fn title(id: i64, game: &Game) -> String {
    let tagged = game.tags.iter().filter(|(name, _)| name == "title").map(|(_, title)| title.clone());
    let details = [&game.played_on, &game.event, &game.lexicon].into_iter().flatten().cloned();
    // The seed would give the racks away.
    let seed = game.seed.filter(|_| game.finished).map(|seed| format!("seed {}", seed.cast_unsigned()));
    [format!("Game {id}: {} game", game.kind)]
        .into_iter()
        .chain(tagged)
        .chain(details)
        .chain(seed)
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn turns(game: &Game, upto: usize) -> Report {
    let mut report = Report::new(["turn", "player", "rack", "move", "action", "word", "score", "total", "note"])
        .with("rack", Column::if_filled)
        .with("action", Column::for_programs)
        .with("word", Column::for_programs)
        .with("note", Column::for_programs)
        .when_empty("No turn has been played.");
    let filled = |text: &String| (!text.is_empty()).then(|| text.clone());
    for ((turn, total), number) in game.with_totals().take(upto).zip(1..) {
        let rack = filled(&turn.rack).filter(|_| !narration::keeps_secrets(game));
        let what =
            Cell::from(narration::briefly(game, turn)).toned(if turn.is_bingo() { Tone::Good } else { Tone::Plain });
        let (player, word, note) = (&game.seats[turn.seat].player, filled(&turn.word), filled(&turn.note));
        report.push(row![number, player, rack, what, turn.action.name(), word, turn.score, total, note]);
        if !turn.note.is_empty() {
            wrapped(&format!("Turn {number}: {}", turn.note), 78).into_iter().for_each(|line| report.note(line));
        }
    }
    report
}

pub fn run(session: &mut Session, args: &ShowArgs) -> Result<()> {
    let id = selection::to_look_at(session, args.game)?;
    let game = session.read(|db| store::load(db, id))?;
    let mut report = turns(&game, usize::MAX).titled(title(id, &game));
    let state = if game.finished { narration::verdict(&game) } else { "The game is not over.".into() };
    report.note(format!("{}. {state}", narration::score_line(&game)));
    session.show(report)
}
