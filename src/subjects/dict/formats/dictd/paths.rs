//! Finding either of a dictionary's two files from the other.

use std::path::{Path, PathBuf};

use crate::files::Source;

pub const INDEX_ENDING: &str = ".index";
pub const USUAL_BODY_ENDING: &str = ".dict.dz";
const BODY_ENDINGS: [&str; 3] = [USUAL_BODY_ENDING, ".dict", ".dict.gz"];

pub fn is_index(source: &Source) -> bool {
    source.extension() == "index"
}

/// The name that the two files share.
pub fn stem(source: &Source) -> Option<String> {
    let name = Path::new(without_ending(source)?).file_name()?;
    Some(name.to_str()?.to_owned())
}

/// None unless this is an index, and its body is there.
pub fn body_of_index(source: &Source) -> Option<PathBuf> {
    if !is_index(source) {
        return None;
    }
    BODY_ENDINGS
        .into_iter()
        .find_map(|ending| file_beside(source, ending))
}

pub fn index_of_body(source: &Source) -> Option<PathBuf> {
    file_beside(source, INDEX_ENDING)
}

fn file_beside(source: &Source, ending: &str) -> Option<PathBuf> {
    let path = PathBuf::from(format!("{}{ending}", without_ending(source)?));
    if path.is_file() { Some(path) } else { None }
}

/// None unless the path has one of the format's endings.
fn without_ending(source: &Source) -> Option<&str> {
    let path = source.path().to_str()?;
    BODY_ENDINGS
        .into_iter()
        .chain([INDEX_ENDING])
        .find_map(|ending| path.strip_suffix(ending))
}
