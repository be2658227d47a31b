//! What the students' rows of a table have in common, and the figures that sum them up.

use super::arithmetic::rounding_slack;
use super::values::Values;
use super::{Layout, Role};
use crate::files::GridRow;
use crate::subjects::grades::formats::cells;

/// How most rows name their student.
pub struct Naming {
    /// The columns that say who a row is about, each with its heading.
    keys: Vec<(usize, String)>,
    usual_parts: usize,
    /// The column of whole names, if most have two words or more.
    full_names: Option<usize>,
    /// Columns in which most cells have a digit, and those in which few do.
    with_digits: Vec<usize>,
    without_digits: Vec<usize>,
}

impl Naming {
    pub fn of(sample: &[GridRow<'_>], layout: &Layout) -> Self {
        let places = layout.key_places();
        let keys: Vec<_> = places
            .iter()
            .map(|&at| (at, layout.columns[at].heading.clone()))
            .collect();
        let mut counts: Vec<usize> = sample.iter().map(|&row| count_parts(&keys, row)).collect();
        counts.sort_unstable();
        let mostly = |at: usize, test: fn(&str) -> bool| Values::of(sample, at).mostly(test);
        let mut with_digits = places.clone();
        with_digits.retain(|&at| mostly(at, is_like_an_id));
        let mut without_digits = places;
        without_digits.retain(|&at| mostly(at, |cell| !has_digit(cell)));
        without_digits.retain(|&at| !matches!(layout.columns[at].role, Role::Login | Role::Email));
        let names = layout.place_of(Role::Name);
        Self {
            usual_parts: counts.get(counts.len() / 2).copied().unwrap_or(0),
            full_names: names.filter(|&at| mostly(at, has_two_words)),
            keys,
            with_digits,
            without_digits,
        }
    }

    pub fn is_nameless(&self, row: GridRow<'_>) -> bool {
        count_parts(&self.keys, row) == 0
    }

    pub fn has_one_part(&self, row: GridRow<'_>) -> bool {
        count_parts(&self.keys, row) == 1
    }

    /// Whether a row names its student in another way than most do.
    pub fn is_odd(&self, row: GridRow<'_>) -> bool {
        let is_one_word = self
            .full_names
            .is_some_and(|at| !has_two_words(row.get(at)));
        is_one_word
            || count_parts(&self.keys, row) < self.usual_parts
            || self.has_words_for_an_id(row)
            || self.without_digits.iter().any(|&at| has_digit(row.get(at)))
    }

    pub fn has_words_for_an_id(&self, row: GridRow<'_>) -> bool {
        let mut ids = self.with_digits.iter().map(|&at| row.get(at));
        ids.any(|cell| !cell.is_empty() && !is_like_an_id(cell) && !cell.contains('@'))
    }
}

/// A cell that is merged across two columns counts once, and a heading that is merged down not at all.
fn count_parts(keys: &[(usize, String)], row: GridRow<'_>) -> usize {
    let mut parts = Vec::new();
    for (at, heading) in keys {
        let cell = row.get(*at);
        if !cell.is_empty() && cell != heading {
            parts.push(cell);
        }
    }
    parts.dedup();
    parts.len()
}

fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

fn is_like_an_id(text: &str) -> bool {
    let long_words = text
        .split(' ')
        .filter(|word| word.chars().count() > 3 && !has_digit(word));
    has_digit(text) && long_words.count() < 2
}

fn has_two_words(text: &str) -> bool {
    text.contains([' ', ','])
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Statistic {
    Mean,
    Sum,
    #[strum(serialize = "standard deviation")]
    Deviation,
    Greatest,
    Least,
    Median,
    Count,
}

impl Statistic {
    const ALL: [Self; 7] = [
        Self::Mean,
        Self::Sum,
        Self::Deviation,
        Self::Greatest,
        Self::Least,
        Self::Median,
        Self::Count,
    ];

    /// A student may well have the greatest or the middle score in everything, but hardly these.
    pub fn is_telling(self) -> bool {
        matches!(self, Self::Mean | Self::Sum | Self::Deviation)
    }

    /// Each value that spreadsheets give for it. `figures` are sorted, and come from so many rows.
    fn values(self, figures: &[f64], rows: usize, points: f64) -> [f64; 2] {
        let count = figures.len() as f64;
        let sum: f64 = figures.iter().sum();
        match self {
            Self::Mean => [sum / count, sum / rows as f64],
            // An automatic sum takes in the points possible too.
            Self::Sum => [sum, sum + points],
            Self::Deviation => {
                let squares: f64 = figures.iter().map(|it| (it - sum / count).powi(2)).sum();
                [(squares / count).sqrt(), (squares / (count - 1.0)).sqrt()]
            }
            Self::Greatest => [figures[figures.len() - 1]; 2],
            Self::Least => [figures[0]; 2],
            Self::Median => {
                [figures[figures.len() / 2].midpoint(figures[(figures.len() - 1) / 2]); 2]
            }
            Self::Count => [count, rows as f64],
        }
    }
}

/// A row's numbers beside those of some students.
pub struct Comparison {
    columns: Vec<ComparedColumn>,
    rows: usize,
}

struct ComparedColumn {
    figure: f64,
    /// How far rounding may have moved it.
    slack: f64,
    points: f64,
    /// The students', from the least.
    others: Vec<f64>,
}

impl Comparison {
    pub fn of(
        row: GridRow<'_>,
        students: &[GridRow<'_>],
        layout: &Layout,
        places: &[usize],
    ) -> Self {
        let mut columns = Vec::new();
        for &at in places {
            let Some(figure) = cells::figure(row.get(at)) else {
                continue;
            };
            let mut others: Vec<f64> = Values::of(students, at).figures().collect();
            others.sort_by(f64::total_cmp);
            if !others.is_empty() {
                columns.push(ComparedColumn {
                    figure,
                    slack: rounding_slack(cells::last_place(row.get(at))),
                    points: layout.columns[at].work.points.unwrap_or_default().to_f64(),
                    others,
                });
            }
        }
        Self {
            columns,
            rows: students.len(),
        }
    }

    /// What three in four of the row's numbers are, of two students or more.
    pub fn statistic(&self) -> Option<Statistic> {
        if self.rows < 2 || self.columns.is_empty() {
            return None;
        }
        Statistic::ALL
            .into_iter()
            .find(|&statistic| self.fitting(statistic).count() * 4 >= self.columns.len() * 3)
    }

    fn fitting(&self, statistic: Statistic) -> impl Iterator<Item = &ComparedColumn> {
        self.columns.iter().filter(move |column| {
            let values = statistic.values(&column.others, self.rows, column.points);
            values
                .iter()
                .any(|it| (it - column.figure).abs() <= column.slack)
        })
    }

    /// Whether the scores differ enough for its match with this figure to be more than chance.
    pub fn is_weighty(&self, statistic: Statistic) -> bool {
        let chances = self.fitting(statistic).map(|column| {
            let spread = column.others[column.others.len() - 1] - column.others[0];
            4.0 * column.slack / spread
        });
        chances.filter(|&chance| chance < 0.25).product::<f64>() < 0.005
    }

    /// Whether hardly anybody exceeds it. Some may have extra credit.
    pub fn is_top(&self) -> bool {
        let all = self.columns.iter().map(|column| column.others.len());
        let above = self.columns.iter().map(|column| {
            let others = column.others.iter();
            others.filter(|&&other| other > column.figure).count()
        });
        !self.columns.is_empty() && above.sum::<usize>() * 10 <= all.sum::<usize>()
    }

    /// Whether its numbers are such as points possible are: small and whole, or multiples of five.
    pub fn is_round(&self) -> bool {
        let is_round = |figure: f64| figure % 5.0 == 0.0 || (figure <= 12.0 && figure % 1.0 == 0.0);
        let round = self.columns.iter().filter(|column| is_round(column.figure));
        !self.columns.is_empty() && round.count() * 4 >= self.columns.len() * 3
    }

    /// Whether its numbers are the commonest points possible, and in most columns nobody so much as
    /// reaches them.
    pub fn is_out_of_reach(&self) -> bool {
        const COMMONEST: [f64; 9] = [5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 100.0];
        if !self
            .columns
            .iter()
            .all(|column| COMMONEST.contains(&column.figure))
        {
            return false;
        }
        let unreached = self
            .columns
            .iter()
            .filter(|it| it.others.iter().all(|&other| other < it.figure));
        self.columns.len() > 1 && unreached.count() * 2 >= self.columns.len()
    }
}
