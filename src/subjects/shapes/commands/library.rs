//! `shape list`, `show` and `remove`.

use rusqlite::Connection;

use crate::base::error::{Error, Result};
use crate::base::names::{self, listed};
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::cli::session::Unattended;
use crate::report::{Column, Report, Styled, Tone, row};
use crate::subjects::shapes::{Library, Shape, sql};

pub fn names(session: &mut Session) -> Result<Vec<String>> {
    Ok(session
        .read(sql::library)?
        .offered()
        .map(|shape| shape.name.clone())
        .collect())
}

pub fn faults(db: &Connection) -> Result<Vec<String>> {
    let fault = |shape: &Shape| {
        shape
            .check()
            .err()
            .map(|error| format!("shape {}: {error}", shape.name))
    };
    Ok(sql::library(db)?.own().iter().filter_map(fault).collect())
}

fn names_of(shapes: Vec<&Shape>) -> Vec<String> {
    shapes.into_iter().map(|shape| shape.name.clone()).collect()
}

fn inputs(shape: &Shape) -> Option<String> {
    Some(shape.inputs()).filter(|inputs| !inputs.is_empty())
}

pub fn list(session: &mut Session, filter: &NameFilter, period: Period) -> Result<()> {
    let stored = session.read(sql::all)?;
    let library = Library::new(stored.iter().map(|stored| stored.shape.clone()).collect());
    let none = if stored.is_empty() {
        "You have no shapes yet. `shape list --builtin` shows the gallery."
    } else {
        "No shapes match."
    };
    let mut report = Report::new([
        "name", "kind", "inputs", "uses", "about", "file", "saved_at",
    ])
    .with("inputs", Column::if_filled)
    .with("uses", Column::if_filled)
    .with("about", Column::if_filled)
    .with("file", Column::for_programs)
    .with("saved_at", Column::for_programs)
    .when_empty(none);
    for sql::Stored {
        shape,
        file,
        saved_at,
    } in stored
    {
        if filter.admits(&shape.name) && period.admits(Some(&saved_at)) {
            let uses = names_of(library.used_by(&shape));
            report.push(row![
                &shape.name,
                shape.kind.word(),
                inputs(&shape),
                uses,
                shape.about(),
                file,
                saved_at
            ]);
        }
    }
    session.show(report)
}

pub fn list_gallery(session: &mut Session, filter: &NameFilter) -> Result<()> {
    let mut report =
        Report::new(["name", "kind", "inputs", "about"]).when_empty("No shapes match.");
    let shapes = Library::new(Vec::new())
        .gallery()
        .filter(|shape| filter.admits(&shape.name));
    report.extend(
        shapes.map(|shape| row![&shape.name, shape.kind.word(), inputs(shape), shape.about()]),
    );
    session.show(report)
}

pub fn show(session: &mut Session, name: &str) -> Result<()> {
    let library = session.read(sql::library)?;
    let shape = library.named(name)?;
    let (uses, users) = (
        names_of(library.used_by(shape)),
        names_of(library.users_of(shape)),
    );
    if !session.format().is_for_people() {
        let mut report = Report::new(["name", "kind", "inputs", "uses", "used_by", "source"]);
        report.push(row![
            &shape.name,
            shape.kind.word(),
            inputs(shape),
            uses,
            users,
            &shape.source
        ]);
        return session.show(report);
    }
    session.write_result(|out| Ok(writeln!(out, "{}", shape.source)?))?;
    for (verb, others) in [("It uses", uses), ("It is used by", users)] {
        if !others.is_empty() {
            session.tell(Styled::new(
                Tone::Faint,
                format!("{verb} {}.", listed(&others, "and")),
            ));
        }
    }
    Ok(())
}

pub fn remove(session: &mut Session, typed: &[String]) -> Result<()> {
    let library = session.read(sql::library)?;
    let doomed = chosen(&library, typed)?;
    let users = |shape: &&Shape| {
        let mut users = library.users_of(shape);
        users.retain(|user| !doomed.contains(user));
        (!users.is_empty()).then(|| {
            format!(
                "{} is used by {}",
                shape.name,
                listed(&names_of(users), "and")
            )
        })
    };
    let needed = doomed
        .iter()
        .filter_map(users)
        .collect::<Vec<_>>()
        .join("; ");
    if !needed.is_empty() {
        session.confirm(&needed, "Remove it anyway?", Unattended::Refuse)?;
    }
    let what = format!(
        "shape{} {}",
        if doomed.len() == 1 { "" } else { "s" },
        listed(&names_of(doomed.clone()), "and")
    );
    session.transact(&format!("remove {what}"), |tx| {
        doomed.iter().try_for_each(|shape| sql::remove(tx, shape))
    })?;
    session.tell(format!("Removed the {what}."));
    if !needed.is_empty() {
        session.warn(needed.replace(" is used by ", " was used by "));
    }
    Ok(())
}

/// The user's shapes that some words name, together or one by one.
fn chosen<'a>(library: &'a Library, typed: &[String]) -> Result<Vec<&'a Shape>> {
    if let Some(shape) = library.get_own(&typed.join(" ")) {
        return Ok(vec![shape]);
    }
    let mut shapes = Vec::new();
    for name in typed {
        let shape = library
            .get_own(name)
            .ok_or_else(|| match library.get(name) {
                Some(built_in) => Error::new(format!(
                    "{} is in the gallery, and can't be removed",
                    built_in.name
                )),
                None => {
                    names::unknown("shape", name, library.own().iter().map(|shape| &shape.name))
                }
            })?;
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    Ok(shapes)
}
