//! `--sort` and `--limit`, for any report.

use std::cmp::Ordering;

use super::{Cell, Report};
use crate::base::error::{Error, Result};
use crate::base::names::{self, natural_order};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum First {
    Lowest,
    Highest,
}

impl Report {
    /// Sorts by columns named like `score,student`; `-score` or `score:desc` puts the highest first. Empty cells go last.
    pub fn sort(&mut self, by: &str) -> Result<()> {
        let keys = by
            .split(',')
            .map(|key| self.sort_key(key.trim()))
            .collect::<Result<Vec<_>>>()?;
        self.rows.sort_by(|a, b| {
            let mut orders = keys
                .iter()
                .map(|&(at, first)| compare(a[at].value(), b[at].value(), first));
            orders
                .find(|order| order.is_ne())
                .unwrap_or(Ordering::Equal)
        });
        Ok(())
    }

    fn sort_key(&self, key: &str) -> Result<(usize, First)> {
        let highest = key
            .strip_prefix('-')
            .or(key.strip_suffix(":desc"))
            .map(|name| (name, Some(First::Highest)));
        let lowest = key
            .strip_prefix('+')
            .or(key.strip_suffix(":asc"))
            .map(|name| (name, Some(First::Lowest)));
        let (typed, first) = highest.or(lowest).unwrap_or((key, None));
        let plain = |name: &str| names::key(&name.replace(['_', '-'], " "));
        let name = plain(typed);
        let by_key = self
            .columns
            .iter()
            .position(|column| plain(&column.key) == name);
        let by_other_name = || {
            self.columns
                .iter()
                .position(|column| plain(&column.heading()) == name || column.alias == Some(&name))
        };
        let first_text = || {
            self.rows.first().map_or(Some(0), |row| {
                row.iter()
                    .position(|cell| matches!(cell.value(), Cell::Text(_)))
            })
        };
        let at = by_key
            .or_else(by_other_name)
            .or_else(|| first_text().filter(|_| name == "name"))
            .ok_or_else(|| {
                let keys: Vec<&str> = self.columns.iter().map(|column| &*column.key).collect();
                Error::usage(format!("there is no column \"{typed}\" to sort by"))
                    .hint(format!("choose {}", names::listed(&keys, "or")))
            })?;
        Ok((at, first.unwrap_or(self.columns[at].first)))
    }

    pub fn limit(&mut self, rows: usize) {
        self.rows.truncate(rows);
    }
}

fn compare(a: &Cell, b: &Cell, first: First) -> Ordering {
    let order = match (a, b, a.number(), b.number()) {
        (Cell::Null, ..) | (_, Cell::Null, ..) => {
            return (*a == Cell::Null).cmp(&(*b == Cell::Null));
        }
        (.., Some(a), Some(b)) => a.total_cmp(&b),
        (.., Some(_), None) => Ordering::Less,
        (.., None, Some(_)) => Ordering::Greater,
        _ => natural_order(&a.for_programs(), &b.for_programs()),
    };
    if first == First::Highest {
        order.reverse()
    } else {
        order
    }
}
