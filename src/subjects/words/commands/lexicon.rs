//! `lexicon`.

use clap::Subcommand;
use rusqlite::Connection;

use super::lexicon_flag::LexiconFlag;
use crate::base::error::Result;
use crate::base::names::{grouped, listed};
use crate::cli::Session;
use crate::cli::filters::NameFilter;
use crate::report::{Cell, Column, Report, row};
use crate::subjects::words::model::{Lexicon, Ruling, WORD_LENGTH};
use crate::subjects::words::rules::score;
use crate::subjects::words::tiles::TileSet;
use crate::subjects::words::{lexicons, sql};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum LexiconVerb {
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
    Allow(RulingArgs),
    /// Stop words from counting
    #[command(after_help = "Example:\n  lexicon ban za zas")]
    Ban(RulingArgs),
    /// Remove an imported lexicon
    #[command(after_help = "Example:\n  lexicon remove club")]
    Remove {
        /// The lexicon
        #[arg(value_name = "LEXICON")]
        name: String,
    },
}

#[derive(clap::Args)]
pub struct RulingArgs {
    /// The words, each form by itself
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
    #[command(flatten)]
    lexicon: LexiconFlag,
}

pub fn run(session: &mut Session, verb: LexiconVerb) -> Result<()> {
    match verb {
        LexiconVerb::List(filter) => list(session, &filter),
        LexiconVerb::Show { name } => show(session, name.as_deref()),
        LexiconVerb::Use { name } => choose(session, &name),
        LexiconVerb::Allow(args) => rule(session, &args, Ruling::Allowed),
        LexiconVerb::Ban(args) => rule(session, &args, Ruling::Banned),
        LexiconVerb::Remove { name } => remove(session, &name),
    }
}

fn list(session: &mut Session, filter: &NameFilter) -> Result<()> {
    let mut report = Report::new([
        "name", "words", "allowed", "banned", "built_in", "in_use", "tiles",
    ])
    .with("tiles", Column::if_filled)
    .with("allowed", Column::if_filled)
    .with("banned", Column::if_filled);
    session.read(|db| {
        let in_use = lexicons::in_use(db)?;
        for lexicon in lexicons::all(db)? {
            if filter.admits(&lexicon.name) {
                report.push(summary_row(db, &lexicon, &in_use)?);
            }
        }
        Ok(())
    })?;
    session.show(report)
}

fn summary_row(db: &Connection, lexicon: &Lexicon, in_use: &Lexicon) -> Result<Vec<Cell>> {
    let rulings = sql::rulings::all(db, lexicon)?;
    let word_count = lexicons::graph(db, lexicon)?.word_count();
    Ok(row![
        &lexicon.name,
        Cell::from(word_count).shown_as(grouped(word_count)),
        ruling_count(&rulings, Ruling::Allowed),
        ruling_count(&rulings, Ruling::Banned),
        lexicon.is_built_in(),
        lexicon.base == in_use.base,
        tiles_cell(lexicon.tile_set)
    ])
}

/// People see a blank for English, so that a column of nothing else is left out.
fn tiles_cell(tile_set: TileSet) -> Cell {
    let cell = Cell::from(tile_set.name());
    if tile_set.is_english() {
        cell.shown_as("")
    } else {
        cell
    }
}

/// People see a blank for none, so that a column of nothing else is left out.
fn ruling_count(rulings: &[(String, Ruling)], wanted: Ruling) -> Cell {
    let matching = rulings.iter().filter(|(_, ruling)| *ruling == wanted);
    match matching.count() {
        0 => Cell::from(0).shown_as(""),
        count => Cell::from(count),
    }
}

fn show(session: &mut Session, name: Option<&str>) -> Result<()> {
    let (lexicon, rulings) = session.read(|db| {
        let lexicon = lexicons::named_or_in_use(db, name)?;
        let rulings = sql::rulings::all(db, &lexicon)?;
        Ok((lexicon, rulings))
    })?;
    let mut report = Report::new(["word", "ruling"])
        .when_empty(format!("No word is allowed or banned in {}.", lexicon.name));
    for (word, ruling) in rulings {
        report.push(row![word, past_tense(ruling)]);
    }
    session.show(report)
}

fn choose(session: &mut Session, name: &str) -> Result<()> {
    let description = format!("use lexicon {name}");
    let lexicon = session.transact(&description, |tx| lexicons::choose(tx, name))?;
    session.tell(format!("Now using the lexicon {}.", lexicon.name));
    Ok(())
}

fn rule(session: &mut Session, args: &RulingArgs, ruling: Ruling) -> Result<()> {
    let lexicon = session.read(|db| lexicons::named_or_in_use(db, args.lexicon.name()))?;
    let words = lexicon_words(&args.words, lexicon.tile_set)?;
    let word_names = listed(&words, "and");
    let description = format!("{} {word_names}", imperative(ruling));
    let mut has_changed = false;
    let lexicon = session.transact(&description, |tx| {
        let lexicon = lexicons::named_or_in_use(tx, args.lexicon.name())?;
        for word in &words {
            has_changed |= lexicons::rule(tx, &lexicon, word, ruling)?;
        }
        Ok(lexicon)
    })?;

    let name = lexicon.name;
    let are = if words.len() == 1 { "is" } else { "are" };
    let when = if has_changed { "now" } else { "already" };
    let ruled = past_tense(ruling);
    session.tell(format!("In {name}, {word_names} {are} {when} {ruled}."));
    Ok(())
}

/// The words as a lexicon would hold them. Any that it could not hold is refused.
fn lexicon_words(typed: &[String], tile_set: TileSet) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for word in typed {
        words.push(score::require_playable(word, tile_set)?);
    }
    for word in &words {
        WORD_LENGTH.check(word.chars().count())?;
    }
    Ok(words)
}

fn imperative(ruling: Ruling) -> &'static str {
    match ruling {
        Ruling::Allowed => "allow",
        Ruling::Banned => "ban",
    }
}

fn past_tense(ruling: Ruling) -> &'static str {
    match ruling {
        Ruling::Allowed => "allowed",
        Ruling::Banned => "banned",
    }
}

fn remove(session: &mut Session, name: &str) -> Result<()> {
    let description = format!("remove lexicon {name}");
    let (removed, in_use) = session.transact(&description, |tx| {
        let removed = lexicons::remove(tx, name)?;
        let in_use = lexicons::in_use(tx)?;
        Ok((removed.name, in_use.name))
    })?;
    session.tell(format!(
        "Removed the lexicon {removed}. The one in use is {in_use}."
    ));
    Ok(())
}
