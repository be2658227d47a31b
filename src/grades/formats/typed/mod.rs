//! Gradebooks as people type them: a name and its scores, with whatever punctuation, and no columns to rely on.
//!
//! Each line is split on its own, and then the file as a whole must fit one arrangement. A line that does not fit is
//! refused and never bent, because a misread score is worse than a question.

mod line;
mod punctuation;
pub mod write;

use foldhash::HashMap;

use super::cells::{self, Numbers, Seen};
use super::vocabulary as words;
use super::{Layout, plain, table};
use crate::error::{Error, Result};
use crate::grades::person::{Person, filled};
use crate::grades::rules::exact;
use crate::grades::sheet::{Column, Entry, Listed, Sheet};
use crate::grades::wording::some_of;
use crate::intake::{Decimal, Likeness, Mark, Source, formula};
use crate::{interrupt, limits, names};
use line::{Line, is_code, is_hard};

const HOW: &str = "write a student a line, like Moe,50,90, or give the file a header row";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Arrangement {
    /// `Moe,50,90`
    OneLine,
    /// `Moe 50`, and further down `Moe 90`.
    LineEach,
    /// `Moe`, with the scores on the lines below.
    NameAbove,
    /// `Moe,Quiz,50`, or `Moe` with `Quiz 50` below.
    Titled,
}

/// The file as it was read, for writing it back.
#[derive(Debug, Clone)]
pub struct Typed {
    arrangement: Arrangement,
    /// Each line of the body, with the person that it is about.
    lines: Vec<(usize, Line)>,
    has_decimal_commas: bool,
    /// The scores end in an average or a total, or a line gives one.
    has_computed: bool,
}

fn is_remark(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('#') || text.starts_with("//") || !text.contains(char::is_alphanumeric)
}

fn is_heading_line(line: &Line) -> bool {
    let mut parts = line.text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let starts_so = parts.by_ref().take(2).any(|word| words::NAME.has(word));
    let is_label =
        line.name_span().start > line.text.find(char::is_alphanumeric).unwrap_or(0) && !line.text.contains(['\t', ',']);
    let rest_are_titles = line
        .text
        .split_whitespace()
        .skip(1)
        .any(|word| words::SCORE.has(word) || words::is_work(word) || word.ends_with(|c: char| c.is_ascii_digit()));
    let has_scores = line
        .scores
        .iter()
        .enumerate()
        .any(|(at, span)| line.at(span).parse::<usize>().is_ok_and(|number| number > at + 9));
    let is_counted = line.fields.len() == 1
        && line.name().split(' ').nth(1).is_some_and(|second| second.parse::<u32>().is_ok())
        && !line.text.trim_start().to_lowercase().starts_with("name");
    starts_so && !has_scores && !is_counted && (!is_label || rest_are_titles)
}

/// Whether a line at the top is a title, though it may end in a number: `CSCI 150`, `Grades, Fall 2026`.
fn is_title(line: &Line, next: Option<&Line>, stem: &str) -> bool {
    let Some(next) = next else { return false };
    if line.scores.is_empty() {
        let has_scores_below = next.fields.is_empty() || (words::is_work(next.name()) && !next.scores.is_empty());
        return !has_scores_below
            && (!is_hard(line.lead().trim_end_matches(['"', '\t'])) || words::HEADLINE.is_in(&line.text));
    }
    let first = line.at(&line.scores[0]);
    let is_a_code = line.name().len() <= 5
        && line.name().chars().all(|c| c.is_ascii_uppercase())
        && !next.name().chars().all(|c| !c.is_lowercase());
    let is_too_large = first
        .parse::<u32>()
        .is_ok_and(|number| (1990..2100).contains(&number) || (number > 100 && line.scores.len() < next.scores.len()));
    let differs = is_hard(next.lead()) || next.number > line.number + 1;
    !line.fields.is_empty()
        && (words::HEADLINE.is_in(&line.text) && !line.lead().contains(char::is_alphabetic)
            || words::plain(&line.text) == words::plain(stem)
            || (words::is_work(line.name()) && !words::is_work(next.name()))
            || (!is_hard(line.lead())
                && (is_too_large
                    || (first.len() >= 3 && is_a_code)
                    || (differs && first.parse::<u32>().is_ok_and(|it| it > 100)))))
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    let text = source.head()?.lines().filter(|text| !is_remark(text)).take(60);
    let lines: Vec<Line> = text.map(|text| Line::new(0, text.get(..2000).unwrap_or(text))).collect();
    let is_scored = |line: &&Line| {
        let sound = line.scores.iter().filter(|span| span.is_empty() || cells::is_score(line.at(span))).count();
        sound * 2 >= line.scores.len()
            && line.scores.iter().any(|span| cells::is_number(line.at(span)))
            && line.name().split(' ').count() <= 5
    };
    let scored = lines.iter().filter(is_scored).count();
    let heads = lines.windows(2).filter(|pair| pair[0].scores.is_empty() && is_scored(&&pair[1])).count();
    let is_drawing = lines.iter().filter(|line| words::TURTLE.has(line.name())).count() * 3 > lines.len();
    let are_letters = lines.iter().filter(|line| line.name().chars().count() == 1).count() * 2 > lines.len();
    Ok(match scored {
        _ if scored == 0 || is_drawing || lines.iter().all(|line| line.fields.is_empty()) => Likeness::Unlike,
        _ if scored * 2 >= lines.len() && (scored + heads + 2) * 10 >= lines.len() * 9 && !are_letters => {
            Likeness::Likely
        }
        _ if scored * 2 >= lines.len() => Likeness::Possible,
        _ => Likeness::Unlike,
    })
}

