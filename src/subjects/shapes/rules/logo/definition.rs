//! A procedure as it was written, and the `to` line that gives its name and inputs.

use super::fault::SyntaxError;
use super::list::{List, Spanned};
use super::names::{is_name, is_reserved};
use super::primitive::Arity;
use super::source::Span;
use super::value::{Value, parse_number};
use crate::base::error::Error;

pub struct Definition {
    pub name: String,
    pub required: Vec<String>,
    pub optional: Vec<OptionalInput>,
    /// Takes any further inputs as a list.
    pub rest: Option<String>,
    /// How many inputs the title says that it takes without parentheses.
    stated_usual: Option<usize>,
    pub body: Vec<List>,
    /// From `to` through `end`.
    pub span: Span,
}

/// As in `[:size 50]`.
pub struct OptionalInput {
    pub name: String,
    pub default: List,
}

impl Definition {
    pub fn without_inputs(name: &str, body: Vec<List>, span: Span) -> Self {
        Self {
            name: name.into(),
            required: Vec::new(),
            optional: Vec::new(),
            rest: None,
            stated_usual: None,
            body,
            span,
        }
    }

    pub fn arity(&self) -> Arity {
        let least = self.required.len();
        let most = match self.rest {
            Some(_) => Arity::ANY,
            None => least + self.optional.len(),
        };
        let usual = self.stated_usual.unwrap_or(least).clamp(least, most);
        Arity { least, usual, most }
    }

    /// As in `sides [size]`.
    pub fn describe_inputs(&self) -> String {
        let mut inputs = self.required.clone();
        for input in &self.optional {
            inputs.push(format!("[{}]", input.name));
        }
        if let Some(name) = &self.rest {
            inputs.push(format!("[{name}...]"));
        }
        inputs.join(" ")
    }

    /// One word may name several, as in `:width,:height`.
    fn add_required_inputs(&mut self, word: &str) {
        for name in word.split(',') {
            let name = name.trim_start_matches([':', '"']);
            if !name.is_empty() {
                self.required.push(name.into());
            }
        }
    }

    /// `[:name default]` is optional, and `[:name]` takes the rest.
    fn add_bracketed_input(&mut self, list: &List, span: Span) -> Result<(), SyntaxError> {
        let Some(name) = bracketed_name(list) else {
            return Err(SyntaxError::new(
                "an optional input is written [:name default]",
                span,
            ));
        };
        let default = list.rest();
        if default.is_empty() {
            self.rest = Some(name);
        } else {
            self.optional.push(OptionalInput { name, default });
        }
        Ok(())
    }
}

/// Reads a line that starts with `to`. Also returns any instructions that follow the inputs.
pub fn read_title(line: &[Spanned]) -> Result<(Definition, &[Spanned]), SyntaxError> {
    let [to, name, after_name @ ..] = line else {
        return Err(SyntaxError::new(
            "`to` needs the name of a procedure",
            line[0].span,
        ));
    };
    let span = to.span.through(name.span);
    let mut definition = Definition::without_inputs(&procedure_name(name)?, Vec::new(), span);

    // Colons are optional, so bare words are inputs unless the line goes on to do something.
    let has_only_inputs = are_all_inputs(after_name);
    let mut rest = after_name;
    while let [item, later @ ..] = rest {
        if let Value::List(list) = &item.value {
            definition.add_bracketed_input(list, item.span)?;
        } else if let Some(word) = item.value.as_text() {
            if has_only_inputs && parse_number(&word).is_some() {
                definition.stated_usual = word.parse().ok();
            } else if has_only_inputs || word.starts_with(':') {
                definition.add_required_inputs(&word);
            } else {
                break;
            }
        } else {
            break;
        }
        rest = later;
    }
    Ok((definition, rest))
}

fn procedure_name(item: &Spanned) -> Result<String, SyntaxError> {
    let name = item.value.as_text().unwrap_or_default();
    if !is_name(&name) || item.value.is_word("end") {
        let error = Error::new(format!(
            "a procedure can't be called {}",
            item.value.brief()
        ))
        .hint("use letters, digits, dots and underscores");
        return Err(SyntaxError::of(error, item.span));
    }
    if is_reserved(&name) {
        let cause = format!("{name} is already defined by Logo");
        return Err(SyntaxError::new(cause, item.span));
    }
    Ok(name.into_owned())
}

fn are_all_inputs(items: &[Spanned]) -> bool {
    // After an optional input, a last number says how many inputs are usual.
    let inputs = match items {
        [.., optional, last] if optional.value.is_list() && last.value.as_number().is_some() => {
            &items[..items.len() - 1]
        }
        _ => items,
    };
    inputs.iter().all(|item| could_be_an_input(&item.value))
}

fn could_be_an_input(value: &Value) -> bool {
    if let Value::List(list) = value {
        return bracketed_name(list).is_some();
    }
    let Some(word) = value.as_text() else {
        return false;
    };
    is_name(&word.replace([':', '"', ','], "")) && !value.is_word("end")
}

/// The name in `[:size 50]`. `[fd 50]` has none.
fn bracketed_name(list: &List) -> Option<String> {
    let word = list.first()?.as_text()?;
    let name = word.trim_start_matches([':', '"']);
    let is_a_command = !word.starts_with(':') && is_reserved(name);
    if is_a_command || !is_name(name) {
        return None;
    }
    Some(name.into())
}
