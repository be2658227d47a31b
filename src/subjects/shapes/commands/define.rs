//! `shape define`, and storing any other text that was typed.

use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, listed};
use crate::cli::Session;
use crate::subjects::shapes::edit::{self, ShapeChange};
use crate::subjects::shapes::formats::{self, ShapeText};
use crate::subjects::shapes::model::Shape;
use crate::subjects::shapes::rules::limits::SOURCE_SIZE;
use crate::subjects::shapes::rules::logo::Origin;
use crate::subjects::shapes::sql;

pub const PROMPT_FOR_MORE: &str = "  ... ";

pub fn define(session: &mut Session, name: &str, logo: &str) -> Result<()> {
    // From a shell, a whole definition of several lines may come as the one argument.
    let name = if name.contains('\n') {
        name.to_owned()
    } else {
        names::given("shape", name)?
    };
    let input = ShapeText {
        origin: Origin::Typed,
        text: &ask_until_finished(session, &name, without_quotes(logo))?,
        extension: "",
        name: &name,
    };
    store_text(session, &input, None)
}

/// Quotes round the whole are a habit from the shell. Logo's own never closes.
fn without_quotes(logo: &str) -> &str {
    let inside = logo
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(logo)
}

fn ask_until_finished(session: &mut Session, name: &str, first_line: &str) -> Result<String> {
    let prompt = if session.is_attended() {
        PROMPT_FOR_MORE
    } else {
        ""
    };
    let mut typed = first_line.to_owned();
    loop {
        if let Some(definition) = formats::finished_definition(name, &typed) {
            return Ok(definition);
        }
        if typed.is_empty() && session.is_attended() {
            session.tell(format!("Type the lines of {name}, then `end`."));
        }
        let Some(line) = session.ask(prompt)? else {
            return Err(Error::new("the definition was never finished")
                .hint("close each bracket, and finish with `end`"));
        };
        typed.push('\n');
        typed += &line;
        SOURCE_SIZE.check(typed.len())?;
    }
}

/// Stores a text's shapes, and says what became of each. `edited` is the user's shape as it was
/// when an editor opened.
pub fn store_text(session: &mut Session, input: &ShapeText, edited: Option<&Shape>) -> Result<()> {
    let library = session.read(sql::library)?;
    let mut notices = Notices::default();
    let outcome = formats::read(input, &library, &mut notices);
    // They may explain a refusal.
    session.notify(notices);
    let shapes = outcome?;

    let names: Vec<&str> = shapes.iter().map(|shape| shape.name.as_str()).collect();
    let description = format!("define shape {}", listed(&names, "and"));
    let changes = session.transact(&description, |tx| edit::save(tx, &shapes, edited))?;
    for (name, change) in names.into_iter().zip(changes) {
        session.tell(describe_change(name, change));
    }
    Ok(())
}

pub fn describe_change(name: &str, change: ShapeChange) -> String {
    match change {
        ShapeChange::Added => format!("Added the shape {name}."),
        ShapeChange::Replaced => format!("Replaced the shape {name}."),
        ShapeChange::Unchanged => format!("The shape {name} is unchanged."),
    }
}
