//! `lexicon`, and importing one.

use clap::Subcommand;

use crate::base::error::Result;
use crate::base::names::{grouped, listed};
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::cli::import::{Import, Imported, Importer};
use crate::files::Likeness;
use crate::files::Source;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::lexicon::{Base, Lexicon, Ruling};
use crate::subjects::words::{lexicon_file, sql};

pub struct LexiconImporter;

impl Importer for LexiconImporter {
    fn kind(&self) -> &'static str {
        "lexicon"
    }

    fn likeness(&self, source: &Source) -> Result<Likeness> {
        lexicon_file::likeness(source)
    }

    fn import(&self, import: &mut Import<'_>, source: &Source) -> Result<Imported> {
        import_file(import, source)
    }
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct LexiconFlag {
    /// classroom, enable or an imported lexicon (default: the one in use)
    #[arg(long, value_name = "LEXICON")]
    lexicon: Option<String>,
}

impl LexiconFlag {
    pub fn name(&self) -> Option<&str> {
        self.lexicon.as_deref()
    }

    pub fn graph(&self, session: &mut Session) -> Result<(Lexicon, WordGraph)> {
        self.graph_or(session, None)
    }

    /// Without the flag, the lexicon that a game names, if we have it.
    pub fn graph_or(
        &self,
        session: &mut Session,
        named: Option<&str>,
    ) -> Result<(Lexicon, WordGraph)> {
        let named = named.filter(|_| self.lexicon.is_none());
        let (found, lexicon, graph) = session.read(|db| {
            let found = named
                .map(|name| sql::find_lexicon(db, name))
                .transpose()?
                .flatten();
            let lexicon = found
                .clone()
                .map_or_else(|| sql::lexicon(db, self.name()), Ok)?;
            let graph = sql::graph(db, &lexicon)?;
            Ok((found, lexicon, graph))
        })?;
        if let (Some(name), None) = (named, found) {
            session.warn(format!(
                "there is no lexicon named {name} here, so {} is used",
                lexicon.name
            ));
        }
        Ok((lexicon, graph))
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// List the lexicons
    #[command(after_help = "Example:\n  lexicon list")]
    List(NameFilter),
    /// Show the words that you have allowed or banned in a lexicon
    #[command(after_help = "Example:\n  lexicon show classroom")]
    Show {
        /// The lexicon (default: the one in use)
        #[arg(value_name = "LEXICON")]
        name: Option<String>,
    },
    /// Choose the lexicon for word tools and new games
    #[command(after_help = "Example:\n  lexicon use enable")]
    Use {
        /// The lexicon
        #[arg(value_name = "LEXICON")]
        name: String,
    },
    /// Let words count
    #[command(after_help = "Example:\n  lexicon allow emoji selfie")]
    Allow(Ruled),
    /// Stop words from counting
    #[command(after_help = "Example:\n  lexicon ban za zas")]
    Ban(Ruled),
    /// Remove an imported lexicon
    #[command(after_help = "Example:\n  lexicon remove club")]
    Remove {
        /// The lexicon
        #[arg(value_name = "LEXICON")]
        name: String,
    },
}

#[derive(clap::Args)]
pub struct Ruled {
    /// The words, each form by itself
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn run(session: &mut Session, verb: Verb) -> Result<()> {
    match verb {
        Verb::List(filter) => list(session, &filter),
        Verb::Show { name } => show(session, name.as_deref()),
        Verb::Allow(ruled) => rule(session, &ruled, Ruling::Allowed),
        Verb::Ban(ruled) => rule(session, &ruled, Ruling::Banned),
        Verb::Use { name } => {
            let lexicon = session.transact(&format!("use lexicon {name}"), |tx| {
                let lexicon = sql::lexicon(tx, Some(&name))?;
                sql::use_lexicon(tx, &lexicon).map(|()| lexicon)
            })?;
            session.tell(format!("Now using the lexicon {}.", lexicon.name));
            Ok(())
        }
        Verb::Remove { name } => {
            let (removed, in_use) = session.transact(&format!("remove lexicon {name}"), |tx| {
                let lexicon = sql::lexicon(tx, Some(&name))?;
                sql::remove_lexicon(tx, &lexicon)?;
                Ok((lexicon.name, sql::lexicon(tx, None)?.name))
            })?;
            session.tell(format!(
                "Removed the lexicon {removed}. The one in use is {in_use}."
            ));
            Ok(())
        }
    }
}

fn past_tense(ruling: Ruling) -> &'static str {
    match ruling {
        Ruling::Allowed => "allowed",
        Ruling::Banned => "banned",
    }
}

fn list(session: &mut Session, filter: &NameFilter) -> Result<()> {
    let report = Report::new(["name", "words", "allowed", "banned", "built_in", "in_use"]);
    let mut report = report
        .with("allowed", Column::if_filled)
        .with("banned", Column::if_filled);
    session.read(|db| {
        let in_use = sql::lexicon(db, None)?.base;
        for lexicon in sql::lexicons(db)?
            .iter()
            .filter(|lexicon| filter.admits(&lexicon.name))
        {
            let (rulings, mut words) = (sql::rulings(db, lexicon)?, 0usize);
            sql::graph(db, lexicon)?.for_each_word(usize::MAX, |_| words += 1);
            let [allowed, banned] = [Ruling::Allowed, Ruling::Banned].map(|ruling| {
                let count = rulings.iter().filter(|(_, each)| *each == ruling).count();
                if count == 0 {
                    Cell::from(0).shown_as("")
                } else {
                    count.into()
                }
            });
            let (words, built_in) = (
                Cell::from(words).shown_as(grouped(words)),
                !matches!(lexicon.base, Base::Imported(_)),
            );
            report.push(row![
                &lexicon.name,
                words,
                allowed,
                banned,
                built_in,
                lexicon.base == in_use
            ]);
        }
        Ok(())
    })?;
    session.show(report)
}

fn show(session: &mut Session, name: Option<&str>) -> Result<()> {
    let (rulings, lexicon) = session.read(|db| {
        let lexicon = sql::lexicon(db, name)?;
        Ok((sql::rulings(db, &lexicon)?, lexicon))
    })?;
    let mut report = Report::new(["word", "ruling"])
        .when_empty(format!("No word is allowed or banned in {}.", lexicon.name));
    report.extend(
        rulings
            .into_iter()
            .map(|(word, ruling)| row![word, past_tense(ruling)]),
    );
    session.show(report)
}

fn rule(session: &mut Session, ruled: &Ruled, ruling: Ruling) -> Result<()> {
    let words = ruled
        .words
        .iter()
        .map(|word| super::word::playable(word))
        .collect::<Result<Vec<_>>>()?;
    words
        .iter()
        .try_for_each(|word| lexicon_file::WORD.check(word.len()))?;
    let (verb, all) = (
        if ruling == Ruling::Allowed {
            "allow"
        } else {
            "ban"
        },
        listed(&words, "and"),
    );
    let (lexicon, changed) = session.transact(&format!("{verb} {all}"), |tx| {
        let lexicon = sql::lexicon(tx, ruled.lexicon.name())?;
        let changed = words.iter().try_fold(false, |any, word| {
            sql::rule(tx, &lexicon, word, ruling).map(|this| any | this)
        })?;
        Ok((lexicon.name, changed))
    })?;
    let (are, when) = (
        if words.len() == 1 { "is" } else { "are" },
        if changed { "now" } else { "already" },
    );
    session.tell(format!(
        "In {lexicon}, {all} {are} {when} {}.",
        past_tense(ruling)
    ));
    Ok(())
}

fn import_file(import: &mut Import<'_>, source: &Source) -> Result<Imported> {
    let (name, words) = (
        import.name_for(source)?,
        lexicon_file::read(source, &mut import.notices)?,
    );
    let old = sql::find_lexicon(import.tx, &name)?
        .map(|old| sql::imported_words(import.tx, &old))
        .transpose()?;
    let old = old.unwrap_or_default();
    if old != words {
        if !old.is_empty() {
            import.may_replace("lexicon", &name)?;
        }
        sql::set_lexicon(import.tx, &name, &words)?;
    }
    let added = words.keys().filter(|&word| !old.contains_key(word)).count();
    let unchanged = words
        .iter()
        .filter(|&(word, definition)| old.get(word) == Some(definition))
        .count();
    Ok(Imported {
        name,
        items: "words",
        added,
        changed: old.len() - unchanged,
        unchanged,
    })
}
