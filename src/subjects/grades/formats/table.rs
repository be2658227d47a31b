//! Reading the rows of a table, wide or long, by a format's plan.

use foldhash::{HashMap, HashSet};

use super::cells::{self, Numbers, Said, Seen};
use super::plan::{Item, Plan, Shape};
use super::sheet::{Sheet, SheetColumn, SheetEntry, SheetPerson, System};
use super::{blackboard, vocabulary as words};
use crate::base::dates::{self, DayOrder};
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::{Error, Result};
use crate::base::{limits, names};
use crate::files::{Row, Separator, Source};
use crate::subjects::grades::model::{Due, HUNDRED, Score, filled, free_title};
use crate::subjects::grades::rules::exact;
use crate::subjects::grades::wording::some_of;

/// A table as it was read, for writing it back.
#[derive(Debug, Clone)]
pub struct Table {
    pub plan: Plan,
    pub separator: Separator,
    /// Whether it has rows of class statistics.
    pub has_summary: bool,
}

/// What has been found in one of the sheet's columns.
#[derive(Default, Clone)]
struct Findings {
    seen: Seen,
    /// The first cell that is no score. It is a fault unless the whole column proves to be text.
    text: Option<Error>,
    /// The highest score that came with a percent, and that percent.
    best_pair: Option<(Decimal, Decimal)>,
}

struct Reader<'a> {
    plan: &'a Plan,
    sheet: Sheet,
    numbers: Numbers<'a>,
    findings: Vec<Findings>,
    /// People by their cells as written, which spares tidying them on every row of a long file, and by their key.
    written: HashMap<String, usize>,
    keyed: HashMap<String, usize>,
    titles: HashMap<String, usize>,
    /// How many rows each person has had.
    rows: Vec<usize>,
    summaries: Vec<String>,
    /// Rows such as `Period 2`.
    headings: Vec<String>,
    course: Option<String>,
    buffer: String,
}

pub fn read(source: &Source, separator: Separator, mut plan: Plan) -> Result<(Sheet, Table)> {
    let (mut taken, mut copies) = (HashSet::default(), HashMap::<String, usize>::default());
    for item in plan
        .items
        .iter_mut()
        .filter(|item| !item.column.title.is_empty())
    {
        let title = names::tidy(&item.column.title);
        let copy = *copies
            .entry(names::key(&title))
            .and_modify(|copy| *copy += 1)
            .or_insert(1);
        item.column.title = free_title(
            &if copy == 1 {
                title
            } else {
                format!("{title} ({copy})")
            },
            |key| taken.contains(key),
        );
        taken.insert(names::key(&item.column.title));
    }
    let columns = if plan.shape == Shape::Wide {
        plan.items.iter().map(|it| it.column.clone()).collect()
    } else {
        Vec::new()
    };
    let mut reader = Reader {
        plan: &plan,
        findings: vec![Findings::default(); columns.len()],
        sheet: Sheet {
            system: plan.system,
            columns,
            categories: plan.categories.clone(),
            ..Sheet::default()
        },
        numbers: Numbers::new(|| decimal_mark(source, separator)),
        written: HashMap::default(),
        keyed: HashMap::default(),
        titles: HashMap::default(),
        rows: Vec::new(),
        summaries: Vec::new(),
        headings: Vec::new(),
        course: None,
        buffer: String::new(),
    };
    let mut rows = source.rows(separator)?;
    while let Some(row) = rows.next_row()? {
        if row.line > plan.header.line && !plan.described_on.contains(&row.line) {
            reader.take(row).map_err(|error| error.at_line(row.line))?;
        }
    }
    let has_summary = !reader.summaries.is_empty();
    let (sheet, kept) = reader.finish()?;
    if plan.shape == Shape::Wide {
        plan.items = kept.into_iter().map(|at| plan.items[at].clone()).collect();
    }
    let table = Table {
        plan,
        separator,
        has_summary,
    };
    Ok((sheet, table))
}

