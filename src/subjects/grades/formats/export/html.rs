//! Reports to print and hand out: a page for each student, in one file that needs no other.

use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::base::error::Result;
use crate::base::{clock, interrupt};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::explain::{ExplainedScore, explain};
use crate::subjects::grades::model::{Person, StudentRecord};
use crate::subjects::grades::rules::traps;
use crate::subjects::grades::syllabus;
use crate::subjects::grades::wording::some_titles;

/// More assignments than these are set smaller, and then in two tables, to stay on the page.
const MOST_AT_FULL_SIZE: usize = 25;
const MOST_IN_ONE_TABLE: usize = 45;

/// Each heading, with the class of the cells under it.
const COLUMNS: [(&str, Option<&str>); 6] = [
    ("Assignment", None),
    ("Category", None),
    ("Score", Some("number")),
    ("Out of", Some("number")),
    ("Counts", Some("number")),
    ("Note", None),
];

struct ScoreRow {
    cells: [String; COLUMNS.len()],
    class: Option<&'static str>,
}

/// The outermost tags are written apart, so that only one page at a time is held in memory.
pub fn write(books: &[Book], out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{}\n<html lang=\"en\">", DOCTYPE.into_string())?;
    let titles: Vec<String> = books.iter().map(Book::title).collect();
    writeln!(out, "{}\n<body>", head(&titles.join("; ")).into_string())?;
    for book in books {
        for record in &book.records {
            interrupt::check()?;
            writeln!(out, "{}", page(book, record).into_string())?;
        }
    }
    Ok(writeln!(out, "</body>\n</html>")?)
}

fn head(title: &str) -> Markup {
    html! {
        head {
            "\n" meta charset="utf-8";
            "\n" meta name="viewport" content="width=device-width";
            "\n" title { (title) }
            "\n" style { "\n" (PreEscaped(include_str!("report.css"))) }
            "\n"
        }
    }
}

fn page(book: &Book, record: &StudentRecord) -> Markup {
    let person = &record.student.person;
    let explanation = explain(book, record);
    let rows = score_rows(book, record, &explanation.scores);
    let (size, rows_per_table) = match rows.len() {
        count if count <= MOST_AT_FULL_SIZE => ("short", MOST_IN_ONE_TABLE),
        count if count <= MOST_IN_ONE_TABLE => ("long", MOST_IN_ONE_TABLE),
        count => ("longer", count.div_ceil(2)),
    };
    let unweighted = traps::outside_weights(&book.policy);

    html! {
        section class=(size) {
            "\n" header { h1 { (person.name) } p { (subtitle(book, person)) } }
            "\n" div.tables {
                @for rows in rows.chunks(rows_per_table) { "\n" (table(rows)) }
                "\n"
            }
            "\n" ul.workings { @for line in &explanation.workings { li { (line) } } }
            "\n" ul.verdict { @for line in &explanation.verdict { li { (line) } } }
            @if !unweighted.is_empty() {
                "\n" p.warning {
                    "Warning: this grade leaves out work in no weighted category: "
                    (some_titles(unweighted)) "."
                }
            }
            "\n"
        }
    }
}

fn subtitle(book: &Book, person: &Person) -> String {
    let today = clock::today().to_string();
    let title = book.title();
    let facts = [
        Some(title.as_str()),
        person.section.as_deref(),
        person.school_id.as_deref(),
        Some(&today),
    ];
    let known: Vec<&str> = facts.into_iter().flatten().collect();
    known.join(" · ")
}

fn score_rows(book: &Book, record: &StudentRecord, explained: &[ExplainedScore]) -> Vec<ScoreRow> {
    let mut rows = Vec::new();
    let labels = syllabus::labels(&book.policy.calendar, &book.policy.assignments);
    for explained in explained {
        let index = explained.index;
        let assignment = &book.policy.assignments[index];
        let category = book.policy.category_name(assignment).unwrap_or_default();
        let given = record.work[index].given();
        let adjusted = if explained.adjusted == given.score && given.mark.is_none() {
            String::new()
        } else {
            explained.adjusted.to_string()
        };
        rows.push(ScoreRow {
            cells: [
                labels[index].clone(),
                category.to_owned(),
                given.to_string(),
                assignment.points.to_string(),
                adjusted,
                explained.note_with(record.comment(index)),
            ],
            class: if explained.dropped_now {
                Some("dropped")
            } else {
                None
            },
        });
    }
    rows
}

/// A column with nothing in it is left out.
fn table(rows: &[ScoreRow]) -> Markup {
    let mut shown: Vec<_> = COLUMNS.into_iter().enumerate().collect();
    shown.retain(|&(column, _)| rows.iter().any(|row| !row.cells[column].is_empty()));

    html! {
        div {
            table {
                "\n" tr {
                    @for (_, (heading, class)) in &shown { th class=[class] { (heading) } }
                }
                @for row in rows {
                    "\n" tr class=[row.class] {
                        @for &(column, (_, class)) in &shown {
                            td class=[class] { (row.cells[column]) }
                        }
                    }
                }
                "\n"
            }
        }
    }
}
