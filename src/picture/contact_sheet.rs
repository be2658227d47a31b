//! Many scenes side by side, each under its own scale and with its name below it.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::braille::{Run, Window, braille};
use super::colour::{Ink, Rgb};
use super::colouring::coloured_marks;
use super::flood::{self, FloodLayer};
use super::font;
use super::geometry::Point;
use super::mark::{Align, Label, Mark, Pen};
use super::scene::Scene;
use super::sheet::Size;
use crate::base::error::Result;

// In the sheet's own units, which are so small that any pen of 1 or less is a fine line.
const PANEL: f64 = 3000.0;
const INSET: f64 = 120.0;
const GAP: f64 = 200.0;
const CAPTION_HEIGHT: f64 = 170.0;
const CAPTION_LINE: f64 = 230.0;

const PIXELS_FOR_A_PANEL: u32 = 360;
const FRAME: Rgb = Rgb::hex(0xb0b0b0);
const TROUBLE: Rgb = Rgb::hex(0xb00020);

// In a terminal's cells.
const NARROWEST_PANEL: usize = 24;
const COLUMNS_BETWEEN: usize = 2;

pub struct Panel<'a> {
    pub scene: &'a Scene,
    pub name: &'a str,
    /// A few words on what went wrong, or none.
    pub trouble: &'a str,
}

/// The sheet as one scene, and the size that suits it. `background` overrides each panel's own.
pub fn contact_sheet(panels: &[Panel], background: Option<Rgb>) -> Result<(Scene, Size)> {
    let across = (panels.len() as f64).sqrt().ceil().max(1.0) as usize;
    let mut sheet = Scene {
        background: Some(Rgb::WHITE),
        panel_side: Some(PANEL),
        ..Scene::default()
    };
    for (index, panel) in panels.iter().enumerate() {
        let centre = Point::new(
            (index % across) as f64 * (PANEL + GAP),
            -((index / across) as f64) * (PANEL + 2.0 * CAPTION_LINE + GAP),
        );
        add_picture(&mut sheet, panel.scene, centre, background)?;
        add_caption(&mut sheet, panel.name, centre, 1.0, Rgb::BLACK);
        add_caption(&mut sheet, panel.trouble, centre, 2.0, TROUBLE);
    }
    let size = Size::at_most(PIXELS_FOR_A_PANEL * across.max(2) as u32);
    Ok((sheet, size))
}

fn add_picture(sheet: &mut Scene, scene: &Scene, centre: Point, chosen: Option<Rgb>) -> Result<()> {
    let background = chosen.or(scene.background).unwrap_or(Rgb::WHITE);
    let corners = [
        (-0.5, -0.5),
        (0.5, -0.5),
        (0.5, 0.5),
        (-0.5, 0.5),
        (-0.5, -0.5),
    ]
    .map(|(x, y)| Point::new(centre.x + x * PANEL, centre.y + y * PANEL));
    let frame = Pen {
        ink: Ink::Colour(FRAME),
        ..Pen::default()
    };
    sheet.fill(corners.to_vec(), Ink::Colour(background));
    sheet.add(Mark::Line(corners.to_vec(), frame));

    let scene = flood::settle(scene, FloodLayer::UnderLines)?;
    let room = PANEL - 2.0 * INSET;
    let (min, max) = scene.bounds.corners();
    let placing = Placing {
        from: min.towards(max, 0.5),
        to: centre,
        scale: scene.bounds.scale_within(room, room),
    };
    for (mark, colour) in coloured_marks(&scene, background) {
        sheet.add(placing.mark(mark, Ink::Colour(colour)));
    }
    Ok(())
}

/// Takes a scene's marks into its panel.
struct Placing {
    from: Point,
    to: Point,
    scale: f64,
}

impl Placing {
    fn point(&self, point: Point) -> Point {
        // Only a flood of the open ground reaches past the panel.
        let reach = PANEL / 2.0;
        Point::new(
            self.to.x + ((point.x - self.from.x) * self.scale).clamp(-reach, reach),
            self.to.y + ((point.y - self.from.y) * self.scale).clamp(-reach, reach),
        )
    }

