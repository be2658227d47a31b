//! Finding a file from its name as a person typed it: with no `.txt`, in another case, or with `_` for a space.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use crate::names;

/// Each folder is listed once, however many names are sought in it.
#[derive(Default)]
pub struct Finder {
    listings: HashMap<PathBuf, HashMap<String, Vec<OsString>>>,
}

fn loosely(name: &str) -> String {
    names::key(&name.replace('_', " "))
}

impl Finder {
    /// The files that a name may mean. An exact spelling rules out the rest.
    pub fn find(&mut self, folder: &Path, typed: &str) -> Vec<PathBuf> {
        let spellings = [typed.to_owned(), format!("{typed}.txt")];
        if let Some(exact) = spellings.iter().map(|name| folder.join(name)).find(|path| path.is_file()) {
            return vec![exact];
        }
        let mut found = spellings.iter().map(|name| self.find_loosely(folder, Path::new(&name.replace('\\', "/"))));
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
                    alike.iter().filter(|&entry| !is_exact || entry == name).map(|entry| path.join(entry)).collect()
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
        self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
            let mut listing: HashMap<_, Vec<_>> = HashMap::new();
            for name in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()) {
                listing.entry(loosely(&name.to_string_lossy())).or_default().push(name);
            }
            listing
        })
    }
}
