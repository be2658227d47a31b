//! Counting files, folders and standard input as one text.

use std::path::{Path, PathBuf};

use super::model::{Accents, CountedText, TextOrigin, Unit};
use super::rules::counter::TextCounter;
use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::paths::{full_path, is_same_file};
use crate::base::{clock, names};
use crate::files::{self, Blocks, Ledger, Reading, Source, folder};

const STANDARD_INPUT: &str = "-";
/// A report of more files than this is named after the first alone.
const MOST_FILES_IN_A_NAME: usize = 3;

/// Is given the text as it is read.
pub type Echo<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

pub fn no_echo(_text: &str) -> Result<()> {
    Ok(())
}

pub struct CountRequest<'a> {
    pub paths: &'a [PathBuf],
    pub unit: Unit,
    pub accents: Accents,
    pub reading: &'a Reading,
    pub ledger: &'a Ledger,
    /// The file that the result is going to, which is left out of a folder.
    pub output: Option<&'a Path>,
}

pub fn count_files(
    request: &CountRequest<'_>,
    echo: Echo<'_>,
    notices: &mut Notices,
) -> Result<CountedText> {
    let mut count = RunningCount::new(request.unit, echo);
    for path in request.paths {
        if path.is_dir() {
            add_folder(&mut count, path, request, notices)?;
        } else {
            let blocks = files::stream(path, request.reading, request.ledger)?;
            count.add_file(path, blocks)?;
        }
    }

    let sources: Vec<String> = request.paths.iter().map(|path| full_path(path)).collect();
    Ok(count.finish(sources.join("\n"), request.accents))
}

/// Counts a file that `import` has opened, as `freq count` would with no flags.
pub fn count_source(source: &Source, reading: &Reading, ledger: &Ledger) -> Result<CountedText> {
    let path = source.path();
    // Only a stream takes lines of any length, but a pipe cannot be opened again.
    let blocks = if path.is_file() {
        files::stream(path, reading, ledger)?
    } else {
        source.blocks()?
    };
    let mut echo = no_echo;
    let mut count = RunningCount::new(Unit::Letters, &mut echo);
    count.add_file(path, blocks)?;
    Ok(count.finish(full_path(path), Accents::Kept))
}

fn add_folder(
    count: &mut RunningCount<'_>,
    folder: &Path,
    request: &CountRequest<'_>,
    notices: &mut Notices,
) -> Result<()> {
    let mut files = folder::files_in(folder)?;
    if let Some(output) = request.output {
        files.retain(|file| !is_same_file(file, output));
    }

    let mut passed_over = Vec::new();
    for file in &files {
        match files::stream(file, request.reading, request.ledger) {
            Ok(blocks) => count.add_file(file, blocks)?,
            Err(error) if holds_no_text_to_count(&error) => {
                request.ledger.forget(file);
                let name = file.strip_prefix(folder).unwrap_or(file);
                passed_over.push(name.display().to_string());
            }
            // A text that cannot be opened would leave a hole in the count.
            Err(error) => return Err(error),
        }
    }

    if passed_over.len() == files.len() {
        return Err(Error::new("there is no text in this folder").in_file(folder.display()));
    }
    if !passed_over.is_empty() {
        let passed_over = names::listed(&passed_over, "and");
        notices.note(format!("passed over {passed_over}"));
    }
    Ok(())
}

fn holds_no_text_to_count(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotText | ErrorKind::OtherFormat | ErrorKind::NoSuchSheet | ErrorKind::OwnFile
    )
}

struct RunningCount<'a> {
    counter: TextCounter,
    bytes: u64,
    echo: Echo<'a>,
}

impl<'a> RunningCount<'a> {
    fn new(unit: Unit, echo: Echo<'a>) -> Self {
        Self {
            counter: TextCounter::new(unit),
            bytes: 0,
            echo,
        }
    }

    fn add_file(&mut self, path: &Path, mut blocks: Blocks) -> Result<()> {
        let mut bytes_read = 0;
        let mut lacks_line_end = false;
        while let Some(block) = blocks.next_block()? {
            self.counter.feed(block);
            (self.echo)(block)?;
            bytes_read += block.len() as u64;
            lacks_line_end = !block.ends_with('\n');
        }

        // The last word of one file must not run into the first of the next.
        self.counter.feed("\n");
        if lacks_line_end {
            (self.echo)("\n")?;
        }
        self.bytes += size_on_disk(path).unwrap_or(bytes_read);
        Ok(())
    }

    fn finish(self, source: String, accents: Accents) -> CountedText {
        let origin = TextOrigin {
            source,
            bytes: self.bytes,
            counted_at: clock::stamp(),
        };
        let counts = self.counter.finish(accents);
        CountedText { origin, counts }
    }
}

/// A pipe has none.
fn size_on_disk(path: &Path) -> Option<u64> {
    if path == Path::new(STANDARD_INPUT) {
        return None;
    }
    match path.metadata() {
        Ok(metadata) if metadata.is_file() => Some(metadata.len()),
        _ => None,
    }
}

/// What a count of these files or folders is called, unless the user names it.
pub fn default_name(paths: &[PathBuf]) -> String {
    if paths.len() > MOST_FILES_IN_A_NAME {
        return format!("{} and {} more", name_of(&paths[0]), paths.len() - 1);
    }
    let names: Vec<String> = paths.iter().map(|path| name_of(path)).collect();
    names::listed(&names, "and")
}

fn name_of(path: &Path) -> String {
    if let Ok(folder) = path.canonicalize()
        && folder.is_dir()
    {
        let name = folder.file_name().unwrap_or(folder.as_os_str());
        return name.to_string_lossy().into_owned();
    }
    if path == Path::new(STANDARD_INPUT) {
        return full_path(path);
    }
    // The name that `import` would give the file.
    Source::from_bytes(&path.to_string_lossy(), "").stem()
}
