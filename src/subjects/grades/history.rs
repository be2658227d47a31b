//! When each score changed, from what, and by what.
//!
//! A score's first value costs no row of history, or a million-score import would take three times as long. It is
//! told by the change id that the score carries, or that its first replacement kept.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use rusqlite::Connection;

use super::model::{Course, Id, Work};
use super::sql;
use super::sql::history::Replacement;
use super::sql::scores::Place;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::store;

#[derive(Debug, Clone)]
pub struct Event {
    /// None if another tool did it.
    pub cause: Option<Rc<Cause>>,
    pub student: String,
    pub assignment: String,
    pub old: Work,
    pub new: Work,
}

#[derive(Debug, Clone)]
pub struct Cause {
    pub change: Id,
    pub at: String,
    pub action: String,
    pub description: String,
    pub command: String,
    pub files: Vec<String>,
}

/// Everyone who is or was in a course, under their latest name.
pub fn everyone(db: &Connection, course: &Course) -> Result<BTreeMap<Id, super::person::Person>> {
    let former = sql::history::former_selves(db)?
        .into_iter()
        .filter(|it| it.course == course.id);
    let present = sql::students::all(db, course.id)?
        .into_iter()
        .map(|it| (it.id, it.person));
    Ok(former
        .map(|it| (it.student, it.person))
        .chain(present)
        .collect())
}

pub fn causes(db: &Connection, course: &Course) -> Result<BTreeMap<Id, Cause>> {
    let mut causes = BTreeMap::new();
    for it in store::changes(db)? {
        let (at, action, description, command) = (it.at, it.action, it.description, it.command);
        causes.insert(
            it.id,
            Cause {
                change: it.id,
                at,
                action,
                description,
                command,
                files: Vec::new(),
            },
        );
    }
    for file in sql::imports::known_files(db)?
        .into_iter()
        .filter(|file| file.course == course.id)
    {
        file.change
            .and_then(|change| causes.get_mut(&change))
            .into_iter()
            .for_each(|it| it.files.push(file.path.clone()));
    }
    Ok(causes)
}

/// The oldest first.
pub fn events(
    db: &Connection,
    course: &Course,
    student: Option<Id>,
    assignment: Option<Id>,
) -> Result<Vec<Event>> {
    let mut titles: HashMap<Id, String> = sql::history::former_titles(db, course.id)?
        .into_iter()
        .collect();
    titles.extend(
        sql::assignments::all(db, course.id)?
            .into_iter()
            .map(|it| (it.id, it.title)),
    );
    let causes: BTreeMap<Id, Rc<Cause>> = causes(db, course)?
        .into_iter()
        .map(|(id, it)| (id, Rc::new(it)))
        .collect();
    let mut people = everyone(db, course)?;
    people.retain(|id, _| student.is_none_or(|wanted| wanted == *id));
    let is_wanted = |place: Place| {
        people.contains_key(&place.student) && assignment.is_none_or(|it| it == place.assignment)
    };
    let mut trail = Trail {
        causes: &causes,
        last: HashMap::new(),
        steps: Vec::new(),
    };
    for Replacement {
        place,
        old,
        old_change,
        new,
        change,
    } in sql::history::replacements(db, student, None)?
    {
        if is_wanted(place) {
            trail.find(place, old, old_change);
            trail.step(place, old, new, change);
        }
    }
    for &student in people.keys() {
        interrupt::check()?;
        let scores = sql::scores::of_student(db, student)?
            .into_iter()
            .filter(|it| is_wanted(it.place));
        scores.for_each(|stored| trail.find(stored.place, stored.work, stored.change));
    }
    trail.steps.sort_by_key(|step| (step.order, step.place));
    let event = |step: Step| Event {
        cause: step.change.and_then(|change| causes.get(&change)).cloned(),
        student: people[&step.place.student].name.clone(),
        assignment: titles
            .get(&step.place.assignment)
            .cloned()
            .unwrap_or_default(),
        old: step.old,
        new: step.new,
    };
    Ok(trail
        .steps
        .into_iter()
        .filter(|step| step.old != step.new)
        .map(event)
        .collect())
}

struct Step {
    /// Its change, or for another tool's edit, the last one known at that place.
    order: Id,
    change: Option<Id>,
    place: Place,
    old: Work,
    new: Work,
}

struct Trail<'a> {
    causes: &'a BTreeMap<Id, Rc<Cause>>,
    /// For each place, whether it has a score, and the last change to it.
    last: HashMap<Place, (bool, Id)>,
    steps: Vec<Step>,
}

impl Trail<'_> {
    fn step(&mut self, place: Place, old: Work, new: Option<Work>, change: Option<Id>) {
        let order = change
            .or(self.last.get(&place).map(|(_, last)| *last))
            .unwrap_or(0);
        self.last.insert(place, (new.is_some(), order));
        self.steps.push(Step {
            order,
            change,
            place,
            old,
            new: new.unwrap_or_default(),
        });
    }

    /// Notes a score that is seen to be there, and how it came if no step has told that.
    fn find(&mut self, place: Place, work: Work, change: Id) {
        let change = match self.last.get(&place) {
            Some((true, _)) => return,
            // It is older than its own removal, so undo or redo brought it back.
            Some(&(false, removal)) if change <= removal => {
                self.reversal_of(removal).unwrap_or(change)
            }
            _ => change,
        };
        self.step(place, Work::default(), Some(work), Some(change));
    }

    fn reversal_of(&self, change: Id) -> Option<Id> {
        let removal = self.causes.get(&change)?;
        let action = if removal.action == "undo" {
            "redo"
        } else {
            "undo"
        };
        let mut later = self
            .causes
            .range(change + 1..)
            .map(|(_, cause)| cause)
            .filter(|cause| cause.action == action);
        later
            .find(|cause| cause.description == removal.description)
            .map(|cause| cause.change)
    }
}
