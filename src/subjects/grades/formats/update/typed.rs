//! Bringing a typed gradebook up to date. Only the scores that differ are touched, and a new line
//! copies an old one's form.

use super::typed_style::{Newcomer, TypedStyle};
use super::{Page, WantedRow, WantedSheet};
use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::Sheet;
use crate::subjects::grades::formats::typed::{Arrangement, Line, Span, Typed, is_hard};
use crate::subjects::grades::model::Score;

/// The form of a file that has no scores to copy from.
const USUAL_LINE: &str = "Name,0";

pub(super) fn fill_empty(wanted: &WantedSheet, page: &mut Page) -> Result<()> {
    let layout = Typed {
        arrangement: Arrangement::OneLine,
        lines: Vec::new(),
        has_decimal_commas: false,
        has_computed: false,
    };
    update(&layout, &Sheet::default(), wanted, page)
}

pub(super) fn update(
    layout: &Typed,
    sheet: &Sheet,
    wanted: &WantedSheet,
    page: &mut Page,
) -> Result<()> {
    if layout.has_computed {
        let cause = "it has headings, averages or totals among its scores, \
                     which would go out of date";
        return Err(Error::new(cause));
    }
    if layout.arrangement == Arrangement::Titled {
        wanted.check_no_column_gone(sheet)?;
    } else if sheet.has_no_titles() {
        wanted.check_all_numbered()?;
    } else if let Some(new) = wanted.new_columns.first() {
        return Err(Error::new(format!("it has no column for {}", new.title)));
    }

    let mut lines_of = vec![Vec::new(); sheet.people.len()];
    for (person, line) in &layout.lines {
        if wanted.listed[*person].is_none() {
            page.remove(line.number);
        }
        lines_of[*person].push(line);
    }

    let usual = Line::new(0, USUAL_LINE);
    let mut editor = TypedEditor {
        layout,
        sheet,
        style: TypedStyle::of(layout, &usual),
        lines_of,
        page,
    };
    if layout.arrangement == Arrangement::Titled {
        editor.update_titled(wanted);
    } else {
        editor.update_in_order(wanted);
    }
    Ok(())
}

struct TypedEditor<'a> {
    layout: &'a Typed,
    sheet: &'a Sheet,
    style: TypedStyle<'a>,
    /// For each of the sheet's people.
    lines_of: Vec<Vec<&'a Line>>,
    page: &'a mut Page,
}

/// Where a score is written.
#[derive(Clone, Copy)]
struct ScoreSpot<'a> {
    line: &'a Line,
    span: &'a Span,
}

/// Scores that are told apart by their order.
impl<'a> TypedEditor<'a> {
    fn update_in_order(&mut self, wanted: &WantedSheet) {
        for (person, row) in wanted.listed.iter().enumerate() {
            if let Some(row) = row {
                self.update_student(person, row);
            }
        }
        for (number, row) in (self.sheet.people.len() + 1..).zip(&wanted.newcomers) {
            let newcomer = Newcomer {
                person: &row.person,
                number,
            };
            self.add_student(newcomer, self.scores_to_write(row));
        }
    }

