//! Working out what each file is.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::args::{ImportArgs, ImportTargets};
use super::weigh::likeliest;
use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::{interrupt, names};
use crate::cli::import::{Importer, RecognisedFile};
use crate::files::{Ledger, Likeness, Reading, Source, folder};

/// In a folder, files with these extensions or names are passed over unread.
const OTHER_EXTENSIONS: &str = "\
    png jpg jpeg gif bmp webp svg ico heic tif tiff pdf doc docx odt rtf ppt pptx odp pages key \
    mp3 mp4 mov wav ogg zip tar 7z rar exe dll so class jar pyc py ipynb java c h cpp cs js rs sh \
    bat css html htm xml md toml yaml yml ini lock log bak db db-journal sqlite sqlite3";
const OTHER_STEMS: [&str; 6] = [
    "readme",
    "read me",
    "license",
    "licence",
    "copying",
    "changelog",
];

/// A file, and what it is or why it cannot be imported. A fault waits here, since it doesn't count
/// if the file turns out to belong to another, as a manifest's parts do.
struct Candidate<'a> {
    path: PathBuf,
    /// One, or else one for each of a workbook's sheets that `--sheet` lists.
    verdict: Result<Vec<RecognisedFile<'a>>>,
}

/// The files to import, each with its importer.
pub fn recognise<'a>(
    args: &'a ImportArgs,
    targets: &ImportTargets<'a>,
    ledger: &Ledger,
    notices: &mut Notices,
) -> Result<Vec<RecognisedFile<'a>>> {
    let mut search = FileSearch {
        args,
        kind: targets.kind,
        ledger,
        notices,
        candidates: Vec::new(),
        passed_over: Vec::new(),
    };
    for path in targets.paths {
        if path.is_dir() {
            search.add_folder(path)?;
        } else {
            let candidate = search.judge(path);
            search.candidates.push(candidate);
        }
    }
    if !search.passed_over.is_empty() {
        let passed_over = names::listed(&search.passed_over, "and");
        search.notices.note(format!("passed over {passed_over}"));
    }

    let companions = companions_of(&search.candidates);
    let mut files = Vec::new();
    for candidate in search.candidates {
        if !companions.contains(&resolved(&candidate.path)) {
            files.extend(candidate.verdict?);
        }
    }
    if files.is_empty() {
        let nothing = Error::new("there is nothing here to import");
        return Err(nothing.in_file(targets.paths[0].display()));
    }
    Ok(files)
}

struct FileSearch<'a, 'l> {
    args: &'a ImportArgs,
    /// What the user said that every file is.
    kind: Option<&'a dyn Importer>,
    ledger: &'l Ledger,
    notices: &'l mut Notices,
    candidates: Vec<Candidate<'a>>,
    passed_over: Vec<String>,
}

