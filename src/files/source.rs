//! A file that has been opened for reading, in whatever container it came.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::blocks::{Blocks, Cut};
use super::input::{self, Input};
use super::ledger::{Concern, Ledger};
use super::lines::Lines;
use super::separator::Separator;
use super::table::{Row, Rows};
use super::workbook::{MergedCells, SheetText, Workbook};
use crate::base::error::{Error, Result};
use crate::base::{limits, paths};

const HEAD_LINES: usize = 500;

/// What the user has said about how to read a file.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    pub encoding: Option<&'static Encoding>,
    pub sheet: Option<String>,
}

/// A file that can be read any number of times. Its errors name it.
pub struct Source {
    path: PathBuf,
    name: String,
    /// The encoding that the user named.
    encoding: Option<&'static Encoding>,
    content: Content,
    /// Its sheet's name, if it is one of several that were opened together.
    sheet: Option<String>,
    head: OnceCell<String>,
    ledger: Ledger,
}

enum Content {
    OnDisk,
    /// A pipe can be read only once, so its bytes are kept.
    Held(Rc<[u8]>),
    /// One sheet of a workbook, as tab-separated UTF-8.
    Sheet(Rc<[u8]>, Vec<MergedCells>),
}

impl Source {
    pub fn open(path: &Path, reading: &Reading, ledger: &Ledger) -> Result<Self> {
        let name = paths::display_name(path);
        let content = open_within_limit(path, ledger)
            .and_then(|input| content_of(input, &name, reading, ledger))
            .map_err(|error| error.in_file(&name))?;
        Ok(Self::new(path, name, content, reading, ledger))
    }

    /// As [`Self::open`], but a workbook gives a source for each sheet that `--sheet` lists.
    pub fn open_each(path: &Path, reading: &Reading, ledger: &Ledger) -> Result<Vec<Self>> {
        let name = paths::display_name(path);
        Self::open_sheets(path, &name, reading, ledger).map_err(|error| error.in_file(&name))
    }

    fn open_sheets(
        path: &Path,
        name: &str,
        reading: &Reading,
        ledger: &Ledger,
    ) -> Result<Vec<Self>> {
        let mut input = open_within_limit(path, ledger)?;
        let (Some(typed), true) = (&reading.sheet, input.is_workbook()?) else {
            let content = content_of(input, name, reading, ledger)?;
            return Ok(vec![Self::new(path, name.into(), content, reading, ledger)]);
        };
        let sheets = Workbook::open(&input.into_bytes()?)?.sheets_fitting(typed)?;
        let are_several = sheets.len() > 1;
        let mut sources = Vec::new();
        for mut sheet in sheets {
            let sheet_name = are_several.then(|| sheet.name.clone());
            let name = match &sheet_name {
                Some(sheet_name) => format!("{name} [{sheet_name}]"),
                None => name.to_owned(),
            };
            sheet.give_warnings(&name, ledger);
            sources.push(Self {
                sheet: sheet_name,
                ..Self::new(path, name, sheet.into(), reading, ledger)
            });
        }
        Ok(sources)
    }

    fn new(
        path: &Path,
        name: String,
        content: Content,
        reading: &Reading,
        ledger: &Ledger,
    ) -> Self {
        let encoding = match content {
            Content::Sheet(..) => None,
            Content::OnDisk | Content::Held(_) => reading.encoding,
        };
        Self {
            path: path.to_owned(),
            name,
            encoding,
            content,
            sheet: None,
            head: OnceCell::new(),
            ledger: ledger.clone(),
        }
    }

