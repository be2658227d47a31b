//! A built-in table of `key<TAB>value` lines, sorted and compressed in blocks, so that a look-up
//! unpacks one block.
//!
//! The file has three parts:
//!
//! 1. the directory's length, in four bytes, little-endian;
//! 2. the directory, with a line for each block: its first key, a tab, and where the block ends;
//! 3. the blocks, each compressed with zstd.

use std::cmp::Ordering;
#[cfg(test)]
use std::collections::BTreeMap;
use std::sync::OnceLock;

use memchr::{memchr, memrchr};

const INTACT: &str = "built-in tables are intact";

pub struct PackedTable {
    blocks: Vec<PackedBlock>,
}

struct PackedBlock {
    first_key: &'static str,
    packed: &'static [u8],
    text: OnceLock<String>,
}

impl PackedBlock {
    fn text(&self) -> &str {
        self.text.get_or_init(|| unpack(self.packed).expect(INTACT))
    }
}

fn unpack(packed: &[u8]) -> Option<String> {
    let size = zstd::zstd_safe::get_frame_content_size(packed).ok()??;
    let bytes = zstd::bulk::decompress(packed, size as usize).ok()?;
    String::from_utf8(bytes).ok()
}

impl PackedTable {
    pub fn open(file: &'static [u8]) -> Self {
        let (length, rest) = file.split_first_chunk().expect(INTACT);
        let (directory, body) = rest.split_at(u32::from_le_bytes(*length) as usize);
        let mut blocks = Vec::new();
        let mut start = 0;
        for line in str::from_utf8(directory).expect(INTACT).lines() {
            let (first_key, end) = line.split_once('\t').expect(INTACT);
            let end = end.parse().expect(INTACT);
            blocks.push(PackedBlock {
                first_key,
                packed: &body[start..end],
                text: OnceLock::new(),
            });
            start = end;
        }
        Self { blocks }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let first_too_late = self.blocks.partition_point(|block| block.first_key <= key);
        let block = self.blocks[..first_too_late].last()?;
        search_lines(block.text(), key)
    }

    /// Every key and value, in order.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.blocks
            .iter()
            .flat_map(|block| block.text().lines())
            .filter_map(|line| line.split_once('\t'))
    }
}

/// A binary search of sorted lines, which each time tries the line that holds the middle byte.
fn search_lines<'a>(mut lines: &'a str, key: &str) -> Option<&'a str> {
    while !lines.is_empty() {
        let (before, after) = lines.as_bytes().split_at(lines.len() / 2);
        let start = memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let end = before.len() + memchr(b'\n', after)?;
        let (found, value) = lines[start..end].split_once('\t')?;
        match found.cmp(key) {
            Ordering::Equal => return Some(value),
            Ordering::Less => lines = &lines[end + 1..],
            Ordering::Greater => lines = &lines[..start],
        }
    }
    None
}

/// Makes a table's file. A block ends with the line that takes it to `block_size` bytes.
#[cfg(test)]
pub fn pack(entries: &BTreeMap<String, String>, block_size: usize) -> Vec<u8> {
    const COMPRESSION_LEVEL: i32 = 19;
    let mut directory = String::new();
    let mut body = Vec::new();
    let mut entries = entries.iter().peekable();
    while let Some(&(first_key, _)) = entries.peek() {
        let mut text = String::new();
        while text.len() < block_size
            && let Some((key, value)) = entries.next()
        {
            text += &format!("{key}\t{value}\n");
        }
        body.extend(zstd::bulk::compress(text.as_bytes(), COMPRESSION_LEVEL).unwrap());
        directory += &format!("{first_key}\t{}\n", body.len());
    }
    let length = (directory.len() as u32).to_le_bytes();
    [&length, directory.as_bytes(), &body].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_found_and_no_other_wherever_the_blocks_split() {
        let entries = (0..200)
            .map(|n| (format!("k{:03}", n * 2), format!("é{n}")))
            .collect();
        for block_size in [1, 50, 10_000] {
            let table = PackedTable::open(pack(&entries, block_size).leak());
            for n in 0..400 {
                let key = format!("k{n:03}");
                assert_eq!(table.get(&key), entries.get(&key).map(String::as_str));
            }
            assert_eq!(table.get(""), None);
            assert_eq!(table.get("z"), None);
            assert_eq!(table.entries().count(), 200);
        }
    }
}
