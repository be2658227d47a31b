//! When each score changed, from what, and by what.
//!
//! A score's first value costs no row of history, or a million-score import would take three times
//! as long. It is told by the change id that the score carries, or that its first replacement kept.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::rc::Rc;

use rusqlite::Connection;

use super::book::{Book, ScoreForm, load_calendar};
use super::find::{self, TypedStudent};
use super::import::remembered_path;
use super::model::{
    AssignmentId, Course, GivenScore, NO_CHANGE, Person, ScorePlace, StudentId, Work,
};
use super::sql;
use super::sql::retakes::StoredRetake;
use super::syllabus::{self, Syllabus};
use crate::base::error::Result;
use crate::base::{interrupt, names};
use crate::store::{self, ChangeId, Store};

/// One change to one score.
#[derive(Debug, Clone)]
pub struct ScoreEvent {
    /// None if another tool did it.
    pub cause: Option<Rc<LoggedChange>>,
    pub student: String,
    pub assignment: String,
    /// 1, unless it is a retake.
    pub attempt: u32,
    pub old: Work,
    pub new: Work,
}

#[derive(Debug, Clone)]
pub struct LoggedChange {
    pub id: ChangeId,
    pub time: String,
    /// `do`, `undo`, `redo` or `restore`.
    pub action: String,
    pub description: String,
    pub command: String,
    /// The files that it imported into the course.
    pub files: Vec<String>,
}

/// Narrows a list to one student, one assignment or both.
#[derive(Debug, Clone, Copy)]
pub struct PlaceFilter {
    pub student: Option<StudentId>,
    pub assignment: Option<AssignmentId>,
}

impl PlaceFilter {
    pub fn admits(self, place: ScorePlace) -> bool {
        self.student.is_none_or(|id| id == place.student)
            && self.assignment.is_none_or(|id| id == place.assignment)
    }
}

/// Everyone who is or was in a course, under their latest name.
pub fn everyone(db: &Connection, course: &Course) -> Result<BTreeMap<StudentId, Person>> {
    let mut people = BTreeMap::new();
    for former in sql::history::former_students(db)? {
        if former.course == course.id {
            people.insert(former.student, former.person);
        }
    }
    for student in sql::students::all(db, course.id)? {
        people.insert(student.id, student.person);
    }
    Ok(people)
}

/// The title of every assignment that is or was in a course.
pub fn every_title(db: &Connection, course: &Course) -> Result<HashMap<AssignmentId, String>> {
    let mut titles = HashMap::from_iter(sql::history::former_titles(db, course.id)?);
    let present = sql::assignments::all(db, course.id)?;
    let labels = syllabus::labels(&load_calendar(db, course)?, &present);
    titles.extend(present.iter().map(|assignment| assignment.id).zip(labels));
    Ok(titles)
}

/// A student of the course, or else the latest one of that name to have been removed.
pub fn find_student(db: &Connection, course: &Course, typed: &str) -> Result<StudentId> {
    if let Some(student) = find::student_if_any(db, course, typed)? {
        return Ok(student.id);
    }
    let wanted = TypedStudent::new(typed);
    for (id, person) in everyone(db, course)?.into_iter().rev() {
        if wanted.means(&person) {
            return Ok(id);
        }
    }
    Err(find::unknown_student(db, course, typed)?)
}

/// The same, for an assignment.
pub fn find_assignment(db: &Connection, course: &Course, typed: &str) -> Result<AssignmentId> {
    let present = Syllabus::load(db, course, None)?;
    if let Some(assignment) = present.titled(typed)? {
        return Ok(assignment.id);
    }
    let removed = sql::history::former_titles(db, course.id)?;
    for (id, title) in removed.into_iter().rev() {
        if names::key(&title) == names::key(typed) {
            return Ok(id);
        }
    }
    Err(find::unknown(&present.assignments, typed))
}

/// The entries of the log that are asked for, each with the files that it brought into one course.
pub struct CourseLog<'a> {
    db: &'a Connection,
    imports: BTreeMap<ChangeId, Vec<String>>,
    entries: HashMap<ChangeId, Option<Rc<LoggedChange>>>,
    reversals: HashMap<ChangeId, Option<ChangeId>>,
}

impl<'a> CourseLog<'a> {
    pub fn open(db: &'a Connection, course: &Course) -> Result<Self> {
        let mut imports: BTreeMap<ChangeId, Vec<String>> = BTreeMap::new();
        for file in sql::imports::known_files(db)? {
            if file.course == course.id
                && let Some(import) = file.import
            {
                imports.entry(import).or_default().push(file.path);
            }
        }
        Ok(Self {
            db,
            imports,
            entries: HashMap::new(),
            reversals: HashMap::new(),
        })
    }

    /// The oldest first.
    pub fn imports(&mut self) -> Result<Vec<Rc<LoggedChange>>> {
        let ids: Vec<ChangeId> = self.imports.keys().copied().collect();
        let mut imports = Vec::new();
        for id in ids {
            imports.extend(self.entry(id)?);
        }
        Ok(imports)
    }

    fn entry(&mut self, id: ChangeId) -> Result<Option<Rc<LoggedChange>>> {
        if let Some(known) = self.entries.get(&id) {
            return Ok(known.clone());
        }
        let change = store::change(self.db, id)?.map(|entry| LoggedChange {
            id,
            time: entry.at,
            action: entry.action,
            description: entry.description,
            command: entry.command,
            files: self.imports.get(&id).cloned().unwrap_or_default(),
        });
        let change = change.map(Rc::new);
        self.entries.insert(id, change.clone());
        Ok(change)
    }

