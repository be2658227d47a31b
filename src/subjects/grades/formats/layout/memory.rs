//! What a course remembers of the user's instructions, for next week's file. Rows and columns move,
//! so a column is remembered by its heading and a row by its label.

use super::header::MOST_TITLE_ROWS;
use super::{Basis, ColumnInstruction, Instruction, Layout, RowRole};
use crate::base::error::Result;
use crate::base::names;
use crate::files::{Grid, GridRow};
use crate::subjects::grades::formats::cells;
use crate::subjects::grades::formats::sheet::System;
use crate::subjects::grades::model::Remembered;

#[derive(Debug, Clone, Default)]
pub struct LayoutMemory(pub Vec<Remembered>);

const COLUMN: &str = "column";
const ROW: &str = "row";

impl LayoutMemory {
    /// What there is to remember of these instructions, once they have given this layout.
    pub fn of(told: &[Instruction], grid: &Grid, layout: &Layout) -> Result<Self> {
        let mut all = Vec::new();
        let mut add = |part: &str, label: String, role: &str| {
            all.push(Remembered {
                system: name_of(layout.system).to_owned(),
                part: part.to_owned(),
                label,
                role: role.to_owned(),
            });
        };
        for instruction in told {
            if let Instruction::Column(column) = instruction {
                let at = column.find_in(layout)?;
                let heading = &layout.columns[at].heading;
                if layout.column_name(at) == *heading {
                    add(COLUMN, names::key(heading), column.role.word());
                }
            } else if let Some((number, role)) = instruction.row() {
                let row = grid.row(instruction.index_in(grid, number)?);
                let label = match role {
                    RowRole::Header => header_label(row),
                    _ => layout.label(row),
                };
                // Next week any row that has lost its name would be skipped in silence.
                // So would a student of whose two rows one was skipped.
                let mut students = layout.student_rows(grid).map(|it| grid.row(it));
                let is_shared =
                    role == RowRole::Skip && students.any(|it| layout.label(it) == label);
                if (!label.is_empty() && !is_shared) || role == RowRole::Points {
                    add(ROW, checksum(&label), role.into());
                }
            }
        }
        Ok(Self(all))
    }

    fn of_part(&self, part: &'static str, system: System) -> impl Iterator<Item = &Remembered> {
        let all = self.0.iter();
        all.filter(move |it| it.part == part && it.system == name_of(system))
    }

    /// The first row that starts as a remembered header did.
    pub fn header_in(&self, top: &Grid) -> Option<usize> {
        let header: &str = RowRole::Header.into();
        top.rows().take(MOST_TITLE_ROWS).position(|row| {
            let mut rows = self.of_part(ROW, System::Plain);
            rows.any(|it| it.role == header && it.label == checksum(&header_label(row)))
        })
    }

    fn columns_in(&self, layout: &Layout) -> Vec<(usize, ColumnInstruction)> {
        let mut found = Vec::new();
        for remembered in self.of_part(COLUMN, layout.system) {
            let mut columns = layout.columns.iter();
            if let Some(at) = columns.position(|it| names::key(&it.heading) == remembered.label)
                && let Ok(told) = ColumnInstruction::with_role_text("", &remembered.role)
            {
                found.push((at, told));
            }
        }
        found
    }

    /// Our own sheet says all that there is to say of itself.
    pub(super) fn apply_to_columns(&self, layout: &mut Layout) {
        for (at, told) in self.columns_in(layout) {
            if !layout.is_own_sheet {
                told.apply(layout, at, Basis::Remembered);
            }
        }
    }

    pub(super) fn apply_to_rows(&self, grid: &Grid, layout: &mut Layout) {
        let remembered: Vec<&Remembered> = self.of_part(ROW, layout.system).collect();
        if remembered.is_empty() || layout.is_own_sheet {
            return;
        }
        for (index, row) in grid.rows().enumerate() {
            if !layout.is_row_open(index) || layout.row_role(index) == RowRole::Header {
                continue;
            }
            let label = checksum(&layout.label(row));
            let Some(found) = remembered.iter().find(|it| it.label == label) else {
                continue;
            };
            let roles = [RowRole::Points, RowRole::Skip, RowRole::Student];
            match roles
                .into_iter()
                .find(|&role| <&str>::from(role) == found.role)
            {
                Some(RowRole::Points) if !may_be_points(layout, row) => {}
                Some(role) => layout.set_row(index, role, Basis::Remembered, ""),
                None => {}
            }
        }
    }
}

/// A row of points may have no label, and then it is the first such row that has numbers.
fn may_be_points(layout: &Layout, row: GridRow<'_>) -> bool {
    let earlier = layout.first_row_of(RowRole::Points);
    earlier.is_none() && row.filled().any(cells::is_points)
}

/// Its first two headings. Those after them come and go with the weeks.
fn header_label(row: GridRow<'_>) -> String {
    row.filled().take(2).collect::<Vec<_>>().join(" ")
}

/// A row's label may be a student's name, which must not outlast a purge.
fn checksum(label: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(names::key(label).as_bytes());
    format!("{:08x}", crc.sum())
}

/// PowerSchool's template is laid out as anybody's table is, and is known for what it is only later.
fn name_of(system: System) -> &'static str {
    match system {
        System::PowerSchool => System::Plain.name(),
        other => other.name(),
    }
}
