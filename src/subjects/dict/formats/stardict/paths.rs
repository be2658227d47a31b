//! Finding a dictionary's files from any one of them.

use std::path::{Path, PathBuf};

use crate::files::Source;

pub const SETTINGS_ENDINGS: &[&str] = &[".ifo"];
pub const INDEX_ENDINGS: &[&str] = &[".idx", ".idx.gz"];
pub const BODY_ENDINGS: &[&str] = &[".dict.dz", ".dict"];
/// Other spellings of the words. They are not read.
const SYNONYM_ENDINGS: &[&str] = &[".syn", ".syn.dz"];

pub fn is_stardict(source: &Source) -> bool {
    source.extension() == "ifo" || file_beside(source, SETTINGS_ENDINGS).is_some()
}

/// The name that the files share.
pub fn stem(source: &Source) -> Option<String> {
    let name = Path::new(without_ending(source)?).file_name()?;
    Some(name.to_str()?.to_owned())
}

/// The other files belong to the `.ifo` file.
pub fn companions(source: &Source) -> Vec<PathBuf> {
    if source.extension() != "ifo" {
        return Vec::new();
    }
    let endings = [INDEX_ENDINGS, BODY_ENDINGS, SYNONYM_ENDINGS].concat();
    let paths = endings.iter().map(|ending| file_beside(source, &[ending]));
    paths.flatten().collect()
}

pub fn file_beside(source: &Source, endings: &[&str]) -> Option<PathBuf> {
    let start = without_ending(source)?;
    let mut paths = endings
        .iter()
        .map(|ending| PathBuf::from([start, ending].concat()));
    paths.find(|path| path.is_file())
}

fn without_ending(source: &Source) -> Option<&str> {
    let path = source.path().to_str()?;
    let endings = [
        SETTINGS_ENDINGS,
        INDEX_ENDINGS,
        BODY_ENDINGS,
        SYNONYM_ENDINGS,
    ]
    .concat();
    endings.iter().find_map(|ending| path.strip_suffix(ending))
}
