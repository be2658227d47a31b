//! Finding the pupils' files, and marking each.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::model::{AnswerFile, AnswerKey, Verdict};
use crate::base::error::{Error, ErrorKind, Result};
use crate::files::{Ledger, Reading, Source, folder};

/// The given files, and those in the given folders. `not_answers` are left out of a folder.
pub fn find(given: &[PathBuf], not_answers: &[PathBuf]) -> Result<Vec<AnswerFile>> {
    let not_answers: HashSet<PathBuf> = not_answers
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect();

    let mut files = Vec::new();
    for path in given {
        if path.is_dir() {
            for file in answers_in(path, &not_answers)? {
                files.push(with_short_name(file, given));
            }
        } else {
            files.push(AnswerFile {
                path: path.clone(),
                short_name: path.display().to_string(),
            });
        }
    }
    Ok(files)
}

fn answers_in(folder: &Path, not_answers: &HashSet<PathBuf>) -> Result<Vec<PathBuf>> {
    let mut files = folder::files_in(folder)?;
    files.retain(|file| match file.canonicalize() {
        Ok(full_path) => !not_answers.contains(&full_path),
        Err(_) => true,
    });
    if files.is_empty() {
        let error = Error::new("there are no files to mark in this folder");
        return Err(error.in_file(folder.display()));
    }
    Ok(files)
}

/// When one folder is all that was given, its name need not be repeated in every row.
fn with_short_name(path: PathBuf, given: &[PathBuf]) -> AnswerFile {
    let short_path = match given {
        [folder] => path.strip_prefix(folder).unwrap_or(&path),
        _ => &path,
    };
    let short_name = short_path.display().to_string();
    AnswerFile { path, short_name }
}

/// A file that is there but cannot be read is a wrong answer, so that it doesn't stop the rest.
pub fn mark(path: &Path, key: &dyn AnswerKey, ledger: &Ledger) -> Result<Verdict> {
    let answer = match read_answer(path, ledger) {
        Ok(answer) => answer,
        Err(error) if error.kind() == ErrorKind::Cancelled || !path.exists() => return Err(error),
        Err(error) => return Ok(Verdict::Wrong(format!("not marked: {}", error.cause()))),
    };
    Ok(match key.first_difference(&answer) {
        Some(difference) => Verdict::Wrong(difference),
        None => Verdict::Right,
    })
}

fn read_answer(path: &Path, ledger: &Ledger) -> Result<String> {
    Source::open(path, &Reading::default(), ledger)?.text()
}
