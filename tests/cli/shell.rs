//! What every command shares: scripts, exit statuses, `-o` and importing.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::desk::{Desk, assert_in_order};

#[test]
fn help_lists_every_command_under_its_subject() {
    insta::assert_snapshot!(Desk::new().transcript(&["help", "help texts", "check"]));
}

#[test]
fn a_script_stops_at_its_first_error_and_earlier_lines_stand() {
    for bad in ["grade add Moe lots", "grde list"] {
        let desk = Desk::new();
        let run = desk.run_with(
            "",
            &format!("\u{feff}# marks\r\ngrade add O'Brien 70\r\n\r\n{bad}\r\ngrade add Moe 1\r\n"),
        );
        assert_eq!(run.status, Some(1));
        assert!(run.err.contains("error: line 4: "), "{}", run.err);
        assert_eq!(desk.column("grade list", "student"), json!(["O'Brien"]));
    }
}

#[test]
fn a_format_given_at_the_start_holds_unless_a_line_has_its_own() {
    let out = Desk::new().dialog(
        "--db :memory: --format csv",
        &[
            "sql select 1 a",
            "sql select 2 b --format json",
            "exit",
            "nonsense",
        ],
    );
    assert_eq!(out, "a\n1\n[{\"b\":2}]\n");
}

#[test]
fn wrong_usage_exits_2_with_a_way_forward() {
    let desk = Desk::new();
    let cases = [
        ("grde list", "did you mean \"grade\"?"),
        ("log --snce today", "did you mean --since?"),
        ("backup", "help backup"),
        ("grade", "needs one of"),
    ];
    for (line, hint) in cases {
        let run = desk.run(line);
        assert_eq!(run.status, Some(2), "{line}");
        assert!(run.err.contains(hint), "{}", run.err);
    }
}

#[test]
fn the_extension_chooses_the_format_of_a_file() {
    let desk = Desk::new();
    for (name, start) in [
        ("a.csv", "word,points"),
        ("a.TSV", "word\tpoints"),
        ("a.json", "[{\"word\""),
        ("a.md", "| Word"),
        ("a.txt", "Word "),
    ] {
        assert_eq!(desk.ok(&format!("-o {name} word score cat")), "");
        assert!(desk.read(name).starts_with(start), "{name}");
    }
}

#[test]
fn formula_like_text_comes_back_from_every_export_as_it_was() {
    let desk = Desk::new();
    desk.script("grade add =1+1 -5\ngrade add @home 7");
    for name in ["out.csv", "out.tsv", "out.xlsx"] {
        desk.ok(&format!(
            "sql select student, assignment, score from grade_sheet -o {name}"
        ));
        desk.ok(&format!("--db {name}.db import grades {name}"));
        assert_eq!(
            desk.column(&format!("--db {name}.db grade list"), "student"),
            json!(["=1+1", "@home"])
        );
    }
}

