//! `demo`: a throwaway database with the samples in it.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::import;
use super::subjects::SUBJECTS;
use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Styled, Tone};

const THINGS_TO_TRY: [(&str, &str); 9] = [
    ("grade report", "everyone's grade in the sample course"),
    (
        "student show Ivy Sample",
        "a pupil's classes and terms, over two years",
    ),
    ("gradebook", "add and look up grades"),
    ("translate the fox jumps up", "word for word"),
    ("turtle", "draw a square or a triangle"),
    ("word define cold", "meanings, synonyms and antonyms"),
    ("scrabble", "the word game, for any number"),
    (
        "freq show 1030 Project 04 02 Sentences",
        "letter frequencies",
    ),
    ("help", "everything else"),
];

/// The temporary folder that holds the database and the sample files, until this is dropped.
pub struct Demo(TempDir);

impl Demo {
    pub fn new() -> Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix("homeroom-demo-")
            .tempdir()?;
        Ok(Self(folder))
    }

    pub fn database(&self) -> PathBuf {
        self.0.path().join("demo.db")
    }

    pub fn load(&self, session: &mut Session) -> Result<()> {
        let folder = self.0.path().join("samples");
        fs::create_dir(&folder)?;
        let mut files = Vec::new();
        for (name, content) in SUBJECTS.iter().flat_map(|subject| subject.samples) {
            let file = folder.join(name);
            fs::write(&file, content)?;
            files.push(file);
        }
        import::import_quietly(session, &files)?;
        session.transact("add the sample school", |tx| {
            SUBJECTS
                .iter()
                .try_for_each(|subject| (subject.finish_demo)(tx))
        })
    }

    pub fn introduce(session: &mut Session) {
        session.tell("This is a demo with sample data. Nothing that you do here is kept. Try:\n");
        for (command, what) in THINGS_TO_TRY {
            let command = Styled::new(Tone::Accent, format!("  {command:40}"));
            session.tell(command.followed_by(Tone::Plain, what));
        }
        session.tell("");
    }
}
