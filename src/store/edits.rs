//! The form in which a step's row changes are kept: compressed chunks, each readable by itself.
//!
//! A record holds whole rows, before and after, so undo can see that a row is still as we left it. This is part of the
//! database format; a migration clears undo and redo, and may then change it.

use rusqlite::types::ValueRef;

use crate::base::error::{Error, Result};

const CHUNK_BYTES: usize = 1 << 20;
const FASTEST_COMPRESSION: i32 = 1;

const TABLE: u8 = 0;
const NULL: u8 = 0;
const INTEGER: u8 = 1;
const REAL: u8 = 2;
const TEXT: u8 = 3;
const BLOB: u8 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Insert = 1,
    Delete = 2,
    Update = 3,
}

impl Verb {
    pub const ALL: [Self; 3] = [Self::Insert, Self::Delete, Self::Update];

    pub fn from_code(code: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|&verb| verb as i64 == code)
    }
}

/// One row changed. An update holds the old values and then the new.
pub(super) struct Edit<'a> {
    pub table: &'a str,
    pub verb: Verb,
    pub values: Vec<ValueRef<'a>>,
}

impl Edit<'_> {
    pub fn reverse(&mut self) {
        match self.verb {
            Verb::Insert => self.verb = Verb::Delete,
            Verb::Delete => self.verb = Verb::Insert,
            Verb::Update => {
                let half = self.values.len() / 2;
                self.values.rotate_left(half);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Recorder {
    chunks: Vec<Vec<u8>>,
    open: Vec<u8>,
    table: String,
}

impl Recorder {
    pub fn record<'a>(
        &mut self,
        table: &str,
        verb: Verb,
        values: impl ExactSizeIterator<Item = ValueRef<'a>>,
    ) -> std::io::Result<()> {
        if self.open.is_empty() || self.table != table {
            table.clone_into(&mut self.table);
            self.open.push(TABLE);
            put_bytes(&mut self.open, table.as_bytes());
        }
        self.open.push(verb as u8);
        put_number(&mut self.open, values.len() as u64);
        values.for_each(|value| put_value(&mut self.open, value));
        if self.open.len() >= CHUNK_BYTES {
            self.close_chunk()
        } else {
            Ok(())
        }
    }

    fn close_chunk(&mut self) -> std::io::Result<()> {
        if !self.open.is_empty() {
            self.chunks
                .push(zstd::bulk::compress(&self.open, FASTEST_COMPRESSION)?);
            self.open.clear();
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Vec<u8>>> {
        self.close_chunk()?;
        Ok(self.chunks)
    }
}

fn put_value(out: &mut Vec<u8>, value: ValueRef<'_>) {
    match value {
        ValueRef::Null => out.push(NULL),
        ValueRef::Integer(number) => {
            out.push(INTEGER);
            put_number(out, number.cast_unsigned());
        }
        ValueRef::Real(number) => {
            out.push(REAL);
            put_number(out, number.to_bits());
        }
        ValueRef::Text(bytes) => {
            out.push(TEXT);
            put_bytes(out, bytes);
        }
        ValueRef::Blob(bytes) => {
            out.push(BLOB);
            put_bytes(out, bytes);
        }
    }
}

fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

pub(super) fn damaged() -> Error {
    Error::new("the record of this step is damaged")
}

pub(super) fn unpack(chunk: &[u8]) -> Result<Vec<u8>> {
    zstd::decode_all(chunk).map_err(|_| damaged())
}

pub(super) fn decode(unpacked: &[u8]) -> Option<Vec<Edit<'_>>> {
    let (mut input, mut table, mut edits) = (Cursor(unpacked), "", Vec::new());
    while let Some(tag) = input.byte() {
        if tag == TABLE {
            table = str::from_utf8(input.bytes()?).ok()?;
        } else {
            let verb = Verb::from_code(tag.into())?;
            let values = (0..input.number()?)
                .map(|_| input.value())
                .collect::<Option<_>>()?;
            edits.push(Edit {
                table,
                verb,
                values,
            });
        }
    }
    Some(edits)
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = usize::try_from(self.number()?).ok()?;
        self.0.split_off(..length)
    }

    fn value(&mut self) -> Option<ValueRef<'a>> {
        Some(match self.byte()? {
            NULL => ValueRef::Null,
            INTEGER => ValueRef::Integer(self.number()?.cast_signed()),
            REAL => ValueRef::Real(f64::from_bits(self.number()?)),
            TEXT => ValueRef::Text(self.bytes()?),
            BLOB => ValueRef::Blob(self.bytes()?),
            _ => return None,
        })
    }
}
