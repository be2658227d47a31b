//! A system on which homeroom knows no way to confine a program.

use std::ffi::OsString;
use std::process::Command;

use crate::base::error::Error;

pub fn can_confine() -> bool {
    false
}

pub fn become_confined(_: Command, _: &[OsString]) -> Error {
    Error::new("a program can't be confined on this system")
}
