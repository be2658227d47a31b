//! Shares as a bar chart, for `-o chart.svg` and `-o chart.png`.

use super::table::View;
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::picture::{self, Align, Ink, Label, Pen, Point, Rgb, Scene, Sheet, Size};
use crate::subjects::freq::Unit;

/// With no --top, a chart of anything but letters has this many bars.
const USUAL_BARS: usize = 25;
const MOST_BARS: usize = 100;
const LONGEST_LABEL: usize = 24;
const TEXT: f64 = 14.0;
const COLOURS: [Ink; 2] = [
    Ink::Colour(Rgb::hex(0x2f6f9f)),
    Ink::Colour(Rgb::hex(0xe8a33d)),
];
const GRID: Pen = Pen {
    ink: Ink::Colour(Rgb::hex(0xd8d8d8)),
    width: 0.5,
};

pub struct Chart<'a> {
    pub unit: Unit,
    /// The names of one or two texts.
    pub series: Vec<&'a str>,
    /// Each item, with its share of each text.
    pub rows: Vec<(&'a str, Vec<f64>)>,
}

pub fn is_wanted(session: &Session) -> bool {
    matches!(session.output_extension().as_deref(), Some("svg" | "png"))
}

pub fn most_bars(session: &Session, view: &View) -> usize {
    let usual = if view.by == Unit::Letters {
        MOST_BARS
    } else {
        USUAL_BARS
    };
    view.top
        .or(session.row_limit())
        .unwrap_or(usual)
        .min(MOST_BARS)
}

/// Before anything is counted or stored.
pub fn refuse_other_pictures(session: &Session) -> Result<()> {
    match session.output_extension().as_deref() {
        Some(other @ ("jpg" | "jpeg" | "gif" | "pdf" | "bmp" | "webp")) => {
            Err(Error::new(format!("a chart cannot be saved as .{other}")).hint("use .png or .svg"))
        }
        _ => Ok(()),
    }
}

fn label(scene: &mut Scene, text: &str, at: Point, height: f64, align: Align) {
    scene.label(Label {
        text: text.to_owned(),
        at,
        height,
        align,
        ink: Ink::Plain,
    });
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() > most {
        text.chars().take(most - 1).chain(['…']).collect()
    } else {
        text.to_owned()
    }
}

fn rectangle(scene: &mut Scene, from: Point, to: Point, ink: Ink) {
    scene.fill(
        vec![from, Point::new(to.x, from.y), to, Point::new(from.x, to.y)],
        ink,
    );
}

/// A round step, in percent, that reaches `most` in six or fewer.
fn grid_step(most: f64) -> f64 {
    let steps = [0.01, 0.1, 1.0, 10.0]
        .into_iter()
        .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * power));
    steps
        .into_iter()
        .find(|step| most / step <= 6.0)
        .unwrap_or(20.0)
}

impl Chart<'_> {
    pub fn save(mut self, session: &mut Session, view: &View) -> Result<()> {
        let most = most_bars(session, view);
        if self.rows.len() > most {
            session.tell(format!(
                "The chart has the first {most} {}.",
                self.unit.plural()
            ));
            self.rows.truncate(most);
        }
        let (scene, sheet) = (
            self.scene(),
            Sheet {
                size: Size::Longest(1200),
                background: None,
            },
        );
        let bytes = match session.output_extension().as_deref() {
            Some("png") => picture::png(&scene, sheet)?,
            _ => picture::svg(&scene, sheet)?.into_bytes(),
        };
        session.write_result(|out| Ok(out.write_all(&bytes)?))
    }

    /// Letters have upright bars. Longer items have level ones, so that their names have room.
    fn scene(&self) -> Scene {
        let is_upright = self.unit == Unit::Letters;
        let (pitch, reach) = if is_upright {
            (30.0, 340.0)
        } else {
            (22.0, 620.0)
        };
        let place = |along: f64, out: f64| {
            if is_upright {
                Point::new(along, out)
            } else {
                Point::new(out, -along)
            }
        };
        let most = self
            .rows
            .iter()
            .flat_map(|(_, shares)| shares)
            .fold(0.0, |most: f64, share| most.max(share * 100.0));
        let step = grid_step(most);
        let (lines, length) = (
            (most / step).ceil().max(1.0),
            pitch * self.rows.len() as f64,
        );
        let mut scene = Scene::default();
        for line in 0..=lines as u32 {
            let out = f64::from(line) / lines * reach;
            scene.line(
                place(0.0, out),
                place(length, out),
                if line == 0 {
                    Pen {
                        ink: Ink::Plain,
                        ..GRID
                    }
                } else {
                    GRID
                },
            );
            let text = format!("{}%", (f64::from(line) * step * 100.0).round() / 100.0);
            let (at, align) = if is_upright {
                (place(-8.0, out - 5.0), Align::End)
            } else {
                (place(length + 20.0, out), Align::Middle)
            };
            label(&mut scene, &text, at, TEXT, align);
        }
        for (index, (item, shares)) in self.rows.iter().enumerate() {
            let (start, width) = (
                pitch * (index as f64 + 0.14),
                pitch * 0.72 / shares.len() as f64,
            );
            for ((side, share), ink) in shares
                .iter()
                .enumerate()
                .zip(COLOURS)
                .filter(|((_, share), _)| **share > 0.0)
            {
                let (along, out) = (
                    start + width * side as f64,
                    share * 100.0 / (lines * step) * reach,
                );
                rectangle(
                    &mut scene,
                    place(along, 0.0),
                    place(along + width, out),
                    ink,
                );
            }
            let middle = pitch * (index as f64 + 0.5);
            let (at, align) = if is_upright {
                (place(middle, -20.0), Align::Middle)
            } else {
                (place(middle + 5.0, -8.0), Align::End)
            };
            label(&mut scene, &shortened(item, LONGEST_LABEL), at, TEXT, align);
        }
        self.add_heading(&mut scene, if is_upright { reach + 18.0 } else { 14.0 });
        scene
    }

    fn add_heading(&self, scene: &mut Scene, mut y: f64) {
        let mut title = format!("Share of {}", self.unit.plural());
        if let [only] = self.series[..] {
            title = format!("{title} in {}", shortened(only, 44));
        } else {
            for (name, ink) in self.series.iter().zip(COLOURS).rev() {
                rectangle(
                    scene,
                    Point::new(0.0, y - 1.0),
                    Point::new(12.0, y + 11.0),
                    ink,
                );
                label(
                    scene,
                    &shortened(name, 70),
                    Point::new(20.0, y),
                    TEXT,
                    Align::Start,
                );
                y += 20.0;
            }
        }
        label(scene, &title, Point::new(0.0, y + 8.0), 19.0, Align::Start);
    }
}
