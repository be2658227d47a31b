//! A scene on the screen or in the `-o` file.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use super::flags::PictureFlags;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::cli::Session;
use crate::picture::{self, Fills, Panel, Run, Scene, Sheet, Window};
use crate::report::Styled;

const BETWEEN_FRAMES: Duration = Duration::from_millis(40);
/// For the command above a picture, and the prompt below it.
const SPARE_LINES: usize = 3;
// The dots of one braille character.
const DOTS_ACROSS: usize = 2;
const DOTS_DOWN: usize = 4;

#[derive(Clone, Copy)]
enum PictureFormat {
    Svg,
    Png,
    Braille,
}

impl PictureFormat {
    fn of_file(file: &Path) -> Result<Self> {
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        match extension.to_lowercase().as_str() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "txt" => Ok(Self::Braille),
            _ => {
                let cause = "a picture is saved as .svg, .png or, in braille, .txt";
                Err(Error::new(cause).in_file(file.display()))
            }
        }
    }

    /// Of the `-o` file. It is an error if that can't hold a picture.
    fn of_output(session: &Session) -> Result<Option<Self>> {
        session.output_file().map(Self::of_file).transpose()
    }
}

/// Whether the `-o` file is an SVG or a PNG.
pub fn writes_an_image(session: &Session) -> bool {
    matches!(
        PictureFormat::of_output(session),
        Ok(Some(PictureFormat::Svg | PictureFormat::Png))
    )
}

/// Refuses a file that can't hold a picture, before any work is done.
pub fn check_output_file(session: &Session) -> Result<()> {
    PictureFormat::of_output(session).map(drop)
}

/// To the `-o` file.
pub fn save(session: &mut Session, scene: &Scene, flags: PictureFlags) -> Result<()> {
    let format = PictureFormat::of_output(session)?.unwrap_or(PictureFormat::Braille);
    let bytes = encode(session, scene, format, flags)?;
    if scene.is_empty() {
        session.warn("nothing was drawn, so the picture is blank");
    }
    session.write_result(|out| Ok(out.write_all(&bytes)?))
}

/// To a file of its own, with the checks that `-o` makes.
pub fn save_as(
    session: &mut Session,
    file: &Path,
    scene: &Scene,
    flags: PictureFlags,
) -> Result<()> {
    let format = PictureFormat::of_file(file)?;
    let mut draft = session.draft(file)?;
    draft.write_all(&encode(session, scene, format, flags)?)?;
    draft.save()
}

fn encode(
    session: &Session,
    scene: &Scene,
    format: PictureFormat,
    flags: PictureFlags,
) -> Result<Vec<u8>> {
    let sheet = Sheet {
        size: flags.size.unwrap_or_default(),
        background: flags.background,
    };
    match format {
        PictureFormat::Svg => Ok(picture::svg(scene, sheet)?.into_bytes()),
        PictureFormat::Png => picture::png(scene, sheet),
        PictureFormat::Braille => {
            let lines = picture::braille(scene, window_in_a_file(session, flags))?;
            Ok(without_colour(lines))
        }
    }
}

fn without_colour(lines: Vec<Vec<Run>>) -> Vec<u8> {
    let text: String = lines
        .into_iter()
        .map(|line| styled(line).render(false) + "\n")
        .collect();
    text.into_bytes()
}

fn styled(line: Vec<Run>) -> Styled {
    line.into_iter().map(|run| (run.style, run.text)).collect()
}

/// Many pictures together, in the `-o` file or else on the screen.
pub fn present_sheet(session: &mut Session, panels: &[Panel], flags: PictureFlags) -> Result<()> {
    let bytes = match PictureFormat::of_output(session)? {
        None => {
            for line in picture::braille_sheet(panels, window(session, flags))? {
                session.say(styled(line))?;
            }
            return Ok(());
        }
        Some(PictureFormat::Braille) => without_colour(picture::braille_sheet(
            panels,
            window_in_a_file(session, flags),
        )?),
        Some(format) => {
            let (scene, size) = picture::contact_sheet(panels, flags.background)?;
            let flags = PictureFlags {
                size: flags.size.or(Some(size)),
                // It has gone into each panel.
                background: None,
                ..flags
            };
            encode(session, &scene, format, flags)?
        }
    };
    session.write_result(|out| Ok(out.write_all(&bytes)?))
}

pub fn show(session: &mut Session, scene: &Scene, flags: PictureFlags) -> Result<()> {
    if flags.replay && session.console().is_terminal() {
        return replay(session, scene, flags);
    }
    for line in braille_lines(session, scene, flags)? {
        session.say(line)?;
    }
    Ok(())
}

fn braille_lines(session: &Session, scene: &Scene, flags: PictureFlags) -> Result<Vec<Styled>> {
    let lines = picture::braille(scene, window(session, flags))?;
    Ok(lines.into_iter().map(styled).collect())
}

fn window_in_a_file(session: &Session, flags: PictureFlags) -> Window {
    Window {
        fills: Fills::Stippled,
        ..window(session, flags)
    }
}

/// The terminal, or as much of it as `--size` allows. A braille dot counts as a pixel.
fn window(session: &Session, flags: PictureFlags) -> Window {
    let (columns, rows) = session.console().size();
    let mut window = Window {
        columns: columns.saturating_sub(1),
        rows: rows.saturating_sub(SPARE_LINES),
        background: flags.background,
        fills: if session.console().has_colour() {
            Fills::Solid
        } else {
            Fills::Stippled
        },
    };
    if let Some(size) = flags.size {
        let (across, down) = size.room();
        window.columns = window.columns.min(across as usize / DOTS_ACROSS);
        window.rows = window.rows.min(down as usize / DOTS_DOWN);
    }
    window
}

/// Draws each frame over the last. A large drawing that falls behind skips frames to catch up.
fn replay(session: &mut Session, scene: &Scene, flags: PictureFlags) -> Result<()> {
    let start = Instant::now();
    let scene_at = scene.replay()?;
    let mut last_height = 0;
    loop {
        interrupt::check()?;
        let share = start.elapsed().div_duration_f64(flags.seconds).min(1.0);
        let frame = braille_lines(session, &scene_at(share), flags)?;
        draw_frame(session, &frame, last_height)?;
        if share == 1.0 {
            return Ok(());
        }
        last_height = frame.len();
        std::thread::sleep(BETWEEN_FRAMES);
    }
}

fn draw_frame(session: &Session, frame: &[Styled], last_height: usize) -> Result<()> {
    const ERASE_TO_LINE_END: &str = "\x1b[K";
    let console = session.console();
    console.write_rendered(|out| {
        if last_height > 0 {
            // Moves the cursor up so many lines.
            write!(out, "\x1b[{last_height}A")?;
        }
        for line in frame {
            writeln!(
                out,
                "{}{ERASE_TO_LINE_END}",
                line.render(console.has_colour())
            )?;
        }
        Ok(())
    })
}
