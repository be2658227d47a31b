//! Where a command's result goes, and in what form.
//!
//! `-o` is checked, and its draft begun, before the command runs, so that a refusal comes before
//! any change.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::Session;
use super::session::Unattended;
use crate::base::error::{Error, Result};
use crate::base::names::grouped;
use crate::base::paths::{self, is_same_file};
use crate::report::{self, Draft, Format, LongReport, Look, Report};
use crate::store::{self, FileRole};

const STANDARD_OUTPUT: &str = "-";
const MOST_ROWS_ON_A_TERMINAL: usize = 200;

#[derive(Debug, Clone, Default, clap::Args)]
pub struct OutputOptions {
    /// The form of the result
    #[arg(long, global = true, ignore_case = true)]
    pub format: Option<Format>,
    /// Write the result to a file, in the form that its extension names
    #[arg(short, long, value_name = "FILE", global = true)]
    pub output: Option<PathBuf>,
    /// Sort by a column, or by several with commas; -COLUMN puts the highest first
    #[arg(long, value_name = "COLUMN", global = true, allow_hyphen_values = true)]
    pub sort: Option<String>,
    /// Show at most N rows; `all` shows every row, even on a terminal
    #[arg(long, value_name = "N", global = true, value_parser = row_limit)]
    pub limit: Option<usize>,
    /// Go ahead without asking
    #[arg(long, short = 'y', alias = "yes", global = true)]
    pub force: bool,
}

impl OutputOptions {
    /// Whether any is given that makes no sense for a whole script or REPL.
    pub fn are_for_one_command(&self) -> bool {
        self.output.is_some() || self.sort.is_some() || self.limit.is_some() || self.force
    }
}

fn row_limit(text: &str) -> Result<usize, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        Ok(usize::MAX)
    } else {
        text.parse().map_err(|_| "give a number, or all")
    }
}

/// The running command's result.
#[derive(Default)]
pub(super) struct Output {
    pub options: OutputOptions,
    /// The file that `-o` names, which takes its place only when the command succeeds.
    draft: Option<Draft>,
    is_written: bool,
    holds_personal_data: bool,
    /// The command has already changed the database.
    pub follows_a_change: bool,
}

impl Session {
    pub(super) fn open_output(&mut self, options: OutputOptions) -> Result<()> {
        let path = options.output.clone();
        self.output = Output {
            options,
            ..Output::default()
        };
        if let Some(path) = path
            && path != Path::new(STANDARD_OUTPUT)
        {
            report::refuse_unwritable_type(&path)?;
            self.output.draft = Some(self.draft(&path)?);
        }
        Ok(())
    }

    pub(super) fn close_output(&mut self, output: Output) -> Result<()> {
        let Some(mut draft) = output.draft else {
            return Ok(());
        };
        let path = draft.path().to_owned();
        if !output.is_written {
            self.warn(format!(
                "{}: not written, as this command has no result",
                path.display()
            ));
            return Ok(());
        }
        if let Err(error) = draft.refuse_wrong_content() {
            if !output.follows_a_change {
                return Err(error);
            }
            // The command has done its work, and a failure would say that it hadn't.
            self.warn(error);
            return Ok(());
        }
        // Elsewhere, scripts rely on the bytes.
        if cfg!(windows) && matches!(paths::extension(&path).as_str(), "csv" | "tsv") {
            draft = draft.marked_for_excel()?;
        }
        draft.save()?;
        if paths::is_open_stream(&path) {
            return Ok(());
        }
        self.tell(format!("Wrote {}.", path.display()));
        if output.holds_personal_data {
            // A read-only database can still be exported from.
            let _ = self
                .store()?
                .annotate(|db| store::note_file(db, &path, FileRole::Exported));
        }
        Ok(())
    }

    pub fn refuse_the_database(&self, path: &Path) -> Result<()> {
        if is_part_of_database(path, self.database()) {
            return Err(Error::new("this is the database")
                .in_file(path.display())
                .hint("give another name"));
        }
        Ok(())
    }

