//! The grid's changes. Each is stored at once, by the same code as `grade set`, and is one step.

use super::grid::ClassGrid;
use crate::base::error::{Error, Notice, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::store::{self, Direction, UndoStep};
use crate::subjects::grades::commands::entry::EntryLine;
use crate::subjects::grades::commands::scope::{Done, change_quietly};
use crate::subjects::grades::commands::scoring;
use crate::subjects::grades::edit::scores::{self, ScoreEdit};
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Assignment, GivenScore, Student};
use crate::subjects::grades::sql;

struct CellEdit {
    row: usize,
    column: usize,
    edit: ScoreEdit,
}

/// A step that was made here, and the students whom it touched.
struct OwnStep {
    step: UndoStep,
    students: Vec<Student>,
}

pub(super) struct GridEditor<'a> {
    pub session: &'a mut Session,
    pub grid: ClassGrid<'a>,
    done: Vec<OwnStep>,
    undone: Vec<OwnStep>,
}

impl<'a> GridEditor<'a> {
    pub fn new(session: &'a mut Session, grid: ClassGrid<'a>) -> Self {
        Self {
            session,
            grid,
            done: Vec::new(),
            undone: Vec::new(),
        }
    }

    pub fn steps_made(&self) -> usize {
        self.done.len()
    }

    /// Follows what other windows have done. Says whether they have done anything.
    pub fn catch_up(&mut self) -> Result<bool> {
        let grid = &mut self.grid;
        self.session.read(|db| {
            let is_behind = store::latest_change(db)? != grid.read_at;
            if is_behind {
                grid.reload(db)?;
            }
            Ok(is_behind)
        })
    }

    /// This and the rest return what there is to say.
    pub fn enter(&mut self, typed: &str) -> Result<String> {
        let assignment = self.grid.assignment(self.grid.column);
        self.edit_cell(EntryLine::read_unnamed(
            typed,
            assignment,
            &self.grid.marks,
        )?)
    }

    pub fn clear(&mut self) -> Result<String> {
        self.edit_cell(ScoreEdit::of(GivenScore::default()))
    }

    pub fn comment(&mut self, text: &str) -> Result<String> {
        self.edit_cell(ScoreEdit {
            comment: Some(text.to_owned()),
            ..ScoreEdit::default()
        })
    }

    fn edit_cell(&mut self, edit: ScoreEdit) -> Result<String> {
        let ClassGrid { row, column, .. } = self.grid;
        self.store(&[CellEdit { row, column, edit }], None)
    }

    /// It fills only blanks, so that no score is lost off the screen.
    pub fn fill_down(&mut self) -> Result<String> {
        let ClassGrid { row, column, .. } = self.grid;
        let index = self.grid.columns[column];
        let given = self.grid.record(row).work[index].given();
        if given.is_blank() {
            return Err(Error::new("there is no score here to fill down"));
        }
        let blanks = (row + 1..self.grid.rows.len())
            .filter(|&below| self.grid.record(below).work[index].given().is_blank());
        let edit = ScoreEdit::of(given);
        let edits: Vec<CellEdit> = blanks
            .map(|row| CellEdit {
                row,
                column,
                edit: edit.clone(),
            })
            .collect();
        if edits.is_empty() {
            return Err(Error::new("there is no blank below to fill"));
        }
        self.store(&edits, Some(("fill", "Filled")))
    }

