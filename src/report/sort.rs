//! `--sort`, for any report.

use std::cmp::Ordering;

use super::cell::Cell;
use super::column::SortOrder;
use super::model::Report;
use crate::base::error::{Error, Result};
use crate::base::names;

struct SortKey {
    column: usize,
    order: SortOrder,
}

impl Report {
    /// Sorts by columns named like `score,student`. `-score` or `score:desc` puts the highest
    /// first, and `+score` or `score:asc` the lowest. Empty cells go last either way.
    pub fn sort(&mut self, by: &str) -> Result<()> {
        let mut keys = Vec::new();
        for typed in by.split(',') {
            keys.push(self.sort_key(typed.trim())?);
        }
        self.rows.sort_by(|a, b| compare_rows(a, b, &keys));
        Ok(())
    }

    fn sort_key(&self, typed: &str) -> Result<SortKey> {
        let (name, order) = split_order(typed);
        let Some(column) = self.find_column(name) else {
            return Err(self.no_such_column(name));
        };
        let order = order.unwrap_or(self.columns[column].default_order);
        Ok(SortKey { column, order })
    }

    /// A column's key wins over another's heading or alias. Failing all of those, `name` means the
    /// first column of text.
    fn find_column(&self, typed: &str) -> Option<usize> {
        let name = comparable(typed);
        for (index, column) in self.columns.iter().enumerate() {
            if comparable(&column.key) == name {
                return Some(index);
            }
        }
        for (index, column) in self.columns.iter().enumerate() {
            if comparable(&column.heading()) == name || column.alias == Some(&name) {
                return Some(index);
            }
        }
        if name == "name" {
            return self.first_text_column();
        }
        None
    }

    fn first_text_column(&self) -> Option<usize> {
        let Some(row) = self.rows.first() else {
            // With nothing to sort, any column will do.
            return Some(0);
        };
        row.iter()
            .position(|cell| matches!(cell.value(), Cell::Text(_)))
    }

    fn no_such_column(&self, typed: &str) -> Error {
        let keys: Vec<&String> = self.columns.iter().map(|column| &column.key).collect();
        Error::usage(format!("there is no column \"{typed}\" to sort by"))
            .hint(format!("choose {}", names::listed(&keys, "or")))
    }
}

/// Splits `-score` or `score:desc` into the column's name and the order asked for, if any.
fn split_order(typed: &str) -> (&str, Option<SortOrder>) {
    if let Some(name) = typed.strip_prefix('-').or(typed.strip_suffix(":desc")) {
        return (name, Some(SortOrder::HighestFirst));
    }
    if let Some(name) = typed.strip_prefix('+').or(typed.strip_suffix(":asc")) {
        return (name, Some(SortOrder::LowestFirst));
    }
    (typed, None)
}

/// Makes `Final score`, `final_score` and `final-score` the same.
fn comparable(name: &str) -> String {
    names::key(&name.replace(['_', '-'], " "))
}

fn compare_rows(a: &[Cell], b: &[Cell], keys: &[SortKey]) -> Ordering {
    for key in keys {
        let ordering = compare_cells(a[key.column].value(), b[key.column].value(), key.order);
        if ordering.is_ne() {
            return ordering;
        }
    }
    Ordering::Equal
}

fn compare_cells(a: &Cell, b: &Cell, order: SortOrder) -> Ordering {
    match (a, b) {
        (Cell::Null, Cell::Null) => Ordering::Equal,
        (Cell::Null, _) => Ordering::Greater,
        (_, Cell::Null) => Ordering::Less,
        _ if order == SortOrder::HighestFirst => compare_values(a, b).reverse(),
        _ => compare_values(a, b),
    }
}

/// Numbers are lower than text.
fn compare_values(a: &Cell, b: &Cell) -> Ordering {
    match (a.number(), b.number()) {
        (Some(a), Some(b)) => a.total_cmp(&b),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => names::natural_order(&a.for_programs(), &b.for_programs()),
    }
}
