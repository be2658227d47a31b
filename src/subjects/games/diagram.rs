//! A board to look at. It is made from a record's text, so it serves for the tiles of any language.

use super::board::{CENTRE, Premium, SIZE, Spot, premiums};
use super::record::{Action, Equipment, Game, Turn, faces};
use super::tiles::Tile;
use crate::picture::{Align, Ink, Label, Point, Rgb, Scene};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Face {
    /// In lower case for a blank.
    pub text: String,
    /// It was laid by the last play.
    pub fresh: bool,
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

/// The row and column of each tile of a play's word. Any that lie beyond the standard board are left out.
fn laid_out(turn: &Turn) -> impl Iterator<Item = ((usize, usize), &str)> {
    let squares = Spot::parse(&turn.square)
        .into_iter()
        .flat_map(|start| (start.place..SIZE).map(move |place| Spot { place, ..start }));
    squares.map(Spot::row_and_column).zip(faces(&turn.tiles))
}

impl Diagram {
    /// The board after a game's first `turns` turns.
    pub fn after(game: &Game, turns: usize) -> Self {
        let mut diagram = Self::default();
        for (index, turn) in game.turns.iter().enumerate().take(turns) {
            if turn.action == Action::Play && (game.stood(index) || index + 1 == turns) {
                diagram.lay(turn);
            }
        }
        diagram
    }

    fn lay(&mut self, turn: &Turn) {
        self.rows
            .iter_mut()
            .flatten()
            .flatten()
            .for_each(|face| face.fresh = false);
        for ((row, column), text) in laid_out(turn).filter(|&(_, text)| text != ".") {
            self.rows[row][column].get_or_insert_with(|| Face {
                text: text.to_owned(),
                fresh: true,
            });
        }
    }

    /// A picture with a caption. Tiles show their values if the equipment is standard.
    pub fn scene(&self, caption: &str, equipment: Equipment) -> Scene {
        let mut scene = Scene::default();
        let label =
            |scene: &mut Scene, text: &str, (x, y): (f64, f64), height: f64, colour: u32| {
                let (at, ink) = (
                    Point::new(x, -y - 0.365 * height),
                    Ink::Colour(Rgb::hex(colour)),
                );
                scene.label(Label {
                    text: text.to_owned(),
                    at,
                    height,
                    align: Align::Middle,
                    ink,
                });
            };
        for (index, letter) in ('A'..).take(SIZE).enumerate() {
            label(
                &mut scene,
                &letter.to_string(),
                (index as f64, -0.85),
                0.4,
                0x555555,
            );
            label(
                &mut scene,
                &(index + 1).to_string(),
                (-0.9, index as f64),
                0.4,
                0x555555,
            );
        }
        for (row, column) in (0..SIZE).flat_map(|row| (0..SIZE).map(move |column| (row, column))) {
            let (x, y) = (column as f64, row as f64);
            let (name, colour) = match (&self.rows[row][column], premiums(row)[column]) {
                (Some(face), _) => ("", if face.fresh { 0xffcf4d } else { 0xf0d9a4 }),
                (_, Premium::None) => ("", 0xe9ece6),
                (_, Premium::DoubleLetter) => ("2L", 0xbfe0f2),
                (_, Premium::TripleLetter) => ("3L", 0x6aaede),
                (_, Premium::DoubleWord) => (
                    if (row, column) == (CENTRE, CENTRE) {
                        "*"
                    } else {
                        "2W"
                    },
                    0xf6c3c0,
                ),
                (_, Premium::TripleWord) => ("3W", 0xe8796f),
            };
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let corners = corners.map(|(right, up)| Point::new(x + 0.47 * right, 0.47 * up - y));
            scene.fill(corners.into(), Ink::Colour(Rgb::hex(colour)));
            if !name.is_empty() {
                label(&mut scene, name, (x, y), 0.32, 0x3a3a3a);
            }
            if let Some(face) = &self.rows[row][column] {
                label(
                    &mut scene,
                    &face.text,
                    (x - 0.04, y),
                    0.6,
                    if face.is_blank() { 0xb3261e } else { 0x1c1c1c },
                );
                let tile = face.text.chars().next().and_then(Tile::from_symbol);
                if let Some(tile) =
                    tile.filter(|_| equipment == Equipment::Standard && !face.is_blank())
                {
                    label(
                        &mut scene,
                        &tile.points().to_string(),
                        (x + 0.31, y + 0.32),
                        0.22,
                        0x1c1c1c,
                    );
                }
            }
        }
        label(
            &mut scene,
            caption,
            (CENTRE as f64, SIZE as f64 + 0.2),
            0.45,
            0x1c1c1c,
        );
        scene
    }
}

/// Puts letters in place of the dots in the words of a game that cannot be replayed on a board of English tiles.
pub fn spell_out(game: &mut Game) {
    let mut diagram = Diagram::default();
    for index in 0..game.turns.len() {
        let turn = &game.turns[index];
        let letters = laid_out(turn).map(|((row, column), text)| {
            diagram.rows[row][column]
                .as_ref()
                .map_or(text, |face| &face.text)
        });
        let word: String = letters
            .chain(faces(&turn.tiles).skip(laid_out(turn).count()))
            .collect();
        if turn.action == Action::Play {
            if game.stood(index) {
                diagram.lay(turn);
            }
            game.turns[index].word = word;
        }
    }
}
