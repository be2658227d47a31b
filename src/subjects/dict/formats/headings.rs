//! Telling headings and titles from pairs.

use crate::base::names;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Word,
    Translation,
    /// Which one, so that `English, inglés` can be told for a pair.
    Language(usize),
    Note,
    /// A number that is of no use here.
    Count,
}

const LANGUAGES: [&str; 20] = [
    "english en eng ingles englisch anglais inglese",
    "spanish es spa esp espanol castellano spanisch espagnol spagnolo",
    "german de deu ger deutsch aleman allemand tedesco",
    "french fr fra francais frances franzosisch francese",
    "italian it ita italiano italienisch italien",
    "portuguese pt portugues",
    "latin latein",
    "dutch nl nederlands",
    "russian ru русскии",
    "chinese zh mandarin hanzi 中文",
    "japanese ja kanji 日本語",
    "korean ko 한국어",
    "arabic ar",
    "greek",
    "polish pl polski",
    "swedish sv svenska",
    "turkish tr turkce",
    "hindi",
    "thai",
    "vietnamese",
];
const OTHERS: [(Heading, &str); 4] = [
    (
        Heading::Word,
        "word term front source headword question phrase vocabulary vocab original palabra wort mot",
    ),
    (
        Heading::Translation,
        "translation definition back target meaning answer gloss traduccion significado ubersetzung bedeutung traduction",
    ),
    (
        Heading::Note,
        "note type pos speech gender grammar example comment tag category topic unit chapter lesson pronunciation pinyin reading",
    ),
    (Heading::Count, "frequency count no nr id number #"),
];
const TITLE_WORDS: &str = "vocabulary vocab vocabulario vokabeln dictionary diccionario glossary words list unit lesson chapter week exported";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn words_of(cell: &str) -> Vec<String> {
    let plain = names::without_accents(&cell.to_lowercase());
    plain
        .split(|c: char| !c.is_alphanumeric() && c != '#')
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// What a cell would mean as a heading: `Term`, `Spanish`, `English words`, `Part of speech`.
pub fn heading(cell: &str) -> Option<Heading> {
    let one = |word: &String| {
        let language = LANGUAGES
            .iter()
            .position(|list| has(list, word))
            .map(Heading::Language);
        let singular = word.strip_suffix('s').unwrap_or(word);
        language.or_else(|| {
            OTHERS
                .iter()
                .find(|(_, list)| has(list, word) || has(list, singular))
                .map(|&(kind, _)| kind)
        })
    };
    let words = words_of(Some(cell).filter(|cell| cell.len() < 40)?);
    let words = words.iter().filter(|word| !has("part of in 1 2 3", word));
    let kinds: Vec<Heading> = words.map(one).collect::<Option<_>>()?;
    kinds
        .iter()
        .find(|kind| matches!(kind, Heading::Language(_)))
        .or(kinds.last())
        .copied()
}

/// `English, Spanish` is, but `word, palabra` is a pair, and so is `it, es`.
pub fn is_header(cells: &[String]) -> bool {
    let sides: Vec<(Heading, &String)> = cells
        .iter()
        .filter_map(|cell| Some((heading(cell)?, cell)))
        .collect();
    let is_a_side = |kind: Heading| !matches!(kind, Heading::Note | Heading::Count);
    let could_be_a_word = |cell: &str| has("it es de en no", cell);
    let are_codes = matches!(cells, [one, other] if one == "en" && other != "it");
    let has_two_kinds = sides.iter().any(|(kind, _)| *kind != sides[0].0);
    let side_count = sides.iter().filter(|(kind, _)| is_a_side(*kind)).count();
    has_two_kinds
        && side_count >= if cells.len() > 2 { 1 } else { 2 }
        && (are_codes || !sides.iter().all(|(_, cell)| could_be_a_word(cell)))
}

/// Whether a line that stands apart at the top reads as a title, although it divides as a pair would.
pub fn is_title(cells: &[String]) -> bool {
    let words = words_of(&cells.join(" "));
    let is_telling = |word: &&String| {
        has(TITLE_WORDS, word)
            || word.starts_with(|c: char| c.is_ascii_digit())
            || (word.len() > 3 && LANGUAGES.iter().any(|list| has(list, word)))
    };
    let telling = words.iter().filter(is_telling).count();
    telling >= 2 || (telling == 1 && (words.len() > 2 || words[0] == "my"))
}

/// A worksheet's `Name: ______` or `Date: 3/4/2025`, but not `name: nombre`.
pub fn is_a_form_field(cells: &[String]) -> bool {
    let [label, value, ..] = cells else {
        return false;
    };
    has(
        "name date class period teacher room nombre fecha",
        &label.to_lowercase(),
    ) && (value.contains("__") || value.contains(|c: char| c.is_ascii_digit()))
}

/// How many columns apart the copies are, in a header that sets several lists side by side.
pub fn period(cells: &[String]) -> Option<usize> {
    let cells = &cells[cells.iter().position(|cell| !cell.is_empty())?..];
    let first_two = cells
        .get(..2)
        .filter(|two| two[0] != two[1] && !two[1].is_empty())?;
    Some(1 + cells.windows(2).skip(1).position(|two| two == first_two)?)
}

/// `n`, `verb`, `adj.`, `f`.
pub fn is_grammar(cell: &str) -> bool {
    has(
        "n v m f pl adj adv prep pron conj art noun verb adjective adverb article preposition pronoun",
        cell.to_lowercase().trim_end_matches('.'),
    )
}
