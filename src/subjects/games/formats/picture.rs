//! A board as a picture. A square is one unit wide, and is placed by its column and row.

use crate::picture::{Align, Ink, Label, Point, Rgb, Scene};
use crate::subjects::games::model::board::{CENTRE, Premium, SIZE, column_letter, premiums};
use crate::subjects::games::model::diagram::{Diagram, Face};
use crate::subjects::games::model::tiles::Tile;
use crate::subjects::words::tiles::TileSet;

/// A little under a half, which leaves a line between squares.
const HALF_A_SQUARE: f64 = 0.47;
/// How far the middle of a capital is above its baseline, as a share of the text's height.
const MIDDLE_OF_TEXT: f64 = 0.365;
/// Small enough for `CH` or `L·L` to fit on a tile.
const HEIGHT_OF_SEVERAL_LETTERS: f64 = 0.46;

const TILE_COLOUR: u32 = 0xf0d9a4;
const LAST_PLAY_COLOUR: u32 = 0xffcf4d;

struct Lettering {
    height: f64,
    colour: u32,
}

impl Lettering {
    const COORDINATE: Self = Self::new(0.4, 0x555555);
    const PREMIUM: Self = Self::new(0.32, 0x3a3a3a);
    const LETTER: Self = Self::new(0.6, 0x1c1c1c);
    const BLANK: Self = Self::new(0.6, 0xb3261e);
    const POINTS: Self = Self::new(0.22, 0x1c1c1c);
    const CAPTION: Self = Self::new(0.45, 0x1c1c1c);

    const fn new(height: f64, colour: u32) -> Self {
        Self { height, colour }
    }

    /// Centres the text on a point. Here `y` grows downward, as rows do.
    fn write(&self, scene: &mut Scene, text: impl ToString, x: f64, y: f64) {
        scene.label(Label {
            text: text.to_string(),
            at: Point::new(x, -y - MIDDLE_OF_TEXT * self.height),
            height: self.height,
            align: Align::Middle,
            ink: Ink::Colour(Rgb::hex(self.colour)),
        });
    }
}

/// Tiles show their points if their set is known.
pub fn board_scene(diagram: &Diagram, caption: &str, tile_set: Option<TileSet>) -> Scene {
    let mut scene = Scene::default();
    for index in 0..SIZE {
        Lettering::COORDINATE.write(&mut scene, column_letter(index), index as f64, -0.85);
        Lettering::COORDINATE.write(&mut scene, index + 1, -0.9, index as f64);
    }
    for (row, faces) in diagram.rows.iter().enumerate() {
        for (column, face) in faces.iter().enumerate() {
            match face {
                Some(face) => draw_tile(&mut scene, face, row, column, tile_set),
                None => draw_empty_square(&mut scene, row, column),
            }
        }
    }
    Lettering::CAPTION.write(&mut scene, caption, CENTRE as f64, SIZE as f64 + 0.2);
    scene
}

fn draw_empty_square(scene: &mut Scene, row: usize, column: usize) {
    let is_centre = row == CENTRE && column == CENTRE;
    let (name, colour) = match premiums(row)[column] {
        Premium::None => ("", 0xe9ece6),
        Premium::DoubleLetter => ("2L", 0xbfe0f2),
        Premium::TripleLetter => ("3L", 0x6aaede),
        Premium::DoubleWord if is_centre => ("*", 0xf6c3c0),
        Premium::DoubleWord => ("2W", 0xf6c3c0),
        Premium::TripleWord => ("3W", 0xe8796f),
    };
    let x = column as f64;
    let y = row as f64;
    fill_square(scene, x, y, colour);
    if !name.is_empty() {
        Lettering::PREMIUM.write(scene, name, x, y);
    }
}

fn draw_tile(scene: &mut Scene, face: &Face, row: usize, column: usize, tile_set: Option<TileSet>) {
    let x = column as f64;
    let y = row as f64;
    let colour = if face.is_in_last_play {
        LAST_PLAY_COLOUR
    } else {
        TILE_COLOUR
    };
    fill_square(scene, x, y, colour);
    let mut lettering = if face.is_blank() {
        Lettering::BLANK
    } else {
        Lettering::LETTER
    };
    if face.text.chars().count() > 1 {
        lettering.height = HEIGHT_OF_SEVERAL_LETTERS;
    }
    lettering.write(scene, &face.text, x - 0.04, y);
    if !face.is_blank()
        && let Some(tile_set) = tile_set
        && let Some(tile) = Tile::from_face(&face.text, tile_set)
    {
        Lettering::POINTS.write(scene, tile.points(tile_set), x + 0.31, y + 0.32);
    }
}

fn fill_square(scene: &mut Scene, x: f64, y: f64, colour: u32) {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let corners =
        corners.map(|(right, up)| Point::new(x + HALF_A_SQUARE * right, HALF_A_SQUARE * up - y));
    scene.fill(corners.into(), Ink::Colour(Rgb::hex(colour)));
}
