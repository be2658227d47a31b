//! The things that a scene is made of: lines, fills and labels.

use super::colour::Ink;
use super::geometry::Point;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Mark {
    /// Two points or more, joined in order.
    Line(Vec<Point>, Pen),
    /// Closed outlines, filled by the even-odd rule: one inside another makes a hole.
    Fill(Vec<Vec<Point>>, Ink),
    /// Paint poured at a point. It becomes a `Fill` before any output sees it.
    Flood(Point, Ink),
    Label(Box<Label>),
}

impl Mark {
    pub fn ink(&self) -> Ink {
        match self {
            Self::Line(_, pen) => pen.ink,
            Self::Fill(_, ink) | Self::Flood(_, ink) => *ink,
            Self::Label(label) => label.ink,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub ink: Ink,
    /// In the scene's units. A pen of 1 or less draws a fine line at any scale.
    pub width: f64,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            ink: Ink::Plain,
            width: 1.0,
        }
    }
}

impl Pen {
    /// Whether its line has a width in the scene, and so grows with the scale.
    fn is_broad(self) -> bool {
        self.width > 1.0
    }

    /// How far its ink reaches from the middle of a line, in the scene's units.
    pub(super) fn reach(self) -> f64 {
        if self.is_broad() {
            self.width / 2.0
        } else {
            0.0
        }
    }

    /// Its width on a page of this scale, where a fine line is `fine_width` wide.
    pub(super) fn width_on_page(self, scale: f64, fine_width: f64) -> f64 {
        if self.is_broad() {
            (self.width * scale).max(fine_width)
        } else {
            fine_width * self.width.max(0.5)
        }
    }
}

/// One level line of text.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub text: String,
    pub at: Point,
    /// The font's size in the scene's units. A digit is about 0.64 of it wide and 0.73 tall.
    pub height: f64,
    pub align: Align,
    pub ink: Ink,
}

/// Which part of a label's baseline lies at its point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
    End,
}

impl Align {
    /// The share of the label's width that lies left of its point.
    pub(super) fn share_on_left(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}
