//! Bringing a typed gradebook up to date. Only the scores that differ are touched, and a new line copies an old one's form.

use super::line::{Line, Span, is_hard};
use super::{Arrangement, Typed};
use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::page::{NumberStyle, Page, Wanted, WantedRow, name_text};
use crate::subjects::grades::model::Score;
use crate::subjects::grades::sheet::Sheet;

struct Writer<'a> {
    typed: &'a Typed,
    /// The last line with scores, and the last with a name.
    scored: &'a Line,
    named: &'a Line,
    gap: String,
    numbers: NumberStyle,
}

/// `Larry,80,40`.
pub fn fresh(wanted: &Wanted, page: &mut Page) -> Result<()> {
    let typed = Typed {
        arrangement: Arrangement::OneLine,
        lines: Vec::new(),
        has_decimal_commas: false,
        has_computed: false,
    };
    let mut sheet = Sheet::default();
    sheet.number_columns(0);
    update(&typed, &sheet, wanted, page)
}

pub fn update(typed: &Typed, sheet: &Sheet, wanted: &Wanted, page: &mut Page) -> Result<()> {
    if typed.has_computed {
        return Err(Error::new(
            "it has headings, averages or totals among its scores, which would go out of date",
        ));
    }
    let usual = Line::new(0, "Name,0");
    let lines = || typed.lines.iter().map(|(_, line)| line).rev();
    let scored = lines()
        .find(|line| !line.scores.is_empty())
        .unwrap_or(&usual);
    let named = if scored.fields.is_empty() || typed.arrangement == Arrangement::Titled {
        lines().find(|line| {
            !line.fields.is_empty() && (line.scores.is_empty() || line.fields.len() > 1)
        })
    } else {
        None
    };
    let tokens = lines().flat_map(|line| line.scores.iter().map(|span| line.at(span)));
    let mut writer = Writer {
        typed,
        scored,
        named: named.unwrap_or(scored),
        gap: String::new(),
        numbers: NumberStyle::of(tokens),
    };
    writer.gap = lines()
        .find_map(|line| line.gaps().last().filter(|gap| !gap.is_empty()))
        .map_or_else(|| writer.first_gap(), String::from);
    if typed.arrangement == Arrangement::Titled {
        return writer.titled(sheet, wanted, page);
    }
    if sheet.is_numbered || sheet.columns.is_empty() {
        wanted.must_be_numbered()?;
    } else if let Some(new) = wanted.new_columns.first() {
        return Err(Error::new(format!("it has no column for {}", new.title)));
    }
    // A file of a score a line takes another line, not a longer one.
    let is_by_line = typed.arrangement == Arrangement::LineEach;
    let mut own_lines = vec![Vec::new(); sheet.people.len()];
    typed
        .lines
        .iter()
        .for_each(|(person, line)| own_lines[*person].push(line));
    let width = if sheet.is_numbered {
        0
    } else {
        sheet.columns.len()
    };
    for (person, (lines, row)) in own_lines.iter().zip(&wanted.listed).enumerate() {
        let Some(row) = row else {
            lines.iter().for_each(|line| page.remove(line.number));
            continue;
        };
        let (scores, places) = (
            row.up_to_last_score(width),
            lines
                .iter()
                .flat_map(|line| line.scores.iter().map(move |span| (*line, span))),
        );
        let places: Vec<(&Line, &Span)> = places.collect();
        match (
            scores.get(places.len()..).unwrap_or_default(),
            places.last(),
        ) {
            ([], _) => {}
            (more, _) if is_by_line => more
                .iter()
                .for_each(|score| page.push(writer.line(lines[0], None, &[*score]))),
            (more, Some((line, last))) => {
                let text: String = more
                    .iter()
                    .flat_map(|&score| [writer.gap.clone(), writer.text(score)])
                    .collect();
                page.replace(line.number, last.end..last.end, &text);
            }
            (more, None) => page.replace(
                lines[0].number,
                0..lines[0].text.len(),
                &writer.student(lines[0], None, more),
            ),
        }
        for (column, &(line, span)) in places.iter().enumerate().rev() {
            let (before, score) = (
                line.scores
                    .iter()
                    .rev()
                    .find(|other| other.start < span.start),
                scores.get(column).copied(),
            );
            match (score, before) {
                _ if score.unwrap_or_default() == sheet.score(person, column) => {}
                (Some(score), _) => page.replace(line.number, span.clone(), &writer.text(score)),
                (None, Some(before)) => page.replace(line.number, before.end..span.end, ""),
                (None, None) if column > 0 || line.fields.is_empty() => page.remove(line.number),
                (None, None) => page.replace(
                    line.number,
                    span.clone(),
                    if is_hard(line.lead()) { "" } else { "-" },
                ),
            }
        }
    }
    for (at, row) in wanted.newcomers.iter().enumerate() {
        let (scores, newcomer) = (
            row.up_to_last_score(width),
            Some((row, sheet.people.len() + at + 1)),
        );
        for some in scores.chunks(if is_by_line { 1 } else { scores.len().max(1) }) {
            page.push(
                writer.spacing(page).to_owned() + &writer.student(writer.named, newcomer, some),
            );
        }
    }
    Ok(())
}

