use serde_json::json;

use crate::desk::{Desk, NOW, assert_in_order};

const SPOT: &str = "See Spot.\r\nSee Spot code in Python.";

fn desk_with_spot() -> Desk {
    let desk = Desk::new();
    desk.write("spot.txt", SPOT);
    desk
}

/// The rows that are not zero, as `item count`.
fn counts(desk: &Desk, line: &str) -> String {
    let mut counts = Vec::new();
    for row in desk.rows(line) {
        let first_cell = row.as_object().unwrap().values().next().unwrap();
        let item = first_cell.as_str().unwrap();
        let frequency = &row["frequency"];
        if frequency != 0 {
            counts.push(format!("{item} {frequency}"));
        }
    }
    counts.join(", ")
}

#[test]
fn the_lines_and_then_a_to_z_go_to_the_screen_and_the_table_to_a_file() {
    let desk = desk_with_spot();
    let shown = desk.changes("freq count spot.txt -o out.txt").out;
    assert_in_order(
        &shown,
        &[
            "See Spot.\nSee Spot code in Python.\n",
            "Frequency",
            "│ A ",
            "│ Z ",
            "26 letters",
        ],
    );
    let saved = desk
        .read("out.txt")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert_in_order(&saved, &["Letter Frequency", "A 0", "E 5", "P 3", "Z 0"]);
    assert!(!desk.ok("freq count spot.txt --quiet").contains("Spot"));
}

#[test]
fn a_report_is_stored_with_its_source_size_and_date() {
    let desk = desk_with_spot();
    desk.ok("freq count spot.txt");
    let source = desk.path("spot.txt");
    let query =
        "sql \"select frequency, source, bytes, counted_at from frequencies where item = 'spot'\"";
    assert_eq!(
        desk.rows(query),
        [json!({"frequency": 2, "source": source, "bytes": SPOT.len(), "counted_at": NOW})]
    );
    std::fs::remove_file(source).unwrap();
    assert_eq!(
        counts(&desk, "freq show SPOT --by words --top 3"),
        "see 2, spot 2, code 1"
    );
    assert_eq!(
        counts(&desk, "freq show spot --by trigrams --sort -item --limit 1"),
        "YTH 1"
    );
    assert_eq!(
        counts(&desk, "freq show spot --sort count --limit 2"),
        "E 5, O 4"
    );
    assert_eq!(
        desk.column("freq list --since 2026-10-16", "name"),
        json!([])
    );
    let refusal = desk.refused("freq show spit");
    assert!(refusal.contains("did you mean \"spot\""), "{refusal}");
}

#[test]
fn counting_a_changed_file_keeps_the_earlier_report() {
    let desk = desk_with_spot();
    desk.ok("freq count spot.txt");
    let before = desk.data();
    desk.script("freq count spot.txt --by words\nimport spot.txt");
    assert_eq!(desk.data(), before);
    desk.write("spot.txt", "Zzz");
    assert!(desk.changes("freq count spot.txt").err.contains("spot@1"));
    assert_eq!(desk.column("freq list", "name"), json!(["spot@1", "spot"]));
    assert_eq!(counts(&desk, "freq show spot"), "Z 3");
    assert_eq!(counts(&desk, "freq show spot@1 --top 1"), "E 5");
    desk.changes("freq remove spot@2");
    assert_eq!(counts(&desk, "freq show spot --top 1"), "E 5");
    desk.changes("freq remove spot");
    assert_eq!(desk.data(), []);
}

#[test]
fn another_text_is_not_imported_under_a_name_that_is_taken() {
    let desk = desk_with_spot();
    desk.write("other/spot.txt", "A dog.");
    desk.changes("import spot.txt");
    let refusal = desk.refused("import text other/spot.txt");
    assert!(refusal.contains("--replace"), "{refusal}");
    desk.changes("import text other/spot.txt --replace");
    assert_eq!(desk.column("freq list", "letters"), json!([4]));
}

#[test]
fn files_folders_and_standard_input_are_counted_without_fusing_words() {
    let desk = Desk::new();
    desk.write("book/1.txt", "one two");
    desk.write("book/deep/2.txt", b"\xff\xfet\0w\0o\0");
    desk.write("book/cover.png", b"\x89PNG\r\n");
    assert_eq!(counts(&desk, "freq count book --by words"), "two 2, one 1");
    let run = desk.run("freq count book/1.txt book");
    assert!(run.err.contains("passed over cover.png"), "{run:?}");
    let run = desk.run_with("freq count - --by words --format csv", "Bär bär");
    assert!(run.out.contains("bär,2,100"), "{run:?}");
    assert_eq!(
        desk.column("freq list", "name"),
        json!(["book", "1 and book", "standard input"])
    );
    let refusal = desk.refused("freq count book/cover.png");
    assert!(refusal.contains("picture"), "{refusal}");
    let refusal = desk.refused("freq count book/1.txt gone.txt");
    assert!(refusal.contains("gone.txt"), "{refusal}");
}

