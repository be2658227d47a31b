//! `term`.

use chrono::NaiveDate;
use clap::Subcommand;

use super::flags::{OrNone, UngradedFlag};
use super::scope::{Done, Scope};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::Book;
use crate::subjects::grades::edit::terms::{self, TermEdit};
use crate::subjects::grades::edit::{closing, marks};
use crate::subjects::grades::model::{Due, Span, Term};
use crate::subjects::grades::rules::Policy;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum TermVerb {
    /// Add a marking period, or a term that is made of others
    #[command(after_help = "Examples:\n  \
                      term add Q1 --from 2026-09-02 --until 2026-10-30\n  \
                      term add \"Exam 1\"\n  \
                      term add S1 Q1=40 Q2=40 \"Exam 1\"=20")]
    Add {
        /// What to call it
        name: String,
        #[command(flatten)]
        settings: TermSettings,
    },
    /// Change a term's name, days or parts
    #[command(
        after_help = "Examples:\n  term set Q1 --until 2026-11-02\n  term set S1 Q1=50 Q2=50"
    )]
    Set {
        /// The term
        term: String,
        /// A new name
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        settings: TermSettings,
    },
    /// List the terms
    #[command(after_help = "Example:\n  term list")]
    List,
    /// Choose the term that other commands work on
    #[command(after_help = "Examples:\n  term use Q2\n  term use all")]
    Use {
        /// The term, or all for the whole course
        term: String,
    },
    /// Store a term's grades, so that nothing moves them
    #[command(after_help = "Examples:\n  term close Q1\n  term close S1 --ungraded zero")]
    Close {
        /// The term; any open parts of it are closed too
        term: String,
        /// Count ungraded work as zero, or leave it out
        #[arg(long, value_name = "HOW", ignore_case = true)]
        ungraded: Option<UngradedFlag>,
    },
    /// Let a closed term's grades change again
    #[command(after_help = "Example:\n  term reopen Q1")]
    Reopen {
        /// The term; any that it is part of are reopened too
        term: String,
    },
    /// Remove a term; its work stays
    #[command(after_help = "Example:\n  term remove \"Exam 1\"")]
    Remove {
        /// The term
        term: String,
    },
}

#[derive(clap::Args)]
pub struct TermSettings {
    /// The terms that it is made of; the weights are ratios
    #[arg(value_name = "PART=WEIGHT")]
    parts: Vec<String>,
    /// A period's first day, or none
    #[arg(long, value_name = "DATE")]
    from: Option<OrNone<Due>>,
    /// Its last day, or none
    #[arg(long, value_name = "DATE")]
    until: Option<OrNone<Due>>,
}

impl From<TermSettings> for TermEdit {
    fn from(settings: TermSettings) -> Self {
        Self {
            first_day: settings.from.map(day_of),
            last_day: settings.until.map(day_of),
            parts: settings.parts,
        }
    }
}

fn day_of(OrNone(given): OrNone<Due>) -> Option<NaiveDate> {
    given.map(|Due(moment)| moment.date)
}

pub fn run(scope: &mut Scope<'_>, verb: TermVerb) -> Result<()> {
    match verb {
        TermVerb::Add { name, settings } => add(scope, &name, &settings.into()),
        TermVerb::Set {
            term,
            name,
            settings,
        } => set(scope, &term, name.as_deref(), &settings.into()),
        TermVerb::List => scope.ask_each(list),
        TermVerb::Use { term } => put_in_use(scope, &term),
        TermVerb::Close { term, ungraded } => close(scope, &term, ungraded),
        TermVerb::Reopen { term } => reopen(scope, &term),
        TermVerb::Remove { term } => remove(scope, &term),
    }
}

fn add(scope: &mut Scope<'_>, name: &str, edit: &TermEdit) -> Result<()> {
    scope.watching_grades().set_up_each(|tx, course, notices| {
        let term = terms::add(tx, course, name, edit, notices)?;
        let mut what = format!("the term {} to {}", term.name, course.label);
        // Their years may have been left out.
        if let (Some(Some(first)), Some(Some(last))) = (edit.first_day, edit.last_day) {
            what += &format!(", from {first} to {last}");
        }
        Ok(Done::new("add", "Added", &what))
    })
}

fn set(scope: &mut Scope<'_>, typed: &str, name: Option<&str>, edit: &TermEdit) -> Result<()> {
    if name.is_none() && edit.is_empty() {
        return Err(
            Error::usage("it needs something to set, such as --until").hint("see `help term set`")
        );
    }
    scope.watching_grades().change_each(|tx, course, notices| {
        let term = terms::change(tx, course, typed, name, edit, notices)?;
        let what = format!("the term {} in {}", term.name, course.label);
        Ok(Done::new("change", "Changed", &what))
    })
}

fn put_in_use(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    scope.change_each(|tx, course, _| {
        let what = match terms::put_in_use(tx, course, typed)? {
            Some(name) => format!("the term {name} in {}", course.label),
            None => format!("the whole of {}", course.label),
        };
        Ok(Done::new("use", "Now using", &what))
    })
}

fn close(scope: &mut Scope<'_>, typed: &str, ungraded: Option<UngradedFlag>) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let closed = closing::close(tx, course, typed, ungraded.map(Into::into), notices)?;
        let what = format!("{} in {}", names::listed(&closed, "and"), course.label);
        Ok(Done::new("close", "Closed", &what))
    })
}

fn reopen(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let reopened = closing::reopen(tx, course, typed)?;
        marks::regrade(tx, course, notices)?;
        let what = format!("{} in {}", names::listed(&reopened, "and"), course.label);
        Ok(Done::new("reopen", "Reopened", &what))
    })
}

fn remove(scope: &mut Scope<'_>, typed: &str) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let name = terms::remove(tx, course, typed, notices)?;
        let what = format!("the term {name} from {}", course.label);
        Ok(Done::new("remove", "Removed", &what))
    })
}

fn list(scope: &mut Scope<'_>) -> Result<()> {
    let mut report = Report::new([
        Column::new("name"),
        Column::new("from").if_filled(),
        Column::new("until").if_filled(),
        Column::new("parts").headed("Made of").if_filled(),
        Column::new("assignments").for_programs(),
        Column::new("state").for_people().headed(""),
        Column::new("closed").for_programs(),
        Column::new("closed_on").for_programs(),
        Column::new("in_use").for_programs(),
    ])
    .when_empty("There are no terms, so all work is pooled.");
    let Some(book) = scope.read_if_any(|db, course| Book::load(db, course, Vec::new()))? else {
        return scope.show(report);
    };
    for term in book.policy.calendar.terms() {
        report.push(term_row(&book.policy, term));
    }
    if let Some(whole) = book.policy.term_for(Span::Course) {
        report.note(format!("The course's grade is that of {}.", whole.name));
    }
    scope.show(report)?;
    scope.warn_of_traps(&book)
}

fn term_row(policy: &Policy, term: &Term) -> Vec<Cell> {
    let parts: Vec<String> = term
        .parts()
        .iter()
        .map(|part| format!("{}={}", policy.calendar.name(part.term), part.weight))
        .collect();
    let state = match (term.is_closed(), term.in_use) {
        (true, true) => "closed, in use",
        (true, false) => "closed",
        (false, true) => "in use",
        (false, false) => "",
    };
    row![
        &term.name,
        term.days().map(|days| days.first),
        term.days().map(|days| days.last),
        parts,
        policy.assignments_in(Span::Term(term.id)).len(),
        state,
        term.is_closed(),
        term.closed_on,
        term.in_use
    ]
}
