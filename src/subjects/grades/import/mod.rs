//! Taking a sheet into a course: which course, which students, which assignments, and then the
//! scores. Start at [`import_file`].

mod assignment_index;
mod assignments;
mod destination;
mod directions;
mod hearing;
mod incoming;
mod new_assignments;
mod placed;
mod remarks;
mod repeats;
mod request;
mod resemblance;
pub mod revert;
mod scores;
mod speaker;
mod steps;
mod student_index;
mod students;
mod summary;
mod terms;
mod written;

pub use assignment_index::AssignmentIndex;
pub use incoming::remembered_path;
pub use request::{ImportOutcome, ImportRequest, Repeat};
pub use steps::import_file;
pub use student_index::StudentIndex;
pub use summary::Detail;
