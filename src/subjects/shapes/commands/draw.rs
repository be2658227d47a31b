//! `shape draw` and `shape run`.

use std::path::Path;
use std::rc::Rc;

use super::files::text_of;
use super::picture::{self, PictureFlags};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{counted, quoted};
use crate::cli::Session;
use crate::cli::filters::ReadingFlags;
use crate::files::Source;
use crate::report::{Cell, Column, Report, Styled, Tone, row};
use crate::subjects::shapes::logo::{Logo, Origin};
use crate::subjects::shapes::{
    self, Drawing, Entry, Keep, Kind, LSystem, Library, Limits, Settings, Shape, sql,
};

/// How many strokes can be told apart, which picks an L-system's order if none is given.
const CLEAR_IN_BRAILLE: u32 = 1_000;
const CLEAR_IN_A_FILE: u32 = 10_000;

#[derive(clap::Args)]
pub struct Flags {
    /// Draw nothing, and give the length, the bounds and where the turtle ended
    #[arg(long, conflicts_with = "replay")]
    measure: bool,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(clap::Args)]
pub struct RunFlags {
    /// Another seed gives other `random` numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The most instructions to run
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.steps, value_parser = amount, help_heading = "Limits")]
    max_steps: u64,
    /// The most calls inside one another
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.depth, value_parser = amount, help_heading = "Limits")]
    max_depth: u64,
    /// The most strokes to draw, or characters to print
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.ink, value_parser = amount, help_heading = "Limits")]
    max_ink: u64,
    /// The most items to hold in lists at one time
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.list, value_parser = amount, help_heading = "Limits")]
    max_list: u64,
}

fn amount(text: &str) -> Result<u64, &'static str> {
    let number = text
        .replace([',', '_'], "")
        .parse::<f64>()
        .ok()
        .filter(|number| *number >= 1.0 && number.fract() == 0.0);
    number
        .map(|number| number as u64)
        .ok_or("give a whole number, such as 500000000 or 5e8")
}

impl RunFlags {
    pub fn settings(&self, keep: Keep) -> Settings {
        let limits = Limits {
            steps: self.max_steps,
            depth: self.max_depth,
            ink: self.max_ink,
            list: self.max_list,
        };
        Settings {
            keep,
            limits,
            seed: self.seed,
        }
    }
}

impl Flags {
    /// A format for programs has no room for a picture, so it gets the measurements.
    fn settings(&self, session: &Session) -> Result<Settings> {
        let is_a_picture_file = picture::file_kind(session).is_some();
        if self.measure && is_a_picture_file {
            return Err(Error::usage(
                "--measure draws nothing, so it can't make a picture file",
            ));
        }
        let measures = self.measure || !(is_a_picture_file || session.format().is_for_people());
        if !measures {
            picture::check_file(session)?;
        }
        Ok(self.run.settings(if measures {
            Keep::Measurements
        } else {
            Keep::Picture
        }))
    }
}

/// The shape that the longest run of leading words names, and the words after it.
pub fn leading_shape<'a, 'b>(library: &'a Library, line: &'b str) -> Option<(&'a Shape, &'b str)> {
    let ends: Vec<_> = line
        .match_indices(' ')
        .map(|(at, _)| at)
        .take(16)
        .chain([line.len()])
        .collect();
    ends.into_iter()
        .rev()
        .find_map(|end| Some((library.get(&line[..end])?, line[end..].trim())))
}

pub fn shape(
    session: &mut Session,
    name: &str,
    inputs: &str,
    order: Option<u32>,
    flags: &Flags,
) -> Result<()> {
    let (settings, library) = (flags.settings(session)?, session.read(sql::library)?);
    let line = format!("{name} {inputs}");
    let (shape, inputs) = match leading_shape(&library, &line) {
        Some(found) => found,
        None if Path::new(name).is_file() => {
            return Err(Error::new(format!("{name} is a file, not a shape"))
                .hint(format!("`shape run {}`", quoted(name))));
        }
        None => (library.named(name)?, inputs),
    };
    let drawing = match (shape.kind, order) {
        (Kind::LSystem, _) => l_system(session, shape, inputs, order, settings)?,
        (_, Some(_)) => {
            let error = Error::new(format!(
                "--order is for L-systems, and {} is written in Logo",
                shape.name
            ));
            return Err(error.hint(format!(
                "give any inputs after its name: `shape draw {} {}`",
                quoted(&shape.name),
                shape.inputs().to_uppercase()
            )));
        }
        (_, None) => {
            // The gallery is drawn as it was written, whatever names the user has taken.
            let shelf = if library.get_own(&shape.name).is_some() {
                library.clone()
            } else {
                Library::new(Vec::new())
            };
            run_logo(session, shelf, settings, |logo| {
                logo.draw(&shape.name, &shape.source, inputs)
            })?
        }
    };
    give(session, &drawing, settings, flags)
}

