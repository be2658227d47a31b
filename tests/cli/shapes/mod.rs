//! The shape library, its pictures and the turtle dialog.

mod dialog;
mod drawing;
#[cfg(unix)]
mod editor;
mod library;
mod stock;
