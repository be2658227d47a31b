//! Finding what stands between a word and its translation in a typed list, and dividing the lines at it.

use std::ops::ControlFlow;

use super::labelled;
use crate::base::error::Result;
use crate::files::{Separator, Source};
use crate::subjects::dict::notes::split_outside;
use crate::subjects::words::list_file::unnumbered;

/// Marks that are seldom anything but a divider, the surest first.
const SURE: [&str; 13] = [
    "\t", "<->", "-->", "=>", "->", "→", "↔", "::", "=", " - ", " – ", " — ", " -- ",
];
/// Marks that also stand among translations. The one that comes first in a line divides it.
const PUNCTUATION: [&str; 6] = ["|", ":", "：", ";", ",", "，"];
const GAP: &str = "  ";
const LAST_RESORTS: [&str; 7] = [GAP, "...", "–", "—", "-", "/", " "];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Divider {
    between_sides: String,
    /// What ends a pair, besides the end of its line.
    between_cards: Option<String>,
    /// Most lines have a bullet or a number. Otherwise `1. Mai` is a word like any other.
    is_numbered: bool,
    /// Every line has a dash or a gap more than once, so it parts columns: `fox - n. - zorro`.
    parts_columns: bool,
    /// Empty, unless each side has a line of its own that starts with one of these.
    labels: Vec<String>,
}

/// A line, a row or a card.
#[derive(Debug, Clone)]
pub struct Record {
    pub line: usize,
    /// Trimmed. There is only one if it lacks the divider.
    pub cells: Vec<String>,
}

impl Record {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        (first.starts_with('#') && first != "#")
            || first.starts_with("//")
            || is_rule(&self.cells.concat())
    }
}

/// A line such as `-----` or `|---|---|`, or the fence round a pasted list.
fn is_rule(line: &str) -> bool {
    line.starts_with("```") || line.chars().all(|c| "-=_*|:+~#─ \t".contains(c))
}

fn unquoted(side: &str) -> &str {
    let inside = |(open, close): (&str, &str)| {
        side.strip_prefix(open)?
            .strip_suffix(close)
            .filter(|inside| !inside.contains(close))
    };
    [("\"", "\""), ("'", "'"), ("“", "”"), ("**", "**")]
        .into_iter()
        .find_map(inside)
        .unwrap_or(side)
}

/// Where a mark first stands in a line, outside quotes and brackets.
fn place(line: &str, mark: &str) -> Option<usize> {
    let closing = line
        .strip_prefix('"')
        .and_then(|rest| rest.find('"'))
        .map_or(0, |at| at + 2);
    let is_bracketed =
        |at: usize| line[..at].rfind('(') > line[..at].rfind(')') && line[at..].contains(')');
    line[closing..]
        .match_indices(mark)
        .map(|(at, _)| closing + at)
        .take(20)
        .find(|&at| !is_bracketed(at))
}

/// With a space for a divider, only a line of two words is beyond doubt. Notes in brackets don't count.
fn two_words(line: &str) -> Option<(&str, &str)> {
    let is_word = |part: &&str| !part.is_empty() && !part.starts_with(['(', '[', '{']);
    let parts = split_outside(line, &[" "]);
    let words: Vec<&str> = parts.into_iter().filter(is_word).collect();
    let are_alternatives = words.len() > 1
        && words[1..words.len() - 1]
            .iter()
            .all(|word| word.ends_with([',', ';']));
    are_alternatives.then(|| line.split_at(words[1].as_ptr().addr() - line.as_ptr().addr()))
}

fn halves<'a>(line: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    if mark == " " {
        return two_words(line);
    }
    let unfinished = || {
        Some((
            line.strip_suffix(mark.trim_end()).filter(|_| mark != GAP)?,
            "",
        ))
    };
    // A dash that touches one of its neighbours: `fox- zorro`.
    let dash = || {
        ["- ", " -", " – ", " - ", " — "]
            .into_iter()
            .filter(|_| mark.len() > 2 && mark.starts_with(' '))
            .find_map(|dash| line.split_once(dash))
    };
    let found = place(line, mark)
        .map(|at| (&line[..at], &line[at + mark.len()..]))
        .or_else(unfinished)
        .or_else(dash);
    // `well-known-conocido` could divide at either hyphen.
    found.filter(|(_, rest)| mark != "-" || !rest.contains('-'))
}

fn columns<'a>(line: &'a str, mark: &str) -> impl Iterator<Item = &'a str> {
    split_outside(line, &[mark])
        .into_iter()
        .filter(|cell| !cell.is_empty())
}

