//! Runs a board game: allows or refuses each move, settles challenges, moves for the computer and ends the game.
//!
//! The record is the only state. Each draw is seeded by the game's seed and the number of the turn, so a game repeats
//! exactly, however often it is put down, picked up or taken back.

use super::board::{Board, Spot};
use super::engine::Knowledge;
use super::play::Play;
use super::position::{Move, Position, SCORELESS_LIMIT, View};
use super::record::{Action, Challenge, Equipment, Game, Kind, Origin, Turn};
use super::replay::Replay;
use super::tiles::{self, RACK_SIZE, Random, Tiles};
use crate::base::error::{Error, Result};
use crate::base::names::{counted, listed};

const WRONG_CHALLENGE_POINTS: i64 = 5;

/// What a game is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Waiting {
    Move(usize),
    /// Someone has gone out, and this seat may challenge the play or accept it.
    LastWord(usize),
    /// The game is over, but the racks must be counted and we cannot see them.
    Racks,
    Nothing,
}

pub struct Referee<'a> {
    pub game: Game,
    pub replay: Replay,
    knowledge: &'a Knowledge,
}

/// Gives each seat its first tiles.
pub fn deal(game: &mut Game, seed: i64) {
    game.seed = Some(seed);
    let position = Position::deal(
        game.seats.len(),
        &mut tiles::random(seed.cast_unsigned(), u64::MAX),
    );
    game.seats
        .iter_mut()
        .zip(position.racks)
        .for_each(|(seat, rack)| seat.rack = rack.to_string());
}

impl<'a> Referee<'a> {
    pub fn of(game: Game, knowledge: &'a Knowledge) -> Result<Self> {
        match (game.kind, game.origin, game.equipment) {
            (Kind::Word, ..) => Err(Error::new("that is a word game, which has no board")),
            (_, Origin::Slip, _) => Err(Error::new("only the result of that game is known")),
            (.., Equipment::Other) => Err(Error::new(
                "that game was played with other tiles or on another board",
            )),
            _ => Ok(Self {
                replay: Replay::after(&game, usize::MAX)?,
                game,
                knowledge,
            }),
        }
    }

    pub fn waiting(&self) -> Waiting {
        let open_to_challenge =
            self.game.challenge != Challenge::Void && self.challengeable().is_some();
        match self.replay.finisher() {
            _ if self.game.finished => Waiting::Nothing,
            Some(_) if open_to_challenge => Waiting::LastWord(self.replay.to_move),
            None if self.replay.state.scoreless < SCORELESS_LIMIT => {
                Waiting::Move(self.replay.to_move)
            }
            _ => Waiting::Racks,
        }
    }

    /// A seat's rack, if we deal the tiles.
    pub fn rack(&self, seat: usize) -> Option<Tiles> {
        self.game
            .seed
            .and_then(|_| Tiles::parse_rack(&self.game.seats[seat].rack).ok())
    }

