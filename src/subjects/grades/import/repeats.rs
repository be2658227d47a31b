//! Whether a course has already had this very file from the same source.

use rusqlite::Connection;

use super::incoming::IncomingFile;
use super::remarks::FileRemarks;
use super::request::{ImportRequest, Repeat};
use crate::base::error::Result;
use crate::subjects::grades::formats::{Sheet, System};
use crate::subjects::grades::model::{Course, WordSource};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::imports::KnownFile;

pub(super) fn is_needless(
    db: &Connection,
    course: &Course,
    file: &IncomingFile,
    sheet: &Sheet,
    known: &[KnownFile],
    request: &ImportRequest,
    remarks: &mut FileRemarks<'_>,
) -> Result<bool> {
    if asks_for_more(request) {
        return Ok(false);
    }
    // Two quizzes may have the same scores, and then only the files' names tell them apart.
    let path_matters = sheet.is_one_untitled_column() && request.course.is_some();
    let source = WordSource::named(sheet.system.name());
    let of_course: Vec<&KnownFile> = known
        .iter()
        .filter(|known| known.course == course.id)
        .filter(|known| known.source.as_ref().is_none_or(|its| *its == source))
        .collect();

    for &earlier in &of_course {
        if !file.has_contents_of(earlier) || (path_matters && !file.has_path_of(earlier)) {
            continue;
        }
        if earlier.is_written() {
            if holds_no_news(db, earlier, &of_course, sheet)? {
                return Ok(true);
            }
        } else if is_latest(earlier, &of_course) {
            return Ok(!has_new_download_time(db, course, sheet)?);
        } else if request.repeat == Repeat::Careful {
            remarks.note(
                "it was imported before, and a newer file since; --again goes back to its scores",
            );
            return Ok(true);
        }
    }
    Ok(false)
}

/// Moodle refuses an upload that carries too old a one.
fn has_new_download_time(db: &Connection, course: &Course, sheet: &Sheet) -> Result<bool> {
    let Some(first) = sheet
        .people
        .first()
        .filter(|_| sheet.system == System::Moodle)
    else {
        return Ok(false);
    };
    let known = sql::students::identity_columns(db, course.id, sheet.system.name())?;
    Ok(known.values().all(|columns| *columns != first.echo))
}

/// Whether the user has said something that could make the same file come out differently.
fn asks_for_more(request: &ImportRequest) -> bool {
    matches!(request.repeat, Repeat::Again | Repeat::Replace)
        || !request.assignments.is_empty()
        || request.points.is_some()
        || request.term.is_some()
        || request.withdraws_leavers
}

/// For a file that is as the dialog left it. If the import beneath what we wrote has been undone,
/// the user's own scores in it are news again.
fn holds_no_news(
    db: &Connection,
    written: &KnownFile,
    of_course: &[&KnownFile],
    sheet: &Sheet,
) -> Result<bool> {
    let import_stands = of_course
        .iter()
        .any(|other| other.is_import() && other.path == written.path);
    if import_stands {
        return Ok(true);
    }
    let mut ours = sql::written::scores(db, &written.path)?;
    ours.retain(|written| !written.score.is_ungraded());
    Ok(ours.len() >= sheet.entries.len())
}

/// Whether nothing has been imported since, and the dialog has not written to the same file. The
/// list has the latest first.
fn is_latest(import: &KnownFile, of_course: &[&KnownFile]) -> bool {
    for &other in of_course {
        if other.is_import() {
            return other == import;
        }
        if other.path == import.path && other.fingerprint.is_some() {
            return false;
        }
    }
    false
}