/// The words that a system has for a score, beyond those that every file may use.
fn own_words(system: System, text: &str) -> Option<Said> {
    match (system, &*text.to_lowercase()) {
        (System::Canvas, "n/a") => Some(Said::Score(Score::Excused)),
        (System::Canvas, "incomplete") => Some(Said::Percent(Default::default())),
        (System::Canvas | System::Blackboard, "complete") => Some(Said::Percent(HUNDRED)),
        (System::Blackboard, word) if blackboard::is_waiting(word) => {
            Some(Said::Score(Score::Ungraded))
        }
        _ => None,
    }
}

fn decimal_mark(source: &Source, separator: Separator) -> Mark {
    let mut mark = Mark::Unknown;
    if let Ok(mut rows) = source.rows(separator) {
        while let Ok(Some(row)) = rows.next_row() {
            mark = row.cells().fold(mark, Mark::seeing);
        }
    }
    if source.is_workbook() && mark == Mark::Unknown {
        Mark::Dot
    } else {
        mark
    }
}

impl Reader<'_> {
    fn take(&mut self, row: &Row) -> Result<()> {
        let plan = self.plan;
        if row.filled_width() > plan.header.width() {
            let cause = format!(
                "it has {} cells, and the header only {}",
                row.filled_width(),
                plan.header.width()
            );
            return Err(Error::new(cause)
                .hint("put quotes round a name or a number that holds the separator"));
        }
        let Some(person) = self.person(row)? else {
            return Ok(());
        };
        self.rows[person] += 1;
        match plan.shape {
            Shape::Wide => (plan.items.iter().enumerate())
                .try_for_each(|(column, item)| self.entry(row, item, person, column)),
            Shape::Long {
                title,
                category,
                due,
                course,
            } => {
                if let Some(course) = course
                    .map(|at| row.get(at))
                    .filter(|it| *it != self.course.get_or_insert_with(|| (*it).into()))
                {
                    return Err(Error::new(format!("it holds a second course, {course}"))
                        .hint("import a file for each course"));
                }
                let column = match title {
                    Some(at) => self.titled(row, at, category, due)?,
                    None => {
                        limits::COLUMNS.check(self.rows[person])?;
                        self.sheet.number_columns(self.rows[person]);
                        self.rows[person] - 1
                    }
                };
                self.findings
                    .resize(self.sheet.columns.len(), Findings::default());
                self.entry(row, &plan.items[0], person, column)
            }
        }
    }

    /// None for a row that is no student's.
    fn person(&mut self, row: &Row) -> Result<Option<usize>> {
        let (plan, identity) = (self.plan, &self.plan.identity);
        self.buffer.clear();
        identity
            .keys()
            .for_each(|at| self.buffer.extend([row.get(at), "\0"]));
        if let Some(&known) = self.written.get(&self.buffer) {
            return Ok(Some(known));
        }
        let (person, canvas_id) = (
            identity.person(row, plan.system),
            identity.canvas_id.and_then(|at| filled(row.get(at))),
        );
        if self.is_no_student(row, &person.name)? {
            return Ok(None);
        }
        let key = match (&canvas_id, person.handles().next()) {
            (Some(id), _) => format!("canvas {id}"),
            (None, surest) => surest
                .map(|(handle, text)| format!("{} {}", handle.word(), names::key(text)))
                .unwrap_or_default(),
        };
        let at = *self.keyed.entry(key).or_insert(self.sheet.people.len());
        self.written.insert(self.buffer.clone(), at);
        if let Some(earlier) = self.sheet.people.get(at) {
            if names::key(&earlier.person.name) != names::key(&person.name) {
                let (other, line) = (&earlier.person.name, earlier.line);
                return Err(Error::new(format!(
                    "{} has the same id as {other} on line {line}",
                    person.label()
                )));
            }
            return Ok(Some(at));
        }
        if identity
            .inactive
            .is_some_and(|(at, word)| row.get(at).eq_ignore_ascii_case(word))
        {
            let name = &person.name;
            self.sheet.warnings.push(format!(
                "{name} is suspended or unavailable there, but is enrolled here until `student withdraw`"
            ));
        }
        let echo = identity
            .echoed
            .iter()
            .map(|&at| (plan.header.get(at).to_owned(), row.get(at).to_owned()))
            .collect();
        self.sheet.people.push(SheetPerson {
            person,
            canvas_id,
            line: row.line,
            echo,
        });
        self.rows.push(0);
        Ok(Some(at))
    }

    fn is_no_student(&mut self, row: &Row, name: &str) -> Result<bool> {
        let plan = self.plan;
        // In our own sheet a student may be called anything, so only the numbers can show a row to be a total.
        if plan.is_ours
            && !name.is_empty()
            && !(words::is_summary_label(name) && self.sums_up(row, name))
        {
            return Ok(false);
        }
        let label = plan
            .identity
            .label(row)
            .or_else(|| name.is_empty().then(|| row.first_filled()))
            .unwrap_or_default();
        let follows_a_summary = !self.summaries.is_empty()
            && ["max", "min", "maximum", "count"].contains(&&*words::plain(label));
        let is_remark =
            label.starts_with('#') && plan.system != System::Brightspace && row.filled_width() == 1;
        let is_rule = !row.cells().any(|cell| cell.contains(char::is_alphanumeric));
        let cells = || row.cells().filter(|cell| !cell.is_empty());
        let is_heading = match cells().count() {
            1 => cells().any(|only| {
                words::LABEL.is_in(only) && only.contains(' ') && only.contains(char::is_numeric)
            }),
            2 => words::LABEL.has(name),
            _ => false,
        };
        if words::is_summary_label(label) || follows_a_summary {
            self.summaries.push(label.to_owned());
        } else if is_heading && !is_remark {
            self.headings.push(format!(
                "\"{:.40}\" on line {}",
                cells().collect::<Vec<_>>().join(" "),
                row.line
            ));
        } else if words::POINTS.has(label) {
            return Err(Error::new("the row of points possible is too far down")
                .hint("move it up under the header"));
        } else if plan.system == System::Canvas
            && super::canvas::is_test_student(row, &plan.identity)
        {
            self.sheet
                .notes
                .push("passed over Canvas's test student".into());
        } else if name.is_empty() && !is_rule {
            if plan
                .items
                .iter()
                .any(|item| !cells::is_blank_word(row.get(item.at)))
            {
                return Err(Error::new("this row has scores but no student"));
            }
        } else {
            return Ok(is_remark || is_rule || row.cells().eq(plan.header.cells()));
        }
        Ok(true)
    }

    /// Whether every number in a row is the sum or the mean of those above it. If not, it warns.
    fn sums_up(&mut self, row: &Row, name: &str) -> bool {
        let mut above = vec![Vec::new(); self.plan.items.len()];
        self.sheet
            .entries
            .iter()
            .for_each(|entry| above[entry.column as usize].extend(entry.score.number()));
        let fits = |(item, above): (&Item, &Vec<Decimal>)| {
            let (number, _) = Decimal::parse(row.get(item.at), Mark::of(row.cells())).ok()?;
            let (sum, is_mean) = (
                exact::total(above),
                exact::is_rounded_mean(above, number, 0),
            );
            // A spreadsheet's automatic sum takes in the points possible too.
            let points = exact::of(item.column.points.unwrap_or_default());
            Some(is_mean || [&sum + points, sum].contains(&exact::of(number)))
        };
        let verdicts: Vec<bool> = self
            .plan
            .items
            .iter()
            .zip(&above)
            .filter_map(fits)
            .collect();
        let is_so =
            self.sheet.people.len() > 1 && !verdicts.is_empty() && !verdicts.contains(&false);
        self.sheet.warnings.extend(
            (!is_so).then(|| format!("took \"{name}\" on line {} for a student", row.line)),
        );
        is_so
    }

    fn titled(
        &mut self,
        row: &Row,
        at: usize,
        category: Option<usize>,
        due: Option<usize>,
    ) -> Result<usize> {
        if let Some(&known) = self.titles.get(row.get(at)) {
            return Ok(known);
        }
        let title =
            filled(row.get(at)).ok_or_else(|| Error::new("this row names no assignment"))?;
        let column = *self
            .titles
            .entry(names::key(&title))
            .or_insert(self.sheet.columns.len());
        self.titles.insert(row.get(at).to_owned(), column);
        if column == self.sheet.columns.len() {
            limits::COLUMNS.check(column + 1)?;
            let due = due
                .map(|at| row.get(at))
                .filter(|text| !text.is_empty())
                .map(|text| dates::moment(text, DayOrder::Unknown));
            if let Some(Err(error)) = &due {
                self.sheet
                    .warnings
                    .push(format!("{title} was given no due date: {error}"));
            }
            let (category, due) = (
                category.and_then(|at| filled(row.get(at))),
                due.and_then(Result::ok).map(Due),
            );
            self.sheet.columns.push(SheetColumn {
                category,
                due,
                ..SheetColumn::titled(title)
            });
        }
        Ok(column)
    }

    fn entry(&mut self, row: &Row, item: &Item, person: usize, at: usize) -> Result<()> {
        if item.is_lettered {
            return Ok(());
        }
        let (column, findings, system) = (
            &mut self.sheet.columns[at],
            &mut self.findings[at],
            self.plan.system,
        );
        let cell = |at: Option<usize>| at.map(|at| row.get(at)).filter(|text| !text.is_empty());
        if let Some(points) = cell(item.points_at) {
            cells::set_points(column, self.numbers.points(points)?)?;
        }
        let text = row.get(item.at);
        let own = if text.starts_with(|c: char| c.is_ascii_digit()) {
            None
        } else {
            own_words(system, text)
        };
        let said = match own.map_or_else(|| self.numbers.said(text), Ok) {
            Ok(Said::Score(Score::Graded(percent))) if item.shows_percents => {
                Said::Percent(percent)
            }
            Ok(said) => said,
            Err(error) => {
                let error = error.hint("a score is a number, a blank, EX or missing");
                let error = match column.title.as_str() {
                    "" => error,
                    title if self.plan.shape == Shape::Wide => error.within(title).hint(format!(
                        "`--skip-column {}` passes over the column",
                        names::quoted(title)
                    )),
                    title => error.within(title),
                };
                if self.plan.shape != Shape::Wide
                    || cells::looks_mistyped(text)
                    || cells::is_number(text)
                {
                    return Err(error);
                }
                findings.text.get_or_insert(error.at_line(row.line));
                return Ok(());
            }
        };
        let mut entry = SheetEntry::new(person, at, row.line, findings.seen.score(said, column)?);

        match cell(item.status_at).and_then(Score::of_word) {
            // Gradescope shows a part-marked total beside "Ungraded".
            Some(state) if state != Score::Missing || entry.score == Score::Ungraded => {
                entry.score = state
            }
            _ => {}
        }
        entry.only_fills = match system {
            System::Canvas => text.eq_ignore_ascii_case("n/a"),
            System::Gradescope => entry.score == Score::Missing,
            _ => false,
        };
        if let Some(late) = cell(item.late_at) {
            entry.late_seconds = Some(lateness(late).map_err(|error| error.within(&column.title))?);
        }
        if let (Some(Ok(Said::Percent(percent))), Some(score)) = (
            cell(item.percent_at).map(|it| self.numbers.said(it)),
            entry.score.number(),
        ) {
            findings.best_pair = findings
                .best_pair
                .max(super::moodle::telling_pair(score, percent));
        }
        entry.comment = cell(item.comment_at).map(Into::into);
        if !entry.is_blank() {
            self.sheet.entries.push(entry);
        }
        Ok(())
    }

    /// The sheet, and which of its first columns it still has.
    fn finish(self) -> Result<(Sheet, Vec<usize>)> {
        let Self {
            plan,
            mut sheet,
            numbers,
            findings,
            summaries,
            headings,
            rows,
            ..
        } = self;
        sheet
            .notes
            .extend((!headings.is_empty()).then(|| format!("passed over {}", some_of(&headings))));
        numbers.finish(&mut sheet);
        let (mut kept, mut textual) = (Vec::new(), Vec::new());
        for (at, (column, found)) in sheet.columns.iter_mut().zip(findings).enumerate() {
            column.estimate = found
                .best_pair
                .map(|(score, percent)| super::moodle::estimate_points(score, percent));
            match found.text {
                Some(fault) if found.seen.any() => return Err(fault),
                None if column.title.is_empty() && found.seen.any() => {
                    let cause =
                        format!("column {} has scores but no heading", plan.items[at].at + 1);
                    return Err(Error::new(cause).at_line(plan.header.line));
                }
                _ if column.title.is_empty() => {}
                Some(_) => textual.push(column.title.clone()),
                None if plan.items.get(at).is_some_and(|it| it.is_lettered) => {
                    textual.push(column.title.clone())
                }
                None => kept.push(at),
            }
        }
        keep_columns(&mut sheet, &kept);
        let twice = rows
            .iter()
            .position(|&count| count > 1)
            .filter(|_| plan.shape == Shape::Wide);
        put_in_order(&mut sheet, twice.map(|_| &rows[..]))?;
        let headings = |places: &[usize]| {
            places
                .iter()
                .map(|&at| plan.header.get(at))
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
        };
        let (computed, others) = (headings(&plan.computed), headings(&plan.passed_over));
        let like_work = others
            .iter()
            .find(|it| plan.shape == Shape::Wide && words::is_work(it))
            .map(|it| names::quoted(it));
        let listed = [
            ("computed columns", computed),
            ("columns that are not scores", others),
            ("summary rows", summaries.iter().map(|it| &**it).collect()),
        ];
        for (what, all) in listed.into_iter().filter(|(_, all)| !all.is_empty()) {
            sheet
                .notes
                .push(format!("passed over {what}: {}", all.join(", ")));
        }
        sheet.notes.extend(
            like_work.map(|title| format!("`--keep-column {title}` would read that one as scores")),
        );
        if !textual.is_empty() {
            sheet.warnings.push(format!(
                "passed over columns that hold words or letters, not numbers: {}",
                some_of(&textual)
            ));
        }
        sheet.notes.extend(plan.notes.iter().cloned());
        sheet.warnings.extend(plan.warnings.iter().cloned());
        Ok((sheet, kept))
    }
}

