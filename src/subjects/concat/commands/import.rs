//! `import manifest`.

use std::path::PathBuf;

use crate::base::error::Result;
use crate::base::paths::full_path;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::subjects::concat::edit;
use crate::subjects::concat::formats::manifest;
use crate::subjects::concat::model::{NewText, TextChange};

pub struct ManifestImporter;

impl Importer for ManifestImporter {
    fn kind(&self) -> &'static str {
        "manifest"
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        manifest::likeness(source)
    }

    fn companions(&self, source: &Source) -> Vec<PathBuf> {
        manifest::companions(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        let name = import.name_for(source)?;
        let parts = manifest::read_parts(source, &import.options.reading.reading())?;
        let text = NewText {
            source: full_path(source.path()),
            parts: &parts,
        };
        let change = edit::store(import.tx, &name, &text, |taken| {
            import.may_replace("joined text", taken)
        })?;

        let mut imported = Imported {
            name,
            items: "parts",
            ..Imported::default()
        };
        match change {
            TextChange::Added => imported.added = parts.len(),
            TextChange::Updated => imported.changed = parts.len(),
            TextChange::Unchanged => imported.unchanged = parts.len(),
        }
        Ok(imported)
    }
}
