mod added_columns;
mod bulk;
mod library;
mod query;
mod schema;
mod transact;
mod undo;
