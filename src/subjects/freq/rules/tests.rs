use proptest::prelude::*;

use super::counter::TextCounter;
use super::{alphabet, prose};
use crate::files::{self, Ledger, Likeness, Reading};
use crate::subjects::freq::model::{Accents, Tally, Unit};

fn count(pieces: &[&str], unit: Unit, accents: Accents) -> Tally {
    let mut counter = TextCounter::new(unit);
    for piece in pieces {
        counter.feed(piece);
    }
    counter.finish(accents).of(unit).unwrap().clone()
}

/// The items that come, each followed by its count: `A2 B1`.
fn summary(text: &str, unit: Unit, accents: Accents) -> String {
    let tally = count(&[text], unit, accents);
    let mut rows = Vec::new();
    for (item, count) in tally.in_usual_order() {
        if count > 0 {
            rows.push(format!("{item}{count}"));
        }
    }
    rows.join(" ")
}

/// What the fast counters must agree with: the rules of `alphabet`, a character at a time.
fn count_by_definition(text: &str, unit: Unit) -> Tally {
    let items = match unit {
        Unit::Letters => runs_of_letters(text, 1),
        Unit::Bigrams => runs_of_letters(text, 2),
        Unit::Trigrams => runs_of_letters(text, 3),
        Unit::Words => {
            let mut words = Vec::new();
            alphabet::for_each_word(text, |word| words.push(word.to_owned()));
            words
        }
    };
    Tally::new(unit, items.into_iter().map(|item| (item, 1)))
}

fn runs_of_letters(text: &str, length: usize) -> Vec<String> {
    let mut letters_and_gaps = Vec::new();
    for c in text.chars() {
        let letter = alphabet::letter(c);
        if letter.is_some() || !alphabet::attaches_to_letter(c) {
            letters_and_gaps.push(letter);
        }
    }
    letters_and_gaps
        .windows(length)
        .filter_map(|run| run.iter().copied().collect::<Option<String>>())
        .collect()
}

#[test]
fn a_word_keeps_its_inner_apostrophes_and_its_accents() {
    let text = "'Don't,' said the Bär; DON’T re-enter 2nd dogs' den''s soft\u{ad}ware";
    assert_eq!(
        summary(text, Unit::Words, Accents::Kept),
        "don't2 bär1 den1 dogs1 enter1 nd1 re1 s1 said1 software1 the1"
    );
}

#[test]
fn every_script_has_letters_and_words() {
    let text = "ΟΔΟΣ οδος, Мир мир! हिन्दी 日本日";
    let words = summary(text, Unit::Words, Accents::Kept);
    assert_eq!(words, "οδος2 мир2 日2 हिन्दी1 本1");

    let letters = summary("Σσς ßẞ Яя 7_", Unit::Letters, Accents::Kept);
    assert_eq!(letters, "ß2 Σ3 Я2");
}

#[test]
fn folding_takes_accents_off_latin_and_greek_only() {
    let letters = summary("éÉe øł ά й が", Unit::Letters, Accents::Folded);
    assert_eq!(letters, "E3 L1 O1 Α1 Й1 が1");
    assert_eq!(summary("Bär bar", Unit::Words, Accents::Folded), "bar2");
}

#[test]
fn grams_stay_within_a_run_of_letters() {
    let bigrams = summary("the thé, he's", Unit::Bigrams, Accents::Kept);
    assert_eq!(bigrams, "HE2 TH2 HÉ1");

    let trigrams = summary("the then a", Unit::Trigrams, Accents::Kept);
    assert_eq!(trigrams, "THE2 HEN1");
}

#[test]
fn coincidence_and_entropy_follow_their_formulas() {
    let tally = count(&["aabc"], Unit::Letters, Accents::Kept);
    assert_eq!(tally.coincidence(), Some(2.0 / 12.0));
    assert_eq!(tally.entropy(), Some(1.5));

    let no_letters = count(&["42"], Unit::Letters, Accents::Kept);
    assert_eq!(no_letters.coincidence(), None);
    assert_eq!(no_letters.entropy(), None);
}

#[test]
fn a_long_text_is_counted_only_as_asked_and_the_same_wherever_blocks_end() {
    let line = "Don’t panic: Bär, naïve ΟΔΟΣ antidisestablishmentarianism 日本 it's ";
    let times = 1_100_000 / line.len();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, line.repeat(times)).unwrap();

    let mut blocks = files::stream(file.path(), &Reading::default(), &Ledger::unguarded()).unwrap();
    let mut counter = TextCounter::new(Unit::Words);
    while let Some(block) = blocks.next_block().unwrap() {
        counter.feed(block);
    }

    let expected = [Unit::Letters, Unit::Words].map(|unit| {
        let once = count_by_definition(line, unit).into_counts().into_iter();
        Tally::new(unit, once.map(|(item, count)| (item, count * times as u64)))
    });
    assert_eq!(counter.finish(Accents::Kept).tallies, expected);
}

#[test]
fn prose_is_told_from_lists_programs_and_tables() {
    let cases = [
        ("See Spot.\nSee Spot code in Python.", Likeness::Likely),
        (
            "one line of a poem\nand then another line",
            Likeness::Likely,
        ),
        ("今日は良い天気ですね。", Likeness::Likely),
        ("cat\ndog", Likeness::Possible),
        ("the fox = el zorro", Likeness::Possible),
        ("Moe Howard 50 90", Likeness::Possible),
        ("square: repeat 4 [fd 100 rt 90]", Likeness::Possible),
        ("50\n90", Likeness::Unlike),
        ("a;b;c\nd;e;f\ng;;h", Likeness::Unlike),
        ("Moe,A,B\nLarry,C,A\nCurly,B,B", Likeness::Unlike),
    ];
    for (text, likeness) in cases {
        assert_eq!(prose::likeness(text), likeness, "{text}");
    }
}

/// Words of many lengths, the ASCII characters next to the letters, and awkward Unicode.
const AWKWARD_TEXT: &str = "\
    ([a-cA-C]{1,18}|[ '’\n@\\[`{z0]|[ ,]|[éÉßΣςİя日\u{301}\u{ad}\u{200d}😀]|\\PC){0,60}";

proptest! {
    #![proptest_config(crate::base::seeded::cases(100))]

    #[test]
    fn the_fast_counters_agree_with_the_plain_rules_wherever_the_text_is_split(
        pieces in prop::collection::vec(AWKWARD_TEXT, 0..5),
    ) {
        let pieces: Vec<&str> = pieces.iter().map(String::as_str).collect();
        for unit in Unit::ALL {
            let expected = count_by_definition(&pieces.concat(), unit);
            prop_assert_eq!(count(&pieces, unit, Accents::Kept), expected);
        }
    }
}
