//! The words by which this subject's small enums are typed, shown and stored.

use std::fmt::{self, Display};
use std::str::FromStr;

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use super::engine::Level;
use super::position::Ending;
use super::record::{Action, Challenge, Equipment, Kind, Origin, Outcome};
use crate::base::error::{Error, Result};
use crate::base::names::listed;

pub trait Named: Copy + FromStr<Err = Error> + Send + Sync + 'static {
    const NAMES: &[&str];

    fn name(self) -> &'static str;
}

macro_rules! named {
    ($type:ty { $($variant:ident $name:literal),+ $(,)? }) => {
        impl Named for $type {
            const NAMES: &[&str] = &[$($name),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                $(if text.eq_ignore_ascii_case($name) { return Ok(Self::$variant); })+
                Err(Error::new(format!("`{text}` is not {}", listed(Self::NAMES, "or"))))
            }
        }

        impl Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl ToSql for $type {
            fn to_sql(&self, parameter: Assign<'_>) -> rusqlite::Result<()> {
                self.name().to_sql(parameter)
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                value.as_str()?.parse().map_err(|error: Error| FromSqlError::Other(error.into()))
            }
        }
    };
}

named!(Kind { Board "board", Word "word" });
named!(Origin { Played "played", Kept "kept", Imported "imported", Slip "slip" });
named!(Challenge { Void "void", Single "single", Double "double", FivePoint "five-point" });
named!(Ending { Double "double", Transfer "transfer" });
named!(Equipment { Standard "standard", Other "other" });
named!(Outcome { Win "win", Tie "tie", Loss "loss" });
named!(Level { Easy "easy", Medium "medium", Greedy "greedy", Expert "expert" });
named!(Action {
    Word "word", Play "play", Exchange "exchange", Pass "pass", Withdrawn "withdrawn", LostChallenge "lost-challenge",
    ChallengeBonus "challenge-bonus", WentOut "went-out", TilesLeft "tiles-left", Time "time", Resign "resign",
});
