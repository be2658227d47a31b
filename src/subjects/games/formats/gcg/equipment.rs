//! Telling whether a record was made with English tiles on the standard board.

use super::lines::GcgLines;
use crate::subjects::games::model::game::GameTag;
use crate::subjects::games::model::settings::Equipment;

/// Lexicons of languages whose tiles have other values, without their version numbers.
const OTHER_LANGUAGES: [&str; 9] = [
    "ods", "fra", "rd", "deutsch", "osps", "fise", "file", "disc", "nsf",
];

pub fn equipment_of(lines: &GcgLines) -> Equipment {
    let mut turns = lines.turns.iter().map(|line| &line.turn);
    if turns.any(|turn| has_other_tile(&turn.rack) || has_other_tile(&turn.tiles)) {
        return Equipment::Other;
    }
    if lines.tags.iter().any(names_other_equipment) {
        return Equipment::Other;
    }
    Equipment::Standard
}

/// Such as `Ł`, or `[CH]`.
fn has_other_tile(tiles: &str) -> bool {
    tiles.contains(|symbol: char| symbol == '[' || (symbol.is_alphabetic() && !symbol.is_ascii()))
}

fn names_other_equipment(tag: &GameTag) -> bool {
    let value = tag.value.to_lowercase();
    match tag.name.as_str() {
        "tile-distribution" => value.contains("super") || !value.contains("english"),
        "board-layout" => {
            let is_standard = value.contains("standard15") || value.contains("crosswordgame");
            value.contains("super") || !is_standard
        }
        "lexicon" => OTHER_LANGUAGES.contains(&value.trim_end_matches(char::is_numeric)),
        _ => false,
    }
}
