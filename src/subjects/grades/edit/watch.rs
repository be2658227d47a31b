//! Saying whose grade a change has lowered or taken away, whatever the change was.

use rusqlite::Connection;

use crate::base::decimal::Decimal;
use crate::base::error::{Notices, Result};
use crate::base::interrupt;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Course, Span};
use crate::subjects::grades::rules::{Basis, Grading};
use crate::subjects::grades::wording::some_of;

/// A course as it was before a change.
pub struct GradeWatch(Book);

enum Loss {
    Lowered {
        from: Decimal,
        to: Decimal,
    },
    Hidden,
    /// Only the scale has changed, so that one letter cannot be ranked against the other.
    OtherLetter {
        from: String,
        to: String,
    },
}

impl GradeWatch {
    pub fn start(db: &Connection, course: &Course) -> Result<Self> {
        Book::load_everyone(db, course.clone()).map(Self)
    }

    /// Names each student once, for the course if it has lost, and otherwise for a term.
    pub fn finish(self, db: &Connection, notices: &mut Notices) -> Result<()> {
        let Self(before) = self;
        let after = Book::load_everyone(db, find::course_again(db, &before.course)?)?;
        let mut lowered = Vec::new();
        let mut hidden = Vec::new();
        let mut relettered = Vec::new();
        for new in after.records.iter().filter(|one| !one.student.withdrawn) {
            interrupt::check()?;
            let found = before
                .records
                .binary_search_by_key(&new.student.id, |old| old.student.id);
            let Ok(position) = found else {
                continue;
            };
            let old = before.grading(&before.records[position]);
            let Some((span, loss)) = first_loss(&old, &after.grading(new)) else {
                continue;
            };

            let mut whose = new.student.person.name.clone();
            if let Span::Term(term) = span {
                whose += &format!(" in {}", after.policy.calendar.name(term));
            }
            match loss {
                Loss::Lowered { from, to } => {
                    lowered.push(format!("{whose} ({from:.2} to {to:.2})"))
                }
                Loss::Hidden => hidden.push(whose),
                Loss::OtherLetter { from, to } => {
                    relettered.push(format!("{whose} ({from} to {to})"))
                }
            }
        }

        if !lowered.is_empty() {
            notices.note(format!("this lowers the grade of {}", some_of(&lowered)));
        }
        if !relettered.is_empty() {
            notices.note(format!(
                "this changes the letter of {}",
                some_of(&relettered)
            ));
        }
        if !hidden.is_empty() {
            notices.warn(format!("this leaves no grade for {}", some_of(&hidden)));
        }
        Ok(())
    }
}

fn first_loss(old: &Grading<'_>, new: &Grading<'_>) -> Option<(Span, Loss)> {
    let terms = new.policy.calendar.terms().iter();
    let lasting = terms.filter(|term| old.policy.calendar.get(term.id).is_some());
    let mut spans = [Span::Course]
        .into_iter()
        .chain(lasting.map(|term| Span::Term(term.id)));
    spans.find_map(|span| Some((span, loss_in(span, old, new)?)))
}

fn loss_in(span: Span, old: &Grading<'_>, new: &Grading<'_>) -> Option<Loss> {
    let old = old.grade(span, Basis::Current);
    let new = new.grade(span, Basis::Current);
    let from = old.percent?;
    let Some(to) = new.percent else {
        return Some(Loss::Hidden);
    };
    if to < from {
        return Some(Loss::Lowered { from, to });
    }
    if to > from || old.letter == new.letter {
        return None;
    }
    Some(Loss::OtherLetter {
        from: old.letter?.to_owned(),
        to: new.letter?.to_owned(),
    })
}
