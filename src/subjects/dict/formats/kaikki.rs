//! Wiktionary as kaikki.org publishes it: a JSON object a line, for one word and part of speech.
//!
//! ```text
//! {"word": "gato", "pos": "noun", "lang_code": "es", "senses": [{"glosses": ["cat"], "tags": []}]}
//! ```

use serde_json::Value;

use super::intake::{Intake, Omission};
use super::published;
use crate::base::error::{Error, Result};
use crate::base::{interrupt, names};
use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::Side;
use crate::subjects::dict::rules::casing::{self, Case};
use crate::subjects::dict::rules::notes::{self, split_outside_brackets};
use crate::subjects::dict::rules::rank::EntryRole;

const ABOUT: &str = "Wiktionary, through kaikki.org. CC BY-SA 4.0.";
/// A gloss with a longer part between its commas is a definition, and is kept whole.
const MOST_WORDS_IN_A_TRANSLATION: usize = 5;

const GENDER_NOTES: [(&str, &str); 3] =
    [("masculine", "{m}"), ("feminine", "{f}"), ("neuter", "{n}")];
/// Each tag of a sense that is not an everyday one, with the label that the ranking knows.
const REGISTER_NOTES: [(&str, &str); 9] = [
    ("archaic", "[archaic]"),
    ("obsolete", "[obs.]"),
    ("dated", "[dated]"),
    ("slang", "[slang]"),
    ("vulgar", "[vulg.]"),
    ("derogatory", "[pej.]"),
    ("offensive", "[pej.]"),
    ("colloquial", "[coll.]"),
    ("informal", "[coll.]"),
];

pub fn is_kaikki(head: &str) -> bool {
    const LINES_LOOKED_AT: usize = 5;
    let lines = head.lines().take(LINES_LOOKED_AT);
    let mut objects = lines.filter(|line| line.starts_with('{') && line.contains("\"senses\""));
    objects.any(|line| line.contains("\"word\"") && line.contains("\"pos\""))
}

pub fn read(intake: &mut Intake<'_>) -> Result<()> {
    intake.collection.about = ABOUT.into();
    let mut first_language = None;
    let mut lines = intake.source.lines()?;
    while let Some(line) = lines.next_line()? {
        interrupt::check()?;
        if line.text.trim().is_empty() {
            continue;
        }
        let Some(entry) = intake.sift(parse(line.text), line.number)? else {
            continue;
        };
        // A redirect has no word.
        let Some(word) = entry["word"]
            .as_str()
            .filter(|word| !word.trim().is_empty())
        else {
            continue;
        };
        let language = entry["lang_code"].as_str().unwrap_or_default();
        if first_language.get_or_insert_with(|| language.to_owned()) != language {
            intake.pass_over(Omission::OtherLanguage, line.number, word);
            continue;
        }
        let added = add_entry(intake, line.number, word, &entry);
        intake.sift(added, line.number)?;
    }
    intake.collection.languages.word = first_language.and_then(|code| Language::named(&code));
    Ok(())
}

fn parse(line: &str) -> Result<Value> {
    serde_json::from_str(line).map_err(|_| {
        Error::new("this line is not a whole JSON object")
            .hint("the download may have been cut short")
    })
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn has_tag(value: &Value, tag: &str) -> bool {
    items(&value["tags"]).iter().any(|other| other == tag)
}

fn add_entry(intake: &mut Intake<'_>, line: usize, word: &str, entry: &Value) -> Result<()> {
    let senses = items(&entry["senses"]);
    let mut role = EntryRole::Head {
        followers: senses.len(),
    };
    let mut is_only_a_form = !senses.is_empty();
    for sense in senses {
        let Some(gloss) = gloss_of(sense) else {
            continue;
        };
        let headword = headword(word, entry, sense);
        let translations = translations_in(gloss, word);
        intake
            .collection
            .add_published(&[headword], &translations, role)?;
        role = EntryRole::LaterSense;
        is_only_a_form = false;
    }
    if is_only_a_form {
        intake.pass_over(Omission::InflectedForm, line, word);
    }
    Ok(())
}

/// The narrowest gloss. `plural of gato` is none, but a form may have a meaning of its own too.
fn gloss_of(sense: &Value) -> Option<&str> {
    if let Some(base) = items(&sense["form_of"])
        .first()
        .or(items(&sense["alt_of"]).first())
    {
        return base["extra"].as_str();
    }
    if has_tag(sense, "form-of") || has_tag(sense, "alt-of") {
        return None;
    }
    let mut glosses = items(&sense["glosses"]).iter().filter_map(Value::as_str);
    glosses.rfind(|gloss| !notes::parse_side(gloss).text.is_empty())
}

fn headword(word: &str, entry: &Value, sense: &Value) -> Side {
    let mut side = Side::plain(names::tidy(word));
    if entry["pos"] == "noun" {
        for (tag, note) in GENDER_NOTES {
            if has_tag(sense, tag) || has_tag(entry, tag) {
                side.add_note(note);
            }
        }
    }
    if let Some((_, note)) = REGISTER_NOTES.iter().find(|(tag, _)| has_tag(sense, tag)) {
        side.add_note(note);
    }
    side
}

/// Some editions write each gloss as a sentence: `Rápido, veloz.`
fn translations_in(gloss: &str, word: &str) -> Vec<Side> {
    let gloss = match gloss.strip_suffix('.') {
        Some(bare) if Case::of(word) == Case::Lower => {
            casing::carried_over(Case::Lower, Case::Capital, bare)
        }
        Some(bare) => bare.to_owned(),
        None => gloss.to_owned(),
    };
    let mut parts = Vec::new();
    for clause in split_outside_brackets(&gloss, &[";"]) {
        let synonyms = split_outside_brackets(clause, &[","]);
        if synonyms.iter().all(|synonym| is_short(synonym)) {
            parts.extend(synonyms);
        } else {
            parts.push(clause);
        }
    }
    published::synonyms(parts)
}

fn is_short(text: &str) -> bool {
    notes::parse_side(text).text.split(' ').count() <= MOST_WORDS_IN_A_TRANSLATION
}
