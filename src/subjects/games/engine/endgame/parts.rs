//! Every part of one rack, numbered so that playing some tiles is a subtraction.
//!
//! A part's number has a digit for each kind of tile on the rack: how many of them it holds.

use crate::subjects::games::model::tiles::{RACK_SIZE, Tiles};
use crate::subjects::words::graph::bits;
use crate::subjects::words::tiles::{LetterSet, TILE_KINDS, TileKind, TileSet};

pub type Part = u8;

pub const NO_TILES: Part = 0;
pub const MOST_PARTS: usize = 1 << RACK_SIZE;

pub struct RackParts {
    /// By kind, the part that is one such tile.
    singles: [Part; TILE_KINDS],
    parts: Vec<PartFacts>,
}

#[derive(Clone, Copy, Default)]
struct PartFacts {
    tiles: Tiles,
    kinds: LetterSet,
    /// A bit for each tile of the rack. Of like tiles, a part has the first.
    members: u8,
    points: i32,
}

impl RackParts {
    pub fn of(rack: &Tiles, tile_set: TileSet) -> Self {
        let mut singles = [NO_TILES; TILE_KINDS];
        let mut parts = Vec::with_capacity(1 << rack.len());
        parts.push(PartFacts::default());
        let mut tiles_before = 0;
        for kind in bits(rack.kind_set()) {
            let single = parts.len();
            singles[usize::from(kind)] = single as Part;
            for smaller in 0..single * usize::from(rack.count(kind)) {
                let mut part = parts[smaller];
                part.members |= 1 << (tiles_before + part.tiles.count(kind));
                part.tiles.put(kind);
                part.kinds |= 1 << kind;
                part.points += tile_set.points(kind);
                parts.push(part);
            }
            tiles_before += rack.count(kind);
        }
        Self { singles, parts }
    }

    pub fn whole(&self) -> Part {
        (self.parts.len() - 1) as Part
    }

    #[inline]
    pub fn single(&self, kind: TileKind) -> Part {
        self.singles[usize::from(kind)]
    }

    pub fn tiles(&self, part: Part) -> Tiles {
        self.parts[usize::from(part)].tiles
    }

    #[inline]
    pub fn holds(&self, part: Part, smaller: Part) -> bool {
        self.parts[usize::from(smaller)].members & !self.parts[usize::from(part)].members == 0
    }

    #[inline]
    pub fn points(&self, part: Part) -> i32 {
        self.parts[usize::from(part)].points
    }

    /// The parts that are this one less a tile.
    #[inline]
    pub fn one_smaller(&self, part: Part) -> impl Iterator<Item = Part> {
        bits(self.parts[usize::from(part)].kinds).map(move |kind| part - self.single(kind))
    }
}
