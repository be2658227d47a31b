//! The one grammar behind the command line, scripts and the REPL.
//!
//! Subcommands are deferred, so that a run builds only the branch that it takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use super::database;
use super::import::ImportArgs;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::cli::output::Options;
use crate::subjects::{cipher, concat, dict, freq, games, grades, shapes, words};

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
    pub options: Options,
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Read files or folders into the database
    #[command(
        after_help = "Examples:\n  import course-files\n  import grades week5.csv --course Biology --dry-run"
    )]
    Import(Box<ImportArgs>),
    /// Write stored things out in a form that imports again
    #[command(subcommand)]
    Export(Export),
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
pub(super) enum Export {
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
    pub fn from_words<S: Into<OsString>>(words: impl IntoIterator<Item = S>) -> Result<Self> {
        let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        Self::try_parse_from(std::iter::once("homeroom".into()).chain(words.iter().cloned()))
            .or_else(|error| {
                let (topic, command) = command_named_by(&words);
                let command = match error.kind() {
                    ErrorKind::DisplayHelp => Command::Help { topic },
                    ErrorKind::DisplayVersion => Command::Help {
                        topic: vec![super::help::VERSION.into()],
                    },
                    _ => return Err(usage_error(&error, &topic.join(" "), &command)),
                };
                Ok(Self {
                    db: None,
                    options: Options::default(),
                    command: Some(command),
                })
            })
    }

    pub fn has_command(&self) -> bool {
        self.command.is_some()
    }
}

/// The deepest command that the words name, and the way to it.
fn command_named_by(words: &[OsString]) -> (Vec<String>, clap::Command) {
    let root = grammar();
    let (mut path, mut command) = (Vec::new(), &root);
    for word in words {
        if let Some(inner) = command.find_subcommand(word) {
            path.push(inner.get_name().to_owned());
            command = inner;
        }
    }
    (path, command.clone())
}

/// Clap's complaint in our own form, which reads the same in the REPL as on the command line.
fn usage_error(error: &clap::Error, path: &str, command: &clap::Command) -> Error {
    let verbs: Vec<&str> = command
        .get_subcommands()
        .filter(|verb| !verb.is_hide_set())
        .map(clap::Command::get_name)
        .collect();
    let context = |kind| error.get(kind).map(ToString::to_string);
    let see_help = format!("see `{}`", format!("help {path}").trim_end());
    let (argument, cause) = (
        context(ContextKind::InvalidArg).unwrap_or_default(),
        std::error::Error::source(error),
    );
    let name = argument
        .split(' ')
        .next()
        .unwrap_or_default()
        .trim_matches(['<', '>', '[', ']', '.']);
    match error.kind() {
        ErrorKind::MissingSubcommand | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
            if !verbs.is_empty() =>
        {
            Error::usage(format!(
                "`{path}` needs one of {}",
                names::listed(&verbs, "or")
            ))
            .hint(see_help)
        }
        ErrorKind::InvalidSubcommand => {
            let typed = context(ContextKind::InvalidSubcommand).unwrap_or_default();
            let unknown = Error::usage(format!(
                "there is no command \"{}\"",
                format!("{path} {typed}").trim_start()
            ));
            names::suggest(unknown, &typed, verbs).hint(see_help)
        }
        ErrorKind::UnknownArgument => {
            let unexpected = Error::usage(format!("\"{argument}\" was not expected here"));
            match context(ContextKind::SuggestedArg) {
                Some(flag) => unexpected.hint(format!("did you mean {flag}?")),
                None if argument.starts_with('-') => unexpected,
                None => unexpected.hint("put quotes round a name that has spaces"),
            }
            .hint(see_help)
        }
        ErrorKind::MissingRequiredArgument => Error::usage(format!(
            "`{path}` needs {}",
            argument.replace(['<', '>'], "")
        ))
        .hint(see_help),
        ErrorKind::InvalidValue => {
            let (typed, choices) = (
                context(ContextKind::InvalidValue).unwrap_or_default(),
                context(ContextKind::ValidValue).unwrap_or_default(),
            );
            let fault = if typed.is_empty() {
                "needs a value".into()
            } else {
                format!("cannot be \"{typed}\"")
            };
            Error::usage(format!("{name} {fault}")).hint(if choices.is_empty() {
                see_help
            } else {
                format!("choose from {choices}")
            })
        }
        ErrorKind::ValueValidation
            if let Some(ours) = cause.and_then(|cause| cause.downcast_ref::<Error>()) =>
        {
            ours.hints()
                .iter()
                .fold(Error::usage(format!("{name}: {ours}")), Error::hint)
        }
        ErrorKind::ValueValidation if let Some(cause) = cause => {
            let typed = context(ContextKind::InvalidValue).unwrap_or_default();
            let cause = if cause.is::<std::num::ParseIntError>() {
                "give a whole number within its range".into()
            } else {
                cause.to_string()
            };
            Error::usage(format!("{name} cannot be \"{typed}\": {cause}")).hint(see_help)
        }
        _ => {
            let rendered = error.render().to_string();
            let first = rendered
                .trim_start_matches("error: ")
                .split("\n\n")
                .next()
                .unwrap_or_default();
            Error::usage(names::tidy(first)).hint(see_help)
        }
    }
}
