//! Anki's "Notes in Plain Text": `#name:value` headers, then a note a row, in HTML unless the headers say otherwise.
//!
//! Anki takes notes with the same front for one note, so we write a word's translations together, a line each.

use std::io::Write;

use html_escape::{decode_html_entities, encode_safe};

use super::{Intake, Omission};
use crate::base::error::{Error, Result};
use crate::base::formula;
use crate::base::names::tidy;
use crate::files::Separator;
use crate::subjects::dict::{Pair, Side};

const HEADERS: [&str; 10] = [
    "separator",
    "html",
    "tags",
    "columns",
    "notetype",
    "deck",
    "guid column",
    "notetype column",
    "deck column",
    "tags column",
];
/// Marks a file of ours, whose lines are whole translations with their notes in tags of their own.
const OUR_TAG: &str = "homeroom";
const WORD_NOTE: (&str, &str) = ("<i>", "</i> ");
const TRANSLATION_NOTE: (&str, &str) = (" <small>", "</small>");

fn headers(head: &str) -> impl Iterator<Item = (String, &str)> {
    let lines = head
        .lines()
        .map(|line| line.trim_start_matches('"'))
        .skip_while(|line| line.trim().is_empty() || line.starts_with("```"));
    let headers = lines
        .map_while(|line| line.strip_prefix('#'))
        .filter_map(|line| line.split_once(':'));
    headers
        .map(|(name, value)| (name.trim().to_lowercase(), value))
        .filter(|(name, _)| HEADERS.contains(&&**name))
}

pub(super) fn is_one(head: &str) -> bool {
    headers(head).next().is_some()
}

