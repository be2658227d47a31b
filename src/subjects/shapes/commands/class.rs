//! `shape run FOLDER`: a class's programs on one sheet.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::class_table::{self, Work};
use super::flags::ProgramFlags;
use super::keep::{self, Keepsake};
use super::picture;
use super::program::{LogoProgram, Program, PythonLeave, warn_with_hints};
use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::interrupt;
use crate::base::limits::Limit;
use crate::base::names::{counted, listed};
use crate::base::paths;
use crate::base::progress::Progress;
use crate::cli::Session;
use crate::files::{Likeness, Reading, Source, folder};
use crate::picture::{Panel, Scene};
use crate::subjects::shapes::formats;
use crate::subjects::shapes::rules::canvas::Keep;
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::run::{Ending, ProgramRun};
use crate::subjects::shapes::rules::settings::DrawSettings;
use crate::subjects::shapes::sql;

const PROGRAMS: Limit = Limit::count("programs in a folder", 500);
/// Of a program that was stopped at a limit. More would only be slow to draw, and black.
const MOST_STROKES_OF_A_RUNAWAY: usize = 50_000;

/// A file that was handed in.
struct HandIn {
    path: PathBuf,
    /// Its path within the folder.
    file: String,
    program: Result<Program>,
}

/// `keep` says whether the sheet is wanted, or only the table.
pub fn run(session: &mut Session, flags: &ProgramFlags, keep: Keep) -> Result<()> {
    if flags.name.is_some() || flags.draw.picture.replay {
        return Err(Error::usage(
            "--name and --replay are for one program, not a folder",
        ));
    }
    let library = session.read(sql::library)?;
    let hand_ins = read_folder(session, flags, &library)?;
    let leave = ask_leave(session, flags, &hand_ins)?;

    let settings = flags.draw.run.settings(Keep::Picture);
    let progress = Progress::new("running the programs", Some(hand_ins.len() as u64));
    let mut works: Vec<Work> = hand_ins
        .par_iter()
        .with_max_len(1)
        .map(|hand_in| {
            let run = run_one(hand_in, &leave, &library, settings);
            progress.advance(1);
            Work::new(&hand_in.path, &hand_in.file, &hand_in.program, run)
        })
        .collect();
    drop(progress);
    interrupt::check()?;
    leave_out_helpers(&mut works, &hand_ins);

    if flags.keep {
        keep_drawings(session, &works, flags.replace)?;
    }
    present(session, &works, flags, keep)?;
    explain_want_of_python(session, &leave, &hand_ins);
    Ok(())
}

fn read_folder(
    session: &mut Session,
    flags: &ProgramFlags,
    library: &Library,
) -> Result<Vec<HandIn>> {
    let folder = &flags.program;
    let reading = flags.reading.reading();
    let mut notices = Notices::default();
    let mut hand_ins = Vec::new();
    let mut others = Vec::new();
    for path in folder::files_in(folder)? {
        let file = path
            .strip_prefix(folder)
            .unwrap_or(&path)
            .display()
            .to_string();
        let Some(source) = open_if_a_program(session, &path, &reading) else {
            session.ledger().forget(&path);
            others.push(file);
            continue;
        };
        let program =
            source.and_then(|source| Program::read(&source, &reading, library, &mut notices));
        hand_ins.push(HandIn {
            path,
            file,
            program,
        });
        PROGRAMS
            .check(hand_ins.len())
            .map_err(|error| error.in_file(folder.display()))?;
    }

    if hand_ins.is_empty() {
        return Err(Error::new("there are no Logo or Python programs in it")
            .in_file(folder.display())
            .hint("their names should end in .logo or .py"));
    }
    if !others.is_empty() {
        notices.note(format!(
            "passed over what is no Logo or Python program: {}",
            a_few_of(others)
        ));
    }
    session.notify(notices);
    Ok(hand_ins)
}

fn a_few_of(mut files: Vec<String>) -> String {
    const MOST_NAMED: usize = 5;
    if files.len() > MOST_NAMED {
        let rest = files.split_off(MOST_NAMED - 1);
        files.push(counted(rest.len(), "other file"));
    }
    listed(&files, "and")
}

