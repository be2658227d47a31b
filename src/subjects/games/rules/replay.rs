//! Follows a record turn by turn, to learn the state of the board and whether the record could be
//! true.
//!
//! Racks may be unknown, so tiles are followed by number: how many each player holds, and how many
//! are in the bag.

use crate::base::error::{Error, Result};
use crate::subjects::games::model::board::{Board, Spot};
use crate::subjects::games::model::faces::faces;
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::settings::Equipment;
use crate::subjects::games::model::tiles::{RACK_SIZE, Tiles};
use crate::subjects::games::model::turn::{Action, Turn};
use crate::subjects::words::tiles::TileSet;

/// What is odd about something that could nevertheless be true. It becomes a warning.
pub type Doubt = String;

/// What an onlooker can see.
#[derive(Debug, Clone)]
pub struct TableState {
    pub board: Board,
    /// How many tiles each seat has.
    pub held: Vec<usize>,
    pub in_bag: usize,
    /// How many turns in a row have scored nothing.
    pub scoreless: u32,
}

impl TableState {
    fn lay_and_draw(&mut self, seat: usize, play: &Play) {
        play.lay_on(&mut self.board);
        let drawn = play.tile_count().min(self.in_bag);
        self.in_bag -= drawn;
        self.held[seat] = (self.held[seat] + drawn).saturating_sub(play.tile_count());
    }
}

/// The latest play, for as long as it can be challenged.
#[derive(Debug, Clone)]
pub struct LatestPlay {
    pub seat: usize,
    /// None with other equipment.
    pub play: Option<Play>,
    pub score: i64,
    pub before: TableState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ReplayStage {
    /// Any seat may open.
    Unopened,
    Playing,
    /// Someone has played their last tile, and only a challenge can reopen the game.
    Out,
    /// The leftover tiles have been counted.
    Settled,
}

#[derive(Debug, Clone)]
pub struct Replay {
    pub table: TableState,
    pub to_move: usize,
    pub latest: Option<LatestPlay>,
    players: Vec<String>,
    resigned: Vec<bool>,
    equipment: Equipment,
    stage: ReplayStage,
}

impl Replay {
    pub fn start(game: &Game) -> Self {
        let seats = game.seats.len();
        Self {
            table: TableState {
                board: Board::empty(game.tile_set),
                held: vec![RACK_SIZE; seats],
                in_bag: Tiles::full_set(game.tile_set)
                    .len()
                    .saturating_sub(seats * RACK_SIZE),
                scoreless: 0,
            },
            to_move: 0,
            latest: None,
            players: game.seats.iter().map(|seat| seat.player.clone()).collect(),
            resigned: vec![false; seats],
            equipment: game.equipment,
            stage: ReplayStage::Unopened,
        }
    }

    /// The state of a game after its first `turn_count` turns.
    pub fn after(game: &Game, turn_count: usize) -> Result<Self> {
        let mut replay = Self::start(game);
        for (turn, number) in game.turns.iter().take(turn_count).zip(1..) {
            replay
                .step(turn)
                .map_err(|error| error.within(format!("turn {number}")))?;
        }
        Ok(replay)
    }

    pub fn to_the_end(game: &Game) -> Result<Self> {
        Self::after(game, game.turns.len())
    }

    /// The seat that has played all its tiles.
    pub fn finisher(&self) -> Option<usize> {
        self.table.held.iter().position(|&held| held == 0)
    }

    pub fn is_settled(&self) -> bool {
        self.stage == ReplayStage::Settled
    }

    pub fn off_board(&self) -> Tiles {
        self.table.board.off_board()
    }

    fn tile_set(&self) -> TileSet {
        self.table.board.tile_set()
    }

    /// Refuses tiles that someone has typed if there are not so many off the board.
    pub fn check_off_board(&self, tiles: &Tiles) -> Result<()> {
        let excess = tiles.without(&self.off_board());
        if !excess.is_empty() {
            let excess = excess.written(self.tile_set());
            let cause = format!("that is more tiles than the set has left: {excess}");
            return Err(Error::new(cause));
        }
        Ok(())
    }

    /// Takes in a turn. One that cannot have happened is an error.
    pub fn step(&mut self, turn: &Turn) -> Result<Option<Doubt>> {
        if turn.action.is_a_move() {
            self.check_order(turn)?;
        }
        let doubt = match turn.action {
            Action::Play => self.play(turn)?,
            Action::Exchange | Action::Pass | Action::LostChallenge => self.scoreless_move(turn)?,
            Action::Withdrawn => self.withdraw(turn)?,
            Action::ChallengeBonus => self.doubt_about_bonus(turn),
            Action::WentOut | Action::TilesLeft => self.settle(turn)?,
            Action::Resign => {
                self.resigned[turn.seat] = true;
                None
            }
            Action::Time | Action::Word | Action::Correction => None,
        };
        if turn.action.is_a_move() {
            self.to_move = self.seat_after(turn.seat);
        } else if self.resigned[self.to_move] {
            self.to_move = self.seat_after(self.to_move);
        }
        Ok(doubt)
    }

    /// The next seat that has not resigned.
    fn seat_after(&self, seat: usize) -> usize {
        let seats = self.players.len();
        (1..=seats)
            .map(|ahead| (seat + ahead) % seats)
            .find(|&next| !self.resigned[next])
            .unwrap_or(seat)
    }

