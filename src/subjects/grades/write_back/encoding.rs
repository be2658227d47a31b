//! Putting edited lines back into a file's own encoding and line ends. A line that was not edited keeps its bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::page::Page;

/// `old` is the file as intake reads it, and `new` the same after editing.
pub fn encode(
    bytes: &[u8],
    given: Option<&'static Encoding>,
    old: &Page,
    new: &Page,
) -> Result<Vec<u8>> {
    let (encoding, mark) =
        Encoding::for_bom(bytes).unwrap_or_else(|| (given.unwrap_or_else(|| unmarked(bytes)), 0));
    let raw = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    let lines = lines_with_ends(raw.trim_end_matches('\x1a'));
    if lines.len() != old.lines.len() {
        return Err(Error::new("its line ends are too irregular to keep"));
    }
    let native = if cfg!(windows) { "\r\n" } else { "\n" };
    let usual_end = lines
        .iter()
        .map(|(_, end)| *end)
        .find(|end| !end.is_empty())
        .unwrap_or(native);
    let mut kept: Vec<(String, &str)> = Vec::new();
    for ((raw, end), (old, new)) in lines.iter().zip(old.lines.iter().zip(&new.lines)) {
        let end = if end.is_empty() { usual_end } else { end };
        kept.extend(new.as_ref().map(|text| {
            (
                if new == old {
                    (*raw).to_owned()
                } else {
                    text.replace('\n', end)
                },
                end,
            )
        }));
    }
    // New lines go before any blank ones at the end.
    let body = kept
        .iter()
        .rposition(|(line, _)| line.contains(|c: char| !c.is_whitespace() && !",;".contains(c)))
        .map_or(0, |last| last + 1);
    kept.splice(
        body..body,
        new.added
            .iter()
            .map(|line| (line.replace('\n', usual_end), usual_end)),
    );
    if let (Some((_, "")), Some((_, end))) = (lines.last(), kept.last_mut()) {
        *end = "";
    }
    let text: String = kept
        .iter()
        .flat_map(|(line, end)| [line.as_str(), end])
        .collect();
    let mut out = bytes[..mark].to_vec();
    match encoding.encode(&text) {
        _ if encoding == UTF_16LE => out.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        _ if encoding == UTF_16BE => out.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        (_, _, true) => {
            return Err(Error::new(format!(
                "its encoding, {}, cannot spell every name",
                encoding.name()
            ))
            .hint("save it as UTF-8"));
        }
        (encoded, ..) => out.extend_from_slice(&encoded),
    }
    Ok(out)
}

/// Intake has already read the file, so it is one of these.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes.iter().position(|&byte| byte == 0) {
        Some(at) if at % 2 == 1 => UTF_16LE,
        Some(_) => UTF_16BE,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    }
}

fn lines_with_ends(mut rest: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let (line, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
        let end = ["\r\r\n", "\r\n", "\r", "\n"]
            .into_iter()
            .find(|end| after.starts_with(end))
            .unwrap_or_default();
        lines.push((line, end));
        rest = &after[end.len()..];
    }
    lines
}
