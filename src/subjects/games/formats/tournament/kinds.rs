//! Telling the kinds of tournament file apart, and reading any of them.

use std::path::PathBuf;

use super::tsh_config::TshConfig;
use super::{check, tou, tourney_js, tsh};
use crate::base::error::{Error, Notices, Result};
use crate::base::limits::Limit;
use crate::files::{Reading, Source};
use crate::subjects::games::model::crosstable::Crosstable;

const FILE_SIZE: Limit = Limit::bytes("a tournament file", 20_000_000);
const CONFIG_NAME: &str = "config.tsh";

#[derive(Clone, Copy, PartialEq, Eq)]
enum TournamentFile {
    Tou,
    TshDivision,
    /// Also an archive, which has its divisions inside it.
    TshConfig,
    TourneyJs,
}

fn kind_of(source: &Source) -> Result<Option<TournamentFile>> {
    let head = source.head()?;
    let extension = source.extension();
    let kind = if extension == "tou" || tou::starts_one(head) {
        TournamentFile::Tou
    } else if extension == "tsh" || TshConfig::starts_one(head) {
        TournamentFile::TshConfig
    } else if tourney_js::starts_one(head) {
        TournamentFile::TourneyJs
    } else if extension == "t" || tsh::starts_one(head) {
        TournamentFile::TshDivision
    } else {
        return Ok(None);
    };
    Ok(Some(kind))
}

pub fn is_tournament(source: &Source) -> Result<bool> {
    Ok(kind_of(source)?.is_some())
}

/// The division files that a `config.tsh` lists.
pub fn companions(source: &Source) -> Vec<PathBuf> {
    if !matches!(kind_of(source), Ok(Some(TournamentFile::TshConfig))) {
        return Vec::new();
    }
    let text = whole_text(source).unwrap_or_default();
    let config = TshConfig::read(&text, "", &mut Notices::default());
    let files = config
        .divisions
        .iter()
        .filter_map(|listed| beside(source, listed.file).ok());
    files.collect()
}

pub fn read(source: &Source, notices: &mut Notices) -> Result<Crosstable> {
    let file = source.name();
    let text = whole_text(source)?;
    let mut table = match kind_of(source)? {
        Some(TournamentFile::Tou) => tou::read(&text, file, notices)?,
        Some(TournamentFile::TourneyJs) => tourney_js::read(&text, file)?,
        Some(TournamentFile::TshConfig) => read_config(source, &text, notices)?,
        Some(TournamentFile::TshDivision) | None => read_division(source, &text, notices)?,
    };
    table
        .divisions
        .retain(|division| !division.players.is_empty());
    if table.divisions.is_empty() {
        return Err(Error::new("it has no players").in_file(file));
    }
    for division in &mut table.divisions {
        check::against_itself(division)?;
        check::turn_stand_ins_into_byes(division);
        check::drop_impossible_ratings(division, notices);
    }
    Ok(table)
}

fn whole_text(source: &Source) -> Result<String> {
    let text = source.text()?;
    FILE_SIZE
        .check(text.len())
        .map_err(|error| error.in_file(source.name()))?;
    Ok(text)
}

/// A config is someone else's text, so it may name only a file in its own folder.
fn beside(source: &Source, name: &str) -> Result<PathBuf> {
    if name.contains(['/', '\\', ':']) {
        return Err(Error::new(format!("{name} is not in the same folder")));
    }
    Ok(source.path().with_file_name(name))
}

fn read_config(source: &Source, text: &str, notices: &mut Notices) -> Result<Crosstable> {
    let config = TshConfig::read(text, source.name(), notices);
    if config.divisions.is_empty() {
        let error = Error::new("it lists no division").in_file(source.name());
        return Err(error.hint("a config has lines like `division A a.t`"));
    }
    let mut table = config.heading.clone();
    for listed in &config.divisions {
        let division = match config.enclosed(listed.file) {
            Some(lines) => tsh::read(listed.name, source.name(), lines.iter().copied())?,
            None => {
                let opened = beside(source, listed.file)
                    .and_then(|path| source.open_companion(&path, &Reading::default()));
                let opened = opened.map_err(|error| {
                    error
                        .within(format!("division {}", listed.name))
                        .in_file(source.name())
                        .at_line(listed.line)
                })?;
                tsh::read(
                    listed.name,
                    opened.name(),
                    (1..).zip(whole_text(&opened)?.lines()),
                )?
            }
        };
        table.divisions.push(division);
    }
    Ok(table)
}

/// With the event's name, date and rules, if a `config.tsh` beside the file lists it.
fn read_division(source: &Source, text: &str, notices: &mut Notices) -> Result<Crosstable> {
    let mut table = Crosstable::default();
    let mut name = source.stem().to_uppercase();
    let config_path = beside(source, CONFIG_NAME)?;
    if config_path.is_file() {
        let config_file = source.open_companion(&config_path, &Reading::default())?;
        let config_text = whole_text(&config_file)?;
        let config = TshConfig::read(&config_text, config_file.name(), notices);
        let own_name = source.path().file_name().unwrap_or_default();
        if let Some(listed) = config
            .divisions
            .iter()
            .find(|listed| own_name.eq_ignore_ascii_case(listed.file))
        {
            listed.name.clone_into(&mut name);
            table = config.heading.clone();
        }
    }
    table.divisions = vec![tsh::read(&name, source.name(), (1..).zip(text.lines()))?];
    Ok(table)
}
