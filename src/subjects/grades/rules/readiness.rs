//! Whether grades are fit to go on the record: into a registrar's file, or a closed term.

use super::{Basis, Grading, Policy, traps};
use crate::base::error::{Error, Result};
use crate::subjects::grades::model::Span;
use crate::subjects::grades::wording::some_of;

/// Refuses while work is left out of the grades without having been told to be.
pub fn check_all_work_counts(policy: &Policy) -> Result<()> {
    match traps::outside_warning(policy).or_else(|| traps::unplaced_warning(policy)) {
        Some(warning) => Err(Error::new(warning)),
        None => Ok(()),
    }
}

/// For when the user has not said what becomes of ungraded work.
pub fn check_settled<'a>(
    gradings: impl IntoIterator<Item = &'a Grading<'a>>,
    span: Span,
) -> Result<()> {
    let mut unsettled = Vec::new();
    for grading in gradings {
        if grading.percent(span, Basis::Current) != grading.percent(span, Basis::Final) {
            unsettled.push(&grading.record.student.person.name);
        }
    }
    if unsettled.is_empty() {
        return Ok(());
    }
    let cause = format!(
        "ungraded work makes the current and final grades differ for {}",
        some_of(&unsettled)
    );
    let hint = "enter it (`grade missing` lists it), or add --ungraded zero or --ungraded skip";
    Err(Error::new(cause).hint(hint))
}

pub fn check_none_lack_a_grade(lacking: &[&str]) -> Result<()> {
    if lacking.is_empty() {
        return Ok(());
    }
    let cause = format!("there is no grade for {}", some_of(lacking));
    Err(Error::new(cause).hint("use `grade override`, or `student withdraw`"))
}
