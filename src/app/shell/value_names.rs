//! What an argument's value may be, which its value name says: `STUDENT`, or `COURSE|FILE`.

use clap::{Arg, ValueHint};

use crate::app::{help, import, subjects};
use crate::cli::Session;

/// Given a value name, returns the names that such a value can take now.
pub type NameLookup<'a> = &'a mut dyn FnMut(&str) -> Vec<String>;

/// The lookup that asks the database.
pub fn live_names(session: &mut Session, value_name: &str) -> Vec<String> {
    let mut names = Vec::new();
    for part in value_name.split('|') {
        match part {
            "TOPIC" => names.extend(help::topic_words()),
            import::FILE_KIND => names.extend(import::file_kinds()),
            _ => names.extend(subjects::stored_names(session, part)),
        }
    }
    names
}

/// The lookup that knows nothing.
pub fn no_names(_value_name: &str) -> Vec<String> {
    Vec::new()
}

pub fn value_name(arg: &Arg) -> String {
    match arg.get_value_names() {
        Some([first, ..]) => first.to_string(),
        _ => arg.get_id().as_str().to_uppercase(),
    }
}

pub fn takes_a_path(arg: &Arg) -> bool {
    if arg.get_value_hint() == ValueHint::AnyPath {
        return true;
    }
    value_name(arg)
        .split('|')
        .any(|part| matches!(part, "FILE" | "PATH"))
}
