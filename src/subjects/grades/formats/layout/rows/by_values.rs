//! Rows whose words say nothing, which are judged by their numbers and where they stand.

use super::body::{BodyRow, is_a_gap};
use super::{NOBODY_EXCEEDS, RowJudge, doubtful, is_the, sure};
use crate::subjects::grades::formats::layout::RowRole;
use crate::subjects::grades::formats::layout::model::LaidRow;
use crate::subjects::grades::formats::{cells, vocabulary as words};

impl RowJudge<'_, '_> {
    pub(super) fn judge_unscored(&self, position: usize) -> Option<LaidRow> {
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
        // `Boys`, and further down `Girls`.
        let is_alone = |row: &BodyRow<'_>| row.is_odd && row.cells.filled().count() == 1;
        if is_alone(row) && is_alone(&self.rows[0]) && self.rows[1..].iter().any(is_alone) {
            return doubtful(RowRole::Skip, "it has no scores, and heads a group of rows");
        }
        if is_below || is_alone(row) {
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
    pub(super) fn judge_nameless(&mut self, position: usize) -> Option<LaidRow> {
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
            || self.students.len() < 2
            || summary < 2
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
    pub(super) fn judge_named(&mut self, position: usize) -> Option<LaidRow> {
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
