//! Bringing a plain table up to date. Only the cells that differ are touched, so other columns stay as they were.

use super::page::{NumberStyle, Page, Wanted, WantedRow, quoted};
use super::plan::Shape;
use super::table::Table;
use crate::base::decimal::{Decimal, Mark};
use crate::base::error::{Error, Result};
use crate::base::formula;
use crate::subjects::grades::model::Score;
use crate::subjects::grades::rules::exact::{self, Exact};
use crate::subjects::grades::sheet::Sheet;

type Formula = fn(&[Decimal]) -> Option<Exact>;

const FORMULAS: [Formula; 2] = [exact::mean, |scores| Some(exact::total(scores))];

struct Editor<'a> {
    table: &'a Table,
    page: &'a mut Page,
    numbers: NumberStyle,
    /// The spaces that follow each separator.
    padding: &'static str,
}

pub fn update(table: &Table, sheet: &Sheet, wanted: &Wanted, page: &mut Page) -> Result<()> {
    if table.has_summary {
        return Err(Error::new(
            "it has rows of averages or totals, which would go out of date",
        ));
    }
    let padding = if page
        .line(table.plan.header.line)
        .contains(&format!("{} ", table.separator.as_char()))
    {
        " "
    } else {
        ""
    };
    let mut editor = Editor {
        table,
        page,
        numbers: NumberStyle::default(),
        padding,
    };
    let rows = sheet
        .entries
        .iter()
        .take(2000)
        .map(|entry| editor.cells(entry.line as usize))
        .collect::<Result<Vec<_>>>()?;
    let scores = rows.iter().flat_map(|cells| {
        table
            .plan
            .items
            .iter()
            .filter_map(|item| cells.get(item.at))
    });
    editor.numbers = NumberStyle::of(scores.map(|cell| bare(cell)));
    if sheet.is_numbered {
        wanted.must_be_numbered()
    } else {
        wanted.must_have_every_column(sheet)
    }?;
    match table.plan.shape {
        Shape::Wide => editor.wide(sheet, wanted),
        Shape::Long { title, .. } => editor.long(sheet, wanted, title),
    }
}

