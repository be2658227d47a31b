//! What each key does. Letters are scores too, so the commands are all on Ctrl.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::editing::GridEditor;
use super::grid::SortBy;
use crate::base::error::{Error, Result};
use crate::store::Direction;

pub(super) const KEYS: &str =
    "^Z undo ^Y redo ^D fill down ^K comment ^F find ^S sort ^N hide names ^Q leave";

/// What the line at the foot is being used for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Mode {
    Moving,
    Scoring(String),
    Commenting(String),
    Finding(String),
    Sorting,
    Leaving,
}

pub(super) struct Controls {
    pub mode: Mode,
    /// The rest of a comment, from the cursor on.
    pub after_cursor: String,
    /// What the last key did, or why it did nothing.
    pub message: Option<Result<String>>,
    /// How many rows the screen has room for.
    pub page: usize,
}

impl Controls {
    pub fn new() -> Self {
        Self {
            mode: Mode::Moving,
            after_cursor: String::new(),
            message: None,
            page: 1,
        }
    }

    pub fn press(&mut self, editor: &mut GridEditor<'_>, key: KeyEvent) {
        self.message = None;
        // AltGr, which some keyboards need for ordinary characters, comes as Ctrl and Alt.
        let is_command = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        match key.code {
            // Some terminals send a line feed for Enter.
            KeyCode::Char('j') if is_command => self.press(editor, KeyCode::Enter.into()),
            KeyCode::Char(letter) if is_command => self.command(editor, letter),
            KeyCode::Char(letter) => self.type_letter(editor, letter),
            KeyCode::Esc if self.mode == Mode::Moving => {
                self.message = Some(Ok("Ctrl-Q leaves.".into()))
            }
            KeyCode::Esc => self.mode = Mode::Moving,
            KeyCode::Backspace if self.mode != Mode::Moving => {
                _ = self.text().and_then(String::pop)
            }
            KeyCode::Delete if self.mode == Mode::Moving => self.message = Some(editor.clear()),
            code @ (KeyCode::Left
            | KeyCode::Right
            | KeyCode::Home
            | KeyCode::End
            | KeyCode::Delete)
                if let Mode::Commenting(before) = &mut self.mode =>
            {
                move_in_text(before, &mut self.after_cursor, code);
            }
            code => self.finish_and_move(editor, code),
        }
        if !matches!(self.mode, Mode::Commenting(_)) {
            self.after_cursor.clear();
        }
    }

    pub fn paste(&mut self, editor: &mut GridEditor<'_>, pasted: &str) {
        match self.text() {
            Some(text) => text.push_str(pasted.lines().next().unwrap_or_default()),
            None => self.message = Some(editor.paste(pasted)),
        }
    }

    fn text(&mut self) -> Option<&mut String> {
        match &mut self.mode {
            Mode::Scoring(text) | Mode::Commenting(text) | Mode::Finding(text) => Some(text),
            Mode::Moving | Mode::Sorting | Mode::Leaving => None,
        }
    }

    fn type_letter(&mut self, editor: &mut GridEditor<'_>, letter: char) {
        if let Some(text) = self.text() {
            text.push(letter);
        } else if self.mode == Mode::Sorting {
            self.sort(editor, letter);
        } else {
            self.mode = Mode::Scoring(letter.into());
        }
    }

    fn sort(&mut self, editor: &mut GridEditor<'_>, letter: char) {
        editor.grid.sort(match letter.to_ascii_lowercase() {
            'n' => SortBy::LastName,
            'c' => SortBy::Column,
            'g' => SortBy::Grade,
            'r' => SortBy::Roster,
            _ => return,
        });
        self.mode = Mode::Moving;
    }

    fn command(&mut self, editor: &mut GridEditor<'_>, letter: char) {
        // These two drop what is being typed. Any other command stores it first.
        if self.mode != Mode::Moving && matches!(letter, 'c' | 'z') {
            self.mode = Mode::Moving;
            return;
        }
        if !self.finish(editor) {
            return;
        }
        let grid = &mut editor.grid;
        match letter {
            'q' | 'c' => self.mode = Mode::Leaving,
            'f' => self.mode = Mode::Finding(String::new()),
            's' => self.mode = Mode::Sorting,
            'n' => grid.toggle_names(),
            'k' if grid.hides_names => {
                self.message = Some(Err(Error::new("comments are hidden with the names")))
            }
            'k' => {
                let comment = grid.record(grid.row).comment(grid.columns[grid.column]);
                self.mode = Mode::Commenting(comment.unwrap_or_default().to_owned());
            }
            'd' => self.message = Some(editor.fill_down()),
            'z' => self.message = Some(editor.replay(Direction::Undo)),
            'y' => self.message = Some(editor.replay(Direction::Redo)),
            _ => {}
        }
    }

    fn finish_and_move(&mut self, editor: &mut GridEditor<'_>, code: KeyCode) {
        let page = self.page as isize;
        let (rows, columns) = match code {
            KeyCode::Enter if matches!(self.mode, Mode::Commenting(_) | Mode::Finding(_)) => (0, 0),
            KeyCode::Enter | KeyCode::Down => (1, 0),
            KeyCode::Up => (-1, 0),
            KeyCode::Tab | KeyCode::Right => (0, 1),
            KeyCode::BackTab | KeyCode::Left => (0, -1),
            KeyCode::PageDown => (page, 0),
            KeyCode::PageUp => (-page, 0),
            KeyCode::Home => (0, isize::MIN),
            KeyCode::End => (0, isize::MAX),
            _ => return,
        };
        let was_on_last_row = editor.grid.row + 1 == editor.grid.rows.len();
        let was_scoring = matches!(self.mode, Mode::Scoring(_));
        if !self.finish(editor) || editor.grid.is_empty() {
            return;
        }
        editor.grid.move_by(rows, columns);
        if was_scoring && was_on_last_row && rows > 0 {
            self.message = self
                .message
                .take()
                .map(|told| Ok(told? + " That was the last student."));
        }
    }

    /// Acts on what has been typed. If that is refused, the cursor must stay where it is.
    fn finish(&mut self, editor: &mut GridEditor<'_>) -> bool {
        let outcome = match &self.mode {
            Mode::Scoring(text) if !text.trim().is_empty() => Some(editor.enter(text)),
            Mode::Commenting(text) => Some(editor.comment(&format!("{text}{}", self.after_cursor))),
            Mode::Finding(text) if !editor.grid.find(text) => {
                Some(Err(Error::new("no student or assignment fits that")))
            }
            _ => None,
        };
        let is_done = !matches!(outcome, Some(Err(_)));
        if is_done {
            self.mode = Mode::Moving;
            self.after_cursor.clear();
        }
        self.message = outcome;
        is_done
    }
}

/// The text is in two parts, one on each side of the cursor.
fn move_in_text(before: &mut String, after: &mut String, code: KeyCode) {
    match code {
        KeyCode::Left => after.insert_str(0, &before.pop().map(String::from).unwrap_or_default()),
        KeyCode::Home => after.insert_str(0, &std::mem::take(before)),
        KeyCode::End => before.push_str(&std::mem::take(after)),
        KeyCode::Right if !after.is_empty() => before.push(after.remove(0)),
        KeyCode::Delete if !after.is_empty() => _ = after.remove(0),
        _ => {}
    }
}
