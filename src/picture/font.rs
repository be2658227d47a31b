//! The one built-in font. With it a PNG's labels need nothing from the machine, and every output
//! measures them alike.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// What an SVG asks its viewer for: our font, or else one like it.
pub const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";
/// How far letters reach above and below the baseline, as shares of the font's size.
pub const ASCENT: f64 = 0.93;
pub const DESCENT: f64 = 0.24;

static FACE: LazyLock<Face> = LazyLock::new(|| {
    Face::parse(include_bytes!("../../data/shapes/labels.ttf"), 0)
        .expect("the built-in font is sound")
});

struct Glyph {
    id: GlyphId,
    /// At a font size of 1.
    width: f32,
}

impl Glyph {
    /// A character that the font lacks gets the empty box.
    fn of(character: char) -> Self {
        let id = FACE.glyph_index(character).unwrap_or_default();
        let advance = FACE.glyph_hor_advance(id).unwrap_or(0);
        let width = f32::from(advance) / f32::from(FACE.units_per_em());
        Self { id, width }
    }
}

/// The text's width at a font size of 1.
pub fn width(text: &str) -> f64 {
    let glyphs = text.chars().map(Glyph::of);
    glyphs.map(|glyph| f64::from(glyph.width)).sum()
}

/// The letters' shapes at a font size of 1, starting from the origin, with y growing downward.
/// Blank text has none.
pub fn outline(text: &str) -> Option<Path> {
    let mut tracer = GlyphTracer {
        path: PathBuilder::new(),
        left: 0.0,
        unit: 1.0 / f32::from(FACE.units_per_em()),
    };
    for glyph in text.chars().map(Glyph::of) {
        FACE.outline_glyph(glyph.id, &mut tracer);
        tracer.left += glyph.width;
    }
    tracer.path.finish()
}

/// Gathers the outlines of glyphs, side by side, into one path.
struct GlyphTracer {
    path: PathBuilder,
    /// Where the current glyph starts.
    left: f32,
    /// The length of one of the font's own units.
    unit: f32,
}

impl GlyphTracer {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.left + x * self.unit, -y * self.unit)
    }
}

impl OutlineBuilder for GlyphTracer {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x, y) = self.place(x, y);
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x2, y2) = self.place(x2, y2);
        let (x, y) = self.place(x, y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
