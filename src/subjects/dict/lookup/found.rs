//! A pair that fits a text, and the choice among several by the word next door.

use crate::subjects::dict::model::{Languages, Pair};
use crate::subjects::dict::rules::forms::{Inflection, PartOfSpeech};
use crate::subjects::dict::rules::neighbours::Neighbour;
use crate::subjects::dict::rules::spelling::Closeness;
use crate::subjects::dict::starter::Grammar;

/// How much rarer than the likeliest reading one may be, and still be chosen for its neighbour's
/// sake. Five is a power of ten.
const NEIGHBOUR_MARGIN: i32 = 10;

/// How a dictionary's word answers to the text. The lesser is the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Itself,
    BaseForm,
    WithoutAccents,
}

#[derive(Debug, Clone)]
pub struct FoundPair {
    pub pair: Pair,
    /// Which of the search's dictionaries has it, counted from 0.
    pub precedence: usize,
    pub languages: Languages,
    pub fit: Fit,
    /// The dictionary's word has an article or the like that the text lacks.
    pub has_lead_in: bool,
    /// Only the built-in dictionary knows this.
    pub grammar: Option<Grammar>,
    pub(super) closeness: Closeness,
}

impl FoundPair {
    pub(super) fn new(pair: Pair, closeness: Closeness) -> Self {
        Self {
            pair,
            precedence: 0,
            languages: Languages::default(),
            fit: Fit::Itself,
            has_lead_in: false,
            grammar: None,
            closeness,
        }
    }

    pub fn part(&self) -> Option<PartOfSpeech> {
        self.grammar.as_ref()?.part
    }

    /// The word of which the dictionary's word is itself a form: `house` for `houses`.
    pub fn listed_base(&self) -> Option<&str> {
        self.grammar.as_ref()?.base.as_deref()
    }

    fn inflection(&self) -> Option<Inflection> {
        Some(self.grammar.as_ref()?.inflection?.0)
    }

    fn suits(&self, neighbour: Neighbour) -> bool {
        match neighbour {
            Neighbour::AfterDeterminer => {
                matches!(
                    self.part(),
                    Some(PartOfSpeech::Noun | PartOfSpeech::Adjective)
                )
            }
            Neighbour::AfterVerbCue => self.part() == Some(PartOfSpeech::Verb),
            Neighbour::AfterParticipleCue => self.inflection() == Some(Inflection::Participle),
            _ => self.grammar.as_ref().and_then(|grammar| grammar.only_at) == Some(neighbour),
        }
    }
}

/// The pair to use beside such a neighbour, if the neighbour has a say.
pub fn suited_to(found: &[FoundPair], neighbour: Neighbour) -> Option<&FoundPair> {
    let first = found.first()?;
    let usual = first.grammar.as_ref()?;
    if first.pair.translation.priority.pinned {
        return None;
    }
    found.iter().find(|other| {
        let score = other.grammar.as_ref().map(|grammar| grammar.score);
        other.suits(neighbour) && score >= Some(usual.score - NEIGHBOUR_MARGIN)
    })
}

/// Where the word before this one stands.
pub fn neighbour_before(found: &[FoundPair]) -> Neighbour {
    let Some(first) = found.first() else {
        return Neighbour::BeforeNoun;
    };
    if suited_to(found, Neighbour::AfterParticipleCue).is_some() {
        return Neighbour::BeforeParticiple;
    }
    if first.part() == Some(PartOfSpeech::Grammar) || first.part() == Some(PartOfSpeech::Adverb) {
        return Neighbour::BeforeOther;
    }
    let may_be_a_noun = suited_to(found, Neighbour::AfterDeterminer).is_some();
    if first.part() == Some(PartOfSpeech::Verb) && !may_be_a_noun {
        return Neighbour::BeforeVerb;
    }
    Neighbour::BeforeNoun
}
