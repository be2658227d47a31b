//! `import text` and `import manifest`.

use super::{count, full_path};
use crate::clock;
use crate::commands::import::{Import, Imported, Importer};
use crate::concat::{self, manifest};
use crate::error::Result;
use crate::freq::export::{self, Exported};
use crate::freq::store::{self, Kept, Origin};
use crate::freq::{Accents, Counter, Tally, Unit, prose};
use crate::intake::{self, Likeness, Separator, Source};
use crate::names;

pub const TEXT: Importer = Importer {
    kind: "text",
    aliases: &["freq", "frequencies"],
    likeness: |source| {
        Ok(if export::separator(source)?.is_some() {
            Likeness::Certain
        } else {
            prose::likeness(source.head()?)
        })
    },
    companions: |_| Vec::new(),
    import: |import, source| match export::separator(source)? {
        Some(separator) => import_reports(import, source, separator),
        None => import_text(import, source),
    },
};

pub const MANIFEST: Importer = Importer {
    kind: "manifest",
    aliases: &[],
    likeness: manifest::likeness,
    companions: manifest::companions,
    import: import_manifest,
};

/// A file that has changed since it was counted gets a new version of its report.
fn import_text(import: &mut Import<'_>, source: &Source) -> Result<Imported> {
    let (name, path) = (import.name_for(source)?, source.path());
    let blocks = if path.is_file() {
        intake::stream(path, &import.args.reading.reading())?
    } else {
        source.blocks()?
    };
    let mut counter = Counter::new(Unit::Letters);
    let bytes = count::feed(&mut counter, path, blocks, &mut |_| Ok(()))?;
    let origin = Origin {
        source: full_path(path),
        bytes,
        counted_at: clock::stamp(),
    };
    let counts = counter.finish(Accents::Kept);
    if let Some(stored) = store::versions(import.tx, &name)?.pop()
        && (stored.origin.source != origin.source || import.args.replace)
        && !store::agrees(import.tx, &stored, &counts)?
    {
        import.may_replace("report", &stored.name)?;
        store::remove(import.tx, &name)?;
    }
    let letters = counts.of(Unit::Letters).map_or(0, Tally::total) as usize;
    let mut done = Imported {
        items: "letters",
        ..Imported::default()
    };
    match store::keep(import.tx, &name, &origin, &counts)? {
        Kept::New => done.added = letters,
        Kept::After(earlier) => {
            import.notices.note(format!(
                "{} has changed; its earlier report is {}",
                source.name(),
                earlier.versioned_name()
            ));
            done.changed = letters;
        }
        Kept::Extended | Kept::Unchanged => done.unchanged = letters,
    }
    Ok(Imported { name, ..done })
}

fn import_reports(
    import: &mut Import<'_>,
    source: &Source,
    separator: Separator,
) -> Result<Imported> {
    let mut done = Imported {
        items: "reports",
        ..Imported::default()
    };
    let mut met: Vec<String> = Vec::new();
    for Exported {
        name,
        origin,
        counts,
        ..
    } in export::read(source, separator)?
    {
        let name = import
            .args
            .name
            .as_deref()
            .map_or(Ok(name), |name| names::given("report", name))?;
        let stored = store::versions(import.tx, &name)?;
        let is_first_of_its_name = !met.contains(&name);
        if is_first_of_its_name {
            met.push(name.clone());
        }
        let agreeing = stored
            .iter()
            .map(|stored| store::agrees(import.tx, stored, &counts));
        if agreeing.collect::<Result<Vec<_>>>()?.contains(&true) {
            done.unchanged += 1;
            continue;
        }
        if is_first_of_its_name && !stored.is_empty() {
            import.may_replace("report", &name)?;
            store::remove(import.tx, &name)?;
        }
        store::keep(import.tx, &name, &origin, &counts)?;
        done.added += 1;
    }
    Ok(Imported {
        name: names::listed(&met, "and"),
        ..done
    })
}

fn import_manifest(import: &mut Import<'_>, source: &Source) -> Result<Imported> {
    let (name, path) = (import.name_for(source)?, full_path(source.path()));
    let parts = concat::read_parts(source, &import.args.reading.reading())?;
    let done = Imported {
        name: name.clone(),
        items: "parts",
        ..Imported::default()
    };
    let done = match concat::store::named(import.tx, &name)? {
        None => Imported {
            added: parts.len(),
            ..done
        },
        Some(stored) if concat::store::holds(import.tx, &stored, &parts)? => {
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
    concat::store::put(import.tx, &name, &path, &parts)?;
    Ok(done)
}
