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
