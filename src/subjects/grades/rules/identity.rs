//! Which students, in different courses, are one person.
//!
//! Nothing is stored but the user's own links, so this follows every correction of a name or an id.

use foldhash::HashMap;

use crate::base::names;
use crate::subjects::grades::model::{CourseId, Handle, Person, PersonId};

/// What is known of one student in one course.
pub struct Identity<'a> {
    pub course: CourseId,
    pub person: &'a Person,
    pub former_names: &'a [String],
    pub link: Option<PersonId>,
}

impl Identity<'_> {
    pub fn name_keys(&self) -> impl Iterator<Item = String> {
        let all = self.former_names.iter().chain([&self.person.name]);
        all.map(|name| names::without_accents(&names::key(name)))
    }

    pub fn school_id(&self) -> Option<String> {
        self.handle_key(Handle::SchoolId)
    }

    fn handle_key(&self, handle: Handle) -> Option<String> {
        let key = names::key(self.person.handle(handle)?);
        // A spreadsheet strips an id's leading zeros.
        if handle == Handle::SchoolId {
            return Some(key.trim_start_matches('0').to_owned());
        }
        Some(key)
    }
}

/// Whether nothing shows that these are two people: two ids, two links or two places in one class.
pub fn could_be_one<'a>(students: impl IntoIterator<Item = &'a Identity<'a>>) -> bool {
    let mut school_id = None;
    let mut link = None;
    let mut courses = Vec::new();
    for student in students {
        if courses.contains(&student.course)
            || !agrees(&mut school_id, student.school_id())
            || !agrees(&mut link, student.link)
        {
            return false;
        }
        courses.push(student.course);
    }
    true
}

/// The first value that is seen is the one to agree with.
fn agrees<T: PartialEq>(seen: &mut Option<T>, value: Option<T>) -> bool {
    match (&seen, value) {
        (Some(seen), Some(value)) => *seen == value,
        (None, value) => {
            *seen = value;
            true
        }
        (Some(_), None) => true,
    }
}

/// For each student, the position of the first who is the same person.
pub fn first_of_each(students: &[Identity<'_>]) -> Vec<usize> {
    let mut people = Groups::of(students);
    people.join_by(|student| Vec::from_iter(student.link));
    for handle in [Handle::SchoolId, Handle::Login, Handle::Email] {
        people.join_by(|student| match student.handle_key(handle) {
            Some(key) => student
                .name_keys()
                .map(|name| (name, key.clone()))
                .collect(),
            None => Vec::new(),
        });
    }
    people.first
}

struct Groups<'a> {
    students: &'a [Identity<'a>],
    first: Vec<usize>,
    /// Under the first of each group, and empty under the others.
    members: Vec<Vec<usize>>,
}

impl<'a> Groups<'a> {
    fn of(students: &'a [Identity<'a>]) -> Self {
        Self {
            students,
            first: (0..students.len()).collect(),
            members: (0..students.len()).map(|alone| vec![alone]).collect(),
        }
    }

    /// Joins the students who share a key.
    fn join_by<K: Eq + std::hash::Hash>(&mut self, keys_of: impl Fn(&Identity<'_>) -> Vec<K>) {
        let mut sharers: HashMap<K, Vec<usize>> = HashMap::default();
        for (position, student) in self.students.iter().enumerate() {
            for key in keys_of(student) {
                sharers.entry(key).or_default().push(position);
            }
        }
        let mut sets: Vec<Vec<usize>> = sharers.into_values().collect();
        sets.sort_unstable();
        for set in sets {
            self.join(&set);
        }
    }

    /// Where they cannot all be one person, choosing some of them would be a guess.
    fn join(&mut self, set: &[usize]) {
        let mut firsts: Vec<usize> = set.iter().map(|&student| self.first[student]).collect();
        firsts.sort_unstable();
        firsts.dedup();
        let everyone = firsts.iter().flat_map(|&first| &self.members[first]);
        if firsts.len() < 2 || !could_be_one(everyone.map(|&student| &self.students[student])) {
            return;
        }
        for &other in &firsts[1..] {
            for student in std::mem::take(&mut self.members[other]) {
                self.first[student] = firsts[0];
                self.members[firsts[0]].push(student);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::subjects::grades::model::filled;

    /// From `name/id/email/link`, each in a course of its own.
    fn people_of(students: &[&str]) -> Vec<usize> {
        let fields: Vec<Vec<&str>> = students
            .iter()
            .map(|one| one.split('/').collect())
            .collect();
        let people: Vec<Person> = fields
            .iter()
            .map(|fields| Person {
                school_id: filled(fields[1]),
                email: filled(fields[2]),
                ..Person::named(fields[0])
            })
            .collect();
        let identities: Vec<Identity<'_>> = (0..people.len())
            .map(|position| Identity {
                course: CourseId(position as i64),
                person: &people[position],
                former_names: &[],
                link: fields[position][3].parse().ok().map(PersonId),
            })
            .collect();
        first_of_each(&identities)
    }

    #[test]
    fn a_name_with_an_id_or_an_email_makes_one_person() {
        let students = ["Zoë Li/007//", "Li, Zoe/7/z@x/", "Zoë Li//Z@x/"];
        assert_eq!(people_of(&students), [0, 0, 0]);
    }

    #[test]
    fn neither_an_id_nor_a_name_is_enough_alone() {
        assert_eq!(people_of(&["Ann/1//", "Bo/1//", "Ann///"]), [0, 1, 2]);
    }

    #[test]
    fn different_ids_are_never_one_person() {
        assert_eq!(
            people_of(&["Ann/1/a@x/", "Ann//a@x/", "Ann/2/a@x/"]),
            [0, 1, 2]
        );
        assert_eq!(people_of(&["Ann/1//5", "Ann/2//5"]), [0, 1]);
    }

    #[test]
    fn the_users_links_join_and_part() {
        assert_eq!(people_of(&["Ann///5", "Annie///5"]), [0, 0]);
        assert_eq!(people_of(&["Ann/1//5", "Ann/1//6"]), [0, 1]);
    }
}
