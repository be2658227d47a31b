//! A scene as an anti-aliased PNG.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform,
};

use super::colour::Rgb;
use super::colouring::coloured_marks;
use super::flood::{self, FloodLayer};
use super::font;
use super::geometry::{Point, line_parts};
use super::mark::{Label, Mark, Pen};
use super::scene::Scene;
use super::sheet::{Page, Sheet};
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::progress::Progress;

/// The time to stroke a path grows with the square of the edges that cross a row of pixels, so a
/// long line is stroked in parts.
const MOST_STEPS_IN_A_STROKE: usize = 64;

pub fn png(scene: &Scene, sheet: Sheet) -> Result<Vec<u8>> {
    let scene = flood::settle(scene, FloodLayer::UnderLines)?;
    let mut painter = PngPainter::new(Page::new(&scene, sheet))?;
    for (mark, colour) in coloured_marks(&scene, painter.page.background) {
        painter.draw(mark, colour)?;
    }
    let encoded = painter.pixels.encode_png();
    encoded.map_err(|error| Error::new(format!("the PNG could not be made: {error}")))
}

struct PngPainter {
    page: Page,
    pixels: Pixmap,
    progress: Progress,
}

impl PngPainter {
    fn new(page: Page) -> Result<Self> {
        let Some(mut pixels) = Pixmap::new(page.width, page.height) else {
            return Err(Error::new("the picture has no size"));
        };
        pixels.fill(opaque(page.background));
        Ok(Self {
            page,
            pixels,
            progress: Progress::new("making the PNG", None),
        })
    }

    fn draw(&mut self, mark: &Mark, colour: Rgb) -> Result<()> {
        interrupt::check()?;
        self.progress.advance(1);
        let mut paint = Paint::default();
        paint.set_color(opaque(colour));
        match mark {
            Mark::Line(points, pen) => self.draw_line(points, *pen, &paint)?,
            Mark::Fill(outlines, _) => self.draw_fill(outlines, &paint),
            Mark::Label(label) => self.draw_label(label, &paint),
            Mark::Flood(..) => {}
        }
        Ok(())
    }

    fn draw_line(&mut self, points: &[Point], pen: Pen, paint: &Paint) -> Result<()> {
        let stroke = Stroke {
            width: self.page.stroke_width(pen) as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        for part in line_parts(&self.page.place_line(points), MOST_STEPS_IN_A_STROKE) {
            interrupt::check()?;
            self.progress.advance(1);
            let mut path = PathBuilder::new();
            add_to_path(&mut path, part);
            if let Some(path) = path.finish() {
                self.pixels
                    .stroke_path(&path, paint, &stroke, Transform::identity(), None);
            }
        }
        Ok(())
    }

    fn draw_fill(&mut self, outlines: &[Vec<Point>], paint: &Paint) {
        let mut path = PathBuilder::new();
        for outline in outlines {
            add_to_path(&mut path, &self.page.place_line(outline));
            path.close();
        }
        if let Some(path) = path.finish() {
            self.pixels
                .fill_path(&path, paint, FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    fn draw_label(&mut self, label: &Label, paint: &Paint) {
        let Some(letters) = font::outline(&label.text) else {
            return;
        };
        let at = self.page.fit.place(label.at);
        let size = label.height * self.page.fit.scale;
        let left = at.x - font::width(&label.text) * size * label.align.share_on_left();
        let scale = size as f32;
        let onto_page = Transform::from_row(scale, 0.0, 0.0, scale, left as f32, at.y as f32);
        self.pixels
            .fill_path(&letters, paint, FillRule::Winding, onto_page, None);
    }
}

fn add_to_path(path: &mut PathBuilder, points: &[Point]) {
    let Some((first, rest)) = points.split_first() else {
        return;
    };
    path.move_to(first.x as f32, first.y as f32);
    for point in rest {
        path.line_to(point.x as f32, point.y as f32);
    }
}

fn opaque(Rgb(red, green, blue): Rgb) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}
