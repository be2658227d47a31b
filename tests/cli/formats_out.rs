//! The forms that any command's result can take: a table, CSV, TSV, JSON and Markdown.

use serde_json::json;

use crate::desk::Desk;

#[test]
fn one_result_is_written_in_each_form() {
    let score = "word score cat =a|b insulation --lexicon enable";
    insta::assert_snapshot!(Desk::new().transcript(&[
        score,
        &format!("{score} --format csv"),
        &format!("{score} --format tsv"),
        &format!("{score} --format json"),
        &format!("{score} --format markdown"),
        &format!("{score} --sort valid:desc,-word --limit 2"),
        &format!("{score} --sort pts"),
    ]));
}

#[test]
fn json_escapes_whatever_could_upset_a_terminal_or_split_a_line() {
    let text = "char(8,9,10,12,13,27,34,47,92,127,155,233,8232,8238)";
    let json = Desk::new().ok(&format!("sql \"SELECT {text} AS text\" --format json"));
    assert_eq!(
        json.trim_end(),
        r#"[{"text":"\u0008\t\n\u000c\u000d\u001b\"/\\\u007f\u009bé\u2028\u202e"}]"#
    );
}

/// Short texts made of the characters that matter to CSV or to a spreadsheet. None begins or ends
/// with white space, which an import trims.
fn awkward_texts() -> Vec<String> {
    let mut texts = Vec::new();
    for first in "a'\"=+@,;é-".chars() {
        texts.push(first.to_string());
        for last in "a'\"=,é-".chars() {
            texts.push(format!("{first}{last}"));
            for middle in "a'\"=+@,;\t é-".chars() {
                texts.push(format!("{first}{middle}{last}"));
            }
        }
    }
    texts
}

#[test]
fn our_own_import_reads_any_text_back_as_it_was() {
    let desk = Desk::new();
    let texts = awkward_texts();
    desk.write("texts.txt", texts.join("\n"));
    for file in ["out.csv", "out.tsv"] {
        desk.ok(&format!("word score --file texts.txt -o {file}"));
        let read_back = desk.column(&format!("word score --file {file}"), "word");
        assert_eq!(read_back, json!(texts), "{file}");
    }
}

#[test]
fn any_table_can_be_a_page_in_which_text_stays_text() {
    let desk = Desk::new();
    desk.ok("word score cat <b>&é -o words.html");
    insta::assert_snapshot!(desk.read("words.html"));
}

#[test]
fn text_is_never_written_under_the_name_of_another_kind_of_file() {
    let desk = Desk::new();
    desk.write("kept.png", "a picture");
    insta::assert_snapshot!(desk.transcript(&[
        "grade add Moe 50 -o out.PDF",
        "word score cat -o out.xls",
        "word score cat -o kept.png",
        "credits -o out.xlsx",
        "course list",
    ]));
    assert_eq!(desk.read("kept.png"), "a picture");
    assert!(!desk.path("out.xlsx").exists());
}

#[cfg(unix)]
#[test]
fn dev_stdout_is_written_to_and_never_replaced() {
    let desk = Desk::new();
    let script = "{ echo before; \"$0\" sql select 1 a -o /dev/stdout; echo after; } > log.txt";
    let mut shell = desk.command_for("sh");
    shell.args(["-c", script, &crate::desk::program()]);
    assert!(shell.status().unwrap().success());
    assert_eq!(desk.read("log.txt"), "before\nA\n1\nafter\n");
}

#[test]
fn only_on_windows_does_a_csv_file_with_accents_get_excels_mark() {
    let desk = Desk::new();
    desk.ok("word score café -o accents.csv");
    desk.ok("word score cat -o plain.csv");
    let is_marked = desk.read("accents.csv").starts_with('\u{feff}');
    assert_eq!(is_marked, cfg!(windows));
    assert!(desk.read("plain.csv").starts_with("word"));
}

#[cfg(windows)]
#[test]
fn a_file_that_excel_holds_is_said_to_be_open() {
    use std::os::windows::fs::OpenOptionsExt;

    const OTHERS_MAY_READ: u32 = 1;

    let desk = Desk::new();
    let path = desk.write("open.csv", "old");
    let mut excel = std::fs::File::options();
    let _held = excel
        .write(true)
        .share_mode(OTHERS_MAY_READ)
        .open(path)
        .unwrap();
    let refusal = desk.refused("word score cat -o open.csv");
    assert!(refusal.contains("close it"), "{refusal}");
}

#[test]
fn a_long_answer_is_whole_and_can_still_be_sorted_and_cut() {
    let desk = Desk::new();
    let query =
        "sql \"with recursive t(n) as (select 1 union all select n + 1 from t where n < 3000)
                 select n from t\"";
    let numbers: Vec<u32> = (1..=3000).collect();
    assert_eq!(desk.column(query, "n"), json!(numbers));
    assert_eq!(
        desk.column(&format!("{query} --sort -n --limit 1"), "n"),
        json!([3000])
    );
}