pub fn read(source: &Source) -> Result<Sheet> {
    let (mut lines, mut input, mut sheet) = (Vec::new(), source.lines()?, Sheet::default());
    while let Some(line) = input.next_line()? {
        interrupt::check()?;
        if !is_remark(line.text) && !line.text.to_lowercase().starts_with("sep=") {
            lines.push(Line::new(line.number, line.text));
            limits::ROWS.check(lines.len())?;
            limits::COLUMNS.check(lines[lines.len() - 1].scores.len()).map_err(|error| error.at_line(line.number))?;
        }
    }
    let header = take_top(&mut lines, &source.stem(), &mut sheet);
    let count = lines.len();
    lines.retain(|line| {
        !words::is_summary_label(line.name()) && !(line.scores.is_empty() && words::HEADLINE.is_in(line.name()))
    });
    let mut has_computed = lines.len() < count;
    if has_computed {
        sheet
            .notes
            .push(format!("passed over {} of headings or averages", names::counted(count - lines.len(), "line")));
    }
    if !lines.iter().any(|line| !line.scores.is_empty()) && lines.iter().any(|line| !is_hard(line.lead())) {
        return Err(Error::new("it holds no scores").hint(HOW).hint("a roster needs a header row, such as Name,ID"));
    }
    let has_decimal_commas = punctuation::settle(&mut lines)?;
    let titles = header.map(|header| titles_in(&header, &mut lines)).transpose()?.flatten();
    if titles.is_none() {
        take_ids(&mut lines, &mut sheet);
    }
    let arrangement = arrangement(&lines)?;
    has_computed |= arrangement == Arrangement::OneLine && take_computed(&mut lines, titles.as_deref(), &mut sheet);
    let mark = if has_decimal_commas { Mark::Comma } else { Mark::Dot };
    let mut reader = Reader { sheet, arrangement, numbers: Numbers::with(mark), ..Reader::new() };
    if let Some(titles) = titles {
        reader.sheet.columns =
            titles.into_iter().filter(|title| !words::is_computed(title)).map(Column::titled).collect();
        plain::points_from_titles(reader.sheet.columns.iter_mut().collect());
    }
    let is_a_list = lines
        .iter()
        .filter_map(|line| Some(line.at(line.id.as_ref()?)))
        .zip(1..)
        .all(|(id, at)| id.trim_end_matches('.').parse() == Ok(at));
    let take = |line: Line| Ok((reader.take(&line, is_a_list).map_err(|error| error.at_line(line.number))?, line));
    let lines = lines.into_iter().map(take).collect::<Result<_>>()?;
    let Reader { mut sheet, numbers, .. } = reader;
    numbers.finish(&mut sheet);
    table::put_in_order(&mut sheet, None)?;
    sheet.layout = Layout::Typed(Typed { arrangement, lines, has_decimal_commas, has_computed });
    Ok(sheet)
}

/// Removes the title lines and the header, and gives the header.
fn take_top(lines: &mut Vec<Line>, stem: &str, sheet: &mut Sheet) -> Option<Line> {
    let is_top = |at: &usize| !is_heading_line(&lines[*at]) && is_title(&lines[*at], lines.get(at + 1), stem);
    let mut titles: Vec<Line> = lines.drain(..(0..lines.len().min(8)).take_while(is_top).count()).collect();
    let header = lines.first().is_some_and(is_heading_line).then(|| lines.remove(0));
    if !titles.is_empty() {
        let shown: Vec<String> = titles.drain(..).map(|line| format!("\"{:.40}\"", line.text.trim())).collect();
        sheet.notes.push(format!("took {} for a title", some_of(&shown)));
    }
    header
}

