//! Working out which form a file is in, and handing it to that reader.

use foldhash::HashSet;

use super::file_form::FileForm;
use super::find_table::{as_headless_table, lay_out};
use super::layout::{Instruction, LayoutMemory};
use super::sheet::Sheet;
use super::{literal, typed};
use crate::base::error::{Error, ErrorKind, Result};
use crate::files::{BadLines, Source};
use crate::subjects::grades::rules::Marks;

/// What the user has said about a file, and what is known of the course that it is for.
#[derive(Debug, Clone, Default)]
pub struct ReadingGuide {
    pub told: Vec<Instruction>,
    pub memory: LayoutMemory,
    pub marks: Marks,
    /// The keys of the titles of the course's assignments.
    pub titles: HashSet<String>,
}

pub fn read(
    source: &Source,
    guide: &ReadingGuide,
    bad: &mut BadLines,
) -> Result<(Sheet, FileForm)> {
    read_any_form(source, guide, bad).map_err(|error| error.in_file(source.name()))
}

fn read_any_form(
    source: &Source,
    guide: &ReadingGuide,
    bad: &mut BadLines,
) -> Result<(Sheet, FileForm)> {
    if source.head()?.trim().is_empty() && source.text()?.trim().is_empty() {
        return Ok((Sheet::default(), FileForm::Empty));
    }
    if let Some(table) = lay_out(source, guide)? {
        let sheet = table.read(&guide.marks, bad)?;
        // Typed lines can be written back, so a lined-up table is taken for them if they say the same.
        if table.separator.is_none()
            && guide.told.is_empty()
            && let Ok((lines, typed)) =
                typed::read(source, &[], &guide.marks, &mut BadLines::default())
            && lines.fingerprint() == sheet.fingerprint()
        {
            return Ok((lines, FileForm::Typed(typed)));
        }
        return Ok((sheet, FileForm::Table(Box::new(table))));
    }
    let skipped = lines_to_skip(&guide.told)?;
    if literal::is_one(source.head()?) && skipped.is_empty() {
        return Ok((literal::read(source, &guide.marks, bad)?, FileForm::Literal));
    }

    // Nothing is skipped as bad until neither reading can take the whole file.
    let as_lines = |bad: &mut BadLines| {
        let (sheet, typed) = typed::read(source, &skipped, &guide.marks, bad)?;
        Ok((sheet, FileForm::Typed(typed)))
    };
    if let Ok(whole) = as_lines(&mut BadLines::default()) {
        return Ok(whole);
    }
    if let Some(table) = as_headless_table(source, guide, usize::MAX)
        && let Ok(sheet) = table.read(&guide.marks, &mut BadLines::default())
    {
        return Ok((sheet, FileForm::Table(Box::new(table))));
    }
    let has_columns = source.separator()?.is_some();
    as_lines(bad).map_err(|error| with_flags_for_lines(error, has_columns))
}

/// A file with no columns can be told nothing else.
fn lines_to_skip(told: &[Instruction]) -> Result<Vec<usize>> {
    let mut numbers = Vec::new();
    for instruction in told {
        let Instruction::SkipRow(number) = *instruction else {
            let cause = format!("it is not a table, so `{instruction}` has nothing to go by");
            return Err(Error::new(cause).hint("divide its columns with commas or tabs"));
        };
        numbers.push(number);
    }
    Ok(numbers)
}

fn with_flags_for_lines(error: Error, has_columns: bool) -> Error {
    match error.line() {
        _ if error.kind() != ErrorKind::Refused => error,
        _ if has_columns => error.hint(
            "to read it as a table, give --header-row N (0 for none) and --column A=name and so on",
        ),
        Some(line) => error.hint(format!("`--skip-row {line}` passes over the line")),
        None => error,
    }
}
