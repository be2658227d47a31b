//! Pages to print, which several commands write when `-o` names an HTML file.

use super::scope::Scope;
use crate::base::error::Result;
use crate::cli::Session;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::formats::export::html;

pub fn are_wanted(session: &Session) -> bool {
    matches!(session.output_extension().as_deref(), Some("html" | "htm"))
}

/// A page for each of the book's students.
pub fn write(scope: &mut Scope<'_>, book: &Book) -> Result<()> {
    scope.session.mark_output_private();
    match &mut scope.gathering {
        Some(gathering) => gathering.add_pages(book),
        None => scope
            .session
            .write_result(|out| html::write(std::slice::from_ref(book), out))?,
    }
    scope.warn_of_traps(book)
}
