//! A table with a row for each command, whose heading puts the columns in an unusual order.

use std::borrow::Cow;

const SEPARATORS: [char; 4] = [',', '\t', ';', '|'];
/// The headings of each column, in the order in which a row is read.
const HEADINGS: [&str; 3] = [
    "shape name figure",
    "command action instruction",
    "value amount argument input",
];
/// A title or two may come first.
const MOST_LINES_SEARCHED: usize = 10;

/// The text with such a table's columns as `shape, command, value`. Each line keeps its number.
pub fn in_usual_order(text: &str) -> Cow<'_, str> {
    let mut top = text.lines().take(MOST_LINES_SEARCHED).enumerate();
    let Some((start, table)) = top.find_map(|(index, line)| Some((index, Table::headed(line)?)))
    else {
        return text.into();
    };
    if table.order.is_sorted() {
        return text.into();
    }

    let mut lines: Vec<String> = text.lines().take(start).map(String::from).collect();
    lines.extend(text.lines().skip(start).map(|row| table.reordered(row)));
    lines.join("\n").into()
}

struct Table {
    separator: char,
    /// The index of the cell that is read first, then of the second, and so on.
    order: Vec<usize>,
}

impl Table {
    fn headed(line: &str) -> Option<Self> {
        let separator = SEPARATORS.into_iter().find(|&mark| line.contains(mark))?;
        let headings = cells(line.trim_end_matches(separator), separator);
        let roles: Vec<usize> = headings.into_iter().map(role_of).collect::<Option<_>>()?;
        let mut order: Vec<usize> = (0..roles.len()).collect();
        order.sort_by_key(|&index| roles[index]);
        let has_no_repeats = order
            .windows(2)
            .all(|pair| roles[pair[0]] != roles[pair[1]]);
        has_no_repeats.then_some(Self { separator, order })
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

fn role_of(heading: &str) -> Option<usize> {
    let heading = heading.trim().trim_matches('"').to_lowercase();
    HEADINGS
        .iter()
        .position(|words| words.split(' ').any(|word| word == heading))
}

fn cells(row: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_a_cell = |character| {
        is_quoted ^= character == '"';
        character == separator && !is_quoted
    };
    row.split(ends_a_cell).collect()
}
