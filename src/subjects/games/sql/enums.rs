//! The model's enums are stored by name.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use crate::subjects::games::model::game::Outcome;
use crate::subjects::games::model::settings::{
    ChallengeRule, EndingRule, Equipment, GameKind, GameOrigin, Level, parse_variant,
};
use crate::subjects::games::model::turn::Action;

macro_rules! stored_by_name {
    ($type:ty) => {
        impl ToSql for $type {
            fn to_sql(&self, slot: Assign<'_>) -> rusqlite::Result<()> {
                let name: &str = self.as_ref();
                name.to_sql(slot)
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                parse_variant(value.as_str()?).map_err(|error| FromSqlError::Other(error.into()))
            }
        }
    };
}

stored_by_name!(Action);
stored_by_name!(ChallengeRule);
stored_by_name!(EndingRule);
stored_by_name!(Equipment);
stored_by_name!(GameKind);
stored_by_name!(GameOrigin);
stored_by_name!(Level);
stored_by_name!(Outcome);
