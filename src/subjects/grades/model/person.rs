//! Who a student is, in the course or in a file.

use crate::base::names;

const NAME_SUFFIXES: [&str; 8] = ["jr", "sr", "ii", "iii", "iv", "phd", "md", "esq"];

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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Handle {
    #[strum(serialize = "Canvas id")]
    CanvasId,
    #[strum(serialize = "id")]
    SchoolId,
    Login,
    Email,
    Name,
}

impl Handle {
    /// Those that belong to one student alone, as a name may not.
    pub const UNIQUE: [Self; 4] = [Self::CanvasId, Self::SchoolId, Self::Login, Self::Email];

    /// As it is stored and shown.
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// Tidied text, unless it is blank.
pub fn filled(text: &str) -> Option<String> {
    Some(names::tidy(text)).filter(|text| !text.is_empty())
}

fn is_name_suffix(part: &str) -> bool {
    let bare = part.trim().replace('.', "").to_lowercase();
    NAME_SUFFIXES.contains(&bare.as_str())
}

impl Person {
    /// From "First Last" or "Last, First".
    pub fn named(name: &str) -> Self {
        if let Some((before, after)) = name.rsplit_once(',') {
            if !is_name_suffix(after) {
                return Self::of_parts(after, before);
            }
            // "King, Sam, Jr."
            if let Some((last, first)) = before.split_once(',') {
                return Self::of_parts(first, &format!("{last},{after}"));
            }
        }
        Self {
            name: names::tidy(name),
            ..Self::default()
        }
    }

    pub fn of_parts(first: &str, last: &str) -> Self {
        Self {
            name: names::tidy(&format!("{first} {last}")),
            last_name: filled(last),
            ..Self::default()
        }
    }

    /// Takes a name as it is typed. The known last name is kept if the new name still ends in it.
    pub fn rename(&mut self, typed: &str) {
        let new = Self::named(typed);
        let old_last_name = self.last_name.take();
        let still_true = old_last_name.filter(|last| new.name.ends_with(&format!(" {last}")));
        self.last_name = new.last_name.or(still_true);
        self.name = new.name;
    }

    /// Unless someone has said otherwise, the last name is the last word.
    pub fn first_and_last(&self) -> (&str, &str) {
        if let Some(last) = &self.last_name
            && let Some(first) = self.name.strip_suffix(last)
        {
            return (first.trim_end(), last);
        }
        self.name.rsplit_once(' ').unwrap_or((&self.name, ""))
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

    /// The surest first, and the name last.
    pub fn handles(&self) -> impl Iterator<Item = (Handle, &str)> {
        let all = Handle::UNIQUE.into_iter().chain([Handle::Name]);
        all.filter_map(|handle| Some((handle, self.handle(handle)?)))
    }

    pub fn has_only_a_name(&self) -> bool {
        self.handles().count() == 1
    }

    /// The surest thing to type for this student.
    pub fn surest_handle(&self) -> &str {
        self.handles().next().map_or(&self.name, |(_, text)| text)
    }

    /// The name, with what tells it from a namesake's.
    pub fn label(&self) -> String {
        let handle = self.surest_handle();
        if handle == self.name {
            return self.name.clone();
        }
        format!("{} ({handle})", self.name)
    }

    /// Takes from another record of the same person whatever this one lacks.
    pub fn complete_from(&mut self, other: &Self) {
        fill_in(&mut self.school_id, &other.school_id);
        fill_in(&mut self.login, &other.login);
        fill_in(&mut self.email, &other.email);
        fill_in(&mut self.section, &other.section);
    }

    /// Canvas joins a student's sections as `A and B` or `A, B, and C`.
    pub fn is_in_section(&self, wanted: &str) -> bool {
        let Some(section) = &self.section else {
            return false;
        };
        let whole = names::key(section);
        let wanted = names::key(wanted);
        let mut parts = whole.split(',').flat_map(|part| part.split(" and "));
        whole == wanted || parts.any(|part| part.trim() == wanted)
    }
}

fn fill_in(detail: &mut Option<String>, other: &Option<String>) {
    if detail.is_none() {
        detail.clone_from(other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_turns_a_name_round_unless_a_suffix_follows_it() {
        for (typed, name) in [
            ("de la Cruz, Ana", "Ana de la Cruz"),
            ("Sam King, Jr.", "Sam King, Jr."),
            ("King, Jr., Sam", "Sam King, Jr."),
            ("King, Sam, Jr.", "Sam King, Jr."),
            ("Cher,", "Cher"),
        ] {
            assert_eq!(Person::named(typed).name, name);
        }
    }

    #[test]
    fn a_last_name_of_several_words_stays_whole() {
        let mut person = Person::named("de la Cruz, Ana");
        assert_eq!(person.sortable_name(), "de la Cruz, Ana");

        person.rename("Anita de la Cruz");
        assert_eq!(person.sortable_name(), "de la Cruz, Anita");
    }

    #[test]
    fn a_student_is_in_each_of_their_sections() {
        let person = Person {
            section: Some("Lab A, Lab B, and Honours".into()),
            ..Person::default()
        };
        for section in ["lab a", "Lab B", "Honours"] {
            assert!(person.is_in_section(section), "{section}");
        }
        assert!(!person.is_in_section("Lab"));
    }
}
