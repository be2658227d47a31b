//! Runs a board game: allows or refuses each move, settles challenges, moves for the computer and
//! ends the game.
//!
//! The record is the only state. Each draw is seeded by the game's seed and the number of the turn,
//! so a game repeats exactly, however often it is put down, picked up or taken back.
//!
//! A *phony* is a word on the board that is not in the lexicon.

use super::replay::Replay;
use super::review::false_words;
use super::situation::TurnAhead;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::names::{counted, listed};
use crate::subjects::games::engine::{Knowledge, Situation};
use crate::subjects::games::model::board::{Board, Spot};
use crate::subjects::games::model::faces::typed_word;
use crate::subjects::games::model::game::Game;
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::position::{Move, Position, SCORELESS_LIMIT, count_leftovers};
use crate::subjects::games::model::settings::{ChallengeRule, GameOrigin, Level};
use crate::subjects::games::model::tiles::{RACK_SIZE, Random, Tiles, random_stream};
use crate::subjects::games::model::turn::{Action, Turn};

const WRONG_CHALLENGE_POINTS: i64 = 5;
/// The random stream of the deal, which no turn's number can reach.
const DEALING_STREAM: u64 = u64::MAX;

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

impl Waiting {
    /// The seat that must do something.
    pub fn seat(self) -> Option<usize> {
        match self {
            Self::Move(seat) | Self::LastWord(seat) => Some(seat),
            Self::Racks | Self::Nothing => None,
        }
    }
}

/// Gives each seat its first tiles.
pub fn deal(game: &mut Game, seed: u64) {
    game.seed = Some(seed.cast_signed());
    let position = Position::deal(
        game.tile_set,
        game.seats.len(),
        &mut random_stream(seed, DEALING_STREAM),
    );
    for (seat, rack) in game.seats.iter_mut().zip(position.racks) {
        seat.rack = rack.written(game.tile_set);
    }
}

pub fn game_is_over() -> Error {
    Error::new("the game is over")
}

pub struct Referee<'a> {
    pub game: Game,
    pub replay: Replay,
    knowledge: &'a Knowledge,
}

// How things stand.
impl<'a> Referee<'a> {
    pub fn of(game: Game, knowledge: &'a Knowledge) -> Result<Self> {
        game.require_standard_board()?;
        Ok(Self {
            replay: Replay::to_the_end(&game)?,
            game,
            knowledge,
        })
    }

    pub fn waiting(&self) -> Waiting {
        if self.game.finished {
            return Waiting::Nothing;
        }
        let is_out = self.replay.finisher().is_some();
        if is_out && self.allows_challenges() && self.play_just_made().is_some() {
            return Waiting::LastWord(self.replay.to_move);
        }
        if is_out || self.replay.table.scoreless >= SCORELESS_LIMIT {
            return Waiting::Racks;
        }
        Waiting::Move(self.replay.to_move)
    }

    /// The seat that may move now. If none may, the error says what to do.
    pub fn mover(&self) -> Result<usize> {
        match self.waiting() {
            Waiting::Move(seat) => Ok(seat),
            Waiting::LastWord(_) => Err(Error::new("the last tile has been played")
                .hint("`challenge` the play, or `pass` to accept it")),
            Waiting::Racks => Err(Error::new("play is over")
                .hint("`finish` with each player's tiles, as in `finish QI -`")),
            Waiting::Nothing => Err(game_is_over()),
        }
    }

    /// A seat's rack, if we deal the tiles.
    pub fn rack(&self, seat: usize) -> Option<Tiles> {
        if !self.deals_the_tiles() {
            return None;
        }
        Tiles::parse_rack(&self.game.seats[seat].rack, self.game.tile_set).ok()
    }

