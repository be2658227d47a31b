//! Made-up steps, run on a copy of the database that the first release wrote.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;
use rusqlite::types::{FromSql, Value};
use tempfile::TempDir;

use super::rebuild::{ComputedColumn, TableRebuild};
use super::steps::MigrationStep;
use super::upgrade::upgrade;
use crate::base::error::{Error, Result};
use crate::store::connection::connect;
use crate::store::schema::table_names;
use crate::store::{self, Direction, FileRole, Store, header};

const FORMAT_1_FILE: &[u8] = include_bytes!("../../../tests/format/1/homeroom.db");
/// Flo Sample's.
const HIGHEST_STUDENT_ID: i64 = 10;

struct OldDatabase {
    db: Connection,
    path: PathBuf,
    _folder: TempDir,
}

impl OldDatabase {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.db");
        fs::write(&path, FORMAT_1_FILE).unwrap();
        Self {
            db: connect(&path).unwrap(),
            path,
            _folder: folder,
        }
    }

    /// Each step makes a format of its own.
    fn upgrade(&mut self, steps: &[MigrationStep]) -> Result<()> {
        let upgrades: Vec<_> = steps.chunks(1).collect();
        upgrade(&mut self.db, &self.path, &upgrades)
    }

    /// Why the steps are refused. The file must be left as it was, byte for byte.
    #[track_caller]
    fn refusal(&mut self, steps: &[MigrationStep]) -> String {
        let before = fs::read(&self.path).unwrap();
        let error = self.upgrade(steps).unwrap_err();
        assert!(fs::read(&self.path).unwrap() == before, "the file changed");

        let context = "the upgrade failed and the database is as it was: ";
        error.cause().strip_prefix(context).unwrap().to_owned()
    }

    fn execute(&self, sql: &str) {
        self.db.execute_batch(sql).unwrap();
    }

    #[track_caller]
    fn value<T: FromSql>(&self, sql: &str) -> T {
        self.db.query_row(sql, [], |row| row.get(0)).unwrap()
    }

    fn rows(&self, sql: &str) -> Vec<Vec<Value>> {
        let rows = store::rows(&self.db, sql, [], |row| {
            let column_count = row.as_ref().column_count();
            (0..column_count).map(|index| row.get(index)).collect()
        });
        rows.unwrap()
    }

    /// The statement that creates each table, index, trigger and view.
    fn schema(&self) -> Vec<String> {
        let sql = "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name";
        store::column(&self.db, sql, []).unwrap()
    }

    fn add_student(&self) -> i64 {
        self.value(
            "INSERT INTO student (course_id, name, withdrawn, added_by) VALUES (1, 'Gus', 0, 1)
             RETURNING id",
        )
    }
}

/// A real step spells its definition out. These tests edit the old one, to keep short.
fn definition_of(db: &Connection, table: &str) -> Result<String> {
    let sql = "SELECT sql FROM sqlite_schema WHERE name = ?";
    Ok(db.query_row(sql, [table], |row| row.get(0))?)
}

fn with_nickname(student_definition: &str) -> String {
    let columns = "last_name TEXT, nickname TEXT CHECK (nickname <> ''),";
    student_definition.replace("last_name TEXT,", columns)
}

/// The column goes in the middle, where `ALTER TABLE` cannot put it.
const ADD_NICKNAME: MigrationStep = MigrationStep {
    changes: &["student"],
    removes_from: &[],
    run: |db| {
        let rebuild = TableRebuild {
            table: "student",
            definition: &with_nickname(&definition_of(db, "student")?),
            computed_columns: &[ComputedColumn {
                name: "nickname",
                value: "substr(old.name, 1, 3)",
            }],
            dropped_columns: &[],
        };
        rebuild.run(db)
    },
};

const RENAME_PLAYER: MigrationStep = MigrationStep {
    changes: &["person"],
    removes_from: &["player"],
    run: |db| Ok(db.execute_batch("ALTER TABLE player RENAME TO person")?),
};

/// Di, who never played Ann, turns out to be Ann.
const MERGE_PLAYERS: MigrationStep = MigrationStep {
    changes: &["game_seat", "player_spelling"],
    removes_from: &["player"],
    run: |db| {
        Ok(db.execute_batch(
            "UPDATE game_seat SET player_id = 1 WHERE player_id = 4;
             UPDATE player_spelling SET player_id = 1 WHERE player_id = 4;
             DELETE FROM player WHERE id = 4;",
        )?)
    },
};

/// A step that runs this SQL and says that it changes these tables.
macro_rules! sql_step {
    ($changes:expr, $sql:expr) => {
        MigrationStep {
            changes: &$changes,
            removes_from: &[],
            run: |db| Ok(db.execute_batch($sql)?),
        }
    };
}

#[test]
fn a_rebuilt_table_keeps_its_rows_and_those_that_refer_to_them() {
    let mut old = OldDatabase::new();
    let grades = "SELECT * FROM grade_sheet ORDER BY course, student, assignment";
    let before = old.rows(grades);

    old.upgrade(&[ADD_NICKNAME]).unwrap();
    assert_eq!(old.rows(grades), before);
    let nickname: String = old.value("SELECT nickname FROM student WHERE name = 'Larry'");
    assert_eq!(nickname, "Lar");
}

