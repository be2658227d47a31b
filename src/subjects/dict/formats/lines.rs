//! Lists with one side to a line: alternating in one file, or in step in two.
//!
//! One missing line would shift every pair after it, so anything uneven is refused.

use super::headings;
use super::intake::{Intake, Omission, excerpt};
use crate::base::error::{Error, Result};
use crate::files::{Lines, Source};

/// A word whose translation is still to come.
struct WaitingWord {
    line: usize,
    text: String,
}

impl WaitingWord {
    fn refusal(&self) -> Error {
        let word = excerpt(&self.text);
        Error::new(format!("\"{word}\" has no translation on the next line")).at_line(self.line)
    }
}

pub fn read_alternating(intake: &mut Intake<'_>) -> Result<()> {
    let mut lines = intake.source.lines()?;
    let mut waiting = None;
    let mut first_distance = None;
    while let Some(line) = lines.next_line()? {
        let text = line.text.trim();
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let Some(word) = waiting.take() else {
            waiting = Some(WaitingWord {
                line: line.number,
                text: text.to_owned(),
            });
            continue;
        };

        // Blank lines may stand within every pair, or within none.
        let distance = line.number - word.line;
        if distance != *first_distance.get_or_insert(distance) {
            return Err(word.refusal());
        }
        add_pair(intake, word.line, word.text, text.to_owned())?;
    }

    if let Some(word) = waiting {
        let hint = "a line may be missing further up, or a title may need a # before it";
        return Err(word.refusal().hint(hint));
    }
    Ok(())
}

pub fn read_parallel(intake: &mut Intake<'_>, translations: &Source) -> Result<()> {
    let mut word_lines = intake.source.lines()?;
    let mut translation_lines = translations.lines()?;
    for line in 1.. {
        let word = next_trimmed(&mut word_lines)?;
        let translation = next_trimmed(&mut translation_lines)?;
        if word.is_none() && translation.is_none() {
            break;
        }

        let word = word.unwrap_or_default();
        let translation = translation.unwrap_or_default();
        match (word.as_str(), translation.as_str()) {
            ("", "") => {}
            (_, "") => return Err(intake.source.fault(line, unmatched(&word, translations))),
            ("", _) => return Err(translations.fault(line, unmatched(&translation, intake.source))),
            _ => add_pair(intake, line, word, translation)?,
        }
    }
    Ok(())
}

fn next_trimmed(lines: &mut Lines) -> Result<Option<String>> {
    Ok(lines.next_line()?.map(|line| line.text.trim().to_owned()))
}

fn unmatched(text: &str, other_file: &Source) -> String {
    let text = excerpt(text);
    let other_name = other_file.name();
    format!("\"{text}\" has nothing on the same line of {other_name}")
}

fn add_pair(intake: &mut Intake<'_>, line: usize, word: String, translation: String) -> Result<()> {
    let cells = [word, translation];
    let [word, translation] = &cells;
    if intake.collection.is_empty() && headings::is_header(&cells) {
        intake.pass_over(Omission::Heading, line, word);
        return Ok(());
    }
    intake.add_typed(line, word, translation)
}
