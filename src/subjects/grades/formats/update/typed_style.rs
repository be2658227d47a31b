//! Writing new text for a typed gradebook, in the form of the lines that it has.

use super::Page;
use super::spelling::{NumberStyle, name_text};
use crate::subjects::grades::formats::typed::{Arrangement, Line, Span, Typed};
use crate::subjects::grades::model::{Person, Score};

pub(super) struct TypedStyle<'a> {
    layout: &'a Typed,
    /// The last line with scores.
    scored: &'a Line,
    /// The last line with a student's name.
    named: &'a Line,
    /// What divides two scores.
    gap: String,
    numbers: NumberStyle,
}

/// A student who is not in the file yet.
#[derive(Clone, Copy)]
pub(super) struct Newcomer<'a> {
    pub person: &'a Person,
    /// Their number, if the file proves to be a numbered list.
    pub number: usize,
}

impl<'a> TypedStyle<'a> {
    /// `usual` is the model if no line has scores.
    pub fn of(layout: &'a Typed, usual: &'a Line) -> Self {
        let last_first: Vec<&Line> = layout.lines.iter().rev().map(|(_, line)| line).collect();
        let mut lines = last_first.iter().copied();
        let scored = lines
            .clone()
            .find(|line| !line.scores.is_empty())
            .unwrap_or(usual);
        let mut named = scored;
        if scored.fields.is_empty() || layout.arrangement == Arrangement::Titled {
            named = lines
                .clone()
                .find(|line| names_a_student(line))
                .unwrap_or(scored);
        }

        let numbers = NumberStyle::of(lines.clone().flat_map(score_texts));
        let gap = match lines.find_map(last_gap) {
            Some(gap) => gap.to_owned(),
            None => first_gap(layout, scored),
        };
        Self {
            layout,
            scored,
            named,
            gap,
            numbers,
        }
    }

    /// A blank line, if the file has one before each student.
    pub fn spacing(&self, page: &Page) -> &'static str {
        let number = self.named.number;
        let first = self.layout.lines.first();
        let follows_a_student = first.is_some_and(|(_, first)| first.number < number);
        if follows_a_student && page.line(number - 1).trim().is_empty() {
            return "\n";
        }
        ""
    }

    pub fn score(&self, score: Score) -> String {
        let is_python_list = self.scored.lead().contains('[');
        let blank = if is_python_list { "None" } else { "-" };
        self.numbers.text(score, blank)
    }

    /// To follow a line's last score.
    pub fn more_scores(&self, scores: &[Score]) -> String {
        let mut text = String::new();
        for &score in scores {
            text += &self.gap;
            text += &self.score(score);
        }
        text
    }

    /// With whatever stands before and after them: `: [50, 90]`.
    fn score_list(&self, scores: &[Score]) -> String {
        let texts: Vec<String> = scores.iter().map(|&score| self.score(score)).collect();
        let lead = self.scored.lead();
        format!("{lead}{}{}", texts.join(&self.gap), tail(self.scored))
    }

    /// The line or lines of a student who is already named on `own`.
    pub fn known_student(&self, own: &Line, scores: &[Score]) -> String {
        let name_end = own.name_span().end;
        let id_end = id_after_name(own).map_or(name_end, |id| id.end);
        self.student(
            own,
            &own.text[..name_end],
            &own.text[name_end..id_end],
            scores,
        )
    }

    pub fn new_student(&self, newcomer: Newcomer<'_>, scores: &[Score]) -> String {
        let model = self.named;
        let head = new_head(model, model.name_span(), newcomer);
        let mut id_part = String::new();
        if let Some(id) = id_after_name(model) {
            id_part += &model.text[model.name_span().end..id.start];
            id_part += newcomer.person.school_id.as_deref().unwrap_or_default();
        }
        self.student(model, &head, &id_part, scores)
    }

    /// `head` ends with the name, and `id_part` with an id that follows the name.
    fn student(&self, model: &Line, head: &str, id_part: &str, scores: &[Score]) -> String {
        let list = self.score_list(scores);
        if self.layout.arrangement == Arrangement::NameAbove {
            return format!("{head}{}\n{list}", model.lead());
        }
        // The list's lead may start with another student's id.
        let name_end = self.scored.name_span().end;
        let other_id = self.scored.id.as_ref();
        let skipped = other_id.map_or(0, |id| id.end.saturating_sub(name_end));
        format!("{head}{id_part}{}", &list[skipped..])
    }
}

