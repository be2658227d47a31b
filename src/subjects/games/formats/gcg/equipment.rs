//! What a record says, or shows, of the tiles and the board that it was made with.

use super::lines::GcgLines;
use crate::subjects::games::model::game::GameTag;
use crate::subjects::words::tiles::TileSet;

/// Lexicons, without their version numbers, and the tiles that go with each.
const LEXICON_TILES: [(&str, &str); 9] = [
    ("ods", "french"),
    ("fra", "french"),
    ("rd", "german"),
    ("deutsch", "german"),
    ("fise", "spanish"),
    ("file", "spanish"),
    ("disc", "catalan"),
    ("osps", "polish"),
    ("nsf", "norwegian"),
];

pub enum NamedEquipment {
    Tiles(TileSet),
    /// Tiles that we lack, or another board.
    Other,
    /// Most older records name nothing.
    Unsaid,
}

pub fn named_equipment(tags: &[GameTag]) -> NamedEquipment {
    if tag_value(tags, "board-layout").is_some_and(|layout| !is_standard_board(&layout)) {
        return NamedEquipment::Other;
    }
    let Some(name) = tag_value(tags, "tile-distribution").or_else(|| tiles_of_lexicon(tags)) else {
        return NamedEquipment::Unsaid;
    };
    // Such as `english_scrabble`. Of `spanish` and `spanish-na`, the longer name is the later.
    let named = TileSet::all()
        .filter(|set| name.contains(set.name()))
        .last();
    match named {
        Some(tile_set) if !name.contains("super") => NamedEquipment::Tiles(tile_set),
        _ => NamedEquipment::Other,
    }
}

/// In lower case.
fn tag_value(tags: &[GameTag], name: &str) -> Option<String> {
    let tag = tags.iter().find(|tag| tag.name == name)?;
    Some(tag.value.to_lowercase())
}

fn is_standard_board(layout: &str) -> bool {
    (layout.contains("standard15") || layout.contains("crosswordgame")) && !layout.contains("super")
}

fn tiles_of_lexicon(tags: &[GameTag]) -> Option<String> {
    let lexicon = tag_value(tags, "lexicon")?;
    let family = lexicon.trim_end_matches(char::is_numeric);
    let (_, tiles) = LEXICON_TILES.iter().find(|(name, _)| *name == family)?;
    Some((*tiles).to_owned())
}

/// Such as `Ł`, or `[CH]`.
pub fn shows_tiles_that_english_lacks(lines: &GcgLines) -> bool {
    let mut turns = lines.turns.iter().map(|line| &line.turn);
    turns.any(|turn| has_other_tile(&turn.rack) || has_other_tile(&turn.tiles))
}

fn has_other_tile(tiles: &str) -> bool {
    tiles.contains(|symbol: char| symbol == '[' || (symbol.is_alphabetic() && !symbol.is_ascii()))
}
