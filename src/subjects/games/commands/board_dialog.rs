//! The dialog for a board game.

use super::playing::{Order, Sitting};
use super::{analysis, drawing, narration};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::{self, counted};
use crate::cli::Session;
use crate::report::{Console, Styled, Tone};
use crate::subjects::games::board::Spot;
use crate::subjects::games::record::Action;
use crate::subjects::games::referee::Waiting;
use crate::subjects::games::sql;
use crate::subjects::words::commands::{short_meaning, wrapped};

const HELP: &str = "\
8D WORD        play across from row 8, column D; D8 WORD plays down
               a small letter among capitals is a blank, as in QUIeT
exchange QUV   swap tiles with the bag       pass       let the turn go by
challenge      doubt the play just made      takeback   undo the last move
hint           suggest some moves            tiles      those not yet seen
define WORD    give a short meaning          board      draw it again
resign         give the game up              finish     end the game now
quit           leave; the game is kept";
const WORDS: [&str; 12] = [
    "exchange",
    "pass",
    "challenge",
    "takeback",
    "hint",
    "tiles",
    "define",
    "board",
    "resign",
    "finish",
    "help",
    "quit",
];
const HINTS: usize = 5;

enum Request {
    Order(Order),
    Hint(Option<String>),
    Tiles,
    Define(String),
    Board,
    Help,
    Quit,
}

fn parse(answer: &str) -> Result<Request> {
    let words: Vec<&str> = answer.split_whitespace().collect();
    let words = words.strip_prefix(&["game"]).unwrap_or(&words);
    let Some((first, rest)) = words.split_first() else {
        return Err(Error::new("type a move such as 8D WORD, `help` or `quit`"));
    };
    let play = |square: &str, word: &str| {
        Request::Order(Order::Play {
            square: square.into(),
            word: word.into(),
        })
    };
    let is_square = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    Ok(match (&*first.to_lowercase(), rest) {
        ("exchange" | "swap" | "exch", tiles) => Request::Order(Order::Exchange(tiles.concat())),
        ("pass" | "-" | "accept", []) => Request::Order(Order::Pass),
        ("challenge", []) => Request::Order(Order::Challenge),
        ("takeback" | "undo" | "back", []) | ("take", ["back"]) => Request::Order(Order::TakeBack),
        ("resign", name) => {
            Request::Order(Order::Resign((!name.is_empty()).then(|| name.join(" "))))
        }
        ("finish", racks) => Request::Order(Order::Finish(
            racks.iter().map(|&rack| rack.into()).collect(),
        )),
        ("hint", [] | [_]) => Request::Hint(rest.first().map(|&rack| rack.into())),
        ("tiles" | "bag", []) => Request::Tiles,
        ("define", [word]) => Request::Define((*word).into()),
        ("board" | "show", []) => Request::Board,
        ("help" | "?", []) => Request::Help,
        ("quit" | "exit" | "q", []) => Request::Quit,
        (swap, []) if swap.starts_with('-') => Request::Order(Order::Exchange(swap[1..].into())),
        ("play", [square, word]) => play(square, word),
        (_, [word]) if is_square(first) => play(first, word),
        (_, [square]) if Spot::parse(square).is_ok() => play(square, first),
        _ => {
            return Err(names::suggest(
                Error::new("a move is a square and a word, such as 8D WORD"),
                first,
                WORDS,
            )
            .hint("see `help`"));
        }
    })
}

/// The terminal's second screen, which has no scrollback: once it is left, a rack shown on it is gone.
struct PrivateScreen(Console);

impl PrivateScreen {
    fn enter(console: Console) -> Result<Self> {
        console
            .write_rendered(|out| Ok(out.write_all(b"\x1b[?1049h\x1b[H")?))
            .map(|()| Self(console))
    }
}

impl Drop for PrivateScreen {
    fn drop(&mut self) {
        let _ = self
            .0
            .write_rendered(|out| Ok(out.write_all(b"\x1b[?1049l")?));
    }
}