    /// For the seat whose turn it is.
    pub fn situation(&self, rack: Tiles) -> Situation<'_> {
        let ahead = TurnAhead {
            game: &self.game,
            turn_count: self.game.turns.len(),
            replay: &self.replay,
            seat: self.replay.to_move,
        };
        ahead.situation(rack)
    }

    fn board(&self) -> &Board {
        &self.replay.table.board
    }

    fn deals_the_tiles(&self) -> bool {
        self.game.seed.is_some()
    }

    fn allows_challenges(&self) -> bool {
        self.game.challenge != ChallengeRule::Void
    }

    fn racks(&self) -> Option<Vec<Tiles>> {
        (0..self.game.seats.len())
            .map(|seat| self.rack(seat))
            .collect()
    }

    fn random_for_this_turn(&self) -> Random {
        let seed = self.game.seed.unwrap_or_default().cast_unsigned();
        random_stream(seed, self.game.turns.len() as u64)
    }

    fn phonies(&self, play: &Play, board: &Board) -> Vec<String> {
        false_words(play, board, self.knowledge.graph())
    }

    fn written(&self, tiles: &Tiles) -> String {
        tiles.written(self.game.tile_set)
    }

    /// The last turn, if it is a play, with its phonies.
    fn play_just_made(&self) -> Option<(&Turn, Vec<String>)> {
        let turn = self.game.turns.last()?;
        if turn.action != Action::Play {
            return None;
        }
        let latest = self.replay.latest.as_ref()?;
        let phonies = self.phonies(&latest.play?, &latest.before.board);
        Some((turn, phonies))
    }

    /// A turn with the seat's rack as it is now.
    fn new_turn(&self, seat: usize, action: Action, score: i64) -> Turn {
        let mut turn = Turn::new(seat, action, score);
        if let Some(rack) = self.rack(seat) {
            turn.rack = self.written(&rack);
        }
        turn
    }

    fn write(&mut self, turn: Turn) -> Result<()> {
        self.replay.step(&turn)?;
        self.game.push(turn);
        Ok(())
    }
}

