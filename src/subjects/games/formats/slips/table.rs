//! A table of results. It has a game a row or, as `export game` writes it, a seat a row with a
//! column that says which game.

use chrono::NaiveDate;

use super::columns::SlipColumns;
use super::dating;
use super::repeats::drop_repeats;
use super::rows::{SheetReader, filled_cell, seats_in};
use super::sheet::ResultsSheet;
use crate::base::dates::DayOrder;
use crate::base::error::{Error, Notices, Result};
use crate::base::interrupt;
use crate::files::{BadLines, Likeness, Row, Separator, Source};

/// How far down the headings may be, under a title.
const TOP_ROWS: usize = 20;

struct SlipLayout {
    separator: Separator,
    columns: SlipColumns,
    /// Where the results start.
    first_line: usize,
    /// How sure we are that this is a table of results.
    likeness: Likeness,
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    match find_layout(source)? {
        Some(layout) => Ok(layout.likeness),
        None => Ok(Likeness::Unlike),
    }
}

fn find_layout(source: &Source) -> Result<Option<SlipLayout>> {
    let Some(separator) = source.separator()? else {
        return Ok(None);
    };
    let top = source.first_rows(separator, TOP_ROWS)?;
    for row in &top {
        if let Some(columns) = SlipColumns::from_headings(row) {
            return Ok(Some(SlipLayout {
                separator,
                columns,
                first_line: row.line + 1,
                likeness: Likeness::Certain,
            }));
        }
    }
    Ok(layout_without_headings(&top, separator))
}

fn layout_without_headings(top: &[Row], separator: Separator) -> Option<SlipLayout> {
    let first = top.iter().position(|row| row.filled_width() > 1)?;
    let columns = SlipColumns::from_contents(&top[first])?;
    let all_fit = top[first..]
        .iter()
        .all(|row| seats_in(row, &columns).is_ok());
    let has_names = top[first]
        .cells()
        .any(|it| it.contains(char::is_alphabetic));
    let likeness = match (has_names, all_fit) {
        (false, _) => Likeness::Unlike,
        (true, false) => Likeness::Possible,
        (true, true) => Likeness::Likely,
    };
    Some(SlipLayout {
        separator,
        columns,
        first_line: top[first].line,
        likeness,
    })
}

/// `given_date` is the user's, which settles how to read a time stamp such as `8/7/2026`.
pub fn read(
    source: &Source,
    given_date: Option<NaiveDate>,
    bad: &mut BadLines,
    notices: &mut Notices,
) -> Result<ResultsSheet> {
    let file = source.name();
    let Some(layout) = find_layout(source)? else {
        let hint = "results have headings like `date,event,player 1,score 1,player 2,score 2`";
        let error = Error::new("it is neither a GCG record nor a table of results");
        return Err(error.in_file(file).hint(hint));
    };
    let rows = result_rows(source, &layout, notices)?;
    if rows.is_empty() {
        return Err(Error::new("it has headings but no results").in_file(file));
    }

    let columns = &layout.columns;
    let stamps: Vec<&str> = rows
        .iter()
        .filter(|row| filled_cell(row, columns.date).is_none())
        .filter_map(|row| Some(row.get(columns.stamp?)))
        .filter(|stamp| !stamp.is_empty())
        .collect();
    let mut reader = SheetReader {
        columns,
        date_order: DayOrder::of(rows.iter().filter_map(|row| Some(row.get(columns.date?)))),
        stamp_order: dating::order_of_stamps(&stamps, given_date, file, notices),
        sheet: ResultsSheet::default(),
        remarks: Vec::new(),
    };
    let mut has_a_good_row = false;
    for rows_of_game in rows.chunk_by(|row, next| are_of_one_game(row, next, columns)) {
        interrupt::check()?;
        let outcome = reader.take(rows_of_game);
        has_a_good_row |= outcome.is_ok();
        bad.sift(outcome.map_err(|error| error.in_file(file).at_line(rows_of_game[0].line)))?;
    }
    for (line, remark) in reader.remarks {
        notices.note(format!("{file}, line {line}: {remark}"));
    }
    let mut sheet = reader.sheet;
    if !has_a_good_row {
        return Err(Error::new("none of its results can be read").in_file(file));
    }
    drop_repeats(&mut sheet.results, file, bad, notices)?;
    Ok(sheet)
}

/// Leaves out the title, totals, and headings wherever they are repeated.
fn result_rows(source: &Source, layout: &SlipLayout, notices: &mut Notices) -> Result<Vec<Row>> {
    let mut reader = source.rows(layout.separator)?;
    let mut rows = Vec::new();
    while let Some(row) = reader.next_row()? {
        if row.line < layout.first_line {
            continue;
        }
        let label = row.first_filled().trim_end_matches(':').to_lowercase();
        if ["total", "totals", "average"].contains(&label.as_str()) {
            let place = format!("{}, line {}", source.name(), row.line);
            notices.note(format!("{place}: passed over the \"{label}\" row"));
        } else if SlipColumns::from_headings(row).is_none() {
            rows.push(row.clone());
        }
    }
    Ok(rows)
}

fn are_of_one_game(row: &Row, next: &Row, columns: &SlipColumns) -> bool {
    columns.has_a_seat_a_row() && filled_cell(row, columns.game) == filled_cell(next, columns.game)
}
