//! `freq count`.

use std::path::PathBuf;

use super::chart;
use super::table::tally_table;
use super::view::TallyView;
use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::report::Format;
use crate::subjects::freq::count::{self, CountRequest, Echo, no_echo};
use crate::subjects::freq::edit;
use crate::subjects::freq::model::{CountedText, ReportChange, Tally};
use crate::subjects::freq::rules::answer::expected_rows;
use crate::subjects::marking::TableKey;
use crate::subjects::marking::commands::Against;

/// When marking, about this much of the text is kept, to know a pupil's copy of it by.
const LONGEST_COPIED_TEXT: usize = 1_000_000;

#[derive(clap::Args)]
pub struct CountArgs {
    /// Files or folders, counted together; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    view: TallyView,
    /// The name to store the report under (default: the file's name)
    #[arg(long)]
    name: Option<String>,
    /// Don't print the lines
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    against: Against,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(session: &mut Session, mut args: CountArgs) -> Result<()> {
    if args.files.is_empty() {
        if session.is_attended() {
            return Err(Error::usage("`freq count` needs a file").hint("see `help freq count`"));
        }
        args.files.push("-".into());
    }
    if args.against.is_given() {
        return mark(session, &args);
    }
    let name = match &args.name {
        Some(name) => names::given("report", name)?,
        None => names::given("report", &count::default_name(&args.files))?,
    };

    let text = count_and_print(session, &args)?;
    let change = session.transact(&format!("count {name}"), |tx| edit::store(tx, &name, &text))?;
    if let Some(tally) = text.counts.of(args.view.by) {
        show(session, &name, tally, &args.view)?;
    }
    session.tell(confirmation(&name, &change));
    Ok(())
}

/// Prints the text as it is read, unless it is unwanted or would spoil data for a program.
fn count_and_print(session: &mut Session, args: &CountArgs) -> Result<CountedText> {
    if args.quiet || session.screen_format() != Format::Table {
        return args.count(session, &mut no_echo);
    }
    session.console().write_text(|screen| {
        args.count(session, &mut |text| Ok(screen.write_all(text.as_bytes())?))
    })
}

/// The table goes to the screen, whatever goes to a file.
fn show(session: &mut Session, name: &str, tally: &Tally, view: &TallyView) -> Result<()> {
    if !chart::is_wanted(session) {
        return session.show_on_screen_too(tally_table(tally, view));
    }
    chart::save_tally(session, name, tally, view)?;
    if session.screen_format() == Format::Table {
        let mut table = tally_table(tally, view);
        table.limit(chart::most_bars(session, view));
        session.say_table(&table)?;
    }
    Ok(())
}

fn confirmation(name: &str, change: &ReportChange) -> String {
    match change {
        ReportChange::Added => format!("Stored the report {name}."),
        ReportChange::NewVersion { earlier } => {
            let earlier = earlier.versioned_name();
            format!("Stored the report {name}. The one before is {earlier}.")
        }
        ReportChange::Extended => format!("Added these counts to the report {name}."),
        ReportChange::Unchanged => format!("The report {name} already has these counts."),
    }
}

fn mark(session: &mut Session, args: &CountArgs) -> Result<()> {
    let mut copy = String::new();
    let text = args.count(session, &mut |block| {
        if copy.len() < LONGEST_COPIED_TEXT {
            copy.push_str(block);
        }
        Ok(())
    })?;
    let Some(tally) = text.counts.of(args.view.by) else {
        return Ok(());
    };
    let key = TableKey::counts(expected_rows(tally, args.view.top), &copy);
    args.against.mark(session, &key)
}

impl CountArgs {
    fn count(&self, session: &mut Session, echo: Echo<'_>) -> Result<CountedText> {
        count_paths(session, &self.files, &self.view, &self.reading, echo)
    }
}

/// Counts files and folders as the flags ask, and says which files were passed over.
pub fn count_paths(
    session: &mut Session,
    paths: &[PathBuf],
    view: &TallyView,
    reading: &ReadingFlags,
    echo: Echo<'_>,
) -> Result<CountedText> {
    let request = CountRequest {
        paths,
        unit: view.by,
        accents: view.accents(),
        reading: &reading.reading(),
        ledger: session.ledger(),
        output: session.output_file(),
    };
    let mut notices = Notices::default();
    let text = count::count_files(&request, echo, &mut notices)?;
    session.notify(notices);
    Ok(text)
}
