//! What cracking a message gives.

use super::key::CipherKey;
use super::message::Spacing;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Confidence {
    Unlikely,
    Unsure,
    Likely,
    Sure,
}

impl Confidence {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Debug, Clone)]
pub struct CrackAnswer {
    pub key: CipherKey,
    pub confidence: Confidence,
    /// Bits a letter to state the key and the plaintext. Lower is better.
    pub bits: f64,
    /// How the message's spaces were read.
    pub spacing: Spacing,
}
