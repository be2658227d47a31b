//! Makes the word graph from ENABLE, and our two WordNet tables from Princeton's files. Their forms
//! are described in `wordnet/index.rs` and `wordnet/synsets.rs`.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::{env, fs};

use super::output::{LARGE_BLOCKS, SMALL_BLOCKS, TableEntries, write_file, write_table};
use super::princeton::{Princeton, Synset, SynsetAddress};
use crate::subjects::words::built_in::offensive;
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::tiles::TileSet;
use crate::subjects::words::wordnet::PartOfSpeech;

const OFFENSIVE_SENSES: &str = include_str!("../../../../data/words/offensive-senses.txt");
/// The synsets `disparagement`, `ethnic slur` and `obscenity`, which WordNet uses as usage labels.
const OFFENSIVE_USAGES: [&str; 3] = ["06717170", "06718862", "07124340"];

// The symbols of WordNet's pointers.
const ANTONYM: &str = "!";
const SIMILAR_TO: &str = "&";
const USAGE: &str = ";u";

/// The short id that each synset has in our tables.
type SynsetIds<'a> = HashMap<&'a SynsetAddress, String>;

#[test]
#[ignore = "a tool: rewrites data/words from the ENABLE and WordNet files"]
fn write_graph_and_wordnet_tables() {
    let enable = fs::read_to_string(path_from("ENABLE")).unwrap();
    write_file(
        "enable.graph",
        WordGraph::of(TileSet::english(), enable.lines()).as_bytes(),
    );

    let mut wordnet = Princeton::read(&path_from("WORDNET"));
    for synset in wordnet.synsets.values_mut() {
        mark_labelled_lemmas(synset);
    }
    for line in OFFENSIVE_SENSES.lines() {
        if !line.starts_with('#') {
            mark_listed_sense(&mut wordnet, line);
        }
    }
    let ids = synset_ids(&wordnet);
    write_table("lemmas.table", &index_table(&wordnet, &ids), SMALL_BLOCKS);
    write_table("synsets.table", &synset_table(&wordnet, &ids), LARGE_BLOCKS);
}

fn path_from(variable: &str) -> PathBuf {
    match env::var_os(variable) {
        Some(path) => path.into(),
        None => panic!("set {variable}"),
    }
}

/// Marks the lemmas that WordNet labels as offensive, and those that hold an offensive word.
fn mark_labelled_lemmas(synset: &mut Synset) {
    for (number, lemma) in (1..).zip(&mut synset.lemmas) {
        let is_labelled = synset.pointers.iter().any(|pointer| {
            pointer.symbol == USAGE
                && pointer.is_from(number)
                && OFFENSIVE_USAGES.contains(&pointer.target.offset.as_str())
        });
        lemma.is_offensive = is_labelled || offensive::occurs_in(&lemma.text);
    }
}

/// Reads a line of `offensive-senses.txt`: a part of speech, a lemma and a sense's number, and then
/// which lemmas of that synset are offensive, if not all are.
fn mark_listed_sense(wordnet: &mut Princeton, line: &str) {
    let fields: Vec<&str> = line.split(' ').collect();
    let [part_name, lemma, number, only @ ..] = fields.as_slice() else {
        panic!("too few fields in: {line}");
    };
    let mut parts = PartOfSpeech::ALL.into_iter();
    let part = parts.find(|part| part.name() == *part_name).unwrap();
    let number: usize = number.parse().unwrap();
    let address = &wordnet.senses[&((*lemma).to_owned(), part)][number - 1];
    for lemma in &mut wordnet.synsets.get_mut(address).unwrap().lemmas {
        if only.is_empty() || only.contains(&lemma.text.to_lowercase().as_str()) {
            lemma.is_offensive = true;
        }
    }
}

fn synset_ids(wordnet: &Princeton) -> SynsetIds<'_> {
    let mut ids = HashMap::new();
    for (number, address) in wordnet.synsets.keys().enumerate() {
        ids.insert(address, format!("{number:05x}"));
    }
    ids
}

fn index_table(wordnet: &Princeton, ids: &SynsetIds) -> TableEntries {
    let mut fields: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    for ((lemma, part), addresses) in &wordnet.senses {
        let mut items = Vec::new();
        for (number, address) in (1..).zip(addresses) {
            let id = &ids[address];
            match wordnet.tagged_counts.get(&(lemma.clone(), *part, number)) {
                Some(count) => items.push(format!("{id}:{count}")),
                None => items.push(id.clone()),
            }
        }
        let field = format!("{}{}", part.letter(), items.join(","));
        fields.entry(lemma).or_default().push(field);
    }
    for ((form, part), bases) in &wordnet.irregular_forms {
        let field = format!("{}{}", part.letter().to_ascii_uppercase(), bases.join(","));
        fields.entry(form).or_default().push(field);
    }
    fields
        .into_iter()
        .map(|(key, fields)| (key.clone(), fields.join(" ")))
        .collect()
}

fn synset_table(wordnet: &Princeton, ids: &SynsetIds) -> TableEntries {
    let mut entries = TableEntries::new();
    for (address, synset) in &wordnet.synsets {
        let lemmas: Vec<String> = synset.lemmas.iter().map(|lemma| lemma.marked()).collect();
        let mut antonyms = Vec::new();
        add_antonyms(wordnet, synset, &mut antonyms);
        let fields = [lemmas.join(" "), antonyms.join(" "), synset.gloss.clone()];
        entries.insert(ids[address].clone(), fields.join("\t"));
    }
    entries
}

/// A satellite adjective has the antonyms of the adjective that heads its cluster.
fn add_antonyms(wordnet: &Princeton, synset: &Synset, antonyms: &mut Vec<String>) {
    for pointer in &synset.pointers {
        let target = &wordnet.synsets[&pointer.target];
        if pointer.symbol == ANTONYM {
            let antonym = target.lemmas[pointer.to_lemma - 1].marked();
            if !antonyms.contains(&antonym) {
                antonyms.push(antonym);
            }
        } else if pointer.symbol == SIMILAR_TO && synset.is_satellite {
            add_antonyms(wordnet, target, antonyms);
        }
    }
}
