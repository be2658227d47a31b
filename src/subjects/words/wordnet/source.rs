//! Reads Princeton's database files into the entries of our two tables.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::PartOfSpeech::{self, Adjective, Adverb, Noun, Verb};
use crate::subjects::words::offensive;

/// The synsets `disparagement`, `ethnic slur` and `obscenity`, which WordNet uses as usage labels.
const OFFENSIVE_USAGES: [&str; 3] = ["06717170", "06718862", "07124340"];

type Address = (PartOfSpeech, String);
pub type Entries = BTreeMap<String, String>;

struct Synset {
    lemmas: Vec<String>,
    offensive: Vec<bool>,
    is_satellite: bool,
    pointers: Vec<Pointer>,
    gloss: String,
}

/// Words are numbered from 1 within their synsets; 0 means the whole synset.
struct Pointer {
    symbol: String,
    target: Address,
    from_word: usize,
    to_word: usize,
}

impl Synset {
    fn parse(line: &str) -> Self {
        let (head, gloss) = line.split_once(" | ").unwrap();
        let fields: Vec<_> = head.split(' ').collect();
        let hex = |text| usize::from_str_radix(text, 16).unwrap();
        let (words, rest) = fields[4..].split_at(2 * hex(fields[3]));
        let lemmas: Vec<_> = words
            .iter()
            .step_by(2)
            .map(|word| word.split('(').next().unwrap().to_owned())
            .collect();
        let pointers = rest[1..]
            .chunks(4)
            .take(rest[0].parse().unwrap())
            .map(|pointer| {
                let part = PartOfSpeech::ALL
                    .into_iter()
                    .find(|part| pointer[2].starts_with(part.letter()));
                let target = (part.unwrap_or(Adjective), pointer[1].to_owned());
                Pointer {
                    symbol: pointer[0].into(),
                    target,
                    from_word: hex(&pointer[3][..2]),
                    to_word: hex(&pointer[3][2..]),
                }
            });
        let pointers: Vec<_> = pointers.collect();
        let labelled = |word: usize| {
            let mut usages = pointers.iter().filter(|pointer| pointer.symbol == ";u");
            usages.any(|usage| {
                OFFENSIVE_USAGES.contains(&&*usage.target.1) && [0, word].contains(&usage.from_word)
            })
        };
        let offensive = lemmas
            .iter()
            .zip(1..)
            .map(|(lemma, n)| labelled(n) || offensive::occurs_in(lemma))
            .collect();
        Self {
            lemmas,
            offensive,
            is_satellite: fields[2] == "s",
            pointers,
            gloss: gloss.trim().to_owned(),
        }
    }

    fn marked(&self, word: usize) -> String {
        format!(
            "{}{}",
            if self.offensive[word] { "!" } else { "" },
            self.lemmas[word]
        )
    }

    /// A satellite adjective has the antonyms of the adjective that heads its cluster.
    fn antonyms(&self, synsets: &BTreeMap<Address, Self>) -> Vec<String> {
        let mut antonyms = Vec::new();
        for pointer in &self.pointers {
            let found = match &*pointer.symbol {
                "!" => vec![synsets[&pointer.target].marked(pointer.to_word - 1)],
                "&" if self.is_satellite => synsets[&pointer.target].antonyms(synsets),
                _ => continue,
            };
            antonyms.extend(
                found
                    .into_iter()
                    .filter(|word| !antonyms.contains(word))
                    .collect::<Vec<_>>(),
            );
        }
        antonyms
    }
}

