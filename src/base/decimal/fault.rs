//! Why some text could not be read as a number.

use crate::base::error::Error;

/// How many characters of the text a refusal repeats.
const LONGEST_SHOWN: usize = 40;

/// Cheaper than an [`Error`], since readers try many cells that are not numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberFault {
    NotANumber,
    /// Such as `1,234`, with nothing to show which mark is meant.
    Ambiguous,
    TooLarge,
}

impl NumberFault {
    /// The refusal of the text that had this fault.
    pub fn about(self, text: &str) -> Error {
        let shown: String = text.chars().take(LONGEST_SHOWN).collect();
        match self {
            Self::NotANumber => Error::new(format!("\"{shown}\" is not a number")),
            Self::TooLarge => Error::new(format!(
                "\"{shown}\" is past the limit of 1,000,000,000 for a number"
            )),
            Self::Ambiguous => {
                let cause =
                    format!("\"{shown}\" could have a decimal mark or a thousands separator");
                let as_thousands = text.replace([',', '.'], "");
                // A fourth decimal shows that the digits are no group of thousands.
                let as_fraction = text.replace(',', ".") + "0";
                Error::new(cause).hint(format!("write {as_thousands} or {as_fraction}"))
            }
        }
    }
}
