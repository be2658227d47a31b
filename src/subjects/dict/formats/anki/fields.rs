//! From the fields of Anki's notes to pairs.

use crate::base::error::Result;
use crate::subjects::dict::formats::html::{Markup, plain_lines};
use crate::subjects::dict::formats::intake::{Intake, Omission};
use crate::subjects::dict::model::BySide;
use crate::subjects::dict::rules::senses;

/// How many notes are looked at to choose the fields.
pub const NOTES_LOOKED_AT: usize = 200;

/// The first two fields that hold words, and not a number, a sound or a picture. `candidates` are
/// places among a note's fields. It says so if it passes any over.
pub fn choose_sides(
    intake: &mut Intake<'_>,
    notes: &[Vec<&str>],
    candidates: &[usize],
    markup: Markup,
) -> BySide<usize> {
    let usual = BySide {
        word: candidates.first().copied().unwrap_or(0),
        translation: candidates.get(1).copied().unwrap_or(1),
    };
    let mut with_words = candidates.to_vec();
    with_words.retain(|&field| holds_words(notes, field, markup));
    let [word, translation, ..] = with_words[..] else {
        return usual;
    };
    let sides = BySide { word, translation };
    if sides != usual {
        let file = intake.source.name();
        intake.notices.note(format!(
            "{file}: took field {} for the words and {} for the translations; \
             --sides chooses others",
            word + 1,
            translation + 1
        ));
    }
    sides
}

fn holds_words(notes: &[Vec<&str>], field: usize, markup: Markup) -> bool {
    let texts = notes.iter().filter_map(|fields| fields.get(field));
    let with_letters = texts.filter(|text| {
        let plain = plain_lines(text, markup).concat();
        plain.chars().filter(|c| c.is_alphabetic()).count() * 2 > plain.chars().count()
    });
    with_letters.count() * 3 > notes.len()
}

/// Each line on the back is a translation, or several.
pub fn add_note(
    intake: &mut Intake<'_>,
    line: usize,
    sides: BySide<&str>,
    markup: Markup,
) -> Result<()> {
    let word = plain_lines(sides.word, markup).join(" ");
    let mut translations = plain_lines(sides.translation, markup);
    if senses::numbered(&translations.join(" ")).is_some() {
        translations = vec![translations.join(" ")];
    }

    if is_cloze(sides.word) {
        intake.pass_over(Omission::Cloze, line, &word);
    } else if word.is_empty() {
        intake.pass_over(Omission::NoTranslation, line, sides.word);
    } else if translations.is_empty() {
        intake.pass_over(Omission::NoTranslation, line, &word);
    } else {
        for translation in &translations {
            intake.add_typed(line, &word, translation)?;
        }
    }
    Ok(())
}

/// `{{c1::el}} zorro`
fn is_cloze(front: &str) -> bool {
    front.contains("{{c") && front.contains("::")
}
