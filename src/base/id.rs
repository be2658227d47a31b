//! A type for each table's id, so that a student's cannot be passed where a course's is meant.

/// The id of a row in one table.
pub trait RowId: Copy + 'static {
    fn from_number(number: i64) -> Self;
    fn number(self) -> i64;
}

/// Declares an id that SQL reads and writes as an integer: `row_id!(CourseId);`
macro_rules! row_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub i64);

        impl $crate::base::id::RowId for $name {
            fn from_number(number: i64) -> Self {
                Self(number)
            }

            fn number(self) -> i64 {
                self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl rusqlite::ToSql for $name {
            fn to_sql(&self, slot: rusqlite::types::Assign<'_>) -> rusqlite::Result<()> {
                self.0.to_sql(slot)
            }
        }

        impl rusqlite::types::FromSql for $name {
            fn column_result(
                value: rusqlite::types::ValueRef<'_>,
            ) -> rusqlite::types::FromSqlResult<Self> {
                value.as_i64().map(Self)
            }
        }
    };
}

pub(crate) use row_id;
