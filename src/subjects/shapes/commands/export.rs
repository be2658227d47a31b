//! `export shapes`.

use super::grammar::Export;
use super::picture;
use crate::base::error::{Error, Result};
use crate::cli::Session;
use crate::subjects::shapes::{formats, sql};

pub fn export(session: &mut Session, Export::Shapes { name }: Export) -> Result<()> {
    let library = session.read(sql::library)?;
    let shapes = match &name {
        Some(name) => library.with_its_parts(library.named(name)?),
        None => library.own().iter().collect(),
    };
    if shapes.is_empty() {
        return Err(Error::new("you have no shapes to export")
            .hint("name one from `shape list --builtin`, or add one with `shape define`"));
    }

    let extension = session.output_extension().unwrap_or_default();
    if picture::writes_an_image(session) {
        let name = name.as_deref().unwrap_or("NAME");
        return Err(Error::new("an export is text, not a picture")
            .hint(format!("`shape draw {name} -o FILE.{extension}`")));
    }
    let text = formats::write(&shapes, &extension)?;
    session.write_result(|out| Ok(out.write_all(text.as_bytes())?))
}