#[test]
fn accented_letters_follow_z_unless_they_are_folded() {
    let desk = Desk::new();
    desk.write("french.txt", b"z\xe9\xc9e");
    assert_eq!(counts(&desk, "freq count french.txt"), "E 1, Z 1, É 2");
    assert_eq!(counts(&desk, "freq show french --fold"), "E 3, Z 1");
    assert_eq!(counts(&desk, "freq count french.txt --fold"), "E 3, Z 1");
}

#[test]
fn a_long_text_gains_other_units_when_it_is_counted_again() {
    let desk = Desk::new();
    desk.write("long.txt", "to be or not to be\n".repeat(60_000));
    desk.ok("freq count long.txt --quiet");
    let refusal = desk.refused("freq show long --by words");
    assert!(refusal.contains("--by words"), "{refusal}");
    desk.changes("freq count long.txt --quiet --by words");
    assert_eq!(
        counts(&desk, "freq show long --by words --top 1"),
        "be 120000"
    );
    assert_eq!(desk.rows("freq list").len(), 1);
}

const EVERY_COUNT: &str = "sql \"select * from frequencies order by version, unit, item\"";

fn desk_with_two_versions() -> Desk {
    let desk = desk_with_spot();
    desk.ok("freq count spot.txt");
    desk.write("spot.txt", "Émile's dog");
    desk.ok("freq count spot.txt --fold");
    desk
}

/// Imports the file into a new database, which must then have the counts of the desk's own.
#[track_caller]
fn assert_imports_as_the_same_counts(desk: &Desk, file: &str) {
    desk.ok(&format!("--db {file}.db import {file}"));
    let imported = desk.rows(&format!("--db {file}.db {EVERY_COUNT}"));
    assert_eq!(imported, desk.rows(EVERY_COUNT));
}

#[test]
fn an_export_imports_as_the_same_reports() {
    let desk = desk_with_two_versions();
    for file in ["all.csv", "all.xlsx"] {
        desk.ok(&format!("export freq -o {file}"));
        let unchanged = desk.column(&format!("import {file}"), "unchanged");
        assert_eq!(unchanged, json!([2]));
        assert_imports_as_the_same_counts(&desk, file);
    }
}

#[test]
fn an_export_may_gain_a_title_a_total_and_dates_written_another_way() {
    let desk = desk_with_two_versions();
    desk.ok("export freq -o all.csv");
    let table = desk.read("all.csv").replace("2026-10-15", "10/15/2026");
    desk.write("edited.csv", format!("My counts\n{table}Total,,,,,,,,99\n"));
    assert_imports_as_the_same_counts(&desk, "edited.csv");
}

#[test]
fn an_export_with_a_count_that_is_no_number_is_refused_at_its_line() {
    let desk = desk_with_two_versions();
    desk.ok("export freq -o all.csv");
    let table = desk.read("all.csv");
    desk.write(
        "bad.csv",
        table.replacen("letters,A,0", "letters,A,many", 1),
    );
    let refusal = desk.refused("import bad.csv");
    assert!(refusal.contains("bad.csv, line 2: \"many\""), "{refusal}");
}

#[test]
fn check_finds_counts_that_another_tool_has_changed() {
    let desk = desk_with_spot();
    desk.script("freq count spot.txt\ncheck");
    desk.db()
        .execute("UPDATE freq_count SET frequency = 9 WHERE item = 'E'", [])
        .unwrap();
    let run = desk.run("check");
    assert_eq!(run.status, Some(1));
    assert!((run.out + &run.err).contains("letters of the report spot"));
}

#[test]
fn compare_names_the_nearest_language_and_doubts_a_cipher() {
    let desk = Desk::new();
    let texts = [
        (
            "English",
            "We walked along the river until the rain drove us into a barn.",
        ),
        (
            "Spanish",
            "Caminamos junto al rio hasta que la lluvia nos obligo a entrar en un granero.",
        ),
        (
            "French",
            "Nous avons longé la rivière jusqu'à ce que la pluie nous pousse dans une grange.",
        ),
        (
            "German",
            "Wir gingen am Fluss entlang, bis uns der Regen in eine Scheune trieb.",
        ),
    ];
    for (language, text) in texts {
        desk.write("t.txt", text);
        let shown = desk.ok("freq compare t.txt");
        let verdict = format!("The nearest language to t is {language}.");
        assert!(shown.contains(&verdict), "{shown}");
    }
    desk.write(
        "t.txt",
        "Zh zdonhg dorqj wkh ulyhu xqwlo wkh udlq guryh xv lqwr d eduq. ".repeat(5),
    );
    let shown = desk.ok("freq compare t.txt french");
    assert!(shown.contains("but it is not near"), "{shown}");
    let refusal = desk.refused("freq compare t.txt french --by words");
    assert!(refusal.contains("no figures for French words"), "{refusal}");
}

