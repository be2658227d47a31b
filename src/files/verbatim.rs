//! A file's text as it was written, for saving it again in its own encoding.

use std::borrow::Cow;
use std::io::Cursor;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::blocks::{Blocks, Cut};
use super::ledger::Ledger;
use crate::base::error::{Error, Result};

/// Decoded but not cleaned: line ends and accents are as the file has them.
pub struct VerbatimText<'a> {
    pub text: Cow<'a, str>,
    encoding: &'static Encoding,
    byte_order_mark: &'a [u8],
}

impl<'a> VerbatimText<'a> {
    /// `named` is the encoding that the user gave, if any.
    pub fn decode(bytes: &'a [u8], named: Option<&'static Encoding>) -> Result<Self> {
        let encoding = encoding_when_read(bytes, named)?;
        let mark_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let (byte_order_mark, body) = bytes.split_at(mark_length);
        let (text, _) = encoding.decode_without_bom_handling(body);
        Ok(Self {
            text,
            encoding,
            byte_order_mark,
        })
    }

    /// The bytes of a file that is like this one but holds `text`.
    pub fn encode_alike(&self, text: &str) -> Result<Vec<u8>> {
        let mut bytes = self.byte_order_mark.to_vec();
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let (encoded, _, lacks_characters) = self.encoding.encode(text);
            if lacks_characters {
                let name = self.encoding.name();
                let cause = format!("its encoding, {name}, cannot spell every name");
                return Err(Error::new(cause).hint("save it as UTF-8"));
            }
            bytes.extend_from_slice(&encoded);
        }
        Ok(bytes)
    }
}

/// Reads the bytes through as an import does, so that the two cannot settle on different encodings.
fn encoding_when_read(bytes: &[u8], named: Option<&'static Encoding>) -> Result<&'static Encoding> {
    let input = Box::new(Cursor::new(bytes.to_vec()));
    let ledger = Ledger::unguarded();
    let mut blocks = Blocks::new("the file", input, named, Cut::AtLineEnds, &ledger)?;
    while blocks.next_block()?.is_some() {}
    Ok(blocks.encoding())
}
