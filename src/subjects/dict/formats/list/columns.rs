//! Working out from a list's first records what each of its columns holds.

use super::record::ListRecord;
use crate::base::names;
use crate::subjects::dict::formats::headings::{self, HeadingKind};
use crate::subjects::dict::model::{BySide, Languages};

const MOST_TITLE_LINES: usize = 6;

pub struct ListColumns {
    /// How many records at the top are titles or the header.
    pub preamble_length: usize,
    pub header: Option<ListRecord>,
    /// The columns of the words and the translations.
    pub sides: BySide<usize>,
    /// How far apart the lists are, where several stand side by side.
    pub repeat_length: Option<usize>,
    /// As the header names them.
    pub languages: Languages,
    translation_heading: Option<HeadingKind>,
    extras: ExtraColumns,
}

/// The columns that hold neither of the two sides, nor numbers.
enum ExtraColumns {
    /// Each row is as long as it needs to be: `wide,ancho,amplio`.
    MoreTranslations,
    Table(Vec<ExtraColumn>),
}

struct ExtraColumn {
    column: usize,
    heading: Option<HeadingKind>,
}

/// What one record says of its word.
#[derive(Default)]
pub struct TranslationCells<'a> {
    translations: Vec<&'a str>,
    notes: Vec<&'a str>,
}

impl TranslationCells<'_> {
    /// As they would be typed: `ancho; amplio`.
    pub fn translations(&self) -> String {
        self.translations.join("; ")
    }

    /// Each in round brackets.
    pub fn notes(&self) -> String {
        let bracketed: Vec<String> = self
            .notes
            .iter()
            .map(|note| format!("({})", names::tidy(note)))
            .collect();
        bracketed.join(" ")
    }
}

impl ListColumns {
    /// `named_sides` are the columns that the user named.
    pub fn of(records: &[ListRecord], named_sides: Option<BySide<usize>>) -> Self {
        let (preamble_length, header) = find_preamble(records);
        let rows = records[preamble_length..].iter();
        let sample = TableSample {
            header,
            rows: rows.filter(|row| row.cells.len() > 1).collect(),
        };

        let repeat_length = match (header, named_sides) {
            (Some(header), None) => headings::repeat_length(&header.cells),
            _ => None,
        };
        let width = match repeat_length {
            Some(length) => sample.left_margin() + length,
            None => sample.width(),
        };
        let useful = sample.useful_columns(width);
        let sides = named_sides.unwrap_or_else(|| sample.choose_sides(&useful));

        let is_table = header.is_some() || named_sides.is_some() || sample.is_wide_and_even(width);
        let extras = if is_table {
            ExtraColumns::Table(sample.extra_columns(&useful, sides))
        } else {
            ExtraColumns::MoreTranslations
        };

        Self {
            preamble_length,
            header: header.cloned(),
            sides,
            repeat_length,
            languages: Languages {
                word: sample.heading(sides.word).and_then(HeadingKind::language),
                translation: sample
                    .heading(sides.translation)
                    .and_then(HeadingKind::language),
            },
            translation_heading: sample.heading(sides.translation),
            extras,
        }
    }

    /// Whether some other column could as well have been taken for a side.
    pub fn are_in_doubt(&self) -> bool {
        let ExtraColumns::Table(extras) = &self.extras else {
            return false;
        };
        extras.iter().any(|extra| {
            !matches!(
                extra.heading,
                Some(HeadingKind::Note | HeadingKind::Translation)
            )
        })
    }

    pub fn translation_cells<'a>(&self, record: &'a ListRecord) -> TranslationCells<'a> {
        let mut cells = TranslationCells::default();
        cells.translations.push(record.cell(self.sides.translation));
        match &self.extras {
            ExtraColumns::MoreTranslations => {
                for cell in record.cells.iter().skip(self.sides.translation + 1) {
                    if !has_letters(cell) {
                        continue;
                    }
                    if headings::is_grammar_label(cell) {
                        cells.notes.push(cell);
                    } else {
                        cells.translations.push(cell);
                    }
                }
            }
            ExtraColumns::Table(extras) => {
                for extra in extras {
                    // `Translation 2` holds the same as `Translation 1`.
                    if extra.heading.is_some() && extra.heading == self.translation_heading {
                        cells.translations.push(record.cell(extra.column));
                    } else {
                        cells.notes.push(record.cell(extra.column));
                    }
                }
            }
        }
        cells.translations.retain(|cell| !cell.is_empty());
        cells.notes.retain(|cell| !cell.is_empty());
        cells
    }
}

/// How many records at the top are titles or the header, and the header if there is one.
fn find_preamble(records: &[ListRecord]) -> (usize, Option<&ListRecord>) {
    for (index, record) in records.iter().enumerate().take(MOST_TITLE_LINES) {
        let below = &records[index + 1..];
        if headings::is_header(&record.cells) || heads_numbers(record, below) {
            return (index + 1, Some(record));
        }
        if !is_title(record, below.first()) && !is_alone_in_its_column(record, below) {
            return (index, None);
        }
    }
    // So many titles are not titles at all.
    (0, None)
}

