//! Drawing the grid. The names, the headings and the averages stay put while the scores scroll.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span as TextSpan, Text};
use ratatui::widgets::{Cell, Row, Table};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::grid::ClassGrid;
use super::keys::{Controls, KEYS, Mode};
use super::signs::{LEGEND, period_for, signed_score};
use crate::base::decimal::Decimal;
use crate::report::harmless;
use crate::subjects::grades::model::TermId;
use crate::subjects::grades::rules::{Basis, Grading, exact};

const FEWEST_COLUMNS: u16 = 40;
const FEWEST_LINES: u16 = 8;
const HEADING_LINES: u16 = 2;

const NAME_WIDTHS: Range<usize> = 7..18;
/// A column widens to fit its scores, so that none is ever cut short.
const SCORE_WIDTHS: Range<usize> = 6..10;
const AVERAGE_WIDTHS: Range<usize> = 6..8;
const GRADE_WIDTH: usize = 10;

/// The first row and column that are on the screen.
#[derive(Default)]
pub(super) struct GridView {
    top: usize,
    left: usize,
}

/// A heading in two lines, and a cell for each row on the screen.
#[derive(Default)]
struct DrawnColumn {
    heading: [String; 2],
    cells: Vec<String>,
    width: usize,
    style: Style,
}

impl GridView {
    /// Returns how many students there is room for.
    pub fn draw(
        &mut self,
        frame: &mut Frame<'_>,
        grid: &ClassGrid<'_>,
        controls: &Controls,
    ) -> usize {
        let area = frame.area();
        if area.width < FEWEST_COLUMNS || area.height < FEWEST_LINES {
            frame.render_widget("Too small. Ctrl-Q leaves.", area);
            return 1;
        }
        let line = Constraint::Length(1);
        let [title, body, status, message, keys] =
            Layout::vertical([line, Constraint::Fill(1), line, line, line]).areas(area);
        let room = usize::from(body.height - HEADING_LINES);

        frame.render_widget(title_line(grid), title);
        self.draw_table(frame, body, grid, room);
        draw_status(frame, status, grid, controls);
        frame.render_widget(message_line(grid, controls), message);
        frame.render_widget(KEYS.dim(), keys);
        room
    }

    fn draw_table(&mut self, frame: &mut Frame<'_>, area: Rect, grid: &ClassGrid<'_>, room: usize) {
        let lowest_top = grid.rows.len().saturating_sub(room);
        self.top = self
            .top
            .min(lowest_top)
            .clamp(grid.row.saturating_sub(room - 1), grid.row);
        let rows = self.top..grid.rows.len().min(self.top + room);
        let gradings: Vec<Grading<'_>> = rows
            .clone()
            .map(|row| grid.book.grading(grid.record(row)))
            .collect();

        let mut columns = vec![name_column(grid, rows)];
        let pinned = average_columns(grid, &gradings, area.width.into());
        let taken: usize = columns
            .iter()
            .chain(&pinned)
            .map(|column| column.width + 1)
            .sum();
        let free = usize::from(area.width).saturating_sub(taken);
        columns.extend(self.score_columns(grid, &gradings, free));
        let cursor = (grid.row - self.top, grid.column - self.left + 1);
        let gap = columns.len();
        columns.push(DrawnColumn::default());
        columns.extend(pinned);

        let mut widths: Vec<Constraint> = columns
            .iter()
            .map(|one| Constraint::Length(one.width as u16))
            .collect();
        // What is left over goes before the averages, which so keep to the right edge.
        widths[gap] = Constraint::Fill(1);
        let lines = (0..gradings.len()).map(|line| table_row(&columns, line, cursor));
        frame.render_widget(
            Table::new(lines, widths).header(heading_row(&columns, cursor.1)),
            area,
        );
    }

