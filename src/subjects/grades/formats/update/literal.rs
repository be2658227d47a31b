//! Writing a Python or JSON dictionary afresh, with the same quotes, spacing and numbers.

use super::spelling::NumberStyle;
use super::{Page, WantedRow, WantedSheet};
use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::Sheet;
use crate::subjects::grades::model::Score;

pub(super) fn update(sheet: &Sheet, wanted: &WantedSheet, page: &mut Page) -> Result<()> {
    let lines: Vec<&str> = page.lines.iter().flatten().map(String::as_str).collect();
    let old = lines.join("\n");
    let Some((open, close)) = old.find('{').zip(old.rfind('}')) else {
        return Ok(());
    };
    let inside = old.get(open + 1..close).unwrap_or_default();
    if inside.contains('#') || !sheet.notes.is_empty() {
        let cause = "it holds more than names and scores, and the rest would be lost";
        return Err(Error::new(cause));
    }
    if sheet.has_no_titles() {
        wanted.check_all_numbered()?;
    } else {
        wanted.check_no_column_gone(sheet)?;
    }

    let style = LiteralStyle::of(inside);
    let titles = wanted.titles(sheet);
    let mut students = Vec::new();
    for row in wanted.listed.iter().flatten().chain(&wanted.newcomers) {
        let scores = if sheet.has_no_titles() {
            style.list(row)
        } else {
            style.dictionary(row, &titles)
        };
        students.push(style.pair(&row.person.name, &scores));
    }

    for line in 2..=page.lines.len() {
        page.remove(line);
    }
    let new = [&old[..=open], &style.body(&students), &old[close..]];
    page.set(1, &new.concat());
    Ok(())
}

struct LiteralStyle<'a> {
    /// What stood between the outer braces.
    inside: &'a str,
    quote: char,
    blank: &'static str,
    colon: &'static str,
    comma: &'static str,
    numbers: NumberStyle,
}

impl<'a> LiteralStyle<'a> {
    fn of(inside: &'a str) -> Self {
        let is_json = inside.trim_start().starts_with('"');
        let is_spaced = inside.contains(": ") || inside.trim().is_empty();
        let tokens = inside.split(|c: char| c.is_whitespace() || ",:[](){}".contains(c));
        Self {
            inside,
            quote: if is_json { '"' } else { '\'' },
            blank: if is_json { "null" } else { "None" },
            colon: if is_spaced { ": " } else { ":" },
            comma: if is_spaced { ", " } else { "," },
            numbers: NumberStyle::of(tokens),
        }
    }

    fn string(&self, text: &str) -> String {
        let quote = self.quote;
        let escaped = text
            .replace('\\', "\\\\")
            .replace(quote, &format!("\\{quote}"));
        format!("{quote}{escaped}{quote}")
    }

    fn score(&self, score: Score) -> String {
        let text = self.numbers.text(score, self.blank);
        match score {
            Score::Missing | Score::Excused => self.string(&text),
            Score::Graded(_) | Score::Ungraded => text,
        }
    }

    fn pair(&self, key: &str, value: &str) -> String {
        format!("{}{}{value}", self.string(key), self.colon)
    }

    /// `[50, 90]`
    fn list(&self, row: &WantedRow) -> String {
        let scores = row.up_to_last_score(0).iter();
        let items: Vec<String> = scores.map(|&score| self.score(score)).collect();
        format!("[{}]", items.join(self.comma))
    }

    /// `{'Quiz': 50}`
    fn dictionary(&self, row: &WantedRow, titles: &[&str]) -> String {
        let mut pairs = Vec::new();
        for (title, &score) in titles.iter().zip(&row.scores) {
            if !score.is_ungraded() {
                pairs.push(self.pair(title, &self.score(score)));
            }
        }
        format!("{{{}}}", pairs.join(self.comma))
    }

    /// All the students, on one line or a line each, as they were.
    fn body(&self, students: &[String]) -> String {
        let inside = self.inside;
        let leading_space = &inside[..inside.len() - inside.trim_start().len()];
        let trailing_space = &inside[inside.trim_end().len()..];
        let gap = if leading_space.contains('\n') {
            format!(",{leading_space}")
        } else if inside.contains('\n') {
            ",\n ".to_owned()
        } else {
            self.comma.to_owned()
        };
        format!("{leading_space}{}{trailing_space}", students.join(&gap))
    }
}
