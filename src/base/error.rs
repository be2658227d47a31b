//! The one error type: a cause, a place and what to do about it.

use std::fmt::{self, Display};
use std::io;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What code may branch on. It never branches on a message's wording, or on its hints.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// Any refusal that no caller needs to tell from the rest.
    Refused,
    /// The file's bytes are not text, nor of any format that we know.
    NotText,
    /// The file is in a form that we know and cannot read: a PDF, UTF-32, a locked workbook.
    OtherFormat,
    /// The workbook lacks the sheet that was asked for.
    NoSuchSheet,
    /// The file is the database, or the one that the result is going to.
    OwnFile,
    /// The file is no database of ours, or is past telling.
    NotOurDatabase,
    /// The database is damaged. The session adds the way back.
    Damaged,
    /// The database was restored or replaced while this command was at work.
    Replaced,
    /// A course has no student, assignment or the like of that name. Another course may.
    NoSuchName,
    /// A query stops short, and more lines may complete it.
    UnfinishedQuery,
    /// A turtle's program was stopped at a limit, which the program itself can't catch.
    LimitReached,
    /// The command was put together wrongly.
    Usage,
    Cancelled,
    /// Whoever was reading our output has seen enough.
    ClosedPipe,
}

/// Boxed so that a `Result` stays one word wide in hot loops.
#[derive(Debug, Clone)]
pub struct Error(Box<ErrorDetails>);

#[derive(Debug, Clone)]
struct ErrorDetails {
    kind: ErrorKind,
    cause: String,
    file: Option<String>,
    line: Option<usize>,
    excerpt: Option<String>,
    hints: Vec<String>,
}

impl Error {
    /// A refusal. The cause starts in lower case and has no full stop.
    pub fn new(cause: impl Into<String>) -> Self {
        Self::of(ErrorKind::Refused, cause)
    }

    /// The command itself was put together wrongly.
    pub fn usage(cause: impl Into<String>) -> Self {
        Self::of(ErrorKind::Usage, cause)
    }

    pub fn cancelled() -> Self {
        Self::of(ErrorKind::Cancelled, "cancelled")
    }

    pub fn of(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(ErrorDetails {
            kind,
            cause: cause.into(),
            file: None,
            line: None,
            excerpt: None,
            hints: Vec::new(),
        }))
    }

    /// Names the file, unless code nearer the fault already has.
    #[must_use]
    pub fn in_file(mut self, file: impl Display) -> Self {
        if self.0.kind != ErrorKind::Cancelled {
            self.0.file.get_or_insert_with(|| file.to_string());
        }
        self
    }

    /// Names the line, counted from 1, unless code nearer the fault already has.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        if self.0.kind != ErrorKind::Cancelled {
            self.0.line.get_or_insert(line);
        }
        self
    }

    /// Adds lines shown under the cause, such as source text with the place marked.
    #[must_use]
    pub fn with_excerpt(mut self, excerpt: impl Into<String>) -> Self {
        self.0.excerpt = Some(excerpt.into());
        self
    }

    /// Says what to do next. Commands are written between backticks.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hints.push(hint.into());
        self
    }

    /// Puts the wider situation before the cause and its place: `context: file, line 3: cause`.
    #[must_use]
    pub fn within(mut self, context: impl Display) -> Self {
        self.0.cause = format!("{context}: {self}");
        self.0.file = None;
        self.0.line = None;
        self
    }

    /// Makes it a plain refusal, whatever it was.
    #[must_use]
    pub fn refusing(mut self) -> Self {
        self.0.kind = ErrorKind::Refused;
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    pub fn excerpt(&self) -> Option<&str> {
        self.0.excerpt.as_deref()
    }

    pub fn hints(&self) -> &[String] {
        &self.0.hints
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // A reader can fail only with an `io::Error`, so ours wrap their refusals in one.
        let error = match error.downcast::<Self>() {
            Ok(ours) => return ours,
            Err(error) => error,
        };
        if is_held_by_another_program(&error) {
            return Self::new("another program has it open")
                .hint("close it there, as in Excel, and try again");
        }
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::of(ErrorKind::ClosedPipe, "the output was closed"),
            io::ErrorKind::NotFound => Self::new("there is no such file or folder"),
            io::ErrorKind::PermissionDenied => Self::new("permission was denied"),
            io::ErrorKind::IsADirectory => Self::new("it is a folder, not a file"),
            io::ErrorKind::ReadOnlyFilesystem => Self::new("the disk is read-only"),
            io::ErrorKind::StorageFull
            | io::ErrorKind::FileTooLarge
            | io::ErrorKind::QuotaExceeded => {
                Self::new("the disk is full").hint("free some space and try again")
            }
            _ => Self::new(error.to_string()),
        }
    }
}

/// Only Windows lets a program keep others out of a file.
fn is_held_by_another_program(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(SHARING_VIOLATION | LOCK_VIOLATION)
        )
}

/// What work below `commands` has to tell the user while it succeeds.
#[derive(Debug, Default)]
pub struct Notices(Vec<Notice>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    /// Something may be wrong. It names its file, if it has one.
    Warning(String),
    /// Something was assumed or passed over.
    Note(String),
}

impl Notices {
    pub fn warn(&mut self, text: impl Display) {
        self.0.push(Notice::Warning(text.to_string()));
    }

    pub fn note(&mut self, text: impl Display) {
        self.0.push(Notice::Note(text.to_string()));
    }
}

impl IntoIterator for Notices {
    type Item = Notice;
    type IntoIter = std::vec::IntoIter<Notice>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
