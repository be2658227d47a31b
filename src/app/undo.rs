//! `undo` and `redo`.

use super::subjects;
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::cli::held::Held;
use crate::cli::session::Unattended;
use crate::cli::window::Window;
use crate::store::{self, Direction, UndoStep};

struct Wording {
    verb: &'static str,
    question: &'static str,
    past_tense: &'static str,
}

fn wording(direction: Direction) -> Wording {
    match direction {
        Direction::Undo => Wording {
            verb: "undo",
            question: "Undo it?",
            past_tense: "Undid",
        },
        Direction::Redo => Wording {
            verb: "redo",
            question: "Redo it?",
            past_tense: "Redid",
        },
    }
}

pub fn run(session: &mut Session, direction: Direction) -> Result<()> {
    let wording = wording(direction);
    let Some(step) = session.read(|db| store::next_step(db, direction))? else {
        return Err(Error::new(format!("there is nothing to {}", wording.verb)));
    };

    let change = session.change();
    if belongs_to_another_open_window(&step, change.window.as_deref()) {
        let situation = format!(
            "the step to {}, \"{}\", belongs to another open window",
            wording.verb, step.description
        );
        session.confirm(&situation, wording.question, Unattended::Refuse)?;
    }

    session.back_up_if_due()?;
    let in_use_before = in_use_for_new_windows(session);
    session.store()?.replay(direction, &step, &change)?;
    // If the step was a choice of course or game, this window follows it.
    if in_use_for_new_windows(session) != in_use_before {
        session.held = Held::default();
    }

    session.tell(format!("{}: {}.", wording.past_tense, step.description));
    Ok(())
}

fn belongs_to_another_open_window(step: &UndoStep, our_window: Option<&str>) -> bool {
    match step.window.as_deref() {
        Some(window) => Some(window) != our_window && Window::is_open(window),
        None => false,
    }
}

/// The course and the game that the database has in use, whichever this window is holding.
fn in_use_for_new_windows(session: &mut Session) -> Vec<String> {
    let held = std::mem::take(&mut session.held);
    let in_use = subjects::in_use(session);
    session.held = held;
    in_use
}
