//! L-systems in Fractint's `.l` format.
//!
//! The string of symbols grows exponentially with the order, so it is never built: drawing walks down through the rules
//! with a stack as deep as the order.

use std::collections::HashMap;

use super::canvas::{Canvas, Drawing, advance, direction, within_a_turn, within_reach};
use super::limits::{Limit, Meter};
use super::{Kind, Settings, Shape};
use crate::base::error::{Error, Result};
use crate::picture::{Ink, Pen, Point, Rgb};

/// Fractint's first sixteen colours, which repeat here. The last is its usual pen.
const PALETTE: [u32; 15] = [
    0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa, 0x555555,
    0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55,
];
const RESERVED: &str = "+-/\\@|!c<>[]";
const HIGHEST_USUAL_ORDER: u32 = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Action {
    Nothing,
    /// `F` and `G`, along the heading that `+` and `-` turn.
    Step(Stroke),
    /// `D` and `M`, along a heading of their own.
    FreeStep(Stroke),
    /// In units of the system's angle, to the left.
    Turn(i64),
    TurnRound,
    /// In degrees, to the left.
    FreeTurn(f64),
    Mirror,
    Scale(f64),
    Colour(u8),
    ShiftColour(u8),
    Save,
    Restore,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Stroke {
    Drawn,
    Skipped,
}

#[derive(Debug, Clone, Copy)]
struct Symbol {
    letter: char,
    action: Action,
    /// Which of the system's strings replaces it.
    rule: Option<usize>,
}

#[derive(Debug)]
pub struct LSystem {
    name: String,
    /// How many turns make a circle.
    angle: i64,
    /// The axiom, then the rules.
    strings: Vec<Vec<Symbol>>,
}

#[derive(Clone, Copy)]
struct Turtle {
    at: Point,
    turns: i64,
    free_degrees: f64,
    step: f64,
    /// 1, or -1 while left and right are swapped.
    hand: i8,
    colour: u8,
}

fn code(line: &str) -> &str {
    line.split(';').next().unwrap_or_default().trim()
}

pub fn looks_like(text: &str) -> bool {
    let mut items = text
        .lines()
        .map(|line| code(line).to_lowercase())
        .skip_while(|line| !line.contains('{'));
    items.any(|line| {
        line.rsplit('{')
            .next()
            .is_some_and(|item| item.trim_start().starts_with("axiom"))
    })
}

/// Every entry of a file, checked.
pub fn read(text: &str) -> Result<Vec<Shape>> {
    let (mut shapes, mut entry, mut names) = (Vec::new(), Vec::new(), HashMap::new());
    let mut last_words = None;
    for (line, number) in text.lines().zip(1..) {
        if entry.is_empty() {
            match code(line) {
                "" => continue,
                // A name may stand alone, above its brace.
                opening if opening.starts_with('{') => entry.extend(last_words.take()),
                opening if opening.contains('{') => {}
                _ if line.contains('=') && !shapes.is_empty() => {
                    return Err(Error::new("this rule is outside any { }").at_line(number));
                }
                _ => {
                    last_words = Some((number, line));
                    continue;
                }
            }
        }
        entry.push((number, line));
        if code(line).contains('}') {
            let (first, source) = (
                entry[0].0,
                entry
                    .iter()
                    .map(|(_, line)| line.trim_end())
                    .collect::<Vec<_>>()
                    .join("\n"),
            );
            if !code(entry[0].1)
                .trim_end_matches([' ', '{'])
                .eq_ignore_ascii_case("comment")
                && !source.trim().starts_with('{')
            {
                let name = LSystem::parse(entry.iter().copied())?.name;
                if let Some(earlier) = names.insert(crate::base::names::key(&name), first) {
                    return Err(Error::new(format!(
                        "{name} was already defined on line {earlier}"
                    ))
                    .at_line(first));
                }
                shapes.push(Shape {
                    name,
                    kind: Kind::LSystem,
                    source: source.trim().into(),
                });
            }
            (entry, last_words) = (Vec::new(), None);
        }
    }
    entry.first().map_or(Ok(shapes), |&(number, _)| {
        Err(Error::new("this { is never closed").at_line(number))
    })
}

pub fn write(shapes: &[&Shape]) -> String {
    shapes
        .iter()
        .map(|shape| format!("{}\n", shape.source))
        .collect::<Vec<_>>()
        .join("\n")
}

impl LSystem {
    pub fn of(shape: &Shape) -> Result<Self> {
        Self::parse((1..).zip(shape.source.lines()))
            .map_err(|error| error.in_file(format!("shape {}", shape.name)))
    }

    fn parse<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Self> {
        let mut system = Self {
            name: String::new(),
            angle: 0,
            strings: vec![Vec::new()],
        };
        let (mut rules, mut opening) = (HashMap::new(), None);
        for (number, line) in lines {
            let mut item = code(line);
            if opening.is_none() {
                let (name, rest) = item
                    .split_once('{')
                    .map_or((item, None), |(name, rest)| (name, Some(rest)));
                system.name = crate::base::names::tidy(&format!("{} {name}", system.name));
                (item, opening) = (rest.unwrap_or_default(), rest.map(|_| number));
            }
            let item = item
                .split('}')
                .next()
                .unwrap_or_default()
                .trim()
                .to_lowercase();
            system
                .add(&item, &mut rules)
                .map_err(|error| error.at_line(number))?;
        }
        for (lacks, what) in [
            (system.angle == 0, "Angle"),
            (system.strings[0].is_empty(), "Axiom"),
        ] {
            if lacks {
                return Err(Error::new(format!("{} has no {what} line", system.name))
                    .at_line(opening.unwrap_or(1)));
            }
        }
        system
            .strings
            .iter_mut()
            .flatten()
            .for_each(|symbol| symbol.rule = rules.get(&symbol.letter).copied());
        Ok(system)
    }

    fn add(&mut self, item: &str, rules: &mut HashMap<char, usize>) -> Result<()> {
        let after = |keyword: &str| {
            item.strip_prefix(keyword)
                .map(|rest| rest.trim_start_matches([' ', '\t', '=']))
        };
        let rule = item
            .split_once('=')
            .and_then(|(letter, string)| Some((letter.trim().parse::<char>().ok()?, string)));
        if let Some(angle) = after("angle") {
            self.angle = angle
                .parse()
                .ok()
                .filter(|angle| (3..=50).contains(angle))
                .ok_or_else(|| {
                    Error::new("the angle must be a whole number from 3 to 50")
                        .hint("it counts the turns in a circle: for 60 degrees write Angle 6")
                })?;
        } else if let Some(axiom) = after("axiom") {
            self.strings[0] = symbols(axiom)?;
        } else if let Some((letter, string)) = rule {
            if RESERVED.contains(letter) {
                let error = Error::new(format!(
                    "{} is a command, so it can't have a rule",
                    letter.to_uppercase()
                ));
                return Err(error.hint("use another letter"));
            }
            let place = *rules.entry(letter).or_insert(self.strings.len());
            self.strings
                .resize(self.strings.len().max(place + 1), Vec::new());
            self.strings[place].extend(symbols(string)?);
        } else if !item.is_empty() {
            return Err(Error::new(
                "this is not an Angle, an Axiom or a rule such as F=F+F",
            ));
        }
        Ok(())
    }

    /// The highest order that draws no more than this many strokes, but at least 1.
    pub fn order_within(&self, most: u32) -> u32 {
        let own = |symbol: &Symbol| {
            f64::from(matches!(
                symbol.action,
                Action::Step(Stroke::Drawn) | Action::FreeStep(Stroke::Drawn)
            ))
        };
        let mut strokes: Vec<f64> = self
            .strings
            .iter()
            .map(|string| string.iter().map(own).sum())
            .collect();
        for order in 1..=HIGHEST_USUAL_ORDER {
            let of = |symbol: &Symbol| {
                symbol
                    .rule
                    .map_or_else(|| own(symbol), |rule| strokes[rule])
            };
            strokes = self
                .strings
                .iter()
                .map(|string| string.iter().map(of).sum())
                .collect();
            if strokes[0] > f64::from(most) {
                return (order - 1).max(1);
            }
        }
        HIGHEST_USUAL_ORDER
    }

    pub fn draw(&self, order: u32, settings: Settings) -> Result<Drawing> {
        self.walk(order as usize, settings)
            .map_err(|error| error.in_file(format!("shape {}", self.name)))
    }

    fn walk(&self, order: usize, Settings { keep, limits, .. }: Settings) -> Result<Drawing> {
        let (mut canvas, mut meter) = (Canvas::new(keep, limits), Meter::new(limits));
        let mut turtle = Turtle {
            at: Point::default(),
            turns: 0,
            free_degrees: 0.0,
            step: 1.0,
            hand: 1,
            colour: 15,
        };
        let heading = |turns: i64| within_a_turn(90.0 - turns as f64 * 360.0 / self.angle as f64);
        let directions: Vec<_> = (0..self.angle)
            .map(|turns| direction(heading(turns)))
            .collect();
        let (mut open, mut saved) = (vec![self.strings[0].iter()], Vec::new());
        while let Some(string) = open.last_mut() {
            let Some(symbol) = string.next() else {
                open.pop();
                continue;
            };
            meter.spend(2)?;
            if (open.len() + saved.len()) as u64 > limits.depth {
                return Err(limits.reached(Limit::Depth));
            }
            if let Some(rule) = symbol.rule.filter(|_| open.len() <= order) {
                open.push(self.strings[rule].iter());
                continue;
            }
            let hand = turtle.hand;
            match symbol.action {
                Action::Nothing => {}
                Action::Step(stroke) => {
                    turtle.go(directions[turtle.turns as usize], stroke, &mut canvas)?
                }
                Action::FreeStep(stroke) => {
                    turtle.go(direction(90.0 - turtle.free_degrees), stroke, &mut canvas)?
                }
                Action::Turn(turns) => {
                    turtle.turns = (turtle.turns + turns * i64::from(hand)).rem_euclid(self.angle)
                }
                Action::TurnRound => turtle.turns = (turtle.turns + self.angle / 2) % self.angle,
                Action::FreeTurn(degrees) => {
                    turtle.free_degrees =
                        within_a_turn(turtle.free_degrees + degrees * f64::from(hand))
                }
                Action::Mirror => turtle.hand = -hand,
                Action::Scale(factor) => turtle.step *= factor,
                Action::Colour(colour) => turtle.colour = colour,
                Action::ShiftColour(shift) => turtle.colour = turtle.colour.wrapping_add(shift),
                Action::Save => saved.push(turtle),
                Action::Restore => {
                    turtle = saved
                        .pop()
                        .ok_or_else(|| Error::new("a ] has no [ before it"))?
                }
            }
        }
        Ok(canvas.finish(turtle.at, heading(turtle.turns)))
    }
}

impl Turtle {
    fn go(&mut self, direction: Point, stroke: Stroke, canvas: &mut Canvas) -> Result<()> {
        let from = self.at;
        self.at = within_reach(advance(from, direction, self.step))?;
        if stroke == Stroke::Skipped {
            return Ok(());
        }
        let ink = PALETTE
            .get(usize::from(self.colour % 16))
            .map_or(Ink::Plain, |&code| Ink::Colour(Rgb::hex(code)));
        canvas.count_segment(from, self.at);
        canvas.line(from, self.at, Pen { ink, width: 1.0 })
    }
}

fn symbols(string: &str) -> Result<Vec<Symbol>> {
    let string: String = string.split_whitespace().collect();
    let (mut symbols, mut rest) = (Vec::new(), string.chars());
    while let Some(letter) = rest.next() {
        let mut number = || {
            let (number, after) = number(rest.as_str()).ok_or_else(|| {
                let error =
                    Error::new(format!("{} needs a number after it", letter.to_uppercase()));
                if letter == 'c' {
                    error.hint("C sets the colour, so it can't be a variable")
                } else {
                    error
                }
            })?;
            rest = after.chars();
            Ok::<_, Error>(number)
        };
        let action = match letter {
            'f' => Action::Step(Stroke::Drawn),
            'g' => Action::Step(Stroke::Skipped),
            'd' => Action::FreeStep(Stroke::Drawn),
            'm' => Action::FreeStep(Stroke::Skipped),
            '+' => Action::Turn(1),
            '-' => Action::Turn(-1),
            '|' => Action::TurnRound,
            '!' => Action::Mirror,
            '[' => Action::Save,
            ']' => Action::Restore,
            '\\' => Action::FreeTurn(number()? % 360.0),
            '/' => Action::FreeTurn(-number()? % 360.0),
            '@' => Action::Scale(number()?),
            'c' => Action::Colour(number()? as u64 as u8),
            '<' => Action::ShiftColour(number()? as u64 as u8),
            '>' => Action::ShiftColour((number()? as u64 as u8).wrapping_neg()),
            _ => Action::Nothing,
        };
        symbols.push(Symbol {
            letter,
            action,
            rule: None,
        });
    }
    Ok(symbols)
}

/// A number and what follows it. `I` before it takes its inverse, and `Q` its square root.
fn number(text: &str) -> Option<(f64, &str)> {
    let digits = text.trim_start_matches(['i', 'q']);
    let marks = &text[..text.len() - digits.len()];
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number: f64 = digits[..digits.len() - rest.len()].parse().ok()?;
    let number = if marks.contains('q') {
        number.sqrt()
    } else {
        number
    };
    Some((
        if marks.contains('i') {
            number.recip()
        } else {
            number
        },
        rest,
    ))
    .filter(|(number, _)| number.is_finite())
}
