//! Setting each word over its translation, in lines that fit a width.

use unicode_width::UnicodeWidthStr;

use super::Piece;

const BETWEEN_COLUMNS: &str = "  ";

pub struct Gloss {
    width: usize,
    /// The word in hand, with its punctuation, and its translation.
    column: [String; 2],
    ends_in_a_word: bool,
    /// The two lines in hand, padded to the same width.
    lines: [String; 2],
    used: usize,
    has_begun: bool,
}

impl Gloss {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            column: Default::default(),
            ends_in_a_word: false,
            lines: Default::default(),
            used: 0,
            has_begun: false,
        }
    }

    /// Adds to `out` whatever lines this piece completes.
    pub fn take(&mut self, piece: Piece<'_>, out: &mut String) {
        for c in piece.gap.chars() {
            match c {
                '\n' => self.finish(out),
                _ if c.is_whitespace() => self.end_column(out),
                _ => self.column.iter_mut().for_each(|text| text.push(c)),
            }
        }
        if !piece.source.is_empty() {
            if self.ends_in_a_word && (piece.gap.is_empty() || !piece.gap.is_ascii()) {
                self.end_column(out);
            }
            self.column[0].push_str(piece.source);
            self.column[1].push_str(piece.translation());
            self.ends_in_a_word = true;
        }
    }

    /// Ends the lines in hand.
    pub fn finish(&mut self, out: &mut String) {
        self.end_column(out);
        self.end_lines(out);
    }

    fn end_column(&mut self, out: &mut String) {
        self.ends_in_a_word = false;
        if self.column[0].is_empty() {
            return;
        }
        let widths = self.column.each_ref().map(|text| text.width());
        let width = widths[0].max(widths[1]);
        if self.used + width > self.width {
            self.end_lines(out);
        }
        for ((line, text), own_width) in self.lines.iter_mut().zip(&mut self.column).zip(widths) {
            line.extend(
                text.drain(..)
                    .chain(std::iter::repeat_n(' ', width - own_width)),
            );
            line.push_str(BETWEEN_COLUMNS);
        }
        self.used += width + BETWEEN_COLUMNS.len();
    }

    fn end_lines(&mut self, out: &mut String) {
        if std::mem::take(&mut self.used) == 0 {
            return;
        }
        if std::mem::replace(&mut self.has_begun, true) {
            out.push('\n');
        }
        for line in &mut self.lines {
            out.extend([line.trim_end(), "\n"]);
            line.clear();
        }
    }
}
