//! Caesar, affine, Vigenère and substitution ciphers: using them, and breaking them with no key.

pub mod commands;
mod formats;
mod model;
mod rules;
