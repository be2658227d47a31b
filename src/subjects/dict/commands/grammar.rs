//! The commands and their examples, and which function runs each.

use clap::Subcommand;

use super::{entry, manage, missing, pairs, quiz, translate, vocabulary};
use crate::base::error::Result;
use crate::cli::Session;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Translate a line or a file, word for word
    #[command(after_help = "Examples:\n  \
        translate the fox jumps up\n  \
        translate --file story.txt -o cuento.txt\n  \
        translate --reverse --gloss --file cuento.txt -o handout.html")]
    Translate(translate::TranslateArgs),
    /// Translate each line that you type, word for word
    #[command(after_help = "Examples:\n  translator\n  translator engSpan.txt")]
    Translator(translate::TranslatorArgs),
    /// Look words up, and keep dictionaries
    #[command(subcommand, alias = "dictionary")]
    Dict(DictCommand),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum DictCommand {
    /// Show a word's translations, the preferred one first
    #[command(after_help = "Examples:\n  dict lookup fox\n  dict lookup zorro --reverse")]
    Lookup(pairs::DictLookupArgs),
    /// List the dictionaries
    #[command(after_help = "Examples:\n  dict list\n  dict list --builtin")]
    List(manage::DictListArgs),
    /// Show a dictionary's words and translations
    #[command(after_help = "Examples:\n  dict show engSpan\n  dict show starter sun*")]
    Show(pairs::DictShowArgs),
    /// Choose the dictionaries that translate; an earlier one overrides a later
    #[command(after_help = "Examples:\n  dict use engSpan\n  dict use engSpan starter")]
    Use {
        /// One or more, in order of precedence
        #[arg(value_name = "DICT", required = true)]
        names: Vec<String>,
    },
    /// Pin the translation of a word that is to be used
    #[command(after_help = "Examples:\n  \
        dict prefer car carro --dict starter\n  \
        dict prefer car --clear")]
    Prefer(entry::DictPreferArgs),
    /// Show how much of a text is known, and its unknown words by frequency
    #[command(after_help = "Examples:\n  \
        dict missing story.txt\n  \
        dict missing story.txt -o new-words.csv")]
    Missing(missing::DictMissingArgs),
    /// List a text's words by base form, with their meanings and a sentence each
    #[command(alias = "vocabulary")]
    #[command(after_help = "Examples:\n  \
        dict vocab cuento.txt\n  \
        dict vocab cuento.txt --known unit1 --known unit2 --save unit3")]
    Vocab(vocabulary::DictVocabArgs),
    /// Ask a list's words; with -o, write a test to print, and its key
    #[command(after_help = "Examples:\n  \
        dict quiz unit3\n  \
        dict quiz unit3 --reverse --count 20 -o test.html")]
    Quiz(quiz::DictQuizArgs),
    /// Say which two languages a dictionary has
    #[command(after_help = "Example:\n  dict languages unit3 Spanish English")]
    Languages(manage::DictLanguagesArgs),
    /// Add, change or remove a word
    #[command(subcommand)]
    Entry(EntryCommand),
    /// Start an empty dictionary
    #[command(after_help = "Example:\n  dict add unit3")]
    Add {
        /// What to call it
        name: String,
    },
    /// Give a dictionary another name
    #[command(after_help = "Example:\n  dict rename engSpan spanish")]
    Rename {
        /// Which one
        #[arg(value_name = "DICT")]
        dictionary: String,
        /// What to call it
        name: String,
    },
    /// Remove a dictionary
    #[command(after_help = "Example:\n  dict remove engSpan")]
    Remove {
        /// Which one
        #[arg(value_name = "DICT")]
        dictionary: String,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum EntryCommand {
    /// Add a word, or another translation of one
    #[command(after_help = "Examples:\n  \
        dict entry add over sobre\n  \
        dict entry add \"ice cream\" \"helado {m}\"")]
    Add(entry::EntryPairArgs),
    /// Replace a word's translations with one
    #[command(after_help = "Example:\n  dict entry set that ese")]
    Set(entry::EntryPairArgs),
    /// Remove a word, or one of its translations
    #[command(after_help = "Examples:\n  dict entry remove crazy\n  dict entry remove that este")]
    Remove(entry::EntryRemoveArgs),
}

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    match command {
        Command::Translate(args) => translate::translate(session, &args),
        Command::Translator(args) => translate::dialog(session, args),
        Command::Dict(command) => run_dict(session, command),
    }
}

fn run_dict(session: &mut Session, command: DictCommand) -> Result<()> {
    match command {
        DictCommand::Lookup(args) => pairs::look_up(session, &args),
        DictCommand::List(args) => manage::list(session, &args),
        DictCommand::Show(args) => pairs::show(session, &args),
        DictCommand::Use { names } => manage::use_only(session, &names),
        DictCommand::Prefer(args) => entry::prefer(session, args),
        DictCommand::Missing(args) => missing::missing(session, &args),
        DictCommand::Vocab(args) => vocabulary::vocabulary(session, &args),
        DictCommand::Quiz(args) => quiz::quiz(session, &args),
        DictCommand::Languages(args) => manage::set_languages(session, &args),
        DictCommand::Entry(EntryCommand::Add(args)) => entry::add(session, &args),
        DictCommand::Entry(EntryCommand::Set(args)) => entry::set(session, &args),
        DictCommand::Entry(EntryCommand::Remove(args)) => entry::remove(session, args),
        DictCommand::Add { name } => manage::add(session, &name),
        DictCommand::Rename { dictionary, name } => manage::rename(session, &dictionary, &name),
        DictCommand::Remove { dictionary } => manage::remove(session, &dictionary),
    }
}