/// For scores with titles: `Moe,Quiz,50`, or `Quiz 50` under `Moe`.
impl TypedStyle<'_> {
    fn names_student_on_every_line(&self) -> bool {
        self.scored.fields.len() > 1
    }

    /// A new student's line up to the end of their name.
    pub fn titled_head(&self, person: &Person) -> String {
        let newcomer = Newcomer { person, number: 0 };
        new_head(self.named, self.named.fields[0].clone(), newcomer)
    }

    /// The line that stands above a student's scores, if the file has such lines.
    pub fn name_line(&self, head: &str, page: &Page) -> Option<String> {
        if self.names_student_on_every_line() {
            return None;
        }
        Some(format!("{}{head}{}", self.spacing(page), self.named.lead()))
    }

    pub fn titled_score(&self, head: &str, title: &str, score: Score) -> String {
        let model = self.scored;
        let title_start = model.fields.last().map_or(0, |title| title.start);
        let score = self.score_list(&[score]);
        if self.names_student_on_every_line() {
            let gap = &model.text[model.fields[0].end..title_start];
            return format!("{head}{gap}{title}{score}");
        }
        let indent = &model.text[..title_start];
        format!("{indent}{title}{score}")
    }
}

/// Where names have lines of their own, a line with one field and a score is a title's.
fn names_a_student(line: &Line) -> bool {
    match line.fields.len() {
        0 => false,
        1 => line.scores.is_empty(),
        _ => true,
    }
}

fn score_texts(line: &Line) -> impl Iterator<Item = &str> {
    line.scores.iter().map(|span| line.at(span))
}

fn last_gap(line: &Line) -> Option<&str> {
    line.gaps().last().filter(|gap| !gap.is_empty())
}

/// What follows a line's last score.
fn tail(line: &Line) -> &str {
    line.scores.last().map_or("", |last| &line.text[last.end..])
}

fn id_after_name(line: &Line) -> Option<&Span> {
    let name_start = line.name_span().start;
    line.id.as_ref().filter(|id| id.start > name_start)
}

/// What should divide scores in a file where no line has two yet.
fn first_gap(layout: &Typed, scored: &Line) -> String {
    let has_a_line_for_each = layout
        .lines
        .windows(2)
        .any(|pair| pair.iter().all(|(_, line)| line.fields.is_empty()));
    if has_a_line_for_each {
        return format!("{}\n{}", tail(scored), scored.lead());
    }
    let lead = scored.lead().trim_start_matches(['"', '\'']);
    if lead.contains('[') {
        return ", ".into();
    }
    if lead.contains([',', ';', '|', '\t']) {
        return lead.into();
    }
    if lead.contains([':', '=']) && !layout.has_decimal_commas {
        return ", ".into();
    }
    " ".into()
}

/// A line up to the end of its name, in the model's form but for a new student.
fn new_head(model: &Line, name: Span, newcomer: Newcomer<'_>) -> String {
    let before = text_before_name(model, name.start, newcomer);
    let person = newcomer.person;
    if model.at(&name).contains(", ") {
        return before + &person.sortable_name();
    }
    if let [first_field, second_field, ..] = &model.fields[..]
        && second_field.end <= name.end
    {
        let gap = &model.text[first_field.end..second_field.start];
        let (first, last) = person.first_and_last();
        return format!("{before}{first}{gap}{last}");
    }
    if before.ends_with(['"', '\'']) {
        return before + &person.name;
    }
    before + &name_text(&person.name)
}

/// The model's, with the newcomer's own id or number in place of any that it has there.
fn text_before_name(model: &Line, name_start: usize, newcomer: Newcomer<'_>) -> String {
    let before = &model.text[..name_start];
    let Some(id) = model.id.as_ref().filter(|id| id.end <= name_start) else {
        return before.to_owned();
    };
    let old_id = model.at(id).trim_end_matches('.');
    let counts_the_students = old_id
        .parse()
        .is_ok_and(|number: usize| number < newcomer.number);
    if counts_the_students {
        return before.replacen(old_id, &newcomer.number.to_string(), 1);
    }
    match &newcomer.person.school_id {
        Some(new_id) => before.replacen(old_id, new_id, 1),
        None => String::new(),
    }
}
