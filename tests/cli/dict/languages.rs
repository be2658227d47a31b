//! A dictionary's languages, and what follows from them: directions, base forms and articles.

use insta::assert_snapshot;
use serde_json::json;

use crate::desk::Desk;

fn desk_with(name: &str, list: &str) -> Desk {
    let desk = Desk::new();
    desk.write(name, list);
    desk.ok(&format!("import dict {name}"));
    desk
}

#[test]
fn stacked_dictionaries_all_go_the_way_of_the_first() {
    let desk = desk_with("unidad.txt", "el carro = the car\nla red = the web\n");
    desk.write("lektion.txt", "der Hund = dog\n");
    desk.ok("import lektion.txt");
    assert_snapshot!(desk.transcript(&[
        "dict use unidad starter",
        "translate mi red, un pie, dos carros",
        "translate --reverse my car, red pie",
        "dict prefer pie paw",
        "dict use starter lektion",
        "dict list",
        "dict languages lektion Latin en",
        "dict languages lektion Elvish en",
        "dict languages starter fr en",
    ]));
}

#[test]
fn an_imported_dictionary_finds_its_words_by_their_forms() {
    for (list, text, expected) in [
        (
            "el perro\tdog\nbonito, -a\tpretty\ntener\tto have\nlevantarse\tto get up\nel\tthe\n",
            "Las perras bonitas tuvieron, levantándose, gato",
            "The dog pretty have, get up, [unknown]",
        ),
        (
            "le cheval\thorse\nl'eau\twater\nboire\tto drink\nheureux/euse\thappy\nle\tthe\n",
            "Les chevaux heureuses buvaient l'eau, eaux",
            "The horse happy drink water, water",
        ),
        (
            "das Haus, ¨-er\thouse\ndie Liebe\tlove\nlieben\tto adore\naufmachen\tto open\n",
            "Häusern, liebe, Liebe, aufgemacht",
            "House, adore, love, open",
        ),
    ] {
        let desk = desk_with("list.txt", list);
        assert_eq!(desk.ok(&format!("translate {text}")).trim_end(), expected);
    }
}

#[test]
fn a_translations_article_is_dropped_after_a_determiner() {
    let desk = desk_with("list.txt", "dog = el perro\nmy = mi\n");
    assert_eq!(desk.ok("translate dog, my dog"), "el perro, mi perro\n");
}

#[test]
fn languages_are_taken_from_a_header_or_told_by_the_user() {
    let desk = desk_with("list.csv", "French,English\nchanter,sing\n");
    assert_eq!(desk.column("dict list", "from"), json!(["French"]));
    assert_eq!(desk.ok("translate chantions"), "sing\n");
    desk.changes("dict languages list Latin English");
    assert_eq!(desk.ok("translate chantions"), "[unknown]\n");
}

#[test]
fn a_dictionary_that_is_typed_in_shows_its_languages_by_its_words() {
    let desk = Desk::new();
    desk.script("dict add mine\ndict entry add comer eat\ndict entry add ojo eye");
    assert_eq!(desk.ok("translate comimos ojos"), "eat eye\n");
}

#[test]
fn changes_to_the_built_in_dictionary_are_laid_over_it() {
    let desk = Desk::new();
    desk.changes("dict prefer truck camión");
    desk.changes("dict entry set wolf loba");
    desk.changes("dict entry remove crazy");
    desk.changes("dict entry add zorblat zorblato");
    assert_eq!(
        desk.script("translate wolves, crazy, zorblats, explained\ntranslate -r zorblato"),
        "lobas, [unknown], zorblato, explicó\nzorblat\n"
    );
    assert_eq!(
        desk.column("dict lookup wolf", "translation"),
        json!(["loba"])
    );
    assert_eq!(desk.rows("sql \"SELECT * FROM dictionary_pairs\"").len(), 3);
    desk.changes("dict remove starter");
    assert_eq!(desk.ok("translate crazy wolf"), "loco lobo\n");
}
