//! One L-system: its name, angle, axiom and rules.

use std::collections::HashMap;

use super::symbol::{Symbol, parse_symbols};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::subjects::shapes::model::Shape;

/// The commands that can't have rules.
const RESERVED: &str = "+-/\\@|!c<>[]";
const HIGHEST_USUAL_ORDER: u32 = 16;

#[derive(Debug, Default)]
pub struct LSystem {
    pub name: String,
    /// Fractint's `Angle`. It is 0 until that line is read.
    pub(super) turns_in_a_circle: i64,
    pub(super) axiom: Vec<Symbol>,
    pub(super) rules: Vec<Vec<Symbol>>,
    rule_of_letter: HashMap<char, usize>,
}

/// Trimmed, too.
pub fn without_comment(line: &str) -> &str {
    line.split(';').next().unwrap_or_default().trim()
}

impl LSystem {
    pub fn of(shape: &Shape) -> Result<Self> {
        Self::parse((1..).zip(shape.source.lines()))
            .map_err(|error| error.in_file(format!("shape {}", shape.name)))
    }

    /// Reads the lines from a system's name to its closing brace, each with its number.
    pub fn parse<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Self> {
        let mut system = Self::default();
        let mut opening_line = None;
        for (number, line) in lines {
            let mut item = without_comment(line);
            if opening_line.is_none() {
                let Some((name, after_brace)) = item.split_once('{') else {
                    system.extend_name(item);
                    continue;
                };
                system.extend_name(name);
                opening_line = Some(number);
                item = after_brace;
            }
            let item = item.split('}').next().unwrap_or_default();
            let item = item.trim().to_lowercase();
            system.add(&item).map_err(|error| error.at_line(number))?;
        }

        if let Some(keyword) = system.missing_keyword() {
            let error = Error::new(format!("{} has no {keyword} line", system.name));
            return Err(error.at_line(opening_line.unwrap_or(1)));
        }
        system.link_symbols_to_rules();
        Ok(system)
    }

    fn extend_name(&mut self, words: &str) {
        self.name = names::tidy(&format!("{} {words}", self.name));
    }

    /// Takes in one line from between the braces, in lower case.
    fn add(&mut self, item: &str) -> Result<()> {
        if let Some(angle) = after_keyword(item, "angle") {
            self.turns_in_a_circle = parse_angle(angle)?;
        } else if let Some(axiom) = after_keyword(item, "axiom") {
            self.axiom = parse_symbols(axiom)?;
        } else if let Some((letter, string)) = item.split_once('=')
            && let Ok(letter) = letter.trim().parse::<char>()
        {
            self.add_rule(letter, string)?;
        } else if !item.is_empty() {
            return Err(Error::new(
                "this is not an Angle, an Axiom or a rule such as F=F+F",
            ));
        }
        Ok(())
    }

    /// Several rules for one letter are joined.
    fn add_rule(&mut self, letter: char, string: &str) -> Result<()> {
        if RESERVED.contains(letter) {
            let cause = format!(
                "{} is a command, so it can't have a rule",
                letter.to_uppercase()
            );
            return Err(Error::new(cause).hint("use another letter"));
        }
        let symbols = parse_symbols(string)?;
        if let Some(&rule) = self.rule_of_letter.get(&letter) {
            self.rules[rule].extend(symbols);
        } else {
            self.rule_of_letter.insert(letter, self.rules.len());
            self.rules.push(symbols);
        }
        Ok(())
    }

    fn missing_keyword(&self) -> Option<&'static str> {
        if self.turns_in_a_circle == 0 {
            Some("Angle")
        } else if self.axiom.is_empty() {
            Some("Axiom")
        } else {
            None
        }
    }

    fn link_symbols_to_rules(&mut self) {
        let in_rules = self.rules.iter_mut().flatten();
        for symbol in self.axiom.iter_mut().chain(in_rules) {
            symbol.rule = self.rule_of_letter.get(&symbol.letter).copied();
        }
    }

    /// The highest order that draws no more than this many strokes, but at least 1.
    pub fn order_within(&self, most_strokes: u32) -> u32 {
        // How many strokes each rule draws, once it has been expanded to the order before.
        let mut strokes_of_rules: Vec<f64> = Vec::new();
        for order in 1..=HIGHEST_USUAL_ORDER {
            let rules = self.rules.iter();
            strokes_of_rules = rules
                .map(|rule| count_strokes(rule, &strokes_of_rules))
                .collect();
            if count_strokes(&self.axiom, &strokes_of_rules) > f64::from(most_strokes) {
                return (order - 1).max(1);
            }
        }
        HIGHEST_USUAL_ORDER
    }
}

/// A symbol whose rule has no figure yet counts as itself. A float cannot overflow.
fn count_strokes(string: &[Symbol], strokes_of_rules: &[f64]) -> f64 {
    let mut strokes = 0.0;
    for symbol in string {
        if let Some(rule) = symbol.rule
            && let Some(strokes_of_rule) = strokes_of_rules.get(rule)
        {
            strokes += strokes_of_rule;
        } else if symbol.action.draws() {
            strokes += 1.0;
        }
    }
    strokes
}

fn after_keyword<'a>(item: &'a str, keyword: &str) -> Option<&'a str> {
    let rest = item.strip_prefix(keyword)?;
    Some(rest.trim_start_matches([' ', '\t', '=']))
}

fn parse_angle(text: &str) -> Result<i64> {
    match text.parse() {
        Ok(turns @ 3..=50) => Ok(turns),
        _ => Err(Error::new("the angle must be a whole number from 3 to 50")
            .hint("it counts the turns in a circle: for 60 degrees write Angle 6")),
    }
}
