//! A scene as terminal text. A braille character is two dots by four, and a cell is about twice as tall as it is wide,
//! so the dots are square.

use anstyle::Style;
use unicode_width::UnicodeWidthChar;

use super::geometry::Fit;
use super::raster::Raster;
use super::scene::Mark;
use super::{Ink, Label, Rgb, Scene, flood};
use crate::base::error::Result;

/// The most room that a picture may take.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub columns: usize,
    pub rows: usize,
    /// Overrides the scene's own. With neither, the terminal's shows through.
    pub background: Option<Rgb>,
    pub fills: Fills,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fills {
    Solid,
    /// Where there is no colour, so that lines still show on them.
    Stippled,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy)]
struct Cell {
    /// Nothing where a wide character covers this cell from the left.
    character: Option<char>,
    style: Style,
}

/// The bit of each dot in a braille character, by row and column.
const BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The picture's lines, from the top.
pub fn braille(scene: &Scene, window: Window) -> Result<Vec<Vec<Run>>> {
    let scene = flood::settle(scene, flood::Layer::AsPoured)?;
    let (columns, rows) = (window.columns.max(1), window.rows.max(1));
    let scale = scene
        .bounds
        .scale_within((columns * 2 - 1) as f64, (rows * 4 - 1) as f64);
    let dots = |extent: f64| (extent * scale).round() + 1.0;
    let (across, up) = (dots(scene.bounds.extent().0), dots(scene.bounds.extent().1));
    let fit = Fit::centred(scene.bounds, scale, across, up);
    let mut raster = Raster::new(
        (across as usize).div_ceil(2).min(columns) * 2,
        (up as usize).div_ceil(4).min(rows) * 4,
    );

    let background = window.background.or(scene.background);
    let blank = Style::new().bg_color(background.map(Rgb::for_terminal));
    let (mut styles, mut labels) = (vec![(blank, Fills::Solid)], Vec::new());
    for (mark, colour) in scene.coloured(background.unwrap_or(Rgb::BLACK)) {
        // Either black or white could be the terminal's background; its own text colour never is.
        let doubtful = background.is_none()
            && (colour.is_lost_on(Rgb::BLACK) || colour.is_lost_on(Rgb::WHITE));
        let style = blank.fg_color((!doubtful).then(|| colour.for_terminal()));
        let look = (
            style,
            if matches!(mark, Mark::Fill(..)) {
                window.fills
            } else {
                Fills::Solid
            },
        );
        if styles.len() == 1 || styles.last() != Some(&look) {
            styles.push(look);
        }
        let erases = mark.ink() == Ink::Eraser || background == Some(colour);
        match mark {
            Mark::Label(label) if !erases => labels.push((label, style)),
            _ => raster.paint(
                mark,
                fit,
                1.0,
                if erases { 0 } else { styles.len() as u32 - 1 },
            )?,
        }
    }

    for (index, dot) in raster.dots.iter_mut().enumerate() {
        if styles[*dot as usize].1 == Fills::Stippled
            && (index % 2 == 1 || index / raster.width % 2 == 1)
        {
            *dot = 0;
        }
    }
    let mut lines = cells(&raster, &styles);
    for (label, style) in labels {
        write_label(&mut lines, label, style, fit, columns, blank);
    }
    Ok(lines.iter().map(|line| runs(line, blank)).collect())
}

/// A cell has one colour, that of its newest dot.
fn cells(raster: &Raster, styles: &[(Style, Fills)]) -> Vec<Vec<Cell>> {
    let cell = |band: &[u32], column: usize| {
        let (mut bits, mut newest) = (0, 0);
        for (row, row_bits) in band.chunks(raster.width).zip(BITS) {
            for (&tag, bit) in row[column * 2..]
                .iter()
                .zip(row_bits)
                .filter(|(tag, _)| **tag != 0)
            {
                (bits, newest) = (bits | bit, newest.max(tag));
            }
        }
        Cell {
            character: if bits == 0 {
                Some(' ')
            } else {
                char::from_u32(0x2800 + bits)
            },
            style: styles[newest as usize].0,
        }
    };
    raster
        .dots
        .chunks(raster.width * 4)
        .map(|band| (0..raster.width / 2).map(|at| cell(band, at)).collect())
        .collect()
}

/// Text has one size in a terminal, so it is centred where the label would be.
fn write_label(
    lines: &mut [Vec<Cell>],
    label: &Label,
    style: Style,
    fit: Fit,
    columns: usize,
    blank: Style,
) {
    let mut text = Vec::new();
    for character in label.text.chars() {
        let width = character.width().unwrap_or(0);
        if text.len() + width > columns {
            break;
        }
        text.extend(
            [Some(character), None]
                .into_iter()
                .take(width)
                .map(|character| Cell { character, style }),
        );
    }
    let (start, size) = (fit.place(label.at), label.height * fit.scale);
    let middle = start.x + (0.5 - label.align.share()) * super::font::width(&label.text) * size;
    let column =
        (((middle / 2.0) - text.len() as f64 / 2.0).round() as usize).min(columns - text.len());
    let row = (((start.y - size * 0.35) / 4.0) as usize).min(lines.len() - 1);
    let (line, end, space) = (
        &mut lines[row],
        column + text.len(),
        Cell {
            character: Some(' '),
            style: blank,
        },
    );
    line.resize(line.len().max(end), space);
    // Half of a wide character can't stay behind.
    if column > 0
        && line
            .get(column)
            .is_some_and(|cell| cell.character.is_none())
    {
        line[column - 1] = space;
    }
    if line.get(end).is_some_and(|cell| cell.character.is_none()) {
        line[end] = space;
    }
    line[column..end].copy_from_slice(&text);
}

fn runs(line: &[Cell], blank: Style) -> Vec<Run> {
    let shows = |cell: &Cell| cell.character != Some(' ') || !blank.is_plain();
    let end = line.iter().rposition(shows).map_or(0, |last| last + 1);
    let run = |cells: &[Cell]| Run {
        text: cells.iter().filter_map(|cell| cell.character).collect(),
        style: cells[0].style,
    };
    line[..end]
        .chunk_by(|a, b| a.style == b.style)
        .map(run)
        .collect()
}
