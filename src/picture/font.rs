//! The one built-in font, so that a PNG's labels need nothing from the machine and every output measures them alike.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

pub const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";
/// How far letters reach above and below the baseline, as shares of the font's size.
pub const ASCENT: f64 = 0.93;
pub const DESCENT: f64 = 0.24;

static FACE: LazyLock<Face> = LazyLock::new(|| {
    Face::parse(include_bytes!("../../data/shapes/labels.ttf"), 0)
        .expect("the built-in font is sound")
});

/// A character's glyph, or the empty box, and its width at size 1.
fn glyph(character: char) -> (GlyphId, f32) {
    let id = FACE.glyph_index(character).unwrap_or_default();
    (
        id,
        f32::from(FACE.glyph_hor_advance(id).unwrap_or(0)) / f32::from(FACE.units_per_em()),
    )
}

/// The width at size 1.
pub fn width(text: &str) -> f64 {
    text.chars()
        .map(|character| f64::from(glyph(character).1))
        .sum()
}

/// The letters at size 1, starting from the origin, with y growing downward.
pub fn outline(text: &str) -> Option<Path> {
    let mut tracer = Tracer {
        path: PathBuilder::new(),
        left: 0.0,
        unit: 1.0 / f32::from(FACE.units_per_em()),
    };
    for (id, advance) in text.chars().map(glyph) {
        FACE.outline_glyph(id, &mut tracer);
        tracer.left += advance;
    }
    tracer.path.finish()
}

struct Tracer {
    path: PathBuilder,
    left: f32,
    unit: f32,
}

impl Tracer {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.left + x * self.unit, -y * self.unit)
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) =
            (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