    /// A `y` at a question is too easily given for a file that may hold years of work.
    pub fn refuse_another_database(&self, path: &Path) -> Result<()> {
        if !self.output.options.force && store::is_a_database(path) {
            return Err(Error::new("it already exists, and is a homeroom database")
                .in_file(path.display())
                .hint("give another name, or add --force to replace it"));
        }
        Ok(())
    }

    /// Begins a file that the user has named, with the checks that `-o` makes.
    pub fn draft(&mut self, path: &Path) -> Result<Draft> {
        self.refuse_the_database(path)?;
        if path.is_file() && !paths::is_open_stream(path) {
            self.refuse_another_database(path)?;
            if !self.output.options.force && self.read(|db| store::was_imported(db, path))? {
                return Err(
                    Error::new("this file was imported, so it may be an original")
                        .in_file(path.display())
                        .hint("give another name, or add --force to replace it"),
                );
            }
            let situation = format!("{} already exists", path.display());
            self.confirm(&situation, "Replace it?", Unattended::GoAhead)?;
        }
        Draft::new(path)
    }

    /// The file that `-o` names.
    pub fn output_file(&self) -> Option<&Path> {
        self.output.draft.as_ref().map(Draft::path)
    }

    /// Its extension, in lower case.
    pub fn output_extension(&self) -> Option<String> {
        let extension = self.output_file()?.extension()?;
        Some(extension.to_string_lossy().to_lowercase())
    }

    /// Notes the `-o` file as one that holds personal data, so that it can be listed later.
    pub fn mark_output_private(&mut self) {
        self.output.holds_personal_data = true;
    }

    /// The form that the result takes on the screen.
    pub fn screen_format(&self) -> Format {
        self.output.options.format.unwrap_or(self.usual_format)
    }

    /// The form that the result takes where it is going.
    pub fn format(&self) -> Format {
        let on_screen = self.screen_format();
        if self.output_file().is_none() {
            return on_screen;
        }
        let extension = self.output_extension().unwrap_or_default();
        if let Some(named) = Format::of_extension(&extension) {
            return named;
        }
        // A file gets columns with no borders in place of a table, and so does a `.txt` file unless
        // this very command says otherwise.
        let is_text_file = extension == "txt" && self.output.options.format.is_none();
        if on_screen == Format::Table || is_text_file {
            return Format::Plain;
        }
        on_screen
    }

    /// Whether the result is a table on standard output, where pictures and other lines may go with
    /// it.
    pub fn is_showing_tables(&self) -> bool {
        self.format() == Format::Table
    }

    /// Whether a person is at a terminal, and has asked for the result in no particular form.
    pub fn may_fill_the_screen(&self) -> bool {
        let options = &self.output.options;
        let is_plain_terminal = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        self.is_attended()
            && self.console.is_terminal()
            && !is_plain_terminal
            && self.is_showing_tables()
            && (options.output.is_none() && options.format.is_none())
            && (options.sort.is_none() && options.limit.is_none())
    }

    /// `--limit`, for a command that can save work by knowing it. [`Self::show`] applies it anyway.
    pub fn row_limit(&self) -> Option<usize> {
        self.output.options.limit
    }

    /// The same, for rows that come in their usual order: `--sort` needs them all.
    pub fn rows_needed(&self) -> Option<usize> {
        let options = &self.output.options;
        options.limit.filter(|_| options.sort.is_none())
    }

    /// Whether `--sort` names a column, which may then be worth showing.
    pub fn is_sorted_by(&self, key: &str) -> bool {
        let sort = self.output.options.sort.as_deref().unwrap_or_default();
        sort.to_lowercase().contains(key)
    }

    /// Gives the result: sorted, limited, and to the file or else the screen.
    pub fn show(&mut self, mut report: Report) -> Result<()> {
        self.arrange(&mut report)?;
        if self.output.draft.is_some() {
            self.write_to_file(&report)
        } else {
            self.write_to_screen(report)
        }
    }

