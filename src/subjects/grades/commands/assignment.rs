//! `assignment`.

use std::slice;

use clap::Subcommand;

use super::assignment_settings::AssignmentSettings;
use super::flags::{KeepFlag, TermFlag};
use super::scope::{Done, Scope};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::load_policy;
use crate::subjects::grades::edit::{assignments, marks, merge, scores};
use crate::subjects::grades::find;
use crate::subjects::grades::model::Assignment;
use crate::subjects::grades::rules::Policy;
use crate::subjects::grades::syllabus::{Syllabus, check_titles};
use crate::subjects::grades::wording::some_titles;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum AssignmentVerb {
    /// Add an assignment
    #[command(after_help = "Example:\n  assignment add \"Quiz 3\" --points 20 --due 2026-10-02")]
    Add {
        /// Its title; one that is taken becomes `Quiz (2)`
        #[arg(value_name = "NAME")]
        title: String,
        #[command(flatten)]
        settings: AssignmentSettings,
    },
    /// List the assignments
    #[command(after_help = "Example:\n  assignment list hw* --since 2026-09-01")]
    List {
        #[command(flatten)]
        titles: NameFilter,
        /// Only this category
        #[arg(long, value_name = "CATEGORY")]
        category: Option<String>,
        #[command(flatten)]
        term: TermFlag,
        #[command(flatten)]
        due: Period,
    },
    /// Change one assignment or many
    #[command(after_help = "Examples:\n  \
                      assignment set hw* --category Homework\n  \
                      assignment set Midterm --points 80 --never-drop\n  \
                      assignment set Final --term \"Exam 1\" --replaces Midterm")]
    Set {
        /// Titles, or patterns such as hw*
        #[arg(value_name = "ASSIGNMENT", required = true)]
        titles: Vec<String>,
        #[command(flatten)]
        settings: AssignmentSettings,
    },
    /// Give an assignment another title; files may go on using the old one
    #[command(after_help = "Example:\n  assignment rename 1 \"Quiz 1\"")]
    Rename {
        /// Its title now
        assignment: String,
        /// The new title
        name: String,
    },
    /// Make two records of one assignment into one
    #[command(after_help = "Example:\n  assignment merge \"Homework 3\" \"HW 3\"")]
    Merge {
        /// The one that goes
        #[arg(value_name = "ASSIGNMENT")]
        first: String,
        /// The one that stays
        #[arg(value_name = "ASSIGNMENT")]
        second: String,
        /// Whose score stays where a student has both; `higher` goes by what each counts for
        #[arg(long, ignore_case = true)]
        keep: Option<KeepFlag>,
    },
    /// Remove assignments and their scores
    #[command(after_help = "Example:\n  assignment remove \"Quiz 3\"")]
    Remove {
        /// Titles, or patterns such as hw*
        #[arg(value_name = "ASSIGNMENT", required = true)]
        titles: Vec<String>,
    },
}

pub fn run(scope: &mut Scope<'_>, verb: AssignmentVerb) -> Result<()> {
    match verb {
        AssignmentVerb::Add { title, settings } => add(scope, &title, &settings),
        AssignmentVerb::List {
            titles,
            category,
            term,
            due,
        } => scope.ask_each(|scope| list(scope, &titles, category.as_deref(), &term, due)),
        AssignmentVerb::Set { titles, settings } => set(scope, &titles, &settings),
        AssignmentVerb::Rename { assignment, name } => rename(scope, &assignment, &name),
        AssignmentVerb::Merge {
            first,
            second,
            keep,
        } => merge(scope, &first, &second, keep),
        AssignmentVerb::Remove { titles } => remove(scope, &titles),
    }
}

fn add(scope: &mut Scope<'_>, title: &str, settings: &AssignmentSettings) -> Result<()> {
    scope.set_up_each(|tx, course, notices| {
        let mut new = Assignment::titled(title);
        settings.apply_to(tx, course, &mut new)?;
        let added = assignments::add(tx, course, new, notices)?;
        settings.apply_replacing(tx, course, &added, notices)?;
        let policy = load_policy(tx, course)?;
        assignments::warn_if_left_out(&policy, slice::from_ref(&added), notices);

        let mut what = format!(
            "{}, out of {}, to {}",
            added.title, added.points, course.label
        );
        if let Some(category) = policy.category_name(&added) {
            what += &format!(" under {category}");
        }
        if let Some(period) = policy.calendar.period_name(&added) {
            what += &format!(", for {period}");
        }
        if let Some(due) = added.due_text() {
            what += &format!(", due {due}");
        }
        Ok(Done::new("add", "Added", &what))
    })
}

