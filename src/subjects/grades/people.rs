//! Students across courses and years, as the people that they are.

use rusqlite::Connection;

use super::find::TypedStudent;
use super::model::{Course, PersonId, Student, StudentId};
use super::rules::identity::{self, Identity};
use super::sql;
use super::wording::some_of;
use crate::base::error::{Error, Result};
use crate::base::names;

/// One student in one course.
#[derive(Debug, Clone)]
pub struct Enrolment {
    pub course: Course,
    pub student: Student,
    former_names: Vec<String>,
    link: Option<PersonId>,
    /// The same person's first enrolment, which stands for them.
    pub person: StudentId,
}

impl Enrolment {
    fn identity(&self) -> Identity<'_> {
        Identity {
            course: self.course.id,
            person: &self.student.person,
            former_names: &self.former_names,
            link: self.link,
        }
    }

    /// `Ann Lee (0412) in Biology`.
    pub fn label(&self) -> String {
        format!("{} in {}", self.student.person.label(), self.course.label)
    }

    pub fn has_another_id_than(&self, other: &Self) -> bool {
        let ids = self
            .identity()
            .school_id()
            .zip(other.identity().school_id());
        ids.is_some_and(|(own, other)| own != other)
    }

    fn shares_a_name_with(&self, other: &Self) -> bool {
        let own: Vec<String> = self.identity().name_keys().collect();
        other.identity().name_keys().any(|name| own.contains(&name))
    }
}

/// Everyone in every course, archived or not.
pub struct People(Vec<Enrolment>);

/// One person's enrolments, and those that have no more than the name in common with them.
pub struct PersonFile<'a> {
    pub sure: Vec<&'a Enrolment>,
    pub by_name: Vec<&'a Enrolment>,
    /// They have the name, and are known to be someone else.
    pub namesakes: Vec<&'a Enrolment>,
}

impl People {
    pub fn load(db: &Connection) -> Result<Self> {
        let links = sql::people::links(db)?;
        let mut former_names = sql::people::former_names(db)?;
        let mut all = Vec::new();
        for course in sql::courses::all(db)? {
            for student in sql::students::all(db, course.id)? {
                all.push(Enrolment {
                    course: course.clone(),
                    former_names: former_names.remove(&student.id).unwrap_or_default(),
                    link: links.get(&student.id).copied(),
                    person: student.id,
                    student,
                });
            }
        }
        all.sort_by_key(|enrolment| enrolment.student.id);

        let identities: Vec<Identity<'_>> = all.iter().map(Enrolment::identity).collect();
        for (position, first) in identity::first_of_each(&identities).into_iter().enumerate() {
            all[position].person = all[first].student.id;
        }
        Ok(Self(all))
    }

    pub fn enrolment(&self, student: StudentId) -> Option<&Enrolment> {
        let found = self.0.binary_search_by_key(&student, |one| one.student.id);
        found.ok().map(|position| &self.0[position])
    }

    /// All the enrolments of the person who is this student.
    pub fn same_person(&self, student: StudentId) -> Vec<&Enrolment> {
        let person = self.enrolment(student).map(|enrolment| enrolment.person);
        let all = self.0.iter();
        all.filter(|one| Some(one.person) == person).collect()
    }

    /// The students of these courses who have this name, id, login or email.
    pub fn called(&self, typed: &str, courses: &[Course]) -> Vec<&Enrolment> {
        let typed = TypedStudent::new(typed);
        let all = self.0.iter();
        all.filter(|one| courses.contains(&one.course) && typed.means(&one.student.person))
            .collect()
    }

    /// The latest of the students that some text has found, unless they must be several people.
    pub fn one_of<'a>(&self, typed: &str, found: &[&'a Enrolment]) -> Result<&'a Enrolment> {
        let Some(&latest) = found.last() else {
            let names = self.0.iter().map(|one| &one.student.person.name);
            return Err(names::unknown("student", typed, names));
        };
        let may_be_them =
            |one: &&Enrolment| one.person == latest.person || one.shares_a_name_with(latest);
        if found.iter().all(may_be_them) && self.could_be_one(found) {
            return Ok(latest);
        }
        let labels: Vec<String> = found.iter().map(|one| one.label()).collect();
        let cause = format!(
            "\"{typed}\" fits more than one person: {}",
            some_of(&labels)
        );
        Err(Error::new(cause).hint("give an id, login or email instead, or name one --course"))
    }

    /// Whether nothing about them, or about their other enrolments, shows them to be two people.
    pub fn could_be_one(&self, some: &[&Enrolment]) -> bool {
        let all = self.0.iter();
        let theirs = all.filter(|one| some.iter().any(|other| other.person == one.person));
        let identities: Vec<Identity<'_>> = theirs.map(Enrolment::identity).collect();
        identity::could_be_one(&identities)
    }

    pub fn file_on<'a>(&'a self, known: &'a Enrolment) -> PersonFile<'a> {
        let mut file = PersonFile {
            sure: self.same_person(known.student.id),
            by_name: Vec::new(),
            namesakes: Vec::new(),
        };
        let own_names: Vec<String> = file
            .sure
            .iter()
            .flat_map(|one| Vec::from_iter(one.identity().name_keys()))
            .collect();
        for other in &self.0 {
            if other.person == known.person
                || !other
                    .identity()
                    .name_keys()
                    .any(|name| own_names.contains(&name))
            {
                continue;
            }
            if self.could_be_one(&[known, other]) {
                file.by_name.push(other);
            } else {
                file.namesakes.push(other);
            }
        }
        file
    }
}
