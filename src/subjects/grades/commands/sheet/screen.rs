//! Taking over the terminal for the grid, and giving it back however the grid ends.

use std::time::Duration;

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::draw::GridView;
use super::editing::GridEditor;
use super::grid::ClassGrid;
use super::keys::{Controls, Mode};
use crate::base::error::{Error, Result};
use crate::base::interrupt::{self, Shield, TerminationShield};
use crate::base::names::counted;
use crate::cli::Session;

/// How often it looks for signals, and for other windows' changes.
const TICK: Duration = Duration::from_millis(250);

struct FullScreen(DefaultTerminal);

impl FullScreen {
    fn enter() -> Result<Self> {
        let screen = Self(ratatui::try_init().inspect_err(|_| ratatui::restore())?);
        // Windows has no such mode. There a pasted column comes as keys, which works as well.
        #[cfg(unix)]
        ratatui::crossterm::execute!(std::io::stdout(), event::EnableBracketedPaste)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to give back.
        #[cfg(unix)]
        let _ = ratatui::crossterm::execute!(std::io::stdout(), event::DisableBracketedPaste);
        let _ = ratatui::try_restore();
    }
}

pub(super) fn run<'a>(session: &'a mut Session, grid: ClassGrid<'a>) -> Result<()> {
    session.stay_open();
    // Now, since it may have something to say.
    session.back_up_if_due()?;
    let mut editor = GridEditor::new(session, grid);

    let outcome = {
        let _shields = (Shield::raise(), TerminationShield::raise());
        FullScreen::enter().and_then(|mut screen| converse(&mut screen.0, &mut editor))
    };
    if editor.steps_made() > 0 {
        let changes = counted(editor.steps_made(), "change");
        editor.session.tell(format!(
            "Saved {changes} in {}.",
            editor.grid.book.course.label
        ));
    }
    outcome
}

fn converse(terminal: &mut DefaultTerminal, editor: &mut GridEditor<'_>) -> Result<()> {
    let mut controls = Controls::new();
    let mut view = GridView::default();
    while controls.mode != Mode::Leaving {
        if editor.grid.is_empty() {
            return Err(Error::new("another window has left nothing here to show"));
        }
        terminal.draw(|frame| controls.page = view.draw(frame, &editor.grid, &controls))?;
        match next_event(editor, &controls)? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                controls.press(editor, key)
            }
            Some(Event::Paste(text)) => controls.paste(editor, &text),
            _ => {}
        }
    }
    Ok(())
}

/// None if the grid has changed meanwhile. It is never changed under what is being typed, which
/// could then go to another student.
fn next_event(editor: &mut GridEditor<'_>, controls: &Controls) -> Result<Option<Event>> {
    while !event::poll(TICK)? {
        interrupt::check()?;
        if controls.mode == Mode::Moving && editor.catch_up()? {
            return Ok(None);
        }
    }
    Ok(Some(event::read()?))
}
