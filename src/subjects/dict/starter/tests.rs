use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::*;
use crate::store::{IN_MEMORY, Store};
use crate::subjects::dict::lookup::DictionarySearch;
use crate::subjects::dict::model::{Pair, Side};
use crate::subjects::dict::rules::{spelling, tokens};
use crate::subjects::dict::translate::Translator;

const EVERYDAY: &str = include_str!("../../../../data/dict/lists/everyday.tsv");
const WRITTEN: [&str; 3] = [
    EVERYDAY,
    include_str!("../../../../data/dict/lists/english.txt"),
    include_str!("../../../../data/dict/lists/spanish.txt"),
];
const UNFIT: &str = include_str!("../../../../data/dict/lists/unfit.txt");
const OFFENSIVE_ENGLISH: &str = include_str!("../../../../data/words/offensive-words.txt");
const DIRECTIONS: [Direction; 2] = [Direction::Forward, Direction::Reverse];

fn translated(direction: Direction, text: &str) -> String {
    let mut store = Store::open(Path::new(IN_MEMORY)).unwrap();
    let mut out = String::new();
    let result = store.read(|db| {
        let mut translator =
            Translator::new(DictionarySearch::new(db, &[dictionary()], direction)?);
        translator.feed(db, &format!("{text}\n"), &mut |piece| {
            piece.write_to(&mut out)
        })
    });
    result.unwrap();
    out.trim_end().to_owned()
}

