//! Moving the turtle, asking where it is, and the screen on which it moves.

use super::outcome::{do_nothing, output_number, output_numbers, output_truth, set};
use crate::picture::Point;
use crate::subjects::shapes::rules::canvas::within_a_turn;
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{as_numbers, number};
use crate::subjects::shapes::rules::logo::primitive::{Outcome, Primitive, Step, primitive};
use crate::subjects::shapes::rules::logo::turtle::EdgeMode;
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::world::World;

const STEPS_FOR_A_MOVE: usize = 4;
const STEPS_FOR_A_LARGE_TURN: usize = 4;
const STEPS_FOR_AN_ARC: usize = 40;
const STEPS_FOR_A_DEGREE_OF_ARC: usize = 2;
const STEPS_FOR_A_BEARING: usize = 20;
const STEPS_FOR_A_WIPE: usize = 10;

/// Points closer than this have no direction from one to the other.
const SAME_PLACE: f64 = 1e-9;

pub static ALL: &[Primitive] = &[
    primitive("forward fd fw", 1, |world, inputs| {
        forward(world, number(&inputs[0])?)
    }),
    primitive("back bk backward", 1, |world, inputs| {
        forward(world, -number(&inputs[0])?)
    }),
    primitive("right rt", 1, |world, inputs| {
        turn_right(world, number(&inputs[0])?)
    }),
    primitive("left lt", 1, |world, inputs| {
        turn_right(world, -number(&inputs[0])?)
    }),
    primitive("setheading seth", 1, |world, inputs| {
        face(world, number(&inputs[0])?)
    }),
    primitive("setpos", 1, |world, inputs| {
        go_to(world, point(&inputs[0])?)
    }),
    primitive("setxy", 2, set_xy),
    primitive("setx", 1, set_x),
    primitive("sety", 1, set_y),
    primitive("home", 0, home),
    primitive("arc", 2, |world, inputs| {
        arc(world, number(&inputs[0])?, number(&inputs[1])?)
    }),
    primitive("circle", 1, |world, inputs| {
        arc(world, 360.0, number(&inputs[0])?)
    }),
    primitive("pos", 0, position),
    primitive("xcor", 0, |world, _| {
        output_number(reported_position(world).x)
    }),
    primitive("ycor", 0, |world, _| {
        output_number(reported_position(world).y)
    }),
    primitive("heading", 0, |world, _| {
        output_number(world.turtle.heading())
    }),
    primitive("towards", 1, towards),
    primitive("distance", 1, distance),
    primitive("clearscreen cs", 0, clear_screen),
    primitive("clean", 0, clean),
    primitive("reset", 0, reset),
    primitive("hideturtle ht", 0, |world, _| {
        set(&mut world.turtle.is_shown, false)
    }),
    primitive("showturtle st", 0, |world, _| {
        set(&mut world.turtle.is_shown, true)
    }),
    primitive("shownp shown?", 0, |world, _| {
        output_truth(world.turtle.is_shown)
    }),
    primitive("window", 0, |world, _| {
        set(&mut world.turtle.edge_mode, EdgeMode::Window)
    }),
    primitive("wrap", 0, |world, _| {
        set(&mut world.turtle.edge_mode, EdgeMode::Wrap)
    }),
    primitive("fence", 0, |world, _| {
        set(&mut world.turtle.edge_mode, EdgeMode::Fence)
    }),
    primitive("setscrunch", 2, set_scrunch),
    // A picture is fitted and finished before it is seen, so these have nothing to do.
    primitive("wait", 1, wait),
    primitive("setactivearea", 1, do_nothing),
    primitive("fullscreen fs splitscreen ss textscreen ts", 0, do_nothing),
    primitive("refresh norefresh", 0, do_nothing),
];

fn forward(world: &mut World, distance: f64) -> Outcome {
    world.meter.spend(STEPS_FOR_A_MOVE)?;
    world.turtle.forward(distance)?;
    Ok(Step::Done)
}

fn go_to(world: &mut World, to: Point) -> Outcome {
    world.meter.spend(STEPS_FOR_A_MOVE)?;
    world.turtle.go_to(to)?;
    Ok(Step::Done)
}

#[inline]
fn turn_right(world: &mut World, degrees: f64) -> Outcome {
    face(world, world.turtle.heading() + degrees)
}

fn face(world: &mut World, heading: f64) -> Outcome {
    // The remainder of a large number is found a binary digit at a time.
    if heading.abs() > 720.0 {
        let binary_digits = heading.abs().log2().min(f64::MAX_EXP.into()) as usize;
        world.meter.spend(STEPS_FOR_A_LARGE_TURN + binary_digits)?;
    }
    world.turtle.face(heading);
    Ok(Step::Done)
}

