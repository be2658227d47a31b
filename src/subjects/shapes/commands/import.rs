//! `import shapes`, and the file that `turtle` is started on.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::names::{self, listed};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::cli::import::{Import, ImportOptions, Imported, Importer, import_for_dialog};
use crate::files::{Likeness, Source};
use crate::subjects::shapes::formats::{self, ShapeText};
use crate::subjects::shapes::import::{MayReplace, store, was_imported};
use crate::subjects::shapes::model::Shape;
use crate::subjects::shapes::rules::logo::Origin;
use crate::subjects::shapes::sql;

pub struct ShapesImporter;

impl Importer for ShapesImporter {
    fn kind(&self) -> &'static str {
        "shapes"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["logo", "turtle"]
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        Ok(formats::likeness(source.head()?, &source.extension()))
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        import_file(import, source, MayReplace::Nothing)
    }
}

/// For the file that the turtle is started on, whose edits are taken without `--replace`.
struct TurtleImporter;

impl Importer for TurtleImporter {
    fn kind(&self) -> &'static str {
        ShapesImporter.kind()
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        ShapesImporter.likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        import_file(import, source, MayReplace::FromThisFile)
    }
}

fn import_file(
    import: &mut Import<'_>,
    source: &Source,
    mut may_replace: MayReplace,
) -> Result<Imported> {
    let name = import.name_for(source)?;
    let library = sql::library(import.tx)?;
    let input = ShapeText {
        origin: Origin::Named(source.name().into()),
        text: &formats::text_of(source)?,
        extension: &source.extension(),
        name: &name,
    };
    let mut shapes = formats::read(&input, &library, &mut import.notices)?;

    if import.options.name.is_some() {
        if let [only] = shapes.as_mut_slice() {
            *only = only.renamed(&name)?;
        } else if !shapes.iter().any(|shape| shape.key() == names::key(&name)) {
            import.notices.warn(format!(
                "{}: --name was not used, as each shape here has a name of its own",
                source.name()
            ));
        }
    }
    if import.options.replace {
        may_replace = MayReplace::Anything;
    }

    let stored = store(import.tx, &library, &shapes, source.path(), may_replace)?;
    refuse_clashes(import, &shapes, &stored.clashes)?;
    Ok(Imported {
        name,
        items: "shapes",
        added: stored.added,
        changed: stored.changed,
        unchanged: stored.unchanged,
    })
}

fn refuse_clashes(import: &Import<'_>, shapes: &[Shape], clashes: &[String]) -> Result<()> {
    if clashes.is_empty() {
        return Ok(());
    }
    // `--name` is a way out only for a file of one shape.
    if let [only] = shapes {
        return import.may_replace("shape", &only.name);
    }
    let quoted: Vec<String> = clashes.iter().map(|name| format!("\"{name}\"")).collect();
    let names = listed(&quoted, "and");
    let cause = if clashes.len() == 1 {
        format!("there is already a different shape named {names}")
    } else {
        format!("there are already different shapes named {names}")
    };
    Err(Error::new(cause)
        .hint("add --replace to take the file's, or give them other names in the file"))
}

/// Imports the file that `turtle` was given. If it was given a shape instead, returns that name.
pub fn open_for_dialog(
    session: &mut Session,
    start: String,
    replace: bool,
    reading: ReadingFlags,
) -> Result<Option<String>> {
    let path = Path::new(&start);
    if !path.exists() {
        if session.read(sql::library)?.get(&start).is_some() {
            return Ok(Some(start));
        }
        // The file may be gone, or be the demo's, while its shapes are still here.
        if session.read(|db| was_imported(db, &start))? {
            return Ok(None);
        }
    }
    let options = ImportOptions {
        replace,
        reading,
        ..ImportOptions::default()
    };
    import_for_dialog(session, &TurtleImporter, path, &options)?;
    Ok(None)
}
