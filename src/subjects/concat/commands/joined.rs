//! `joined`: the texts that `concat` has kept.

use clap::Subcommand;

use crate::base::error::Result;
use crate::base::paths::short_source;
use crate::cli::Session;
use crate::cli::filters::{NameFilter, Period};
use crate::report::{Cell, Report, row};
use crate::subjects::concat::model::total_lines;
use crate::subjects::concat::{edit, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum JoinedCommand {
    /// List the joined texts
    #[command(after_help = "Example:\n  joined list")]
    List {
        #[command(flatten)]
        filter: NameFilter,
        #[command(flatten)]
        period: Period,
    },
    /// List the parts of a joined text; `concat NAME` prints it
    #[command(after_help = "Example:\n  joined show chapters")]
    Show {
        /// Its name
        #[arg(value_name = "JOINED")]
        name: String,
    },
    /// Remove a joined text, and leave its files alone
    #[command(after_help = "Example:\n  joined remove chapters")]
    Remove {
        /// Its name
        #[arg(value_name = "JOINED")]
        name: String,
    },
}

pub fn run(session: &mut Session, command: JoinedCommand) -> Result<()> {
    match command {
        JoinedCommand::List { filter, period } => list(session, &filter, period),
        JoinedCommand::Show { name } => show(session, &name),
        JoinedCommand::Remove { name } => remove(session, &name),
    }
}

fn list(session: &mut Session, filter: &NameFilter, period: Period) -> Result<()> {
    let mut report = Report::new(["name", "source", "parts", "lines", "date"])
        .when_empty("There are no joined texts. `concat MANIFEST` makes one.");
    for text in session.read(sql::all)? {
        if filter.admits(&text.name) && period.admits(Some(&text.joined_at)) {
            let source = Cell::from(&text.source).shown_as(short_source(&text.source));
            let day = Cell::day(&text.joined_at);
            report.push(row![
                text.name,
                source,
                text.part_count,
                text.line_count,
                day
            ]);
        }
    }
    session.show(report)
}

fn show(session: &mut Session, name: &str) -> Result<()> {
    let parts = session.read(|db| {
        let text = sql::find(db, name)?;
        sql::parts(db, text.id)
    })?;

    let mut report = Report::new(["part", "file", "lines"]);
    for (number, part) in (1..).zip(&parts) {
        report.push(row![number, &part.file, part.line_count()]);
    }
    report.total(row!["", "Total", total_lines(&parts)]);
    session.show(report)
}

fn remove(session: &mut Session, name: &str) -> Result<()> {
    let description = format!("remove joined text {name}");
    let removed = session.transact(&description, |tx| edit::remove(tx, name))?;
    session.tell(format!("Removed the joined text {}.", removed.name));
    Ok(())
}
