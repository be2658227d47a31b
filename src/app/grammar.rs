//! The one grammar behind the command line, scripts and the REPL.
//!
//! Subcommands are deferred, so that a run builds only the branch that it takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ContextKind;
use clap::{CommandFactory, Parser, Subcommand};

use super::database;
use super::import::ImportArgs;
use super::usage::usage_error;
use crate::base::error::{Error, Result};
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
    /// Run the commands in a file, one a line
    #[command(after_help = "Example:\n  source weekly.txt")]
    Source {
        /// The script. The first error stops it
        file: PathBuf,
    },
    /// Wipe the screen, and what has scrolled off it
    #[command(alias = "cls", after_help = "Example:\n  clear")]
    Clear,
    /// Print the licences of homeroom and of its built-in data
    #[command(after_help = "Example:\n  credits")]
    Credits,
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

/// The command whose list a plural asks for: `student` for `students`.
pub fn singular_command<'a>(root: &'a clap::Command, word: &str) -> Option<&'a clap::Command> {
    let word = word.to_lowercase();
    if root.get_subcommands().any(|named| named.get_name() == word) {
        return None;
    }
    let singular = match word.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => word.strip_suffix('s')?.to_owned(),
    };
    let noun = root.find_subcommand(singular)?;
    noun.find_subcommand("list").and(Some(noun))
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
        let (understood, rest) = words.split_at(place_of_unknown_command(&error, &words));
        let (path, command) = deepest_command(&root, understood);
        if path.is_empty()
            && let Some(meant) = turned_round(&root, rest)
        {
            let cause = format!("there is no command \"{}\"", rest[0].display());
            return Err(Error::usage(cause).hint(format!("did you mean `{meant}`?")));
        }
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

/// The number of the words, if the complaint is about something else.
fn place_of_unknown_command(error: &clap::Error, words: &[OsString]) -> usize {
    if error.kind() != clap::error::ErrorKind::InvalidSubcommand {
        return words.len();
    }
    let unknown = error.get(ContextKind::InvalidSubcommand);
    let unknown = unknown.map(ToString::to_string).unwrap_or_default();
    let place = words.iter().position(|word| *word == *unknown);
    place.unwrap_or(words.len())
}

/// `student add` for `add a student`, and `grade list` for `show me grades`.
fn turned_round(root: &clap::Command, words: &[OsString]) -> Option<String> {
    let (verb, later) = words.split_first()?;
    for word in later {
        let listed = singular_command(root, &word.to_string_lossy());
        let Some(noun) = listed.or_else(|| root.find_subcommand(word)) else {
            continue;
        };
        let is_a_request_to_see = listed.is_some() && verb == "show";
        match noun.find_subcommand(verb) {
            Some(verb) if !is_a_request_to_see => return Some(format!("{noun} {verb}")),
            _ if listed.is_some() => return Some(format!("{noun} list")),
            _ => {}
        }
    }
    None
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
