use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::files::{self, Likeness, Reading, Source};

fn counted(pieces: &[&str], asked: Unit, accents: Accents) -> Tally {
    let mut counter = Counter::new(asked);
    pieces.iter().for_each(|piece| counter.feed(piece));
    counter.finish(accents).of(asked).unwrap().clone()
}

fn listed(text: &str, unit: Unit, accents: Accents) -> String {
    let tally = counted(&[text], unit, accents);
    let rows = tally
        .in_usual_order()
        .into_iter()
        .filter(|&(_, count)| count > 0);
    rows.map(|(item, count)| format!("{item}{count}"))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The definition, a character at a time.
fn plainly(text: &str, unit: Unit) -> Tally {
    let mut counts = BTreeMap::<String, u64>::new();
    let mut add = |item: String| *counts.entry(item).or_default() += 1;
    let places = text
        .chars()
        .filter(|&c| alphabet::letter(c).is_some() || !alphabet::clings(c));
    let letters: Vec<Option<char>> = places.map(alphabet::letter).collect();
    match Unit::ALL.iter().position(|&other| other == unit) {
        Some(shorter @ 0..3) => letters
            .windows(shorter + 1)
            .filter_map(|run| run.iter().copied().collect())
            .for_each(add),
        _ => alphabet::for_each_word(text, |word| add(word.to_owned())),
    }
    Tally::new(unit, counts)
}

#[test]
fn a_word_keeps_its_inner_apostrophes_and_its_accents() {
    let text = "'Don't,' said the Bär; DON’T re-enter 2nd dogs' den''s soft\u{ad}ware";
    assert_eq!(
        listed(text, Unit::Words, Accents::Kept),
        "don't2 bär1 den1 dogs1 enter1 nd1 re1 s1 said1 software1 the1"
    );
}

#[test]
fn every_script_has_letters_and_words() {
    assert_eq!(
        listed(
            "ΟΔΟΣ οδος, Мир мир! हिन्दी 日本日",
            Unit::Words,
            Accents::Kept
        ),
        "οδος2 мир2 日2 हिन्दी1 本1"
    );
    assert_eq!(
        listed("Σσς ßẞ Яя 7_", Unit::Letters, Accents::Kept),
        "ß2 Σ3 Я2"
    );
}

#[test]
fn folding_takes_accents_off_latin_and_greek_only() {
    assert_eq!(
        listed("éÉe øł ά й が", Unit::Letters, Accents::Folded),
        "E3 L1 O1 Α1 Й1 が1"
    );
    assert_eq!(listed("Bär bar", Unit::Words, Accents::Folded), "bar2");
}

#[test]
fn grams_stay_within_a_run_of_letters() {
    assert_eq!(
        listed("the thé, he's", Unit::Bigrams, Accents::Kept),
        "HE2 TH2 HÉ1"
    );
    assert_eq!(
        listed("the then a", Unit::Trigrams, Accents::Kept),
        "THE2 HEN1"
    );
}

#[test]
fn coincidence_and_entropy_follow_their_formulas() {
    let tally = counted(&["aabc"], Unit::Letters, Accents::Kept);
    assert_eq!(
        (tally.coincidence(), tally.entropy()),
        (Some(2.0 / 12.0), Some(1.5))
    );
    let nothing = counted(&["42"], Unit::Letters, Accents::Kept);
    assert_eq!((nothing.coincidence(), nothing.entropy()), (None, None));
}

#[test]
fn a_long_text_is_counted_only_as_asked_and_the_same_wherever_blocks_end() {
    let line = "Don’t panic: Bär, naïve ΟΔΟΣ antidisestablishmentarianism 日本 it's ";
    let text = line.repeat(1_100_000 / line.len());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &text).unwrap();
    let (mut blocks, mut counter) = (
        files::stream(
            file.path(),
            &Reading::default(),
            &crate::files::Ledger::unguarded(),
        )
        .unwrap(),
        Counter::new(Unit::Words),
    );
    while let Some(block) = blocks.next_block().unwrap() {
        counter.feed(block);
    }
    let times = (text.len() / line.len()) as u64;
    let repeated = |unit| {
        Tally::new(
            unit,
            plainly(line, unit)
                .by_item()
                .map(|(item, n)| (item.to_owned(), n * times)),
        )
    };
    assert_eq!(
        counter.finish(Accents::Kept).tallies,
        [Unit::Letters, Unit::Words].map(repeated)
    );
}

#[test]
fn prose_is_told_from_lists_and_programs() {
    for text in [
        "See Spot.\nSee Spot code in Python.",
        "one line of a poem\nand then another line",
        "今日は良い天気ですね。",
    ] {
        assert_eq!(prose::likeness(text), Likeness::Likely, "{text}");
    }
    for text in [
        "cat\ndog",
        "the fox = el zorro",
        "Moe Howard 50 90",
        "square: repeat 4 [fd 100 rt 90]",
    ] {
        assert_eq!(prose::likeness(text), Likeness::Possible, "{text}");
    }
    for text in [
        "50\n90",
        "a;b;c\nd;e;f\ng;;h",
        "Moe,A,B\nLarry,C,A\nCurly,B,B",
    ] {
        assert_eq!(prose::likeness(text), Likeness::Unlike, "{text}");
    }
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(100))]

    #[test]
    fn the_fast_counters_agree_with_the_plain_rules_wherever_the_text_is_split(
        pieces in prop::collection::vec("([a-cA-C]{1,18}|[ '’\n@\\[`{z0]|[ ,]|[éÉßΣςİя日\u{301}\u{ad}\u{200d}😀]|\\PC){0,60}", 0..5),
    ) {
        let pieces: Vec<&str> = pieces.iter().map(String::as_str).collect();
        for unit in Unit::ALL {
            prop_assert_eq!(counted(&pieces, unit, Accents::Kept), plainly(&pieces.concat(), unit));
        }
    }

    #[test]
    fn reading_an_export_never_panics(rows in "(a,1,s,9,2026-10-15,false,|letters,|words,|E,|7|99999999999999999999|[,\"\n]|\\PC){0,20}") {
        let source = Source::from_bytes("x.csv", format!("{}\n{rows}", export::COLUMNS.join(",")));
        if let Ok(Some(separator)) = export::separator(&source) {
            let reports = export::read(&source, separator).unwrap_or_default();
            prop_assert!(reports.iter().all(|report| report.counts.of(Unit::Letters).is_some()));
        }
    }
}
