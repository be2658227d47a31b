//! Which rows below the header are not students': points, class figures, headings and remarks.
//!
//! Dropping a student loses their grades, so a row with a person's name is never dropped on its
//! values alone. It is kept, with a doubt.

use super::class::{Comparison, Naming, Statistic};
use super::model::LaidRow;
use super::values::Values;
use super::{Basis, Layout, Role, RowRole, Shape, described};
use crate::files::{Grid, GridRow};
use crate::subjects::grades::formats::sheet::System;
use crate::subjects::grades::formats::{cells, vocabulary as words};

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

struct BodyRow<'g> {
    cells: GridRow<'g>,
    label: String,
    wording: Wording,
    is_odd: bool,
    has_figures: bool,
}

/// What a row's label says by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wording {
    Blank,
    Describing(RowRole),
    /// `Class average`.
    Summary,
    /// `Max`, `Min` or `Section A mean`, which could be a name.
    PerhapsSummary,
    Other,
}

impl<'g> BodyRow<'g> {
    fn new(cells: GridRow<'g>, layout: &Layout, naming: &Naming, scores: &[usize]) -> Self {
        let label = layout.label(cells);
        let is_odd = naming.is_odd(cells) || words::is_about_marking(&label);
        // In our own sheet, and in a system's, a student may be called anything.
        let may_describe =
            layout.system == System::Plain && !layout.is_own_sheet && layout.shape() == Shape::Wide;
        let is_summary_like =
            is_odd || (layout.shape() == Shape::Wide && naming.has_one_part(cells));
        let wording = match may_describe
            .then(|| described::role_by_label(cells))
            .flatten()
        {
            Some(role) => Wording::Describing(role),
            None if words::is_summary_label(&label) && !layout.is_own_sheet => Wording::Summary,
            None if is_summary_like && words::could_be_summary_label(&label) => {
                Wording::PerhapsSummary
            }
            None if naming.is_nameless(cells) => Wording::Blank,
            None => Wording::Other,
        };
        Self {
            has_figures: scores.iter().any(|&at| cells::is_figure(cells.get(at))),
            cells,
            label,
            wording,
            is_odd,
        }
    }

    fn is_ordinary(&self) -> bool {
        self.wording == Wording::Other && !self.is_odd && self.has_figures
    }

    fn is_worded_as_summary(&self) -> bool {
        matches!(self.wording, Wording::Summary | Wording::PerhapsSummary)
    }

    /// Two words or more, each with a capital.
    fn has_a_persons_name(&self) -> bool {
        let mut words = self.label.split_whitespace();
        self.wording == Wording::Other
            && !words::is_about_marking(&self.label)
            && self.label.contains(' ')
            && words.all(|word| word.starts_with(char::is_uppercase))
    }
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