    fn points(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.point(point)).collect()
    }

    fn mark(&self, mark: &Mark, ink: Ink) -> Mark {
        match mark {
            Mark::Line(points, pen) => {
                let width = (2.0 * pen.reach() * self.scale).max(1.0);
                Mark::Line(self.points(points), Pen { ink, width })
            }
            Mark::Fill(outlines, _) => {
                Mark::Fill(outlines.iter().map(|each| self.points(each)).collect(), ink)
            }
            Mark::Flood(at, _) => Mark::Flood(self.point(*at), ink),
            Mark::Label(label) => Mark::Label(Box::new(Label {
                at: self.point(label.at),
                height: label.height * self.scale,
                ink,
                ..Label::clone(label)
            })),
        }
    }
}

fn add_caption(sheet: &mut Scene, text: &str, centre: Point, line: f64, colour: Rgb) {
    if text.is_empty() {
        return;
    }
    sheet.label(Label {
        text: shortened(text, |text| font::width(text) * CAPTION_HEIGHT <= PANEL),
        at: Point::new(centre.x, centre.y - PANEL / 2.0 - line * CAPTION_LINE),
        height: CAPTION_HEIGHT,
        align: Align::Middle,
        ink: Ink::Colour(colour),
    });
}

/// Loses its middle, as a handed-in file's name tends to begin with the pupil and end with the work.
fn shortened(text: &str, fits: impl Fn(&str) -> bool) -> String {
    const MOST_THAT_COULD_FIT: usize = 120;
    if fits(text) {
        return text.to_owned();
    }
    let characters: Vec<char> = text.chars().collect();
    for kept in (0..characters.len().min(MOST_THAT_COULD_FIT)).rev() {
        let start = &characters[..kept - kept / 3];
        let end = &characters[characters.len() - kept / 3..];
        let shorter = String::from_iter([start, &['…'], end].concat());
        if fits(&shorter) {
            return shorter;
        }
    }
    String::new()
}

/// The sheet's lines in a terminal, as many panels across as the window has room for.
pub fn braille_sheet(panels: &[Panel], window: Window) -> Result<Vec<Vec<Run>>> {
    let room = window.columns + COLUMNS_BETWEEN;
    let across = (room / (NARROWEST_PANEL + COLUMNS_BETWEEN)).max(1);
    let columns = (room / across - COLUMNS_BETWEEN).max(1);
    let window = Window {
        columns,
        // A cell is twice as tall as it is wide.
        rows: columns / 2,
        ..window
    };

    let mut lines = Vec::new();
    for row in panels.chunks(across) {
        let mut blocks = Vec::new();
        for panel in row {
            blocks.push(braille_panel(panel, window)?);
        }
        lines.extend(side_by_side(&blocks, columns + COLUMNS_BETWEEN));
        lines.push(Vec::new());
    }
    Ok(lines)
}

/// In a terminal the name comes first, since pictures differ in height.
fn braille_panel(panel: &Panel, window: Window) -> Result<Vec<Vec<Run>>> {
    let mut lines = Vec::new();
    for (caption, style) in [
        (panel.name, Style::new().bold()),
        (panel.trouble, Style::new().dimmed()),
    ] {
        let text = shortened(caption, |text| text.width() <= window.columns);
        if !text.is_empty() {
            lines.push(vec![Run { text, style }]);
        }
    }
    if !panel.scene.is_empty() {
        lines.extend(braille(panel.scene, window)?);
    }
    Ok(lines)
}

fn side_by_side(blocks: &[Vec<Vec<Run>>], pitch: usize) -> Vec<Vec<Run>> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let mut lines: Vec<Vec<Run>> = vec![Vec::new(); height];
    for (index, block) in blocks.iter().enumerate() {
        for (line, runs) in lines.iter_mut().zip(block) {
            if runs.is_empty() {
                continue;
            }
            let width: usize = line.iter().map(|run| run.text.width()).sum();
            line.push(Run {
                text: " ".repeat((index * pitch).saturating_sub(width)),
                style: Style::new(),
            });
            line.extend_from_slice(runs);
        }
    }
    lines
}
