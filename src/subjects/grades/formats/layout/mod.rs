//! How a table is laid out: which rows are students', and what each column holds.
//!
//! A [`Layout`] is begun from the header, by a system's reader or by `header`. The user's
//! instructions come next, and then each pass of `audit` decides what is still open. The passes go by
//! the values, so that they work in any language, and a heading's words break ties. Each decision
//! keeps its reason, which `account` puts into words.

mod account;
pub(super) mod arithmetic;
mod audit;
mod class;
mod columns;
mod computed;
mod course;
mod described;
pub(super) mod header;
mod instructions;
mod long;
mod memory;
mod model;
mod people;
pub(super) mod points;
mod remedies;
mod resemblance;
mod rows;
mod second_table;
mod stacked;
mod titles;
pub(super) mod values;
mod workings;

pub use account::Doubt;
pub(super) use audit::audit;
pub(super) use course::CourseKnowledge;
pub(super) use described::set_due;
pub use instructions::{ColumnInstruction, Instruction};
pub use memory::LayoutMemory;
pub use model::{Basis, LaidColumn, Layout, PassedOver, Role, RowRole, Shape};
