//! What calamine doesn't tell of an ods workbook: how far its repeats will grow, and which cells are percents.

use std::collections::HashSet;

use crate::base::error::Result;
use crate::base::limits;

/// The row and column of each percent cell.
pub(super) type Percents = HashSet<(usize, usize)>;

fn repeats(element: &str, attribute: &str) -> usize {
    let given = || {
        element
            .split_once(attribute)?
            .1
            .get(1..)?
            .split(['"', '\''])
            .next()?
            .parse()
            .ok()
    };
    given().unwrap_or(1)
}

/// The percents of each sheet in `content.xml`. A cell or a row may say that it repeats, and calamine makes every copy,
/// so the limits are checked here first.
pub(super) fn survey(content: &str) -> Result<Vec<Percents>> {
    let (mut sheets, mut bytes) = (Vec::<Percents>::new(), 0_usize);
    let (mut rows, mut column, mut width, mut last_cell) = (0_usize..0, 0_usize, 0, 0);
    for element in content.split('<') {
        let (tag, text) = element.split_once('>').unwrap_or((element, ""));
        bytes = bytes.saturating_add(text.len().saturating_mul(last_cell));
        match tag.split([' ', '\n', '\t', '/']).next().unwrap_or_default() {
            "table:table" => {
                sheets.push(Percents::new());
                (rows, width) = (0..0, 0);
            }
            "table:table-row" => {
                (rows, column) = (
                    rows.end
                        ..rows
                            .end
                            .saturating_add(repeats(tag, "number-rows-repeated=")),
                    0,
                );
                last_cell = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let columns =
                    column..column.saturating_add(repeats(tag, "number-columns-repeated="));
                (column, last_cell) = (columns.end, 0);
                if tag.contains("value") {
                    (width, last_cell) =
                        (width.max(column), rows.len().saturating_mul(columns.len()));
                    bytes = bytes.saturating_add(tag.len().saturating_mul(last_cell));
                    limits::WORKBOOK_CELLS.check(rows.end.saturating_mul(width))?;
                    limits::UNPACKED_WORKBOOK.check(bytes)?;
                }
                if let Some(sheet) = sheets
                    .last_mut()
                    .filter(|_| last_cell > 0 && tag.contains("percentage"))
                {
                    sheet.extend(
                        rows.clone()
                            .flat_map(|row| columns.clone().map(move |column| (row, column))),
                    );
                }
            }
            _ => {}
        }
    }
    limits::UNPACKED_WORKBOOK.check(bytes)?;
    Ok(sheets)
}
