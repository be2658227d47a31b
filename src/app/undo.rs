//! `undo` and `redo`.

use super::subjects::SUBJECTS;
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::cli::held::Held;
use crate::cli::session::Unattended;
use crate::cli::window::Window;
use crate::store::{self, Direction, Step};

pub fn run(session: &mut Session, direction: Direction) -> Result<()> {
    let (verb, question, done) = match direction {
        Direction::Undo => ("undo", "Undo it?", "Undid"),
        Direction::Redo => ("redo", "Redo it?", "Redid"),
    };
    let step = session.read(|db| store::next_step(db, direction))?;
    let step = step.ok_or_else(|| Error::new(format!("there is nothing to {verb}")))?;
    let change = session.change();
    if is_another_windows(&step, change.window.as_deref()) {
        let situation = format!(
            "the step to {verb}, \"{}\", belongs to another open window",
            step.description
        );
        session.confirm(&situation, question, Unattended::Refuse)?;
    }
    let before = chosen_for_new_windows(session);
    session.store()?.replay(direction, &step, &change)?;
    // If the step was a choice of course or game, this window follows it.
    if chosen_for_new_windows(session) != before {
        session.held = Held::default();
    }
    session.tell(format!("{done}: {}.", step.description));
    Ok(())
}

fn is_another_windows(step: &Step, ours: Option<&str>) -> bool {
    step.window
        .as_deref()
        .is_some_and(|window| Some(window) != ours && Window::is_open(window))
}

fn chosen_for_new_windows(session: &mut Session) -> Vec<Option<String>> {
    let held = std::mem::take(&mut session.held);
    let chosen = SUBJECTS
        .iter()
        .map(|subject| (subject.in_use)(session).ok().flatten())
        .collect();
    session.held = held;
    chosen
}
