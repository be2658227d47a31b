//! The `scrabble` dialog.

use super::flags::{OccasionFlags, round_number};
use super::narration;
use super::sitting::{Sitting, change_to_game};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::report::{Report, Styled, Tone, row, wrapped};
use crate::subjects::games::engine::Knowledge;
use crate::subjects::games::model::game::{Game, Seat, names_fitting};
use crate::subjects::games::model::settings::{GameKind, GameOrigin, WordRules};
use crate::subjects::games::model::turn::{Action, Turn};
use crate::subjects::games::rules::word_game::{self, MOST_PLAYERS, SKIP};
use crate::subjects::games::{edit, players, sql};
use crate::subjects::words::commands::LexiconFlag;
use crate::subjects::words::meanings::short_meaning;

#[derive(clap::Args)]
pub struct ScrabbleArgs {
    /// The players are this course's students
    #[arg(long, value_name = "COURSE")]
    course: Option<String>,
    /// Leave out a student who is away; give it once for each
    #[arg(long, value_name = "STUDENT", requires = "course")]
    without: Vec<String>,
    /// End after this many rounds, without asking
    #[arg(long, value_name = "N", value_parser = round_number())]
    rounds: Option<u32>,
    /// Refuse a word that has already been played in this game
    #[arg(long)]
    no_repeats: bool,
    #[command(flatten)]
    lexicon: LexiconFlag,
    #[command(flatten)]
    occasion: OccasionFlags,
}

pub fn start(session: &mut Session, args: &ScrabbleArgs) -> Result<()> {
    let (lexicon, graph) = args.lexicon.graph(session)?;
    let class = args
        .course
        .as_deref()
        .map(|course| class_seats(session, course, &args.without))
        .transpose()?;
    let mut welcome = Styled::new(Tone::Strong, "Welcome to Scrabble!");
    welcome.push(
        Tone::Plain,
        " Take turns to type a word and score its tiles.",
    );
    session.say(welcome)?;
    if class.is_some() || args.rounds.is_some() || args.no_repeats {
        session.say(format!("Type {SKIP} to skip a player."))?;
    }
    let seats = match class {
        Some(seats) => Some(seats),
        None => ask_for_players(session)?,
    };
    let Some(seats) = seats else {
        return Ok(());
    };
    let mut game = Game::new(GameKind::Word, GameOrigin::Played, seats)?;
    game.lexicon = Some(lexicon.name.clone());
    game.tile_set = lexicon.tile_set;
    game.word_rules = WordRules {
        rounds: args.rounds,
        no_repeats: args.no_repeats,
    };
    args.occasion.given().apply_to_new(&mut game);

    // The start joins the turns, so that one undo takes the whole game away.
    let expected_id = session.read(sql::next_id)?;
    let change = change_to_game(session, expected_id);
    let mut notices = Notices::default();
    let id = session.transact_as("play a word game", change, |tx| {
        edit::add(tx, &mut game, &mut notices)
    })?;
    session.notify(notices);

    let knowledge = Knowledge::of(graph);
    let sitting = Sitting {
        id,
        game,
        lexicon,
        knowledge,
    };
    play(session, sitting)
}

fn class_seats(session: &mut Session, course: &str, away: &[String]) -> Result<Vec<Seat>> {
    let mut class = session.read(|db| players::of_course(db, course))?;
    for typed in away {
        match names_fitting(typed, &class)[..] {
            [index] => class.remove(index),
            [] => return Err(names::unknown("student", typed, &class)),
            _ => {
                return Err(
                    Error::new(format!("more than one student is called {typed}"))
                        .hint("give the whole name"),
                );
            }
        };
    }
    if !(1..=MOST_PLAYERS).contains(&class.len()) {
        let cause = format!(
            "the word game has 1 to {MOST_PLAYERS} players, not {}",
            class.len()
        );
        return Err(Error::new(cause));
    }
    class.iter().map(|name| Seat::of(name)).collect()
}

pub fn resume(session: &mut Session, sitting: Sitting) -> Result<()> {
    let scores = sitting.game.score_line();
    session.say(format!("Welcome back to game {}: {scores}.", sitting.id))?;
    play(session, sitting)
}

/// Asks until `accept` takes the answer, giving its reason each time. There is nothing at the end
/// of input.
fn insist<T>(
    session: &mut Session,
    prompt: &str,
    choices: &[String],
    mut accept: impl FnMut(&mut Session, &str) -> Result<T>,
) -> Result<Option<T>> {
    while let Some(answer) = session.ask_offering(prompt, choices)? {
        match accept(session, &answer) {
            Ok(value) => return Ok(Some(value)),
            Err(error) => session.say_why(error)?,
        }
    }
    Ok(None)
}

