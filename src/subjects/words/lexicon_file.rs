//! A lexicon: a word a line, with or without its definition after it.

use std::collections::BTreeMap;
use std::io::Write;

use super::score;
use crate::base::error::{Error, Notices, Result};
use crate::base::limits::{self, Limit};
use crate::base::names::{self, counted};
use crate::files::{Likeness, Source};

pub const WORD: Limit = Limit::count("letters in a word", 64);
/// Nobody sets so many words to be scored, and in alphabetical order.
const MANY_WORDS: usize = 400;
const TITLE_ROWS: usize = 20;

/// Lower-case words, each with its definition if it has one.
pub type Words = BTreeMap<String, Option<String>>;

/// The word and the definition on a line. There are none on a blank line or a comment.
fn split(line: &str) -> Option<(&str, &str)> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '=' | '|');
    let line = line.trim_matches(is_gap);
    let (word, rest) = line.split_once(is_gap).unwrap_or((line, ""));
    let rest = rest.trim_start_matches(is_gap).trim_start_matches("- ");
    let definition = rest
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(rest);
    (!line.is_empty() && !line.starts_with('#')).then(|| (word.trim_matches('"'), definition))
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    let lines: Vec<_> = source.head()?.lines().filter_map(split).collect();
    let nearly_all = |count: usize| count * 10 >= lines.len() * 9;
    let in_order = lines
        .windows(2)
        .filter(|pair| pair[0].0.to_lowercase() < pair[1].0.to_lowercase())
        .count()
        + 1;
    let bare = lines
        .iter()
        .filter(|(word, rest)| rest.is_empty() && score::in_tiles(word).is_some())
        .count();
    let defined = lines.iter().filter(|(word, rest)| {
        in_capitals(word) && rest.contains(' ') && rest.contains(char::is_lowercase)
    });
    let fits = lines.len() >= MANY_WORDS && nearly_all(bare)
        || lines.len() > 2 && nearly_all(defined.count());
    Ok(if fits && nearly_all(in_order) {
        Likeness::Certain
    } else {
        Likeness::Unlike
    })
}

fn in_capitals(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Is given each entry's line, word and definition. A title has no word.
type Visit<'a> = &'a mut dyn FnMut(usize, &str, &str) -> Result<()>;

/// Reads a table whose headings name its columns, and says whether the file is one.
fn read_table(source: &Source, visit: Visit) -> Result<bool> {
    let Some(separator) = source.separator()? else {
        return Ok(false);
    };
    let headings = source
        .first_rows(separator, TITLE_ROWS)?
        .into_iter()
        .find_map(|row| {
            let column = |names: &[&str]| {
                row.cells()
                    .position(|cell| names.contains(&&*cell.to_lowercase()))
            };
            Some((
                row.line,
                column(&["word", "words"])?,
                column(&["definition", "definitions", "meaning"])?,
            ))
        });
    let Some((line, word, definition)) = headings else {
        return Ok(false);
    };
    let mut rows = source.rows(separator)?;
    while let Some(row) = rows.next_row()? {
        if row.line > line {
            visit(row.line, row.get(word), row.get(definition))?;
        }
    }
    Ok(true)
}

/// Lines at the top are a title if they have several words above a bare list, or small letters above one in capitals.
fn read_lines(source: &Source, visit: Visit) -> Result<()> {
    let top: Vec<_> = source.head()?.lines().filter_map(split).collect();
    let mostly = |count: usize| count * 10 >= top.len() * 7;
    let is_bare = mostly(
        top.iter()
            .filter(|(_, definition)| definition.is_empty())
            .count(),
    );
    let has_capitals = mostly(top.iter().filter(|(word, _)| in_capitals(word)).count());
    let (mut lines, mut in_title) = (source.lines()?, true);
    while let Some(line) = lines.next_line()? {
        if let Some((word, definition)) = split(line.text) {
            in_title &= !definition.is_empty() && (is_bare || has_capitals) && !in_capitals(word);
            visit(line.number, if in_title { "" } else { word }, definition)?;
        }
    }
    Ok(())
}

/// Lines that cannot be played, such as `it's` or a title, are left out with a warning.
pub fn read(source: &Source, notices: &mut Notices) -> Result<Words> {
    let (mut words, mut unplayable) = (Words::new(), Vec::new());
    let mut take = |line: usize, word: &str, definition: &str| {
        let within_limits = WORD
            .check(word.chars().count())
            .and(limits::CELL.check(definition.len()));
        within_limits
            .and(limits::ROWS.check(line))
            .map_err(|error| error.in_file(source.name()).at_line(line))?;
        // Tournament lists mark the words that other lists lack with a sign.
        match score::in_tiles(word.trim_end_matches(['#', '+', '$', '*'])) {
            Some(word) => {
                let known = words.entry(word).or_default();
                *known = known
                    .take()
                    .or_else(|| (!definition.is_empty()).then(|| names::tidy(definition)));
            }
            None => unplayable.push(line),
        }
        Ok(())
    };
    if !read_table(source, &mut take)? {
        read_lines(source, &mut take)?;
    }
    if words.len() < unplayable.len().max(1) {
        let error = Error::new("it is not a lexicon")
            .hint("a lexicon has a word in the letters A to Z at the start of each line");
        return Err(unplayable
            .first()
            .into_iter()
            .fold(error.in_file(source.name()), |error, &line| {
                error.at_line(line)
            }));
    }
    if let Some(first) = unplayable.first() {
        let count = counted(unplayable.len(), "line");
        notices.warn(format!(
            "{}: left out {count} with no word to play, the first at line {first}",
            source.name()
        ));
    }
    Ok(words)
}

pub fn write(words: &Words, out: &mut dyn Write) -> Result<()> {
    for (word, definition) in words {
        let definition = definition
            .as_ref()
            .map(|text| format!("\t{text}"))
            .unwrap_or_default();
        writeln!(out, "{}{definition}", word.to_ascii_uppercase())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Result<Words> {
        read(
            &Source::from_bytes("club.txt", text),
            &mut Notices::default(),
        )
    }

    #[test]
    fn a_definition_may_follow_a_word_after_any_usual_mark() {
        let wanted = Words::from([
            ("aa".into(), Some("rough lava, cooled".into())),
            ("qi".into(), None),
        ]);
        for mark in [" ", "\t", ": ", " - ", ",", " = "] {
            assert_eq!(
                words(&format!("# ours\nAA{mark}rough lava, cooled\n\nqi#\naa\n")).unwrap(),
                wanted
            );
        }
        assert_eq!(
            words("Ours,,\ndefinition,word,seen\n\"rough lava, cooled\",aa,1\n,QI,2\n").unwrap(),
            wanted
        );
    }

    #[test]
    fn a_title_and_what_cannot_be_played_are_left_out() {
        let words = words("Our club words\ncat\nit's\ncafé\ndog\n").unwrap();
        assert_eq!(
            words.into_keys().collect::<Vec<_>>(),
            ["cafe", "cat", "dog"]
        );
    }

    #[test]
    fn no_file_panics_and_every_word_read_is_written() {
        for text in crate::subjects::words::jumbles(
            &["aa", "QI", "é", " ", "\n", "\n", "\"", "#", ",", "-", "1"],
            1000,
        ) {
            let Ok(first) = words(&text) else { continue };
            let mut out = Vec::new();
            write(&first, &mut out).unwrap();
            assert!(
                first
                    .keys()
                    .all(|word| str::from_utf8(&out).unwrap().contains(&word.to_uppercase()))
            );
        }
    }
}
