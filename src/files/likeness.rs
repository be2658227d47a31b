//! How an importer answers when it is asked whether a file is of its kind.

/// How much a file looks like some kind. The likeliest kind takes it; a tie is put to the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Unlike,
    /// It could be read this way if nothing else fits.
    Possible,
    /// Nearly every line has the right shape.
    Likely,
    /// It has this kind's own signature.
    Certain,
}
