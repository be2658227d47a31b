//! `shape draw`, and showing any drawing.

use std::path::Path;
use std::rc::Rc;

use super::flags::{DrawFlags, PictureFlags};
use super::measurements;
use super::picture;
use crate::base::error::{Error, Result};
use crate::base::names::{counted, quoted};
use crate::cli::Session;
use crate::report::{Styled, Tone};
use crate::subjects::shapes::formats::gallery;
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::canvas::{Drawing, Keep};
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::logo::Logo;
use crate::subjects::shapes::rules::lsystem::LSystem;
use crate::subjects::shapes::rules::recording;
use crate::subjects::shapes::rules::settings::DrawSettings;
use crate::subjects::shapes::sql;

// How many strokes can be told apart, which picks an L-system's order if none is given.
const CLEAR_IN_BRAILLE: u32 = 1_000;
const CLEAR_IN_AN_IMAGE: u32 = 10_000;

/// A failed program that printed more bytes than this has run away.
const RUNAWAY_BYTES: usize = 100_000;
const RUNAWAY_BYTES_SHOWN: usize = 200;

pub fn draw_shape(
    session: &mut Session,
    name: &str,
    inputs: &str,
    order: Option<u32>,
    flags: &DrawFlags,
) -> Result<()> {
    let settings = settings(session, flags)?;
    let library = session.read(sql::library)?;
    // A name of several words needs no quotes, so it may run on into the inputs.
    let line = format!("{name} {inputs}");
    let (shape, inputs) = match library.leading_shape(&line) {
        Some(found) => found,
        None if Path::new(name).is_file() => {
            return Err(Error::new(format!("{name} is a file, not a shape"))
                .hint(format!("`shape run {}`", quoted(name))));
        }
        None => (library.named(name)?, inputs),
    };

    let drawing = if shape.kind == ShapeKind::LSystem {
        draw_l_system(session, shape, inputs, order, settings)?
    } else if order.is_some() {
        return Err(takes_no_order(shape));
    } else if shape.kind == ShapeKind::Recording {
        draw_recording(shape, inputs, settings)?
    } else {
        // The gallery is drawn as it was written, whatever names the user has taken.
        let callable = if library.is_own(&shape.name) {
            library.clone()
        } else {
            gallery::library()
        };
        run_logo(session, callable, settings, |logo| {
            logo.draw(&shape.name, &shape.source, inputs)
        })?
    };
    present(session, &drawing, settings.keep, flags.picture)
}

fn takes_no_order(shape: &Shape) -> Error {
    if shape.kind == ShapeKind::Recording {
        return takes_no_inputs(shape);
    }
    let name = &shape.name;
    let inputs = shape.inputs().unwrap_or_default().to_uppercase();
    let usage = format!("shape draw {} {inputs}", quoted(name));
    Error::new(format!(
        "--order is for L-systems, and {name} is written in Logo"
    ))
    .hint(format!("give any inputs after its name: `{usage}`"))
}

pub fn draw_recording(shape: &Shape, inputs: &str, settings: DrawSettings) -> Result<Drawing> {
    if !inputs.is_empty() {
        return Err(takes_no_inputs(shape));
    }
    recording::draw(&shape.source, settings)
        .map_err(|error| error.in_file(format!("shape {}", shape.name)))
}

fn takes_no_inputs(recording: &Shape) -> Error {
    let name = &recording.name;
    Error::new(format!(
        "{name} is a recording of what Python drew, so it takes no inputs"
    ))
}

/// The order may also be given as the one input.
pub fn draw_l_system(
    session: &mut Session,
    shape: &Shape,
    inputs: &str,
    order: Option<u32>,
    settings: DrawSettings,
) -> Result<Drawing> {
    let system = LSystem::of(shape)?;
    if inputs.is_empty() {
        let order = order.unwrap_or_else(|| choose_order(session, &system));
        return system.draw(order, settings);
    }
    if order.is_none()
        && let Ok(order) = inputs.parse()
    {
        return system.draw(order, settings);
    }
    let name = &shape.name;
    Err(Error::new(format!(
        "{name} is an L-system, so it takes only an order, a whole number"
    )))
}

fn choose_order(session: &mut Session, system: &LSystem) -> u32 {
    let order = if picture::writes_an_image(session) {
        system.order_within(CLEAR_IN_AN_IMAGE)
    } else {
        system.order_within(CLEAR_IN_BRAILLE)
    };
    let aside = format!("Order {order}. For another, give it after the name.");
    session.tell(Styled::new(Tone::Faint, aside));
    order
}

pub fn settings(session: &Session, flags: &DrawFlags) -> Result<DrawSettings> {
    let wants_an_image = picture::writes_an_image(session);
    if flags.measure && wants_an_image {
        return Err(Error::usage(
            "--measure draws nothing, so it can't make a picture file",
        ));
    }
    // A format for programs has no room for a picture, so it gets the measurements.
    let has_room_for_a_picture = wants_an_image || session.format().is_for_people();
    if flags.measure || !has_room_for_a_picture {
        return Ok(flags.run.settings(Keep::Measurements));
    }
    picture::check_output_file(session)?;
    Ok(flags.run.settings(Keep::Picture))
}

pub fn run_logo(
    session: &mut Session,
    library: Library,
    settings: DrawSettings,
    work: impl FnOnce(&mut Logo) -> Result<()>,
) -> Result<Drawing> {
    let mut logo = Logo::new(Rc::new(library), settings);
    attempt(session, &mut logo, settings.keep, work)?;
    Ok(logo.finish())
}

/// Does some work with the turtle, and shows what it printed even if it failed. A runaway's
/// printing is cut to its end.
pub fn attempt(
    session: &mut Session,
    logo: &mut Logo,
    keep: Keep,
    work: impl FnOnce(&mut Logo) -> Result<()>,
) -> Result<()> {
    let outcome = logo.attempt(work);
    let printed = logo.take_printed();
    let mut shown = printed.as_str();
    if outcome.is_err() && printed.len() > RUNAWAY_BYTES {
        let cut = printed.floor_char_boundary(printed.len() - RUNAWAY_BYTES_SHOWN);
        let left_out = counted(printed[..cut].chars().count(), "character");
        session.tell(Styled::new(
            Tone::Faint,
            format!("[{left_out} printed before this]"),
        ));
        shown = &printed[cut..];
    }
    show_printed(session, shown, keep)?;
    outcome
}

pub fn show_printed(session: &mut Session, printed: &str, keep: Keep) -> Result<()> {
    if printed.is_empty() {
        return Ok(());
    }
    let lines = printed.strip_suffix('\n').unwrap_or(printed);
    match keep {
        // Standard output is for the measurements alone.
        Keep::Measurements => session.tell(lines),
        Keep::Picture => session.say(lines)?,
    }
    Ok(())
}

pub fn present(
    session: &mut Session,
    drawing: &Drawing,
    keep: Keep,
    flags: PictureFlags,
) -> Result<()> {
    if keep == Keep::Measurements {
        return session.show(measurements::report(drawing));
    }
    if session.output_file().is_some() {
        return picture::save(session, &drawing.scene, flags);
    }
    if drawing.scene.is_empty() {
        session.tell("Nothing was drawn.");
        return Ok(());
    }
    picture::show(session, &drawing.scene, flags)
}