pub fn run(session: &mut Session, mut sitting: Sitting) -> Result<()> {
    sitting.referee()?;
    let outcome = turns(session, &mut sitting);
    if !sitting.game.finished
        && outcome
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

fn turns(session: &mut Session, sitting: &mut Sitting) -> Result<()> {
    let people = sitting
        .game
        .seats
        .iter()
        .filter(|seat| seat.level.is_none())
        .count();
    let shares_keyboard = people > 1
        && sitting.game.seed.is_some()
        && session.is_attended()
        && session.console().is_terminal();
    let mut news = vec![Styled::new(
        Tone::Faint,
        "A move is a square and a word, such as 8D WORD. `help` lists the rest.",
    )];
    loop {
        let draw = |session: &mut Session| {
            drawing::table(session, sitting.id, &sitting.referee()?)?;
            news.iter().try_for_each(|line| session.say(line.clone()))
        };
        draw(session)?;
        if sitting.game.finished {
            let verdict = format!(
                "{}. {}",
                narration::score_line(&sitting.game),
                narration::verdict(&sitting.game)
            );
            return session.say(Styled::new(Tone::Good, verdict));
        }
        let (mut _screen, mut typed_ahead) = (None, None);
        if shares_keyboard {
            let player = &sitting.game.seats[sitting.referee()?.replay.to_move].player;
            let answer = session.ask(&format!(
                "{player}'s turn. Press Enter when nobody else is looking, or type quit: "
            ))?;
            if answer
                .as_ref()
                .is_none_or(|answer| matches!(parse(answer), Ok(Request::Quit)))
            {
                return Ok(());
            }
            typed_ahead = answer.filter(|answer| !answer.is_empty());
            _screen = Some(PrivateScreen::enter(session.console())?);
            draw(session)?;
        }
        let Some(fresh) = turn(session, sitting, typed_ahead)? else {
            return Ok(());
        };
        news = fresh;
    }
}

/// Asks until something changes, and returns the news. There is none if the player leaves.
fn turn(
    session: &mut Session,
    sitting: &mut Sitting,
    mut typed_ahead: Option<String>,
) -> Result<Option<Vec<Styled>>> {
    let referee = sitting.referee()?;
    drawing::rack(session, &referee)?;
    let player = &sitting.game.seats[referee.replay.to_move].player;
    let prompt = match referee.waiting() {
        Waiting::LastWord(_) => format!("{player} | That was the last tile. Challenge or accept: "),
        Waiting::Racks => "Type finish and each player's tiles, with - for none: ".into(),
        _ => format!("{player} | Move: "),
    };
    let choices = WORDS.map(String::from);
    while let Some(answer) = typed_ahead.take().map_or_else(
        || session.ask_offering(&prompt, &choices),
        |answer| Ok(Some(answer)),
    )? {
        let request = parse(&answer);
        let stored = session.read(|db| sql::load(db, sitting.id))?;
        if stored != sitting.game && !matches!(request, Ok(Request::Quit)) {
            sitting.game = stored;
            return Ok(Some(vec![Styled::new(
                Tone::Caution,
                "Another window has changed the game. Look, and try again.",
            )]));
        }
        let outcome =
            match request {
                Ok(Request::Quit) => break,
                Ok(Request::Board) => return Ok(Some(Vec::new())),
                Ok(Request::Order(order)) => match obey(session, sitting, &order) {
                    Ok(news) => return Ok(Some(news)),
                    Err(error) => Err(error),
                },
                Ok(Request::Help) => session.say(HELP),
                Ok(Request::Tiles) => unseen(session, sitting),
                Ok(Request::Hint(rack)) => analysis::hints(sitting, rack.as_deref(), HINTS)
                    .and_then(|hints| session.say_table(&hints)),
                Ok(Request::Define(word)) => meaning(session, sitting, &word).and_then(|meaning| {
                    session.say(meaning.unwrap_or_else(|| {
                        format!("There is no meaning on file for {word}.").into()
                    }))
                }),
                Err(error) => Err(error),
            };
        outcome.or_else(|error| session.say_why(error))?;
    }
    Ok(None)
}

/// The computer's word comes with its meaning, since it may well be new to the player.
fn obey(session: &mut Session, sitting: &mut Sitting, order: &Order) -> Result<Vec<Styled>> {
    let before = sitting.game.turns.len();
    let mut news: Vec<Styled> = sitting
        .obey(session, order)?
        .into_iter()
        .map(Styled::from)
        .collect();
    let game = &sitting.game;
    if let Some(turn) = game
        .turns
        .iter()
        .skip(before)
        .last()
        .filter(|turn| turn.action == Action::Play)
        && game.seats[turn.seat].level.is_some()
    {
        news.extend(meaning(session, sitting, &turn.word)?);
    }
    Ok(news)
}

/// One line of it.
fn meaning(session: &mut Session, sitting: &Sitting, word: &str) -> Result<Option<Styled>> {
    let meaning = session.read(|db| short_meaning(db, &sitting.lexicon, word))?;
    Ok(meaning.and_then(|meaning| {
        let lines = wrapped(
            &format!("{}, {meaning}", word.to_uppercase()),
            session.console().size().0.saturating_sub(4),
        );
        Some(Styled::new(
            Tone::Accent,
            format!(
                "{}{}",
                lines.first()?,
                if lines.len() > 1 { "..." } else { "" }
            ),
        ))
    }))
}

fn unseen(session: &mut Session, sitting: &Sitting) -> Result<()> {
    let referee = sitting.referee()?;
    let unseen = referee
        .view(referee.rack(referee.replay.to_move).unwrap_or_default())
        .unseen();
    let tiles = unseen.to_string();
    let groups: Vec<_> = tiles
        .as_bytes()
        .chunk_by(u8::eq)
        .map(String::from_utf8_lossy)
        .collect();
    let text = format!(
        "{} not yet seen: {}",
        counted(unseen.len(), "tile"),
        groups.join(" ")
    );
    wrapped(&text, session.console().size().0)
        .into_iter()
        .try_for_each(|line| session.say(line))
}
