//! Choosing a file's kind from what each importer makes of it.

use super::args::ImportArgs;
use super::foreign;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names;
use crate::cli::import::Importer;
use crate::files::{Likeness, Source};

/// The kinds that will take almost any lines, and so must be sure of a file in a foreign form.
const UNFUSSY_KINDS: [&str; 4] = ["grades", "text", "words", "dict"];

/// The one kind that the file is most like. A tie is put to the user.
pub fn likeliest<'a>(source: &Source, args: &'a ImportArgs) -> Result<&'a dyn Importer> {
    let foreign_form = foreign::form_of(source)?;
    let mut best = Likeness::Unlike;
    let mut leaders = Vec::new();
    for importer in args.importers() {
        let mut likeness = importer.likeness(source)?;
        if foreign_form.is_some() && !is_own_form(importer, likeness, source.head()?) {
            likeness = Likeness::Unlike;
        }
        if likeness > best {
            best = likeness;
            leaders.clear();
        }
        if likeness == best {
            leaders.push(importer);
        }
    }
    if let (Some(form), Likeness::Unlike) = (foreign_form, best) {
        return Err(unreadable(source, form));
    }

    // A flag of one kind's own, such as --course, settles what the file leaves open.
    if let Some(flagged) = args.only_kind_with_flags()
        && let Some(&leader) = leaders.iter().find(|leader| leader.kind() == flagged)
    {
        return Ok(leader);
    }
    match leaders[..] {
        [only] if best > Likeness::Unlike => Ok(only),
        [first, second] if best >= Likeness::Likely && wins_tie(first, second, source.head()?) => {
            Ok(first)
        }
        _ => Err(unclear(source, &leaders, best)),
    }
}

/// The gradebook gives way by itself to what has a game's scores or a turtle's commands. Short lines
/// with two sides are a vocabulary list, and long ones may be a play.
fn wins_tie(first: &dyn Importer, second: &dyn Importer, head: &str) -> bool {
    const MOST_WORDS_IN_A_PAIR: usize = 7;
    match (first.kind(), second.kind()) {
        ("grades", "game" | "shapes") => true,
        ("dict", "text") => {
            let lines = head.lines().filter(|line| !line.trim().is_empty());
            head.split_whitespace().count() <= lines.count() * MOST_WORDS_IN_A_PAIR
        }
        _ => false,
    }
}

/// A pupil's program may keep a gradebook as a dictionary in JSON or Python.
fn is_own_form(importer: &dyn Importer, likeness: Likeness, head: &str) -> bool {
    let is_a_dictionary = head.contains('{') && !head.trim_start().starts_with(['[', '<']);
    let is_a_literal = importer.kind() == "grades" && is_a_dictionary;
    if UNFUSSY_KINDS.contains(&importer.kind()) && !is_a_literal {
        return likeness == Likeness::Certain;
    }
    likeness >= Likeness::Likely
}

fn unreadable(source: &Source, form: &str) -> Error {
    let cause = format!("it is {form}, and holds nothing that can be imported as it is");
    let as_text = format!(
        "`import text {}` counts its letters",
        names::quoted(source.name())
    );
    Error::of(ErrorKind::OtherFormat, cause)
        .in_file(source.name())
        .hint("save a table in it as CSV or a spreadsheet")
        .hint(as_text)
}

fn unclear(source: &Source, leaders: &[&dyn Importer], best: Likeness) -> Error {
    let kinds: Vec<&str> = leaders.iter().map(|importer| importer.kind()).collect();
    let doubt = if best == Likeness::Unlike {
        "its kind is not clear".to_owned()
    } else {
        format!("it could be {}", names::listed(&kinds, "or"))
    };
    let mut error = Error::new(format!("{doubt}; say which")).in_file(source.name());
    for kind in kinds {
        error = error.hint(format!("`import {kind} {}`", names::quoted(source.name())));
    }
    error
}
