//! What there is to draw, in the order in which it was drawn.

use super::{Bounds, Ink, Point, Rgb, flood, font};
use crate::base::error::Result;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub ink: Ink,
    /// In the scene's units. A pen of 1 or less is a fine line at any scale.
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
    /// The width on a page where a fine line is `fine` wide.
    pub(super) fn width_at(self, scale: f64, fine: f64) -> f64 {
        if self.width > 1.0 {
            (self.width * scale).max(fine)
        } else {
            fine * self.width.max(0.5)
        }
    }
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
    pub(super) fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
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

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Mark {
    Line(Vec<Point>, Pen),
    /// Closed outlines, filled by the even-odd rule.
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

    fn strokes(&self) -> usize {
        if let Self::Line(points, _) = self {
            points.len() - 1
        } else {
            1
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    pub background: Option<Rgb>,
    pub(super) marks: Vec<Mark>,
    pub(super) bounds: Bounds,
}

impl Scene {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// A line that carries on from the last, with the same pen, becomes part of it.
    pub fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let reach = if pen.width > 1.0 {
            pen.width / 2.0
        } else {
            0.0
        };
        self.bounds.include_around(to, reach);
        match self.marks.last_mut() {
            Some(Mark::Line(points, last)) if *last == pen && points.last() == Some(&from) => {
                points.push(to)
            }
            _ => {
                self.bounds.include_around(from, reach);
                self.marks.push(Mark::Line(vec![from, to], pen));
            }
        }
    }

    /// Fills a polygon.
    pub fn fill(&mut self, corners: Vec<Point>, ink: Ink) {
        if corners.len() > 2 {
            corners
                .iter()
                .for_each(|&corner| self.bounds.include(corner));
            self.marks.push(Mark::Fill(vec![corners], ink));
        }
    }

    /// Fills the patch of one colour that lies round a point, as the scene stands now.
    pub fn flood(&mut self, at: Point, ink: Ink) {
        self.marks.push(Mark::Flood(at, ink));
    }

    pub fn label(&mut self, mut label: Label) {
        // Control characters are unsafe in a terminal, and these and the two non-characters are illegal in XML.
        label.text = label.text.replace(
            |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
            " ",
        );
        let width = font::width(&label.text) * label.height;
        let left = label.at.x - width * label.align.share();
        self.bounds
            .include(Point::new(left, label.at.y - font::DESCENT * label.height));
        self.bounds.include(Point::new(
            left + width,
            label.at.y + font::ASCENT * label.height,
        ));
        self.marks.push(Mark::Label(Box::new(label)));
    }

    /// Gives the scene when any share of it, from 0 to 1, had been drawn. Each is fitted as the whole is.
    pub fn replay(&self) -> Result<impl Fn(f64) -> Self> {
        let whole = flood::settle(self, flood::Layer::AsPoured)?;
        let strokes: usize = whole.marks.iter().map(Mark::strokes).sum();
        Ok(move |share: f64| whole.first(strokes as f64 * share))
    }

    fn first(&self, mut strokes: f64) -> Self {
        let mut marks = Vec::new();
        for mark in &self.marks {
            if mark.strokes() as f64 > strokes {
                if let Mark::Line(points, pen) = mark {
                    let done = strokes as usize;
                    let tip = points[done].towards(points[done + 1], strokes.fract());
                    marks.push(Mark::Line([&points[..=done], &[tip]].concat(), *pen));
                }
                break;
            }
            strokes -= mark.strokes() as f64;
            marks.push(mark.clone());
        }
        Self { marks, ..*self }
    }

    /// Each mark with its colour on a background.
    ///
    /// White lines meant for a black screen would vanish on white paper, so they are drawn in the plain ink, unless the
    /// scene chose this background or they lie on one of the last few fills.
    pub(super) fn coloured(&self, background: Rgb) -> impl Iterator<Item = (&Mark, Rgb)> {
        const FILLS_REMEMBERED: usize = 64;
        let mut fills = Vec::<Bounds>::new();
        self.marks.iter().map(move |mark| {
            let on_a_fill = |points: &[Point]| {
                fills
                    .iter()
                    .rev()
                    .take(FILLS_REMEMBERED)
                    .any(|fill| points.iter().all(|&point| fill.surrounds(point)))
            };
            let is_meant = || match mark {
                _ if self.background == Some(background) => true,
                Mark::Line(points, _) => on_a_fill(points),
                Mark::Label(label) => on_a_fill(&[label.at]),
                Mark::Fill(..) | Mark::Flood(..) => true,
            };
            let colour = match mark.ink() {
                Ink::Eraser => background,
                Ink::Colour(colour) if !colour.is_lost_on(background) || is_meant() => colour,
                Ink::Colour(_) | Ink::Plain => background.contrast(),
            };
            if let Mark::Fill(outlines, _) = mark {
                let mut bounds = Bounds::default();
                outlines
                    .iter()
                    .flatten()
                    .for_each(|&corner| bounds.include(corner));
                fills.push(bounds);
            }
            (mark, colour)
        })
    }
}