    /// A line for each student from the cursor down, with tabs between columns. An empty cell
    /// changes nothing, and one bad cell stops them all.
    pub fn paste(&mut self, text: &str) -> Result<String> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut edits = Vec::new();
        for (line, cells) in text.lines().enumerate() {
            for (across, typed) in cells.split('\t').enumerate() {
                if !typed.trim().is_empty() {
                    let edit = self.pasted_cell(line, across, typed);
                    edits.push(
                        edit.map_err(|error| error.at_line(line + 1).within("nothing was pasted"))?,
                    );
                }
            }
        }
        if edits.is_empty() {
            return Err(Error::new("there was no score to paste"));
        }
        self.store(&edits, Some(("paste", "Pasted")))
    }

    fn pasted_cell(&self, down: usize, across: usize, typed: &str) -> Result<CellEdit> {
        let row = self.grid.row + down;
        let column = self.grid.column + across;
        if row >= self.grid.rows.len() || column >= self.grid.columns.len() {
            return Err(Error::new("it runs past the edge of the sheet"));
        }
        let edit = EntryLine::read_unnamed(typed, self.grid.assignment(column), &self.grid.marks)?;
        Ok(CellEdit { row, column, edit })
    }

    /// `verb` is for several cells at once, in the present and the past.
    fn store(&mut self, edits: &[CellEdit], verb: Option<(&str, &str)>) -> Result<String> {
        let grid = &self.grid;
        let course = &grid.book.course;
        let (told, notices) = change_quietly(self.session, |tx, notices| {
            let present = sql::assignments::all(tx, course.id)?;
            let mut replaced = 0;
            for CellEdit { row, column, edit } in edits {
                let student = find::student_again(tx, grid.student(*row))?;
                let assignment = unchanged(grid.assignment(*column), &present)?;
                if verb.is_none() {
                    return scoring::set_score(tx, course, &student, assignment, edit, notices);
                }
                let work = scores::set(tx, course, &student, assignment, edit, notices)?;
                replaced += usize::from(!work.old.given().is_blank() && work.old != work.new);
            }
            let (verb, past) = verb.unwrap_or_default();
            let mut what = format!("{} in {}", counted(edits.len(), "score"), course.label);
            if replaced > 0 {
                what += &format!(", replacing {replaced}");
            }
            Ok(Done::new(verb, past, &what))
        })?;

        let mut students: Vec<Student> = edits
            .iter()
            .map(|one| grid.student(one.row).clone())
            .collect();
        students.dedup_by_key(|student| student.id);
        self.follow_own_change(students)?;
        Ok(match notices.into_iter().next() {
            Some(Notice::Warning(text) | Notice::Note(text)) => format!("Saved, but {text}."),
            None => told,
        })
    }

    fn follow_own_change(&mut self, students: Vec<Student>) -> Result<()> {
        let grid = &mut self.grid;
        let read_before = grid.read_at;
        let step = self.session.read(|db| {
            grid.reload_students(db, &students)?;
            store::next_step(db, Direction::Undo)
        })?;
        // Typing what was there already makes no step.
        let window = self.session.change().window;
        if let Some(step) = step
            && step.window == window
            && grid.read_at != read_before
        {
            self.done.push(OwnStep { step, students });
            self.undone.clear();
        }
        Ok(())
    }

    /// It goes no further than what was done in this grid.
    pub fn replay(&mut self, direction: Direction) -> Result<String> {
        let (from, to, verb, past) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone, "undo", "Undid"),
            Direction::Redo => (&mut self.undone, &mut self.done, "redo", "Redid"),
        };
        let Some(own) = from.last() else {
            return Err(Error::new(format!("there is nothing here to {verb}")));
        };
        if self
            .session
            .read(|db| store::next_step(db, direction))?
            .as_ref()
            != Some(&own.step)
        {
            return Err(Error::new(format!(
                "to {verb} would reach past another window's change; type the score instead"
            )));
        }
        let change = self.session.change();
        self.session
            .store()?
            .replay(direction, &own.step, &change)?;

        let grid = &mut self.grid;
        self.session
            .read(|db| grid.reload_students(db, &own.students))?;
        if let Some(row) = own
            .students
            .first()
            .and_then(|student| grid.row_of(student.id))
        {
            grid.row = row;
        }
        let told = format!("{past}: {}.", own.step.description);
        to.extend(from.pop());
        Ok(told)
    }
}

/// A percent or a mark was read against the points that the screen showed.
fn unchanged<'a>(shown: &'a Assignment, present: &[Assignment]) -> Result<&'a Assignment> {
    if present.contains(shown) {
        return Ok(shown);
    }
    Err(Error::new(format!(
        "{} has just been changed in another window",
        shown.title
    )))
}
