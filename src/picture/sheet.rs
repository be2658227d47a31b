//! The size and background of a picture file, and where a scene lies on it.

use std::str::FromStr;

use super::geometry::Fit;
use super::{Pen, Rgb, Scene};

const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

/// In pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// The longer side. The other follows the scene's proportions.
    Longest(u32),
    Exactly(u32, u32),
}

impl Default for Size {
    fn default() -> Self {
        Self::Longest(800)
    }
}

impl Size {
    /// The most that a picture may take, across and up.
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
        let side = |text: &str| {
            let side = text.trim().parse().ok().filter(|side| SIDES.contains(side));
            side.ok_or_else(|| {
                format!(
                    "give pixels from {} to {}, as in 800 or 800x600",
                    SIDES.start(),
                    SIDES.end()
                )
            })
        };
        match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => Ok(Self::Exactly(side(width)?, side(height)?)),
            None => side(text).map(Self::Longest),
        }
    }
}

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
}

impl Page {
    /// Points nearer than this many pixels look like one.
    pub const UNSEEN: f64 = 0.25;

    pub fn new(scene: &Scene, sheet: Sheet) -> Self {
        let (room_across, room_up) = sheet.size.room();
        let margins = f64::from(room_across.min(room_up)) * 0.08;
        let scale = scene.bounds.scale_within(
            f64::from(room_across) - margins,
            f64::from(room_up) - margins,
        );
        let (width, height) = match sheet.size {
            Size::Longest(_) if scene.bounds.extent() != (0.0, 0.0) => {
                let side = |extent: f64| ((extent * scale + margins).round() as u32).max(1);
                (side(scene.bounds.extent().0), side(scene.bounds.extent().1))
            }
            _ => (room_across, room_up),
        };
        let background = sheet.background.or(scene.background).unwrap_or(Rgb::WHITE);
        Self {
            width,
            height,
            background,
            fit: Fit::centred(scene.bounds, scale, width.into(), height.into()),
        }
    }

    pub fn stroke_width(&self, pen: Pen) -> f64 {
        pen.width_at(
            self.fit.scale,
            (f64::from(self.width.max(self.height)) / 500.0).max(1.0),
        )
    }
}
