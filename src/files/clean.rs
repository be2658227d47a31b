//! Making decoded text uniform: LF line ends, composed accents and no byte-order marks.

use std::borrow::Cow;

use memchr::{memchr_iter, memmem};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Ctrl-Z, with which old programs end a file.
pub(super) const DOS_END_OF_FILE: u8 = 0x1a;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The first byte of U+0300. Composing changes no character below that one.
const FIRST_COMBINING_BYTE: u8 = 0xcc;

/// Counts the line ends in text that has not been cleaned, and so may use CR, LF or both.
pub(super) fn count_line_ends(raw: &[u8]) -> usize {
    let line_feeds = memchr_iter(b'\n', raw).count();
    let returns = memchr_iter(b'\r', raw).count();
    line_feeds.max(returns)
}

/// Turns CR, CR LF and CR CR LF into LF. Python's csv module writes the last on Windows.
pub(super) fn with_plain_line_ends(text: &str) -> String {
    let text = text.trim_end_matches(char::from(DOS_END_OF_FILE));
    let mut plain = String::with_capacity(text.len());
    let mut copied = 0;
    for index in memchr_iter(b'\r', text.as_bytes()) {
        plain.push_str(&text[copied..index]);
        copied = index + 1;
        let rest = &text[copied..];
        if !rest.starts_with('\n') && !rest.starts_with("\r\n") {
            plain.push('\n');
        }
    }
    plain.push_str(&text[copied..]);
    plain
}

/// Takes out every mark, since files that were joined have them in the middle.
pub(super) fn without_byte_order_marks(text: Cow<'_, str>) -> Cow<'_, str> {
    if memmem::find(text.as_bytes(), BYTE_ORDER_MARK.as_bytes()).is_none() {
        return text;
    }
    Cow::Owned(text.replace(BYTE_ORDER_MARK, ""))
}

/// In Unicode's composed form (NFC), where `e` and an accent are the one character `é`.
pub(super) fn composed(text: Cow<'_, str>) -> Cow<'_, str> {
    let highest_byte = text.bytes().max().unwrap_or(0);
    if highest_byte < FIRST_COMBINING_BYTE || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        return text;
    }
    text.nfc().collect()
}
