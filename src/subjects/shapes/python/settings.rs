//! What a Python program is given, and how far it may go.

use std::time::Duration;

use crate::subjects::shapes::rules::settings::DrawSettings;

// A move or a turn, and a frame of an animation, count as this many of Logo's steps.
const STEPS_FOR_A_MOVE: u64 = 1_000;
const STEPS_FOR_AN_IDLE_FRAME: u64 = 50_000;

/// The recorder stops a program itself, within three times its seconds, and keeps the picture. This
/// is for one that is stuck where the recorder can't reach it.
const PATIENCE: u32 = 3;
const TIME_TO_REPORT: Duration = Duration::from_secs(5);

#[derive(Debug, Clone)]
pub struct PythonSettings {
    pub draw: DrawSettings,
    /// Of the processor's time.
    pub seconds: u32,
    pub megabytes: u32,
    /// For the program's questions, in order.
    pub answers: Vec<String>,
}

impl PythonSettings {
    pub const USUAL_SECONDS: u32 = 5;
    pub const USUAL_MEGABYTES: u32 = 500;

    pub(super) fn most_moves(&self) -> u64 {
        self.draw.limits.steps / STEPS_FOR_A_MOVE
    }

    /// How many frames may pass in which the picture does not grow.
    pub(super) fn most_idle_frames(&self) -> u64 {
        self.draw.limits.steps / STEPS_FOR_AN_IDLE_FRAME
    }

    pub(super) fn longest_wait(&self) -> Duration {
        Duration::from_secs(self.seconds.into()) * PATIENCE + TIME_TO_REPORT
    }
}
