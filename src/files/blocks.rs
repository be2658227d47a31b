//! Clean text a block at a time, so that memory doesn't grow with the file.
//!
//! A block that is already clean UTF-8 is handed on without a copy.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::Encoding;
use memchr::{memchr, memchr_iter, memchr3, memrchr2};

use super::encoding::{self, BlockDecoder};
use super::ledger::{Concern, Ledger};
use super::{clean, not_text};
use crate::base::error::Result;
use crate::base::{interrupt, limits};

const BLOCK_BYTES: usize = 128 * 1024;

/// Where a block may end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    AtLineEnds,
    /// Also after a space, where a line is longer than a block.
    BetweenWords,
}

pub struct Blocks {
    name: String,
    ledger: Ledger,
    cutter: Cutter,
    decoder: BlockDecoder,
    /// Holds the latest block, if cleaning changed it.
    cleaned: String,
    /// The number of the line on which the next block starts.
    next_line: usize,
}

impl Blocks {
    pub(super) fn new(
        name: &str,
        input: Box<dyn Read>,
        named: Option<&'static Encoding>,
        cut: Cut,
        ledger: &Ledger,
    ) -> Result<Self> {
        let (decoder, input) = BlockDecoder::open(input, named)?;
        Ok(Self {
            name: name.to_owned(),
            ledger: ledger.clone(),
            cutter: Cutter::new(input, cut),
            decoder,
            cleaned: String::new(),
            next_line: 1,
        })
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The encoding of the blocks so far.
    pub(super) fn encoding(&self) -> &'static Encoding {
        self.decoder.encoding()
    }

    /// The next stretch of text. It never ends within a word, and the last one may lack a line end.
    pub fn next_block(&mut self) -> Result<Option<&str>> {
        interrupt::check()?;
        let name = &self.name;
        let raw = self
            .cutter
            .next_block(self.next_line)
            .map_err(|error| error.in_file(name))?;
        if raw.is_empty() {
            return Ok(None);
        }

        let text = clean_text(raw, self.next_line, &mut self.decoder, |guessed| {
            let warning = encoding::guess_warning(guessed);
            self.ledger
                .warn(name, Concern::GuessedEncoding(guessed), warning);
        });
        let text = match text.map_err(|error| error.in_file(name))? {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => {
                self.cleaned = text;
                &self.cleaned
            }
        };
        self.next_line += memchr_iter(b'\n', text.as_bytes()).count();
        Ok(Some(text))
    }
}

/// Decodes and cleans one block. Two quick scans show which steps it can do without.
fn clean_text<'a>(
    raw: &'a [u8],
    first_line: usize,
    decoder: &mut BlockDecoder,
    on_guess: impl FnOnce(&'static Encoding),
) -> Result<Cow<'a, str>> {
    let is_ascii = raw.is_ascii();
    let has_controls = memchr3(0, b'\r', clean::DOS_END_OF_FILE, raw).is_some();
    if has_controls && let Some(zero) = memchr(0, raw) {
        let line = first_line + clean::count_line_ends(&raw[..zero]);
        return Err(not_text::zero_byte().at_line(line));
    }

    let mut text = if is_ascii {
        Cow::Borrowed(encoding::as_utf8(raw, first_line)?)
    } else {
        decoder.decode(raw, first_line, on_guess)?
    };
    if has_controls {
        text = Cow::Owned(clean::with_plain_line_ends(&text));
    }
    if !is_ascii {
        text = clean::without_byte_order_marks(text);
        text = clean::composed(text);
    }
    Ok(text)
}

/// Cuts a stream of bytes into blocks of whole lines or words.
struct Cutter {
    input: Box<dyn Read>,
    cut: Cut,
    buffer: Vec<u8>,
    /// How much of the buffer has been read into.
    filled: usize,
    /// How much of that was the last block. The rest starts the next one.
    handed_on: usize,
    is_at_end: bool,
}

impl Cutter {
    fn new(input: Box<dyn Read>, cut: Cut) -> Self {
        Self {
            input,
            cut,
            buffer: vec![0; BLOCK_BYTES],
            filled: 0,
            handed_on: 0,
            is_at_end: false,
        }
    }

    /// Empty at the end of the input. `line` is for the refusal of one that is too long.
    fn next_block(&mut self, line: usize) -> Result<&[u8]> {
        self.buffer.copy_within(self.handed_on..self.filled, 0);
        self.filled -= self.handed_on;
        self.handed_on = 0;
        loop {
            self.fill()?;
            if let Some(length) = self.block_length() {
                self.handed_on = length;
                return Ok(&self.buffer[..length]);
            }
            // One line fills the whole buffer.
            limits::LINE
                .check(self.filled)
                .map_err(|error| error.at_line(line))?;
            let larger = (self.filled * 2).min(limits::LINE.most + 1);
            self.buffer.resize(larger, 0);
        }
    }

    fn fill(&mut self) -> Result<()> {
        while !self.is_at_end && self.filled < self.buffer.len() {
            match self.input.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.is_at_end = true,
                Ok(length) => self.filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => interrupt::check()?,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// The length of the longest block that the buffer holds, if it holds one.
    fn block_length(&self) -> Option<usize> {
        if self.is_at_end {
            return Some(self.filled);
        }
        let mut held = &self.buffer[..self.filled];
        // A CR at the very end may belong with an LF that is still to be read.
        if let Some(last) = held.iter().rposition(|&byte| byte != b'\r') {
            held = &held[..=last];
        }
        let mut last_break = memrchr2(b'\n', b'\r', held);
        if last_break.is_none() && self.cut == Cut::BetweenWords {
            last_break = memrchr2(b' ', b'\t', held);
        }
        last_break.map(|index| index + 1)
    }
}
