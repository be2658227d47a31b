//! The symbols of an axiom or a rule, and what each tells the turtle.

use std::str::Chars;

use crate::base::error::{Error, Result};

#[derive(Debug, Clone, Copy)]
pub struct Symbol {
    pub letter: char,
    pub action: Action,
    /// The index of the rule that replaces it.
    pub rule: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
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
    /// Swaps left and right.
    Mirror,
    Scale(f64),
    Colour(u8),
    ShiftColour(u8),
    Save,
    Restore,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stroke {
    Drawn,
    Skipped,
}

impl Action {
    pub fn draws(self) -> bool {
        matches!(
            self,
            Self::Step(Stroke::Drawn) | Self::FreeStep(Stroke::Drawn)
        )
    }
}

/// Reads a string in lower case. No symbol has its rule yet.
pub fn parse_symbols(string: &str) -> Result<Vec<Symbol>> {
    let string: String = string.split_whitespace().collect();
    let mut symbols = Vec::new();
    let mut rest = string.chars();
    while let Some(letter) = rest.next() {
        symbols.push(Symbol {
            letter,
            action: action_of(letter, &mut rest)?,
            rule: None,
        });
    }
    Ok(symbols)
}

/// A letter that needs a number takes it from `rest`.
fn action_of(letter: char, rest: &mut Chars<'_>) -> Result<Action> {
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
        '\\' => Action::FreeTurn(take_number(letter, rest)? % 360.0),
        '/' => Action::FreeTurn(-take_number(letter, rest)? % 360.0),
        '@' => Action::Scale(take_number(letter, rest)?),
        'c' => Action::Colour(take_colour(letter, rest)?),
        '<' => Action::ShiftColour(take_colour(letter, rest)?),
        '>' => Action::ShiftColour(take_colour(letter, rest)?.wrapping_neg()),
        _ => Action::Nothing,
    };
    Ok(action)
}

/// Colours count round in a byte.
fn take_colour(letter: char, rest: &mut Chars<'_>) -> Result<u8> {
    Ok(take_number(letter, rest)? as u64 as u8)
}

fn take_number(letter: char, rest: &mut Chars<'_>) -> Result<f64> {
    if let Some((number, after)) = leading_number(rest.as_str()) {
        *rest = after.chars();
        return Ok(number);
    }
    let error = Error::new(format!("{} needs a number after it", letter.to_uppercase()));
    if letter == 'c' {
        return Err(error.hint("C sets the colour, so it can't be a variable"));
    }
    Err(error)
}

/// A number and what follows it. `I` before it takes its inverse, and `Q` its square root.
fn leading_number(text: &str) -> Option<(f64, &str)> {
    let (modifiers, rest) = split_while(text, |c| c == 'i' || c == 'q');
    let (digits, rest) = split_while(rest, |c| c.is_ascii_digit() || c == '.');

    let mut number: f64 = digits.parse().ok()?;
    if modifiers.contains('q') {
        number = number.sqrt();
    }
    if modifiers.contains('i') {
        number = number.recip();
    }
    if !number.is_finite() {
        return None;
    }
    Some((number, rest))
}

fn split_while(text: &str, belongs: fn(char) -> bool) -> (&str, &str) {
    let rest = text.trim_start_matches(belongs);
    text.split_at(text.len() - rest.len())
}
