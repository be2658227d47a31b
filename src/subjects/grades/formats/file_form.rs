//! How a file was laid out, and what an import says of that.

use super::layout::Doubt;
use super::sheet::Sheet;
use super::table::Table;
use super::typed;
use crate::base::names::counted;
use crate::subjects::grades::wording::some_of;

const MOST_DOUBTS_GIVEN: usize = 20;

#[derive(Debug)]
pub enum FileForm {
    /// There is nothing in it yet.
    Empty,
    Typed(typed::Typed),
    Table(Box<Table>),
    Literal,
}

impl FileForm {
    /// Puts at the head of the sheet's notes how it was read, and among its warnings each doubt.
    pub fn account_for(&self, sheet: &mut Sheet) {
        let students = sheet.people.len();
        let summary = match self {
            Self::Empty => Vec::new(),
            Self::Table(table) => {
                let doubts = table.layout.doubts(&table.grid);
                sheet
                    .warnings
                    .extend(doubts.iter().take(MOST_DOUBTS_GIVEN).map(Doubt::warning));
                if doubts.len() > MOST_DOUBTS_GIVEN {
                    let more = counted(doubts.len() - MOST_DOUBTS_GIVEN, "more doubt");
                    sheet.warnings.push(format!(
                        "it raised {more}, which an import at a terminal asks about"
                    ));
                }
                table.layout.summary(&table.grid, students)
            }
            Self::Typed(typed) => vec![summary_of_lines(sheet, typed.arrangement.description())],
            Self::Literal => vec![summary_of_lines(sheet, "a dictionary of names and scores")],
        };
        sheet.notes.splice(..0, summary);
        warn_of_namesakes(sheet);
    }
}

/// Where a whole class has one score each, a name that comes twice is more likely two students'.
fn warn_of_namesakes(sheet: &mut Sheet) {
    const STUDENTS_FOR_EACH_REPEAT: usize = 10;
    if !sheet.is_numbered || sheet.columns.len() != 2 {
        return;
    }
    let mut repeated = Vec::new();
    for (index, listed) in sheet.people.iter().enumerate() {
        if let [first, second] = sheet.row(index)
            && first.line != second.line
        {
            repeated.push(format!(
                "{} on lines {} and {}",
                listed.person.name, first.line, second.line
            ));
        }
    }
    let are_few = repeated.len() * STUDENTS_FOR_EACH_REPEAT <= sheet.people.len();
    if !repeated.is_empty() && are_few {
        sheet.warnings.push(format!(
            "took {} for one student with two scores, though the rest have one; \
             two students who share a name need ids",
            some_of(&repeated)
        ));
    }
}

fn summary_of_lines(sheet: &Sheet, form: &str) -> String {
    let students = counted(sheet.people.len(), "student");
    let titles: Vec<&String> = sheet.columns.iter().map(|column| &column.title).collect();
    match titles.len() {
        0 => format!("{students}, read as {form}"),
        most if sheet.is_numbered => {
            format!(
                "{students} with up to {} each, read as {form}",
                counted(most, "score")
            )
        }
        _ => format!(
            "{students} with scores for {}, read as {form}",
            some_of(&titles)
        ),
    }
}
