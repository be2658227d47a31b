//! `import dict` and `export dict`.

use insta::assert_snapshot;
use serde_json::json;

use super::desk_with_sample;
use crate::desk::{Desk, assert_in_order};

#[test]
fn the_same_file_changes_nothing_and_another_must_say_what_it_wants() {
    let desk = desk_with_sample();
    desk.ok("dict entry add over sobre");
    let before = desk.data();
    assert_eq!(desk.column("import engSpan.txt", "unchanged"), json!([9]));
    assert_eq!(desk.data(), before);
    desk.write("engSpan.txt", "fox = zorro\nsun = sol\n");
    assert_in_order(
        &desk.refused("import engSpan.txt"),
        &["--replace", "--into"],
    );
    desk.changes("import engSpan.txt --into engspan");
    assert_eq!(desk.ok("translate sun over"), "sol sobre\n");
    assert!(
        desk.changes("import engSpan.txt --replace")
            .err
            .contains("lost 9 pairs")
    );
    assert_eq!(desk.column("dict show", "word"), json!(["fox", "sun"]));
}

#[test]
fn every_export_reads_back_the_same() {
    let desk = desk_with_sample();
    desk.script(
        "dict entry add \"yes (formal)\" \"sí, señor; claro [mil.]\"\ndict entry add #1 =A1\n\
         dict entry add fox \"a <b & \"\"c\"\"\"\ndict entry add -- -ing 'tis",
    );
    let wanted = desk.rows("dict show engSpan");
    for (file, flags) in [
        ("a.tsv", ""),
        ("b.csv", ""),
        ("c.txt", "--for anki"),
        ("d.xlsx", ""),
        ("e.json", ""),
        ("f.txt", ""),
    ] {
        desk.script(&format!(
            "export dict engSpan {flags} -o {file}\nimport {file}"
        ));
        assert_eq!(
            desk.rows(&format!("dict show {}", &file[..1])),
            wanted,
            "{file}"
        );
    }
}

#[test]
fn the_two_files_of_a_dictd_dictionary_are_one_import() {
    let desk = Desk::new();
    desk.write("books/eng-spa.index", "fox\tA\tQ\n");
    assert!(desk.refused("import books").contains(".dict.dz"));
    desk.write("books/eng-spa.dict", "fox /foks/\nzorro\n");
    assert_eq!(desk.column("import books", "name"), json!(["eng-spa"]));
    assert_eq!(
        desk.column("import books/eng-spa.dict", "unchanged"),
        json!([1])
    );
}

#[test]
fn flags_say_how_a_file_is_laid_out() {
    let desk = Desk::new();
    desk.write("spanish.txt", "zorro\nsol\n");
    let cases = [
        ("--layout alternating", "fox\nzorro\nsun\nsol\n"),
        ("--layout list", "#deck:Nature\nfox=zorro\nsun=sol\n"),
        ("--layout anki", "<b>fox</b>\tzorro\tsly\nsun\tsol\thot\n"),
        ("--layout ding", "fox | sun :: zorro | sol\n"),
        ("--between ~", "fox~zorro\nsun~sol\n"),
        ("--between \\t --between-cards @", "fox\tzorro@sun\tsol"),
        ("--sides 3,1", "zorro,renard,fox\nsol,soleil,sun\n"),
        ("--with spanish.txt", "fox\nsun\n"),
    ];
    for (flags, text) in cases {
        desk.write("words.txt", text);
        let shown = desk.script(&format!(
            "import dict words.txt {flags} -o log.txt\ntranslate fox sun\ndict remove words"
        ));
        assert_eq!(shown, "zorro sol\n", "{flags}");
    }
}

#[test]
fn an_import_says_what_it_assumed_or_why_it_stopped() {
    let desk = Desk::new();
    desk.write("wide.txt", "Animals\nfox;zorro;renard\nthe;;le\nan;;un\n");
    desk.write("uneven.txt", "the = el\nfox zorro\nsun = sol\n");
    desk.write("single.txt", "fox\nzorro\nsun\n");
    desk.write("across.txt", "the,el,fox,zorro,sun,sol\n");
    desk.write("other.txt", "sun = sol\n");
    assert_snapshot!(desk.transcript(&[
        "import dict wide.txt",
        "import dict uneven.txt",
        "import dict single.txt",
        "import dict single.txt --layout alternating",
        "import dict single.txt --with other.txt",
        "import dict across.txt",
        "import dict other.txt --name wide",
        "import dict other.txt --name wide --replace",
    ]));
}

#[test]
fn a_divider_or_columns_that_make_no_sense_are_usage_errors() {
    let desk = desk_with_sample();
    for (flags, cause) in [
        ("--sides 1,1", "two different column numbers"),
        ("--sides 0,2", "two different column numbers"),
        ("--between=", "it is empty"),
    ] {
        let run = desk.run(&format!("import dict engSpan.txt {flags}"));
        assert_eq!(run.status, Some(2), "{flags}");
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn an_export_is_written_for_the_program_that_is_named() {
    let desk = Desk::new();
    desk.write(
        "class.txt",
        "fox (n) = zorro {m}\nsun = sol\nfox = raposa\n",
    );
    desk.ok("import class.txt");
    assert_snapshot!(desk.transcript(&[
        "export dict",
        "dict prefer fox raposa",
        "export dict --for csv",
        "export dict --for tsv --format json",
        "export dict --for anki",
    ]));
}

#[test]
fn nothing_spoils_a_list_in_silence() {
    let desk = Desk::new();
    desk.write("quotes.txt", "sun\tsol\nmark\t\"\ncat\tgato\nditto\t\"\n");
    desk.write("hash.txt", "# My words\n#1 = número uno\nsun = sol\n");
    desk.write("numbers.csv", "1,fox\n2,sun\n");
    desk.write("senses.txt", "porta = 1. Tor\nporta = 2. Tür\n");
    desk.write(
        "empty.csv",
        "English,Spanish,French\nfox,,renard\nsun,,soleil\n",
    );
    desk.write("unfilled.csv", "English,Spanish\nfox,\nsun,\n");
    desk.write("uneven.txt", "the = el\nfox zorro\n= luna\nsun = sol\n");
    assert_snapshot!(desk.transcript(&[
        "import dict quotes.txt --format csv",
        "import dict hash.txt --format csv",
        "import dict numbers.csv --format csv",
        "import dict senses.txt --format csv",
        "import dict empty.csv",
        "import dict unfilled.csv",
        "import dict uneven.txt --skip-bad --format csv",
    ]));
}

#[test]
fn a_list_is_recognised_by_its_two_languages_whatever_stands_beside_them() {
    let desk = Desk::new();
    desk.write(
        "a.csv",
        "el gato,die Katze,1\nel perro,der Hund,1\nla casa,das Haus,2\n",
    );
    desk.write(
        "c.csv",
        "el pan,das Brot,Kapitel 1\nel sol,die Sonne,Kapitel 1\nla luz,das Licht,Kapitel 2\n",
    );
    desk.write("b.csv", "Dog,Perro\nCat,Gato\nHouse,Casa\n");
    assert_eq!(
        desk.column("import a.csv b.csv c.csv", "kind"),
        json!(["dict", "dict", "dict"])
    );
}
