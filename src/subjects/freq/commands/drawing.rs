//! Laying out a bar chart.
//!
//! A place on the chart is a distance `along` the row of items and a distance `out` from the
//! baseline, so that the same steps draw upright bars and level ones.

use crate::picture::{Align, Ink, Label, Pen, Point, Rgb, Scene};
use crate::subjects::freq::model::Unit;

const TEXT_HEIGHT: f64 = 14.0;
const TITLE_HEIGHT: f64 = 19.0;
const LEGEND_LINE_HEIGHT: f64 = 20.0;

// In characters.
const LONGEST_ITEM: usize = 24;
const LONGEST_NAME_IN_TITLE: usize = 44;
const LONGEST_NAME_IN_LEGEND: usize = 70;

// The parts of an item's slot that its bars take, and that lie on either side of them.
const SLOT_BARS: f64 = 0.72;
const SLOT_MARGIN: f64 = 0.14;

const MOST_GRID_STEPS: f64 = 6.0;

/// One for each text.
const BAR_INKS: [Ink; 2] = [
    Ink::Colour(Rgb::hex(0x2f6f9f)),
    Ink::Colour(Rgb::hex(0xe8a33d)),
];
const GRID_PEN: Pen = Pen {
    ink: Ink::Colour(Rgb::hex(0xd8d8d8)),
    width: 0.5,
};
const BASELINE_PEN: Pen = Pen {
    ink: Ink::Plain,
    ..GRID_PEN
};

pub struct BarChart<'a> {
    pub unit: Unit,
    /// One or two.
    pub text_names: Vec<&'a str>,
    pub groups: Vec<BarGroup<'a>>,
}

/// The bars of one item.
pub struct BarGroup<'a> {
    pub item: &'a str,
    /// Its share of each text, from 0 to 1.
    pub shares: Vec<f64>,
}

impl BarChart<'_> {
    pub fn draw(&self) -> Scene {
        // Longer items have level bars, so that their names have room.
        let layout = if self.unit == Unit::Letters {
            BarLayout::Upright
        } else {
            BarLayout::Level
        };
        let grid = PercentGrid::reaching(self.highest_percent());

        let mut scene = Scene::default();
        self.draw_grid(&mut scene, layout, &grid);
        for (index, group) in self.groups.iter().enumerate() {
            group.draw(&mut scene, index, layout, &grid);
        }
        self.draw_heading(&mut scene, layout.heading_y());
        scene
    }

    fn highest_percent(&self) -> f64 {
        let shares = self.groups.iter().flat_map(|group| &group.shares);
        shares.map(|share| share * 100.0).fold(0.0, f64::max)
    }

    fn draw_grid(&self, scene: &mut Scene, layout: BarLayout, grid: &PercentGrid) {
        let length = layout.slot_width() * self.groups.len() as f64;
        for line in 0..=grid.steps {
            let out = f64::from(line) / f64::from(grid.steps) * layout.longest_bar();
            let pen = if line == 0 { BASELINE_PEN } else { GRID_PEN };
            scene.line(layout.point(0.0, out), layout.point(length, out), pen);

            let (place, align) = match layout {
                BarLayout::Upright => (layout.point(-8.0, out - 5.0), Align::End),
                BarLayout::Level => (layout.point(length + 20.0, out), Align::Middle),
            };
            scene.label(label(grid.caption(line), place, align));
        }
    }

    /// The title, with a legend below it if there are two texts. They are drawn upwards from `y`.
    fn draw_heading(&self, scene: &mut Scene, mut y: f64) {
        let mut title = format!("Share of {}", self.unit.plural());
        if let [only] = self.text_names[..] {
            title = format!("{title} in {}", shortened(only, LONGEST_NAME_IN_TITLE));
        } else {
            for (name, ink) in self.text_names.iter().zip(BAR_INKS).rev() {
                draw_legend_line(scene, name, ink, y);
                y += LEGEND_LINE_HEIGHT;
            }
        }
        scene.label(Label {
            height: TITLE_HEIGHT,
            ..label(title, Point::new(0.0, y + 8.0), Align::Start)
        });
    }
}

