//! CC-CEDICT: `貓 猫 [mao1] /cat/`, with the traditional and the simplified characters.

use super::intake::{Intake, excerpt};
use super::published;
use crate::base::error::{Error, Result};
use crate::subjects::dict::language::Language;
use crate::subjects::dict::model::Side;
use crate::subjects::dict::rules::notes::split_outside_brackets;
use crate::subjects::dict::rules::rank::EntryRole;

/// A sense that starts so speaks of the word, and does not translate it.
const REMARKS: [&str; 8] = [
    "CL:",
    "variant of ",
    "old variant of ",
    "see ",
    "also written ",
    "also pr. ",
    "Taiwan pr. ",
    "abbr. for ",
];

struct CedictLine<'a> {
    traditional: &'a str,
    simplified: &'a str,
    pinyin: &'a str,
    senses: &'a str,
}

impl<'a> CedictLine<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (traditional, rest) = line.split_once(' ')?;
        let (simplified, rest) = rest.split_once(" [")?;
        if traditional.is_empty() || simplified.trim().is_empty() {
            return None;
        }
        let (pinyin, rest) = rest.split_once("] /")?;
        Some(Self {
            traditional,
            simplified,
            pinyin: pinyin.trim_matches(['[', ']']),
            senses: rest.trim_end().strip_suffix('/')?,
        })
    }

    fn words(&self) -> Vec<Side> {
        let mut spellings = vec![self.simplified, self.traditional];
        spellings.dedup();
        let sides = spellings.into_iter().map(|text| Side {
            note: format!("<{}>", self.pinyin),
            ..Side::plain(text.to_owned())
        });
        sides.collect()
    }
}

fn is_an_entry(line: &str) -> bool {
    !line.starts_with('#') && !line.trim().is_empty()
}

pub fn is_cedict(head: &str) -> bool {
    let entries = head.lines().filter(|line| is_an_entry(line));
    let parsed = entries.clone().filter_map(CedictLine::parse);
    let in_characters = parsed.filter(|line| !line.simplified.contains(' '));
    in_characters.count() * 2 > entries.count()
}

pub fn read(intake: &mut Intake<'_>) -> Result<()> {
    intake.collection.languages.word = Some(Language::CHINESE);
    let mut lines = intake.source.lines()?;
    while let Some(line) = lines.next_line()? {
        if line.text.starts_with("# Creative Commons") {
            intake.collection.about = line.text[1..].trim().to_owned();
        } else if is_an_entry(line.text) {
            let added = add_line(intake, line.text);
            intake.sift(added, line.number)?;
        }
    }
    Ok(())
}

fn add_line(intake: &mut Intake<'_>, text: &str) -> Result<()> {
    let Some(line) = CedictLine::parse(text) else {
        let text = excerpt(text);
        return Err(Error::new(format!("\"{text}\" is not a CC-CEDICT entry")));
    };
    let mut senses: Vec<&str> = line.senses.split('/').collect();
    // A name's pinyin has a capital, and its entry stands above the everyday word's.
    let mut role = if line.pinyin.starts_with(char::is_uppercase) {
        EntryRole::LaterSense
    } else {
        EntryRole::Head {
            followers: senses.len(),
        }
    };
    senses.retain(|sense| !is_a_remark(sense));

    let words = line.words();
    for sense in senses {
        let translations = published::synonyms(split_outside_brackets(sense, &[";"]));
        intake
            .collection
            .add_published(&words, &translations, role)?;
        role = EntryRole::LaterSense;
    }
    Ok(())
}

/// `see you later` is a translation, and `see 貓|猫[mao1]` is not.
fn is_a_remark(sense: &str) -> bool {
    sense.contains('[') && REMARKS.iter().any(|start| sense.starts_with(start))
}
