//! Reading a whole list. A line that does not divide is an error, unless it stands apart as a
//! heading does.

use std::ops::ControlFlow;

use super::columns::{ListColumns, is_number};
use super::divider::{ListDivider, MOST_TOP_RECORDS};
use super::guess::guess_divider;
use super::record::ListRecord;
use super::sheet;
use crate::base::error::{Error, Result};
use crate::files::Source;
use crate::subjects::dict::formats::html::without_any_markup;
use crate::subjects::dict::formats::intake::{Intake, Omission, excerpt};
use crate::subjects::dict::formats::options::ReadOptions;

pub fn read(intake: &mut Intake<'_>, options: &ReadOptions<'_>) -> Result<()> {
    let mut divider = choose_divider(intake.source, options)?;
    if let Some(line) = divider.find_stray_quote(intake.source) {
        let stray = "took a quotation mark here for text, as it would join several pairs into one";
        intake.notices.warn(intake.source.fault(line, stray));
        divider = divider.keeping_to_lines();
    }
    let top = divider.top_records(intake.source);
    let are_columns_named = options.columns.is_some();
    if !are_columns_named && top.first().is_some_and(sheet::is_header) {
        return sheet::read(intake, &divider.keeping_numbers());
    }

    let columns = ListColumns::of(&top, options.columns);
    if !are_columns_named && columns.are_in_doubt() {
        if runs_across_the_page(&columns, &top) {
            return Err(Error::new("its words seem to run across the page")
                .hint("write a pair a line, or name the two columns with --sides"));
        }
        say_which_columns(intake, &columns);
    }
    check_sides(intake, &columns, &top[columns.preamble_length..])?;
    intake.collection.languages = columns.languages;
    read_records(intake, &divider, &columns)
}

/// Refuses a side that is empty in every row, and warns of one that is all numbers.
fn check_sides(intake: &mut Intake<'_>, columns: &ListColumns, rows: &[ListRecord]) -> Result<()> {
    let rows: Vec<&ListRecord> = rows.iter().filter(|row| row.cells.len() > 1).collect();
    let sides = [
        ("words", columns.sides.word),
        ("translations", columns.sides.translation),
    ];
    for (what, column) in sides {
        let cells = rows.iter().map(|row| row.cell(column));
        let named = format!("column {}, which was taken for the {what},", column + 1);
        // A long list may be filled in only further down.
        let is_whole_list = !rows.is_empty() && rows.len() < MOST_TOP_RECORDS / 2;
        if is_whole_list && cells.clone().all(str::is_empty) {
            return Err(Error::new(format!("{named} is empty")).hint(remedy_for_empty_side(&rows)));
        }
        if rows.len() > 1 && cells.clone().all(is_number) {
            let file = intake.source.name();
            intake
                .notices
                .warn(format!("{file}: {named} holds only numbers"));
        }
    }
    Ok(())
}

fn remedy_for_empty_side(rows: &[&ListRecord]) -> String {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut filled =
        (1..=width).filter(|column| rows.iter().any(|row| !row.cell(column - 1).is_empty()));
    match (filled.next(), filled.next()) {
        (Some(first), Some(second)) => {
            format!("--sides {first},{second} takes the first two that are filled")
        }
        _ => "fill it in, and import the file again".into(),
    }
}

fn choose_divider(source: &Source, options: &ReadOptions<'_>) -> Result<ListDivider> {
    if let Some(mark) = options.between_sides {
        return Ok(ListDivider::new(
            source.head()?,
            mark,
            options.between_cards,
        ));
    }
    guess_divider(source, options.between_cards)?.ok_or_else(|| {
        Error::new("its lines do not divide into a word and a translation")
            .hint("write a pair a line, such as fox = zorro, or name the divider with --between")
            .hint("for a word and its translation on alternate lines, add --layout alternating")
            .hint("for translations in a second file, add --with FILE")
    })
}

/// One or two long rows with no header: all the words, perhaps above all their translations.
fn runs_across_the_page(columns: &ListColumns, top: &[ListRecord]) -> bool {
    const MOST_CELLS_IN_A_PAIR: usize = 4;
    let rows = &top[columns.preamble_length..];
    if columns.header.is_some() || rows.len() > 2 {
        return false;
    }
    rows.iter()
        .all(|row| row.filled_count() > MOST_CELLS_IN_A_PAIR)
}

fn say_which_columns(intake: &mut Intake<'_>, columns: &ListColumns) {
    let file = intake.source.name();
    let word = columns.sides.word + 1;
    let translation = columns.sides.translation + 1;
    intake.notices.note(format!(
        "{file}: took column {word} for the words, {translation} for the translations \
         and the rest for notes; --sides chooses others"
    ));
}

fn read_records(
    intake: &mut Intake<'_>,
    divider: &ListDivider,
    columns: &ListColumns,
) -> Result<()> {
    let mut record_count = 0;
    let mut previous_line = 0;
    divider.each_record(intake.source, |record| {
        let follows_a_blank = record.line > previous_line + 1;
        previous_line = record.line;
        if divider.is_comment(&record) {
            if record.filled_count() > 1 && record.cell(0).starts_with('#') {
                intake.pass_over(Omission::Comment, record.line, record.cell(0));
            }
            return Ok(ControlFlow::Continue(()));
        }
        record_count += 1;

        let is_in_preamble = record_count <= columns.preamble_length;
        let is_undivided = record.cells.len() == 1;
        let is_section_heading = is_undivided && (follows_a_blank || record.cell(0).ends_with(':'));
        if is_the_header(columns, &record) {
            // It may come again, where files were joined.
        } else if is_in_preamble || is_section_heading {
            let text = record.cells.join(" ");
            intake.pass_over(Omission::Heading, record.line, text.trim());
        } else if is_undivided {
            intake.sift::<()>(Err(lacks_divider(divider, &record)), record.line)?;
        } else {
            let added = add_row(intake, columns, &record);
            intake.sift(added, record.line)?;
        }
        Ok(ControlFlow::Continue(()))
    })
}

fn is_the_header(columns: &ListColumns, record: &ListRecord) -> bool {
    let header = columns.header.as_ref();
    header.is_some_and(|header| header.cells == record.cells)
}

fn lacks_divider(divider: &ListDivider, record: &ListRecord) -> Error {
    let text = excerpt(record.cell(0));
    let name = divider.name();
    let cause = format!("\"{text}\" has no {name} between a word and its translation");
    Error::new(cause).at_line(record.line).hint(
        "divide every line in the same way, with = or a tab if there are phrases; \
         # starts a comment",
    )
}

/// Where lists stand side by side, a row has a word of each.
fn add_row(intake: &mut Intake<'_>, columns: &ListColumns, row: &ListRecord) -> Result<()> {
    add_word(intake, columns, row)?;
    let Some(step) = columns.repeat_length else {
        return Ok(());
    };
    for start in (step..row.cells.len()).step_by(step) {
        let shifted = ListRecord {
            line: row.line,
            cells: row.cells[start..].to_vec(),
        };
        add_word(intake, columns, &shifted)?;
    }
    Ok(())
}

fn add_word(intake: &mut Intake<'_>, columns: &ListColumns, record: &ListRecord) -> Result<()> {
    let word = record.cell(columns.sides.word);
    let cells = columns.translation_cells(record);
    let translations = cells.translations();
    if word.is_empty() && translations.is_empty() {
        return Ok(());
    }
    let word = without_any_markup(word, " ");
    let translations = without_any_markup(&translations, "; ");
    intake.add_typed_with_note(record.line, &word, &translations, &cells.notes())
}