fn set(scope: &mut Scope<'_>, titles: &[String], settings: &AssignmentSettings) -> Result<()> {
    if settings.is_empty() {
        return Err(Error::usage("it needs something to set, such as --points")
            .hint("see `help assignment set`"));
    }
    // Sorting work into categories is how a policy is first set up, and it moves every grade.
    if settings.has_more_than_a_category() {
        scope.watching_grades();
    }
    scope.change_each(|tx, course, notices| {
        let syllabus = Syllabus::load(tx, course, None)?;
        let chosen = syllabus.several_open(titles, notices)?;
        for old in &chosen {
            let mut new = old.clone();
            settings.apply_to(tx, course, &mut new)?;
            assignments::change(tx, &syllabus.calendar, old, &new, notices)?;
            if old.only_percents && !new.only_percents {
                scores::turn_into_points(tx, course, &new, notices)?;
            }
        }
        for replacer in &chosen {
            settings.apply_replacing(tx, course, replacer, notices)?;
        }
        check_titles(tx, course)?;
        assignments::warn_if_left_out(&load_policy(tx, course)?, &chosen, notices);
        if settings.points.is_some() {
            marks::regrade(tx, course, notices)?;
        }
        if settings.due.is_some() {
            assignments::excuse_late_joiners(tx, course, notices)?;
        }
        let what = format!("{} in {}", the_assignments(&chosen), course.label);
        Ok(Done::new("change", "Changed", &what))
    })
}

fn rename(scope: &mut Scope<'_>, typed: &str, title: &str) -> Result<()> {
    scope.change_each(|tx, course, _| {
        let old = Syllabus::load(tx, course, None)?.one(typed)?;
        let title = assignments::rename(tx, course, &old, title)?;
        let what = format!(
            "the assignment {} to {title} in {}",
            old.title, course.label
        );
        Ok(Done::new("rename", "Renamed", &what))
    })
}

fn merge(scope: &mut Scope<'_>, first: &str, second: &str, keep: Option<KeepFlag>) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let syllabus = Syllabus::load(tx, course, None)?;
        let first = syllabus.one_open(first)?;
        let second = syllabus.one_open(second)?;
        let moved = merge::assignments(tx, course, &first, &second, keep.map(Into::into), notices)?;
        let what = format!(
            "{} into {} in {}, moving {}",
            first.title,
            second.title,
            course.label,
            counted(moved, "score")
        );
        Ok(Done::new("merge", "Merged", &what))
    })
}

fn remove(scope: &mut Scope<'_>, titles: &[String]) -> Result<()> {
    scope.watching_grades().change_each(|tx, course, notices| {
        let chosen = Syllabus::load(tx, course, None)?.several_open(titles, notices)?;
        assignments::remove(tx, &chosen)?;
        let what = format!("{} from {}", the_assignments(&chosen), course.label);
        Ok(Done::new("remove", "Removed", &what))
    })
}

fn the_assignments(assignments: &[Assignment]) -> String {
    match assignments {
        [only] => format!("the assignment {}", only.title),
        several => format!("the assignments {}", some_titles(several)),
    }
}

fn list(
    scope: &mut Scope<'_>,
    titles: &NameFilter,
    category: Option<&str>,
    term: &TermFlag,
    due: Period,
) -> Result<()> {
    let mut report = Report::new([
        Column::new("title"),
        Column::new("points"),
        Column::new("category").if_filled(),
        Column::new("due").if_filled(),
        Column::new("notes").if_filled(),
        Column::new("never_drop").for_programs(),
        Column::new("extra_credit").for_programs(),
        Column::new("omit").for_programs(),
        Column::new("points_assumed").for_programs(),
        Column::new("term").if_filled(),
        Column::new("replaced_by").for_programs(),
    ])
    .when_empty("There are no assignments to list.");
    scope.read_if_any(|db, course| {
        let mut wanted = None;
        if let Some(name) = category {
            wanted = Some(find::category(db, &course, name)?.id);
        }
        let policy = load_policy(db, &course)?;
        for index in policy.assignments_in(term.span(&policy.calendar)?) {
            let assignment = &policy.assignments[index];
            let is_listed = titles.admits(&assignment.title)
                && due.admits(assignment.due_text().as_deref())
                && (wanted.is_none() || assignment.category == wanted);
            if is_listed {
                report.push(assignment_row(&policy, index));
            }
        }
        Ok(())
    })?;
    scope.show(report)
}

fn assignment_row(policy: &Policy, index: usize) -> Vec<Cell> {
    let assignment = &policy.assignments[index];
    let facts = [
        (assignment.never_drop, "never dropped"),
        (assignment.extra_credit, "extra credit"),
        (assignment.omitted, "omitted"),
        (policy.curves[index].is_some(), "curved"),
        (assignment.points_assumed, "points assumed"),
    ];
    let mut notes = Vec::new();
    for (is_so, note) in facts {
        if is_so {
            notes.push(note.to_owned());
        }
    }
    let replacer = assignment.replaced_by.and_then(|id| policy.index_of(id));
    let replacer = replacer.map(|index| &policy.assignments[index].title);
    if let Some(title) = replacer {
        notes.push(format!("replaced by a higher {title}"));
    }
    row![
        &assignment.title,
        assignment.points,
        policy.category_name(assignment),
        assignment.due_text(),
        notes,
        assignment.never_drop,
        assignment.extra_credit,
        assignment.omitted,
        assignment.points_assumed,
        policy.period_name(index),
        replacer
    ]
}
