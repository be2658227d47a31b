//! The kinds of cipher, and their keys.

use std::fmt::{self, Display};

use super::letters::{Alphabet, capitals};

/// The multipliers that share no factor with 26, and so take no two letters to one.
pub const MULTIPLIERS: [u8; 12] = [1, 3, 5, 7, 9, 11, 15, 17, 19, 21, 23, 25];

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum CipherKind {
    Caesar,
    Affine,
    Vigenere,
    Substitution,
}

impl CipherKind {
    /// The quickest to break come first.
    pub const ALL: [Self; 4] = [
        Self::Caesar,
        Self::Affine,
        Self::Vigenere,
        Self::Substitution,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CipherKey {
    Caesar(u8),
    Affine {
        times: u8,
        plus: u8,
    },
    /// The shift for each letter in turn. There is at least one.
    Vigenere(Vec<u8>),
    /// What A to Z become.
    Substitution(Alphabet),
}

impl CipherKey {
    pub fn kind(&self) -> CipherKind {
        match self {
            Self::Caesar(_) => CipherKind::Caesar,
            Self::Affine { .. } => CipherKind::Affine,
            Self::Vigenere(_) => CipherKind::Vigenere,
            Self::Substitution(_) => CipherKind::Substitution,
        }
    }
}

/// The key as `--key` takes it.
impl Display for CipherKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Caesar(shift) => write!(f, "{shift}"),
            Self::Affine { times, plus } => write!(f, "{times},{plus}"),
            Self::Vigenere(shifts) => f.write_str(&capitals(shifts)),
            Self::Substitution(alphabet) => f.write_str(&capitals(alphabet)),
        }
    }
}
