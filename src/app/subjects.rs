//! The list of subjects, and the questions that are put to them all.

use crate::cli::Session;
use crate::cli::subject::Subject;
use crate::subjects::{cipher, concat, dict, freq, games, grades, shapes, words};

pub const SUBJECTS: [&Subject; 8] = [
    &grades::commands::SUBJECT,
    &words::commands::SUBJECT,
    &games::commands::SUBJECT,
    &dict::commands::SUBJECT,
    &shapes::commands::SUBJECT,
    &freq::commands::SUBJECT,
    &cipher::commands::SUBJECT,
    &concat::commands::SUBJECT,
];

/// The subjects, with those that share a topic together.
pub fn by_topic() -> impl Iterator<Item = &'static [&'static Subject]> {
    SUBJECTS.chunk_by(|one, next| one.topic == next.topic)
}

/// The stored names that fit one part of a value name, such as STUDENT. A subject that fails to
/// answer only makes the list shorter.
pub fn stored_names(session: &mut Session, value_name: &str) -> Vec<String> {
    let mut names = Vec::new();
    for subject in SUBJECTS {
        names.extend((subject.names)(session, value_name).unwrap_or_default());
    }
    names
}

/// The course and the game in use, as the prompt shows them.
pub fn in_use(session: &mut Session) -> Vec<String> {
    let mut names = Vec::new();
    for subject in SUBJECTS {
        if let Ok(Some(name)) = (subject.in_use)(session) {
            names.push(name);
        }
    }
    names
}
