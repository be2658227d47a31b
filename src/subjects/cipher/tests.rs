use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::english::{Grams, Spacing};
use super::lesson::Lesson;
use super::*;

const NOTE: &str = "We left the bicycles behind the mill, and walked along the river until the rain drove us into a barn \
                    where an old man was mending his nets.";

fn key(kind: Kind, text: &str) -> Key {
    Key::parse(kind, text).unwrap()
}

fn encrypted(key: &Key, text: &str) -> String {
    key.converter(Direction::Encrypt)(text)
}

fn cracked(text: &str, kind: Option<Kind>, clues: &[&str]) -> (Answer, String) {
    let clues: Vec<Clue> = clues.iter().map(|clue| clue.parse().unwrap()).collect();
    let best = crack(&Message::new(text), kind, &clues).unwrap().remove(0);
    let plaintext = best.key.converter(Direction::Decrypt)(text);
    (best, plaintext)
}

#[test]
fn each_cipher_gives_its_textbook_result() {
    assert_eq!(encrypted(&key(Kind::Caesar, "3"), "Xyz, abc!"), "Abc, def!");
    assert_eq!(
        encrypted(&key(Kind::Affine, "5,8"), "AFFINE cipher"),
        "IHHWVC swfrcp"
    );
    assert_eq!(
        encrypted(&key(Kind::Vigenere, "lemon"), "Attack at dawn"),
        "Lxfopv ef rnhr"
    );
    assert_eq!(
        encrypted(&key(Kind::Substitution, "zebras"), "flee at once"),
        "siaa zq lkba"
    );
}

#[test]
fn other_scripts_stay_and_use_up_no_key() {
    assert_eq!(
        encrypted(&key(Kind::Vigenere, "BC"), "aé мир 7a"),
        "bé мир 7c"
    );
}

#[test]
fn a_key_may_be_written_in_the_usual_ways() {
    assert_eq!(
        ["-23", "29", "d"].map(|text| key(Kind::Caesar, text)),
        [const { Key::Caesar(3) }; 3]
    );
    assert_eq!(key(Kind::Affine, "a=5, b=8"), key(Kind::Affine, "(31 -18)"));
}

#[test]
fn a_key_that_would_lose_the_message_is_refused() {
    let cause = |kind, text| Key::parse(kind, text).unwrap_err().cause().to_owned();
    assert!(cause(Kind::Affine, "13,1").contains("shares a factor"));
    assert_eq!(
        cause(Kind::Substitution, "AACDEFGHIJKLMNOPQRSTUVWXYZ"),
        "the key lacks B"
    );
    for (kind, text) in [
        (Kind::Caesar, "three"),
        (Kind::Affine, "5"),
        (Kind::Vigenere, "r2d2"),
        (Kind::Vigenere, ""),
    ] {
        assert!(cause(kind, text).contains("is not a key"));
    }
}

#[test]
fn every_kind_is_broken_with_spaces_and_in_groups() {
    let keys = [
        (Kind::Caesar, "11"),
        (Kind::Affine, "7,20"),
        (Kind::Vigenere, "QZKVBWA"),
        (Kind::Substitution, "JUMPYFOXWALTZ"),
    ];
    for key in keys.map(|(kind, text)| key(kind, text)) {
        for plain in [NOTE.to_owned(), Grouper::default().regroup(NOTE)] {
            let (best, found) = cracked(&encrypted(&key, &plain), None, &[]);
            assert_eq!((best.key.kind(), found), (key.kind(), plain));
            assert!(best.confidence >= Confidence::Likely);
        }
    }
}

#[test]
fn misleading_spaces_are_seen_through_and_the_words_found() {
    let text = encrypted(
        &key(Kind::Caesar, "5"),
        "wel eftth eb icyc lesbeh in dtheba rn",
    );
    let (best, _) = cracked(&text, Some(Kind::Caesar), &[]);
    assert_eq!(
        best.in_words(&Message::new(&text)).unwrap(),
        "we left the bicycles behind the barn"
    );
}

#[test]
fn a_word_for_a_key_gives_away_even_a_short_message() {
    assert_eq!(
        cracked("LXFOPVEFRNHR", Some(Kind::Vigenere), &[])
            .0
            .key
            .to_string(),
        "LEMON"
    );
}