fn set_xy(world: &mut World, inputs: &[Value]) -> Outcome {
    let x = number(&inputs[0])?;
    let y = number(&inputs[1])?;
    go_to(world, Point::new(x, y))
}

fn set_x(world: &mut World, inputs: &[Value]) -> Outcome {
    let x = number(&inputs[0])?;
    go_to(world, Point::new(x, world.turtle.asked_position().y))
}

fn set_y(world: &mut World, inputs: &[Value]) -> Outcome {
    let y = number(&inputs[0])?;
    go_to(world, Point::new(world.turtle.asked_position().x, y))
}

fn home(world: &mut World, _: &[Value]) -> Outcome {
    go_to(world, Point::default())?;
    face(world, 0.0)
}

fn arc(world: &mut World, sweep: f64, radius: f64) -> Outcome {
    let degrees = sweep.abs().min(360.0) as usize;
    world
        .meter
        .spend(STEPS_FOR_AN_ARC + STEPS_FOR_A_DEGREE_OF_ARC * degrees)?;
    world.turtle.arc(sweep, radius)?;
    Ok(Step::Done)
}

fn point(value: &Value) -> Result<Point, Fault> {
    const WANTED: &str = "a list of two numbers, such as [10 20] or (list :x :y)";
    match as_numbers(value) {
        Some([x, y]) => Ok(Point::new(x, y)),
        None => Err(Fault::bad_input(value, WANTED)),
    }
}

fn position(world: &mut World, _: &[Value]) -> Outcome {
    let position = reported_position(world);
    output_numbers(world, &[position.x, position.y])
}

#[inline]
fn reported_position(world: &World) -> Point {
    let position = world.turtle.position();
    Point::new(to_six_decimals(position.x), to_six_decimals(position.y))
}

/// Truncates, as UCBLogo does. Rounding to nine decimals first keeps 99.9999999999 as 100.
fn to_six_decimals(coordinate: f64) -> f64 {
    let billionths = (coordinate * 1e9).round();
    let millionths = (billionths / 1e3).trunc();
    // Adding zero turns a negative zero into a plain one.
    millionths / 1e6 + 0.0
}

fn towards(world: &mut World, inputs: &[Value]) -> Outcome {
    let from = world.turtle.position();
    let to = point(&inputs[0])?;
    world.meter.spend(STEPS_FOR_A_BEARING)?;
    if from.distance(to) <= SAME_PLACE {
        return output_number(0.0);
    }
    let radians = (to.x - from.x).atan2(to.y - from.y);
    output_number(within_a_turn(radians.to_degrees()))
}

fn distance(world: &mut World, inputs: &[Value]) -> Outcome {
    let to = point(&inputs[0])?;
    output_number(world.turtle.position().distance(to))
}

/// Wiping gives the ink back, so that an animation can run. What was drawn is paid for in steps
/// instead.
fn pay_for_wipe(world: &mut World) -> Result<(), Fault> {
    let ink = world.turtle.canvas.ink_used();
    Ok(world
        .meter
        .spend(STEPS_FOR_A_WIPE + ink * STEPS_FOR_A_MOVE)?)
}

fn clear_screen(world: &mut World, _: &[Value]) -> Outcome {
    pay_for_wipe(world)?;
    world.turtle.clear_screen();
    Ok(Step::Done)
}

fn clean(world: &mut World, _: &[Value]) -> Outcome {
    pay_for_wipe(world)?;
    world.turtle.clean();
    Ok(Step::Done)
}

fn reset(world: &mut World, _: &[Value]) -> Outcome {
    pay_for_wipe(world)?;
    world.turtle = world.fresh_turtle();
    Ok(Step::Done)
}

fn set_scrunch(world: &mut World, inputs: &[Value]) -> Outcome {
    let across = scrunch_factor(&inputs[0])?;
    let up = scrunch_factor(&inputs[1])?;
    set(&mut world.turtle.scrunch, Point::new(across, up))
}

fn scrunch_factor(value: &Value) -> Result<f64, Fault> {
    match value.as_number() {
        Some(factor) if (1e-6..=1e6).contains(&factor.abs()) => Ok(factor),
        _ => Err(Fault::bad_input(
            value,
            "a factor other than 0, up to a million",
        )),
    }
}

fn wait(_: &mut World, inputs: &[Value]) -> Outcome {
    number(&inputs[0])?;
    Ok(Step::Done)
}
