//! Getting at a file's bytes: opening it, unpacking gzip, showing progress and holding the limits.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::ledger::Ledger;
use super::{folder, workbook};
use crate::base::error::Result;
use crate::base::limits::{self, Limit};
use crate::base::paths;
use crate::base::progress::Progress;

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";
/// The extensions of zip archives that an importer opens for itself.
const OTHER_ARCHIVES: [&str; 2] = ["apkg", "colpkg"];

/// Bytes that are yet to be read.
pub(super) struct Input {
    reader: BufReader<Box<dyn Read>>,
    /// None for a pipe or a device.
    pub size: Option<u64>,
    /// Its name shows that it is no workbook, although it starts as one does.
    is_other_archive: bool,
}

impl Input {
    pub fn new(reader: impl Read + 'static, size: Option<u64>) -> Self {
        Self {
            reader: BufReader::new(Box::new(reader)),
            size,
            is_other_archive: false,
        }
    }

    /// Opens a file if the ledger allows it, or standard input for `-`.
    pub fn open(path: &Path, ledger: &Ledger) -> Result<Self> {
        if paths::is_standard_input(path) {
            return Ok(Self::new(io::stdin(), None));
        }
        ledger.admit(path)?;
        let file = File::open(path).map_err(|error| folder::with_near_names(error.into(), path))?;
        let metadata = file.metadata()?;
        let size = metadata.is_file().then_some(metadata.len());
        Ok(Self {
            is_other_archive: OTHER_ARCHIVES.contains(&paths::extension(path).as_str()),
            ..Self::new(file, size)
        })
    }

    pub fn is_workbook(&mut self) -> Result<bool> {
        Ok(!self.is_other_archive && workbook::has_signature(self.reader.fill_buf()?))
    }

    /// All the bytes as they are, packed or not.
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        read_all(self.reader)
    }

    /// The bytes, or their contents if they are gzip. Slow reading shows a bar labelled `name`.
    pub fn unpacked(mut self, name: &str) -> Result<Box<dyn Read>> {
        let is_packed = self.reader.fill_buf()?.starts_with(GZIP_SIGNATURE);
        let reader = WithProgress {
            reader: self.reader,
            progress: Progress::new(name, self.size),
        };
        if !is_packed {
            return Ok(Box::new(reader));
        }
        let contents = MultiGzDecoder::new(BufReader::new(reader));
        Ok(Box::new(WithLimit::new(contents, &limits::UNPACKED_GZIP)))
    }
}

/// Reads to the end, or refuses more than the largest file.
pub(super) fn read_all(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    WithLimit::new(reader, &limits::FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

struct WithProgress<R> {
    reader: R,
    progress: Progress,
}

impl<R: Read> Read for WithProgress<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(out)?;
        self.progress.advance(length as u64);
        Ok(length)
    }
}

/// Fails at a limit, where `Read::take` would stop as if the file had ended.
struct WithLimit<R> {
    reader: R,
    limit: &'static Limit,
    bytes_read: usize,
}

impl<R> WithLimit<R> {
    fn new(reader: R, limit: &'static Limit) -> Self {
        Self {
            reader,
            limit,
            bytes_read: 0,
        }
    }
}

impl<R: Read> Read for WithLimit<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(out)?;
        self.bytes_read += length;
        self.limit
            .check(self.bytes_read)
            .map_err(io::Error::other)?;
        Ok(length)
    }
}