/// The order may also be given as the one input.
pub fn l_system(
    session: &mut Session,
    shape: &Shape,
    inputs: &str,
    order: Option<u32>,
    settings: Settings,
) -> Result<Drawing> {
    let system = LSystem::of(shape)?;
    let order = match (order, inputs, inputs.parse()) {
        (Some(order), "", _) | (None, _, Ok(order)) => order,
        (None, "", _) => {
            let order = system.order_within(if picture::file_kind(session).is_some() {
                CLEAR_IN_A_FILE
            } else {
                CLEAR_IN_BRAILLE
            });
            session.tell(Styled::new(
                Tone::Faint,
                format!("Order {order}. For another, give it after the name."),
            ));
            order
        }
        _ => {
            return Err(Error::new(format!(
                "{} is an L-system, so it takes only an order, a whole number",
                shape.name
            )));
        }
    };
    system.draw(order, settings)
}

pub fn program(
    session: &mut Session,
    path: &Path,
    reading: &ReadingFlags,
    flags: &Flags,
) -> Result<()> {
    let (settings, library) = (flags.settings(session)?, session.read(sql::library)?);
    let source = Source::open(path, &reading.reading(), session.ledger())?;
    let (text, extension, name) = (text_of(&source)?, source.extension(), source.stem());
    let entry = Entry {
        origin: Origin::Named(source.name().into()),
        text: &text,
        extension: &extension,
        name: &name,
    };
    let import = format!(
        "`import shapes {}`, then draw one by name",
        quoted(source.name())
    );
    let mut notices = Notices::default();
    let Some(text) = shapes::program(&entry, &library, &mut notices)
        .map_err(|error| error.in_file(source.name()))?
    else {
        return Err(Error::new("it holds named shapes, not one Logo program")
            .in_file(source.name())
            .hint(import));
    };
    session.notify(notices);
    let drawing = run_logo(session, library, settings, |logo| {
        logo.run(&entry.origin, &text)
    })?;
    give(session, &drawing, settings, flags)?;
    if drawing.scene.is_empty() && settings.keep == Keep::Picture && shapes::only_defines(&text) {
        session.tell(format!(
            "{} defines procedures but calls none. Add a call, or {import}.",
            source.name()
        ));
    }
    Ok(())
}

fn run_logo(
    session: &mut Session,
    library: Library,
    settings: Settings,
    work: impl FnOnce(&mut Logo) -> Result<()>,
) -> Result<Drawing> {
    let mut logo = Logo::new(Rc::new(library), settings);
    let outcome = logo.attempt(work);
    pass_on(session, &logo.take_printed(), &outcome, settings.keep)?;
    outcome.map(|()| logo.finish())
}

/// Shows what a program printed. A runaway's output is cut to its end.
pub fn pass_on(
    session: &mut Session,
    printed: &str,
    outcome: &Result<()>,
    keep: Keep,
) -> Result<()> {
    const MOST_BEFORE_AN_ERROR: usize = 100_000;
    const LAST_BYTES: usize = 200;
    let mut printed = printed;
    if outcome.is_err() && printed.len() > MOST_BEFORE_AN_ERROR {
        let (before, last) =
            printed.split_at(printed.floor_char_boundary(printed.len() - LAST_BYTES));
        session.tell(Styled::new(
            Tone::Faint,
            format!(
                "[{} printed before this]",
                counted(before.chars().count(), "character")
            ),
        ));
        printed = last;
    }
    let lines = printed.strip_suffix('\n').unwrap_or(printed);
    match keep {
        _ if printed.is_empty() => {}
        Keep::Measurements => session.tell(lines),
        Keep::Picture => session.say(lines)?,
    }
    Ok(())
}

fn give(session: &mut Session, drawing: &Drawing, settings: Settings, flags: &Flags) -> Result<()> {
    match settings.keep {
        Keep::Measurements => session.show(measurements(drawing)),
        Keep::Picture if session.output_file().is_some() => {
            picture::save(session, &drawing.scene, flags.picture)
        }
        Keep::Picture if drawing.scene.is_empty() => {
            session.tell("Nothing was drawn.");
            Ok(())
        }
        Keep::Picture => picture::show(session, &drawing.scene, flags.picture),
    }
}

/// People get the box and the end in three columns, so that the row fits a narrow window.
fn measurements(
    Drawing {
        tally,
        end,
        heading,
        ..
    }: &Drawing,
) -> Report {
    let (min, max) = tally.bounds.corners();
    let figure =
        |figure: f64| Cell::from(rounded(figure, 6)).shown_as(rounded(figure, 2).to_string());
    let pair =
        |a: f64, between: &str, b: f64| format!("{}{between}{}", rounded(a, 2), rounded(b, 2));
    let columns = ["segments", "arcs", "length"].map(Column::new).into_iter();
    let columns = columns
        .chain(
            ["min_x", "min_y", "max_x", "max_y", "end_x", "end_y"]
                .map(|key| Column::new(key).for_programs()),
        )
        .chain(["x", "y", "end"].map(|key| Column::new(key).for_people()));
    let mut report = Report::new(columns.chain([Column::new("heading")]));
    let mut cells = row![tally.segments, tally.arcs];
    cells.extend([tally.length, min.x, min.y, max.x, max.y, end.x, end.y].map(figure));
    cells.extend(row![
        pair(min.x, " to ", max.x),
        pair(min.y, " to ", max.y),
        pair(end.x, ", ", end.y)
    ]);
    cells.push(figure(rounded(*heading, 6) % 360.0));
    report.push(cells);
    report
}

/// Never a negative zero.
pub fn rounded(figure: f64, places: i32) -> f64 {
    (figure * 10f64.powi(places)).round() / 10f64.powi(places) + 0.0
}