impl BarGroup<'_> {
    fn draw(&self, scene: &mut Scene, index: usize, layout: BarLayout, grid: &PercentGrid) {
        let slot = layout.slot_width();
        let first_bar = slot * (index as f64 + SLOT_MARGIN);
        let bar_width = slot * SLOT_BARS / self.shares.len() as f64;
        for (text, &share) in self.shares.iter().enumerate() {
            if share > 0.0 {
                let along = first_bar + bar_width * text as f64;
                let out = share * 100.0 / grid.top_percent() * layout.longest_bar();
                let base = layout.point(along, 0.0);
                let tip = layout.point(along + bar_width, out);
                fill_rectangle(scene, base, tip, BAR_INKS[text]);
            }
        }

        let middle = slot * (index as f64 + 0.5);
        let (place, align) = match layout {
            BarLayout::Upright => (layout.point(middle, -20.0), Align::Middle),
            BarLayout::Level => (layout.point(middle + 5.0, -8.0), Align::End),
        };
        scene.label(label(shortened(self.item, LONGEST_ITEM), place, align));
    }
}

#[derive(Clone, Copy)]
enum BarLayout {
    Upright,
    Level,
}

impl BarLayout {
    fn point(self, along: f64, out: f64) -> Point {
        match self {
            Self::Upright => Point::new(along, out),
            Self::Level => Point::new(out, -along),
        }
    }

    /// The room for one item.
    fn slot_width(self) -> f64 {
        match self {
            Self::Upright => 30.0,
            Self::Level => 22.0,
        }
    }

    fn longest_bar(self) -> f64 {
        match self {
            Self::Upright => 340.0,
            Self::Level => 620.0,
        }
    }

    fn heading_y(self) -> f64 {
        match self {
            Self::Upright => self.longest_bar() + 18.0,
            Self::Level => 14.0,
        }
    }
}

/// Lines at round percentages.
struct PercentGrid {
    step_percent: f64,
    steps: u32,
}

impl PercentGrid {
    fn reaching(percent: f64) -> Self {
        let step_percent = round_step(percent);
        let steps = (percent / step_percent).ceil().max(1.0) as u32;
        Self {
            step_percent,
            steps,
        }
    }

    fn top_percent(&self) -> f64 {
        f64::from(self.steps) * self.step_percent
    }

    fn caption(&self, line: u32) -> String {
        let percent = f64::from(line) * self.step_percent;
        format!("{}%", (percent * 100.0).round() / 100.0)
    }
}

/// The smallest round step that reaches a percentage in few enough steps.
fn round_step(percent: f64) -> f64 {
    for power_of_ten in [0.01, 0.1, 1.0, 10.0] {
        for digit in [1.0, 2.0, 5.0] {
            let step = digit * power_of_ten;
            if percent / step <= MOST_GRID_STEPS {
                return step;
            }
        }
    }
    20.0
}

fn draw_legend_line(scene: &mut Scene, name: &str, ink: Ink, y: f64) {
    let swatch_from = Point::new(0.0, y - 1.0);
    let swatch_to = Point::new(12.0, y + 11.0);
    fill_rectangle(scene, swatch_from, swatch_to, ink);

    let name = shortened(name, LONGEST_NAME_IN_LEGEND);
    scene.label(label(name, Point::new(20.0, y), Align::Start));
}

fn label(text: String, at: Point, align: Align) -> Label {
    Label {
        text,
        at,
        height: TEXT_HEIGHT,
        align,
        ink: Ink::Plain,
    }
}

fn fill_rectangle(scene: &mut Scene, from: Point, to: Point, ink: Ink) {
    let corners = vec![from, Point::new(to.x, from.y), to, Point::new(from.x, to.y)];
    scene.fill(corners, ink);
}

fn shortened(text: &str, most_characters: usize) -> String {
    if text.chars().count() <= most_characters {
        return text.to_owned();
    }
    let start: String = text.chars().take(most_characters - 1).collect();
    format!("{start}…")
}