    /// Begins a result that may be too long to hold. Push its rows, and then [`Self::show_long`].
    pub fn long_report(&self, columns: Report) -> LongReport {
        let options = &self.output.options;
        if options.sort.is_some() || options.limit.is_some() {
            return LongReport::held(columns, self.format());
        }
        LongReport::new(columns, self.format())
    }

    pub fn show_long(&mut self, report: LongReport) -> Result<()> {
        match report.into_report() {
            Ok(whole) => self.show(whole),
            Err(streamed) => self.write_result(|out| streamed.write(out)),
        }
    }

    /// Gives the result to the screen, and to the file as well if there is one.
    pub fn show_on_screen_too(&mut self, mut report: Report) -> Result<()> {
        self.arrange(&mut report)?;
        self.write_to_file(&report)?;
        self.write_to_screen(report)
    }

    /// Shows a table on the screen alone, beside a result that has gone to the file.
    pub fn show_on_screen(&mut self, mut report: Report) -> Result<()> {
        self.arrange(&mut report)?;
        self.write_to_screen(report)
    }

    /// Puts the `-o` file in place now, for a command that is about to fail but has a result.
    pub fn save_output_now(&mut self) -> Result<()> {
        let output = std::mem::take(&mut self.output);
        self.close_output(output)
    }

    /// Whether `--force` was given.
    pub fn is_forced(&self) -> bool {
        self.output.options.force
    }

    /// A table within a dialog, whatever the format and `-o` say.
    pub fn say_table(&mut self, report: &Report) -> Result<()> {
        self.console
            .write_rendered(|out| report.write(Format::Table, self.console.look(), out))
    }

    /// A table on standard error, to go with a confirmation.
    pub fn tell_table(&mut self, report: &Report) -> Result<()> {
        self.console.table_aside(report)
    }

    /// Gives a result that is not a table, such as a text or a picture's bytes, to the file or else
    /// the screen.
    pub fn write_result<T>(&mut self, work: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        self.output.is_written = true;
        match &mut self.output.draft {
            Some(draft) => work(draft),
            None => self.console.write_text(work),
        }
    }

    /// Sorts and limits a report as [`Self::show`] will, for a command that also keeps its rows.
    pub fn arrange(&mut self, report: &mut Report) -> Result<()> {
        if let Some(columns) = &self.output.options.sort
            && let Err(error) = report.sort(columns)
        {
            if !self.output.follows_a_change {
                return Err(error);
            }
            // The command has done its work, and a failure would say that it hadn't.
            self.warn(error);
        }
        report.limit(self.row_limit().unwrap_or(usize::MAX));
        Ok(())
    }

    fn write_to_file(&mut self, report: &Report) -> Result<()> {
        let format = self.format();
        self.output.is_written = true;
        if let Some(draft) = &mut self.output.draft {
            report.write(format, Look::default(), draft)?;
        }
        Ok(())
    }

    fn write_to_screen(&mut self, mut report: Report) -> Result<()> {
        let format = self.screen_format();
        if format != Format::Table {
            return self
                .console
                .write_text(|out| report.write(format, Look::default(), out));
        }
        let rows = report.row_count();
        if self.console.is_terminal()
            && self.row_limit().is_none()
            && rows > MOST_ROWS_ON_A_TERMINAL
        {
            report.limit(MOST_ROWS_ON_A_TERMINAL);
            report.note(format!(
                "The first {MOST_ROWS_ON_A_TERMINAL} of {} rows. \
                 For all of them add --limit all, or -o FILE.",
                grouped(rows)
            ));
        }
        self.say_table(&report)
    }
}

/// Whether a path names the database or its journal, even if they don't exist yet.
fn is_part_of_database(path: &Path, database: &Path) -> bool {
    if is_same_file(path, database) {
        return true;
    }
    let path = std::path::absolute(path).unwrap_or_default();
    let database = std::path::absolute(database).unwrap_or_default();
    let mut journal = database.clone().into_os_string();
    journal.push("-journal");
    path.as_os_str() == database.as_os_str() || path.as_os_str() == journal
}
