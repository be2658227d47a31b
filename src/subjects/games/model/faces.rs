//! Tiles as a record writes them. One of several letters is in brackets, as in `[CH]U[RR]O`.

use unicode_normalization::UnicodeNormalization;

use crate::subjects::words::tiles::TileSet;

/// What is written on each tile of a word or a rack. It serves for the tiles of any language.
pub fn faces(text: &str) -> impl Iterator<Item = &str> {
    let mut unread = text;
    std::iter::from_fn(move || {
        let (face, rest) = split_first_face(unread)?;
        unread = rest;
        Some(face)
    })
}

fn split_first_face(text: &str) -> Option<(&str, &str)> {
    if let Some(after_bracket) = text.strip_prefix('[')
        && let Some(face_and_rest) = after_bracket.split_once(']')
    {
        return Some(face_and_rest);
    }
    let first = text.chars().next()?;
    Some(text.split_at(first.len_utf8()))
}

/// Adds a face to a record's text, in brackets if it needs them.
pub fn push_face(text: &mut String, face: &str) {
    if face.chars().count() > 1 {
        text.extend(["[", face, "]"]);
    } else {
        text.push_str(face);
    }
}

/// A word as a person types it, in a record's form: `Chillé` gives `[Ch]i[ll]e`.
pub fn typed_word(word: &str, tile_set: TileSet) -> String {
    with_brackets(&without_tileless_accents(word, tile_set), tile_set, |_| {
        true
    })
}

/// Supplies the brackets that leave no doubt. Catalan has no Y, so `NY` must be one tile, whereas a
/// Spanish rack may hold both C and H.
pub fn with_certain_brackets(text: &str, tile_set: TileSet) -> String {
    with_brackets(text, tile_set, |face| {
        faces(face).any(|part| tile_set.letter_with_face(part).is_none())
    })
}

fn with_brackets(text: &str, tile_set: TileSet, is_one_tile: impl Fn(&str) -> bool) -> String {
    let mut written = String::new();
    let mut unread = text;
    while let Some((mut face, mut rest)) = split_first_face(unread) {
        if let Some((_, after_letter)) = tile_set.first_letter(unread) {
            let letter = &unread[..unread.len() - after_letter.len()];
            if is_one_tile(letter) {
                face = letter;
                rest = after_letter;
            }
        }
        push_face(&mut written, face);
        unread = rest;
    }
    written
}

/// Each letter keeps its case, which tells a blank.
fn without_tileless_accents(word: &str, tile_set: TileSet) -> String {
    let mut plain = String::new();
    for character in word.nfc() {
        let folded = tile_set.fold(&character.to_string());
        // Few keyboards have a capital ß.
        if character.is_uppercase() || (character == 'ß' && word.contains(char::is_uppercase)) {
            plain += &folded.to_uppercase();
        } else {
            plain += &folded;
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_word_gets_its_brackets_and_keeps_its_blanks() {
        for (set, typed, written) in [
            ("spanish", "chURRÓ", "[ch]U[RR]O"),
            ("spanish", "[CH]A(Ñ).", "[CH]A(Ñ)."),
            ("german", "GRÖßE", "GRÖSSE"),
            ("catalan", "COL·LA", "CO[L·L]A"),
        ] {
            assert_eq!(typed_word(typed, set.parse().unwrap()), written);
        }
    }

    #[test]
    fn a_rack_gets_only_the_brackets_that_are_certain() {
        for (set, typed, written) in [
            ("spanish", "CHLL", "CHLL"),
            ("catalan", "LLNYQU", "LL[NY][QU]"),
        ] {
            assert_eq!(with_certain_brackets(typed, set.parse().unwrap()), written);
        }
    }
}
