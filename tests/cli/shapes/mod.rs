//! The shape library, its pictures and the turtle dialog.

mod dialog;
mod drawing;
mod library;
mod stock;
