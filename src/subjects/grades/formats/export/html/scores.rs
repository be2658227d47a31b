//! A card's table of scores.

use maud::{Markup, html};

use crate::subjects::grades::book::Book;
use crate::subjects::grades::card::Card;
use crate::subjects::grades::model::Score;

/// More assignments than these are set smaller, and then in two tables, to stay on the page.
const MOST_AT_FULL_SIZE: usize = 16;
const MOST_IN_ONE_TABLE: usize = 28;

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

/// `labels` are for each of the book's assignments.
pub(super) fn tables(book: &Book, card: &Card<'_>, labels: &[String]) -> Markup {
    let rows = score_rows(book, card, labels);
    let (size, rows_per_table) = match rows.len() {
        count if count <= MOST_AT_FULL_SIZE => ("short", MOST_IN_ONE_TABLE),
        count if count <= MOST_IN_ONE_TABLE => ("long", MOST_IN_ONE_TABLE),
        count => ("longer", count.div_ceil(2)),
    };
    html! {
        div.tables.(size) {
            @for rows in rows.chunks(rows_per_table) { "\n" (table(rows)) }
            "\n"
        }
    }
}

fn score_rows(book: &Book, card: &Card<'_>, labels: &[String]) -> Vec<ScoreRow> {
    let mut rows = Vec::new();
    for explained in &card.scores {
        let index = explained.index;
        let assignment = &book.policy.assignments[index];
        let given = card.record.work[index].given();
        let score = match (given.is_blank(), assignment.due) {
            (false, _) => given.to_string(),
            (true, _) if card.owed.contains(&index) => "overdue".into(),
            (true, Some(due)) if !card.is_settled => format!("due {}", due.0.date.format("%-d %b")),
            (true, _) => "–".into(),
        };
        let counts = match explained.adjusted {
            Score::Graded(number) if explained.adjusted != given.score || given.mark.is_some() => {
                number.to_string()
            }
            _ => String::new(),
        };
        rows.push(ScoreRow {
            cells: [
                if card.terms.is_empty() || card.scores_of.is_some() {
                    assignment.title.clone()
                } else {
                    labels[index].clone()
                },
                book.policy
                    .category_name(assignment)
                    .unwrap_or_default()
                    .to_owned(),
                score,
                assignment.points.to_string(),
                counts,
                explained.note_with(card.record.comment(index)),
            ],
            class: explained.dropped_now.then_some("dropped"),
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
