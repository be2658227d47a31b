//! Clean text a block at a time, so that memory doesn't grow with the file.
//!
//! A block that is already clean is handed on without a copy. The file is never read twice: the first block that is
//! not ASCII decides between UTF-8 and Windows-1252.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use memchr::{memchr, memchr_iter, memchr3, memmem, memrchr2};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::Ledger;
use super::decode::{self, Transcoder};
use crate::base::error::{Error, Result};
use crate::base::{interrupt, limits};

pub(super) const READ_AS_WINDOWS_1252: &str =
    "not UTF-8, so read as Windows-1252; --encoding names another";

const BLOCK_BYTES: usize = 128 * 1024;
const SNIFFED_BYTES: u64 = 4096;
const DOS_END_OF_FILE: u8 = 0x1a;

/// Where a block may end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    AtLineEnds,
    /// Also after a space, where a line is longer than a block.
    BetweenWords,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Bytes {
    AsciiSoFar,
    Utf8,
    Windows1252,
}

pub struct Blocks {
    name: String,
    ledger: Ledger,
    input: Box<dyn Read>,
    cut: Cut,
    bytes: Bytes,
    buffer: Vec<u8>,
    filled: usize,
    handed_on: usize,
    ended: bool,
    cleaned: String,
    next_line: usize,
}

impl Blocks {
    pub(super) fn new(
        name: &str,
        mut input: Box<dyn Read>,
        given: Option<&'static Encoding>,
        cut: Cut,
        ledger: &Ledger,
    ) -> Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(SNIFFED_BYTES).read_to_end(&mut start)?;
        let encoding = decode::settled_by(&start, given)?;
        let whole = io::Cursor::new(start).chain(input);
        let input: Box<dyn Read> = match encoding {
            Some(other) if other != UTF_8 => Box::new(Transcoder::new(whole, other)),
            _ => Box::new(whole),
        };
        Ok(Self {
            name: name.to_owned(),
            ledger: ledger.clone(),
            input,
            cut,
            bytes: if encoding.is_some() {
                Bytes::Utf8
            } else {
                Bytes::AsciiSoFar
            },
            buffer: vec![0; BLOCK_BYTES],
            filled: 0,
            handed_on: 0,
            ended: false,
            cleaned: String::new(),
            next_line: 1,
        })
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next stretch of text. It never ends within a word, and the last one may lack a line end.
    pub fn next_block(&mut self) -> Result<Option<&str>> {
        interrupt::check()?;
        let end = self.fill().map_err(|error| error.in_file(&self.name))?;
        self.handed_on = end;
        if end == 0 {
            return Ok(None);
        }
        let raw = &self.buffer[..end];
        let at = |error: Error, offset: usize| {
            error
                .in_file(&self.name)
                .at_line(self.next_line + line_ends(&raw[..offset]))
        };
        let is_plain = memchr3(b'\r', 0, DOS_END_OF_FILE, raw).is_none();
        if let Some(offset) = (!is_plain).then(|| memchr(0, raw)).flatten() {
            return Err(at(
                decode::not_text("it holds a zero byte, so it is damaged or is not a text file"),
                offset,
            ));
        }
        let is_ascii = raw.is_ascii();
        let text = match (simdutf8::compat::from_utf8(raw), self.bytes) {
            (Ok(text), _) if is_ascii => Cow::Borrowed(text),
            (_, Bytes::Windows1252) => WINDOWS_1252.decode_without_bom_handling(raw).0,
            (Ok(text), _) => {
                self.bytes = Bytes::Utf8;
                Cow::Borrowed(text)
            }
            (Err(_), Bytes::AsciiSoFar) if !decode::is_damaged_utf8(raw) => {
                self.bytes = Bytes::Windows1252;
                self.ledger.warn(&self.name, READ_AS_WINDOWS_1252);
                WINDOWS_1252.decode_without_bom_handling(raw).0
            }
            (Err(fault), _) => return Err(at(decode::not_in(UTF_8), fault.valid_up_to())),
        };
        let text = if is_plain {
            text
        } else {
            with_plain_line_ends(&text).into()
        };
        let text = match if is_ascii { text } else { composed(text) } {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => {
                self.cleaned = text;
                &self.cleaned
            }
        };
        self.next_line += memchr_iter(b'\n', text.as_bytes()).count();
        Ok(Some(text))
    }

    /// Reads on, and returns the length of the next block.
    fn fill(&mut self) -> Result<usize> {
        self.buffer.copy_within(self.handed_on..self.filled, 0);
        self.filled -= self.handed_on;
        loop {
            while !self.ended && self.filled < self.buffer.len() {
                match self.input.read(&mut self.buffer[self.filled..]) {
                    Ok(0) => self.ended = true,
                    Ok(length) => self.filled += length,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => interrupt::check()?,
                    Err(error) => return Err(error.into()),
                }
            }
            if self.ended {
                return Ok(self.filled);
            }
            if let Some(last) = self.last_break() {
                return Ok(last + 1);
            }
            limits::LINE
                .check(self.filled)
                .map_err(|error| error.at_line(self.next_line))?;
            self.buffer
                .resize((self.filled * 2).min(limits::LINE.most + 1), 0);
        }
    }

    fn last_break(&self) -> Option<usize> {
        let held = &self.buffer[..self.filled];
        // A carriage return at the very end may be half of a pair.
        let sure = &held[..held
            .iter()
            .rposition(|&byte| byte != b'\r')
            .map_or(held.len(), |last| last + 1)];
        let between_words =
            || memrchr2(b' ', b'\t', sure).filter(|_| self.cut == Cut::BetweenWords);
        memrchr2(b'\n', b'\r', sure).or_else(between_words)
    }
}

fn line_ends(raw: &[u8]) -> usize {
    memchr_iter(b'\n', raw)
        .count()
        .max(memchr_iter(b'\r', raw).count())
}

/// CR CR LF is one line end too: Python's csv module writes it on Windows.
fn with_plain_line_ends(text: &str) -> String {
    let text = text.trim_end_matches(char::from(DOS_END_OF_FILE));
    let (mut plain, mut copied) = (String::with_capacity(text.len()), 0);
    for at in memchr_iter(b'\r', text.as_bytes()) {
        plain.push_str(&text[copied..at]);
        copied = at + 1;
        if !text[copied..].starts_with('\n') && !text[copied..].starts_with("\r\n") {
            plain.push('\n');
        }
    }
    plain + &text[copied..]
}

fn composed(text: Cow<'_, str>) -> Cow<'_, str> {
    const MARK: &str = "\u{feff}";
    let text = if memmem::find(text.as_bytes(), MARK.as_bytes()).is_some() {
        text.replace(MARK, "").into()
    } else {
        text
    };
    // Nothing below U+0300, whose first byte is 0xCC, ever changes.
    let is_latin = text.bytes().max().is_none_or(|byte| byte < 0xcc);
    if is_latin || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        text
    } else {
        text.nfc().collect()
    }
}
