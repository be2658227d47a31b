//! Keeps control characters in a user's text away from the terminal, which would obey them.

use std::borrow::Cow;
use std::io::{self, Write};

/// Unicode has a picture of each ASCII control character, in order from here: `␀`, `␁` and so on.
const FIRST_CONTROL_PICTURE: u32 = 0x2400;

pub(super) fn is_harmful(character: char) -> bool {
    match character {
        '\n' | '\t' => false,
        // These marks of writing direction would reorder the rest of the line.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => character.is_control(),
    }
}

/// Text with each harmful character replaced by a picture of it: an escape becomes `␛`.
pub fn harmless(text: &str) -> Cow<'_, str> {
    if text.contains(is_harmful) {
        text.chars().map(harmless_character).collect()
    } else {
        text.into()
    }
}

fn harmless_character(character: char) -> char {
    if !is_harmful(character) {
        return character;
    }
    let picture = match character {
        '\0'..='\x1f' => char::from_u32(FIRST_CONTROL_PICTURE + u32::from(character)),
        _ => None,
    };
    picture.unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Makes all that is written through it [`harmless`].
pub(super) struct HarmlessWriter<'a> {
    out: &'a mut dyn Write,
    /// Between writes, the start of a character whose other bytes are still to come.
    pending: Vec<u8>,
}

impl<'a> HarmlessWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self {
            out,
            pending: Vec::new(),
        }
    }
}

impl Write for HarmlessWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(bytes);
        let ready = length_without_unfinished_character(&self.pending);
        let text = String::from_utf8_lossy(&self.pending[..ready]).replace("\r\n", "\n");
        self.out.write_all(harmless(&text).as_bytes())?;
        self.pending.drain(..ready);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn length_without_unfinished_character(bytes: &[u8]) -> usize {
    match str::from_utf8(bytes) {
        // An error has no length when the bytes merely stop too soon.
        Err(error) if error.error_len().is_none() => error.valid_up_to(),
        _ => bytes.len(),
    }
}
