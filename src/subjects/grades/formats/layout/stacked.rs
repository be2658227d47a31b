//! Headers of two or three rows, such as `Quizzes` over `1`, `2` and `3`.

use foldhash::HashMap;

use super::class::Comparison;
use super::header::{counts_up, is_title, numeric_columns};
use super::{Basis, LaidColumn, Layout, RowRole, described};
use crate::files::{Grid, GridRow};
use crate::subjects::grades::formats::{cells, vocabulary as words};

/// On each side of the row that holds the students' headings.
const MOST_EXTRA_ROWS: usize = 2;

/// Takes in the rows beside the header that complete it, and gives each column one heading.
pub fn join_headings(top: &Grid, layout: &mut Layout, header: usize) {
    let mut stack = Stack {
        top,
        header,
        rows: vec![header],
        numeric: numeric_columns(top, (header + 2).min(top.len() - 1)),
    };
    for index in (header + 1..top.len()).take(MOST_EXTRA_ROWS) {
        if !stack.goes_on_in(top.row(index)) {
            break;
        }
        stack.rows.push(index);
    }
    let above = (0..header)
        .rev()
        .filter(|&index| !describes(top.row(index)));
    for index in above.take(MOST_EXTRA_ROWS) {
        if !stack.starts_in(top.row(index)) {
            break;
        }
        stack.rows.insert(0, index);
    }

    if stack.has_points_under_titles() {
        return take_titles_and_points(top, layout, header);
    }
    if stack.rows.len() > 1 {
        let headings = stack.headings();
        layout.columns = headings.iter().map(|it| LaidColumn::headed(it)).collect();
        for index in stack.rows {
            layout.set_row(index, RowRole::Header, Basis::Judged, "");
        }
    }
}

fn take_titles_and_points(top: &Grid, layout: &mut Layout, header: usize) {
    for (at, column) in layout.columns.iter_mut().enumerate() {
        let points = column.heading.parse().ok();
        if points.is_some() || column.heading.is_empty() {
            *column = LaidColumn::headed(top.row(header - 1).get(at));
            column.work.points = points;
        }
    }
    layout.set_row(header - 1, RowRole::Header, Basis::Judged, "");
}

fn describes(row: GridRow<'_>) -> bool {
    described::role_by_label(row).is_some() || row.filled().all(cells::is_points)
}

struct Stack<'g> {
    top: &'g Grid,
    header: usize,
    /// The indexes of the header's rows so far, from the top.
    rows: Vec<usize>,
    numeric: Vec<usize>,
}

impl<'g> Stack<'g> {
    /// The columns of numbers whose headings so far are blank, repeated or bare numbers.
    fn unclear(&self) -> Vec<usize> {
        let headings = self.headings();
        let headings: Vec<&str> = headings.iter().map(String::as_str).collect();
        let are_clear = are_clear(&headings);
        let mut unclear = self.numeric.clone();
        unclear.retain(|&at| !are_clear[at]);
        unclear
    }

    /// `,Quiz,Test` over `Name,20,50`: each number has a title of its own, and hardly anybody exceeds it.
    fn has_points_under_titles(&self) -> bool {
        if self.header == 0 || self.rows != [self.header - 1, self.header] {
            return false;
        }
        let titles: Vec<&str> = self.top.row(self.header - 1).cells().collect();
        let are_clear = are_clear(&titles);
        let row = self.top.row(self.header);
        let mut numbered: Vec<usize> = (0..row.width()).collect();
        numbered.retain(|&at| cells::is_number(row.get(at)));
        let numbers: Vec<&str> = numbered.iter().map(|&at| row.get(at)).collect();
        let students: Vec<GridRow<'_>> = self.top.rows().skip(self.header + 1).collect();
        let comparison = Comparison::of(
            row,
            &students,
            &Layout::headed_by(self.top, self.header),
            &numbered,
        );
        numbered.iter().all(|&at| are_clear.get(at) == Some(&true))
            && (numbers.len() == 1 || !counts_up(&numbers))
            && numbers.iter().all(|it| it.len() < "2026".len())
            && comparison.is_top()
    }

