//! `--lexicon`, which the word commands and the games share.

use crate::base::error::Result;
use crate::cli::Session;
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::lexicons;
use crate::subjects::words::model::Lexicon;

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
    pub fn graph_or(
        &self,
        session: &mut Session,
        named_by_game: Option<&str>,
    ) -> Result<(Lexicon, WordGraph)> {
        match named_by_game {
            Some(name) if self.lexicon.is_none() => load_or_warn(session, name),
            _ => self.graph(session),
        }
    }
}

fn load(session: &mut Session, name: Option<&str>) -> Result<(Lexicon, WordGraph)> {
    session.read(|db| {
        let lexicon = lexicons::named_or_in_use(db, name)?;
        let graph = lexicons::graph(db, &lexicon)?;
        Ok((lexicon, graph))
    })
}

/// Falls back on the lexicon in use.
fn load_or_warn(session: &mut Session, name: &str) -> Result<(Lexicon, WordGraph)> {
    if session.read(|db| lexicons::find(db, name))?.is_some() {
        return load(session, Some(name));
    }
    let (lexicon, graph) = load(session, None)?;
    session.warn(format!(
        "there is no lexicon named {name} here, so {} is used",
        lexicon.name
    ));
    Ok((lexicon, graph))
}
