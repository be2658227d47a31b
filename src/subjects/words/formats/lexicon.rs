//! A lexicon: a word a line, with or without its definition after it, or a table of the two.

use std::io::Write;

use crate::base::error::{Error, Notices, Result};
use crate::base::limits;
use crate::base::names::{self, counted};
use crate::files::{Likeness, Row, Separator, Source};
use crate::subjects::words::model::{LexiconWords, WORD_LENGTH};
use crate::subjects::words::tiles::TileSet;

/// Nobody sets so many words to be scored, and in alphabetical order.
const FEWEST_BARE_WORDS: usize = 400;
const FEWEST_DEFINED_WORDS: usize = 3;
/// Shares of a file's lines, in percent.
const NEARLY_ALL: usize = 90;
const MOST: usize = 70;
/// A table's header is looked for in so many rows.
const MOST_TITLE_ROWS: usize = 20;
/// Tournament lists put one of these after a word that other lists lack.
const WORD_SIGNS: [char; 4] = ['#', '+', '$', '*'];

struct LexiconLine<'a> {
    word: &'a str,
    /// Empty if there is none.
    definition: &'a str,
}

impl<'a> LexiconLine<'a> {
    /// None for a blank line or a comment.
    fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim_matches(is_gap);
        if line.is_empty() || line.starts_with('#') {
            return None;
        }
        let (word, rest) = line.split_once(is_gap).unwrap_or((line, ""));
        let definition = rest.trim_start_matches(is_gap).trim_start_matches("- ");
        Some(Self {
            word: word.trim_matches('"'),
            definition: unquoted(definition).unwrap_or(definition),
        })
    }

    fn has_no_definition(&self) -> bool {
        self.definition.is_empty()
    }

    fn has_word_in_capitals(&self) -> bool {
        self.word.chars().count() > 1 && self.word.chars().all(char::is_uppercase)
    }

    /// Some lists sort an accented letter with the plain one, and some after Z.
    fn may_precede(&self, next: &Self) -> bool {
        let english = TileSet::english();
        self.word.to_lowercase() < next.word.to_lowercase()
            || (self.word != next.word && english.fold(self.word) <= english.fold(next.word))
    }

    fn is_bare_word(&self) -> bool {
        self.has_no_definition() && TileSet::english().playable(self.word).is_some()
    }

    /// As tournament lists have it: `AA rough lava`.
    fn is_defined_word(&self) -> bool {
        self.has_word_in_capitals()
            && self.definition.contains(' ')
            && self.definition.contains(char::is_lowercase)
    }
}

/// What may stand between a word and its definition.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | ':' | '=' | '|')
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

/// The lines at the top of a file, by which the whole is judged.
struct TopLines<'a>(Vec<LexiconLine<'a>>);

impl<'a> TopLines<'a> {
    fn of(source: &'a Source) -> Result<Self> {
        let lines = source.head()?.lines().filter_map(LexiconLine::parse);
        Ok(Self(lines.collect()))
    }

    /// Whether at least `percent` of the lines pass a test.
    fn pass(&self, percent: usize, test: fn(&LexiconLine<'a>) -> bool) -> bool {
        let passing = self.0.iter().filter(|line| test(line)).count();
        passing * 100 >= self.0.len() * percent
    }

    fn are_nearly_in_order(&self) -> bool {
        let rising_pairs = self
            .0
            .windows(2)
            .filter(|pair| pair[0].may_precede(&pair[1]));
        // The first line is in order whatever it is.
        let in_order = 1 + rising_pairs.count();
        in_order * 100 >= self.0.len() * NEARLY_ALL
    }

    fn are_many_bare_words(&self) -> bool {
        self.0.len() >= FEWEST_BARE_WORDS && self.pass(NEARLY_ALL, LexiconLine::is_bare_word)
    }

    fn are_defined_words(&self) -> bool {
        self.0.len() >= FEWEST_DEFINED_WORDS && self.pass(NEARLY_ALL, LexiconLine::is_defined_word)
    }

    /// `Our club words` can be told from a word and its definition only if the list has no
    /// definitions, or has its words in capitals.
    fn would_show_up_a_title(&self) -> bool {
        self.pass(MOST, LexiconLine::has_no_definition)
            || self.pass(MOST, LexiconLine::has_word_in_capitals)
    }
}

pub fn likeness(source: &Source) -> Result<Likeness> {
    let top = TopLines::of(source)?;
    if (top.are_many_bare_words() || top.are_defined_words()) && top.are_nearly_in_order() {
        Ok(Likeness::Certain)
    } else {
        Ok(Likeness::Unlike)
    }
}

/// Lines that cannot be played, such as `it's` or a title, are left out with a warning.
pub fn read(source: &Source, tile_set: TileSet, notices: &mut Notices) -> Result<LexiconWords> {
    let mut reader = LexiconReader {
        source,
        tile_set,
        lost_accents: Vec::new(),
        words: LexiconWords::new(),
        unplayable_lines: Vec::new(),
    };
    match LexiconTable::find(source)? {
        Some(table) => reader.read_table(&table)?,
        None => reader.read_lines()?,
    }
    reader.finish(notices)
}

/// A table whose header names a column of words and one of definitions.
struct LexiconTable {
    separator: Separator,
    header_line: usize,
    word_column: usize,
    definition_column: usize,
}

impl LexiconTable {
    fn find(source: &Source) -> Result<Option<Self>> {
        let Some(separator) = source.separator()? else {
            return Ok(None);
        };
        let rows = source.first_rows(separator, MOST_TITLE_ROWS)?;
        Ok(rows.iter().find_map(|row| Self::headed_by(row, separator)))
    }

