//! `shape edit`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::define::{describe_change, store_text};
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::cli::Session;
use crate::files::{Reading, Source};
use crate::subjects::shapes::edit::ShapeChange;
use crate::subjects::shapes::formats::{self, ShapeText};
use crate::subjects::shapes::model::ShapeKind;
use crate::subjects::shapes::rules::logo::Origin;
use crate::subjects::shapes::sql;

pub fn edit(session: &mut Session, name: &str) -> Result<()> {
    let library = session.read(sql::library)?;
    let shape = library.named(name)?;
    if shape.kind == ShapeKind::Recording {
        let name = &shape.name;
        return Err(
            Error::new(format!("{name} is a recording of what Python drew"))
                .hint("edit the program, then `shape run FILE --keep` replaces the drawing"),
        );
    }
    let extension = if shape.kind == ShapeKind::LSystem {
        "l"
    } else {
        "logo"
    };
    let file = tempfile::Builder::new()
        .prefix("shape-")
        .suffix(&format!(".{extension}"))
        .tempfile()?
        .into_temp_path();
    fs::write(&file, format!("{}\n", shape.source))?;

    let error = loop {
        let text = edited_text(session, &file)?;
        if text.trim() == shape.source.trim() {
            session.tell(describe_change(&shape.name, ShapeChange::Unchanged));
            return Ok(());
        }
        let input = ShapeText {
            origin: Origin::of_shape(&shape.name),
            text: &text,
            extension,
            name: &shape.name,
        };
        let Err(error) = store_text(session, &input, library.get_own(name)) else {
            return Ok(());
        };
        if !session.is_attended() {
            break error;
        }
        session.console().error(&error);
        if !wants_to_edit_again(session) {
            break Error::new(format!("{} was not changed", shape.name));
        }
    };
    let kept = file.keep().map_err(|failure| failure.error)?;
    Err(error.hint(format!("your text is kept in {}", kept.display())))
}

fn wants_to_edit_again(session: &mut Session) -> bool {
    match session.ask("Edit it again? [Y/n] ") {
        Ok(Some(answer)) => !answer.starts_with(['n', 'N']),
        Ok(None) | Err(_) => false,
    }
}

fn edited_text(session: &Session, file: &Path) -> Result<String> {
    run_editor(file)?;
    let source = Source::open(file, &Reading::default(), session.ledger())?;
    let text = formats::text_of(&source)?;
    session.ledger().forget(file);
    Ok(text)
}

fn run_editor(file: &Path) -> Result<()> {
    const HINT: &str = "set EDITOR to one that you have, such as nano";
    // The `edit` crate passes over an empty setting, but panics on one that is only spaces.
    for variable in ["VISUAL", "EDITOR"] {
        let setting = env::var(variable).unwrap_or_default();
        if !setting.is_empty() && setting.trim().is_empty() {
            return Err(
                Error::new(format!("{variable} is set to nothing but spaces"))
                    .hint("unset it, or name an editor such as nano"),
            );
        }
    }
    let (editor, has_succeeded) = if let Some(program) = editor_named_by_its_path() {
        let status = Command::new(&program).arg(file).status();
        (program, status.is_ok_and(|status| status.success()))
    } else if let Ok(editor) = edit::get_editor() {
        (editor, edit::edit_file(file).is_ok())
    } else {
        return Err(Error::new("no editor was found, so nothing was changed").hint(HINT));
    };

    // Ctrl-C within the editor was meant for the editor.
    interrupt::clear();
    if !has_succeeded {
        let editor = editor.file_name().unwrap_or_default().display();
        let cause = format!("the editor, {editor}, failed, so nothing was changed");
        return Err(Error::new(cause).hint(HINT));
    }
    Ok(())
}

/// The `edit` crate reads a setting as a shell would, which ruins `C:\Program Files\Vim\vim.exe`.
fn editor_named_by_its_path() -> Option<PathBuf> {
    let mut settings = ["VISUAL", "EDITOR"].into_iter().filter_map(env::var_os);
    let program = PathBuf::from(settings.find(|setting| !setting.is_empty())?);
    (program.is_absolute() && program.is_file()).then_some(program)
}
