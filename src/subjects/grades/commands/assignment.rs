//! `assignment`.

use clap::Subcommand;
use rusqlite::Connection;

use super::flags::{KeepFlag, NonNegative, OrNone};
use super::scope::{Done, Scope};
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Cell, Column, Report, row};
use crate::subjects::grades::book::load_policy;
use crate::subjects::grades::edit::{assignments, marks, merge};
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Assignment, Course, Due};
use crate::subjects::grades::rules::Policy;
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
        due: Period,
    },
    /// Change one assignment or many
    #[command(after_help = "Examples:\n  \
                      assignment set hw* --category Homework\n  \
                      assignment set Midterm --points 80 --never-drop")]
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
        /// Whose score stays where a student has both; `higher` suits a retake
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

#[derive(clap::Args)]
pub struct AssignmentSettings {
    /// The points possible (a new assignment's default is 100)
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    points: Option<NonNegative>,
    /// Its category, or none
    #[arg(long, value_name = "CATEGORY")]
    category: Option<String>,
    /// A day, a day and a time, or none
    #[arg(long, value_name = "DATE")]
    due: Option<OrNone<Due>>,
    /// It always counts, whatever its category drops; --no-never-drop takes that back
    #[arg(long)]
    never_drop: bool,
    #[arg(long, hide = true, conflicts_with = "never_drop")]
    no_never_drop: bool,
    /// It adds to the points earned and not to the points possible; or --no-extra-credit
    #[arg(long)]
    extra_credit: bool,
    #[arg(long, hide = true, conflicts_with = "extra_credit")]
    no_extra_credit: bool,
    /// It counts for nothing; or --no-omit
    #[arg(long)]
    omit: bool,
    #[arg(long, hide = true, conflicts_with = "omit")]
    no_omit: bool,
}

impl AssignmentSettings {
    fn is_empty(&self) -> bool {
        let given = [
            self.points.is_some(),
            self.category.is_some(),
            self.due.is_some(),
            self.never_drop || self.no_never_drop,
            self.extra_credit || self.no_extra_credit,
            self.omit || self.no_omit,
        ];
        !given.contains(&true)
    }

    fn apply_to(
        &self,
        db: &Connection,
        course: &Course,
        assignment: &mut Assignment,
    ) -> Result<()> {
        if let Some(NonNegative(points)) = self.points {
            assignment.points = points;
            assignment.points_assumed = false;
        }
        if let Some(name) = &self.category {
            let category = find::category_or_none(db, course, name)?;
            assignment.category = category.map(|category| category.id);
        }
        if let Some(OrNone(due)) = self.due {
            assignment.due = due;
        }
        switch(
            &mut assignment.never_drop,
            self.never_drop,
            self.no_never_drop,
        );
        switch(
            &mut assignment.extra_credit,
            self.extra_credit,
            self.no_extra_credit,
        );
        switch(&mut assignment.omitted, self.omit, self.no_omit);
        Ok(())
    }
}

fn switch(setting: &mut bool, on: bool, off: bool) {
    if on || off {
        *setting = on;
    }
}

pub fn run(scope: &mut Scope<'_>, verb: AssignmentVerb) -> Result<()> {
    match verb {
        AssignmentVerb::Add { title, settings } => add(scope, &title, &settings),
        AssignmentVerb::List {
            titles,
            category,
            due,
        } => list(scope, &titles, category.as_deref(), due),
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
    scope.change_or_start(|tx, course, notices| {
        let mut new = Assignment::titled(title);
        settings.apply_to(tx, course, &mut new)?;
        let added = assignments::add(tx, course, new, notices)?;
        let policy = load_policy(tx, course)?;
        assignments::warn_if_unweighted(&policy, &added, notices);

        let mut what = format!(
            "{}, out of {}, to {}",
            added.title, added.points, course.name
        );
        if let Some(category) = policy.category_name(&added) {
            what += &format!(" under {category}");
        }
        Ok(Done::new("add", "Added", &what))
    })
}

fn set(scope: &mut Scope<'_>, titles: &[String], settings: &AssignmentSettings) -> Result<()> {
    if settings.is_empty() {
        return Err(Error::usage("it needs something to set, such as --points")
            .hint("see `help assignment set`"));
    }
    scope.change(|tx, course, notices| {
        let mut chosen = find::assignments(tx, course, titles)?;
        for assignment in &mut chosen {
            settings.apply_to(tx, course, assignment)?;
            assignments::change(tx, assignment)?;
        }
        if settings.points.is_some() {
            marks::regrade(tx, course, notices)?;
        }
        if settings.due.is_some() {
            assignments::excuse_late_joiners(tx, course, notices)?;
        }
        let what = format!("{} in {}", the_assignments(&chosen), course.name);
        Ok(Done::new("change", "Changed", &what))
    })
}

fn rename(scope: &mut Scope<'_>, typed: &str, title: &str) -> Result<()> {
    scope.change(|tx, course, _| {
        let old = find::assignment(tx, course, typed)?;
        let title = assignments::rename(tx, course, &old, title)?;
        let what = format!("the assignment {} to {title} in {}", old.title, course.name);
        Ok(Done::new("rename", "Renamed", &what))
    })
}

fn merge(scope: &mut Scope<'_>, first: &str, second: &str, keep: Option<KeepFlag>) -> Result<()> {
    scope.change(|tx, course, _| {
        let first = find::assignment(tx, course, first)?;
        let second = find::assignment(tx, course, second)?;
        let moved = merge::assignments(tx, course, &first, &second, keep.map(Into::into))?;
        let what = format!(
            "{} into {} in {}, moving {}",
            first.title,
            second.title,
            course.name,
            counted(moved, "score")
        );
        Ok(Done::new("merge", "Merged", &what))
    })
}

fn remove(scope: &mut Scope<'_>, titles: &[String]) -> Result<()> {
    scope.change(|tx, course, _| {
        let chosen = find::assignments(tx, course, titles)?;
        assignments::remove(tx, &chosen)?;
        let what = format!("{} from {}", the_assignments(&chosen), course.name);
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
    ])
    .when_empty("There are no assignments to list.");
    scope.read_if_any(|db, course| {
        let mut wanted = None;
        if let Some(name) = category {
            wanted = Some(find::category(db, &course, name)?.id);
        }
        let policy = load_policy(db, &course)?;
        for (index, assignment) in policy.assignments.iter().enumerate() {
            let is_listed = titles.admits(&assignment.title)
                && due.admits(assignment.due_text().as_deref())
                && (wanted.is_none() || assignment.category == wanted);
            if is_listed {
                report.push(assignment_row(&policy, index));
            }
        }
        Ok(())
    })?;
    scope.session.show(report)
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
            notes.push(note);
        }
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
        assignment.points_assumed
    ]
}
