//! Writing a file in one step, so that it is either whole or as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::base::error::{Error, Result};
use crate::base::interrupt::Shield;

const BUFFER_BYTES: usize = 64 * 1024;

/// A file being written. Dropped without [`Draft::save`], it leaves nothing behind.
pub struct Draft {
    /// As the user gave it.
    path: PathBuf,
    out: BufWriter<File>,
    /// None for a device or a pipe, which is written directly.
    rename: Option<PendingRename>,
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
            _shield: shield,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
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
        written.map_err(|error| io::Error::other(self.naming_the_file(error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Opens the file to write to: a temporary one beside `path`, unless that is a device or a pipe.
fn open(path: &Path) -> Result<(File, Option<PendingRename>)> {
    let existing = fs::metadata(path).ok();
    if let Some(existing) = &existing {
        if !existing.is_file() {
            return Ok((File::options().write(true).open(path)?, None));
        }
        if existing.permissions().readonly() {
            return Err(Error::new("it is read-only"));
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

fn temporary_file_beside(target: &Path) -> io::Result<(File, TempPath)> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".homeroom-");
    // The permissions of any new file, where a temporary one would be private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = target.parent().unwrap_or(target);
    Ok(builder.tempfile_in(folder)?.into_parts())
}