/// Whatever its words, a row is a header if it has one above a column of numbers.
fn heads_numbers(record: &ListRecord, below: &[ListRecord]) -> bool {
    const FEWEST_ROWS: usize = 3;
    const FEWEST_COLUMNS: usize = 3;
    if below.len() < FEWEST_ROWS || record.filled_count() < FEWEST_COLUMNS {
        return false;
    }
    let is_all_words = record
        .cells
        .iter()
        .all(|cell| cell.is_empty() || has_letters(cell));
    is_all_words
        && (0..record.cells.len()).any(|column| {
            let numbers = below.iter().filter(|row| is_number(row.cell(column)));
            has_letters(record.cell(column)) && numbers.count() * 4 >= below.len() * 3
        })
}

/// A spreadsheet's title, in the margin that the list leaves empty.
fn is_alone_in_its_column(record: &ListRecord, below: &[ListRecord]) -> bool {
    let has_only_a_first_cell = record.filled_count() == 1 && !record.cell(0).is_empty();
    has_only_a_first_cell && !below.is_empty() && below.iter().all(|row| row.cell(0).is_empty())
}

fn has_letters(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}

pub fn is_number(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit()) && !has_letters(cell)
}

fn is_title(record: &ListRecord, next: Option<&ListRecord>) -> bool {
    if record.cells.len() < 2 || headings::is_form_field(&record.cells) {
        return true;
    }
    // A title that divides as a pair does must stand apart: above a blank line, or the header.
    let Some(next) = next else {
        return false;
    };
    let stands_apart = next.line > record.line + 1 || headings::is_header(&next.cells);
    stands_apart && (record.filled_count() < 2 || headings::is_title(&record.cells))
}

struct TableSample<'a> {
    header: Option<&'a ListRecord>,
    /// The records below the preamble that have the divider.
    rows: Vec<&'a ListRecord>,
}

impl TableSample<'_> {
    fn heading(&self, column: usize) -> Option<HeadingKind> {
        HeadingKind::of(self.header?.cell(column))
    }

    fn cells_in(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    fn width(&self) -> usize {
        let records = self.rows.iter().chain(&self.header);
        records.map(|record| record.cells.len()).max().unwrap_or(0)
    }

    /// How many empty cells the header starts with.
    fn left_margin(&self) -> usize {
        let Some(header) = self.header else {
            return 0;
        };
        let cells = header.cells.iter();
        cells.take_while(|cell| cell.is_empty()).count()
    }

    fn is_wide_and_even(&self, width: usize) -> bool {
        width > 2 && self.rows.iter().all(|row| row.cells.len() >= width)
    }

    /// Those that hold words or, if there are not two such, those that hold anything.
    fn useful_columns(&self, width: usize) -> Vec<usize> {
        let with_words: Vec<usize> = (0..width)
            .filter(|&column| self.holds_words(column))
            .collect();
        if with_words.len() >= 2 {
            return with_words;
        }
        (0..width)
            .filter(|&column| self.cells_in(column).any(|cell| !cell.is_empty()))
            .collect()
    }

    fn holds_words(&self, column: usize) -> bool {
        match self.heading(column) {
            Some(kind) => kind != HeadingKind::Count,
            None => {
                let words = self.cells_in(column).filter(|cell| has_letters(cell));
                let numbers = self.cells_in(column).filter(|cell| is_number(cell));
                words.count() > numbers.count()
            }
        }
    }

    fn holds_notes(&self, column: usize) -> bool {
        match self.heading(column) {
            Some(kind) => kind == HeadingKind::Note,
            None => self.cells_in(column).all(headings::is_grammar_label),
        }
    }

    fn choose_sides(&self, useful: &[usize]) -> BySide<usize> {
        let mut candidates = useful.to_vec();
        let word = self
            .choose_side(&candidates, HeadingKind::may_head_words)
            .unwrap_or(0);
        candidates.retain(|&column| column != word);
        let translation = self
            .choose_side(&candidates, HeadingKind::may_head_translations)
            .unwrap_or(word + 1);
        BySide { word, translation }
    }

    /// The first column with a fitting heading, or else the first that is not notes, or else the
    /// first of all.
    fn choose_side(&self, candidates: &[usize], fits: fn(HeadingKind) -> bool) -> Option<usize> {
        for &column in candidates {
            if self.heading(column).is_some_and(fits) {
                return Some(column);
            }
        }
        for &column in candidates {
            if !self.holds_notes(column) {
                return Some(column);
            }
        }
        candidates.first().copied()
    }

    fn extra_columns(&self, useful: &[usize], sides: BySide<usize>) -> Vec<ExtraColumn> {
        let mut extras = Vec::new();
        for &column in useful {
            if column != sides.word && column != sides.translation {
                let heading = self.heading(column);
                extras.push(ExtraColumn { column, heading });
            }
        }
        extras
    }
}
