//! Ratings over time as a line chart. The plot is [`WIDTH`] by [`HEIGHT`] units from the origin.

use crate::picture::{Align, Ink, Label, Pen, Point, Rgb, Scene};

const WIDTH: f64 = 200.0;
const HEIGHT: f64 = 100.0;
const TEXT_HEIGHT: f64 = 4.5;
const GAP: f64 = 3.0;
const MOST_GRID_LINES: f64 = 5.0;
const GRID_STEPS: [f64; 8] = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0, 2000.0];
const GRID_COLOUR: u32 = 0xb0b0b0;
/// These stand out on white and on black, and to most people with a colour deficiency.
const LINE_COLOURS: [u32; 6] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9];

pub struct RatingLine<'a> {
    pub player: &'a str,
    /// Each is a place along the chart, from 0 to 1, and a rating. There is at least one.
    pub points: Vec<(f64, f64)>,
}

/// `ends` are what to write under the first game and the last.
pub fn rating_scene(lines: &[RatingLine], ends: [&str; 2]) -> Scene {
    let scale = RatingScale::holding(lines);
    let mut scene = Scene::default();
    for rating in scale.grid_lines() {
        let y = scale.height_of(rating);
        let pen = Pen {
            ink: Ink::Colour(Rgb::hex(GRID_COLOUR)),
            width: 0.5,
        };
        scene.line(Point::new(-GAP / 2.0, y), Point::new(0.0, y), pen);
        write(
            &mut scene,
            rating.to_string(),
            Point::new(-GAP, y),
            Align::End,
            Ink::Plain,
        );
    }
    scene.line(
        Point::new(0.0, HEIGHT),
        Point::new(0.0, 0.0),
        Pen::default(),
    );
    scene.line(Point::new(0.0, 0.0), Point::new(WIDTH, 0.0), Pen::default());
    let under_axis = -GAP - TEXT_HEIGHT;
    write(
        &mut scene,
        ends[0].into(),
        Point::new(0.0, under_axis),
        Align::Start,
        Ink::Plain,
    );
    write(
        &mut scene,
        ends[1].into(),
        Point::new(WIDTH, under_axis),
        Align::End,
        Ink::Plain,
    );

    let mut names = Vec::new();
    for (line, &colour) in lines.iter().zip(LINE_COLOURS.iter().cycle()) {
        let ink = Ink::Colour(Rgb::hex(colour));
        let points: Vec<Point> = line
            .points
            .iter()
            .map(|&(along, rating)| Point::new(along * WIDTH, scale.height_of(rating)))
            .collect();
        for pair in points.windows(2) {
            scene.line(pair[0], pair[1], Pen { ink, width: 1.0 });
        }
        if let Some(&(_, rating)) = line.points.last() {
            names.push((
                scale.height_of(rating),
                format!("{} {}", line.player, rating.round()),
                ink,
            ));
        }
    }
    write_names(&mut scene, names);
    scene
}

/// Each goes level with the end of its line, or lower if another is there.
fn write_names(scene: &mut Scene, mut names: Vec<(f64, String, Ink)>) {
    names.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut highest_free = f64::MAX;
    for (height, text, ink) in names {
        let y = height.min(highest_free);
        write(scene, text, Point::new(WIDTH + GAP, y), Align::Start, ink);
        highest_free = y - TEXT_HEIGHT - GAP;
    }
}

/// `at` is level with the middle of the text.
fn write(scene: &mut Scene, text: String, at: Point, align: Align, ink: Ink) {
    let at = Point::new(at.x, at.y - TEXT_HEIGHT / 3.0);
    scene.label(Label {
        text,
        at,
        height: TEXT_HEIGHT,
        align,
        ink,
    });
}

/// From one round number to another.
struct RatingScale {
    lowest: f64,
    step: f64,
    steps: u32,
}

impl RatingScale {
    fn holding(lines: &[RatingLine]) -> Self {
        let ratings = lines
            .iter()
            .flat_map(|line| &line.points)
            .map(|&(_, rating)| rating);
        let least = ratings.clone().fold(f64::MAX, f64::min);
        let most = ratings.fold(f64::MIN, f64::max);
        let mut steps = GRID_STEPS.into_iter();
        let step = steps
            .find(|step| (most - least) / step <= MOST_GRID_LINES)
            .unwrap_or(most - least);
        let lowest = (least / step).floor() * step;
        Self {
            lowest,
            step,
            steps: (((most - lowest) / step).ceil() as u32).max(1),
        }
    }

    fn grid_lines(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|index| self.lowest + f64::from(index) * self.step)
    }

    fn height_of(&self, rating: f64) -> f64 {
        (rating - self.lowest) / (self.step * f64::from(self.steps)) * HEIGHT
    }
}
