//! A table with a row for each command, whose heading puts the columns in an unusual order.

use std::borrow::Cow;

use crate::base::names::listed;

const SEPARATORS: [char; 4] = [',', '\t', ';', '|'];
/// The headings of each column, in the order in which a row is read.
const HEADINGS: [&str; 3] = [
    "shape name figure",
    "command action instruction",
    "value amount argument input",
];
// Indexes into those.
const COMMAND_ROLE: usize = 1;
const VALUE_ROLE: usize = 2;
const OTHER_ROLE: usize = HEADINGS.len();
const MOST_COLUMNS: usize = 20;
/// A title or two may come first.
const MOST_LINES_SEARCHED: usize = 10;

/// The text with such a table's columns as `shape, command, value`. Each line keeps its number.
pub fn in_usual_order(text: &str) -> Cow<'_, str> {
    let Some((start, table)) = Table::within(text).filter(|(_, table)| !table.order.is_sorted())
    else {
        return text.into();
    };
    let mut lines: Vec<String> = text.lines().take(start).map(String::from).collect();
    lines.extend(text.lines().skip(start).map(|row| table.reordered(row)));
    lines.join("\n").into()
}

/// For a text that was refused, what its table's heading lacks or has too much of.
pub fn advice(text: &str) -> Option<String> {
    const RULE: &str = "a table has the columns shape, command and value";
    let (_, table) = Table::within(text)?;
    let mut others = table.headings.clone();
    others.retain(|heading| !heading.is_empty() && role_of(heading) == OTHER_ROLE);
    if !others.is_empty() {
        return Some(format!("{RULE}, so take out {}", listed(&others, "and")));
    }
    let has_values = table
        .headings
        .iter()
        .any(|heading| role_of(heading) == VALUE_ROLE);
    (!has_values).then(|| RULE.into())
}

struct Table<'a> {
    separator: char,
    headings: Vec<&'a str>,
    /// The index of the cell that is read first, then of the second, and so on.
    order: Vec<usize>,
}

impl<'a> Table<'a> {
    /// With the index of its heading's line.
    fn within(text: &'a str) -> Option<(usize, Self)> {
        let mut top = text.lines().take(MOST_LINES_SEARCHED).enumerate();
        top.find_map(|(index, line)| Some((index, Self::headed(line)?)))
    }

    /// A heading names the commands' column and at least one of the other two.
    fn headed(line: &'a str) -> Option<Self> {
        let separator = SEPARATORS.into_iter().find(|&mark| line.contains(mark))?;
        let headings: Vec<&str> = cells(line, separator)
            .into_iter()
            .map(|heading| heading.trim().trim_matches('"'))
            .collect();
        let roles: Vec<usize> = headings.iter().map(|heading| role_of(heading)).collect();
        let known = roles.iter().filter(|&&role| role != OTHER_ROLE).count();
        if known < 2 || !roles.contains(&COMMAND_ROLE) || roles.len() > MOST_COLUMNS {
            return None;
        }
        let mut order: Vec<usize> = (0..roles.len()).collect();
        // Another column stays behind the one that it follows, as in `turn, left, 90`.
        order.sort_by_key(|&index| roles[..=index].iter().rfind(|&&role| role != OTHER_ROLE));
        Some(Self {
            separator,
            headings,
            order,
        })
    }

    /// A row may lack its last cells, and any extra ones stay at its end.
    fn reordered(&self, row: &str) -> String {
        let cells = cells(row, self.separator);
        let in_order = self.order.iter().filter_map(|&index| cells.get(index));
        let extra = cells.iter().skip(self.order.len());
        let cells: Vec<&str> = in_order.chain(extra).map(|cell| cell.trim()).collect();
        cells.join(&self.separator.to_string())
    }
}

fn role_of(heading: &str) -> usize {
    let names_it = |words: &&str| {
        words
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(heading))
    };
    HEADINGS.iter().position(names_it).unwrap_or(OTHER_ROLE)
}

fn cells(row: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_a_cell = |character| {
        is_quoted ^= character == '"';
        character == separator && !is_quoted
    };
    row.split(ends_a_cell).collect()
}
