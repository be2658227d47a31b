//! Importing and exporting shapes.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::names::{self, listed};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::cli::import::ImportOptions;
use crate::cli::import::{Import, Imported, Importer, import_for_dialog};
use crate::files::Likeness;
use crate::files::Source;
use crate::subjects::shapes::logo::Origin;
use crate::subjects::shapes::{self, Entry, PROGRAM, sql};

pub struct ShapesImporter;

impl Importer for ShapesImporter {
    fn kind(&self) -> &'static str {
        "shapes"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["logo", "turtle"]
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        Ok(shapes::likeness(source.head()?, &source.extension()))
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        store(import, source, Edits::NeedReplace)
    }
}

/// For the file that the turtle is started on.
struct DialogImporter;

impl Importer for DialogImporter {
    fn kind(&self) -> &'static str {
        "shapes"
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        ShapesImporter.likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        store(import, source, Edits::AreTaken)
    }
}

/// What becomes of a shape that has changed in the very file that it came from.
#[derive(Clone, Copy, PartialEq)]
enum Edits {
    NeedReplace,
    AreTaken,
}

/// Stops reading as soon as the file is too long.
pub fn text_of(source: &Source) -> Result<String> {
    let (mut blocks, mut text) = (source.blocks()?, String::new());
    while let Some(block) = blocks.next_block()? {
        text += block;
        PROGRAM
            .check(text.len())
            .map_err(|error| error.in_file(source.name()))?;
    }
    Ok(text)
}

fn store(import: &mut Import<'_>, source: &Source, edits: Edits) -> Result<Imported> {
    let (name, library) = (import.name_for(source)?, sql::library(import.tx)?);
    let (text, extension) = (text_of(source)?, source.extension());
    let entry = Entry {
        origin: Origin::Named(source.name().into()),
        text: &text,
        extension: &extension,
        name: &name,
    };
    let mut found = shapes::read(&entry, &library, &mut import.notices)?;
    if let (Some(_), [only]) = (&import.options.name, &mut found[..]) {
        *only = only.renamed(&name)?;
    } else if import.options.name.is_some()
        && found.iter().all(|shape| shape.key() != names::key(&name))
    {
        import.notices.warn(format!(
            "{}: --name was not used, as each shape here has a name of its own",
            source.name()
        ));
    }

    let file = source
        .path()
        .canonicalize()
        .unwrap_or_else(|_| source.path().into())
        .display()
        .to_string();
    let mut done = Imported {
        name,
        items: "shapes",
        ..Imported::default()
    };
    let mut taken = Vec::new();
    for shape in &found {
        crate::base::interrupt::check()?;
        match library.get_own(&shape.name) {
            None => done.added += 1,
            Some(old) if old.source == shape.source => {
                done.unchanged += 1;
                continue;
            }
            Some(old)
                if import.options.replace
                    || (edits == Edits::AreTaken && sql::is_from(import.tx, old, &file)?) =>
            {
                done.changed += 1;
            }
            Some(old) => taken.push(format!("\"{}\"", old.name)),
        }
        sql::save(import.tx, shape, Some(&file))?;
    }
    match (&taken[..], found.len()) {
        ([], _) => Ok(done),
        (_, 1) => import.may_replace("shape", &found[0].name).map(|()| done),
        _ => {
            let what = if taken.len() == 1 {
                "is already a different shape"
            } else {
                "are already different shapes"
            };
            let error = Error::new(format!("there {what} named {}", listed(&taken, "and")));
            Err(error
                .hint("add --replace to take the file's, or give them other names in the file"))
        }
    }
}

/// Imports the file that `turtle` was given. If it is the name of a shape instead, that is returned.
pub fn open_for_dialog(
    session: &mut Session,
    start: String,
    replace: bool,
    reading: ReadingFlags,
) -> Result<Option<String>> {
    let path = Path::new(&start);
    if !path.exists() && session.read(sql::library)?.get(&start).is_some() {
        return Ok(Some(start));
    }
    // A file that was imported earlier may be gone, or be the demo's, and its shapes are still here.
    let is_it = |file: &String| {
        [Path::new(file).file_name(), Path::new(file).file_stem()].contains(&Some(path.as_os_str()))
    };
    if !path.exists()
        && session
            .read(sql::all)?
            .iter()
            .filter_map(|stored| stored.file.as_ref())
            .any(is_it)
    {
        return Ok(None);
    }
    let options = ImportOptions {
        replace,
        reading,
        ..ImportOptions::default()
    };
    import_for_dialog(session, &DialogImporter, path, &options).map(|_| None)
}

pub fn export(session: &mut Session, name: Option<&str>) -> Result<()> {
    let library = session.read(sql::library)?;
    let chosen = match name {
        Some(name) => library.with_its_parts(library.named(name)?),
        None => library.own().iter().collect(),
    };
    if chosen.is_empty() {
        return Err(Error::new("you have no shapes to export")
            .hint("name one from `shape list --builtin`, or add one with `shape define`"));
    }
    let extension = session.output_extension().unwrap_or_default();
    if ["svg", "png"].contains(&&*extension) {
        return Err(Error::new("an export is text, not a picture").hint(format!(
            "`shape draw {} -o FILE.{extension}`",
            name.unwrap_or("NAME")
        )));
    }
    let text = shapes::write(&chosen, &extension)?;
    session.write_result(|out| Ok(out.write_all(text.as_bytes())?))
}
