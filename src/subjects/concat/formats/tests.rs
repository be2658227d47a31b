use std::fs;
use std::path::Path;
use std::time::Instant;

use proptest::prelude::*;

use super::finder::{FRESH_FOR, FileFinder, MANY_FILES};
use super::manifest;
use crate::files::Source;

fn add_part(folder: &Path, number: usize) {
    fs::write(folder.join(format!("Part {number}.txt")), "text").unwrap();
}

#[test]
fn a_small_folder_is_listed_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut finder = FileFinder::default();
    let start = Instant::now();
    assert!(finder.find(folder, "part_1").is_empty());

    add_part(folder, 1);
    finder.forget_stale(start);
    assert_eq!(finder.find(folder, "part_1").len(), 1);
}

#[test]
fn a_large_folder_is_remembered_only_for_a_moment() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for number in 1..=MANY_FILES {
        add_part(folder, number);
    }
    let mut finder = FileFinder::default();
    let start = Instant::now();
    assert!(finder.find(folder, "part_0").is_empty());

    add_part(folder, 0);
    finder.forget_stale(start);
    assert!(finder.find(folder, "part_0").is_empty());

    finder.forget_stale(Instant::now() + FRESH_FOR);
    assert_eq!(finder.find(folder, "part_0").len(), 1);
}

/// Scraps of a part's name, among other characters.
const JUMBLED_MANIFEST: &str = "(part|PART_1|part 1| 1|\\.txt|[ ,#\"\n]|\\./|[^/\\\\.]){0,12}";

proptest! {
    #![proptest_config(crate::base::seeded::cases(200))]

    #[test]
    fn any_manifest_gives_files_that_exist_or_an_error(text in JUMBLED_MANIFEST) {
        let folder = tempfile::tempdir().unwrap();
        add_part(folder.path(), 1);
        let path = folder.path().join("list.txt");
        let source = Source::from_bytes(&path.to_string_lossy(), text);

        let _ = manifest::likeness(&source);
        for part in manifest::part_paths(&source).unwrap_or_default() {
            prop_assert!(part.is_file());
        }
    }
}
