//! Telling encodings apart, and text from what is not text.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::base::error::{Error, ErrorKind, Result};

const SAVE_AS_TEXT: &str = "save it as plain text, CSV or a spreadsheet";

/// Bytes as text, for a caller that has them all: UTF-8 as it is, and anything else in the encoding
/// that it most looks like.
#[allow(dead_code)]
pub fn decode_bytes(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding = detector.guess(Some(b"es"), Utf8Detection::Deny);
    encoding.decode_without_bom_handling(bytes).0
}

/// For `--encoding`.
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

/// The encoding that a file's first bytes settle, if they do. Otherwise it is UTF-8 or Windows-1252.
pub(super) fn settled_by(
    start: &[u8],
    given: Option<&'static Encoding>,
) -> Result<Option<&'static Encoding>> {
    if start.starts_with(&[0xff, 0xfe, 0, 0]) || start.starts_with(&[0, 0, 0xfe, 0xff]) {
        return Err(Error::of(
            ErrorKind::OtherFormat,
            "it is UTF-32 text, which cannot be read",
        )
        .hint("save it as UTF-8"));
    }
    if let Some(encoding) = Encoding::for_bom(start)
        .map(|(encoding, _)| encoding)
        .or(given)
    {
        return Ok(Some(encoding));
    }
    let known: [(&[u8], &str); 8] = [
        (b"\x89PNG", "a picture"),
        (b"\xff\xd8\xff", "a picture"),
        (b"GIF89a", "a picture"),
        (b"%PDF-", "a PDF file"),
        (b"{\\rtf", "a rich text file"),
        (b"SQLite format 3\0", "a database"),
        (b"\x80\x04\x95", "a Python pickle"),
        (b"\x80\x05\x95", "a Python pickle"),
    ];
    if let Some((_, what)) = known.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(other_format(&format!("it is {what}, not plain text")));
    }
    // UTF-16 with no mark: Latin text has a zero in every second byte.
    let pairs = start.len() / 2;
    let zeros = |offset: usize| {
        start
            .iter()
            .skip(offset)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    match (zeros(0), zeros(1)) {
        (0, high) if high * 2 > pairs => return Ok(Some(UTF_16LE)),
        (high, 0) if high * 2 > pairs => return Ok(Some(UTF_16BE)),
        _ => {}
    }
    let controls = start
        .iter()
        .filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31))
        .count();
    if controls * 20 > start.len() && controls > 2 {
        Err(not_text("it is not a text file"))
    } else {
        Ok(None)
    }
}

pub(super) fn not_text(cause: &str) -> Error {
    Error::of(ErrorKind::NotText, cause).hint(SAVE_AS_TEXT)
}

pub(super) fn other_format(cause: &str) -> Error {
    Error::of(ErrorKind::OtherFormat, cause).hint(SAVE_AS_TEXT)
}

pub(super) fn not_in(encoding: &'static Encoding) -> Error {
    let cause = if encoding == UTF_8 {
        "it is UTF-8 with bytes of another encoding mixed in".to_owned()
    } else {
        format!("it is not valid {}", encoding.name())
    };
    Error::new(cause).hint("save the file again as UTF-8, or name its encoding with --encoding")
}

/// Whether bytes that are not valid UTF-8 are still mostly so. Reading those as Windows-1252 would garble them.
pub(super) fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    sound > 0 && sound * 4 >= broken
}

/// Reads another encoding as UTF-8.
pub(super) struct Transcoder<R> {
    input: R,
    decoder: Option<Decoder>,
    ready: io::Cursor<Vec<u8>>,
}

impl<R: Read> Transcoder<R> {
    pub fn new(input: R, encoding: &'static Encoding) -> Self {
        Self {
            input,
            decoder: Some(encoding.new_decoder_without_bom_handling()),
            ready: io::Cursor::default(),
        }
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let given = self.ready.read(out)?;
            let Some(decoder) = self
                .decoder
                .as_mut()
                .filter(|_| given == 0 && !out.is_empty())
            else {
                return Ok(given);
            };
            let mut raw = [0; 16 * 1024];
            let length = self.input.read(&mut raw)?;
            let mut text = String::with_capacity(length * 3 + 16);
            let (verdict, _) = decoder.decode_to_string_without_replacement(
                &raw[..length],
                &mut text,
                length == 0,
            );
            if verdict != DecoderResult::InputEmpty {
                return Err(io::Error::other(not_in(decoder.encoding())));
            }
            if length == 0 {
                self.decoder = None;
            }
            self.ready = io::Cursor::new(text.into_bytes());
        }
    }
}
