//! What a word is worth in English tiles, with no premium squares.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// The tile values of A to Z.
pub const LETTER_POINTS: [u8; 26] = [
    1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10,
];

/// Under the course's rule, an entry of this many characters is too long to score.
const TOO_LONG: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lengths {
    /// An entry of ten characters or more scores nothing.
    CourseRule,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    pub points: i64,
    /// Why an entry scores nothing.
    pub reason: Option<&'static str>,
}

/// Lower case with accents folded to their letters. Other characters stay as they are.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::new();
    for character in text
        .nfd()
        .flat_map(char::to_lowercase)
        .filter(|&character| !is_combining_mark(character))
    {
        // Unicode gives no decomposition for strokes and ligatures.
        match character {
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ħ' => folded.push('h'),
            'ı' => folded.push('i'),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            other if other.is_lowercase() && !matches!(other, 'ª' | 'º') => {
                folded.extend(other.nfkd())
            }
            other => folded.push(other),
        }
    }
    folded
}

/// The word in tiles, if it is made only of letters that have one.
pub fn in_tiles(word: &str) -> Option<String> {
    Some(fold(word))
        .filter(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()))
}

pub fn points(text: &str) -> i64 {
    let letters = fold(text)
        .into_bytes()
        .into_iter()
        .filter(u8::is_ascii_lowercase);
    letters
        .map(|letter| i64::from(LETTER_POINTS[usize::from(letter - b'a')]))
        .sum()
}

pub fn score(entry: &str, lengths: Lengths) -> Score {
    let nothing = |reason| Score {
        points: 0,
        reason: Some(reason),
    };
    match points(entry) {
        _ if entry.is_empty() => nothing("no characters"),
        _ if lengths == Lengths::CourseRule
            && entry.graphemes(true).nth(TOO_LONG - 1).is_some() =>
        {
            nothing("10 or more characters")
        }
        0 => nothing("no letters from A to Z"),
        points => Score {
            points,
            reason: None,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_accents_make_no_difference() {
        for word in ["cafe", "CAFÉ", "cafe\u{301}", "c-a f.e!", "ｃａｆｅ"] {
            assert_eq!(points(word), 9, "{word}");
        }
        assert_eq!(
            (points("Søren"), points("Łódź"), points("straße")),
            (5, 14, 7)
        );
    }

    #[test]
    fn the_course_rule_counts_characters_as_people_see_them() {
        assert_eq!(score("CSCI 1350", Lengths::CourseRule).points, 8);
        assert_eq!(
            score("CSCI 13500", Lengths::CourseRule).reason,
            Some("10 or more characters")
        );
        assert_eq!(score(&"e\u{301}".repeat(9), Lengths::CourseRule).points, 9);
        assert_eq!(score("insulation", Lengths::Any).points, 10);
    }

    #[test]
    fn every_zero_has_its_reason() {
        assert_eq!(score("", Lengths::Any).reason, Some("no characters"));
        assert_eq!(
            score("123™", Lengths::Any).reason,
            Some("no letters from A to Z")
        );
    }
}
