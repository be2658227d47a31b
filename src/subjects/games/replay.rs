//! Follows a record turn by turn, to learn the state of the board and whether the record could be true.
//!
//! Racks may be unknown, so tiles are followed by number: how many each player holds, and how many are in the bag.

use super::board::{Board, Spot};
use super::play::Play;
use super::record::{Action, Equipment, Game, Turn};
use super::tiles::{RACK_SIZE, Tiles};
use crate::base::error::{Error, Result};

#[derive(Debug, Clone)]
pub struct State {
    pub board: Board,
    pub held: Vec<usize>,
    pub in_bag: usize,
    pub scoreless: u32,
}

/// The latest play, for as long as it can be challenged.
#[derive(Debug, Clone)]
pub struct Latest {
    pub seat: usize,
    /// None with other equipment.
    pub play: Option<Play>,
    pub score: i64,
    pub before: State,
    /// The rack noted for it held more than was laid, so whatever we count, it did not go out.
    kept_tiles: bool,
}

#[derive(Debug, Clone)]
pub struct Replay {
    pub state: State,
    pub to_move: usize,
    pub latest: Option<Latest>,
    players: Vec<String>,
    resigned: Vec<bool>,
    equipment: Equipment,
    stage: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Any seat may open.
    Unopened,
    Playing,
    /// Someone has played their last tile, and only a challenge can reopen the game.
    Out,
    Settled,
}

impl Replay {
    pub fn start(game: &Game) -> Self {
        let seats = game.seats.len();
        let in_bag = Tiles::FULL_SET.len().saturating_sub(seats * RACK_SIZE);
        Self {
            state: State {
                board: Board::default(),
                held: vec![RACK_SIZE; seats],
                in_bag,
                scoreless: 0,
            },
            to_move: 0,
            latest: None,
            players: game.seats.iter().map(|seat| seat.player.clone()).collect(),
            resigned: vec![false; seats],
            equipment: game.equipment,
            stage: Stage::Unopened,
        }
    }

    /// The state of a game after its first `turns` turns.
    pub fn after(game: &Game, turns: usize) -> Result<Self> {
        let mut replay = Self::start(game);
        for (turn, number) in game.turns.iter().take(turns).zip(1..) {
            replay
                .step(turn)
                .map_err(|error| error.within(format!("turn {number}")))?;
        }
        Ok(replay)
    }

    /// The seat that has played all its tiles.
    pub fn finisher(&self) -> Option<usize> {
        self.state.held.iter().position(|&held| held == 0)
    }

    pub fn is_settled(&self) -> bool {
        self.stage == Stage::Settled
    }

    pub fn off_board(&self) -> Tiles {
        Tiles::FULL_SET.without(&self.state.board.tiles())
    }

    /// Takes in a turn. One that cannot have happened is an error, and one that is merely doubtful returns the doubt.
    pub fn step(&mut self, turn: &Turn) -> Result<Option<String>> {
        if turn.action.is_a_move() {
            self.check_order(turn)?;
        }
        let doubt = match turn.action {
            Action::Play => self.play(turn)?,
            Action::Exchange | Action::Pass | Action::LostChallenge => self.scoreless_move(turn)?,
            Action::Withdrawn => self.withdraw(turn)?,
            Action::ChallengeBonus => self
                .latest
                .as_ref()
                .is_none_or(|latest| latest.seat != turn.seat)
                .then(|| {
                    format!(
                        "{} gets points for a challenge without having just played",
                        self.players[turn.seat]
                    )
                }),
            Action::WentOut | Action::TilesLeft => self.settle(turn)?,
            Action::Resign => {
                self.resigned[turn.seat] = true;
                None
            }
            Action::Time | Action::Word => None,
        };
        let moved = turn.action.is_a_move();
        if moved || self.resigned[self.to_move] {
            let (from, seats) = (
                if moved { turn.seat } else { self.to_move },
                self.players.len(),
            );
            let next = (1..=seats)
                .map(|ahead| (from + ahead) % seats)
                .find(|&seat| !self.resigned[seat]);
            self.to_move = next.unwrap_or(from);
        }
        Ok(doubt)
    }

