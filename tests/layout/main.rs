//! Who may import whom. `docs/architecture.md` gives the reasons.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{Names, SourceFile, SourceTree};

/// Each top-level folder, and the others from which it may import.
const LAYERS: [(&str, &[&str]); 8] = [
    ("base", &[]),
    ("files", &["base"]),
    ("store", &["base"]),
    ("report", &["base"]),
    ("picture", &["base"]),
    ("cli", &["base", "files", "store", "report", "picture"]),
    (
        "subjects",
        &["base", "files", "store", "report", "picture", "cli"],
    ),
    (
        "app",
        &[
            "base", "files", "store", "report", "picture", "cli", "subjects",
        ],
    ),
];

/// Every subject that uses another, and the one that it uses.
const TIES: [(&str, &str); 8] = [
    ("cipher", "freq"),
    ("cipher", "words"),
    ("concat", "marking"),
    ("dict", "words"),
    ("freq", "marking"),
    // Only `grades::class_list`, for the players of a class.
    ("games", "grades"),
    ("games", "words"),
    ("words", "marking"),
];

const SQL_STATEMENTS: [&str; 5] = ["SELECT ", "INSERT ", "UPDATE ", "DELETE FROM", "CREATE "];

#[track_caller]
fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: BTreeSet<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn subject_of(module: &[String]) -> Option<&str> {
    match module {
        [folder, subject, ..] if folder == "subjects" => Some(subject),
        _ => None,
    }
}

/// Whether a module is in that part of a subject, such as its `sql`.
fn is_in_part(module: &[String], part: &str) -> bool {
    subject_of(module).is_some() && module.get(2).is_some_and(|name| name == part)
}

fn mentions_crate(file: &SourceFile, name: &str) -> bool {
    file.paths.iter().any(|path| path[0] == name)
}

#[test]
fn a_layer_imports_only_from_those_below_it() {
    let tree = SourceTree::of_this_crate();
    let layers = BTreeMap::from(LAYERS);
    let mut faults = Vec::new();
    for file in tree.files() {
        let layer = file.module[0].as_str();
        if layer == "lib" || layer == "main" {
            continue;
        }
        let allowed = layers.get(layer).expect("every folder is a known layer");
        for used in tree.used_by(file) {
            if let Some(other) = used.first()
                && other != layer
                && !allowed.contains(&other.as_str())
            {
                faults.push(format!("{} uses {other}", file.name()));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn the_ties_between_subjects_are_those_listed() {
    let tree = SourceTree::of_this_crate();
    let mut ties = BTreeSet::new();
    for file in tree.files() {
        for used in tree.used_by(file) {
            if let Some(user) = subject_of(&file.module)
                && let Some(other) = subject_of(&used)
                && user != other
            {
                ties.insert((user.to_owned(), other.to_owned()));
            }
        }
    }
    let listed = TIES.map(|(user, other)| (user.to_owned(), other.to_owned()));
    assert_eq!(ties, BTreeSet::from(listed));
}

#[test]
fn only_a_subjects_commands_see_the_command_line() {
    let tree = SourceTree::of_this_crate();
    let mut faults = Vec::new();
    for file in tree.files() {
        let is_command_line = matches!(file.module[0].as_str(), "app" | "cli");
        if is_command_line || is_in_part(&file.module, "commands") {
            continue;
        }
        if subject_of(&file.module).is_some() && mentions_crate(file, "clap") {
            faults.push(format!("{} uses clap", file.name()));
        }
        for used in tree.used_by(file) {
            if used.starts_with(&["cli".into()]) || is_in_part(&used, "commands") {
                faults.push(format!("{} uses {}", file.name(), used.join("/")));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn only_the_store_and_a_subjects_sql_hold_sql() {
    let tree = SourceTree::of_this_crate();
    let mut faults = Vec::new();
    for file in tree.files() {
        if file.module[0] == "store" || is_in_part(&file.module, "sql") || file.is_test() {
            continue;
        }
        for text in &file.strings {
            if SQL_STATEMENTS.iter().any(|start| text.contains(start)) {
                faults.push(format!("{}: {text}", file.name()));
            }
        }
    }
    assert_none(faults);
}

/// A column that a later format adds would break an insert that names none.
#[test]
fn every_insert_names_its_columns() {
    let tree = SourceTree::of_this_crate();
    let mut faults = Vec::new();
    for file in tree.files().filter(|file| !file.is_test()) {
        for text in &file.strings {
            let words: Vec<&str> = text
                .split_whitespace()
                .filter(|word| *word != "\\")
                .collect();
            for window in words.windows(3) {
                if let ["INTO", table, next] = window
                    && !table.contains('(')
                    && !next.starts_with('(')
                {
                    faults.push(format!("{}: {text}", file.name()));
                }
            }
        }
    }
    assert_none(faults);
}

/// For each file or folder, those beside it that it uses. A folder's own `mod.rs` counts as one of
/// the files in it.
fn uses_among_neighbours(tree: &SourceTree) -> BTreeMap<Names, BTreeSet<Names>> {
    let mut uses: BTreeMap<Names, BTreeSet<Names>> = BTreeMap::new();
    for file in tree.files().filter(|file| !file.is_test()) {
        for used in tree.used_by(file) {
            let shared = file.module.iter().zip(&used).take_while(|(a, b)| a == b);
            let depth = shared.count();
            uses.entry(entry_at(&file.module, depth))
                .or_default()
                .insert(entry_at(&used, depth));
        }
    }
    uses
}

/// The file or folder that holds a module, within the folder that its first `depth` names make.
fn entry_at(module: &[String], depth: usize) -> Names {
    let mut entry = module[..depth].to_vec();
    entry.push(module.get(depth).cloned().unwrap_or("mod".into()));
    entry
}

/// A shortest way from a file or folder back to itself.
fn circle_through(start: &Names, uses: &BTreeMap<Names, BTreeSet<Names>>) -> Option<String> {
    let mut seen = BTreeSet::new();
    let mut ways = std::collections::VecDeque::from([(start, start.join("/"))]);
    while let Some((end, way)) = ways.pop_front() {
        for next in uses.get(end).into_iter().flatten() {
            let longer = format!("{way} -> {}", next[next.len() - 1]);
            if next == start {
                return Some(longer);
            }
            if seen.insert(next) {
                ways.push_back((next, longer));
            }
        }
    }
    None
}

fn circles(tree: &SourceTree) -> Vec<String> {
    let uses = uses_among_neighbours(tree);
    uses.keys()
        .filter(|entry| tree.is_folder(entry))
        .filter_map(|folder| circle_through(folder, &uses))
        .collect()
}

#[test]
fn no_folder_is_part_of_a_circle() {
    assert_none(circles(&SourceTree::of_this_crate()));
}

#[test]
fn a_circle_is_seen_through_re_exports_aliases_and_macros() {
    let tree = SourceTree::of(&[
        ("top/mod.rs", "pub use book::Book;"),
        (
            "top/book.rs",
            "use crate::top::{self as here}; fn f() { row![here::sql::all()]; }",
        ),
        ("top/sql/mod.rs", ""),
        ("top/sql/books.rs", "use crate::top::Book;"),
    ]);
    assert_eq!(circles(&tree), ["top/sql -> book -> sql"]);
}
