//! The demo's word game, which no file could bring.

use super::edit::{self, Occasion};
use super::model::game::{Game, Seat};
use super::model::settings::{GameKind, GameOrigin};
use super::rules::word_game;
use crate::base::error::{Notices, Result};
use crate::store::Tx;
use crate::subjects::words::graph::WordGraph;

const PLAYERS: [&str; 3] = ["Ann", "Bo", "Cy"];
/// Two rounds.
const WORDS: [&str; 6] = ["pencil", "zebra", "chalk", "equator", "ruler", "fraction"];

pub fn add_word_game(tx: &Tx) -> Result<()> {
    let seats = PLAYERS.into_iter().map(Seat::of).collect::<Result<_>>()?;
    let mut game = Game::new(GameKind::Word, GameOrigin::Played, seats)?;
    game.lexicon = Some("enable".into());
    Occasion {
        date: None,
        event: None,
    }
    .apply_to_new(&mut game);
    let graph = WordGraph::enable();
    for word in WORDS {
        game.push(word_game::next_turn(&game, word, &graph)?);
    }
    game.finished = true;
    edit::add(tx, &mut game, &mut Notices::default())?;
    Ok(())
}