#[test]
fn two_reports_stand_side_by_side() {
    let desk = Desk::new();
    desk.write("a.txt", "x x y z");
    desk.write("b.txt", "x w");
    desk.script("freq count a.txt\nfreq count b.txt");
    assert_eq!(
        desk.column("freq compare a b --by words", "word"),
        json!(["x", "y", "z", "w"])
    );
    assert_eq!(
        desk.column("freq compare a b --by words", "difference"),
        json!([0.0, 25.0, 25.0, -50.0])
    );
    let shown = desk.ok("freq compare a b --by words");
    assert!(shown.contains("50.0% of the words"), "{shown}");
}

#[test]
fn a_chart_saves_as_a_picture() {
    let desk = desk_with_spot();
    desk.script(
        "freq count spot.txt --name a<b -o letters.png\nfreq show a<b --by words -o words.svg",
    );
    let picture = std::fs::read(desk.path("letters.png")).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));
    assert_in_order(
        &desk.read("words.svg"),
        &["<svg", ">see<", ">spot<", "words in a&lt;b"],
    );
    desk.ok("freq compare a<b German -o both.svg");
    assert!(desk.read("both.svg").contains(">German<"));
    let refusal = desk.refused("freq count spot.txt -o chart.jpg");
    assert!(refusal.contains(".png or .svg"), "{refusal}");
}

#[test]
fn counting_and_the_stored_reports_read_like_this() {
    let desk = desk_with_spot();
    desk.write("book/1.txt", "to be or not to be");
    desk.write("book/2.txt", "Él está allí");
    desk.write("book/cover.png", b"\x89PNG\r\n");
    insta::assert_snapshot!(desk.transcript(&[
        "freq list",
        "freq count spot.txt",
        "freq count spot.txt --quiet --by bigrams --top 3",
        "freq count book --by words --name spot --fold",
        "freq list",
        "freq list *@* --format csv",
        "freq show spot@1 --by trigrams --top 2",
        "freq show spot --top 2",
        "export freq spot@1 --limit 2 --format json",
        "freq remove spot",
    ]));
}

#[test]
fn comparisons_read_like_this() {
    let desk = desk_with_spot();
    desk.write("a rather long name.txt", "See Jane run.");
    insta::assert_snapshot!(desk.transcript(&[
        "freq compare spot.txt --top 3",
        "freq compare spot.txt --with deutsch --by bigrams --top 2 --format csv",
        "freq compare \"a rather long name.txt\" spot.txt --by words",
    ]));
}

#[test]
fn charts_are_drawn_like_this() {
    let desk = desk_with_spot();
    let mut shown = desk.transcript(&[
        "freq count spot.txt --quiet --top 2 -o upright.svg",
        "freq compare spot English --by bigrams --top 2 -o level.svg",
    ]);
    shown += &desk.read("upright.svg");
    shown += &desk.read("level.svg");
    insta::assert_snapshot!(shown);
}

#[test]
fn refusals_read_like_this() {
    let desk = desk_with_spot();
    desk.write("pictures/cover.png", b"\x89PNG\r\n");
    desk.write("digits.txt", "123");
    desk.ok("freq count spot.txt");
    insta::assert_snapshot!(desk.transcript(&[
        "freq count spit.txt",
        "freq count pictures",
        "freq count spot.txt -o chart.gif",
        "freq count spot.txt --by lines",
        "freq show spot@2",
        "freq remove spit",
        "freq compare digits.txt",
        "freq compare spot French --by words",
    ]));
}

#[test]
fn a_folder_is_counted_without_its_other_formats_or_the_database() {
    let desk = desk_with_spot();
    desk.write("noise.bin", [1, 2, 3, 4]);
    desk.write("paper.pdf", "%PDF-1.7");
    desk.ok("freq count spot.txt -o table.xlsx");
    let run = desk.run("freq count . --sheet Missing --name all");
    assert_eq!(run.status, Some(0), "{run:?}");
    assert_in_order(
        &run.err,
        &["passed over desk.db", "noise.bin, paper.pdf and table.xlsx"],
    );
    assert_eq!(
        counts(&desk, "freq show all"),
        counts(&desk, "freq show spot")
    );
}

#[test]
fn counting_and_comparing_take_an_encoding_and_a_sheet() {
    let desk = Desk::new();
    desk.write("mac.txt", b"\x8e\x8e");
    for command in ["freq count", "freq compare"] {
        let line = format!("{command} mac.txt --encoding mac-roman");
        assert_eq!(counts(&desk, &line), "É 2");
    }
    desk.ok("freq list -o list.xlsx");
    for command in ["freq count", "freq compare"] {
        let refusal = desk.refused(&format!("{command} list.xlsx --sheet Poems"));
        assert!(refusal.contains("no sheet named \"Poems\""), "{refusal}");
    }
}

#[test]
fn reports_are_listed_by_name_and_by_day() {
    let desk = desk_with_spot();
    desk.script("freq count spot.txt\nfreq count spot.txt --name dog");
    assert_eq!(desk.column("freq list sp*", "name"), json!(["spot"]));
    assert_eq!(desk.rows("freq list --until today").len(), 2);
    assert_eq!(desk.rows("freq list --until yesterday").len(), 0);
}