fn separator_named(value: &str) -> Option<Separator> {
    let named = [
        ("tab", '\t'),
        ("comma", ','),
        ("semicolon", ';'),
        ("pipe", '|'),
        ("colon", ':'),
        ("space", ' '),
    ];
    let by_name = named
        .into_iter()
        .find(|(name, _)| value.trim().to_lowercase().starts_with(name))
        .map(|(_, mark)| mark);
    Separator::new(by_name.or(value.chars().next().filter(|c| !c.is_alphanumeric()))?)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Markup {
    Html,
    Plain,
}

/// The lines of a field, without markup or sounds.
pub(super) fn plain_lines(field: &str, markup: Markup) -> Vec<String> {
    let is_html = markup == Markup::Html;
    let (mut text, mut rest) = (String::new(), field);
    while let Some(start) = rest.find(['<', '[']) {
        let (before, mark) = rest.split_at(start);
        text.push_str(before);
        let is_tag = is_html
            && mark.starts_with('<')
            && mark[1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        if !is_tag && !mark.starts_with("[sound:") {
            text.push_str(&mark[..1]);
            rest = &mark[1..];
            continue;
        }
        let (inside, after) = mark[1..]
            .split_once(if is_tag { '>' } else { ']' })
            .unwrap_or((&mark[1..], ""));
        let name = inside
            .trim_matches('/')
            .split(' ')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        if ["br", "div", "p", "li", "hr"].contains(&&*name) {
            text.push('\n');
        }
        rest = after;
    }
    text.push_str(rest);
    let decoded = |line: &str| {
        tidy(&if is_html {
            decode_html_entities(line)
        } else {
            line.into()
        })
    };
    text.lines()
        .map(decoded)
        .filter(|line| !line.is_empty())
        .collect()
}

/// One line of the back of a card that we wrote.
fn our_pair(front: &str, line: &str) -> [Side; 2] {
    let (word_note, line) = line
        .strip_prefix(WORD_NOTE.0)
        .and_then(|rest| rest.split_once(WORD_NOTE.1))
        .unwrap_or(("", line));
    let (translation, note) = line
        .strip_suffix(TRANSLATION_NOTE.1)
        .and_then(|rest| rest.split_once(TRANSLATION_NOTE.0))
        .unwrap_or((line, ""));
    let plain = |html: &str| plain_lines(html, Markup::Html).join(" ");
    [(front, word_note), (translation, note)].map(|(text, note)| Side {
        text: plain(text),
        note: plain(note),
        ..Side::default()
    })
}

pub(super) fn read(intake: &mut Intake<'_>) -> Result<()> {
    let source = intake.source;
    let (mut separator, mut markup, mut is_ours, mut not_fields) =
        (None, Markup::Html, false, Vec::new());
    for (name, value) in headers(source.head()?) {
        // A spreadsheet pads the headers with empty cells.
        let word = value.trim_matches([',', ';', '\t', ' ', '"']);
        match &*name {
            "separator" => separator = separator_named(value),
            "html" if word.eq_ignore_ascii_case("false") => markup = Markup::Plain,
            "tags" => is_ours = word == OUR_TAG,
            _ if name.ends_with(" column") => not_fields.extend(word.parse::<usize>()),
            _ => {}
        }
    }
    // A spreadsheet may also have saved it with another separator than it names.
    let notes: String = source
        .head()?
        .split_inclusive('\n')
        .skip_while(|line| line.starts_with('#'))
        .collect();
    let separator = separator
        .filter(|named| notes.contains(named.as_char()))
        .or_else(|| Separator::of(&notes));
    let mut rows = source.rows(separator.unwrap_or(Separator::TAB))?;
    let mut in_headers = true;
    while let Some(row) = rows.next_row()? {
        in_headers &= row.get(0).starts_with('`')
            || (row.get(0).starts_with('#') && row.get(0).contains(':'));
        if in_headers || row.get(0).starts_with("```") {
            continue;
        }
        let mut fields = (0..)
            .filter(|column| !not_fields.contains(&(column + 1)))
            .map(|column| row.get(column));
        let (front, back) = (
            fields.next().unwrap_or_default(),
            fields.next().unwrap_or_default(),
        );
        let word = plain_lines(front, markup).join(" ");
        let translations = plain_lines(back, markup);
        if front.contains("{{c") && front.contains("::") {
            intake.pass_over(Omission::Cloze, row.line, &word);
        } else if word.is_empty() || translations.is_empty() {
            intake.pass_over(
                Omission::NoTranslation,
                row.line,
                if word.is_empty() { front } else { &word },
            );
        } else if is_ours {
            for [word, translation] in back
                .split("<br>")
                .map(|line| our_pair(front, line))
                .filter(|[_, side]| !side.text.is_empty())
            {
                intake.collection.add(&[word], &[translation])?;
            }
        } else {
            translations
                .iter()
                .try_for_each(|translation| intake.add_typed(row.line, &word, translation, ""))?;
        }
    }
    Ok(())
}

/// With nothing left in it that Anki, a spreadsheet or our reader would take for anything but text.
fn escaped(text: &str) -> String {
    let html = encode_safe(text)
        .replace("&#x2F;", "/")
        .replace("&#x27;", "'")
        .replace("[sound:", "&#91;sound:")
        .replace("{{", "&#123;{");
    let mut letters = html.chars();
    match letters.next() {
        Some(first) if "#'".contains(first) || formula::guard(&html) != html => {
            format!("&#{};{}", u32::from(first), letters.as_str())
        }
        _ => html,
    }
}

/// Takes the pairs with each word's together.
pub fn write(deck: &str, pairs: &[Pair], out: &mut dyn Write) -> Result<(), Error> {
    writeln!(
        out,
        "#separator:tab\n#html:true\n#columns:Front\tBack\n#deck:{deck}\n#tags:{OUR_TAG}"
    )?;
    let within = |(open, close): (&str, &str), note: &str| {
        if note.is_empty() {
            String::new()
        } else {
            format!("{open}{}{close}", escaped(note))
        }
    };
    for card in pairs.chunk_by(|one, other| one.word.text == other.word.text) {
        crate::base::interrupt::check()?;
        let line = |Pair { word, translation }: &Pair| {
            within(WORD_NOTE, &word.note)
                + &escaped(&translation.text)
                + &within(TRANSLATION_NOTE, &translation.note)
        };
        writeln!(
            out,
            "{}\t{}",
            escaped(&card[0].word.text),
            card.iter().map(line).collect::<Vec<_>>().join("<br>")
        )?;
    }
    Ok(())
}
