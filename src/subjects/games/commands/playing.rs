//! Starting a board game and making moves in it, alike for single commands and the dialog.

use super::files::{Occasion, note_look_alikes};
use super::selection::{self, GameFlag};
use super::{drawing, narration, one_of};
use crate::base::error::{Error, Notices, Result};
use crate::base::names;
use crate::cli::Session;
use crate::report::{Report, row};
use crate::store::Change;
use crate::subjects::games::engine::{Knowledge, Level};
use crate::subjects::games::position::Ending;
use crate::subjects::games::record::{Challenge, Game, Kind, Origin, Seat};
use crate::subjects::games::referee::{self, Referee, Waiting};
use crate::subjects::games::sql::{self, players};
use crate::subjects::games::tiles::Tiles;
use crate::subjects::words::commands::LexiconFlag;
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::lexicon::Lexicon;

#[derive(clap::Args)]
pub struct NewArgs {
    /// The players in the order of their turns. easy, medium, greedy and expert are the computer
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// Add a computer player after the others
    #[arg(long, alias = "vs", value_name = "LEVEL", value_parser = one_of::<Level>(), ignore_case = true)]
    computer: Vec<Level>,
    /// Deal the same tiles as any other game with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// What a doubtful word risks (default: void, where only good words can be played; single for a score-keeper)
    #[arg(long, value_name = "RULE", value_parser = one_of::<Challenge>(), ignore_case = true)]
    challenge: Option<Challenge>,
    /// Leftover tiles count double for whoever goes out, or transfer from their holders
    #[arg(long, value_name = "RULE", value_parser = one_of::<Ending>(), ignore_case = true, default_value = "double")]
    ending: Ending,
    /// Keep the score of a game on a real board; no tiles are dealt
    #[arg(long, alias = "scorekeeper", conflicts_with_all = ["seed", "computer"])]
    score_keeper: bool,
    #[command(flatten)]
    lexicon: LexiconFlag,
    #[command(flatten)]
    occasion: Occasion,
}

pub enum Order {
    Play { square: String, word: String },
    Exchange(String),
    Pass,
    Challenge,
    TakeBack,
    Resign(Option<String>),
    Finish(Vec<String>),
}

/// A game as this window last saw it, with its lexicon at hand.
pub struct Sitting {
    pub id: i64,
    pub game: Game,
    pub lexicon: Lexicon,
    pub knowledge: Knowledge,
}

/// Consecutive changes to one game are one undo step.
pub fn turns_of(session: &Session, id: i64) -> Change {
    Change {
        series: Some(format!("game {id}")),
        ..session.change()
    }
}

/// Small enough to be read out and typed again.
pub fn fresh_seed() -> u64 {
    use rand::RngExt;
    rand::make_rng::<crate::subjects::games::tiles::Random>().random_range(0..1_000_000_000)
}

impl Sitting {
    pub fn new(id: i64, game: Game, lexicon: Lexicon, graph: WordGraph) -> Self {
        Self {
            id,
            game,
            lexicon,
            knowledge: Knowledge::of(graph),
        }
    }

    pub fn open(session: &mut Session, id: i64) -> Result<Self> {
        let game = session.read(|db| sql::load(db, id))?;
        let (lexicon, graph) = LexiconFlag::default().graph_or(session, game.lexicon.as_deref())?;
        if game.kind == Kind::Board && !game.finished {
            session
                .held
                .set(Some(id).map(crate::subjects::games::record::GameId));
        }
        Ok(Self::new(id, game, lexicon, graph))
    }

