//! Files in forms that we know by sight. Unless one of our kinds reads the form, such a file is
//! refused by its name, and not taken for prose or for a gradebook.

use crate::base::error::Result;
use crate::files::Source;

const BY_EXTENSION: [(&str, &str); 12] = [
    ("tou", "a tournament file"),
    ("t", "a tournament file"),
    ("tsh", "a tournament file"),
    ("trf", "a tournament file"),
    ("pgn", "a record of chess games"),
    ("html htm mht xhtml", "a web page"),
    ("xml tmx xdxf tei", "XML"),
    ("json jsonl ipynb", "JSON"),
    ("yaml yml toml ini", "a file of settings"),
    (
        "py java c h cpp cs js ts rs sh bat sql r m css",
        "a program",
    ),
    ("ics vcf", "a calendar or an address book"),
    ("srt vtt", "a file of subtitles"),
];

/// How the text starts, in lower case.
const BY_START: [(&str, &str); 8] = [
    ("<!doctype html", "a web page"),
    ("<html", "a web page"),
    ("<table", "a web page"),
    ("<?xml", "XML"),
    ("[{", "JSON"),
    ("{\"", "JSON"),
    ("begin:v", "a calendar or an address book"),
    ("#!/", "a program"),
];

/// What the file is, such as "a web page".
pub fn form_of(source: &Source) -> Result<Option<&'static str>> {
    let head = source.head()?;
    let mut start: String = head.trim_start().chars().take(40).collect();
    if start.starts_with(['[', '{']) {
        start.retain(|c| !c.is_whitespace());
    }
    let start = start.to_lowercase();
    if let Some((_, form)) = BY_START.iter().find(|(sign, _)| start.starts_with(sign)) {
        return Ok(Some(form));
    }
    if is_a_tournament(head) {
        return Ok(Some("a tournament file"));
    }
    let extension = source.extension();
    let mut forms = BY_EXTENSION.iter();
    let found = forms.find(|(extensions, _)| extensions.split(' ').any(|it| it == extension));
    Ok(found.map(|&(_, form)| form))
}

/// A TOU file starts with `*M` and a date. In tsh's, each line has a name and numbers, and after a
/// semicolon more numbers.
fn is_a_tournament(head: &str) -> bool {
    let is_tou = head
        .strip_prefix("*M")
        .is_some_and(|date| date.starts_with(char::is_numeric));
    let mut lines = head.lines().filter(|line| !line.trim().is_empty());
    is_tou || (head.lines().count() > 1 && lines.all(is_a_tsh_line))
}

fn is_a_tsh_line(line: &str) -> bool {
    let Some((pairings, rest)) = line.split_once(';') else {
        return false;
    };
    let is_number = |word: &&str| word.parse::<i32>().is_ok();
    let numbers = pairings
        .split_whitespace()
        .rev()
        .take_while(is_number)
        .count();
    let scores = rest
        .split(';')
        .next()
        .unwrap_or_default()
        .split_whitespace();
    numbers >= 3 && scores.take_while(is_number).count() + 1 == numbers
}