    fn check_order(&mut self, turn: &Turn) -> Result<()> {
        if self.stage == ReplayStage::Unopened {
            self.stage = ReplayStage::Playing;
            return Ok(());
        }
        if self.is_settled() {
            return Err(Error::new("there is a move after the game has ended"));
        }
        if self.stage == ReplayStage::Out && turn.action == Action::Play {
            return Err(Error::new("there is a play after a player has gone out"));
        }
        if turn.seat != self.to_move {
            let moved = &self.players[turn.seat];
            let due = &self.players[self.to_move];
            return Err(Error::new(format!("{moved} moves, but it is {due}'s turn")));
        }
        Ok(())
    }

    /// Checks that the set, and the rack if it was noted, can supply some tiles.
    fn check_supply(&self, rack: &str, tiles: &Tiles) -> Result<()> {
        let noted = Tiles::parse_rack(rack, self.tile_set())?;
        let not_noted = tiles.without(&noted);
        if !noted.is_empty() && !not_noted.is_empty() {
            let not_noted = not_noted.written(self.tile_set());
            return Err(Error::new(format!("the rack {rack} has no {not_noted}")));
        }
        let excess = noted.with(&not_noted).without(&self.off_board());
        if !excess.is_empty() {
            let excess = excess.written(self.tile_set());
            let cause = format!("that takes more tiles than the set has left: {excess}");
            return Err(Error::new(cause));
        }
        Ok(())
    }

    fn play(&mut self, turn: &Turn) -> Result<Option<Doubt>> {
        let mut latest = LatestPlay {
            seat: turn.seat,
            play: None,
            score: turn.score,
            before: self.table.clone(),
        };
        let mut doubt = None;
        if self.equipment == Equipment::Standard {
            let play = Play::parse(&self.table.board, Spot::parse(&turn.square)?, &turn.tiles)?;
            self.check_supply(&turn.rack, &play.tiles())?;
            doubt = doubt_about_score(&play, turn.score, &self.table.board);
            self.table.lay_and_draw(turn.seat, &play);
            latest.play = Some(play);

            // If the noted rack held more than was laid, it did not go out, whatever we count.
            let kept_tiles = faces(&turn.rack).count() > play.tile_count();
            if self.table.held[turn.seat] == 0 && !kept_tiles {
                self.stage = ReplayStage::Out;
            }
        }

        if turn.score == 0 {
            self.table.scoreless += 1;
        } else {
            self.table.scoreless = 0;
        }
        self.latest = Some(latest);
        Ok(doubt)
    }

    fn scoreless_move(&mut self, turn: &Turn) -> Result<Option<Doubt>> {
        let is_standard = self.equipment == Equipment::Standard;
        if is_standard {
            self.check_supply(&turn.rack, &tiles_exchanged(turn, self.tile_set())?)?;
        }
        self.table.scoreless += 1;
        self.latest = None;

        let in_bag = self.table.in_bag;
        if is_standard && turn.action == Action::Exchange && in_bag < RACK_SIZE {
            let doubt = format!("there is an exchange with only {in_bag} in the bag");
            return Ok(Some(doubt));
        }
        if turn.score != 0 {
            let doubt = format!("a turn with no play is recorded as {}", turn.score);
            return Ok(Some(doubt));
        }
        Ok(None)
    }

    fn withdraw(&mut self, turn: &Turn) -> Result<Option<Doubt>> {
        let latest = match self.latest.take() {
            Some(latest) if latest.seat == turn.seat && !self.is_settled() => latest,
            _ => {
                let player = &self.players[turn.seat];
                let cause = format!("{player} withdraws a play without having just made one");
                return Err(Error::new(cause));
            }
        };
        self.table = latest.before;
        self.table.scoreless += 1;
        self.stage = ReplayStage::Playing;

        if turn.score != -latest.score {
            let doubt = format!("a play of {} is withdrawn for {}", latest.score, turn.score);
            return Ok(Some(doubt));
        }
        Ok(None)
    }

    fn doubt_about_bonus(&self, turn: &Turn) -> Option<Doubt> {
        if let Some(latest) = &self.latest
            && latest.seat == turn.seat
        {
            return None;
        }
        let player = &self.players[turn.seat];
        Some(format!(
            "{player} gets points for a challenge without having just played"
        ))
    }

    fn settle(&mut self, turn: &Turn) -> Result<Option<Doubt>> {
        self.stage = ReplayStage::Settled;
        if self.equipment == Equipment::Other {
            return Ok(None);
        }

        let tiles = Tiles::parse(&turn.tiles, self.tile_set())?;
        let value = i64::from(tiles.points(self.tile_set()));
        let score = turn.score;
        let fits_a_rule = match turn.action {
            Action::WentOut => score == value || score == 2 * value,
            _ => score == -value,
        };
        if !fits_a_rule {
            let tiles = tiles.written(self.tile_set());
            return Ok(Some(format!(
                "the tiles {tiles} are worth {value}, but {score:+} is recorded, and stands"
            )));
        }
        let excess = tiles.without(&self.off_board());
        if !excess.is_empty() {
            let excess = excess.written(self.tile_set());
            return Ok(Some(format!(
                "the tiles left at the end include {excess}, more than the set has"
            )));
        }
        Ok(None)
    }
}

fn doubt_about_score(play: &Play, recorded: i64, board: &Board) -> Option<Doubt> {
    let score = i64::from(play.score(board));
    if score == recorded {
        return None;
    }
    Some(format!(
        "{play} is recorded as {recorded}, but the board makes it {score}; {recorded} stands"
    ))
}

/// There are none if the record gives only their number.
fn tiles_exchanged(turn: &Turn, tile_set: TileSet) -> Result<Tiles> {
    let Ok(count) = turn.tiles.parse::<usize>() else {
        return Tiles::parse_rack(&turn.tiles, tile_set);
    };
    if count > RACK_SIZE {
        return Err(Error::new(format!("{count} tiles cannot be exchanged")));
    }
    Ok(Tiles::default())
}
