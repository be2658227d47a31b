//! A scene as SVG. Labels stay text.

use std::fmt::{self, Display};

use super::colour::Rgb;
use super::colouring::coloured_marks;
use super::flood::{self, FloodLayer};
use super::font;
use super::geometry::{Point, line_parts};
use super::mark::{Align, Label, Mark, Pen};
use super::scene::Scene;
use super::sheet::{Page, Sheet};
use crate::base::error::Result;
use crate::base::interrupt;

/// Some readers refuse a very long attribute, so a long line is written in parts.
const MOST_STEPS_IN_A_PATH: usize = 20_000;

pub fn svg(scene: &Scene, sheet: Sheet) -> Result<String> {
    let scene = flood::settle(scene, FloodLayer::UnderLines)?;
    let page = Page::new(&scene, sheet);
    let mut svg = opening(&page);
    for (mark, colour) in coloured_marks(&scene, page.background) {
        interrupt::check()?;
        match mark {
            Mark::Line(points, pen) => add_line(&mut svg, &page, points, *pen, colour),
            Mark::Fill(outlines, _) => add_fill(&mut svg, &page, outlines, colour),
            Mark::Label(label) => add_label(&mut svg, &page, label, colour),
            Mark::Flood(..) => {}
        }
    }
    Ok(svg + "</svg>\n")
}

/// The opening tag, with the settings that all marks share, and the background.
fn opening(page: &Page) -> String {
    let width = page.width;
    let height = page.height;
    let background = page.background;
    let fonts = font::FAMILIES;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" fill=\"none\" fill-rule=\"evenodd\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" font-family=\"{fonts}\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{background}\"/>\n"
    )
}

fn add_line(svg: &mut String, page: &Page, points: &[Point], pen: Pen, colour: Rgb) {
    let width = Pixels(page.stroke_width(pen));
    for part in line_parts(&page.place_line(points), MOST_STEPS_IN_A_PATH) {
        let data = PathData(part);
        *svg += &format!("<path stroke=\"{colour}\" stroke-width=\"{width}\" d=\"{data}\"/>\n");
    }
}

fn add_fill(svg: &mut String, page: &Page, outlines: &[Vec<Point>], colour: Rgb) {
    let mut data = String::new();
    for outline in outlines {
        data += &format!("{}Z", PathData(&page.place_line(outline)));
    }
    *svg += &format!("<path fill=\"{colour}\" d=\"{data}\"/>\n");
}

fn add_label(svg: &mut String, page: &Page, label: &Label, colour: Rgb) {
    let at = page.fit.place(label.at);
    let x = Pixels(at.x);
    let y = Pixels(at.y);
    let size = Pixels(label.height * page.fit.scale);
    let anchor = match label.align {
        Align::Start => "start",
        Align::Middle => "middle",
        Align::End => "end",
    };
    let text = html_escape::encode_text(&label.text);
    *svg += &format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" text-anchor=\"{anchor}\" \
         fill=\"{colour}\" xml:space=\"preserve\">{text}</text>\n"
    );
}

/// A length or a place, written to a hundredth of a pixel.
struct Pixels(f64);

impl Display for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = (self.0 * 100.0).round() / 100.0;
        rounded.fmt(f)
    }
}

/// Points written as a path that joins them: `M0 0L10 0L10 5`.
struct PathData<'a>(&'a [Point]);

impl Display for PathData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, point) in self.0.iter().enumerate() {
            let command = if index == 0 { 'M' } else { 'L' };
            write!(f, "{command}{} {}", Pixels(point.x), Pixels(point.y))?;
        }
        Ok(())
    }
}