fn ask_for_players(session: &mut Session) -> Result<Option<Vec<Seat>>> {
    let count = insist(session, "How many players? ", &[], |_, answer| {
        parse_player_count(answer)
    })?;
    let Some(count) = count else {
        return Ok(None);
    };
    let known = session.read(sql::players::names)?;
    let mut seats = Vec::new();
    for number in 1..=count {
        let prompt = format!("Player {number}: ");
        let seat = insist(session, &prompt, &known, |session, name| {
            new_seat(session, name, &seats)
        })?;
        let Some(seat) = seat else {
            return Ok(None);
        };
        seats.push(seat);
    }
    Ok(Some(seats))
}

fn parse_player_count(answer: &str) -> Result<usize> {
    match answer.parse() {
        Ok(count @ 1..=MOST_PLAYERS) => Ok(count),
        _ => Err(Error::new(format!(
            "type a whole number from 1 to {MOST_PLAYERS}, such as 2"
        ))),
    }
}

/// A known player is seated under the name that they go by now.
fn new_seat(session: &mut Session, name: &str, taken: &[Seat]) -> Result<Seat> {
    let seat = match session.read(|db| sql::players::find(db, name))? {
        Some(known) => Seat::of(&known.name)?,
        None => Seat::of(name)?,
    };
    if let Some(other) = taken.iter().find(|other| other.is_named(&seat.player)) {
        let cause = format!("there is already a player named {}", other.player);
        return Err(Error::new(cause));
    }
    Ok(seat)
}

fn play(session: &mut Session, mut sitting: Sitting) -> Result<()> {
    let outcome = play_rounds(session, &mut sitting);
    if sitting.game.finished {
        session.say_table(&scoreboard(&sitting.game))?;
        return session.say(Styled::new(Tone::Good, narration::verdict(&sitting.game)));
    }
    sitting.tell_if_kept(session, &outcome);
    outcome
}

/// Until the game is finished or the input ends.
fn play_rounds(session: &mut Session, sitting: &mut Sitting) -> Result<()> {
    while !sitting.game.finished {
        let Some(turn) = ask_for_word(session, sitting)? else {
            break;
        };
        let mut after = sitting.game.clone();
        after.push(turn.clone());
        let rounds = after.word_rules.rounds;
        after.finished =
            rounds.is_some_and(|rounds| word_game::rounds_played(&after) >= rounds as usize);
        sitting.save(session, after)?;
        announce(session, sitting, &turn)?;

        let round_is_over = word_game::to_move(&sitting.game) == 0;
        if round_is_over && rounds.is_none() {
            let Some(answer) = session.ask("If exit, type Y: ")? else {
                break;
            };
            let mut after = sitting.game.clone();
            after.finished = matches!(answer.to_lowercase().as_str(), "y" | "yes");
            sitting.save(session, after)?;
        }
    }
    Ok(())
}

fn ask_for_word(session: &mut Session, sitting: &Sitting) -> Result<Option<Turn>> {
    let game = &sitting.game;
    let player = &game.seats[word_game::to_move(game)].player;
    if let Some(rounds) = game.word_rules.rounds
        && word_game::to_move(game) == 0
    {
        let round = word_game::rounds_played(game) + 1;
        session.say(Styled::new(
            Tone::Strong,
            format!("Round {round} of {rounds}"),
        ))?;
    }
    let prompt = format!("{player} | Type a word: ");
    insist(session, &prompt, &[], |_, entry| {
        word_game::next_turn(game, entry, sitting.knowledge.graph())
    })
}

fn announce(session: &mut Session, sitting: &Sitting, turn: &Turn) -> Result<()> {
    if turn.action == Action::Pass {
        return session.say("  Skipped.");
    }
    let points = counted(turn.score, "point");
    let total = sitting.game.seats[turn.seat].score;
    let mut result = Styled::new(Tone::Strong, format!("  {}", turn.word));
    result.push(
        Tone::Plain,
        format!(" scores {points}, for a total of {total}."),
    );
    session.say(result)?;

    let meaning = session.read(|db| short_meaning(db, &sitting.lexicon, &turn.word))?;
    let meaning = meaning
        .as_deref()
        .unwrap_or("(a good word, with no meaning on file)");
    let (width, _) = session.console().size();
    for line in wrapped(meaning, width.saturating_sub(2)) {
        session.say(Styled::new(Tone::Accent, format!("  {line}")))?;
    }
    Ok(())
}

fn scoreboard(game: &Game) -> Report {
    let mut seats: Vec<(usize, &Seat)> = game.seats.iter().enumerate().collect();
    seats.sort_by_key(|(_, seat)| -seat.score);
    let mut report = Report::new(["player", "words", "score"]);
    for (index, seat) in seats {
        let words: Vec<&String> = game.plays_of(index).iter().map(|turn| &turn.word).collect();
        report.push(row![&seat.player, words, seat.score]);
    }
    report
}