    pub fn referee(&self) -> Result<Referee<'_>> {
        Referee::of(self.game.clone(), &self.knowledge)
            .map_err(|error| error.within(format!("game {}", self.id)))
    }

    /// Refused if another window has moved meanwhile.
    pub fn save(&mut self, session: &mut Session, after: Game) -> Result<()> {
        let (description, change) = (
            format!("play turns of game {}", self.id),
            turns_of(session, self.id),
        );
        session.transact_as(&description, change, |tx| {
            sql::update(tx, self.id, &self.game, &after)
        })?;
        self.game = after;
        Ok(())
    }

    /// Carries out an order, with the computer's replies, saves the game, and returns what happened in sentences.
    pub fn obey(&mut self, session: &mut Session, order: &Order) -> Result<Vec<String>> {
        let mut news = Vec::new();
        let after = if self.game.kind == Kind::Word {
            self.word_game_after(order, &mut news)?
        } else {
            self.board_after(session, order, &mut news)?
        };
        news.extend(
            after
                .turns
                .iter()
                .skip(self.game.turns.len())
                .map(|turn| narration::sentence(&after, turn)),
        );
        self.save(session, after)?;
        Ok(news)
    }

    fn word_game_after(&self, order: &Order, news: &mut Vec<String>) -> Result<Game> {
        let mut game = self.game.clone();
        match order {
            Order::Finish(_) if !game.finished => game.finished = true,
            Order::TakeBack => {
                let turn = game
                    .pop()
                    .ok_or_else(|| Error::new("there is no turn to take back"))?;
                news.push(format!(
                    "Took back {}'s {}.",
                    game.seats[turn.seat].player, turn.word
                ));
                game.finished = false;
            }
            _ if game.finished => return Err(Error::new("the game is over")),
            _ => {
                return Err(Error::new(format!("game {} is a word game", self.id))
                    .hint(format!("play it with `game resume {}`", self.id)));
            }
        }
        Ok(game)
    }

    fn board_after(
        &self,
        session: &mut Session,
        order: &Order,
        news: &mut Vec<String>,
    ) -> Result<Game> {
        let mut referee = self.referee()?;
        match order {
            Order::Play { square, word } => referee.play(square, word)?,
            Order::Exchange(tiles) => referee.exchange(tiles)?,
            Order::Pass => referee.pass()?,
            Order::Challenge => {
                if referee.challenge()?.is_empty() {
                    news.push("The play is good, and stands.".into());
                }
            }
            Order::TakeBack => {
                let turn = referee.take_back()?;
                news.push(format!(
                    "Took back {}'s {}.",
                    self.game.seats[turn.seat].player,
                    narration::briefly(&self.game, &turn)
                ));
            }
            Order::Resign(None) => referee.resign(referee.replay.to_move)?,
            Order::Resign(Some(name)) => referee.resign(seat_named(session, &self.game, name)?)?,
            Order::Finish(racks) => {
                let racks = racks
                    .iter()
                    .map(|rack| Tiles::parse_rack(rack.trim_matches('-')));
                referee.finish(&racks.collect::<Result<Vec<_>>>()?)?;
            }
        }
        Ok(referee.game)
    }
}

pub fn seat_named(session: &mut Session, game: &Game, name: &str) -> Result<usize> {
    let stored = session
        .read(|db| players::find(db, name))?
        .map(|player| player.name);
    game.seats
        .iter()
        .position(|seat| Some(&seat.player) == stored.as_ref())
        .ok_or_else(|| {
            names::suggest(
                Error::new(format!("{name} is not in this game")),
                name,
                game.seats.iter().map(|seat| &seat.player),
            )
        })
}

fn seats(args: &NewArgs) -> Result<Vec<Seat>> {
    let level_of = |name: &String| {
        if name.eq_ignore_ascii_case("computer") {
            Some(Level::Medium)
        } else {
            name.parse().ok()
        }
    };
    let named = args
        .players
        .iter()
        .map(|name| (name.as_str(), level_of(name)));
    let mut seats: Vec<Seat> = Vec::new();
    for (name, level) in named.chain(args.computer.iter().map(|&level| ("", Some(level)))) {
        let name = match (
            level,
            seats.iter().filter(|seat| seat.level == level).count(),
        ) {
            (None, _) => name.to_owned(),
            (Some(_), _) if args.score_keeper => {
                return Err(Error::new("the computer cannot play at a real board"));
            }
            (Some(level), 0) => format!("Computer ({level})"),
            (Some(level), others) => format!("Computer ({level} {})", others + 1),
        };
        seats.push(Seat {
            level,
            ..Seat::of(&name)?
        });
    }
    Ok(seats)
}

