//! What each subject tells the commands that span them all.

use rusqlite::Connection;

use super::import::Importer;
use super::{Session, dict, freq, games, grades, help, import, shapes, words};
use crate::error::Result;

/// How many of each thing a subject holds, under plural names.
pub type Holdings = Vec<(&'static str, i64)>;

pub struct Subject {
    /// One word, for `help`.
    pub topic: &'static str,
    pub title: &'static str,
    /// Whether a top-level command is this subject's.
    pub has_command: fn(&str) -> bool,
    pub importers: &'static [Importer],
    /// The stored names that an argument can take, given one part of its value name, such as STUDENT.
    pub names: fn(&mut Session, &str) -> Result<Vec<String>>,
    /// What the REPL's prompt should show.
    pub in_use: fn(&mut Session) -> Result<Option<String>>,
    pub holdings: fn(&Connection) -> Result<Holdings>,
    /// Each way in which the stored data breaks the subject's own rules.
    pub faults: fn(&Connection) -> Result<Vec<String>>,
    /// The names and contents of the files that `demo` imports.
    pub samples: &'static [(&'static str, &'static str)],
}

impl Subject {
    pub const BARE: Self = Self {
        topic: "",
        title: "",
        has_command: |_| false,
        importers: &[],
        names: |_, _| Ok(Vec::new()),
        in_use: |_| Ok(None),
        holdings: |_| Ok(Vec::new()),
        faults: |_| Ok(Vec::new()),
        samples: &[],
    };
}

pub const SUBJECTS: [&Subject; 6] = [
    &grades::SUBJECT,
    &words::SUBJECT,
    &games::SUBJECT,
    &dict::SUBJECT,
    &shapes::SUBJECT,
    &freq::SUBJECT,
];

/// The names that an argument can take now, given a value name such as `COURSE|FILE`. A fault only means fewer names.
pub fn live_names(session: &mut Session, value_name: &str) -> Vec<String> {
    let mut names = Vec::new();
    for part in value_name.split('|') {
        match part {
            "TOPIC" => names.extend(help::topics()),
            import::KIND => {
                names.extend(import::importers().map(|importer| importer.kind.to_owned()))
            }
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
