//! Lexicons and games with tiles other than the English ones.

use insta::assert_snapshot;
use serde_json::json;

use crate::desk::Desk;

const PALABRAS: &str = "año\nárbol\ncalle\nchurro\nchurros\nkiwi\nleña\npan\n";

fn spanish_desk() -> Desk {
    let desk = Desk::new();
    desk.write("es.txt", PALABRAS);
    desk.changes("import lexicon es.txt --tiles spanish");
    desk
}

#[test]
fn the_word_tools_take_their_tiles_from_the_lexicon() {
    assert_snapshot!(spanish_desk().transcript(&[
        "lexicon use es",
        "lexicon list",
        "word score churro año kiwi",
        "word score churro --tiles english",
        "word check año ano árbol",
        "word judge año ano",
        "word judge año leña",
        "word anagram o?urr",
        "word match ??ll?",
        "word hooks churro",
        "lexicon allow whisky",
        "export lexicon",
    ]));
}

#[test]
fn a_spanish_list_with_english_tiles_draws_a_warning_and_can_be_given_its_own() {
    let desk = Desk::new();
    desk.write("es.txt", PALABRAS);
    assert_snapshot!(desk.transcript(&[
        "import lexicon es.txt",
        "import lexicon es.txt --tiles spanish",
        "import lexicon es.txt --tiles spanish --replace",
        "import lexicon es.txt",
    ]));
}

#[test]
fn a_game_keeps_its_tiles_through_gcg_and_cgp() {
    let desk = spanish_desk();
    desk.script(
        "game new Ana Beto --score-keeper --lexicon es
         game play 8G churro
         game exchange [LL]ñ
         game play 8G CHURROs
         export game 1 -o partida.gcg",
    );
    let elsewhere = Desk::new();
    elsewhere.write("partida.gcg", desk.read("partida.gcg"));
    let mut transcript = desk.dialog_transcript("game show 1 --step --turn 2", &["q"]);
    transcript += &desk.transcript(&["export game 1", "game show 1 --cgp"]);
    transcript += &elsewhere.transcript(&["import partida.gcg", "game review --quick"]);
    assert_snapshot!(transcript);
    assert_eq!(
        elsewhere.column("game plays --word churros", "score"),
        json!([15])
    );
}

#[test]
fn the_word_game_scores_with_the_lexicons_tiles_and_gives_no_english_meanings() {
    let desk = spanish_desk();
    let answers = ["1", "Ana", "ano", "kiwi", "leña", "", "pan", "y"];
    assert_snapshot!(desk.dialog_transcript("scrabble --lexicon es", &answers));
    assert_eq!(
        desk.column("game plays --word *ñ*", "word"),
        json!(["LEÑA"])
    );
}

#[test]
fn a_secret_exchange_is_counted_in_tiles() {
    let desk = spanish_desk();
    desk.ok("game new Ana Beto --lexicon es --seed 1");
    desk.db()
        .execute("UPDATE game_seat SET rack = 'A[CH]Ñ' WHERE seat = 1", [])
        .unwrap();
    desk.ok("game exchange [CH]Ñ");
    assert_eq!(desk.column("game show", "move"), json!(["exchange 2"]));
    assert_eq!(
        desk.column("sql select tiles from game_turns", "tiles"),
        json!(["2"])
    );
}
