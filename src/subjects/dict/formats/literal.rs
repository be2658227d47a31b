//! A dictionary as a program saves it: `{'fox': 'zorro'}`, a list of pairs, or our own JSON rows.

use super::headings::{self, Heading};
use super::list::is_wording;
use super::{Intake, Omission};
use crate::base::error::{Error, Result};
use crate::files::literal::{self, Literal, Value};
use crate::files::{Likeness, Source};
use crate::subjects::dict::{Side, notes};

pub(super) fn is_one(head: &str) -> bool {
    let content = head
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::chars)
        .filter(|c| !c.is_whitespace());
    let start: String = content.take(80).collect();
    let start = start
        .split_once('=')
        .filter(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
        .map_or(&*start, |(_, rest)| rest);
    start.starts_with(['{', '['])
        && start
            .trim_start_matches(['{', '[', '('])
            .starts_with(['"', '\'', '“', '‘'])
}

/// Judged by the quoted texts at the top, since the whole may be long.
pub(super) fn likeness(source: &Source) -> Likeness {
    let head = source.head().unwrap_or_default();
    let items: Vec<&str> = head
        .split([',', ':'])
        .take(200)
        .filter(|item| item.contains(char::is_alphanumeric))
        .collect();
    let wording = items
        .iter()
        .filter(|item| is_wording(item) || item.contains("\\u"))
        .count();
    if wording * 10 >= items.len() * 9 {
        Likeness::Certain
    } else {
        Likeness::Unlike
    }
}

fn text(literal: &Literal) -> Result<&str> {
    match &literal.value {
        Value::Text(text) => Ok(text),
        Value::Bare(nothing) if nothing == "null" || nothing == "None" => Ok(""),
        _ => Err(Error::new("a word in quotation marks is missing").at_line(literal.line)),
    }
}

fn add(intake: &mut Intake<'_>, word: &Literal, translation: &Literal) -> Result<()> {
    let translations = match &translation.value {
        Value::List(items) => &items[..],
        _ => std::slice::from_ref(translation),
    };
    if translations.is_empty() {
        intake.pass_over(Omission::NoTranslation, word.line, text(word)?);
    }
    translations.iter().try_for_each(|translation| {
        intake.add_typed(word.line, text(word)?, text(translation)?, "")
    })
}

/// `{"word": "fox", "translation": "zorro"}`. With our own note fields it is taken exactly as it stands.
fn add_row(intake: &mut Intake<'_>, line: usize, fields: &[(Literal, Literal)]) -> Result<()> {
    let field = |name: &str| {
        fields
            .iter()
            .find(|(key, _)| text(key).is_ok_and(|key| key == name))
            .map(|(_, value)| text(value))
    };
    let side = |name: &str| -> Result<Option<Side>> {
        let (Some(text), Some(note)) = (
            field(name).transpose()?,
            field(&format!("{name}_note")).transpose()?,
        ) else {
            return Ok(None);
        };
        let mut side = Side {
            text: text.to_owned(),
            ..Side::default()
        };
        notes::append(&mut side.note, note);
        Ok((!text.is_empty()).then_some(side))
    };
    if let (Some(word), Some(translation)) = (side("word")?, side("translation")?) {
        return intake.collection.add(&[word], &[translation]);
    }
    let is_a_side = |key: &Literal| {
        matches!(
            text(key).ok().and_then(headings::heading),
            Some(Heading::Word | Heading::Translation | Heading::Language(_))
        )
    };
    match &fields
        .iter()
        .filter(|(key, _)| is_a_side(key))
        .collect::<Vec<_>>()[..]
    {
        [(_, word), (_, translation)] => add(intake, word, translation),
        _ => Err(Error::new("it needs the fields \"word\" and \"translation\"").at_line(line)),
    }
}

pub(super) fn read(intake: &mut Intake<'_>) -> Result<()> {
    let not_a_pair = |line| Error::new("this is not a word and its translation").at_line(line);
    let whole = literal::parse(&intake.source.text()?, 1)?;
    match &whole.value {
        Value::Map(pairs) => pairs
            .iter()
            .try_for_each(|(word, translation)| add(intake, word, translation)),
        Value::List(items) => items.iter().try_for_each(|item| match &item.value {
            Value::List(pair) if pair.len() == 2 => add(intake, &pair[0], &pair[1]),
            Value::Map(fields) => add_row(intake, item.line, fields),
            _ => Err(not_a_pair(item.line)),
        }),
        _ => Err(not_a_pair(whole.line)),
    }
}
