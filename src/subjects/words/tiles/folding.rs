//! Bringing text as near to the letters a to z as it will come.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Lower case with accents folded to their letters. Other characters stay as they are.
pub(super) fn fold_every_accent(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::new();
    for character in text.nfd().flat_map(char::to_lowercase) {
        match character {
            accent if is_combining_mark(accent) => {}
            // Unicode gives no decomposition for these strokes and ligatures.
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ħ' => folded.push('h'),
            'ı' => folded.push('i'),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            // The signs in `1ª` and `1º` count as lower case, but are no letters.
            'ª' | 'º' => folded.push(character),
            // Such as the full-width `ｃ` and the ligature `ﬁ`.
            letter if letter.is_lowercase() => folded.extend(letter.nfkd()),
            other => folded.push(other),
        }
    }
    folded
}