// Moves.
impl Referee<'_> {
    /// Small letters among capitals are blanks. Otherwise case means nothing, and blanks fill in
    /// for missing letters.
    pub fn play(&mut self, square: &str, word: &str) -> Result<()> {
        let seat = self.mover()?;
        let has_capitals = word.contains(char::is_uppercase);
        let word = if has_capitals {
            word.to_owned()
        } else {
            word.to_uppercase()
        };
        let word = typed_word(&word, self.game.tile_set);
        let mut play = Play::parse(self.board(), Spot::parse(square)?, &word)?;
        if let Some(rack) = self.rack(seat)
            && !rack.holds(&play.tiles())
        {
            play = play.made_from(&rack, self.board());
            self.check_held(&rack, &play.tiles())?;
        }
        self.check_enough_tiles(seat, &play)?;
        if !self.allows_challenges() {
            self.check_words(&play)?;
        }
        self.make(seat, &Move::Play(play))?;
        self.carry_on()
    }

    fn check_held(&self, rack: &Tiles, tiles: &Tiles) -> Result<()> {
        let lacking = tiles.without(rack);
        if !lacking.is_empty() {
            let rack = self.written(rack);
            let lacking = self.written(&lacking);
            return Err(Error::new(format!("the rack {rack} lacks {lacking}")));
        }
        Ok(())
    }

    /// Even a score-keeper knows how many tiles each player has.
    fn check_enough_tiles(&self, seat: usize, play: &Play) -> Result<()> {
        let held = self.replay.table.held[seat];
        if play.tile_count() > held {
            let player = &self.game.seats[seat].player;
            let tiles = counted(held, "tile");
            return Err(Error::new(format!("{player} has only {tiles} left")));
        }
        Ok(())
    }

    fn check_words(&self, play: &Play) -> Result<()> {
        let phonies = self.phonies(play, self.board());
        if phonies.is_empty() {
            return Ok(());
        }
        let words = listed(&phonies, "and");
        let verb = if phonies.len() == 1 { "is" } else { "are" };
        let lexicon = self.game.lexicon_name();
        let cause = format!("{words} {verb} not in the {lexicon} lexicon");
        Err(Error::new(cause))
    }

    /// Takes the tiles or, where the racks are not known, their number.
    pub fn exchange(&mut self, typed: &str) -> Result<()> {
        let seat = self.mover()?;
        let in_bag = self.replay.table.in_bag;
        if in_bag < RACK_SIZE {
            return Err(Error::new(format!(
                "an exchange needs {RACK_SIZE} tiles in the bag, and it has {in_bag}"
            )));
        }

        let rack = self.rack(seat);
        match typed.parse::<usize>() {
            Ok(1..) if rack.is_none() => self.write(Turn {
                tiles: typed.into(),
                ..Turn::new(seat, Action::Exchange, 0)
            })?,
            Err(_) if !typed.is_empty() => {
                let tiles = Tiles::parse_rack(typed, self.game.tile_set)?;
                if let Some(rack) = rack {
                    self.check_held(&rack, &tiles)?;
                }
                self.make(seat, &Move::Exchange(tiles))?;
            }
            _ => {
                let cause = "name the tiles to exchange, as in `exchange QUV`";
                return Err(Error::new(cause));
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

    /// Writes a legal move down, and draws for it.
    fn make(&mut self, seat: usize, chosen: &Move) -> Result<()> {
        let turn = match chosen {
            Move::Play(play) => {
                let mut turn = self.new_turn(seat, Action::Play, play.score(self.board()).into());
                turn.write_play(play);
                turn
            }
            Move::Exchange(tiles) => Turn {
                tiles: self.written(tiles),
                ..self.new_turn(seat, Action::Exchange, 0)
            },
            Move::Pass => self.new_turn(seat, Action::Pass, 0),
        };
        let next_rack = self.rack_after(seat, chosen).unwrap_or_default();
        self.write(turn)?;
        self.game.seats[seat].rack = self.written(&next_rack);
        Ok(())
    }

    fn rack_after(&self, seat: usize, chosen: &Move) -> Option<Tiles> {
        let racks = self.racks()?;
        let mut position = Position {
            board: self.board().clone(),
            bag: self.replay.off_board().without(&Tiles::together(&racks)),
            racks,
            scoreless: 0,
        };
        position.make(seat, chosen, &mut self.random_for_this_turn());
        Some(position.racks[seat])
    }

    /// Takes back the last move that a person made, and all that followed it. Returns that move.
    pub fn take_back(&mut self) -> Result<Turn> {
        if self.game.origin == GameOrigin::Imported && self.game.finished {
            let cause = "that is an imported record of a finished game, so its turns stand";
            return Err(Error::new(cause));
        }
        let mut turns = self.game.turns.iter();
        let Some(last) = turns.rposition(|turn| self.is_a_persons_choice(turn)) else {
            return Err(Error::new("there is no turn to take back"));
        };

        let taken = self.game.turns[last].clone();
        while self.game.turns.len() > last
            && let Some(turn) = self.game.pop()
        {
            if turn.action.is_a_move() {
                self.game.seats[turn.seat].rack = turn.rack;
            }
        }
        self.game.finished = false;
        self.replay = Replay::to_the_end(&self.game)?;
        Ok(taken)
    }

    fn is_a_persons_choice(&self, turn: &Turn) -> bool {
        let is_chosen = turn.action.is_a_move() || turn.action == Action::Resign;
        is_chosen && !self.game.seats[turn.seat].is_computer()
    }
}

// Challenges.
impl Referee<'_> {
    /// The player to move challenges the play just made. Returns its phonies, if any.
    pub fn challenge(&mut self) -> Result<Vec<String>> {
        if self.game.finished {
            return Err(game_is_over());
        }
        if !self.allows_challenges() {
            return Err(Error::new(
                "there are no challenges in this game: every word is checked as it is played",
            ));
        }
        let phonies = self.judge_challenge()?;
        if self.replay.finisher().is_some() {
            self.settle_if_possible()?;
        } else {
            self.carry_on()?;
        }
        Ok(phonies)
    }

    fn judge_challenge(&mut self) -> Result<Vec<String>> {
        let Some((played, phonies)) = self.play_just_made() else {
            return Err(Error::new("there is no play to challenge"));
        };
        let played = played.clone();
        if phonies.is_empty() {
            self.charge_for_wrong_challenge(played.seat)?;
            return Ok(phonies);
        }

        self.write(Turn {
            rack: played.rack.clone(),
            note: format!("Not in the lexicon: {}.", phonies.join(", ")),
            ..Turn::new(played.seat, Action::Withdrawn, -played.score)
        })?;
        self.game.seats[played.seat].rack = played.rack;
        Ok(phonies)
    }

    fn charge_for_wrong_challenge(&mut self, challenged: usize) -> Result<()> {
        let turn = match self.game.challenge {
            ChallengeRule::FivePoint => {
                self.new_turn(challenged, Action::ChallengeBonus, WRONG_CHALLENGE_POINTS)
            }
            // Once someone is out, there is no turn to lose.
            ChallengeRule::Double if self.replay.finisher().is_none() => {
                self.new_turn(self.replay.to_move, Action::LostChallenge, 0)
            }
            _ => return Ok(()),
        };
        self.write(turn)
    }
}

// The end of the game.
impl Referee<'_> {
    /// The others play on, if two are left and one of them is a person.
    pub fn resign(&mut self, seat: usize) -> Result<()> {
        if self.game.finished || self.game.has_resigned(seat) {
            let player = &self.game.seats[seat].player;
            return Err(Error::new(format!("the game is already over for {player}")));
        }
        self.write(Turn::new(seat, Action::Resign, 0))?;

        let left: Vec<usize> = (0..self.game.seats.len())
            .filter(|&seat| !self.game.has_resigned(seat))
            .collect();
        let only_computers = left.iter().all(|&seat| self.game.seats[seat].is_computer());
        self.game.finished = left.len() < 2 || only_computers;
        self.carry_on()
    }

    /// Ends the game now. Given every seat's leftover tiles it counts them, and given none the
    /// scores stand.
    pub fn finish(&mut self, racks: &[Tiles]) -> Result<()> {
        if self.game.finished {
            return Err(game_is_over());
        }
        if !racks.is_empty() {
            self.check_leftovers(racks)?;
            self.settle(racks)?;
        } else if let Waiting::LastWord(_) = self.waiting() {
            self.settle_if_possible()?;
        }
        self.game.finished = true;
        Ok(())
    }

    fn check_leftovers(&self, racks: &[Tiles]) -> Result<()> {
        if self.deals_the_tiles() {
            return Err(Error::new("the racks are known, so give none"));
        }
        let players = self.game.seats.len();
        if racks.len() != players {
            return Err(Error::new(format!(
                "give the tiles of all {players} players in order, with - for none"
            )));
        }
        if racks.iter().filter(|rack| rack.is_empty()).count() > 1 {
            return Err(Error::new("only one player can have gone out"));
        }
        self.replay.check_off_board(&Tiles::together(racks))
    }

    fn settle(&mut self, racks: &[Tiles]) -> Result<()> {
        for leftover in count_leftovers(racks, self.game.ending, self.game.tile_set) {
            let rack = racks[leftover.seat];
            let action = if rack.is_empty() {
                Action::WentOut
            } else {
                Action::TilesLeft
            };
            self.write(Turn {
                rack: self.written(&rack),
                tiles: self.written(&leftover.tiles),
                ..Turn::new(leftover.seat, action, leftover.points.into())
            })?;
        }
        self.game.finished = true;
        Ok(())
    }

    fn settle_if_possible(&mut self) -> Result<()> {
        if let Some(racks) = self.racks().or_else(|| self.deduced_racks()) {
            return self.settle(&racks);
        }
        if self.waiting() == Waiting::Racks {
            return Ok(());
        }
        Err(Error::new("the racks must be counted")
            .hint("`finish` with each player's tiles, as in `finish QI - E`"))
    }

    /// When one of two players goes out, the other must hold whatever is not on the board.
    fn deduced_racks(&self) -> Option<Vec<Tiles>> {
        let finisher = self.replay.finisher()?;
        if self.game.seats.len() != 2 {
            return None;
        }
        let mut racks = vec![self.replay.off_board(); 2];
        racks[finisher] = Tiles::default();
        Some(racks)
    }
}

