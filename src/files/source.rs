//! A file that has been opened for reading, in whatever container it came.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use encoding_rs::Encoding;
use flate2::bufread::MultiGzDecoder;

use super::blocks::{Blocks, Cut};
use super::{Ledger, Lines, Row, Rows, Separator, workbook};
use crate::base::error::{Error, Result};
use crate::base::limits::{self, Limit};
use crate::base::progress::Progress;

const STANDARD_INPUT: &str = "-";
const GZIP: [u8; 2] = [0x1f, 0x8b];
const HEAD_LINES: usize = 500;

type Input = BufReader<Box<dyn Read>>;

/// What the user has said about how to read a file.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    pub encoding: Option<&'static Encoding>,
    pub sheet: Option<String>,
}

/// How much a file looks like some kind. The likeliest kind takes it; a tie is put to the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Unlike,
    /// It could be read this way if nothing else fits.
    Possible,
    /// Nearly every line has the right shape.
    Likely,
    /// It has this kind's own signature.
    Certain,
}

/// Can be read any number of times. Its errors name it.
pub struct Source {
    path: PathBuf,
    name: String,
    encoding: Option<&'static Encoding>,
    content: Content,
    head: OnceCell<String>,
    ledger: Ledger,
}

enum Content {
    OnDisk,
    /// A pipe can be read only once, so it is kept.
    Held(Rc<[u8]>),
    Sheet(Rc<[u8]>),
}

