//! Taking a sheet into a course: which course, which students, which assignments, and then the scores.

pub mod columns;
pub mod people;
pub mod revert;
mod scores;
mod written;

use std::path::Path;

use rusqlite::Connection;

use super::edit::{courses, coursework};
use super::formats::{self, Corrections};
use super::model::{Course, Score};
use super::sheet::{Sheet, System};
use super::sql::imports::KnownFile;
use super::{find, sql};
use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::limits::Limit;
use crate::base::names::{self, counted};
use crate::files::Source;
use crate::store::Tx;

/// A course is worked on as a whole grid, however few of its places have scores.
const COURSE_SIZE: Limit = Limit::count("students times assignments", 20_000_000);

/// What the user has said about a file.
#[derive(Debug, Clone, Default)]
pub struct Request {
    pub course: Option<String>,
    pub name: Option<String>,
    pub repeat: Repeat,
    /// `TITLE`, or `THEIRS=OURS`.
    pub assignments: Vec<String>,
    /// For columns whose points the file does not give.
    pub points: Option<Decimal>,
    pub corrections: Corrections,
}

/// What to do about a file, or a name, that has been seen before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Repeat {
    /// The same file changes nothing, and another under its name is refused.
    #[default]
    Careful,
    /// A file that a course has come from goes into it again, with its edits. So the dialog works.
    Follow,
    /// Take it in even if it was taken in before.
    Again,
    /// The course's students and assignments give way to the file's.
    Replace,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub course: Course,
    /// Of scores, or of students if the file has no scores.
    pub counts: Counts,
    pub is_roster: bool,
}

/// What is said about one file.
struct Remarks<'a> {
    file: &'a str,
    notices: &'a mut Notices,
}

impl Remarks<'_> {
    fn note(&mut self, text: impl std::fmt::Display) {
        self.notices.note(format!("{}: {text}", self.file));
    }

    fn warn(&mut self, text: impl std::fmt::Display) {
        self.notices.warn(format!("{}: {text}", self.file));
    }
}

/// The name under which a file is remembered, whether or not it exists yet.
pub fn full_path(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_folder = || {
        Some(
            whole
                .parent()?
                .canonicalize()
                .ok()?
                .join(whole.file_name()?),
        )
    };
    whole
        .canonicalize()
        .ok()
        .or_else(in_folder)
        .unwrap_or(whole)
        .to_string_lossy()
        .into_owned()
}

pub fn import(
    tx: &Tx<'_>,
    source: &Source,
    request: &Request,
    notices: &mut Notices,
) -> Result<Outcome> {
    let mut sheet = formats::read(source, &request.corrections)?;
    if sheet.people.is_empty() && sheet.columns.is_empty() && request.repeat != Repeat::Follow {
        return Err(Error::new("it names no students"));
    }
    COURSE_SIZE.check(sheet.people.len().saturating_mul(sheet.columns.len()))?;
    let (path, fingerprint, known) = (
        full_path(source.path()),
        sheet.fingerprint(),
        sql::imports::known_files(tx)?,
    );
    let (course, is_new) = destination(tx, source, &sheet, fingerprint, &known, request)?;
    let (is_roster, mut remarks) = (
        sheet.entries.is_empty(),
        Remarks {
            file: source.name(),
            notices,
        },
    );
    let ours: Vec<&KnownFile> = known
        .iter()
        .filter(|file| file.course == course.id)
        .collect();
    let is_linked = ours.iter().any(|file| file.path == path);
    if let Some(earlier) = repeated(tx, &sheet, (&path, fingerprint), &ours, request)? {
        if request.repeat == Repeat::Careful
            && earlier.change.is_some()
            && !is_latest(earlier, &ours)
        {
            remarks.note(
                "it was imported before, and a newer file since; --again goes back to its scores",
            );
        }
        let unchanged = if is_roster {
            sheet.people.len()
        } else {
            sheet.entries.len()
        };
        return Ok(Outcome {
            course,
            counts: Counts {
                unchanged,
                ..Counts::default()
            },
            is_roster,
        });
    }
    if request.repeat == Repeat::Replace {
        sql::courses::empty(tx, course.id)?;
    }
    if sheet.system != System::Plain {
        remarks.note(format!("read as an export from {}", sheet.system.name()));
    }
    sheet.notes.iter().for_each(|note| remarks.note(note));
    sheet
        .warnings
        .iter()
        .for_each(|warning| remarks.warn(warning));
    let bases = written::discount(
        tx,
        &mut sheet,
        &course,
        (&path, fingerprint),
        &known,
        request.repeat,
        &mut remarks,
    )?;
    let (students, roster_counts) = people::enrol(tx, &course, &sheet, &mut remarks)?;
    let (stem, is_stranger) = (source.stem(), !is_linked && !is_new);
    let assignments = columns::place(
        tx,
        &course,
        &mut sheet,
        request,
        (&stem, is_stranger),
        &mut remarks,
    )?;
    let counts = scores::merge(
        tx,
        &course,
        &sheet,
        (&students, &assignments),
        &bases,
        &mut remarks,
    )?;
    if counts.changed > 0
        && is_stranger
        && is_one_untitled_column(&sheet)
        && request.assignments.is_empty()
    {
        remarks.warn("it names no assignment; if these are scores for a new one, `undo` and add --assignment TITLE");
    }
    coursework::excuse_late_joiners(tx, &course, remarks.notices)?;
    sql::imports::note_import(tx, course.id, &path, fingerprint)?;
    if !known.iter().any(|file| {
        file.path == path && file.change.is_none() && file.fingerprint == Some(fingerprint)
    }) {
        sql::imports::note_edited(tx, &path)?;
    }
    Ok(Outcome {
        course,
        counts: if is_roster { roster_counts } else { counts },
        is_roster,
    })
}

