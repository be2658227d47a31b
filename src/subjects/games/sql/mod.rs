//! All the SQL for games and their players.

mod enums;
mod history;
mod load;
mod opening;
pub mod players;
mod write;

pub use history::{
    all_ids, events, holdings, is_under_way, latest_unfinished, next_id, plays, recent_ids,
    summaries,
};
pub use load::{load, no_such_game};
pub use opening::{twin_of, with_opening_of, with_result_of};
pub use write::{delete, insert, replace};
