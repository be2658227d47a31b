//! A built-in table of `key<TAB>value` lines, sorted and compressed in blocks, so that a look-up unpacks one block.
//!
//! The file is the directory's length (four bytes, little-endian), the directory (a line a block: its first key, a tab
//! and where it ends), then the zstd blocks.

use std::cmp::Ordering;
use std::sync::OnceLock;

const INTACT: &str = "built-in tables are intact";

pub struct Table {
    blocks: Vec<Block>,
}

struct Block {
    first_key: &'static str,
    packed: &'static [u8],
    text: OnceLock<String>,
}

impl Block {
    fn text(&self) -> &str {
        self.text.get_or_init(|| {
            let size = zstd::zstd_safe::get_frame_content_size(self.packed)
                .ok()
                .flatten()
                .expect(INTACT);
            String::from_utf8(zstd::bulk::decompress(self.packed, size as usize).expect(INTACT))
                .expect(INTACT)
        })
    }
}

impl Table {
    pub fn open(file: &'static [u8]) -> Self {
        let (length, rest) = file.split_first_chunk().expect(INTACT);
        let (directory, body) = rest.split_at(u32::from_le_bytes(*length) as usize);
        let mut start = 0;
        let blocks = str::from_utf8(directory)
            .expect(INTACT)
            .lines()
            .map(|line| {
                let (first_key, end) = line.split_once('\t').expect(INTACT);
                let end = end.parse().expect(INTACT);
                let packed = &body[std::mem::replace(&mut start, end)..end];
                Block {
                    first_key,
                    packed,
                    text: OnceLock::new(),
                }
            });
        Self {
            blocks: blocks.collect(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let block = self
            .blocks
            .partition_point(|block| block.first_key <= key)
            .checked_sub(1)?;
        let mut lines = self.blocks[block].text();
        while !lines.is_empty() {
            let middle = lines.len() / 2;
            let start =
                memchr::memrchr(b'\n', &lines.as_bytes()[..middle]).map_or(0, |end| end + 1);
            let end = middle + memchr::memchr(b'\n', &lines.as_bytes()[middle..])?;
            let (found, value) = lines[start..end].split_once('\t')?;
            match found.cmp(key) {
                Ordering::Equal => return Some(value),
                Ordering::Less => lines = &lines[end + 1..],
                Ordering::Greater => lines = &lines[..start],
            }
        }
        None
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.blocks
            .iter()
            .flat_map(|block| block.text().lines())
            .filter_map(|line| line.split_once('\t'))
    }
}

#[cfg(test)]
pub fn pack(entries: &std::collections::BTreeMap<String, String>, block_size: usize) -> Vec<u8> {
    let (mut directory, mut body) = (String::new(), Vec::new());
    let mut entries = entries.iter().peekable();
    while let Some(&(first_key, _)) = entries.peek() {
        let mut text = String::new();
        while let Some((key, value)) = entries.next_if(|_| text.len() < block_size) {
            text += &format!("{key}\t{value}\n");
        }
        body.extend(zstd::bulk::compress(text.as_bytes(), 19).unwrap());
        directory += &format!("{first_key}\t{}\n", body.len());
    }
    [
        &(directory.len() as u32).to_le_bytes(),
        directory.as_bytes(),
        &body,
    ]
    .concat()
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
            let table = Table::open(pack(&entries, block_size).leak());
            for n in 0..400 {
                let key = format!("k{n:03}");
                assert_eq!(table.get(&key), entries.get(&key).map(String::as_str));
            }
            assert_eq!(
                (table.get(""), table.get("z"), table.entries().count()),
                (None, None, 200)
            );
        }
    }
}