    pub fn view(&self, rack: Tiles) -> View<'_> {
        View {
            board: &self.replay.state.board,
            rack,
            in_bag: self.replay.state.in_bag,
        }
    }

    fn racks(&self) -> Option<Vec<Tiles>> {
        (0..self.game.seats.len())
            .map(|seat| self.rack(seat))
            .collect()
    }

    fn random(&self) -> Random {
        tiles::random(
            self.game.seed.unwrap_or_default().cast_unsigned(),
            self.game.turns.len() as u64,
        )
    }

    pub fn mover(&self) -> Result<usize> {
        match self.waiting() {
            Waiting::Move(seat) => Ok(seat),
            Waiting::LastWord(_) => Err(Error::new("the last tile has been played")
                .hint("`challenge` the play, or `pass` to accept it")),
            Waiting::Racks => Err(Error::new("play is over")
                .hint("`finish` with each player's tiles, as in `finish QI -`")),
            Waiting::Nothing => Err(Error::new("the game is over")),
        }
    }

    fn write(&mut self, turn: Turn) -> Result<()> {
        self.replay.step(&turn)?;
        self.game.push(turn);
        Ok(())
    }

    /// A turn with the seat's rack as it is now.
    fn turn(&self, seat: usize, action: Action, score: i64) -> Turn {
        Turn {
            rack: self
                .rack(seat)
                .map(|rack| rack.to_string())
                .unwrap_or_default(),
            ..Turn::new(seat, action, score)
        }
    }

    /// Small letters among capitals are blanks. Otherwise case means nothing, and blanks fill in for missing letters.
    pub fn play(&mut self, square: &str, word: &str) -> Result<()> {
        let (seat, board) = (self.mover()?, &self.replay.state.board);
        let mixed = word.contains(|c: char| c.is_ascii_uppercase());
        let mut play = Play::parse(
            board,
            Spot::parse(square)?,
            &if mixed {
                word.into()
            } else {
                word.to_ascii_uppercase()
            },
        )?;
        if let Some(rack) = self.rack(seat).filter(|rack| !rack.holds(&play.tiles())) {
            play = play.made_from(&rack, board);
            Self::check_held(&rack, &play.tiles())?;
        }
        if play.tile_count() > self.replay.state.held[seat] {
            let held = counted(self.replay.state.held[seat], "tile");
            return Err(Error::new(format!(
                "{} has only {held} left",
                self.game.seats[seat].player
            )));
        }
        let phonies = self.phonies(&play, board);
        if self.game.challenge == Challenge::Void && !phonies.is_empty() {
            let (verb, lexicon) = (
                if phonies.len() == 1 { "is" } else { "are" },
                self.game.lexicon.as_deref().unwrap_or("chosen"),
            );
            return Err(Error::new(format!(
                "{} {verb} not in the {lexicon} lexicon",
                listed(&phonies, "and")
            )));
        }
        self.make(seat, &Move::Play(play))?;
        self.carry_on()
    }

    fn check_held(rack: &Tiles, tiles: &Tiles) -> Result<()> {
        let lacking = tiles.without(rack);
        if lacking.is_empty() {
            Ok(())
        } else {
            Err(Error::new(format!("the rack {rack} lacks {lacking}")))
        }
    }

    fn phonies(&self, play: &Play, board: &Board) -> Vec<String> {
        play.words(board)
            .into_iter()
            .filter(|word| !self.knowledge.graph().contains(word))
            .collect()
    }

    /// Takes the tiles or, where the racks are not known, their number.
    pub fn exchange(&mut self, what: &str) -> Result<()> {
        let seat = self.mover()?;
        let in_bag = self.replay.state.in_bag;
        if in_bag < RACK_SIZE {
            return Err(Error::new(format!(
                "an exchange needs {RACK_SIZE} tiles in the bag, and it has {in_bag}"
            )));
        }
        match (self.rack(seat), what.parse::<usize>()) {
            (None, Ok(1..)) => self.write(Turn {
                tiles: what.into(),
                ..Turn::new(seat, Action::Exchange, 0)
            })?,
            (rack, Err(_)) if !what.is_empty() => {
                let tiles = Tiles::parse_rack(what)?;
                Self::check_held(&rack.unwrap_or(tiles), &tiles)?;
                self.make(seat, &Move::Exchange(tiles))?;
            }
            _ => {
                return Err(Error::new(
                    "name the tiles to exchange, as in `exchange QUV`",
                ));
            }
        }
        self.carry_on()
    }

    /// Also accepts a play that went out.
    pub fn pass(&mut self) -> Result<()> {
        if let Waiting::LastWord(_) = self.waiting() {
            return self.settle_if_possible();
        }
        self.make(self.mover()?, &Move::Pass)?;
        self.carry_on()
    }

    fn make(&mut self, seat: usize, chosen: &Move) -> Result<()> {
        let board = &self.replay.state.board;
        let turn = match chosen {
            Move::Play(play) => Turn {
                square: play.start().to_string(),
                word: play.word(),
                tiles: play.dotted(),
                ..self.turn(seat, Action::Play, play.score(board).into())
            },
            Move::Exchange(tiles) => Turn {
                tiles: tiles.to_string(),
                ..self.turn(seat, Action::Exchange, 0)
            },
            Move::Pass => self.turn(seat, Action::Pass, 0),
        };
        let refilled = self.racks().map(|racks| {
            let bag = racks
                .iter()
                .fold(self.replay.off_board(), |bag, rack| bag.without(rack));
            let mut position = Position {
                board: board.clone(),
                bag,
                racks,
                scoreless: 0,
            };
            position.make(seat, chosen, &mut self.random());
            position.racks[seat].to_string()
        });
        self.write(turn)?;
        self.game.seats[seat].rack = refilled.unwrap_or_default();
        Ok(())
    }

    /// The play just made, with those of its words that are not in the lexicon.
    fn challengeable(&self) -> Option<(&Turn, Vec<String>)> {
        let turn = self
            .game
            .turns
            .last()
            .filter(|turn| turn.action == Action::Play)?;
        let latest = self.replay.latest.as_ref()?;
        Some((
            turn,
            self.phonies(latest.play.as_ref()?, &latest.before.board),
        ))
    }

    /// The player to move challenges the play just made. Returns the words that are not good, if any.
    pub fn challenge(&mut self) -> Result<Vec<String>> {
        if self.game.finished {
            return Err(Error::new("the game is over"));
        }
        if self.game.challenge == Challenge::Void {
            return Err(Error::new(
                "there are no challenges in this game: every word is checked as it is played",
            ));
        }
        let phonies = self.judge()?;
        if self.replay.finisher().is_some() {
            self.settle_if_possible()?
        } else {
            self.carry_on()?
        }
        Ok(phonies)
    }

    fn judge(&mut self) -> Result<Vec<String>> {
        let (played, phonies) = self
            .challengeable()
            .ok_or_else(|| Error::new("there is no play to challenge"))?;
        let (seat, rack, score) = (played.seat, played.rack.clone(), played.score);
        if !phonies.is_empty() {
            let note = format!("Not in the lexicon: {}.", phonies.join(", "));
            self.write(Turn {
                rack: rack.clone(),
                note,
                ..Turn::new(seat, Action::Withdrawn, -score)
            })?;
            self.game.seats[seat].rack = rack;
        } else if self.game.challenge == Challenge::FivePoint {
            self.write(self.turn(seat, Action::ChallengeBonus, WRONG_CHALLENGE_POINTS))?;
        } else if self.game.challenge == Challenge::Double && self.replay.finisher().is_none() {
            self.write(self.turn(self.replay.to_move, Action::LostChallenge, 0))?;
        }
        Ok(phonies)
    }

    /// The others play on, if two are left and one of them is a person.
    pub fn resign(&mut self, seat: usize) -> Result<()> {
        if self.game.finished || self.game.has_resigned(seat) {
            return Err(Error::new(format!(
                "the game is already over for {}",
                self.game.seats[seat].player
            )));
        }
        self.write(Turn::new(seat, Action::Resign, 0))?;
        let left: Vec<_> = (0..self.game.seats.len())
            .filter(|&seat| !self.game.has_resigned(seat))
            .collect();
        self.game.finished = left.len() < 2
            || left
                .iter()
                .all(|&seat| self.game.seats[seat].level.is_some());
        self.carry_on()
    }

    /// Ends the game now. Given every seat's leftover tiles it counts them, and given none the scores stand.
    pub fn finish(&mut self, racks: &[Tiles]) -> Result<()> {
        match self.waiting() {
            Waiting::Nothing => return Err(Error::new("the game is over")),
            Waiting::LastWord(_) if racks.is_empty() => self.settle_if_possible()?,
            _ if racks.is_empty() => {}
            _ if self.game.seed.is_some() => {
                return Err(Error::new("the racks are known, so give none"));
            }
            _ if racks.len() != self.game.seats.len() => {
                let cause = format!(
                    "give the tiles of all {} players in order, with - for none",
                    self.game.seats.len()
                );
                return Err(Error::new(cause));
            }
            _ if racks.iter().filter(|rack| rack.is_empty()).count() > 1 => {
                return Err(Error::new("only one player can have gone out"));
            }
            _ => {
                let excess = racks
                    .iter()
                    .fold(Tiles::default(), |all, rack| all.with(rack))
                    .without(&self.replay.off_board());
                if !excess.is_empty() {
                    return Err(Error::new(format!(
                        "that is more tiles than the set has left: {excess}"
                    )));
                }
                self.settle(racks)?;
            }
        }
        self.game.finished = true;
        Ok(())
    }

    fn settle(&mut self, racks: &[Tiles]) -> Result<()> {
        let finisher = racks.iter().position(Tiles::is_empty);
        for adjustment in self.game.ending.adjustments(racks, finisher) {
            let action = if Some(adjustment.seat) == finisher {
                Action::WentOut
            } else {
                Action::TilesLeft
            };
            let (rack, tiles) = (
                racks[adjustment.seat].to_string(),
                adjustment.tiles.to_string(),
            );
            self.write(Turn {
                rack,
                tiles,
                ..Turn::new(adjustment.seat, action, adjustment.points.into())
            })?;
        }
        self.game.finished = true;
        Ok(())
    }

    /// When one of two players goes out, the other must hold whatever is not on the board.
    fn settle_if_possible(&mut self) -> Result<()> {
        let deduced = self
            .replay
            .finisher()
            .filter(|_| self.game.seats.len() == 2)
            .map(|finisher| {
                (0..2)
                    .map(|seat| {
                        if seat == finisher {
                            Tiles::default()
                        } else {
                            self.replay.off_board()
                        }
                    })
                    .collect()
            });
        match self.racks().or(deduced) {
            Some(racks) => self.settle(&racks),
            None if self.waiting() == Waiting::Racks => Ok(()),
            None => Err(Error::new("the racks must be counted")
                .hint("`finish` with each player's tiles, as in `finish QI - E`")),
        }
    }

    /// Does all that needs no person: the computer's challenges and moves, and the end of the game.
    pub fn carry_on(&mut self) -> Result<()> {
        loop {
            let level = self.game.seats[self.replay.to_move].level;
            let (last_by_computer, phony) =
                self.challengeable()
                    .map_or((false, false), |(turn, phonies)| {
                        (
                            self.game.seats[turn.seat].level.is_some(),
                            !phonies.is_empty() && self.game.challenge != Challenge::Void,
                        )
                    });
            match (self.waiting(), level) {
                (Waiting::Move(_) | Waiting::LastWord(_), Some(_)) if phony => drop(self.judge()?),
                (Waiting::Move(seat), Some(level)) => {
                    let view = self.view(self.rack(seat).unwrap_or_default());
                    let chosen = self
                        .knowledge
                        .computer(level)
                        .choose(view, &mut self.random());
                    self.make(seat, &chosen)?;
                }
                (Waiting::LastWord(_), _) if level.is_some() || last_by_computer => {
                    return self.settle_if_possible();
                }
                (Waiting::Racks, _) => return self.settle_if_possible(),
                _ => return Ok(()),
            }
        }
    }

    /// Takes back the last move that a person made, and all that followed from it. Returns that move.
    pub fn take_back(&mut self) -> Result<Turn> {
        if self.game.origin == Origin::Imported && self.game.finished {
            return Err(Error::new(
                "that is an imported record of a finished game, so its turns stand",
            ));
        }
        let by_person = |turn: &Turn| {
            (turn.action.is_a_move() || turn.action == Action::Resign)
                && self.game.seats[turn.seat].level.is_none()
        };
        let last = self
            .game
            .turns
            .iter()
            .rposition(by_person)
            .ok_or_else(|| Error::new("there is no turn to take back"))?;
        let taken = self.game.turns[last].clone();
        while self.game.turns.len() > last
            && let Some(turn) = self.game.pop()
        {
            if turn.action.is_a_move() {
                self.game.seats[turn.seat].rack = turn.rack;
            }
        }
        self.game.finished = false;
        self.replay = Replay::after(&self.game, usize::MAX)?;
        Ok(taken)
    }
}