/// The index and the synsets.
pub fn read(folder: &Path) -> (Entries, Entries) {
    let lines = |name: String| -> Vec<String> {
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        text.lines()
            .filter(|line| !line.starts_with(' '))
            .map(str::to_owned)
            .collect()
    };
    let mut synsets = BTreeMap::new();
    let mut senses: BTreeMap<(String, PartOfSpeech), Vec<Address>> = BTreeMap::new();
    let mut irregular: BTreeMap<(String, PartOfSpeech), Vec<String>> = BTreeMap::new();
    for part in PartOfSpeech::ALL {
        for line in lines(format!("data.{}", part.name())) {
            synsets.insert((part, line[..8].to_owned()), Synset::parse(&line));
        }
        for line in lines(format!("index.{}", part.name())) {
            let fields: Vec<_> = line.split_whitespace().collect();
            let offsets = &fields[fields.len() - fields[2].parse::<usize>().unwrap()..];
            senses.insert(
                (fields[0].into(), part),
                offsets
                    .iter()
                    .map(|&offset| (part, offset.into()))
                    .collect(),
            );
        }
        for line in lines(format!("{}.exc", part.name())) {
            let mut words = line.split_whitespace().map(str::to_owned);
            irregular
                .entry((words.next().unwrap(), part))
                .or_default()
                .extend(words);
        }
    }
    mark_offensive_senses(&mut synsets, &senses);

    let uses = tagged_counts(&lines("cntlist.rev".into()));
    let ids: HashMap<_, _> = synsets
        .keys()
        .zip(0..)
        .map(|(address, n)| (address, format!("{n:05x}")))
        .collect();
    let mut fields: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for ((lemma, part), addresses) in senses {
        let items = addresses.iter().zip(1..).map(|(address, number)| {
            match uses.get(&(lemma.clone(), part, number)) {
                Some(count) => format!("{}:{count}", ids[address]),
                None => ids[address].clone(),
            }
        });
        let field = format!("{}{}", part.letter(), items.collect::<Vec<_>>().join(","));
        fields.entry(lemma).or_default().push(field);
    }
    for ((form, part), bases) in irregular {
        fields.entry(form).or_default().push(format!(
            "{}{}",
            part.letter().to_ascii_uppercase(),
            bases.join(",")
        ));
    }
    let packed = synsets.iter().map(|(address, synset)| {
        let lemmas: Vec<_> = (0..synset.lemmas.len())
            .map(|word| synset.marked(word))
            .collect();
        let value = [
            lemmas.join(" "),
            synset.antonyms(&synsets).join(" "),
            synset.gloss.clone(),
        ]
        .join("\t");
        (ids[address].clone(), value)
    });
    (
        fields
            .into_iter()
            .map(|(lemma, fields)| (lemma, fields.join(" ")))
            .collect(),
        packed.collect(),
    )
}

fn mark_offensive_senses(
    synsets: &mut BTreeMap<Address, Synset>,
    senses: &BTreeMap<(String, PartOfSpeech), Vec<Address>>,
) {
    for line in include_str!("../../../../data/words/offensive-senses.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let fields: Vec<_> = line.split(' ').collect();
        let part = PartOfSpeech::ALL
            .into_iter()
            .find(|part| part.name() == fields[0])
            .unwrap();
        let address =
            &senses[&(fields[1].to_owned(), part)][fields[2].parse::<usize>().unwrap() - 1];
        let synset = synsets.get_mut(address).unwrap();
        for (lemma, offensive) in synset.lemmas.iter().zip(&mut synset.offensive) {
            *offensive |= fields.len() == 3 || fields[3..].contains(&&*lemma.to_lowercase());
        }
    }
}

/// Lines such as `cat%1:05:00:: 1 18`: a lemma, its kind of synset, its sense number and its count.
fn tagged_counts(lines: &[String]) -> HashMap<(String, PartOfSpeech, usize), u32> {
    let counts = lines.iter().map(|line| {
        let (lemma, rest) = line.split_once('%').unwrap();
        let part =
            [Noun, Verb, Adjective, Adverb, Adjective][usize::from(rest.as_bytes()[0] - b'1')];
        let fields: Vec<_> = rest.split(' ').collect();
        (
            (lemma.to_owned(), part, fields[1].parse().unwrap()),
            fields[2].parse().unwrap(),
        )
    });
    counts.collect()
}
