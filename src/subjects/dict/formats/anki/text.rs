//! Anki's "Notes in Plain Text": `#name:value` headers, and then a card a row. The cards are in
//! HTML unless the headers say otherwise.
//!
//! Anki merges cards that have the same front, so we write all of a word's translations on one
//! card, a line each.

use std::io::Write;

use html_escape::encode_safe;

use super::fields::{NOTES_LOOKED_AT, add_note, choose_sides};
use crate::base::error::Result;
use crate::base::formula;
use crate::files::{Row, Separator};
use crate::subjects::dict::formats::html::{Markup, plain_lines};
use crate::subjects::dict::formats::intake::Intake;
use crate::subjects::dict::formats::options::ReadOptions;
use crate::subjects::dict::model::{BySide, Pair, Side};

const HEADER_NAMES: [&str; 10] = [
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

const SEPARATOR_NAMES: [(&str, char); 6] = [
    ("tab", '\t'),
    ("comma", ','),
    ("semicolon", ';'),
    ("pipe", '|'),
    ("colon", ':'),
    ("space", ' '),
];

/// Stands round text that was pasted from a chat or a web page.
const CODE_FENCE: &str = "```";

/// Marks a file that we wrote. There each line on a card's back is one whole translation:
/// `<i>word's note</i> translation <small>its note</small>`.
const OUR_TAG: &str = "homeroom";
const LINE_BREAK: &str = "<br>";
const WORD_NOTE_START: &str = "<i>";
const WORD_NOTE_END: &str = "</i> ";
const TRANSLATION_NOTE_START: &str = " <small>";
const TRANSLATION_NOTE_END: &str = "</small>";

pub fn is_anki(head: &str) -> bool {
    !headers(head).is_empty()
}

/// The name and value of each header that Anki knows.
fn headers(head: &str) -> Vec<(String, &str)> {
    let lines = head
        .lines()
        .map(|line| line.trim_start_matches('"'))
        .skip_while(|line| line.trim().is_empty() || line.starts_with(CODE_FENCE));

    let mut headers = Vec::new();
    for header in lines.map_while(|line| line.strip_prefix('#')) {
        if let Some((name, value)) = header.split_once(':') {
            let name = name.trim().to_lowercase();
            if HEADER_NAMES.contains(&name.as_str()) {
                headers.push((name, value));
            }
        }
    }
    headers
}

/// What the headers say.
struct DeckSettings {
    named_separator: Option<Separator>,
    markup: Markup,
    is_ours: bool,
    /// Those of a card's id, deck, type and tags, counted from 1.
    bookkeeping_columns: Vec<usize>,
}

impl DeckSettings {
    fn of(head: &str) -> Self {
        let mut settings = Self {
            named_separator: None,
            markup: Markup::Html,
            is_ours: false,
            bookkeeping_columns: Vec::new(),
        };
        for (name, padded_value) in headers(head) {
            // A spreadsheet pads the headers with empty cells.
            let value = padded_value.trim_matches([',', ';', '\t', ' ', '"']);
            if name == "separator" {
                settings.named_separator = parse_separator(padded_value);
            } else if name == "html" && value.eq_ignore_ascii_case("false") {
                settings.markup = Markup::Plain;
            } else if name == "tags" {
                settings.is_ours = value == OUR_TAG;
            } else if name.ends_with(" column")
                && let Ok(column) = value.parse()
            {
                settings.bookkeeping_columns.push(column);
            }
        }
        settings
    }

    /// A spreadsheet may have saved the file with another separator than the one that it names.
    fn separator(&self, head: &str) -> Separator {
        let cards: String = head
            .split_inclusive('\n')
            .skip_while(|line| line.starts_with('#'))
            .collect();
        match self.named_separator {
            Some(named) if cards.contains(named.as_char()) => named,
            _ => Separator::of(&cards).unwrap_or(Separator::TAB),
        }
    }

    /// The columns of the words and the translations, as the first cards show them.
    fn choose_sides(&self, intake: &mut Intake<'_>, first_rows: &[Row]) -> BySide<usize> {
        let cards = first_rows.iter().filter(|row| !may_be_a_header(row.get(0)));
        let notes: Vec<Vec<&str>> = cards.map(|row| row.cells().collect()).collect();
        let width = notes.iter().map(Vec::len).max().unwrap_or(0);
        let mut candidates: Vec<usize> =
            (0..width.max(self.bookkeeping_columns.len() + 2)).collect();
        candidates.retain(|column| !self.bookkeeping_columns.contains(&(column + 1)));
        choose_sides(intake, &notes, &candidates, self.markup)
    }
}

/// Takes a separator's name, or the character itself.
fn parse_separator(value: &str) -> Option<Separator> {
    let lower_case = value.trim().to_lowercase();
    for (name, character) in SEPARATOR_NAMES {
        if lower_case.starts_with(name) {
            return Separator::new(character);
        }
    }
    let character = value.chars().next()?;
    if character.is_alphanumeric() {
        return None;
    }
    Separator::new(character)
}

pub fn read(intake: &mut Intake<'_>, options: &ReadOptions<'_>) -> Result<()> {
    let head = intake.source.head()?;
    let settings = DeckSettings::of(head);
    let separator = settings.separator(head);
    let sides = match options.columns {
        Some(sides) => sides,
        None => {
            let first_rows = intake.source.first_rows(separator, NOTES_LOOKED_AT)?;
            settings.choose_sides(intake, &first_rows)
        }
    };

    let mut rows = intake.source.rows(separator)?;
    let mut is_past_headers = false;
    while let Some(row) = rows.next_row()? {
        if !may_be_a_header(row.get(0)) {
            is_past_headers = true;
        }
        if is_past_headers && !row.get(0).starts_with(CODE_FENCE) {
            let card = BySide {
                word: row.get(sides.word),
                translation: row.get(sides.translation),
            };
            let added = if settings.is_ours && !card.word.is_empty() && !card.translation.is_empty()
            {
                add_our_card(intake, card.word, card.translation)
            } else {
                add_note(intake, row.line, card, settings.markup)
            };
            intake.sift(added, row.line)?;
        }
    }
    Ok(())
}

/// A card's id may start with `#` too, but it has no colon.
fn may_be_a_header(first_cell: &str) -> bool {
    first_cell.starts_with('`') || (first_cell.starts_with('#') && first_cell.contains(':'))
}

fn add_our_card(intake: &mut Intake<'_>, front: &str, back: &str) -> Result<()> {
    for line in back.split(LINE_BREAK) {
        let (word_note, rest) = line
            .strip_prefix(WORD_NOTE_START)
            .and_then(|rest| rest.split_once(WORD_NOTE_END))
            .unwrap_or(("", line));
        let (translation, translation_note) = rest
            .strip_suffix(TRANSLATION_NOTE_END)
            .and_then(|rest| rest.split_once(TRANSLATION_NOTE_START))
            .unwrap_or((rest, ""));

        let word = side_from_html(front, word_note);
        let translation = side_from_html(translation, translation_note);
        if !translation.text.is_empty() {
            intake.collection.add(&[word], &[translation])?;
        }
    }
    Ok(())
}

fn side_from_html(text: &str, note: &str) -> Side {
    Side {
        text: plain_lines(text, Markup::Html).join(" "),
        note: plain_lines(note, Markup::Html).join(" "),
        ..Side::default()
    }
}

pub fn write_head(deck: &str, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "#separator:tab")?;
    writeln!(out, "#html:true")?;
    writeln!(out, "#columns:Front\tBack")?;
    writeln!(out, "#deck:{deck}")?;
    writeln!(out, "#tags:{OUR_TAG}")?;
    Ok(())
}

