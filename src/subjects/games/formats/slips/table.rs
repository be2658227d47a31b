//! A table of results. It has a game a row or, as `export game` writes it, a seat a row with a
//! column that says which game.

use super::columns::SlipColumns;
use crate::base::dates::{self, DayOrder};
use crate::base::error::{Error, Notices, Result};
use crate::base::{interrupt, names};
use crate::files::{Likeness, Row, Separator, Source};
use crate::subjects::games::model::game::{Game, Seat};
use crate::subjects::games::model::settings::{GameKind, GameOrigin, parse_variant};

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
    let all_fit = top[first..].iter().all(|row| columns.seats_in(row).is_ok());
    Some(SlipLayout {
        separator,
        columns,
        first_line: top[first].line,
        likeness: if all_fit {
            Likeness::Likely
        } else {
            Likeness::Possible
        },
    })
}

/// Each game with its line.
pub fn read(source: &Source, notices: &mut Notices) -> Result<Vec<(usize, Game)>> {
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
    let day_order = DayOrder::of(rows.iter().filter_map(|row| Some(row.get(columns.date?))));
    let mut games = Vec::new();
    for rows_of_game in rows.chunk_by(|row, next| are_of_one_game(row, next, columns)) {
        interrupt::check()?;
        let line = rows_of_game[0].line;
        match read_game(rows_of_game, columns, day_order) {
            Ok(Some(game)) => games.push((line, game)),
            Ok(None) => notices.note(format!(
                "{file}, line {line}: no finished game is there, so it is left out"
            )),
            Err(error) => return Err(error.in_file(file).at_line(line)),
        }
    }
    Ok(games)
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

fn filled_cell(row: &Row, column: Option<usize>) -> Option<String> {
    Some(names::tidy(row.get(column?))).filter(|cell| !cell.is_empty())
}

fn are_of_one_game(row: &Row, next: &Row, columns: &SlipColumns) -> bool {
    columns.has_a_seat_a_row() && filled_cell(row, columns.game) == filled_cell(next, columns.game)
}

/// There is none if the rows name nobody, or say that the game is not over.
fn read_game(rows: &[Row], columns: &SlipColumns, day_order: DayOrder) -> Result<Option<Game>> {
    let mut seats: Vec<Seat> = Vec::new();
    for row in rows {
        let more = columns.seats_in(row);
        seats.extend(more.map_err(|error| error.at_line(row.line))?);
    }
    let first = &rows[0];
    if seats.is_empty() || is_unfinished(first, columns) {
        return Ok(None);
    }

    let kind = match filled_cell(first, columns.kind) {
        Some(kind) => parse_variant(&kind)?,
        None => GameKind::Board,
    };
    let played_on = match filled_cell(first, columns.date) {
        Some(date) => Some(dates::moment(&date, day_order)?.date.to_string()),
        None => None,
    };
    Ok(Some(Game {
        played_on,
        event: filled_cell(first, columns.event),
        ..Game::new(kind, GameOrigin::Slip, seats)?
    }))
}

fn is_unfinished(row: &Row, columns: &SlipColumns) -> bool {
    let Some(finished) = filled_cell(row, columns.finished) else {
        return false;
    };
    ["0", "false", "no"].contains(&finished.to_lowercase().as_str())
}
