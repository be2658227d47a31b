//! What the rest of the program knows of shapes, and which function runs each command.

use clap::Subcommand;
use rusqlite::Connection;

use super::grammar::{Command, ShapeVerb};
use super::{define, dialog, draw, editor, import, library};
use crate::base::error::Result;
use crate::cli::Session;
use crate::cli::subject::{Subject, sample};
use crate::subjects::shapes::{formats, sql};

pub const SUBJECT: Subject = Subject {
    topic: "shapes",
    title: "Shapes",
    has_command: Command::has_subcommand,
    names,
    holdings: |db| Ok(vec![("shapes", sql::count(db)?)]),
    faults,
    samples: &[sample!("shapes.txt")],
    ..Subject::BARE
};

fn names(session: &mut Session, value_name: &str) -> Result<Vec<String>> {
    if value_name != "SHAPE" {
        return Ok(Vec::new());
    }
    Ok(session.read(sql::library)?.offered_names())
}

fn faults(db: &Connection) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for shape in sql::library(db)?.own() {
        if let Err(error) = formats::check_source(shape) {
            faults.push(format!("shape {}: {error}", shape.name));
        }
    }
    Ok(faults)
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Turtle {
            start,
            replace,
            reading,
            picture,
            run,
        } => {
            let first_shape = match start {
                Some(start) => import::open_for_dialog(session, start, replace, reading)?,
                None => None,
            };
            dialog::run(session, first_shape, picture, &run)
        }
        Command::Shape(verb) => run_verb(session, verb),
    }
}

fn run_verb(session: &mut Session, verb: ShapeVerb) -> Result<()> {
    match verb {
        ShapeVerb::List {
            filter,
            builtin,
            period,
        } => {
            if builtin {
                library::list_gallery(session, &filter)
            } else {
                library::list(session, &filter, period)
            }
        }
        ShapeVerb::Show { name } => library::show(session, &name),
        ShapeVerb::Define { name, logo } => define::define(session, &name, &logo.join(" ")),
        ShapeVerb::Edit { name } => editor::edit(session, &name),
        ShapeVerb::Draw {
            name,
            inputs,
            order,
            flags,
        } => draw::draw_shape(session, &name, &inputs.join(" "), order, &flags),
        ShapeVerb::Run(flags) => super::run::run(session, &flags),
        ShapeVerb::Remove { names } => library::remove(session, &names),
    }
}