/// The titles that a header gives, unless it only says `Name Grades`. An id column among them is taken out of the scores.
fn titles_in(header: &Line, lines: &mut [Line]) -> Result<Option<Vec<String>>> {
    let text = header.text.trim();
    let mut parts: Vec<String> = match text.contains([',', ';', '|', '\t', ':']) || text.contains("  ") {
        true => text.split([',', ';', '|', '\t', ':']).flat_map(|part| part.split("  ")).filter_map(filled).collect(),
        false => Vec::new(),
    };
    let widest = lines.iter().map(|line| line.scores.len()).max().unwrap_or(0);
    if parts.len() <= widest {
        parts.clear();
        for word in text.split(|c: char| c.is_whitespace() || ",;|:".contains(c)).filter(|word| !word.is_empty()) {
            match parts.last_mut() {
                Some(last)
                    if word.parse::<u32>().is_ok() && last.ends_with(char::is_alphabetic) && !words::NAME.has(last) =>
                {
                    *last += &format!(" {word}")
                }
                _ => parts.push(word.to_owned()),
            }
        }
    }
    let is_identity = |part: &&String| words::is_identity(part) || *part == "#";
    let titles = parts.split_off(parts.iter().take_while(is_identity).count());
    if parts.last().is_some_and(|last| words::SCHOOL_ID.has(last)) {
        lines
            .iter_mut()
            .filter(|line| !line.scores.is_empty() && line.fields.len() == 1)
            .for_each(|line| line.id = Some(line.scores.remove(0)));
    }
    if titles.is_empty()
        || (titles.len() == 1 && (words::SCORE.has(&titles[0]) || titles[0].eq_ignore_ascii_case("points")))
    {
        return Ok(None);
    }
    match lines.iter().find(|line| !line.scores.is_empty() && line.scores.len() != titles.len()) {
        Some(line) => {
            let cause =
                format!("it has {}, and the header names {}", names::counted(line.scores.len(), "score"), titles.len());
            Err(Error::new(cause)
                .at_line(line.number)
                .hint("write - for a blank, or divide the columns with commas or tabs"))
        }
        None => Ok(Some(titles)),
    }
}

/// A first "score" that is a long whole number on every line is an id.
fn take_ids(lines: &mut [Line], sheet: &mut Sheet) {
    let is_id = |text: &str| {
        text.bytes().all(|byte| byte.is_ascii_digit())
            && (text.len() >= 4 || (text.len() == 3 && text.starts_with('0')))
    };
    let has_one = |line: &Line| line.id.is_none() && line.scores.first().is_some_and(|first| is_id(line.at(first)));
    let is_named = |line: &&mut Line| !line.fields.is_empty();
    if lines.iter().any(|line| line.scores.len() > 1) && lines.iter_mut().filter(is_named).all(|line| has_one(line)) {
        lines.iter_mut().filter(is_named).for_each(|line| line.id = Some(line.scores.remove(0)));
        sheet.notes.push("took the long number after each name for an id".into());
    }
}

/// Takes off the scores that the header calls computed, or with no header, a last one that is always the others' mean or sum.
fn take_computed(lines: &mut [Line], titles: Option<&[String]>, sheet: &mut Sheet) -> bool {
    if let Some(titles) = titles {
        for line in lines {
            line.scores = line
                .scores
                .iter()
                .zip(titles)
                .filter(|(_, title)| !words::is_computed(title))
                .map(|(span, _)| span.clone())
                .collect();
        }
        let computed: Vec<&String> = titles.iter().filter(|title| words::is_computed(title)).collect();
        sheet
            .notes
            .extend((!computed.is_empty()).then(|| format!("passed over computed columns: {}", some_of(&computed))));
        return !computed.is_empty();
    }
    let numbers = |line: &Line| {
        line.scores
            .iter()
            .map(|span| line.at(span).parse().ok())
            .collect::<Option<Vec<Decimal>>>()
            .filter(|all| all.len() > 2)
    };
    let Some(rows) = lines.iter().map(numbers).collect::<Option<Vec<_>>>().filter(|rows| rows.len() > 1) else {
        return false;
    };
    let last_is = |fits: &dyn Fn(&[Decimal], Decimal) -> bool| {
        rows.iter().all(|row| row.split_last().is_some_and(|(last, rest)| fits(rest, *last)))
    };
    let is_mean = last_is(&|rest, last| {
        exact::mean(rest).is_some_and(|mean| (1..=6).any(|places| exact::rounded(&mean, places) == last))
    });
    let is_sum = last_is(&|rest, last| {
        rest.iter().map(|it| i128::from(it.millionths())).sum::<i128>() == last.millionths().into()
    });
    if rows.iter().all(|row| row.iter().all(|score| *score == row[0])) || !(is_mean || is_sum) {
        return false;
    }
    lines.iter_mut().for_each(|line| _ = line.scores.pop());
    let what = if is_mean { "average" } else { "total" };
    sheet.warnings.push(format!("passed over the last number of each line, which is the {what} of the others; a header row would make it a score"));
    true
}

