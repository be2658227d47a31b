//! Going on with a game: `game resume`, and each move as a command of its own.

use super::flags::GameFlag;
use super::sitting::{Order, Sitting};
use super::{board_dialog, current, drawing, narration, word_dialog};
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::report::{Report, row};
use crate::subjects::games::model::game::GameId;
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::model::tiles::Tiles;

pub fn resume(session: &mut Session, given: Option<GameId>) -> Result<()> {
    let id = current::to_play(session, given, None)?;
    let sitting = Sitting::open(session, id)?;
    if sitting.game.finished {
        let cause = format!("game {id} is over");
        return Err(Error::new(cause).hint(format!("see it with `game show {id}`")));
    }
    match sitting.game.kind {
        GameKind::Word => word_dialog::resume(session, sitting),
        GameKind::Board => board_dialog::run(session, sitting),
    }
}

pub fn order(session: &mut Session, game: GameFlag, order: &Order) -> Result<()> {
    let id = match order {
        Order::TakeBack => current::to_take_back(session, game.id)?,
        Order::Finish(_) => current::to_play(session, game.id, None)?,
        _ => current::to_play(session, game.id, Some(GameKind::Board))?,
    };
    let mut sitting = Sitting::open(session, id)?;
    let mut news = sitting.obey(session, order)?;
    if sitting.game.finished {
        news.push(narration::verdict(&sitting.game));
    }
    for sentence in news {
        session.tell(format!("Game {id}: {sentence}"));
    }
    show_state(session, &sitting)
}

/// The board for people, or a row a seat. Either way, only the rack of the player to move.
pub fn show_state(session: &mut Session, sitting: &Sitting) -> Result<()> {
    if sitting.game.kind == GameKind::Word {
        return session.show(seats_table(sitting, None, None));
    }
    let referee = sitting.referee()?;
    if session.is_showing_tables() {
        drawing::game_in_play(session, sitting.id, &referee)?;
        return drawing::rack(session, &referee);
    }
    let to_move = referee.waiting().seat();
    let rack = to_move.and_then(|seat| referee.rack(seat));
    session.show(seats_table(sitting, to_move, rack))
}

fn seats_table(sitting: &Sitting, to_move: Option<usize>, rack_to_move: Option<Tiles>) -> Report {
    let columns = [
        "game_id", "seat", "player", "score", "to_move", "rack", "finished",
    ];
    let mut report = Report::new(columns);
    for (index, seat) in sitting.game.seats.iter().enumerate() {
        let is_to_move = to_move == Some(index);
        let rack = if is_to_move { rack_to_move } else { None };
        report.push(row![
            sitting.id.0,
            index + 1,
            &seat.player,
            seat.score,
            is_to_move,
            rack.map(|rack| rack.written(sitting.game.tile_set)),
            sitting.game.finished,
        ]);
    }
    report
}