    fn reversal_of(&mut self, id: ChangeId) -> Result<Option<ChangeId>> {
        if let Some(&known) = self.reversals.get(&id) {
            return Ok(known);
        }
        let reversal = store::reversal_of(self.db, id)?;
        self.reversals.insert(id, reversal);
        Ok(reversal)
    }
}

/// Notes the adjusted scores that are going out, so that none is later taken for a new raw score.
pub fn note_adjusted_export(store: &mut Store, book: &Book) -> Result<()> {
    let adjusted = book.changed_by_adjustment();
    if adjusted.is_empty() {
        return Ok(());
    }
    let noted = store.annotate(|db| sql::history::note_exported(db, &adjusted));
    noted.map_err(|error| {
        error.within("adjusted scores must be noted, to be known when they come back")
    })
}

/// Notes what goes out in our own sheet, so that an edit to it is known for one.
pub fn note_sheet(
    store: &mut Store,
    book: &Book,
    path: Option<&Path>,
    columns: &[usize],
    form: ScoreForm,
) -> Result<()> {
    let words = book.records.iter().flat_map(|record| {
        let scores = book.scores(record, form);
        columns.iter().map(move |&index| {
            let mut work = record.work[index];
            if scores[index] != work.score {
                work = GivenScore::from(scores[index]).late_by(work.late_seconds);
            }
            (
                ScorePlace::new(record.student.id, book.policy.assignments[index].id),
                work,
            )
        })
    });
    let filled = words.filter(|(_, work)| *work != Work::default());
    let path = path.map(remembered_path);
    store.annotate(|db| sql::sheets::note(db, book.course.id, path.as_deref(), filled))
}

/// The oldest first.
pub fn events(db: &Connection, course: &Course, filter: PlaceFilter) -> Result<Vec<ScoreEvent>> {
    let titles = every_title(db, course)?;
    let mut people = everyone(db, course)?;
    if let Some(student) = filter.student {
        people.retain(|id, _| *id == student);
    }

    let mut trail = Trail::new(CourseLog::open(db, course)?);
    for &student in people.keys() {
        interrupt::check()?;
        for replaced in sql::history::replacements_of(db, student)? {
            let place = replaced.place;
            if filter.admits(place) {
                trail.account_for(place, replaced.old, replaced.old_change)?;
                trail.add_step(place, replaced.old, replaced.new, replaced.change);
            }
        }
        for stored in sql::scores::of_student(db, student)? {
            if filter.admits(stored.place) {
                trail.account_for(stored.place, stored.work, stored.change)?;
            }
        }
    }

    for stored in sql::retakes::all(db, course.id)? {
        if filter.admits(stored.place) {
            trail.add_retake(&stored);
        }
    }

    trail.steps.retain(|step| step.old != step.new);
    trail.steps.sort_by_key(|step| (step.order, step.place));
    let mut events = Vec::with_capacity(trail.steps.len());
    for step in trail.steps {
        let title = titles.get(&step.place.assignment);
        events.push(ScoreEvent {
            cause: match step.change {
                Some(id) => trail.log.entry(id)?,
                None => None,
            },
            student: people[&step.place.student].name.clone(),
            assignment: title.cloned().unwrap_or_default(),
            attempt: step.attempt,
            old: step.old,
            new: step.new,
        });
    }
    Ok(events)
}

/// The steps of every score's history, as they are pieced together.
struct Trail<'a> {
    log: CourseLog<'a>,
    steps: Vec<TrailStep>,
    latest: HashMap<ScorePlace, LatestStep>,
}

struct TrailStep {
    /// Its change, or for another tool's edit, the last one known at that place.
    order: ChangeId,
    change: Option<ChangeId>,
    place: ScorePlace,
    attempt: u32,
    old: Work,
    new: Work,
}

struct LatestStep {
    order: ChangeId,
    left_a_score: bool,
}

impl<'a> Trail<'a> {
    fn new(log: CourseLog<'a>) -> Self {
        Self {
            log,
            steps: Vec::new(),
            latest: HashMap::new(),
        }
    }

    fn add_step(
        &mut self,
        place: ScorePlace,
        old: Work,
        new: Option<Work>,
        change: Option<ChangeId>,
    ) {
        let last_known = self.latest.get(&place).map(|latest| latest.order);
        let order = change.or(last_known).unwrap_or(NO_CHANGE);
        let left_a_score = new.is_some();
        self.latest.insert(
            place,
            LatestStep {
                order,
                left_a_score,
            },
        );
        self.steps.push(TrailStep {
            order,
            change,
            place,
            attempt: 1,
            old,
            new: new.unwrap_or_default(),
        });
    }

    fn add_retake(&mut self, stored: &StoredRetake) {
        self.steps.push(TrailStep {
            order: stored.change,
            change: Some(stored.change),
            place: stored.place,
            attempt: stored.attempt,
            old: Work::default(),
            new: stored.retake.work(),
        });
    }

    /// Given a score that is seen to be there, adds the step by which it came if none tells that.
    fn account_for(&mut self, place: ScorePlace, work: Work, set_by: ChangeId) -> Result<()> {
        let change = match self.latest.get(&place) {
            Some(latest) if latest.left_a_score => return Ok(()),
            // It is older than its own removal, so undo or redo brought it back.
            Some(removal) if set_by <= removal.order => {
                self.log.reversal_of(removal.order)?.unwrap_or(set_by)
            }
            _ => set_by,
        };
        self.add_step(place, Work::default(), Some(work), Some(change));
        Ok(())
    }
}
