//! Vocabulary lists as people type them, and as spreadsheets and Quizlet save them: a pair to a line, row or card.
//!
//! The top of the file settles the divider and the columns. A later line that doesn't fit is an error, unless it
//! stands apart as a heading does.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::divider::{Divider, Record};
use super::headings::{self, Heading};
use super::{Intake, Omission, Options, anki, excerpt, sheet};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::files::{Likeness, Source};
use crate::subjects::dict::casing::Case;
use crate::subjects::dict::spelling::is_sentence_mark;

const RECORDS_LOOKED_AT: usize = 300;
const CELLS_LOOKED_AT: usize = 6000;
const MOST_TITLE_LINES: usize = 6;
/// With its notes, in a list too short to show its columns.
const MOST_CELLS_IN_A_PAIR: usize = 4;

/// What the top of a file says about its columns.
struct Plan {
    /// How many records are titles or the header.
    skipped: usize,
    header: Option<Record>,
    word: usize,
    translation: usize,
    /// Columns that are neither a side nor a number.
    others: Others,
    /// How far apart the lists are, where several stand side by side.
    period: Option<usize>,
}

enum Others {
    /// The rows are as long as each needs to be: `wide,ancho,amplio`.
    MoreTranslations,
    /// A table's other columns, each with its heading if it has one.
    Columns(Vec<(usize, Option<Heading>)>),
}

