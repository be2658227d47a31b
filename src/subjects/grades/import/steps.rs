//! The steps of an import, in order.

use super::hearing::Hearing;
use super::incoming::IncomingFile;
use super::placed::PlacedSheet;
use super::remarks::FileRemarks;
use super::request::{ImportCounts, ImportOutcome, ImportRequest, Repeat};
use super::speaker::Speaker;
use super::summary::Summary;
use super::{assignments, destination, repeats, scores, students, terms, written};
use crate::base::error::{Error, Notices, Result};
use crate::base::limits::Limit;
use crate::files::Source;
use crate::store::Tx;
use crate::subjects::grades::book::load_calendar;
use crate::subjects::grades::formats::{Sheet, System};
use crate::subjects::grades::model::Course;
use crate::subjects::grades::{edit, sql};

/// A course is worked on as a whole grid, however few of its places have scores.
const COURSE_SIZE: Limit = Limit::count("students times assignments", 20_000_000);

pub fn import_file(
    tx: &Tx<'_>,
    source: &Source,
    mut sheet: Sheet,
    request: &ImportRequest,
    notices: &mut Notices,
) -> Result<ImportOutcome> {
    check_size(&sheet, request)?;
    let is_roster = sheet.is_roster();
    let file = IncomingFile::new(source, &sheet);
    let remarks = &mut FileRemarks {
        file: source.name(),
        notices,
    };

    let known = sql::imports::known_files(tx)?;
    let destination = destination::choose(tx, &file, &sheet, &known, request)?;
    let is_stranger = destination.is_stranger;
    let course = destination.course;
    let speaker = Speaker::of(tx, &course, &file, &sheet, request.repeat)?;
    // The same bytes say something else once we have exported another sheet to their path.
    if speaker.exported.is_none()
        && repeats::is_needless(tx, &course, &file, &sheet, &known, request, remarks)?
    {
        // What was passed over may be the very thing that has changed.
        if request.repeat != Repeat::Follow {
            for note in &sheet.notes {
                remarks.note(note);
            }
        }
        return Ok(all_unchanged(course, &sheet));
    }
    let calendar = load_calendar(tx, &course)?;
    if request.repeat == Repeat::Replace {
        terms::check_may_be_emptied(&calendar)?;
        sql::courses::empty(tx, course.id)?;
    }
    if course.archived {
        remarks.warn(format!("it went into {}, which is archived", course.label));
    }
    tell_how_it_was_read(&sheet, remarks);

    let mut overwritten = written::ScoresByCell::default();
    if let Some(ours) = written::record_of(&file, &known) {
        let is_merging = ours.course == course.id && request.repeat != Repeat::Replace;
        overwritten = written::take_out(tx, &mut sheet, &file, ours, is_merging, remarks)?;
    }

    let (students, student_counts, roster_news) = students::enrol(tx, &course, &sheet, remarks)?;
    let columns = assignments::place(
        tx,
        &course,
        &mut sheet,
        request,
        &file,
        is_stranger,
        remarks,
    )?;
    let placed = PlacedSheet {
        sheet: &sheet,
        students: &students,
        assignments: &columns.assignments,
    };
    let hearing = Hearing {
        tx,
        placed: &placed,
        speaker: &speaker,
        file: source.name(),
        is_a_sheet: file.is_a_sheet,
        repeat: request.repeat,
        overwritten: &overwritten,
        conflicts: sql::conflicts::by_place(tx, course.id)?,
    };
    let (score_counts, score_news) = scores::merge(&calendar, &hearing, remarks)?;
    let summary = Summary {
        roster: &roster_news,
        scores: &score_news,
        columns: &columns,
        detail: request.detail,
    };
    summary.tell(remarks);
    terms::warn_of_earlier_periods(&calendar, &placed, &score_news, remarks);
    let left_alone = terms::tell_what_was_left_alone(tx, &calendar, &placed, remarks)?;
    if !calendar.is_empty() {
        terms::review(tx, &course, &placed, remarks)?;
    }

    let names_no_assignment = sheet.is_one_untitled_column() && request.assignments.is_empty();
    if is_stranger && names_no_assignment && score_counts.changed > 0 {
        remarks.warn(
            "it names no assignment; \
             if these are scores for a new one, `undo` and add --assignment TITLE",
        );
    }
    edit::marks::regrade(tx, &course, remarks.notices)?;
    edit::assignments::excuse_late_joiners(tx, &course, remarks.notices)?;
    let fingerprint = (left_alone == 0).then_some(file.fingerprint);
    sql::imports::note_import(tx, course.id, &file.path, fingerprint, &speaker.source)?;
    written::note_if_edited(tx, &file, &known)?;

    let counts = if is_roster {
        student_counts
    } else {
        score_counts
    };
    Ok(ImportOutcome {
        course,
        counts,
        is_roster,
        leavers: students::leavers(&roster_news.absent, &students),
    })
}

fn check_size(sheet: &Sheet, request: &ImportRequest) -> Result<()> {
    // The dialog may start from an empty file.
    if sheet.people.is_empty() && sheet.columns.is_empty() && request.repeat != Repeat::Follow {
        return Err(Error::new("it names no students"));
    }
    COURSE_SIZE.check(sheet.people.len().saturating_mul(sheet.columns.len()))
}

fn all_unchanged(course: Course, sheet: &Sheet) -> ImportOutcome {
    let is_roster = sheet.is_roster();
    let unchanged = if is_roster {
        sheet.people.len()
    } else {
        sheet.entries.len()
    };
    let counts = ImportCounts {
        unchanged,
        ..ImportCounts::default()
    };
    ImportOutcome {
        course,
        counts,
        is_roster,
        leavers: Vec::new(),
    }
}

fn tell_how_it_was_read(sheet: &Sheet, remarks: &mut FileRemarks<'_>) {
    if sheet.system != System::Plain {
        remarks.note(format!("read as an export from {}", sheet.system.name()));
    }
    for note in &sheet.notes {
        remarks.note(note);
    }
    for warning in &sheet.warnings {
        remarks.warn(warning);
    }
}
