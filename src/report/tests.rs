use proptest::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::base::decimal::Decimal;
use crate::files::{Separator, Source};

fn written(report: &Report, format: Format, width: Option<usize>) -> String {
    let mut out = Vec::new();
    report
        .write(
            format,
            Look {
                width,
                colour: false,
            },
            &mut out,
        )
        .unwrap();
    String::from_utf8(out).unwrap()
}

fn marks() -> Report {
    let mut report = Report::new(["student", "final_score", "tags", "bar", "why"])
        .with("bar", Column::for_people)
        .with("why", Column::if_filled);
    report.push(row![
        "=Ann | A",
        Cell::Exact(Decimal::whole(-5), 2),
        vec!["a", "b"],
        bar(0.75, 2),
        Cell::Null
    ]);
    report.push(row![
        "李明\x1b",
        100,
        Vec::<String>::new(),
        bar(0.001, 2),
        Cell::Null
    ]);
    report.total(row!["Total", 95]);
    report
}

#[test]
fn a_table_aligns_numbers_and_wide_letters_and_sets_its_total_apart() {
    let wanted = "\
╭──────────┬─────────────┬──────┬─────╮
│ Student  │ Final score │ Tags │ Bar │
├──────────┼─────────────┼──────┼─────┤
│ =Ann | A │       -5.00 │ a, b │ █▌  │
│ 李明␛    │         100 │      │ ▏   │
├──────────┼─────────────┼──────┼─────┤
│ Total    │          95 │      │     │
╰──────────┴─────────────┴──────┴─────╯
";
    assert_eq!(written(&marks(), Format::Table, Some(80)), wanted);
}

#[test]
fn programs_get_keys_and_values_with_no_totals_or_bars() {
    assert_eq!(
        written(&marks(), Format::Csv, None),
        "student,final_score,tags,why\n'=Ann | A,-5.00,\"a, b\",\n李明\x1b,100,,\n"
    );
    let json = r#"[{"student":"=Ann | A","final_score":-5.00,"tags":["a","b"],"why":null},{"student":"李明\u001b","final_score":100,"tags":[],"why":null}]"#;
    assert_eq!(written(&marks(), Format::Json, None), format!("{json}\n"));
    assert_eq!(
        written(&Report::new(["a"]).when_empty("None."), Format::Json, None),
        "[]\n"
    );
}

#[test]
fn markdown_and_plain_columns_keep_text_as_text() {
    assert!(
        written(&marks(), Format::Markdown, None)
            .contains("| --------- | ----------: | ---- | --- |\n| =Ann \\| A |       -5.00 |")
    );
    assert!(
        written(&marks(), Format::Plain, None)
            .starts_with("Student   Final score  Tags  Bar\n=Ann | A        -5.00  a, b  █▌\n")
    );
}

#[test]
fn too_many_columns_for_the_window_become_a_block_a_row() {
    assert!(
        written(&marks(), Format::Table, Some(20))
            .starts_with("    Student  =Ann | A\nFinal score  -5.00\n")
    );
}

#[test]
fn sorting_is_natural_stable_and_leaves_empty_cells_last() {
    let mut report = Report::new(["title", "points"]);
    report.extend([
        row!["hw10", 5],
        row!["HW2", Cell::Null],
        row!["hw1", 20],
        row!["exam", 5],
    ]);
    let mut order = |by: &str| {
        report.sort(by).unwrap();
        report
            .rows
            .iter()
            .map(|row| row[0].for_people())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(order("-points"), "hw1 hw10 exam HW2");
    assert_eq!(order("Points,title"), "exam hw10 hw1 HW2");
    assert_eq!(order("name"), "exam hw1 HW2 hw10");
    assert!(report.sort("pts").unwrap_err().hints()[0].contains("title or points"));
}

#[test]
fn a_draft_changes_nothing_until_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    std::fs::write(&path, "old").unwrap();
    Draft::new(&path).unwrap().write_all(b"dropped").unwrap();
    assert_eq!(
        (
            std::fs::read_to_string(&path).unwrap().as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        ("old", 1)
    );
    let mut draft = Draft::new(&path).unwrap();
    draft.write_all(b"new").unwrap();
    draft.save().unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "new");
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(200))]

    #[test]
    fn our_own_import_reads_any_text_back_as_it_was(text in "[a'\"=+@,;é-]([a'\"=+@,;\t\n é-]{0,6}[a'\"=,é-])?") {
        let mut report = Report::new(["text", "number"]);
        report.push(row![&text, 1]);
        for (format, separator) in [(Format::Csv, Separator::COMMA), (Format::Tsv, Separator::TAB)] {
            let file = written(&report, format, None);
            let line = file.lines().nth(1).unwrap();
            prop_assert!(!line.strip_prefix('"').unwrap_or(line).starts_with(['=', '+', '-', '@']));
            let rows = Source::from_bytes("f", file).first_rows(separator, 2).unwrap();
            prop_assert_eq!(rows[1].get(0), &text);
        }
    }

    #[test]
    fn a_table_fits_its_width_and_holds_no_control_characters(cells in prop::collection::vec("[a-c 漢\x1b\t\u{9b}]{0,50}", 3), width in 50..90_usize) {
        let mut report = Report::new(["one", "two", "three"]);
        report.push(cells.into_iter().map(Cell::from).collect());
        for line in written(&report, Format::Table, Some(width)).lines() {
            prop_assert!(line.width() <= width && !line.contains(char::is_control), "{line}");
        }
    }
}
