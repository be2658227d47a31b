//! Files as people make them, each read rightly or refused.

mod dressed;
mod dressing;
mod odd_columns;
mod odd_sheets;
mod systems;
mod tables;
mod typed;

use super::layout::Instruction;
use super::{ReadingGuide, Sheet, read};
use crate::base::error::Result;
use crate::files::{BadLines, Source};
use crate::subjects::grades::model::HUNDRED;

/// With its summary and doubts among its notices. Each instruction is written as at the prompt.
fn sheet_told(text: &str, told: &[&str]) -> Result<Sheet> {
    let guide = ReadingGuide {
        told: told
            .iter()
            .map(|it| it.parse::<Instruction>().unwrap())
            .collect(),
        ..ReadingGuide::default()
    };
    let source = Source::from_bytes("class.txt", text);
    let (mut sheet, form) = read(&source, &guide, &mut BadLines::default())?;
    form.account_for(&mut sheet);
    Ok(sheet)
}

fn sheet(text: &str) -> Result<Sheet> {
    sheet_told(text, &[])
}

/// `Moe 50 90; Larry 80`.
fn scores_in(sheet: &Sheet) -> String {
    let mut rows = Vec::new();
    for (person, listed) in sheet.people.iter().enumerate() {
        let mut row = listed.person.name.clone();
        for entry in sheet.row(person) {
            row += &format!(" {}", entry.given(HUNDRED));
        }
        rows.push(row);
    }
    rows.join("; ")
}

#[track_caller]
fn read_well(text: &str) -> Sheet {
    match sheet(text) {
        Ok(sheet) => sheet,
        Err(error) => panic!("{text:?} was refused: {error}"),
    }
}

#[track_caller]
fn scores(text: &str) -> String {
    scores_in(&read_well(text))
}

/// `Quiz 20; Lab ?`.
#[track_caller]
fn points(text: &str) -> String {
    let mut all = Vec::new();
    for column in read_well(text).columns {
        match column.points.or(column.estimate) {
            Some(points) => all.push(format!("{} {points}", column.title)),
            None => all.push(format!("{} ?", column.title)),
        }
    }
    all.join("; ")
}

#[track_caller]
fn assert_warns(text: &str, words: &str) {
    let warnings = read_well(text).warnings;
    assert!(
        warnings.iter().any(|it| it.contains(words)),
        "{text:?} gave {warnings:?}"
    );
}
