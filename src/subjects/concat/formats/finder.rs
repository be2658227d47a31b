//! Finding a file from its name as a person typed it: with no `.txt`, in another case, or with `_`
//! for a space.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use crate::base::names;

/// A smaller folder is quick enough to list afresh.
pub(super) const MANY_FILES: usize = 100;
pub(super) const FRESH_FOR: Duration = Duration::from_secs(1);

/// Each folder is listed once, however many names are sought in it.
#[derive(Default)]
pub struct FileFinder {
    listings: HashMap<PathBuf, FolderListing>,
}

struct FolderListing {
    made: Instant,
    /// The names in the folder, under their [`loose_key`].
    names: HashMap<String, Vec<OsString>>,
}

impl FileFinder {
    /// Lends a finder that remembers a large folder for a moment. Every file of an imported folder
    /// is tried as a manifest, and listing the folder for each would take quadratic time.
    pub fn with_recent<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static RECENT: RefCell<FileFinder> = RefCell::default());
        RECENT.with_borrow_mut(|finder| {
            finder.forget_stale(Instant::now());
            work(finder)
        })
    }

    pub(super) fn forget_stale(&mut self, now: Instant) {
        self.listings.retain(|_, listing| {
            listing.names.len() >= MANY_FILES && now < listing.made + FRESH_FOR
        });
    }

    /// The files that a name may mean. An exact spelling rules out the rest.
    pub fn find(&mut self, folder: &Path, typed: &str) -> Vec<PathBuf> {
        let spellings = [typed.to_owned(), format!("{typed}.txt")];
        for spelling in &spellings {
            let path = folder.join(spelling);
            if path.is_file() {
                return vec![path];
            }
        }
        for spelling in &spellings {
            let with_slashes = spelling.replace('\\', "/");
            let paths = self.find_loosely(folder, Path::new(&with_slashes));
            if !paths.is_empty() {
                return paths;
            }
        }
        Vec::new()
    }

    /// Follows the typed path a name at a time, through every folder that each name may mean.
    fn find_loosely(&mut self, folder: &Path, typed: &Path) -> Vec<PathBuf> {
        let mut paths = vec![folder.to_owned()];
        for component in typed.components() {
            let mut longer = Vec::new();
            for path in &paths {
                match component {
                    Component::Normal(name) => longer.extend(self.children_like(path, name)),
                    root_or_dots => longer.push(path.join(root_or_dots)),
                }
            }
            paths = longer;
        }
        paths.retain(|path| path.is_file());
        paths.sort();
        paths
    }

    fn children_like(&mut self, folder: &Path, typed: &OsStr) -> Vec<PathBuf> {
        let listing = self
            .listings
            .entry(folder.to_owned())
            .or_insert_with(|| FolderListing::read(folder));
        let Some(alike) = listing.names.get(&loose_key(typed)) else {
            return Vec::new();
        };
        if alike.iter().any(|name| name == typed) {
            return vec![folder.join(typed)];
        }
        alike.iter().map(|name| folder.join(name)).collect()
    }
}

impl FolderListing {
    /// A folder that cannot be read counts as empty.
    fn read(folder: &Path) -> Self {
        let folder = if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        };
        let mut names: HashMap<String, Vec<OsString>> = HashMap::new();
        if let Ok(entries) = folder.read_dir() {
            for entry in entries.flatten() {
                let name = entry.file_name();
                names.entry(loose_key(&name)).or_default().push(name);
            }
        }
        Self {
            made: Instant::now(),
            names,
        }
    }
}

fn loose_key(name: &OsStr) -> String {
    names::key(&name.to_string_lossy().replace('_', " "))
}
