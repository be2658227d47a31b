//! Reports to print and hand out: a page for each student, in one file that needs no other.

use std::io::Write;

use html_escape::encode_text;

use crate::base::error::Result;
use crate::base::{clock, interrupt};
use crate::subjects::grades::book::{Book, Record};
use crate::subjects::grades::explain::{Line, explain};
use crate::subjects::grades::rules::traps;
use crate::subjects::grades::wording::some_of;

/// More assignments than these are set smaller, and then in two columns, to stay on the page.
const MOST_AT_FULL_SIZE: usize = 25;
const MOST_IN_ONE_COLUMN: usize = 45;

pub fn write(book: &Book, out: &mut dyn Write) -> Result<()> {
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">"
    )?;
    writeln!(
        out,
        "<meta name=\"viewport\" content=\"width=device-width\">"
    )?;
    writeln!(out, "<title>{}</title>", encode_text(&book.course.name))?;
    writeln!(
        out,
        "<style>\n{}</style>\n</head>\n<body>",
        include_str!("report.css")
    )?;
    for record in &book.records {
        interrupt::check()?;
        page(book, record, out)?;
    }
    Ok(writeln!(out, "</body>\n</html>")?)
}

fn page(book: &Book, record: &Record, out: &mut dyn Write) -> Result<()> {
    let (person, explanation) = (&record.student.person, explain(book, record));
    let lines: Vec<(usize, &Line)> = explanation.lines.iter().enumerate().collect();
    let (size, per_table) = match lines.len() {
        count if count <= MOST_AT_FULL_SIZE => ("short", MOST_IN_ONE_COLUMN),
        count if count <= MOST_IN_ONE_COLUMN => ("long", MOST_IN_ONE_COLUMN),
        count => ("longer", count.div_ceil(2)),
    };
    let today = clock::today().to_string();
    let facts = [
        Some(&book.course.name),
        person.section.as_ref(),
        person.school_id.as_ref(),
        Some(&today),
    ];
    let facts = facts
        .into_iter()
        .flatten()
        .map(|fact| &**fact)
        .collect::<Vec<_>>()
        .join(" · ");
    writeln!(out, "<section class=\"{size}\">")?;
    writeln!(
        out,
        "<header><h1>{}</h1><p>{}</p></header>\n<div class=\"tables\">",
        encode_text(&person.name),
        encode_text(&facts)
    )?;
    lines
        .chunks(per_table)
        .try_for_each(|some| table(book, record, some, out))?;
    writeln!(out, "</div>")?;
    for (class, lines) in [
        ("workings", &explanation.workings),
        ("verdict", &explanation.verdict),
    ] {
        let items: String = lines
            .iter()
            .flat_map(|line| ["<li>".into(), encode_text(line), "</li>".into()])
            .collect();
        writeln!(out, "<ul class=\"{class}\">{items}</ul>")?;
    }
    let outside: Vec<&String> = traps::outside_weights(&book.policy)
        .iter()
        .map(|it| &it.title)
        .collect();
    if !outside.is_empty() {
        let titles = some_of(&outside);
        writeln!(
            out,
            "<p class=\"warning\">Warning: this grade leaves out work in no weighted category: {}.</p>",
            encode_text(&titles)
        )?;
    }
    Ok(writeln!(out, "</section>")?)
}

fn table(
    book: &Book,
    record: &Record,
    lines: &[(usize, &Line)],
    out: &mut dyn Write,
) -> Result<()> {
    let cells = |&(at, line): &(usize, &Line)| {
        let (assignment, score) = (&book.policy.assignments[at], record.work[at].score);
        let category = book
            .policy
            .category_of(assignment)
            .map(|it| it.name.clone())
            .unwrap_or_default();
        let adjusted = if line.adjusted == score {
            String::new()
        } else {
            line.adjusted.to_string()
        };
        [
            assignment.title.clone(),
            category,
            score.to_string(),
            assignment.points.to_string(),
            adjusted,
            line.with_comment(record.comment(at)),
        ]
    };
    let rows: Vec<[String; 6]> = lines.iter().map(cells).collect();
    let headings = [
        "Assignment",
        "Category",
        "Score",
        "Out of",
        "Counts",
        "Note",
    ]
    .map(String::from);
    let shown: Vec<usize> = (0..headings.len())
        .filter(|&at| rows.iter().any(|row| !row[at].is_empty()))
        .collect();
    let row = |tag: &str, cells: &[String; 6]| {
        let class = |at: usize| {
            if (2..=4).contains(&at) {
                " class=\"number\""
            } else {
                ""
            }
        };
        shown
            .iter()
            .map(|&at| format!("<{tag}{}>{}</{tag}>", class(at), encode_text(&cells[at])))
            .collect::<Vec<_>>()
            .concat()
    };
    writeln!(out, "<div><table>\n<tr>{}</tr>", row("th", &headings))?;
    for (cells, (_, line)) in rows.iter().zip(lines) {
        writeln!(
            out,
            "<tr{}>{}</tr>",
            if line.dropped_now {
                " class=\"dropped\""
            } else {
                ""
            },
            row("td", cells)
        )?;
    }
    Ok(writeln!(out, "</table></div>")?)
}
