//! A picture as the cells of a terminal: writes labels over them, and joins them into runs of text.

use anstyle::Style;
use unicode_width::UnicodeWidthChar;

use crate::picture::font;
use crate::picture::geometry::{Fit, Point};
use crate::picture::mark::Label;

/// A braille character is two dots by four. A cell is about twice as tall as it is wide, so the
/// dots are square.
pub const DOTS_ACROSS: usize = 2;
pub const DOTS_DOWN: usize = 4;

/// How far the middle of a letter is above its baseline, as a share of the font's size.
const LETTER_MIDDLE: f64 = 0.35;

/// Characters side by side that have one style.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy)]
pub struct TextCell {
    /// None in the right half of a wide character.
    pub character: Option<char>,
    pub style: Style,
}

impl TextCell {
    pub fn space(style: Style) -> Self {
        Self {
            character: Some(' '),
            style,
        }
    }

    fn is_right_half(&self) -> bool {
        self.character.is_none()
    }
}

pub struct TextGrid {
    lines: Vec<Vec<TextCell>>,
    /// A label may make a line longer, up to this.
    most_columns: usize,
    /// The style of an empty cell.
    blank: Style,
}

impl TextGrid {
    pub fn new(lines: Vec<Vec<TextCell>>, most_columns: usize, blank: Style) -> Self {
        Self {
            lines,
            most_columns,
            blank,
        }
    }

    /// Text has only one size in a terminal, so it is centred where the label's middle would be.
    pub fn write_label(&mut self, label: &Label, style: Style, fit: Fit) {
        let cells = cells_of(&label.text, style, self.most_columns);
        let middle = middle_of(label, fit);
        let left = middle.x / DOTS_ACROSS as f64 - cells.len() as f64 / 2.0;
        let column = (left.round() as usize).min(self.most_columns - cells.len());
        let row = ((middle.y / DOTS_DOWN as f64) as usize).min(self.lines.len() - 1);
        self.overwrite(row, column, &cells);
    }

    fn overwrite(&mut self, row: usize, start: usize, cells: &[TextCell]) {
        let space = TextCell::space(self.blank);
        let end = start + cells.len();
        let line = &mut self.lines[row];
        if line.len() < end {
            line.resize(end, space);
        }
        // Where half of a wide character is covered, the other half must go too.
        if start > 0 && line.get(start).is_some_and(TextCell::is_right_half) {
            line[start - 1] = space;
        }
        if line.get(end).is_some_and(TextCell::is_right_half) {
            line[end] = space;
        }
        line[start..end].copy_from_slice(cells);
    }

    /// Each line as runs of one style.
    pub fn runs(&self) -> Vec<Vec<Run>> {
        let mut lines = Vec::new();
        for line in &self.lines {
            let groups = self.visible_part(line).chunk_by(|a, b| a.style == b.style);
            lines.push(groups.map(run_of).collect());
        }
        lines
    }

    /// A line without the spaces at its end, unless they show a background.
    fn visible_part<'a>(&self, line: &'a [TextCell]) -> &'a [TextCell] {
        if !self.blank.is_plain() {
            return line;
        }
        match line.iter().rposition(|cell| cell.character != Some(' ')) {
            Some(last) => &line[..=last],
            None => &[],
        }
    }
}

/// As much of a text as fits in so many cells. Characters of no width are left out.
fn cells_of(text: &str, style: Style, most_cells: usize) -> Vec<TextCell> {
    let mut cells = Vec::new();
    for character in text.chars() {
        let width = character.width().unwrap_or(0);
        if cells.len() + width > most_cells {
            break;
        }
        for character in [Some(character), None].into_iter().take(width) {
            cells.push(TextCell { character, style });
        }
    }
    cells
}

/// Where the label's middle would be, in dots, if it were drawn at its true size.
fn middle_of(label: &Label, fit: Fit) -> Point {
    let at = fit.place(label.at);
    let size = label.height * fit.scale;
    let share_to_middle = 0.5 - label.align.share_on_left();
    Point::new(
        at.x + share_to_middle * font::width(&label.text) * size,
        at.y - size * LETTER_MIDDLE,
    )
}

fn run_of(cells: &[TextCell]) -> Run {
    Run {
        text: cells.iter().filter_map(|cell| cell.character).collect(),
        style: cells[0].style,
    }
}
