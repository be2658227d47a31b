//! Looking words up, changing entries, and choosing dictionaries.

use insta::assert_snapshot;
use serde_json::json;

use super::desk_with_sample;
use crate::desk::Desk;

#[test]
fn entries_are_added_changed_and_removed() {
    let desk = desk_with_sample();
    assert!(
        desk.changes("dict entry add fox \"raposa {f}\"")
            .err
            .contains("engSpan")
    );
    assert_eq!(
        desk.column("dict lookup FOX", "translation"),
        json!(["zorro", "raposa"])
    );
    desk.changes("dict entry set fox raposa");
    assert_eq!(
        desk.column("dict lookup fox", "translation_note"),
        json!(["{f}"])
    );
    desk.changes("dict entry remove Crazy");
    assert_eq!(desk.ok("translate crazy fox"), "[unknown] raposa\n");
    assert!(
        desk.refused("dict entry remove fox zorro")
            .contains("not a translation")
    );
    assert!(
        desk.refused("dict lookup mooon")
            .contains("did you mean \"moon\"")
    );
    assert!(desk.refused("dict lookup luna").contains("--reverse"));
}

#[test]
fn only_use_changes_the_dictionaries_in_use() {
    let desk = desk_with_sample();
    desk.write("class.txt", "raposa = fox\n");
    desk.ok("import dict class.txt --reverse");
    assert_eq!(desk.ok("translate the fox"), "el zorro\n");
    desk.changes("dict use class engSpan");
    assert_eq!(
        desk.script("translate the fox\ntranslate --dict class the fox"),
        "el raposa\n[unknown] raposa\n"
    );
    assert_eq!(desk.column("dict list", "precedence"), json!([2, 1]));
    desk.changes("dict remove class");
    desk.changes("dict rename engSpan spanish");
    let rows = desk
        .rows("sql \"SELECT dictionary, translation FROM dictionary_pairs WHERE word = 'fox'\"");
    assert_eq!(
        rows,
        [json!({"dictionary": "spanish", "translation": "zorro"})]
    );
}

#[test]
fn check_finds_a_pair_that_another_tool_has_hidden() {
    let desk = desk_with_sample();
    desk.ok("check");
    desk.db()
        .execute(
            "UPDATE dictionary_pair SET word = 'wolf' WHERE word = 'fox'",
            [],
        )
        .unwrap();
    let run = desk.run("check");
    assert!(run.status == Some(1) && (run.out + &run.err).contains("wolf"));
}

#[test]
fn the_starter_serves_until_there_is_another_and_is_copied_to_be_changed() {
    let desk = Desk::new();
    assert_eq!(
        desk.ok("translate Good morning, children!"),
        "Buenos días, niños!\n"
    );
    assert!(
        desk.rows("dict list").is_empty()
            && desk.ok("dict list --builtin").contains("language model")
    );
    assert!(desk.refused("dict remove starter").contains("built in"));
    desk.write("class.txt", "car = carro\n");
    desk.ok("import class.txt");
    assert_eq!(
        desk.script("translate red car\ndict use class starter\ntranslate red car"),
        "[unknown] carro\nrojo carro\n"
    );
    assert!(
        desk.changes("dict prefer red roja")
            .err
            .contains("your own copy")
    );
    assert_eq!(
        desk.script("translate red car\ndict remove starter\ntranslate --dict starter red"),
        "roja carro\nrojo\n"
    );
}

#[test]
fn a_pin_outranks_the_weights_and_outlasts_a_replacement_and_an_export() {
    let desk = Desk::new();
    let ding = "Bock {m} [techn.] :: dog\n\
                Hund {m} | Hunde {pl} :: dog | dogs\n\
                verfolgen {vt} :: to dog sb.\n";
    desk.write("de-en", ding);
    assert_eq!(
        desk.script("import de-en -o log.txt\ntranslate -r dog"),
        "Hund\n"
    );
    desk.changes("dict prefer dog verfolgen --reverse");
    assert!(
        desk.refused("dict prefer dog Katze --reverse")
            .contains("not a translation")
    );
    desk.write("de-en", format!("{ding}Katze {{f}} :: cat\n"));
    desk.script("import de-en --replace\nexport dict -o copy.csv\nimport copy.csv");
    assert_eq!(
        desk.column("dict lookup dog -r --dict copy", "translation"),
        json!(["verfolgen", "Hund", "Bock"])
    );
    assert_eq!(
        desk.script("dict prefer dog --clear -r\ntranslate -r dog"),
        "Hund\n"
    );
}

#[test]
fn a_lookup_shows_translations_or_says_what_to_try() {
    let desk = desk_with_sample();
    desk.script("dict entry add \"fox (n)\" \"raposa {f}\"\ndict prefer fox raposa");
    assert_snapshot!(desk.transcript(&[
        "dict lookup foxes",
        "dict lookup moon --dict engSpan --dict starter",
        "dict lookup luna",
        "dict lookup moon --reverse",
        "dict lookup mon",
        "dict lookup elephant",
    ]));
}

#[test]
fn dictionaries_are_listed_shown_and_managed() {
    let desk = desk_with_sample();
    assert_snapshot!(desk.transcript(&[
        "dict add unit3",
        "dict add UNIT3",
        "dict use unit3 engSpan",
        "dict list",
        "dict list eng*",
        "dict list --builtin",
        "dict show",
        "dict show engSpan m*",
        "dict show starter sunf*",
        "dict rename unit3 engSpan",
        "dict rename starter mine",
        "dict rename unit3 unit4",
        "dict use unit4",
        "dict remove unit4",
        "translate fox",
    ]));
}

#[test]
fn the_list_keeps_to_a_period() {
    let desk = desk_with_sample();
    for (period, names) in [
        ("--since 2026-10-15", json!(["engSpan"])),
        ("--since 2026-10-16", json!([])),
        ("--until 2026-10-15", json!(["engSpan"])),
        ("--until 2026-10-14", json!([])),
    ] {
        let listed = desk.column(&format!("dict list {period}"), "name");
        assert_eq!(listed, names, "{period}");
    }
}

#[test]
fn each_change_to_an_entry_is_confirmed_or_refused() {
    assert_snapshot!(desk_with_sample().transcript(&[
        "dict entry add fox raposa",
        "dict entry add fox raposa",
        "dict entry add sol sun --reverse",
        "dict entry set luna Moon --reverse --dict engSpan",
        "dict entry add fox \" \"",
        "dict prefer fox raposa --dict engSpan",
        "dict prefer fox raposo",
        "dict prefer fox --clear",
        "dict entry remove loco --reverse --dict engSpan",
        "dict entry remove fox zorro",
        "dict entry remove wolf",
        "dict entry add wolf lobo --dict starter",
        "dict show engSpan",
    ]));
}
