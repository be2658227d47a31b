//! `import manifest`.

use crate::base::error::Result;
use crate::base::paths::full_path;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Source};
use crate::subjects::concat::{self, manifest};

pub struct ManifestImporter;

impl Importer for ManifestImporter {
    fn kind(&self) -> &'static str {
        "manifest"
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        manifest::likeness(source)
    }

    fn companions(&self, source: &Source) -> Vec<std::path::PathBuf> {
        manifest::companions(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        import_manifest(import, source)
    }
}

fn import_manifest(import: &mut Import<'_>, source: &Source) -> Result<Imported> {
    let (name, path) = (import.name_for(source)?, full_path(source.path()));
    let parts = concat::read_parts(source, &import.options.reading.reading())?;
    let done = Imported {
        name: name.clone(),
        items: "parts",
        ..Imported::default()
    };
    let done = match concat::sql::named(import.tx, &name)? {
        None => Imported {
            added: parts.len(),
            ..done
        },
        Some(stored) if concat::sql::holds(import.tx, &stored, &parts)? => {
            return Ok(Imported {
                unchanged: parts.len(),
                ..done
            });
        }
        Some(stored) => {
            if stored.source != path {
                import.may_replace("joined text", &stored.name)?;
            }
            Imported {
                changed: parts.len(),
                ..done
            }
        }
    };
    concat::sql::put(import.tx, &name, &path, &parts)?;
    Ok(done)
}
