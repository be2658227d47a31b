//! Other programs' dictionaries: Anki's packages, StarDict, and those that are refused by name.

use std::io::{Cursor, Write};

use insta::assert_snapshot;
use serde_json::json;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::desk::Desk;

/// The bytes of a collection whose notes are all of one type. `|` stands between a note's fields.
fn anki_collection(desk: &Desk, notes: &[&str]) -> Vec<u8> {
    let path = desk.path("collection");
    let db = rusqlite::Connection::open(&path).unwrap();
    db.execute_batch(
        "PRAGMA journal_mode = WAL;
         CREATE TABLE notes (id INTEGER PRIMARY KEY, mid INTEGER, flds TEXT)",
    )
    .unwrap();
    for note in notes {
        let sql = "INSERT INTO notes (mid, flds) VALUES (1, ?)";
        db.execute(sql, [note.replace('|', "\u{1f}")]).unwrap();
    }
    db.close().unwrap();
    let bytes = std::fs::read(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    bytes
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_anki_package_is_read_from_its_newest_collection() {
    let desk = Desk::new();
    let stub = anki_collection(&desk, &["Please update|"]);
    let notes = [
        "1|<b>perro</b> [sound:a.mp3]|dog|Mi perro.",
        "2|gato|cat<br>tomcat|Tu gato.",
        "3|{{c1::el}} sol||",
    ];
    let collection = anki_collection(&desk, &notes);
    let packed = zstd::encode_all(&collection[..], 1).unwrap();
    desk.write("old.apkg", zipped(&[("collection.anki2", &collection)]));
    desk.write(
        "new.apkg",
        zipped(&[("collection.anki2", &stub), ("collection.anki21b", &packed)]),
    );
    desk.write("empty.apkg", zipped(&[("media", b"{}")]));
    desk.write(
        "damaged.apkg",
        zipped(&[("collection.anki2", &collection[..200])]),
    );
    assert_snapshot!(desk.transcript(&[
        "import new.apkg",
        "dict show new --format csv",
        "import dict old.apkg --sides 3,4",
        "dict show old --format csv",
        "import empty.apkg",
        "import damaged.apkg",
    ]));
}

#[test]
fn the_three_files_of_a_stardict_dictionary_are_one_import() {
    let desk = Desk::new();
    let settings = "StarDict's dict ifo file\nbookname=Mini\nsametypesequence=m\n";
    desk.write("books/mini.ifo", settings);
    desk.write(
        "books/mini.idx",
        b"casa\0\0\0\0\0\0\0\0\x05gato\0\0\0\0\x05\0\0\0\x03",
    );
    assert!(desk.refused("import books/mini.ifo").contains(".dict.dz"));
    desk.write("books/mini.dict", "housecat");
    assert_eq!(desk.column("import books", "name"), json!(["mini"]));
    for part in ["idx", "dict"] {
        let line = format!("import books/mini.{part}");
        assert_eq!(desk.column(&line, "unchanged"), json!([2]));
    }
    assert_eq!(desk.ok("translate gatos, casa"), "cat, house\n");
}

#[test]
fn other_formats_are_refused_by_name() {
    let desk = Desk::new();
    desk.write(
        "a.tei",
        "<?xml version=\"1.0\"?>\n<TEI>\n<entry><orth>fox</orth></entry>\n</TEI>",
    );
    desk.write(
        "b.dsl",
        "#NAME \"Mini\"\n#INDEX_LANGUAGE \"English\"\nfox\n\t[trn]zorro[/trn]\n",
    );
    desk.write("c.lsd", b"LingVo\0\0\x01\0\x15\0");
    assert_snapshot!(desk.transcript(&["import a.tei", "import dict b.dsl", "import c.lsd"]));
}

#[test]
fn a_dictd_body_is_read_in_the_encoding_that_is_named() {
    let desk = Desk::new();
    desk.write("en-ru.index", "house\tA\tK\n");
    // "дом" in KOI8-R.
    desk.write("en-ru.dict", b"house\n\xc4\xcf\xcd\n");
    desk.ok("import en-ru.index --encoding koi8-r");
    assert_eq!(desk.ok("translate house"), "дом\n");
    assert_eq!(desk.column("dict list", "to"), json!(["Russian"]));
}
