//! Reads WordNet's database files as Princeton publishes them. `man 5 wndb` describes them.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use crate::subjects::words::wordnet::PartOfSpeech::{self, Adjective, Adverb, Noun, Verb};

#[derive(Default)]
pub struct Princeton {
    pub synsets: BTreeMap<SynsetAddress, Synset>,
    /// Each lemma's synsets, commonest first. A sense's number is its place here, counted from 1.
    pub senses: BTreeMap<(String, PartOfSpeech), Vec<SynsetAddress>>,
    /// The bases of each irregular form.
    pub irregular_forms: BTreeMap<(String, PartOfSpeech), Vec<String>>,
    /// By lemma, part of speech and sense number.
    pub tagged_counts: HashMap<(String, PartOfSpeech, usize), u32>,
}

/// Which data file a synset is in, and where.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SynsetAddress {
    part: PartOfSpeech,
    pub offset: String,
}

pub struct Synset {
    pub lemmas: Vec<SynsetLemma>,
    /// An adjective that belongs to the cluster of another, as `icy` does to that of `cold`.
    pub is_satellite: bool,
    pub pointers: Vec<SynsetPointer>,
    pub gloss: String,
}

pub struct SynsetLemma {
    pub text: String,
    pub is_offensive: bool,
}

/// A relation to another synset. Lemmas are numbered from 1, and 0 means the whole synset.
pub struct SynsetPointer {
    pub symbol: String,
    pub target: SynsetAddress,
    from_lemma: usize,
    pub to_lemma: usize,
}

impl Princeton {
    pub fn read(folder: &Path) -> Self {
        let mut wordnet = Self::default();
        for part in PartOfSpeech::ALL {
            let name = part.name();
            for line in lines_of(&folder.join(format!("data.{name}"))) {
                let address = SynsetAddress::new(part, &line[..8]);
                wordnet.synsets.insert(address, Synset::parse(&line));
            }
            for line in lines_of(&folder.join(format!("index.{name}"))) {
                wordnet.add_senses(part, &line);
            }
            for line in lines_of(&folder.join(format!("{name}.exc"))) {
                wordnet.add_irregular_form(part, &line);
            }
        }
        for line in lines_of(&folder.join("cntlist.rev")) {
            wordnet.add_tagged_count(&line);
        }
        wordnet
    }

    /// The line starts `lemma part synset_count`, and ends with the offsets of those synsets.
    fn add_senses(&mut self, part: PartOfSpeech, line: &str) {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let lemma = fields[0].to_owned();
        let synset_count: usize = fields[2].parse().unwrap();
        let addresses = fields[fields.len() - synset_count..]
            .iter()
            .map(|offset| SynsetAddress::new(part, offset))
            .collect();
        self.senses.insert((lemma, part), addresses);
    }

    /// The line is a form and then its bases. A few forms have two lines.
    fn add_irregular_form(&mut self, part: PartOfSpeech, line: &str) {
        let mut words = line.split_whitespace().map(str::to_owned);
        let form = words.next().unwrap();
        let bases = self.irregular_forms.entry((form, part)).or_default();
        bases.extend(words);
    }

    /// In `cat%1:05:00:: 1 18` are a lemma, its kind of synset, its sense number and its count.
    fn add_tagged_count(&mut self, line: &str) {
        let (lemma, rest) = line.split_once('%').unwrap();
        let part = match &rest[..1] {
            "1" => Noun,
            "2" => Verb,
            "3" | "5" => Adjective,
            "4" => Adverb,
            other => panic!("{other} is no kind of synset"),
        };
        let fields: Vec<&str> = rest.split(' ').collect();
        let number = fields[1].parse().unwrap();
        let count = fields[2].parse().unwrap();
        self.tagged_counts
            .insert((lemma.to_owned(), part, number), count);
    }
}

/// A file's lines, less the licence at its top, which is indented.
fn lines_of(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with(' '));
    lines.map(str::to_owned).collect()
}

fn hexadecimal(digits: &str) -> usize {
    usize::from_str_radix(digits, 16).unwrap()
}

impl SynsetAddress {
    fn new(part: PartOfSpeech, offset: &str) -> Self {
        let offset = offset.to_owned();
        Self { part, offset }
    }
}

impl Synset {
    /// The line is `offset file kind lemma_count`, two fields for each lemma, `pointer_count`, four
    /// fields for each pointer, and at last ` | ` and the gloss.
    fn parse(line: &str) -> Self {
        let (head, gloss) = line.split_once(" | ").unwrap();
        let fields: Vec<&str> = head.split(' ').collect();
        let lemma_count = hexadecimal(fields[3]);
        let (lemma_fields, rest) = fields[4..].split_at(2 * lemma_count);
        let pointer_count: usize = rest[0].parse().unwrap();
        let pointer_fields = &rest[1..][..4 * pointer_count];
        Self {
            lemmas: lemma_fields.chunks(2).map(SynsetLemma::parse).collect(),
            is_satellite: fields[2] == "s",
            pointers: pointer_fields.chunks(4).map(SynsetPointer::parse).collect(),
            gloss: gloss.trim().to_owned(),
        }
    }
}

impl SynsetLemma {
    /// An adjective may have a note on where it can stand, as in `galore(ip)`.
    fn parse(fields: &[&str]) -> Self {
        Self {
            text: fields[0].split('(').next().unwrap().to_owned(),
            is_offensive: false,
        }
    }

    /// As our table writes it.
    pub fn marked(&self) -> String {
        let mark = if self.is_offensive { "!" } else { "" };
        format!("{mark}{}", self.text)
    }
}

impl SynsetPointer {
    fn parse(fields: &[&str]) -> Self {
        let &[symbol, offset, letter, lemma_numbers] = fields else {
            panic!("a pointer has four fields");
        };
        let part = match letter {
            "n" => Noun,
            "v" => Verb,
            "r" => Adverb,
            _ => Adjective,
        };
        let (from_lemma, to_lemma) = lemma_numbers.split_at(2);
        Self {
            symbol: symbol.to_owned(),
            target: SynsetAddress::new(part, offset),
            from_lemma: hexadecimal(from_lemma),
            to_lemma: hexadecimal(to_lemma),
        }
    }

    /// Whether it applies to the lemma of that number.
    pub fn is_from(&self, lemma_number: usize) -> bool {
        self.from_lemma == 0 || self.from_lemma == lemma_number
    }
}
