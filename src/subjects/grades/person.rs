//! Who a student is, in the course or in a file.

use crate::base::names;

const SUFFIXES: [&str; 8] = ["jr", "sr", "ii", "iii", "iv", "phd", "md", "esq"];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Person {
    /// "First Last".
    pub name: String,
    /// The end of the name, where someone has said which part that is.
    pub last_name: Option<String>,
    pub school_id: Option<String>,
    pub login: Option<String>,
    pub email: Option<String>,
    pub section: Option<String>,
}

/// The ways of naming a student, the surest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Handle {
    CanvasId,
    SchoolId,
    Login,
    Email,
    Name,
}

impl Handle {
    pub const ALL: [Self; 5] = [
        Self::CanvasId,
        Self::SchoolId,
        Self::Login,
        Self::Email,
        Self::Name,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::CanvasId => "Canvas id",
            Self::SchoolId => "id",
            Self::Login => "login",
            Self::Email => "email",
            Self::Name => "name",
        }
    }
}

/// Tidied text, unless it is blank.
pub fn filled(text: &str) -> Option<String> {
    Some(names::tidy(text)).filter(|text| !text.is_empty())
}

impl Person {
    /// From "First Last" or "Last, First".
    pub fn named(name: &str) -> Self {
        let is_suffix =
            |part: &str| SUFFIXES.contains(&&*part.trim().replace('.', "").to_lowercase());
        let turned =
            name.rsplit_once(',')
                .and_then(|(before, after)| match before.split_once(',') {
                    _ if !is_suffix(after) => Some((after.to_owned(), before.to_owned())),
                    Some((last, first)) => Some((first.to_owned(), format!("{last},{after}"))),
                    None => None,
                });
        match turned {
            Some((first, last)) => Self::of_parts(&first, &last),
            None => Self {
                name: names::tidy(name),
                ..Self::default()
            },
        }
    }

    pub fn of_parts(first: &str, last: &str) -> Self {
        Self {
            name: names::tidy(&format!("{first} {last}")),
            last_name: filled(last),
            ..Self::default()
        }
    }

    pub fn first_and_last(&self) -> (&str, &str) {
        let told = self
            .last_name
            .as_deref()
            .and_then(|last| Some((self.name.strip_suffix(last)?.trim_end(), last)));
        told.or_else(|| self.name.rsplit_once(' '))
            .unwrap_or((&self.name, ""))
    }

    /// "Last, First".
    pub fn sortable_name(&self) -> String {
        match self.first_and_last() {
            ("", only) | (only, "") => only.to_owned(),
            (first, last) => format!("{last}, {first}"),
        }
    }

    pub fn handle(&self, handle: Handle) -> Option<&str> {
        match handle {
            Handle::CanvasId => None,
            Handle::SchoolId => self.school_id.as_deref(),
            Handle::Login => self.login.as_deref(),
            Handle::Email => self.email.as_deref(),
            Handle::Name => Some(&self.name),
        }
    }

    pub fn handles(&self) -> impl Iterator<Item = (Handle, &str)> {
        Handle::ALL
            .into_iter()
            .filter_map(|handle| Some((handle, self.handle(handle)?)))
    }

    /// The surest thing to type for this student.
    pub fn surest_handle(&self) -> &str {
        self.handles().next().map_or(&self.name, |(_, text)| text)
    }

    /// The name, with what tells it from a namesake's.
    pub fn label(&self) -> String {
        match self.surest_handle() {
            handle if handle == self.name => self.name.clone(),
            handle => format!("{} ({handle})", self.name),
        }
    }

    /// Takes from another record of the same person whatever this one lacks.
    pub fn complete_from(&mut self, other: &Self) {
        let fields = [
            (&mut self.school_id, &other.school_id),
            (&mut self.login, &other.login),
            (&mut self.email, &other.email),
            (&mut self.section, &other.section),
        ];
        for (mine, theirs) in fields.into_iter().filter(|(mine, _)| mine.is_none()) {
            mine.clone_from(theirs);
        }
    }

    /// Canvas joins a student's sections as `A and B` or `A, B, and C`.
    pub fn is_in_section(&self, wanted: &str) -> bool {
        let Some(all) = self.section.as_deref().map(names::key) else {
            return false;
        };
        let wanted = names::key(wanted);
        all == wanted
            || all
                .split(',')
                .flat_map(|part| part.split(" and "))
                .any(|part| part.trim() == wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_turns_a_name_round_unless_a_suffix_follows_it() {
        let read = [
            "de la Cruz, Ana",
            "Sam King, Jr.",
            "King, Jr., Sam",
            "King, Sam, Jr.",
            "Cher,",
        ];
        assert_eq!(
            read.map(|name| Person::named(name).name),
            [
                "Ana de la Cruz",
                "Sam King, Jr.",
                "Sam King, Jr.",
                "Sam King, Jr.",
                "Cher"
            ]
        );
        assert_eq!(
            Person::named("de la Cruz, Ana").sortable_name(),
            "de la Cruz, Ana"
        );
    }

    #[test]
    fn a_student_is_in_each_of_their_sections() {
        let person = Person {
            section: Some("Lab A, Lab B, and Honours".into()),
            ..Person::default()
        };
        assert!(
            ["lab a", "Lab B", "Honours"]
                .iter()
                .all(|section| person.is_in_section(section))
        );
        assert!(!person.is_in_section("Lab"));
    }
}
