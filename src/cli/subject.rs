//! What each subject tells the commands that span them all.

use rusqlite::Connection;

use super::Session;
use crate::base::error::Result;
use crate::store::{ComputedView, Tx};

/// How many of each thing a subject holds, under plural names.
pub type Holdings = Vec<(&'static str, i64)>;

/// One thing that is otherwise in a backup. A side that lacks it is empty.
pub struct Difference {
    pub item: String,
    pub now: String,
    pub then: String,
}

impl Difference {
    pub fn new(item: impl Into<String>, now: impl Into<String>, then: impl Into<String>) -> Self {
        Self {
            item: item.into(),
            now: now.into(),
            then: then.into(),
        }
    }
}

pub struct Subject {
    /// One word, for `help` and `check`. Subjects that share a topic are listed together.
    pub topic: &'static str,
    pub title: &'static str,
    /// Whether a top-level command is this subject's.
    pub has_command: fn(&str) -> bool,

    /// The stored names that an argument can take, given one part of its value name, such as
    /// STUDENT.
    pub names: fn(&mut Session, &str) -> Result<Vec<String>>,
    /// What the REPL's prompt should show.
    pub in_use: fn(&mut Session) -> Result<Option<String>>,
    pub holdings: fn(&Connection) -> Result<Holdings>,
    /// Each way in which the stored data breaks the subject's own rules.
    pub faults: fn(&Connection) -> Result<Vec<String>>,
    /// What `sql` offers besides the schema's own views.
    pub computed_views: &'static [ComputedView],
    /// The names and contents of the files that `demo` imports.
    pub samples: &'static [(&'static str, &'static str)],
    /// Then adds to the demo what no file can bring.
    pub finish_demo: fn(&Tx<'_>) -> Result<()>,
}

impl Subject {
    /// A subject with nothing to tell, from which others take what they leave out.
    pub const BARE: Self = Self {
        topic: "",
        title: "",
        has_command: |_| false,

        names: |_, _| Ok(Vec::new()),
        in_use: |_| Ok(None),
        holdings: |_| Ok(Vec::new()),
        faults: |_| Ok(Vec::new()),
        computed_views: &[],
        samples: &[],
        finish_demo: |_| Ok(()),
    };
}

/// A file in `data/samples`, for [`Subject::samples`].
macro_rules! sample {
    ($name:literal) => {
        (
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/samples/", $name)),
        )
    };
}

pub(crate) use sample;