    /// Whether a row below the header names no student, and has titles where the scores are.
    fn goes_on_in(&self, row: GridRow<'_>) -> bool {
        if described::role_by_label(row).is_some() || self.names_a_student(row) {
            return false;
        }
        let unclear = self.unclear();
        let mut under: Vec<&str> = unclear.iter().map(|&at| row.get(at)).collect();
        under.retain(|cell| !cell.is_empty());
        let titles = under
            .iter()
            .filter(|cell| is_title(cell) && !cells::is_points(cell));
        if titles.count() * 2 > under.len() {
            return true;
        }
        // `1, 2, Total`. The first number of a group stands under a clear heading.
        let mut numbers: Vec<&str> = row.filled().collect();
        numbers.retain(|cell| cells::is_figure(cell));
        !under.is_empty() && numbers.len() > 1 && counts_up(&numbers)
    }

    /// Under a merged heading, the heading comes again.
    fn names_a_student(&self, row: GridRow<'_>) -> bool {
        let header = self.top.row(self.header);
        let first = header.cells().position(words::is_identity).unwrap_or(0);
        let cell = row.get(first);
        !cell.is_empty() && cell != header.get(first) && !words::is_identity(cell)
    }

    /// Whether a row above the header has titles for columns that lack them.
    fn starts_in(&self, row: GridRow<'_>) -> bool {
        if row.filled().any(|cell| cell.ends_with(':')) {
            return false;
        }
        let unclear = self.unclear();
        let titled = unclear
            .iter()
            .filter(|&&at| at > 0 && is_title(row.get(at)));
        // One cell by itself is the table's title, unless it is all that one column has.
        match titled.count() {
            0 => false,
            1 => row.filled().count() > 1 || unclear.len() == 1,
            _ => true,
        }
    }

    /// For each column, the nearest part that is clear by itself, or else all its parts.
    fn headings(&self) -> Vec<String> {
        let levels: Vec<Vec<&str>> = (0..self.rows.len()).map(|it| self.level(it)).collect();
        let are_clear: Vec<Vec<bool>> = levels.iter().map(|level| are_clear(level)).collect();
        let mut by_nearness: Vec<usize> = (0..levels.len()).collect();
        by_nearness.sort_by_key(|&level| self.rows[level].abs_diff(self.header));

        let mut headings = Vec::new();
        for at in 0..self.top.width() {
            // `Autumn` over `Test` says less by itself than `Quiz` under `Autumn` does.
            let is_enough = |level: usize| {
                let is_above = self.rows[level] < self.header;
                let is_only_part = self.top.row(self.header).get(at).is_empty();
                are_clear[level][at] && (is_only_part || !is_above)
            };
            if let Some(&level) = by_nearness.iter().find(|&&level| is_enough(level)) {
                headings.push(levels[level][at].to_owned());
                continue;
            }
            let mut parts: Vec<&str> = levels.iter().map(|level| level[at]).collect();
            parts.retain(|part| !part.is_empty());
            parts.dedup();
            headings.push(parts.join(" "));
        }
        headings
    }

    /// One row's parts. A group's heading runs on over the blanks that have a heading below them,
    /// as a merged cell does before it is saved as CSV.
    fn level(&self, level: usize) -> Vec<&'g str> {
        let row = self.top.row(self.rows[level]);
        let lower = &self.rows[level + 1..];
        let mut parts: Vec<&str> = Vec::new();
        let mut group = "";
        for at in 0..self.top.width() {
            let has_part_below = lower.iter().any(|&it| !self.top.row(it).get(at).is_empty());
            if !row.get(at).is_empty() || !has_part_below {
                group = row.get(at);
            }
            parts.push(group);
            if at == 0 || !has_part_below || words::is_identity(group) {
                group = "";
            }
        }
        parts
    }
}

/// For each heading, whether it has words and is the only one so.
fn are_clear(headings: &[&str]) -> Vec<bool> {
    let mut counts: HashMap<&str, usize> = HashMap::default();
    for heading in headings {
        *counts.entry(heading).or_default() += 1;
    }
    let is_clear = |heading: &&str| {
        counts[heading] == 1 && (heading.contains(char::is_alphabetic) || cells::is_date(heading))
    };
    headings.iter().map(is_clear).collect()
}
