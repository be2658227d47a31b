//! Gradebooks as people type them: a name and its scores, with whatever punctuation, and no columns to rely on.
//!
//! Each line is split on its own, and then the file as a whole must fit one arrangement. A line that does not fit is
//! refused and never bent, because a misread score is worse than a question.

mod arrangement;
mod extras;
mod headings;
mod line;
mod punctuation;
mod top;

use foldhash::HashMap;

use super::cells::{self, Numbers, Seen};
use super::{plain, table, vocabulary as words};
use crate::base::decimal::Mark;
use crate::base::error::{Error, Result};
use crate::base::{formula, interrupt, limits, names};
use crate::files::{Likeness, Source};
use crate::subjects::grades::formats::sheet::{Sheet, SheetColumn, SheetEntry, SheetPerson};
use crate::subjects::grades::model::{Person, filled};
use crate::subjects::grades::wording::some_of;
use arrangement::name_fields;
use line::is_code;

pub use arrangement::Arrangement;
pub use line::{Line, Span, is_hard};

const HOW: &str = "write a student a line, like Moe,50,90, or give the file a header row";

/// The file as it was read, for writing it back.
#[derive(Debug, Clone)]
pub struct Typed {
    pub arrangement: Arrangement,
    /// Each line of the body, with the person that it is about.
    pub lines: Vec<(usize, Line)>,
    pub has_decimal_commas: bool,
    /// The scores end in an average or a total, or a line gives one.
    pub has_computed: bool,
}

fn is_remark(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('#') || text.starts_with("//") || !text.contains(char::is_alphanumeric)
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    let text = source
        .head()?
        .lines()
        .filter(|text| !is_remark(text))
        .take(60);
    let lines: Vec<Line> = text
        .map(|text| Line::new(0, text.get(..2000).unwrap_or(text)))
        .collect();
    let is_scored = |line: &&Line| {
        let sound = line
            .scores
            .iter()
            .filter(|span| span.is_empty() || cells::is_score(line.at(span)))
            .count();
        sound * 2 >= line.scores.len()
            && line
                .scores
                .iter()
                .any(|span| cells::is_grade(line.at(span)))
            && line.name().split(' ').count() <= 5
    };
    let scored = lines.iter().filter(is_scored).count();
    let heads = lines
        .windows(2)
        .filter(|pair| pair[0].scores.is_empty() && is_scored(&&pair[1]))
        .count();
    let is_drawing = lines
        .iter()
        .filter(|line| words::TURTLE.has(line.name()))
        .count()
        * 3
        > lines.len();
    let are_letters = lines
        .iter()
        .filter(|line| line.name().chars().count() == 1)
        .count()
        * 2
        > lines.len();
    // One sentence may well end in "missing".
    let has_digits = lines
        .iter()
        .filter(is_scored)
        .any(|line| line.text.contains(char::is_numeric));
    Ok(match scored {
        _ if (scored < 2 && !has_digits)
            || is_drawing
            || lines.iter().all(|line| line.fields.is_empty()) =>
        {
            Likeness::Unlike
        }
        _ if scored * 2 >= lines.len()
            && (scored + heads + 2) * 10 >= lines.len() * 9
            && !are_letters =>
        {
            Likeness::Likely
        }
        _ if scored * 2 >= lines.len() => Likeness::Possible,
        _ => Likeness::Unlike,
    })
}