#[test]
fn an_output_never_replaces_the_database_its_own_input_or_an_imported_file_unasked() {
    let desk = Desk::new();
    desk.write("text.txt", "See Spot.\n");
    let refusal = desk.refused("freq count text.txt -o ./text.txt --force");
    assert!(refusal.contains("replace this input"));
    desk.ok("freq count text.txt");
    let refusal = desk.refused("word score cat -o text.txt");
    assert!(refusal.contains("--force"));
    let refusal = desk.refused("word score cat -o desk.db --force");
    assert!(refusal.contains("the database"));
    assert!(desk.refused("import text desk.db").contains("the database"));
    let refusal = desk.refused("grade add Moe 5 -o nowhere/out.csv");
    assert!(refusal.contains("nowhere"));
    assert_eq!(desk.read("text.txt"), "See Spot.\n");
    desk.ok("word score cat -o text.txt --force");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    for format in ["csv", "json", "table"] {
        let query = "with recursive n(i) as (select 1 union all select i + 1 from n limit 30000)
                     select i from n";
        let mut child = desk
            .command(&format!("--format {format} sql {query}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipe = child.stdout.take().unwrap();
        pipe.read_exact(&mut [0; 10]).unwrap();
        drop(pipe);

        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(0), "{format}");
        assert!(ended.stderr.is_empty(), "{format}");
    }
}

#[test]
fn a_folder_of_every_kind_imports_in_one_step_and_again_changes_nothing() {
    let desk = Desk::new();
    desk.copy_in("data/samples", "samples");
    desk.write("samples/README.txt", "Read me first.\n");
    desk.write("samples/photo.png", b"\x89PNG\r\n");
    desk.ok("import samples --dry-run");
    assert_eq!(desk.data(), []);
    assert_in_order(
        &desk.changes("import samples").err,
        &["passed over", "photo.png", "README.txt"],
    );
    let before = desk.data();
    let again = desk.rows("import samples");
    assert_eq!(desk.data(), before);
    for kind in ["grades", "dict", "shapes", "words", "text", "manifest"] {
        assert!(
            again
                .iter()
                .any(|row| row["kind"] == kind && row["added"] == 0),
            "{kind} in {again:?}"
        );
    }
}

#[test]
fn one_bad_file_keeps_a_whole_import_out() {
    let desk = Desk::new();
    desk.write("a.txt", "Moe,50,90\n");
    desk.write("b.txt", "Larry,80\nCurly,8o\n");
    let refusal = desk.refused("import grades a.txt b.txt");
    assert!(refusal.contains("b.txt, line 2"));
    let refusal = desk.refused("import grade a.tx");
    assert!(refusal.contains("did you mean \"a.txt\""));
}

#[test]
fn a_file_of_doubtful_kind_gets_the_command_for_each() {
    let desk = Desk::new();
    desk.write("term 1.txt", "50\n90\n");
    assert_in_order(
        &desk.refused("import \"term 1.txt\""),
        &[
            "say which",
            "`import grades \"term 1.txt\"`",
            "`import text",
        ],
    );
}

#[test]
fn the_demo_keeps_nothing() {
    let desk = Desk::new();
    let lines = [
        "grade add Shemp 1 --course csci150",
        "translate the fox jumps up",
    ];
    let shown = desk.dialog("demo", &lines);
    assert!(shown.contains("el zorro salta arriba"));
    assert!(!desk.path("desk.db").exists());
    assert_eq!(desk.path(".home").read_dir().unwrap().count(), 0);
}

#[test]
fn completions_cover_nested_commands() {
    assert!(Desk::new().ok("completions bash").contains("--any-length"));
}

#[test]
fn help_explains_a_group_of_commands_and_one_command() {
    let lines = [
        "help scale",
        "help import",
        "backup --help",
        "help grades set",
        "help grde",
    ];
    insta::assert_snapshot!(Desk::new().transcript(&lines));
}

#[test]
fn each_kind_of_wrong_usage_is_put_in_our_own_words() {
    insta::assert_snapshot!(Desk::new().transcript(&[
        "scale",
        "scale shw",
        "log --snce today",
        "status now",
        "backup",
        "status --format xml",
        "status --format",
        "status --limit many",
        "log --since someday",
        "game simulate --games many",
        "import a --into b --replace",
        "import grades",
        "--limit 3",
    ]));
}

#[test]
fn an_import_says_what_each_file_did() {
    let desk = Desk::new();
    desk.copy_in("data/samples", "samples");
    desk.write("samples/notes.bin", [0, 1, 2, 3, 0, 1, 1, 1]);
    insta::assert_snapshot!(desk.transcript(&[
        "import samples --dry-run",
        "import samples/engSpan.txt",
        "import samples/engSpan.txt"
    ]));
}

/// The warnings about ignored flags that an import with these arguments gives.
fn ignored_flags(desk: &Desk, arguments: &str) -> String {
    let run = desk.run(&format!("import --dry-run {arguments}"));
    assert_eq!(run.status, Some(0), "{}", run.err);
    let warnings = run.err.lines().filter(|line| line.contains("was ignored"));
    warnings.collect::<Vec<_>>().join("\n")
}

#[test]
fn an_import_flag_that_suits_none_of_the_files_draws_a_warning() {
    let desk = Desk::new();
    desk.write("b.csv", "Name,Quiz\nMoe,5\n");
    desk.copy_in("data/samples", "");
    desk.ok("word score cat -o list.xlsx");
    insta::assert_snapshot!(ignored_flags(&desk, "b.csv --event Spring --reverse --sheet One --points 10"), @r"
    warning: --reverse was ignored: it is for `import dict`, and b.csv was read as grades
    warning: --event was ignored: it is for `import game`, and b.csv was read as grades
    warning: --sheet was ignored: only a workbook has sheets
    ");
    insta::assert_snapshot!(
        ignored_flags(&desk, "shapes.txt engSpan.txt --again --reverse"),
        @"warning: --again was ignored: it is for `import grades`, and the files were read as dict and shapes"
    );
    insta::assert_snapshot!(
        ignored_flags(&desk, "words list.xlsx --encoding latin-1"),
        @"warning: --encoding was ignored: a workbook names its own encoding"
    );
    assert_eq!(
        ignored_flags(&desk, "b.csv engSpan.txt --points 10 --reverse"),
        ""
    );
}
