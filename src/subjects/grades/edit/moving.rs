//! Moving a student to another class. They withdraw from the old one, which keeps all it had.

use chrono::NaiveDate;
use rusqlite::Connection;

use super::{people, roster};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, quoted};
use crate::store::Tx;
use crate::subjects::grades::book::{Book, load_calendar, load_marks};
use crate::subjects::grades::model::{
    Assignment, ClosedGrade, Course, Extension, Retake, Score, ScorePlace, Student, StudentRecord,
    Term, Work,
};
use crate::subjects::grades::people::People;
use crate::subjects::grades::rules::{Basis, Marks};
use crate::subjects::grades::wording::{some_of, some_titles};
use crate::subjects::grades::{find, sql};

/// Returns how many scores were carried over.
pub fn move_student(
    tx: &Tx<'_>,
    from: &Course,
    student: &Student,
    to: &Course,
    day: NaiveDate,
    notices: &mut Notices,
) -> Result<usize> {
    if from.id == to.id {
        let cause = format!("{} is already in {}", student.person.name, to.label);
        return Err(Error::new(cause).hint("--course names the class that they leave"));
    }
    let arrival = enrol(tx, student, to, notices)?;
    people::link(tx, student.id, arrival.id)?;

    let old = Book::load(tx, from.clone(), vec![student.clone()])?;
    let new = Book::load(tx, to.clone(), vec![arrival.clone()])?;
    let carrier = ScoreCarrier {
        tx,
        old: &old,
        new: &new,
        marks: load_marks(tx, to)?,
    };
    let carried = carrier.carry_all(notices)?;

    // Only now, so that nothing that was carried is excused as earlier work.
    let mut joined = arrival.clone();
    joined.joined_on = Some(day);
    joined.withdrawn = false;
    roster::change(tx, to, &arrival, &joined, notices)?;
    carry_closed_grades(tx, &old, to, &joined, notices)?;

    let mut withdrawn = student.clone();
    withdrawn.withdrawn = true;
    roster::change(tx, from, student, &withdrawn, notices)?;
    Ok(carried)
}

/// Their record in the new class, which is made unless they already have one.
fn enrol(tx: &Tx<'_>, student: &Student, to: &Course, notices: &mut Notices) -> Result<Student> {
    let people = People::load(tx)?;
    if let Some(own) = people.enrolment(student.id) {
        let file = people.file_on(own);
        if let Some(known) = file.sure.iter().find(|one| one.course.id == to.id) {
            return Ok(known.student.clone());
        }
        if let Some(alike) = file.by_name.iter().find(|one| one.course.id == to.id) {
            let cause = format!(
                "there is already {}, who may be someone else",
                alike.label()
            );
            let link = format!(
                "student link {} {}",
                quoted(&student.person.name),
                quoted(&to.label)
            );
            return Err(Error::new(cause)
                .hint(format!("if they are one person, first `{link}`"))
                .hint("if they are two, give each an id with `student set`"));
        }
    }

    let mut person = student.person.clone();
    person.section = None;
    // Typed files number each class from 1.
    if let Some(id) = &person.school_id
        && let Some(holder) = find::student_if_any(tx, to, id)?
    {
        notices.warn(format!(
            "{} has the id {id} in {}, so {} has none there",
            holder.person.name, to.label, person.name
        ));
        person.school_id = None;
    }
    let new = Student {
        person,
        ..Student::default()
    };
    roster::add(tx, to, new, notices)
}

/// Each book has the one student.
struct ScoreCarrier<'a> {
    tx: &'a Tx<'a>,
    old: &'a Book,
    new: &'a Book,
    /// The new class's.
    marks: Marks,
}