    /// As many as fit, the cursor's among them.
    fn score_columns(
        &mut self,
        grid: &ClassGrid<'_>,
        gradings: &[Grading<'_>],
        free: usize,
    ) -> Vec<DrawnColumn> {
        let most = (free / (SCORE_WIDTHS.start + 1)).max(1);
        self.left = self
            .left
            .clamp(grid.column.saturating_sub(most - 1), grid.column);
        let last = grid
            .columns
            .len()
            .min(self.left + most)
            .max(grid.column + 1);
        let mut columns: Vec<DrawnColumn> = (self.left..last)
            .map(|column| score_column(grid, gradings, column))
            .collect();

        while columns.len() > 1
            && columns.iter().map(|column| column.width + 1).sum::<usize>() > free
        {
            if self.left + columns.len() - 1 > grid.column {
                columns.pop();
            } else {
                columns.remove(0);
                self.left += 1;
            }
        }
        columns
    }
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts
        .into_iter()
        .map(|text| text.width())
        .max()
        .unwrap_or(0)
}

fn name_column(grid: &ClassGrid<'_>, rows: Range<usize>) -> DrawnColumn {
    let all_names = grid
        .book
        .records
        .iter()
        .map(|record| &record.student.person.name);
    let width = if grid.hides_names {
        grid.name(grid.rows.len() - 1).len()
    } else {
        widest(all_names)
    };
    DrawnColumn {
        heading: Default::default(),
        cells: rows.map(|row| grid.name(row)).collect(),
        width: width.clamp(NAME_WIDTHS.start, NAME_WIDTHS.end),
        style: Style::new(),
    }
}

fn score_column(grid: &ClassGrid<'_>, gradings: &[Grading<'_>], column: usize) -> DrawnColumn {
    let index = grid.columns[column];
    let assignment = grid.assignment(column);
    let calendar = &grid.book.policy.calendar;
    let period = calendar.period_name(assignment).unwrap_or_default();
    let heading = [
        assignment.title.clone(),
        format!("{period} /{}", assignment.points),
    ];

    let cells: Vec<String> = gradings
        .iter()
        .map(|one| signed_score(one, grid.book.span, index))
        .collect();
    DrawnColumn {
        width: widest(&heading)
            .clamp(SCORE_WIDTHS.start, SCORE_WIDTHS.end)
            .max(widest(&cells)),
        heading,
        cells,
        style: if calendar.is_closed(assignment) {
            Style::new().dim()
        } else {
            Style::new()
        },
    }
}

fn cursor_period(grid: &ClassGrid<'_>) -> Option<TermId> {
    period_for(&grid.book.policy, grid.book.span, grid.columns[grid.column])
}

fn percent_text(percent: Option<Decimal>) -> String {
    percent
        .map(|percent| format!("{percent:.2}"))
        .unwrap_or_default()
}

/// The categories of the cursor's period, in about a quarter of the width, and then the grade.
fn average_columns(
    grid: &ClassGrid<'_>,
    gradings: &[Grading<'_>],
    width: usize,
) -> Vec<DrawnColumn> {
    let policy = &grid.book.policy;
    let span = grid.book.span;
    let period = cursor_period(grid);
    let percents: Vec<_> = gradings
        .iter()
        .map(|one| one.category_percents(period))
        .collect();

    // Where not all fit, the cursor's own category is among those that do.
    let room = width / 4 / AVERAGE_WIDTHS.start;
    let own_id = grid.assignment(grid.column).category;
    let own = policy
        .categories()
        .position(|category| Some(category.id) == own_id);
    let first = own.map_or(0, |own| (own + 1).saturating_sub(room));

    let mut columns = Vec::new();
    for (position, category) in policy.categories().enumerate().skip(first).take(room) {
        let period_name = period.map_or("", |id| policy.calendar.name(id));
        columns.push(DrawnColumn {
            heading: [category.name.clone(), format!("{period_name} %")],
            cells: percents
                .iter()
                .map(|row| percent_text(row[position]))
                .collect(),
            width: category
                .name
                .width()
                .clamp(AVERAGE_WIDTHS.start, AVERAGE_WIDTHS.end),
            style: Style::new().italic(),
        });
    }
    let grades = gradings.iter().map(|grading| {
        let grade = grading.grade(span, Basis::Current);
        format!(
            "{} {:<2}",
            percent_text(grade.percent),
            grade.letter.unwrap_or_default()
        )
    });
    let term = policy.term_for(span).map(|term| term.name.clone());
    columns.push(DrawnColumn {
        heading: ["Grade".into(), term.unwrap_or_default()],
        cells: grades.collect(),
        width: GRADE_WIDTH,
        style: Style::new().bold(),
    });
    columns
}

fn cell_line(text: &str, width: usize, position: usize) -> Line<'static> {
    let line = Line::from(shortened(one_line(text), width));
    if position == 0 {
        return line;
    }
    line.right_aligned()
}

/// Too long a text loses its middle, since titles and names that start alike differ at their ends.
fn shortened(text: String, width: usize) -> String {
    if text.width() <= width {
        return text;
    }
    let start: String = fitting(text.chars(), width / 2).collect();
    let end: Vec<char> =
        fitting(text.chars().rev(), width.saturating_sub(start.width() + 1)).collect();
    format!("{start}…{}", end.iter().rev().collect::<String>())
}

