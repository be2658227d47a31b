//! File names that promise something other than text, which no program would then open.

use std::path::Path;

use crate::base::error::{Error, Result};

/// What we can write under these names, and how such a file begins.
const SIGNATURES: [(&str, &[u8]); 3] = [("png", b"\x89PNG"), ("svg", b"<"), ("xlsx", b"PK")];
pub(super) const LONGEST_SIGNATURE: usize = 4;

const FOR_PRINTING: &str = "write .html, and print or save that from a browser";
/// What we never write, and what to ask for instead.
const NEVER_WRITTEN: [(&[&str], &str); 4] = [
    (
        &[
            "pdf", "doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "odp", "ps", "eps", "epub",
        ],
        FOR_PRINTING,
    ),
    (
        &["xls", "xlsm", "xlsb", "ods", "numbers"],
        "write .xlsx or .csv, which any spreadsheet opens",
    ),
    (
        &["jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "heic"],
        "a picture can be .png or .svg",
    ),
    (
        &[
            "zip", "gz", "tgz", "bz2", "xz", "zst", "7z", "tar", "parquet",
        ],
        "write .csv or .txt, and pack that afterwards",
    ),
];

fn extension_of(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// For before the command runs.
pub fn refuse_unwritable_type(path: &Path) -> Result<()> {
    let extension = extension_of(path);
    for (extensions, hint) in NEVER_WRITTEN {
        if extensions.contains(&extension.as_str()) {
            let cause = format!("homeroom cannot write .{extension} files");
            return Err(Error::new(cause).in_file(path.display()).hint(hint));
        }
    }
    Ok(())
}

/// `start` is the first bytes of what the command wrote.
pub(super) fn refuse_wrong_content(path: &Path, start: &[u8]) -> Result<()> {
    let extension = extension_of(path);
    for (named, signature) in SIGNATURES {
        if extension == named && !start.starts_with(signature) {
            let cause = format!("not written, as this result cannot be made a .{extension} file");
            let hint = "end the name in .txt; a table can also be .csv, .xlsx or .html";
            return Err(Error::new(cause).in_file(path.display()).hint(hint));
        }
    }
    Ok(())
}
