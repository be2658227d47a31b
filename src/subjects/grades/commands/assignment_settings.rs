//! The flags of `assignment add` and `assignment set`.

use rusqlite::Connection;

use super::flags::{NonNegative, OrNone};
use crate::base::error::{Notices, Result};
use crate::subjects::grades::book::load_calendar;
use crate::subjects::grades::edit::assignments;
use crate::subjects::grades::find;
use crate::subjects::grades::model::{Assignment, Course, Due};
use crate::subjects::grades::syllabus::Syllabus;

#[derive(clap::Args)]
pub struct AssignmentSettings {
    /// The points possible (a new assignment's default is 100)
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    pub points: Option<NonNegative>,
    /// Its category, or none
    #[arg(long, value_name = "CATEGORY")]
    category: Option<String>,
    /// A day, a day and a time, or none
    #[arg(long, value_name = "DATE")]
    pub due: Option<OrNone<Due>>,
    /// The period that it belongs to whatever its due day, or none
    #[arg(long, value_name = "TERM")]
    term: Option<String>,
    /// Its percent stands in for this assignment's, where it is higher; or none
    #[arg(long, value_name = "ASSIGNMENT")]
    replaces: Vec<String>,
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
    pub fn is_empty(&self) -> bool {
        self.category.is_none() && !self.has_more_than_a_category()
    }

    pub fn has_more_than_a_category(&self) -> bool {
        let given = [
            self.points.is_some(),
            self.due.is_some(),
            self.term.is_some(),
            !self.replaces.is_empty(),
            self.never_drop || self.no_never_drop,
            self.extra_credit || self.no_extra_credit,
            self.omit || self.no_omit,
        ];
        given.contains(&true)
    }

    pub fn apply_to(
        &self,
        db: &Connection,
        course: &Course,
        assignment: &mut Assignment,
    ) -> Result<()> {
        if let Some(NonNegative(points)) = self.points {
            assignment.points = points;
            assignment.points_assumed = false;
            assignment.only_percents = false;
        }
        if let Some(name) = &self.category {
            let category = find::category_or_none(db, course, name)?;
            assignment.category = category.map(|category| category.id);
        }
        if let Some(OrNone(due)) = self.due {
            assignment.due = due;
        }
        if let Some(name) = &self.term {
            let calendar = load_calendar(db, course)?;
            assignment.term = find::period_or_none(&calendar, name)?.map(|period| period.id);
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

    /// This setting is stored with the assignments that are replaced.
    pub fn apply_replacing(
        &self,
        db: &Connection,
        course: &Course,
        replacer: &Assignment,
        notices: &mut Notices,
    ) -> Result<()> {
        let syllabus = Syllabus::load(db, course, Some("all"))?;
        let replaced = match &self.replaces[..] {
            [] => return Ok(()),
            [word] if word.eq_ignore_ascii_case("none") && !syllabus.is_a_title(word) => Vec::new(),
            titles => syllabus.several_open(titles, notices)?,
        };
        assignments::set_replaced(db, course, replacer, &replaced, notices)
    }
}

fn switch(setting: &mut bool, on: bool, off: bool) {
    if on || off {
        *setting = on;
    }
}
