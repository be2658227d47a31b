//! `dict vocab`, the handout and `dict quiz`.

use insta::assert_snapshot;
use serde_json::json;

use crate::desk::{Desk, assert_in_order};

const STORY: &str = "El perro de Rosa\n\nUna mañana, Rosa vino con sus perros. \
                     El perro negro comió el pan y\nRosa compró un zumbel. ¿Comerán los gatos?\n";

fn desk_with_story() -> Desk {
    let desk = Desk::new();
    desk.write("cuento.txt", STORY);
    desk
}

fn desk_with_list() -> Desk {
    let desk = Desk::new();
    desk.write(
        "unit1.txt",
        "dog = el perro\ntree = el árbol\nto eat = comer\n",
    );
    desk.ok("import unit1.txt");
    desk
}

#[test]
fn a_texts_words_are_listed_by_base_form_without_its_names() {
    assert_snapshot!(desk_with_story().transcript(&[
        "dict vocab cuento.txt --format csv",
        "dict vocab cuento.txt --no-grammar --limit 3",
        "dict vocab cuento.txt --known unit9",
    ]));
}

#[test]
fn known_words_are_left_out_whichever_way_round_their_list_is() {
    let desk = desk_with_list();
    desk.write("cuento.txt", STORY);
    desk.write(
        "unit2.txt",
        "negro, -a\tblack\nel pan\tbread\nvenir\tto come\n",
    );
    desk.ok("import unit2.txt");
    assert_eq!(
        desk.column(
            "dict vocab cuento.txt --no-grammar --known unit1 --known unit2",
            "word"
        ),
        json!(["mañana", "comprar", "zumbel", "gato"])
    );
}

#[test]
fn the_list_is_stored_and_goes_to_anki_and_is_not_put_in_use() {
    let desk = desk_with_story();
    let run = desk.changes("dict vocab cuento.txt --no-grammar --save unit3");
    assert_in_order(&run.err, &["Stored 8 words as unit3", "left out 1 word"]);
    let cards = desk.ok("export dict unit3 --for anki");
    assert!(
        cards.contains("gato\t<i>{m}</i> cat <small>(¿Comerán los gatos?)</small>"),
        "{cards}"
    );
    assert_eq!(desk.ok("translate house"), "casa\n");
    assert_eq!(desk.ok("translate --dict unit3 comimos"), "eat\n");
    assert!(
        desk.refused("dict vocab cuento.txt --save unit3")
            .contains("--replace")
    );
    desk.changes("dict vocab cuento.txt --save unit3 --replace --limit 2");
    assert_eq!(desk.column("dict show unit3", "word")[0], "el");
}

#[test]
fn a_german_list_gives_genders_and_base_forms() {
    let desk = Desk::new();
    desk.write(
        "lektion.txt",
        "das Buch, Bücher\tbook\nlesen\tto read\nHund {m}\tdog\n",
    );
    desk.write(
        "text.txt",
        "Anna las Bücher. Liest Anna mit dem Hunde die Zeitung?",
    );
    desk.ok("import lektion.txt");
    assert_snapshot!(desk.transcript(&["dict vocab text.txt --format csv"]));
}

#[test]
fn names_pass_through_when_asked() {
    let desk = desk_with_story();
    let line = "--reverse Mora vive con Zacarías. Vi a Mora y el xuxo.";
    assert_eq!(
        desk.ok(&format!("translate --keep-names {line}")),
        "Mora lives with Zacarías. Saw to Mora and the [unknown].\n"
    );
    assert!(!desk.ok(&format!("translate {line}")).contains("Zacarías"));
    assert_eq!(
        desk.column("dict missing cuento.txt --reverse --keep-names", "word"),
        json!(["zumbel"])
    );
}

#[test]
fn a_handout_sets_glosses_under_words_and_keeps_the_text_as_text() {
    let desk = Desk::new();
    desk.write("poema.txt", "<Vi> a Rosa,\nzumbel & sol.\n\nFin\n");
    desk.ok("translate --reverse --gloss --file poema.txt -o poema.html");
    let page = desk.read("poema.html");
    assert_snapshot!(page[page.find("<body>").unwrap()..]);

    let run = desk.run("translate --gloss --file poema.txt --title <b> -o other.html");
    assert!(run.err.contains("add --reverse"), "{}", run.err);
    assert!(desk.read("other.html").contains("<h1>&lt;b&gt;</h1>"));
}

#[test]
fn a_handout_that_would_be_mostly_blanks_draws_a_warning() {
    let desk = desk_with_list();
    let run = desk.run("translate --gloss -o page.html The dog ran home at once.");
    assert!(run.err.contains("--dict starter"), "{}", run.err);
}

#[test]
fn a_quiz_forgives_an_accent_and_repeats_what_was_missed() {
    let desk = desk_with_list();
    let answers = ["la perro", "arbol", "?", "perro", "Comer"];
    let shown = [
        desk.dialog_transcript("dict quiz --in-order", &answers),
        desk.dialog_transcript("dict quiz unit1 --reverse --in-order", &["the dog", ""]),
        desk.transcript(&["dict quiz starter"]),
    ];
    assert_snapshot!(shown.concat());
}

#[test]
fn a_printed_test_has_its_key_on_a_page_of_its_own() {
    let desk = desk_with_list();
    desk.script(
        "dict quiz --in-order --count 2 -o test.txt\ndict quiz --seed 7 -o one.html\n\
         dict quiz --seed 7 -o two.html\ndict quiz --in-order --count 1 -o test.csv",
    );
    assert_snapshot!(desk.read("test.txt").replace('\u{c}', "(new page)\n"));
    assert_eq!(
        desk.read("test.csv"),
        "number,question,answer\n1,dog,el perro\n"
    );

    let page = desk.read("one.html");
    assert_eq!(page, desk.read("two.html"));
    let (test, key) = page.split_once("<section class=\"key\">").unwrap();
    assert!(test.contains("tree") && !test.contains("árbol") && key.contains("el árbol"));
}
