//! Report cards to print and hand out: a page for each student, in one file that needs no other.

mod chart;
mod scores;

use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::base::decimal::Decimal;
use crate::base::error::Result;
use crate::base::{clock, interrupt};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::card::{Card, CardBatch};
use crate::subjects::grades::model::Person;
use crate::subjects::grades::rules::{Deadlines, traps};
use crate::subjects::grades::syllabus;
use crate::subjects::grades::wording::some_titles;

/// The outermost tags are written apart, so that only one page at a time is held in memory.
pub fn write(batches: &[CardBatch], out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{}\n<html lang=\"en\">", DOCTYPE.into_string())?;
    let titles: Vec<String> = batches.iter().map(|batch| batch.book.title()).collect();
    writeln!(out, "{}\n<body>", head(&titles.join("; ")).into_string())?;
    for batch in batches {
        let book = &batch.book;
        let assignments = &book.policy.assignments;
        let deadlines = Deadlines::new(assignments, &book.records, clock::now());
        let labels = syllabus::labels(&book.policy.calendar, assignments);
        for record in &book.records {
            interrupt::check()?;
            let card = Card::of(batch, record, &deadlines);
            writeln!(out, "{}", page(book, &card, &labels).into_string())?;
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

fn page(book: &Book, card: &Card<'_>, labels: &[String]) -> Markup {
    let person = &card.record.student.person;
    let unweighted = traps::outside_weights(&book.policy);
    html! {
        section {
            "\n" header {
                div { h1 { (person.name) } p { (subtitle(book, person)) } }
                (grade_box(card))
            }
            "\n" div.summary {
                div {
                    (term_table(book, card))
                    ul.workings { @for line in &card.workings { li { (line) } } }
                }
                (chart::chart(&card.progress))
            }
            "\n" (comments(card))
            "\n" (missing_work(card, labels))
            @if !card.scores.is_empty() {
                "\n" h2 { "Work" @if let Some(period) = card.scores_of { " in " (period) } }
                "\n" (scores::tables(book, card, labels))
            }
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
    let title = book.title();
    let today = clock::today().to_string();
    let facts = [
        Some(title.as_str()),
        person.section.as_deref(),
        person.school_id.as_deref(),
        Some(&today),
    ];
    let known: Vec<&str> = facts.into_iter().flatten().collect();
    known.join(" · ")
}

fn percent_text(percent: Option<Decimal>) -> String {
    percent
        .map(|percent| format!("{percent:.2}%"))
        .unwrap_or_default()
}

fn grade_box(card: &Card<'_>) -> Markup {
    html! {
        div.grade {
            p { @if card.is_settled { "Grade" } @else { "Grade so far" } }
            @if let Some(letter) = card.grade.letter {
                strong { (letter) } " " span { (percent_text(card.grade.percent)) }
            } @else {
                span { "none yet" }
            }
            @if let Some(reason) = card.override_reason { p { "Set by the teacher: " (reason) } }
        }
    }
}

fn term_table(book: &Book, card: &Card<'_>) -> Markup {
    let category_count = book.policy.categories().count();
    html! {
        @if !card.terms.is_empty() {
            table {
                tr {
                    th { "Term" }
                    @for category in book.policy.categories() { th.number { (category.name) } }
                    th.number { "Grade" }
                    th {}
                }
                @for term in &card.terms {
                    "\n" tr.combined[!term.is_period] {
                        td { (term.name) }
                        @for position in 0..category_count {
                            td.number { (percent_text(term.categories.get(position).copied().flatten())) }
                        }
                        td.number { (percent_text(term.grade.percent)) }
                        td { (term.grade.letter.unwrap_or_default()) }
                    }
                }
            }
        }
    }
}

fn comments(card: &Card<'_>) -> Markup {
    html! {
        @if !card.comments.is_empty() {
            h2 { "Comments" }
            @for (term, comment) in &card.comments {
                p.comment { @if let Some(term) = term { b { (term) } " " } (comment) }
            }
        }
    }
}

fn missing_work(card: &Card<'_>, labels: &[String]) -> Markup {
    let titles: Vec<&str> = card
        .owed
        .iter()
        .map(|&index| labels[index].as_str())
        .collect();
    html! {
        @if !titles.is_empty() {
            h2 { "Missing work" }
            p {
                (titles.join(", ")) "."
                @if card.grade_without_owed.is_some() {
                    " If the overdue work is never done, the grade so far falls to "
                    (percent_text(card.grade_without_owed)) "."
                }
            }
        }
    }
}
