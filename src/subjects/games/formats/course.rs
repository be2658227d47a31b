//! A game's course as a picture: one player's chance of winning after each turn.

use crate::picture::{Align, Ink, Label, Pen, Point, Rgb, Scene};

/// The height is 100, so that a chance in percent is its own coordinate.
const WIDTH: f64 = 200.0;
const TEXT_HEIGHT: f64 = 5.0;
const MOST_TURNS_NUMBERED: usize = 15;
const MARK_RADIUS: f64 = 2.2;

const TEXT_COLOUR: u32 = 0x1c1c1c;
const GRID_COLOUR: u32 = 0xbbbbbb;
const LINE_COLOUR: u32 = 0x1f6fb5;
const TURNING_COLOUR: u32 = 0xb3261e;

pub struct Course<'a> {
    pub player: &'a str,
    /// There are at least two.
    pub points: Vec<CoursePoint>,
}

pub struct CoursePoint {
    pub turn: usize,
    /// In percent.
    pub win: f64,
    pub is_turning: bool,
}

impl Course<'_> {
    pub fn caption(&self) -> String {
        format!("{}'s chance of winning, turn by turn", self.player)
    }

    pub fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        let above = Point::new(WIDTH / 2.0, 100.0 + TEXT_HEIGHT * 1.5);
        write(&mut scene, self.caption(), above, TEXT_COLOUR);
        for percent in [0.0, 50.0, 100.0] {
            let left = Point::new(0.0, percent);
            scene.line(left, Point::new(WIDTH, percent), pen(GRID_COLOUR, 1.0));
            let beside = Point::new(-2.0 * TEXT_HEIGHT, percent - TEXT_HEIGHT / 3.0);
            write(&mut scene, format!("{percent}%"), beside, TEXT_COLOUR);
        }
        for index in 1..self.points.len() {
            scene.line(
                self.place(index - 1),
                self.place(index),
                pen(LINE_COLOUR, 1.1),
            );
        }

        let numbered_every = self.points.len().div_ceil(MOST_TURNS_NUMBERED);
        for (index, point) in self.points.iter().enumerate() {
            let place = self.place(index);
            if index % numbered_every == 0 {
                let below = Point::new(place.x, -1.5 * TEXT_HEIGHT);
                write(&mut scene, point.turn.to_string(), below, TEXT_COLOUR);
            }
            if point.is_turning {
                mark(&mut scene, place);
                let below = Point::new(place.x, -3.0 * TEXT_HEIGHT);
                write(
                    &mut scene,
                    format!("turning point: {}", point.turn),
                    below,
                    TURNING_COLOUR,
                );
            }
        }
        scene
    }

    fn place(&self, index: usize) -> Point {
        let along = index as f64 / (self.points.len() - 1) as f64;
        Point::new(along * WIDTH, self.points[index].win)
    }
}

fn pen(colour: u32, width: f64) -> Pen {
    Pen {
        ink: Ink::Colour(Rgb::hex(colour)),
        width,
    }
}

fn mark(scene: &mut Scene, at: Point) {
    let corners = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
        .map(|(x, y)| Point::new(at.x + x * MARK_RADIUS, at.y + y * MARK_RADIUS));
    scene.fill(corners.to_vec(), Ink::Colour(Rgb::hex(TURNING_COLOUR)));
}

fn write(scene: &mut Scene, text: String, at: Point, colour: u32) {
    scene.label(Label {
        text,
        at,
        height: TEXT_HEIGHT,
        align: Align::Middle,
        ink: Ink::Colour(Rgb::hex(colour)),
    });
}
