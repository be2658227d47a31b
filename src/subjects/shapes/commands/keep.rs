//! `shape run --keep`: what Python drew, as a shape in the library.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::names::{self, listed};
use crate::base::paths;
use crate::cli::Session;
use crate::subjects::shapes::import::{MayReplace, store};
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::limits::SOURCE_SIZE;
use crate::subjects::shapes::rules::run::ProgramRun;
use crate::subjects::shapes::sql;

pub struct Keepsake<'a> {
    shape: Shape,
    program: &'a Path,
}

impl<'a> Keepsake<'a> {
    pub fn of(run: &ProgramRun, name: &str, program: &'a Path) -> Result<Self> {
        let (Some(recording), false) = (&run.recording, run.drawing.scene.is_empty()) else {
            return Err(Error::new(
                "Python drew nothing, so there is nothing to keep",
            ));
        };
        SOURCE_SIZE
            .check(recording.len())
            .map_err(|error| error.within("its picture can't be kept"))?;

        let file = names::tidy(&paths::short_source(&paths::display_name(program)));
        let source = format!("; drawn by {file}\n{recording}");
        let shape = Shape::new(names::given("shape", name)?, ShapeKind::Recording, source);
        Ok(Self { shape, program })
    }
}

/// A drawing replaces an earlier one of the same program without being told to.
pub fn keep(session: &mut Session, keepsakes: &[Keepsake], replace: bool) -> Result<()> {
    let what = match keepsakes {
        [only] => format!("the shape {}", only.shape.name),
        _ => names::counted(keepsakes.len(), "shape"),
    };
    let may_replace = if replace {
        MayReplace::Anything
    } else {
        MayReplace::FromThisFile
    };
    session.transact(&format!("keep {what}"), |tx| {
        let mut library = sql::library(tx)?;
        let mut clashes = Vec::new();
        for Keepsake { shape, program } in keepsakes {
            let shapes = [shape.clone()];
            clashes.extend(store(tx, &library, &shapes, program, may_replace)?.clashes);
            library = library.with(shapes);
        }
        refuse_clashes(&clashes)
    })?;
    session.tell(format!("Kept {what}."));
    Ok(())
}

fn refuse_clashes(clashes: &[String]) -> Result<()> {
    let names = listed(clashes, "and");
    match clashes {
        [] => Ok(()),
        [_] => Err(
            Error::new(format!("there is already a different shape named {names}"))
                .hint("add --replace to take the new drawing, or give one program --name"),
        ),
        _ => Err(
            Error::new(format!("there are already different shapes named {names}"))
                .hint("add --replace to take the new drawings"),
        ),
    }
}
