//! The size and background of a picture file, and where a scene lies on it.

use std::str::FromStr;

use super::colour::Rgb;
use super::geometry::{Fit, Point};
use super::mark::Pen;
use super::scene::Scene;

const SHORTEST_SIDE: u32 = 16;
const LONGEST_SIDE: u32 = 8192;
/// Two opposite margins together take this share of the shorter side.
const MARGINS_SHARE: f64 = 0.08;
/// A fine line is a pixel wide on a page this large, and grows with a larger one.
const PAGE_SIDE_PER_FINE_LINE: f64 = 500.0;
/// Points nearer than this many pixels look like one.
const LEAST_VISIBLE_STEP: f64 = 0.25;

/// A picture's size in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// The longer side. The other follows the scene's proportions.
    Longest(u32),
    /// The width and the height.
    Exactly(u32, u32),
}

impl Default for Size {
    fn default() -> Self {
        Self::Longest(800)
    }
}

impl Size {
    /// With this longer side, or the longest allowed.
    pub(super) fn at_most(side: u32) -> Self {
        Self::Longest(side.min(LONGEST_SIDE))
    }

    /// The greatest width and height that a picture may have.
    pub fn room(self) -> (u32, u32) {
        match self {
            Self::Longest(side) => (side, side),
            Self::Exactly(width, height) => (width, height),
        }
    }
}

impl FromStr for Size {
    type Err = String;

    /// Reads `800` or `800x600`.
    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => Ok(Self::Exactly(parse_side(width)?, parse_side(height)?)),
            None => Ok(Self::Longest(parse_side(text)?)),
        }
    }
}

fn parse_side(text: &str) -> Result<u32, String> {
    match text.trim().parse() {
        Ok(side @ SHORTEST_SIDE..=LONGEST_SIDE) => Ok(side),
        _ => Err(format!(
            "give pixels from {SHORTEST_SIDE} to {LONGEST_SIDE}, as in 800 or 800x600"
        )),
    }
}

/// What is asked of a picture file.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sheet {
    pub size: Size,
    /// Overrides the scene's own. With neither, the sheet is white.
    pub background: Option<Rgb>,
}

/// A sheet with a scene laid out on it.
pub(super) struct Page {
    pub width: u32,
    pub height: u32,
    pub background: Rgb,
    pub fit: Fit,
    fine_width: f64,
}

impl Page {
    pub fn new(scene: &Scene, sheet: Sheet) -> Self {
        let (mut width, mut height) = sheet.size.room();
        let margins = f64::from(width.min(height)) * MARGINS_SHARE;
        let inner_width = f64::from(width) - margins;
        let inner_height = f64::from(height) - margins;
        let scale = scene.bounds.scale_within(inner_width, inner_height);

        let (across, up) = scene.bounds.extent();
        let has_proportions = across != 0.0 || up != 0.0;
        if matches!(sheet.size, Size::Longest(_)) && has_proportions {
            width = whole_pixels(across * scale + margins);
            height = whole_pixels(up * scale + margins);
        }
        let picture_side = match scene.panel_side {
            Some(side) => side * scale,
            None => width.max(height).into(),
        };
        Self {
            fine_width: (picture_side / PAGE_SIDE_PER_FINE_LINE).max(1.0),
            width,
            height,
            background: sheet.background.or(scene.background).unwrap_or(Rgb::WHITE),
            fit: Fit::centred(scene.bounds, scale, width.into(), height.into()),
        }
    }

    /// A line's points on the page, without those too close together to be told apart.
    pub fn place_line(&self, points: &[Point]) -> Vec<Point> {
        self.fit.place_line(points, LEAST_VISIBLE_STEP)
    }

    pub fn stroke_width(&self, pen: Pen) -> f64 {
        pen.width_on_page(self.fit.scale, self.fine_width)
    }
}

fn whole_pixels(length: f64) -> u32 {
    (length.round() as u32).max(1)
}
