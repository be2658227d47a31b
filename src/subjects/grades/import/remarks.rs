//! Notes and warnings that start with the name of the file they are about.

use std::fmt::Display;

use crate::base::error::Notices;

pub(super) struct FileRemarks<'a> {
    pub file: &'a str,
    pub notices: &'a mut Notices,
}

impl FileRemarks<'_> {
    pub fn note(&mut self, text: impl Display) {
        self.notices.note(format!("{}: {text}", self.file));
    }

    pub fn warn(&mut self, text: impl Display) {
        self.notices.warn(format!("{}: {text}", self.file));
    }
}
