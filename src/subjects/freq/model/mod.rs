//! Counts, and the reports that keep them.

mod report;
mod tally;
mod unit;

pub use report::{CountedText, ExportedReport, ReportChange, ReportId, StoredReport, TextOrigin};
pub use tally::{Accents, Counts, Tally, TallyId};
pub use unit::Unit;
