//! What a table of results holds.

use crate::subjects::games::model::event::Bye;
use crate::subjects::games::model::game::Game;

#[derive(Debug, Default)]
pub struct ResultsSheet {
    pub results: Vec<SheetResult>,
    pub byes: Vec<Bye>,
}

#[derive(Debug)]
pub struct SheetResult {
    pub line: usize,
    pub game: Game,
    pub division: Option<String>,
}
