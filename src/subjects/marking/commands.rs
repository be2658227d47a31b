//! `--against`: marking pupils' output files, for any command that knows the right answer.

use std::path::PathBuf;

use super::answers;
use super::model::{AnswerKey, Verdict};
use crate::base::error::Result;
use crate::base::names::counted;
use crate::cli::Session;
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

    /// Shows a row for each file.
    pub fn mark(&self, session: &mut Session, key: &dyn AnswerKey) -> Result<()> {
        let mut report =
            Report::new(["file", "correct", "result"]).with("correct", Column::for_programs);
        let mut right = 0;
        for file in answers::find(&self.against, &own_files(session))? {
            let name = Cell::from(file.path.display().to_string()).shown_as(file.short_name);
            match answers::mark(&file.path, key, session.ledger())? {
                Verdict::Right => {
                    right += 1;
                    report.push(row![name, true, Cell::from("right").toned(Tone::Good)]);
                }
                Verdict::Wrong(reason) => {
                    report.push(row![name, false, Cell::from(reason).toned(Tone::Bad)]);
                }
            }
        }

        let files = counted(report.row_count(), "file");
        report.note(format!("{right} right of {files}."));
        session.show(report)
    }
}

/// The exercise's input files, the database and the output file, none of which is a pupil's answer.
fn own_files(session: &Session) -> Vec<PathBuf> {
    let mut files = session.ledger().files_read();
    files.push(session.database().to_owned());
    if let Some(output) = session.output_file() {
        files.push(output.to_owned());
    }
    files
}
