//! Reports in each format, sorting them, and drafts.

use std::fs;
use std::io::Write;

use proptest::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::base::decimal::Decimal;
use crate::base::formula;

fn written(report: &Report, format: Format, width: Option<usize>) -> String {
    let look = Look {
        width,
        colour: false,
    };
    let mut out = Vec::new();
    report.write(format, look, &mut out).unwrap();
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
    let json = concat!(
        r#"[{"student":"=Ann | A","final_score":-5.00,"tags":["a","b"],"why":null},"#,
        r#"{"student":"李明\u001b","final_score":100,"tags":[],"why":null}]"#,
        "\n"
    );
    assert_eq!(written(&marks(), Format::Json, None), json);
    let empty = Report::new(["a"]).when_empty("None.");
    assert_eq!(written(&empty, Format::Json, None), "[]\n");
}

#[test]
fn markdown_and_plain_columns_keep_text_as_text() {
    let markdown = written(&marks(), Format::Markdown, None);
    let rule_and_row = "| --------- | ----------: | ---- | --- |\n| =Ann \\| A |       -5.00 |";
    assert!(markdown.contains(rule_and_row));

    let plain = written(&marks(), Format::Plain, None);
    let heading_and_row = "Student   Final score  Tags  Bar\n=Ann | A        -5.00  a, b  █▌\n";
    assert!(plain.starts_with(heading_and_row));
}

#[test]
fn too_many_columns_for_the_window_become_a_block_a_row() {
    let blocks = written(&marks(), Format::Table, Some(20));
    assert!(blocks.starts_with("    Student  =Ann | A\nFinal score  -5.00\n"));
}

/// Sorts the report, and gives its first column.
fn sorted(report: &mut Report, by: &str) -> String {
    report.sort(by).unwrap();
    let titles: Vec<_> = report.rows.iter().map(|row| row[0].for_people()).collect();
    titles.join(" ")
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
    assert_eq!(sorted(&mut report, "-points"), "hw1 hw10 exam HW2");
    assert_eq!(sorted(&mut report, "Points,title"), "exam hw10 hw1 HW2");
    assert_eq!(sorted(&mut report, "name"), "exam hw1 HW2 hw10");
    assert!(report.sort("pts").unwrap_err().hints()[0].contains("title or points"));
}

#[test]
fn a_draft_changes_nothing_until_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    fs::write(&path, "old").unwrap();

    Draft::new(&path).unwrap().write_all(b"dropped").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);

    let mut draft = Draft::new(&path).unwrap();
    draft.write_all(b"new").unwrap();
    draft.save().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}

#[test]
fn excels_mark_goes_once_on_text_that_has_accents() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    for (text, saved) in [
        ("a,é", "\u{feff}a,é"),
        ("\u{feff}é", "\u{feff}é"),
        ("a", "a"),
    ] {
        let mut draft = Draft::new(&path).unwrap();
        draft.write_all(text.as_bytes()).unwrap();
        draft.marked_for_excel().unwrap().save().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), saved);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_long_report_is_written_as_a_held_one_would_be() {
    for format in [Format::Csv, Format::Tsv, Format::Json, Format::Markdown] {
        for row_count in [0, 1, 1024, 2500] {
            let mut held = Report::new(["number", "text"]);
            let mut long = LongReport::new(held.clone(), format);
            for number in 0..row_count {
                held.push(row![number, "=a,\"é\""]);
                long.push(row![number, "=a,\"é\""]).unwrap();
            }
            let mut streamed = Vec::new();
            long.write(&mut streamed).unwrap();
            assert_eq!(streamed, written(&held, format, None).into_bytes());
        }
    }
}

fn first_cell_below_the_header(file: &str, separator: u8) -> String {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .from_reader(file.as_bytes());
    let row = reader.records().next().unwrap().unwrap();
    row[0].to_owned()
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(200))]

    #[test]
    fn any_text_is_guarded_from_a_spreadsheet_and_can_be_read_back(
        text in "[a'\"=+@,;é-]([a'\"=+@,;\t\n é-]{0,6}[a'\"=,é-])?",
    ) {
        let mut report = Report::new(["text", "number"]);
        report.push(row![&text, 1]);
        for (format, separator) in [(Format::Csv, b','), (Format::Tsv, b'\t')] {
            let cell = first_cell_below_the_header(&written(&report, format, None), separator);
            prop_assert!(!cell.starts_with(['=', '+', '-', '@']));
            prop_assert_eq!(formula::unguard(&cell), &text);
        }
    }

    #[test]
    fn a_table_fits_its_width_and_holds_no_control_characters(
        cells in prop::collection::vec("[a-c 漢\x1b\t\u{9b}]{0,50}", 3),
        width in 50..90_usize,
    ) {
        let mut report = Report::new(["one", "two", "three"]);
        report.push(cells.into_iter().map(Cell::from).collect());
        for line in written(&report, Format::Table, Some(width)).lines() {
            prop_assert!(line.width() <= width, "{line}");
            prop_assert!(!line.contains(char::is_control), "{line}");
        }
    }
}
