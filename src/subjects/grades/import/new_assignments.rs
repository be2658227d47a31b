//! Adding an assignment for each column that the course has none for, and saying what was assumed.

use super::assignment_index::AssignmentIndex;
use super::remarks::FileRemarks;
use super::resemblance::TitleGist;
use crate::base::clock;
use crate::base::decimal::Decimal;
use crate::base::error::{Notices, Result};
use crate::base::names::{self, quoted};
use crate::store::Tx;
use crate::subjects::grades::edit::assignments::TakenTitles;
use crate::subjects::grades::formats::{Sheet, SheetColumn};
use crate::subjects::grades::model::{Assignment, Category, CategoryId, Course, HUNDRED};
use crate::subjects::grades::wording::some_of;
use crate::subjects::grades::{edit, find, sql};

/// A new title is compared with no more old ones than this.
const MOST_COMPARED: usize = 2000;

pub(super) struct AssignmentAdder<'a> {
    tx: &'a Tx<'a>,
    course: &'a Course,
    sheet: &'a Sheet,
    index: &'a AssignmentIndex,
    categories: Vec<Category>,
    taken_titles: TakenTitles,
    /// In the course and not in the file, so a new one may be its double.
    unmatched: Vec<(&'a Assignment, TitleGist)>,
    has_numbered_percents: bool,
    assumed_hundred: Vec<String>,
    /// Each as `Essay is out of 30`.
    estimates: Vec<String>,
}

impl<'a> AssignmentAdder<'a> {
    /// `found` has each column's assignment, if the course has one.
    pub fn new(
        tx: &'a Tx<'a>,
        course: &'a Course,
        sheet: &'a Sheet,
        index: &'a AssignmentIndex,
        found: &[Option<usize>],
    ) -> Result<Self> {
        let mut unmatched = Vec::new();
        for (position, assignment) in index.assignments().iter().enumerate() {
            if unmatched.len() < MOST_COMPARED && !found.contains(&Some(position)) {
                unmatched.push((assignment, TitleGist::of(&assignment.title)));
            }
        }
        Ok(Self {
            tx,
            course,
            sheet,
            index,
            categories: sql::categories::all(tx, course.id)?,
            taken_titles: TakenTitles::of(&index.syllabus.calendar, index.assignments()),
            unmatched,
            has_numbered_percents: has_numbered_percents(sheet),
            assumed_hundred: Vec::new(),
            estimates: Vec::new(),
        })
    }

    /// Also gives the words that introduce it, unless it is in a closed term and was not stored.
    pub fn add(
        &mut self,
        column: &SheetColumn,
        title: &str,
        points: Option<Decimal>,
        remarks: &mut FileRemarks<'_>,
    ) -> Result<(Assignment, Option<String>)> {
        let calendar = &self.index.syllabus.calendar;
        let mut placed = Assignment {
            due: column.due,
            term: self.index.syllabus.named_period(),
            ..Assignment::titled(title)
        };
        calendar.place_new(&mut placed, clock::today());
        if calendar.is_closed(&placed) {
            return Ok((placed, None));
        }

        let period = calendar.period_id(&placed);
        let title = self.taken_titles.free(title, period);
        self.taken_titles.add(&title, period);
        let is_out_of_100 =
            column.in_percent || (self.has_numbered_percents && title == column.title);
        let new = Assignment {
            points: points.or(column.estimate).unwrap_or(HUNDRED),
            points_assumed: points.is_none() && !is_out_of_100,
            category: self.category_for(column, &title, remarks.notices)?,
            only_percents: points.is_none() && column.in_percent,
            imported_points: column.points,
            title,
            ..placed
        };

        if new.points_assumed {
            self.note_assumption(&new.title, column.estimate);
        }
        if is_titled_as_extra_credit(&new.title) && new.points > Decimal::ZERO {
            remarks.warn(format!(
                "{} counts like any other work; `assignment set {} --extra-credit` makes it extra",
                new.title,
                quoted(&new.title)
            ));
        }
        if let Some(old) = self.index.once_called(&new.title)
            && calendar.period_id(old) == period
        {
            remarks.warn(format!(
                "{} was once part of {}; if it still is, `{}`",
                new.title,
                old.title,
                merge_command(&new, old)
            ));
        }
        // In a course's first file everything is new.
        if !self.index.assignments().is_empty() {
            self.warn_if_unweighted(&new, remarks);
            self.warn_if_double(&new, remarks);
        }
        let introduction = self.introduction(&new);
        Ok((
            sql::assignments::add(self.tx, self.course.id, new)?,
            Some(introduction),
        ))
    }

