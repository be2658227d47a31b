//! Games, positions and events as files and as text.

pub mod cgp;
pub mod course;
pub mod event_page;
pub mod gcg;
pub mod picture;
pub mod rating_chart;
pub mod rating_list;
pub mod slips;
pub mod tournament;
