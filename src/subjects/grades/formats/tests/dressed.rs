//! However a gradebook is dressed, it gives its own scores, or a refusal that names the cause.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::dressing::{Cell, Dressed, dressed_gradebook};
use super::sheet;
use crate::base::seeded;
use crate::files::{BadLines, Ledger, Likeness, Reading, Source};
use crate::subjects::grades::formats::{ReadingGuide, Sheet, likeness, read};
use crate::subjects::grades::model::HUNDRED;

/// By student and title.
type Scores = BTreeMap<(String, String), String>;

fn expected_scores(dressed: &Dressed) -> Scores {
    let book = &dressed.book;
    let mut scores = Scores::new();
    for ((first, last), row) in book.students.iter().zip(&book.cells) {
        for (title, &cell) in book.titles.iter().zip(row) {
            let score = match cell {
                Cell::Number(number) => number.to_string(),
                Cell::Mark("EX") => "excused".to_owned(),
                Cell::Blank | Cell::Mark("#N/A") => continue,
                Cell::Mark(mark) => mark.to_owned(),
            };
            scores.insert((format!("{first} {last}"), title.to_string()), score);
        }
    }
    scores
}

fn scores_read(sheet: &Sheet) -> Scores {
    let mut scores = Scores::new();
    for entry in &sheet.entries {
        let student = sheet.people[entry.cell().person].person.name.clone();
        let title = sheet.columns[entry.cell().column].title.clone();
        scores.insert((student, title), entry.given(HUNDRED).to_string());
    }
    scores
}

#[track_caller]
fn assert_is_read_rightly(sheet: &Sheet, dressed: &Dressed) {
    let book = &dressed.book;
    let context = format!(
        "\n{}\n{:#?}\n{:#?}",
        dressed.text(),
        sheet.notes,
        sheet.warnings
    );
    assert!(
        scores_read(sheet) == expected_scores(dressed),
        "scores of{context}"
    );
    assert_eq!(
        sheet.people.len(),
        book.students.len(),
        "students of{context}"
    );

    let points: Vec<Option<f64>> = sheet
        .columns
        .iter()
        .map(|it| Some(it.points?.to_f64()))
        .collect();
    let given: Vec<Option<f64>> = book
        .points
        .iter()
        .map(|&it| dressed.gives_points.then_some(it))
        .collect();
    assert_eq!(points, given, "points of{context}");
    let ids = sheet
        .people
        .iter()
        .map(|listed| listed.person.school_id.clone());
    assert_eq!(
        ids.collect::<Option<Vec<String>>>(),
        dressed.ids,
        "ids of{context}"
    );
}

/// With numbers in number cells, but for ids that start with a zero.
fn as_workbook(dressed: &Dressed) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, cells) in (0..).zip(&dressed.rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell.replace(',', ".").parse::<f64>() {
                Ok(number) if !cell.starts_with('0') => sheet.write(row, column, number),
                _ => sheet.write(row, column, cell),
            }
            .unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

proptest! {
    #![proptest_config(seeded::cases(400))]

    #[test]
    fn a_dressed_gradebook_is_recognised_and_gives_its_own_scores(seed: u64) {
        let dressed = dressed_gradebook(seed);
        let text = dressed.text();
        match sheet(&text) {
            Ok(sheet) => assert_is_read_rightly(&sheet, &dressed),
            Err(error) => panic!("{error}\n{text}"),
        }
        let likeness = likeness(&Source::from_bytes("class.csv", &text)).unwrap();
        prop_assert!(likeness >= Likeness::Likely, "{}", text);
    }
}

proptest! {
    #![proptest_config(seeded::cases(60))]

    #[test]
    fn a_slip_in_a_dressed_gradebook_is_refused_by_name_or_costs_only_its_own_cell(seed: u64) {
        let mut dressed = dressed_gradebook(seed);
        let (row, column) = dressed.some_score;
        dressed.rows[row][column] = "8o".into();
        let error = sheet(&dressed.text()).unwrap_err();
        prop_assert_eq!(error.line(), Some(row + 1));
        prop_assert!(error.cause().contains("8o"));
        prop_assert!(error.hints().iter().any(|hint| hint.contains("--skip-bad")));

        let source = Source::from_bytes("class.csv", dressed.text());
        let (sheet, _) = read(&source, &ReadingGuide::default(), &mut BadLines::skipped()).unwrap();
        dressed.book.cells[0][0] = Cell::Blank;
        let read = scores_read(&sheet);
        for (place, score) in expected_scores(&dressed) {
            prop_assert_eq!(read.get(&place), Some(&score), "{}", dressed.text());
        }
    }

    #[test]
    fn a_dressed_gradebook_reads_the_same_from_a_workbook(seed: u64) {
        let dressed = dressed_gradebook(seed);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), as_workbook(&dressed)).unwrap();
        let source = Source::open(file.path(), &Reading::default(), &Ledger::unguarded()).unwrap();
        let (sheet, _) = read(&source, &ReadingGuide::default(), &mut BadLines::default()).unwrap();
        assert_is_read_rightly(&sheet, &dressed);
    }
}