    /// The course's own pattern comes before the file's category, since the user has said it.
    fn category_for(
        &mut self,
        column: &SheetColumn,
        title: &str,
        notices: &mut Notices,
    ) -> Result<Option<CategoryId>> {
        if let Some(home) = edit::categories::home_for(&self.categories, title, notices) {
            return Ok(Some(home));
        }
        let Some(name) = &column.category else {
            return Ok(None);
        };
        if let Some(known) = find::by_name(&self.categories, name) {
            return Ok(Some(known.id));
        }
        let described = find::by_name(&self.sheet.categories, name);
        let mut new = described.cloned().unwrap_or_default();
        new.name = names::tidy(name);
        let added = sql::categories::add(self.tx, self.course.id, new)?;
        let id = added.id;
        self.categories.push(added);
        Ok(Some(id))
    }

    fn category_of(&self, new: &Assignment) -> Option<&Category> {
        let mut categories = self.categories.iter();
        categories.find(|category| Some(category.id) == new.category)
    }

    fn introduction(&self, new: &Assignment) -> String {
        let mut words = format!("new assignment {}, out of {}", new.title, new.points);
        if let Some(home) = self.category_of(new) {
            words += &format!(", in {}", home.name);
        }
        if let Some(period) = self.index.syllabus.calendar.period_name(new) {
            words += &format!(", for {period}");
        }
        words
    }

    fn warn_if_unweighted(&self, new: &Assignment, remarks: &mut FileRemarks<'_>) {
        let is_weighted_course = self.categories.iter().any(|other| other.weight.is_some());
        if is_weighted_course
            && self
                .category_of(new)
                .is_none_or(|home| home.weight.is_none())
        {
            remarks.warn(format!(
                "{} is in no weighted category, so it counts for nothing yet",
                new.title
            ));
        }
    }

    fn warn_if_double(&self, new: &Assignment, remarks: &mut FileRemarks<'_>) {
        let gist = TitleGist::of(&new.title);
        let calendar = &self.index.syllabus.calendar;
        let alike = self.unmatched.iter().find(|(old, old_gist)| {
            gist.looks_like(old_gist) && calendar.period_of(old) == calendar.period_of(new)
        });
        if let Some((old, _)) = alike {
            remarks.warn(format!(
                "{} looks like a double of {}; if it is, `{}`",
                new.title,
                old.title,
                merge_command(new, old)
            ));
        }
    }

    fn note_assumption(&mut self, title: &str, estimate: Option<Decimal>) {
        match estimate {
            Some(points) => self.estimates.push(format!("{title} is out of {points}")),
            None => self.assumed_hundred.push(title.to_owned()),
        }
    }

    pub fn warn_of_assumed_points(self, remarks: &mut FileRemarks<'_>) {
        let mut assumptions = Vec::new();
        if !self.assumed_hundred.is_empty() {
            assumptions.push(format!("100 for {}", some_of(&self.assumed_hundred)));
        }
        if !self.estimates.is_empty() {
            let estimates = some_of(&self.estimates);
            assumptions.push(format!("from the percents that {estimates}"));
        }
        if !assumptions.is_empty() {
            remarks.warn(format!(
                "it gives no points possible; assumed {}; \
                 correct that with `assignment set TITLE --points P`",
                assumptions.join(", and ")
            ));
        }
    }
}

/// Numbered grades are out of 100 with no assuming, unless a whole class's are far below it.
fn has_numbered_percents(sheet: &Sheet) -> bool {
    const LOW: Decimal = Decimal::whole(30);
    let mut numbers = sheet
        .entries
        .iter()
        .filter_map(|entry| entry.score.number());
    sheet.is_numbered && (numbers.clone().count() < 2 || numbers.any(|number| number > LOW))
}

fn is_titled_as_extra_credit(title: &str) -> bool {
    let key = names::key(title);
    key.contains("extra credit") || key.starts_with("bonus")
}

fn merge_command(new: &Assignment, old: &Assignment) -> String {
    format!(
        "assignment merge {} {}",
        quoted(&new.title),
        quoted(&old.title)
    )
}
