//! A scene on the screen or in the `-o` file.

use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::cli::Session;
use crate::picture::{self, Fills, Rgb, Scene, Sheet, Size, Window};
use crate::report::Styled;

const FRAMES_A_SECOND: f64 = 25.0;
/// For the command above a picture, and the prompt below it.
const SPARE_LINES: usize = 3;

#[derive(Clone, Copy, clap::Args)]
pub struct PictureFlags {
    /// In pixels: the longer side, or both as 800x600 (default: 800, or the window)
    #[arg(long, value_name = "PIXELS")]
    size: Option<Size>,
    /// A colour's name or code, such as navy or #102040
    #[arg(long, value_name = "COLOUR")]
    background: Option<Rgb>,
    /// Show it being drawn, stroke by stroke
    #[arg(long)]
    replay: bool,
    /// How long a replay takes
    #[arg(long, value_name = "N", default_value = "3", value_parser = seconds, requires = "replay")]
    seconds: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give from 0 to 600 seconds")
}

#[derive(Clone, Copy)]
pub enum FileKind {
    Svg,
    Png,
}

pub fn file_kind(session: &Session) -> Option<FileKind> {
    match session.output_extension()?.as_str() {
        "svg" => Some(FileKind::Svg),
        "png" => Some(FileKind::Png),
        _ => None,
    }
}

/// Refuses a file that can't hold a picture, before any work is done.
pub fn check_file(session: &Session) -> Result<()> {
    match session.output_file() {
        Some(file)
            if file_kind(session).is_none()
                && session.output_extension().as_deref() != Some("txt") =>
        {
            Err(
                Error::new("a picture is saved as .svg, .png or, in braille, .txt")
                    .in_file(file.display()),
            )
        }
        _ => Ok(()),
    }
}

pub fn save(session: &mut Session, scene: &Scene, flags: PictureFlags) -> Result<()> {
    let sheet = Sheet {
        size: flags.size.unwrap_or_default(),
        background: flags.background,
    };
    let bytes = match file_kind(session) {
        Some(FileKind::Svg) => picture::svg(scene, sheet)?.into_bytes(),
        Some(FileKind::Png) => picture::png(scene, sheet)?,
        None => lines(session, scene, flags)?
            .iter()
            .flat_map(|line| (line.render(false) + "\n").into_bytes())
            .collect(),
    };
    if scene.is_empty() {
        session.warn("nothing was drawn, so the picture is blank");
    }
    session.write_result(|out| Ok(out.write_all(&bytes)?))
}

pub fn show(session: &mut Session, scene: &Scene, flags: PictureFlags) -> Result<()> {
    if flags.replay && session.console().is_terminal() {
        return replay(session, scene, flags);
    }
    lines(session, scene, flags)?
        .into_iter()
        .try_for_each(|line| session.say(line))
}

/// A braille dot counts as a pixel.
fn lines(session: &Session, scene: &Scene, flags: PictureFlags) -> Result<Vec<Styled>> {
    let has_colour =
        session.console().has_colour() && session.output_extension().as_deref() != Some("txt");
    let (columns, rows) = session.console().size();
    let (across, down) = flags.size.map_or((u32::MAX, u32::MAX), Size::room);
    let window = Window {
        columns: columns.saturating_sub(1).min(across as usize / 2),
        rows: rows.saturating_sub(SPARE_LINES).min(down as usize / 4),
        background: flags.background,
        fills: if has_colour {
            Fills::Solid
        } else {
            Fills::Stippled
        },
    };
    let lines = picture::braille(scene, window)?.into_iter();
    Ok(lines
        .map(|runs| runs.into_iter().map(|run| (run.style, run.text)).collect())
        .collect())
}

/// Draws each frame over the last. A large drawing that falls behind skips frames to catch up.
fn replay(session: &mut Session, scene: &Scene, flags: PictureFlags) -> Result<()> {
    let (console, start, mut height) = (session.console(), Instant::now(), 0);
    let replay = scene.replay()?;
    loop {
        interrupt::check()?;
        let share = start.elapsed().div_duration_f64(flags.seconds).min(1.0);
        let lines = lines(session, &replay(share), flags)?;
        console.write_rendered(|out| {
            if height > 0 {
                write!(out, "\x1b[{height}A")?;
            }
            Ok(lines.iter().try_for_each(|line| {
                writeln!(out, "{}\x1b[K", line.render(console.has_colour()))
            })?)
        })?;
        if share == 1.0 {
            return Ok(());
        }
        height = lines.len();
        std::thread::sleep(Duration::from_secs_f64(FRAMES_A_SECOND.recip()));
    }
}
