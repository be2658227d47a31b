//! grades
