//! The dialog for a board game.

use super::board_request::{BoardRequest, REQUEST_HELP, REQUEST_WORDS};
use super::sitting::{Order, Sitting};
use super::{analysis, drawing, narration};
use crate::base::error::Result;
use crate::base::names::counted;
use crate::cli::Session;
use crate::report::{Console, Styled, Tone, wrapped};
use crate::subjects::games::model::tiles::Tiles;
use crate::subjects::games::model::turn::Action;
use crate::subjects::games::rules::referee::{Referee, Waiting};
use crate::subjects::games::sql;
use crate::subjects::words::meanings::short_meaning;
use crate::subjects::words::tiles::TileKind;

const HINTS: usize = 5;

/// What the dialog does after an answer.
enum DialogStep {
    AskAgain,
    /// Draws the board again, with this news under it.
    Redraw(Vec<Styled>),
    Leave,
}

/// The terminal's second screen, which has no scrollback. Once it is left, a rack on it is gone.
struct PrivateScreen(Console);

impl PrivateScreen {
    const ENTER: &[u8] = b"\x1b[?1049h\x1b[H";
    const LEAVE: &[u8] = b"\x1b[?1049l";

    fn enter(console: Console) -> Result<Self> {
        console.write_rendered(|out| Ok(out.write_all(Self::ENTER)?))?;
        Ok(Self(console))
    }
}

impl Drop for PrivateScreen {
    fn drop(&mut self) {
        let _ = self.0.write_rendered(|out| Ok(out.write_all(Self::LEAVE)?));
    }
}

pub fn run(session: &mut Session, mut sitting: Sitting) -> Result<()> {
    let outcome = play_turns(session, &mut sitting);
    sitting.tell_if_kept(session, &outcome);
    outcome
}

fn play_turns(session: &mut Session, sitting: &mut Sitting) -> Result<()> {
    let hides_racks = shares_a_keyboard(session, sitting);
    let greeting = "A move is a square and a word, such as 8D WORD. `help` lists the rest.";
    let mut news = vec![Styled::new(Tone::Faint, greeting)];
    loop {
        draw(session, sitting, &news)?;
        if sitting.game.finished {
            let scores = sitting.game.score_line();
            let verdict = narration::verdict(&sitting.game);
            return session.say(Styled::new(Tone::Good, format!("{scores}. {verdict}")));
        }
        let step = if hides_racks {
            play_private_turn(session, sitting, &news)?
        } else {
            play_turn(session, sitting, None)?
        };
        let DialogStep::Redraw(latest) = step else {
            return Ok(());
        };
        news = latest;
    }
}

/// Whether several people, whose racks we deal, are looking at one screen.
pub fn shares_a_keyboard(session: &Session, sitting: &Sitting) -> bool {
    let people = sitting.game.seats.iter().filter(|seat| !seat.is_computer());
    people.count() > 1
        && sitting.game.seed.is_some()
        && session.is_attended()
        && session.console().is_terminal()
}

fn draw(session: &mut Session, sitting: &Sitting, news: &[Styled]) -> Result<()> {
    drawing::game_in_play(session, sitting.id, &sitting.referee()?)?;
    for line in news {
        session.say(line.clone())?;
    }
    Ok(())
}

/// Waits until the player is ready, and then shows the rack where it can be wiped away.
fn play_private_turn(
    session: &mut Session,
    sitting: &mut Sitting,
    news: &[Styled],
) -> Result<DialogStep> {
    let player = &sitting.game.seats[sitting.referee()?.replay.to_move].player;
    let prompt =
        format!("{player}'s turn. Press Enter when nobody else is looking, or type quit: ");
    let Some(answer) = session.ask(&prompt)? else {
        return Ok(DialogStep::Leave);
    };
    if let Ok(BoardRequest::Quit) = BoardRequest::parse(&answer) {
        return Ok(DialogStep::Leave);
    }

    let _screen = PrivateScreen::enter(session.console())?;
    draw(session, sitting, news)?;
    let typed_ahead = Some(answer).filter(|answer| !answer.is_empty());
    play_turn(session, sitting, typed_ahead)
}

