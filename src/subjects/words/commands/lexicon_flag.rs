//! `--lexicon` and `--tiles`, which the word commands and the games share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::lexicons;
use crate::subjects::words::model::Lexicon;
use crate::subjects::words::tiles::TileSet;

#[derive(Debug, Clone, Default, clap::Args)]
pub struct LexiconFlag {
    /// classroom, enable or an imported lexicon (default: the one in use)
    #[arg(long, value_name = "LEXICON")]
    lexicon: Option<String>,
}

impl LexiconFlag {
    pub fn name(&self) -> Option<&str> {
        self.lexicon.as_deref()
    }

    /// The lexicon that the flag names, or else the one in use, with its words.
    pub fn graph(&self, session: &mut Session) -> Result<(Lexicon, WordGraph)> {
        load(session, self.name())
    }

    /// The same, but without the flag it is the lexicon that a game names, if we have that one.
    /// If the game's tiles are known, the lexicon must have them.
    pub fn graph_for(
        &self,
        session: &mut Session,
        named_by_game: Option<&str>,
        tile_set: Option<TileSet>,
    ) -> Result<(Lexicon, WordGraph)> {
        let lexicon = match self.name() {
            Some(name) => session.read(|db| lexicons::named(db, name))?,
            None => named_or_nearest(session, named_by_game, tile_set)?,
        };
        if let Some(wanted) = tile_set
            && wanted != lexicon.tile_set
        {
            return Err(Error::new(format!(
                "the game has {wanted} tiles, and the lexicon {} has {} ones",
                lexicon.name, lexicon.tile_set
            )));
        }
        load(session, Some(&lexicon.name))
    }
}

/// Lets clap list, complete and check the names of the tile sets.
pub fn tile_set_parser() -> impl TypedValueParser<Value = TileSet> {
    PossibleValuesParser::new(TileSet::all().map(TileSet::name)).try_map(|name| name.parse())
}

fn load(session: &mut Session, name: Option<&str>) -> Result<(Lexicon, WordGraph)> {
    session.read(|db| {
        let lexicon = lexicons::named_or_in_use(db, name)?;
        let graph = lexicons::graph(db, &lexicon)?;
        Ok((lexicon, graph))
    })
}

/// Falls back on the lexicon in use, or on another with the right tiles.
fn named_or_nearest(
    session: &mut Session,
    name: Option<&str>,
    tile_set: Option<TileSet>,
) -> Result<Lexicon> {
    if let Some(name) = name
        && let Some(lexicon) = session.read(|db| lexicons::find(db, name))?
    {
        return Ok(lexicon);
    }
    let lexicon = session.read(|db| match tile_set {
        Some(tile_set) => lexicons::with_tiles(db, tile_set),
        None => lexicons::in_use(db),
    })?;
    if let Some(name) = name {
        session.warn(format!(
            "there is no lexicon named {name} here, so {} is used",
            lexicon.name
        ));
    }
    Ok(lexicon)
}
