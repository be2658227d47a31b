//! `assignment`.

use clap::Subcommand;
use rusqlite::Connection;

use super::scope::{Done, KeepFlag, OrNone, Scope, Size};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::counted;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Column, Report, row};
use crate::subjects::grades::edit::{courses, coursework};
use crate::subjects::grades::model::{Assignment, Course, Due};
use crate::subjects::grades::rules::traps;
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{book, find, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Add an assignment
    #[command(after_help = "Example:\n  assignment add \"Quiz 3\" --points 20 --due 2026-10-02")]
    Add {
        /// Its title; one that is taken becomes `Quiz (2)`
        #[arg(value_name = "NAME")]
        title: String,
        #[command(flatten)]
        settings: Settings,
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
    #[command(
        after_help = "Examples:\n  assignment set hw* --category Homework\n  assignment set Midterm --points 80 --never-drop"
    )]
    Set {
        /// Titles, or patterns such as hw*
        #[arg(value_name = "ASSIGNMENT", required = true)]
        titles: Vec<String>,
        #[command(flatten)]
        settings: Settings,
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
pub struct Settings {
    /// The points possible (a new assignment's default is 100)
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    points: Option<Size>,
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

impl Settings {
    fn switches(&self) -> [Option<bool>; 3] {
        [
            (self.never_drop, self.no_never_drop),
            (self.extra_credit, self.no_extra_credit),
            (self.omit, self.no_omit),
        ]
        .map(|(on, off)| (on || off).then_some(on))
    }

    fn is_empty(&self) -> bool {
        self.points.is_none()
            && self.category.is_none()
            && self.due.is_none()
            && self.switches() == [None; 3]
    }

    fn apply(&self, db: &Connection, course: &Course, mut it: Assignment) -> Result<Assignment> {
        if let Some(Size(points)) = self.points {
            (it.points, it.points_assumed) = (points, false);
        }
        it.category = match self
            .category
            .as_deref()
            .map(|name| (name, find::category(db, course, name)))
        {
            None => it.category,
            Some((name, Err(_))) if name.eq_ignore_ascii_case("none") => None,
            Some((_, category)) => Some(category?.id),
        };
        it.due = self.due.as_ref().map_or(it.due, |due| due.0);
        for (field, switch) in [&mut it.never_drop, &mut it.extra_credit, &mut it.omitted]
            .into_iter()
            .zip(self.switches())
        {
            *field = switch.unwrap_or(*field);
        }
        Ok(it)
    }
}

pub fn run(scope: &mut Scope<'_>, verb: Verb) -> Result<()> {
    match verb {
        Verb::Add { title, settings } => {
            let choice = scope.choice.clone();
            scope.change_any(|tx, notices| {
                let course = courses::chosen_or_first(tx, &choice)?;
                let added = coursework::add_assignment(
                    tx,
                    &course,
                    settings.apply(tx, &course, Assignment::titled(title))?,
                    notices,
                )?;
                let home = warn_if_outside(tx, &course, &added, notices)?
                    .map(|name| format!(" under {name}"))
                    .unwrap_or_default();
                Ok(Done::new(
                    "add",
                    "Added",
                    format!(
                        "{}, out of {}, to {}{home}",
                        added.title, added.points, course.name
                    ),
                ))
            })
        }
        Verb::List {
            titles,
            category,
            due,
        } => list(scope, &titles, category.as_deref(), due),
        Verb::Set { settings, .. } if settings.is_empty() => {
            Err(Error::usage("it needs something to set, such as --points")
                .hint("see `help assignment set`"))
        }
        Verb::Set { titles, settings } => scope.change(|tx, course, notices| {
            let chosen = find::assignments(tx, course, &titles)?;
            for assignment in &chosen {
                sql::assignments::update(tx, &settings.apply(tx, course, assignment.clone())?)?;
            }
            if settings.due.is_some() {
                coursework::excuse_late_joiners(tx, course, notices)?;
            }
            Ok(Done::new(
                "change",
                "Changed",
                format!("{} in {}", titled(&chosen), course.name),
            ))
        }),
        Verb::Rename { assignment, name } => scope.change(|tx, course, _| {
            let old = find::assignment(tx, course, &assignment)?;
            let title = coursework::rename_assignment(tx, course, &old, &name)?;
            Ok(Done::new(
                "rename",
                "Renamed",
                format!("the assignment {} to {title} in {}", old.title, course.name),
            ))
        }),
        Verb::Merge {
            first,
            second,
            keep,
        } => scope.change(|tx, course, _| {
            let (from, into) = (
                find::assignment(tx, course, &first)?,
                find::assignment(tx, course, &second)?,
            );
            let moved = counted(
                coursework::merge_assignments(tx, course, &from, &into, keep.map(Into::into))?,
                "score",
            );
            Ok(Done::new(
                "merge",
                "Merged",
                format!(
                    "{} into {} in {}, moving {moved}",
                    from.title, into.title, course.name
                ),
            ))
        }),
        Verb::Remove { titles } => scope.change(|tx, course, _| {
            let chosen = find::assignments(tx, course, &titles)?;
            chosen
                .iter()
                .try_for_each(|assignment| sql::assignments::remove(tx, assignment.id))?;
            Ok(Done::new(
                "remove",
                "Removed",
                format!("{} from {}", titled(&chosen), course.name),
            ))
        }),
    }
}

fn titled(assignments: &[Assignment]) -> String {
    let titles: Vec<&str> = assignments.iter().map(|it| &*it.title).collect();
    format!(
        "the assignment{} {}",
        if titles.len() == 1 { "" } else { "s" },
        some_of(&titles)
    )
}

/// Gives the name of the new assignment's category.
fn warn_if_outside(
    db: &Connection,
    course: &Course,
    added: &Assignment,
    notices: &mut Notices,
) -> Result<Option<String>> {
    let policy = book::policy(db, course)?;
    if traps::outside_weights(&policy)
        .iter()
        .any(|it| it.id == added.id)
    {
        traps::outside_warning(&policy)
            .into_iter()
            .for_each(|warning| notices.warn(warning));
    }
    Ok(policy
        .category_of(added)
        .map(|category| category.name.clone()))
}

fn list(
    scope: &mut Scope<'_>,
    titles: &NameFilter,
    category: Option<&str>,
    due: Period,
) -> Result<()> {
    let mut report = Report::new([
        "title",
        "points",
        "category",
        "due",
        "notes",
        "never_drop",
        "extra_credit",
        "omit",
        "points_assumed",
    ])
    .with("category", Column::if_filled)
    .with("due", Column::if_filled)
    .with("notes", Column::if_filled)
    .when_empty("There are no assignments to list.");
    for flag in ["never_drop", "extra_credit", "omit", "points_assumed"] {
        report = report.with(flag, Column::for_programs);
    }
    scope.read_if_any(|db, course| {
        let wanted = category
            .map(|name| find::category(db, &course, name))
            .transpose()?
            .map(|it| it.id);
        let policy = book::policy(db, &course)?;
        for (it, curve) in policy.assignments.iter().zip(&policy.curves) {
            let day = it.due.map(|due| due.to_string());
            if !titles.admits(&it.title)
                || !due.admits(day.as_deref())
                || wanted.is_some_and(|id| it.category != Some(id))
            {
                continue;
            }
            let flags = [
                (it.never_drop, "never dropped"),
                (it.extra_credit, "extra credit"),
                (it.omitted, "omitted"),
                (curve.is_some(), "curved"),
                (it.points_assumed, "points assumed"),
            ];
            let notes: Vec<&str> = flags
                .into_iter()
                .filter(|(is_set, _)| *is_set)
                .map(|(_, word)| word)
                .collect();
            let home = policy.category_of(it).map(|category| &category.name);
            report.push(row![
                &it.title,
                it.points,
                home,
                day,
                notes,
                it.never_drop,
                it.extra_credit,
                it.omitted,
                it.points_assumed
            ]);
        }
        Ok(())
    })?;
    scope.session.show(report)
}
