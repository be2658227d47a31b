//! What there is to draw, in the order in which it was drawn.

use super::colour::{Ink, Rgb};
use super::font;
use super::geometry::{Bounds, Point};
use super::mark::{Label, Mark, Pen};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    pub background: Option<Rgb>,
    pub(super) marks: Vec<Mark>,
    /// The box round all that is drawn, which an output fits to its page.
    pub(super) bounds: Bounds,
    /// On a contact sheet, the side of each picture, whose fine lines are as if it were the page.
    pub(super) panel_side: Option<f64>,
}

impl Scene {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// Draws a line. If it carries on from the last, with the same pen, it becomes part of that.
    pub fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let reach = pen.reach();
        self.bounds.include_around(to, reach);
        if let Some(Mark::Line(points, last_pen)) = self.marks.last_mut()
            && *last_pen == pen
            && points.last() == Some(&from)
        {
            points.push(to);
            return;
        }
        self.bounds.include_around(from, reach);
        self.marks.push(Mark::Line(vec![from, to], pen));
    }

    /// Adds a mark of another scene's.
    pub(super) fn add(&mut self, mark: Mark) {
        match mark {
            Mark::Label(label) => return self.label(*label),
            Mark::Line(ref points, pen) => {
                for &point in points {
                    self.bounds.include_around(point, pen.reach());
                }
            }
            Mark::Fill(ref outlines, _) => {
                for &corner in outlines.iter().flatten() {
                    self.bounds.include(corner);
                }
            }
            Mark::Flood(..) => {}
        }
        self.marks.push(mark);
    }

    /// Fills a polygon.
    pub fn fill(&mut self, corners: Vec<Point>, ink: Ink) {
        if corners.len() < 3 {
            return;
        }
        for &corner in &corners {
            self.bounds.include(corner);
        }
        self.marks.push(Mark::Fill(vec![corners], ink));
    }

    /// Fills the patch of one colour that lies round a point, as the scene stands now.
    pub fn flood(&mut self, at: Point, ink: Ink) {
        self.marks.push(Mark::Flood(at, ink));
    }

    pub fn label(&mut self, mut label: Label) {
        label.text = label.text.replace(is_unfit_for_a_label, " ");
        let width = font::width(&label.text) * label.height;
        let left = label.at.x - width * label.align.share_on_left();
        let bottom = label.at.y - font::DESCENT * label.height;
        let top = label.at.y + font::ASCENT * label.height;
        self.bounds.include(Point::new(left, bottom));
        self.bounds.include(Point::new(left + width, top));
        self.marks.push(Mark::Label(Box::new(label)));
    }
}

/// Control characters are unsafe in a terminal. They and the two non-characters are illegal in XML.
fn is_unfit_for_a_label(character: char) -> bool {
    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
}
