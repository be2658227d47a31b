//! An event as the files of tsh or AUPAIR.

use std::io::Write;

use super::choice;
use crate::base::clock;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::listed;
use crate::cli::Session;
use crate::subjects::games::formats::tournament::{tou, tsh, tsh_config};
use crate::subjects::games::model::crosstable::{Crosstable, Division};
use crate::subjects::games::rules::tabulate;

#[derive(Clone, Copy)]
pub enum ExportFormat {
    Tou,
    /// One division.
    TshDivision,
    /// A config, with a file for each division beside it.
    TshConfig,
}

impl ExportFormat {
    /// By the extension of the file that `-o` names.
    pub fn asked_for(session: &Session) -> Option<Self> {
        match session.output_extension()?.as_str() {
            "tou" => Some(Self::Tou),
            "t" => Some(Self::TshDivision),
            "tsh" => Some(Self::TshConfig),
            _ => None,
        }
    }
}

pub fn export(session: &mut Session, event: Option<&str>, format: ExportFormat) -> Result<()> {
    let event = choice::choose(session, event)?;
    let book = choice::read(session, &event)?;
    let mut notices = Notices::default();
    let table = tabulate::crosstable(&book, &mut notices)?;
    let text = match format {
        ExportFormat::Tou => tou::write(&table, clock::today(), &mut notices)?,
        ExportFormat::TshDivision => tsh::write(division_asked_for(session, &table)?)?,
        ExportFormat::TshConfig => {
            write_divisions_beside(session, &table)?;
            tsh_config::write(&table)
        }
    };
    if !event.rules.caps.is_empty() && !matches!(format, ExportFormat::TshConfig) {
        notices.note(
            "the file has no place for the spread cap; `-o config.tsh` writes files that keep it",
        );
    }
    session.write_result(|out| Ok(out.write_all(text.as_bytes())?))?;
    session.notify(notices);
    Ok(())
}

/// Of several, the one that the file is named for.
fn division_asked_for<'a>(session: &Session, table: &'a Crosstable) -> Result<&'a Division> {
    if let [only] = &table.divisions[..] {
        return Ok(only);
    }
    let name = session
        .output_file()
        .and_then(|path| path.file_name())
        .unwrap_or_default();
    let mut divisions = table.divisions.iter();
    divisions
        .find(|division| name.eq_ignore_ascii_case(tsh_config::file_of(division)))
        .ok_or_else(|| {
            let files: Vec<String> = table.divisions.iter().map(tsh_config::file_of).collect();
            Error::new("a .t file holds one division, and the event has more").hint(format!(
                "name it {}, or write them all with `-o config.tsh`",
                listed(&files, "or")
            ))
        })
}

/// None is put in place until all have been written.
fn write_divisions_beside(session: &mut Session, table: &Crosstable) -> Result<()> {
    let config = session
        .output_file()
        .map(ToOwned::to_owned)
        .unwrap_or_default();
    let mut drafts = Vec::new();
    let mut files = Vec::new();
    for division in &table.divisions {
        let file = tsh_config::file_of(division);
        if files.contains(&file) {
            return Err(Error::new(format!(
                "two divisions would both be written to {file}"
            )));
        }
        let mut draft = session.draft(&config.with_file_name(&file))?;
        draft.write_all(tsh::write(division)?.as_bytes())?;
        drafts.push(draft);
        files.push(file);
    }
    for draft in drafts {
        draft.save()?;
    }
    session.tell(format!("Wrote {}.", listed(&files, "and")));
    Ok(())
}
