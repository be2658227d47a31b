//! Writing a file in one step: it is either whole or as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::base::error::{Error, Result};
use crate::base::interrupt::Shield;

/// Dropped without [`Draft::save`], it leaves nothing behind.
pub struct Draft {
    name: PathBuf,
    out: BufWriter<File>,
    /// The draft and the file that it will become. A device or a pipe is written directly.
    rename: Option<(TempPath, PathBuf)>,
    _shield: Shield,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Self::start(path).map_err(|error| error.in_file(path.display()))
    }

    fn start(path: &Path) -> Result<Self> {
        let shield = Shield::raise();
        let existing = fs::metadata(path).ok();
        let (file, rename) = match &existing {
            Some(found) if !found.is_file() => (File::options().write(true).open(path)?, None),
            Some(found) if found.permissions().readonly() => {
                return Err(Error::new("it is read-only"));
            }
            _ => {
                // Through any link, so that the link stays one.
                let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
                let mut builder = tempfile::Builder::new();
                #[cfg(unix)]
                builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
                let (file, draft) = builder
                    .prefix(".homeroom-")
                    .tempfile_in(target.parent().unwrap_or(&target))?
                    .into_parts();
                if let Some(found) = existing {
                    // Some disks have no permissions to keep.
                    let _ = file.set_permissions(found.permissions());
                }
                (file, Some((draft, target)))
            }
        };
        Ok(Self {
            name: path.to_owned(),
            out: BufWriter::with_capacity(64 * 1024, file),
            rename,
            _shield: shield,
        })
    }

    pub fn path(&self) -> &Path {
        &self.name
    }

    pub fn save(mut self) -> Result<()> {
        let mut finish = || -> io::Result<()> {
            self.out.flush()?;
            if let Some((draft, target)) = self.rename.take() {
                self.out.get_ref().sync_all()?;
                draft.persist(target)?;
            }
            Ok(())
        };
        finish().map_err(|error| Error::from(error).in_file(self.name.display()))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out
            .write(bytes)
            .map_err(|error| io::Error::other(Error::from(error).in_file(self.name.display())))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
