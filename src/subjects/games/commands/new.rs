//! `game new`.

use super::flags::{OccasionFlags, one_of};
use super::playing::show_state;
use super::sitting::Sitting;
use super::{board_dialog, drawing};
use crate::base::error::{Error, Notices, Result};
use crate::cli::Session;
use crate::subjects::games::edit;
use crate::subjects::games::engine::Knowledge;
use crate::subjects::games::model::game::{Game, Seat};
use crate::subjects::games::model::settings::{
    ChallengeRule, EndingRule, GameKind, GameOrigin, Level,
};
use crate::subjects::games::model::tiles::fresh_seed;
use crate::subjects::games::rules::referee::{self, Referee};
use crate::subjects::words::commands::LexiconFlag;

#[derive(clap::Args)]
pub struct NewArgs {
    /// The players in the order of their turns. easy, medium, greedy and expert are the computer
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// Add a computer player after the others
    #[arg(long, alias = "vs", value_name = "LEVEL")]
    #[arg(value_parser = one_of::<Level>(), ignore_case = true)]
    computer: Vec<Level>,
    /// Deal the same tiles as any other game with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// What a doubtful word risks (default: void, where only good words can be played; single for a
    /// score-keeper)
    #[arg(long, value_name = "RULE")]
    #[arg(value_parser = one_of::<ChallengeRule>(), ignore_case = true)]
    challenge: Option<ChallengeRule>,
    /// Leftover tiles count double for whoever goes out, or transfer from their holders
    #[arg(long, value_name = "RULE", default_value = "double")]
    #[arg(value_parser = one_of::<EndingRule>(), ignore_case = true)]
    ending: EndingRule,
    /// Keep the score of a game on a real board; no tiles are dealt
    #[arg(long, alias = "scorekeeper", conflicts_with_all = ["seed", "computer"])]
    score_keeper: bool,
    #[command(flatten)]
    lexicon: LexiconFlag,
    #[command(flatten)]
    occasion: OccasionFlags,
}

pub fn run(session: &mut Session, args: &NewArgs) -> Result<()> {
    let mut game = game_asked_for(args)?;
    let (lexicon, graph) = args.lexicon.graph(session)?;
    game.lexicon = Some(lexicon.name.clone());
    game.tile_set = lexicon.tile_set;
    if !args.score_keeper {
        referee::deal(&mut game, args.seed.unwrap_or_else(fresh_seed));
    }

    // The computer may have the first move, or all of them.
    let knowledge = Knowledge::of(graph);
    let mut referee = Referee::of(game, &knowledge)?;
    referee.carry_on()?;
    let mut game = referee.game;

    let mut notices = Notices::default();
    let id = session.transact("start a board game", |tx| {
        let id = edit::add(tx, &mut game, &mut notices)?;
        tx.describe(format!("start game {id}"));
        Ok(id)
    })?;
    session.held.set(Some(id));
    session.notify(notices);

    let sitting = Sitting {
        id,
        game,
        lexicon,
        knowledge,
    };
    if board_dialog::shares_a_keyboard(session, &sitting) && session.is_showing_tables() {
        session.tell(format!(
            "Started game {id}. `game resume` shows each rack in private."
        ));
        return drawing::game_in_play(session, id, &sitting.referee()?);
    }
    let what_next = if sitting.game.finished {
        "`game show` has its turns"
    } else {
        "Play it with `game resume`, or `game play 8D WORD`"
    };
    session.tell(format!("Started game {id}. {what_next}."));
    show_state(session, &sitting)
}

fn game_asked_for(args: &NewArgs) -> Result<Game> {
    let (origin, usual_rule) = if args.score_keeper {
        (GameOrigin::Kept, ChallengeRule::Single)
    } else {
        (GameOrigin::Played, ChallengeRule::Void)
    };
    let hint = "name the players, as in `game new Ann Bo` or `game new Ann medium`";
    let mut game =
        Game::new(GameKind::Board, origin, seats(args)?).map_err(|error| error.hint(hint))?;
    game.challenge = args.challenge.unwrap_or(usual_rule);
    game.ending = args.ending;
    args.occasion.given().apply_to_new(&mut game);
    Ok(game)
}

fn seats(args: &NewArgs) -> Result<Vec<Seat>> {
    let mut seats = Vec::new();
    for name in &args.players {
        let seat = match level_named(name) {
            None => Seat::of(name)?,
            Some(_) if args.score_keeper => {
                return Err(Error::new("the computer cannot play at a real board"));
            }
            Some(level) => computer_seat(level, &seats),
        };
        seats.push(seat);
    }
    for &level in &args.computer {
        seats.push(computer_seat(level, &seats));
    }
    Ok(seats)
}

fn level_named(name: &str) -> Option<Level> {
    if name.eq_ignore_ascii_case("computer") {
        return Some(Level::Medium);
    }
    name.parse().ok()
}

/// A second computer at one level is numbered.
fn computer_seat(level: Level, earlier: &[Seat]) -> Seat {
    let alike = earlier.iter().filter(|seat| seat.level == Some(level));
    let player = match alike.count() {
        0 => format!("Computer ({level})"),
        others => format!("Computer ({level} {})", others + 1),
    };
    Seat {
        player,
        level: Some(level),
        ..Seat::default()
    }
}
