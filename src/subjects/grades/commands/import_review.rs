//! Showing how a table would be read, and asking about whatever is doubtful before it is stored.

use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::files::Source;
use crate::report::{Cell, Column, Format, Look, Report};
use crate::subjects::grades::formats::layout::{ColumnInstruction, Doubt, Instruction, Role};
use crate::subjects::grades::formats::{self, ReadingGuide, Table};

const ROWS_SHOWN: usize = 3;
const LONGEST_CELL_SHOWN: usize = 24;

/// On standard error, so that the import's own result stays as scripts expect it.
pub fn preview(session: &mut Session, source: &Source, guide: &ReadingGuide) -> Result<()> {
    let Some(table) = formats::lay_out(source, guide)? else {
        return Ok(());
    };
    let look = Look {
        colour: false,
        ..session.console().look()
    };
    let mut text = Vec::new();
    columns_report(source, &table).write(Format::Table, look, &mut text)?;
    for line in String::from_utf8_lossy(&text).lines() {
        session.tell(line);
    }
    Ok(())
}

/// A line for each column, since a gradebook is wider than any screen.
fn columns_report(source: &Source, table: &Table) -> Report {
    let Table { grid, layout, .. } = table;
    let mut headings = ["column", "heading", "read_as"].map(String::from).to_vec();
    for index in layout.student_rows(grid).take(ROWS_SHOWN) {
        headings.push(format!("row_{}", grid.row(index).number));
    }
    headings.push("why".into());
    let mut report = Report::new(headings.iter().map(String::as_str))
        .with("why", Column::if_filled)
        .titled(source.name());
    for account in layout.column_accounts(grid, ROWS_SHOWN) {
        let mut cells = vec![account.letter, account.heading, account.read_as];
        for cell in account.first_cells {
            cells.push(format!("{cell:.LONGEST_CELL_SHOWN$}"));
        }
        cells.push(account.why);
        report.push(cells.into_iter().map(Cell::from).collect());
    }
    report
}

/// Whether to ask what work is out of, where the file does not say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MissingPoints {
    Ask,
    AreGiven,
}

/// Adds each answer to the guide's instructions.
pub fn ask_about_doubts(
    session: &mut Session,
    source: &Source,
    guide: &mut ReadingGuide,
    points: MissingPoints,
) -> Result<()> {
    let Some(mut table) = formats::lay_out(source, guide)? else {
        return Ok(());
    };
    // Or they would come between a doubt and its question.
    session.give_file_warnings();
    let mut is_shown = false;
    // An answer settles its doubt, and may settle or raise others.
    loop {
        let (answer, is_a_correction) = if let Some(doubt) = next_doubt(&table, guide) {
            if !std::mem::replace(&mut is_shown, true) {
                session.say_table(&columns_report(source, &table))?;
                session.say("Answer y, n, or a correction such as Quiz=skip or skip-row 6.")?;
            }
            let answer = ask_about(session, &doubt)?;
            let is_a_correction = answer != doubt.confirming && answer != doubt.otherwise;
            (answer, is_a_correction)
        } else if points == MissingPoints::Ask
            && let Some(correction) = ask_for_points(session, &table, guide)?
        {
            (correction, true)
        } else {
            return Ok(());
        };

        guide.told.push(answer);
        match formats::lay_out(source, guide) {
            Ok(Some(corrected)) => {
                table = corrected;
                is_shown = !is_a_correction;
            }
            Ok(None) => return Ok(()),
            Err(error) => {
                guide.told.pop();
                session.say_why(error)?;
            }
        }
    }
}

fn next_doubt(table: &Table, guide: &ReadingGuide) -> Option<Doubt> {
    let mut doubts = table.layout.doubts(&table.grid).into_iter();
    doubts.find(|it| !guide.told.contains(&it.confirming) && !guide.told.contains(&it.otherwise))
}

fn ask_about(session: &mut Session, doubt: &Doubt) -> Result<Instruction> {
    session.say(format!("I {}.", doubt.taken))?;
    loop {
        let answer = session
            .ask("Is that right? [Y/n] ")?
            .ok_or_else(Error::cancelled)?;
        match answer.to_lowercase().as_str() {
            "" | "y" | "yes" => return Ok(doubt.confirming.clone()),
            "n" | "no" => return Ok(doubt.otherwise.clone()),
            _ => match answer.parse() {
                Ok(correction) => return Ok(correction),
                Err(error) => session.say_why(error)?,
            },
        }
    }
}

/// 21 out of 25 would otherwise be an F. It stops at an answer that corrects the reading, and gives it.
fn ask_for_points(
    session: &mut Session,
    table: &Table,
    guide: &mut ReadingGuide,
) -> Result<Option<Instruction>> {
    for (at, highest) in table.unlikely_out_of_100(&guide.titles) {
        let title = table.layout.column_title(at);
        let prompt =
            format!("The highest score for {title} is {highest}. What is it out of? [100] ");
        loop {
            let answer = session.ask(&prompt)?.ok_or_else(Error::cancelled)?;
            if answer.is_empty() {
                break;
            }
            if let Ok(correction) = answer.parse() {
                return Ok(Some(correction));
            }
            match answer.parse::<Decimal>() {
                Ok(points) if points >= Decimal::ZERO => {
                    guide.told.push(Instruction::ColumnOnce(ColumnInstruction {
                        points: Some(points),
                        ..ColumnInstruction::new(table.layout.column_name(at), Role::Score)
                    }));
                    break;
                }
                Ok(_) => session.say_why(Error::new("points cannot be below zero"))?,
                Err(error) => session.say_why(error)?,
            }
        }
    }
    Ok(None)
}
