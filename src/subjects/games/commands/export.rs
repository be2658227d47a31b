//! `export game`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::flags::GameFilter;
use super::{current, event, tables};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::subjects::games::formats::gcg;
use crate::subjects::games::model::game::GameId;
use crate::subjects::games::select::GameSelection;
use crate::subjects::games::sql;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// A board game as GCG, an event for tsh or AUPAIR, or every game's result as a table
    #[command(alias = "games")]
    #[command(after_help = "Examples:\n  \
        export game 3 -o final.gcg\n  \
        export game --event Autumn -o results.csv\n  \
        export game --event Autumn -o autumn.tou\n  \
        export game --folder records")]
    Game {
        /// The game
        #[arg(value_name = "GAME", conflicts_with_all = ["GameFilter", "folder"])]
        game: Option<GameId>,
        /// Write a GCG file in this folder for each board game that has moves
        #[arg(long, value_name = "PATH")]
        folder: Option<PathBuf>,
        #[command(flatten)]
        filter: GameFilter,
    },
}

pub fn export(session: &mut Session, command: Export) -> Result<()> {
    let Export::Game {
        game,
        folder,
        filter,
    } = command;
    if let Some(format) = event::ExportFormat::asked_for(session) {
        if game.is_some() || folder.is_some() || filter.narrows_an_event() {
            return Err(
                Error::usage("a tournament file holds one whole event").hint("give only --event")
            );
        }
        return event::export(session, filter.event.as_deref(), format);
    }
    let selection = session.read(|db| filter.select(db))?;
    if let Some(folder) = folder {
        return export_to_folder(session, &selection, &folder);
    }
    if game.is_some() || is_writing_gcg(session) {
        let id = current::to_look_at(session, game)?;
        return export_one(session, id, &selection);
    }
    session.show(tables::results(selection.games()))
}

fn is_writing_gcg(session: &Session) -> bool {
    session.output_extension().as_deref() == Some("gcg")
}

fn export_one(session: &mut Session, id: GameId, selection: &GameSelection) -> Result<()> {
    let game = session.read(|db| sql::load(db, id))?;
    if game.has_board_moves() && session.format().is_for_people() {
        return session.write_result(|out| Ok(out.write_all(gcg::write(&game).as_bytes())?));
    }
    if is_writing_gcg(session) && game.has_board_moves() {
        return Err(
            Error::usage("--format asks for a table, but a .gcg file holds a GCG record")
                .hint("leave out --format, or give the file another extension"),
        );
    }
    if is_writing_gcg(session) {
        let cause = format!("game {id} has no moves on a board, so it has no GCG");
        return Err(Error::new(cause).hint("export it to a .csv file"));
    }
    if game.is_slip() {
        let slip = selection.all.iter().filter(|game| game.id == id);
        return session.show(tables::results(slip));
    }
    session.show(tables::turns(&game, game.turns.len()))
}

fn export_to_folder(session: &mut Session, selection: &GameSelection, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .map_err(|error| Error::from(error).in_file(folder.display()))?;
    let mut written = 0;
    for summary in selection.games().filter(|game| game.has_board_moves()) {
        let game = session.read(|db| sql::load(db, summary.id))?;
        let mut draft = session.draft(&folder.join(format!("game {}.gcg", summary.id)))?;
        draft.write_all(gcg::write(&game).as_bytes())?;
        draft.save()?;
        written += 1;
    }
    let records = counted(written, "record");
    session.tell(format!("Wrote {records} in {}.", folder.display()));
    Ok(())
}
