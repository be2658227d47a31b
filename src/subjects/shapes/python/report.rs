//! What the recorder says of a run. The program could have written it, so nothing in it is trusted.

use serde::Deserialize;

use super::program::PythonProgram;
use super::settings::PythonSettings;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::{self, counted, grouped};
use crate::subjects::shapes::rules::limits::{RunLimit, limit_reached};
use crate::subjects::shapes::rules::recording;
use crate::subjects::shapes::rules::run::{Ending, ProgramRun};

const LONGEST_MESSAGE: usize = 200;
const LONGEST_EXCERPT: usize = 72;

#[derive(Deserialize)]
pub struct PythonReport {
    recording: String,
    printed: String,
    ending: PythonEnding,
    awaits_events: bool,
    has_images: bool,
}

#[derive(Deserialize)]
struct PythonEnding {
    kind: PythonEndingKind,
    /// The exception, or the question.
    text: String,
    place: Option<PythonPlace>,
    /// What a misspelt name may have meant.
    suggestion: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PythonEndingKind {
    Finished,
    Question,
    Animation,
    Mistake,
    /// It asked the system for something, such as a file, and was refused.
    Outside,
    /// It imports a module that is not there.
    Module,
    Time,
    Moves,
    Ink,
    Memory,
}

#[derive(Deserialize)]
struct PythonPlace {
    file: String,
    line: usize,
}

impl PythonReport {
    pub fn into_run(
        self,
        program: &PythonProgram,
        settings: &PythonSettings,
    ) -> Result<ProgramRun> {
        // The recorder has held the program to its ink, and a stopped one is a little over.
        let drawing = recording::draw(&self.recording, settings.draw.without_ink_limit())
            .map_err(|error| error.within("the program spoilt its own recording"))?;
        let mut remarks = Vec::new();
        if self.has_images {
            remarks.push("its images were left out");
        }
        if self.awaits_events {
            remarks.push("it waits for keys, clicks or timers, and was given none");
        }
        Ok(ProgramRun {
            drawing,
            recording: Some(self.recording),
            printed: self.printed,
            ending: self.ending.explained(program, settings),
            remarks,
        })
    }
}

impl PythonEnding {
    fn explained(&self, program: &PythonProgram, settings: &PythonSettings) -> Ending {
        use PythonEndingKind as Kind;
        let text = shortened(&self.text, LONGEST_MESSAGE);
        let error = match self.kind {
            Kind::Finished => return Ending::Finished,
            Kind::Question => unanswered(&text),
            Kind::Animation => still_animating(settings),
            Kind::Mistake => Error::new(text),
            Kind::Outside => Error::new(text)
                .hint("a program runs in an empty folder, with no files of its own and no network"),
            Kind::Module => Error::new(text).hint(
                "a program can import the .py files beside it, and what is installed for all of \
                 this Python's users",
            ),
            Kind::Time => out_of_time(settings),
            Kind::Moves => {
                let amount = format!("{} moves and turns", grouped(settings.most_moves()));
                limit_reached(&amount, "--max-steps")
            }
            Kind::Ink => settings.draw.limits.reached(RunLimit::Ink),
            Kind::Memory => {
                let amount = format!("{} MB of memory", grouped(settings.megabytes));
                limit_reached(&amount, "--max-memory")
            }
        };

        let error = self.located(error, program);
        match self.kind {
            Kind::Question | Kind::Animation => Ending::Paused(error),
            _ => Ending::Failed(error),
        }
    }

    fn located(&self, mut error: Error, program: &PythonProgram) -> Error {
        if let Some(name) = &self.suggestion {
            error = error.hint(format!(
                "did you mean `{}`?",
                shortened(name, LONGEST_EXCERPT)
            ));
        }
        // Where a loop happened to be when it was stopped says little, and differs between runs.
        let is_by_chance = matches!(self.kind, PythonEndingKind::Time | PythonEndingKind::Memory);
        let Some(place) = self.place.as_ref().filter(|_| !is_by_chance) else {
            return error.in_file(program.name());
        };

        let file = program.file_copied_as(&place.file);
        if error.kind() != ErrorKind::LimitReached
            && let Some(line) = file.text.lines().nth(place.line.saturating_sub(1))
        {
            error = error.with_excerpt(shortened(line, LONGEST_EXCERPT));
        }
        if file.name == program.name() {
            return error.in_file(program.name()).at_line(place.line);
        }
        let module = format!("{}, line {}", place.file, place.line);
        error.within(module).in_file(program.name())
    }
}

pub fn out_of_time(settings: &PythonSettings) -> Error {
    limit_reached(&counted(settings.seconds, "second"), "--max-seconds")
}

fn unanswered(question: &str) -> Error {
    let cause = match question {
        "" => "stopped where it waits for an answer".to_owned(),
        _ => format!("stopped where it asks \"{question}\""),
    };
    Error::new(cause).hint("add `--answer TEXT` for each of its questions")
}

fn still_animating(settings: &PythonSettings) -> Error {
    let frames = counted(settings.most_idle_frames(), "frame");
    Error::new(format!(
        "stopped as an animation, after {frames} that drew nothing more"
    ))
    .hint("if it is meant to end, raise the limit with `--max-steps`")
}

/// On one line, and of at most so many characters.
fn shortened(text: &str, most: usize) -> String {
    let text = names::tidy(text);
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
