//! Choosing the editor for a file's layout.

use super::{Page, WantedSheet, literal, table, typed};
use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::FileForm;
use crate::subjects::grades::formats::{Sheet, System};

/// Edits a file's lines to say what is wanted, or says why its layout cannot.
pub fn update_page(
    sheet: &Sheet,
    form: &FileForm,
    wanted: &WantedSheet,
    page: &mut Page,
) -> Result<()> {
    if sheet.system != System::Plain {
        let cause = format!("it is an export from {}", sheet.system.name());
        return Err(Error::new(cause).hint("`export grades --for SYSTEM` writes a file to upload"));
    }
    match form {
        FileForm::Empty => typed::fill_empty(wanted, page),
        FileForm::Typed(layout) => typed::update(layout, sheet, wanted, page),
        FileForm::Table(layout) => table::update(layout, sheet, wanted, page),
        FileForm::Literal => literal::update(sheet, wanted, page),
    }
}
