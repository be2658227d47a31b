//! Rows whose words say, or suggest, that they are no student's.

use super::body::{BodyRow, Wording};
use super::{NOBODY_EXCEEDS, RowJudge, doubtful, is_the, sure};
use crate::subjects::grades::formats::layout::RowRole;
use crate::subjects::grades::formats::layout::class::Statistic;
use crate::subjects::grades::formats::layout::model::LaidRow;
use crate::subjects::grades::formats::sheet::System;
use crate::subjects::grades::formats::vocabulary as words;

impl RowJudge<'_, '_> {
    pub(super) fn why_it_is_a_remark(&self, row: &BodyRow<'_>) -> Option<&'static str> {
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
                let has_a_label = words::LABEL.is_in(only) || words::SECTION.is_in(only);
                // A pupil may be called Sam Week, but hardly Week A.
                let is_numbered =
                    only.contains(char::is_numeric) || only.split(' ').any(|it| it.len() == 1);
                has_a_label && only.contains(' ') && (is_numbered || words::has_word(only, "group"))
            }
            [label, _] => words::LABEL.has(label) || label.ends_with(':') && row.is_odd,
            _ => false,
        };
        is_heading.then_some("it is a heading")
    }

    /// Below the students, `Max score` may be the best that anybody had.
    pub(super) fn judge_described(&mut self, position: usize, role: RowRole) -> Option<LaidRow> {
        if self.layout.first_row_of(role).is_some() {
            return sure(RowRole::Skip, "an earlier row gives the same facts");
        }
        let is_plainly_points = words::says_possible(&self.rows[position].label);
        if role != RowRole::Points || is_plainly_points || self.students.is_empty() {
            return sure(role, "");
        }
        let comparison = self.compare(position, 0);
        let is_round = comparison.is_round();
        match self.statistic(position) {
            Some(Statistic::Greatest) if is_round => doubtful(role, NOBODY_EXCEEDS),
            Some(statistic) => sure(RowRole::Summary, is_the(statistic)),
            // `Mark Marks`.
            None if position < self.foot && !comparison.is_top() => doubtful(
                RowRole::Student,
                "it is called as the points possible would be",
            ),
            None => sure(role, ""),
        }
    }

    pub(super) fn judge_summary(&mut self, position: usize) -> Option<LaidRow> {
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
        let could_be_a_name = words::plain(&row.label) == "sum";
        if !could_be_a_name && (row.is_odd || position >= self.foot || row.label.contains(' ')) {
            return sure(RowRole::Summary, "");
        }
        doubtful(
            RowRole::Summary,
            "it is called so, though its numbers do not show it",
        )
    }

    /// `Max` may be the points possible, the best score or a pupil.
    pub(super) fn judge_perhaps_summary(&mut self, position: usize) -> Option<LaidRow> {
        if self.layout.is_own_sheet {
            return self.judge_added_to_own_sheet(position);
        }
        let row = &self.rows[position];
        let statistic = self.statistic(position);
        let next = self.rows.get(position + 1);
        let is_in_a_block =
            self.is_after_summary || next.is_some_and(BodyRow::is_worded_as_summary);
        if let Some(statistic) = statistic.filter(|_| is_in_a_block) {
            return sure(RowRole::Summary, is_the(statistic));
        }

        let verdict = if row.is_odd || is_in_a_block {
            sure
        } else {
            doubtful
        };
        if self.is_max_as_points(position) {
            return verdict(RowRole::Points, NOBODY_EXCEEDS.to_owned());
        }
        if let Some(statistic) = statistic
            && (row.is_odd || self.scores.len() > 1)
        {
            return verdict(RowRole::Summary, is_the(statistic));
        }
        if position >= self.foot && (self.is_after_summary || row.is_odd && is_in_a_block) {
            return doubtful(
                RowRole::Summary,
                "it stands among the figures for the class",
            );
        }
        if row.is_odd || statistic.is_some() {
            return doubtful(
                RowRole::Student,
                "its numbers do not show that it sums up the class",
            );
        }
        None
    }

    fn is_max_as_points(&mut self, position: usize) -> bool {
        let row = &self.rows[position];
        let is_max = words::has_word(&row.label, "max") || words::has_word(&row.label, "maximum");
        if !is_max || !self.could_be_points(position) {
            return false;
        }
        (row.is_odd && self.students.is_empty()) || self.compare(position, 0).is_round()
    }

    /// There a student may be called anything, so only the numbers count.
    fn judge_added_to_own_sheet(&mut self, position: usize) -> Option<LaidRow> {
        let row = &self.rows[position];
        let could_be_added = !self.students.is_empty() && self.naming.has_one_part(row.cells);
        if could_be_added
            && let Some(statistic) = self.statistic(position)
            && (statistic.is_telling() || self.is_after_summary)
        {
            return sure(RowRole::Summary, is_the(statistic));
        }
        if words::is_summary_label(&row.label) {
            return doubtful(RowRole::Student, "its numbers do not sum up the class");
        }
        None
    }
}

fn is_a_sentence(text: &str) -> bool {
    const MOST_WORDS_IN_A_NAME: usize = 6;
    text.split_whitespace().count() > MOST_WORDS_IN_A_NAME
        || text.contains(": ")
        || text.contains(" = ")
        || text.ends_with(':')
}