/// A new student, and their place in the list.
type Newcomer<'a> = Option<(&'a WantedRow, usize)>;

impl Writer<'_> {
    /// What should divide scores in a file where no line has two yet.
    fn first_gap(&self) -> String {
        let (lead, lines) = (self.scored.lead(), &self.typed.lines);
        let is_stacked = lines
            .windows(2)
            .any(|pair| pair.iter().all(|(_, line)| line.fields.is_empty()));
        match lead.trim_start_matches(['"', '\'']) {
            _ if is_stacked => format!("{}\n{lead}", self.tail()),
            lead if lead.contains('[') => ", ".into(),
            lead if lead.contains([',', ';', '|', '\t']) => lead.into(),
            _ if self.typed.has_decimal_commas => " ".into(),
            lead if lead.contains([':', '=']) => ", ".into(),
            _ => " ".into(),
        }
    }

    fn tail(&self) -> &str {
        self.scored
            .scores
            .last()
            .map_or("", |last| &self.scored.text[last.end..])
    }

    /// A blank line, if the file has one before each student.
    fn spacing(&self, page: &Page) -> &'static str {
        let has_one_before = self
            .typed
            .lines
            .first()
            .is_some_and(|(_, first)| first.number < self.named.number);
        if has_one_before && page.line(self.named.number - 1).trim().is_empty() {
            "\n"
        } else {
            ""
        }
    }

    fn text(&self, score: Score) -> String {
        self.numbers.text(
            score,
            if self.scored.lead().contains('[') {
                "None"
            } else {
                "-"
            },
        )
    }

    fn scores(&self, scores: &[Score]) -> String {
        let texts: Vec<String> = scores.iter().map(|&score| self.text(score)).collect();
        format!(
            "{}{}{}",
            self.scored.lead(),
            texts.join(&self.gap),
            self.tail()
        )
    }

    /// A line up to the end of its name, for its own student or in its form for a new one.
    fn head(&self, model: &Line, name: Span, newcomer: Newcomer<'_>) -> String {
        let Some((row, place)) = newcomer else {
            return model.text[..name.end].to_owned();
        };
        let (before, person) = (&model.text[..name.start], &row.person);
        let before = match model.id.as_ref().filter(|id| id.end <= name.start) {
            Some(id) => {
                let is_a_count = model
                    .at(id)
                    .trim_end_matches('.')
                    .parse()
                    .is_ok_and(|number: usize| number < place);
                let new = if is_a_count {
                    Some(place.to_string())
                } else {
                    person.school_id.clone()
                };
                new.map_or(String::new(), |new| {
                    before.replacen(model.at(id).trim_end_matches('.'), &new, 1)
                })
            }
            None => before.to_owned(),
        };
        let (old, (first, last)) = (model.at(&name), person.first_and_last());
        let name = match model
            .fields
            .get(..2)
            .filter(|parts| parts[1].end <= name.end)
            .map(|parts| &model.text[parts[0].end..parts[1].start])
        {
            _ if old.contains(", ") => person.sortable_name(),
            Some(gap) => format!("{first}{gap}{last}"),
            None if before.ends_with(['"', '\'']) => person.name.clone(),
            None => name_text(&person.name),
        };
        before + &name
    }

    fn line(&self, model: &Line, newcomer: Newcomer<'_>, scores: &[Score]) -> String {
        let id_follows = model
            .id
            .as_ref()
            .filter(|id| id.start > model.name_span().start);
        let id = id_follows.map(|id| match newcomer {
            Some((row, _)) => {
                model.text[model.name_span().end..id.start].to_owned()
                    + row.person.school_id.as_deref().unwrap_or_default()
            }
            None => model.text[model.name_span().end..id.end].to_owned(),
        });
        let scores = self.scores(scores);
        let lead_before_id = self
            .scored
            .id
            .as_ref()
            .map_or(0, |id| id.end.saturating_sub(self.scored.name_span().end));
        self.head(model, model.name_span(), newcomer)
            + &id.unwrap_or_default()
            + &scores[lead_before_id..]
    }

    fn student(&self, model: &Line, newcomer: Newcomer<'_>, scores: &[Score]) -> String {
        if self.typed.arrangement != Arrangement::NameAbove {
            return self.line(model, newcomer, scores);
        }
        format!(
            "{}{}\n{}",
            self.head(model, model.name_span(), newcomer),
            model.lead(),
            self.scores(scores)
        )
    }

    /// `Moe,Quiz,50`, or `Quiz 50` under `Moe`.
    fn titled(&self, sheet: &Sheet, wanted: &Wanted, page: &mut Page) -> Result<()> {
        wanted.must_have_every_column(sheet)?;
        let (model, is_long) = (self.scored, self.scored.fields.len() > 1);
        let titles: Vec<&String> = sheet
            .columns
            .iter()
            .map(|it| &it.title)
            .chain(wanted.new_columns.iter().map(|it| &it.title))
            .collect();
        let title_at = model.fields.last().map_or(0, |title| title.start);
        let entry = |head: &str, column: usize, score: Score| {
            let start = if is_long {
                head.to_owned() + &model.text[model.fields[0].end..title_at]
            } else {
                model.text[..title_at].to_owned()
            };
            start + titles[column] + &self.scores(&[score])
        };
        let lines: foldhash::HashMap<usize, &Line> = self
            .typed
            .lines
            .iter()
            .map(|(_, line)| (line.number, line))
            .collect();
        let mut last_lines = vec![0; sheet.people.len()];
        for (person, line) in &self.typed.lines {
            last_lines[*person] = line.number;
            if wanted.listed[*person].is_none() {
                page.remove(line.number);
            }
        }
        for (person, row) in wanted
            .listed
            .iter()
            .enumerate()
            .filter_map(|(person, row)| Some((person, row.as_ref()?)))
        {
            let own = lines[&sheet.people[person].line];
            for (column, &score) in row
                .scores
                .iter()
                .enumerate()
                .filter(|&(column, &score)| score != sheet.score(person, column))
            {
                match sheet
                    .row(person)
                    .iter()
                    .find(|it| it.column as usize == column)
                    .map(|it| lines[&(it.line as usize)])
                {
                    Some(line) => {
                        page.replace(line.number, line.scores[0].clone(), &self.text(score))
                    }
                    None => page.insert_after(
                        last_lines[person],
                        &entry(&own.text[..own.fields[0].end], column, score),
                    ),
                }
            }
        }
        for row in &wanted.newcomers {
            let head = self.head(self.named, self.named.fields[0].clone(), Some((row, 0)));
            if !is_long {
                page.push(format!("{}{head}{}", self.spacing(page), self.named.lead()));
            }
            let scores = row
                .scores
                .iter()
                .enumerate()
                .filter(|(_, score)| **score != Score::Ungraded);
            scores.for_each(|(column, &score)| page.push(entry(&head, column, score)));
        }
        Ok(())
    }
}
