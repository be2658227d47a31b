//! Writing a file in one step, so that it is either whole or as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::file_type::{self, LONGEST_SIGNATURE};
use crate::base::error::{Error, Result};
use crate::base::interrupt::Shield;
use crate::base::paths;

const BUFFER_BYTES: usize = 64 * 1024;
const UTF_8_MARK: &[u8] = "\u{feff}".as_bytes();
const MARKS: [&[u8]; 2] = [UTF_8_MARK, b"\xff\xfe"];

/// A file being written. Dropped without [`Draft::save`], it leaves nothing behind.
pub struct Draft {
    /// As the user gave it.
    path: PathBuf,
    out: BufWriter<File>,
    /// None for a device or a pipe, which is written directly.
    rename: Option<PendingRename>,
    /// The first few bytes that were written.
    start: Vec<u8>,
    is_ascii: bool,
    _shield: Shield,
}

/// A temporary file, and the file that it is to become.
struct PendingRename {
    from: TempPath,
    to: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        let shield = Shield::raise();
        let (file, rename) = open(path).map_err(|error| error.in_file(path.display()))?;
        Ok(Self {
            path: path.to_owned(),
            out: BufWriter::with_capacity(BUFFER_BYTES, file),
            rename,
            start: Vec::new(),
            is_ascii: true,
            _shield: shield,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses text under a name such as `.png`.
    pub fn refuse_wrong_content(&self) -> Result<()> {
        file_type::refuse_wrong_content(&self.path, &self.start)
    }

    /// Begins text that has accents with the mark without which Excel takes it for Windows-1252.
    pub fn marked_for_excel(mut self) -> Result<Self> {
        let is_marked = MARKS.iter().any(|mark| self.start.starts_with(mark));
        let Some(rename) = &self.rename else {
            return Ok(self);
        };
        if self.is_ascii || is_marked {
            return Ok(self);
        }
        self.out.flush()?;
        let (file, temporary) = temporary_file_beside(&rename.to)?;
        let mut marked = BufWriter::new(file);
        marked.write_all(UTF_8_MARK)?;
        io::copy(&mut File::open(&rename.from)?, &mut marked)?;

        self.out = marked;
        self.rename = Some(PendingRename {
            from: temporary,
            to: rename.to.clone(),
        });
        Ok(self)
    }

    pub fn save(mut self) -> Result<()> {
        self.finish().map_err(|error| self.naming_the_file(error))
    }

    fn finish(&mut self) -> io::Result<()> {
        self.out.flush()?;
        if let Some(rename) = self.rename.take() {
            self.out.get_ref().sync_all()?;
            rename.from.persist(rename.to)?;
        }
        Ok(())
    }

    fn naming_the_file(&self, error: io::Error) -> Error {
        Error::from(error).in_file(self.path.display())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes);
        let count = written.map_err(|error| io::Error::other(self.naming_the_file(error)))?;
        let wanted = LONGEST_SIGNATURE - self.start.len();
        self.start.extend_from_slice(&bytes[..count.min(wanted)]);
        self.is_ascii &= bytes[..count].is_ascii();
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Opens the file to write to: a temporary one beside `path`, unless that is a device or a pipe.
fn open(path: &Path) -> Result<(File, Option<PendingRename>)> {
    if paths::is_open_stream(path) {
        return Ok((open_stream(path)?, None));
    }
    let existing = fs::metadata(path).ok();
    if let Some(existing) = &existing {
        if !existing.is_file() {
            return Ok((File::options().write(true).open(path)?, None));
        }
        if existing.permissions().readonly() {
            return Err(Error::new("it is read-only"));
        }
        // A file that Excel holds cannot be replaced, and only opening it tells why.
        if cfg!(windows) {
            File::options().write(true).open(path)?;
        }
    }

    // Where the path is a link, replace the file that it points to and leave the link.
    let target = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let (file, temporary) = temporary_file_beside(&target)?;
    if let Some(existing) = existing {
        // This fails on disks that have no permissions, where there are none to keep.
        let _ = file.set_permissions(existing.permissions());
    }
    let rename = PendingRename {
        from: temporary,
        to: target,
    };
    Ok((file, Some(rename)))
}

/// Writes on from where the stream is, even if the shell has pointed it at a file.
fn open_stream(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;

        // Linux gives a stream that is opened again a position of its own.
        if paths::is_same_file(path, Path::new("/dev/stdout")) {
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        }
        if paths::is_same_file(path, Path::new("/dev/stderr")) {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(path)
}

fn temporary_file_beside(target: &Path) -> io::Result<(File, TempPath)> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".homeroom-");
    // The permissions of any new file, where a temporary one would be private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = target.parent().unwrap_or(target);
    Ok(builder.tempfile_in(folder)?.into_parts())
}
