//! Knowing a file by the system that wrote it.
//!
//! Each system's reader is given a layout whose header is one of the top rows. If it knows that
//! header it fills in what the system always has, and leaves the rest to the audit.

use super::layout::values::Values;
use super::layout::{Basis, Layout, PassedOver, Role, RowRole};
use super::{
    blackboard, brightspace, canvas, cells, classroom, gradescope, moodle, moodle_activity,
    schoology,
};
use crate::base::error::Result;
use crate::files::{Grid, GridRow};
use crate::subjects::grades::wording::some_of;

/// Our own label for the row of points.
pub const OUT_OF: &str = "(out of)";

/// The top of a file, and the row that may be its header.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub top: &'a Grid,
    pub header: usize,
    /// Some systems give an assignment's title only in the file's name.
    pub file_stem: &'a str,
}

impl Candidate<'_> {
    pub fn headings(&self) -> impl Iterator<Item = &str> + Clone {
        self.top.row(self.header).cells()
    }

    /// Whether it has this heading, whatever the case.
    pub fn has(&self, heading: &str) -> bool {
        self.headings()
            .any(|cell| cell.eq_ignore_ascii_case(heading))
    }

    /// The cells below a heading, less the blanks.
    pub fn cells_under(&self, at: usize) -> impl Iterator<Item = &str> + Clone {
        let rows = self.top.rows().skip(self.header + 1);
        rows.map(move |row| row.get(at))
            .filter(|cell| !cells::is_blank_word(cell))
    }

    pub fn layout(&self) -> Layout {
        Layout::headed_by(self.top, self.header)
    }

    pub fn has_scores_under(&self, at: usize) -> bool {
        let rows: Vec<GridRow<'_>> = self.top.rows().skip(self.header + 1).collect();
        let values = Values::of(&rows, at);
        values.are_figures() && !values.are_long_numbers()
    }

    /// Passes over what is still undecided, except for numbers after the system's first item. A
    /// teacher has added those, and they are judged like anybody's.
    pub fn pass_over_all_but_added(&self, layout: &mut Layout, first_item: usize) {
        let mut added = layout.undecided();
        added.retain(|&at| at > first_item && self.has_scores_under(at));
        layout.pass_over_the_rest();
        for at in added {
            layout.columns[at].judge(Role::Undecided, "");
        }
    }
}

type SystemReader = fn(Candidate<'_>) -> Result<Option<Layout>>;

const READERS: [SystemReader; 9] = [
    own_sheet,
    brightspace::layout,
    blackboard::layout,
    gradescope::layout,
    canvas::layout,
    moodle_activity::layout,
    moodle::layout,
    schoology::layout,
    classroom::layout,
];

pub fn layout(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    let line = candidate.top.row(candidate.header).line;
    for reader in READERS {
        if let Some(layout) = reader(candidate).map_err(|error| error.at_line(line))? {
            return Ok(Some(layout));
        }
    }
    Ok(None)
}

/// Every column with points is an assignment, whatever it is called. One that somebody has added
/// is judged like anybody's.
fn own_sheet(candidate: Candidate<'_>) -> Result<Option<Layout>> {
    let index = candidate.header + 1;
    if index == candidate.top.len() || candidate.top.row(index).first_filled() != OUT_OF {
        return Ok(None);
    }
    let mut layout = candidate.layout();
    layout.is_own_sheet = true;
    layout.set_row(index, RowRole::Points, Basis::Known, "");
    for (column, points) in layout
        .columns
        .iter_mut()
        .zip(candidate.top.row(index).cells())
    {
        if cells::is_number(points) {
            column.know(Role::Score);
        }
    }
    Ok(Some(layout))
}

/// A final grade that the teacher has overridden there is not read, and they would want to know.
pub fn warn_of_overrides(grid: &Grid, layout: &mut Layout) {
    for at in layout.places_of(Role::Skip(PassedOver::Override)) {
        let rows = layout.student_rows(grid).map(|index| grid.row(index));
        let overridden = rows.filter(|row| !cells::is_blank_word(row.get(at)));
        let students: Vec<String> = overridden.map(|row| layout.person(row).name).collect();
        if !students.is_empty() {
            return layout.warnings.push(format!(
                "{} overrides the final grade of {}; that is not read, so their grades here may differ",
                layout.columns[at].heading,
                some_of(&students)
            ));
        }
    }
}
