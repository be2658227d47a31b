//! Finding a lexicon, asking which words count in it, and changing it.

use rusqlite::Connection;

use super::built_in::classroom;
use super::graph::WordGraph;
use super::model::{Lexicon, LexiconBase, LexiconWords, Ruling};
use super::sql;
use super::tiles::TileSet;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::store::Tx;

const DEFAULT_LEXICON: &str = "classroom";
const BUILT_IN_LEXICONS: [(&str, LexiconBase); 2] = [
    (DEFAULT_LEXICON, LexiconBase::Classroom),
    ("enable", LexiconBase::Enable),
];

/// The built-in lexicons, then the imported ones.
pub fn all(db: &Connection) -> Result<Vec<Lexicon>> {
    let mut lexicons = Vec::new();
    for (name, base) in BUILT_IN_LEXICONS {
        lexicons.push(Lexicon {
            name: name.to_owned(),
            base,
            tile_set: TileSet::english(),
        });
    }
    lexicons.extend(sql::lexicons::imported(db)?);
    Ok(lexicons)
}

pub fn all_names(db: &Connection) -> Result<Vec<String>> {
    Ok(all(db)?.into_iter().map(|lexicon| lexicon.name).collect())
}

pub fn find(db: &Connection, name: &str) -> Result<Option<Lexicon>> {
    let key = names::key(name);
    Ok(all(db)?.into_iter().find(|lexicon| lexicon.key() == key))
}

/// The lexicon of that name, which must exist.
pub fn named(db: &Connection, name: &str) -> Result<Lexicon> {
    match find(db, name)? {
        Some(lexicon) => Ok(lexicon),
        None => Err(names::unknown("lexicon", name, all_names(db)?).hint("see `lexicon list`")),
    }
}

pub fn in_use(db: &Connection) -> Result<Lexicon> {
    let chosen = sql::lexicons::key_in_use(db)?;
    named(db, chosen.as_deref().unwrap_or(DEFAULT_LEXICON))
}

pub fn named_or_in_use(db: &Connection, name: Option<&str>) -> Result<Lexicon> {
    match name {
        Some(name) => named(db, name),
        None => in_use(db),
    }
}

/// The one in use if it has these tiles, and otherwise the first that has.
pub fn with_tiles(db: &Connection, tile_set: TileSet) -> Result<Lexicon> {
    let mut candidates = vec![in_use(db)?];
    candidates.extend(all(db)?);
    let found = candidates
        .into_iter()
        .find(|lexicon| lexicon.tile_set == tile_set);
    found.ok_or_else(|| {
        Error::new(format!("no lexicon here has {tile_set} tiles")).hint(format!(
            "import one: `import lexicon FILE --tiles {tile_set}`"
        ))
    })
}

/// Whether one lower-case word counts. This is much cheaper than making the [`graph`].
pub fn is_valid(db: &Connection, lexicon: &Lexicon, word: &str) -> Result<bool> {
    match sql::rulings::find(db, lexicon, word)? {
        Some(ruling) => Ok(ruling == Ruling::Allowed),
        None => is_in_base(db, lexicon.base, word),
    }
}

fn is_in_base(db: &Connection, base: LexiconBase, word: &str) -> Result<bool> {
    match base {
        LexiconBase::Classroom => Ok(classroom::contains(word)),
        LexiconBase::Enable => Ok(WordGraph::enable().contains(word)),
        LexiconBase::Imported(id) => sql::lexicons::has_word(db, id, word),
    }
}

/// Every word that counts, ready to be searched.
pub fn graph(db: &Connection, lexicon: &Lexicon) -> Result<WordGraph> {
    let mut graph = match lexicon.base {
        LexiconBase::Classroom => classroom::graph(),
        LexiconBase::Enable => WordGraph::enable(),
        LexiconBase::Imported(id) => {
            let words = sql::lexicons::bare_words(db, id)?;
            WordGraph::of(lexicon.tile_set, words.iter().map(String::as_str))
        }
    };
    for (word, ruling) in sql::rulings::all(db, lexicon)? {
        graph.apply(&word, ruling);
    }
    Ok(graph)
}

/// Every word that counts, with the lexicon's own definitions.
pub fn valid_words(db: &Connection, lexicon: &Lexicon) -> Result<LexiconWords> {
    let mut imported = imported_words(db, lexicon)?;
    let mut words = Vec::new();
    graph(db, lexicon)?.for_each_word(usize::MAX, |letters| {
        let word = lexicon.tile_set.spell(letters);
        let definition = imported.remove(&word).flatten();
        words.push((word, definition));
    });
    Ok(words.into_iter().collect())
}

/// The words as they were imported, before any ruling. A built-in lexicon has none.
pub fn imported_words(db: &Connection, lexicon: &Lexicon) -> Result<LexiconWords> {
    match lexicon.base {
        LexiconBase::Imported(id) => sql::lexicons::words(db, id),
        LexiconBase::Classroom | LexiconBase::Enable => Ok(LexiconWords::new()),
    }
}

/// The lexicon's own definition of a lower-case word.
pub fn definition(db: &Connection, lexicon: &Lexicon, word: &str) -> Result<Option<String>> {
    match lexicon.base {
        LexiconBase::Imported(id) => sql::lexicons::definition(db, id, word),
        LexiconBase::Classroom | LexiconBase::Enable => Ok(None),
    }
}

/// Allows or bans a word, and returns whether that changed anything. A ruling is kept only while it
/// differs from the lexicon's base.
pub fn rule(tx: &Tx, lexicon: &Lexicon, word: &str, ruling: Ruling) -> Result<bool> {
    let should_count = ruling == Ruling::Allowed;
    if is_valid(tx, lexicon, word)? == should_count {
        return Ok(false);
    }
    sql::rulings::delete(tx, lexicon, word)?;
    if is_in_base(tx, lexicon.base, word)? != should_count {
        sql::rulings::insert(tx, lexicon, word, ruling)?;
    }
    Ok(true)
}

/// Makes the lexicon of that name the one in use, and returns it.
pub fn choose(tx: &Tx, name: &str) -> Result<Lexicon> {
    let lexicon = named(tx, name)?;
    sql::lexicons::set_in_use(tx, &lexicon)?;
    Ok(lexicon)
}

/// Gives a lexicon these tiles and words, making it if it is new. Its rulings stand.
pub fn store(tx: &Tx, name: &str, tile_set: TileSet, words: &LexiconWords) -> Result<()> {
    let id = match find(tx, name)?.map(|lexicon| lexicon.base) {
        None => sql::lexicons::insert(tx, name)?,
        Some(LexiconBase::Imported(id)) => id,
        Some(LexiconBase::Classroom | LexiconBase::Enable) => {
            return Err(Error::new(format!("\"{name}\" is a built-in lexicon"))
                .hint("add --name to call yours something else"));
        }
    };
    sql::lexicons::set_tile_set(tx, id, tile_set)?;
    sql::lexicons::replace_words(tx, id, words)
}

/// Removes the lexicon of that name, and returns it.
pub fn remove(tx: &Tx, name: &str) -> Result<Lexicon> {
    let lexicon = named(tx, name)?;
    if lexicon.is_built_in() {
        let cause = format!("{} is built in, and cannot be removed", lexicon.name);
        return Err(Error::new(cause));
    }
    sql::lexicons::delete(tx, &lexicon)?;
    Ok(lexicon)
}
