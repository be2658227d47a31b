//! A scene as an anti-aliased PNG.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform,
};

use super::scene::Mark;
use super::sheet::Page;
use super::{Point, Rgb, Scene, Sheet, flood, font};
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::progress::Progress;

/// Filling slows with the square of the edges on a row, so a long line is stroked in parts.
const POINTS_IN_A_STROKE: usize = 64;

pub fn png(scene: &Scene, sheet: Sheet) -> Result<Vec<u8>> {
    let scene = flood::settle(scene, flood::Layer::UnderLines)?;
    let page = Page::new(&scene, sheet);
    let mut pixels = Pixmap::new(page.width, page.height)
        .ok_or_else(|| Error::new("the picture has no size"))?;
    pixels.fill(opaque(page.background));
    let progress = Progress::new("making the PNG", None);
    for (mark, colour) in scene.coloured(page.background) {
        interrupt::check()?;
        progress.advance(1);
        let mut paint = Paint::default();
        paint.set_color(opaque(colour));
        match mark {
            Mark::Line(points, pen) => {
                let points: Vec<_> = page.fit.place_line(points, Page::UNSEEN).collect();
                stroke(
                    &mut pixels,
                    &points,
                    page.stroke_width(*pen),
                    &paint,
                    &progress,
                )?;
            }
            Mark::Fill(outlines, _) => {
                let mut path = PathBuilder::new();
                for outline in outlines {
                    add(&mut path, page.fit.place_line(outline, Page::UNSEEN));
                    path.close();
                }
                if let Some(path) = path.finish() {
                    pixels.fill_path(
                        &path,
                        &paint,
                        FillRule::EvenOdd,
                        Transform::identity(),
                        None,
                    );
                }
            }
            Mark::Label(label) => {
                let (at, size) = (page.fit.place(label.at), label.height * page.fit.scale);
                let left = at.x - font::width(&label.text) * size * label.align.share();
                let placed = Transform::from_row(
                    size as f32,
                    0.0,
                    0.0,
                    size as f32,
                    left as f32,
                    at.y as f32,
                );
                if let Some(letters) = font::outline(&label.text) {
                    pixels.fill_path(&letters, &paint, FillRule::Winding, placed, None);
                }
            }
            Mark::Flood(..) => {}
        }
    }
    pixels
        .encode_png()
        .map_err(|error| Error::new(format!("the PNG could not be made: {error}")))
}

fn stroke(
    pixels: &mut Pixmap,
    points: &[Point],
    width: f64,
    paint: &Paint,
    progress: &Progress,
) -> Result<()> {
    let stroke = Stroke {
        width: width as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    for start in (0..points.len() - 1).step_by(POINTS_IN_A_STROKE) {
        interrupt::check()?;
        progress.advance(1);
        let mut path = PathBuilder::new();
        add(
            &mut path,
            points[start..].iter().copied().take(POINTS_IN_A_STROKE + 1),
        );
        if let Some(path) = path.finish() {
            pixels.stroke_path(&path, paint, &stroke, Transform::identity(), None);
        }
    }
    Ok(())
}

fn add(path: &mut PathBuilder, mut points: impl Iterator<Item = Point>) {
    if let Some(first) = points.next() {
        path.move_to(first.x as f32, first.y as f32);
    }
    points.for_each(|point| path.line_to(point.x as f32, point.y as f32));
}

fn opaque(Rgb(red, green, blue): Rgb) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}