impl ScoreCarrier<'_> {
    fn old_record(&self) -> &StudentRecord {
        &self.old.records[0]
    }

    fn carry_all(&self, notices: &mut Notices) -> Result<usize> {
        let mut carried = 0;
        let mut left = Vec::new();
        let mut curved = Vec::new();
        for (index, assignment) in self.old.policy.assignments.iter().enumerate() {
            let work = self.old_record().work[index];
            let counterpart = self
                .counterpart(assignment)
                .filter(|&to| self.has_room(to, work));
            if let Some(to) = counterpart {
                self.carry(index, &self.new.policy.assignments[to])?;
            }
            if work.score.is_ungraded() {
                continue;
            }
            if counterpart.is_none() {
                left.push(format!(
                    "{} ({})",
                    assignment.title,
                    shown(work, assignment)
                ));
                continue;
            }
            carried += 1;
            if self.old.policy.curves[index].is_some() {
                curved.push(assignment);
            }
        }

        let from = &self.old.course.label;
        if !left.is_empty() {
            let left = names::listed(&left, "and");
            notices.warn(format!(
                "these stay in {from}, and were not carried over: {left}"
            ));
        }
        if !curved.is_empty() {
            notices.warn(format!(
                "{} went over without {from}'s curves",
                some_titles(curved)
            ));
        }
        Ok(carried)
    }

    /// The new class's assignment of the same title. Where titles repeat, the period must agree.
    fn counterpart(&self, old: &Assignment) -> Option<usize> {
        let mut candidates = titled_like(self.new, old);
        if candidates.len() > 1 || titled_like(self.old, old).len() > 1 {
            let period = self.old.policy.calendar.period_name(old).map(names::key);
            candidates.retain(|&index| {
                let new = &self.new.policy.assignments[index];
                self.new.policy.calendar.period_name(new).map(names::key) == period
            });
        }
        // Work out of nothing has no percent.
        let index = candidates.pop()?;
        let points = self.new.policy.assignments[index].points;
        (points == old.points || points.min(old.points) > Decimal::ZERO).then_some(index)
    }

    /// Nothing that the new class has on them is replaced, but for an excusal.
    fn has_room(&self, to: usize, work: Work) -> bool {
        let record = &self.new.records[0];
        let period = self.new.policy.period(to);
        if period.is_some_and(|period| record.closed_grade(period).is_some()) {
            return false;
        }
        match record.work[to].score {
            Score::Ungraded => true,
            Score::Excused => !work.score.is_ungraded(),
            Score::Graded(_) | Score::Missing => false,
        }
    }

    /// Ungraded work gets a row too, since it is still owed however early it was due.
    fn carry(&self, index: usize, to: &Assignment) -> Result<()> {
        let from = &self.old.policy.assignments[index];
        let record = self.old_record();
        let place = ScorePlace::new(self.new.records[0].student.id, to.id);

        let mut stored = sql::scores::at(self.tx, place)?;
        stored.set_work(self.converted(record.work[index], from, to), self.tx);
        if stored.comment.is_none() {
            stored.comment = record.comment(index).map(String::from);
        }
        sql::scores::put(self.tx, &stored)?;

        if let Some(extension) = record.extension(index) {
            let same_length = Extension::BySeconds(extension.seconds(from.due));
            sql::extensions::put(self.tx, place, same_length)?;
        }
        for retake in record.retakes_of(index) {
            let work = self.converted(retake.work(), from, to);
            let retake = Retake {
                earned: work.score.number().unwrap_or_default(),
                mark: work.mark,
                ..retake
            };
            sql::retakes::add(self.tx, place, retake)?;
        }
        Ok(())
    }

    /// A mark is kept only if it is worth the same in the new class.
    fn converted(&self, old: Work, from: &Assignment, to: &Assignment) -> Work {
        let mark = old.mark.and_then(|text| self.marks.get(text.as_str()));
        if let Some(mark) = mark.filter(|mark| mark.value.score(from.points) == old.score) {
            return mark.given(to.points).late_by(old.late_seconds);
        }
        Work {
            mark: None,
            ..old.rescaled(from.points, to.points)
        }
    }
}

fn titled_like(book: &Book, assignment: &Assignment) -> Vec<usize> {
    let key = names::key(&assignment.title);
    let all = &book.policy.assignments;
    (0..all.len())
        .filter(|&index| names::key(&all[index].title) == key)
        .collect()
}

fn shown(work: Work, assignment: &Assignment) -> String {
    match (work.mark, work.score) {
        (None, Score::Graded(earned)) => format!("{earned}/{}", assignment.points),
        _ => work.given().to_string(),
    }
}

/// A term that the new class has closed gets what the old class reported for it, or else what the
/// carried scores come to. Without that, their semester would leave the term out.
fn carry_closed_grades(
    db: &Connection,
    old: &Book,
    to: &Course,
    student: &Student,
    notices: &mut Notices,
) -> Result<()> {
    let mut given = Vec::new();
    for term in load_calendar(db, to)?.terms() {
        if !term.is_closed() {
            continue;
        }
        // Loaded afresh, since a term is made of what its parts have stored.
        let new = Book::load(db, to.clone(), vec![student.clone()])?;
        if new.records[0].closed_grade(term.id).is_none()
            && let Some(grade) = grade_for(term, old, &new)
        {
            sql::term_grades::put(db, student.id, term.id, &grade)?;
            given.push(format!(
                "{} ({})",
                term.name,
                grade.letter.unwrap_or_default()
            ));
        }
    }
    if !given.is_empty() {
        notices.note(format!(
            "their grades in closed terms came too: {}",
            some_of(&given)
        ));
    }
    Ok(())
}

fn grade_for(term: &Term, old: &Book, new: &Book) -> Option<ClosedGrade> {
    let same_term = find::by_name(old.policy.calendar.terms(), &term.name);
    if let Some(stored) = same_term.and_then(|same| old.records[0].closed_grade(same.id))
        && stored.letter.is_some()
    {
        return Some(ClosedGrade {
            was_reported: false,
            ..stored.clone()
        });
    }
    let percent = new
        .grading(&new.records[0])
        .percent_if_open(term, Basis::Current)?;
    Some(ClosedGrade {
        percent: Some(percent),
        letter: Some(new.policy.scale.letter(percent).to_owned()),
        was_reported: false,
    })
}
