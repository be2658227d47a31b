//! The languages that a dictionary can be said to be in.

use std::fmt;

use crate::base::names;

/// Each language's name, and then its two-letter code, its other codes and its names elsewhere, in
/// lower case and without accents.
const LANGUAGES: [(&str, &str); 20] = [
    ("English", "en eng ingles englisch anglais inglese"),
    (
        "Spanish",
        "es spa esp espanol castellano spanisch espagnol spagnolo",
    ),
    ("German", "de deu ger deutsch aleman allemand tedesco"),
    ("French", "fr fra francais frances franzosisch francese"),
    ("Italian", "it ita italiano italienisch italien"),
    ("Portuguese", "pt por portugues"),
    ("Latin", "la lat latein"),
    ("Dutch", "nl nld nederlands"),
    ("Russian", "ru rus русскии"),
    ("Chinese", "zh zho mandarin hanzi 中文"),
    ("Japanese", "ja jpn kanji 日本語"),
    ("Korean", "ko kor 한국어"),
    ("Arabic", "ar ara"),
    ("Greek", "el ell"),
    ("Polish", "pl pol polski"),
    ("Swedish", "sv swe svenska"),
    ("Turkish", "tr tur turkce"),
    ("Hindi", "hi hin"),
    ("Thai", "th tha"),
    ("Vietnamese", "vi vie"),
];

/// Its place in [`LANGUAGES`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Language(usize);

impl Language {
    pub const ENGLISH: Self = Self(0);
    pub const SPANISH: Self = Self(1);
    pub const GERMAN: Self = Self(2);
    pub const FRENCH: Self = Self(3);
    pub const ITALIAN: Self = Self(4);
    pub const CHINESE: Self = Self(9);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    /// Takes a name or a code, in any case.
    pub fn named(text: &str) -> Option<Self> {
        let text = names::without_accents(&text.trim().to_lowercase());
        let place = LANGUAGES.iter().position(|(name, others)| {
            name.eq_ignore_ascii_case(&text) || others.split(' ').any(|other| other == text)
        });
        place.map(Self)
    }

    pub fn code(self) -> &'static str {
        &LANGUAGES[self.0].1[..2]
    }

    pub fn name(self) -> &'static str {
        LANGUAGES[self.0].0
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_known_by_its_own_code_and_name() {
        for language in Language::all() {
            assert_eq!(Language::named(language.code()), Some(language));
            assert_eq!(Language::named(language.name()), Some(language));
        }
        assert_eq!(Language::named("Español"), Some(Language::SPANISH));
        assert_eq!(Language::CHINESE.name(), "Chinese");
        assert_eq!(Language::named("Elvish"), None);
    }
}
