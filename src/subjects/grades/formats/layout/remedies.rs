//! The flags that would get a refused table in.

use super::values::{self, Values, count_different};
use super::{ColumnInstruction, Instruction, Layout, PassedOver, Role, Shape};
use crate::base::error::Error;
use crate::files::{Grid, GridRow, column_letters};
use crate::subjects::grades::formats::{cells, vocabulary as words};

impl Layout {
    /// The flag that passes over a column.
    pub fn skipping(&self, at: usize) -> Instruction {
        Instruction::Column(ColumnInstruction::skipping(self.column_name(at)))
    }

    pub fn giving(&self, at: usize, role: Role) -> Instruction {
        Instruction::Column(ColumnInstruction::new(self.column_name(at), role))
    }

    /// For a row with more cells than the header. Unless the extra one is at its end, the headings
    /// would be over the wrong scores.
    pub fn with_flags_for_width(&self, grid: &Grid, row: GridRow<'_>, error: Error) -> Error {
        let error = error.hint("put quotes round a name or a number that holds the separator");
        let mut headed = self.columns.iter().zip(row.cells());
        let is_shifted = headed.any(|(column, cell)| {
            words::WORK.is_in(&column.heading) && !cell.is_empty() && !cells::could_be_a_score(cell)
        });
        match self.header.filter(|_| is_shifted) {
            Some(header) => {
                let number = grid.row(header).number;
                error.hint(format!(
                    "`--header-row 0 --skip-row {number}` reads it without its headings"
                ))
            }
            None => {
                let last = ColumnInstruction::new(column_letters(row.width() - 1), Role::Score);
                let flag = Instruction::Column(last);
                error.hint(format!("`{flag}` reads a column that has no heading"))
            }
        }
    }

    /// For a student who has two rows that differ. A column that was passed over may tell them apart.
    pub fn with_flags_for_repeats(&self, grid: &Grid, mut error: Error) -> Error {
        let Some(row) = grid.rows().find(|row| Some(row.line) == error.line()) else {
            return error;
        };
        let sample = values::sample(grid, self);
        let keys = self.places_where(|it| it.role.is_key() || it.role == Role::Assignment);
        let mut telling = self.places_where(|it| {
            matches!(it.role, Role::Skip(PassedOver::Facts | PassedOver::Words))
        });
        telling
            .retain(|&at| count_different(&sample, &[&keys[..], &[at]].concat()) == sample.len());
        let is_unique = |&&at: &&usize| Values::of(&sample, at).distinct() == sample.len();
        let has_words = |&&at: &&usize| !Values::of(&sample, at).has_figures();

        if let Some(&at) = telling.iter().find(|at| has_words(at) && !is_unique(at)) {
            let flag = self.giving(at, Role::Assignment);
            error = error.hint(format!(
                "`{flag}` takes that column for what each row is about"
            ));
        }
        if let Some(&at) = telling.iter().find(is_unique)
            && self.shape() == Shape::Wide
        {
            let flag = self.giving(at, Role::Id);
            error = error.hint(format!("`{flag}` takes them for two students"));
        }
        let flag = Instruction::SkipRow(row.number);
        error.hint(format!("`{flag}` passes over the row"))
    }
}
