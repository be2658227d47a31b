//! A dictionary as a program saves it: `{'fox': 'zorro'}`, a list of pairs, or our own JSON rows.

use super::headings::HeadingKind;
use super::intake::{Intake, Omission};
use super::wording::is_wording;
use crate::base::error::{Error, Result};
use crate::files::Likeness;
use crate::files::literal::{self, Literal, Value};
use crate::subjects::dict::model::Side;

/// A key and its value.
type Field = (Literal, Literal);

/// Whether it starts with brackets and then a quotation mark, perhaps after `words =`.
pub fn is_literal(head: &str) -> bool {
    const CHARACTERS_LOOKED_AT: usize = 80;
    let start: String = head
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::chars)
        .filter(|c| !c.is_whitespace())
        .take(CHARACTERS_LOOKED_AT)
        .collect();

    let value = without_assignment(&start);
    let after_brackets = value.trim_start_matches(['{', '[', '(']);
    value.starts_with(['{', '[']) && after_brackets.starts_with(['"', '\'', '“', '‘'])
}

fn without_assignment(code: &str) -> &str {
    match code.split_once('=') {
        Some((name, value)) if name.chars().all(|c| c.is_alphanumeric() || c == '_') => value,
        _ => code,
    }
}

/// Nine in ten of its first items must be words. It is not parsed, since the whole may be long.
pub fn likeness(head: &str) -> Likeness {
    const ITEMS_LOOKED_AT: usize = 200;
    let items: Vec<&str> = head
        .split([',', ':'])
        .take(ITEMS_LOOKED_AT)
        .filter(|item| item.contains(char::is_alphanumeric))
        .collect();
    // The digits of an escaped letter, `\u00e1`, don't make a word a number.
    let words = items
        .iter()
        .filter(|item| is_wording(item) || item.contains("\\u"));
    if words.count() * 10 >= items.len() * 9 {
        Likeness::Certain
    } else {
        Likeness::Unlike
    }
}

pub fn read(intake: &mut Intake<'_>) -> Result<()> {
    let whole = literal::parse(&intake.source.text()?, 1)?;
    match &whole.value {
        Value::Map(fields) => {
            for (word, translations) in fields {
                add_word(intake, word, translations)?;
            }
        }
        Value::List(items) => {
            for item in items {
                add_item(intake, item)?;
            }
        }
        _ => return Err(not_a_pair(&whole)),
    }
    Ok(())
}

fn add_item(intake: &mut Intake<'_>, item: &Literal) -> Result<()> {
    match &item.value {
        Value::List(pair) if pair.len() == 2 => add_word(intake, &pair[0], &pair[1]),
        Value::Map(fields) => add_row(intake, item.line, fields),
        _ => Err(not_a_pair(item)),
    }
}

fn not_a_pair(literal: &Literal) -> Error {
    Error::new("this is not a word and its translation").at_line(literal.line)
}

/// Takes one translation, or a list of them.
fn add_word(intake: &mut Intake<'_>, word: &Literal, translations: &Literal) -> Result<()> {
    let word_text = text_of(word)?;
    let translations = match &translations.value {
        Value::List(items) => items.as_slice(),
        _ => std::slice::from_ref(translations),
    };
    if translations.is_empty() {
        intake.pass_over(Omission::NoTranslation, word.line, word_text);
    }
    for translation in translations {
        intake.add_typed(word.line, word_text, text_of(translation)?)?;
    }
    Ok(())
}

/// `{"word": "fox", "translation": "zorro"}` or `{"en": "fox", "es": "zorro"}`
fn add_row(intake: &mut Intake<'_>, line: usize, fields: &[Field]) -> Result<()> {
    let word = exported_side(fields, "word", "word_note")?;
    let translation = exported_side(fields, "translation", "translation_note")?;
    if let Some(word) = word
        && let Some(translation) = translation
    {
        return intake.collection.add(&[word], &[translation]);
    }

    let sides: Vec<&Field> = fields.iter().filter(|(key, _)| names_a_side(key)).collect();
    match sides[..] {
        [(_, word), (_, translations)] => add_word(intake, word, translations),
        _ => Err(Error::new("it needs the fields \"word\" and \"translation\"").at_line(line)),
    }
}

/// A row that we exported has a field for each note, and is taken exactly as it stands.
fn exported_side(fields: &[Field], text_key: &str, note_key: &str) -> Result<Option<Side>> {
    let text = field_text(fields, text_key)?;
    let note = field_text(fields, note_key)?;
    match (text, note) {
        (Some(text), Some(note)) if !text.is_empty() => Ok(Some(Side {
            text: text.to_owned(),
            note: note.to_owned(),
            ..Side::default()
        })),
        _ => Ok(None),
    }
}

fn field_text<'a>(fields: &'a [Field], name: &str) -> Result<Option<&'a str>> {
    for (key, value) in fields {
        if text_of(key).is_ok_and(|key| key == name) {
            return Ok(Some(text_of(value)?));
        }
    }
    Ok(None)
}

fn names_a_side(key: &Literal) -> bool {
    let kind = text_of(key).ok().and_then(HeadingKind::of);
    kind.is_some_and(HeadingKind::heads_a_side)
}

fn text_of(literal: &Literal) -> Result<&str> {
    match &literal.value {
        Value::Text(text) => Ok(text),
        Value::Bare(bare) if bare == "null" || bare == "None" => Ok(""),
        _ => Err(Error::new("a word in quotation marks is missing").at_line(literal.line)),
    }
}
