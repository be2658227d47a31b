//! A line, a row or a card of a list, cut into cells.

#[derive(Debug, Clone)]
pub struct ListRecord {
    pub line: usize,
    /// Trimmed. There is only one if the record lacks the divider.
    pub cells: Vec<String>,
}

impl ListRecord {
    /// Empty beyond the last cell.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled_count(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// A cell with only `#` is the heading of a column of numbers.
    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        (starts_a_comment(first) && first != "#") || is_decoration(&self.cells.concat())
    }
}

pub fn starts_a_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// An empty line, a rule such as `-----` or `|---|---|`, or the fence round a pasted list.
pub fn is_decoration(line: &str) -> bool {
    line.starts_with("```") || line.chars().all(|c| "-=_*|:+~#─ \t".contains(c))
}
