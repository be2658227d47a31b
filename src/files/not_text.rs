//! Refusing a file that is not text, by name where its first bytes say what it is.

use crate::base::error::{Error, ErrorKind, Result};

const SAVE_AS_TEXT: &str = "save it as plain text, CSV or a spreadsheet";

const UTF_32_MARKS: [&[u8]; 2] = [b"\xff\xfe\0\0", b"\0\0\xfe\xff"];

/// The first bytes of files that people take for text, and what each file is.
const SIGNATURES: [(&[u8], &str); 8] = [
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF89a", "a picture"),
    (b"%PDF-", "a PDF file"),
    (b"{\\rtf", "a rich text file"),
    (b"SQLite format 3\0", "a database"),
    (b"\x80\x04\x95", "a Python pickle"),
    (b"\x80\x05\x95", "a Python pickle"),
];

pub(super) fn refuse_utf32(start: &[u8]) -> Result<()> {
    if UTF_32_MARKS.iter().any(|mark| start.starts_with(mark)) {
        let cause = "it is UTF-32 text, which cannot be read";
        return Err(Error::of(ErrorKind::OtherFormat, cause).hint("save it as UTF-8"));
    }
    Ok(())
}

pub(super) fn refuse_other_formats(start: &[u8]) -> Result<()> {
    for (signature, what) in SIGNATURES {
        if start.starts_with(signature) {
            return Err(other_format(&format!("it is {what}, not plain text")));
        }
    }
    Ok(())
}

/// Refuses bytes of which more than two, and more than one in twenty, are control codes.
pub(super) fn refuse_binary(start: &[u8]) -> Result<()> {
    let controls = start.iter().filter(|&&byte| is_unprintable(byte)).count();
    if controls > 2 && controls * 20 > start.len() {
        return Err(not_text("it is not a text file"));
    }
    Ok(())
}

/// A control code, other than those that text files do hold: tabs, line ends, escapes and the like.
fn is_unprintable(byte: u8) -> bool {
    matches!(byte, 0..=6 | 14..=25 | 28..=31)
}

pub(super) fn zero_byte() -> Error {
    not_text("it holds a zero byte, so it is damaged or is not a text file")
}

pub(super) fn other_format(cause: &str) -> Error {
    Error::of(ErrorKind::OtherFormat, cause).hint(SAVE_AS_TEXT)
}

fn not_text(cause: &str) -> Error {
    Error::of(ErrorKind::NotText, cause).hint(SAVE_AS_TEXT)
}