/// The earlier time that the course had this very file, if that makes this import needless.
fn repeated<'a>(
    db: &Connection,
    sheet: &Sheet,
    (path, fingerprint): (&str, i64),
    ours: &[&'a KnownFile],
    request: &Request,
) -> Result<Option<&'a KnownFile>> {
    if matches!(request.repeat, Repeat::Again | Repeat::Replace)
        || !request.assignments.is_empty()
        || request.points.is_some()
    {
        return Ok(None);
    }
    for &file in ours
        .iter()
        .filter(|file| file.fingerprint == Some(fingerprint))
    {
        let is_needless = match file.change {
            // Two quizzes may have the same scores, and then only the files' names tell them apart.
            _ if file.path != path && is_one_untitled_column(sheet) && request.course.is_some() => {
                false
            }
            Some(_) => request.repeat == Repeat::Careful || is_latest(file, ours),
            // If the import beneath what we wrote has been undone, the user's own scores in the file are news again.
            None => {
                let written = sql::imports::written_scores(db, &file.path)?
                    .into_iter()
                    .filter(|it| it.score != Score::Ungraded);
                ours.iter()
                    .any(|other| other.path == file.path && other.change.is_some())
                    || written.count() >= sheet.entries.len()
            }
        };
        if is_needless {
            return Ok(Some(file));
        }
    }
    Ok(None)
}

fn is_one_untitled_column(sheet: &Sheet) -> bool {
    sheet.is_numbered && sheet.columns.len() == 1
}

/// Whether nothing has been imported since. Files that we wrote come first in the list, so they count as later.
fn is_latest(file: &KnownFile, all: &[&KnownFile]) -> bool {
    all.iter()
        .find(|other| {
            other.change.is_some() || (other.path == file.path && other.fingerprint.is_some())
        })
        .is_some_and(|first| *first == file)
}

/// The course, and whether it was made for this file.
fn destination(
    db: &Connection,
    source: &Source,
    sheet: &Sheet,
    fingerprint: i64,
    known: &[KnownFile],
    request: &Request,
) -> Result<(Course, bool)> {
    let all = sql::courses::all(db)?;
    if let Some(typed) = &request.course {
        return match find::course(db, typed) {
            Err(_) if all.is_empty() => Ok((courses::add(db, typed)?, true)),
            found => Ok((
                found.map_err(|error| error.hint("--name starts a new course"))?,
                false,
            )),
        };
    }
    let name = names::given("course", request.name.as_deref().unwrap_or(&source.stem()))?;
    let (named, path) = (
        find::by_name(&all, &name, |course| &course.name),
        full_path(source.path()),
    );
    let is_same = |file: &&KnownFile| {
        (file.fingerprint == Some(fingerprint) && !sheet.people.is_empty())
            || (file.path == path && request.repeat != Repeat::Careful)
    };
    let mut homes = known
        .iter()
        .filter(is_same)
        .filter_map(|file| Some((file, all.iter().find(|course| course.id == file.course)?)));
    let home = match named {
        Some(named) => homes.find(|(_, course)| course.id == named.id),
        None => homes.find(|(file, _)| {
            request.name.is_none() && (file.path == path || file.change.is_none())
        }),
    };
    let choices = |course: &Course| {
        format!(
            "add --course {} to update that course, or --name for a new one",
            names::quoted(&course.name)
        )
    };
    match (home, named) {
        (Some((_, course)), _) => Ok((course.clone(), false)),
        (None, Some(course))
            if request.repeat == Repeat::Replace
                || sheet.people.is_empty()
                || sql::students::all(db, course.id)?.is_empty() =>
        {
            Ok((course.clone(), false))
        }
        (None, Some(course)) => {
            let taken = Error::new(format!(
                "there is already a different course named \"{}\"",
                course.name
            ))
            .hint(choices(course));
            let replacing = "--replace puts this file in place of its students and scores";
            Err(if request.repeat == Repeat::Follow {
                taken
            } else {
                taken.hint(replacing)
            })
        }
        (None, None) => {
            for course in all.iter().filter(|_| request.name.is_none()) {
                let shared = people::count_known(db, course, sheet)?;
                if shared * 2 > sheet.people.len() {
                    let cause = format!(
                        "{} already has {shared} of its {}",
                        course.name,
                        counted(sheet.people.len(), "student")
                    );
                    return Err(Error::new(cause).hint(choices(course)));
                }
            }
            Ok((courses::add(db, &name)?, true))
        }
    }
}
