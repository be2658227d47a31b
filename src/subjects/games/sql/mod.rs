//! All the SQL for games, their players and their events.

pub mod byes;
pub mod entrants;
mod enums;
pub mod events;
mod history;
mod load;
mod opening;
pub mod pairings;
pub mod players;
pub mod sources;
mod write;

pub use history::{
    all_ids, holdings, is_under_way, latest_unfinished, next_id, plays, recent_ids, summaries,
    summaries_of_event,
};
pub use load::{load, no_such_game};
pub use opening::{
    records_with_result_of, slip_beside, slips_with_result_of, twin_of, with_opening_of,
};
pub use write::{delete, insert, replace};
