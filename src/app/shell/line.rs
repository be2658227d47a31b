//! Running one line of a script or of the REPL.

use clap::Command;

use super::parse::parse;
use super::value_names::live_names;
use crate::app::execute::{NextStep, execute};
use crate::base::error::{Error, Result};
use crate::cli::Session;

pub fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#')
}

pub fn run(session: &mut Session, grammar: &Command, line: &str) -> Result<NextStep> {
    let invocation = parse(grammar, line, &mut |kind| live_names(session, kind))?;
    if invocation.db.is_some() {
        return Err(Error::usage("--db can only be given when homeroom starts"));
    }
    let next = execute(session, invocation, line.trim())?;
    if next == NextStep::StartDemo {
        let refusal = Error::usage("the demo has a database of its own");
        return Err(refusal.hint("leave, and start `homeroom demo`"));
    }
    Ok(next)
}
