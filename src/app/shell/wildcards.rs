//! `*` and `?` in file names, which no shell has expanded at our prompt, in a script or on Windows.

use std::path::Path;

use clap::{Arg, Command};
use glob::MatchOptions;

use super::position::{GrammarPosition, WordRole, takes_many};
use super::value_names::takes_a_path;
use super::words::{Quoting, TypedWord};
use crate::base::error::{Error, Result};
use crate::base::names;

fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?'])
}

/// Puts the files that fit in the place of each pattern. One that fits none is left for the command
/// to refuse, or to take for a pattern of stored names.
pub fn expanded(grammar: &Command, arguments: Vec<String>) -> Result<Vec<String>> {
    let mut position = GrammarPosition::start(grammar);
    let mut all = Vec::new();
    for text in arguments {
        let word = TypedWord {
            text,
            span: 0..0,
            quoting: Quoting::Bare,
        };
        let expected = position.expected();
        match (position.step(&word), expected) {
            (WordRole::Value, Some(arg)) if takes_patterns(position.command, arg) => {
                all.extend(values_for(arg, word.text)?);
            }
            _ => all.push(word.text),
        }
    }
    Ok(all)
}

/// A file that is to be written is never chosen by a pattern.
pub fn takes_patterns(command: &Command, arg: &Arg) -> bool {
    takes_a_path(arg) && arg.get_id() != "output" && command.get_name() != "backup"
}

fn values_for(arg: &Arg, pattern: String) -> Result<Vec<String>> {
    let files = files_that_fit(&pattern);
    if files.is_empty() {
        return Ok(vec![pattern]);
    }
    if files.len() > 1 && !takes_many(arg) {
        let count = names::counted(files.len(), "file");
        let cause = format!("{pattern} fits {count}, and only one can be given here");
        return Err(Error::usage(cause).hint(format!("name one, such as {}", files[0])));
    }
    Ok(files)
}

/// In a person's order, so that week 2 is imported before week 10. There are none if the text has
/// no wildcard, or is itself the name of a file.
pub fn files_that_fit(pattern: &str) -> Vec<String> {
    if !has_wildcard(pattern) || Path::new(pattern).exists() {
        return Vec::new();
    }
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    // Browsers put brackets in names, as in `marks[1].csv`.
    let Ok(found) = glob::glob_with(&pattern.replace('[', "[[]"), options) else {
        return Vec::new();
    };

    let mut files = Vec::new();
    for path in found.flatten() {
        if is_offices_lock_file(&path) {
            continue;
        }
        // Or a file named `--force` would be taken for the flag.
        let is_like_a_flag = path.to_string_lossy().starts_with('-');
        let start = if is_like_a_flag { "./" } else { "" };
        files.push(format!("{start}{}", path.display()));
    }
    files.sort_by(|one, other| names::natural_order(one, other));
    files
}

/// Excel keeps a hidden `~$marks.xlsx` beside a workbook that it has open.
fn is_offices_lock_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().starts_with("~$")
}
