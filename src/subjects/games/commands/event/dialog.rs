//! `event results`: a round's scores, a board at a time. Each is saved as it is typed.

use super::choice::{self, EventName};
use super::{running, tables};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::counted;
use crate::cli::Session;
use crate::report::{Styled, Tone};
use crate::subjects::games::events;
use crate::subjects::games::model::event::{Event, Round};
use crate::subjects::games::model::game::Seat;
use crate::subjects::games::rules::event_book::Match;

const GREETING: &str =
    "Type the two scores in the order of the names. Enter skips a board, and quit stops.
A slip from any board is Ann 312 Bo 287, and a no-show is forfeit Ann.";

enum ResultAnswer {
    Skip,
    Quit,
    Scores([Seat; 2]),
    Forfeit(String),
}

impl ResultAnswer {
    fn parse(answer: &str, players: [&str; 2]) -> Result<Self> {
        let answer = answer.replace(',', " ");
        let mut words: Vec<&str> = answer.split_whitespace().collect();
        if let [both] = words[..]
            && let Some((first, second)) = both.split_once('-')
            && !first.is_empty()
        {
            words = vec![first, second];
        }
        match words[..] {
            [] => return Ok(Self::Skip),
            [word] if ["q", "quit", "exit"].contains(&word.to_lowercase().as_str()) => {
                return Ok(Self::Quit);
            }
            [word, ref name @ ..] if word.eq_ignore_ascii_case("forfeit") && !name.is_empty() => {
                return Ok(Self::Forfeit(name.join(" ")));
            }
            [first, second] if first.parse::<i64>().is_ok() => {
                words = vec![players[0], first, players[1], second]
            }
            _ => {}
        }
        let words: Vec<String> = words.into_iter().map(String::from).collect();
        let seats = running::two_seats(&words)
            .map_err(|_| Error::new("type two whole scores, such as 312 287"))?;
        Ok(Self::Scores(seats))
    }
}

pub fn run(session: &mut Session, event: &EventName, given: Option<Round>) -> Result<()> {
    let event = event.chosen(session)?;
    let book = choice::read(session, &event)?;
    let first_open = book.open_matches().first().and_then(|open| open.round);
    let round = choice::round_to_show(&book, given.or(first_open))?;
    session.say(Styled::new(
        Tone::Strong,
        format!("{}, round {round}", event.name),
    ))?;
    if given.is_none() && first_open.is_none() {
        return session.say(format!(
            "Every result is in. To go over them, add --round {round}."
        ));
    }
    for line in GREETING.lines() {
        session.say(Styled::new(Tone::Faint, line))?;
    }

    // Boards are known by their first players. Another window may fill some in meanwhile.
    let mut done: Vec<String> = Vec::new();
    loop {
        let book = choice::read(session, &event)?;
        let mut due = book.matches_in(round).into_iter();
        let Some(board) = due.find(|board| {
            (given.is_some() || board.game.is_none())
                && !done.iter().any(|player| board.has(player))
        }) else {
            break;
        };
        let Some(answer) = session.ask(&prompt(&board))? else {
            break;
        };
        let is_for_this_board = !answer.contains(char::is_alphabetic);
        let outcome = match ResultAnswer::parse(&answer, board.players) {
            Ok(ResultAnswer::Quit) => break,
            Ok(answer) => obey(session, &event, round, answer),
            Err(error) => Err(error),
        };
        match outcome {
            Ok(()) if is_for_this_board => done.push(board.players[0].to_owned()),
            Ok(()) => {}
            Err(error) => session.say_why(error)?,
        }
    }
    sum_up(session, &event, round)
}

fn prompt(board: &Match) -> String {
    let [first, second] = board.players;
    let number = board
        .board
        .map(|number| format!("Board {number} | "))
        .unwrap_or_default();
    match board.scores_for(first) {
        Some([own, other]) => format!("{number}{first}, {second} [{own} {other}]: "),
        None => format!("{number}{first}, {second}: "),
    }
}

fn obey(session: &mut Session, event: &Event, round: Round, answer: ResultAnswer) -> Result<()> {
    let description = format!("record a result in round {round} of {}", event.name);
    let mut notices = Notices::default();
    let sentence = match answer {
        ResultAnswer::Skip | ResultAnswer::Quit => return Ok(()),
        ResultAnswer::Scores(seats) => session.transact(&description, |tx| {
            running::record(
                tx,
                &events::load(tx, &event.name)?,
                seats,
                Some(round),
                &mut notices,
            )
        })?,
        ResultAnswer::Forfeit(player) => session.transact(&description, |tx| {
            let book = events::load(tx, &event.name)?;
            running::sit_out(tx, &book, &player, Some(round), -book.event.rules.bye)
        })?,
    };
    session.notify(notices);
    session.say(Styled::new(Tone::Faint, format!("  {sentence}")))
}

fn sum_up(session: &mut Session, event: &Event, round: Round) -> Result<()> {
    let book = choice::read(session, event)?;
    let matches = book.matches_in(round);
    match matches.iter().filter(|board| board.game.is_none()).count() {
        0 => session.say_table(&tables::standings(&book)),
        open => session.say(format!(
            "Round {round} still awaits {}. `event results` goes on.",
            counted(open, "result")
        )),
    }
}
