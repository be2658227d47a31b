//! Knowing which of a kind's own flags were typed, so that one with no effect can draw a warning.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

/// An importer, parsed as usual. Its flags are listed from the grammar, so that a new one cannot be
/// forgotten here.
#[derive(Default)]
pub struct WithGivenFlags<T> {
    pub importer: T,
    /// Such as `--course`.
    pub given: Vec<String>,
}

impl<T: Args> FromArgMatches for WithGivenFlags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let own_flags = T::augment_args(Command::new("import"));
        let mut given = Vec::new();
        for flag in own_flags.get_arguments() {
            let source = matches.value_source(flag.get_id().as_str());
            if source == Some(ValueSource::CommandLine)
                && let Some(long) = flag.get_long()
            {
                given.push(format!("--{long}"));
            }
        }
        let importer = T::from_arg_matches(matches)?;
        Ok(Self { importer, given })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl<T: Args> Args for WithGivenFlags<T> {
    fn augment_args(command: Command) -> Command {
        T::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        T::augment_args_for_update(command)
    }
}
