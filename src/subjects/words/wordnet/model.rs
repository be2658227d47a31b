//! A sense of a word, and its part of speech.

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
        match self {
            Self::Noun => "noun",
            Self::Verb => "verb",
            Self::Adjective => "adj",
            Self::Adverb => "adv",
        }
    }

    /// What stands for it in WordNet's files, and in our index.
    pub fn letter(self) -> char {
        match self {
            Self::Noun => 'n',
            Self::Verb => 'v',
            Self::Adjective => 'a',
            Self::Adverb => 'r',
        }
    }
}

/// What to do with slurs and obscenities.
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

impl Sense {
    /// Whether a dictionary would put both under one heading, such as `cold (noun)`.
    pub fn has_same_heading(&self, other: &Self) -> bool {
        self.word == other.word && self.part == other.part
    }
}
