//! `dict quiz`: at the prompt, or as a test to print.

use rand::SeedableRng;
use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::seq::SliceRandom;
use rusqlite::Connection;

use super::flags::direction;
use super::text::writes_html;
use crate::base::error::{Error, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::report::{Format, Report, Styled, Tone, harmless, row};
use crate::subjects::dict::formats::print::test;
use crate::subjects::dict::language::Language;
use crate::subjects::dict::lesson::{self, Card, Quiz, Verdict};
use crate::subjects::dict::library;

const GIVE_UP: &str = "?";

#[derive(clap::Args)]
pub struct DictQuizArgs {
    /// Which list (default: the first in use)
    #[arg(value_name = "DICT")]
    dictionary: Option<String>,
    /// Show the translations, and ask for the words
    #[arg(long, short)]
    reverse: bool,
    /// Ask only so many words
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Keep the list's order
    #[arg(long, conflicts_with = "seed")]
    in_order: bool,
    /// Shuffle in the same way each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

struct Deck {
    name: String,
    cards: Vec<Card>,
    answer_language: Option<Language>,
}

pub fn quiz(session: &mut Session, args: &DictQuizArgs) -> Result<()> {
    let mut deck = session.read(|db| read_deck(db, args))?;
    if !args.in_order {
        deck.cards.shuffle(&mut generator(args.seed)?);
    }
    if let Some(count) = args.count {
        deck.cards.truncate(count as usize);
    }
    if session.output_file().is_some() {
        write_test(session, deck)
    } else {
        ask(session, deck)
    }
}

fn read_deck(db: &Connection, args: &DictQuizArgs) -> Result<Deck> {
    let dictionary = library::named_or_first_in_use(db, args.dictionary.as_deref())?;
    let name = dictionary.name.clone();
    if dictionary.has_built_in_words {
        return Err(Error::new(format!("{name} is too large to be a quiz"))
            .hint("name a list of your own; `dict vocab FILE --save NAME` makes one from a text"));
    }
    let direction = direction(args.reverse);
    let pairs = library::all_pairs(db, &dictionary)?.into_iter();
    let cards = lesson::cards_of(pairs.map(|pair| pair.facing(direction)).collect());
    if cards.is_empty() {
        return Err(Error::new(format!("{name} has no words to ask")));
    }
    let languages = library::languages(db, &dictionary)?.facing(direction);
    Ok(Deck {
        name,
        cards,
        answer_language: languages.translation,
    })
}

fn generator(seed: Option<u64>) -> Result<Xoshiro256PlusPlus> {
    match seed {
        Some(seed) => Ok(Xoshiro256PlusPlus::seed_from_u64(seed)),
        None => Xoshiro256PlusPlus::try_from_rng(&mut SysRng)
            .map_err(|error| Error::new(error.to_string())),
    }
}

fn write_test(session: &mut Session, Deck { name, cards, .. }: Deck) -> Result<()> {
    let text = if writes_html(session) {
        test::as_html(&name, &cards)
    } else if session.format() == Format::Plain {
        test::as_text(&harmless(&name), &cards)
    } else {
        let mut report = Report::new(["number", "question", "answer"]);
        for (number, card) in (1_i64..).zip(&cards) {
            report.push(row![number, &card.question, card.all_answers()]);
        }
        return session.show(report);
    };
    session.write_result(|out| Ok(out.write_all(text.as_bytes())?))
}

fn ask(session: &mut Session, deck: Deck) -> Result<()> {
    session.tell(format!(
        "{} of {}. {GIVE_UP} shows the answer, and an empty line leaves.",
        counted(deck.cards.len(), "word"),
        deck.name
    ));
    let mut quiz = Quiz::new(deck.cards, deck.answer_language);
    while let Some(card) = quiz.card().cloned() {
        let prompt = format!("[{} left] {}: ", quiz.cards_left(), card.question);
        let typed = session.ask(&prompt)?.unwrap_or_default();
        if typed.is_empty() {
            break;
        }
        let answers = card.all_answers();
        session.say(match quiz.answer(&typed) {
            Verdict::Right => Styled::new(Tone::Good, "Right."),
            Verdict::Unaccented(answer) => {
                Styled::new(Tone::Good, format!("Right, but mind the accent: {answer}"))
            }
            Verdict::Wrong if typed == GIVE_UP => Styled::new(Tone::Caution, answers),
            Verdict::Wrong => Styled::new(Tone::Caution, format!("No: {answers}")),
        })?;
    }
    say_score(session, &quiz)
}

fn say_score(session: &mut Session, quiz: &Quiz) -> Result<()> {
    let asked = quiz.right_at_once + quiz.missed.len();
    if asked == 0 {
        return Ok(());
    }
    let right = quiz.right_at_once;
    session.say(format!("{right} of {asked} right the first time."))?;
    if !quiz.missed.is_empty() {
        let missed: Vec<&str> = quiz.missed.iter().map(|card| &*card.question).collect();
        session.say(format!("To review: {}.", missed.join(", ")))?;
    }
    Ok(())
}
