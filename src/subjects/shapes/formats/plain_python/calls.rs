//! The calls of Python's turtle that Logo can match exactly.

use super::expression;
use super::statements::{Call, string};
use crate::picture::Rgb;
use crate::subjects::shapes::formats::tk_colours;

/// They change the window or the animation, and none of the lines.
const IDLE_CALLS: &str = "speed tracer update delay title shape setup screensize \
                          hideturtle ht showturtle st Screen sleep";
const LAST_CALLS: [&str; 3] = ["done", "mainloop", "exitonclick"];

/// The words of Logo that are written here and are not reserved. No function may hide one.
pub const LOGO_WORDS_USED: [&str; 5] = ["abs", "int", "setbg", "localmake", "bye"];

pub fn is_idle(call: &Call) -> bool {
    IDLE_CALLS.split(' ').any(|name| name == call.name) && call.has_idle_inputs()
}

/// Whether the program would now only wait for its window to be closed.
pub fn is_the_end(call: &Call) -> bool {
    LAST_CALLS.contains(&call.name) && call.inputs.is_empty()
}

pub fn background(call: &Call) -> Option<String> {
    match (call.name, call.inputs.as_slice()) {
        ("bgcolor", [name]) => Some(format!("setbg \"{}", colour(name)?)),
        _ => None,
    }
}

/// A call that moves a turtle or changes its pen.
pub fn to_logo(call: &Call, variables: &[&str]) -> Option<String> {
    if let ("color" | "pencolor", [pen]) | ("color", [pen, _]) = (call.name, call.inputs.as_slice())
    {
        colour(call.inputs.last()?)?;
        return Some(format!("setpc \"{}", colour(pen)?));
    }

    let inputs = call
        .inputs
        .iter()
        .map(|input| expression::input(input, variables));
    let inputs: Vec<String> = inputs.collect::<Option<_>>()?;
    let logo = match (call.name, inputs.as_slice()) {
        ("forward" | "fd", [distance]) => format!("fd {distance}"),
        ("backward" | "back" | "bk", [distance]) => format!("bk {distance}"),
        ("left" | "lt", [angle]) => format!("lt {angle}"),
        ("right" | "rt", [angle]) => format!("rt {angle}"),
        ("penup" | "pu" | "up", []) => "pu".into(),
        ("pendown" | "pd" | "down", []) => "pd".into(),
        ("pensize" | "width", [width]) => format!("setpensize {width}"),
        ("goto" | "setpos" | "setposition", [x, y]) => format!("setxy {x} {y}"),
        ("setx", [x]) => format!("setx {x}"),
        ("sety", [y]) => format!("sety {y}"),
        // Python's headings run anticlockwise from east, and Logo's clockwise from north.
        ("setheading" | "seth", [heading]) => format!("seth 90 - {heading}"),
        ("home", []) => "home rt 90".into(),
        ("circle", [radius]) => circle(radius, "360"),
        ("circle", [radius, sweep]) => circle(radius, sweep),
        _ => return None,
    };
    Some(logo)
}

fn colour(python: &str) -> Option<Rgb> {
    tk_colours::colour(string(python)?)
}

/// Python's turtle walks round a polygon, with more sides for a larger circle. Half of each turn
/// comes before a side and half after. A negative radius turns right.
pub fn circle(radius: &str, sweep: &str) -> String {
    if let (Ok(radius), Ok(sweep)) = (radius.parse::<f64>(), sweep.parse::<f64>()) {
        let sides_in_a_turn = (11.0 + radius.abs() / 6.0).min(59.0);
        let sides = 1.0 + (sides_in_a_turn * (sweep.abs() / 360.0)).trunc();
        let half_turn = format!("{sweep} / {}", 2.0 * sides);
        let turn = if radius < 0.0 { "rt" } else { "lt" };
        let diameter = 2.0 * radius.abs();
        return format!(
            "repeat {sides} [{turn} {half_turn} fd {diameter} * (sin {half_turn}) {turn} {half_turn}]"
        );
    }

    let sides_in_a_turn = format!("(ifelse (abs {radius}) < 288 [11 + (abs {radius}) / 6] [59])");
    let half_turn = format!("{sweep} / (2 * :circle.sides)");
    let turn = format!("lt {half_turn} * (ifelse {radius} < 0 [-1] [1])");
    format!(
        "localmake \"circle.sides 1 + int {sides_in_a_turn} * ((abs {sweep}) / 360) \
         repeat :circle.sides [{turn} fd 2 * (abs {radius}) * (sin {half_turn}) {turn}]"
    )
}
