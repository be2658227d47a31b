//! Lists with one side to a line: alternating in one file, or in step in two. One missing line would shift every pair
//! after it, so anything uneven is refused.

use super::{Intake, Omission, excerpt, headings};
use crate::base::error::{Error, Result};
use crate::files::{Lines, Source};

fn add(intake: &mut Intake<'_>, line: usize, sides: [String; 2]) -> Result<()> {
    if intake.collection.pairs().len() == 0 && headings::is_header(&sides) {
        intake.pass_over(Omission::Heading, line, &sides[0]);
        return Ok(());
    }
    intake.add_typed(line, &sides[0], &sides[1], "")
}

pub(super) fn read_alternating(intake: &mut Intake<'_>) -> Result<()> {
    let (mut lines, mut waiting) = (intake.source.lines()?, None::<(usize, String)>);
    let unpaired = |(line, word): (usize, String)| {
        Error::new(format!(
            "\"{}\" has no translation on the next line",
            excerpt(&word)
        ))
        .at_line(line)
    };
    // Blank lines may stand within every pair or within none.
    let mut spacing = None;
    while let Some(line) = lines.next_line()? {
        let text = line.text.trim();
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        match waiting.take() {
            None => waiting = Some((line.number, text.to_owned())),
            Some(word) if *spacing.get_or_insert(line.number - word.0) != line.number - word.0 => {
                return Err(unpaired(word));
            }
            Some((number, word)) => add(intake, number, [word, text.to_owned()])?,
        }
    }
    waiting.map_or(Ok(()), |word| {
        Err(unpaired(word)
            .hint("a line may be missing further up, or a title may need a # before it"))
    })
}

pub(super) fn read_parallel(intake: &mut Intake<'_>, translations: &Source) -> Result<()> {
    let next = |lines: &mut Lines| -> Result<Option<String>> {
        Ok(lines.next_line()?.map(|line| line.text.trim().to_owned()))
    };
    let mut files = [intake.source.lines()?, translations.lines()?];
    for line in 1.. {
        let sides = match [next(&mut files[0])?, next(&mut files[1])?] {
            [None, None] => break,
            sides => sides.map(Option::unwrap_or_default),
        };
        let unmatched = |text: &str, other: &Source| {
            Error::new(format!(
                "\"{}\" has nothing on the same line of {}",
                excerpt(text),
                other.name()
            ))
            .at_line(line)
        };
        match (&*sides[0], &*sides[1]) {
            ("", "") => {}
            (word, "") => return Err(unmatched(word, translations)),
            ("", translation) => {
                return Err(unmatched(translation, intake.source).in_file(translations.name()));
            }
            _ => add(intake, line, sides)?,
        }
    }
    Ok(())
}
