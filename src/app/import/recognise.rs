//! Working out what each file is.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::args::{ImportArgs, ImportTargets};
use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::{interrupt, names};
use crate::cli::import::{Importer, RecognisedFile};
use crate::files::{Ledger, Likeness, Source, folder};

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
    verdict: Result<RecognisedFile<'a>>,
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
        candidates: Vec::new(),
        passed_over: Vec::new(),
    };
    for path in targets.paths {
        if path.is_dir() {
            search.add_folder(path)?;
        } else {
            search.candidates.push(search.judge(path));
        }
    }
    if !search.passed_over.is_empty() {
        let passed_over = names::listed(&search.passed_over, "and");
        notices.note(format!("passed over {passed_over}"));
    }

    let companions = companions_of(&search.candidates);
    let mut files = Vec::new();
    for candidate in search.candidates {
        if !companions.contains(&resolved(&candidate.path)) {
            files.push(candidate.verdict?);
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

    fn judge(&self, path: &Path) -> Candidate<'a> {
        Candidate {
            path: path.to_owned(),
            verdict: self.open(path),
        }
    }

    fn open(&self, path: &Path) -> Result<RecognisedFile<'a>> {
        let reading = self.args.options.reading.reading();
        let source = Source::open(path, &reading, self.ledger)?;
        let is_blank = source.head()?.trim().is_empty();
        let importer = match self.kind {
            Some(importer) => importer,
            None if is_blank => return Err(Error::new("it is empty").in_file(source.name())),
            None => likeliest(&source, &self.args.importers())?,
        };
        Ok(RecognisedFile { importer, source })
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
    for candidate in candidates {
        let Ok(RecognisedFile { importer, source }) = &candidate.verdict else {
            continue;
        };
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

/// The one kind that the file is most like. A tie is put to the user.
fn likeliest<'a>(source: &Source, importers: &[&'a dyn Importer]) -> Result<&'a dyn Importer> {
    let mut best = Likeness::Unlike;
    let mut leaders = Vec::new();
    for &importer in importers {
        let likeness = importer.likeness(source)?;
        if likeness > best {
            best = likeness;
            leaders.clear();
        }
        if likeness == best {
            leaders.push(importer);
        }
    }
    if best > Likeness::Unlike
        && let [only] = leaders[..]
    {
        return Ok(only);
    }

    let kinds: Vec<&str> = leaders.iter().map(|importer| importer.kind()).collect();
    let doubt = if best == Likeness::Unlike {
        "its kind is not clear".to_owned()
    } else {
        format!("it could be {}", names::listed(&kinds, "or"))
    };
    let mut error = Error::new(format!("{doubt}; say which")).in_file(source.name());
    for kind in kinds {
        error = error.hint(format!("`import {kind} {}`", names::quoted(source.name())));
    }
    Err(error)
}
