//! Python's arithmetic as Logo's.

use super::statements::is_identifier;

const DEEPEST_NESTING: usize = 20;

/// As one input to a Logo command. Nothing if it holds more than numbers, these variables,
/// `+ - * /` and `sqrt`.
pub fn input(python: &str, variables: &[&str]) -> Option<String> {
    let mut reader = ExpressionReader {
        rest: python,
        variables,
        depth: 0,
    };
    let logo = reader.chain()?;
    reader.rest.trim().is_empty().then_some(logo)
}

struct ExpressionReader<'a> {
    rest: &'a str,
    variables: &'a [&'a str],
    depth: usize,
}

impl ExpressionReader<'_> {
    /// Operands with operators between them, which bind alike in both languages.
    fn chain(&mut self) -> Option<String> {
        let mut logo = self.operand()?;
        let mut is_one_operand = true;
        while let Some(operator) = ["+", "-", "*", "/"]
            .into_iter()
            .find(|sign| self.take(sign))
        {
            logo += &format!(" {operator} {}", self.operand()?);
            is_one_operand = false;
        }
        Some(if is_one_operand {
            logo
        } else {
            format!("({logo})")
        })
    }

    fn operand(&mut self) -> Option<String> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return None;
        }
        let logo = if self.take("-") {
            negated(&self.operand()?)
        } else if self.take("(") {
            self.up_to_closing()?
        } else if self.take("sqrt(") || self.take("math.sqrt(") {
            format!("(sqrt {})", self.up_to_closing()?)
        } else {
            self.number_or_variable()?
        };
        self.depth -= 1;
        Some(logo)
    }

    fn up_to_closing(&mut self) -> Option<String> {
        let inside = self.chain()?;
        self.take(")").then_some(inside)
    }

    fn number_or_variable(&mut self) -> Option<String> {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || "._".contains(c));
        let word = &text[..text.len() - self.rest.len()];
        if is_identifier(word) {
            return self.variables.contains(&word).then(|| format!(":{word}"));
        }
        let number: f64 = word.parse().ok()?;
        number.is_finite().then(|| word.to_owned())
    }

    fn take(&mut self, start: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(start) else {
            return false;
        };
        self.rest = rest;
        true
    }
}

fn negated(operand: &str) -> String {
    if operand.starts_with(|c: char| c.is_ascii_digit()) {
        format!("-{operand}")
    } else {
        format!("(0 - {operand})")
    }
}
