//! The verbs of `word`.

use clap::Subcommand;

use super::define::{self, DefineArgs};
use super::lexicon_flag::LexiconFlag;
use super::score::{self, ScoreArgs};
use super::search::{self, SearchFlags};
use crate::base::error::Result;
use crate::cli::Session;
use crate::subjects::words::rules::anagram::Using;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum WordVerb {
    /// Add up the tile values of words, a stored list or a file
    #[command(after_help = "Examples:\n  word score cat platypus\n  \
        word score churro --tiles spanish\n  \
        word score --file words.txt -o scores.txt")]
    Score(ScoreArgs),
    /// Say whether words are in the lexicon
    #[command(after_help = "Example:\n  word check qi hammer gh")]
    Check {
        /// The words
        #[arg(value_name = "WORD", required = true)]
        words: Vec<String>,
        #[command(flatten)]
        lexicon: LexiconFlag,
    },
    /// Settle a challenge: one verdict for all the words, without saying which is wrong
    #[command(after_help = "Example:\n  word judge quixotic qi ut")]
    Judge {
        /// The words that were challenged
        #[arg(value_name = "WORD", required = true)]
        words: Vec<String>,
        #[command(flatten)]
        lexicon: LexiconFlag,
    },
    /// Give a word's meanings, with examples, synonyms and antonyms
    #[command(after_help = "Examples:\n  word define cold\n  word define leaves --all")]
    Define(DefineArgs),
    /// Find the words that some letters make
    #[command(after_help = "Examples:\n  word anagram retains\n  word anagram quiz? --sub")]
    Anagram {
        /// The letters, with ? for a blank
        letters: String,
        /// Also words that use only some of them
        #[arg(long)]
        sub: bool,
        #[command(flatten)]
        flags: SearchFlags,
    },
    /// Find the words that fit a pattern
    #[command(after_help = "Examples:\n  word match c?t\n  word match q[^u]*\n  \
        word match ??????? --sort chance --limit 100 --save sevens")]
    Match {
        /// ? is any letter, * any letters or none, [aeiou] one of these and [^s] any other
        pattern: String,
        #[command(flatten)]
        flags: SearchFlags,
    },
    /// Find the words made by adding one letter at either end
    #[command(after_help = "Example:\n  word hooks are")]
    Hooks {
        /// The word to add to
        word: String,
        #[command(flatten)]
        flags: SearchFlags,
    },
}

pub fn run(session: &mut Session, verb: WordVerb) -> Result<()> {
    match verb {
        WordVerb::Score(args) => score::score(session, args),
        WordVerb::Check { words, lexicon } => score::check(session, &words, &lexicon),
        WordVerb::Judge { words, lexicon } => score::judge(session, &words, &lexicon),
        WordVerb::Define(args) => define::define(session, &args),
        WordVerb::Anagram {
            letters,
            sub,
            flags,
        } => {
            let using = if sub {
                Using::SomeLetters
            } else {
                Using::AllLetters
            };
            search::anagrams(session, &letters, using, &flags)
        }
        WordVerb::Match { pattern, flags } => search::matches(session, &pattern, &flags),
        WordVerb::Hooks { word, flags } => search::hooks(session, &word, &flags),
    }
}
