//! `--assignment`: the user's word on which assignment a column is.

use super::assignment_index::AssignmentIndex;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::grades::formats::Sheet;
use crate::subjects::grades::wording::some_of;

/// For each column.
pub(super) struct ColumnMatches {
    /// The index of its assignment, unless it needs a new one.
    pub found: Vec<Option<usize>>,
    /// The title for a new assignment.
    pub titles: Vec<String>,
}

/// Matches first the columns that the directions name, and then the others.
pub(super) fn match_columns(
    index: &AssignmentIndex,
    sheet: &Sheet,
    directions: &[String],
) -> Result<ColumnMatches> {
    let mut titles: Vec<String> = sheet
        .columns
        .iter()
        .map(|column| column.title.clone())
        .collect();
    let mut directed = vec![None; sheet.columns.len()];
    for direction in directions {
        let (column, title) = read_direction(index, sheet, &directed, direction)?;
        titles[column] = names::given("assignment", title)?;

        // A later direction for the same column takes the place of an earlier one.
        directed[column] = None;
        let assignment = index.position_of(title)?;
        if assignment.is_some() && directed.contains(&assignment) {
            return Err(Error::new(format!("two columns cannot both be {title}")));
        }
        directed[column] = assignment;
    }

    let mut found = index.complete_matches(sheet, directed.clone());
    for (position, column) in sheet.columns.iter().enumerate() {
        // A column that was given a new title is a new assignment, whatever its own title matches.
        if directed[position].is_none() && titles[position] != column.title {
            found[position] = None;
        }
    }
    Ok(ColumnMatches { found, titles })
}

/// The column that a direction is about, and the title that it gives it.
fn read_direction<'a>(
    index: &AssignmentIndex,
    sheet: &Sheet,
    directed: &[Option<usize>],
    direction: &'a str,
) -> Result<(usize, &'a str)> {
    // Either title may itself hold an equals sign.
    for (sign, _) in direction.match_indices('=') {
        let theirs = names::key(&direction[..sign]);
        let column = sheet
            .columns
            .iter()
            .position(|column| names::key(&column.title) == theirs);
        if let Some(column) = column {
            return Ok((column, &direction[sign + 1..]));
        }
    }
    if sheet.columns.len() == 1 {
        return Ok((0, direction));
    }

    let found = index.complete_matches(sheet, directed.to_vec());
    let unmatched: Vec<usize> = (0..found.len())
        .filter(|&column| found[column].is_none())
        .collect();
    if let [only] = unmatched[..]
        && !direction.contains('=')
    {
        return Ok((only, direction));
    }
    let titles: Vec<&String> = sheet.columns.iter().map(|column| &column.title).collect();
    let cause = format!(
        "it is not clear which of its columns --assignment means: it has {}",
        some_of(&titles)
    );
    Err(Error::new(cause).hint("write --assignment \"THEIR TITLE=OUR TITLE\""))
}
