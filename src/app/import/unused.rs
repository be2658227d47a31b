//! Warning of flags that apply to none of the files being imported.

use super::args::{FlagsOfKind, ImportArgs};
use crate::base::error::Notices;
use crate::base::names;
use crate::cli::import::RecognisedFile;

/// A flag that suits even one of the files is taken to be meant for that one.
pub fn warn_of_unused_flags(
    args: &ImportArgs,
    files: &[RecognisedFile<'_>],
    notices: &mut Notices,
) {
    let read_as = how_they_were_read(files);
    for FlagsOfKind { kind, flags } in args.given_flags() {
        if files.iter().any(|file| file.importer.kind() == kind) {
            continue;
        }
        for flag in flags {
            notices.warn(format!(
                "{flag} was ignored: it is for `import {kind}`, and {read_as}"
            ));
        }
    }

    let options = &args.options;
    if !files.iter().any(|file| file.importer.stores_under_a_name()) {
        let reason = format!("{read_as}, a kind that is not stored under a name");
        if options.name.is_some() {
            notices.warn(format!("--name was ignored: {reason}"));
        }
        let is_replacing = |file: &RecognisedFile| file.importer.takes_replace(&file.source);
        if options.replace && !files.iter().any(is_replacing) {
            notices.warn(format!("--replace was ignored: {reason}"));
        }
    }

    if options.skip_bad && !files.iter().any(|file| file.importer.can_skip_bad()) {
        notices.warn(format!(
            "--skip-bad was ignored: {read_as}, a kind that is read whole or not at all"
        ));
    }

    let reading = options.reading.reading();
    let workbooks = files
        .iter()
        .filter(|file| file.source.is_workbook())
        .count();
    if reading.sheet.is_some() && workbooks == 0 {
        notices.warn("--sheet was ignored: only a workbook has sheets");
    }
    if reading.encoding.is_some() && workbooks == files.len() {
        notices.warn("--encoding was ignored: a workbook names its own encoding");
    }
}

/// Such as "b.csv was read as grades".
fn how_they_were_read(files: &[RecognisedFile<'_>]) -> String {
    if let [file] = files {
        return format!(
            "{} was read as {}",
            file.source.name(),
            file.importer.kind()
        );
    }
    let mut kinds: Vec<&str> = files.iter().map(|file| file.importer.kind()).collect();
    kinds.sort_unstable();
    kinds.dedup();
    format!("the files were read as {}", names::listed(&kinds, "and"))
}
