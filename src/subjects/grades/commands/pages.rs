//! Pages to print, which several commands write when `-o` names an HTML file.

use super::scope::Scope;
use crate::base::error::Result;
use crate::cli::Session;
use crate::subjects::grades::book::Book;
use crate::subjects::grades::card::CardBatch;
use crate::subjects::grades::formats::export::html;
use crate::subjects::grades::sql;

pub fn are_wanted(session: &Session) -> bool {
    matches!(session.output_extension().as_deref(), Some("html" | "htm"))
}

/// A page for each of the book's students.
pub fn write(scope: &mut Scope<'_>, book: &Book) -> Result<()> {
    scope.session.mark_output_private();
    let batch = CardBatch {
        book: book.clone(),
        marked: scope
            .session
            .read(|db| sql::scores::marked_assignments(db, book.course.id))?,
    };
    match &mut scope.gathering {
        Some(gathering) => gathering.add_pages(batch),
        None => scope
            .session
            .write_result(|out| html::write(&[batch], out))?,
    }
    scope.warn_of_traps(book)
}
