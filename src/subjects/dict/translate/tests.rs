use std::cell::RefCell;
use std::path::Path;

use proptest::prelude::*;
use rusqlite::Connection;

use super::{Gloss, Piece, Translator};
use crate::base::error::{Notices, Result};
use crate::base::seeded;
use crate::files::Source;
use crate::store::{Change, IN_MEMORY, Store, Tx};
use crate::subjects::dict::formats::{self, ReadOptions};
use crate::subjects::dict::import::{self, IfNameTaken};
use crate::subjects::dict::library;
use crate::subjects::dict::lookup::DictionarySearch;
use crate::subjects::dict::model::Direction;

/// A database whose dictionaries are all in use.
struct Dictionaries(Store);

impl Dictionaries {
    /// Takes the text of each one's file, in order of precedence.
    fn of(files: &[&str]) -> Self {
        let mut store = Store::open(Path::new(IN_MEMORY)).unwrap();
        store
            .transact("", &Change::default(), |tx| import_all(tx, files))
            .unwrap();
        Self(store)
    }

    fn walk(&mut self, direction: Direction, blocks: &[&str], each: impl FnMut(Piece<'_>)) {
        self.0.read(|db| walk(db, direction, blocks, each)).unwrap();
    }

    fn translated(&mut self, direction: Direction, blocks: &[&str]) -> String {
        let mut out = String::new();
        self.walk(direction, blocks, |piece| piece.write_to(&mut out));
        out
    }

    /// Takes texts, each with the translation that it should have.
    #[track_caller]
    fn assert_translations(&mut self, cases: &[(&str, &str)]) {
        for (text, expected) in cases {
            assert_eq!(self.translated(Direction::Forward, &[text]), *expected);
        }
    }

    fn reversed(&mut self, text: &str) -> String {
        self.translated(Direction::Reverse, &[text])
    }
}

fn import_all(tx: &Tx<'_>, files: &[&str]) -> Result<()> {
    for (number, file) in files.iter().enumerate() {
        let source = Source::from_bytes("list.txt", file);
        let pairs = formats::read(&source, &ReadOptions::default(), &mut Notices::default())?;
        import::store(tx, &number.to_string(), &pairs, IfNameTaken::Keep)?;
    }
    library::use_only(tx, &library::stored(tx)?)
}

fn walk(
    db: &Connection,
    direction: Direction,
    blocks: &[&str],
    mut each: impl FnMut(Piece<'_>),
) -> Result<()> {
    let search = DictionarySearch::new(db, &library::in_use(db)?, direction)?;
    let mut translator = Translator::new(search);
    for block in blocks {
        translator.feed(db, block, &mut each)?;
    }
    translator.finish(db, &mut each)
}

#[test]
fn case_punctuation_numbers_and_line_breaks_survive() {
    Dictionaries::of(&["the=el\nfox=zorro\na=un\ntree=árbol"]).assert_translations(&[
        (
            "The fox, THE FOX!\n\n  “Tree”\t(a dog)…\n",
            "El zorro, EL ZORRO!\n\n  “Árbol”\t(un [unknown])…\n",
        ),
        ("3.5 42 3rd MP3 'fox' 🦊", "3.5 42 3rd MP3 'zorro' 🦊"),
        ("A FOX. A fox.", "UN ZORRO. Un zorro."),
    ]);
}

#[test]
fn a_capital_that_belongs_to_a_language_stays_in_it() {
    let mut dictionaries =
        Dictionaries::of(&["I=yo\nMonday=lunes\non=en\ndog=Hund\nCat=Gato\nSUN=SOL"]);
    dictionaries.assert_translations(&[
        ("I, on Monday. Monday I", "Yo, en lunes. Lunes yo"),
        ("dog cat sun Sun", "Hund gato sol Sol"),
    ]);
    assert_eq!(dictionaries.reversed("Hund en Hund yo"), "Dog on dog I");
}

#[test]
fn the_longest_phrase_wins_but_not_across_punctuation_or_lines() {
    Dictionaries::of(&["ice=hielo\ncream=nata\nice cream=helado\n\
         ice cream van man=heladero\nvan=furgón\nyes, sir=sí, señor"])
    .assert_translations(&[
        ("Ice cream, ice  cream, ice-cream", "Helado, helado, helado"),
        (
            "ice cream van, ice cream van man",
            "helado furgón, heladero",
        ),
        (
            "ice, cream ice - cream ice\ncream",
            "hielo, nata hielo - nata hielo\nnata",
        ),
        ("yes, sir; ice-van", "sí, señor; hielo-furgón"),
    ]);
}

#[test]
fn an_entry_with_punctuation_does_not_double_the_texts() {
    Dictionaries::of(&["How are you? = ¿Cómo estás?\nMr. = Sr."])
        .assert_translations(&[("How are you, Mr.?", "Cómo estás, Sr.?")]);
}

#[test]
fn the_exact_form_comes_first_then_case_then_inflection_then_accents() {
    let mut dictionaries =
        Dictionaries::of(&["polish=pulir\nPolish=polaco\nsaw=sierra\nsee=ver\n\
         rose=rosa\nrosés=rosados\ncafé=bar\nhi=hola"]);
    dictionaries.assert_translations(&[
        ("polish Polish POLISH", "pulir polaco PULIR"),
        ("saw seen roses cafe his", "sierra ver rosa bar [unknown]"),
    ]);
}

#[test]
fn verbs_are_found_with_or_without_their_to_and_inflected_within_phrases() {
    Dictionaries::of(&["to book=reservar\nbook=libro\nto look up=buscar\n\
         ice cream=helado\nto the left=a la izquierda\ndoe=cierva\ndo=hacer"])
    .assert_translations(&[
        (
            "to book, book, books, booked",
            "reservar, libro, libro, reservar",
        ),
        ("looked up ice creams, does", "buscar helado, hacer"),
        (
            "to the left, the left",
            "a la izquierda, [unknown] [unknown]",
        ),
    ]);
}

#[test]
fn both_apostrophes_are_one_and_contractions_divide_when_their_parts_are_known() {
    Dictionaries::of(&[
        "o’clock=en punto\ncan't=no puedo\ndo=hago\nnot=no\ndog=perro\nl'=the\neau=water",
    ])
    .assert_translations(&[(
        "o'clock can’t Don't isn't dog’s l'eau",
        "en punto no puedo Hago no [unknown] perro the water",
    )]);
}

#[test]
fn scripts_without_spaces_are_divided_by_the_dictionary() {
    let mut dictionaries = Dictionaries::of(&["我=I\n爱=love\n中=middle\n中国=China\n\
         แมว=cat\nกิน=eats\nか=mosquito\nकिताब=book\nΟδός=street"]);
    dictionaries.assert_translations(&[
        ("我爱中国。我喜欢中", "I love China。I [unknown] middle"),
        ("แมวกิน が किताब ΟΔΟΣ", "cat eats [unknown] book STREET"),
    ]);
    assert_eq!(dictionaries.reversed("love China"), "爱 中国");
}

#[test]
fn an_earlier_dictionary_overrides_a_later_one() {
    Dictionaries::of(&[
        "car=carro\nice=hielo\nsi=if",
        "Car=coche\ndog=perro\nice cream=helado\nsí=yes",
    ])
    .assert_translations(&[("Car dog ice cream sí", "Carro perro helado yes")]);
}

#[test]
fn a_dictionary_answers_the_same_once_it_is_loaded() {
    let filler: String = "1 ".repeat(30_000);
    let text = "looked up ice cream, Cafe";
    let out = Dictionaries::of(&["look up=buscar\nice cream=helado\ncafé=bar"]).translated(
        Direction::Forward,
        &[text, "\n", &filler, "LOOKED UP ICE CREAM, cafe"],
    );
    assert_eq!(
        out,
        format!("buscar helado, Bar\n{filler}BUSCAR HELADO, bar")
    );
}

#[test]
fn a_phrase_is_found_where_a_long_line_was_cut() {
    let half = format!("{}ice ", "é, ".repeat(600));
    let out = Dictionaries::of(&["ice cream=helado\né=e"])
        .translated(Direction::Forward, &[&half, "cream é"]);
    assert_eq!(out, format!("{}helado e", "e, ".repeat(600)));
}

#[test]
fn each_signal_alone_puts_a_published_dictionarys_everyday_word_first() {
    for entries in [
        "Aaa {m} [techn.] :: dog\nHund {m} :: dog",
        "Aaa {m} [ugs.] :: dog\nHund {m} [zool.] :: dog",
        "Aaa {m} :: dog (in a mill)\nHund {m} :: dog",
        "Aaa {m} :: clamp; dog\nHund {m} :: dog; hound",
        "Aaa {m} :: dog\nHund {m} | Hunde :: dog | dogs",
        "Aaa {m} :: dog\nHund {m} :: dog\nder alte Hund :: the old dog",
        "Aaa {m} :: dog\nAaa {m} :: clamp\nAaa {m} :: hook\nHund {m} :: dog",
        "Aaa… :: dog\nHund {m} [zool.] :: dog",
    ] {
        assert_eq!(
            Dictionaries::of(&[entries]).reversed("dog"),
            "Hund",
            "{entries}"
        );
    }
}

#[test]
fn a_published_dictionarys_conventions_stay_out_of_the_translation() {
    let sie = "sie | sie ist | sie hat | sie war | sie tut :: \
               she | she is | she has | she was | she does";
    let mut dictionaries = Dictionaries::of(&[&format!(
        "zu :: to\nbevölkern {{vt}} :: to people sth.\nShe {{pl}} (Volk) :: She\n{sie}"
    )]);
    assert_eq!(
        dictionaries.reversed("She, She. to people"),
        "Sie, She. zu bevölkern"
    );
    dictionaries.assert_translations(&[("bevölkern", "people")]);
}

#[test]
fn a_gloss_sets_words_over_translations_within_its_width() {
    let mut gloss = Gloss::new(22);
    let mut out = String::new();
    let mut dictionaries = Dictionaries::of(&["ice cream=helado\nthe=el\n中国=China\n我=I"]);
    dictionaries.walk(
        Direction::Forward,
        &["“The ice cream”, 2 cats.\n\n我中国。"],
        |piece| gloss.add(piece, &mut out),
    );
    gloss.finish(&mut out);
    assert_eq!(
        out,
        "“The  ice cream”,  2\n“El   helado”,     2\n\n\
         cats.\n[unknown].\n\n\
         我  中国。\nI   China。\n"
    );
}

#[test]
fn every_character_of_any_text_is_in_exactly_one_piece() {
    const SCRAPS: &[&str] = &[
        "a", "A", "b", "I", "to", "go", "é", "İ", "ß", "中", "国", "\u{301}", "'", "’", "s", "-",
        " ", " ", "\n", ".", "1",
    ];
    let list = "a=x\na b=y\n中国=z\nI=yo\nto go=ir\né'=e";
    let dictionaries = RefCell::new(Dictionaries::of(&[list]));
    let texts = prop::collection::vec(prop::sample::select(SCRAPS), 0..30);

    proptest!(seeded::cases(200), |(scraps in texts)| {
        let text = scraps.concat();
        let mut seen = String::new();
        dictionaries.borrow_mut().walk(Direction::Forward, &[&text], |piece| {
            seen.push_str(piece.gap);
            seen.push_str(piece.source);
        });
        prop_assert_eq!(seen, text);
    });
}
