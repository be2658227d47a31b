//! freq