/// The pairs of a line that holds several: `the = el, fox = zorro`.
fn cards<'a>(line: &'a str, mark: &str) -> Option<(&'static str, Vec<&'a str>)> {
    line.matches(mark).nth(1)?;
    [";", ",", "|", "\t"]
        .into_iter()
        .filter(|between| *between != mark)
        .find_map(|between| {
            let cards: Vec<&str> = line
                .split(between)
                .map(str::trim)
                .filter(|card| !card.is_empty())
                .collect();
            cards
                .iter()
                .all(|card| card.matches(mark).count() == 1)
                .then_some((between, cards))
        })
}

impl Divider {
    pub fn given(
        source: &Source,
        between_sides: &str,
        between_cards: Option<&str>,
    ) -> Result<Self> {
        let lines = || {
            source
                .head()
                .map(|head| head.lines().map(str::trim).filter(|line| !is_rule(line)))
        };
        let is_numbered =
            lines()?.filter(|line| unnumbered(line) != *line).count() * 2 > lines()?.count();
        Ok(Self {
            between_sides: between_sides.to_owned(),
            between_cards: between_cards.map(String::from),
            is_numbered,
            parts_columns: false,
            labels: Vec::new(),
        })
    }

    fn unnumbered<'a>(&self, line: &'a str) -> &'a str {
        if self.is_numbered {
            unnumbered(line)
        } else {
            line
        }
    }

    pub fn of(source: &Source, between_cards: Option<&str>) -> Result<Option<Self>> {
        let head = source.head()?;
        if source.is_workbook()
            || head
                .get(..4)
                .is_some_and(|start| start.eq_ignore_ascii_case("sep="))
        {
            return source
                .separator()?
                .map(|separator| Self::given(source, &separator.as_char().to_string(), None))
                .transpose();
        }
        let lines = head
            .split(between_cards.unwrap_or("\n"))
            .flat_map(str::lines)
            .take(1000)
            .map(str::trim);
        let is_content =
            |line: &&str| !is_rule(line) && !line.starts_with('#') && !line.starts_with("//");
        let lines: Vec<&str> = lines.filter(is_content).map(unnumbered).collect();
        let marks = || SURE.into_iter().chain(PUNCTUATION);
        if let ([line], None) = (&lines[..], between_cards) {
            let in_cards = |mark| Some((line.find(mark)?, mark, cards(line, mark)?.0));
            if let Some((_, mark, between)) = marks()
                .filter_map(in_cards)
                .min_by_key(|(first, ..)| *first)
            {
                return Self::given(source, mark, Some(between)).map(Some);
            }
        }
        let holding = |mark: &str| {
            let holds = |line: &&&str| {
                if mark.len() == 1 {
                    halves(line, mark).is_some()
                } else {
                    place(line, mark).is_some()
                }
            };
            lines.iter().filter(holds).count()
        };
        // A spreadsheet's row with an empty last cell ends in its tab.
        let tabs = head
            .lines()
            .filter(|line| unnumbered(line.trim_start()).contains('\t'))
            .count();
        let holding = |mark: &str| {
            if mark == "\t" && holding(mark) > 0 {
                tabs
            } else {
                holding(mark)
            }
        };
        let most = marks().map(holding).max().unwrap_or(0);
        let runs_through =
            |mark: &&str| most > 0 && most * 2 >= lines.len() && holding(mark) * 10 >= most * 8;
        let leads = |mark: &&str| {
            let is_first = |line: &&&str| {
                PUNCTUATION
                    .iter()
                    .filter_map(|other| place(line, other))
                    .min()
                    == place(line, mark)
            };
            lines.iter().filter(is_first).count()
        };
        let mark = (SURE.into_iter().find(runs_through))
            .or_else(|| {
                PUNCTUATION
                    .into_iter()
                    .rev()
                    .filter(runs_through)
                    .max_by_key(leads)
            })
            .or_else(|| {
                LAST_RESORTS
                    .into_iter()
                    .find(|mark| holding(mark) * 3 >= lines.len().max(1) * 2)
            })
            .or_else(|| marks().find(|mark| most > 0 && holding(mark) == most));
        mark.map(|mark| Ok(Self::given(source, mark, between_cards)?.fitted_to(&lines)))
            .transpose()
    }

    fn fitted_to(self, lines: &[&str]) -> Self {
        let mark = &*self.between_sides;
        let divided = || {
            lines
                .iter()
                .filter_map(|line| Some((line, halves(line, mark)?.0)))
        };
        let parts_columns = [GAP, " - ", " – ", " — "].contains(&mark)
            && divided().count() > 1
            && divided().all(|(line, _)| columns(line, mark).count() > 2);
        let labels = labelled::labels(divided().map(|(_, front)| front.trim().to_owned()));
        Self {
            parts_columns,
            labels,
            ..self
        }
    }

    /// Whether prose and lists of names have it too.
    pub fn is_weak(&self) -> bool {
        !SURE.contains(&&*self.between_sides) && self.between_sides != "|"
    }

    pub fn name(&self) -> String {
        match &*self.between_sides {
            "\t" => "tab".into(),
            " " => "single space".into(),
            GAP => "wide gap".into(),
            mark => format!("\"{}\"", mark.trim()),
        }
    }

    fn cells(&self, card: &str) -> Vec<String> {
        let card = self.unnumbered(card.trim());
        match halves(card, &self.between_sides) {
            Some(_) if self.parts_columns && columns(card, &self.between_sides).count() > 2 => {
                columns(card, &self.between_sides)
                    .map(|cell| unquoted(cell).to_owned())
                    .collect()
            }
            Some((word, translation)) => {
                // A divider may be drawn out: `fox ...... zorro`, `fox ==> zorro`.
                let is_drawn_out = |c: char| match &*self.between_sides {
                    "..." => c == '.',
                    "=" | "=>" => c == '=',
                    _ => false,
                };
                let word = if self.between_sides == "-->" {
                    word.trim_end_matches('-')
                } else {
                    word
                };
                let (word, translation) = (
                    word.trim_end_matches(is_drawn_out),
                    translation.trim_start_matches(is_drawn_out),
                );
                [word, translation]
                    .map(|side| unquoted(side.trim().trim_end_matches([',', ';'])).to_owned())
                    .into()
            }
            None => vec![card.to_owned()],
        }
    }

    /// For a table whose cells are exactly as they should be.
    pub fn verbatim(self) -> Self {
        Self {
            is_numbered: false,
            ..self
        }
    }

    /// Every record that holds something, until `each` has seen enough.
    pub fn each_record(
        &self,
        source: &Source,
        mut each: impl FnMut(Record) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        if self.labels.is_empty() {
            return self.each_divided(source, each);
        }
        let (mut rows, mut flow) = (labelled::Rows::new(&self.labels), ControlFlow::Continue(()));
        self.each_divided(source, |record| {
            flow = rows.add(record)?.map_or(Ok(flow), &mut each)?;
            Ok(flow)
        })?;
        rows.finish()
            .filter(|_| flow.is_continue())
            .map_or(Ok(()), |last| each(last).map(drop))
    }

    fn each_divided(
        &self,
        source: &Source,
        mut each: impl FnMut(Record) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mark = &*self.between_sides;
        if let Some(between) = self.between_cards.as_deref() {
            let mut line = 1;
            for card in source.text()?.split_inclusive(between) {
                let text = card.strip_suffix(between).unwrap_or(card);
                let start = line
                    + text[..text.len() - text.trim_start().len()]
                        .matches('\n')
                        .count();
                if !text.trim().is_empty()
                    && each(Record {
                        line: start,
                        cells: self.cells(text),
                    })?
                    .is_break()
                {
                    break;
                }
                line += card.matches('\n').count();
            }
        } else if let Some(separator) = mark
            .parse()
            .ok()
            .filter(|c| "\t,;|".contains(*c))
            .and_then(Separator::new)
        {
            let mut rows = source.rows(separator)?;
            while let Some(row) = rows.next_row()? {
                let cell = |column| {
                    if column == 0 {
                        self.unnumbered(row.get(0))
                    } else {
                        row.get(column)
                    }
                    .to_owned()
                };
                if each(Record {
                    line: row.line,
                    cells: (0..row.width()).map(cell).collect(),
                })?
                .is_break()
                {
                    break;
                }
            }
        } else {
            let mut lines = source.lines()?;
            while let Some(line) = lines.next_line()? {
                let cards = cards(line.text, mark)
                    .filter(|_| !mark.trim().is_empty())
                    .map_or_else(|| vec![line.text], |(_, cards)| cards);
                for card in cards.into_iter().filter(|card| !is_rule(card.trim())) {
                    if each(Record {
                        line: line.number,
                        cells: self.cells(card),
                    })?
                    .is_break()
                    {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}
