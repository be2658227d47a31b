//! Bilingual dictionaries, and translating with them word for word.
//!
//! `formats` reads a file into pairs, and `import` stores them with a loose key for each side.
//! `lookup` finds the pairs under a key and judges how closely each fits, and `translate` walks
//! through a text asking it. `library` manages whole dictionaries, and `edit` single words.
//! `starter` is the built-in dictionary, and `lesson` makes a vocabulary list and a quiz.

pub mod commands;
mod edit;
pub mod formats;
mod import;
mod language;
mod lesson;
mod library;
mod lookup;
mod model;
mod rules;
mod sql;
mod starter;
mod translate;