#[track_caller]
fn assert_translations(direction: Direction, cases: &[(&str, &str)]) {
    let texts: Vec<&str> = cases.iter().map(|(text, _)| *text).collect();
    let expected: Vec<&str> = cases.iter().map(|(_, expected)| *expected).collect();
    let out = translated(direction, &texts.join("\n"));
    assert_eq!(out.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_spanish_form_is_glossed_in_the_like_english_form() {
    assert_translations(
        Direction::Reverse,
        &[
            ("es del ojos", "is of the eyes"),
            ("comieron, comerá, comería", "ate, will eat, would eat"),
            ("nadando, escritas, vuelven", "swimming, written, return"),
            ("pueden, podemos, puedo", "can, can, can"),
            ("casita, altísima, dios", "little house, very tall, god"),
            ("explicarle, dámelo, quedóse", "explain, give, stayed"),
            ("se quedó, me llamó", "stayed, me called"),
            ("se dieron cuenta", "realized"),
            ("arbol, comio, ninos", "tree, ate, children"),
            ("Lucía, lucía", "Lucía, shone"),
        ],
    );
}

#[test]
fn an_english_form_is_glossed_in_the_like_spanish_form() {
    assert_translations(
        Direction::Forward,
        &[
            ("houses, lessons, wolves", "casas, lecciones, lobos"),
            (
                "explains, explained, explaining",
                "explica, explicó, explicando",
            ),
            ("gave up, taller", "se rindió, más alto"),
            ("the dog's, she's", "el perro, ella es"),
            ("to eat, to school", "comer, a escuela"),
            ("Spain, spain, xyzzy", "España, españa, [unknown]"),
        ],
    );
}

#[test]
fn a_neighbour_chooses_among_a_words_readings() {
    assert_translations(
        Direction::Reverse,
        &[
            ("el vino, él vino", "the wine, he came"),
            ("la casa, la miró", "the house, her looked"),
            ("había comido, había pan", "had eaten, there was bread"),
            ("fue a casa, fue rey", "went to house, was king"),
        ],
    );
    assert_translations(
        Direction::Forward,
        &[
            ("the work, we work", "el trabajo, nosotros trabajar"),
            ("he has worked, worked", "él ha trabajado, trabajó"),
            ("her book, with her.", "su libro, con ella."),
            (
                "we like the sea, like the wind",
                "nosotros gustar el mar, como el viento",
            ),
        ],
    );
    // A list of words has no neighbours.
    assert_eq!(translated(Direction::Reverse, "el\nvino"), "the\ncame");
}

/// Each word of the everyday list on one side, with its translations, the earliest first.
fn everyday(direction: Direction) -> Vec<(&'static str, Vec<&'static str>)> {
    let mut words: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut indexes = HashMap::default();
    for line in EVERYDAY.lines() {
        let (word, translations) = line.split_once('\t').unwrap();
        for translation in translations.split('\t') {
            let pair = BySide { word, translation }.facing(direction);
            let index = *indexes.entry(pair.word).or_insert(words.len());
            if index == words.len() {
                words.push((pair.word, Vec::new()));
            }
            words[index].1.push(pair.translation);
        }
    }
    words
}

/// Scripts rely on these, so a rebuilt table must not change them.
#[test]
fn the_everyday_words_keep_their_first_translations() {
    for direction in DIRECTIONS {
        let words = everyday(direction);
        let texts: Vec<&str> = words.iter().map(|(word, _)| *word).collect();
        let out = translated(direction, &texts.join("\n")).to_lowercase();
        let mut changed = Vec::new();
        for ((word, translations), now) in words.iter().zip(out.lines()) {
            if now != translations[0].to_lowercase() {
                changed.push(format!("{word}: {}>{now}", translations[0]));
            }
        }
        assert_eq!(changed.join("; "), "");
    }
}

/// The words under one heading of `unfit.txt`.
fn unfit_words(heading: &str) -> HashSet<&'static str> {
    let sections = UNFIT.split("\n[").skip(1);
    let wanted = sections.filter(|section| section.starts_with(heading));
    let lines = wanted.flat_map(|section| section.lines().skip(1));
    let mut words: HashSet<&str> = lines.flat_map(str::split_whitespace).collect();
    if heading == "en never" {
        let lines = OFFENSIVE_ENGLISH.lines();
        let listed = lines.filter(|line| !line.starts_with('#'));
        words.extend(listed.flat_map(str::split_whitespace));
    }
    assert!(words.len() > 20);
    words
}

/// Whether a line of the written lists has both.
fn is_written(word: &str, gloss: &str) -> bool {
    let mut lines = WRITTEN.iter().flat_map(|list| list.lines());
    lines.any(|line| line.contains(word) && line.contains(gloss))
}

#[test]
fn no_gloss_is_unfit_for_a_classroom_and_no_obscenity_is_a_word() {
    for (direction, own, other) in [
        (Direction::Forward, "en", "es"),
        (Direction::Reverse, "es", "en"),
    ] {
        let mut unfit_glosses = unfit_words(&format!("{other} never"));
        unfit_glosses.extend(unfit_words(&format!("{other} no gloss")));
        let written_only = unfit_words(&format!("{other} written only"));
        let obscenities = unfit_words(&format!("{own} never"));
        let table = StarterTable::unamended(direction);
        let mut unfit = Vec::new();
        for Pair { word, translation } in table.keys().flat_map(|key| table.pairs_with_key(key)) {
            let gloss = translation.text.to_lowercase();
            if tokens::words(&gloss).any(|each| unfit_glosses.contains(each))
                || (written_only.contains(&*gloss) && !is_written(word.text, &gloss))
                || tokens::words(word.text).any(|each| obscenities.contains(each))
            {
                unfit.push(format!("{}={gloss}", word.text));
            }
        }
        assert_eq!(unfit.join(" "), "");
    }
}

#[test]
fn a_word_with_a_coarse_second_meaning_has_only_its_plain_one() {
    assert_translations(
        Direction::Reverse,
        &[(
            "polvo, mojado, zorra, coger, concha",
            "dust, wet, vixen, take, shell",
        )],
    );
    assert_translations(
        Direction::Forward,
        &[("cock, ass, screw, take", "gallo, asno, atornillar, tomar")],
    );
}

#[test]
fn every_word_is_filed_under_its_key() {
    for direction in DIRECTIONS {
        let table = StarterTable::unamended(direction);
        let mut count = 0;
        for key in table.keys() {
            for pair in table.pairs_with_key(key) {
                assert_eq!(spelling::key(pair.word.text), key);
                assert_ne!(pair.translation.text, "");
                count += 1;
            }
        }
        assert!(count > 40_000);
    }
}

#[test]
fn a_lists_languages_are_told_from_its_words() {
    for (list, word, translation) in [
        ("dog=el perro,to eat=comer,red=rojo", "en", "es"),
        ("Hund=dog,Katze=cat,schnell=fast,laufen=run", "de", "en"),
        ("la casa=la maison,el pan=le pain,el agua=l'eau", "es", "fr"),
        ("der Apfel=la manzana,die Milch=la leche", "de", "es"),
        ("puella=girl,agricola=farmer,bellum=war,urbs=city", "", "en"),
        ("猫=кошка", "", ""),
    ] {
        let pairs = list.split(',').filter_map(|pair| pair.split_once('='));
        let pairs = pairs.map(|(word, translation)| Pair {
            word: Side::plain(word.to_owned()),
            translation: Side::plain(translation.to_owned()),
        });
        let expected = Languages {
            word: Language::named(word),
            translation: Language::named(translation),
        };
        assert_eq!(
            guess_languages(&pairs.collect::<Vec<_>>()),
            expected,
            "{list}"
        );
    }
}