// What needs no person.
impl Referee<'_> {
    /// Makes the computer's challenges and moves, and ends the game if it is over.
    pub fn carry_on(&mut self) -> Result<()> {
        loop {
            let level = self.game.seats[self.replay.to_move].level;
            match self.waiting() {
                Waiting::Nothing => return Ok(()),
                Waiting::Racks => return self.settle_if_possible(),
                _ if level.is_some() && self.may_challenge_a_phony() => {
                    self.judge_challenge()?;
                }
                Waiting::Move(seat) => match level {
                    Some(level) => self.move_for_computer(seat, level)?,
                    None => return Ok(()),
                },
                // The computer accepts a good play, and nobody need be asked about one of its own.
                Waiting::LastWord(_) if level.is_some() || self.computer_moved_last() => {
                    return self.settle_if_possible();
                }
                Waiting::LastWord(_) => return Ok(()),
            }
        }
    }

    fn may_challenge_a_phony(&self) -> bool {
        let Some((_, phonies)) = self.play_just_made() else {
            return false;
        };
        self.allows_challenges() && !phonies.is_empty()
    }

    fn computer_moved_last(&self) -> bool {
        let last = self.game.turns.last();
        last.is_some_and(|turn| self.game.seats[turn.seat].is_computer())
    }

    fn move_for_computer(&mut self, seat: usize, level: Level) -> Result<()> {
        let situation = self.situation(self.rack(seat).unwrap_or_default());
        let mut computer = self.knowledge.computer(level);
        let chosen = computer.choose(&situation, &mut self.random_for_this_turn());
        // Thought that was cut short would not repeat.
        interrupt::check()?;
        self.make(seat, &chosen)
    }
}
