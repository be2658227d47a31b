//! Running the lines of a script or of the REPL.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use clap::Command;

use super::parse::parse;
use super::script::Script;
use super::value_names::live_names;
use crate::app::execute::{NextStep, execute};
use crate::app::subjects;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::paths::is_same_file;
use crate::cli::Session;
use crate::report::Format;

const MOST_SCRIPTS_WITHIN_SCRIPTS: usize = 16;

pub fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#')
}

pub struct LineRunner<'a> {
    grammar: &'a Command,
    /// The course and the game that the next line is written for.
    in_use: Vec<String>,
    scripts_running: usize,
}

impl<'a> LineRunner<'a> {
    pub fn new(grammar: &'a Command) -> Self {
        Self {
            grammar,
            in_use: Vec::new(),
            scripts_running: 0,
        }
    }

    /// Call it before waiting for a line. This window keeps to what it returns, whatever other
    /// windows choose.
    pub fn note_in_use(&mut self, session: &mut Session) -> &[String] {
        session.catch_up();
        self.in_use = subjects::in_use(session);
        &self.in_use
    }

    /// A panic ends only the line.
    pub fn run(&mut self, session: &mut Session, line: &str) -> Result<NextStep> {
        catch_unwind(AssertUnwindSafe(|| self.run_unguarded(session, line))).unwrap_or_else(|_| {
            Err(Error::new(
                "that is a fault in homeroom; an unfinished change was not kept",
            ))
        })
    }

    fn run_unguarded(&mut self, session: &mut Session, line: &str) -> Result<NextStep> {
        self.refuse_if_meant_for_another_course(session)?;
        let invocation = parse(self.grammar, line, &mut |kind| live_names(session, kind))?;
        if let Some(named) = &invocation.db
            && named != session.database()
            && !is_same_file(named, session.database())
        {
            return Err(Error::usage("--db can only be given when homeroom starts"));
        }
        match execute(session, invocation, line.trim())? {
            NextStep::StartDemo => {
                let refusal = Error::usage("the demo has a database of its own");
                Err(refusal.hint("leave, and start `homeroom demo`"))
            }
            NextStep::RunScript { file, format } => {
                self.run_file(session, &file, format)?;
                Ok(NextStep::Continue)
            }
            next => Ok(next),
        }
    }

    /// A database that took this one's place while the line was typed may have another in use.
    fn refuse_if_meant_for_another_course(&self, session: &mut Session) -> Result<()> {
        if !session.catch_up() {
            return Ok(());
        }
        let in_use = subjects::in_use(session);
        let Some(gone) = self.in_use.iter().find(|name| !in_use.contains(name)) else {
            return Ok(());
        };
        // The fault of a file that no longer opens says more.
        session.store()?;
        Err(Error::new(format!(
            "{gone} is no longer in use, so this line was not run"
        ))
        .hint("`status` shows what the database holds now"))
    }

    /// `source FILE`. Its dialogs are answered by its own lines, and `exit` ends only the script.
    pub fn run_file(&mut self, session: &mut Session, file: &Path, format: Format) -> Result<()> {
        if self.scripts_running == MOST_SCRIPTS_WITHIN_SCRIPTS {
            return Err(Error::new("scripts run one another without end"));
        }
        let script = Script::of_file(file, session.ledger())?;
        self.scripts_running += 1;
        let outcome = session.with_keyboard(Box::new(script.clone()), format, |session| {
            self.run_script(session, &script, Some(file))
        });
        self.scripts_running -= 1;
        outcome
    }

    /// The first error ends the script; what the lines before it did stands.
    pub fn run_script(
        &mut self,
        session: &mut Session,
        script: &Script,
        file: Option<&Path>,
    ) -> Result<()> {
        self.note_in_use(session);
        while let Some(text) = script.next_line()? {
            let number = script.line_number();
            if is_blank_or_comment(&text) {
                continue;
            }
            match self.run(session, &text) {
                Ok(NextStep::Exit) => break,
                Ok(_) => self.note_in_use(session),
                Err(error) if error.kind() == ErrorKind::ClosedPipe => return Err(error),
                Err(error) => return Err(error.within(place(file, number)).refusing()),
            };
        }
        Ok(())
    }
}

fn place(file: Option<&Path>, line: usize) -> String {
    match file {
        Some(file) => format!("{}, line {line}", file.display()),
        None => format!("line {line}"),
    }
}
