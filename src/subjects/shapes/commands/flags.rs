//! The flags that the drawing commands share.

use std::path::PathBuf;
use std::time::Duration;

use crate::cli::filters::ReadingFlags;
use crate::picture::{Rgb, Size};
use crate::subjects::shapes::python::PythonSettings;
use crate::subjects::shapes::rules::canvas::Keep;
use crate::subjects::shapes::rules::limits::RunLimits;
use crate::subjects::shapes::rules::settings::DrawSettings;

#[derive(clap::Args)]
pub struct ProgramFlags {
    /// A program, or a folder of them
    #[arg(value_name = "PATH")]
    pub program: PathBuf,
    /// Answer a Python program's question. Give one for each, in order
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    answer: Vec<String>,
    /// Keep what Python draws in the library, under the file's name
    #[arg(long)]
    pub keep: bool,
    /// Keep it under this name instead
    #[arg(long, value_name = "NAME", requires = "keep")]
    pub name: Option<String>,
    /// Let it replace a shape that came from elsewhere
    #[arg(long, requires = "keep")]
    pub replace: bool,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten)]
    pub draw: DrawFlags,
    /// The most processor time for a Python program
    #[arg(long, value_name = "N", default_value_t = PythonSettings::USUAL_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=86_400), help_heading = "Limits")]
    max_seconds: u32,
    /// The most memory for a Python program
    #[arg(long, value_name = "MB", default_value_t = PythonSettings::USUAL_MEGABYTES)]
    #[arg(value_parser = clap::value_parser!(u32).range(100..), help_heading = "Limits")]
    max_memory: u32,
}

impl ProgramFlags {
    pub fn python_settings(&self) -> PythonSettings {
        PythonSettings {
            draw: self.draw.run.settings(Keep::Picture),
            seconds: self.max_seconds,
            megabytes: self.max_memory,
            answers: self.answer.clone(),
        }
    }
}

#[derive(clap::Args)]
pub struct DrawFlags {
    /// Draw nothing, and give the length, the bounds and where the turtle ended
    #[arg(long, conflicts_with = "replay")]
    pub measure: bool,
    #[command(flatten)]
    pub picture: PictureFlags,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(Clone, Copy, clap::Args)]
pub struct PictureFlags {
    /// In pixels: the longer side, or both as 800x600 (default: 800, or the window)
    #[arg(long, value_name = "PIXELS")]
    pub size: Option<Size>,
    /// A colour's name or code, such as navy or #102040
    #[arg(long, value_name = "COLOUR")]
    pub background: Option<Rgb>,
    /// Show it being drawn, stroke by stroke
    #[arg(long)]
    pub replay: bool,
    /// How long a replay takes
    #[arg(long, value_name = "N", default_value = "3")]
    #[arg(value_parser = parse_seconds, requires = "replay")]
    pub seconds: Duration,
}

#[derive(clap::Args)]
pub struct RunFlags {
    /// Another seed gives other `random` numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The most instructions to run
    #[arg(long, value_name = "N", default_value_t = RunLimits::USUAL.steps)]
    #[arg(value_parser = parse_limit, help_heading = "Limits")]
    max_steps: u64,
    /// The most calls inside one another
    #[arg(long, value_name = "N", default_value_t = RunLimits::USUAL.depth)]
    #[arg(value_parser = parse_limit, help_heading = "Limits")]
    max_depth: u64,
    /// The most strokes to draw, or characters to print
    #[arg(long, value_name = "N", default_value_t = RunLimits::USUAL.ink)]
    #[arg(value_parser = parse_limit, help_heading = "Limits")]
    max_ink: u64,
    /// The most items to hold in lists at one time
    #[arg(long, value_name = "N", default_value_t = RunLimits::USUAL.list)]
    #[arg(value_parser = parse_limit, help_heading = "Limits")]
    max_list: u64,
}

impl RunFlags {
    pub fn settings(&self, keep: Keep) -> DrawSettings {
        let limits = RunLimits {
            steps: self.max_steps,
            depth: self.max_depth,
            ink: self.max_ink,
            list: self.max_list,
        };
        DrawSettings {
            keep,
            limits,
            seed: self.seed,
        }
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.0..=600.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give from 0 to 600 seconds"),
    }
}

fn parse_limit(text: &str) -> Result<u64, &'static str> {
    match text.replace([',', '_'], "").parse::<f64>() {
        Ok(number) if number >= 1.0 && number.fract() == 0.0 => Ok(number as u64),
        _ => Err("give a whole number, such as 500000000 or 5e8"),
    }
}
