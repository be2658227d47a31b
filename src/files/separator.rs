//! Finding what divides a table's cells.

use super::quotes;

/// One ASCII character.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Separator(u8);

impl Separator {
    pub const TAB: Self = Self(b'\t');
    pub const SEMICOLON: Self = Self(b';');
    pub const PIPE: Self = Self(b'|');
    pub const COMMA: Self = Self(b',');

    /// In order of preference. The comma is last, as it may well stand inside a name or a number.
    const COMMON: [Self; 4] = [Self::TAB, Self::SEMICOLON, Self::PIPE, Self::COMMA];

    pub fn new(character: char) -> Option<Self> {
        if !character.is_ascii() || character == '"' {
            return None;
        }
        Some(Self(character as u8))
    }

    pub fn as_char(self) -> char {
        self.0.into()
    }

    pub(super) fn byte(self) -> u8 {
        self.0
    }

    /// Reads Excel's `sep=;` line. A spreadsheet that saves it again may pad it to `sep=;;;`.
    pub(super) fn declared_by(line: &str) -> Option<Self> {
        let (word, rest) = line.trim_matches('"').split_at_checked("sep=".len())?;
        if !word.eq_ignore_ascii_case("sep=") {
            return None;
        }
        let character = rest.chars().next()?;
        if character.is_alphanumeric() || rest.chars().any(|other| other != character) {
            return None;
        }
        Self::new(character)
    }

    /// The separator that runs through the text below any title lines, or else the commonest.
    pub fn of(text: &str) -> Option<Self> {
        if let Some(declared) = text.lines().next().and_then(Self::declared_by) {
            return Some(declared);
        }
        let rows = separators_by_row(text);
        let mut running = Self::COMMON
            .into_iter()
            .filter(|&it| runs_through(it, &rows));
        let Some(preferred) = running.next() else {
            return commonest(&rows);
        };
        running
            .find(|&rival| outdoes(rival, preferred, &rows))
            .or(Some(preferred))
    }
}

/// How many of each common separator a row has.
#[derive(Clone, Copy, Default)]
struct SeparatorCounts([usize; Separator::COMMON.len()]);

impl SeparatorCounts {
    fn add(&mut self, separator: Separator) {
        for (count, common) in self.0.iter_mut().zip(Separator::COMMON) {
            *count += usize::from(common == separator);
        }
    }

    fn of(self, separator: Separator) -> usize {
        let place = Separator::COMMON.iter().position(|&it| it == separator);
        place.map_or(0, |place| self.0[place])
    }

    fn contains(self, separator: Separator) -> bool {
        self.of(separator) > 0
    }
}

/// Whether the rival divides the header, which lacks the preferred one, into as many cells as it does
/// the rows. The preferred one then only stands inside some column's text, as in `Room 4 | 9:00`.
fn outdoes(rival: Separator, preferred: Separator, rows: &[SeparatorCounts]) -> bool {
    let Some(first) = rows.iter().position(|row| row.contains(preferred)) else {
        return false;
    };
    let count = rows[first].of(rival);
    let is_header_alike = first > 0 && rows[first - 1].of(rival) == count;
    let rows_alike = rows[first..]
        .iter()
        .filter(|row| row.of(rival) == count)
        .count();
    is_header_alike
        && count > rows[first].of(preferred)
        && rows_alike * 10 >= (rows.len() - first) * 9
}

/// Whether nine rows in ten hold the separator, from the first that does. The rows above that one
/// are titles, and must not be too many for the table below them.
fn runs_through(separator: Separator, rows: &[SeparatorCounts]) -> bool {
    let Some(titles) = rows.iter().position(|row| row.contains(separator)) else {
        return false;
    };
    let body = rows.len() - titles;
    let outweighs_titles = body > titles.min(4) && body * 2 >= titles;
    outweighs_titles && rows_holding(separator, rows) * 10 >= body * 9
}

/// The separator that most rows hold, if at least half do.
fn commonest(rows: &[SeparatorCounts]) -> Option<Separator> {
    // Reversed because the last of equals wins.
    let separator = Separator::COMMON
        .into_iter()
        .rev()
        .max_by_key(|&separator| rows_holding(separator, rows))?;
    let count = rows_holding(separator, rows);
    (count > 0 && count * 2 >= rows.len()).then_some(separator)
}

fn rows_holding(separator: Separator, rows: &[SeparatorCounts]) -> usize {
    rows.iter().filter(|row| row.contains(separator)).count()
}

/// For each row that isn't blank, the common separators that it has outside quotes.
fn separators_by_row(text: &str) -> Vec<SeparatorCounts> {
    let mut rows = Vec::new();
    let mut scan = RowScan::default();
    let mut has_seen_tabs = false;
    for line in text.lines() {
        let trimmed = line.trim();
        if trimmed.is_empty() {
            continue;
        }
        scan.add_line(trimmed);
        // A tab at either end of a line counts only once an earlier row has had one inside it.
        if has_seen_tabs && line.contains('\t') {
            scan.found.add(Separator::TAB);
        }
        if !scan.is_in_quotes {
            has_seen_tabs |= scan.found.contains(Separator::TAB);
            rows.push(scan.found);
            scan = RowScan::default();
        }
    }
    if scan.is_in_quotes {
        rows.push(scan.found);
    }
    rows
}

/// A row so far. It runs on to the next line if a quoted cell does.
#[derive(Default)]
struct RowScan {
    found: SeparatorCounts,
    is_in_quotes: bool,
}

impl RowScan {
    fn add_line(&mut self, mut rest: &str) {
        loop {
            if self.is_in_quotes {
                let Some((_, after)) = quotes::split_at_closing(rest) else {
                    return;
                };
                self.is_in_quotes = false;
                rest = after;
            } else if let Some(inside) = quotes::after_opening(rest) {
                self.is_in_quotes = true;
                rest = inside;
            } else if let Some(index) = rest.bytes().position(is_common_separator) {
                self.found.add(Separator(rest.as_bytes()[index]));
                rest = &rest[index + 1..];
            } else {
                return;
            }
        }
    }
}

fn is_common_separator(byte: u8) -> bool {
    Separator::COMMON.contains(&Separator(byte))
}
