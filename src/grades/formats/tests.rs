//! Each format, read.
