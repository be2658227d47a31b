//! Meanings from the built-in WordNet 3.0.
//!
//! Two tables hold it. The index has, for each lower-case lemma, a field for each part of speech: the part's letter and
//! its synsets, commonest first, each with its tagged count if any (`n0a1f2:7,0b003`).
//! The same letter in capitals gives the bases of an irregular form (`Nmouse`). A synset has its lemmas (`!` before an
//! offensive one), its antonyms and its gloss, between tabs.

mod morphology;
#[cfg(test)]
pub mod source;

use std::sync::LazyLock;

pub use morphology::base_forms;

use super::offensive;
use super::table::Table;

static INDEX: LazyLock<Table> =
    LazyLock::new(|| Table::open(include_bytes!("../../../../data/words/lemmas.table")));
static SYNSETS: LazyLock<Table> =
    LazyLock::new(|| Table::open(include_bytes!("../../../../data/words/synsets.table")));

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PartOfSpeech {
    Noun,
    Verb,
    Adjective,
    Adverb,
}

impl PartOfSpeech {
    pub const ALL: [Self; 4] = [Self::Noun, Self::Verb, Self::Adjective, Self::Adverb];

    pub fn name(self) -> &'static str {
        ["noun", "verb", "adj", "adv"][self as usize]
    }

    fn letter(self) -> char {
        ['n', 'v', 'a', 'r'][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Offensive {
    Hide,
    Show,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sense {
    /// The base form.
    pub word: String,
    pub part: PartOfSpeech,
    pub definition: String,
    pub examples: Vec<String>,
    pub synonyms: Vec<String>,
    pub antonyms: Vec<String>,
    /// How often the tagged texts use the word in this sense.
    pub uses: u32,
    /// In this sense the word is written with a capital.
    pub capitalised: bool,
}

/// The items of one field of a lemma's line in the index.
fn field(lemma: &str, letter: char) -> impl Iterator<Item = &'static str> + use<> {
    let field = INDEX
        .get(lemma)
        .and_then(|line| line.split(' ').find_map(|field| field.strip_prefix(letter)));
    field.into_iter().flat_map(|field| field.split(','))
}

/// A form, and the other ways in which WordNet may have it: with hyphens, spaces or neither, or without full stops.
fn spellings(form: &str) -> Vec<String> {
    let mut spellings = vec![form.to_owned()];
    if form.contains(['_', '-', '.']) {
        for other in [
            form.replace('_', "-"),
            form.replace('-', "_"),
            form.replace(['_', '-'], ""),
            form.replace('.', ""),
        ] {
            if !spellings.contains(&other) {
                spellings.push(other);
            }
        }
    }
    spellings
}

/// A word or phrase as the index writes it.
fn key(text: &str) -> String {
    super::score::fold(text)
        .replace('’', "'")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join("_")
}

/// Every sense of a word and of its base forms, in the order that `wn` gives them.
pub fn senses(word: &str, offensive: Offensive) -> impl Iterator<Item = Sense> + use<> {
    let word = key(word);
    let mut found: Vec<(PartOfSpeech, String, &str, u32)> = Vec::new();
    for part in PartOfSpeech::ALL {
        let mut forms = morphology::bases(&word, part);
        forms.insert(0, word.clone());
        for form in forms {
            let first = found.len();
            for lemma in spellings(&form) {
                for item in field(&lemma, part.letter()) {
                    let (id, uses) = item.split_once(':').unwrap_or((item, ""));
                    let entry = (part, lemma.clone(), id, uses.parse().unwrap_or(0));
                    if !found.contains(&entry)
                        && found[first..].iter().all(|earlier| earlier.2 != id)
                    {
                        found.push(entry);
                    }
                }
            }
        }
    }
    found
        .into_iter()
        .filter_map(move |(part, lemma, id, uses)| sense(part, &lemma, id, uses, offensive))
}

fn sense(
    part: PartOfSpeech,
    lemma: &str,
    id: &str,
    uses: u32,
    offensive: Offensive,
) -> Option<Sense> {
    let mut fields = SYNSETS.get(id)?.split('\t');
    let (lemmas, antonyms, gloss) = (fields.next()?, fields.next()?, fields.next()?);
    let shown = |entry: &&str| offensive == Offensive::Show || !entry.starts_with('!');
    let plain = |entry: &str| entry.trim_start_matches('!').replace('_', " ");
    let word = plain(lemma);
    let (own, synonyms): (Vec<_>, Vec<_>) = lemmas
        .split(' ')
        .filter(shown)
        .map(plain)
        .partition(|other| other.eq_ignore_ascii_case(&word));
    let (definition, mut examples) = split_gloss(gloss);
    examples.retain(|example| offensive == Offensive::Show || !offensive::occurs_in(example));
    let antonyms = antonyms
        .split_terminator(' ')
        .filter(shown)
        .map(plain)
        .collect();
    let capitalised = !own.contains(&word);
    (!own.is_empty()).then_some(Sense {
        word,
        part,
        definition,
        examples,
        synonyms,
        antonyms,
        uses,
        capitalised,
    })
}

/// A gloss is a definition, then examples in quotation marks, which a few glosses fail to close.
fn split_gloss(gloss: &str) -> (String, Vec<String>) {
    let start = ["; \"", ": \"", ";\"", ":\""]
        .iter()
        .filter_map(|mark| gloss.find(mark))
        .min()
        .unwrap_or(gloss.len());
    let examples = gloss[start..].split('"').skip(1).step_by(2).map(str::trim);
    let examples = examples.filter(|example| example.contains(char::is_alphanumeric));
    (
        gloss[..start].trim_end_matches([' ', ';']).to_owned(),
        examples.map(str::to_owned).collect(),
    )
}

/// The sense to show when there is room for only one: the most used, and never that of a name or an abbreviation.
pub fn likeliest_sense(word: &str) -> Option<Sense> {
    senses(word, Offensive::Hide)
        .filter(|sense| !sense.capitalised)
        .min_by_key(|sense| std::cmp::Reverse(sense.uses))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(word: &str) -> Vec<(String, &'static str, usize)> {
        let senses: Vec<_> = senses(word, Offensive::Show).collect();
        let groups = senses.chunk_by(|a, b| (&a.word, a.part) == (&b.word, b.part));
        groups
            .map(|group| (group[0].word.clone(), group[0].part.name(), group.len()))
            .collect()
    }

    #[test]
    fn an_inflected_form_has_the_senses_of_each_base() {
        let wanted = [
            ("leaf", "noun", 3),
            ("leave", "noun", 3),
            ("leave", "verb", 14),
        ];
        assert_eq!(
            counts("Leaves"),
            wanted.map(|(word, part, count)| (word.to_owned(), part, count))
        );
        assert_eq!(counts("looked  up"), [("look up".to_owned(), "verb", 1)]);
        assert!(counts("and").is_empty() && counts("").is_empty());
    }

    #[test]
    fn a_sense_has_examples_synonyms_and_antonyms() {
        let buy = senses("bought", Offensive::Hide).next().unwrap();
        assert_eq!(
            buy.definition,
            "obtain by purchase; acquire by means of a financial transaction"
        );
        assert_eq!(buy.examples[0], "The family purchased a new car");
        assert_eq!(
            (buy.synonyms, buy.antonyms),
            (vec!["purchase".to_owned()], vec!["sell".to_owned()])
        );
    }

    #[test]
    fn offensive_senses_and_synonyms_are_hidden_unless_asked_for() {
        let slur = |sense: Sense| sense.definition.contains("offensive");
        assert!(
            senses("spade", Offensive::Show).any(slur)
                && !senses("spade", Offensive::Hide).any(slur)
        );
        let coarse = |sense: Sense| sense.synonyms.iter().any(|word| offensive::occurs_in(word));
        assert!(
            senses("love", Offensive::Show).any(coarse)
                && !senses("love", Offensive::Hide).any(coarse)
        );
    }

    #[test]
    fn the_likeliest_sense_is_the_everyday_one() {
        let likeliest = |word| likeliest_sense(word).map(|sense| (sense.word, sense.part.name()));
        assert_eq!(likeliest("was"), Some(("be".into(), "verb")));
        assert_eq!(likeliest("cold"), Some(("cold".into(), "adj")));
        assert_eq!(likeliest("it"), None);
    }

    #[test]
    fn no_phrase_panics() {
        let pieces = [
            "look", "s", "ed", "ing", "ful", " ", "-", "_", ".", "up", "of", "é", "men", "\t",
        ];
        for phrase in crate::subjects::words::jumbles(&pieces, 300) {
            assert!(senses(&phrase, Offensive::Show).all(|sense| !sense.definition.is_empty()));
        }
    }
}
