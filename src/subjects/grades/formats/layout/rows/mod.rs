//! Which rows below the header are not students': points, class figures, headings and remarks.
//!
//! Dropping a student loses their grades, so a row with a person's name is never dropped on its
//! values alone. It is kept, with a doubt.

mod body;
mod by_label;
mod by_values;

use super::class::{Comparison, Naming, Statistic};
use super::model::LaidRow;
use super::values::Values;
use super::{Basis, Layout, Role, RowRole, Shape};
use crate::files::{Grid, GridRow};
use crate::subjects::grades::formats::cells;
use crate::subjects::grades::formats::sheet::System;
use body::{BodyRow, Wording};

/// Comparing a row with the class costs a pass over the class, so there is a budget, in cells.
const MOST_COMPARED: usize = 2_000_000;
/// A long table is looked at only this far from its end.
const FOOT_OF_A_LONG_TABLE: usize = 20;

pub fn judge(grid: &Grid, sample: &[GridRow<'_>], layout: &mut Layout) {
    let mut body: Vec<usize> = match layout.shape() {
        Shape::Wide => layout.student_rows(grid).collect(),
        Shape::Long => layout
            .student_rows(grid)
            .rev()
            .take(FOOT_OF_A_LONG_TABLE)
            .collect(),
    };
    body.sort_unstable();
    if layout.names_students_once {
        let title = layout.place_of(Role::Assignment).unwrap_or_default();
        body.retain(|&index| grid.row(index).get(title).is_empty());
    }
    let mut scores = layout.places_where(|it| matches!(it.role, Role::Score | Role::Undecided));
    scores.retain(|&at| layout.columns[at].role == Role::Score || could_be_scores(sample, at));

    find_points_above(grid, sample, layout, &scores);

    let naming = Naming::of(sample, layout);
    let rows: Vec<BodyRow<'_>> = body
        .iter()
        .map(|&index| BodyRow::new(grid.row(index), layout, &naming, &scores))
        .collect();
    let mut judge = RowJudge {
        grid,
        layout,
        naming,
        scores,
        foot: rows
            .iter()
            .rposition(BodyRow::is_ordinary)
            .map_or(0, |last| last + 1),
        rows: &rows,
        students: Vec::new(),
        section_start: 0,
        is_after_summary: false,
        last_summary: None,
        budget: MOST_COMPARED,
    };
    for (position, index) in body.into_iter().enumerate() {
        judge.take(position, index);
    }
}

/// Bare numbers just above the header.
fn find_points_above(grid: &Grid, sample: &[GridRow<'_>], layout: &mut Layout, scores: &[usize]) {
    let header = layout.first_row_of(RowRole::Header);
    let Some(index) = header.and_then(|header| header.checked_sub(1)) else {
        return;
    };
    let row = grid.row(index);
    let is_bare = row.filled().all(cells::is_points) && layout.label(row).is_empty();
    if !is_bare || !layout.is_row_open(index) || layout.first_row_of(RowRole::Points).is_some() {
        return;
    }
    let comparison = Comparison::of(row, sample, layout, scores);
    if comparison.is_top() && comparison.is_round() {
        layout.set_row(index, RowRole::Points, Basis::Judged, NOBODY_EXCEEDS);
    }
}

fn could_be_scores(sample: &[GridRow<'_>], at: usize) -> bool {
    let values = Values::of(sample, at);
    values.mostly(cells::could_be_a_score) && !values.counts_rows() && !values.are_long_numbers()
}

fn sure(role: RowRole, why: impl Into<String>) -> Option<LaidRow> {
    Some(LaidRow {
        role,
        basis: Basis::Judged,
        why: why.into(),
    })
}

fn doubtful(role: RowRole, why: impl Into<String>) -> Option<LaidRow> {
    Some(LaidRow {
        role,
        basis: Basis::Doubtful,
        why: why.into(),
    })
}

fn is_the(statistic: Statistic) -> String {
    format!("it is the {} of each column", <&str>::from(statistic))
}

const NOBODY_EXCEEDS: &str = "hardly anybody exceeds it";

struct RowJudge<'a, 'g> {
    grid: &'g Grid,
    layout: &'a mut Layout,
    naming: Naming,
    scores: Vec<usize>,
    rows: &'a [BodyRow<'g>],
    /// The position from which no row is an ordinary student's.
    foot: usize,
    /// Those found so far, and where among them the last summary came.
    students: Vec<GridRow<'g>>,
    section_start: usize,
    is_after_summary: bool,
    last_summary: Option<usize>,
    budget: usize,
}

impl<'g> RowJudge<'_, 'g> {
    fn take(&mut self, position: usize, index: usize) {
        let row = &self.rows[position];
        if self.layout.is_row_open(index)
            && let Some(verdict) = self.verdict(position)
        {
            self.layout.rows.insert(index, verdict);
        }
        match self.layout.row_role(index) {
            RowRole::Student if row.has_figures => {
                if std::mem::take(&mut self.is_after_summary) {
                    self.section_start = self.students.len();
                }
                self.students.push(row.cells);
            }
            RowRole::Summary => {
                self.is_after_summary = true;
                self.last_summary = Some(position);
            }
            _ => {}
        }
    }

    /// None for a row that is plainly a student's.
    fn verdict(&mut self, position: usize) -> Option<LaidRow> {
        let row = &self.rows[position];
        if let Some(why) = self.why_it_is_a_remark(row) {
            return sure(RowRole::Skip, why);
        }
        match row.wording {
            Wording::Describing(role) => self.judge_described(position, role),
            Wording::Summary => self.judge_summary(position),
            _ if !row.has_figures => self.judge_unscored(position),
            Wording::Blank => self.judge_nameless(position),
            Wording::PerhapsSummary => self.judge_perhaps_summary(position),
            Wording::Other if self.layout.system != System::Plain || self.layout.is_own_sheet => {
                None
            }
            Wording::Other => self.judge_named(position),
        }
    }

    /// With the students above it, or with those below it if it is at the top.
    fn compare(&mut self, position: usize, from: usize) -> Comparison {
        let below: Vec<GridRow<'g>>;
        let mut students = &self.students[from..];
        if self.students.is_empty() {
            let ordinary = self.rows[position + 1..]
                .iter()
                .filter(|row| row.is_ordinary());
            below = ordinary.map(|row| row.cells).collect();
            students = &below;
        }
        match self.budget.checked_sub(students.len() * self.scores.len()) {
            Some(left) => self.budget = left,
            None => students = &[],
        }
        Comparison::of(
            self.rows[position].cells,
            students,
            self.layout,
            &self.scores,
        )
    }

    /// Of the whole class, or of the section since the last summary.
    fn statistic(&mut self, position: usize) -> Option<Statistic> {
        let of_class = self.compare(position, 0).statistic();
        if of_class.is_some() || self.section_start == 0 {
            return of_class;
        }
        self.compare(position, self.section_start).statistic()
    }

    fn has_points(&self) -> bool {
        self.layout.first_row_of(RowRole::Points).is_some()
    }

    fn could_be_points(&mut self, position: usize) -> bool {
        let is_at_an_end = self.students.is_empty() || position >= self.foot;
        is_at_an_end && !self.has_points() && self.compare(position, 0).is_top()
    }
}