    fn check_order(&mut self, turn: &Turn) -> Result<()> {
        match self.stage {
            Stage::Unopened => self.stage = Stage::Playing,
            Stage::Settled => return Err(Error::new("there is a move after the game has ended")),
            Stage::Out if turn.action == Action::Play => {
                return Err(Error::new("there is a play after a player has gone out"));
            }
            _ if turn.seat != self.to_move => {
                let (moved, due) = (&self.players[turn.seat], &self.players[self.to_move]);
                return Err(Error::new(format!("{moved} moves, but it is {due}'s turn")));
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks that the set, and the rack if it was noted, can supply some tiles.
    fn check_supply(&self, rack: &str, tiles: &Tiles) -> Result<()> {
        let held = Tiles::parse_rack(rack)?;
        if !held.is_empty() && !held.holds(tiles) {
            return Err(Error::new(format!(
                "the rack {rack} has no {}",
                tiles.without(&held)
            )));
        }
        let excess = held.with(&tiles.without(&held)).without(&self.off_board());
        if !excess.is_empty() {
            return Err(Error::new(format!(
                "that takes more tiles than the set has left: {excess}"
            )));
        }
        Ok(())
    }

    fn play(&mut self, turn: &Turn) -> Result<Option<String>> {
        let before = self.state.clone();
        let mut latest = Latest {
            seat: turn.seat,
            play: None,
            score: turn.score,
            before,
            kept_tiles: false,
        };
        let mut doubt = None;
        if self.equipment == Equipment::Standard {
            let play = Play::parse(&self.state.board, Spot::parse(&turn.square)?, &turn.tiles)?;
            self.check_supply(&turn.rack, &play.tiles())?;
            let score = i64::from(play.score(&self.state.board));
            doubt = (score != turn.score).then(|| {
                format!(
                    "{play} is recorded as {}, but the board makes it {score}; {0} stands",
                    turn.score
                )
            });
            play.lay_on(&mut self.state.board);
            let drawn = play.tile_count().min(self.state.in_bag);
            self.state.in_bag -= drawn;
            self.state.held[turn.seat] =
                (self.state.held[turn.seat] + drawn).saturating_sub(play.tile_count());
            (latest.play, latest.kept_tiles) = (Some(play), turn.rack.len() > play.tile_count());
        }
        if self.state.held[turn.seat] == 0 && !latest.kept_tiles {
            self.stage = Stage::Out;
        }
        self.state.scoreless = if turn.score == 0 {
            self.state.scoreless + 1
        } else {
            0
        };
        self.latest = Some(latest);
        Ok(doubt)
    }

    fn scoreless_move(&mut self, turn: &Turn) -> Result<Option<String>> {
        let mut doubt =
            (turn.score != 0).then(|| format!("a turn with no play is recorded as {}", turn.score));
        if self.equipment == Equipment::Standard {
            let named = match turn.tiles.parse::<usize>() {
                Ok(count) if count > RACK_SIZE => {
                    return Err(Error::new(format!("{count} tiles cannot be exchanged")));
                }
                Ok(_) => Tiles::default(),
                Err(_) => Tiles::parse_rack(&turn.tiles)?,
            };
            self.check_supply(&turn.rack, &named)?;
            if turn.action == Action::Exchange && self.state.in_bag < RACK_SIZE {
                doubt = Some(format!(
                    "there is an exchange with only {} in the bag",
                    self.state.in_bag
                ));
            }
        }
        self.state.scoreless += 1;
        self.latest = None;
        Ok(doubt)
    }

    fn withdraw(&mut self, turn: &Turn) -> Result<Option<String>> {
        let Some(latest) = self
            .latest
            .take()
            .filter(|latest| latest.seat == turn.seat && !self.is_settled())
        else {
            return Err(Error::new(format!(
                "{} withdraws a play without having just made one",
                self.players[turn.seat]
            )));
        };
        self.state = State {
            scoreless: latest.before.scoreless + 1,
            ..latest.before
        };
        self.stage = Stage::Playing;
        Ok((turn.score != -latest.score)
            .then(|| format!("a play of {} is withdrawn for {}", latest.score, turn.score)))
    }

    fn settle(&mut self, turn: &Turn) -> Result<Option<String>> {
        self.stage = Stage::Settled;
        if self.equipment == Equipment::Other {
            return Ok(None);
        }
        let tiles = Tiles::parse(&turn.tiles)?;
        let value = i64::from(tiles.points());
        let possible = if turn.action == Action::WentOut {
            [value, 2 * value]
        } else {
            [-value; 2]
        };
        Ok(if !possible.contains(&turn.score) {
            Some(format!(
                "the tiles {tiles} are worth {value}, but {:+} is recorded, and stands",
                turn.score
            ))
        } else {
            let excess = tiles.without(&self.off_board());
            (!excess.is_empty()).then(|| {
                format!("the tiles left at the end include {excess}, more than the set has")
            })
        })
    }
}
