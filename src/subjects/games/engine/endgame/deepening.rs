//! From yes-or-no questions to a best move and its value, a turn deeper each time until it is
//! proved. Whenever the search is stopped, there is an answer from the depth before.

use super::node::Node;
use super::outlook::{BOUNDLESS, Choice};
use super::search::{Answer, Question, Search, Stopped};
use super::step::Step;
use super::table::{Bound, Depth};

/// From here on the depth doubles, since what is still unproved is a few long lines.
const LAST_SINGLE_STEP: Depth = 4;

#[derive(Debug, Clone, Copy)]
pub struct Finding {
    pub step: Step,
    pub value: i32,
    /// The step gains just that with best play, and none of the other choices gains more.
    pub is_proved: bool,
    pub depth: Depth,
}

/// The best of some choices, of which there is at least one. The likeliest should come first.
pub fn best_of(search: &mut Search, node: &Node, mut choices: Vec<Choice>) -> Finding {
    let mut finding = Finding {
        step: choices[0].step,
        value: choices[0].guess,
        is_proved: false,
        depth: 0,
    };
    let mut depth = 1;
    while !finding.is_proved {
        if close_in(search, node, &mut choices, depth, &mut finding).is_err() {
            break;
        }
        depth = if depth < LAST_SINGLE_STEP {
            depth + 1
        } else {
            depth.saturating_mul(2)
        };
    }
    finding
}

/// Values the favourite at this depth, then looks for a choice that beats it, and so on.
fn close_in(
    search: &mut Search,
    node: &Node,
    choices: &mut [Choice],
    depth: Depth,
    finding: &mut Finding,
) -> Result<(), Stopped> {
    let mut floor = Bound::proved(-BOUNDLESS);
    let mut guess = finding.value;
    loop {
        let step = choices[0].step;
        let value = value_of(search, node, &step, depth, guess, floor)?;
        *finding = Finding {
            step,
            value: value.value,
            is_proved: false,
            depth,
        };

        let question = Question {
            target: value.value + 1,
            depth,
            ply: 0,
        };
        let Answer { bound, step } = search.ask_each(node, &choices[1..], question)?;
        if bound.value < question.target {
            finding.is_proved = value.is_proved && bound.is_proved;
            return Ok(());
        }
        finding.step = step;
        finding.value = bound.value;
        if let Some(index) = choices.iter().position(|choice| choice.step == step) {
            choices[..=index].rotate_right(1);
        }
        floor = bound;
        guess = bound.value + 1;
    }
}

/// Narrows a floor and a ceiling until they meet, in strides that grow away from the guess.
fn value_of(
    search: &mut Search,
    node: &Node,
    step: &Step,
    depth: Depth,
    guess: i32,
    mut floor: Bound,
) -> Result<Bound, Stopped> {
    let mut ceiling = Bound::proved(BOUNDLESS);
    let mut target = guess;
    let mut stride = 0;
    while floor.value < ceiling.value {
        let question = Question {
            target,
            depth,
            ply: 0,
        };
        let bound = search.ask_after(node, step, question)?;
        let middle = |floor: Bound, ceiling: Bound| (floor.value + ceiling.value + 1).div_euclid(2);
        if bound.value >= target {
            floor = bound;
            target = (floor.value + 1 + stride / 2).min(middle(floor, ceiling));
        } else {
            ceiling = bound;
            target = (ceiling.value - stride / 2).max(middle(floor, ceiling));
        }
        stride += 1;
    }
    Ok(Bound {
        value: floor.value,
        is_proved: floor.is_proved && ceiling.is_proved && floor.value == ceiling.value,
    })
}

/// The steps that follow a finding's, to the end of the game or until the search is stopped.
pub fn line_after(search: &mut Search, first: &Node, finding: &Finding) -> Vec<Step> {
    let mut line = Vec::new();
    let mut node = first.clone();
    let mut step = finding.step;
    let mut question = Question {
        target: finding.value,
        depth: if finding.is_proved {
            Depth::MAX
        } else {
            finding.depth
        },
        ply: 0,
    };
    while node.gain_if_last(search.setting, &step).is_none() {
        let known = search.table.get(node.key_after(&step));
        node.make(search.setting, &step);
        question = Question {
            target: step.score() - question.target,
            depth: question.depth.saturating_sub(1),
            ply: question.ply + 1,
        };
        let Ok(answer) = search.ask(&node, question, known.best) else {
            break;
        };
        step = answer.step;
        line.push(step);
    }
    line
}
