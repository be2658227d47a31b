//! Senses and base forms from the built-in tables.

use super::*;
use crate::subjects::words::built_in::offensive;
use crate::subjects::words::testing::jumbles;

/// Each heading that a word's senses come under, with how many there are: `leaf noun 3`.
fn headings(word: &str) -> Vec<String> {
    let senses: Vec<_> = senses(word, Offensive::Show).collect();
    let mut headings = Vec::new();
    for group in senses.chunk_by(Sense::has_same_heading) {
        let Sense { word, part, .. } = &group[0];
        headings.push(format!("{word} {} {}", part.name(), group.len()));
    }
    headings
}

#[test]
fn an_inflected_form_has_the_senses_of_each_base() {
    let wanted = ["leaf noun 3", "leave noun 3", "leave verb 14"];
    assert_eq!(headings("Leaves"), wanted);
    assert_eq!(headings("looked  up"), ["look up verb 1"]);
    assert!(headings("and").is_empty());
    assert!(headings("").is_empty());
}

#[test]
fn a_sense_has_examples_synonyms_and_antonyms() {
    let buy = senses("bought", Offensive::Hide).next().unwrap();
    assert_eq!(
        buy.definition,
        "obtain by purchase; acquire by means of a financial transaction"
    );
    assert_eq!(buy.examples[0], "The family purchased a new car");
    assert_eq!(buy.synonyms, ["purchase"]);
    assert_eq!(buy.antonyms, ["sell"]);
}

fn is_a_slur(sense: Sense) -> bool {
    sense.definition.contains("offensive")
}

fn has_a_coarse_synonym(sense: Sense) -> bool {
    sense.synonyms.iter().any(|word| offensive::occurs_in(word))
}

#[test]
fn offensive_senses_and_synonyms_are_hidden_unless_asked_for() {
    assert!(senses("spade", Offensive::Show).any(is_a_slur));
    assert!(!senses("spade", Offensive::Hide).any(is_a_slur));
    assert!(senses("love", Offensive::Show).any(has_a_coarse_synonym));
    assert!(!senses("love", Offensive::Hide).any(has_a_coarse_synonym));
}

#[test]
fn the_likeliest_sense_is_the_everyday_one() {
    let was = likeliest_sense("was").unwrap();
    assert_eq!(was.word, "be");
    assert_eq!(was.part, PartOfSpeech::Verb);
    let cold = likeliest_sense("cold").unwrap();
    assert_eq!(cold.word, "cold");
    assert_eq!(cold.part, PartOfSpeech::Adjective);
    assert_eq!(likeliest_sense("it"), None);
}

#[test]
fn base_forms_are_those_that_wn_finds() {
    let cases = [
        ("mice", "mouse"),
        ("Jumps", "jump"),
        ("axes", "ax|axis|axe"),
        ("better", "good|well"),
        ("studies", "study"),
        ("boxesful", "boxful"),
        ("attorneys general", "attorney general"),
        ("asking for it", "ask for it"),
        ("feed", ""),
        ("glass", ""),
        ("fox", ""),
    ];
    for (word, bases) in cases {
        assert_eq!(base_forms(word).join("|"), bases, "{word}");
    }
}

#[test]
fn no_phrase_panics() {
    let pieces = [
        "look", "s", "ed", "ing", "ful", " ", "-", "_", ".", "up", "of", "é", "men", "\t",
    ];
    for phrase in jumbles(&pieces, 300) {
        assert!(senses(&phrase, Offensive::Show).all(|sense| !sense.definition.is_empty()));
    }
}
