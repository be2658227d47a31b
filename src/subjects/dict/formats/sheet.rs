//! Our own table of pairs, as `export dict` writes it. Its cells are taken exactly as they stand, so that a translation
//! with a comma or a bracket in it reads back the same.

use std::ops::ControlFlow;

use super::divider::{Divider, Record};
use super::{Intake, Omission};
use crate::base::error::{Error, Result};
use crate::base::names::tidy;
use crate::subjects::dict::{Pair, Side, Standing};

const COLUMNS: [&str; 8] = [
    "word",
    "translation",
    "word_note",
    "translation_note",
    "word_pinned",
    "translation_pinned",
    "word_weight",
    "translation_weight",
];
const ALWAYS_WRITTEN: usize = 4;

pub(super) fn is_header(record: &Record) -> bool {
    (0..ALWAYS_WRITTEN).all(|column| record.cell(column).eq_ignore_ascii_case(COLUMNS[column]))
}

/// The headings that these pairs need. A row is cut to their number.
pub fn columns(pairs: &[Pair]) -> &'static [&'static str] {
    let any = |test: fn(Standing) -> bool| {
        pairs
            .iter()
            .any(|pair| test(pair.word.standing) || test(pair.translation.standing))
    };
    match (
        any(|standing| standing.weight.is_some()),
        any(|standing| standing.pinned),
    ) {
        (true, _) => &COLUMNS,
        (false, true) => &COLUMNS[..6],
        (false, false) => &COLUMNS[..ALWAYS_WRITTEN],
    }
}

pub fn row(Pair { word, translation }: Pair) -> [String; 8] {
    let standings = [word.standing, translation.standing];
    let [word_pinned, pinned] =
        standings.map(|standing| if standing.pinned { "yes" } else { "" }.to_owned());
    let [word_weight, weight] = standings.map(|standing| {
        standing
            .weight
            .map(|weight| weight.to_string())
            .unwrap_or_default()
    });
    [
        word.text,
        translation.text,
        word.note,
        translation.note,
        word_pinned,
        pinned,
        word_weight,
        weight,
    ]
}

pub(super) fn read(intake: &mut Intake<'_>, divider: &Divider) -> Result<()> {
    let mut places = None;
    divider.each_record(intake.source, |record| {
        if is_header(&record) {
            places = Some(COLUMNS.map(|name| {
                record
                    .cells
                    .iter()
                    .position(|cell| cell.eq_ignore_ascii_case(name))
            }));
        } else if let Some(places) = places {
            let cell = |column: usize| places[column].map_or("", |place| record.cell(place));
            let side = |which: usize| -> Result<Side> {
                let weight = Some(cell(6 + which))
                    .filter(|weight| !weight.is_empty())
                    .map(str::parse)
                    .transpose();
                let weight = weight.map_err(|_| {
                    Error::new("a weight is not a whole number").at_line(record.line)
                })?;
                let pinned = !["", "no", "false", "0"].contains(&&*cell(4 + which).to_lowercase());
                Ok(Side {
                    text: tidy(cell(which)),
                    note: tidy(cell(2 + which)),
                    standing: Standing { pinned, weight },
                })
            };
            match (cell(0), cell(1)) {
                ("", _) => return Err(Error::new("the word is missing").at_line(record.line)),
                (word, "") => intake.pass_over(Omission::NoTranslation, record.line, word),
                _ => intake.collection.add(&[side(0)?], &[side(1)?])?,
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}
