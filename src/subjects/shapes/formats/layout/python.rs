//! Commands in a shape file that are written as calls to Python's turtle, or loops over a range.

use super::words::{command, is_command, is_number};
use crate::base::error::{Error, Result};
use crate::subjects::shapes::formats::plain_python::circle;
use crate::subjects::shapes::rules::logo;

/// Calls for a window that isn't here.
const IDLE_CALLS: [&str; 8] = [
    "speed",
    "done",
    "mainloop",
    "exitonclick",
    "tracer",
    "update",
    "shape",
    "title",
];
/// An input with one of these names is the turtle itself, which Logo doesn't pass.
const TURTLE_NAMES: [&str; 3] = ["t", "turtle", "pen"];
/// Words of both languages that have no looser spelling in `words`.
const ALSO_IN_LOGO: [&str; 4] = ["setpos", "hideturtle", "setx", "sety"];

pub struct PythonCall<'a> {
    pub name: &'a str,
    between_parentheses: &'a str,
}

/// Reads `forward(100)` or `t.forward(100)`.
pub fn call(piece: &str) -> Option<PythonCall<'_>> {
    let (path, between_parentheses) = piece.strip_suffix(')')?.split_once('(')?;
    let name = path.rsplit('.').next()?;
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return None;
    }
    Some(PythonCall {
        name,
        between_parentheses,
    })
}

impl PythonCall<'_> {
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        let inputs = self.between_parentheses.split(',').map(str::trim);
        inputs.filter(|input| !input.is_empty() && !TURTLE_NAMES.contains(input))
    }

    /// `sqrt(2)` is Logo as it stands.
    pub fn is_logo(&self) -> bool {
        logo::is_primitive(self.name)
            && !is_command(self.name)
            && !ALSO_IN_LOGO.contains(&self.name)
    }

    /// Python's headings run anticlockwise from east, and Logo's clockwise from north.
    pub fn to_logo(&self) -> Result<String> {
        let word = command(self.name).map_or(self.name, |found| found.word);
        let inputs: Vec<String> = self.inputs().map(expression).collect();
        match (word, inputs.as_slice()) {
            ("seth", [heading]) => Ok(format!("seth 90 - {heading}")),
            ("setpos", [x, y]) => Ok(format!("setxy {x} {y}")),
            ("home", []) => Ok("home rt 90".into()),
            ("circle", [radius]) => Ok(circle(radius, "360")),
            ("circle", [radius, sweep]) => Ok(circle(radius, sweep)),
            ("begin_fill" | "end_fill" | "fillcolor", _) => Err(Error::new(format!(
                "Python's {} is not read here",
                self.name
            ))
            .hint("write filled \"red [ ... ] round the outline")),
            (_, []) => Ok(word.into()),
            _ => Ok(format!("{word} {}", inputs.join(" "))),
        }
    }
}

fn expression(python: &str) -> String {
    let python = python.trim();
    if python.starts_with(['"', '\'']) {
        format!("\"{}", python.replace(['"', '\'', ' '], ""))
    } else if is_number(python) {
        python.into()
    } else {
        format!("({python})")
    }
}

/// `for i in range(4):` as `repeat 4`.
pub fn loop_as_repeat(text: &str) -> Option<String> {
    let (_variable, range) = text.strip_prefix("for ")?.split_once(" in range(")?;
    let (count, rest) = range.split_once("):")?;
    if count.contains(',') {
        return None;
    }
    Some(format!("repeat {} {rest}", expression(count)))
}

/// Whether a line only makes the turtle or looks after its window.
pub fn is_setting_up(line: &str) -> bool {
    line.starts_with("import turtle")
        || line.starts_with("from turtle ")
        || line.ends_with("Turtle()")
        || line.ends_with("Screen()")
        || call(line).is_some_and(|call| IDLE_CALLS.contains(&call.name))
}