fn fitting(letters: impl Iterator<Item = char>, room: usize) -> impl Iterator<Item = char> {
    let mut taken = 0;
    letters.take_while(move |letter| {
        taken += letter.width().unwrap_or(0);
        taken <= room
    })
}

fn heading_row(columns: &[DrawnColumn], cursor_column: usize) -> Row<'static> {
    let cells = columns.iter().enumerate().map(|(position, column)| {
        let [first, second] = &column.heading;
        let first = cell_line(first, column.width, position).bold();
        let second = cell_line(second.trim(), column.width, position).dim();
        let cell = Cell::from(Text::from(vec![first, second]));
        if position == cursor_column {
            cell.underlined()
        } else {
            cell
        }
    });
    Row::new(cells).height(HEADING_LINES)
}

fn table_row(columns: &[DrawnColumn], line: usize, cursor: (usize, usize)) -> Row<'static> {
    let cells = columns.iter().enumerate().map(|(position, column)| {
        let cell = Cell::from(cell_line(
            column.cells.get(line).map_or("", String::as_str),
            column.width,
            position,
        ))
        .style(column.style);
        match position {
            _ if (line, position) == cursor => cell.reversed(),
            0 if line == cursor.0 => cell.bold().underlined(),
            _ => cell,
        }
    });
    Row::new(cells)
}

fn one_line(text: &str) -> String {
    harmless(text).replace(['\n', '\t'], " ")
}

fn title_line(grid: &ClassGrid<'_>) -> Line<'static> {
    let index = grid.columns[grid.column];
    let records = grid.book.records.iter();
    let numbers: Vec<Decimal> = records
        .filter_map(|record| record.work[index].score.number())
        .collect();
    let mut about = format!(
        "  {} ({} of {}): {} of {} graded",
        grid.labels[index],
        grid.column + 1,
        grid.columns.len(),
        numbers.len(),
        grid.rows.len()
    );
    if let Some(mean) = exact::mean(&numbers) {
        about += &format!(", mean {}", exact::rounded(&mean, 1));
    }
    Line::from(vec![
        one_line(&grid.book.title()).bold(),
        TextSpan::from(one_line(&about)),
    ])
}

/// The whole of the cell under the cursor, or what is being typed.
fn draw_status(frame: &mut Frame<'_>, area: Rect, grid: &ClassGrid<'_>, controls: &Controls) {
    let index = grid.columns[grid.column];
    let record = grid.record(grid.row);
    let place = format!("{}, {}", grid.name(grid.row), grid.labels[index]);
    let (prompt, typed) = match &controls.mode {
        Mode::Scoring(typed) => (format!("{place}: "), typed.as_str()),
        Mode::Commenting(typed) => (format!("Comment on {place}: "), typed.as_str()),
        Mode::Finding(typed) => (
            "Find a student or an assignment: ".to_owned(),
            typed.as_str(),
        ),
        Mode::Sorting => (
            "Sort by (n)ame, this (c)olumn, (g)rade or (r)oster: ".to_owned(),
            "",
        ),
        Mode::Moving | Mode::Leaving => {
            let mut text = format!("{place}: {}", record.work[index]);
            if let Some(comment) = record.comment(index).filter(|_| !grid.hides_names) {
                text += &format!(" “{comment}”");
            }
            return frame.render_widget(one_line(&text), area);
        }
    };

    let line = Line::from(vec![
        one_line(&prompt).bold(),
        one_line(typed).into(),
        " ".into(),
    ]);
    let width = line.width().min(area.width.into()) as u16;
    frame.set_cursor_position((area.x + width - 1, area.y));
    // Aligned to the right, too long a line keeps the end that is being typed.
    frame.render_widget(line.right_aligned(), Rect { width, ..area });
    let from_cursor = Rect {
        x: area.x + width - 1,
        width: area.width - width + 1,
        ..area
    };
    frame.render_widget(one_line(&controls.after_cursor), from_cursor);
}

fn message_line(grid: &ClassGrid<'_>, controls: &Controls) -> Line<'static> {
    match &controls.message {
        None if matches!(controls.mode, Mode::Scoring(_)) => {
            r#"Such as 8, 85%, B+, m, ex or 8 late 2d "no units". Esc drops it."#
                .dim()
                .into()
        }
        None => LEGEND.dim().into(),
        Some(Ok(_)) if grid.hides_names => "Done.".into(),
        Some(Ok(told)) => one_line(told).into(),
        Some(Err(error)) => {
            let mut text = format!("Not done: {error}");
            if let Some(hint) = error.hints().first() {
                text += &format!("; {hint}");
            }
            one_line(&text).bold().into()
        }
    }
}
