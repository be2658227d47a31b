//! Reading a whole dictionary, whatever its layout.

use super::intake::Intake;
use super::options::{DictionaryLayout, ReadOptions};
use super::{
    anki, cedict, dictd, ding, kaikki, lines, list, literal, published, recognise, stardict, unread,
};
use crate::base::error::{Notices, Result};
use crate::files::Source;
use crate::subjects::dict::rules::collection::PairCollection;

pub fn read(
    source: &Source,
    options: &ReadOptions<'_>,
    notices: &mut Notices,
) -> Result<PairCollection> {
    read_pairs(source, options, notices).map_err(|error| error.in_file(source.name()))
}

fn read_pairs(
    source: &Source,
    options: &ReadOptions<'_>,
    notices: &mut Notices,
) -> Result<PairCollection> {
    let layout = choose_layout(source, options)?;
    let mut intake = Intake::new(source, notices, options.bad_lines.clone());
    if let Some(translations) = options.translations {
        lines::read_parallel(&mut intake, translations)?;
    } else {
        match layout {
            DictionaryLayout::List => list::read(&mut intake, options)?,
            DictionaryLayout::Alternating => lines::read_alternating(&mut intake)?,
            DictionaryLayout::Literal => literal::read(&mut intake)?,
            DictionaryLayout::Anki => anki::read(&mut intake, options)?,
            DictionaryLayout::AnkiPackage => anki::package::read(&mut intake, options)?,
            DictionaryLayout::Cedict => cedict::read(&mut intake)?,
            DictionaryLayout::Ding => ding::read(&mut intake)?,
            DictionaryLayout::Dictd => dictd::read(&mut intake, &options.reading)?,
            DictionaryLayout::Kaikki => kaikki::read(&mut intake)?,
            DictionaryLayout::StarDict => stardict::read(&mut intake)?,
        }
    }
    // A typed list's name is no proof of the order of its columns.
    if matches!(
        layout,
        DictionaryLayout::Ding | DictionaryLayout::Dictd | DictionaryLayout::StarDict
    ) {
        intake.collection.languages = published::languages_in(&recognise::default_name(source));
    }
    intake.finish(options.direction)
}

fn choose_layout(source: &Source, options: &ReadOptions<'_>) -> Result<DictionaryLayout> {
    if let Some(layout) = recognise::layout_by_name(source) {
        return Ok(layout);
    }
    if let Some(refusal) = unread::refusal(source)? {
        return Err(refusal);
    }
    let by_signature = recognise::layout_by_signature(source)?;
    if let Some(layout) = options.layout.or(by_signature) {
        return Ok(layout);
    }
    if options.between_sides.is_none() && literal::is_literal(source.head()?) {
        return Ok(DictionaryLayout::Literal);
    }
    Ok(DictionaryLayout::List)
}
