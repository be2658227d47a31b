//! Taking the HTML and the sounds out of a flash card.
//!
//! A card is a scrap of loose HTML and not XML: `<br>` is never closed, and `a < b` is text.

use std::borrow::Cow;

use html_escape::decode_html_entities;

use crate::base::names::tidy;

const SOUND_START: &str = "[sound:";
const LINE_BREAKING_TAGS: [&str; 9] = ["br", "div", "p", "li", "hr", "tr", "td", "th", "dtrn"];
/// What starts and ends each thing that is left out whole: a comment, a style, a ruby reading, and
/// in XDXF the headword and an example.
const UNSEEN: [(&str, &str); 7] = [
    ("<!--", "-->"),
    ("<style", "</style>"),
    ("<script", "</script>"),
    ("<rt>", "</rt>"),
    ("<rp>", "</rp>"),
    ("<k>", "</k>"),
    ("<ex>", "</ex>"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Html,
    /// It may still have sounds.
    Plain,
}

/// The lines of a field that have some text.
pub fn plain_lines(field: &str, markup: Markup) -> Vec<String> {
    let mut lines = Vec::new();
    for line in without_tags(field, markup).lines() {
        let line = match markup {
            Markup::Html => tidy(&decode_html_entities(line)),
            Markup::Plain => tidy(line),
        };
        if !line.is_empty() {
            lines.push(line);
        }
    }
    lines
}

/// For a cell that may or may not be HTML, since older Anki exports have no headers to say so.
pub fn without_any_markup<'a>(cell: &'a str, line_break: &str) -> Cow<'a, str> {
    if has_entity(cell) || has_telltale_tag(cell) {
        plain_lines(cell, Markup::Html).join(line_break).into()
    } else {
        cell.into()
    }
}

fn has_entity(cell: &str) -> bool {
    cell.contains('&') && decode_html_entities(cell) != cell
}

/// A lone `<v>` is a note on grammar, so not every tag shows a cell to be HTML.
fn has_telltale_tag(cell: &str) -> bool {
    const TELLTALES: [&str; 5] = ["</", "<!--", "<br", "<img", SOUND_START];
    cell.contains(['<', '[']) && TELLTALES.iter().any(|tag| cell.contains(tag))
}

/// A tag or a sound that is never closed runs to the end.
fn without_tags(field: &str, markup: Markup) -> String {
    let mut text = String::new();
    let mut rest = field;
    while let Some(start) = rest.find(['<', '[']) {
        let (before, from_bracket) = rest.split_at(start);
        let (bracket, after_bracket) = from_bracket.split_at(1);
        text.push_str(before);

        if let Some(after) = after_unseen(from_bracket, markup) {
            rest = after;
            continue;
        }
        let Some(closer) = closer_of_tag(from_bracket, markup) else {
            text.push_str(bracket);
            rest = after_bracket;
            continue;
        };
        let (inside, after) = after_bracket
            .split_once(closer)
            .unwrap_or((after_bracket, ""));
        if breaks_the_line(inside) {
            text.push('\n');
        }
        rest = after;
    }
    text + rest
}

fn after_unseen(text: &str, markup: Markup) -> Option<&str> {
    if markup != Markup::Html {
        return None;
    }
    let (_, end) = UNSEEN.iter().find(|(start, _)| text.starts_with(start))?;
    Some(text.split_once(end).map_or("", |(_, after)| after))
}

/// None unless the text starts with a tag or a sound.
fn closer_of_tag(text: &str, markup: Markup) -> Option<char> {
    if text.starts_with(SOUND_START) {
        return Some(']');
    }
    let name = text.strip_prefix('<')?;
    if markup == Markup::Html && name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/') {
        return Some('>');
    }
    None
}

fn breaks_the_line(inside_tag: &str) -> bool {
    let mut words = inside_tag.trim_matches('/').split(' ');
    let name = words.next().unwrap_or_default().to_lowercase();
    LINE_BREAKING_TAGS.contains(&name.as_str())
}
