use super::library::Library;
use crate::store::Change;

#[test]
fn a_change_of_nothing_leaves_no_trace() {
    let mut library = Library::with_one_shelf();
    library.change("UPDATE shelf SET name = 'first'");

    assert_eq!(library.steps_to_undo(), 1);
    assert_eq!(library.log().len(), 1);
}

#[test]
fn a_dry_run_leaves_no_trace() {
    let mut library = Library::with_one_shelf();
    let dry_run = Change {
        dry_run: true,
        ..Change::default()
    };
    library.try_change("DELETE FROM shelf", &dry_run).unwrap();

    assert_eq!(library.rows().len(), 1);
    assert_eq!(library.steps_to_undo(), 1);
    assert_eq!(library.log().len(), 1);
}

#[test]
fn a_final_change_clears_undo_and_keeps_its_command_out_of_the_log() {
    let mut library = Library::with_one_shelf();
    let change = Change {
        command: "erase first".into(),
        ..Change::default()
    };
    let erased = library.store.transact("erase a shelf", &change, |tx| {
        tx.make_final()?;
        Ok(tx.execute("DELETE FROM shelf", [])?)
    });

    assert_eq!(erased.unwrap(), 1);
    assert_eq!(library.steps_to_undo(), 0);
    assert_eq!(library.log()[0].command, "");
}