#[test]
fn too_few_letters_mere_repeats_and_other_languages_are_unsure() {
    assert_eq!(
        cracked("XQZ", Some(Kind::Substitution), &[]).0.confidence,
        Confidence::Unsure
    );
    assert_eq!(
        cracked(&"QZ".repeat(200), Some(Kind::Vigenere), &[])
            .0
            .confidence,
        Confidence::Unsure
    );
    let finnish =
        "Huomenna aamulla lahdemme junalla pohjoiseen katsomaan revontulia ja syomme hyvaa keittoa";
    assert_eq!(
        cracked(finnish, Some(Kind::Affine), &[]).0.confidence,
        Confidence::Unsure
    );
}

#[test]
fn every_answer_keeps_to_the_clues() {
    for kind in Kind::ALL {
        assert!(
            cracked("Wkh grj", Some(kind), &["W=Q"]).1.starts_with('Q'),
            "{kind:?}"
        );
    }
    assert!(
        cracked("Wkh grj", Some(Kind::Substitution), &["grj=cat"])
            .1
            .ends_with("cat")
    );
    let refusal = |clues: [&str; 2]| {
        crack(
            &Message::new("Wkh grj"),
            Some(Kind::Substitution),
            &clues.map(|clue| clue.parse().unwrap()),
        )
        .unwrap_err()
    };
    assert!(
        refusal(["W=T", "K=T"])
            .cause()
            .contains("agrees with all the clues")
    );
    assert!(
        refusal(["W=T", "the=WKH"])
            .cause()
            .contains("not in the message")
    );
}

#[test]
fn the_lesson_shows_the_period_and_works_out_the_key() {
    let lesson = |key: &Key| {
        let message = Message::new(&encrypted(key, NOTE));
        let lesson = Lesson::new(&message, key);
        (
            lesson.coincidences(),
            lesson.ranks().remove(0),
            lesson.reasoning().join("\n"),
        )
    };
    let (periods, _, reasoning) = lesson(&key(Kind::Vigenere, "HORSE"));
    let highest = periods.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
    assert!(
        highest % 5 == 0 && reasoning.contains("the key has 5 letters"),
        "{periods:?} {reasoning}"
    );
    let (_, commonest, reasoning) = lesson(&key(Kind::Affine, "5,8"));
    assert_eq!(
        (commonest.letter, commonest.stands_for, commonest.english),
        ('C', Some('E'), 'E')
    );
    assert!(
        ["4a + b = 2", "19a + b = 25", "15a = 23", "a = 5"]
            .iter()
            .all(|step| reasoning.contains(step))
    );
}

#[test]
fn the_chances_after_any_context_add_up_to_one() {
    for grams in [Spacing::Words, Spacing::Unbroken].map(Grams::of) {
        for row in grams.table.chunks(grams.radix).step_by(997) {
            let total: f64 = row
                .iter()
                .map(|&cost| (-f64::from(cost) / 10.0).exp())
                .sum();
            assert!((0.85..1.15).contains(&total), "{total}");
        }
    }
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(24))]

    #[test]
    fn a_random_key_reads_back_and_undoes_itself(seed: u64, kind in prop::sample::select(&Kind::ALL), text in "(\\PC|[a-zA-Z \n]){0,60}") {
        let drawn = Key::random(kind, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let read = key(kind, &drawn.to_string());
        prop_assert_eq!(read.converter(Direction::Decrypt)(&encrypted(&drawn, &text)), text);
    }

    #[test]
    fn reading_keys_and_clues_never_panics(text in "(-?[0-9]{1,22}|[,= ]|[a-z]{1,26}|\\PC){0,4}") {
        let _ = text.parse::<Clue>();
        for key in Kind::ALL.into_iter().filter_map(|kind| Key::parse(kind, &text).ok()) {
            prop_assert_eq!(key.converter(Direction::Decrypt)(&encrypted(&key, NOTE)), NOTE);
        }
    }

    #[test]
    fn any_short_message_gets_an_answer_and_a_lesson(text in "[a-c]([a-c ']|\\PC){0,3}") {
        let message = Message::new(&text);
        let answers = crack(&message, None, &[]).unwrap();
        prop_assert!(!Lesson::new(&message, &answers[0].key).reasoning().is_empty());
    }
}