fn bare(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

fn numbers(scores: impl Iterator<Item = Score>) -> Vec<Decimal> {
    scores.filter_map(Score::number).collect()
}

impl Editor<'_> {
    /// A line's cells as they are written, quotes and spaces included.
    fn cells(&self, line: usize) -> Result<Vec<String>> {
        let (mut cells, mut in_quotes) = (vec![String::new()], false);
        for c in self.page.line(line).chars() {
            in_quotes ^= c == '"';
            match cells.last_mut() {
                Some(cell) if in_quotes || c != self.table.separator.as_char() => cell.push(c),
                _ => cells.push(String::new()),
            }
        }
        if in_quotes {
            Err(Error::new(format!(
                "a cell on line {line} runs over several lines"
            )))
        } else {
            Ok(cells)
        }
    }

    fn put(&self, cells: &mut Vec<String>, at: usize, text: &str) {
        cells.resize(cells.len().max(at + 1), String::new());
        let all_are_quoted = self.page.line(self.table.plan.header.line).ends_with('"')
            && self.page.line(self.table.plan.header.line).starts_with('"');
        let needs_quotes = text.contains([self.table.separator.as_char(), '"']) || all_are_quoted;
        let text = if needs_quotes {
            quoted(text)
        } else {
            text.to_owned()
        };
        let end = if cells[at].ends_with(' ') && !cells[at].trim().is_empty() {
            " "
        } else {
            ""
        };
        cells[at] = if at == 0 || text.is_empty() {
            text
        } else {
            format!("{}{text}{end}", self.padding)
        };
    }

    fn joined(&self, cells: &[String]) -> String {
        cells.join(&self.table.separator.as_char().to_string())
    }

    fn edit(&mut self, line: usize, changes: &[(usize, String)]) -> Result<()> {
        let mut cells = self.cells(line)?;
        changes
            .iter()
            .for_each(|(at, text)| self.put(&mut cells, *at, text));
        self.page.set(line, &self.joined(&cells));
        Ok(())
    }

    fn add(&mut self, mut cells: Vec<String>, changes: &[(usize, String)]) {
        changes
            .iter()
            .for_each(|(at, text)| self.put(&mut cells, *at, text));
        self.page.push(self.joined(&cells));
    }

    fn identity(&self, row: &WantedRow, sheet: &Sheet) -> Result<Vec<String>> {
        let (identity, person) = (&self.table.plan.identity, &row.person);
        let model = sheet
            .people
            .last()
            .map(|listed| self.cells(listed.line))
            .transpose()?
            .unwrap_or_default();
        let is_turned = identity
            .name
            .and_then(|at| model.get(at))
            .is_some_and(|name| name.contains(','));
        let (name, (first, last)) = (
            if is_turned {
                person.sortable_name()
            } else {
                person.name.clone()
            },
            person.first_and_last(),
        );
        let details = [
            (identity.name, Some(&*name)),
            (identity.first, Some(first)),
            (identity.last, Some(last)),
            (identity.school_id, person.school_id.as_deref()),
            (identity.login, person.login.as_deref()),
            (identity.email, person.email.as_deref()),
            (identity.section, person.section.as_deref()),
        ];
        let mut cells = vec![String::new(); self.table.plan.header.width()];
        for (at, text) in details.into_iter().filter_map(|(at, text)| at.zip(text)) {
            self.put(&mut cells, at, &formula::guard(text));
        }
        Ok(cells)
    }

    /// How a computed column follows from the scores, if every row shows it to be their mean or their sum.
    fn formula(&self, sheet: &Sheet, at: usize) -> Result<(usize, Formula, NumberStyle)> {
        let cell = |line: usize| {
            Ok(self
                .cells(line)?
                .get(at)
                .map_or("", |cell| bare(cell))
                .to_owned())
        };
        let cells = sheet
            .people
            .iter()
            .map(|listed| cell(listed.line))
            .collect::<Result<Vec<String>>>()?;
        let fits = |formula: &Formula| {
            cells
                .iter()
                .enumerate()
                .filter(|(_, cell)| !cell.is_empty())
                .all(|(person, cell)| {
                    let (shown, value) = (
                        Decimal::parse(cell, Mark::Unknown),
                        formula(&numbers(sheet.row(person).iter().map(|it| it.score))),
                    );
                    shown.is_ok_and(|(shown, _)| {
                        value.is_some_and(|value| {
                            (0..=6).any(|places| exact::rounded(&value, places) == shown)
                        })
                    })
                })
        };
        let heading = self.table.plan.header.get(at);
        let is_a_sum = ["total", "sum"]
            .iter()
            .any(|word| heading.to_lowercase().contains(word));
        let formula = Some(FORMULAS[usize::from(is_a_sum)]).filter(fits);
        let formula = formula
            .ok_or_else(|| Error::new(format!("its column {heading} would go out of date")))?;
        Ok((
            at,
            formula,
            NumberStyle::of(cells.iter().map(|cell| &**cell)),
        ))
    }

    fn wide(&mut self, sheet: &Sheet, wanted: &Wanted) -> Result<()> {
        let plan = &self.table.plan;
        let formulas = plan
            .computed
            .iter()
            .map(|&at| self.formula(sheet, at))
            .collect::<Result<Vec<_>>>()?;
        let added = plan.header.width()..plan.header.width() + wanted.new_columns.len();
        let places: Vec<usize> = plan
            .items
            .iter()
            .map(|item| item.at)
            .chain(added.clone())
            .collect();
        for (at, new) in added.clone().zip(&wanted.new_columns) {
            let is_marked =
                plan.points_line.is_none() && sheet.columns.iter().any(|it| it.points.is_some());
            let title = if is_marked {
                format!("{} ({} pts)", new.title, new.points)
            } else {
                new.title.clone()
            };
            self.edit(plan.header.line, &[(at, formula::guard(&title).into())])?;
            plan.points_line.iter().try_for_each(|&line| {
                self.edit(
                    line,
                    &[(at, self.numbers.text(Score::Graded(new.points), ""))],
                )
            })?;
        }
        let style = self.numbers;
        let changes = |row: &WantedRow, old: &dyn Fn(usize) -> Score| {
            let differs = |&(column, score): &(usize, &Score)| {
                *score != old(column) || added.contains(&places[column])
            };
            let mut changes: Vec<_> = row
                .scores
                .iter()
                .enumerate()
                .filter(differs)
                .map(|(column, &score)| (places[column], style.text(score, "")))
                .collect();
            for (at, formula, style) in formulas.iter().filter(|_| {
                row.scores
                    .iter()
                    .enumerate()
                    .any(|(column, score)| *score != old(column))
            }) {
                let value = formula(&numbers(row.scores.iter().copied()));
                changes.push((
                    *at,
                    style.text(
                        value.map_or(Score::Ungraded, |it| Score::Graded(exact::rounded(&it, 2))),
                        "",
                    ),
                ));
            }
            changes
        };
        let newcomers = wanted
            .newcomers
            .iter()
            .map(|row| self.identity(row, sheet))
            .collect::<Result<Vec<_>>>()?;
        for (person, (listed, row)) in sheet.people.iter().zip(&wanted.listed).enumerate() {
            match row {
                Some(row) => self.edit(
                    listed.line,
                    &changes(row, &|column| sheet.score(person, column)),
                )?,
                None => self.page.remove(listed.line),
            }
        }
        newcomers
            .into_iter()
            .zip(&wanted.newcomers)
            .for_each(|(cells, row)| self.add(cells, &changes(row, &|_| Score::Ungraded)));
        Ok(())
    }

    fn long(&mut self, sheet: &Sheet, wanted: &Wanted, title_at: Option<usize>) -> Result<()> {
        let (plan, style) = (&self.table.plan, self.numbers);
        let item = &plan.items[0];
        let score_cells = |score: Score| {
            let status = item.status_at.map(|at| (at, score.status().to_owned()));
            let shown = if status.is_some() && score.number().is_none() {
                Score::Ungraded
            } else {
                score
            };
            [(item.at, style.text(shown, ""))]
                .into_iter()
                .chain(status)
                .collect::<Vec<_>>()
        };
        let old = sheet.columns.iter().map(|it| (&it.title, it.points));
        let columns: Vec<_> = old
            .chain(
                wanted
                    .new_columns
                    .iter()
                    .map(|it| (&it.title, Some(it.points))),
            )
            .collect();
        let new_row = |column: usize, score: Score| {
            let (title, points) = columns[column];
            let points = item
                .points_at
                .zip(points)
                .map(|(at, points)| (at, style.text(Score::Graded(points), "")));
            score_cells(score)
                .into_iter()
                .chain(title_at.map(|at| (at, formula::guard(title).into())))
                .chain(points)
                .collect::<Vec<_>>()
        };
        let listed = wanted
            .listed
            .iter()
            .enumerate()
            .map(|(person, row)| (Some(person), row.as_ref()));
        for (person, row) in listed.chain(wanted.newcomers.iter().map(|row| (None, Some(row)))) {
            let entries = person.map_or(&[][..], |person| sheet.row(person));
            let Some(row) = row else {
                entries
                    .iter()
                    .for_each(|entry| self.page.remove(entry.line as usize));
                continue;
            };
            let mut identity = self.identity(row, sheet)?;
            if let Some(own) = person
                .map(|person| self.cells(sheet.people[person].line))
                .transpose()?
            {
                plan.identity
                    .places()
                    .for_each(|at| identity[at] = own.get(at).cloned().unwrap_or_default());
            }
            for (column, &score) in row.scores.iter().enumerate() {
                match entries.iter().find(|entry| entry.column as usize == column) {
                    Some(entry) if entry.score == score => {}
                    Some(entry)
                        if score == Score::Ungraded
                            && entry.comment.is_none()
                            && column >= row.up_to_last_score(0).len().max(1) =>
                    {
                        self.page.remove(entry.line as usize);
                    }
                    Some(entry) => self.edit(entry.line as usize, &score_cells(score))?,
                    None if score == Score::Ungraded => {}
                    None => self.add(identity.clone(), &new_row(column, score)),
                }
            }
        }
        Ok(())
    }
}