fn top(source: &Source, divider: &Divider) -> Vec<Record> {
    let (mut records, mut cells) = (Vec::new(), 0);
    // A full reading will report any fault.
    let _ = divider.each_record(source, |record| {
        cells += record.cells.len();
        records.extend((!record.is_comment()).then_some(record));
        let is_enough = records.len() >= RECORDS_LOOKED_AT
            || (cells >= CELLS_LOOKED_AT && records.len() > 2 * MOST_TITLE_LINES);
        Ok(if is_enough {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    });
    records
}

fn filled(record: &Record) -> usize {
    record.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// How many records at the top are titles, and whether the next is a header.
fn preamble(records: &[Record]) -> (usize, bool) {
    for (at, record) in records.iter().enumerate().take(MOST_TITLE_LINES) {
        if headings::is_header(&record.cells) {
            return (at, true);
        }
        let stands_apart = records
            .get(at + 1)
            .is_some_and(|next| next.line > record.line + 1 || headings::is_header(&next.cells));
        let is_title = record.cells.len() < 2
            || headings::is_a_form_field(&record.cells)
            || (stands_apart && (filled(record) < 2 || headings::is_title(&record.cells)));
        if !is_title {
            return (at, false);
        }
    }
    (0, false)
}

impl Plan {
    fn new(records: &[Record], columns: Option<[usize; 2]>) -> Self {
        let (titles, has_header) = preamble(records);
        let (header, skipped) = (
            has_header.then(|| records[titles].clone()),
            titles + usize::from(has_header),
        );
        let body: Vec<&Record> = records[skipped..]
            .iter()
            .filter(|record| record.cells.len() > 1)
            .collect();
        let width = body
            .iter()
            .copied()
            .chain(&header)
            .map(|record| record.cells.len())
            .max()
            .unwrap_or(0);
        let period = header
            .as_ref()
            .filter(|_| columns.is_none())
            .and_then(|header| headings::period(&header.cells));
        let margin = header
            .iter()
            .flat_map(|header| &header.cells)
            .take_while(|cell| cell.is_empty())
            .count();
        let width = period.map_or(width, |period| margin + period);
        let heading = |column| {
            header
                .as_ref()
                .and_then(|header| headings::heading(header.cell(column)))
        };
        let has_words = |column: &usize| match heading(*column) {
            Some(kind) => kind != Heading::Count,
            None => body
                .iter()
                .any(|record| record.cell(*column).contains(char::is_alphabetic)),
        };
        let is_filled = |column: &usize| body.iter().any(|record| !record.cell(*column).is_empty());
        let mut useful: Vec<usize> = (0..width).filter(has_words).collect();
        if useful.len() < 2 {
            useful = (0..width).filter(is_filled).collect();
        }
        let is_grammar = |column: usize| {
            body.iter()
                .all(|record| headings::is_grammar(record.cell(column)))
        };
        let could_be_a_side = |column: &&usize| {
            heading(**column).map_or(!is_grammar(**column), |kind| kind != Heading::Note)
        };
        let pick = |wanted: fn(Heading) -> bool, taken: Option<usize>| {
            let mut free = useful.iter().filter(|&&column| Some(column) != taken);
            let headed = free
                .clone()
                .find(|&&column| heading(column).is_some_and(wanted));
            headed
                .or_else(|| free.clone().find(could_be_a_side))
                .or_else(|| free.next())
                .copied()
        };
        let [word, translation] = columns.unwrap_or_else(|| {
            let word = pick(
                |kind| matches!(kind, Heading::Word | Heading::Language(_)),
                None,
            )
            .unwrap_or(0);
            let translation = pick(
                |kind| matches!(kind, Heading::Translation | Heading::Language(_)),
                Some(word),
            );
            [word, translation.unwrap_or(word + 1)]
        });
        let is_ragged = body.iter().any(|record| record.cells.len() < width) || width <= 2;
        let others = if is_ragged && header.is_none() && columns.is_none() {
            Others::MoreTranslations
        } else {
            let others = useful
                .iter()
                .filter(|column| ![word, translation].contains(column));
            Others::Columns(others.map(|&column| (column, heading(column))).collect())
        };
        Self {
            skipped,
            header,
            word,
            translation,
            others,
            period,
        }
    }

    /// A record as each of the lists across the page sees it.
    fn across<'a>(&self, record: &'a Record) -> impl Iterator<Item = Cow<'a, Record>> + use<'a> {
        let (period, width) = (
            self.period.unwrap_or(record.cells.len()).max(1),
            record.cells.len(),
        );
        let shifted = move |start: usize| {
            let cells = record.cells[start..].to_vec();
            Cow::Owned(Record {
                line: record.line,
                cells,
            })
        };
        std::iter::once(Cow::Borrowed(record)).chain((period..width).step_by(period).map(shifted))
    }

    /// A record's translations, as one text, and its notes.
    fn answer(&self, record: &Record) -> (String, String) {
        let (mut translations, mut notes) = (vec![record.cell(self.translation)], Vec::new());
        let heading = self
            .header
            .as_ref()
            .and_then(|header| headings::heading(header.cell(self.translation)));
        match &self.others {
            Others::MoreTranslations => {
                for cell in record
                    .cells
                    .iter()
                    .skip(self.translation + 1)
                    .filter(|cell| cell.contains(char::is_alphabetic))
                {
                    if headings::is_grammar(cell) {
                        notes.push(&**cell)
                    } else {
                        translations.push(cell)
                    }
                }
            }
            Others::Columns(columns) => {
                for &(column, kind) in columns {
                    if kind.is_some() && kind == heading {
                        &mut translations
                    } else {
                        &mut notes
                    }
                    .push(record.cell(column));
                }
            }
        }
        let notes = notes
            .iter()
            .filter(|note| !note.is_empty())
            .map(|note| format!("({})", names::tidy(note)));
        translations.retain(|translation| !translation.is_empty());
        (translations.join("; "), notes.collect::<Vec<_>>().join(" "))
    }

    /// Says which columns were taken, where others could have been.
    fn doubt(&self) -> Option<String> {
        let Others::Columns(others) = &self.others else {
            return None;
        };
        others.iter().any(|(_, kind)| !matches!(kind, Some(Heading::Note | Heading::Translation))).then(|| {
            let [word, translation] = [self.word + 1, self.translation + 1];
            format!("took column {word} for the words, {translation} for the translations and the rest for notes; --sides chooses others")
        })
    }
}

pub(super) fn read(intake: &mut Intake<'_>, options: &Options<'_>) -> Result<()> {
    let source = intake.source;
    let divider = match options.between_sides {
        Some(between) => Divider::given(source, between, options.between_cards)?,
        None => Divider::of(source, options.between_cards)?.ok_or_else(|| {
            Error::new("its lines do not divide into a word and a translation")
                .hint(
                    "write a pair a line, such as fox = zorro, or name the divider with --between",
                )
                .hint("for a word and its translation on alternate lines, add --layout alternating")
                .hint("for translations in a second file, add --with FILE")
        })?,
    };
    let records = top(source, &divider);
    if records.first().is_some_and(sheet::is_header) && options.columns.is_none() {
        return sheet::read(intake, &divider.verbatim());
    }
    let plan = Plan::new(&records, options.columns);
    if let Some(doubt) = plan.doubt().filter(|_| options.columns.is_none()) {
        let body = &records[plan.skipped..];
        if plan.header.is_none()
            && body.len() <= 2
            && body
                .iter()
                .all(|record| filled(record) > MOST_CELLS_IN_A_PAIR)
        {
            return Err(Error::new("its words seem to run across the page")
                .hint("write a pair a line, or name the two columns with --sides"));
        }
        intake.notices.note(format!("{}: {doubt}", source.name()));
    }
    let (mut seen, mut last_line) = (0, 0);
    divider.each_record(source, |record| {
        let follows_a_blank = record.line > std::mem::replace(&mut last_line, record.line) + 1;
        seen += usize::from(!record.is_comment());
        let (line, first) = (record.line, record.cell(0));
        if record.is_comment()
            || plan
                .header
                .as_ref()
                .is_some_and(|header| header.cells == record.cells)
        {
            // Joined files repeat their header.
        } else if seen <= plan.skipped
            || (record.cells.len() == 1 && (follows_a_blank || first.ends_with(':')))
        {
            intake.pass_over(Omission::Heading, line, record.cells.join(" ").trim());
        } else if record.cells.len() == 1 {
            return Err(undivided(&divider, &record));
        } else {
            for record in plan.across(&record) {
                let (translation, note) = plan.answer(&record);
                if !(translation.is_empty() && record.cell(plan.word).is_empty()) {
                    intake.add_typed(
                        line,
                        &without_markup(record.cell(plan.word), " "),
                        &without_markup(&translation, "; "),
                        &note,
                    )?;
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// Older Anki exports have HTML in them and no headers to say so.
fn without_markup<'a>(cell: &'a str, line_break: &str) -> Cow<'a, str> {
    let has_entity = cell.contains('&') && html_escape::decode_html_entities(cell) != cell;
    let has_tag = cell.contains(['<', '['])
        && ["</", "<br", "<img", "[sound:"]
            .iter()
            .any(|mark| cell.contains(mark));
    if has_entity || has_tag {
        anki::plain_lines(cell, anki::Markup::Html)
            .join(line_break)
            .into()
    } else {
        cell.into()
    }
}

fn undivided(divider: &Divider, record: &Record) -> Error {
    let (text, name) = (excerpt(record.cell(0)), divider.name());
    Error::new(format!("\"{text}\" has no {name} between a word and its translation"))
        .at_line(record.line)
        .hint("divide every line in the same way, with = or a tab if there are phrases; # starts a comment")
}

/// Words, not numbers, addresses, file names or commands.
pub(super) fn is_wording(text: &str) -> bool {
    let is_file_name = text
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ending.len() == 3 && !ending.contains(' '));
    text.contains(char::is_alphabetic)
        && !text.contains(|c: char| c.is_ascii_digit() || c == '@')
        && !is_file_name
}

pub(super) fn likeness(source: &Source) -> Result<Likeness> {
    let Some(divider) = Divider::of(source, None)? else {
        return Ok(Likeness::Unlike);
    };
    let records = top(source, &divider);
    if records.first().is_some_and(sheet::is_header) {
        return Ok(Likeness::Certain);
    }
    let plan = Plan::new(&records, None);
    let is_a_section = |record: &Record| {
        divider.name() == "\":\"" && record.cells.len() == 2 && filled(record) == 1
    };
    let body: Vec<Record> = records
        .into_iter()
        .skip(plan.skipped)
        .filter(|record| !is_a_section(record))
        .collect();
    let mostly = |test: &dyn Fn(&str, &str) -> bool| {
        let fitting = body
            .iter()
            .filter(|record| test(record.cell(plan.word), record.cell(plan.translation)))
            .count();
        fitting > 0 && fitting * 4 >= body.len() * 3
    };
    let names_its_sides = plan.header.as_ref().is_some_and(|header| {
        [plan.word, plan.translation].iter().all(|&column| {
            headings::heading(header.cell(column)).is_some_and(|kind| kind != Heading::Note)
        })
    });
    let has_scores = body.iter().any(|record| {
        record
            .cells
            .iter()
            .skip(2)
            .any(|cell| cell.parse::<f64>().is_ok())
    });
    let is_short = |text: &str| text.split_whitespace().count() <= 4;
    let ends_a_sentence = |record: &&Record| {
        record
            .cells
            .last()
            .is_some_and(|cell| cell.ends_with(is_sentence_mark))
    };
    let are_clauses = || {
        body.iter().filter(ends_a_sentence).count() * 4 > body.len()
            || !mostly(&|word, translation| is_short(word) && is_short(translation))
    };
    let may_be_names = || {
        mostly(&|first, last| Case::of(first) == Case::Capital && Case::of(last) == Case::Capital)
    };
    Ok(if names_its_sides && mostly(&|word, _| is_wording(word)) {
        Likeness::Certain
    } else if has_scores
        || !mostly(&|word, translation| is_wording(word) && is_wording(translation))
        || (divider.is_weak() && are_clauses())
    {
        Likeness::Unlike
    } else if divider.is_weak() && may_be_names() {
        Likeness::Possible
    } else {
        Likeness::Likely
    })
}