/// Whole seconds, or a length of time.
fn lateness(text: &str) -> Result<u32> {
    if text == "00:00:00" || cells::is_blank_word(text) {
        return Ok(0);
    }
    text.parse().or_else(|_| {
        dates::duration(text).map(|seconds| u32::try_from(seconds).unwrap_or(u32::MAX))
    })
}

fn keep_columns(sheet: &mut Sheet, kept: &[usize]) {
    if kept.len() < sheet.columns.len() {
        sheet.columns = kept
            .iter()
            .map(|&at| std::mem::take(&mut sheet.columns[at]))
            .collect();
        sheet.entries.retain_mut(|entry| {
            kept.binary_search(&(entry.column as usize))
                .map(|at| entry.column = at as u32)
                .is_ok()
        });
    }
}

/// Sorts the entries. A repeat is allowed only if it says the same: given `rows`, all along a student's row.
pub fn put_in_order(sheet: &mut Sheet, rows: Option<&[usize]>) -> Result<()> {
    let place = |entry: &SheetEntry| (entry.person, entry.column);
    sheet
        .entries
        .sort_unstable_by_key(|entry| (entry.person, entry.column, entry.line));
    for same in sheet.entries.chunk_by(|a, b| place(a) == place(b)) {
        let first = &same[0];
        let differing = same
            .iter()
            .find(|other| (other.score, other.late_seconds) != (first.score, first.late_seconds));
        let (listed, title) = (
            &sheet.people[first.person as usize],
            &sheet.columns[first.column as usize].title,
        );
        let fault = match differing {
            Some(other) => {
                let cause = format!(
                    "{} has {} for {title} here, and {} on line {}",
                    listed.person.label(),
                    other.score,
                    first.score,
                    first.line
                );
                Error::new(cause).at_line(other.line as usize)
            }
            None if rows.is_some_and(|rows| rows[first.person as usize] != same.len()) => {
                Error::new(format!(
                    "{} has more than one row, and they differ on {title}",
                    listed.person.label()
                ))
                .at_line(first.line as usize)
            }
            None => continue,
        };
        return Err(
            fault.hint("keep one of them; two students who share a name need a column of ids")
        );
    }
    sheet.entries.dedup_by_key(|entry| place(entry));
    Ok(())
}
