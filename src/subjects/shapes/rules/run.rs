//! What came of running a program, in either language.

use super::canvas::Drawing;
use crate::base::error::Error;

pub struct ProgramRun {
    /// As far as it got.
    pub drawing: Drawing,
    /// The text that draws it again, if Python drew it.
    pub recording: Option<String>,
    pub printed: String,
    pub ending: Ending,
    /// What the picture lacks that a window would have shown.
    pub remarks: Vec<&'static str>,
}

pub enum Ending {
    Finished,
    /// Nothing is wrong with it, but it asks a question, or animates for ever.
    Paused(Error),
    /// By a mistake, or at a limit.
    Failed(Error),
}
