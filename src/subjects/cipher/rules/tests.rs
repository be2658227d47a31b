use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::crack::{crack, plaintext_in_words};
use super::english::{LetterModel, nats};
use super::lesson::Lesson;
use super::random_key::random_key;
use super::reasoning::reasoning;
use crate::base::error::Result;
use crate::subjects::cipher::formats::{Grouper, parse_clue, parse_key};
use crate::subjects::cipher::model::CipherKind::{Affine, Caesar, Substitution, Vigenere};
use crate::subjects::cipher::model::{
    CipherDirection, CipherKey, CipherKind, CipherMachine, Clue, Confidence, CrackAnswer, Message,
    Spacing,
};

const NOTE: &str = "We left the bicycles behind the mill, and walked along the river until the \
                    rain drove us into a barn where an old man was mending his nets.";

fn key(kind: CipherKind, text: &str) -> CipherKey {
    parse_key(kind, text).unwrap()
}

fn encrypted(key: &CipherKey, text: &str) -> String {
    CipherMachine::new(key, CipherDirection::Encrypt).convert_text(text)
}

fn best_answer(text: &str, kind: Option<CipherKind>, clues: &[&str]) -> Result<CrackAnswer> {
    let clues: Vec<Clue> = clues.iter().map(|clue| parse_clue(clue).unwrap()).collect();
    Ok(crack(&Message::new(text), kind, &clues)?.remove(0))
}

#[test]
fn each_cipher_gives_its_textbook_result() {
    for (kind, key_text, plain, cipher) in [
        (Caesar, "3", "Xyz, abc!", "Abc, def!"),
        (Affine, "5,8", "AFFINE cipher", "IHHWVC swfrcp"),
        (Vigenere, "lemon", "Attack at dawn", "Lxfopv ef rnhr"),
        (Substitution, "zebras", "flee at once", "siaa zq lkba"),
    ] {
        assert_eq!(encrypted(&key(kind, key_text), plain), cipher);
    }
}

#[test]
fn other_scripts_stay_and_use_up_no_key() {
    assert_eq!(encrypted(&key(Vigenere, "BC"), "aé мир 7a"), "bé мир 7c");
}

#[test]
fn a_key_may_be_written_in_the_usual_ways() {
    for text in ["-23", "29", "d"] {
        assert_eq!(key(Caesar, text), CipherKey::Caesar(3));
    }
    assert_eq!(key(Affine, "a=5, b=8"), key(Affine, "(31 -18)"));
}

