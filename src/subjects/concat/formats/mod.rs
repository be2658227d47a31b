//! Manifests, and the files that they list.

mod finder;
pub mod manifest;

#[cfg(test)]
mod tests;
