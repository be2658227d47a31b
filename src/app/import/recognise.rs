//! Working out what each file is.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::ImportArgs;
use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::{interrupt, names};
use crate::cli::import::{Importer, Recognised};
use crate::files::{Ledger, Likeness, Source, folder};

/// Extensions of what is plainly not course material.
const OTHER_FILES: &str = "png jpg jpeg gif bmp webp svg ico heic tif tiff pdf doc docx odt rtf ppt pptx odp pages key \
    mp3 mp4 mov wav ogg zip tar 7z rar exe dll so class jar pyc py ipynb java c h cpp cs js rs sh bat css html htm xml md \
    toml yaml yml ini lock log bak db db-journal sqlite sqlite3";
const OTHER_STEMS: [&str; 6] = [
    "readme",
    "read me",
    "license",
    "licence",
    "copying",
    "changelog",
];

fn is_plainly_other(path: &Path) -> bool {
    let lower =
        |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = lower(path.extension());
    OTHER_STEMS.contains(&&*lower(path.file_stem()))
        || OTHER_FILES
            .split_whitespace()
            .any(|other| other == extension)
}

/// The files to import, each with its importer. `kind` is what the user said they all are.
pub(super) fn files<'a>(
    paths: &[PathBuf],
    kind: Option<&'a dyn Importer>,
    args: &'a ImportArgs,
    ledger: &Ledger,
    notices: &mut Notices,
) -> Result<Vec<Recognised<'a>>> {
    let (mut found, mut passed_over) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            found.push(judge(path, kind, args, ledger));
            continue;
        }
        for file in folder::files_in(path)? {
            interrupt::check()?;
            let is_empty = file.metadata().is_ok_and(|found| found.len() == 0);
            let judged =
                (!is_empty && !is_plainly_other(&file)).then(|| judge(&file, kind, args, ledger));
            match judged.filter(|judged| !judged.is_foreign) {
                Some(judged) => found.push(judged),
                None => {
                    ledger.forget(&file);
                    passed_over.push(
                        file.strip_prefix(path)
                            .unwrap_or(&file)
                            .display()
                            .to_string(),
                    );
                }
            }
        }
    }
    if !passed_over.is_empty() {
        notices.note(format!(
            "passed over {}",
            names::listed(&passed_over, "and")
        ));
    }
    let full = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut claimed = HashSet::new();
    for Recognised { importer, source } in found
        .iter()
        .filter_map(|judged| judged.verdict.as_ref().ok())
    {
        claimed.extend(
            importer
                .companions(source)
                .iter()
                .map(|path| full(path))
                .filter(|path| *path != full(source.path())),
        );
    }
    let files = found
        .into_iter()
        .filter(|judged| !claimed.contains(&full(&judged.path)))
        .map(|judged| judged.verdict);
    let files = files.collect::<Result<Vec<_>>>()?;
    if files.is_empty() {
        return Err(Error::new("there is nothing here to import").in_file(paths[0].display()));
    }
    Ok(files)
}

/// A verdict waits until it is known whether another file claims this one.
struct Judged<'a> {
    path: PathBuf,
    verdict: Result<Recognised<'a>>,
    /// It is not text, or is plainly of another kind than the user asked for.
    is_foreign: bool,
}

fn judge<'a>(
    path: &Path,
    kind: Option<&'a dyn Importer>,
    args: &'a ImportArgs,
    ledger: &Ledger,
) -> Judged<'a> {
    let mut is_foreign = false;
    let verdict = Source::open(path, &args.options.reading.reading(), ledger).and_then(|source| {
        let is_blank = source
            .head()
            .inspect_err(|error| is_foreign = error.kind() == ErrorKind::NotText)?
            .trim()
            .is_empty();
        let importer = match kind {
            Some(importer) => importer,
            None if is_blank => return Err(Error::new("it is empty").in_file(source.name())),
            None => likeliest(&source, args)?,
        };
        Ok(Recognised { importer, source })
    });
    Judged {
        path: path.to_owned(),
        verdict,
        is_foreign,
    }
}

fn likeliest<'a>(source: &Source, args: &'a ImportArgs) -> Result<&'a dyn Importer> {
    let judged = args
        .importers()
        .into_iter()
        .map(|importer| Ok((importer.likeness(source)?, importer)))
        .collect::<Result<Vec<_>>>()?;
    let best = judged
        .iter()
        .map(|&(likeness, _)| likeness)
        .max()
        .unwrap_or(Likeness::Unlike);
    let candidates: Vec<&dyn Importer> = judged
        .into_iter()
        .filter(|&(likeness, _)| likeness == best)
        .map(|(_, importer)| importer)
        .collect();
    if let ([only], true) = (&candidates[..], best > Likeness::Unlike) {
        return Ok(*only);
    }
    let kinds: Vec<&str> = candidates.iter().map(|importer| importer.kind()).collect();
    let doubt = if best == Likeness::Unlike {
        "its kind is not clear".into()
    } else {
        format!("it could be {}", names::listed(&kinds, "or"))
    };
    let unsure = Error::new(format!("{doubt}; say which")).in_file(source.name());
    Err(kinds.iter().fold(unsure, |error, kind| {
        error.hint(format!("`import {kind} {}`", names::quoted(source.name())))
    }))
}
