//! A text with each word's translation in small type under it.

use maud::{Markup, html};

use super::page::{heading, page};
use crate::subjects::dict::model::Languages;
use crate::subjects::dict::rules::sentences::is_meant_to_end;
use crate::subjects::dict::translate::{Meaning, Piece};

#[derive(Default)]
pub struct Handout {
    paragraphs: Vec<Vec<Item>>,
    /// What has come since the last space.
    column: Column,
    /// The text's line so far.
    line: String,
    line_ends_pending: usize,
}

enum Item {
    Column(Column),
    LineBreak,
}

/// A word or phrase with its punctuation.
#[derive(Default)]
struct Column {
    source: String,
    gloss: String,
    has_a_word: bool,
    /// It gets a line to write on.
    is_unknown: bool,
}

impl Handout {
    pub fn add(&mut self, piece: Piece<'_>) {
        for c in piece.gap.chars() {
            if c.is_whitespace() {
                self.end_column();
                self.line_ends_pending += usize::from(c == '\n');
            } else {
                self.start_line_if_due();
                self.column.source.push(c);
            }
            if c != '\n' {
                self.line.push(c);
            }
        }
        if piece.source.is_empty() {
            return;
        }

        if self.column.has_a_word {
            self.end_column();
        }
        self.start_line_if_due();
        self.line.push_str(piece.source);
        self.column.source.push_str(piece.source);
        self.column.has_a_word = true;
        match piece.meaning {
            Meaning::Known(gloss) => self.column.gloss.push_str(gloss),
            Meaning::Unknown => self.column.is_unknown = true,
            Meaning::Name | Meaning::Verbatim => {}
        }
    }

    /// A blank line starts a paragraph. Lines that a program has wrapped run on.
    fn start_line_if_due(&mut self) {
        let line_ends = std::mem::take(&mut self.line_ends_pending);
        if line_ends > 1 || self.paragraphs.is_empty() {
            self.paragraphs.push(Vec::new());
        } else if line_ends == 1 && is_meant_to_end(&self.line) {
            self.push(Item::LineBreak);
        }
        if line_ends > 0 {
            self.line.clear();
        }
    }

    fn end_column(&mut self) {
        let column = std::mem::take(&mut self.column);
        if !column.source.is_empty() {
            self.push(Item::Column(column));
        }
    }

    fn push(&mut self, item: Item) {
        if let Some(paragraph) = self.paragraphs.last_mut() {
            paragraph.push(item);
        }
    }

    /// `credit` goes at the foot.
    pub fn into_html(mut self, title: &str, languages: Languages, credit: &str) -> String {
        self.end_column();
        let body = html! {
            (heading(title))
            @for paragraph in &self.paragraphs {
                "\n" p.text dir="auto" {
                    @for item in paragraph {
                        @match item {
                            Item::Column(column) => (column.markup(languages)),
                            Item::LineBreak => { br; }
                        }
                        "\n"
                    }
                }
            }
            "\n" footer lang="en" { (credit) }
        };
        page(title, languages.word, &body)
    }
}

impl Column {
    fn markup(&self, languages: Languages) -> Markup {
        let code = languages.translation.map(|language| language.code());
        html! {
            span.word {
                span { (self.source) }
                span.gloss.blank[self.is_unknown] lang=[code] { (self.gloss) }
            }
        }
    }
}