/// Asks until something changes or the player leaves.
fn play_turn(
    session: &mut Session,
    sitting: &mut Sitting,
    mut typed_ahead: Option<String>,
) -> Result<DialogStep> {
    let referee = sitting.referee()?;
    drawing::rack(session, &referee)?;
    let prompt = prompt(&referee);
    let choices = REQUEST_WORDS.map(String::from);
    loop {
        let answer = match typed_ahead.take() {
            Some(answer) => Some(answer),
            None => session.ask_offering(&prompt, &choices)?,
        };
        let Some(answer) = answer else {
            return Ok(DialogStep::Leave);
        };
        let request = BoardRequest::parse(&answer);

        let stored = session.read(|db| sql::load(db, sitting.id))?;
        if stored != sitting.game && !matches!(request, Ok(BoardRequest::Quit)) {
            sitting.game = stored;
            let warning = "Another window has changed the game. Look, and try again.";
            return Ok(DialogStep::Redraw(vec![Styled::new(
                Tone::Caution,
                warning,
            )]));
        }
        match request.and_then(|request| respond(session, sitting, request)) {
            Ok(DialogStep::AskAgain) => {}
            Ok(step) => return Ok(step),
            Err(error) => session.say_why(error)?,
        }
    }
}

fn prompt(referee: &Referee) -> String {
    let player = &referee.game.seats[referee.replay.to_move].player;
    match referee.waiting() {
        Waiting::LastWord(_) => format!("{player} | That was the last tile. Challenge or accept: "),
        Waiting::Racks => "Type finish and each player's tiles, with - for none: ".into(),
        Waiting::Move(_) | Waiting::Nothing => format!("{player} | Move: "),
    }
}

fn respond(
    session: &mut Session,
    sitting: &mut Sitting,
    request: BoardRequest,
) -> Result<DialogStep> {
    match request {
        BoardRequest::Quit => return Ok(DialogStep::Leave),
        BoardRequest::Board => return Ok(DialogStep::Redraw(Vec::new())),
        BoardRequest::Order(order) => {
            return obey(session, sitting, &order).map(DialogStep::Redraw);
        }
        BoardRequest::Help => session.say(REQUEST_HELP)?,
        BoardRequest::Tiles => say_unseen_tiles(session, sitting)?,
        BoardRequest::Hint(rack) => {
            session.say_table(&analysis::hints(sitting, rack.as_deref(), HINTS)?)?;
        }
        BoardRequest::Define(word) => match meaning_line(session, sitting, &word)? {
            Some(meaning) => session.say(meaning)?,
            None => session.say(format!("There is no meaning on file for {word}."))?,
        },
    }
    Ok(DialogStep::AskAgain)
}

/// The computer's word comes with its meaning, since it may well be new to the player.
fn obey(session: &mut Session, sitting: &mut Sitting, order: &Order) -> Result<Vec<Styled>> {
    let turns_before = sitting.game.turns.len();
    let sentences = sitting.obey(session, order)?;
    let mut news: Vec<Styled> = sentences.into_iter().map(Styled::from).collect();

    let game = &sitting.game;
    if game.turns.len() > turns_before
        && let Some(last) = game.turns.last()
        && last.action == Action::Play
        && game.seats[last.seat].is_computer()
        && let Some(meaning) = meaning_line(session, sitting, &last.word)?
    {
        news.push(meaning);
    }
    Ok(news)
}

/// As much of a word's meaning as fits on one line.
fn meaning_line(session: &mut Session, sitting: &Sitting, word: &str) -> Result<Option<Styled>> {
    let Some(meaning) = session.read(|db| short_meaning(db, &sitting.lexicon, word))? else {
        return Ok(None);
    };
    let (width, _) = session.console().size();
    let text = format!("{}, {meaning}", word.to_uppercase());
    let line = match &wrapped(&text, width.saturating_sub(4))[..] {
        [] => return Ok(None),
        [only] => only.clone(),
        [first, ..] => format!("{first}..."),
    };
    Ok(Some(Styled::new(Tone::Accent, line)))
}

fn say_unseen_tiles(session: &mut Session, sitting: &Sitting) -> Result<()> {
    let referee = sitting.referee()?;
    let rack = referee.rack(referee.replay.to_move).unwrap_or_default();
    let unseen = referee.situation(rack).view.unseen();

    let kinds: Vec<TileKind> = unseen.kinds().collect();
    let mut groups = Vec::new();
    for group in kinds.chunk_by(TileKind::eq) {
        let group: Tiles = group.iter().copied().collect();
        groups.push(group.written(sitting.game.tile_set));
    }
    let count = counted(unseen.len(), "tile");
    let text = format!("{count} not yet seen: {}", groups.join(" "));
    let (width, _) = session.console().size();
    for line in wrapped(&text, width) {
        session.say(line)?;
    }
    Ok(())
}
