//! Moving the turtle, and asking where it is.

use super::{
    Fault, Outcome, Primitive, Step, Value, World, fixed, number, numbers, output_number,
    output_numbers, output_truth, set, varied,
};
use crate::picture::Point;
use crate::subjects::shapes::canvas::within_a_turn;
use crate::subjects::shapes::logo::turtle::{Edge, Turtle};

/// A move takes about as long as this many plain instructions.
const STEPS_FOR_A_MOVE: usize = 4;

pub static ALL: &[Primitive] = &[
    fixed("forward fd fw", 1, |world, inputs| {
        forward(world, number(&inputs[0])?)
    }),
    fixed("back bk backward", 1, |world, inputs| {
        forward(world, -number(&inputs[0])?)
    }),
    fixed("right rt", 1, |world, inputs| {
        face(world, world.turtle.heading() + number(&inputs[0])?)
    }),
    fixed("left lt", 1, |world, inputs| {
        face(world, world.turtle.heading() - number(&inputs[0])?)
    }),
    fixed("setheading seth", 1, |world, inputs| {
        face(world, number(&inputs[0])?)
    }),
    fixed("setpos", 1, |world, inputs| go(world, point(&inputs[0])?)),
    fixed("setxy", 2, |world, inputs| {
        go(world, Point::new(number(&inputs[0])?, number(&inputs[1])?))
    }),
    fixed("setx", 1, |world, inputs| {
        go(
            world,
            Point {
                x: number(&inputs[0])?,
                ..world.turtle.at()
            },
        )
    }),
    fixed("sety", 1, |world, inputs| {
        go(
            world,
            Point {
                y: number(&inputs[0])?,
                ..world.turtle.at()
            },
        )
    }),
    fixed("home", 0, |world, _| {
        go(world, Point::default()).and_then(|_| face(world, 0.0))
    }),
    fixed("arc", 2, |world, inputs| {
        arc(world, number(&inputs[0])?, number(&inputs[1])?)
    }),
    fixed("circle", 1, |world, inputs| {
        arc(world, 360.0, number(&inputs[0])?)
    }),
    fixed("pos", 0, |world, _| {
        output_numbers(world, &[cut(world.turtle.at().x), cut(world.turtle.at().y)])
    }),
    fixed("xcor", 0, |world, _| {
        output_number(cut(world.turtle.at().x))
    }),
    fixed("ycor", 0, |world, _| {
        output_number(cut(world.turtle.at().y))
    }),
    fixed("heading", 0, |world, _| {
        output_number(world.turtle.heading())
    }),
    fixed("towards", 1, towards),
    fixed("distance", 1, |world, inputs| {
        output_number(world.turtle.at().distance(point(&inputs[0])?))
    }),
    fixed("clearscreen cs", 0, |world, _| {
        wipe(world, Turtle::clear_screen)
    }),
    fixed("clean", 0, |world, _| wipe(world, Turtle::clean)),
    fixed("reset", 0, reset),
    fixed("hideturtle ht", 0, |world, _| {
        set(&mut world.turtle.shown, false)
    }),
    fixed("showturtle st", 0, |world, _| {
        set(&mut world.turtle.shown, true)
    }),
    fixed("shownp shown?", 0, |world, _| {
        output_truth(world.turtle.shown)
    }),
    fixed("window", 0, |world, _| {
        set(&mut world.turtle.edge, Edge::Window)
    }),
    fixed("wrap", 0, |world, _| {
        set(&mut world.turtle.edge, Edge::Wrap)
    }),
    fixed("fence", 0, |world, _| {
        set(&mut world.turtle.edge, Edge::Fence)
    }),
    fixed("setscrunch", 2, set_scrunch),
    // A picture is fitted and finished before it is seen, so these have nothing to do.
    fixed("wait", 1, |_, inputs| {
        number(&inputs[0]).map(|_| Step::Done)
    }),
    fixed("setactivearea", 1, |_, _| Ok(Step::Done)),
    varied(
        "fullscreen fs splitscreen ss textscreen ts refresh norefresh",
        [0; 3],
        |_, _| Ok(Step::Done),
    ),
];

fn forward(world: &mut World, distance: f64) -> Outcome {
    world.meter.spend(STEPS_FOR_A_MOVE)?;
    world.turtle.forward(distance)?;
    Ok(Step::Done)
}

fn go(world: &mut World, to: Point) -> Outcome {
    world.meter.spend(STEPS_FOR_A_MOVE)?;
    world.turtle.go(to)?;
    Ok(Step::Done)
}

fn face(world: &mut World, heading: f64) -> Outcome {
    if heading.abs() > 720.0 {
        // The remainder of a large number is slow to find.
        world
            .meter
            .spend(4 + heading.abs().log2().min(1024.0) as usize)?;
    }
    world.turtle.face(heading);
    Ok(Step::Done)
}

fn arc(world: &mut World, sweep: f64, radius: f64) -> Outcome {
    world
        .meter
        .spend(40 + 2 * sweep.abs().min(360.0) as usize)?;
    world.turtle.arc(sweep, radius)?;
    Ok(Step::Done)
}

fn point(value: &Value) -> Result<Point, Fault> {
    numbers(
        value,
        "a list of two numbers, such as [10 20] or (list :x :y)",
    )
    .map(|[x, y]| Point::new(x, y))
}

/// Truncates to six decimals, as UCBLogo does, but not for the sake of rounding noise.
fn cut(coordinate: f64) -> f64 {
    ((coordinate * 1e9).round() / 1e3).trunc() / 1e6 + 0.0
}

fn towards(world: &mut World, inputs: &[Value]) -> Outcome {
    let (from, to) = (world.turtle.at(), point(&inputs[0])?);
    world.meter.spend(20)?;
    let apart = from.distance(to) > 1e-9;
    output_number(if apart {
        within_a_turn((to.x - from.x).atan2(to.y - from.y).to_degrees())
    } else {
        0.0
    })
}

/// Wiping gives the ink back, so that an animation can run, but what was drawn is then paid for in steps.
fn wipe(world: &mut World, wipe: impl FnOnce(&mut Turtle)) -> Outcome {
    world
        .meter
        .spend(10 + world.turtle.canvas.ink_used() * STEPS_FOR_A_MOVE)?;
    wipe(&mut world.turtle);
    Ok(Step::Done)
}

fn reset(world: &mut World, _: &[Value]) -> Outcome {
    let fresh = world.fresh_turtle();
    wipe(world, |turtle| *turtle = fresh)
}

fn set_scrunch(world: &mut World, inputs: &[Value]) -> Outcome {
    let factor = |value: &Value| {
        let factor = value
            .as_number()
            .filter(|factor| (1e-6..=1e6).contains(&factor.abs()));
        factor.ok_or_else(|| Fault::dislikes(value, "a factor other than 0, up to a million"))
    };
    set(
        &mut world.turtle.scrunch,
        Point::new(factor(&inputs[0])?, factor(&inputs[1])?),
    )
}
