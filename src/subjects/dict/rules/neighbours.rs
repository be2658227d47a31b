//! What the word next door says of a word: `el vino` is a noun, and `él vino` a verb.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::subjects::dict::language::Language;

/// Where a word stands, as far as that changes its meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Neighbour {
    AfterDeterminer,
    /// After a subject, an object pronoun or an auxiliary.
    AfterVerbCue,
    /// After a form of "have", or in English of "be".
    AfterParticipleCue,
    BeforeVerb,
    BeforeParticiple,
    BeforeNoun,
    /// Before any other word, or a punctuation mark.
    BeforeOther,
}

impl Neighbour {
    pub fn is_before_a_word(self) -> bool {
        !matches!(
            self,
            Self::AfterDeterminer | Self::AfterVerbCue | Self::AfterParticipleCue
        )
    }
}

const CUES: [(Language, Neighbour, &str); 8] = [
    (
        Language::ENGLISH,
        Neighbour::AfterDeterminer,
        "the a an my your his its our their every each another no",
    ),
    (
        Language::ENGLISH,
        Neighbour::AfterVerbCue,
        "i you we they he she who will would shall should can could may might must cannot don't \
         doesn't didn't can't won't couldn't wouldn't i'll we'll let's",
    ),
    (
        Language::ENGLISH,
        Neighbour::AfterParticipleCue,
        "have has had having haven't hasn't hadn't i've we've you've they've be is are was were \
         been being",
    ),
    (
        Language::SPANISH,
        Neighbour::AfterDeterminer,
        "el la los las un una unos unas del al mi mis tu tus su sus este esta estos estas ese esa \
         esos esas aquel aquella nuestro nuestra cada",
    ),
    (
        Language::SPANISH,
        Neighbour::AfterVerbCue,
        "yo tú él ella usted nosotros ellos ellas me te se nos os le les no",
    ),
    (
        Language::SPANISH,
        Neighbour::AfterParticipleCue,
        "he has ha hemos han había habías habíamos habían haber hubiera hubiese habría haya habrá",
    ),
    (
        Language::FRENCH,
        Neighbour::AfterDeterminer,
        "le la les un une des du au aux mon ma mes ton ta tes son sa ses ce cette ces",
    ),
    (
        Language::GERMAN,
        Neighbour::AfterDeterminer,
        "der die das den dem des ein eine einen einem einer eines kein keine mein meine dein deine \
         sein seine im am zum zur vom",
    ),
];

/// The cues by their words. It spares a search of the lists for every word of a text.
static CUES_BY_WORD: LazyLock<HashMap<&str, Vec<(Language, Neighbour)>>> = LazyLock::new(|| {
    let mut by_word: HashMap<_, Vec<_>> = HashMap::default();
    for (language, neighbour, words) in CUES {
        for word in words.split(' ') {
            by_word.entry(word).or_default().push((language, neighbour));
        }
    }
    by_word
});

/// Where the word after this word or phrase stands. With no language, any language's will do.
pub fn after(language: Option<Language>, text: &str) -> Option<Neighbour> {
    let last_word = text.rsplit(' ').next()?.to_lowercase().replace('’', "'");
    let cues = CUES_BY_WORD.get(last_word.as_str())?;
    let cue = cues
        .iter()
        .find(|(its_language, _)| language.is_none_or(|language| language == *its_language));
    cue.map(|(_, neighbour)| *neighbour)
}
