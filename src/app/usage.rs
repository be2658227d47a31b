//! Clap's complaints in our own words, which read the same in the REPL as on the command line.

use std::error::Error as _;
use std::num::ParseIntError;

use clap::Command;
use clap::error::{ContextKind, ErrorKind as ClapErrorKind};

use crate::base::error::Error;
use crate::base::names;

/// `command` is the deepest one that was named, and `path` the words that name it.
pub fn usage_error(error: &clap::Error, path: &str, command: &Command) -> Error {
    let complaint = Complaint { error, path };
    let verbs: Vec<&str> = command
        .get_subcommands()
        .filter(|verb| !verb.is_hide_set())
        .map(Command::get_name)
        .collect();
    match error.kind() {
        ClapErrorKind::MissingSubcommand
        | ClapErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
            if !verbs.is_empty() =>
        {
            let verbs = names::listed(&verbs, "or");
            complaint.with_help(format!("`{path}` needs one of {verbs}"))
        }
        ClapErrorKind::InvalidSubcommand => complaint.unknown_command(&verbs),
        ClapErrorKind::UnknownArgument => complaint.unexpected_argument(),
        ClapErrorKind::MissingRequiredArgument => {
            let missing = complaint
                .detail(ContextKind::InvalidArg)
                .replace(['<', '>'], "");
            complaint.with_help(format!("`{path}` needs {missing}"))
        }
        ClapErrorKind::InvalidValue => complaint.not_a_choice(),
        ClapErrorKind::ValueValidation if let Some(reason) = error.source() => {
            complaint.bad_value(reason)
        }
        _ => complaint.in_claps_words(),
    }
}

struct Complaint<'a> {
    error: &'a clap::Error,
    path: &'a str,
}

impl Complaint<'_> {
    /// One of the facts that clap attached, or an empty string.
    fn detail(&self, kind: ContextKind) -> String {
        self.error
            .get(kind)
            .map(ToString::to_string)
            .unwrap_or_default()
    }

    /// `--limit` for clap's `--limit <N>`, and `STUDENT` for its `<STUDENT>...`.
    fn argument_name(&self) -> String {
        let argument = self.detail(ContextKind::InvalidArg);
        let first_word = argument.split(' ').next().unwrap_or_default();
        first_word
            .trim_matches(['<', '>', '[', ']', '.'])
            .to_owned()
    }

    fn see_help(&self) -> String {
        let command = format!("help {}", self.path);
        format!("see `{}`", command.trim_end())
    }

    fn with_help(&self, cause: String) -> Error {
        Error::usage(cause).hint(self.see_help())
    }

    fn unknown_command(&self, verbs: &[&str]) -> Error {
        let typed = self.detail(ContextKind::InvalidSubcommand);
        let whole = format!("{} {typed}", self.path);
        let unknown = Error::usage(format!("there is no command \"{}\"", whole.trim_start()));
        names::suggest(unknown, &typed, verbs).hint(self.see_help())
    }

    fn unexpected_argument(&self) -> Error {
        let argument = self.detail(ContextKind::InvalidArg);
        let mut error = Error::usage(format!("\"{argument}\" was not expected here"));
        if let Some(flag) = self.error.get(ContextKind::SuggestedArg) {
            error = error.hint(format!("did you mean {flag}?"));
        } else if !argument.starts_with('-') {
            error = error.hint("put quotes round a name that has spaces");
        }
        error.hint(self.see_help())
    }

    /// The value is missing, or is not among those that the grammar lists.
    fn not_a_choice(&self) -> Error {
        let name = self.argument_name();
        let typed = self.detail(ContextKind::InvalidValue);
        let cause = if typed.is_empty() {
            format!("{name} needs a value")
        } else {
            format!("{name} cannot be \"{typed}\"")
        };
        let choices = self.detail(ContextKind::ValidValue);
        if choices.is_empty() {
            return self.with_help(cause);
        }
        Error::usage(cause).hint(format!("choose from {choices}"))
    }

    /// The argument's own parser refused the value.
    fn bad_value(&self, reason: &(dyn std::error::Error + 'static)) -> Error {
        let name = self.argument_name();
        if let Some(ours) = reason.downcast_ref::<Error>() {
            let mut error = Error::usage(format!("{name}: {ours}"));
            for hint in ours.hints() {
                error = error.hint(hint);
            }
            return error;
        }
        let typed = self.detail(ContextKind::InvalidValue);
        let reason = if reason.is::<ParseIntError>() {
            "give a whole number within its range".to_owned()
        } else {
            reason.to_string()
        };
        self.with_help(format!("{name} cannot be \"{typed}\": {reason}"))
    }

    /// The first paragraph of clap's message, without its usage line.
    fn in_claps_words(&self) -> Error {
        let rendered = self.error.render().to_string();
        let message = rendered.trim_start_matches("error: ");
        let first_paragraph = message.split("\n\n").next().unwrap_or_default();
        self.with_help(names::tidy(first_paragraph))
    }
}
