//! Paints marks as dots, and gathers the dots into braille characters.

use anstyle::Style;

use super::grid::{DOTS_ACROSS, DOTS_DOWN, TextCell};
use crate::base::error::Result;
use crate::picture::geometry::{Bounds, Fit};
use crate::picture::mark::Mark;
use crate::picture::raster::{Raster, Tag, UNPAINTED};

/// The braille character with no dots. Each dot adds its bit to this code.
const EMPTY_BRAILLE: u32 = 0x2800;
/// The bit of each dot, by row and column.
const DOT_BITS: [[u32; DOTS_ACROSS]; DOTS_DOWN] =
    [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fills {
    Solid,
    /// One dot in four, so that lines still show on a fill where there is no colour.
    Stippled,
}

/// How a mark's dots look.
#[derive(Clone, Copy, PartialEq)]
pub struct Brush {
    pub style: Style,
    pub fills: Fills,
}

pub struct DotCanvas {
    pub fit: Fit,
    raster: Raster,
    /// A dot's tag is an index into these, so a later brush has a higher tag. The first is for
    /// unpainted dots.
    brushes: Vec<Brush>,
}

impl DotCanvas {
    /// A canvas just large enough for the scene, at the largest scale that so many cells allow.
    pub fn new(bounds: Bounds, columns: usize, rows: usize, blank: Style) -> Self {
        // The scene runs from the middle of the first dot to the middle of the last.
        let room_across = (columns * DOTS_ACROSS - 1) as f64;
        let room_down = (rows * DOTS_DOWN - 1) as f64;
        let scale = bounds.scale_within(room_across, room_down);
        let (width, height) = bounds.extent();
        let dots_across = (width * scale).round() + 1.0;
        let dots_down = (height * scale).round() + 1.0;
        let columns_used = (dots_across as usize).div_ceil(DOTS_ACROSS).min(columns);
        let rows_used = (dots_down as usize).div_ceil(DOTS_DOWN).min(rows);
        Self {
            fit: Fit::centred(bounds, scale, dots_across, dots_down),
            raster: Raster::new(columns_used * DOTS_ACROSS, rows_used * DOTS_DOWN),
            brushes: vec![Brush {
                style: blank,
                fills: Fills::Solid,
            }],
        }
    }

    /// The tag for the next mark. Marks in a row that have the same brush share one.
    pub fn tag_for(&mut self, brush: Brush) -> Tag {
        let used = &self.brushes[1..];
        if used.last() != Some(&brush) {
            self.brushes.push(brush);
        }
        (self.brushes.len() - 1) as Tag
    }

    pub fn paint(&mut self, mark: &Mark, tag: Tag) -> Result<()> {
        self.raster.paint(mark, self.fit, tag)
    }

    pub fn erase(&mut self, mark: &Mark) -> Result<()> {
        self.paint(mark, UNPAINTED)
    }

    /// Clears every other row and column of the stippled fills.
    pub fn stipple(&mut self) {
        for (row, dots) in self.raster.dots.chunks_mut(self.raster.width).enumerate() {
            for (column, dot) in dots.iter_mut().enumerate() {
                let is_stippled = self.brushes[*dot as usize].fills == Fills::Stippled;
                if is_stippled && (row % 2 == 1 || column % 2 == 1) {
                    *dot = UNPAINTED;
                }
            }
        }
    }

    /// The lines of characters, from the top.
    pub fn cells(&self) -> Vec<Vec<TextCell>> {
        let columns = self.raster.width / DOTS_ACROSS;
        let mut lines = Vec::new();
        for band in self.raster.dots.chunks(self.raster.width * DOTS_DOWN) {
            lines.push((0..columns).map(|column| self.cell(band, column)).collect());
        }
        lines
    }

    /// One character, from a band of four rows of dots. It can have only one colour, which is that
    /// of its newest dot.
    fn cell(&self, band: &[Tag], column: usize) -> TextCell {
        let mut bits = 0;
        let mut newest = UNPAINTED;
        for (row, row_bits) in band.chunks(self.raster.width).zip(DOT_BITS) {
            for (&tag, bit) in row[column * DOTS_ACROSS..].iter().zip(row_bits) {
                if tag != UNPAINTED {
                    bits |= bit;
                    newest = newest.max(tag);
                }
            }
        }
        let style = self.brushes[newest as usize].style;
        if bits == 0 {
            return TextCell::space(style);
        }
        TextCell {
            character: char::from_u32(EMPTY_BRAILLE + bits),
            style,
        }
    }
}
