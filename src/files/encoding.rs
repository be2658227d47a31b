//! Bytes to text. This is the only place that settles a file's encoding.
//!
//! A byte-order mark comes first, then `--encoding`, then UTF-16 with no mark. Any other file is
//! UTF-8 or, if it is not valid as that, in the encoding that chardetng guesses.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{clean, not_text};
use crate::base::error::{Error, Result};

/// How much of a file is looked at before any of it is read as text.
const START_BYTES: u64 = 4096;

/// Tells chardetng to expect Western text. Without it, a short roster with one accented name is
/// often taken for Baltic or Central European.
const WESTERN_DOMAIN: &[u8] = b"es";

/// With more stray bytes than this to each UTF-8 character, those characters are there by chance.
const MOST_STRAYS_TO_A_CHARACTER: usize = 4;

/// For `--encoding`. It takes the web's labels and Python's.
pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    let name = name.trim().to_ascii_lowercase().replace('_', "-");
    let label = match name.as_str() {
        "utf-8-sig" | "utf8-sig" => "utf-8",
        "utf16" | "utf16le" | "utf-16-le" => "utf-16le",
        "utf16be" | "utf-16-be" => "utf-16be",
        "latin-1" | "ansi" => "windows-1252",
        "mac-roman" | "macroman" => "macintosh",
        other => other,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::usage("it is not a known encoding, such as utf-8, utf-16, windows-1252 or mac-roman")
    })
}

/// Bytes as text, for a caller that has them all: UTF-8 as it is, and anything else in the encoding
/// that it most looks like.
pub fn decode_bytes(bytes: &[u8]) -> Cow<'_, str> {
    match simdutf8::basic::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => guess(bytes).decode_without_bom_handling(bytes).0,
    }
}

/// The likeliest encoding of bytes that are not UTF-8.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny)
}

/// Decodes one file, a block of whole lines or words at a time.
pub(super) struct BlockDecoder {
    /// None while all that has been seen is ASCII.
    encoding: Option<&'static Encoding>,
}

impl BlockDecoder {
    /// Looks at the start of a file, and returns its decoder and the bytes to cut into blocks. In
    /// those bytes, line ends and spaces are ASCII whatever the encoding.
    pub fn open(
        mut input: Box<dyn Read>,
        named: Option<&'static Encoding>,
    ) -> Result<(Self, Box<dyn Read>)> {
        let mut start = Vec::new();
        input.by_ref().take(START_BYTES).read_to_end(&mut start)?;
        let encoding = settled_by_start(&start, named)?;
        let decoder = Self { encoding };

        let whole = Cursor::new(start).chain(input);
        if !encoding.is_some_and(is_converted_first) {
            return Ok((decoder, Box::new(whole)));
        }
        let converted = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .build(whole);
        Ok((decoder, Box::new(converted)))
    }

    /// The encoding of what has been decoded so far.
    pub fn encoding(&self) -> &'static Encoding {
        self.encoding.unwrap_or(UTF_8)
    }

    /// Decodes a block that is not all ASCII. The first such block settles the encoding, if the
    /// file's start did not, and `on_guess` is called if that took a guess.
    pub fn decode<'a>(
        &mut self,
        block: &'a [u8],
        first_line: usize,
        on_guess: impl FnOnce(&'static Encoding),
    ) -> Result<Cow<'a, str>> {
        let Some(encoding) = self.encoding else {
            return self.decode_first(block, first_line, on_guess);
        };
        if encoding == UTF_8 {
            return as_utf8(block, first_line).map(Cow::Borrowed);
        }
        if is_converted_first(encoding) {
            let text = as_utf8(block, first_line)?;
            // The converter ends so when the file stops in the middle of a character.
            if text.ends_with(char::REPLACEMENT_CHARACTER) {
                return Err(not_valid(encoding));
            }
            return Ok(Cow::Borrowed(text));
        }
        decode_strictly(block, encoding)
    }

    fn decode_first<'a>(
        &mut self,
        block: &'a [u8],
        first_line: usize,
        on_guess: impl FnOnce(&'static Encoding),
    ) -> Result<Cow<'a, str>> {
        match as_utf8(block, first_line) {
            Ok(text) => {
                self.encoding = Some(UTF_8);
                Ok(Cow::Borrowed(text))
            }
            Err(refusal) if is_partly_utf8(block) => Err(refusal),
            Err(_) => {
                let guessed = guess(block);
                self.encoding = Some(guessed);
                on_guess(guessed);
                decode_strictly(block, guessed)
            }
        }
    }
}

fn decode_strictly<'a>(block: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>> {
    encoding
        .decode_without_bom_handling_and_without_replacement(block)
        .ok_or_else(|| not_valid(encoding))
}

/// A block as it is, with no copy, or a refusal at the line where it stops being UTF-8.
pub(super) fn as_utf8(block: &[u8], first_line: usize) -> Result<&str> {
    simdutf8::compat::from_utf8(block).map_err(|fault| {
        let line = first_line + clean::count_line_ends(&block[..fault.valid_up_to()]);
        undecodable("it is UTF-8 with bytes of another encoding mixed in").at_line(line)
    })
}

/// The encoding, if a file's first bytes or the user settle it. Refuses what is not text.
fn settled_by_start(
    start: &[u8],
    named: Option<&'static Encoding>,
) -> Result<Option<&'static Encoding>> {
    not_text::refuse_utf32(start)?;
    if let Some((marked, _)) = Encoding::for_bom(start) {
        return Ok(Some(marked));
    }
    if named.is_some() {
        return Ok(named);
    }
    not_text::refuse_other_formats(start)?;
    if let Some(utf16) = unmarked_utf16(start) {
        return Ok(Some(utf16));
    }
    not_text::refuse_binary(start)?;
    Ok(None)
}

/// Latin text in UTF-16 has a zero in most pairs of bytes, and always on the same side.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let pairs = start.chunks(2);
    let zero_first = pairs.clone().filter(|pair| pair[0] == 0).count();
    let zero_second = pairs.filter(|pair| pair.get(1) == Some(&0)).count();
    let half_of_pairs = start.len() / 4;
    if zero_first == 0 && zero_second > half_of_pairs {
        Some(UTF_16LE)
    } else if zero_second == 0 && zero_first > half_of_pairs {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// The line ends of UTF-16 cannot be found among its bytes, so it becomes UTF-8 as it is read.
fn is_converted_first(encoding: &'static Encoding) -> bool {
    !encoding.is_ascii_compatible()
}

/// Whether a block mixes UTF-8 with another encoding. No one encoding reads such a file, so it is
/// refused: whatever chardetng guessed would garble some of its names.
fn is_partly_utf8(block: &[u8]) -> bool {
    let mut characters = 0;
    let mut strays = 0;
    for chunk in block.utf8_chunks() {
        characters += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        if !chunk.invalid().is_empty() {
            strays += 1;
        }
    }
    strays <= characters * MOST_STRAYS_TO_A_CHARACTER
}

/// The warning for a file whose encoding was guessed.
pub(super) fn guess_warning(guessed: &'static Encoding) -> String {
    let name = guessed.name().replace("windows", "Windows");
    format!("not UTF-8, so read as {name}; --encoding names another")
}

fn not_valid(encoding: &'static Encoding) -> Error {
    undecodable(&format!("it is not valid {}", encoding.name()))
}

fn undecodable(cause: &str) -> Error {
    Error::new(cause).hint("save the file again as UTF-8, or name its encoding with --encoding")
}
