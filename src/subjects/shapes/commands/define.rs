//! `shape define` and `shape edit`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use super::files::text_of;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, listed};
use crate::cli::Session;
use crate::files::{Reading, Source};
use crate::subjects::shapes::logo::Origin;
use crate::subjects::shapes::{self, Entry, Kind, PROGRAM, Shape, sql};

pub const MORE: &str = "  ... ";

pub fn define(session: &mut Session, name: &str, logo: &str) -> Result<()> {
    // Quotes round the whole are a habit from the shell. Logo's own never closes.
    let mut rest = logo
        .strip_prefix('"')
        .and_then(|logo| logo.strip_suffix('"'))
        .unwrap_or(logo)
        .to_owned();
    let name = if name.contains('\n') {
        name.to_owned()
    } else {
        names::given("shape", name)?
    };
    let prompt = if session.is_attended() { MORE } else { "" };
    let text = loop {
        if let Some(text) = shapes::typed(&name, &rest) {
            break text;
        }
        if rest.is_empty() && session.is_attended() {
            session.tell(format!("Type the lines of {name}, then `end`."));
        }
        let unfinished = || {
            Error::new("the definition was never finished")
                .hint("close each bracket, and finish with `end`")
        };
        rest = rest + "\n" + &session.ask(prompt)?.ok_or_else(unfinished)?;
        PROGRAM.check(rest.len())?;
    };
    let found = read(
        session,
        &Entry {
            origin: Origin::Typed,
            text: &text,
            extension: "",
            name: &name,
        },
    )?;
    save(session, &found, None)
}

pub fn read(session: &mut Session, entry: &Entry) -> Result<Vec<Shape>> {
    let mut notices = Notices::default();
    let found = shapes::read(entry, &session.read(sql::library)?, &mut notices);
    session.notify(notices);
    found
}

/// `edited` is the user's shape as it was when the editor opened.
pub fn save(session: &mut Session, found: &[Shape], edited: Option<&Shape>) -> Result<()> {
    let names: Vec<_> = found.iter().map(|shape| &shape.name).collect();
    let said = session.transact(&format!("define shape {}", listed(&names, "and")), |tx| {
        let library = sql::library(tx)?;
        if let Some(edited) = edited.filter(|edited| library.get_own(&edited.name) != Some(edited))
        {
            return Err(Error::new(format!(
                "{} was changed in another window meanwhile",
                edited.name
            )));
        }
        let save = |shape: &Shape| match library.get_own(&shape.name) {
            Some(old) if old == shape => Ok(format!("The shape {} is unchanged.", shape.name)),
            Some(_) => {
                sql::save(tx, shape, None).map(|()| format!("Replaced the shape {}.", shape.name))
            }
            None => sql::save(tx, shape, None).map(|()| format!("Added the shape {}.", shape.name)),
        };
        found.iter().map(save).collect::<Result<Vec<_>>>()
    })?;
    said.into_iter().for_each(|line| session.tell(line));
    Ok(())
}

pub fn edit(session: &mut Session, name: &str) -> Result<()> {
    let library = session.read(sql::library)?;
    let shape = library.named(name)?;
    let (extension, original) = (
        if shape.kind == Kind::LSystem {
            "l"
        } else {
            "logo"
        },
        format!("{}\n", shape.source),
    );
    let file = tempfile::Builder::new()
        .prefix("shape-")
        .suffix(&format!(".{extension}"))
        .tempfile()?
        .into_temp_path();
    fs::write(&file, &original)?;
    loop {
        run_editor(&file)?;
        let text = text_of(&Source::open(&file, &Reading::default(), session.ledger())?)?;
        session.ledger().forget(&file);
        if text.trim() == original.trim() {
            session.tell(format!("The shape {} is unchanged.", shape.name));
            return Ok(());
        }
        let entry = Entry {
            origin: Origin::Named(format!("shape {}", shape.name)),
            text: &text,
            extension,
            name: &shape.name,
        };
        let Err(error) =
            read(session, &entry).and_then(|found| save(session, &found, library.get_own(name)))
        else {
            return Ok(());
        };
        if session.is_attended() {
            session.console().error(&error);
            let answer = session.ask("Edit it again? [Y/n] ").ok().flatten();
            if answer.is_some_and(|answer| !answer.to_lowercase().starts_with('n')) {
                continue;
            }
        }
        let kept = file.keep().map_err(|failure| failure.error)?;
        let error = if session.is_attended() {
            Error::new(format!("{} was not changed", shape.name))
        } else {
            error
        };
        return Err(error.hint(format!("your text is kept in {}", kept.display())));
    }
}

/// The editor's name may come with flags, so the system's shell reads it. The file is never part of that text.
fn run_editor(file: &Path) -> Result<()> {
    let named = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| env::var(name).ok())
        .find(|editor| !editor.trim().is_empty());
    let editor = named.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.into());
    let status = if cfg!(windows) {
        Command::new("cmd")
            .arg("/C")
            .args(editor.split_whitespace())
            .arg(file)
            .status()
    } else {
        Command::new("sh")
            .arg("-c")
            .arg(format!("{editor} \"$1\""))
            .arg("sh")
            .arg(file)
            .status()
    };
    // Ctrl-C within the editor was meant for the editor.
    crate::base::interrupt::clear();
    match status {
        Ok(status) if status.success() => Ok(()),
        _ => Err(Error::new(format!(
            "the editor, {editor}, failed, so nothing was changed"
        ))
        .hint("set EDITOR to one that you have, such as nano")),
    }
}