    /// A file that is not on the disk.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::new(
            Path::new(name),
            name.to_owned(),
            Content::Held(bytes.as_ref().into()),
            &Reading::default(),
            &Ledger::unguarded(),
        )
    }

    /// Opens a file that belongs with this one, under the same ledger.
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

    /// The default name of what it holds: the file's name without its folder or extension, or the
    /// sheet's if it is one of several.
    pub fn stem(&self) -> String {
        match &self.sheet {
            Some(sheet) => sheet.clone(),
            None => paths::stem(Path::new(&self.name)),
        }
    }

    /// The sheet's name, if it is one of several.
    pub fn sheet(&self) -> Option<&str> {
        self.sheet.as_deref()
    }

    /// In lower case, and empty if there is none.
    pub fn extension(&self) -> String {
        paths::extension(&self.path)
    }

    pub fn is_workbook(&self) -> bool {
        matches!(self.content, Content::Sheet(..))
    }

    pub(super) fn merged_cells(&self) -> &[MergedCells] {
        match &self.content {
            Content::Sheet(_, merged) => merged,
            Content::OnDisk | Content::Held(_) => &[],
        }
    }

    /// For a format whose own default is Latin-1, so that reading it so draws no warning.
    pub fn expect_latin_1(&self) {
        let expected = Concern::GuessedEncoding(WINDOWS_1252);
        self.ledger.excuse(&self.name, expected);
    }

    /// An error about one of this file's lines.
    pub fn fault(&self, line: usize, cause: impl Into<String>) -> Error {
        Error::new(cause).in_file(&self.name).at_line(line)
    }

    /// Unpacked but not decoded, for a format that counts in bytes.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let reader = self.naming_errors(self.reader())?;
        self.naming_errors(input::read_all(reader))
    }

    /// Whole lines, many at a time.
    pub fn blocks(&self) -> Result<Blocks> {
        let reader = self.naming_errors(self.reader())?;
        let blocks = Blocks::new(
            &self.name,
            reader,
            self.encoding,
            Cut::AtLineEnds,
            &self.ledger,
        );
        self.naming_errors(blocks)
    }

    pub fn lines(&self) -> Result<Lines> {
        self.blocks().map(Lines::new)
    }

    pub fn text(&self) -> Result<String> {
        let mut blocks = self.blocks()?;
        let mut text = String::new();
        while let Some(block) = blocks.next_block()? {
            text.push_str(block);
            self.naming_errors(limits::WHOLE_TEXT.check(text.len()))?;
        }
        Ok(text)
    }

    /// The first few hundred lines, whole: enough to tell what the file is.
    pub fn head(&self) -> Result<&str> {
        if let Some(head) = self.head.get() {
            return Ok(head);
        }
        let mut blocks = self.blocks()?;
        let first_block = blocks.next_block()?.unwrap_or_default();
        let head = first_block.split_inclusive('\n').take(HEAD_LINES).collect();
        Ok(self.head.get_or_init(|| head))
    }

    /// What divides the cells, if the file is a table.
    pub fn separator(&self) -> Result<Option<Separator>> {
        if self.is_workbook() {
            return Ok(Some(Separator::TAB));
        }
        Ok(Separator::of(self.head()?))
    }

    pub fn rows(&self, separator: Separator) -> Result<Rows> {
        Ok(Rows::new(self.lines()?, separator))
    }

    /// Up to `most` rows from the top. It stops quietly at a fault, which a full reading reports.
    pub fn first_rows(&self, separator: Separator, most: usize) -> Result<Vec<Row>> {
        let mut rows = self.rows(separator)?;
        let mut first = Vec::new();
        while first.len() < most
            && let Ok(Some(row)) = rows.next_row()
        {
            first.push(row.clone());
        }
        Ok(first)
    }

    /// The unpacked bytes, from the start.
    fn reader(&self) -> Result<Box<dyn Read>> {
        let input = match &self.content {
            Content::OnDisk => {
                let file = File::open(&self.path)?;
                let size = file.metadata()?.len();
                Input::new(file, Some(size))
            }
            Content::Held(bytes) | Content::Sheet(bytes, _) => {
                Input::new(Cursor::new(Rc::clone(bytes)), Some(bytes.len() as u64))
            }
        };
        input.unpacked(&self.name)
    }

    /// Puts this file's name on an error.
    fn naming_errors<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.in_file(&self.name))
    }
}

impl From<SheetText> for Content {
    fn from(sheet: SheetText) -> Self {
        Self::Sheet(sheet.text.into_bytes().into(), sheet.merged)
    }
}

fn open_within_limit(path: &Path, ledger: &Ledger) -> Result<Input> {
    let input = Input::open(path, ledger)?;
    if let Some(size) = input.size {
        limits::FILE.check(usize::try_from(size).unwrap_or(usize::MAX))?;
    }
    Ok(input)
}

fn content_of(mut input: Input, name: &str, reading: &Reading, ledger: &Ledger) -> Result<Content> {
    if input.is_workbook()? {
        return Ok(one_sheet(input, name, reading, ledger)?.into());
    }
    if input.size.is_some() {
        return Ok(Content::OnDisk);
    }
    Ok(Content::Held(input.into_bytes()?.into()))
}

/// Reads prose once through, with no limit on its size. A very long line is cut between words.
pub fn stream(path: &Path, reading: &Reading, ledger: &Ledger) -> Result<Blocks> {
    let name = paths::display_name(path);
    open_stream(path, &name, reading, ledger).map_err(|error| error.in_file(&name))
}

fn open_stream(path: &Path, name: &str, reading: &Reading, ledger: &Ledger) -> Result<Blocks> {
    let mut input = Input::open(path, ledger)?;
    if input.is_workbook()? {
        let text = one_sheet(input, name, reading, ledger)?.text;
        let reader = Box::new(Cursor::new(text));
        return Blocks::new(name, reader, None, Cut::BetweenWords, ledger);
    }
    let reader = input.unpacked(name)?;
    Blocks::new(name, reader, reading.encoding, Cut::BetweenWords, ledger)
}

fn one_sheet(input: Input, name: &str, reading: &Reading, ledger: &Ledger) -> Result<SheetText> {
    let bytes = input.into_bytes()?;
    let mut sheet = Workbook::open(&bytes)?.one_sheet(reading.sheet.as_deref())?;
    sheet.give_warnings(name, ledger);
    Ok(sheet)
}
