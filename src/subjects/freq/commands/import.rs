//! `import text`.

use super::count;
use crate::base::paths::full_path;
use crate::base::{clock, names};
use crate::cli::import::{Import, Imported, Importer};

use crate::base::error::Result;
use crate::files::{self, Likeness, Separator, Source};
use crate::subjects::freq::export::{self, Exported};
use crate::subjects::freq::sql::{self, Kept, Origin};
use crate::subjects::freq::{Accents, Counter, Tally, Unit, prose};

pub struct TextImporter;

impl Importer for TextImporter {
    fn kind(&self) -> &'static str {
        "text"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["freq", "frequencies"]
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        if export::separator(source)?.is_some() {
            return Ok(Likeness::Certain);
        }
        Ok(prose::likeness(source.head()?))
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        match export::separator(source)? {
            Some(separator) => import_reports(import, source, separator),
            None => import_text(import, source),
        }
    }
}

/// A file that has changed since it was counted gets a new version of its report.
fn import_text(import: &mut Import<'_>, source: &Source) -> Result<Imported> {
    let (name, path) = (import.name_for(source)?, source.path());
    let blocks = if path.is_file() {
        files::stream(path, &import.options.reading.reading(), import.ledger)?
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
    if let Some(stored) = sql::versions(import.tx, &name)?.pop()
        && (stored.origin.source != origin.source || import.options.replace)
        && !sql::agrees(import.tx, &stored, &counts)?
    {
        import.may_replace("report", &stored.name)?;
        sql::remove(import.tx, &name)?;
    }
    let letters = counts.of(Unit::Letters).map_or(0, Tally::total) as usize;
    let mut done = Imported {
        items: "letters",
        ..Imported::default()
    };
    match sql::keep(import.tx, &name, &origin, &counts)? {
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
            .options
            .name
            .as_deref()
            .map_or(Ok(name), |name| names::given("report", name))?;
        let stored = sql::versions(import.tx, &name)?;
        let is_first_of_its_name = !met.contains(&name);
        if is_first_of_its_name {
            met.push(name.clone());
        }
        let agreeing = stored
            .iter()
            .map(|stored| sql::agrees(import.tx, stored, &counts));
        if agreeing.collect::<Result<Vec<_>>>()?.contains(&true) {
            done.unchanged += 1;
            continue;
        }
        if is_first_of_its_name && !stored.is_empty() {
            import.may_replace("report", &name)?;
            sql::remove(import.tx, &name)?;
        }
        sql::keep(import.tx, &name, &origin, &counts)?;
        done.added += 1;
    }
    Ok(Imported {
        name: names::listed(&met, "and"),
        ..done
    })
}
