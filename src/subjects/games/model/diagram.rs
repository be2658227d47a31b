//! A board to look at. It is made from a record's text, so it serves for the tiles of any language.

use super::board::{SIZE, Spot};
use super::faces::faces;
use super::game::Game;
use super::turn::{Action, Turn};

/// A tile as it is seen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Face {
    /// In lower case for a blank.
    pub text: String,
    pub is_in_last_play: bool,
}

impl Face {
    pub fn is_blank(&self) -> bool {
        self.text.contains(char::is_lowercase)
    }
}

#[derive(Default)]
pub struct Diagram {
    pub rows: [[Option<Face>; SIZE]; SIZE],
}

impl Diagram {
    /// The board after a game's first `turn_count` turns.
    pub fn after(game: &Game, turn_count: usize) -> Self {
        let mut diagram = Self::default();
        for (index, turn) in game.turns.iter().enumerate().take(turn_count) {
            let is_last = index + 1 == turn_count;
            let is_gone_by_then = game.was_withdrawn(index) && !is_last;
            if turn.action == Action::Play && !is_gone_by_then {
                diagram.lay(turn);
            }
        }
        diagram
    }

    pub fn lay(&mut self, turn: &Turn) {
        for face in self.rows.as_flattened_mut().iter_mut().flatten() {
            face.is_in_last_play = false;
        }
        for (spot, text) in squares_from_start(turn).zip(faces(&turn.tiles)) {
            let square = &mut self.rows[spot.row()][spot.column()];
            if text != "." && square.is_none() {
                *square = Some(Face {
                    text: text.to_owned(),
                    is_in_last_play: true,
                });
            }
        }
    }

    /// A play's word, with the tiles that lie here in place of its dots.
    pub fn spell(&self, turn: &Turn) -> String {
        let mut squares = squares_from_start(turn);
        let mut word = String::new();
        for text in faces(&turn.tiles) {
            match squares.next().and_then(|spot| self.face_at(spot)) {
                Some(face) => word += &face.text,
                None => word += text,
            }
        }
        word
    }

    fn face_at(&self, spot: Spot) -> Option<&Face> {
        self.rows[spot.row()][spot.column()].as_ref()
    }
}

/// From a play's first square to the edge. A play that starts beyond the standard board has none.
fn squares_from_start(turn: &Turn) -> impl Iterator<Item = Spot> + use<> {
    let start = Spot::parse(&turn.square).ok();
    start
        .into_iter()
        .flat_map(|start| (start.place..SIZE).map(move |place| Spot { place, ..start }))
}
