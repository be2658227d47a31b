//! The one refusal for a workbook that cannot be read. The libraries' own reasons help no teacher.

use crate::base::error::Error;
use crate::files::not_text;

pub(super) fn unreadable() -> Error {
    not_text::other_format(
        "it is not a workbook that can be read: it may be another kind of document, damaged or \
         locked",
    )
}
