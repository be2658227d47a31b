//! Telling a vocabulary list from a gradebook, a roster or prose, which may have the same divider.

use std::collections::HashSet;

use super::columns::ListColumns;
use super::divider::ListDivider;
use super::guess::guess_divider;
use super::record::ListRecord;
use super::sheet;
use crate::base::error::Result;
use crate::files::{Likeness, Source};
use crate::subjects::dict::formats::headings::HeadingKind;
use crate::subjects::dict::formats::wording::is_wording;
use crate::subjects::dict::model::{BySide, Pair, Side};
use crate::subjects::dict::rules::casing::Case;
use crate::subjects::dict::rules::tokens::is_sentence_mark;
use crate::subjects::dict::starter;

pub fn likeness(source: &Source) -> Result<Likeness> {
    let Some(divider) = guess_divider(source, None)? else {
        return Ok(Likeness::Unlike);
    };
    let top = divider.top_records(source);
    if top.first().is_some_and(sheet::is_header) {
        return Ok(Likeness::Certain);
    }

    let columns = ListColumns::of(&top, None);
    let rows = top[columns.preamble_length..].iter();
    let sample = PairSample {
        rows: rows
            .filter(|row| !is_section_title(&divider, row))
            .collect(),
        sides: columns.sides,
    };

    // The translations may be waiting to be filled in.
    if header_names_both_sides(&columns) && sample.mostly(|word, _| is_wording(word)) {
        return Ok(Likeness::Certain);
    }
    let by_shape = likeness_by_shape(&divider, &sample);
    // A third column may make it look like a gradebook too.
    let is_wide = sample.rows.iter().any(|row| row.filled_count() > 2);
    let is_in_doubt = by_shape < Likeness::Likely || is_wide;
    if !is_in_doubt || sample.is_prose() || !sample.has_two_languages() {
        return Ok(by_shape);
    }
    // Many surnames are words too.
    if sample.mostly(|word, _| Case::of(word) == Case::Lower) {
        return Ok(Likeness::Certain);
    }
    Ok(Likeness::Likely)
}

fn likeness_by_shape(divider: &ListDivider, sample: &PairSample<'_>) -> Likeness {
    if sample.has_scores() || !sample.mostly_both_sides(is_wording) {
        return Likeness::Unlike;
    }
    if !divider.is_weak() {
        return Likeness::Likely;
    }
    if sample.is_prose() {
        return Likeness::Unlike;
    }
    // `Howard, Moe` may be a name.
    if sample.mostly_both_sides(|side| Case::of(side) == Case::Capital) {
        return Likeness::Possible;
    }
    Likeness::Likely
}

/// `Animals:` above `fox: zorro`.
fn is_section_title(divider: &ListDivider, record: &ListRecord) -> bool {
    divider.mark() == ":" && record.cells.len() == 2 && record.filled_count() == 1
}

fn header_names_both_sides(columns: &ListColumns) -> bool {
    let Some(header) = &columns.header else {
        return false;
    };
    let BySide { word, translation } = columns.sides;
    [word, translation].into_iter().all(|column| {
        HeadingKind::of(header.cell(column)).is_some_and(|kind| kind != HeadingKind::Note)
    })
}

/// The first rows that would be read as pairs.
struct PairSample<'a> {
    rows: Vec<&'a ListRecord>,
    sides: BySide<usize>,
}

impl PairSample<'_> {
    /// Whether three in four rows pass a test of their word and translation.
    fn mostly(&self, test: impl Fn(&str, &str) -> bool) -> bool {
        let passing = self
            .rows
            .iter()
            .filter(|row| test(row.cell(self.sides.word), row.cell(self.sides.translation)))
            .count();
        passing > 0 && passing * 4 >= self.rows.len() * 3
    }

    fn mostly_both_sides(&self, test: fn(&str) -> bool) -> bool {
        self.mostly(|word, translation| test(word) && test(translation))
    }

    /// Two columns in different languages are a list, whatever else stands beside them.
    fn has_two_languages(&self) -> bool {
        const FEWEST_ROWS: usize = 3;
        const MOST_ROWS: usize = 24;
        if self.rows.len() < FEWEST_ROWS || !self.mostly_both_sides(is_wording) {
            return false;
        }
        if self.is_repetitive() {
            return false;
        }
        let pairs = self.rows.iter().take(MOST_ROWS).map(|row| Pair {
            word: Side::plain(row.cell(self.sides.word).to_owned()),
            translation: Side::plain(row.cell(self.sides.translation).to_owned()),
        });
        let BySide { word, translation } = starter::guess_languages(&pairs.collect::<Vec<_>>());
        word.is_some() && translation.is_some() && word != translation
    }

    /// As a table of results or of marks is, where a list gives most words once.
    fn is_repetitive(&self) -> bool {
        let words: HashSet<&str> = self
            .rows
            .iter()
            .map(|row| row.cell(self.sides.word))
            .collect();
        words.len() * 2 <= self.rows.len()
    }

    fn has_scores(&self) -> bool {
        let mut later_cells = self.rows.iter().flat_map(|row| row.cells.iter().skip(2));
        later_cells.any(|cell| cell.parse::<f64>().is_ok())
    }

    fn is_prose(&self) -> bool {
        let sentences = self.rows.iter().filter(|row| ends_a_sentence(row));
        sentences.count() * 4 > self.rows.len() || !self.mostly_both_sides(is_short_phrase)
    }
}

fn ends_a_sentence(record: &ListRecord) -> bool {
    let last = record.cells.last();
    last.is_some_and(|cell| cell.ends_with(is_sentence_mark))
}

fn is_short_phrase(text: &str) -> bool {
    const MOST_WORDS: usize = 4;
    text.split_whitespace().count() <= MOST_WORDS
}
