//! `translate --gloss -o FILE.html`

use rusqlite::Connection;

use super::flags::{DictionaryFlags, direction};
use super::text::{PieceReceiver, walk_with_names, whole_text};
use crate::base::error::Result;
use crate::cli::Session;
use crate::files::Blocks;
use crate::subjects::dict::formats::print::Handout;
use crate::subjects::dict::lesson::count_known_words;
use crate::subjects::dict::lookup::DictionarySearch;
use crate::subjects::dict::starter;
use crate::subjects::dict::translate::Piece;

impl PieceReceiver for Handout {
    fn receive(&mut self, piece: Piece<'_>) {
        self.add(piece);
    }
}

pub fn write_handout(
    session: &mut Session,
    flags: &DictionaryFlags,
    title: &str,
    blocks: Blocks,
) -> Result<()> {
    let text = whole_text(blocks)?;
    if let Some(advice) = session.read(|db| better_way(db, flags, &text))? {
        session.warn(advice);
    }

    let mut handout = Handout::default();
    walk_with_names(session, flags, &text, &mut handout)?;
    let page = session.read(|db| {
        let languages = flags.search(db)?.languages();
        Ok(handout.into_html(title, languages, &credit(db, flags)?))
    })?;
    session.write_result(|out| Ok(out.write_all(page.as_bytes())?))
}

/// Nobody sees the page before it is opened, so this says if it will be mostly blanks.
fn better_way(db: &Connection, flags: &DictionaryFlags, text: &str) -> Result<Option<String>> {
    let known = count_known_words(db, &flags.search(db)?, text)?;
    let dictionaries = flags.dictionaries(db)?;
    let other_way = direction(flags.reverse).opposite();
    let other_side = DictionarySearch::new(db, &dictionaries, other_way)?;
    if count_known_words(db, &other_side, text)? > known {
        let remedy = if flags.reverse { "leave out" } else { "add" };
        return Ok(Some(format!(
            "more of this text is known the other way round: {remedy} --reverse"
        )));
    }

    let with_built_in = [dictionaries, vec![starter::dictionary()]].concat();
    let backed = DictionarySearch::new(db, &with_built_in, direction(flags.reverse))?;
    if flags.names.is_empty() && count_known_words(db, &backed, text)? > 2 * known {
        let in_use = flags.listed(db, "and")?;
        return Ok(Some(format!(
            "most of this text is not in {in_use}; --dict starter uses the built-in dictionary"
        )));
    }
    Ok(None)
}

fn credit(db: &Connection, flags: &DictionaryFlags) -> Result<String> {
    let mut credit = String::from("Glossed word for word by a program.");
    if flags
        .dictionaries(db)?
        .iter()
        .any(|each| each.has_built_in_words)
    {
        credit += &format!(" {}", starter::CREDIT);
    }
    Ok(credit)
}
