//! What a column's cells look like, taken together.

use foldhash::HashSet;

use super::Layout;
use crate::files::{Grid, GridRow};
use crate::subjects::grades::formats::{cells, vocabulary as words};

/// A column is judged by no more rows than this.
const MOST_SAMPLED: usize = 1000;

/// The first of the rows that are taken for students', less any that plainly sum up the class.
pub fn sample<'g>(grid: &'g Grid, layout: &Layout) -> Vec<GridRow<'g>> {
    let rows = layout.student_rows(grid).map(|index| grid.row(index));
    let mut sample: Vec<GridRow<'g>> = rows.take(MOST_SAMPLED).collect();
    let header = layout.header.map(|index| grid.row(index));
    sample.retain(|row| {
        let repeats_header = header.is_some_and(|header| header.cells().eq(row.cells()));
        !repeats_header && !words::is_summary_label(row.first_filled())
    });
    sample
}

/// Less the thin rows at the end, such as a key or a signature, which would hide what a column is.
pub fn without_footnotes(mut sample: Vec<GridRow<'_>>) -> Vec<GridRow<'_>> {
    const LEAST_ROWS: usize = 3;
    let top = sample.iter().take(LEAST_ROWS);
    let usual = top.map(|&row| count_cells(row)).min().unwrap_or(0);
    while sample.len() > LEAST_ROWS && sample.pop_if(|row| count_cells(*row) * 2 < usual).is_some()
    {
    }
    sample
}

/// Words that are merged across several count once.
fn count_cells(row: GridRow<'_>) -> usize {
    let mut filled: Vec<&str> = row.filled().collect();
    filled.dedup_by(|next, last| next == last && !cells::is_figure(next));
    filled.len()
}

/// The cells of one column, less the blanks.
pub struct Values<'g> {
    cells: Vec<&'g str>,
    rows: usize,
}

impl<'g> Values<'g> {
    pub fn of(rows: &[GridRow<'g>], at: usize) -> Self {
        let cells = rows.iter().map(|row| row.get(at));
        Self {
            cells: cells.filter(|cell| !cells::is_blank_word(cell)).collect(),
            rows: rows.len(),
        }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = &'g str> {
        self.cells.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether at least half of the rows have something in it.
    pub fn is_well_filled(&self) -> bool {
        !self.is_empty() && self.len() * 2 >= self.rows
    }

    pub fn count(&self, test: impl Fn(&str) -> bool) -> usize {
        self.cells.iter().filter(|cell| test(cell)).count()
    }

    pub fn any(&self, test: impl Fn(&str) -> bool) -> bool {
        self.cells.iter().any(|cell| test(cell))
    }

    /// False of an empty column.
    pub fn all(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.is_empty() && self.cells.iter().all(|cell| test(cell))
    }

    /// Two in three or more. False of an empty column.
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.is_empty() && self.count(test) * 3 >= self.len() * 2
    }

    pub fn distinct(&self) -> usize {
        self.cells.iter().collect::<HashSet<_>>().len()
    }

    /// Nine in ten or more.
    pub fn are_distinct(&self) -> bool {
        self.distinct() * 10 >= self.len() * 9
    }

    pub fn figures(&self) -> impl Iterator<Item = f64> {
        self.cells.iter().filter_map(|cell| cells::figure(cell))
    }

    pub fn has_figures(&self) -> bool {
        self.figures().next().is_some()
    }

    pub fn greatest(&self) -> f64 {
        self.figures().fold(f64::MIN, f64::max)
    }

    pub fn least(&self) -> f64 {
        self.figures().fold(f64::MAX, f64::min)
    }

    /// Marks such as `abs` may stand among them.
    pub fn are_figures(&self) -> bool {
        self.has_figures() && self.mostly(cells::could_be_a_score)
    }

    pub fn are_whole(&self) -> bool {
        self.mostly(is_digits) && !self.any(|cell| cells::is_figure(cell) && !is_digits(cell))
    }

    pub fn are_emails(&self) -> bool {
        self.mostly(|cell| cell.contains('@') && !cell.contains(' '))
    }

    /// Whether it counts the rows from 0 or 1, with a gap or a fresh start here and there.
    pub fn counts_rows(&self) -> bool {
        if self.len() < 2 || !self.are_whole() || self.least() > 1.0 {
            return false;
        }
        let figures: Vec<f64> = self.figures().collect();
        let steps = figures.windows(2).filter(|pair| pair[1] - pair[0] == 1.0);
        steps.count() * 10 >= (figures.len() - 1) * 8
    }

    /// Whether it is the numbers from 1 up, shuffled, and too many of them to be chance.
    pub fn ranks_rows(&self) -> bool {
        const LEAST_RANKED: usize = 8;
        self.len() >= LEAST_RANKED
            && self.are_whole()
            && self.distinct() == self.len()
            && self.least() == 1.0
            && self.greatest() == self.len() as f64
    }

    /// Whether it goes 1, 1, 1, 2, 2, 2 and so on, in runs too long to be chance.
    pub fn groups_rows(&self) -> bool {
        const LEAST_RUN: usize = 6;
        let runs: Vec<&[&str]> = self.cells.chunk_by(|a, b| a == b).collect();
        if !self.are_whole() || runs.len() < 2 {
            return false;
        }
        if runs.len() == self.distinct() && runs.iter().all(|run| run.len() >= LEAST_RUN) {
            return true;
        }
        // Full marks with a slip here and there come in long runs too.
        let is_commonplace = |run: &&[&str]| self.count(|cell| cell == run[0]) * 2 > self.len();
        runs.len() * LEAST_RUN <= self.len() && !runs.iter().any(is_commonplace)
    }

    pub fn are_long_numbers(&self) -> bool {
        self.mostly(is_a_long_number)
    }

    /// Such as `S1042` or `2017.1.08.046`. In a script with no capitals, what starts with a letter is a name.
    pub fn are_codes(&self) -> bool {
        self.mostly(|cell| {
            cell.contains(char::is_numeric)
                && !cell.starts_with(|c: char| {
                    c.is_alphabetic() && !c.is_uppercase() && !c.is_lowercase()
                })
                && !cell.contains([' ', '/', ':', '@'])
                && !cells::is_figure(cell)
                && !cells::is_date(cell)
        })
    }

    /// Whether they could be people's names, or parts of them.
    pub fn are_names(&self) -> bool {
        self.is_well_filled() && self.mostly(is_name)
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number that no score would be: long, or with a zero in front.
pub fn is_a_long_number(text: &str) -> bool {
    is_digits(text) && (text.len() >= 4 || (text.len() == 3 && text.starts_with('0')))
}

pub fn is_name(text: &str) -> bool {
    const MOST_WORDS: usize = 6;
    text.starts_with(char::is_alphabetic)
        && !text.contains(['@', ':', '!', '?'])
        && text.split_whitespace().count() <= MOST_WORDS
}

/// How many different rows there are, going by these columns.
pub fn count_different(rows: &[GridRow<'_>], places: &[usize]) -> usize {
    let mut different: HashSet<Vec<&str>> = HashSet::default();
    for row in rows {
        different.insert(places.iter().map(|&at| row.get(at)).collect());
    }
    different.len()
}
