//! One word's article: a row of fields, each with a letter for its type.
//!
//! A field of a lower-case type is text that ends at a zero byte, and one of a capital type starts
//! with its length. Where the settings give the types, the letters are left out, and so are the
//! last field's end and length.

use crate::files;
use crate::subjects::dict::formats::html::{Markup, plain_lines};

/// The lines of the fields that hold meanings. None if the article is cut short.
pub fn lines_of(mut article: &[u8], given_types: &[u8]) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    let mut types = given_types.iter().copied().peekable();
    while !article.is_empty() {
        let field_type = if given_types.is_empty() {
            *article.split_off_first()?
        } else {
            types.next()?
        };
        let is_last_given = !given_types.is_empty() && types.peek().is_none();
        let field = take_field(&mut article, field_type, is_last_given)?;
        let markup = match field_type {
            b'm' | b'l' | b'w' => Markup::Plain,
            b'h' | b'g' | b'x' | b'k' => Markup::Html,
            _ => continue,
        };
        lines.extend(plain_lines(&files::decode_bytes(field), markup));
    }
    Some(lines)
}

fn take_field<'a>(article: &mut &'a [u8], field_type: u8, is_last_given: bool) -> Option<&'a [u8]> {
    if is_last_given {
        let field = std::mem::take(article);
        return Some(field.strip_suffix(b"\0").unwrap_or(field));
    }
    if field_type.is_ascii_uppercase() {
        let (length, rest) = article.split_first_chunk()?;
        *article = rest;
        return article.split_off(..u32::from_be_bytes(*length) as usize);
    }
    let field = article.split_off(..memchr::memchr(0, article).unwrap_or(article.len()))?;
    article.split_off_first();
    Some(field)
}
