//! A folder for each subject. `docs/architecture.md` names the parts that they have in common.

pub mod cipher;
pub mod concat;
pub mod dict;
pub mod freq;
pub mod games;
pub mod grades;
pub mod marking;
pub mod shapes;
pub mod words;
