//! A game that this window is playing, alike for single commands and for the dialogs.

use super::narration;
use crate::base::error::{Error, ErrorKind, Result};
use crate::cli::Session;
use crate::store::Change;
use crate::subjects::games::engine::Knowledge;
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::model::settings::GameKind;
use crate::subjects::games::model::tiles::Tiles;
use crate::subjects::games::rules::referee::{Referee, game_is_over};
use crate::subjects::games::rules::word_game;
use crate::subjects::games::{edit, players, sql};
use crate::subjects::words::commands::LexiconFlag;
use crate::subjects::words::model::Lexicon;
use crate::subjects::words::tiles::TileSet;

/// Something that a player asks for and that changes the game, as it was typed.
pub enum Order {
    Play {
        square: String,
        word: String,
    },
    Exchange(String),
    Pass,
    Challenge,
    TakeBack,
    /// By this player, or else by the one to move.
    Resign(Option<String>),
    /// With each seat's leftover tiles, or with none.
    Finish(Vec<String>),
}

/// A game as this window last saw it, with its lexicon at hand.
pub struct Sitting {
    pub id: GameId,
    pub game: Game,
    pub lexicon: Lexicon,
    pub knowledge: Knowledge,
}

/// Consecutive changes to one game are one undo step.
pub fn change_to_game(session: &Session, id: GameId) -> Change {
    Change {
        series: Some(format!("game {id}")),
        ..session.change()
    }
}

impl Sitting {
    pub fn open(session: &mut Session, id: GameId) -> Result<Self> {
        let game = session.read(|db| sql::load(db, id))?;
        let (lexicon, graph) = LexiconFlag::default().graph_for(
            session,
            game.lexicon.as_deref(),
            Some(game.tile_set),
        )?;
        if game.kind == GameKind::Board && !game.finished {
            session.held.set(Some(id));
        }
        Ok(Self {
            id,
            game,
            lexicon,
            knowledge: Knowledge::of(graph),
        })
    }

    /// It works on a copy of the game.
    pub fn referee(&self) -> Result<Referee<'_>> {
        Referee::of(self.game.clone(), &self.knowledge)
            .map_err(|error| error.within(format!("game {}", self.id)))
    }

    /// Refused if another window has moved meanwhile.
    pub fn save(&mut self, session: &mut Session, after: Game) -> Result<()> {
        let description = format!("play turns of game {}", self.id);
        let change = change_to_game(session, self.id);
        session.transact_as(&description, change, |tx| {
            edit::update(tx, self.id, &self.game, &after)
        })?;
        self.game = after;
        Ok(())
    }

    /// Carries out an order, with the computer's replies, and saves the game. Returns what
    /// happened, in sentences.
    pub fn obey(&mut self, session: &mut Session, order: &Order) -> Result<Vec<String>> {
        let mut news = Vec::new();
        let after = match self.game.kind {
            GameKind::Word => self.word_game_after(order, &mut news)?,
            GameKind::Board => self.board_game_after(session, order, &mut news)?,
        };
        for turn in after.turns.iter().skip(self.game.turns.len()) {
            news.push(narration::sentence(&after, turn));
        }
        self.save(session, after)?;
        Ok(news)
    }

    fn word_game_after(&self, order: &Order, news: &mut Vec<String>) -> Result<Game> {
        let mut game = self.game.clone();
        match order {
            Order::TakeBack => {
                let turn = word_game::take_back(&mut game)?;
                news.push(narration::taken_back(&self.game, &turn));
            }
            _ if game.finished => return Err(game_is_over()),
            Order::Finish(_) => game.finished = true,
            _ => {
                return Err(Error::new(format!("game {} is a word game", self.id))
                    .hint(format!("play it with `game resume {}`", self.id)));
            }
        }
        Ok(game)
    }

    fn board_game_after(
        &self,
        session: &mut Session,
        order: &Order,
        news: &mut Vec<String>,
    ) -> Result<Game> {
        let mut referee = self.referee()?;
        match order {
            Order::Play { square, word } => referee.play(square, word)?,
            Order::Exchange(tiles) => referee.exchange(tiles)?,
            Order::Pass => referee.pass()?,
            Order::Challenge => {
                let phonies = referee.challenge()?;
                if phonies.is_empty() {
                    news.push("The play is good, and stands.".into());
                }
            }
            Order::TakeBack => {
                let turn = referee.take_back()?;
                news.push(narration::taken_back(&self.game, &turn));
            }
            Order::Resign(None) => referee.resign(referee.replay.to_move)?,
            Order::Resign(Some(name)) => {
                let seat = session.read(|db| players::seat_named(db, &self.game, name))?;
                referee.resign(seat)?;
            }
            Order::Finish(racks) => referee.finish(&parse_leftovers(racks, self.game.tile_set)?)?,
        }
        Ok(referee.game)
    }

    /// For a dialog that has ended. If it was left, and did not fail, says how to come back.
    pub fn tell_if_kept(&self, session: &mut Session, outcome: &Result<()>) {
        let has_failed = matches!(outcome, Err(error) if error.kind() != ErrorKind::Cancelled);
        if !self.game.finished && !has_failed {
            let id = self.id;
            session.tell(format!(
                "Game {id} is kept. `game resume {id}` goes on with it."
            ));
        }
    }
}

/// A dash is an empty rack.
fn parse_leftovers(racks: &[String], tile_set: TileSet) -> Result<Vec<Tiles>> {
    racks
        .iter()
        .map(|rack| Tiles::parse_rack(rack.trim_matches('-'), tile_set))
        .collect()
}
