use rusqlite::types::ValueRef;

use super::library::Library;
use crate::base::error::Result;
use crate::store::bulk::BulkInsert;
use crate::store::{Change, column};

const FIRST_SHELF: ValueRef<'_> = ValueRef::Integer(1);

/// The titles are so long that a thousand books take several chunks.
fn push_books(books: &mut BulkInsert<'_>, places: &[i64]) -> Result<()> {
    let title = "t".repeat(3000);
    for &place in places {
        books.push(&[FIRST_SHELF, ValueRef::Integer(place), title.as_str().into()])?;
    }
    Ok(())
}

fn insert_books(library: &mut Library, places: &[i64]) -> Result<()> {
    library.store.transact("fill", &Change::default(), |tx| {
        tx.bulk_insert("book", |books| push_books(books, places))
    })
}

/// Claims to bring so many books that the table's indexes are built afresh.
fn insert_unsorted_books(library: &mut Library, places: &[i64]) -> Result<()> {
    library.store.transact("fill", &Change::default(), |tx| {
        tx.bulk_insert_unsorted("book", 1_000_000, |books| push_books(books, places))
    })
}

fn books_in_index(library: &Library) -> i64 {
    let sql = "SELECT count(*) FROM book INDEXED BY by_title";
    column(library.db(), sql, []).unwrap()[0]
}

#[test]
fn a_bulk_insert_over_many_chunks_is_one_step_and_leaves_the_table_watched() {
    let mut library = Library::with_one_shelf();
    let places: Vec<i64> = (0..1000).collect();
    insert_books(&mut library, &places).unwrap();
    library.change("INSERT INTO book VALUES (1, -1, 'by hand')");
    let all_rows = library.rows();
    assert_eq!(all_rows.len(), 1002);
    assert_eq!(library.steps_to_undo(), 3);

    library.undo().unwrap();
    library.undo().unwrap();
    assert_eq!(library.rows().len(), 1);

    library.redo().unwrap();
    library.redo().unwrap();
    assert_eq!(library.rows(), all_rows);
}

#[test]
fn a_bulk_insert_that_fails_keeps_nothing_and_leaves_the_table_watched() {
    let mut library = Library::with_one_shelf();
    let each_place_twice: Vec<i64> = (0..1000).chain(0..1000).collect();
    assert!(insert_books(&mut library, &each_place_twice).is_err());
    assert_eq!(library.rows().len(), 1);

    library.change("INSERT INTO book VALUES (1, -1, 'by hand')");
    assert_eq!(library.steps_to_undo(), 2);
}

#[test]
fn a_bulk_insert_that_sets_indexes_aside_puts_them_back_even_if_it_fails() {
    let mut library = Library::with_one_shelf();
    let index = "CREATE INDEX by_title ON book (title)";
    library.db().execute_batch(index).unwrap();

    assert!(insert_unsorted_books(&mut library, &[0, 0]).is_err());
    assert_eq!(books_in_index(&library), 0);

    insert_unsorted_books(&mut library, &[0, 1]).unwrap();
    assert_eq!(books_in_index(&library), 2);
}

#[test]
fn references_are_checked_again_after_an_unchecked_insert_even_if_it_fails() {
    for places in [&[1, 2][..], &[1, 1]] {
        let mut library = Library::with_one_shelf();
        let inserted = library.store.transact("fill", &Change::default(), |tx| {
            tx.bulk_insert_unchecked("book", |books| push_books(books, places))
        });
        assert_eq!(inserted.is_ok(), places[1] == 2);
        let stray = "INSERT INTO book VALUES (9, 1, 'on no shelf')";
        assert!(library.try_change(stray, &Change::default()).is_err());
    }
}
