use proptest::collection::vec;
use proptest::prelude::*;
use rusqlite::types::ValueRef;

use super::library::Library;
use crate::base::seeded;
use crate::store::edits::{self, EditRecorder, EditVerb};
use crate::store::undo::KEPT_BYTES;
use crate::store::{Change, column};

/// The numbers are few, so that statements often meet the same rows, and some of them fail.
fn any_statement() -> impl Strategy<Value = String> {
    (1..4, 1..4_usize).prop_flat_map(|(id, n)| {
        let extra = ["-7", "1.5", "x'00ff'"][n - 1];
        prop_oneof![
            2 => Just(format!("INSERT INTO shelf VALUES ({id}, 'n{n}', {extra})")),
            1 => Just(format!("REPLACE INTO shelf VALUES ({id}, 'n{n}', 'é')")),
            2 => Just(format!("REPLACE INTO book SELECT id, {n}, 't{id}' FROM shelf")),
            1 => Just(format!("DELETE FROM shelf WHERE id = {id}")),
            1 => Just(format!("UPDATE shelf SET id = {n} WHERE id = {id}")),
            1 => Just(format!(
                "UPDATE book SET place = place + 10, title = NULL WHERE shelf_id = {id}"
            )),
            1 => Just("DELETE FROM book".to_owned()),
        ]
    })
}

fn any_change() -> impl Strategy<Value = String> {
    vec(any_statement(), 1..4).prop_map(|statements| statements.join(";"))
}

proptest! {
    #![proptest_config(seeded::cases(40))]

    #[test]
    fn new_tables_get_exact_undo_and_redo(changes in vec(any_change(), 1..14)) {
        let mut library = Library::new();
        let mut states = vec![library.rows()];
        for sql in changes {
            let steps_before = library.steps_to_undo();
            let outcome = library.try_change(&sql, &Change::default());
            if library.steps_to_undo() > steps_before {
                prop_assert!(outcome.is_ok());
                states.push(library.rows());
            } else {
                prop_assert_eq!(&library.rows(), states.last().unwrap());
            }
        }

        for state in states.iter().rev().skip(1) {
            library.undo().unwrap();
            prop_assert_eq!(&library.rows(), state);
        }
        for state in &states[1..] {
            library.redo().unwrap();
            prop_assert_eq!(&library.rows(), state);
        }
    }

    #[test]
    fn a_damaged_undo_record_never_panics(bytes in vec(0..6u8, 0..40)) {
        if let Ok(edits) = edits::decode(&bytes) {
            prop_assert!(edits.len() <= bytes.len());
        }
    }
}

#[test]
fn an_edit_is_recorded_in_the_bytes_of_format_1() {
    let values = [
        ValueRef::Null,
        ValueRef::Integer(300),
        ValueRef::Real(0.0),
        ValueRef::Text(b"a"),
        ValueRef::Blob(&[9]),
    ];
    let mut recorder = EditRecorder::default();
    recorder
        .record("t", EditVerb::Delete, values.into_iter())
        .unwrap();
    let bytes = edits::decompress(&recorder.finish().unwrap()[0]).unwrap();

    let expected: [&[u8]; 7] = [
        &[0, 1, b't'],
        &[2, 5],
        &[0],
        &[1, 0xac, 0x02],
        &[2, 0],
        &[3, 1, b'a'],
        &[4, 1, 9],
    ];
    assert_eq!(bytes, expected.concat());
    assert_eq!(edits::decode(&bytes).unwrap()[0].values, values);
}

#[test]
fn a_series_is_one_step_until_something_comes_between() {
    let mut library = Library::new();
    let turn = Change {
        series: Some("game".into()),
        ..Change::default()
    };
    library.add_shelf("a", &turn);
    library.add_shelf("b", &turn);
    library.add_shelf("c", &Change::default());
    library.add_shelf("d", &turn);
    assert_eq!(library.steps_to_undo(), 3);

    for _ in 0..3 {
        library.undo().unwrap();
    }
    assert!(library.rows().is_empty());
}

#[test]
fn a_new_change_ends_redo_and_the_log_keeps_everything() {
    let mut library = Library::with_one_shelf();
    library.undo().unwrap();
    library.add_shelf("second", &Change::default());
    assert!(library.redo().is_err());

    let log = library.log();
    let actions: Vec<&str> = log.iter().map(|entry| entry.action.as_str()).collect();
    assert_eq!(actions, ["do", "undo", "do"]);
}

#[test]
fn undo_refuses_to_overwrite_or_orphan_another_programs_edit() {
    for their_edit in [
        "UPDATE shelf SET name = 'theirs'",
        "INSERT INTO book VALUES (1, 1, 'theirs')",
        "DELETE FROM shelf",
    ] {
        let mut library = Library::with_one_shelf();
        library.db().execute_batch(their_edit).unwrap();
        let before = library.rows();

        let error = library.undo().unwrap_err();
        assert!(error.cause().contains("another program"), "{their_edit}");
        assert_eq!(library.rows(), before);
    }
}

#[test]
fn old_steps_are_pruned_by_size_but_never_the_newest() {
    let mut library = Library::with_one_shelf();
    library.add_shelf("huge", &Change::default());
    let inflate = "UPDATE undo_step SET bytes_so_far = bytes_so_far + ? WHERE id = 2";
    library.db().execute(inflate, [KEPT_BYTES]).unwrap();
    library.add_shelf("new", &Change::default());

    assert_eq!(library.steps_to_undo(), 2);
    assert_eq!(library.log().len(), 3);
    let sql = "SELECT step_id FROM undo_chunk";
    assert_eq!(column::<i64>(library.db(), sql, []).unwrap(), [2, 3]);
}
