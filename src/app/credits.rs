//! `credits`: whose work is built in, and the licences that must go with every copy of it.

use crate::base::error::Result;
use crate::cli::Session;

struct Credit {
    what: &'static str,
    /// The text that the licence asks to be kept with the work, if it asks.
    licence: &'static str,
}

const CREDITS: &[Credit] = &[
    Credit {
        what: "homeroom, with the lists, samples and shapes that were written for it",
        licence: include_str!("../../LICENSE"),
    },
    Credit {
        what: "The word list: ENABLE",
        licence: "It is in the public domain.",
    },
    Credit {
        what: "Meanings, synonyms and antonyms: WordNet 3.0, by Princeton University",
        licence: include_str!("../../data/words/WORDNET-LICENSE"),
    },
    Credit {
        what: "The English-Spanish dictionary: from Wiktionary, the MCR, WordNet and wordfreq",
        licence: include_str!("../../data/dict/LICENSE"),
    },
    Credit {
        what: "Statistics of English, for breaking ciphers",
        licence: "They are counted from State of the Union addresses (CC0), from Moby-Dick and\n\
                  Jane Austen's novels (public domain), and from WordNet's glosses.",
    },
    Credit {
        what: "The font of labels in pictures: a subset of DejaVu Sans",
        licence: include_str!("../../data/shapes/labels-licence.txt"),
    },
    Credit {
        what: "The colour names of Python's turtle: from the X Window System and Tk",
        licence: "The names are those of X11's rgb.txt (MIT licence), each with the colour that\n\
                  Tk gives it.",
    },
    Credit {
        what: "Letter profiles of four languages: from Lingua, by Peter M. Stahl",
        licence: include_str!("../../data/freq/LINGUA-LICENSE"),
    },
];

pub fn show(session: &mut Session) -> Result<()> {
    session.write_result(|out| {
        for Credit { what, licence } in CREDITS {
            let rule = "=".repeat(what.chars().count());
            writeln!(out, "{what}\n{rule}\n\n{}\n", licence.trim_matches('\n'))?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_licence_among_the_data_is_credited() {
        let data = concat!(env!("CARGO_MANIFEST_DIR"), "/data");
        let mut licences = 0;
        for entry in walkdir::WalkDir::new(data) {
            let path = entry.unwrap().into_path();
            let name = path.file_name().unwrap().to_string_lossy().to_lowercase();
            if !name.contains("licen") || path.is_dir() {
                continue;
            }
            let text = std::fs::read_to_string(&path).unwrap();
            let is_credited = CREDITS.iter().any(|credit| credit.licence == text);
            assert!(is_credited, "add {} to the credits", path.display());
            licences += 1;
        }
        assert!(licences >= 3);
    }
}