/// The parts of a line's text that are neither an email nor an id.
fn name_fields(line: &Line) -> Vec<&str> {
    let fields = line.fields.iter().map(|span| line.at(span)).enumerate();
    fields.filter(|&(at, field)| at == 0 || !(field.contains('@') || is_code(field))).map(|(_, field)| field).collect()
}

fn arrangement(lines: &[Line]) -> Result<Arrangement> {
    let refuse = |line: &Line, cause: &str| Err(Error::new(cause).at_line(line.number).hint(HOW));
    let scored = || lines.iter().filter(|line| !line.scores.is_empty());
    let Some(first) = scored().next() else { return Ok(Arrangement::OneLine) };
    if lines[0].fields.is_empty() {
        return refuse(&lines[0], "these scores belong to no student");
    }
    if let Some(odd) =
        scored().find(|line| name_fields(line).len() != name_fields(first).len() || name_fields(line).len() > 2)
    {
        let odd = if name_fields(first).len() > name_fields(odd).len().max(1) { first } else { odd };
        return match name_fields(odd)[..] {
            [_, .., last] => refuse(odd, &format!("\"{last:.40}\" is not a number")),
            _ => refuse(odd, "this line is not laid out like the others"),
        };
    }
    let distinct = |field: usize| {
        scored()
            .filter_map(|line| name_fields(line).get(field).map(|it| names::key(it)))
            .collect::<foldhash::HashSet<_>>()
            .len()
    };
    let ends_in_work = |line: &&Line| {
        line.name()
            .rsplit([' ', ',', ';', '|', '\t', ':'])
            .find(|word| word.contains(char::is_alphabetic))
            .is_some_and(words::is_work)
    };
    let count = scored().count();
    let is_titled = match name_fields(first).len() {
        0 => return Ok(Arrangement::NameAbove),
        1 if lines[0].scores.is_empty() => {
            distinct(0) < count
                && lines.iter().filter(|line| line.scores.is_empty()).count() > 1
                && !is_hard(lines[0].lead())
                || scored().any(|line| words::is_work(line.name()))
        }
        1 => match scored()
            .find(|line| words::is_work(line.name()))
            .or(scored().find(ends_in_work).filter(|_| scored().filter(ends_in_work).count() * 2 > count))
        {
            Some(line) => {
                return refuse(line, &format!("\"{:.40}\" looks like an assignment, not a student", line.name()));
            }
            None => false,
        },
        _ => {
            scored().any(|line| ends_in_work(&line))
                || (distinct(0) < count
                    && distinct(1) < count
                    && scored().all(|line| line.scores.len() == 1)
                    && distinct(0) * distinct(1) <= count * 2)
        }
    };
    if is_titled {
        let is_known = name_fields(first).len() == 2 || scored().any(|line| words::is_work(line.name()));
        return match scored().find(|line| line.scores.len() > 1) {
            Some(line) => refuse(line, "this line names an assignment and has more than one number"),
            None if !is_known => refuse(first, "it is not clear which lines name students and which assignments"),
            None => Ok(Arrangement::Titled),
        };
    }
    // In `Moe 2,50` among lines like `Larry,80`, the 2 may be part of the name.
    let is_spaced = |line: &&Line| !is_hard(line.lead()) && line.gaps().next().is_some_and(is_hard);
    if let Some(odd) = scored().find(is_spaced).filter(|_| scored().any(|line| is_hard(line.lead()))) {
        return refuse(odd, &format!("\"{}\" could be a score or part of the name", odd.at(&odd.scores[0])));
    }
    let key = |line: &Line| (names::key(line.name()), line.id.as_ref().map(|id| line.at(id).to_owned()));
    let has_repeats = scored().map(key).collect::<foldhash::HashSet<_>>().len() < count;
    if !has_repeats || scored().any(|line| line.scores.len() > 1) {
        return Ok(Arrangement::OneLine);
    }
    match lines.iter().find(|line| line.scores.is_empty() && !is_hard(line.lead())) {
        Some(head) => refuse(head, "this line could be a student or a heading"),
        None => Ok(Arrangement::LineEach),
    }
}

