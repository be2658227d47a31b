//! `shape list`, `show` and `remove`.

use crate::base::error::Result;
use crate::base::names::listed;
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::cli::session::Unattended;
use crate::report::{Column, Report, Styled, Tone, row};
use crate::subjects::shapes::edit::{self, NeededShape};
use crate::subjects::shapes::formats::gallery;
use crate::subjects::shapes::model::{Shape, StoredShape};
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::sql;

const NONE_MATCH: &str = "No shapes match.";

pub fn list(session: &mut Session, filter: &NameFilter, period: Period) -> Result<()> {
    let stored = session.read(sql::all)?;
    let library = gallery::library().with(stored.iter().map(|each| each.shape.clone()));
    let when_empty = if stored.is_empty() {
        "You have no shapes yet. `shape list --builtin` shows the gallery."
    } else {
        NONE_MATCH
    };
    let mut report = Report::new([
        Column::new("name"),
        Column::new("kind"),
        Column::new("inputs").if_filled(),
        Column::new("uses").if_filled(),
        Column::new("about").if_filled(),
        Column::new("file").for_programs(),
        Column::new("saved_at").for_programs(),
    ]);
    for StoredShape {
        shape,
        file,
        saved_at,
    } in stored
    {
        if !filter.admits(&shape.name) || !period.admits(Some(&saved_at)) {
            continue;
        }
        let uses = names_of(&library.used_by(&shape));
        report.push(row![
            &shape.name,
            shape.kind.word(),
            shape.inputs(),
            uses,
            shape.about(),
            file,
            saved_at
        ]);
    }
    session.show(report.when_empty(when_empty))
}

pub fn list_gallery(session: &mut Session, filter: &NameFilter) -> Result<()> {
    let mut report = Report::new(["name", "kind", "inputs", "about"]).when_empty(NONE_MATCH);
    for shape in gallery::library().gallery() {
        if filter.admits(&shape.name) {
            report.push(row![
                &shape.name,
                shape.kind.word(),
                shape.inputs(),
                shape.about()
            ]);
        }
    }
    session.show(report)
}

/// For the dialog: the user's shapes, then the gallery's.
pub fn say_all(session: &mut Session, library: &Library) -> Result<()> {
    let mut report = Report::new([
        Column::new("name"),
        Column::new("inputs").if_filled(),
        Column::new("about").if_filled(),
    ]);
    for shape in library.offered() {
        report.push(row![&shape.name, shape.inputs(), shape.about()]);
    }
    session.say_table(&report)
}

pub fn show(session: &mut Session, name: &str) -> Result<()> {
    let library = session.read(sql::library)?;
    let shape = library.named(name)?;
    let uses = names_of(&library.used_by(shape));
    let users = names_of(&library.users_of(shape));

    if !session.format().is_for_people() {
        let mut report = Report::new(["name", "kind", "inputs", "uses", "used_by", "source"]);
        report.push(row![
            &shape.name,
            shape.kind.word(),
            shape.inputs(),
            uses,
            users,
            &shape.source
        ]);
        return session.show(report);
    }
    session.write_result(|out| Ok(writeln!(out, "{}", shape.source)?))?;
    for (opening, others) in [("It uses", uses), ("It is used by", users)] {
        if !others.is_empty() {
            let sentence = format!("{opening} {}.", listed(&others, "and"));
            session.tell(Styled::new(Tone::Faint, sentence));
        }
    }
    Ok(())
}

pub fn remove(session: &mut Session, words: &[String]) -> Result<()> {
    let library = session.read(sql::library)?;
    let shapes = edit::removable(&library, words)?;
    let needed = edit::still_needed(&library, &shapes);
    if !needed.is_empty() {
        let reason = describe_uses(&needed, "is");
        session.confirm(&reason, "Remove it anyway?", Unattended::Refuse)?;
    }

    let noun = if shapes.len() == 1 { "shape" } else { "shapes" };
    let what = format!("{noun} {}", listed(&names_of(&shapes), "and"));
    session.transact(&format!("remove {what}"), |tx| edit::remove(tx, &shapes))?;
    session.tell(format!("Removed the {what}."));
    if !needed.is_empty() {
        session.warn(describe_uses(&needed, "was"));
    }
    Ok(())
}

/// As in `square is used by house; triangle is used by house and fan`.
fn describe_uses(needed: &[NeededShape], verb: &str) -> String {
    let mut clauses = Vec::new();
    for NeededShape { shape, users } in needed {
        let users = listed(&names_of(users), "and");
        clauses.push(format!("{} {verb} used by {users}", shape.name));
    }
    clauses.join("; ")
}

fn names_of(shapes: &[&Shape]) -> Vec<String> {
    shapes.iter().map(|shape| shape.name.clone()).collect()
}
