//! The shape library, its pictures and the turtle dialog.

mod class;
mod dialog;
mod drawing;
#[cfg(unix)]
mod editor;
#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
mod guard;
mod library;
mod python;
mod stock;
