//! One student's grade, line by line, in the words that the screen and the printed report share.

mod scores;
mod workings;

pub use scores::ExplainedScore;
pub use workings::means;

use super::book::Book;
use super::model::{Span, StudentRecord};
use super::rules::{Basis, Grading};
use crate::base::names::counted;

pub struct Explanation {
    /// For each assignment of the book's span.
    pub scores: Vec<ExplainedScore>,
    /// How the categories and terms come to the total.
    pub workings: Vec<String>,
    pub verdict: Vec<String>,
}

pub fn explain(book: &Book, record: &StudentRecord) -> Explanation {
    let grading = book.grading(record);
    Explanation {
        scores: scores::explain(&grading, book.span, &book.shown()),
        workings: workings::lines(&grading, book.span),
        verdict: verdict(&grading, book.span),
    }
}

fn verdict(grading: &Grading<'_>, span: Span) -> Vec<String> {
    let mut lines = match grading.closed_term(span) {
        Some(term) => {
            let stored = grading.grade(span, Basis::Final);
            let grade = match (stored.percent, stored.letter) {
                (Some(percent), Some(letter)) => format!("{percent:.2}% ({letter})"),
                (_, letter) => letter.unwrap_or("none").to_owned(),
            };
            let day = term.closed_on.unwrap_or_default();
            vec![format!("{} grade: {grade}, closed on {day}", term.name)]
        }
        None => open_verdict(grading, span),
    };
    if let Some(overridden) = grading.overridden(span) {
        lines.push(format!(
            "Overridden to {}: {}",
            overridden.letter, overridden.reason
        ));
    }

    for (term, comment) in grading.comments_in(span) {
        lines.push(match term {
            Some(term) => format!("Comment on {term}: {comment}"),
            None => format!("Comment: {comment}"),
        });
    }
    lines
}

fn open_verdict(grading: &Grading<'_>, span: Span) -> Vec<String> {
    let current = format!(
        "Current grade: {}",
        grade_text(grading, span, Basis::Current)
    );
    let mut at_end = format!("Final grade: {}", grade_text(grading, span, Basis::Final));
    let ungraded = grading.count_ungraded(span);
    if ungraded > 0 {
        at_end += &format!(
            ", with {} as zero",
            counted(ungraded, "ungraded assignment")
        );
    }
    vec![current, at_end]
}

/// With the letter that the scores earn, whatever an override says.
fn grade_text(grading: &Grading<'_>, span: Span, basis: Basis) -> String {
    match grading.percent(span, basis) {
        Some(percent) => format!("{percent:.2}% ({})", grading.policy.scale.letter(percent)),
        None => "none yet".into(),
    }
}
