//! `import text`: a text to count, or a table that `export freq` wrote.

use crate::base::error::Result;
use crate::base::names;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::{Likeness, Separator, Source};
use crate::subjects::freq::import::{EarlierVersions, store_exported, store_text};
use crate::subjects::freq::model::{ReportChange, Tally, Unit};
use crate::subjects::freq::rules::prose;
use crate::subjects::freq::{count, formats};

pub struct TextImporter;

impl Importer for TextImporter {
    fn kind(&self) -> &'static str {
        "text"
    }

    fn aliases(&self) -> &'static [&'static str] {
        &["freq", "frequencies"]
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        if formats::export_separator(source)?.is_some() {
            return Ok(Likeness::Certain);
        }
        Ok(prose::likeness(source.head()?))
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        match formats::export_separator(source)? {
            Some(separator) => import_export(import, source, separator),
            None => import_text(import, source),
        }
    }
}

fn import_text(import: &mut Import<'_>, source: &Source) -> Result<Imported> {
    let name = import.name_for(source)?;
    let reading = import.options.reading.reading();
    let text = count::count_source(source, &reading, import.ledger)?;
    let earlier_versions = if import.options.replace {
        EarlierVersions::Replaced
    } else {
        EarlierVersions::Kept
    };
    let change = store_text(import.tx, &name, &text, earlier_versions, |taken| {
        import.may_replace("report", taken)
    })?;

    let letters = text.counts.of(Unit::Letters).map_or(0, Tally::total) as usize;
    let mut imported = Imported {
        name,
        items: "letters",
        ..Imported::default()
    };
    match change {
        ReportChange::Added => imported.added = letters,
        ReportChange::NewVersion { earlier } => {
            imported.changed = letters;
            let file = source.name();
            let earlier = earlier.versioned_name();
            let note = format!("{file} has changed; its earlier report is {earlier}");
            import.notices.note(note);
        }
        ReportChange::Extended | ReportChange::Unchanged => imported.unchanged = letters,
    }
    Ok(imported)
}

fn import_export(import: &Import<'_>, source: &Source, separator: Separator) -> Result<Imported> {
    let mut reports = formats::read_export(source, separator)?;
    if let Some(name) = &import.options.name {
        for report in &mut reports {
            report.name = names::given("report", name)?;
        }
    }
    let stored = store_exported(import.tx, &reports, |taken| {
        import.may_replace("report", taken)
    })?;
    Ok(Imported {
        name: names::listed(&stored.names, "and"),
        items: "reports",
        added: stored.added,
        changed: 0,
        unchanged: stored.unchanged,
    })
}
