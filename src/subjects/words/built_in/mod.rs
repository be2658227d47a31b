//! The lists in `data/words`, and the two forms in which they are kept.

pub mod classroom;
pub mod everyday;
pub mod offensive;
pub mod table;
pub mod text_list;
