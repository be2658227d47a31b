//! The list of subjects, and the questions that are put to them all.

use super::{help, import};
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

/// The names that an argument can take now, given a value name such as `COURSE|FILE`. A fault only means fewer names.
pub fn live_names(session: &mut Session, value_name: &str) -> Vec<String> {
    let mut names = Vec::new();
    for part in value_name.split('|') {
        match part {
            "TOPIC" => names.extend(help::topics()),
            import::KIND => names.extend(import::kinds()),
            _ => names.extend(
                SUBJECTS
                    .iter()
                    .flat_map(|subject| (subject.names)(session, part).unwrap_or_default()),
            ),
        }
    }
    names
}

/// The course and the game in use.
pub fn in_use(session: &mut Session) -> Vec<String> {
    SUBJECTS
        .iter()
        .filter_map(|subject| (subject.in_use)(session).ok().flatten())
        .collect()
}
