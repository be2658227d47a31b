//! The `scrabble` dialog.

use super::files::{Occasion, note_look_alikes};
use super::narration;
use super::playing::{Sitting, turns_of};
use crate::base::error::{Error, ErrorKind, Notices, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::report::{Report, Styled, Tone, row};
use crate::subjects::games::record::{Game, Kind, Origin, Seat, Turn};
use crate::subjects::games::sql::{self, players};
use crate::subjects::games::word_game::{self, MOST_PLAYERS};
use crate::subjects::words::commands::{LexiconFlag, short_meaning, wrapped};

#[derive(clap::Args)]
pub struct ScrabbleArgs {
    #[command(flatten)]
    lexicon: LexiconFlag,
    #[command(flatten)]
    occasion: Occasion,
}

/// Asks until `accept` takes the answer, giving its reason each time. There is nothing at the end of input.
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

pub fn start(session: &mut Session, args: &ScrabbleArgs) -> Result<()> {
    let (lexicon, graph) = args.lexicon.graph(session)?;
    session.say(Styled::new(Tone::Strong, "Welcome to Scrabble!").then(
        Tone::Plain,
        " Take turns to type a word and score its tiles.",
    ))?;
    let Some(seats) = seat_players(session)? else {
        return Ok(());
    };
    let mut game = Game {
        lexicon: Some(lexicon.name.clone()),
        ..Game::new(Kind::Word, Origin::Played, seats)?
    };
    args.occasion.apply_to_new(&mut game);
    // The start joins the turns, so that one undo takes the whole game away.
    let change = session.read(sql::next_id).map(|id| turns_of(session, id))?;
    let mut notices = Notices::default();
    let id = session.transact_as("play a word game", change, |tx| {
        note_look_alikes(tx, &game, &mut notices)?;
        sql::insert(tx, &mut game)
    })?;
    session.notify(notices);
    play(session, Sitting::new(id, game, lexicon, graph))
}

fn seat_players(session: &mut Session) -> Result<Option<Vec<Seat>>> {
    let count = insist(session, "How many players? ", &[], |_, answer| {
        let count = answer
            .parse()
            .ok()
            .filter(|count| (1..=MOST_PLAYERS).contains(count));
        count.ok_or_else(|| {
            Error::new(format!(
                "type a whole number from 1 to {MOST_PLAYERS}, such as 2"
            ))
        })
    })?;
    let (known, mut seats) = (session.read(players::names)?, Vec::<Seat>::new());
    for number in 1..=count.unwrap_or(0) {
        let seat = insist(
            session,
            &format!("Player {number}: "),
            &known,
            |session, name| {
                let stored = session.read(|db| players::find(db, name))?;
                let seat = Seat::of(stored.as_ref().map_or(name, |player| &player.name))?;
                match seats
                    .iter()
                    .find(|other| names::key(&other.player) == names::key(&seat.player))
                {
                    Some(other) => Err(Error::new(format!(
                        "there is already a player named {}",
                        other.player
                    ))),
                    None => Ok(seat),
                }
            },
        )?;
        let Some(seat) = seat else { return Ok(None) };
        seats.push(seat);
    }
    Ok(count.map(|_| seats))
}

pub fn resume(session: &mut Session, sitting: Sitting) -> Result<()> {
    session.say(format!(
        "Welcome back to game {}: {}.",
        sitting.id,
        narration::score_line(&sitting.game)
    ))?;
    play(session, sitting)
}

fn play(session: &mut Session, mut sitting: Sitting) -> Result<()> {
    let outcome = rounds(session, &mut sitting);
    if sitting.game.finished {
        session.say_table(&scoreboard(&sitting.game))?;
        return session.say(Styled::new(Tone::Good, narration::verdict(&sitting.game)));
    }
    if outcome
        .as_ref()
        .err()
        .is_none_or(|error| error.kind() == ErrorKind::Cancelled)
    {
        session.tell(format!(
            "Game {0} is kept. `game resume {0}` goes on with it.",
            sitting.id
        ));
    }
    outcome
}

fn rounds(session: &mut Session, sitting: &mut Sitting) -> Result<()> {
    while !sitting.game.finished {
        let prompt = format!(
            "{} | Type a word: ",
            sitting.game.seats[word_game::to_move(&sitting.game)].player
        );
        let turn = insist(session, &prompt, &[], |_, entry| {
            word_game::turn(&sitting.game, entry, sitting.knowledge.graph())
        })?;
        let Some(turn) = turn else { break };
        let mut after = sitting.game.clone();
        after.push(turn.clone());
        sitting.save(session, after)?;
        announce(session, sitting, &turn)?;
        if word_game::to_move(&sitting.game) == 0 {
            let Some(answer) = session.ask("If exit, type Y: ")? else {
                break;
            };
            let finished = ["y", "yes"].contains(&&*answer.to_lowercase());
            sitting.save(
                session,
                Game {
                    finished,
                    ..sitting.game.clone()
                },
            )?;
        }
    }
    Ok(())
}

fn announce(session: &mut Session, sitting: &Sitting, turn: &Turn) -> Result<()> {
    let total = sitting.game.seats[turn.seat].score;
    let points = format!(
        " scores {}, for a total of {total}.",
        counted(turn.score, "point")
    );
    session.say(Styled::new(Tone::Strong, format!("  {}", turn.word)).then(Tone::Plain, points))?;
    let meaning = session.read(|db| short_meaning(db, &sitting.lexicon, &turn.word))?;
    let lines = wrapped(
        meaning
            .as_deref()
            .unwrap_or("(a good word, with no meaning on file)"),
        session.console().size().0.saturating_sub(2),
    );
    lines
        .into_iter()
        .try_for_each(|line| session.say(Styled::new(Tone::Accent, format!("  {line}"))))
}

fn scoreboard(game: &Game) -> Report {
    let mut seats: Vec<_> = game.seats.iter().enumerate().collect();
    seats.sort_by_key(|(_, seat)| -seat.score);
    let mut report = Report::new(["player", "words", "score"]);
    for (index, seat) in seats {
        report.push(row![
            &seat.player,
            game.plays_of(index)
                .map(|turn| &turn.word)
                .collect::<Vec<_>>(),
            seat.score
        ]);
    }
    report
}