pub fn read(source: &Source) -> Result<(Sheet, Typed)> {
    let (mut lines, mut input, mut sheet) = (Vec::new(), source.lines()?, Sheet::default());
    while let Some(line) = input.next_line()? {
        interrupt::check()?;
        if !is_remark(line.text) && !line.text.to_lowercase().starts_with("sep=") {
            lines.push(Line::new(line.number, line.text));
            limits::ROWS.check(lines.len())?;
            limits::COLUMNS
                .check(lines[lines.len() - 1].scores.len())
                .map_err(|error| error.at_line(line.number))?;
        }
    }
    let header = top::take(&mut lines, &source.stem(), &mut sheet)?;
    let mut has_computed = extras::take_summaries(&mut lines, &mut sheet);
    let headings = headings::take(&mut lines, &mut sheet)?;
    has_computed |= !headings.is_empty();
    if header.is_none()
        && lines.iter().all(|line| line.scores.is_empty())
        && lines.iter().any(|line| !is_hard(line.lead()))
    {
        return Err(Error::new("it holds no scores")
            .hint(HOW)
            .hint("a roster needs a header row, such as Name,ID"));
    }
    if let (Some(header), []) = (
        header.as_ref().filter(|header| !header.scores.is_empty()),
        &lines[..],
    ) {
        return Err(Error::new("this line could be a header or a student")
            .at_line(header.number)
            .hint(HOW));
    }
    let has_decimal_commas = punctuation::settle(&mut lines)?;
    let titles = header
        .map(|header| top::titles_in(&header, &mut lines))
        .transpose()?
        .flatten();
    if titles.is_none() {
        extras::take_ids(&mut lines, &mut sheet);
    }
    let arrangement = arrangement::of(&lines)?;
    punctuation::check_minus_signs(&lines, &mut sheet)?;
    if matches!(arrangement, Arrangement::OneLine | Arrangement::LineEach) {
        headings::check(&lines, &mut sheet)?;
    }
    // A name that comes again below a heading may be another student's, or the heading an assignment's.
    let is_among_students = |heading: &&Line| {
        lines
            .last()
            .is_some_and(|last| heading.number < last.number)
    };
    if let Some(heading) = headings
        .iter()
        .find(is_among_students)
        .filter(|_| arrangement == Arrangement::LineEach)
    {
        return Err(
            Error::new("this heading divides lines that have the same names")
                .at_line(heading.number)
                .hint(HOW),
        );
    }
    if arrangement == Arrangement::OneLine && titles.is_none() {
        extras::warn_of_ids(&lines, &mut sheet);
    }
    has_computed |= arrangement == Arrangement::OneLine
        && extras::take_computed(&mut lines, titles.as_deref(), &mut sheet);
    let mark = if has_decimal_commas {
        Mark::Comma
    } else {
        Mark::Dot
    };
    let mut reader = Reader::new(sheet, arrangement, mark);
    if let Some(titles) = titles {
        reader.sheet.columns = titles
            .into_iter()
            .filter(|title| !words::is_computed(title))
            .map(SheetColumn::titled)
            .collect();
        plain::points_from_titles(reader.sheet.columns.iter_mut().collect());
    }
    let is_a_list = lines
        .iter()
        .filter_map(|line| Some(line.at(line.id.as_ref()?)))
        .zip(1..)
        .all(|(id, at)| id.trim_end_matches('.').parse() == Ok(at));
    let take = |line: Line| {
        Ok((
            reader
                .take(&line, is_a_list)
                .map_err(|error| error.at_line(line.number))?,
            line,
        ))
    };
    let lines = lines.into_iter().map(take).collect::<Result<_>>()?;
    let Reader {
        mut sheet, numbers, ..
    } = reader;
    let unscored = sheet
        .people
        .iter()
        .enumerate()
        .filter(|(at, _)| reader.counts[*at] == 0 && !sheet.entries.is_empty());
    let unscored: Vec<&String> = unscored.map(|(_, listed)| &listed.person.name).collect();
    sheet.notes.extend(
        (!unscored.is_empty()).then(|| format!("it has no scores for {}", some_of(&unscored))),
    );
    numbers.finish(&mut sheet);
    table::put_in_order(&mut sheet, None)?;
    let typed = Typed {
        arrangement,
        lines,
        has_decimal_commas,
        has_computed,
    };
    Ok((sheet, typed))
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
    fn new(sheet: Sheet, arrangement: Arrangement, mark: Mark) -> Self {
        let (people, titles, numbers) =
            (HashMap::default(), HashMap::default(), Numbers::with(mark));
        Self {
            sheet,
            arrangement,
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
        let title = (self.arrangement == Arrangement::Titled && !line.scores.is_empty())
            .then(|| parts.pop())
            .flatten();
        if !parts.is_empty() {
            self.last = self.person(line, &parts, is_a_list)?;
        }
        for span in &line.scores {
            let column = match title {
                Some(title) => *self.titles.entry(names::key(title)).or_insert_with(|| {
                    self.sheet
                        .columns
                        .push(SheetColumn::titled(names::tidy(title)));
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
            let score = self.seen[column].score(
                self.numbers.said(line.at(span))?,
                &mut self.sheet.columns[column],
            )?;
            self.sheet.entries.extend(
                Some(SheetEntry::new(self.last, column, line.number, score))
                    .filter(|entry| !entry.is_blank()),
            );
        }
        Ok(self.last)
    }

    fn person(&mut self, line: &Line, parts: &[&str], is_a_list: bool) -> Result<usize> {
        let named = match parts {
            [name] if name.split(' ').count() <= 7 => {
                Person::named(formula::unguard(&name.replace("\"\"", "\"")))
            }
            [_, _] if line.text[line.fields[0].end..].starts_with(", ") => {
                Person::named(&parts.join(","))
            }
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
        let at = *self
            .people
            .entry(names::key(person.surest_handle()))
            .or_insert(self.sheet.people.len());
        let may_repeat = matches!(
            self.arrangement,
            Arrangement::LineEach | Arrangement::Titled
        );
        match self.sheet.people.get(at) {
            Some(earlier)
                if may_repeat && names::key(&earlier.person.name) == names::key(&person.name) => {}
            Some(earlier) => {
                return Err(Error::new(format!("{} is also on line {}", person.surest_handle(), earlier.line))
                    .hint("put all of a student's scores together; two students who share a name need ids"));
            }
            None => {
                self.sheet.people.push(SheetPerson {
                    person,
                    line: line.number,
                    ..SheetPerson::default()
                });
                self.counts.push(0);
            }
        }
        Ok(at)
    }
}