/// By its extension or, if that says only that it is text, by what it holds.
fn open_if_a_program(session: &Session, path: &Path, reading: &Reading) -> Option<Result<Source>> {
    let extension = paths::extension(path);
    if formats::is_a_programs_extension(&extension) {
        return Some(Source::open(path, reading, session.ledger()));
    }
    if !["txt", ""].contains(&extension.as_str()) {
        return None;
    }
    let source = Source::open(path, reading, session.ledger()).ok()?;
    let head = source.head().ok()?;
    let is_a_program = formats::is_python(head, &extension)
        || formats::likeness(head, &extension) == Likeness::Certain;
    is_a_program.then_some(Ok(source))
}

fn is_a_turtle_program(hand_in: &HandIn) -> bool {
    matches!(&hand_in.program, Ok(Program::Python(program)) if program.uses_turtle())
}

fn ask_leave(
    session: &mut Session,
    flags: &ProgramFlags,
    hand_ins: &[HandIn],
) -> Result<PythonLeave> {
    let count = hand_ins
        .iter()
        .filter(|each| is_a_turtle_program(each))
        .count();
    if count == 0 {
        return Ok(PythonLeave::NotAsked);
    }
    let folder = flags.program.display().to_string();
    PythonLeave::ask(session, &folder, count, flags.python_settings())
}

/// An error if it gave no picture at all.
fn run_one(
    hand_in: &HandIn,
    leave: &PythonLeave,
    library: &Library,
    settings: DrawSettings,
) -> Result<ProgramRun> {
    interrupt::check()?;
    let mut run = match (hand_in.program.as_ref().map_err(Error::clone)?, leave) {
        (Program::Logo(program), _) => program.run(library.clone(), settings),
        // It may be a script of the teacher's own.
        (Program::Python(program), _) if !program.uses_turtle() => {
            return Err(Error::new("it does not import turtle"));
        }
        (Program::Python(program), PythonLeave::Given(runner)) => runner.run(program)?,
        (Program::Python(program), _) => {
            LogoProgram::in_place_of(program)?.run(library.clone(), settings)
        }
    };
    if matches!(&run.ending, Ending::Failed(error) if error.kind() == ErrorKind::LimitReached) {
        run.drawing.scene = run.drawing.scene.beginning(MOST_STROKES_OF_A_RUNAWAY);
    }
    Ok(run)
}

/// A module that a program imports is nobody's work by itself, unless it draws.
fn leave_out_helpers(works: &mut Vec<Work>, hand_ins: &[HandIn]) {
    let mut imported = HashSet::new();
    for hand_in in hand_ins {
        if let Ok(Program::Python(program)) = &hand_in.program {
            imported.extend(program.module_paths());
        }
    }
    works.retain(|work| work.scene().is_some() || !imported.contains(work.path));
}

fn keep_drawings(session: &mut Session, works: &[Work], replace: bool) -> Result<()> {
    let mut keepsakes = Vec::new();
    for work in works {
        let Some(run) = work
            .run()
            .filter(|run| run.recording.is_some() && work.scene().is_some())
        else {
            continue;
        };
        match Keepsake::of(run, &work.name, work.path) {
            Ok(keepsake) => keepsakes.push(keepsake),
            Err(error) => session.warn(error.in_file(work.path.display())),
        }
    }
    if keepsakes.is_empty() {
        session.warn("Python drew nothing here, so nothing was kept");
        return Ok(());
    }
    keep::keep(session, &keepsakes, replace)
}

fn present(session: &mut Session, works: &[Work], flags: &ProgramFlags, keep: Keep) -> Result<()> {
    let table = class_table::report(works);
    if keep == Keep::Measurements {
        return session.show(table);
    }

    let blank = Scene::default();
    let troubles: Vec<String> = works.iter().map(Work::trouble).collect();
    let mut panels = Vec::new();
    for (work, trouble) in works.iter().zip(&troubles) {
        panels.push(Panel {
            scene: work.scene().unwrap_or(&blank),
            name: &work.name,
            trouble,
        });
    }
    picture::present_sheet(session, &panels, flags.draw.picture)?;
    session.show_on_screen(table)
}

fn explain_want_of_python(session: &mut Session, leave: &PythonLeave, hand_ins: &[HandIn]) {
    if !matches!(leave, PythonLeave::Given(_)) && hand_ins.iter().any(is_a_turtle_program) {
        let trouble =
            Error::new("Python was not run, so its programs had only the built-in reader");
        warn_with_hints(session, &leave.explain(trouble));
    }
}
