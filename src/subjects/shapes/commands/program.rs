//! The programs that `shape run` is given, and leave to run those that are Python.

use std::rc::Rc;

use crate::base::error::{Error, Notices, Result};
use crate::base::names::{counted, quoted};
use crate::cli::Session;
use crate::cli::session::Unattended;
use crate::files::{Reading, Source};
use crate::report::{Styled, Tone};
use crate::subjects::shapes::formats::{self, ShapeText};
use crate::subjects::shapes::python::guard::Guard;
use crate::subjects::shapes::python::{PythonProgram, PythonRunner, PythonSettings};
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::logo::{Logo, Origin, outline};
use crate::subjects::shapes::rules::run::{Ending, ProgramRun};
use crate::subjects::shapes::rules::settings::DrawSettings;

pub enum Program {
    Logo(LogoProgram),
    Python(PythonProgram),
}

pub struct LogoProgram {
    pub origin: Origin,
    pub text: String,
}

impl Program {
    pub fn read(
        source: &Source,
        reading: &Reading,
        library: &Library,
        notices: &mut Notices,
    ) -> Result<Self> {
        let text = formats::text_of(source)?;
        if formats::is_python(&text, &source.extension()) {
            return Ok(Self::Python(PythonProgram::gather(source, text, reading)?));
        }
        Ok(Self::Logo(LogoProgram::read(
            source, &text, library, notices,
        )?))
    }
}

pub fn import_instead(file: &str) -> String {
    format!("`import shapes {}`, then draw one by name", quoted(file))
}

impl LogoProgram {
    /// From Logo, or from the looser commands of a shape file. `text` is the source's.
    pub fn read(
        source: &Source,
        text: &str,
        library: &Library,
        notices: &mut Notices,
    ) -> Result<Self> {
        let input = ShapeText {
            origin: Origin::Named(source.name().into()),
            text,
            extension: &source.extension(),
            name: &source.stem(),
        };
        let Some(text) = formats::as_one_program(&input, library, notices) else {
            let error = Error::new("it holds named shapes, not one Logo program");
            return Err(error
                .in_file(source.name())
                .hint(import_instead(source.name())));
        };
        Ok(Self {
            origin: input.origin,
            text,
        })
    }

    /// What the built-in reader makes of a Python program.
    pub fn in_place_of(program: &PythonProgram) -> Result<Self> {
        let file = program.name();
        Ok(Self {
            text: formats::python_as_logo(&Origin::Named(file.into()), program.text())?,
            origin: Origin::Named(format!("{file} as Logo")),
        })
    }

    pub fn ends_with_a_definition(&self) -> bool {
        outline::ends_with_a_definition(&self.text)
    }

    /// Keeps the picture so far, whatever happens.
    pub fn run(&self, library: Library, settings: DrawSettings) -> ProgramRun {
        let mut logo = Logo::new(Rc::new(library), settings);
        let ending = match logo.run(&self.origin, &self.text) {
            Ok(()) => Ending::Finished,
            Err(error) => Ending::Failed(error),
        };
        let printed = logo.take_printed();
        let drawing = logo.finish();
        let mut remarks = Vec::new();
        if drawing.scene.is_empty() && self.ends_with_a_definition() {
            remarks.push("it defines procedures but calls none");
        }
        ProgramRun {
            drawing,
            recording: None,
            printed,
            ending,
            remarks,
        }
    }
}

/// Whether Python programs will be run by Python.
pub enum PythonLeave {
    Given(PythonRunner),
    /// It is a script, and has no `--force`.
    NotAsked,
    /// Python is missing, or is of no use.
    Unavailable(Error),
}

impl PythonLeave {
    /// `subject` is the file's name, or the folder's. "No" is an error.
    pub fn ask(
        session: &mut Session,
        subject: &str,
        programs: usize,
        settings: PythonSettings,
    ) -> Result<Self> {
        if !session.is_attended() && !session.is_forced() {
            return Ok(Self::NotAsked);
        }
        let runner = match PythonRunner::new(settings, session.database()) {
            Ok(runner) => runner,
            Err(error) => return Ok(Self::Unavailable(error)),
        };

        let situation = situation(subject, programs, runner.guard());
        if session.is_forced() && runner.guard() == Guard::Unconfined {
            session.warn(&situation);
        }
        let question = if programs == 1 {
            "Run it?"
        } else {
            "Run them?"
        };
        session.confirm(&situation, question, Unattended::Refuse)?;
        Ok(Self::Given(runner))
    }

    /// Says how to get Python to run what the built-in reader has refused.
    pub fn explain(&self, refusal: Error) -> Error {
        match self {
            Self::Given(_) => refusal,
            Self::NotAsked => refusal.hint("add --force to run it with Python"),
            Self::Unavailable(error) => error.clone(),
        }
    }
}

pub fn warn_with_hints(session: &mut Session, trouble: &Error) {
    session.warn(trouble);
    for hint in trouble.hints() {
        session
            .tell(Styled::new(Tone::Accent, "hint:").followed_by(Tone::Plain, format!(" {hint}")));
    }
}

fn situation(subject: &str, programs: usize, guard: Guard) -> String {
    let what = match programs {
        1 => "a Python program".to_owned(),
        _ => counted(programs, "Python program"),
    };
    let risk = match guard {
        Guard::Confined => {
            "Python will run confined: with no writing, no network, and no reading of the \
             database or of your other files"
        }
        Guard::Unconfined => {
            "Python can't be confined on this system, so a program could read, change or send \
             anything that you can, the grades included"
        }
    };
    format!("{subject} holds {what}. {risk}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_question_says_when_nothing_is_confined() {
        assert_eq!(
            situation("class", 30, Guard::Unconfined),
            "class holds 30 Python programs. Python can't be confined on this system, so a \
             program could read, change or send anything that you can, the grades included"
        );
    }
}
