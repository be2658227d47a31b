//! What every importer understands, as `docs/files.md` promises it.

use std::io::Write;

use encoding_rs::{Encoding, MACINTOSH, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use flate2::Compression;
use flate2::write::GzEncoder;
use insta::assert_snapshot;
use rust_xlsxwriter::Workbook;

use crate::desk::Desk;

const ROSTER: &str = "Name,Quiz\nZoë Müller,12.5\nJosé Núñez,9\n";
const LIST_SCORES: &str = "export grades --format csv";

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let (bytes, ..) = encoding.encode(text);
    bytes.into_owned()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

/// A workbook with a blank sheet, a hidden one, and one for each term.
fn terms_workbook() -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Blank").unwrap();
    for (name, student) in [("Old", "Shemp"), ("Autumn", "Moe"), ("Spring", "Larry")] {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        sheet.set_hidden(name == "Old");
        sheet.write_row(0, 0, ["Name", "Quiz (10)"]).unwrap();
        sheet.write(1, 0, student).unwrap();
        sheet.write(1, 1, 7.5).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

/// The scores that a gradebook holds, once it has been imported on a desk of its own.
fn scores_of(bytes: impl AsRef<[u8]>) -> String {
    let desk = Desk::new();
    desk.write("marks.csv", bytes);
    desk.ok("import marks.csv");
    desk.ok(LIST_SCORES)
}

/// What importing a gradebook says, and then the scores that it holds.
fn import_transcript(bytes: impl AsRef<[u8]>, flags: &str) -> String {
    let desk = Desk::new();
    desk.write("marks.csv", bytes);
    desk.transcript(&[&format!("import marks.csv {flags}"), LIST_SCORES])
}

#[test]
fn a_gradebook_holds_the_same_scores_however_it_was_saved() {
    let forms: [(&str, Vec<u8>); 14] = [
        ("marked UTF-8", format!("\u{feff}{ROSTER}").into()),
        ("marked UTF-16", utf16(&format!("\u{feff}{ROSTER}"))),
        ("UTF-16", utf16(ROSTER)),
        ("Windows-1252", encoded(ROSTER, WINDOWS_1252)),
        ("decomposed", ROSTER.replace('ë', "e\u{308}").into()),
        ("CR", ROSTER.replace('\n', "\r").into()),
        ("CR CR LF", ROSTER.replace('\n', "\r\r\n").into()),
        ("gzip", gzipped(ROSTER)),
        ("tabs", ROSTER.replace(',', "\t").into()),
        ("padded pipes", ROSTER.replace(',', " | ").into()),
        ("German", ROSTER.replace(',', ";").replace('.', ",").into()),
        ("sep line", format!("sep=,\n{ROSTER}").into()),
        ("title line", format!("Autumn marks\n\n{ROSTER}").into()),
        ("empty rows", ROSTER.replace('\n', "\n,\n\n").into()),
    ];
    let expected = scores_of(ROSTER);
    assert!(expected.contains("Zoë Müller"), "{expected}");
    for (form, bytes) in forms {
        assert_eq!(scores_of(bytes), expected, "{form}");
    }
}

#[test]
fn a_guessed_encoding_draws_one_warning() {
    assert_snapshot!(import_transcript(
        encoded(ROSTER, WINDOWS_1252),
        "--points 20"
    ));
}

#[test]
fn an_encoding_that_is_not_western_is_guessed_too() {
    let desk = Desk::new();
    let roster = "Name,Quiz\nИван Петров,5\nМария Смирнова,4\n";
    desk.write("marks.csv", encoded(roster, WINDOWS_1251));

    let warnings = desk.run("import marks.csv").err;
    assert!(warnings.contains("read as Windows-1251"), "{warnings}");
    assert_eq!(desk.ok(LIST_SCORES), scores_of(roster));
}

#[test]
fn a_named_encoding_is_read_with_no_warning() {
    let western = encoded(ROSTER, MACINTOSH);
    let japanese = encoded("Name,Quiz\n山田太郎,8\n", SHIFT_JIS);
    let transcripts = [
        import_transcript(western, "--points 20 --encoding mac-roman"),
        import_transcript(japanese, "--points 20 --encoding shift_jis"),
    ];
    assert_snapshot!(transcripts.concat());
}

#[test]
fn a_byte_order_mark_outranks_a_named_encoding() {
    let desk = Desk::new();
    desk.write("marks.csv", utf16(&format!("\u{feff}{ROSTER}")));
    desk.ok("import marks.csv --encoding latin-1");
    assert_eq!(desk.ok(LIST_SCORES), scores_of(ROSTER));
}

#[test]
fn a_text_that_is_streamed_takes_an_encoding_and_a_sheet_too() {
    let desk = Desk::new();
    desk.write("prose.txt", encoded("été à Noël", MACINTOSH));
    desk.write("terms.xlsx", terms_workbook());
    assert_snapshot!(desk.transcript(&[
        "freq count prose.txt --encoding macroman --by words --quiet --format csv",
        "freq count terms.xlsx --sheet Spring --by words --quiet --format csv",
    ]));
}

#[test]
fn what_cannot_be_decoded_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.write("mixed.csv", b"Name,Quiz\nZo\xc3\xab,5\nJos\xe9,9\n");
    desk.write("latin.csv", b"Name,Quiz\nJos\xe9,9\n");
    desk.write("wide.csv", b"\xff\xfe\0\0N\0\0\0");
    desk.write("zero.csv", "Name,Quiz\nMoe,\x005\n");
    desk.write("report.csv", "%PDF-1.7\n");
    desk.write("broken.xlsx", &terms_workbook()[..200]);
    assert_snapshot!(desk.transcript(&[
        "import mixed.csv",
        "import latin.csv --encoding utf-8",
        "import latin.csv --encoding shift_jis",
        "import latin.csv --encoding klingon",
        "import wide.csv",
        "import zero.csv",
        "import report.csv",
        "import broken.xlsx",
        "import mixd.csv",
    ]));
    assert!(desk.data().is_empty());
}

#[test]
fn the_first_visible_sheet_that_holds_anything_is_read_unless_another_is_named() {
    let transcripts = [
        import_transcript(terms_workbook(), ""),
        import_transcript(terms_workbook(), "--sheet spring"),
        import_transcript(terms_workbook(), "--sheet Old"),
    ];
    assert_snapshot!(transcripts.concat());
}

#[test]
fn a_sheet_that_is_not_there_is_refused_with_those_that_are() {
    let desk = Desk::new();
    desk.write("terms.xlsx", terms_workbook());
    assert_snapshot!(desk.refused("import terms.xlsx --sheet Summer"));
}

#[test]
fn a_column_of_fractions_in_xls_draws_a_warning() {
    let workbook = include_bytes!("../data/files/percents.xls");
    assert_snapshot!(import_transcript(workbook, "--points 1"));
}

#[test]
fn an_unclosed_quote_refuses_every_file_of_the_import() {
    let desk = Desk::new();
    desk.write("good.csv", ROSTER);
    desk.write("bad.csv", "Name,Quiz\nMoe,5\n\"Larry,6\nCurly,7\n");
    assert_snapshot!(desk.refused("import grades good.csv bad.csv --points 20"));
}

#[test]
fn a_number_of_two_readings_follows_the_others_or_is_refused() {
    let desk = Desk::new();
    desk.write("unsettled.csv", "Name;Quiz\nMoe;1,234\nLarry;5\n");
    let transcripts = [
        import_transcript("Name;Quiz\nMoe;1,234\nLarry;5,5\n", "--points 2000"),
        import_transcript("Name;Quiz\nMoe;1,234\nLarry;5.5\n", "--points 2000"),
        desk.transcript(&["import unsettled.csv"]),
    ];
    assert_snapshot!(transcripts.concat());
}

#[test]
fn a_date_of_two_readings_follows_its_column_or_is_refused() {
    let desk = Desk::new();
    let unsettled = "Date,Player 1,Score 1,Player 2,Score 2\n01/02/2026,Ann,350,Bo,300\n";
    desk.write("unsettled.csv", unsettled);
    desk.write(
        "club.csv",
        format!("{unsettled}13/02/2026,Bo,410,Ann,290\n"),
    );
    assert_snapshot!(desk.transcript(&[
        "import unsettled.csv",
        "import club.csv",
        "game list --format csv",
    ]));
}

#[test]
fn a_folders_other_files_are_listed_and_its_hidden_ones_ignored() {
    let desk = Desk::new();
    desk.write("term/marks.csv.gz", gzipped(ROSTER));
    desk.write("term/.hidden.csv", ROSTER);
    desk.write("term/README.md", "These are the marks.\n");
    desk.write("term/photo.png", b"\x89PNG\r\n");
    desk.write("term/week 1/empty.txt", "");
    desk.write("term/week 1/report.pdf", "%PDF-1.7\n");
    assert_snapshot!(desk.transcript(&["import term --points 20"]));
}

#[test]
fn a_name_that_is_taken_is_refused_to_a_different_file() {
    let desk = Desk::new();
    desk.write("a/pets.txt", "cat = gato\ndog = perro\n");
    desk.write("b/pets.txt", "cat = chat\ndog = chien\n");
    assert_snapshot!(desk.transcript(&[
        "import a/pets.txt",
        "import a/pets.txt",
        "import b/pets.txt",
        "import b/pets.txt --name french",
        "import b/pets.txt --replace",
    ]));
}

#[test]
fn a_dash_reads_standard_input() {
    let desk = Desk::new();
    let lines: Vec<&str> = ROSTER.lines().collect();
    desk.dialog("import - --name marks", &lines);
    assert_eq!(desk.ok(LIST_SCORES), scores_of(ROSTER));
}
