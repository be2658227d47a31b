//! `export words` and `export lexicon`.

use clap::Subcommand;

use crate::base::error::Result;
use crate::cli::Session;
use crate::subjects::words::{formats, lexicons, lists};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// A word list, an entry a line
    #[command(
        alias = "wordlist",
        after_help = "Example:\n  export words Spelling -o spelling.txt"
    )]
    Words {
        /// The list
        #[arg(value_name = "LIST")]
        name: String,
    },
    /// A lexicon with its allowed and banned words applied, a word a line
    #[command(after_help = "Example:\n  export lexicon classroom -o classroom.txt")]
    Lexicon {
        /// The lexicon (default: the one in use)
        #[arg(value_name = "LEXICON")]
        name: Option<String>,
    },
}

pub fn export(session: &mut Session, command: Export) -> Result<()> {
    match command {
        Export::Words { name } => export_list(session, &name),
        Export::Lexicon { name } => export_lexicon(session, name.as_deref()),
    }
}

fn export_list(session: &mut Session, name: &str) -> Result<()> {
    let list = session.read(|db| lists::named(db, name))?;
    session.write_result(|out| formats::list::write(&list.entries, out))
}

fn export_lexicon(session: &mut Session, name: Option<&str>) -> Result<()> {
    let words = session.read(|db| {
        let lexicon = lexicons::named_or_in_use(db, name)?;
        lexicons::valid_words(db, &lexicon)
    })?;
    session.write_result(|out| formats::lexicon::write(&words, out))
}
