//! The loop: prompt, read, run, and go on whatever happened.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use super::complete::{Typing, Workbench};
use super::line;
use super::terminal::Terminal;
use crate::app::{self, Next};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::interrupt::{self, Shield};
use crate::cli::Session;
use crate::report::{Styled, Tone, harmless};

const LONGEST_NAME_IN_PROMPT: usize = 24;

/// Opens the database first, so that a wrong one is refused before any typing.
pub fn greet(session: &mut Session) -> Result<()> {
    let place = session
        .store()?
        .file()
        .map_or("memory only".into(), |file| file.display().to_string());
    session.tell(
        Styled::new(
            Tone::Strong,
            format!("homeroom {}", env!("CARGO_PKG_VERSION")),
        )
        .then(Tone::Plain, format!(", keeping your work in {place}")),
    );
    session.tell("Type help to see the commands, Tab to complete one, and exit to leave.");
    Ok(())
}

pub fn run(session: Session, terminal: &Terminal) -> Result<()> {
    let _shield = Shield::raise();
    let (console, history) = (
        session.console(),
        session.history_file().map(ToOwned::to_owned),
    );
    history.iter().for_each(|file| terminal.load_history(file));
    let bench = Rc::new(Workbench {
        grammar: app::grammar(),
        session: RefCell::new(session),
    });
    loop {
        interrupt::clear();
        let typed = match read_command(&bench, terminal) {
            Ok(Some(typed)) => typed,
            Ok(None) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::Cancelled => continue,
            Err(error) => return Err(error),
        };
        for command in commands_in(&typed) {
            terminal.remember(command, history.as_deref());
            let session = &mut bench.session.borrow_mut();
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                line::run(session, &bench.grammar, command)
            }));
            match outcome.unwrap_or_else(|_| {
                Err(Error::new(
                    "that is a fault in homeroom; an unfinished change was not kept",
                ))
            }) {
                Ok(Next::Exit) => return Ok(()),
                Ok(_) => continue,
                Err(error) if error.kind() == ErrorKind::Cancelled => session.tell("Cancelled."),
                Err(error) => console.error(&error),
            }
            break;
        }
    }
}

fn query_in(typed: &str) -> Option<&str> {
    let (first, query) = typed.trim_start().split_once(char::is_whitespace)?;
    first.eq_ignore_ascii_case("sql").then_some(query)
}

/// Pasted lines are a command each, unless they are one query or one shape.
fn commands_in(typed: &str) -> Vec<&str> {
    if query_in(typed).is_some() || typed.trim_start().starts_with("shape define") {
        return vec![typed.trim()];
    }
    typed
        .lines()
        .filter(|line| !line::is_blank_or_comment(line))
        .collect()
}

fn prompt(session: &mut Session) -> String {
    let short = |name: &String| match name.char_indices().nth(LONGEST_NAME_IN_PROMPT) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.clone(),
    };
    match &app::in_use(session)[..] {
        [] => "homeroom> ".into(),
        names => format!(
            "homeroom [{}]> ",
            harmless(&names.iter().map(short).collect::<Vec<_>>().join(", "))
        ),
    }
}

fn read_command(bench: &Rc<Workbench>, terminal: &Terminal) -> Result<Option<String>> {
    let prompt = prompt(&mut bench.session.borrow_mut());
    let read = |prompt: &str, earlier: &str| {
        terminal.read(
            prompt,
            Typing::Command {
                bench: Rc::clone(bench),
                earlier: earlier.to_owned(),
            },
        )
    };
    let Some(mut typed) = read(&prompt, "")? else {
        return Ok(None);
    };
    let is_unfinished = |typed: &str| {
        let arguments =
            line::arguments(&bench.grammar, typed, &mut |_| Vec::new()).unwrap_or_default();
        let has_query =
            query_in(typed).is_some() && arguments.iter().any(|argument| argument == "--");
        has_query
            && !typed.ends_with('\n')
            && arguments.last().is_some_and(|query| {
                app::is_unfinished_query(&mut bench.session.borrow_mut(), query)
            })
    };
    while is_unfinished(&typed) {
        typed.push('\n');
        typed += &read("     ...> ", &typed)?.unwrap_or_default();
    }
    Ok(Some(typed))
}
