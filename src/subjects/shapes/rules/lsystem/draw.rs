//! Expanding an L-system's rules and moving its turtle, a symbol at a time.

use super::symbol::{Action, Stroke};
use super::system::LSystem;
use crate::base::error::{Error, Result};
use crate::picture::{Ink, Pen, Point, Rgb};
use crate::subjects::shapes::rules::canvas::{
    Canvas, Drawing, advance, direction, within_a_turn, within_reach,
};
use crate::subjects::shapes::rules::limits::{Meter, RunLimit};
use crate::subjects::shapes::rules::settings::DrawSettings;

/// Fractint's first fifteen colours. The sixteenth is its usual pen, and then they repeat.
const PALETTE: [u32; 15] = [
    0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa, 0x555555,
    0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55,
];
const USUAL_PEN: u8 = 15;
const COLOUR_COUNT: u8 = 16;

/// The heading with which the turtle starts.
const EAST: f64 = 90.0;
const STEPS_FOR_A_SYMBOL: usize = 2;

impl LSystem {
    pub fn draw(&self, order: u32, settings: DrawSettings) -> Result<Drawing> {
        self.expand(order as usize, settings)
            .map_err(|error| error.in_file(format!("shape {}", self.name)))
    }

    fn expand(&self, order: usize, settings: DrawSettings) -> Result<Drawing> {
        let limits = settings.limits;
        let mut meter = Meter::new(limits);
        let mut turtle = LSystemTurtle::new(self.turns_in_a_circle, settings);

        // What is left of the axiom, and of each rule that is being expanded within it.
        let mut open_strings = vec![self.axiom.iter()];
        while let Some(string) = open_strings.last_mut() {
            let Some(symbol) = string.next() else {
                open_strings.pop();
                continue;
            };
            meter.spend(STEPS_FOR_A_SYMBOL)?;
            if (open_strings.len() + turtle.saved.len()) as u64 > limits.depth {
                return Err(limits.reached(RunLimit::Depth));
            }

            match symbol.rule {
                Some(rule) if open_strings.len() <= order => {
                    open_strings.push(self.rules[rule].iter());
                }
                _ => turtle.act(symbol.action)?,
            }
        }
        Ok(turtle.finish())
    }
}

struct LSystemTurtle {
    canvas: Canvas,
    turns_in_a_circle: i64,
    /// A step of 1 for each number of turns.
    directions: Vec<Point>,
    state: TurtleState,
    saved: Vec<TurtleState>,
}

/// What `[` saves and `]` restores.
#[derive(Clone, Copy)]
struct TurtleState {
    position: Point,
    /// To the left of east, and less than a circle.
    turns: i64,
    /// The heading of `D` and `M`, to the left of east.
    free_degrees: f64,
    step: f64,
    /// 1, or -1 while left and right are swapped.
    left_sign: i8,
    colour: u8,
}

fn heading_after(turns: i64, turns_in_a_circle: i64) -> f64 {
    within_a_turn(EAST - turns as f64 * 360.0 / turns_in_a_circle as f64)
}

impl LSystemTurtle {
    fn new(turns_in_a_circle: i64, settings: DrawSettings) -> Self {
        let headings = (0..turns_in_a_circle).map(|turns| heading_after(turns, turns_in_a_circle));
        Self {
            canvas: Canvas::new(settings.keep, settings.limits),
            turns_in_a_circle,
            directions: headings.map(direction).collect(),
            state: TurtleState {
                position: Point::default(),
                turns: 0,
                free_degrees: 0.0,
                step: 1.0,
                left_sign: 1,
                colour: USUAL_PEN,
            },
            saved: Vec::new(),
        }
    }

    fn finish(self) -> Drawing {
        let heading = heading_after(self.state.turns, self.turns_in_a_circle);
        self.canvas.finish(self.state.position, heading)
    }

    #[inline(always)]
    fn act(&mut self, action: Action) -> Result<()> {
        let state = &mut self.state;
        match action {
            Action::Nothing => {}
            Action::Step(stroke) => {
                let direction = self.directions[state.turns as usize];
                self.step(direction, stroke)?;
            }
            Action::FreeStep(stroke) => {
                let direction = direction(EAST - state.free_degrees);
                self.step(direction, stroke)?;
            }
            Action::Turn(turns) => {
                let turns = state.turns + turns * i64::from(state.left_sign);
                state.turns = turns.rem_euclid(self.turns_in_a_circle);
            }
            Action::TurnRound => {
                state.turns = (state.turns + self.turns_in_a_circle / 2) % self.turns_in_a_circle;
            }
            Action::FreeTurn(degrees) => {
                let degrees = state.free_degrees + degrees * f64::from(state.left_sign);
                state.free_degrees = within_a_turn(degrees);
            }
            Action::Mirror => state.left_sign = -state.left_sign,
            Action::Scale(factor) => state.step *= factor,
            Action::Colour(colour) => state.colour = colour,
            Action::ShiftColour(shift) => state.colour = state.colour.wrapping_add(shift),
            Action::Save => self.saved.push(*state),
            Action::Restore => match self.saved.pop() {
                Some(saved) => *state = saved,
                None => return Err(Error::new("a ] has no [ before it")),
            },
        }
        Ok(())
    }

    fn step(&mut self, direction: Point, stroke: Stroke) -> Result<()> {
        let from = self.state.position;
        let to = within_reach(advance(from, direction, self.state.step))?;
        self.state.position = to;
        if stroke == Stroke::Skipped {
            return Ok(());
        }

        let ink = match PALETTE.get(usize::from(self.state.colour % COLOUR_COUNT)) {
            Some(&code) => Ink::Colour(Rgb::hex(code)),
            None => Ink::Plain,
        };
        self.canvas.count_segment(from, to);
        self.canvas.line(from, to, Pen { ink, width: 1.0 })
    }
}
