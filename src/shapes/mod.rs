//! The shape library and the languages that draw it.