fn display_name(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

/// The bytes at a path, or of standard input for `-`, and their size if they are a plain file's.
fn open_bytes(path: &Path, ledger: &Ledger) -> Result<(Input, Option<u64>)> {
    if path == Path::new(STANDARD_INPUT) {
        return Ok((BufReader::new(Box::new(io::stdin())), None));
    }
    ledger.admit(path)?;
    let file =
        File::open(path).map_err(|error| super::folder::with_near_names(error.into(), path))?;
    let found = file.metadata()?;
    Ok((
        BufReader::new(Box::new(file)),
        found.is_file().then_some(found.len()),
    ))
}

/// Reads prose once through, with no limit on its size. A very long line is cut between words.
pub fn stream(path: &Path, reading: &Reading, ledger: &Ledger) -> Result<Blocks> {
    let name = display_name(path);
    let open = || {
        let (mut input, size) = open_bytes(path, ledger)?;
        if workbook::is_one(input.fill_buf()?) {
            let text =
                workbook::as_text(&name, &read_all(input)?, reading.sheet.as_deref(), ledger)?;
            return Blocks::new(
                &name,
                Box::new(io::Cursor::new(text)),
                None,
                Cut::BetweenWords,
                ledger,
            );
        }
        Blocks::new(
            &name,
            unpacked(&name, input, size)?,
            reading.encoding,
            Cut::BetweenWords,
            ledger,
        )
    };
    open().map_err(|error| error.in_file(&name))
}

impl Source {
    pub fn open(path: &Path, reading: &Reading, ledger: &Ledger) -> Result<Self> {
        let name = display_name(path);
        let load = || -> Result<Content> {
            let (mut input, size) = open_bytes(path, ledger)?;
            limits::FILE.check(usize::try_from(size.unwrap_or(0)).unwrap_or(usize::MAX))?;
            Ok(if workbook::is_one(input.fill_buf()?) {
                Content::Sheet(
                    workbook::as_text(&name, &read_all(input)?, reading.sheet.as_deref(), ledger)?
                        .into_bytes()
                        .into(),
                )
            } else if size.is_some() {
                Content::OnDisk
            } else {
                Content::Held(read_all(input)?.into())
            })
        };
        let content = load().map_err(|error| error.in_file(&name))?;
        let encoding = reading
            .encoding
            .filter(|_| !matches!(content, Content::Sheet(_)));
        Ok(Self {
            path: path.to_owned(),
            name,
            encoding,
            content,
            head: OnceCell::new(),
            ledger: ledger.clone(),
        })
    }

    /// A file that is not on the disk.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let content = Content::Held(bytes.as_ref().into());
        Self {
            path: name.into(),
            name: name.to_owned(),
            encoding: None,
            content,
            head: OnceCell::new(),
            ledger: Ledger::unguarded(),
        }
    }

    /// Opens a file that belongs with this one, under the same guard.
    pub fn open_companion(&self, path: &Path, reading: &Reading) -> Result<Self> {
        Self::open(path, reading, &self.ledger)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path as it was given, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn unpacked_path(&self) -> PathBuf {
        let path = Path::new(&self.name);
        let is_packed = path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        if is_packed {
            path.with_extension("")
        } else {
            path.to_owned()
        }
    }

    /// The file's name without its folder or extension: the default name of what it holds.
    pub fn stem(&self) -> String {
        crate::base::names::tidy(
            &self
                .unpacked_path()
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy(),
        )
    }

    /// In lower case, and empty if there is none.
    pub fn extension(&self) -> String {
        self.unpacked_path()
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    }

    pub fn is_workbook(&self) -> bool {
        matches!(self.content, Content::Sheet(_))
    }

    /// For a format whose own default is Latin-1, so that reading it so is no guess.
    pub fn expect_latin_1(&self) {
        self.ledger
            .excuse(&self.name, super::blocks::READ_AS_WINDOWS_1252);
    }

    /// An error about one of this file's lines.
    pub fn fault(&self, line: usize, cause: impl Into<String>) -> Error {
        Error::new(cause).in_file(&self.name).at_line(line)
    }

    fn raw(&self) -> Result<Box<dyn Read>> {
        let (input, size): (Box<dyn Read>, u64) = match &self.content {
            Content::OnDisk => (
                Box::new(File::open(&self.path)?),
                self.path.metadata()?.len(),
            ),
            Content::Held(bytes) | Content::Sheet(bytes) => (
                Box::new(io::Cursor::new(Rc::clone(bytes))),
                bytes.len() as u64,
            ),
        };
        unpacked(&self.name, BufReader::new(input), Some(size))
    }

    /// Unpacked but not decoded, for a format that counts in bytes.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.raw()
            .and_then(read_all)
            .map_err(|error| error.in_file(&self.name))
    }

    /// Whole lines, many at a time.
    pub fn blocks(&self) -> Result<Blocks> {
        self.raw()
            .and_then(|raw| {
                Blocks::new(
                    &self.name,
                    raw,
                    self.encoding,
                    Cut::AtLineEnds,
                    &self.ledger,
                )
            })
            .map_err(|error| error.in_file(&self.name))
    }

    pub fn lines(&self) -> Result<Lines> {
        self.blocks().map(Lines::new)
    }

    pub fn text(&self) -> Result<String> {
        let (mut blocks, mut text) = (self.blocks()?, String::new());
        while let Some(block) = blocks.next_block()? {
            text.push_str(block);
            limits::WHOLE_TEXT
                .check(text.len())
                .map_err(|error| error.in_file(&self.name))?;
        }
        Ok(text)
    }

    /// The first few hundred lines, whole: enough to tell what the file is.
    pub fn head(&self) -> Result<&str> {
        if let Some(head) = self.head.get() {
            return Ok(head);
        }
        let mut blocks = self.blocks()?;
        let head = blocks
            .next_block()?
            .unwrap_or("")
            .split_inclusive('\n')
            .take(HEAD_LINES)
            .collect();
        Ok(self.head.get_or_init(|| head))
    }

    /// What divides the cells, if the file is a table.
    pub fn separator(&self) -> Result<Option<Separator>> {
        Ok(if self.is_workbook() {
            Some(Separator::TAB)
        } else {
            Separator::of(self.head()?)
        })
    }

    pub fn rows(&self, separator: Separator) -> Result<Rows> {
        Ok(Rows::new(self.lines()?, separator))
    }

    /// Up to `most` rows from the top, stopping quietly at a fault, which a full reading will report.
    pub fn first_rows(&self, separator: Separator, most: usize) -> Result<Vec<Row>> {
        let (mut rows, mut first) = (self.rows(separator)?, Vec::new());
        while first.len() < most
            && let Ok(Some(row)) = rows.next_row()
        {
            first.push(row.clone());
        }
        Ok(first)
    }
}

fn read_all(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    Capped {
        input,
        limit: &limits::FILE,
        so_far: 0,
    }
    .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn unpacked(name: &str, mut input: Input, size: Option<u64>) -> Result<Box<dyn Read>> {
    let is_packed = input.fill_buf()?.starts_with(&GZIP);
    let input = Metered {
        input,
        progress: Progress::new(name, size),
    };
    Ok(if is_packed {
        Box::new(Capped {
            input: MultiGzDecoder::new(BufReader::new(input)),
            limit: &limits::UNPACKED_GZIP,
            so_far: 0,
        })
    } else {
        Box::new(input)
    })
}

struct Metered<R> {
    input: R,
    progress: Progress,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.input
            .read(out)
            .inspect(|&length| self.progress.advance(length as u64))
    }
}

struct Capped<R> {
    input: R,
    limit: &'static Limit,
    so_far: usize,
}

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(out)?;
        self.so_far += length;
        self.limit.check(self.so_far).map_err(io::Error::other)?;
        Ok(length)
    }
}