    fn headed_by(row: &Row, separator: Separator) -> Option<Self> {
        Some(Self {
            separator,
            header_line: row.line,
            word_column: column_named(row, &["word", "words"])?,
            definition_column: column_named(row, &["definition", "definitions", "meaning"])?,
        })
    }
}

fn column_named(header: &Row, headings: &[&str]) -> Option<usize> {
    let mut cells = header.cells();
    cells.position(|cell| headings.contains(&cell.to_lowercase().as_str()))
}

struct LexiconReader<'a> {
    source: &'a Source,
    tile_set: TileSet,
    words: LexiconWords,
    unplayable_lines: Vec<usize>,
    /// For each word that lost an accent which some set has a tile for: that set, and the word.
    lost_accents: Vec<(TileSet, String)>,
}

impl LexiconReader<'_> {
    fn read_table(&mut self, table: &LexiconTable) -> Result<()> {
        let mut rows = self.source.rows(table.separator)?;
        while let Some(row) = rows.next_row()? {
            if row.line > table.header_line {
                let word = row.get(table.word_column);
                self.add(row.line, word, row.get(table.definition_column))?;
            }
        }
        Ok(())
    }

    fn read_lines(&mut self) -> Result<()> {
        let mut is_in_title = TopLines::of(self.source)?.would_show_up_a_title();
        let mut lines = self.source.lines()?;
        while let Some(line) = lines.next_line()? {
            let Some(parsed) = LexiconLine::parse(line.text) else {
                continue;
            };
            if parsed.has_no_definition() || parsed.has_word_in_capitals() {
                is_in_title = false;
            }
            // A title has no word to play.
            let word = if is_in_title { "" } else { parsed.word };
            self.add(line.number, word, parsed.definition)?;
        }
        Ok(())
    }

    /// A word that comes twice keeps its first definition.
    fn add(&mut self, line: usize, word: &str, definition: &str) -> Result<()> {
        check_limits(line, word, definition)
            .map_err(|error| error.in_file(self.source.name()).at_line(line))?;
        let written = word.trim_end_matches(WORD_SIGNS);
        let Some(word) = self.tile_set.playable(written) else {
            self.unplayable_lines.push(line);
            return Ok(());
        };
        if self.tile_set.is_english()
            && !written.is_ascii()
            && let Some(other) = TileSet::all().find(|other| other.fold(written) != word)
        {
            self.lost_accents.push((other, written.to_owned()));
        }
        let kept = self.words.entry(word).or_default();
        if kept.is_none() && !definition.is_empty() {
            *kept = Some(names::tidy(definition));
        }
        Ok(())
    }

    fn finish(self, notices: &mut Notices) -> Result<LexiconWords> {
        if self.words.is_empty() || self.words.len() < self.unplayable_lines.len() {
            return Err(self.not_a_lexicon());
        }
        if let Some(first) = self.unplayable_lines.first() {
            let file = self.source.name();
            let count = counted(self.unplayable_lines.len(), "line");
            notices.warn(format!(
                "{file}: left out {count} with no word to play, the first at line {first}"
            ));
        }
        self.warn_of_lost_accents(notices);
        Ok(self.words)
    }

    fn warn_of_lost_accents(&self, notices: &mut Notices) {
        let words_of_each_set = TileSet::all().map(|tile_set| {
            let lost = self.lost_accents.iter();
            lost.filter(|(set, _)| *set == tile_set).collect::<Vec<_>>()
        });
        let most = words_of_each_set.max_by_key(Vec::len).unwrap_or_default();
        let Some((tile_set, example)) = most.first() else {
            return;
        };
        notices.warn(format!(
            "{}: {} lost a letter that English tiles lack, so {example} became {}; \
             if the list is not English, import it with --tiles, as in `--tiles {tile_set} --replace`",
            self.source.name(),
            counted(most.len(), "word"),
            self.tile_set.fold(example),
        ));
    }

    fn not_a_lexicon(&self) -> Error {
        let alphabet = self.tile_set.alphabet_in_words();
        let error = Error::new("it is not a lexicon")
            .hint(format!(
                "a lexicon has a word in {alphabet} at the start of each line"
            ))
            .in_file(self.source.name());
        match self.unplayable_lines.first() {
            Some(&line) => error.at_line(line),
            None => error,
        }
    }
}

fn check_limits(line: usize, word: &str, definition: &str) -> Result<()> {
    WORD_LENGTH.check(word.chars().count())?;
    limits::CELL.check(definition.len())?;
    limits::ROWS.check(line)
}

pub fn write(words: &LexiconWords, out: &mut dyn Write) -> Result<()> {
    for (word, definition) in words {
        let word = word.to_uppercase();
        match definition {
            Some(definition) => writeln!(out, "{word}\t{definition}")?,
            None => writeln!(out, "{word}")?,
        }
    }
    Ok(())
}
