//! The usual letter and pair frequencies of four languages, and which of them a text is nearest.

use super::accents::with_accents;
use super::compare::distance;
use crate::subjects::freq::model::{Accents, Counts, Tally, Unit};

/// A line for each language and unit: their names and then `item=count` for each item, with tabs
/// between.
const PROFILES: &str = include_str!(concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/data/freq/profiles.tsv"
));

/// Fewer letters than this could be any language's.
const FEWEST_LETTERS: u64 = 20;
/// Added to every share, for the items that a profile lacks: those of a foreign name, say.
const STRAY_SHARE: f64 = 1e-5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    English,
    Spanish,
    French,
    German,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::English, Self::Spanish, Self::French, Self::German];

    pub fn name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::Spanish => "Spanish",
            Self::French => "French",
            Self::German => "German",
        }
    }

    pub fn named(typed: &str) -> Option<Self> {
        match typed.to_lowercase().as_str() {
            "english" | "en" | "eng" => Some(Self::English),
            "spanish" | "es" | "español" => Some(Self::Spanish),
            "french" | "fr" | "français" => Some(Self::French),
            "german" | "de" | "deutsch" => Some(Self::German),
            _ => None,
        }
    }

    /// Counts in a million. There are none for trigrams or words.
    pub fn profile(self, unit: Unit, accents: Accents) -> Option<Tally> {
        let start = format!("{}\t{}\t", self.name(), unit.plural());
        let entries = PROFILES
            .lines()
            .find_map(|line| line.strip_prefix(&start))?;
        let tally = Tally::new(unit, entries.split('\t').filter_map(read_profile_entry));
        Some(with_accents(tally, accents))
    }

    /// The logarithm of the chance that this language gives the counts, by the pairs too if they
    /// were counted.
    fn likelihood(self, counts: &Counts, accents: Accents) -> f64 {
        let mut likelihood = 0.0;
        for tally in &counts.tallies {
            if let Some(profile) = self.profile(tally.unit(), accents) {
                likelihood += likelihood_under(&profile, tally);
            }
        }
        likelihood
    }
}

fn read_profile_entry(entry: &str) -> Option<(String, u64)> {
    let (item, count) = entry.split_once('=')?;
    Some((item.to_owned(), count.parse().ok()?))
}

fn likelihood_under(profile: &Tally, tally: &Tally) -> f64 {
    let mut likelihood = 0.0;
    for (item, count) in tally.by_item() {
        let chance = profile.share(profile.count(item)) + STRAY_SHARE;
        likelihood += count as f64 * chance.ln();
    }
    likelihood
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NearestLanguage {
    Like(Language),
    /// It is the nearest, but the text is in another language or in cipher.
    FarFrom(Language),
    TooShort,
}

impl NearestLanguage {
    pub fn to(counts: &Counts) -> Self {
        let letters = match counts.of(Unit::Letters) {
            Some(letters) if letters.total() >= FEWEST_LETTERS => letters,
            _ => return Self::TooShort,
        };
        // Spanish typed with no accents is still Spanish.
        let accents = if letters.by_item().all(|(letter, _)| letter.is_ascii()) {
            Accents::Folded
        } else {
            Accents::Kept
        };

        let language = likeliest_language(counts, accents);
        match language.profile(Unit::Letters, accents) {
            Some(profile) if is_near(letters, &profile) => Self::Like(language),
            _ => Self::FarFrom(language),
        }
    }

    pub fn language(self) -> Option<Language> {
        match self {
            Self::Like(language) | Self::FarFrom(language) => Some(language),
            Self::TooShort => None,
        }
    }
}

fn likeliest_language(counts: &Counts, accents: Accents) -> Language {
    let mut best = Language::English;
    let mut best_likelihood = f64::NEG_INFINITY;
    for language in Language::ALL {
        let likelihood = language.likelihood(counts, accents);
        if likelihood >= best_likelihood {
            best = language;
            best_likelihood = likelihood;
        }
    }
    best
}

fn is_near(letters: &Tally, profile: &Tally) -> bool {
    const ALLOWED_AT_ANY_LENGTH: f64 = 0.1;
    // Chance alone moves a short text's shares by about 1.8 over the root of its length.
    let allowed_for_chance = 2.0 / (letters.total() as f64).sqrt();
    distance(letters, profile) <= ALLOWED_AT_ANY_LENGTH + allowed_for_chance
}