#[test]
fn a_rebuild_changes_nothing_in_the_schema_but_the_tables_definition() {
    let mut old = OldDatabase::new();
    let mut expected = old.schema();
    for statement in &mut expected {
        *statement = with_nickname(statement);
    }
    assert_ne!(old.schema(), expected);

    old.upgrade(&[ADD_NICKNAME]).unwrap();
    assert_eq!(old.schema(), expected);
}

#[test]
fn a_rebuilt_tables_triggers_and_cascades_still_work() {
    let mut old = OldDatabase::new();
    old.upgrade(&[ADD_NICKNAME]).unwrap();

    old.execute("DELETE FROM student WHERE id = 1");
    let remembered: String = old.value("SELECT name FROM student_history WHERE student_id = 1");
    assert_eq!(remembered, "Ada Sample");
    let scores: i64 = old.value("SELECT count(*) FROM score WHERE student_id = 1");
    assert_eq!(scores, 0);
}

#[test]
fn after_a_rebuild_a_new_student_does_not_get_a_removed_ones_id() {
    for removal in [
        "DELETE FROM student WHERE name = 'Flo Sample'",
        "DELETE FROM student",
    ] {
        let mut old = OldDatabase::new();
        old.execute(removal);
        old.upgrade(&[ADD_NICKNAME]).unwrap();
        assert_eq!(old.add_student(), HIGHEST_STUDENT_ID + 1, "{removal}");
    }
}

#[test]
fn every_table_can_be_rebuilt_as_it_is() {
    let mut old = OldDatabase::new();
    let schema = old.schema();
    // Since it lists no table, any difference in rows or sequences would fail it.
    let rebuild_all = MigrationStep {
        changes: &[],
        removes_from: &[],
        run: |db| {
            for table in table_names(db)? {
                let rebuild = TableRebuild {
                    table: &table,
                    definition: &definition_of(db, &table)?,
                    ..TableRebuild::default()
                };
                rebuild.run(db)?;
            }
            Ok(())
        },
    };
    old.upgrade(&[rebuild_all]).unwrap();
    assert_eq!(old.schema(), schema);
}

fn rebuild_student_without_last_name(db: &Connection, dropped_columns: &[&str]) -> Result<()> {
    let rebuild = TableRebuild {
        table: "student",
        definition: &definition_of(db, "student")?.replace("last_name TEXT,", ""),
        computed_columns: &[],
        dropped_columns,
    };
    rebuild.run(db)
}

#[test]
fn a_rebuild_drops_a_column_only_if_told_to() {
    let mut old = OldDatabase::new();
    let by_a_slip = MigrationStep {
        run: |db| rebuild_student_without_last_name(db, &[]),
        ..ADD_NICKNAME
    };
    let refusal = old.refusal(&[by_a_slip]);
    assert!(refusal.contains("no column named last_name"), "{refusal}");

    let on_purpose = MigrationStep {
        run: |db| rebuild_student_without_last_name(db, &["last_name"]),
        ..ADD_NICKNAME
    };
    old.upgrade(&[on_purpose]).unwrap();
    assert!(old.db.prepare("SELECT last_name FROM student").is_err());
}

#[test]
fn a_step_may_rename_a_table_and_its_views_and_references_follow() {
    let mut old = OldDatabase::new();
    let results = "SELECT * FROM game_results ORDER BY game_id, seat";
    let before = old.rows(results);

    // After a rebuild, which must leave SQLite renaming in its usual way.
    old.upgrade(&[ADD_NICKNAME, RENAME_PLAYER]).unwrap();
    assert_eq!(old.rows(results), before);
    let highest_id: i64 = old.value("SELECT seq FROM sqlite_sequence WHERE name = 'person'");
    assert_eq!(highest_id, 5);
    assert!(old.db.execute("DELETE FROM person", []).is_err());
}

#[test]
fn a_step_may_merge_rows() {
    let mut old = OldDatabase::new();
    let games: i64 = old.value("SELECT count(*) FROM game_results WHERE player IN ('Ann', 'Di')");

    old.upgrade(&[MERGE_PLAYERS]).unwrap();
    let anns_games: i64 = old.value("SELECT count(*) FROM game_results WHERE player = 'Ann'");
    assert_eq!(anns_games, games);
}

#[test]
fn a_step_may_drop_a_table() {
    let mut old = OldDatabase::new();
    let drop_tags = MigrationStep {
        removes_from: &["game_tag"],
        ..sql_step!([], "DROP TABLE game_tag")
    };
    old.upgrade(&[drop_tags]).unwrap();
    assert!(!table_names(&old.db).unwrap().contains(&"game_tag".into()));
}

