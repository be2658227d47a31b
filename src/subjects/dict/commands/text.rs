//! Taking a text of any size through the translator, a block at a time.

use super::flags::DictionaryFlags;
use crate::base::error::Result;
use crate::cli::Session;
use crate::files::Blocks;
use crate::subjects::dict::translate::{Piece, Translator};

/// What a command does with the translator's pieces.
pub trait PieceReceiver {
    fn receive(&mut self, piece: Piece<'_>);

    /// Called after each block, when the database has been let go. Output is written here, so that
    /// a slow reader of it holds no lock.
    fn flush(&mut self, _session: &mut Session) -> Result<()> {
        Ok(())
    }
}

pub fn walk_text(
    session: &mut Session,
    flags: &DictionaryFlags,
    mut blocks: Blocks,
    receiver: &mut impl PieceReceiver,
) -> Result<()> {
    let search = session.read(|db| flags.search(db))?;
    let mut translator = Translator::new(search);
    while let Some(block) = blocks.next_block()? {
        session.read(|db| translator.feed(db, block, &mut |piece| receiver.receive(piece)))?;
        receiver.flush(session)?;
    }
    session.read(|db| translator.finish(db, &mut |piece| receiver.receive(piece)))?;
    receiver.flush(session)
}
