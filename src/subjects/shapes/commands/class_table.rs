//! Who drew what, and what went wrong.

use std::path::{MAIN_SEPARATOR, Path};

use strum::IntoStaticStr;

use super::measurements::figure_cell;
use super::program::Program;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names;
use crate::picture::Scene;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::shapes::rules::run::{Ending, ProgramRun};

/// One program of a class's, and what came of it.
pub struct Work<'a> {
    pub path: &'a Path,
    /// Its path within the folder, with no extension.
    pub name: String,
    file: &'a str,
    language: Option<&'static str>,
    /// An error if it gave no picture at all.
    outcome: Result<ProgramRun>,
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum WorkResult {
    Drew,
    Blank,
    /// At a limit or a question, or as an animation.
    Stopped,
    Failed,
    #[strum(serialize = "not drawn")]
    NotDrawn,
}

impl<'a> Work<'a> {
    pub fn new(
        path: &'a Path,
        file: &'a str,
        program: &Result<Program>,
        outcome: Result<ProgramRun>,
    ) -> Self {
        let language = match program {
            Ok(Program::Logo(_)) => Some("Logo"),
            Ok(Program::Python(_)) => Some("Python"),
            Err(_) => None,
        };
        let name = Path::new(file)
            .with_extension("")
            .display()
            .to_string()
            .replace(MAIN_SEPARATOR, "/");
        Self {
            path,
            name: names::tidy(&name.replace(char::is_control, " ")),
            file,
            language,
            outcome,
        }
    }

    pub fn run(&self) -> Option<&ProgramRun> {
        self.outcome.as_ref().ok()
    }

    /// Nothing if it drew nothing.
    pub fn scene(&self) -> Option<&Scene> {
        Some(&self.run()?.drawing.scene).filter(|scene| !scene.is_empty())
    }

    fn error(&self) -> Option<&Error> {
        match self.outcome.as_ref().map(|run| &run.ending) {
            Ok(Ending::Finished) => None,
            Ok(Ending::Paused(error) | Ending::Failed(error)) | Err(error) => Some(error),
        }
    }

    fn result(&self) -> WorkResult {
        if self
            .error()
            .is_some_and(|error| error.kind() == ErrorKind::LimitReached)
        {
            return WorkResult::Stopped;
        }
        match self.run().map(|run| &run.ending) {
            None => WorkResult::NotDrawn,
            Some(Ending::Failed(_)) => WorkResult::Failed,
            Some(Ending::Paused(_)) => WorkResult::Stopped,
            Some(Ending::Finished) if self.scene().is_none() => WorkResult::Blank,
            Some(Ending::Finished) => WorkResult::Drew,
        }
    }

    /// A few words for under its picture. Empty if all went well.
    pub fn trouble(&self) -> String {
        let result = self.result();
        let word: &str = result.into();
        match (result, self.error().and_then(Error::line)) {
            (WorkResult::Drew, _) => String::new(),
            (WorkResult::Failed, Some(line)) => format!("{word} at line {line}"),
            _ => word.to_owned(),
        }
    }

    fn problem(&self) -> Option<String> {
        let mut parts: Vec<&str> = self.error().map(Error::cause).into_iter().collect();
        if let Some(run) = self.run() {
            parts.extend(&run.remarks);
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

pub fn report(works: &[Work]) -> Report {
    let mut report = Report::new([
        Column::new("program"),
        Column::new("language").for_programs(),
        Column::new("result"),
        Column::new("segments"),
        Column::new("length"),
        Column::new("width").for_programs(),
        Column::new("height").for_programs(),
        Column::new("line").if_filled(),
        Column::new("problem").if_filled(),
    ]);
    for work in works {
        let result: &str = work.result().into();
        let measured = work.run().map(|run| run.drawing.measurements);
        let corners = measured.map(|measured| measured.bounds.corners());
        let cell = |figure: Option<f64>| figure.map_or(Cell::from(None::<f64>), figure_cell);
        report.push(row![
            work.file,
            work.language,
            result,
            measured.map(|measured| measured.segments),
            cell(measured.map(|measured| measured.length)),
            cell(corners.map(|(min, max)| max.x - min.x)),
            cell(corners.map(|(min, max)| max.y - min.y)),
            work.error().and_then(Error::line),
            work.problem(),
        ]);
    }
    report
}
