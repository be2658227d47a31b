//! A scene as SVG. Labels stay text.

use std::fmt::{self, Display};

use super::scene::Mark;
use super::sheet::Page;
use super::{Align, Point, Scene, Sheet, flood, font};
use crate::base::error::Result;
use crate::base::interrupt;

/// Some readers refuse a very long attribute, so a long line is written in parts.
const POINTS_IN_A_PATH: usize = 20_000;

pub fn svg(scene: &Scene, sheet: Sheet) -> Result<String> {
    let scene = flood::settle(scene, flood::Layer::UnderLines)?;
    let page = Page::new(&scene, sheet);
    let Page {
        width,
        height,
        background,
        fit,
    } = page;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         fill=\"none\" fill-rule=\"evenodd\" stroke-linecap=\"round\" stroke-linejoin=\"round\" font-family=\"{}\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{background}\"/>\n",
        font::FAMILIES
    );
    for (mark, colour) in scene.coloured(background) {
        interrupt::check()?;
        match mark {
            Mark::Line(points, pen) => {
                let points: Vec<_> = fit.place_line(points, Page::UNSEEN).collect();
                let width = Short(page.stroke_width(*pen));
                for start in (0..points.len() - 1).step_by(POINTS_IN_A_PATH) {
                    let part =
                        Steps(&points[start..points.len().min(start + POINTS_IN_A_PATH + 1)]);
                    svg += &format!(
                        "<path stroke=\"{colour}\" stroke-width=\"{width}\" d=\"{part}\"/>\n"
                    );
                }
            }
            Mark::Fill(outlines, _) => {
                let closed = |outline: &Vec<Point>| {
                    format!(
                        "{}Z",
                        Steps(&fit.place_line(outline, Page::UNSEEN).collect::<Vec<_>>())
                    )
                };
                svg += &format!(
                    "<path fill=\"{colour}\" d=\"{}\"/>\n",
                    outlines.iter().map(closed).collect::<String>()
                );
            }
            Mark::Label(label) => {
                let at = fit.place(label.at);
                let anchor = match label.align {
                    Align::Start => "start",
                    Align::Middle => "middle",
                    Align::End => "end",
                };
                svg += &format!(
                    "<text x=\"{}\" y=\"{}\" font-size=\"{}\" text-anchor=\"{anchor}\" fill=\"{colour}\" \
                     xml:space=\"preserve\">{}</text>\n",
                    Short(at.x),
                    Short(at.y),
                    Short(label.height * fit.scale),
                    html_escape::encode_text(&label.text)
                );
            }
            Mark::Flood(..) => {}
        }
    }
    Ok(svg + "</svg>\n")
}

/// A number to a hundredth of a pixel.
struct Short(f64);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(f)
    }
}

/// Path data through some points.
struct Steps<'a>(&'a [Point]);

impl Display for Steps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, point)| {
            write!(
                f,
                "{}{} {}",
                if index == 0 { 'M' } else { 'L' },
                Short(point.x),
                Short(point.y)
            )
        })
    }
}
