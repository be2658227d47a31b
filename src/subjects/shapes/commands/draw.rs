//! `shape draw` and `shape run`.

use std::path::Path;
use std::rc::Rc;

use super::flags::{DrawFlags, PictureFlags};
use super::measurements;
use super::picture::{self, ImageFormat};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{counted, quoted};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::files::Source;
use crate::report::{Styled, Tone};
use crate::subjects::shapes::formats::{self, ShapeText, gallery};
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::canvas::{Drawing, Keep};
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::logo::{Logo, Origin, outline};
use crate::subjects::shapes::rules::lsystem::LSystem;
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
    let name = &shape.name;
    let inputs = shape.inputs().unwrap_or_default().to_uppercase();
    let usage = format!("shape draw {} {inputs}", quoted(name));
    Error::new(format!(
        "--order is for L-systems, and {name} is written in Logo"
    ))
    .hint(format!("give any inputs after its name: `{usage}`"))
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
    let order = match ImageFormat::of_output(session) {
        Some(_) => system.order_within(CLEAR_IN_AN_IMAGE),
        None => system.order_within(CLEAR_IN_BRAILLE),
    };
    let aside = format!("Order {order}. For another, give it after the name.");
    session.tell(Styled::new(Tone::Faint, aside));
    order
}

pub fn run_program(
    session: &mut Session,
    path: &Path,
    reading: &ReadingFlags,
    flags: &DrawFlags,
) -> Result<()> {
    let settings = settings(session, flags)?;
    let library = session.read(sql::library)?;
    let source = Source::open(path, &reading.reading(), session.ledger())?;
    let file = source.name();
    let input = ShapeText {
        origin: Origin::Named(file.into()),
        text: &formats::text_of(&source)?,
        extension: &source.extension(),
        name: &source.stem(),
    };
    let import_instead = format!("`import shapes {}`, then draw one by name", quoted(file));

    let mut notices = Notices::default();
    let Some(program) = formats::as_one_program(&input, &library, &mut notices) else {
        let error = Error::new("it holds named shapes, not one Logo program");
        return Err(error.in_file(file).hint(import_instead));
    };
    session.notify(notices);

    let drawing = run_logo(session, library, settings, |logo| {
        logo.run(&input.origin, &program)
    })?;
    present(session, &drawing, settings.keep, flags.picture)?;
    let is_blank = settings.keep == Keep::Picture && drawing.scene.is_empty();
    if is_blank && outline::ends_with_a_definition(&program) {
        session.tell(format!(
            "{file} defines procedures but calls none. Add a call, or {import_instead}."
        ));
    }
    Ok(())
}

fn settings(session: &Session, flags: &DrawFlags) -> Result<DrawSettings> {
    let wants_an_image = ImageFormat::of_output(session).is_some();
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

fn run_logo(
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
    if printed.is_empty() {
        return outcome;
    }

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
    let lines = shown.strip_suffix('\n').unwrap_or(shown);
    match keep {
        // Standard output is for the measurements alone.
        Keep::Measurements => session.tell(lines),
        Keep::Picture => session.say(lines)?,
    }
    outcome
}

fn present(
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
