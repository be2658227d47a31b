//! Whether two people, or two titles, that did not match may be one all the same.

use crate::base::names;
use crate::subjects::grades::model::{Handle, Person};

const SHORT_FORMS: [(&str, &str); 5] = [
    ("homework", "hw"),
    ("problemset", "ps"),
    ("pset", "ps"),
    ("assignment", "hw"),
    ("laboratory", "lab"),
];

/// A spreadsheet strips an id's leading zeros.
pub(super) fn id_without_zeros(person: &Person) -> Option<&str> {
    let id = person.school_id.as_deref()?;
    Some(id.trim_start_matches('0'))
}

/// Whether what stands for the name is really an id, a login or an email.
pub(super) fn has_no_name(person: &Person) -> bool {
    let name = &person.name;
    name.contains(|c: char| c.is_ascii_digit() || c == '@')
        || person
            .handles()
            .any(|(handle, text)| handle != Handle::Name && text == name)
}

/// Whether the names have a word in common, or one of them is only an id.
pub(super) fn names_may_agree(one: &Person, other: &Person) -> bool {
    if one.name == other.name || has_no_name(one) || has_no_name(other) {
        return true;
    }
    let other_words = sorted_name_words(other);
    sorted_name_words(one)
        .iter()
        .any(|word| other_words.contains(word))
}

/// What makes a new student look like one who is in the course and not in the file.
pub(super) fn why_alike(new: &Person, old: &Person) -> Option<&'static str> {
    let new_id = id_without_zeros(new);
    let old_id = id_without_zeros(old);
    if new_id.is_some() && new_id == old_id {
        return Some("the ids differ only in leading zeros, which a spreadsheet strips");
    }
    let new_words = sorted_name_words(new);
    let old_words = sorted_name_words(old);
    if new_words == old_words && new_id.is_some() && old_id.is_some() {
        return Some("the name is the same, though the id is not");
    }
    if has_no_name(new) || has_no_name(old) {
        return None;
    }
    if are_all_in(&old_words, &new_words)
        || are_all_in(&new_words, &old_words)
        || is_one_typo_apart(&old_words.concat(), &new_words.concat())
    {
        return Some("the names are alike");
    }
    None
}

fn sorted_name_words(person: &Person) -> Vec<String> {
    let plain = names::without_accents(&names::key(&person.name));
    let mut words: Vec<String> = plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect();
    words.sort();
    words
}

fn are_all_in(some: &[String], all: &[String]) -> bool {
    some.iter().all(|word| all.contains(word))
}

fn is_one_typo_apart(one: &str, other: &str) -> bool {
    strsim::osa_distance(one, other) <= 1
}

/// A title without the differences that people make by accident: `Homework 03` and `hw3` have one.
pub(super) struct TitleGist {
    letters: String,
    numbers: String,
}

impl TitleGist {
    pub fn of(title: &str) -> Self {
        let key = names::without_accents(&names::key(title));
        // Moodle puts the kind of activity first: `Quiz: Cells`.
        let title = match key.split_once(": ") {
            Some((activity, rest)) if activity.chars().all(char::is_alphabetic) => rest,
            _ => &key,
        };

        let mut letters: String = title.chars().filter(|c| c.is_alphabetic()).collect();
        for (long, short) in SHORT_FORMS {
            letters = letters.replace(long, short);
        }
        let numbers: Vec<&str> = title
            .split(|c: char| !c.is_ascii_digit())
            .filter(|digits| !digits.is_empty())
            .map(|digits| digits.trim_start_matches('0'))
            .collect();
        Self {
            letters,
            numbers: numbers.join("."),
        }
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        if self.numbers != other.numbers {
            return false;
        }
        let mut both = [&self.letters, &other.letters];
        both.sort_by_key(|letters| letters.len());
        let [short, long] = both;
        short == long
            || (short.len() >= 2 && long.contains(short))
            || (short.len() >= 5 && is_one_typo_apart(short, long))
    }
}
