//! A database that a release wrote opens, whole, in every later one. The files under `tests/format` never change.
//!
//! `made-by.txt` is the script that filled the database, and `answers.json` is what that release printed, as JSON, for
//! `questions.txt`.

use serde_json::{Map, Value};

use crate::desk::Desk;

fn with_format_1() -> Desk {
    let desk = Desk::new();
    desk.copy_in("tests/format/1", "");
    std::fs::rename(desk.path("homeroom.db"), desk.path("desk.db")).unwrap();
    desk
}

#[test]
fn the_format_1_database_has_a_row_in_every_table() {
    let desk = with_format_1();
    let db = desk.db();
    let mut tables = db
        .prepare(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'open_change_log'",
        )
        .unwrap();
    let tables = tables
        .query_map([], |row| row.get::<_, String>(0))
        .unwrap()
        .map(Result::unwrap);
    let empty: Vec<String> = tables
        .filter(|table| {
            !db.prepare(&format!("SELECT 1 FROM {table}"))
                .unwrap()
                .exists([])
                .unwrap()
        })
        .collect();
    assert_eq!(empty, [""; 0]);
}

#[test]
fn a_format_1_database_gives_the_answers_that_it_always_gave() {
    let desk = with_format_1();
    let (questions, then) = (desk.read("questions.txt"), desk.read("answers.json"));
    let now = desk.dialog("--format json", &[&questions]);
    assert_eq!(
        [then.lines().count(), now.lines().count()],
        [questions.lines().count(); 2]
    );
    for ((question, then), now) in questions.lines().zip(then.lines()).zip(now.lines()) {
        let [then, now] =
            [then, now].map(|rows| serde_json::from_str::<Vec<Map<String, Value>>>(rows).unwrap());
        assert_eq!(then.len(), now.len(), "{question}");
        // A later release may add columns.
        for (then, now) in then.iter().zip(&now) {
            then.iter().for_each(|(key, value)| {
                assert_eq!(now.get(key), Some(value), "{key} of `{question}`")
            });
        }
    }
    desk.ok("check");
    desk.changes("grade set asample Midterm 1");
    desk.changes("game pass");
}

#[test]
fn a_format_1_database_comes_to_the_same_schema_as_a_new_one() {
    let schema = |desk: Desk| {
        let sql = "select t.name, c.name, c.type, c.[notnull], c.pk from sqlite_schema t left join pragma_table_info(t.name) c order by 1, 2";
        desk.ok(&format!("--format csv sql {sql}"))
    };
    assert_eq!(schema(with_format_1()), schema(Desk::new()));
}