    /// Under a header, every column must be filled.
    fn scores_to_write<'r>(&self, row: &'r WantedRow) -> &'r [Score] {
        if self.sheet.is_numbered {
            return row.up_to_last_score(0);
        }
        row.up_to_last_score(self.sheet.columns.len())
    }

    fn has_a_line_for_each_score(&self) -> bool {
        self.layout.arrangement == Arrangement::LineEach
    }

    fn spots_of(&self, person: usize) -> Vec<ScoreSpot<'a>> {
        let mut spots = Vec::new();
        for &line in &self.lines_of[person] {
            spots.extend(line.scores.iter().map(|span| ScoreSpot { line, span }));
        }
        spots
    }

    /// From the last score to the first, since an edit moves whatever is to its right.
    fn update_student(&mut self, person: usize, row: &WantedRow) {
        let scores = self.scores_to_write(row);
        let spots = self.spots_of(person);
        if scores.len() > spots.len() {
            self.append(person, spots.last().copied(), &scores[spots.len()..]);
        }
        for (column, &spot) in spots.iter().enumerate().rev() {
            let score = scores.get(column).copied();
            if score.unwrap_or(Score::Ungraded) == self.sheet.score(person, column) {
                continue;
            }
            match score {
                Some(score) => self.overwrite(spot, &self.style.score(score)),
                None => self.erase(spot, column),
            }
        }
    }

    fn append(&mut self, person: usize, last: Option<ScoreSpot<'_>>, scores: &[Score]) {
        let own = self.lines_of[person][0];
        if self.has_a_line_for_each_score() {
            for &score in scores {
                self.page.push(self.style.known_student(own, &[score]));
            }
        } else if let Some(ScoreSpot { line, span }) = last {
            let more = self.style.more_scores(scores);
            self.page.replace(line.number, span.end..span.end, &more);
        } else {
            let whole = self.style.known_student(own, scores);
            self.page.replace(own.number, 0..own.text.len(), &whole);
        }
    }

    fn overwrite(&mut self, spot: ScoreSpot<'_>, text: &str) {
        self.page.replace(spot.line.number, spot.span.clone(), text);
    }

    /// Takes out a score that no other follows.
    fn erase(&mut self, spot: ScoreSpot<'_>, column: usize) {
        let ScoreSpot { line, span } = spot;
        let previous = line.scores.iter().rfind(|other| other.start < span.start);
        if let Some(previous) = previous {
            self.page.replace(line.number, previous.end..span.end, "");
        } else if column > 0 || line.fields.is_empty() {
            self.page.remove(line.number);
        } else if is_hard(line.lead()) {
            self.overwrite(spot, "");
        } else {
            // A name with nothing after it would not read as a student.
            self.overwrite(spot, "-");
        }
    }

    fn add_student(&mut self, newcomer: Newcomer<'_>, scores: &[Score]) {
        let per_line = if self.has_a_line_for_each_score() {
            1
        } else {
            scores.len().max(1)
        };
        for scores in scores.chunks(per_line) {
            let spacing = self.style.spacing(self.page);
            let student = self.style.new_student(newcomer, scores);
            self.page.push(format!("{spacing}{student}"));
        }
    }
}

/// Scores that each have a title and a line.
impl<'a> TypedEditor<'a> {
    fn update_titled(&mut self, wanted: &WantedSheet) {
        let titles = wanted.titles(self.sheet);
        for (person, row) in wanted.listed.iter().enumerate() {
            if let Some(row) = row {
                self.update_titled_student(person, row, &titles);
            }
        }
        for row in &wanted.newcomers {
            self.add_titled_student(row, &titles);
        }
    }

    fn update_titled_student(&mut self, person: usize, row: &WantedRow, titles: &[&str]) {
        let own_lines = &self.lines_of[person];
        let first = own_lines[0];
        let last = own_lines[own_lines.len() - 1];

        for (column, &score) in row.scores.iter().enumerate() {
            if score == self.sheet.score(person, column) {
                continue;
            }
            if let Some(line) = self.line_of_score(person, column) {
                let span = &line.scores[0];
                self.overwrite(ScoreSpot { line, span }, &self.style.score(score));
            } else {
                let head = &first.text[..first.fields[0].end];
                let new = self.style.titled_score(head, titles[column], score);
                self.page.insert_after(last.number, &new);
            }
        }
    }

    fn line_of_score(&self, person: usize, column: usize) -> Option<&'a Line> {
        let number = self.sheet.entry(person, column)?.line as usize;
        let mut own_lines = self.lines_of[person].iter().copied();
        own_lines.find(|line| line.number == number)
    }

    fn add_titled_student(&mut self, row: &WantedRow, titles: &[&str]) {
        let head = self.style.titled_head(&row.person);
        if let Some(line) = self.style.name_line(&head, self.page) {
            self.page.push(line);
        }
        for (title, &score) in titles.iter().zip(&row.scores) {
            if !score.is_ungraded() {
                self.page.push(self.style.titled_score(&head, title, score));
            }
        }
    }
}