#[test]
fn a_step_may_not_touch_a_table_that_it_does_not_list() {
    let steps = [
        ("score", sql_step!([], "UPDATE score SET late_seconds = 9")),
        ("score", sql_step!([], "DROP TRIGGER score_removed")),
        ("student", sql_step!([], "DROP INDEX student_course")),
        ("curve", sql_step!([], "ALTER TABLE curve ADD note TEXT")),
        ("game_tag", sql_step!([], "DROP TABLE game_tag")),
        ("term", sql_step!([], "CREATE TABLE term (id INTEGER)")),
        // A trigger writes the old names there.
        (
            "student_history",
            sql_step!(["student"], "UPDATE student SET name = upper(name)"),
        ),
    ];
    for (table, step) in steps {
        assert_eq!(
            OldDatabase::new().refusal(&[step]),
            format!("it would have changed {table}, which it should leave alone")
        );
    }
}

#[test]
fn a_step_may_not_lose_rows_unless_it_says_so() {
    for step in [
        sql_step!(["game_turn"], "DELETE FROM game_turn WHERE turn = 1"),
        sql_step!(["game_turn"], "DROP TABLE game_turn"),
    ] {
        let refusal = OldDatabase::new().refusal(&[step]);
        assert_eq!(refusal, "it would have lost rows of game_turn");
    }
}

#[test]
fn a_step_may_not_let_ids_be_used_again() {
    let mut old = OldDatabase::new();
    old.execute("DELETE FROM student WHERE name = 'Flo Sample'");
    let rebuild_by_hand = MigrationStep {
        run: |db| {
            let definition = definition_of(db, "student")?;
            Ok(db.execute_batch(&format!(
                "CREATE TABLE kept AS SELECT * FROM student;
                 DROP TABLE student;
                 {definition};
                 INSERT INTO student SELECT * FROM kept;
                 DROP TABLE kept;"
            ))?)
        },
        ..ADD_NICKNAME
    };
    assert_eq!(
        old.refusal(&[rebuild_by_hand]),
        "it would have let the ids of student be used again"
    );
}

#[test]
fn a_step_may_not_leave_a_reference_dangling() {
    let careless_merge = MigrationStep {
        run: |db| Ok(db.execute_batch("DELETE FROM player WHERE id = 4")?),
        ..MERGE_PLAYERS
    };
    assert_eq!(
        OldDatabase::new().refusal(&[careless_merge]),
        "game_seat has 3 rows whose player is missing"
    );
}

#[test]
fn a_step_may_not_break_a_view() {
    let drop_shapes = MigrationStep {
        removes_from: &["shapes"],
        ..sql_step!([], "DROP TABLE shapes")
    };
    let refusal = OldDatabase::new().refusal(&[drop_shapes]);
    assert!(refusal.contains("no such table"), "{refusal}");
}

#[test]
fn a_step_may_not_break_a_trigger() {
    // Format 1's triggers name no columns, so a step like this must replace them.
    let widen_history = sql_step!(["score_history"], "ALTER TABLE score_history ADD why TEXT");
    let refusal = OldDatabase::new().refusal(&[widen_history]);
    assert!(
        refusal.contains("score_history has 12 columns"),
        "{refusal}"
    );
}

#[test]
fn a_step_that_fails_takes_the_steps_before_it_back_too() {
    let mut old = OldDatabase::new();
    let failing = MigrationStep {
        run: |_| Err(Error::new("no")),
        ..ADD_NICKNAME
    };
    assert_eq!(old.refusal(&[ADD_NICKNAME, MERGE_PLAYERS, failing]), "no");
    assert!(old.value::<bool>("PRAGMA foreign_keys"));
}

#[test]
fn an_upgrade_backs_up_first_and_clears_undo_and_redo() {
    let mut old = OldDatabase::new();
    let schema = old.schema();
    old.upgrade(&[ADD_NICKNAME, MERGE_PLAYERS]).unwrap();

    assert_eq!(header::format(&old.db).unwrap(), 3);
    assert_eq!(store::count_steps(&old.db, Direction::Undo).unwrap(), 0);
    assert_eq!(store::count_steps(&old.db, Direction::Redo).unwrap(), 0);

    let backups = store::files(&old.db, FileRole::Backup).unwrap();
    let (backup_path, _) = &backups[0];
    old.db = connect(backup_path).unwrap();
    assert_eq!(header::format(&old.db).unwrap(), 1);
    assert_eq!(old.schema(), schema);
    assert!(store::count_steps(&old.db, Direction::Undo).unwrap() > 0);
}

#[test]
fn a_later_upgrade_runs_only_the_steps_that_are_new() {
    let mut old = OldDatabase::new();
    old.upgrade(&[RENAME_PLAYER]).unwrap();
    // The rename would fail a second time.
    old.upgrade(&[RENAME_PLAYER, ADD_NICKNAME]).unwrap();
    assert_eq!(header::format(&old.db).unwrap(), 3);
}

#[test]
fn a_format_beyond_the_last_step_is_refused() {
    let old = OldDatabase::new();
    header::set_format(&old.db, super::CURRENT_FORMAT + 1).unwrap();
    let error = Store::open(&old.path).err().unwrap();
    assert!(error.cause().contains("a newer homeroom"));
}
