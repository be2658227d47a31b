//! Reading `data/words/tiles.tsv`, which has a row for each tile and a column for each set.

use std::sync::LazyLock;

use super::{BLANK, Letter, TILE_KINDS};

const INTACT: &str = "the built-in tile sets are intact";

/// English comes first.
pub(super) static TILE_TABLES: LazyLock<Vec<TileTable>> = LazyLock::new(read_tables);

pub(super) struct TileTable {
    pub name: &'static str,
    /// By letter, in capitals.
    pub faces: Vec<&'static str>,
    /// By letter, in lower case.
    pub small_faces: Vec<String>,
    pub counts: [u8; TILE_KINDS],
    /// There is one for any byte, so that a look-up needs no bounds check.
    pub points: [u8; 256],
    /// The letters from A to Z, by their codes in either case.
    pub ascii_letters: [Option<Letter>; 128],
    /// The rest, such as `Ñ` and `CH`.
    pub other_letters: Vec<Letter>,
}

fn read_tables() -> Vec<TileTable> {
    let mut rows = include_str!("../../../../data/words/tiles.tsv").lines();
    let names = rows.next().expect(INTACT).split('\t').skip(1);
    let mut tables: Vec<TileTable> = names.map(TileTable::named).collect();
    for row in rows {
        let (face, cells) = row.split_once('\t').expect(INTACT);
        for (table, cell) in tables.iter_mut().zip(cells.split('\t')) {
            if let Some((count, points)) = cell.split_once('/') {
                let count = count.parse().expect(INTACT);
                table.add(face, count, points.parse().expect(INTACT));
            }
        }
    }
    tables
}

impl TileTable {
    fn named(name: &'static str) -> Self {
        Self {
            name,
            faces: Vec::new(),
            small_faces: Vec::new(),
            counts: [0; TILE_KINDS],
            points: [0; 256],
            ascii_letters: [None; 128],
            other_letters: Vec::new(),
        }
    }

    fn add(&mut self, face: &'static str, count: u8, points: u8) {
        if face == "?" {
            self.counts[usize::from(BLANK)] = count;
            return;
        }
        let letter = self.faces.len() as Letter;
        assert!(letter < BLANK, "{INTACT}");
        self.faces.push(face);
        self.small_faces.push(face.to_lowercase());
        self.counts[usize::from(letter)] = count;
        self.points[usize::from(letter)] = points;
        if let &[code] = face.as_bytes() {
            self.ascii_letters[usize::from(code)] = Some(letter);
            self.ascii_letters[usize::from(code.to_ascii_lowercase())] = Some(letter);
        } else {
            self.other_letters.push(letter);
        }
    }
}
