//! Every reader, on files that are put together at random.

use proptest::prelude::*;

use super::published::{dictd_pairs, kaikki_line, read_dictd, read_stardict, stardict_pairs};
use super::*;

/// Fewer than `limit` scraps, end to end.
fn jumble(scraps: &'static [&'static str], limit: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(scraps), 1..limit).prop_map(|picked| picked.concat())
}

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "fox", "é", "狐", "English", "word", "to ", "sb.", "1", ". ", " ", "  ", "\n", "\n", "\t", ",",
    ";", ":", "=", " - ", "-", "|", " :: ", "\"", "'", "(", ")", "[", "]", "{", "}", "<", ">", "/",
    " /", "#", "#html:true\n", "#tags:homeroom\n", "<br>", "&amp;", "[sound:", "{{c1::",
    "word,translation,word_note,translation_note\n", "sep=", "1) ", "2) ", "-a", "der ", "<!--", "] /",
];
const INDEX_SCRAPS: &[&str] = &["A", "B", "/", "\t", "\n", "é"];

const LAYOUTS: [Option<DictionaryLayout>; 7] = [
    None,
    Some(DictionaryLayout::Alternating),
    Some(DictionaryLayout::Literal),
    Some(DictionaryLayout::Anki),
    Some(DictionaryLayout::Ding),
    Some(DictionaryLayout::Cedict),
    Some(DictionaryLayout::Kaikki),
];

/// A refusal has none.
fn has_an_empty_side(pairs: Result<Vec<Pair>>) -> bool {
    let mut pairs = pairs.into_iter().flatten();
    pairs.any(|pair| pair.word.text.is_empty() || pair.translation.text.is_empty())
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn no_file_makes_a_reader_panic_or_give_an_empty_side(text in jumble(SCRAPS, 30)) {
        let _ = likeness(&Source::from_bytes("list.txt", &text));
        for layout in LAYOUTS {
            let options = ReadOptions { layout, ..ReadOptions::default() };
            prop_assert!(!has_an_empty_side(read_with(&text, &options)));
        }
    }

    #[test]
    fn no_index_or_entry_makes_the_dictd_reader_panic(
        body in jumble(SCRAPS, 30),
        index in jumble(INDEX_SCRAPS, 30),
    ) {
        prop_assert!(!has_an_empty_side(dictd_pairs("", &[&body])));
        prop_assert!(!has_an_empty_side(dictd_pairs("WikDict", &[&body])));
        prop_assert!(!has_an_empty_side(read_dictd(&index, body.as_bytes())));
    }

    #[test]
    fn no_index_or_article_makes_the_stardict_reader_panic(
        article in jumble(SCRAPS, 30),
        bytes in prop::collection::vec(prop::sample::select(&b"\0\0\0\x01\x02mhW\xff"[..]), 0..40),
    ) {
        for types in ["", "m", "h", "Wx"] {
            prop_assert!(!has_an_empty_side(stardict_pairs(types, article.as_bytes())));
            prop_assert!(!has_an_empty_side(stardict_pairs(types, &bytes)));
        }
        prop_assert!(!has_an_empty_side(read_stardict("", &bytes, article.as_bytes())));
    }

    #[test]
    fn no_gloss_makes_the_kaikki_or_cedict_reader_panic(word in jumble(SCRAPS, 3), gloss in jumble(SCRAPS, 12)) {
        let kaikki = kaikki_line(&word, "es", serde_json::json!({"glosses": [gloss]}));
        prop_assert!(!has_an_empty_side(read_with(&kaikki, &ReadOptions::default())));
        let cedict = format!("{word} {word} [a] /{gloss}/");
        prop_assert!(!has_an_empty_side(read_with(&cedict, &layout(DictionaryLayout::Cedict))));
    }

    #[test]
    fn no_bytes_make_the_reader_of_anki_packages_panic(bytes in prop::collection::vec(any::<u8>(), 0..80)) {
        let source = Source::from_bytes("deck.apkg", [&b"PK\x03\x04"[..], &bytes].concat());
        prop_assert!(read(&source, &ReadOptions::default(), &mut Notices::default()).is_err());
    }

    #[test]
    fn cards_for_anki_read_back_the_same(texts in prop::array::uniform4(jumble(SCRAPS, 6))) {
        let [word, translation, word_note, translation_note] = texts.map(|text| tidy(&text));
        prop_assume!(!word.is_empty() && !translation.is_empty());
        let pairs = vec![Pair {
            word: Side { note: word_note, ..Side::plain(word) },
            translation: Side { note: translation_note, ..Side::plain(translation) },
        }];

        let mut file = Vec::new();
        anki::write_head("deck", &mut file).unwrap();
        anki::write_card(&pairs, &mut file).unwrap();
        let text = String::from_utf8(file).unwrap();
        prop_assert_eq!(read_with(&text, &ReadOptions::default()).unwrap(), pairs);
    }
}
