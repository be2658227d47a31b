use std::path::Path;

use crate::store::{IN_MEMORY, Store, column};

#[test]
fn every_table_has_a_declared_key_and_is_strict() {
    let store = Store::open(Path::new(IN_MEMORY)).unwrap();
    let sql = "SELECT name FROM pragma_table_list t
               WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
               AND (NOT strict OR NOT EXISTS (SELECT 1 FROM pragma_table_info(t.name) WHERE pk))";
    let lax_tables: Vec<String> = column(&store.connection, sql, []).unwrap();
    assert!(lax_tables.is_empty(), "{lax_tables:?}");
}
