//! Tools, run as ignored tests, that write the packed files in `data/words` again from their
//! sources. `data/words/README.md` has the commands.

mod everyday;
mod output;
mod princeton;
mod sources;