struct Reader {
    sheet: Sheet,
    arrangement: Arrangement,
    numbers: Numbers<'static>,
    people: HashMap<String, usize>,
    titles: HashMap<String, usize>,
    /// How many scores each person has had.
    counts: Vec<usize>,
    seen: Vec<Seen>,
    /// The person whom the last name was.
    last: usize,
}

impl Reader {
    fn new() -> Self {
        let (people, titles, numbers) = (HashMap::default(), HashMap::default(), Numbers::with(Mark::Dot));
        Self {
            sheet: Sheet::default(),
            arrangement: Arrangement::OneLine,
            numbers,
            people,
            titles,
            counts: Vec::new(),
            seen: Vec::new(),
            last: 0,
        }
    }

    /// Gives the person that the line is about. In a list, the numbers before the names only count them.
    fn take(&mut self, line: &Line, is_a_list: bool) -> Result<usize> {
        let mut parts = name_fields(line);
        let title = (self.arrangement == Arrangement::Titled && !line.scores.is_empty()).then(|| parts.pop()).flatten();
        if !parts.is_empty() {
            self.last = self.person(line, &parts, is_a_list)?;
        }
        for span in &line.scores {
            let column = match title {
                Some(title) => *self.titles.entry(names::key(title)).or_insert_with(|| {
                    self.sheet.columns.push(Column::titled(names::tidy(title)));
                    self.sheet.columns.len() - 1
                }),
                None => self.counts[self.last],
            };
            self.counts[self.last] += 1;
            limits::COLUMNS.check(column + 1)?;
            if column >= self.sheet.columns.len() {
                self.sheet.number_columns(column + 1);
            }
            self.seen.resize(self.sheet.columns.len(), Seen::default());
            let score = self.seen[column].score(self.numbers.said(line.at(span))?, &mut self.sheet.columns[column])?;
            self.sheet
                .entries
                .extend(Some(Entry::new(self.last, column, line.number, score)).filter(|entry| !entry.is_blank()));
        }
        Ok(self.last)
    }

    fn person(&mut self, line: &Line, parts: &[&str], is_a_list: bool) -> Result<usize> {
        let named = match parts {
            [name] if name.split(' ').count() <= 7 => Person::named(formula::unguard(&name.replace("\"\"", "\""))),
            [_, _] if line.text[line.fields[0].end..].starts_with(", ") => Person::named(&parts.join(",")),
            [first, last] => Person::of_parts(first, last),
            _ => return Err(Error::new("this line is not a name and scores").hint(HOW)),
        };
        let others = || line.fields.iter().skip(1).map(|span| line.at(span));
        let id = line
            .id
            .as_ref()
            .filter(|_| !is_a_list)
            .map(|id| line.at(id).trim_end_matches('.'))
            .or_else(|| others().find(|it| is_code(it)));
        let person = Person {
            school_id: id.and_then(filled),
            email: others().find(|it| it.contains('@')).and_then(filled),
            ..named
        };
        if parts.len() == 2 && self.sheet.people.is_empty() {
            self.sheet.notes.push(format!(
                "read \"{}\" as {}; a header row can say which name is which",
                line.name(),
                person.name
            ));
        }
        let at = *self.people.entry(names::key(person.surest_handle())).or_insert(self.sheet.people.len());
        let may_repeat = matches!(self.arrangement, Arrangement::LineEach | Arrangement::Titled);
        match self.sheet.people.get(at) {
            Some(earlier) if may_repeat && names::key(&earlier.person.name) == names::key(&person.name) => {}
            Some(earlier) => {
                return Err(Error::new(format!("{} is also on line {}", person.surest_handle(), earlier.line))
                    .hint("put all of a student's scores together; two students who share a name need ids"));
            }
            None => {
                if self.arrangement == Arrangement::OneLine && line.scores.is_empty() && !is_hard(line.lead()) {
                    self.sheet
                        .notes
                        .push(format!("took \"{}\" on line {} for a student with no scores", person.name, line.number));
                }
                self.sheet.people.push(Listed { person, line: line.number, ..Listed::default() });
                self.counts.push(0);
            }
        }
        Ok(at)
    }
}