    fn why_it_is_a_remark(&self, row: &BodyRow<'_>) -> Option<&'static str> {
        let header = self.layout.header.map(|index| self.grid.row(index));
        if header.is_some_and(|header| header.cells().eq(row.cells.cells())) {
            return Some("it repeats the header");
        }
        if !row
            .cells
            .filled()
            .any(|cell| cell.contains(char::is_alphanumeric))
        {
            return Some("it is a rule");
        }
        if self.layout.is_own_sheet || self.layout.system == System::Brightspace {
            return None;
        }
        if row.label == "0" && row.is_odd && !row.has_figures {
            return Some("it is an unused row");
        }
        // It is merged across the scores.
        let is_under_label = |&at: &usize| row.cells.get(at) == row.label;
        if row.label.contains(' ')
            && row.wording != Wording::Blank
            && self.scores.iter().any(is_under_label)
        {
            return Some("it is a remark");
        }
        let is_heading = match row.cells.filled().take(3).collect::<Vec<_>>()[..] {
            [only] if only.starts_with('#') || is_a_sentence(only) => {
                return Some("it is a remark");
            }
            [only] => {
                words::LABEL.is_in(only) && only.contains(' ') && only.contains(char::is_numeric)
            }
            [label, _] => words::LABEL.has(label) || label.ends_with(':') && row.is_odd,
            _ => false,
        };
        is_heading.then_some("it is a heading")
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

    /// Below the students, `Max score` may be the best that anybody had.
    fn judge_described(&mut self, position: usize, role: RowRole) -> Option<LaidRow> {
        if self.layout.first_row_of(role).is_some() {
            return sure(RowRole::Skip, "an earlier row gives the same facts");
        }
        let is_plainly_points = words::says_possible(&self.rows[position].label);
        if role != RowRole::Points || is_plainly_points || self.students.is_empty() {
            return sure(role, "");
        }
        let is_round = self.compare(position, 0).is_round();
        match self.statistic(position) {
            Some(Statistic::Greatest) if is_round => doubtful(role, NOBODY_EXCEEDS),
            Some(statistic) => sure(RowRole::Summary, is_the(statistic)),
            None => sure(role, ""),
        }
    }

    fn judge_summary(&mut self, position: usize) -> Option<LaidRow> {
        if let Some(statistic) = self.statistic(position) {
            return sure(RowRole::Summary, is_the(statistic));
        }
        let row = &self.rows[position];
        let is_a_total = words::has_word(&row.label, "total");
        if is_a_total && self.could_be_points(position) && self.compare(position, 0).is_round() {
            return doubtful(
                RowRole::Points,
                "it is not the sum, and hardly anybody exceeds it",
            );
        }
        if row.is_odd || position >= self.foot || row.label.contains(' ') {
            return sure(RowRole::Summary, "");
        }
        doubtful(
            RowRole::Summary,
            "it is called so, though its numbers do not show it",
        )
    }

    fn judge_unscored(&self, position: usize) -> Option<LaidRow> {
        let row = &self.rows[position];
        if self.naming.is_nameless(row.cells) {
            if self.students.is_empty()
                && !self.has_points()
                && row.cells.filled().all(cells::is_points)
            {
                return sure(RowRole::Points, "");
            }
            return sure(RowRole::Skip, "it names no student");
        }
        if self.layout.is_own_sheet || self.foot == 0 {
            return None;
        }
        let is_below =
            position >= self.foot && (self.is_after_summary || self.follows_a_gap(position));
        if self.naming.has_words_for_an_id(row.cells) || (is_below && row.is_odd) {
            return doubtful(
                RowRole::Skip,
                "it has no scores, and is unlike the students' rows",
            );
        }
        if is_below || (row.is_odd && row.cells.filled().count() == 1) {
            return doubtful(RowRole::Student, "it has no scores, and could be a heading");
        }
        None
    }

    /// Whether an empty row stands between it and the last ordinary student.
    fn follows_a_gap(&self, position: usize) -> bool {
        let rows = &self.rows[self.foot.saturating_sub(1)..=position];
        rows.windows(2).any(is_a_gap) && !self.rows[..self.foot].windows(2).any(is_a_gap)
    }

    /// One that is none of these is left as a student's, and refused when it is read.
    fn judge_nameless(&mut self, position: usize) -> Option<LaidRow> {
        let row = self.rows[position].cells;
        // A template's formulas run on below the last student.
        if self
            .scores
            .iter()
            .all(|&at| cells::figure(row.get(at)).unwrap_or(0.0) == 0.0)
            && position >= self.foot
        {
            return sure(RowRole::Skip, "it names no student");
        }
        let is_round = self.compare(position, 0).is_round();
        let could_be_points = self.could_be_points(position);
        if self.students.is_empty() && could_be_points {
            let verdict = if is_round { sure } else { doubtful };
            return verdict(RowRole::Points, NOBODY_EXCEEDS);
        }
        if let Some(statistic) = self.statistic(position) {
            return sure(RowRole::Summary, is_the(statistic));
        }
        if could_be_points && is_round && self.scores.len() > 1 {
            return doubtful(RowRole::Points, NOBODY_EXCEEDS);
        }
        let is_outside = self.students.is_empty() || position >= self.foot;
        if is_outside && self.foot > 0 {
            return doubtful(RowRole::Skip, "it names no student");
        }
        None
    }

    fn judge_perhaps_summary(&mut self, position: usize) -> Option<LaidRow> {
        let row = &self.rows[position];
        let statistic = self.statistic(position);
        if self.layout.is_own_sheet {
            let could_be_added = !self.students.is_empty() && self.naming.has_one_part(row.cells);
            return match statistic.filter(|_| could_be_added) {
                Some(statistic) if statistic.is_telling() || self.is_after_summary => {
                    sure(RowRole::Summary, is_the(statistic))
                }
                _ if words::is_summary_label(&row.label) => {
                    doubtful(RowRole::Student, "its numbers do not sum up the class")
                }
                _ => None,
            };
        }
        let next = self.rows.get(position + 1);
        let is_in_a_block =
            self.is_after_summary || next.is_some_and(BodyRow::is_worded_as_summary);
        let is_max = words::has_word(&row.label, "max") || words::has_word(&row.label, "maximum");
        let could_be_points = is_max && self.could_be_points(position);
        let is_round = self.compare(position, 0).is_round();
        let verdict = if row.is_odd || is_in_a_block {
            sure
        } else {
            doubtful
        };
        match statistic {
            Some(statistic) if is_in_a_block => sure(RowRole::Summary, is_the(statistic)),
            _ if could_be_points && (is_round || row.is_odd && self.students.is_empty()) => {
                verdict(RowRole::Points, NOBODY_EXCEEDS.to_owned())
            }
            Some(statistic) if row.is_odd || self.scores.len() > 1 => {
                verdict(RowRole::Summary, is_the(statistic))
            }
            _ if position >= self.foot
                && (self.is_after_summary || row.is_odd && is_in_a_block) =>
            {
                doubtful(
                    RowRole::Summary,
                    "it stands among the figures for the class",
                )
            }
            _ if row.is_odd || statistic.is_some() => doubtful(
                RowRole::Student,
                "its numbers do not show that it sums up the class",
            ),
            _ => None,
        }
    }

    /// Where every name is one word, only an empty row sets the class's figures apart.
    fn judge_set_apart(&mut self, position: usize) -> Option<LaidRow> {
        const MOST_ROWS_APART: usize = 4;
        const LEAST_COLUMNS: usize = 3;
        let row = &self.rows[position];
        let is_near_the_end = position + MOST_ROWS_APART >= self.rows.len();
        if !is_near_the_end
            || row.is_odd
            || row.has_a_persons_name()
            || self.scores.len() < LEAST_COLUMNS
        {
            return None;
        }
        let class_size = self.rows.windows(2).position(is_a_gap)? + 1;
        if position < class_size
            || class_size + MOST_ROWS_APART < self.rows.len()
            || class_size <= MOST_ROWS_APART
        {
            return None;
        }
        let comparison = self.compare(position, 0);
        if !self.has_points() && comparison.is_top() && comparison.is_round() {
            return doubtful(
                RowRole::Points,
                "it stands apart below the class, and hardly anybody exceeds it",
            );
        }
        let statistic = comparison
            .statistic()
            .filter(|&it| comparison.is_weighty(it))?;
        doubtful(RowRole::Summary, is_the(statistic))
    }

    /// `Pass mark` or `Target`, under the class's last figures. It may also be a student who came late.
    fn judge_below_summary(&self, position: usize) -> Option<LaidRow> {
        const MOST_ROWS_BELOW: usize = 6;
        const WHY: &str = "it stands below the figures for the class";
        let summary = self.last_summary?;
        let is_at_the_end = self.rows.len() - summary - 1 <= MOST_ROWS_BELOW;
        if !is_at_the_end
            || self.students.is_empty()
            || self.rows[position..]
                .iter()
                .any(BodyRow::is_worded_as_summary)
        {
            return None;
        }
        let row = &self.rows[position];
        let mut class = self.rows[..summary].iter().filter(|it| it.is_ordinary());
        let is_unlike = row.is_odd || class.all(BodyRow::has_a_persons_name);
        if is_unlike && !row.has_a_persons_name() {
            return doubtful(RowRole::Skip, WHY);
        }
        doubtful(RowRole::Student, WHY)
    }

    /// A label that we have no word for, in whatever language.
    fn judge_named(&mut self, position: usize) -> Option<LaidRow> {
        const LEAST_CLASS: usize = 4;
        if let Some(verdict) = self
            .judge_set_apart(position)
            .or_else(|| self.judge_below_summary(position))
        {
            return Some(verdict);
        }
        let row = &self.rows[position];
        let is_last = position + 1 >= self.foot;
        let is_large_class = self.rows.len() > LEAST_CLASS;
        if !row.is_odd && !(is_large_class && (position == 0 || is_last)) {
            return None;
        }
        let may_drop = row.is_odd && !row.has_a_persons_name();
        let role_or_student = |role| if may_drop { role } else { RowRole::Student };
        let comparison = self.compare(position, 0);

        let is_at_an_end = position == 0
            || (position + 1 == self.rows.len() && words::is_about_marking(&row.label));
        if is_at_an_end && !self.has_points() && comparison.is_top() && comparison.is_round() {
            let is_striking = row.is_odd || comparison.is_out_of_reach();
            let role = role_or_student(RowRole::Points);
            return doubtful(role, NOBODY_EXCEEDS).filter(|_| is_striking);
        }
        let is_in_a_block = position >= self.foot && self.rows.len() - self.foot > 1;
        if let Some(statistic) = self.statistic(position)
            && ((statistic.is_telling() && comparison.is_weighty(statistic))
                || (may_drop && is_in_a_block))
        {
            return doubtful(role_or_student(RowRole::Summary), is_the(statistic));
        }
        if position >= self.foot && (self.is_after_summary || self.follows_a_gap(position)) {
            let why = "it stands apart below the class, and is unlike the students' rows";
            return doubtful(role_or_student(RowRole::Skip), why);
        }
        None
    }
}

fn is_a_gap(pair: &[BodyRow<'_>]) -> bool {
    pair[1].cells.number > pair[0].cells.number + 1
}

fn is_a_sentence(text: &str) -> bool {
    const MOST_WORDS_IN_A_NAME: usize = 6;
    text.split_whitespace().count() > MOST_WORDS_IN_A_NAME
        || text.contains(": ")
        || text.ends_with(':')
}
