//! Writing into `data/words`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::subjects::words::built_in::table;

/// A small block is quick to unpack, and a large one packs better.
pub const SMALL_BLOCKS: usize = 16 * 1024;
pub const LARGE_BLOCKS: usize = 64 * 1024;

pub type TableEntries = BTreeMap<String, String>;

pub fn write_file(name: &str, bytes: &[u8]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/words");
    fs::write(folder.join(name), bytes).unwrap();
}

pub fn write_table(name: &str, entries: &TableEntries, block_size: usize) {
    write_file(name, &table::pack(entries, block_size));
}
