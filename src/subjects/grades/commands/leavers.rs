//! Students whom a file of the whole class no longer lists.

use crate::base::error::Result;
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::cli::import::Import;
use crate::store::Tx;
use crate::subjects::grades::import::ImportOutcome;
use crate::subjects::grades::model::{Course, Student};
use crate::subjects::grades::sql;

/// As a part of the import.
pub(super) fn withdraw_now(import: &mut Import<'_>, outcome: &ImportOutcome) -> Result<()> {
    if !outcome.leavers.is_empty() {
        withdraw(import.tx, &outcome.course, &outcome.leavers)?;
        import
            .notices
            .note(format!("withdrew {}", names_of(&outcome.leavers)));
    }
    Ok(())
}

pub(super) fn offer_later(import: &mut Import<'_>, outcome: &ImportOutcome) {
    if outcome.leavers.is_empty() {
        return;
    }
    let course = outcome.course.clone();
    let leavers = outcome.leavers.clone();
    import
        .follow_ups
        .push(Box::new(move |session| offer(session, &course, &leavers)));
}

fn offer(session: &mut Session, course: &Course, leavers: &[Student]) -> Result<()> {
    if !session.is_attended() || session.is_forced() {
        session.note(format!(
            "if they have left, importing it with --withdraw-absent withdraws {}",
            names_of(leavers)
        ));
        return Ok(());
    }
    let question = format!(
        "Withdraw {} from {}? Their scores are kept.",
        names_of(leavers),
        course.label
    );
    if !session.agrees(&question)? {
        return Ok(());
    }
    let count = counted(leavers.len(), "student");
    let description = format!("withdraw {count} from {}", course.label);
    session.transact(&description, |tx| withdraw(tx, course, leavers))?;
    session.tell(format!(
        "Withdrew {count}; `student reinstate` brings one back."
    ));
    Ok(())
}

fn withdraw(tx: &Tx<'_>, course: &Course, leavers: &[Student]) -> Result<()> {
    // They are read again, as another program may have changed them while we waited for an answer.
    for mut student in sql::students::all(tx, course.id)? {
        if leavers.iter().any(|leaver| leaver.id == student.id) {
            student.withdrawn = true;
            sql::students::update(tx, &student)?;
        }
    }
    Ok(())
}

fn names_of(students: &[Student]) -> String {
    let all: Vec<&str> = students
        .iter()
        .map(|student| student.person.name.as_str())
        .collect();
    names::listed(&all, "and")
}
