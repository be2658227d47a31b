//! What dictionaries tell the commands that span every subject.

use clap::Subcommand;
use rusqlite::Connection;

use super::grammar::Command;
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::{Holdings, Subject, sample};
use crate::subjects::dict::library;

pub const SUBJECT: Subject = Subject {
    topic: "dictionaries",
    title: "Dictionaries",
    has_command: Command::has_subcommand,
    names: stored_names,
    holdings,
    faults: library::faults,
    samples: &[sample!("engSpan.txt")],
    ..Subject::BARE
};

fn stored_names(session: &mut Session, value_name: &str) -> Result<Vec<String>> {
    match value_name {
        "DICT" => session.read(library::every_name),
        _ => Ok(Vec::new()),
    }
}

fn holdings(db: &Connection) -> Result<Holdings> {
    let dictionaries = library::stored(db)?;
    let mut pair_count = 0;
    for dictionary in &dictionaries {
        pair_count += library::summary(db, dictionary)?.pair_count;
    }
    Ok(vec![
        ("dictionaries", dictionaries.len() as i64),
        ("word pairs", pair_count),
    ])
}
