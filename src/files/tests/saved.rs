//! Text as other programs save it, and as we read it back.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::base::error::Result;
use crate::files::{Separator, Source};

pub fn utf16_le(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn utf16_be(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

pub fn windows_1252(text: &str) -> Vec<u8> {
    let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(text);
    bytes.into_owned()
}

pub fn gzipped(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

pub fn text_of(bytes: impl AsRef<[u8]>) -> Result<String> {
    Source::from_bytes("f.txt", bytes).text()
}

pub fn cells_of(source: &Source) -> Result<Vec<Vec<String>>> {
    let separator = source.separator()?.unwrap_or(Separator::COMMA);
    let mut rows = source.rows(separator)?;
    let mut table = Vec::new();
    while let Some(row) = rows.next_row()? {
        table.push(row.cells().map(String::from).collect());
    }
    Ok(table)
}