/// The pairs are those of one word.
pub fn write_card(pairs: &[Pair], out: &mut dyn Write) -> Result<()> {
    if let Some(first) = pairs.first() {
        let front = escaped(&first.word.text);
        let back: Vec<String> = pairs.iter().map(line_on_back).collect();
        writeln!(out, "{front}\t{}", back.join(LINE_BREAK))?;
    }
    Ok(())
}

fn line_on_back(Pair { word, translation }: &Pair) -> String {
    let mut line = String::new();
    if !word.note.is_empty() {
        let note = escaped(&word.note);
        line += &format!("{WORD_NOTE_START}{note}{WORD_NOTE_END}");
    }
    line += &escaped(&translation.text);
    if !translation.note.is_empty() {
        let note = escaped(&translation.note);
        line += &format!("{TRANSLATION_NOTE_START}{note}{TRANSLATION_NOTE_END}");
    }
    line
}

/// Leaves nothing that Anki, a spreadsheet or our reader would take for anything but text.
fn escaped(text: &str) -> String {
    let html = encode_safe(text)
        // These two are harmless, and easier to read as they are.
        .replace("&#x2F;", "/")
        .replace("&#x27;", "'")
        // These would start a sound and a cloze.
        .replace("[sound:", "&#91;sound:")
        .replace("{{", "&#123;{");

    let starts_badly = html.starts_with(['#', '\'']) || formula::guard(&html) != html;
    let mut rest = html.chars();
    match rest.next() {
        Some(first) if starts_badly => format!("&#{};{}", u32::from(first), rest.as_str()),
        _ => html,
    }
}
