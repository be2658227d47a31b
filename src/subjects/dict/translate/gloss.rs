//! Setting each word over its translation, in lines that fit a width.

use unicode_width::UnicodeWidthStr;

use super::piece::Piece;

const BETWEEN_COLUMNS: &str = "  ";

pub struct Gloss {
    page_width: usize,
    source: GlossLine,
    translation: GlossLine,
    /// The width of the finished columns, which is the same in both lines.
    used_width: usize,
    column_has_a_word: bool,
    has_written_lines: bool,
}

#[derive(Default)]
struct GlossLine {
    finished_columns: String,
    /// The word in hand, with its punctuation.
    column: String,
}

impl GlossLine {
    fn end_column(&mut self, padding: usize) {
        self.finished_columns.push_str(&self.column);
        self.finished_columns
            .extend(std::iter::repeat_n(' ', padding));
        self.finished_columns.push_str(BETWEEN_COLUMNS);
        self.column.clear();
    }

    fn write_finished_columns(&mut self, out: &mut String) {
        out.push_str(self.finished_columns.trim_end());
        out.push('\n');
        self.finished_columns.clear();
    }
}

impl Gloss {
    pub fn new(page_width: usize) -> Self {
        Self {
            page_width,
            source: GlossLine::default(),
            translation: GlossLine::default(),
            used_width: 0,
            column_has_a_word: false,
            has_written_lines: false,
        }
    }

    /// Adds to `out` whatever lines this piece completes.
    pub fn add(&mut self, piece: Piece<'_>, out: &mut String) {
        for c in piece.gap.chars() {
            if c == '\n' {
                self.finish(out);
            } else if c.is_whitespace() {
                self.end_column(out);
            } else {
                self.source.column.push(c);
                self.translation.column.push(c);
            }
        }
        if piece.source.is_empty() {
            return;
        }

        // `and/or` is one column, but words of an unspaced script each have their own.
        let is_joined = !piece.gap.is_empty() && piece.gap.is_ascii();
        if self.column_has_a_word && !is_joined {
            self.end_column(out);
        }
        self.source.column.push_str(piece.source);
        self.translation.column.push_str(piece.translation());
        self.column_has_a_word = true;
    }

    /// Writes the lines in hand.
    pub fn finish(&mut self, out: &mut String) {
        self.end_column(out);
        self.write_lines(out);
    }

    fn end_column(&mut self, out: &mut String) {
        self.column_has_a_word = false;
        if self.source.column.is_empty() {
            return;
        }

        let source_width = self.source.column.width();
        let translation_width = self.translation.column.width();
        let width = source_width.max(translation_width);
        if self.used_width + width > self.page_width {
            self.write_lines(out);
        }

        self.source.end_column(width - source_width);
        self.translation.end_column(width - translation_width);
        self.used_width += width + BETWEEN_COLUMNS.len();
    }

    fn write_lines(&mut self, out: &mut String) {
        if self.used_width == 0 {
            return;
        }
        if self.has_written_lines {
            out.push('\n');
        }
        self.source.write_finished_columns(out);
        self.translation.write_finished_columns(out);
        self.used_width = 0;
        self.has_written_lines = true;
    }
}
