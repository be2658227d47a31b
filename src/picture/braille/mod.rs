//! A scene as terminal text. Lines and fills are painted as dots, the dots become braille
//! characters, and labels are written over those as ordinary text.

mod dots;
mod grid;

use anstyle::Style;

pub use self::dots::Fills;
use self::dots::{Brush, DotCanvas};
pub use self::grid::Run;
use self::grid::TextGrid;
use super::colour::{Ink, Rgb};
use super::colouring::coloured_marks;
use super::flood::{self, FloodLayer};
use super::mark::Mark;
use super::scene::Scene;
use crate::base::error::Result;

/// The most room that a picture may take, and how it is to look there.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub columns: usize,
    pub rows: usize,
    /// Overrides the scene's own. With neither, the terminal's shows through.
    pub background: Option<Rgb>,
    pub fills: Fills,
}

/// The picture's lines, from the top.
pub fn braille(scene: &Scene, window: Window) -> Result<Vec<Vec<Run>>> {
    let scene = flood::settle(scene, FloodLayer::AsPoured)?;
    let columns = window.columns.max(1);
    let rows = window.rows.max(1);
    let background = window.background.or(scene.background);
    let blank = Style::new().bg_color(background.map(Rgb::for_terminal));

    let mut canvas = DotCanvas::new(scene.bounds, columns, rows, blank);
    let mut labels = Vec::new();
    for (mark, colour) in coloured_marks(&scene, background.unwrap_or(Rgb::BLACK)) {
        let style = blank.fg_color(foreground(colour, background));
        let fills = match mark {
            Mark::Fill(..) => window.fills,
            _ => Fills::Solid,
        };
        let tag = canvas.tag_for(Brush { style, fills });
        if mark.ink() == Ink::Eraser || background == Some(colour) {
            canvas.erase(mark)?;
        } else if let Mark::Label(label) = mark {
            labels.push((label, style));
        } else {
            canvas.paint(mark, tag)?;
        }
    }
    canvas.stipple();

    let mut grid = TextGrid::new(canvas.cells(), columns, blank);
    for (label, style) in labels {
        grid.write_label(label, style, canvas.fit);
    }
    Ok(grid.runs())
}

/// None stands for the terminal's own text colour. That is used for black and white when the
/// background is not known, since it could be either.
fn foreground(colour: Rgb, background: Option<Rgb>) -> Option<anstyle::Color> {
    let is_black_or_white = colour.is_lost_on(Rgb::BLACK) || colour.is_lost_on(Rgb::WHITE);
    if background.is_none() && is_black_or_white {
        return None;
    }
    Some(colour.for_terminal())
}
