//! `--against`: marking pupils' output files, for any command that knows the right answer.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Key;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::files::{Reading, Source, folder};
use crate::report::{Cell, Column, Report, Tone, row};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Against {
    /// Mark pupils' output files, or folders of them, and store nothing
    #[arg(long, value_name = "PATH", num_args = 1..)]
    against: Vec<PathBuf>,
}

impl Against {
    pub fn is_given(&self) -> bool {
        !self.against.is_empty()
    }

    /// Shows a row for each file. One that cannot be read is a wrong answer, and doesn't stop the rest.
    pub fn mark(&self, session: &mut Session, key: &dyn Key) -> Result<()> {
        let mut report =
            Report::new(["file", "correct", "result"]).with("correct", Column::for_programs);
        let mut right = 0;
        for (path, short_name) in self.files(session)? {
            let difference = match Source::open(&path, &Reading::default(), session.ledger())
                .and_then(|source| source.text())
            {
                Ok(answer) => key.first_difference(&answer),
                Err(error) if error.kind() == ErrorKind::Cancelled || !path.exists() => {
                    return Err(error);
                }
                Err(error) => Some(format!("not marked: {}", error.cause())),
            };
            right += usize::from(difference.is_none());
            let file = Cell::from(path.display().to_string()).shown_as(short_name);
            report.push(match difference {
                None => row![file, true, Cell::from("right").toned(Tone::Good)],
                Some(difference) => row![file, false, Cell::from(difference).toned(Tone::Bad)],
            });
        }
        report.note(format!(
            "{right} right of {}.",
            counted(report.row_count(), "file")
        ));
        session.show(report)
    }

    /// Each with its name for a table. In a folder, the exercise's own files and ours are nobody's answer.
    fn files(&self, session: &Session) -> Result<Vec<(PathBuf, String)>> {
        let ours = [Some(session.database()), session.output_file()]
            .into_iter()
            .flatten()
            .map(Path::to_owned);
        let ours: HashSet<PathBuf> = ours
            .chain(session.ledger().files_read())
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let mut files = Vec::new();
        for given in &self.against {
            if !given.is_dir() {
                files.push((given.clone(), given.display().to_string()));
                continue;
            }
            let mut inside = folder::files_in(given)?;
            inside.retain(|path| !path.canonicalize().is_ok_and(|path| ours.contains(&path)));
            if inside.is_empty() {
                return Err(Error::new("there are no files to mark in this folder")
                    .in_file(given.display()));
            }
            let base = if self.against.len() == 1 {
                given.as_path()
            } else {
                Path::new("")
            };
            files.extend(inside.iter().map(|path| {
                (
                    path.clone(),
                    path.strip_prefix(base)
                        .unwrap_or(path)
                        .display()
                        .to_string(),
                )
            }));
        }
        Ok(files)
    }
}
