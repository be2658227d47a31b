//! Several reports as one, and columns that are added to a finished report.

use super::cell::Cell;
use super::column::Column;
use super::model::Report;

impl Report {
    /// The rows of each, under the columns of all. A note that not all of them have starts with
    /// its report's label.
    pub fn stacked(parts: &[(&str, &Self)]) -> Self {
        let mut whole = Self::default();
        for (_, part) in parts {
            for column in &part.columns {
                if whole.position_of(column).is_none() {
                    whole.columns.push(column.clone());
                }
            }
        }
        for (label, part) in parts {
            whole.add_rows_of(part);
            whole.when_empty.clone_from(&part.when_empty);
            for note in &part.notes {
                if !parts.iter().all(|(_, other)| other.notes.contains(note)) {
                    whole.notes.push(format!("{label}: {note}"));
                } else if !whole.notes.contains(note) {
                    whole.notes.push(note.clone());
                }
            }
        }
        whole
    }

    fn position_of(&self, column: &Column) -> Option<usize> {
        let mut own = self.columns.iter();
        own.position(|own| own.key == column.key && own.audience == column.audience)
    }

    fn add_rows_of(&mut self, part: &Self) {
        let positions: Vec<usize> = part
            .columns
            .iter()
            .filter_map(|column| self.position_of(column))
            .collect();
        for row in &part.rows {
            let mut cells = vec![Cell::Null; self.columns.len()];
            for (&position, cell) in positions.iter().zip(row) {
                cells[position] = cell.clone();
            }
            self.push(cells);
        }
    }

    /// Takes a cell for each row. A position past the end is the end.
    pub fn insert_column(
        &mut self,
        position: usize,
        column: Column,
        cells: impl IntoIterator<Item = Cell>,
    ) {
        let position = position.min(self.columns.len());
        self.columns.insert(position, column);
        let mut cells = cells.into_iter();
        for row in &mut self.rows {
            row.insert(position, cells.next().unwrap_or(Cell::Null));
        }
    }
}
