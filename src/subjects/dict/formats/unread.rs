//! Dictionaries in formats that are not read. Each is refused by name, and not taken for a list.

use crate::base::error::{Error, ErrorKind, Result};
use crate::files::Source;

const CONVERT: &str = "PyGlossary can convert it to StarDict or to tab-separated text";

const BY_EXTENSION: [(&str, &str); 5] = [
    ("lsd", "a Lingvo dictionary"),
    ("mdx", "an MDict dictionary"),
    ("bgl", "a Babylon dictionary"),
    ("slob", "an Aard dictionary"),
    ("xdxf", "an XDXF dictionary"),
];

/// What it is, if the file's name shows it.
pub fn by_name(source: &Source) -> Option<&'static str> {
    let extension = source.extension();
    let found = BY_EXTENSION.iter().find(|(known, _)| *known == extension);
    found.map(|(_, what)| *what)
}

pub fn refusal(source: &Source) -> Result<Option<Error>> {
    if let Some(what) = by_name(source) {
        return Ok(Some(cannot_be_read(what).hint(CONVERT)));
    }
    let head = source.head()?;
    Ok(if is_tei_dictionary(head) {
        let hint = "FreeDict publishes each of its dictionaries for dictd and StarDict too";
        Some(cannot_be_read("a TEI dictionary").hint(hint))
    } else if head.lines().take(5).any(is_lingvo_header) {
        Some(cannot_be_read("a Lingvo (DSL) dictionary").hint(CONVERT))
    } else if head.trim_start().starts_with('<') && head.contains("<xdxf") {
        Some(cannot_be_read("an XDXF dictionary").hint(CONVERT))
    } else {
        None
    })
}

fn is_tei_dictionary(head: &str) -> bool {
    let is_tei = head.trim_start().starts_with('<') && head.contains("<TEI");
    is_tei && (head.contains("<entry") || head.contains("FreeDict"))
}

fn is_lingvo_header(line: &str) -> bool {
    let names = ["#NAME", "#INDEX_LANGUAGE", "#CONTENTS_LANGUAGE"];
    let mut values = names.iter().filter_map(|name| line.strip_prefix(name));
    values.any(|value| value.trim_start().starts_with('"'))
}

fn cannot_be_read(what: &str) -> Error {
    let cause = format!("it is {what}, which cannot be read");
    Error::of(ErrorKind::OtherFormat, cause)
}
