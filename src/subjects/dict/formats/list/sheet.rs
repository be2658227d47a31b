//! Our own table of pairs, as `export dict` writes it.
//!
//! Its cells are taken exactly as they stand, so that a translation with a comma or a bracket in it
//! reads back the same.

use std::ops::ControlFlow;

use super::divider::ListDivider;
use super::record::ListRecord;
use crate::base::error::{Error, Result};
use crate::base::names::tidy;
use crate::subjects::dict::formats::intake::{Intake, Omission};
use crate::subjects::dict::model::{BySide, Pair, Priority, Side};

const HEADINGS: [&str; 8] = [
    "word",
    "translation",
    "word_note",
    "translation_note",
    "word_pinned",
    "translation_pinned",
    "word_weight",
    "translation_weight",
];
const WIDTH_WITH_NOTES: usize = 4;
const WIDTH_WITH_PINS: usize = 6;

/// What a `pinned` cell may hold and still mean no.
const NOT_PINNED: [&str; 4] = ["", "no", "false", "0"];

/// The headings that any sheet has.
pub const LEAST_HEADINGS: &[&str] = HEADINGS.split_at(WIDTH_WITH_NOTES).0;

/// The headings that a pair needs. A sheet has the most that any of its pairs does, and each
/// [`row`] is to be cut to their number.
pub fn headings_for(pair: &Pair<&str>) -> &'static [&'static str] {
    let priorities = [pair.word.priority, pair.translation.priority];
    if priorities.iter().any(|priority| priority.weight.is_some()) {
        &HEADINGS
    } else if priorities.iter().any(|priority| priority.pinned) {
        &HEADINGS[..WIDTH_WITH_PINS]
    } else {
        LEAST_HEADINGS
    }
}

pub fn row(Pair { word, translation }: Pair) -> [String; HEADINGS.len()] {
    [
        word.text,
        translation.text,
        word.note,
        translation.note,
        pinned_cell(word.priority),
        pinned_cell(translation.priority),
        weight_cell(word.priority),
        weight_cell(translation.priority),
    ]
}

fn pinned_cell(priority: Priority) -> String {
    String::from(if priority.pinned { "yes" } else { "" })
}

fn weight_cell(priority: Priority) -> String {
    match priority.weight {
        Some(weight) => weight.to_string(),
        None => String::new(),
    }
}

pub(super) fn is_header(record: &ListRecord) -> bool {
    (0..WIDTH_WITH_NOTES).all(|column| record.cell(column).eq_ignore_ascii_case(HEADINGS[column]))
}

/// The header may come again, with other columns, where files were joined.
pub(super) fn read(intake: &mut Intake<'_>, divider: &ListDivider) -> Result<()> {
    let mut columns = None;
    divider.each_record(intake.source, |record| {
        if is_header(&record) {
            columns = Some(BySide {
                word: SideColumns::find(&record, "word"),
                translation: SideColumns::find(&record, "translation"),
            });
        } else if let Some(columns) = &columns {
            add_row(intake, columns, &record)?;
        }
        Ok(ControlFlow::Continue(()))
    })
}

fn add_row(intake: &mut Intake<'_>, columns: &BySide<SideColumns>, row: &ListRecord) -> Result<()> {
    let word_text = cell_in(row, columns.word.text);
    if word_text.is_empty() {
        return Err(Error::new("the word is missing").at_line(row.line));
    }
    if cell_in(row, columns.translation.text).is_empty() {
        intake.pass_over(Omission::NoTranslation, row.line, word_text);
        return Ok(());
    }
    let word = columns.word.side_in(row)?;
    let translation = columns.translation.side_in(row)?;
    intake.collection.add(&[word], &[translation])
}

/// Where one side's columns are, if the header has them.
struct SideColumns {
    text: Option<usize>,
    note: Option<usize>,
    pinned: Option<usize>,
    weight: Option<usize>,
}

impl SideColumns {
    fn find(header: &ListRecord, side: &str) -> Self {
        Self {
            text: find_column(header, side),
            note: find_column(header, &format!("{side}_note")),
            pinned: find_column(header, &format!("{side}_pinned")),
            weight: find_column(header, &format!("{side}_weight")),
        }
    }

    fn side_in(&self, row: &ListRecord) -> Result<Side> {
        let pinned = cell_in(row, self.pinned).to_lowercase();
        let weight = parse_weight(cell_in(row, self.weight));
        Ok(Side {
            text: tidy(cell_in(row, self.text)),
            note: tidy(cell_in(row, self.note)),
            priority: Priority {
                pinned: !NOT_PINNED.contains(&pinned.as_str()),
                weight: weight.map_err(|error| error.at_line(row.line))?,
            },
        })
    }
}

fn find_column(header: &ListRecord, heading: &str) -> Option<usize> {
    let mut cells = header.cells.iter();
    cells.position(|cell| cell.eq_ignore_ascii_case(heading))
}

fn cell_in(row: &ListRecord, column: Option<usize>) -> &str {
    column.map_or("", |column| row.cell(column))
}

fn parse_weight(cell: &str) -> Result<Option<i32>> {
    if cell.is_empty() {
        return Ok(None);
    }
    match cell.parse() {
        Ok(weight) => Ok(Some(weight)),
        Err(_) => Err(Error::new("a weight is not a whole number")),
    }
}
