//! The form in which a step's row changes are kept: compressed chunks, each readable by itself.
//!
//! An edit holds whole rows, before and after, so undo can see that a row is still as we left it.
//! This is part of the database format. A migration clears undo and redo, and may then change it.
//!
//! ```text
//! chunk  = zstd of (table edit...)...
//! table  = TABLE_TAG bytes
//! edit   = verb number value...       the number counts the values
//! value  = NULL_TAG | (INTEGER_TAG | REAL_TAG) number | (TEXT_TAG | BLOB_TAG) bytes
//! bytes  = number byte...
//! number = LEB128
//! ```

use rusqlite::types::ValueRef;

use crate::base::error::{Error, Result};

const CHUNK_BYTES: usize = 1 << 20;
const FASTEST_COMPRESSION: i32 = 1;

/// Stands where a verb would, so no verb has this code.
const TABLE_TAG: u8 = 0;

const NULL_TAG: u8 = 0;
const INTEGER_TAG: u8 = 1;
const REAL_TAG: u8 = 2;
const TEXT_TAG: u8 = 3;
const BLOB_TAG: u8 = 4;

/// A number is written seven bits to a byte, lowest first. The eighth says that more follow.
const BITS_PER_BYTE: usize = 7;
const MORE_FOLLOW: u8 = 0x80;

/// It is displayed as its keyword in SQL.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::FromRepr)]
#[strum(serialize_all = "UPPERCASE")]
#[repr(u8)]
pub(super) enum EditVerb {
    Insert = 1,
    Delete = 2,
    Update = 3,
}

impl EditVerb {
    pub const ALL: [Self; 3] = [Self::Insert, Self::Delete, Self::Update];
}

/// One row changed. An update holds the old values and then the new.
pub(super) struct RowEdit<'a> {
    pub table: &'a str,
    pub verb: EditVerb,
    pub values: Vec<ValueRef<'a>>,
}

impl RowEdit<'_> {
    /// How many columns the table had when this was recorded.
    pub fn column_count(&self) -> usize {
        match self.verb {
            EditVerb::Insert | EditVerb::Delete => self.values.len(),
            EditVerb::Update => self.values.len() / 2,
        }
    }

    /// Turns this into the edit that takes it back.
    pub fn invert(&mut self) {
        match self.verb {
            EditVerb::Insert => self.verb = EditVerb::Delete,
            EditVerb::Delete => self.verb = EditVerb::Insert,
            EditVerb::Update => {
                let column_count = self.column_count();
                self.values.rotate_left(column_count);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct EditRecorder {
    compressed_chunks: Vec<Vec<u8>>,
    open_chunk: Vec<u8>,
    /// The table of the latest edit.
    table: String,
}

impl EditRecorder {
    pub fn record<'a>(
        &mut self,
        table: &str,
        verb: EditVerb,
        values: impl ExactSizeIterator<Item = ValueRef<'a>>,
    ) -> std::io::Result<()> {
        let out = &mut self.open_chunk;
        if out.is_empty() || self.table != table {
            table.clone_into(&mut self.table);
            out.push(TABLE_TAG);
            put_bytes(out, table.as_bytes());
        }

        out.push(verb as u8);
        put_number(out, values.len() as u64);
        for value in values {
            put_value(out, value);
        }

        if out.len() >= CHUNK_BYTES {
            self.close_chunk()?;
        }
        Ok(())
    }

    /// The compressed chunks, of which there are none if nothing was recorded.
    pub fn finish(mut self) -> Result<Vec<Vec<u8>>> {
        if !self.open_chunk.is_empty() {
            self.close_chunk()?;
        }
        Ok(self.compressed_chunks)
    }

    fn close_chunk(&mut self) -> std::io::Result<()> {
        let compressed = zstd::bulk::compress(&self.open_chunk, FASTEST_COMPRESSION)?;
        self.compressed_chunks.push(compressed);
        self.open_chunk.clear();
        Ok(())
    }
}

fn put_value(out: &mut Vec<u8>, value: ValueRef<'_>) {
    match value {
        ValueRef::Null => out.push(NULL_TAG),
        ValueRef::Integer(number) => {
            out.push(INTEGER_TAG);
            put_number(out, number.cast_unsigned());
        }
        ValueRef::Real(number) => {
            out.push(REAL_TAG);
            put_number(out, number.to_bits());
        }
        ValueRef::Text(bytes) => {
            out.push(TEXT_TAG);
            put_bytes(out, bytes);
        }
        ValueRef::Blob(bytes) => {
            out.push(BLOB_TAG);
            put_bytes(out, bytes);
        }
    }
}

fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= u64::from(MORE_FOLLOW) {
        out.push(number as u8 | MORE_FOLLOW);
        number >>= BITS_PER_BYTE;
    }
    out.push(number as u8);
}

fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

fn damaged() -> Error {
    Error::new("the record of this step is damaged")
}

pub(super) fn decompress(chunk: &[u8]) -> Result<Vec<u8>> {
    zstd::decode_all(chunk).map_err(|_| damaged())
}

/// The edits of a decompressed chunk, in the order in which they were made.
pub(super) fn decode(decompressed: &[u8]) -> Result<Vec<RowEdit<'_>>> {
    let mut reader = ChunkReader { rest: decompressed };
    reader.edits().ok_or_else(damaged)
}

/// Each method gives `None` if the chunk is damaged.
struct ChunkReader<'a> {
    rest: &'a [u8],
}

impl<'a> ChunkReader<'a> {
    fn edits(&mut self) -> Option<Vec<RowEdit<'a>>> {
        let mut edits = Vec::new();
        let mut table = "";
        while let Some(tag) = self.byte() {
            if tag == TABLE_TAG {
                table = str::from_utf8(self.bytes()?).ok()?;
                continue;
            }
            edits.push(RowEdit {
                table,
                verb: EditVerb::from_repr(tag)?,
                values: self.values()?,
            });
        }
        Some(edits)
    }

    fn values(&mut self) -> Option<Vec<ValueRef<'a>>> {
        let count = self.number()?;
        (0..count).map(|_| self.value()).collect()
    }

    fn value(&mut self) -> Option<ValueRef<'a>> {
        match self.byte()? {
            NULL_TAG => Some(ValueRef::Null),
            INTEGER_TAG => Some(ValueRef::Integer(self.number()?.cast_signed())),
            REAL_TAG => Some(ValueRef::Real(f64::from_bits(self.number()?))),
            TEXT_TAG => Some(ValueRef::Text(self.bytes()?)),
            BLOB_TAG => Some(ValueRef::Blob(self.bytes()?)),
            _ => None,
        }
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = usize::try_from(self.number()?).ok()?;
        self.rest.split_off(..length)
    }

    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(BITS_PER_BYTE) {
            let byte = self.byte()?;
            number |= u64::from(byte & !MORE_FOLLOW) << shift;
            if byte & MORE_FOLLOW == 0 {
                return Some(number);
            }
        }
        None
    }

    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }
}