pub fn new(session: &mut Session, args: &NewArgs) -> Result<()> {
    let (origin, usual_rule) = if args.score_keeper {
        (Origin::Kept, Challenge::Single)
    } else {
        (Origin::Played, Challenge::Void)
    };
    let game = Game::new(Kind::Board, origin, seats(args)?);
    let mut game = game.map_err(|error| {
        error.hint("name the players, as in `game new Ann Bo` or `game new Ann medium`")
    })?;
    let (lexicon, graph) = args.lexicon.graph(session)?;
    (game.challenge, game.ending, game.lexicon) = (
        args.challenge.unwrap_or(usual_rule),
        args.ending,
        Some(lexicon.name.clone()),
    );
    args.occasion.apply_to_new(&mut game);
    if origin == Origin::Played {
        referee::deal(
            &mut game,
            args.seed.unwrap_or_else(fresh_seed).cast_signed(),
        );
    }
    let mut sitting = Sitting::new(0, game, lexicon, graph);
    let mut referee = sitting.referee()?;
    referee.carry_on()?;
    sitting.game = referee.game;
    let mut notices = Notices::default();
    sitting.id = session.transact("start a board game", |tx| {
        note_look_alikes(tx, &sitting.game, &mut notices)?;
        let id = sql::insert(tx, &mut sitting.game)?;
        tx.describe(format!("start game {id}"));
        Ok(id)
    })?;
    session
        .held
        .set(Some(sitting.id).map(crate::subjects::games::record::GameId));
    session.notify(notices);
    let how = if sitting.game.finished {
        "`game show` has its turns"
    } else {
        "Play it with `game resume`, or `game play 8D WORD`"
    };
    session.tell(format!("Started game {}. {how}.", sitting.id));
    show_state(session, &sitting)
}

/// One order as a command of its own.
pub fn order(session: &mut Session, game: GameFlag, order: &Order) -> Result<()> {
    let id = match order {
        Order::TakeBack => selection::under_way(
            session,
            game.id.or(session
                .held
                .get()
                .map(|crate::subjects::games::record::GameId(id)| id)),
            None,
        )
        .or_else(|_| selection::to_look_at(session, None))?,
        Order::Finish(_) => selection::under_way(session, game.id, None)?,
        _ => selection::under_way(session, game.id, Some(Kind::Board))?,
    };
    let mut sitting = Sitting::open(session, id)?;
    let news = sitting.obey(session, order)?;
    for sentence in news.iter().chain(
        sitting
            .game
            .finished
            .then(|| narration::verdict(&sitting.game))
            .as_ref(),
    ) {
        session.tell(format!("Game {id}: {sentence}"));
    }
    show_state(session, &sitting)
}

/// The board for people, or a row a seat. Either way, only the rack of the player to move.
fn show_state(session: &mut Session, sitting: &Sitting) -> Result<()> {
    let referee = (sitting.game.kind == Kind::Board)
        .then(|| sitting.referee())
        .transpose()?;
    if let Some(referee) = referee.as_ref().filter(|_| session.is_showing_tables()) {
        drawing::table(session, sitting.id, referee)?;
        return drawing::rack(session, referee);
    }
    let mut report = Report::new([
        "game_id", "seat", "player", "score", "to_move", "rack", "finished",
    ]);
    for (index, seat) in sitting.game.seats.iter().enumerate() {
        let due = referee.as_ref().filter(|referee| {
            [Waiting::Move(index), Waiting::LastWord(index)].contains(&referee.waiting())
        });
        let rack = due
            .and_then(|referee| referee.rack(index))
            .map(|rack| rack.to_string());
        report.push(row![
            sitting.id,
            index + 1,
            &seat.player,
            seat.score,
            due.is_some(),
            rack,
            sitting.game.finished
        ]);
    }
    session.show(report)
}
