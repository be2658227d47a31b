//! Taking a text of any size through the translator, a block at a time.

use super::flags::DictionaryFlags;
use crate::base::error::Result;
use crate::base::limits;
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

#[derive(clap::Args)]
pub struct TextFlags {
    #[command(flatten)]
    pub dictionaries: DictionaryFlags,
    /// Take the names of people and places as they are
    #[arg(long)]
    keep_names: bool,
}

pub fn walk_text(
    session: &mut Session,
    flags: &TextFlags,
    mut blocks: Blocks,
    receiver: &mut impl PieceReceiver,
) -> Result<()> {
    if flags.keep_names {
        return walk_with_names(session, &flags.dictionaries, &whole_text(blocks)?, receiver);
    }
    let search = session.read(|db| flags.dictionaries.search(db))?;
    let mut translator = Translator::new(search);
    while let Some(block) = blocks.next_block()? {
        session.read(|db| translator.feed(db, block, &mut |piece| receiver.receive(piece)))?;
        receiver.flush(session)?;
    }
    session.read(|db| translator.finish(db, &mut |piece| receiver.receive(piece)))?;
    receiver.flush(session)
}

/// Names are told by the whole text, so it must be read first.
pub fn walk_with_names(
    session: &mut Session,
    flags: &DictionaryFlags,
    text: &str,
    receiver: &mut impl PieceReceiver,
) -> Result<()> {
    session.read(|db| {
        let mut translator = Translator::new(flags.search(db)?);
        translator.translate_with_names(db, text, &mut |piece| receiver.receive(piece))
    })?;
    receiver.flush(session)
}

pub fn whole_text(mut blocks: Blocks) -> Result<String> {
    let mut text = String::new();
    while let Some(block) = blocks.next_block()? {
        text.push_str(block);
        limits::WHOLE_TEXT.check(text.len())?;
    }
    Ok(text)
}

pub fn writes_html(session: &Session) -> bool {
    matches!(session.output_extension().as_deref(), Some("html" | "htm"))
}
