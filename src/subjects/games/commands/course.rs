//! A game's course, as columns of text: one player's chance of winning after each turn.

use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Styled, Tone};
use crate::subjects::games::formats::course::Course;

/// From the top.
const ROW_LABELS: [&str; 4] = ["100% ┤", "     │", " 50% ┤", "     │"];
const CORNER: &str = "     └";
const MARGIN: usize = 6;
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const WIDEST_COLUMN: usize = 3;

pub fn draw(session: &mut Session, course: &Course) -> Result<()> {
    let (width, _) = session.console().size();
    let columns = columns(course, width.saturating_sub(MARGIN + 1).max(1));
    session.say(course.caption())?;
    for (row, label) in ROW_LABELS.iter().enumerate() {
        let rows_below = ROW_LABELS.len() - 1 - row;
        let blocks: String = columns
            .iter()
            .map(|&point| block(course.points[point].win, rows_below))
            .collect();
        session.say(Styled::from(*label).followed_by(Tone::Accent, blocks.trim_end()))?;
    }
    session.say(format!("{CORNER}{}", axis(course, &columns)))?;
    session.say(format!("{:MARGIN$}{}", "", turn_numbers(course, &columns)))
}

/// The point that each column of text shows. A game too long for the screen skips some.
fn columns(course: &Course, room: usize) -> Vec<usize> {
    let points = course.points.len();
    let count = match room / points {
        0 => room,
        each => points * each.min(WIDEST_COLUMN),
    };
    (0..count).map(|column| column * points / count).collect()
}

fn block(win: f64, rows_below: usize) -> char {
    let steps = BLOCKS.len() - 1;
    let height = (win / 100.0 * (steps * ROW_LABELS.len()) as f64).round() as usize;
    BLOCKS[height.saturating_sub(rows_below * steps).min(steps)]
}

fn axis(course: &Course, columns: &[usize]) -> String {
    let mut axis = vec!['─'; columns.len()];
    if let Some(column) = columns
        .iter()
        .position(|&point| course.points[point].is_turning)
    {
        axis[column] = '▲';
    }
    axis.into_iter().collect()
}

/// As many as fit with room between them.
fn turn_numbers(course: &Course, columns: &[usize]) -> String {
    let mut line = String::new();
    for (column, &point) in columns.iter().enumerate() {
        let starts_a_turn = column == 0 || columns[column - 1] != point;
        if starts_a_turn && (line.is_empty() || column >= line.len() + 3) {
            line = format!("{line:column$}{}", course.points[point].turn);
        }
    }
    line
}