#[test]
fn a_key_that_would_lose_the_message_is_refused() {
    for (kind, text, cause) in [
        (Affine, "13,1", "shares a factor"),
        (Substitution, "AACDEFGHIJKLMNOPQRSTUVWXYZ", "key lacks B"),
        (Caesar, "three", "is not a key"),
        (Affine, "5", "is not a key"),
        (Vigenere, "r2d2", "is not a key"),
        (Vigenere, "", "is not a key"),
    ] {
        let error = parse_key(kind, text).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn every_kind_is_broken_with_spaces_and_in_groups() {
    for key in [
        key(Caesar, "11"),
        key(Affine, "7,20"),
        key(Vigenere, "QZKVBWA"),
        key(Substitution, "JUMPYFOXWALTZ"),
    ] {
        for plain in [NOTE.to_owned(), Grouper::default().regroup(NOTE)] {
            let text = encrypted(&key, &plain);
            let best = best_answer(&text, None, &[]).unwrap();
            assert_eq!(best.key.kind(), key.kind());
            assert_eq!(best.key.decrypt(&text), plain);
            assert!(best.confidence >= Confidence::Likely);
        }
    }
}

#[test]
fn misleading_spaces_are_seen_through_and_the_words_found() {
    let text = encrypted(&key(Caesar, "5"), "wel eftth eb icyc lesbeh in dtheba rn");
    let best = best_answer(&text, Some(Caesar), &[]).unwrap();
    let words = plaintext_in_words(&Message::new(&text), &best).unwrap();
    assert_eq!(words, "we left the bicycles behind the barn");
}

#[test]
fn a_word_for_a_key_gives_away_even_a_short_message() {
    let best = best_answer("LXFOPVEFRNHR", Some(Vigenere), &[]).unwrap();
    assert_eq!(best.key.to_string(), "LEMON");
}

#[test]
fn too_few_letters_mere_repeats_and_other_languages_are_unsure() {
    let repeats = "QZ".repeat(200);
    let finnish =
        "Huomenna aamulla lahdemme junalla pohjoiseen katsomaan revontulia ja syomme hyvaa keittoa";
    for (text, kind) in [
        ("XQZ", Substitution),
        (&repeats, Vigenere),
        (finnish, Affine),
    ] {
        let best = best_answer(text, Some(kind), &[]).unwrap();
        assert_eq!(best.confidence, Confidence::Unsure, "{text}");
    }
}

#[test]
fn every_answer_keeps_to_the_clues() {
    for kind in CipherKind::ALL {
        let best = best_answer("Wkh grj", Some(kind), &["W=Q"]).unwrap();
        assert!(best.key.decrypt("Wkh grj").starts_with('Q'), "{kind:?}");
    }
    let best = best_answer("Wkh grj", Some(Substitution), &["grj=cat"]).unwrap();
    assert!(best.key.decrypt("Wkh grj").ends_with("cat"));
}

#[test]
fn clues_that_clash_or_are_not_in_the_message_are_refused() {
    for (clues, cause) in [
        (["W=T", "K=T"], "agrees with all the clues"),
        (["W=T", "the=WKH"], "not in the message"),
    ] {
        let error = best_answer("Wkh grj", Some(Substitution), &clues).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn the_lesson_shows_the_period_of_a_vigenere_key() {
    let key = key(Vigenere, "HORSE");
    let message = Message::new(&encrypted(&key, NOTE));
    let lesson = Lesson::new(&message, &key);

    let mut periods = lesson.coincidences();
    periods.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let (highest_period, _) = periods[0];
    assert_eq!(highest_period % 5, 0, "{periods:?}");
    let steps = reasoning(&lesson).join("\n");
    assert!(steps.contains("the key has 5 letters"), "{steps}");
}

#[test]
fn the_lesson_works_out_an_affine_key() {
    let key = key(Affine, "5,8");
    let message = Message::new(&encrypted(&key, NOTE));
    let lesson = Lesson::new(&message, &key);

    let commonest = lesson.ranks().remove(0);
    assert_eq!(commonest.letter, 'C');
    assert_eq!(commonest.stands_for, Some('E'));
    assert_eq!(commonest.english, 'E');
    let steps = reasoning(&lesson).join("\n");
    for step in ["4a + b = 2", "19a + b = 25", "15a = 23", "a = 5"] {
        assert!(steps.contains(step), "{steps}");
    }
}

#[test]
fn the_chances_after_any_context_add_up_to_one() {
    for model in [Spacing::Words, Spacing::Unbroken].map(LetterModel::of) {
        for row in model.table.chunks(model.radix).step_by(997) {
            let total: f64 = row.iter().map(|&cost| (-nats(cost.into())).exp()).sum();
            assert!((0.85..1.15).contains(&total), "{total}");
        }
    }
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(24))]

    #[test]
    fn a_random_key_reads_back_and_undoes_itself(
        seed: u64,
        kind in prop::sample::select(&CipherKind::ALL),
        text in "(\\PC|[a-zA-Z \n]){0,60}",
    ) {
        let drawn = random_key(kind, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let read = key(kind, &drawn.to_string());
        prop_assert_eq!(read.decrypt(&encrypted(&drawn, &text)), text);
    }

    #[test]
    fn reading_keys_and_clues_never_panics(text in "(-?[0-9]{1,22}|[,= ]|[a-z]{1,26}|\\PC){0,4}") {
        let _ = parse_clue(&text);
        for kind in CipherKind::ALL {
            if let Ok(key) = parse_key(kind, &text) {
                prop_assert_eq!(key.decrypt(&encrypted(&key, NOTE)), NOTE);
            }
        }
    }

    #[test]
    fn any_short_message_gets_an_answer_and_a_lesson(text in "[a-c]([a-c ']|\\PC){0,3}") {
        let message = Message::new(&text);
        let answers = crack(&message, None, &[]).unwrap();
        let lesson = Lesson::new(&message, &answers[0].key);
        prop_assert!(!reasoning(&lesson).is_empty());
    }
}
