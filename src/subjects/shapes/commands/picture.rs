//! A scene on the screen or in the `-o` file.

use std::time::{Duration, Instant};

use super::flags::PictureFlags;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::cli::Session;
use crate::picture::{self, Fills, Scene, Sheet, Window};
use crate::report::Styled;

const BETWEEN_FRAMES: Duration = Duration::from_millis(40);
/// For the command above a picture, and the prompt below it.
const SPARE_LINES: usize = 3;
// The dots of one braille character.
const DOTS_ACROSS: usize = 2;
const DOTS_DOWN: usize = 4;

#[derive(Clone, Copy)]
pub enum ImageFormat {
    Svg,
    Png,
}

impl ImageFormat {
    /// By the extension of the `-o` file.
    pub fn of_output(session: &Session) -> Option<Self> {
        match session.output_extension()?.as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

fn writes_a_text_file(session: &Session) -> bool {
    session.output_extension().as_deref() == Some("txt")
}

/// Refuses a file that can't hold a picture, before any work is done.
pub fn check_output_file(session: &Session) -> Result<()> {
    let Some(file) = session.output_file() else {
        return Ok(());
    };
    if ImageFormat::of_output(session).is_some() || writes_a_text_file(session) {
        return Ok(());
    }
    Err(Error::new("a picture is saved as .svg, .png or, in braille, .txt").in_file(file.display()))
}

pub fn save(session: &mut Session, scene: &Scene, flags: PictureFlags) -> Result<()> {
    let sheet = Sheet {
        size: flags.size.unwrap_or_default(),
        background: flags.background,
    };
    let bytes = match ImageFormat::of_output(session) {
        Some(ImageFormat::Svg) => picture::svg(scene, sheet)?.into_bytes(),
        Some(ImageFormat::Png) => picture::png(scene, sheet)?,
        None => {
            let lines = braille_lines(session, scene, flags)?;
            let text: String = lines.iter().map(|line| line.render(false) + "\n").collect();
            text.into_bytes()
        }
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
    for line in braille_lines(session, scene, flags)? {
        session.say(line)?;
    }
    Ok(())
}

fn braille_lines(session: &Session, scene: &Scene, flags: PictureFlags) -> Result<Vec<Styled>> {
    let mut lines = Vec::new();
    for runs in picture::braille(scene, window(session, flags))? {
        lines.push(runs.into_iter().map(|run| (run.style, run.text)).collect());
    }
    Ok(lines)
}

/// The terminal, or as much of it as `--size` allows. A braille dot counts as a pixel.
fn window(session: &Session, flags: PictureFlags) -> Window {
    let has_colour = session.console().has_colour() && !writes_a_text_file(session);
    let (columns, rows) = session.console().size();
    let mut window = Window {
        columns: columns.saturating_sub(1),
        rows: rows.saturating_sub(SPARE_LINES),
        background: flags.background,
        fills: if has_colour {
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
