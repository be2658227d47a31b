//! `grade comment` and `grade override`.

use super::flags::TermFlag;
use super::scope::{Done, Scope, book_of_one};
use crate::base::error::Result;
use crate::subjects::grades::edit::remarks;
use crate::subjects::grades::model::Span;

#[derive(clap::Args)]
pub struct CommentArgs {
    /// A name, id, login or email
    student: String,
    /// It takes the place of any earlier one; none removes that
    #[arg(value_name = "TEXT", required = true)]
    words: Vec<String>,
    #[command(flatten)]
    term: TermFlag,
}

#[derive(clap::Args)]
pub struct OverrideArgs {
    /// A name, id, login or email
    student: String,
    /// A letter, a mark such as I or W, or none to take the override away
    letter: String,
    /// Why; it is shown in the student's report
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    term: TermFlag,
}

pub fn comment(scope: &mut Scope<'_>, args: &CommentArgs) -> Result<()> {
    let typed = args.words.join(" ");
    let text = typed.trim();
    scope.change(|tx, course, notices| {
        let book = book_of_one(tx, course, &args.student, &args.term)?;
        let name = &book.records[0].student.person.name;
        let what = format!("the comment on {name} in {}", book.title());
        if text.is_empty() || text.eq_ignore_ascii_case("none") {
            remarks::comment(tx, &book, None)?;
            return Ok(Done::new("remove", "Removed", &what));
        }
        remarks::comment(tx, &book, Some(text))?;
        if book.span == Span::Course && !book.policy.calendar.is_empty() {
            notices
                .note("that goes on the card for the whole course; for a term's card, add --term");
        }
        Ok(Done::new("set", "Set", &what))
    })
}

pub fn override_letter(scope: &mut Scope<'_>, args: &OverrideArgs) -> Result<()> {
    scope.change(|tx, course, notices| {
        let book = book_of_one(tx, course, &args.student, &args.term)?;
        let name = &book.records[0].student.person.name;
        let whose = format!("{name}'s letter in {}", book.title());
        if args.letter.eq_ignore_ascii_case("none") {
            remarks::remove_override(tx, &book)?;
            let what = format!("the override of {whose}");
            return Ok(Done::new("remove", "Removed", &what));
        }
        let reason = args.reason.as_deref();
        let letter = remarks::override_letter(tx, &book, &args.letter, reason, notices)?;
        let what = format!("{whose} to {letter}");
        Ok(Done::new("override", "Overrode", &what))
    })
}
