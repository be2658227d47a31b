//! What can be said of a step without making it, from the plays that both sides have now.
//!
//! If it leaves the opponent a way out, that caps its value for certain, and most steps are
//! dismissed so. For the rest there is a guess, which decides only the order of the search.

use std::cmp::Reverse;

use super::line_plays::{LinePlays, Shelf, menace};
use super::node::{Node, Setting};
use super::parts::{MOST_PARTS, NO_TILES, Part};
use super::step::{Ground, Step};
use crate::subjects::games::model::board::LINES;

/// Beyond any value that a game can have.
pub const BOUNDLESS: i32 = 30_000;

/// How many of the opponent's plays are watched.
const THREATS: usize = 5;
/// About what the opponent scores with a second move, if the game lasts that long.
const LATER_SCORE: i32 = 12;

#[derive(Clone, Copy)]
pub struct Choice {
    pub step: Step,
    /// It is proved to gain no more than this.
    pub ceiling: i32,
    pub guess: i32,
}

impl Choice {
    pub fn unweighed(step: Step, guess: i32) -> Self {
        Self {
            step,
            ceiling: BOUNDLESS,
            guess,
        }
    }
}

struct Threat {
    score: i32,
    /// The points that the opponent would still hold, unless it goes out.
    points_left: Option<i32>,
    ground: Ground,
}

pub struct Outlook<'a> {
    setting: &'a Setting<'a>,
    node: &'a Node,
    /// The worst first.
    threats: [Option<Threat>; THREATS],
    /// For each part of the mover's rack, the best play of just those tiles, and the best on any
    /// other line.
    sequels: [[Option<&'a Step>; 2]; MOST_PARTS],
    /// For each part, the most that one play can score and save with it, once that is worked out.
    salvages: [Option<i16>; MOST_PARTS],
}

impl<'a> Outlook<'a> {
    pub fn new(
        setting: &'a Setting,
        node: &'a Node,
        plays: &'a LinePlays,
        own: &[Shelf; LINES],
        theirs: &[Shelf; LINES],
    ) -> Self {
        let mut outlook = Self {
            setting,
            node,
            threats: threats(setting, node, plays, theirs),
            sequels: [[None; 2]; MOST_PARTS],
            salvages: [None; MOST_PARTS],
        };
        for &shelf in own {
            for step in plays.on(shelf) {
                outlook.note_sequel(step);
            }
        }
        outlook
    }

    #[inline]
    fn note_sequel(&mut self, step: &'a Step) {
        let [best, other] = &mut self.sequels[usize::from(step.part)];
        let is_on_a_new_line = best.is_none_or(|best| best.line() != step.line());
        if best.is_none_or(|best| step.score() > best.score()) {
            if is_on_a_new_line {
                *other = *best;
            }
            *best = Some(step);
        } else if is_on_a_new_line && other.is_none_or(|other| step.score() > other.score()) {
            *other = Some(step);
        }
    }

    #[inline]
    pub fn weigh(&mut self, step: &Step) -> Choice {
        let certain = |gain| Choice {
            step: *step,
            ceiling: gain,
            guess: gain,
        };
        if let Some(gain) = self.node.gain_if_last(self.setting, step) {
            return certain(gain);
        }

        let hands = &self.node.hands;
        let kept = hands.racks[hands.mover] - step.part;
        let kept_points = self.setting.racks[hands.mover].points(kept);
        let mut threats = self.threats.iter().flatten();
        let (reply, their_points) = match threats.find(|threat| !threat.ground.is_touched_by(step))
        {
            Some(threat) => match threat.points_left {
                Some(points) => (threat.score, points),
                None => return certain(step.score() - threat.score - 2 * kept_points),
            },
            None => (0, self.node.rack_points(self.setting, hands.waiter())),
        };
        let afterwards = match self.way_out(kept, step) {
            Some(score) => score + 2 * their_points,
            None => self.salvage(kept) - 2 * kept_points - LATER_SCORE,
        };
        Choice {
            step: *step,
            ceiling: BOUNDLESS,
            guess: step.score() - reply + afterwards,
        }
    }

    /// The score of a play of all the kept tiles, in another part of the board than this step.
    #[inline]
    fn way_out(&self, kept: Part, step: &Step) -> Option<i32> {
        let mut sequels = self.sequels[usize::from(kept)].iter().flatten();
        let sequel = sequels.find(|sequel| !sequel.is_near(step))?;
        Some(sequel.score())
    }

    fn salvage(&mut self, part: Part) -> i32 {
        if part == NO_TILES {
            return 0;
        }
        if let Some(known) = self.salvages[usize::from(part)] {
            return known.into();
        }
        let parts = &self.setting.racks[self.node.hands.mover];
        let mut most = match self.sequels[usize::from(part)] {
            [_, Some(step)] | [Some(step), None] => step.score() + 2 * parts.points(part),
            [None, None] => 0,
        };
        for smaller in parts.one_smaller(part) {
            most = most.max(self.salvage(smaller));
        }
        self.salvages[usize::from(part)] = Some(most as i16);
        most
    }
}

/// The opponent's worst plays, no two on one line.
fn threats(
    setting: &Setting,
    node: &Node,
    plays: &LinePlays,
    shelves: &[Shelf; LINES],
) -> [Option<Threat>; THREATS] {
    let side = node.hands.waiter();
    let mut ranked = [(Reverse((false, 0)), 0); LINES];
    let mut count = 0;
    for (line, &shelf) in shelves.iter().enumerate() {
        if let Some(step) = plays.on(shelf).first() {
            ranked[count] = (Reverse(menace(setting, node, side, step)), line as u8);
            count += 1;
        }
    }
    let ranked = &mut ranked[..count];
    ranked.sort_unstable();
    std::array::from_fn(|rank| {
        let &(_, line) = ranked.get(rank)?;
        let step = plays.on(shelves[usize::from(line)]).first()?;
        let left = node.hands.racks[side] - step.part;
        Some(Threat {
            score: step.score(),
            points_left: (left != NO_TILES).then(|| setting.racks[side].points(left)),
            ground: step.ground(&node.board),
        })
    })
}
