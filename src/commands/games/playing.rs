//! A game in progress.

use crate::commands::Session;
use crate::commands::words::LexiconFlag;
use crate::error::Result;
use crate::games::record::{Game, Kind};
use crate::games::store;
use crate::store::Change;
use crate::words::graph::WordGraph;
use crate::words::lexicon::Lexicon;

/// A game as this window last saw it, with its lexicon at hand.
pub struct Sitting {
    pub id: i64,
    pub game: Game,
    pub lexicon: Lexicon,
    pub graph: WordGraph,
}

/// Consecutive changes to one game are one undo step.
pub fn turns_of(session: &Session, id: i64) -> Change {
    Change { series: Some(format!("game {id}")), ..session.change() }
}

impl Sitting {
    pub fn new(id: i64, game: Game, lexicon: Lexicon, graph: WordGraph) -> Self {
        Self { id, game, lexicon, graph }
    }

    pub fn open(session: &mut Session, id: i64) -> Result<Self> {
        let game = session.read(|db| store::load(db, id))?;
        let (lexicon, graph) = LexiconFlag::default().graph_or(session, game.lexicon.as_deref())?;
        if game.kind == Kind::Board && !game.finished {
            session.held.game = Some(id);
        }
        Ok(Self::new(id, game, lexicon, graph))
    }

    /// Refused if another window has moved meanwhile.
    pub fn save(&mut self, session: &mut Session, after: Game) -> Result<()> {
        let (description, change) = (format!("play turns of game {}", self.id), turns_of(session, self.id));
        session.transact_as(&description, change, |tx| store::update(tx, self.id, &self.game, &after))?;
        self.game = after;
        Ok(())
    }
}
