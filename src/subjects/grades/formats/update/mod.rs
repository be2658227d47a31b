//! Editing a file that the user keeps, so that it gives the course's scores in its own layout.

mod by_layout;
mod literal;
mod page;
mod spelling;
mod table;
mod table_style;
mod typed;
mod typed_style;
mod wanted;

pub use by_layout::update_page;
pub use page::Page;
pub use wanted::{WantedRow, WantedSheet};
