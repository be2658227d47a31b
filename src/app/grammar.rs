//! The one grammar behind the command line, scripts and the REPL.
//!
//! Subcommands are deferred, so that a run builds only the branch that it takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

use super::database;
use super::import::ImportArgs;
use super::usage::usage_error;
use crate::base::error::Result;
use crate::cli::output::OutputOptions;
use crate::subjects::{cipher, concat, dict, freq, games, grades, shapes, words};

/// The help topic that `--version` stands for.
pub const VERSION_TOPIC: &str = "version";

/// A teacher's terminal workbench
#[derive(Parser)]
#[command(
    name = "homeroom",
    bin_name = "homeroom",
    version,
    disable_help_subcommand = true
)]
pub struct Invocation {
    /// The database (else $HOMEROOM_DB, else one in your data folder); :memory: keeps nothing
    #[arg(long, value_name = "FILE", global = true)]
    pub db: Option<PathBuf>,
    #[command(flatten)]
    pub options: OutputOptions,
    #[command(subcommand)]
    pub command: Option<RootCommand>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum RootCommand {
    /// Read files or folders into the database
    #[command(
        after_help = "Examples:\n  import course-files\n  import grades week5.csv --course Biology --dry-run"
    )]
    Import(Box<ImportArgs>),
    /// Write stored things out in a form that imports again
    #[command(subcommand)]
    Export(ExportCommand),
    #[command(flatten)]
    Grades(grades::commands::Command),
    #[command(flatten)]
    Words(words::commands::Command),
    #[command(flatten)]
    Games(games::commands::Command),
    #[command(flatten)]
    Dict(dict::commands::Command),
    #[command(flatten)]
    Shapes(shapes::commands::Command),
    #[command(flatten)]
    Freq(freq::commands::Command),
    #[command(flatten)]
    Cipher(cipher::commands::Command),
    #[command(flatten)]
    Concat(concat::commands::Command),
    #[command(flatten)]
    Database(database::Command),
    /// Explain a subject or a command
    #[command(
        visible_alias = "?",
        after_help = "Examples:\n  help grades\n  help grade set"
    )]
    Help {
        /// A subject, a command, or `all` for the whole reference
        #[arg(value_name = "TOPIC")]
        topic: Vec<String>,
    },
    /// Try everything on a throwaway database with samples loaded
    #[command(after_help = "Example:\n  demo")]
    Demo,
    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  completions bash")]
    Completions {
        /// The shell to write it for
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Leave (or press Ctrl-D)
    #[command(visible_alias = "quit", after_help = "Example:\n  exit")]
    Exit,
}

#[derive(Subcommand)]
pub enum ExportCommand {
    #[command(flatten)]
    Grades(grades::commands::Export),
    #[command(flatten)]
    Words(words::commands::Export),
    #[command(flatten)]
    Games(games::commands::Export),
    #[command(flatten)]
    Dict(dict::commands::Export),
    #[command(flatten)]
    Shapes(shapes::commands::Export),
    #[command(flatten)]
    Freq(freq::commands::Export),
}

/// The whole grammar, built, for help and completion.
pub fn grammar() -> clap::Command {
    let mut root = Invocation::command();
    root.build();
    root
}

impl Invocation {
    /// Parses the arguments that follow the program's name.
    pub fn from_words<S: Into<OsString>>(words: impl IntoIterator<Item = S>) -> Result<Self> {
        let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        let mut argv = vec![OsString::from("homeroom")];
        argv.extend_from_slice(&words);
        let error = match Self::try_parse_from(argv) {
            Ok(invocation) => return Ok(invocation),
            Err(error) => error,
        };

        // Clap reports `--help` and `--version` as errors. Our own `help` answers both.
        let root = grammar();
        let (path, command) = deepest_command(&root, &words);
        match error.kind() {
            clap::error::ErrorKind::DisplayHelp => Ok(Self::help(path)),
            clap::error::ErrorKind::DisplayVersion => Ok(Self::help(vec![VERSION_TOPIC.into()])),
            _ => Err(usage_error(&error, &path.join(" "), command)),
        }
    }

    fn help(topic: Vec<String>) -> Self {
        Self {
            db: None,
            options: OutputOptions::default(),
            command: Some(RootCommand::Help { topic }),
        }
    }
}

/// The names of the commands that the words lead through, and the last of those commands.
fn deepest_command<'a>(
    root: &'a clap::Command,
    words: &[OsString],
) -> (Vec<String>, &'a clap::Command) {
    let mut path = Vec::new();
    let mut command = root;
    for word in words {
        if let Some(inner) = command.find_subcommand(word) {
            path.push(inner.get_name().to_owned());
            command = inner;
        }
    }
    (path, command)
}
