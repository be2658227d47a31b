//! What a course can tell the reader of a file: its marks, its assignments and its files' layout.

use std::path::Path;

use rusqlite::Connection;

use super::book::load_marks;
use super::formats::ReadingGuide;
use super::formats::layout::LayoutMemory;
use super::import::remembered_path;
use super::model::Course;
use super::{find, sql};
use crate::base::error::Result;
use crate::base::names;

pub fn of_course(db: &Connection, course: &Course) -> Result<ReadingGuide> {
    let assignments = sql::assignments::all(db, course.id)?;
    Ok(ReadingGuide {
        told: Vec::new(),
        memory: LayoutMemory(sql::layouts::all(db, course.id)?),
        marks: load_marks(db, course)?,
        titles: assignments.iter().map(|it| names::key(&it.title)).collect(),
    })
}

/// What the user has said of where a file goes.
pub struct FileDestination<'a> {
    pub course: Option<&'a str>,
    pub name: Option<&'a str>,
    pub file_stem: &'a str,
    pub path: &'a Path,
}

/// The course that a file is for is settled only once it has been read, but these are the ways in
/// which it can come to one that exists.
pub fn of_likely_course(db: &Connection, file: &FileDestination<'_>) -> Result<ReadingGuide> {
    let named = file.course.or(file.name);
    let mut course = find::course_if_any(db, named.unwrap_or(file.file_stem))?;
    if course.is_none() && named.is_none() {
        let path = remembered_path(file.path);
        let known = sql::imports::known_files(db)?;
        if let Some(earlier) = known.iter().find(|known| known.path == path) {
            let mut all = sql::courses::all(db)?.into_iter();
            course = all.find(|course| course.id == earlier.course);
        }
    }
    match course {
        Some(course) => of_course(db, &course),
        None => Ok(ReadingGuide::default()),
    }
}

pub fn remember_layout(db: &Connection, course: &Course, memory: &LayoutMemory) -> Result<()> {
    for remembered in &memory.0 {
        sql::layouts::set(db, course.id, remembered)?;
    }
    Ok(())
}

pub fn forget_layout(db: &Connection, course: &Course) -> Result<()> {
    sql::layouts::forget(db, course.id)
}