impl<'a> FileSearch<'a, '_> {
    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        for file in folder::files_in(folder)? {
            interrupt::check()?;
            if is_empty(&file) || is_plainly_other(&file) {
                self.pass_over(&file, folder);
                continue;
            }
            let candidate = self.judge(&file);
            match &candidate.verdict {
                Err(error) if error.kind() == ErrorKind::NotText => self.pass_over(&file, folder),
                _ => self.candidates.push(candidate),
            }
        }
        Ok(())
    }

    fn pass_over(&mut self, file: &Path, folder: &Path) {
        self.ledger.forget(file);
        let name = file.strip_prefix(folder).unwrap_or(file);
        self.passed_over.push(name.display().to_string());
    }

    fn judge(&mut self, path: &Path) -> Candidate<'a> {
        Candidate {
            path: path.to_owned(),
            verdict: self.open(path),
        }
    }

    fn open(&mut self, path: &Path) -> Result<Vec<RecognisedFile<'a>>> {
        let reading = self.args.options.reading.reading();
        let mut sources = Source::open_each(path, &reading, self.ledger)?;
        if let [first] = &mut sources[..]
            && first.is_workbook()
            && reading.sheet.is_none()
            && let Some(better) = self.better_sheet(first, &reading)?
        {
            *first = better;
        }
        if sources.len() > 1 {
            self.drop_other_sheets(&mut sources)?;
        }
        sources
            .into_iter()
            .map(|source| self.recognised(source))
            .collect()
    }

    fn recognised(&self, source: Source) -> Result<RecognisedFile<'a>> {
        let importers = self
            .kind
            .map_or_else(|| self.args.importers().to_vec(), |kind| vec![kind]);
        if let Some(&importer) = importers.iter().find(|kind| kind.knows_by_name(&source)) {
            return Ok(RecognisedFile { importer, source });
        }
        let is_blank = source.head()?.trim().is_empty();
        let importer = match self.kind {
            Some(importer) => importer,
            None if is_blank => return Err(Error::new("it is empty").in_file(source.name())),
            None => likeliest(&source, self.args)?,
        };
        Ok(RecognisedFile { importer, source })
    }

    /// How sure the surest kind is of a sheet. Prose in a workbook is only its instructions.
    fn likeness_of_sheet(&self, sheet: &Source) -> Result<Likeness> {
        if let Some(importer) = self.kind {
            return importer.likeness(sheet);
        }
        let mut best = Likeness::Unlike;
        for importer in self.args.importers() {
            if importer.kind() != "text" {
                best = best.max(importer.likeness(sheet)?);
            }
        }
        Ok(best)
    }

    /// A workbook may open with a cover or instructions. Gives the first of the sheets that are
    /// surest to be something, if the first is not even likely to be.
    fn better_sheet(&mut self, first: &Source, reading: &Reading) -> Result<Option<Source>> {
        if self.likeness_of_sheet(first)? >= Likeness::Likely || !first.path().is_file() {
            return Ok(None);
        }
        let with_sheet = |sheet: &str| Reading {
            sheet: Some(sheet.to_owned()),
            ..reading.clone()
        };
        let mut best = None;
        let mut to_beat = Likeness::Possible;
        for sheet in Source::open_each(first.path(), &with_sheet("*"), &Ledger::unguarded())? {
            let likeness = self.likeness_of_sheet(&sheet)?;
            if likeness > to_beat {
                best = sheet.sheet().map(String::from);
                to_beat = likeness;
            }
        }
        let Some(name) = best else {
            return Ok(None);
        };
        self.ledger.forget(first.path());
        self.notices.warn(format!(
            "{}: only the sheet \"{name}\" was read, as the first that is clearly something to import; \
             --sheet names another, or '*' for all",
            first.name()
        ));
        Source::open(first.path(), &with_sheet(&name), self.ledger).map(Some)
    }

    /// Among several sheets, those that hold nothing to import are passed over.
    fn drop_other_sheets(&mut self, sheets: &mut Vec<Source>) -> Result<()> {
        for sheet in std::mem::take(sheets) {
            if self.likeness_of_sheet(&sheet)? >= Likeness::Likely {
                sheets.push(sheet);
            } else {
                self.passed_over.push(sheet.name().to_owned());
            }
        }
        Ok(())
    }
}

fn is_empty(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() == 0)
}

fn is_plainly_other(path: &Path) -> bool {
    let stem = lower_case(path.file_stem());
    let extension = lower_case(path.extension());
    OTHER_STEMS.contains(&stem.as_str())
        || OTHER_EXTENSIONS
            .split_whitespace()
            .any(|other| other == extension)
}

fn lower_case(part: Option<&OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn resolved(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The files that belong to another one, and so are not imported by themselves.
fn companions_of(candidates: &[Candidate<'_>]) -> HashSet<PathBuf> {
    let mut companions = HashSet::new();
    let files = candidates.iter().flat_map(|candidate| &candidate.verdict);
    for RecognisedFile { importer, source } in files.flatten() {
        let own_path = resolved(source.path());
        for companion in importer.companions(source) {
            let companion = resolved(&companion);
            if companion != own_path {
                companions.insert(companion);
            }
        }
    }
    companions
}
