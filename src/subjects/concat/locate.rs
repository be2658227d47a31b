//! Finding a file from its name as a person typed it: with no `.txt`, in another case, or with `_` for a space.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use crate::base::names;

/// A smaller folder is quick enough to list afresh.
const MANY_FILES: usize = 100;
const FRESH_FOR: Duration = Duration::from_secs(1);

/// Each folder is listed once, however many names are sought in it.
#[derive(Default)]
pub struct Finder {
    listings: HashMap<PathBuf, Listing>,
}

struct Listing {
    made: Instant,
    entries: HashMap<String, Vec<OsString>>,
}

fn loosely(name: &str) -> String {
    names::key(&name.replace('_', " "))
}

impl Finder {
    /// Lends a finder that remembers a large folder for a moment. Every file of an imported folder is tried as a
    /// manifest, and listing the folder for each would take quadratic time.
    pub fn with_recent<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static RECENT: RefCell<Finder> = RefCell::default());
        RECENT.with_borrow_mut(|finder| {
            finder.forget_stale(Instant::now());
            work(finder)
        })
    }

    fn forget_stale(&mut self, now: Instant) {
        self.listings.retain(|_, listing| {
            listing.entries.len() >= MANY_FILES && now < listing.made + FRESH_FOR
        });
    }

    /// The files that a name may mean. An exact spelling rules out the rest.
    pub fn find(&mut self, folder: &Path, typed: &str) -> Vec<PathBuf> {
        let spellings = [typed.to_owned(), format!("{typed}.txt")];
        if let Some(exact) = spellings
            .iter()
            .map(|name| folder.join(name))
            .find(|path| path.is_file())
        {
            return vec![exact];
        }
        let mut found = spellings
            .iter()
            .map(|name| self.find_loosely(folder, Path::new(&name.replace('\\', "/"))));
        found.find(|paths| !paths.is_empty()).unwrap_or_default()
    }

    fn find_loosely(&mut self, folder: &Path, typed: &Path) -> Vec<PathBuf> {
        let mut paths = vec![folder.to_owned()];
        for component in typed.components() {
            let step = |path: &PathBuf| match component {
                Component::Normal(name) => {
                    let alike = self.listing(path).get(&loosely(&name.to_string_lossy()));
                    let alike = alike.map_or(&[][..], Vec::as_slice);
                    let is_exact = alike.iter().any(|entry| entry == name);
                    alike
                        .iter()
                        .filter(|&entry| !is_exact || entry == name)
                        .map(|entry| path.join(entry))
                        .collect()
                }
                other => vec![path.join(other)],
            };
            paths = paths.iter().flat_map(step).collect();
        }
        paths.retain(|path| path.is_file());
        paths.sort();
        paths
    }

    fn listing(&mut self, folder: &Path) -> &HashMap<String, Vec<OsString>> {
        let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let folder = if folder.as_os_str().is_empty() {
                Path::new(".")
            } else {
                folder
            };
            let mut entries: HashMap<_, Vec<_>> = HashMap::new();
            for name in folder
                .read_dir()
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.file_name())
            {
                entries
                    .entry(loosely(&name.to_string_lossy()))
                    .or_default()
                    .push(name);
            }
            Listing {
                made: Instant::now(),
                entries,
            }
        });
        &listing.entries
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_folder_is_remembered_and_only_for_a_moment() {
        let (folder, mut finder, start) = (
            tempfile::tempdir().unwrap(),
            Finder::default(),
            Instant::now(),
        );
        let add = |name: &str| std::fs::write(folder.path().join(name), "").unwrap();
        let mut finds = |name: &str, now: Instant| {
            finder.forget_stale(now);
            !finder.find(folder.path(), name).is_empty()
        };
        assert!(!finds("part_1", start));
        (1..=MANY_FILES).for_each(|number| add(&format!("part {number}.txt")));
        assert!(finds("part_1", start));
        add("part 0.txt");
        assert!(!finds("part_0", start));
        assert!(finds("part_0", Instant::now() + FRESH_FOR));
    }
}
