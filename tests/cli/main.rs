//! The built program, run as a user would run it. One binary, a module a topic.

mod desk;

mod cipher;
mod concat;
mod dict;
mod files;
mod format;
mod formats_out;
mod freq;
mod games;
mod grades;
mod manual;
mod marking;
mod prompt;
#[cfg(unix)]
mod repl;
mod shapes;
mod shell;
mod store;
#[cfg(unix)]
mod terminal;
mod undo;
mod words;
