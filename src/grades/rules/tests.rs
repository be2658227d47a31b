//! The rules against brute force and worked examples.
