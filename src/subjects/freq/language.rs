//! The usual letter and pair frequencies of four languages, and which of them a text is nearest.

use std::collections::BTreeMap;

use super::{Accents, Counts, Tally, Unit};

/// Fewer letters than this could be any language's.
const FEWEST_LETTERS: u64 = 20;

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
        let other_names = |language| match language {
            Self::English => ["en", "eng"],
            Self::Spanish => ["es", "español"],
            Self::French => ["fr", "français"],
            Self::German => ["de", "deutsch"],
        };
        let typed = typed.to_lowercase();
        Self::ALL.into_iter().find(|&language| {
            language.name().to_lowercase() == typed || other_names(language).contains(&&*typed)
        })
    }

    /// Counts in a million. There are none for trigrams or words.
    pub fn profile(self, unit: Unit, accents: Accents) -> Option<Tally> {
        let start = format!("{}\t{}\t", self.name(), unit.plural());
        let line = include_str!("../../../data/freq/profiles.tsv")
            .lines()
            .find_map(|line| line.strip_prefix(&start))?;
        let entries = line.split('\t').filter_map(|entry| entry.split_once('='));
        let tally = Tally::new(
            unit,
            entries.filter_map(|(item, count)| Some((item.to_owned(), count.parse().ok()?))),
        );
        Some(if accents == Accents::Folded {
            tally.folded()
        } else {
            tally
        })
    }

    /// The logarithm of the chance that this language gives the counts, by the pairs too if they were counted.
    fn likelihood(self, counts: &Counts, accents: Accents) -> f64 {
        /// For what the profile lacks: a foreign name, say.
        const STRAY: f64 = 1e-5;
        let of_tally = |tally: &Tally| {
            let profile = self.profile(tally.unit(), accents)?;
            Some(
                tally
                    .by_item()
                    .map(|(item, count)| {
                        count as f64 * (profile.share(profile.count(item)) + STRAY).ln()
                    })
                    .sum::<f64>(),
            )
        };
        counts.tallies.iter().filter_map(of_tally).sum()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nearest {
    Like(Language),
    /// It is the nearest, but the text is in another language or in cipher.
    FarFrom(Language),
    TooShort,
}

impl Nearest {
    pub fn to(counts: &Counts) -> Self {
        let Some(letters) = counts
            .of(Unit::Letters)
            .filter(|letters| letters.total() >= FEWEST_LETTERS)
        else {
            return Self::TooShort;
        };
        // Spanish typed with no accents is still Spanish.
        let accents = if letters.by_item().all(|(letter, _)| letter.is_ascii()) {
            Accents::Folded
        } else {
            Accents::Kept
        };
        let likelihoods =
            Language::ALL.map(|language| (language.likelihood(counts, accents), language));
        let language = likelihoods
            .into_iter()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(Language::English, |best| best.1);
        // Chance alone moves a short text's shares by about 1.8 over the root of its length.
        let allowed = 0.1 + 2.0 / (letters.total() as f64).sqrt();
        match language.profile(Unit::Letters, accents) {
            Some(profile) if distance(letters, &profile) <= allowed => Self::Like(language),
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

/// Every item of either tally, with its count in each.
pub fn side_by_side<'a>(one: &'a Tally, other: &'a Tally) -> Vec<(&'a str, [u64; 2])> {
    let mut both = BTreeMap::<&str, [u64; 2]>::new();
    for (side, tally) in [one, other].into_iter().enumerate() {
        tally
            .by_item()
            .for_each(|(item, count)| both.entry(item).or_default()[side] = count);
    }
    both.into_iter().collect()
}

/// The share of one text's items that would have to change for it to have the other's frequencies, from 0 to 1.
pub fn distance(one: &Tally, other: &Tally) -> f64 {
    side_by_side(one, other)
        .iter()
        .map(|&(_, [a, b])| (one.share(a) - other.share(b)).abs())
        .sum::<f64>()
        / 2.0
}
