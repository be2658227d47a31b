//! The loop: prompt, read, run, and go on whatever happened.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::assistant::{Assistant, ReplState};
use super::line::LineRunner;
use super::terminal::Terminal;
use super::value_names::no_names;
use super::{line, parse};
use crate::app::execute::NextStep;
use crate::app::grammar::grammar;
use crate::app::sql;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::interrupt::{self, Shield};
use crate::cli::Session;
use crate::report::{Styled, Tone, harmless};

const LONGEST_NAME_IN_PROMPT: usize = 24;
const CONTINUATION_PROMPT: &str = "     ...> ";

/// Opens the database first, so that a wrong one is refused before any typing.
pub fn greet(session: &mut Session) -> Result<()> {
    let place = match session.store()?.file() {
        Some(file) => file.display().to_string(),
        None => "memory only".to_owned(),
    };
    let name = Styled::new(
        Tone::Strong,
        concat!("homeroom ", env!("CARGO_PKG_VERSION")),
    );
    session.tell(name.followed_by(Tone::Plain, format!(", keeping your work in {place}")));
    session.tell("Type help to see the commands, Tab to complete one, and exit to leave.");
    Ok(())
}

pub fn run(session: Session, terminal: &Terminal) -> Result<()> {
    let _shield = Shield::raise();
    let history = session.history_file().map(Path::to_owned);
    if let Some(file) = &history {
        terminal.load_history(file);
    }
    let repl = Rc::new(ReplState {
        grammar: grammar(),
        session: RefCell::new(session),
    });
    let mut runner = LineRunner::new(&repl.grammar);
    loop {
        interrupt::clear();
        let prompt = prompt(runner.note_in_use(&mut repl.session.borrow_mut()));
        let typed = match read_command(&repl, terminal, &prompt) {
            Ok(Some(typed)) => typed,
            Ok(None) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::Cancelled => continue,
            Err(error) => return Err(error),
        };
        for command in commands_in(&typed) {
            terminal.remember(command, history.as_deref());
            let outcome = runner.run(&mut repl.session.borrow_mut(), command);
            match outcome {
                Ok(NextStep::Exit) => return Ok(()),
                Ok(_) => {}
                Err(error) => {
                    show_failure(&mut repl.session.borrow_mut(), &error);
                    // The rest of what was pasted may depend on this line.
                    break;
                }
            }
        }
    }
}

fn show_failure(session: &mut Session, error: &Error) {
    if error.kind() == ErrorKind::Cancelled {
        session.tell("Cancelled.");
    } else {
        session.console().error(error);
    }
}

/// Pasted lines are a command each, unless they are one query or one shape.
fn commands_in(typed: &str) -> Vec<&str> {
    if is_query(typed) || typed.trim_start().starts_with("shape define") {
        return vec![typed.trim()];
    }
    typed
        .lines()
        .filter(|line| !line::is_blank_or_comment(line))
        .collect()
}

fn is_query(typed: &str) -> bool {
    match typed.trim_start().split_once(char::is_whitespace) {
        Some((first_word, _)) => first_word.eq_ignore_ascii_case("sql"),
        None => false,
    }
}

/// One command, which for a query may take several lines. There is none at Ctrl-D.
fn read_command(repl: &Rc<ReplState>, terminal: &Terminal, prompt: &str) -> Result<Option<String>> {
    let Some(mut typed) = terminal.read(prompt, assistant(repl, ""))? else {
        return Ok(None);
    };
    while needs_another_line(repl, &typed) {
        typed.push('\n');
        let next_line = terminal.read(CONTINUATION_PROMPT, assistant(repl, &typed))?;
        typed += &next_line.unwrap_or_default();
    }
    Ok(Some(typed))
}

fn assistant(repl: &Rc<ReplState>, earlier: &str) -> Assistant {
    Assistant::Command {
        repl: Rc::clone(repl),
        earlier: earlier.to_owned(),
    }
}

fn needs_another_line(repl: &ReplState, typed: &str) -> bool {
    let last_line_was_empty = typed.ends_with('\n');
    if !is_query(typed) || last_line_was_empty {
        return false;
    }
    // Free text comes last, after `--`.
    match parse::arguments(&repl.grammar, typed, &mut no_names).as_deref() {
        Ok([.., marker, query]) if marker == "--" => {
            sql::is_unfinished_query(&mut repl.session.borrow_mut(), query)
        }
        _ => false,
    }
}

fn prompt(in_use: &[String]) -> String {
    let in_use: Vec<String> = in_use.iter().map(|name| shortened(name)).collect();
    if in_use.is_empty() {
        return "homeroom> ".into();
    }
    format!("homeroom [{}]> ", harmless(&in_use.join(", ")))
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME_IN_PROMPT) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}
